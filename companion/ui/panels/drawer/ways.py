"""The ways on from the room, the button that makes a new one, and the room's own menu."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import QRect

from companion.model.rules.dungeon import EnterScene
from companion.model.rules.pictures import SetPicture
from companion.model.state.scene import Scene
from companion.text import words
from companion.text.language import _, pgettext
from companion.ui.desk.desk import Desk
from companion.ui.desk.dragging import DeskCanvas
from companion.ui.kit.look import paint, shapes
from companion.ui.kit.menu import Menu
from companion.ui.kit.plain import tooltip
from companion.ui.kit.spot import Spot
from companion.ui.parts.scenes import add_reset_entry, add_way_entries, scene_name

_GAP, _LONGEST_WAY, _WIDE = 4, 230, 240


class Ways(DeskCanvas):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.setAccessibleName(_("Ways on"))

    def sync(self) -> None:
        campaign = self.desk.campaign
        ways = campaign.ways_on(campaign.scene)
        self.refresh_for([(way.id, way.name, way.floor, way.visited) for way in ways], campaign.scene.floor)

    def _look(self, way: Scene) -> shapes.PushButton:
        is_elsewhere = way.floor != self.desk.campaign.scene.floor
        floor = words.floor_title(way.floor).lower() if is_elsewhere else ""
        return shapes.PushButton(
            scene_name(way), "ui/check" if way.visited else "ui/play", "plain", 12, floor
        )

    def build(self) -> Iterator[Spot]:
        """Ways that have no room here fold into one button with a menu."""
        desk, ways = self.desk, self.desk.campaign.ways_on(self.desk.campaign.scene)
        dots = paint.right_part(self.bounds, 28)
        yield Spot("menu", dots, shapes.Glyph("ui/ellipsis"), menu=self._fill_menu, name=_("Menu"))
        adding = self._adding_spot(dots.x() - _GAP)
        yield adding
        end = adding.rect.x()
        looks = [self._look(way) for way in ways]
        widths = [min(look.width, _LONGEST_WAY) for look in looks]
        left = end - sum(widths) - _GAP * len(ways)
        onward = pgettext("ways", "Onward")
        if left < 0:
            look = shapes.PushButton(onward, "ui/play", "plain", 12)
            rect = QRect(end - _GAP - look.width, 0, look.width, self.bounds.height())
            yield Spot("ways", rect, look, menu=self._fill_ways)
            return
        if ways and left > paint.width_of(onward, 12) + 8:
            caption = QRect(0, 0, left - 8, self.bounds.height())
            yield Spot("onward", caption, shapes.Caption(onward, align=paint.RIGHT))
        for way, look, width in zip(ways, looks, widths, strict=True):
            enter, tip = (
                partial(desk.run, EnterScene(scene=way.id)),
                partial(tooltip, look.text, _("Enter the room")),
            )
            yield Spot(f"way:{way.id}", QRect(left, 0, width, self.bounds.height()), look, enter, tip=tip)
            left += width + _GAP

    def _adding_spot(self, right: int) -> Spot:
        """Where room is short, it is only a plus."""
        is_wide = self.bounds.width() >= _WIDE
        look = shapes.PushButton(
            _("+ room") if is_wide else "", None if is_wide else "ui/plus", "outline", 12
        )
        rect = QRect(right - look.width, 0, look.width, self.bounds.height())
        ask = partial(self.desk.tools.ask_side_room, self.place_at(rect))
        tip = partial(tooltip, _("A room off this one"), _("With a way back, and a fight to fit the party."))
        return Spot("add", rect, look, ask, tip=tip)

    def _fill_ways(self, menu: Menu) -> None:
        for way in self.desk.campaign.ways_on(self.desk.campaign.scene):
            look = self._look(way)
            menu.add(look.text, partial(self.desk.run, EnterScene(scene=way.id)), look.icon, keys=look.tail)

    def _fill_menu(self, menu: Menu) -> None:
        desk, scene = self.desk, self.desk.campaign.scene
        desk.tools.fill_room_menu(menu)
        menu.addSeparator()
        desk.tools.add_picture_entries(SetPicture(), menu.branch(_("Picture"), "ui/image"))
        add_way_entries(desk, scene, menu.branch(_("Ways on"), "ui/play"))
        add_reset_entry(desk, scene, menu)
