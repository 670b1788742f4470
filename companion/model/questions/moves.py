"""What putting an item somewhere means, and what else can be done with a stack."""

from collections.abc import Sequence

from companion.model.basics.values import MAX_AMOUNT, Area
from companion.model.rules.gear import AddItem, MoveItem
from companion.model.rules.play import Command
from companion.model.rules.stacks import MergeItems, SetCount, ShareItem
from companion.model.state.campaign import Campaign, Whereabouts
from companion.model.state.item import Item, ItemSpec


def landing(
    campaign: Campaign, item: ItemSpec | str, area: Area, hero: str | None, slot: int | None
) -> Command | None:
    """For a new item, or the id of one in play. Like things merge; where it already lies, nothing happens."""
    if isinstance(item, ItemSpec):
        return AddItem.of(item, hero=hero, area=area, slot=slot)
    source, taker = campaign.find_item(item), campaign.find_hero(hero)
    if source is None:
        return None
    at_home = hero == (source.owner.id if source.owner else None)
    if at_home and (source.area == "absorbed" or (source.area == area and slot in (None, source.slot))):
        return None
    pile: Sequence[Item | None] = campaign.stash if area == "stash" else taker.slots(area) if taker else ()
    # Two swords handed to a hero stay two, unless one is dropped right on the other.
    beside = pile[slot : slot + 1] if slot is not None else pile if _is_counted(source.item) else ()
    like = next((held for held in beside if held and held.is_like(source.item)), None)
    return merging(campaign, item, like.id) if like else MoveItem(item=item, hero=hero, area=area, slot=slot)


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
