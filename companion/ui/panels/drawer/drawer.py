"""The drawer's frame and its tabs. Each page is made when it is first shown."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from companion.text.language import _, pgettext
from companion.ui.desk.desk import Desk
from companion.ui.desk.shell import DrawerPage
from companion.ui.kit.canvas import Canvas
from companion.ui.kit.look import paint, shapes
from companion.ui.kit.look.scale import in_units, px, rect_in_pixels
from companion.ui.kit.plain import tooltip
from companion.ui.kit.spot import Spot
from companion.ui.panels.drawer.sizes import CLOSER, HEADER, MARGIN, tabs_width

if TYPE_CHECKING:
    from companion.ui.panels.drawer.foes import FoesPage
    from companion.ui.panels.drawer.room import RoomPage


class _Tabs(Canvas):
    def __init__(self, desk: Desk, drawer: "Drawer") -> None:
        super().__init__()
        self._desk, self._drawer = desk, drawer
        self.setParent(drawer)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAccessibleName(_("Drawer"))

    def build(self) -> Iterator[Spot]:
        yield Spot("frame", self.bounds, shapes.Backdrop("well"))
        tabs: tuple[tuple[DrawerPage, str, str, str], ...] = (
            ("room", _("Room"), "ui/dungeon", "F4"),
            ("foes", pgettext("button", "Foes' turn"), "ui/swords", "Ctrl+B"),
        )
        has_icons, inner = self.bounds.width() > 220, self.bounds.adjusted(2, 2, -2, -2)
        first = paint.left_part(inner, inner.width() * 9 // 20)
        cells = (first, inner.adjusted(first.width(), 0, 0, 0))
        for (page, text, icon, keys), cell in zip(tabs, cells, strict=True):
            is_shown = page == self._drawer.page
            looks = shapes.PushButton(text, icon if has_icons else None, "offer" if is_shown else "quiet")
            show, tip = partial(self._desk.shell.open_drawer, page), partial(tooltip, f"{text} ({keys})")
            yield Spot(page, cell, looks, show, tip=tip, checked=is_shown)


class _Closer(Canvas):
    def __init__(self, desk: Desk, drawer: "Drawer") -> None:
        super().__init__()
        self._desk = desk
        self.setParent(drawer)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAccessibleName(_("Put the drawer away"))

    def build(self) -> Iterator[Spot]:
        tip = partial(tooltip, _("Put the drawer away"))
        looks = shapes.PushButton("", "ui/chevron-down")
        yield Spot("close", self.bounds, looks, self._desk.shell.close_drawer, tip=tip)


class Drawer(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self.page: DrawerPage = "room"
        self.room: RoomPage | None = None
        self.foes: FoesPage | None = None
        self.tabs, self.closer = _Tabs(desk, self), _Closer(desk, self)
        self.setAccessibleName(_("Drawer"))
        # A click between its parts must not reach the window's separators beneath.
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)

    def turn_to(self, page: DrawerPage) -> None:
        self.page = page
        if page == "room" and self.room is None:
            from companion.ui.panels.drawer.room import RoomPage

            self.room = RoomPage(self._desk, self)
        if page == "foes" and self.foes is None:
            from companion.ui.panels.drawer.foes import FoesPage

            self.foes = FoesPage(self._desk, self)
        self._arrange()
        if self.room:
            self.room.unfold(False)
            self.room.setVisible(page == "room")
        if self.foes:
            self.foes.setVisible(page == "foes")
        self.tabs.refresh()

    def sync(self) -> None:
        if shown := self.room if self.page == "room" else self.foes:
            shown.sync()

    def _arrange(self) -> None:
        width = in_units(self.width())
        for page in filter(None, (self.room, self.foes)):
            page.setGeometry(self.rect().adjusted(px(MARGIN), px(MARGIN), -px(MARGIN), -px(MARGIN)))
            page.lower()
        self.tabs.setGeometry(rect_in_pixels(QRect(MARGIN, MARGIN, tabs_width(width), HEADER)))
        self.closer.setGeometry(rect_in_pixels(QRect(width - MARGIN - CLOSER, MARGIN, CLOSER, HEADER)))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            paint.box(painter, self.rect(), "card", None if self.closer.isHidden() else "faint", radius=8)
