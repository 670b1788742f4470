"""What can be done with an item in play: its clicks, its drag and its menu."""

from functools import partial

from PySide6.QtCore import QRect

from companion.model.basics.values import SLOT_AREAS, Area
from companion.model.rules.checks import Check
from companion.model.rules.gear import AddItem, MoveItem, RemoveItem, UseItem
from companion.model.rules.play import Command
from companion.model.state.campaign import Whereabouts
from companion.model.state.item import ItemSpec
from companion.reading.guess import item_icon
from companion.text.language import _
from companion.text.words import area_name
from companion.ui.desk.desk import Desk
from companion.ui.desk.dragging import DeskCanvas, start_drag
from companion.ui.desk.payload import InPlay, Payload
from companion.ui.kit.menu import Menu
from companion.ui.kit.spot import Spot
from companion.ui.parts.colors import KIND_ROLES
from companion.ui.parts.gear.tile import TALL, SlotLook, item_tip, tile_of


def landing_command(
    desk: Desk, payload: Payload, area: Area, hero: str | None, slot: int | None
) -> Command | None:
    """What dropping this there does. Dropping an item where it already lies does nothing."""
    if isinstance(payload, ItemSpec):
        return AddItem.of(payload, hero=hero, area=area, slot=slot)
    source = (
        desk.campaign.find_item(payload.id)
        if isinstance(payload, InPlay) and payload.kind == "item"
        else None
    )
    if source is None:
        return None
    at_home = hero == (source.owner.id if source.owner else None)
    if at_home and (source.area == "absorbed" or (source.area == area and slot in (None, source.slot))):
        return None
    return MoveItem(item=source.item.id, hero=hero, area=area, slot=slot)


def _add_uses(desk: Desk, menu: Menu, place: Whereabouts) -> None:
    item, hero, campaign = place.item, place.owner, desk.campaign
    if hero is None:
        return
    living = [ally for ally in campaign.playing if ally.state != "dead"]
    if item.kind == "consumable":
        use = UseItem(item=item.id, take_out=True)
        packed = place.area == "backpack" and campaign.round
        text = _("Take out and use (2 actions)") if packed else _("Use")
        menu.add(text, desk.runner(use), "ui/play")
        allies = menu.branch(_("Use on an ally"))
        for ally in living:
            if ally.id != hero.id:
                allies.add(ally.name, desk.runner(use.but(target=ally.id)), "ui/heart", ally.color)
    elif item.usual_stat and place.area != "backpack":
        check = Check(hero=hero.id, stat=item.usual_stat, item=item.id)
        aims = {ally.id: ally.name for ally in living}
        if not item.is_healing_spell:
            aims = {one.id: one.name for one in campaign.scene.targets if one.left and not one.hidden}
        branch = menu.branch(_("Heal") if item.is_healing_spell else _("Roll against"), "ui/d20")
        for target_id, name in aims.items():
            branch.add(name, partial(desk.aiming.roll, check.but(target=target_id)))


def _add_moves(desk: Desk, menu: Menu, place: Whereabouts) -> None:
    move = MoveItem(item=place.item.id, area="backpack")
    if place.area == "backpack":
        menu.add(_("Equip"), desk.runner(move.but(area="equipped")), "ui/chevron-up")
    elif place.area == "equipped":
        menu.add(_("To the backpack"), desk.runner(move), "ui/chevron-down")
    takers = menu.branch(_("Give to"), "ui/chevron-right")
    for hero in desk.campaign.playing:
        if place.owner is None or hero.id != place.owner.id:
            takers.add(hero.name, desk.runner(move.but(hero=hero.id)), "ui/heart", hero.color)
    if place.owner:
        menu.add(_("To the stash"), desk.runner(move.but(area="stash")), "ui/chest")
    if place.owner and place.area in ("equipped", "backpack"):
        slots = menu.branch(_("Swap with"))
        for area, held in (("equipped", place.owner.equipped), ("backpack", place.owner.backpack)):
            for slot, other in enumerate(held):
                if other and other.id != place.item.id:
                    slots.add(
                        other.name,
                        desk.runner(move.but(area=area, slot=slot)),
                        item_icon(other),
                        KIND_ROLES[other.kind],
                    )
            slots.addSeparator()


def fill_item_menu(desk: Desk, item_id: str, menu: Menu) -> None:
    place = desk.campaign.locate(item_id)
    _add_uses(desk, menu, place)
    menu.addSeparator()
    if place.area != "absorbed":
        _add_moves(desk, menu, place)
        menu.addSeparator()
    menu.add(_("Edit…"), partial(desk.forms.edit_item, place.item), "ui/pencil", keys="F2")
    menu.add(_("Save to the library"), lambda: desk.tools.library.save([place.item.as_spec()]), "ui/library")
    menu.add(_("Delete"), desk.runner(RemoveItem(item=item_id)), "ui/trash-2", keys="Del")


def _tip(place: Whereabouts) -> str:
    hints = {
        "equipped": _("Double-click to stow."),
        "backpack": _("Double-click to equip."),
        "stash": _("Drag it to a hero."),
        "absorbed": _("Absorbed: it takes no slot and can't be given."),
    }
    rolls = place.owner and place.item.usual_stat and place.area != "backpack"
    roll_hint = _("Click it, then a target, to roll.") if rolls else ""
    return item_tip(place.item, roll_hint, hints[place.area])


def slot_name(area: str, slot: int) -> str:
    return f"{area_name(area)} {slot + 1}"


def item_spot(canvas: DeskCanvas, key: str, rect: QRect, place: Whereabouts, light: str = "") -> Spot:
    desk, item, hero = canvas.desk, place.item, place.owner
    tile = tile_of(item, with_facts=rect.height() >= TALL)
    spot = Spot(
        key,
        rect,
        SlotLook(tile, light),
        menu=partial(fill_item_menu, desk, item.id),
        tip=partial(_tip, place),
        drag=partial(start_drag, desk, canvas, InPlay("item", item.id), item.name, tile.icon, tile.role),
        edit=partial(desk.forms.edit_item, item),
        delete=lambda: desk.run(RemoveItem(item=item.id)),
        name=slot_name(place.area, place.slot) if place.area in SLOT_AREAS else "",
        checked=light == "picked" or None,
    )
    if hero and (item.kind == "consumable" or (item.usual_stat and place.area != "backpack")):
        spot.click = lambda: desk.aiming.pick_item(hero.id, item)
    if place.area in ("equipped", "backpack"):
        other: Area = "backpack" if place.area == "equipped" else "equipped"
        spot.double_click = partial(_switch_area, desk, item.id, other)
    return spot


def _switch_area(desk: Desk, item_id: str, area: Area) -> None:
    """The first click of the two has picked the item or, with a target picked, already rolled with it."""
    aiming = desk.aiming
    has_rolled, aiming.rolled_by_click = aiming.rolled_by_click == item_id, None
    if not has_rolled:
        if aiming.aim.item == item_id:
            aiming.unpick()
        desk.run(MoveItem(item=item_id, area=area))
