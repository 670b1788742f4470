"""What can be done with an item in play: its clicks, its drag and its menu."""

from functools import partial

from PySide6.QtCore import QRect

from companion.model.basics.values import SLOT_AREAS, Area
from companion.model.questions.moves import landing
from companion.model.questions.offers import is_at_hand, offers
from companion.model.rules.gear import MoveItem, RemoveItem
from companion.model.rules.play import Command
from companion.model.state.campaign import Whereabouts
from companion.model.state.hero import Hero
from companion.model.state.item import ItemSpec
from companion.reading.guess import item_icon
from companion.session.aim import NOTHING
from companion.text.language import _
from companion.text.words import area_name
from companion.ui.desk.desk import Desk
from companion.ui.desk.dragging import DeskCanvas, start_drag
from companion.ui.desk.payload import InPlay, Payload
from companion.ui.kit.bubble import Place
from companion.ui.kit.menu import Menu
from companion.ui.kit.spot import Spot
from companion.ui.parts.colors import KIND_ROLES
from companion.ui.parts.gear.stacks import add_stack_entries, count_spots
from companion.ui.parts.gear.tile import WIDE, SlotLook, item_tip, tile_of


def landing_command(
    desk: Desk, payload: Payload, area: Area, hero: str | None, slot: int | None
) -> Command | None:
    if isinstance(payload, ItemSpec):
        return landing(desk.campaign, payload, area, hero, slot)
    if isinstance(payload, InPlay) and payload.kind == "item":
        return landing(desk.campaign, payload.id, area, hero, slot)
    return None


def _add_uses(desk: Desk, menu: Menu, place: Whereabouts) -> None:
    hero = place.owner
    found = offers(desk.campaign, hero, place.item) if hero and is_at_hand(place) else None
    if not (hero and found and found.usual):
        return
    use = _("Take out and use (2 actions)") if found.actions > 1 else _("Use")
    if found.takes_several:
        menu.add(_("Use on…"), partial(desk.attempt, desk.picks.pick_item, hero.id, place.item), "ui/zap")
        return
    aimed = [offer for offer in found.usual if offer.target]
    at_once = next((one for one in found.usual if one.verb == "use" and one.target in (None, hero)), None)
    if at_once := found.usual[0] if found.reach == "self" else at_once:
        menu.add(use, partial(desk.roll, at_once.command), "ui/play")
    title = _("Use on an ally") if at_once else _("Use on…")
    if aimed and aimed[0].verb == "check" and found.power and found.power.heal:
        title = _("Heal")
    elif aimed and aimed[0].odds and aimed[0].target and aimed[0].target.side != "party":
        title = _("Roll against")
    branch = menu.branch(title, "ui/d20" if aimed and aimed[0].odds else None)
    for offer in aimed:
        if offer.target and offer is not at_once:
            icon, role = (
                ("ui/heart", offer.target.color) if isinstance(offer.target, Hero) else (None, "muted")
            )
            branch.add(offer.target.name, partial(desk.roll, offer.command), icon, role)


def _add_moves(desk: Desk, menu: Menu, place: Whereabouts) -> None:
    move = MoveItem(item=place.item.id, area="backpack")
    if place.area == "backpack":
        menu.add(_("Equip"), partial(desk.run, move.but(area="equipped")), "ui/chevron-up")
    elif place.area == "equipped":
        menu.add(_("To the backpack"), partial(desk.run, move), "ui/chevron-down")
    takers = menu.branch(_("Give to"), "ui/chevron-right")
    for hero in desk.campaign.playing:
        if hero is not place.owner and (gift := landing(desk.campaign, move.item, "backpack", hero.id, None)):
            takers.add(hero.name, partial(desk.run, gift), "ui/heart", hero.color)
    if stow := landing(desk.campaign, move.item, "stash", None, None):
        menu.add(_("To the stash"), partial(desk.run, stow), "ui/chest")
    if place.owner and place.area in ("equipped", "backpack"):
        slots = menu.branch(_("Swap with"))
        for area, held in (("equipped", place.owner.equipped), ("backpack", place.owner.backpack)):
            for slot, other in enumerate(held):
                if other and other.id != place.item.id:
                    slots.add(
                        other.name,
                        partial(desk.run, move.but(area=area, slot=slot)),
                        item_icon(other),
                        KIND_ROLES[other.kind],
                    )
            slots.addSeparator()


def fill_item_menu(desk: Desk, item_id: str, at: Place, menu: Menu) -> None:
    place = desk.campaign.locate(item_id)
    _add_uses(desk, menu, place)
    add_stack_entries(desk, place, at, menu)
    menu.addSeparator()
    if place.area != "absorbed":
        _add_moves(desk, menu, place)
        menu.addSeparator()
    menu.add(_("Edit…"), partial(desk.tools.edit_item, place.item), "ui/pencil", keys="F2")
    menu.add(_("Save to the library"), lambda: desk.tools.library.save([place.item.as_spec()]), "ui/library")
    menu.add(_("Delete"), partial(desk.run, RemoveItem(item=item_id)), "ui/trash-2", keys="Del")


def _tip(place: Whereabouts) -> str:
    hints = {
        "equipped": _("Double-click to stow."),
        "backpack": _("Double-click to equip."),
        "stash": _("Drag it to a hero."),
        "absorbed": _("Absorbed: it takes no slot and can't be given."),
    }
    roll_hint = _("Click it, then a target, to use it.") if is_at_hand(place) else ""
    return item_tip(place.item, roll_hint, hints[place.area])


def slot_name(area: str, slot: int) -> str:
    return f"{area_name(area)} {slot + 1}"


def item_spot(canvas: DeskCanvas, key: str, rect: QRect, place: Whereabouts, light: str = "") -> Spot:
    desk, item, hero = canvas.desk, place.item, place.owner
    tile = tile_of(item, with_facts=rect.width() >= WIDE)
    spot = Spot(
        key,
        rect,
        SlotLook(tile, light),
        menu=lambda menu: fill_item_menu(desk, item.id, canvas.place_of(key), menu),
        tip=partial(_tip, place),
        drag=partial(start_drag, desk, canvas, InPlay("item", item.id), item.name, tile.icon, tile.role),
        edit=partial(desk.tools.edit_item, item),
        delete=lambda: desk.run(RemoveItem(item=item.id)),
        name=slot_name(place.area, place.slot) if place.area in SLOT_AREAS else "",
        checked=light == "picked" or None,
    )
    if hero and is_at_hand(place):
        spot.click = partial(desk.attempt, desk.picks.pick_item, hero.id, item)
    if place.area in ("equipped", "backpack"):
        other: Area = "backpack" if place.area == "equipped" else "equipped"
        spot.double_click = partial(_switch_area, desk, item.id, other)
    return spot


def item_spots(canvas: DeskCanvas, key: str, rect: QRect, place: Whereabouts, light: str = "") -> list[Spot]:
    """Its tile, and the − and + of what is counted."""
    tile = item_spot(canvas, key, rect, place, light)
    return [tile, *count_spots(canvas.desk, tile, place.item)]


def _switch_area(desk: Desk, item_id: str, area: Area) -> None:
    """The first click of the two has picked the item or, with a target picked, already rolled with it."""
    picks = desk.picks
    has_rolled, picks.rolled_by_click = picks.rolled_by_click == item_id, None
    if not has_rolled:
        if picks.aim.item == item_id:
            picks.set(NOTHING)
        desk.run(MoveItem(item=item_id, area=area))
