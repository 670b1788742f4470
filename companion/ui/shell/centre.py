"""What stands above the sheets: the scene's strip and, once it is wanted, the room's panel."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from companion.model.log.entry import Entry
from companion.model.log.table_events import SceneEntered
from companion.ui.desk.desk import Desk
from companion.ui.desk.tools import Tools
from companion.ui.kit.controls import column
from companion.ui.kit.look.scale import px
from companion.ui.panels.scene.strip import SceneStrip

if TYPE_CHECKING:
    from companion.ui.panels.room.panel import RoomPanel

_GAP = 5


class Centre(QWidget):
    """The panel opens by itself in a scene with something to read or show, until the GM first closes it."""

    def __init__(self, desk: Desk, tools: Tools) -> None:
        super().__init__()
        self._desk, self._tools = desk, tools
        self.strip = SceneStrip(desk)
        self.room: RoomPanel | None = None
        self._column = column(self.strip, spacing=_GAP)
        self.setLayout(self._column)
        self._arrange()

    def show_room(self, is_open: bool = True) -> None:
        self._desk.settings.room_open = is_open
        self._desk.save_settings_soon()
        self._arrange()
        self.sync()

    def follow(self, entry: Entry) -> None:
        scene, has_entered = self._desk.campaign.scene, entry.has(SceneEntered)
        if has_entered and self._desk.settings.room_open is None and (scene.read_aloud or scene.picture):
            self.show_room()

    def _arrange(self) -> None:
        is_open = bool(self._desk.settings.room_open)
        if is_open and self.room is None:
            from companion.ui.panels.room.panel import RoomPanel

            self.room = RoomPanel(self._desk, partial(self.show_room, False))
            self._column.addWidget(self.room)
        if self.room:
            self.room.unfold(False)
            self.room.setVisible(is_open)
        self.setFixedHeight(
            self.strip.height() + (self.room.height() + px(_GAP) if self.room and is_open else 0)
        )

    def sync(self) -> None:
        self.strip.sync()
        if self.room and not self.room.isHidden():
            self.room.sync()
