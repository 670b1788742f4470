"""What a player is offered to do with an item that their hero carries, or that lies in the stash."""

from collections.abc import Iterator

from companion.model.basics.refusal import Refusal
from companion.model.basics.values import SlotArea
from companion.model.questions.moves import landing, recount
from companion.model.questions.offer import Offer, Offers
from companion.model.questions.offers import bar_on_receiving
from companion.model.rules.gear import MoveItem
from companion.model.rules.play import refusal_of
from companion.model.rules.slots import plan_landing
from companion.model.rules.stacks import MergeItems, SetCount
from companion.model.state.campaign import Campaign, Whereabouts
from companion.model.state.hero import Hero
from companion.model.state.item import Item


def bar_on_gear(hero: Hero) -> Refusal | None:
    """Why the hero's player can't move anything."""
    if hero.benched:
        return Refusal("benched")
    return None if hero.state == "up" else Refusal("gear_while_down")


def gear_offers(campaign: Campaign, hero: Hero, place: Whereabouts) -> Offers:
    """A move is also offered for part of the stack, and to any slot of the hero's own."""
    options = [*put_offers(campaign, hero, place), *_merges(campaign, hero, place.item)]
    if place.owner is hero:
        options += [*_gifts(campaign, hero, place.item), mark_off_offer(place.item)]
    return Offers(tuple(options), barred=bar_on_gear(hero))


def put_offers(campaign: Campaign, hero: Hero, place: Whereabouts) -> Iterator[Offer]:
    """To the backpack, the hands and the stash. The usual ones take one tap, and would be accepted."""
    item, is_movable = place.item, place.area != "absorbed"
    to_backpack = MoveItem(item=item.id, hero=hero.id, area="backpack")
    to_hands = MoveItem(item=item.id, hero=hero.id, area="equipped")
    if item.kind == "wis_spell":
        yield Offer("absorb", to_backpack, usual=is_movable)
        yield Offer("absorb", to_hands, usual=False)
    else:
        merge = _merge_in_backpack(campaign, hero, place)
        if merge:
            yield Offer("pack", merge, usual=refusal_of(campaign, merge) is None)
        yield Offer("pack", to_backpack, usual=not merge and _has_room(hero, place, "backpack"))
        yield Offer("equip", to_hands, usual=_has_room(hero, place, "equipped"))
    yield Offer("stash", MoveItem(item=item.id, area="stash"), usual=is_movable and place.area != "stash")


def mark_off_offer(item: Item) -> Offer:
    """One fewer, and by the same token any number fewer."""
    fewer = recount(item, -1) or SetCount(item=item.id)
    is_counted = bool(item.charges) or (item.uses > 1 and item.charges is None)
    return Offer("mark_off", fewer, usual=is_counted)


def _has_room(hero: Hero, place: Whereabouts, area: SlotArea) -> bool:
    if place.area == area:
        return False
    try:
        plan_landing(Whereabouts(place.item, "stash", 0), hero, area, None)
    except Refusal:
        return False
    return True


def _merge_in_backpack(campaign: Campaign, hero: Hero, place: Whereabouts) -> MergeItems | None:
    # Comparing names first spares a search of the campaign for each thing in a large stash.
    if not any(held and held.name == place.item.name for held in hero.backpack):
        return None
    command = landing(campaign, place.item.id, "backpack", hero.id, None)
    return command if isinstance(command, MergeItems) else None


def _merges(campaign: Campaign, hero: Hero, item: Item) -> Iterator[Offer]:
    for other in (*hero.items(), *campaign.stash):
        if other is not item and other.is_like(item):
            yield Offer("merge", MergeItems(item=item.id, into=other.id), usual=False)


def _gifts(campaign: Campaign, hero: Hero, item: Item) -> Iterator[Offer]:
    """A gift goes to a free slot of the backpack, since a swap would take something back."""
    for ally in campaign.heroes:
        if ally is not hero:
            gift = MoveItem(item=item.id, hero=ally.id, area="backpack")
            yield Offer("give", gift, ally, gm_only=bar_on_receiving(ally))
