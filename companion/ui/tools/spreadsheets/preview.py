"""Shows how a spreadsheet was read, lets that be changed, and imports all of it or none."""

from concurrent.futures import Future
from functools import partial

from PySide6.QtCore import QPoint, QSignalBlocker
from PySide6.QtWidgets import QCheckBox, QComboBox, QWidget

from companion.model.basics.refusal import Refusal, refusing_invalid
from companion.model.basics.values import MAX_NAME
from companion.model.state.item import Kind
from companion.plain_text import ENCODINGS
from companion.reading.tables.grid import SheetError
from companion.reading.tables.headings import FIELDS
from companion.reading.tables.table import Found, Table
from companion.text.language import _, ngettext, pgettext
from companion.text.refusals import explain
from companion.text.spreadsheets import (
    explain_sheet,
    field_name,
    file_notes,
    more_faults,
    namesake_notes,
    of_no_use,
    sheet_left_out,
)
from companion.text.words import kind_name
from companion.ui.desk.desk import Desk
from companion.ui.kit.controls import Button, Label, row
from companion.ui.kit.dialog import Dialog, keep_or_cancel
from companion.ui.kit.menu import Menu, show_menu
from companion.ui.kit.pickers import Choice
from companion.ui.kit.plain import tooltip
from companion.ui.kit.worker import Worker
from companion.ui.parts.library.desk_library import DeskLibrary
from companion.ui.tools.spreadsheets import destinations
from companion.ui.tools.spreadsheets.destinations import Destination
from companion.ui.tools.spreadsheets.grid import WorksheetModel
from companion.ui.tools.spreadsheets.loading import ROWS_AT_ONCE, Loaded, SheetSource, load
from companion.ui.tools.spreadsheets.view import WorksheetView

_MOST_PROBLEMS = 3


