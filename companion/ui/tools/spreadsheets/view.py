"""The preview's table: its widths, and the key and menu that skip rows."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QContextMenuEvent, QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QTableView

from companion.text.language import _
from companion.ui.kit.action import is_delete_key
from companion.ui.kit.look.scale import px
from companion.ui.kit.menu import Menu, show_menu
from companion.ui.tools.spreadsheets.grid import WorksheetModel

_WIDEST_COLUMN = 220
_NARROWEST_RESULT = 330


class WorksheetView(QTableView):
    _grid: WorksheetModel

    def __init__(self) -> None:
        super().__init__()
        self.setWordWrap(False)
        self.verticalHeader().setDefaultSectionSize(px(26))
        header = self.horizontalHeader()
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        header.setHighlightSections(False)
        header.setCursor(Qt.CursorShape.PointingHandCursor)
        header.setResizeContentsPrecision(40)

    def show_grid(self, grid: WorksheetModel) -> None:
        self._grid = grid
        self.setModel(grid)
        self.setEnabled(grid.is_wanted)
        self.resizeColumnsToContents()
        for column in range(1, grid.columnCount()):
            self.setColumnWidth(column, min(self.columnWidth(column) + 4, px(_WIDEST_COLUMN)))
        self._widen_result()

    def _widen_result(self) -> None:
        """The spare width goes to the column that tells of faults."""
        others = self.horizontalHeader().length() - self.columnWidth(0)
        self.setColumnWidth(0, max(px(_NARROWEST_RESULT), self.viewport().width() - others))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._widen_result()

    def _chosen_rows(self) -> set[int]:
        ranges = self.selectionModel().selection().toList()
        return self._grid.numbers(row for one in ranges for row in range(one.top(), one.bottom() + 1))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if is_delete_key(event.key()):
            self._grid.toggle_skipped(self._chosen_rows())
        else:
            super().keyPressEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        index = self.indexAt(event.pos())
        is_click = event.reason() == QContextMenuEvent.Reason.Mouse
        if is_click and index.isValid() and not self.selectionModel().isSelected(index):
            self.setCurrentIndex(index)
        if rows := self._chosen_rows():
            show_menu(self, partial(self._fill_menu, rows), event.globalPos())

    def _fill_menu(self, rows: set[int], menu: Menu) -> None:
        toggle = partial(self._grid.toggle_skipped, rows)
        if rows <= self._grid.table.skipped:
            menu.add(_("Don't skip"), toggle, "ui/check", keys="Del")
        else:
            text = _("Skip these rows") if len(rows) > 1 else _("Skip this row")
            menu.add(text, toggle, "ui/x", keys="Del")
