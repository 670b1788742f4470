"""When an item can be used, and what a use costs, and how charges come back."""

from companion.model.basics.refusal import Refusal
from companion.model.log.gear_events import Counted
from companion.model.rules.actions import require_conscious
from companion.model.rules.play import Play
from companion.model.rules.slots import replace_at, set_uses
from companion.model.state.campaign import Campaign, Whereabouts
from companion.model.state.hero import Hero
from companion.model.state.item import Item, Refill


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
        set_uses(play, place, item.uses - 1)
    elif item.charges:
        replace_at(play, place, item.but(charges=item.charges - 1))


def spend_ammo(play: Play, hero_id: str, weapon: Item) -> None:
    """L12. With no such stack, nothing happens."""
    hero = play.campaign.hero(hero_id)
    if stack := hero.ammo_for(weapon):
        left = stack.uses - 1
        set_uses(play, play.campaign.locate(stack.id), left)
        play.emit(Counted(item=stack, hero=hero, what="uses", before=stack.uses, after=left, cause="ammo"))


def refill_items(play: Play, hero: Hero, refills: tuple[Refill, ...]) -> None:
    """L11. A refill never lowers the charges."""
    for item in hero.items():
        charges, full = item.charges or 0, item.max_charges or 0
        if item.refill in refills and charges < full:
            replace_at(play, play.campaign.locate(item.id), item.but(charges=full))
            play.emit(
                Counted(item=item, hero=hero, what="charges", before=charges, after=full, cause="refill")
            )
