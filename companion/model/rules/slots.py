"""Where an item may lie: the slots, the three weapons and absorption."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from companion.model.basics.refusal import Refusal
from companion.model.basics.values import SlotArea
from companion.model.rules.play import Command, Play, without
from companion.model.state.campaign import Campaign, Whereabouts
from companion.model.state.hero import Hero
from companion.model.state.item import Item, ItemSpec


class BringsItems(Command):
    """With `join`, what it brings joins a like stack where it arrives. The window always asks for that."""

    join: bool = False


class Landing(NamedTuple):
    """The slot that a move ends in, and the item that it pushes out."""

    slot: int
    displaced: Item | None


def with_slot(slots: tuple[Item | None, ...], slot: int, item: Item | None) -> tuple[Item | None, ...]:
    return (*slots[:slot], item, *slots[slot + 1 :])


def plan_landing(source: Whereabouts, hero: Hero, area: SlotArea, slot: int | None) -> Landing:
    """Refuse unless both heroes are within the rules after the move, swap included."""
    slots = hero.slots(area)
    same_grid = source.owner is not None and source.owner.id == hero.id and source.area == area
    if slot is None:
        slot = source.slot if same_grid else next((i for i, held in enumerate(slots) if held is None), None)
    if slot is None:
        raise Refusal(f"{area}_full", name=hero.name)
    if not same_grid:
        if area == "equipped":
            hero.require_room_for_weapons(with_slot(slots, slot, source.item))
        if source.owner and source.area == "equipped":
            source.owner.require_room_for_weapons(with_slot(source.owner.equipped, source.slot, slots[slot]))
    return Landing(slot, None if slots[slot] is source.item else slots[slot])


def require_movable(source: Whereabouts) -> None:
    if source.area == "absorbed":
        raise Refusal("absorbed", item=source.item.name)


def landing_refusals(
    campaign: Campaign, source: Whereabouts, hero_id: str, area: SlotArea
) -> list[Refusal | None]:
    """What a move to each slot would be refused with: a move's own checks, without building the states."""
    hero = campaign.hero(hero_id)
    answers: list[Refusal | None] = []
    for slot in range(len(hero.slots(area))):
        try:
            require_movable(source)
            if source.item.kind != "wis_spell":
                plan_landing(source, hero, area, slot)
            answers.append(None)
        except Refusal as refusal:
            answers.append(refusal.with_traceback(None))
    return answers


def set_slot(play: Play, hero_id: str, area: SlotArea, slot: int, item: Item | None) -> None:
    play.update_hero(hero_id, **{area: with_slot(play.campaign.hero(hero_id).slots(area), slot, item)})


def stack_to_join(pile: Iterable[Item | None], item: ItemSpec, area: str) -> Item | None:
    """Where an item that arrives would stack, unless that would lose what it does by itself."""
    if item.kind == "wis_spell" or (area == "equipped" and item.bonuses):
        return None
    return next((held for held in pile if held and held.is_like(item)), None)


def own_stack_to_join(hero: Hero, item: ItemSpec, area: SlotArea, slot: int | None) -> Item | None:
    """What is handed over, to no slot, also joins a stack at hand: there is one purse. No weapon does."""
    stack = stack_to_join(hero.slots(area), item, area)
    if stack is None and area == "backpack" and slot is None and item.kind != "weapon":
        return stack_to_join(hero.equipped, item, "equipped")
    return stack


def piled(pile: tuple[Item, ...], items: Sequence[Item], join: bool) -> tuple[Item, ...]:
    """With `join`, like things make one stack."""
    if not join:
        return (*pile, *items)
    by_id = {item.id: item for item in pile}
    # An import may bring thousands, so each is compared only with its namesakes.
    namesakes: dict[str, list[Item]] = defaultdict(list)
    for held in pile:
        namesakes[held.name].append(held)
    for item in items:
        if stack := stack_to_join(namesakes[item.name], item, "stash"):
            by_id[stack.id] = stack.but(uses=by_id[stack.id].uses + item.uses)
        else:
            by_id[item.id] = item
            namesakes[item.name].append(item)
    return tuple(by_id.values())


def put_in_stash(play: Play, *items: Item, join: bool = False) -> None:
    play.update(stash=piled(play.campaign.stash, items, join))


def put(
    play: Play, item: Item, hero_id: str, area: SlotArea, slot: int | None = None, join: bool = False
) -> str:
    """Hand a hero an item that lies nowhere yet; what it displaces goes to the stash. Says where it went."""
    hero = play.campaign.hero(hero_id)
    if item.kind == "wis_spell":
        play.update_hero(hero_id, absorbed=(*hero.absorbed, item))
        return "absorbed"
    if join and (stack := own_stack_to_join(hero, item, area, slot)):
        set_uses(play, play.campaign.locate(stack.id), stack.uses + item.uses)
        return area
    landing = plan_landing(Whereabouts(item, "stash", 0), hero, area, slot)
    set_slot(play, hero_id, area, landing.slot, item)
    if landing.displaced:
        put_in_stash(play, landing.displaced, join=join)
    return area


def replace_at(play: Play, place: Whereabouts, item: Item | None) -> None:
    """Put `item` where another lay; None just takes that one away."""

    def edited(pile: tuple[Item, ...]) -> tuple[Item, ...]:
        if item is None:
            return without(pile, place.item.id)
        return tuple(item if held.id == place.item.id else held for held in pile)

    if place.scene:
        play.update_scene(place.scene.id, loot=edited(play.campaign.scene_by_id(place.scene.id).loot))
    elif place.owner is None:
        play.update(stash=edited(play.campaign.stash))
    elif place.area == "equipped" or place.area == "backpack":
        set_slot(play, place.owner.id, place.area, place.slot, item)
    else:
        play.update_hero(place.owner.id, absorbed=edited(play.campaign.hero(place.owner.id).absorbed))


def set_uses(play: Play, place: Whereabouts, uses: int) -> None:
    """At 0 the stack is gone."""
    replace_at(play, place, place.item.but(uses=uses) if uses else None)
