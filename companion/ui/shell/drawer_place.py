"""Where the drawer stands, and when it comes out: over the backpacks, or on a tall screen under the strip."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QObject, QPoint, QRect
from PySide6.QtWidgets import QMainWindow, QWidget

from companion.model.log.entry import Entry
from companion.model.log.table_events import SceneEntered
from companion.ui.desk.desk import Desk
from companion.ui.desk.payload import InPlay
from companion.ui.desk.shell import DrawerPage
from companion.ui.kit.controls import column
from companion.ui.kit.look.scale import px
from companion.ui.panels.scene.strip import SceneStrip
from companion.ui.shell.docks import Docks

if TYPE_CHECKING:
    from companion.ui.panels.drawer.drawer import Drawer

_HEIGHT, _LOWEST, _GAP = 244, 190, 4
# A window of this height has room for the drawer and for whole sheets.
_TALL_WINDOW = 930


class DrawerPlace(QWidget):
    """The window's centre: the strip and, on a tall screen, the drawer's own space.

    That space is kept whatever the drawer holds, so the sheets never change their size for it.
    """

    def __init__(self, desk: Desk, window: QMainWindow, docks: Docks) -> None:
        super().__init__()
        self._desk, self._window, self._docks = desk, window, docks
        self.strip = SceneStrip(desk)
        self.drawer: Drawer | None = None
        self._is_open = self._is_aside_for_a_drag = self._is_foes_turn = False
        self._before_the_drag = desk.campaign
        self.setLayout(column(self.strip, None, spacing=0))
        window.installEventFilter(self)
        self.arrange()

    @property
    def is_tall(self) -> bool:
        return self._window.height() >= px(_TALL_WINDOW)

    @property
    def page(self) -> DrawerPage | None:
        """The one in sight."""
        return self.drawer.page if self.drawer and (self._is_open or self.is_tall) else None

    def open(self, page: DrawerPage) -> "Drawer":
        if self.drawer is None:
            from companion.ui.panels.drawer.drawer import Drawer

            self.drawer = Drawer(self._desk)
            self.drawer.setParent(self._window)
        self._is_open = True
        self.drawer.turn_to(page)
        self.drawer.sync()
        self.arrange()
        return self.drawer

    def put_away(self) -> None:
        """In its own space it goes back to the room."""
        self._is_open = False
        if self.drawer and self.is_tall:
            self.drawer.turn_to("room")
            self.drawer.sync()
        self.arrange()

    def discard(self) -> None:
        self._window.removeEventFilter(self)
        if self.drawer:
            self.drawer.hide()
            self.drawer.deleteLater()
            self.drawer = None

    def open_as_play_stands(self) -> None:
        """For a campaign that has just been opened."""
        scene = self._desk.campaign.scene
        if not self._follow_the_turn() and not self._desk.session.entries and scene.read_aloud:
            self.open("room")

    def follow(self, entry: Entry) -> bool:
        """Whether it has come out for the foes' turn, or gone back after it."""
        scene, has_turned = self._desk.campaign.scene, self._follow_the_turn()
        if entry.has(SceneEntered) and not self._is_foes_turn and (scene.read_aloud or scene.picture):
            self.open("room")
        return has_turned

    def _follow_the_turn(self) -> bool:
        foes, was = self._desk.foes, self._is_foes_turn
        self._is_foes_turn = foes.is_now and bool(was or foes.line.rows)
        if self._is_foes_turn and not was:
            self.open("foes")
        elif was and not self._is_foes_turn and self.page == "foes":
            self.put_away()
        return was != self._is_foes_turn

    def follow_the_drag(self) -> None:
        """It makes way for gear, and stays away if the gear was put beneath it."""
        dragged, place = self._desk.dragged, self._desk.place
        has_landed = self._is_aside_for_a_drag and self._desk.campaign is not self._before_the_drag
        self._before_the_drag = self._desk.campaign
        if has_landed and self.drawer and self.page == "room" and place:
            landed = self._window.mapFromGlobal(place.widget.mapToGlobal(place.rect.center()))
            self._is_open = not self.drawer.geometry().contains(landed)
        is_gear = dragged is not None and not (isinstance(dragged, InPlay) and dragged.kind != "item")
        self._is_aside_for_a_drag = is_gear and self.page is not None and not self.is_tall
        self.arrange()

    def sync(self) -> None:
        self.strip.sync()
        if self.drawer and self.page:
            self.drawer.sync()

    def arrange(self) -> None:
        self.setFixedHeight(self.strip.height() + (px(_GAP + _HEIGHT) if self.is_tall else 0))
        if self.drawer is None:
            if self.is_tall:
                self.open("room")
                self._is_open = False
            return
        self.drawer.setGeometry(self._own_space() if self.is_tall else self._over_the_backpacks())
        self.drawer.closer.setVisible(not self.is_tall)
        is_shown = self.page is not None and not self._is_aside_for_a_drag
        if is_shown and self.drawer.isHidden():
            self.drawer.sync()
        self.drawer.setVisible(is_shown)
        if is_shown:
            self.drawer.raise_()

    def _own_space(self) -> QRect:
        return QRect(self.x(), self.y() + self.strip.height() + px(_GAP), self.width(), px(_HEIGHT))

    def _over_the_backpacks(self) -> QRect:
        bottom = self._window.contentsRect().bottom()
        top = bottom - px(_HEIGHT) + 1
        if sheets := [dock.sheet for dock in self._docks.in_the_row()]:
            heading = sheets[0].parts.headings["backpack"]
            backpack = sheets[0].mapTo(self._window, QPoint(0, px(heading.y()))).y()
            top = max(bottom - px(_HEIGHT + 100), min(backpack, bottom - px(_LOWEST)))
        return QRect(QPoint(self.x(), top), QPoint(self.geometry().right(), bottom))

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Move, QEvent.Type.Resize):
            self._docks.tidy_soon()
        return super().event(event)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.Show):
            self.arrange()
            self._docks.tidy_soon()
        return False
