"""What putting an item somewhere means, and what else can be done with a stack."""

from collections.abc import Sequence
from typing import NamedTuple

from companion.model.basics.refusal import Refusal
from companion.model.basics.values import MAX_AMOUNT, Area, SlotArea
from companion.model.rules.gear import AddItem, EditItem, MoveItem
from companion.model.rules.play import Batch, Command
from companion.model.rules.slots import BringsItems, own_stack_to_join, plan_landing, stack_to_join, with_slot
from companion.model.rules.stacks import MergeItems, SetCount, ShareItem, SplitItem
from companion.model.state.campaign import Campaign, Whereabouts
from companion.model.state.hero import Hero
from companion.model.state.item import Item, ItemSpec


def landing(
    campaign: Campaign, item: ItemSpec | str, area: Area, hero: str | None, slot: int | None
) -> Command | None:
    """For a new item, or the id of one in play. Like things merge; where it already lies, nothing happens."""
    if isinstance(item, ItemSpec):
        return AddItem.of(item, hero=hero, area=area, slot=slot, join=True)
    source = campaign.find_item(item)
    if source is None or _lies_there(source, area, hero, slot):
        return None
    return joining(campaign, MoveItem(item=item, hero=hero, area=area, slot=slot))


def joining(campaign: Campaign, command: Command) -> Command:
    """The command as a GM or a player means it: like things join their stack wherever they arrive."""
    if isinstance(command, MoveItem):
        stack = _stack_at_the_goal(campaign, command)
        return MergeItems(item=command.item, into=stack.id) if stack else command
    return _asking_to_join(command)


def _asking_to_join(command: Command) -> Command:
    """A move within a batch stays as it is, since the commands after it name its item."""
    if isinstance(command, Batch):
        return command.but(commands=tuple(map(_asking_to_join, command.commands)))
    return command.but(join=True) if isinstance(command, BringsItems) else command


def _stack_at_the_goal(campaign: Campaign, move: MoveItem) -> Item | None:
    source = campaign.find_item(move.item)
    if source is None or source.area == "absorbed":
        return None
    if move.area == "stash":
        return None if source.area == "stash" else stack_to_join(campaign.stash, source.item, "stash")
    taker = campaign.find_hero(move.hero) or source.owner
    if taker is None:
        return None
    under_it = None if move.slot is None else taker.slots(move.area)[move.slot]
    if under_it and under_it is not source.item and under_it.is_like(source.item):
        return under_it
    # A drop on another thing is a swap. But supplies from the stash push nothing out if they have a stack.
    if under_it and (source.owner or source.item.kind == "weapon"):
        return None
    if taker is not source.owner:
        return own_stack_to_join(taker, source.item, move.area, move.slot)
    return None if move.area == source.area else stack_to_join(taker.slots(move.area), source.item, move.area)


def _lies_there(source: Whereabouts, area: Area, hero: str | None, slot: int | None) -> bool:
    if hero != (source.owner.id if source.owner else None):
        return False
    return source.area == "absorbed" or (source.area == area and slot in (None, source.slot))


def is_plain_stack(item: Item) -> bool:
    """It could be what a weapon spends."""
    return item.kind in ("gear", "consumable") and item.uses > 1 and not item.effect


def spending(weapon: Item, ammo: str | None) -> EditItem:
    return EditItem(item=weapon.id, to=weapon.as_spec().but(ammo=ammo))


def loading(campaign: Campaign, ammo_id: str, hero: Hero, weapon: Item) -> Command | None:
    """Arrows that are dropped on a bow become what it spends, and its owner's. On a sword they are a swap."""
    source = campaign.find_item(ammo_id)
    may_shoot = weapon.kind == "weapon" and (weapon.ammo or weapon.usual_stat != "str")
    if not (source and may_shoot and is_plain_stack(source.item)):
        return None
    edit = spending(weapon, source.item.name)
    if source.owner and source.owner.id == hero.id:
        return edit
    handing_over = joining(campaign, MoveItem(item=ammo_id, hero=hero.id, area="backpack"))
    return Batch(commands=(handing_over, edit))


def identifying(item: Item) -> EditItem | None:
    return EditItem(item=item.id, to=item.as_spec().but(unknown=False)) if item.unknown else None


def recount(item: Item, step: int) -> SetCount | None:
    """One more or one fewer: of its charges if it has any, else of the stack."""
    return SetCount(item=item.id, by=step) if 0 <= item.shown_count + step <= MAX_AMOUNT else None


def as_counted(move: SplitItem, stack: Item) -> MoveItem | SplitItem:
    """Whoever asks for a number of things does not know whether that is by now all of them."""
    if move.uses > stack.uses:
        raise Refusal("too_few", count=stack.uses, item=stack.name)
    if move.uses < stack.uses:
        return move
    return MoveItem(item=move.item, hero=move.hero, area=move.area, slot=move.slot)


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
