"""What putting an item somewhere means, and what else can be done with a stack."""

from collections.abc import Sequence
from typing import NamedTuple

from companion.model.basics.refusal import Refusal
from companion.model.basics.values import MAX_AMOUNT, Area, SlotArea
from companion.model.rules.gear import AddItem, MoveItem
from companion.model.rules.play import Command
from companion.model.rules.slots import plan_landing, with_slot
from companion.model.rules.stacks import MergeItems, SetCount, ShareItem
from companion.model.state.campaign import Campaign, Whereabouts
from companion.model.state.hero import Hero
from companion.model.state.item import Item, ItemSpec


def landing(
    campaign: Campaign, item: ItemSpec | str, area: Area, hero: str | None, slot: int | None
) -> Command | None:
    """For a new item, or the id of one in play. Like things merge; where it already lies, nothing happens."""
    if isinstance(item, ItemSpec):
        return AddItem.of(item, hero=hero, area=area, slot=slot)
    source, taker = campaign.find_item(item), campaign.find_hero(hero)
    if source is None or _lies_there(source, area, hero, slot):
        return None
    pile: Sequence[Item | None] = ()
    if area == "stash":
        pile = campaign.stash
    elif taker:
        pile = taker.slots(area)
    if slot is not None:
        pile = pile[slot : slot + 1]
    elif not _is_counted(source.item):
        # Two swords handed to a hero stay two, unless one is dropped right on the other.
        pile = ()
    like = next((held for held in pile if held and held.is_like(source.item)), None)
    return merging(campaign, item, like.id) if like else MoveItem(item=item, hero=hero, area=area, slot=slot)


def _lies_there(source: Whereabouts, area: Area, hero: str | None, slot: int | None) -> bool:
    if hero != (source.owner.id if source.owner else None):
        return False
    return source.area == "absorbed" or (source.area == area and slot in (None, source.slot))


def _is_counted(item: Item) -> bool:
    return item.uses > 1 or item.kind in ("consumable", "gear")


def merging(campaign: Campaign, item_id: str, into_id: str) -> MergeItems | None:
    source, goal = campaign.find_item(item_id), campaign.find_item(into_id)
    is_like = source and goal and item_id != into_id and source.item.is_like(goal.item)
    return MergeItems(item=item_id, into=into_id) if is_like else None


def recount(item: Item, step: int) -> SetCount | None:
    """One more or one fewer: of its charges if it has any, else of the stack."""
    count = (item.uses if item.charges is None else item.charges) + step
    if not 0 <= count <= MAX_AMOUNT:
        return None
    return (
        SetCount(item=item.id, uses=count) if item.charges is None else SetCount(item=item.id, charges=count)
    )


def sharing(campaign: Campaign, place: Whereabouts) -> ShareItem | None:
    """If there is enough for everyone."""
    is_enough = 1 < len(campaign.living) <= place.item.uses and place.area != "absorbed"
    return ShareItem(item=place.item.id) if is_enough else None


class Placement(NamedTuple):
    """Where a new item goes. If that is not where it was wanted, `cause` is the code of the refusal."""

    area: Area
    slot: int | None = None
    cause: str = ""


def placements(hero: Hero, items: Sequence[ItemSpec], area: SlotArea, slot: int | None) -> list[Placement]:
    """For new items, of which the first takes `slot`. What has no room goes to the backpack, or the stash.

    A single item is left for the rules to refuse, since the GM chose its very slot.
    """
    found = []
    for spec in items:
        if spec.kind == "wis_spell":
            found.append(Placement(area))
        elif len(items) == 1:
            found.append(Placement(area, slot))
        else:
            placement, hero = _first_fit(hero, spec.as_item("new"), area, slot)
            found.append(placement)
            if not placement.cause:
                slot = None
    return found


def _first_fit(hero: Hero, item: Item, area: SlotArea, slot: int | None) -> tuple[Placement, Hero]:
    """With the hero as they would be once it lies there."""
    cause = ""
    tries: list[tuple[SlotArea, int | None]] = [(area, slot), ("backpack", None)]
    for goal, wanted in tries:
        try:
            taken = plan_landing(Whereabouts(item, "stash", 0), hero, goal, wanted).slot
        except Refusal as refusal:
            cause = cause or refusal.code
        else:
            return Placement(goal, wanted, cause), hero.but(
                **{goal: with_slot(hero.slots(goal), taken, item)}
            )
    return Placement("stash", cause=cause), hero
