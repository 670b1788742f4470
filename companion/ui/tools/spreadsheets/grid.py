"""One sheet in the preview: how each row was read, then its cells, which can be corrected in place."""

from collections.abc import Iterable
from concurrent.futures import Future
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt, Signal
from PySide6.QtGui import QFont

from companion.model.state.item import ItemSpec
from companion.model.state.scene import FoeSpec
from companion.reading.tables.cells import clean
from companion.reading.tables.grid import Row
from companion.reading.tables.headings import weight_column
from companion.reading.tables.table import Table
from companion.text.language import _
from companion.text.library import Shelved
from companion.text.powers import power_sentence
from companion.text.spreadsheets import column_label, explain_fault, explain_sheet, field_name, left_out
from companion.ui.kit.look import icons
from companion.ui.kit.look.theme import color
from companion.ui.kit.plain import tooltip
from companion.ui.kit.worker import Worker
from companion.ui.parts.colors import role_of
from companion.ui.tools.spreadsheets.loading import ROWS_AT_ONCE, SheetReading

Index = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole
_TOP = QModelIndex()


def _how_it_is_read(thing: ItemSpec | FoeSpec) -> str:
    """All that plays, and then what stays words."""
    parts = [Shelved(thing, True).summary]
    if isinstance(thing, FoeSpec):
        parts += map(power_sentence, thing.powers)
    if thing.description:
        parts.append(_("as words: {text}").format(text=" ".join(thing.description.split())))
    return " · ".join(parts)


class WorksheetModel(QAbstractTableModel):
    """Its column 0 is the result, so the sheet's column n is its n + 1."""

    read = Signal()

    def __init__(self, table: Table, is_wanted: bool, guesses: bool, result: SheetReading) -> None:
        super().__init__()
        self.table, self.is_wanted, self.guesses = table, is_wanted, guesses
        self.weighs_by_hand = self.is_corrected = False
        self._correction = (0, "", "")
        self._worker = Worker(self)
        self._take(result)

    @property
    def is_reading(self) -> bool:
        """Until it is over, `reading` tells of the table as it was."""
        return self._worker.is_busy

    def read_again(self) -> None:
        table = replace(self.table, columns=list(self.table.columns))
        is_short = len(table.sheet.rows) <= ROWS_AT_ONCE
        self._worker.run(partial(SheetReading.of, table, self.guesses), self._show, at_once=is_short)
        if self.is_reading:
            self.read.emit()

    def _show(self, future: Future[SheetReading]) -> None:
        self._take(future.result())
        self.layoutChanged.emit()
        self.read.emit()

    def _take(self, result: SheetReading) -> None:
        self._body, self.reading = self.table.body, result.reading
        self._error = explain_sheet(result.error) if result.error else ""
        self._found = {found.row: found for found in self.reading.found}
        self._faults = {fault.row: fault for fault in self.reading.faults}

    def set_weighing(self, on: bool) -> None:
        """Only a loot table has weights; elsewhere such a column is left out, and can't be at fault."""
        table, before = self.table, list(self.table.columns)
        if table.subject != "items" or self.weighs_by_hand:
            return
        table.leave_out("weight")
        if on and (column := weight_column(table.headings, self._body)) is not None:
            table.columns[column] = table.columns[column] or "weight"
        if table.columns != before:
            self.read_again()

    def numbers(self, places: Iterable[int]) -> set[int]:
        return {self._body[place].number for place in places}

    def toggle_skipped(self, numbers: set[int]) -> None:
        skipped = self.table.skipped
        self.table.skipped = skipped - numbers if numbers <= skipped else skipped | numbers
        self.read_again()

    def like_corrected(self) -> list[Row]:
        """The rows that still hold what the last corrected cell held. Empty cells are not alike."""
        column, old, new = self._correction
        if not old or old == new:
            return []
        return [
            row
            for row in self._body
            if row.cell(column).casefold() == old.casefold() and row.cell(column) != new
        ]

    def correct_alike(self) -> None:
        column, _old, new = self._correction
        for row in self.like_corrected():
            row.cells[column] = new
        self.read_again()

    def problems(self, most: int) -> list[str]:
        faults = self.reading.faults[:most]
        return [self._error] if self._error else [explain_fault(self.table, fault) for fault in faults]

    def notes(self) -> list[str]:
        return left_out(self.table, self.reading)

    def first_fault(self) -> QModelIndex:
        place = next((place for place, row in enumerate(self._body) if row.number in self._faults), None)
        return _TOP if place is None else self.index(place, self._faults[self._body[place].number].column + 1)

    def rowCount(self, parent: Index = _TOP) -> int:
        return 0 if parent.isValid() else len(self._body)

    def columnCount(self, parent: Index = _TOP) -> int:
        return 0 if parent.isValid() else len(self.table.columns) + 1

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        if role != Role.DisplayRole:
            return None
        if orientation == Qt.Orientation.Vertical:
            return self._body[section].number
        if not section:
            return _("How it is read")
        field = self.table.columns[section - 1]
        meaning = field_name(field) if field else _("left out")
        return f"{column_label(self.table, section - 1)}\n→ {meaning}"

    def flags(self, index: Index) -> Qt.ItemFlag:
        usual = super().flags(index)
        return usual | Qt.ItemFlag.ItemIsEditable if index.column() else usual

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        row, column = self._body[index.row()], index.column() - 1
        fault, found = self._faults.get(row.number), self._found.get(row.number)
        if role in (Role.DisplayRole, Role.EditRole, Role.ToolTipRole):
            text = row.cell(column) if column >= 0 else self._result(row.number)
            return (tooltip(text) if text else None) if role == Role.ToolTipRole else text
        if role == Role.FontRole and column >= 0 and row.number in self.table.skipped:
            font = QFont()
            font.setStrikeOut(True)
            return font
        if role == Role.ForegroundRole:
            if fault and column in (-1, fault.column):
                return color("bad")
            return color("text" if found and (column < 0 or self.table.columns[column]) else "muted")
        if role == Role.DecorationRole and fault and column in (-1, fault.column):
            return icons.icon("ui/triangle-alert", "bad")
        if role == Role.DecorationRole and found and column < 0:
            return icons.icon(Shelved(found.thing, True).icon, role_of(found.thing))
        return None

    def _result(self, number: int) -> str:
        if fault := self._faults.get(number):
            return explain_sheet(fault.error)
        if found := self._found.get(number):
            copies = f"×{found.copies} " if found.copies > 1 else ""
            return copies + _how_it_is_read(found.thing) + (f" → {found.scene}" if found.scene else "")
        return _("skipped") if number in self.table.skipped else "—"

    def setData(self, index: Index, value: Any, role: int = Role.EditRole) -> bool:
        cells = self._body[index.row()].cells
        cells += [""] * (index.column() - len(cells))
        column, text = index.column() - 1, clean(str(value))
        self._correction = (column, cells[column], text)
        self.is_corrected |= cells[column] != text
        cells[column] = text
        self.read_again()
        return True
