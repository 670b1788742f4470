"""When an item can be used, and what a use costs."""

from companion.model.basics.refusal import Refusal
from companion.model.rules.actions import require_conscious
from companion.model.rules.play import Play
from companion.model.rules.slots import replace_at
from companion.model.state.campaign import Campaign, Whereabouts
from companion.model.state.hero import Hero


def actions_to_use(campaign: Campaign, place: Whereabouts) -> int:
    """In rounds, a consumable in the backpack must be taken out first."""
    return 2 if place.area == "backpack" and campaign.round else 1


def require_usable(campaign: Campaign, place: Whereabouts, take_out: bool) -> Hero:
    """Returns the owner. Only a consumable works from the backpack (L7)."""
    item, hero = place.item, place.owner
    if item.kind == "consumable":
        if hero is None:
            raise Refusal("not_usable", needs="consumable")
        if actions_to_use(campaign, place) > 1 and not take_out:
            raise Refusal("not_equipped", item=item.name)
    if hero:
        require_conscious(hero)
    if hero is None or (place.area == "backpack" and item.kind != "consumable"):
        raise Refusal("not_equipped", item=item.name)
    if item.charges == 0:
        raise Refusal("no_charges", item=item.name)
    return hero


def pay_for_use(play: Play, place: Whereabouts) -> None:
    """One of a consumable's uses, or a charge."""
    item = place.item
    if item.kind == "consumable":
        replace_at(play, place, item.but(uses=item.uses - 1) if item.uses > 1 else None)
    elif item.charges:
        replace_at(play, place, item.but(charges=item.charges - 1))
