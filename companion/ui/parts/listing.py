"""A list whose rows have menus, buttons and drags, and which takes drops from the library."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import (
    QContextMenuEvent,
    QDragEnterEvent,
    QDragMoveEvent,
    QDropEvent,
    QKeyEvent,
    QPainter,
)

from companion.model.rules.play import Command
from companion.ui.desk.desk import Desk
from companion.ui.desk.dragging import MIME_TYPE
from companion.ui.kit.lists import ListItem, ListView
from companion.ui.kit.look import paint, shapes
from companion.ui.kit.menu import Filler, show_menu
from companion.ui.kit.plain import spoken_list, tooltip
from companion.ui.kit.spot import Handler, Spot

_BUTTON = 24
_TWO_LINES = 32


class ListButton(NamedTuple):
    icon: str
    tip: str
    run: Handler
    role: str = "muted"


class ListLook(NamedTuple):
    """A row with no icon is a heading."""

    title: str
    detail: str = ""
    icon: str | None = None
    role: str = "muted"
    tail: str = ""


class Listed(NamedTuple):
    """`choose` is for a double click or Enter."""

    look: ListLook
    about: str = ""
    choose: Handler | None = None
    menu: Filler | None = None
    edit: Handler | None = None
    delete: Handler | None = None
    drag: Handler | None = None
    buttons: tuple[ListButton, ...] = ()


def _draw_in_one_line(painter: QPainter, room: QRect, look: ListLook) -> None:
    """The detail loses its first parts, which the icon tells as well, until it fits."""
    paint.text(painter, room, look.tail, "muted", 10, align=paint.RIGHT)
    room.setRight(room.right() - paint.width_of(look.tail, 10) - 4)
    paint.text(painter, room, paint.elide(look.title, room.width(), 13), "text", 13)
    room.setLeft(room.left() + paint.width_of(look.title, 13) + 6)
    parts = look.detail.split(" · ")
    details = (" · ".join(parts[start:]) for start in range(len(parts)))
    paint.text(
        painter,
        room,
        next((text for text in details if paint.width_of(text, 11) <= room.width()), ""),
        "muted",
        11,
    )


class ListedLook(NamedTuple):
    look: ListLook
    current: bool
    buttons: int

    @property
    def spoken(self) -> str:
        return spoken_list(self.look.title, self.look.detail, self.look.tail)

    def draw(self, painter: QPainter, rect: QRect, hot: bool) -> None:
        paint.box(painter, rect, "accent_wash" if self.current else "tile" if hot else None)
        inner = rect.adjusted(6, 0, -6 - self.buttons * _BUTTON, 0)
        if self.look.icon is None:
            paint.text(painter, inner, self.look.title, "accent", 13, paint.BOLD)
            return
        paint.icon(painter, paint.left_part(inner, 22), self.look.icon, self.look.role, 20)
        if rect.height() < _TWO_LINES:
            _draw_in_one_line(painter, inner.adjusted(27, 0, 0, 0), self.look)
            return
        upper, lower = paint.cells(inner.adjusted(29, 1, 0, -1), 1, 2, gap=0)
        if not self.look.detail:
            upper = upper.united(lower)
        paint.text(painter, upper, self.look.tail, "muted", 11, align=paint.RIGHT)
        room = upper.width() - paint.width_of(self.look.tail, 11) - 3
        paint.text(painter, upper, paint.elide(self.look.title, room, 13), "text", 13)
        paint.text(painter, lower, paint.elide(self.look.detail, lower.width(), 11), "muted", 11)


class Listing(ListView):
    """Only the things in sight are passed to `describe`. `landing` makes the command for a dropped one."""

    def __init__(
        self,
        desk: Desk,
        describe: Callable[[Any], Listed],
        empty: str = "",
        landing: Callable[[object], Command | None] | None = None,
        row_height: int = 36,
    ) -> None:
        super().__init__(row_height, empty)
        self._desk, self._describe, self._landing = desk, describe, landing
        self.activated.connect(desk.note_place)
        self.chosen.connect(self._choose)
        self.setAcceptDrops(landing is not None)

    def show_things(self, things: Sequence[Any], current: int | None = None) -> None:
        self.set_rows(
            [ListItem("", value=thing) for thing in things], self._index if current is None else current
        )

    def listed_at(self, index: int) -> Listed:
        return self._describe(self.rows[index].value)

    def _choose(self, thing: Any) -> None:
        if choose := self._describe(thing).choose:
            choose()

    def build(self) -> Iterator[Spot]:
        for spot in super().build():
            if not self.rows:
                yield spot
                continue
            index = int(spot.key.removeprefix("row:"))
            listed = self.listed_at(index)
            spot.looks = ListedLook(listed.look, index == self._index, len(listed.buttons))
            spot.tip = partial(tooltip, listed.look.title, listed.look.detail, listed.about)
            spot.menu, spot.drag = listed.menu, listed.drag
            yield spot
            for place, (icon, tip, run, role) in enumerate(reversed(listed.buttons), 1):
                rect = QRect(
                    spot.rect.right() - 2 - place * _BUTTON, spot.rect.center().y() - 12, _BUTTON, 25
                )
                yield Spot(
                    f"{icon}:{index}", rect, shapes.Glyph(icon, role), run, run, tip=partial(tooltip, tip)
                )

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.current and event.key() in (Qt.Key.Key_F2, Qt.Key.Key_Delete):
            listed = self._describe(self.current.value)
            if run := listed.edit if event.key() == Qt.Key.Key_F2 else listed.delete:
                run()
        else:
            super().keyPressEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if event.reason() == QContextMenuEvent.Reason.Mouse:
            super().contextMenuEvent(event)
        elif self.current and (fill := self._describe(self.current.value).menu):
            show_menu(self, fill, self.mapToGlobal(self.place_of(f"row:{self._index}").rect.bottomLeft()))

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
