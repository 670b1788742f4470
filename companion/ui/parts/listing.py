"""A list whose rows have menus, buttons and drags, and which takes drops from the library."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtGui import (
    QContextMenuEvent,
    QDragEnterEvent,
    QDragMoveEvent,
    QDropEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
)
from PySide6.QtWidgets import QApplication

from companion.model.rules.play import Command
from companion.ui.desk.desk import Desk
from companion.ui.desk.dragging import MIME_TYPE
from companion.ui.kit.action import is_delete_key
from companion.ui.kit.bubble import Place
from companion.ui.kit.lists import ListRow, ListView, RowButton
from companion.ui.kit.look.scale import in_units
from companion.ui.kit.menu import show_menu
from companion.ui.kit.plain import tooltip
from companion.ui.kit.spot import Handler

_BUTTON_HEIGHT = 20


def _has_left(pressed: QPoint, event: QMouseEvent) -> bool:
    return (event.position().toPoint() - pressed).manhattanLength() >= QApplication.startDragDistance()


class Listing(ListView):
    """Only the things in sight are passed to `describe`. `landing` makes the command for a dropped one."""

    def __init__(
        self,
        desk: Desk,
        describe: Callable[[Any], ListRow],
        empty: str = "",
        landing: Callable[[object], Command | None] | None = None,
        row_height: int = 36,
    ) -> None:
        super().__init__(row_height, empty)
        self._desk, self._describe, self._landing = desk, describe, landing
        self._pressed_at: QPoint | None = None
        self.chosen.connect(self._choose)
        self.setAcceptDrops(landing is not None)

    def show_things(self, things: Sequence[Any], current: int | None = None) -> None:
        self.set_rows(
            [ListRow("", value=thing) for thing in things], self.place if current is None else current
        )

    def row_at(self, index: int) -> ListRow:
        return self._describe(self.rows[index].value)

    def tip_at(self, index: int) -> str:
        button = self._button_under_pointer(index)
        return tooltip(button.tip or button.label) if button else super().tip_at(index)

    def buttons_at(self, index: int) -> list[tuple[RowButton, QRect]]:
        """Each with its place in the row, in units."""
        row, rect = self.row_at(index), self.row_rect(index)
        # Beside the title, which leaves the detail its whole line.
        top = 0 if row.detail else (in_units(rect.height()) - _BUTTON_HEIGHT) // 2
        left = in_units(rect.width()) - 3 - sum(button.width for button in row.buttons)
        placed = []
        for button in row.buttons:
            placed.append((button, QRect(left, top, button.width, _BUTTON_HEIGHT)))
            left += button.width
        return placed

    def _button_under_pointer(self, index: int) -> RowButton | None:
        if (point := self.pointer_in(index)) is None:
            return None
        return next((button for button, rect in self.buttons_at(index) if rect.contains(point)), None)

    def draw_row(self, painter: QPainter, rect: QRect, index: int) -> None:
        super().draw_row(painter, rect, index)
        point = self.pointer_in(index)
        if point is not None or index == self.place:
            for button, cell in self.buttons_at(index):
                button.draw(painter, cell, point is not None and cell.contains(point))

    def _call(self, index: int, handler: Handler | None) -> None:
        self._desk.note_place(Place(self.viewport(), self.row_rect(index)))
        if handler:
            handler()

    def _choose(self, thing: Any) -> None:
        self._call(self.place, self._describe(thing).choose)

    def _take_button_press(self, event: QMouseEvent) -> bool:
        """A press on a row's button leaves the current row as it is."""
        point = event.position().toPoint()
        self.note_pointer(point)
        self._pressed_at = point if event.button() == Qt.MouseButton.LeftButton else None
        return self._button_under_pointer(self.indexAt(point).row()) is not None

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if not self._take_button_press(event):
            super().mousePressEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if not self._take_button_press(event):
            super().mouseDoubleClickEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        pressed, self._pressed_at = self._pressed_at, None
        if pressed is not None and not _has_left(pressed, event):
            index = self.indexAt(pressed).row()
            if button := self._button_under_pointer(index):
                self._call(index, button.run)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        pressed = self._pressed_at
        if pressed is not None and event.buttons() & Qt.MouseButton.LeftButton and _has_left(pressed, event):
            self._pressed_at = None
            self.note_pointer(None)
            if (index := self.indexAt(pressed)).isValid():
                self._call(index.row(), self.row_at(index.row()).drag)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.current and (event.key() == Qt.Key.Key_F2 or is_delete_key(event.key())):
            row = self.row_at(self.place)
            self._call(self.place, row.edit if event.key() == Qt.Key.Key_F2 else row.delete)
        else:
            super().keyPressEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        by_mouse = event.reason() == QContextMenuEvent.Reason.Mouse
        index = self.indexAt(event.pos()).row() if by_mouse else self.place
        if index >= 0 and (fill := self.row_at(index).menu):
            below = self.viewport().mapToGlobal(self.row_rect(index).bottomLeft())
            self._call(index, partial(show_menu, self, fill, event.globalPos() if by_mouse else below))
        else:
            event.ignore()

    def _dropped(self, event: QDropEvent) -> Command | None:
        is_ours = event.mimeData().hasFormat(MIME_TYPE)
        return self._landing(self._desk.dragged) if self._landing and is_ours else None

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(self._dropped(event) is not None)

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        event.setAccepted(self._dropped(event) is not None)

    def dropEvent(self, event: QDropEvent) -> None:
        if command := self._dropped(event):
            event.accept()
            self._desk.note_widget(self)
            self._desk.run(command)
