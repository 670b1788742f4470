"""A stack's and a charged item's own controls: − and +, splitting and sharing out."""

from collections.abc import Callable, Iterator
from functools import partial

from companion.model.basics.values import Area
from companion.model.questions.moves import recount, sharing
from companion.model.rules.play import Command
from companion.model.rules.stacks import SetCount, SplitItem
from companion.model.state.campaign import Whereabouts
from companion.model.state.item import Item
from companion.text.language import _
from companion.ui.desk.desk import Desk
from companion.ui.kit.bubble import Place
from companion.ui.kit.inline import InlineField
from companion.ui.kit.look import shapes
from companion.ui.kit.menu import Menu
from companion.ui.kit.plain import tooltip
from companion.ui.kit.spot import Spot
from companion.ui.parts.gear.tile import counter_rects, is_counted


def _recount(desk: Desk, item: Item, step: int) -> None:
    if command := recount(item, step):
        desk.run(command)


def count_spots(desk: Desk, tile: Spot, item: Item) -> Iterator[Spot]:
    buttons = counter_rects(tile.rect) if is_counted(item) else None
    for rect, step in zip(buttons or (), (-1, 1), strict=False):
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


def _with_number(desk: Desk, command_for: Callable[[int], Command], text: str) -> bool:
    if not (text.isascii() and text.isdecimal()):
        desk.say(_("Type a whole number."))
        return False
    return desk.attempt(lambda: desk.run(command_for(int(text))))


def _ask_number(desk: Desk, at: Place, start: int, command_for: Callable[[int], Command]) -> None:
    InlineField(at, _("How many?"), partial(_with_number, desk, command_for), str(start))


def add_stack_entries(desk: Desk, place: Whereabouts, at: Place, menu: Menu) -> None:
    item, campaign = place.item, desk.campaign

    def split(area: Area, hero: str | None = None) -> Callable[[], None]:
        def command_for(uses: int) -> SplitItem:
            return SplitItem(item=item.id, uses=uses, area=area, hero=hero)

        return partial(_ask_number, desk, at, item.uses // 2, command_for)

    if share := sharing(campaign, place):
        each = _("Share out: {each} each").format(each=item.uses // len(campaign.living))
        menu.add(each, partial(desk.run, share), "ui/user-plus")
    if item.uses > 1 and place.area != "absorbed":
        parts = menu.branch(_("Split off some"), "ui/copy")
        parts.add(_("Beside the rest…"), split("stash" if place.owner is None else "backpack"))
        for hero in campaign.playing:
            if hero is not place.owner:
                parts.add(f"{hero.name}…", split("backpack", hero.id), "ui/heart", hero.color)
        if place.owner:
            parts.add(_("To the stash") + "…", split("stash"), "ui/chest")
    if item.charges is not None:
        recharge = partial(
            _ask_number, desk, at, item.charges, lambda count: SetCount(item=item.id, charges=count)
        )
        menu.add(_("Set the charges…"), recharge, "ui/zap")
    elif item.kind != "wis_spell":
        restock = partial(_ask_number, desk, at, item.uses, lambda count: SetCount(item=item.id, uses=count))
        menu.add(_("Set the count…"), restock, "ui/plus")
