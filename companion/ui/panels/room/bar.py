"""The buttons along the top of the room's panel: its text to the players, and the ways on."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import QRect

from companion.model.rules.dungeon import EnterScene, RevealLoot
from companion.model.rules.pictures import SetPicture
from companion.text.language import _
from companion.ui.desk.desk import Desk
from companion.ui.desk.dragging import DeskCanvas
from companion.ui.kit.look import paint, shapes
from companion.ui.kit.look.scale import px
from companion.ui.kit.menu import Menu
from companion.ui.kit.plain import tooltip
from companion.ui.kit.spot import Handler, Spot
from companion.ui.parts.scenes import add_reset_entry, add_way_entries, scene_name

_LONGEST_WAY = 210


class RoomBar(DeskCanvas):
    def __init__(self, desk: Desk, close: Handler) -> None:
        super().__init__(desk)
        self._close = close
        self.setAccessibleName(_("Ways on"))
        self.setFixedHeight(px(26))

    def sync(self) -> None:
        campaign = self.desk.campaign
        self.refresh_for([(way.id, way.name) for way in campaign.ways_on(campaign.scene)])

    def build(self) -> Iterator[Spot]:
        desk, campaign = self.desk, self.desk.campaign
        more, close = paint.cells(paint.right_part(self.room, 52), 2, 1, gap=0)
        ways, right = campaign.ways_on(campaign.scene), more.x() - 4
        spots = []
        for place, way in reversed(list(enumerate(ways))):
            name = scene_name(way)
            width = min(shapes.button_width(name, True, 12), _LONGEST_WAY, right // (place + 1) - 4)
            look = shapes.PushButton(name, "ui/check" if way.visited else "ui/play", "plain", 12)
            tip = partial(tooltip, name, _("Enter the room"))
            rect = QRect(right - width, 0, width, self.room.height())
            spots.append(
                Spot(f"way:{way.id}", rect, look, partial(desk.run, EnterScene(scene=way.id)), tip=tip)
            )
            right = rect.x() - 4
        yield from reversed(spots)
        yield Spot("menu", more, shapes.Glyph("ui/ellipsis"), menu=self._fill_menu, name=_("Menu"))
        yield Spot(
            "close", close, shapes.Glyph("ui/x"), self._close, tip=partial(tooltip, _("Close the panel"))
        )

    def _fill_menu(self, menu: Menu) -> None:
        desk, scene = self.desk, self.desk.campaign.scene
        menu.add(
            _("Give out the hidden loot"), partial(desk.run, RevealLoot()) if scene.loot else None, "ui/chest"
        )
        menu.add(_("New person…"), partial(desk.tools.new_target, "person"), "ui/user-plus")
        desk.tools.add_picture_entries(SetPicture(), menu.branch(_("Picture"), "ui/image"))
        add_way_entries(desk, scene, menu.branch(_("Ways on"), "ui/play"))
        add_reset_entry(desk, scene, menu)
