"""What a player is offered to do with an item that their hero carries, or that lies in the stash."""

from collections.abc import Iterator

from companion.model.basics.refusal import Refusal
from companion.model.basics.values import SlotArea
from companion.model.questions.moves import landing
from companion.model.questions.offer import Offer, Offers, Verb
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
        options += [*gift_offers(campaign, place), mark_off_offer(place)]
    return Offers(tuple(options), barred=bar_on_gear(hero))


def put_offers(campaign: Campaign, hero: Hero, place: Whereabouts) -> Iterator[Offer]:
    """To the backpack, the hands and the stash. The usual ones take one tap, and would be accepted."""
    item, is_movable = place.item, place.area != "absorbed"
    if item.kind == "wis_spell":
        yield Offer("absorb", MoveItem(item=item.id, hero=hero.id, area="backpack"), usual=is_movable)
        yield Offer("absorb", MoveItem(item=item.id, hero=hero.id, area="equipped"), usual=False)
    else:
        yield _to_own_slots(campaign, place, hero, "backpack")
        yield _to_own_slots(campaign, place, hero, "equipped")
    yield Offer("stash", MoveItem(item=item.id, area="stash"), usual=is_movable and place.area != "stash")


def gift_offers(campaign: Campaign, place: Whereabouts) -> Iterator[Offer]:
    """A gift goes to a free slot of the backpack or to its like, since a swap would take something back."""
    for ally in campaign.heroes:
        if ally is place.owner:
            continue
        if ally.state == "up":
            obstacle = _lack_of_room(campaign, place, ally, "backpack")
        else:
            obstacle = Refusal("gift_while_down", name=ally.name)
        gift = MoveItem(item=place.item.id, hero=ally.id, area="backpack")
        yield Offer("give", gift, ally, usual=not obstacle, gm_only=bar_on_receiving(ally), obstacle=obstacle)


def mark_off_offer(place: Whereabouts) -> Offer:
    """One fewer, and by the same token any number fewer. An absorbed spell has only its charges to lose."""
    item = place.item
    can_lose_one = item.shown_count > 0 and (item.shows_charges or place.area != "absorbed")
    return Offer("mark_off", SetCount(item=item.id, by=-1), usual=can_lose_one)


def _to_own_slots(campaign: Campaign, place: Whereabouts, hero: Hero, area: SlotArea) -> Offer:
    verb: Verb = "pack" if area == "backpack" else "equip"
    move = MoveItem(item=place.item.id, hero=hero.id, area=area)
    if place.area == area:
        return Offer(verb, move, usual=False)
    obstacle = _lack_of_room(campaign, place, hero, area)
    return Offer(verb, move, usual=not obstacle, obstacle=obstacle)


def _lack_of_room(campaign: Campaign, place: Whereabouts, hero: Hero, area: SlotArea) -> Refusal | None:
    """What joins a like stack needs no slot, though each weapon of a stack counts."""
    item = place.item
    # Comparing names first spares a search of the campaign for each thing in a large stash.
    if any(held.name == item.name and held is not item for held in hero.items()):
        command = landing(campaign, item.id, area, hero.id, None)
        if isinstance(command, MergeItems):
            return refusal_of(campaign, command) if item.kind == "weapon" else None
    try:
        plan_landing(Whereabouts(item, "stash", 0), hero, area, None)
    except Refusal as refusal:
        return refusal.with_traceback(None)
    return None


def _merges(campaign: Campaign, hero: Hero, item: Item) -> Iterator[Offer]:
    for other in (*hero.items(), *campaign.stash):
        if other is not item and other.is_like(item):
            yield Offer("merge", MergeItems(item=item.id, into=other.id), usual=False)