class ImportPreview(Dialog):
    def __init__(
        self, desk: Desk, library: DeskLibrary, read: SheetSource, loaded: Loaded, name: str, destination: str
    ) -> None:
        self._name = name.encode(errors="replace").decode().strip()[:MAX_NAME] or "?"
        super().__init__(desk.shell.dialog_parent(), _("Import: {name}").format(name=self._name))
        self._desk, self._library, self._read = desk, library, read
        tables, self._worker = loaded.tables, Worker(self)
        self.grids: list[WorksheetModel] = []
        self._had_faults = False
        self.sheet = QComboBox()
        subjects = {"items": pgettext("sheet", "Items"), "foes": pgettext("sheet", "Foes")}
        self.subject = Choice(subjects | ({"": _("Leave out")} if tables[1:] else {}))
        self.encoding = QComboBox()
        self.encoding.addItems(list(dict.fromkeys([tables[0].sheet.encoding, *ENCODINGS])))
        self.encoding.setAccessibleName(_("Encoding"))
        self.encoding.setToolTip(tooltip(_("If the letters look wrong, choose another.")))
        self.view = WorksheetView()
        self.guessing = QCheckBox(_("Guess a missing kind from the name"))
        self.notes, self.problems = Label(tone="muted", size=12, wrap=True), Label(tone="bad", wrap=True)
        self.namesakes = Label(tone="accent", size=12, wrap=True)
        self.correct_alike = Button("", lambda: self.grid.correct_alike(), "ui/pencil")
        self.skip_faults = Button(_("Skip the rows with faults"), self._skip_faults, "ui/x")
        spells: tuple[Kind, ...] = ("int_spell", "wis_spell")
        self.spells = Choice({kind: kind_name(kind) for kind in spells}, look="plain")
        self.which_spells = QWidget()
        self.which_spells.setLayout(
            row(Label(_("These are spells. Which kind?"), "accent"), self.spells, None)
        )
        self.destination = QComboBox()
        self.destination.setMaxVisibleItems(16)
        self.confirm = Button("", self._import, look="primary")
        hint = _("Click a heading to change its meaning. Double-click a cell to correct it. Del skips a row.")
        top = row(self.sheet, self.subject, Label(hint, "muted", 12, wrap=True), spacing=12)
        top.setStretch(2, 1)
        self.body.addLayout(top)
        self.sheet.setVisible(len(tables) > 1)
        for part in (self.view, self.notes, self.namesakes, self.which_spells, self.problems):
            self.body.addWidget(part)
        encoding = (Label(_("Encoding"), "muted"), self.encoding)
        self.body.addLayout(row(self.guessing, None, self.correct_alike, self.skip_faults, *encoding))
        cancel = Button(_("Cancel"), self.dismiss)
        self.body.addLayout(row(Label(_("Where to"), "muted"), self.destination, None, cancel, self.confirm))
        if not tables[0].sheet.encoding:
            for widget in encoding:
                widget.hide()
        self._take(loaded)
        self._offer_destinations(destination)
        self._connect()
        self._follow_destination()
        self._show_sheet()
        self.size_to(1100, 580)

    def _take(self, loaded: Loaded) -> None:
        for grid in self.grids:
            grid.deleteLater()
        parts = zip(loaded.tables, loaded.wanted, loaded.readings, strict=True)
        self.grids = [
            WorksheetModel(table, wanted, loaded.guesses, reading) for table, wanted, reading in parts
        ]
        for grid in self.grids:
            grid.setParent(self)
            grid.read.connect(self._sum_up)
        with QSignalBlocker(self.sheet), QSignalBlocker(self.guessing):
            self.sheet.clear()
            self.sheet.addItems([table.sheet.name for table in loaded.tables])
            self.sheet.setCurrentIndex(loaded.wanted.index(True))
            self.guessing.setChecked(loaded.guesses)

    def _connect(self) -> None:
        self.sheet.currentIndexChanged.connect(self._show_sheet)
        self.encoding.textActivated.connect(self._read_as)
        self.subject.chosen.connect(self._set_subject)
        self.guessing.toggled.connect(self._set_guessing)
        self.destination.currentIndexChanged.connect(self._follow_destination)
        self.spells.chosen.connect(self._set_spells)
        self.view.horizontalHeader().sectionClicked.connect(self._ask_meaning)

    @property
    def grid(self) -> WorksheetModel:
        return self.grids[self.sheet.currentIndex()]

    def _found(self) -> list[Found]:
        return [found for grid in self.grids if grid.is_wanted for found in grid.reading.found]

    @property
    def _bound_for(self) -> Destination:
        return Destination.parse(self.destination.currentData())

    def _offer_destinations(self, asked: str) -> None:
        campaign = self._desk.campaign
        offered = list(destinations.offers(campaign).items())
        for key, text in offered[: 1 if self._desk.shell.is_welcoming else None]:
            self.destination.addItem(text, key)
        tables = [grid.table for grid in self.grids if grid.is_wanted]
        chosen = destinations.likeliest(campaign, tables, self._found(), asked)
        self.destination.setCurrentIndex(max(0, self.destination.findData(chosen)))

    def _follow_destination(self) -> None:
        for grid in self.grids:
            grid.set_weighing(self._bound_for.is_loot_table)
        self._sum_up()

    def _skip_faults(self) -> None:
        for grid in self.grids:
            if grid.is_wanted and grid.reading.faults:
                grid.toggle_skipped({fault.row for fault in grid.reading.faults})

    def _show_sheet(self) -> None:
        grid = self.grid
        self.subject.set_value(grid.table.subject if grid.is_wanted else "")
        self.view.show_grid(grid)
        self._sum_up()

    def _read_as(self, encoding: str) -> None:
        is_short = sum(len(grid.table.sheet.rows) for grid in self.grids) <= ROWS_AT_ONCE
        self._worker.run(partial(load, self._read, encoding), self._reloaded, at_once=is_short)
        self._sum_up()

    def _reloaded(self, loading: Future[Loaded]) -> None:
        """If the file can't be read in that encoding, the former reading stays."""
        self._desk.note_widget(self.encoding)
        try:
            self._desk.attempt(lambda: self._take(loading.result()))
        except SheetError as error:
            self._desk.say(explain_sheet(error))
        self.encoding.setCurrentText(self.grid.table.sheet.encoding)
        self._follow_destination()
        self._show_sheet()

    def _set_spells(self, kind: Kind) -> None:
        for grid in self.grids:
            if grid.reading.asks_which_spell or grid.table.kind:
                grid.table.kind = kind
                grid.read_again()

    def _set_subject(self) -> None:
        grid, subject = self.grid, self.subject.value()
        grid.is_wanted = bool(subject)
        if subject and subject != grid.table.subject:
            grid.table = Table.of(grid.table.sheet, subject, grid.table.header)
            grid.read_again()
            grid.set_weighing(self._bound_for.is_loot_table)
        self._show_sheet()

    def _set_guessing(self, on: bool) -> None:
        for grid in self.grids:
            grid.guesses = on
            grid.read_again()

    def _ask_meaning(self, section: int) -> None:
        header, table = self.view.horizontalHeader(), self.grid.table

        def fill(menu: Menu) -> None:
            for field in (None, *FIELDS[table.subject]):
                text = field_name(field) if field else _("Leave out")
                menu.add(
                    text,
                    partial(self.assign, section - 1, field),
                    checked=table.columns[section - 1] == field,
                )

        if section:
            show_menu(
                self,
                fill,
                header.mapToGlobal(QPoint(header.sectionViewportPosition(section), header.height())),
            )

    def assign(self, column: int, field: str | None) -> None:
        self.grid.weighs_by_hand |= "weight" in (field, self.grid.table.columns[column])
        self.grid.table.assign(column, field)
        self.grid.read_again()

    def _sum_up(self) -> None:
        wanted, found, goal = [grid for grid in self.grids if grid.is_wanted], self._found(), self._bound_for
        if self._worker.is_busy or any(grid.is_reading for grid in wanted):
            self.confirm.set_text(_("Reading the table…"))
            self.confirm.setEnabled(False)
            return
        asks = any(grid.reading.asks_which_spell for grid in wanted)
        self.which_spells.setVisible(asks or any(grid.table.kind for grid in wanted))
        faults = sum(len(grid.reading.faults) for grid in wanted)
        problems = [line for grid in wanted for line in grid.problems(_MOST_PROBLEMS)][:_MOST_PROBLEMS]
        if faults > len(problems):
            problems.append(more_faults(faults - len(problems)))
        problems += goal.objections(found)
        notes = file_notes(self.grid.table.sheet, has_rows=bool(found))
        notes += [note for grid in wanted for note in grid.notes()]
        notes += [
            note for grid in wanted for note in of_no_use(grid.table, goal.unused_fields(grid.reading.found))
        ]
        notes += [sheet_left_out(grid.table) for grid in self.grids if not grid.is_wanted]
        self._say(self.problems, [] if asks else problems)
        self._say(self.notes, notes[:8])
        self._say(self.namesakes, self._namesakes(found) if goal.kind == "library" else [])
        self.guessing.setVisible(any(grid.table.subject == "items" for grid in wanted))
        self.skip_faults.setVisible(faults > 0 and not asks)
        alike = len(self.grid.like_corrected())
        offer = ngettext("Correct {n} more cell like it", "Correct {n} more cells like it", alike)
        self.correct_alike.set_text(offer.format(n=alike))
        self.correct_alike.setVisible(alike > 0)
        self.confirm.set_text(_("Import: {name}").format(name=", ".join(goal.counts(found).values())))
        self.confirm.setEnabled(bool(found) and not problems)
        if (fault := self.grid.first_fault()).isValid():
            self.view.scrollTo(fault)
        elif self._had_faults:
            self.view.horizontalScrollBar().setValue(0)
        self._had_faults = fault.isValid()

    def _namesakes(self, found: list[Found]) -> list[str]:
        library = self._library.library
        library.refresh()
        return namesake_notes(library.things, [one.thing for one in found])

    def _say(self, label: Label, lines: list[str]) -> None:
        label.setText("\n".join(lines))
        label.setVisible(bool(lines))

    def settle(self) -> bool:
        """The file can be read again, but cells that were corrected here exist nowhere else."""
        is_typing = self.view.state() == WorksheetView.State.EditingState
        if is_typing or any(grid.is_corrected for grid in self.grids):
            self.present()
            self._desk.note_widget(self.confirm)
            self._desk.say(keep_or_cancel(_("Import")))
            return False
        return True

    def _import(self) -> None:
        desk, goal, found = self._desk, self._bound_for, self._found()
        desk.note_place(None)
        if goal.kind == "library":
            if self._library.save([one.thing for one in found]):
                self.dismiss()
        elif desk.attempt(desk.session.back_up_before_import):
            try:
                with refusing_invalid():
                    desk.run_or_refuse(goal.command(desk.campaign, found, self._name))
            except Refusal as refusal:
                self._say(self.problems, [_("Nothing is imported."), explain(refusal)])
            else:
                desk.say(goal.news(desk.campaign, found, self._name), look="notice")
                self.dismiss()
