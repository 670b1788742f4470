"""What to offer instead of a refused command."""

from collections.abc import Iterator

from companion.model.basics.refusal import Refusal
from companion.model.rules.checks import Check
from companion.model.rules.gear import AddItem, MoveItem, UseItem
from companion.model.rules.health import Damage, Heal, Revive
from companion.model.rules.play import Command, refusal_of
from companion.model.state.campaign import Campaign
from companion.text.language import _

Way = tuple[str, Command]


def _other_places(campaign: Campaign, move: MoveItem | AddItem, refusal: Refusal) -> Iterator[Way]:
    source = campaign.find_item(move.item) if isinstance(move, MoveItem) else None
    hero = campaign.find_hero(move.hero) or (source.owner if source else None)
    if hero is None:
        return
    if refusal.code == "weapon_limit":
        for slot, held in enumerate(hero.equipped):
            if held and held.kind == "weapon":
                swap = _("Swap for “{item}”").format(item=held.name)
                yield swap, move.but(area="equipped", slot=slot)
    places = {
        "equipped": _("Equip"),
        "backpack": _("To the backpack"),
        "stash": _("To the stash"),
    }
    for area, text in places.items():
        if not (source and source.area == area and (area == "stash" or source.owner is hero)):
            yield text, move.but(area=area, slot=None)


def _candidates(campaign: Campaign, command: Command, refusal: Refusal) -> Iterator[Way]:
    match command, refusal.code:
        case (MoveItem() | AddItem() as move, "weapon_limit" | "equipped_full" | "backpack_full"):
            yield from _other_places(campaign, move, refusal)
        case UseItem() as use, "not_equipped":
            yield _("Take out and use (2 actions)"), use.but(take_out=True)
        case Check(item=str(item), hero=hero), "not_equipped":
            yield _("Equip"), MoveItem(item=item, hero=hero, area="equipped")
        case (Heal(target=hero) | Damage(target=hero), "dead"):
            yield _("Revive"), Revive(hero=hero)


def ways_out(campaign: Campaign, command: Command, refusal: Refusal) -> list[Way]:
    """Only those that the rules would accept."""
    return [way for way in _candidates(campaign, command, refusal) if not refusal_of(campaign, way[1])]
