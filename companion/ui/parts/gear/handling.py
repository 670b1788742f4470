"""What can be done with an item in play: its clicks, its drag, its count, and identifying it."""

from collections.abc import Callable, Iterator
from functools import partial

from PySide6.QtCore import QRect

from companion.model.basics.values import SLOT_AREAS, Area
from companion.model.questions.moves import identifying, landing, recount
from companion.model.questions.offers import is_at_hand
from companion.model.rules.gear import MoveItem, RemoveItem
from companion.model.rules.play import Command
from companion.model.rules.stacks import SetCount
from companion.model.state.campaign import Whereabouts
from companion.model.state.item import Item, ItemSpec
from companion.reading.numbers import read_count
from companion.session.aim import NOTHING
from companion.text.language import _
from companion.text.things import item_label
from companion.text.words import area_name
from companion.ui.desk.desk import Desk
from companion.ui.desk.dragging import DeskCanvas, start_drag
from companion.ui.desk.payload import InPlay, Payload
from companion.ui.kit.bubble import Place
from companion.ui.kit.inline import InlineField
from companion.ui.kit.look import shapes
from companion.ui.kit.plain import tooltip
from companion.ui.kit.spot import Spot
from companion.ui.parts.gear.tile import (
    WIDE,
    SlotLook,
    counter_rects,
    is_counted,
    item_tip,
    mark_rect,
    tile_of,
)


def landing_command(
    desk: Desk, payload: Payload, area: Area, hero: str | None, slot: int | None
) -> Command | None:
    if isinstance(payload, ItemSpec):
        return landing(desk.campaign, payload, area, hero, slot)
    if isinstance(payload, InPlay) and payload.kind == "item":
        return landing(desk.campaign, payload.id, area, hero, slot)
    return None


def _recount(desk: Desk, item: Item, step: int) -> None:
    if command := recount(item, step):
        desk.run(command)


def ask_number(desk: Desk, at: Place, start: int, command_for: Callable[[str], Command]) -> None:
    def take(text: str) -> bool:
        return desk.attempt(lambda: desk.run(command_for(text)))

    InlineField(at, _("How many?"), take, str(start))


def ask_count(desk: Desk, at: Place, item: Item) -> None:
    """The field takes a change too: -20, +5, 35-20."""

    def command_for(text: str) -> SetCount:
        # A player may have spent some while the field was open.
        now = desk.campaign.locate(item.id).item
        count = read_count(text, now.shown_count)
        return (
            SetCount(item=item.id, charges=count) if now.shows_charges else SetCount(item=item.id, uses=count)
        )

    ask_number(desk, at, item.shown_count, command_for)


def _identify_spots(desk: Desk, tile: Spot, item: Item) -> Iterator[Spot]:
    if command := identifying(item):
        name = _("Identify: {item}").format(item=item.name)
        rect = QRect(tile.rect.x(), tile.rect.y(), 14, 14)
        looks = shapes.PushButton("?", None, "picked", 10)
        tip = partial(tooltip, name, _("The players learn what it does."))
        yield Spot(
            f"identify:{tile.key}",
            rect,
            looks,
            partial(desk.run, command),
            menu=tile.menu,
            tip=tip,
            drag=tile.drag,
            name=name,
        )


def _count_spots(canvas: DeskCanvas, tile: Spot, item: Item) -> Iterator[Spot]:
    if not is_counted(item):
        return
    desk, name = canvas.desk, _("How many: {item}").format(item=item.name)
    yield Spot(
        f"count:{tile.key}",
        mark_rect(tile.rect),
        shapes.Frame(),
        partial(ask_count, desk, canvas.place_at(tile.rect), item),
        menu=tile.menu,
        tip=partial(tooltip, name, _("Click and type a number, or a change: -20, +5.")),
        drag=tile.drag,
        name=name,
        part_of=tile.key,
    )
    for rect, step in zip(counter_rects(tile.rect) or (), (-1, 1), strict=False):
        name = _("One fewer: {item}") if step < 0 else _("One more: {item}")
        yield Spot(
            f"{'less' if step < 0 else 'more'}:{tile.key}",
            rect,
            shapes.PushButton("−" if step < 0 else "+", None, "sunk"),
            partial(_recount, desk, item, step),
            menu=tile.menu,
            tip=partial(tooltip, name.format(item=item.name)),
            drag=tile.drag,
            repeats=True,
            name=name.format(item=item.name),
            part_of=tile.key,
        )


def _tip(place: Whereabouts) -> str:
    hints = {
        "equipped": _("Double-click to stow."),
        "backpack": _("Double-click to equip."),
        "stash": _("Drag it to a hero."),
        "absorbed": _("Absorbed: it takes no slot and can't be given."),
    }
    roll_hint = _("Click it, then a target, to use it.") if is_at_hand(place) else ""
    ammo = place.owner.ammo_for(place.item) if place.owner and not place.item.unknown else None
    spends = _("It spends: {ammo}").format(ammo=item_label(ammo)) if ammo else ""
    return item_tip(place.item, spends, roll_hint, hints[place.area])


def slot_name(area: str, slot: int) -> str:
    return f"{area_name(area)} {slot + 1}"


def item_spot(canvas: DeskCanvas, key: str, rect: QRect, place: Whereabouts, light: str = "") -> Spot:
    desk, item, hero = canvas.desk, place.item, place.owner
    tile = tile_of(item, with_facts=rect.width() >= WIDE)
    spot = Spot(
        key,
        rect,
        SlotLook(tile, light),
        menu=lambda menu: desk.tools.fill_item_menu(item.id, canvas.place_of(key), menu),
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
    """Its tile, and the small buttons on it. Each of their keys ends with the tile's."""
    tile = item_spot(canvas, key, rect, place, light)
    return [tile, *_count_spots(canvas, tile, place.item), *_identify_spots(canvas.desk, tile, place.item)]


def _switch_area(desk: Desk, item_id: str, area: Area) -> None:
    """The first click of the two has picked the item or, with a target picked, already rolled with it."""
    picks = desk.picks
    has_rolled, picks.rolled_by_click = picks.rolled_by_click == item_id, None
    if not has_rolled:
        if picks.aim.item == item_id:
            picks.set(NOTHING)
        desk.run(MoveItem(item=item_id, area=area))
