"""What can be done instead of a command: one that was refused, or aimed at the wrong target."""

from collections.abc import Iterator

from companion.model.basics.refusal import Refusal, refusing_invalid
from companion.model.basics.values import MAX_WEAPONS
from companion.model.rules.gear import AddItem, MoveItem
from companion.model.rules.health import Damage, Heal, Revive
from companion.model.rules.play import Command, refusal_of
from companion.model.rules.stacks import MergeItems, SetCount, ShareItem, SplitItem
from companion.model.rules.use_commands import Check, UseItem, UsePower
from companion.model.state.campaign import Campaign
from companion.model.state.combatant import Combatant
from companion.model.state.hero import count_weapons


def _other_places(campaign: Campaign, move: MoveItem | AddItem, refusal: Refusal) -> Iterator[Command]:
    source = campaign.find_item(move.item) if isinstance(move, MoveItem) else None
    hero = campaign.find_hero(move.hero) or (source.owner if source else None)
    if hero is None:
        return
    if refusal.code == "weapon_limit":
        room = MAX_WEAPONS - count_weapons(hero.equipped)
        if source and 0 < room < source.item.uses:
            yield SplitItem(item=source.item.id, uses=room, hero=hero.id, area="equipped")
        for slot, held in enumerate(hero.equipped):
            if held and held.kind == "weapon":
                yield move.but(hero=hero.id, area="equipped", slot=slot)
    for area in ("equipped", "backpack", "stash"):
        if not (source and source.area == area and (area == "stash" or source.owner is hero)):
            yield move.but(area=area, slot=None)


def _candidates(campaign: Campaign, command: Command, refusal: Refusal) -> Iterator[Command]:
    match command, refusal.code:
        case (MoveItem() | AddItem() as move, "weapon_limit" | "equipped_full" | "backpack_full"):
            yield from _other_places(campaign, move, refusal)
        case MergeItems(item=item, into=into), "weapon_limit":
            taker = campaign.locate(into).owner
            move = MoveItem(item=item, area="equipped", hero=taker.id if taker else None)
            yield from _other_places(campaign, move, refusal)
        case ShareItem(item=item), "backpack_full":
            yield ShareItem(
                item=item, heroes=tuple(hero.id for hero in campaign.living if None in hero.backpack)
            )
        case UseItem() as use, "not_equipped":
            yield use.but(take_out=True)
        case (Check(item=str(item)) | UsePower(source=str(item)), "not_equipped"):
            yield MoveItem(item=item, area="equipped")
        case (Check(item=str(item)) | UsePower(source=str(item)), "no_charges"):
            yield SetCount(item=item, charges=1)
        case (Heal(target=hero) | Damage(target=hero), "dead"):
            yield Revive(hero=hero)


def ways_out(campaign: Campaign, command: Command, refusal: Refusal) -> list[Command]:
    """Only those that the rules would accept."""
    return [way for way in _candidates(campaign, command, refusal) if not refusal_of(campaign, way)]


def other_aims(campaign: Campaign, command: Command, place: int) -> list[Combatant]:
    """Those in sight at whom it would have worked as well, in the place of one of its aims."""

    def works(some_id: str) -> bool:
        try:
            with refusing_invalid():
                return refusal_of(campaign, command.aimed_at(place, some_id)) is None
        except Refusal:
            return False

    everyone: list[Combatant] = [*campaign.scene.standing, *campaign.playing, *campaign.scene.allies]
    return [one for one in everyone if works(one.id)]
