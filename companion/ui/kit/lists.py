"""A list of any length: it builds only the rows in sight."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple

from PySide6.QtCore import QRect, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QPainter, QWheelEvent

from companion.ui.kit.canvas import Canvas, Scroller
from companion.ui.kit.look import paint, shapes
from companion.ui.kit.look.scale import px
from companion.ui.kit.plain import spoken_list, tooltip
from companion.ui.kit.spot import Spot


class ListItem(NamedTuple):
    """`detail` stands under the title where rows are tall enough, and `tail` at the right end."""

    title: str
    detail: str = ""
    tail: str = ""
    icon: str | None = None
    role: str = "text"
    struck: bool = False
    value: Any = None


class _ItemLook(NamedTuple):
    row: ListItem
    current: bool

    @property
    def spoken(self) -> str:
        return spoken_list(self.row.title, self.row.detail, self.row.tail)

    def draw(self, painter: QPainter, rect: QRect, hot: bool) -> None:
        paint.box(painter, rect, "accent_wash" if self.current else "tile" if hot else None)
        inner = rect.adjusted(8, 0, -8, 0)
        if self.row.icon:
            paint.icon(painter, paint.left_part(inner, 20), self.row.icon, "muted", 18)
            inner.setLeft(inner.left() + 28)
        if self.row.tail:
            paint.text(painter, inner, self.row.tail, "muted", 12, align=paint.RIGHT)
            inner.setRight(inner.right() - paint.width_of(self.row.tail, 12) - 10)
        if self.row.detail:
            inner, below = paint.cells(inner.adjusted(0, 4, 0, -4), 1, 2, gap=0)
            paint.text(painter, below, paint.elide(self.row.detail, below.width(), 12), "muted", 12)
        title = paint.elide(self.row.title, inner.width(), 13)
        paint.text(painter, inner, title, self.row.role)
        if self.row.struck:
            middle = inner.center().y() + 1
            painter.drawLine(inner.x(), middle, inner.x() + paint.width_of(title, 13), middle)


class ListView(Canvas):
    """A click makes a row current. A double click or Enter, or with `one_click` any click, chooses it."""

    moved = Signal()
    chosen = Signal(object)

    def __init__(self, row_height: int, empty: str = "", one_click: bool = False) -> None:
        super().__init__()
        self.rows: Sequence[ListItem] = ()
        self.empty = empty
        self._row_height = row_height
        self._one_click = one_click
        self._index = -1
        self._scroller = Scroller(self)
        self.setMinimumHeight(px(row_height * 3))

    @property
    def current(self) -> ListItem | None:
        return self.rows[self._index] if 0 <= self._index < len(self.rows) else None

    def set_rows(self, rows: Sequence[ListItem], current: int = 0) -> None:
        self.rows = rows
        self.move_to(current)

    def move_to(self, index: int) -> None:
        self._index = max(0, min(index, len(self.rows) - 1))
        in_sight = self._in_sight()
        first = self._scroller.first_row(len(self.rows), in_sight)
        self._scroller.bar.setValue(max(self._index - in_sight + 1, min(first, self._index)))
        self.refresh()
        self.moved.emit()

    def choose(self, index: int | None = None) -> None:
        self.move_to(self._index if index is None else index)
        if self.current:
            self.chosen.emit(self.current.value)

    def steer(self, event: QKeyEvent) -> bool:
        """Take an arrow or a page key, as from a search field above the list."""
        page = self._in_sight()
        steps = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1, Qt.Key.Key_PageUp: -page, Qt.Key.Key_PageDown: page}
        step = next((step for key, step in steps.items() if key == event.key()), 0)
        if step:
            self.move_to(self._index + step)
        return bool(step)

    def _in_sight(self) -> int:
        return max(1, self.room.height() // self._row_height)

    def build(self) -> Iterator[Spot]:
        in_sight = self._in_sight()
        first = self._scroller.first_row(len(self.rows), in_sight)
        width = self.room.width() - (Scroller.WIDTH + 2 if len(self.rows) > in_sight else 0)
        if not self.rows:
            looks = shapes.Caption(self.empty, "muted", 13, paint.REGULAR, paint.CENTER, 3)
            yield Spot("empty", self.room, looks)
        for index, row in enumerate(self.rows[first : first + in_sight], first):
            yield Spot(
                f"row:{index}",
                QRect(0, (index - first) * self._row_height, width, self._row_height - 1),
                _ItemLook(row._replace(value=None), index == self._index),
                partial(self.choose if self._one_click else self.move_to, index),
                None if self._one_click else partial(self.choose, index),
                tip=partial(tooltip, row.title, row.detail),
            )

    def focusInEvent(self, event: QFocusEvent) -> None:
        """The current row is the keyboard's cursor here."""

    def wheelEvent(self, event: QWheelEvent) -> None:
        for _notch in range(3):
            self._scroller.wheel(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.choose()
        elif not self.steer(event):
            event.ignore()
