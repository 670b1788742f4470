"""Who can save a dying hero, how likely each is to, and whether their turn comes in time."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Literal, NamedTuple

from companion.model.basics.dice import Dice
from companion.model.basics.values import GM, SlotArea
from companion.model.questions.odds import odds_of
from companion.model.questions.offers import bare_offers
from companion.model.rules.gear import MoveItem
from companion.model.rules.play import Batch, Command, Play
from companion.model.state.campaign import Campaign
from companion.model.state.condition import same_name
from companion.model.state.hero import Hero
from companion.model.state.item import Item

_MOST_FETCHED = 3


class WayToHelp(NamedTuple):
    """A try at stabilizing or, with an `item`, at healing or curing. `turns` is None in free play.

    `lies_with` is set for a potion that the ally must first take from the dying hero or the stash.
    `cures` is the condition that it ends, where it heals nothing.
    """

    ally: Hero
    command: Command
    chance: float
    turns: int | None
    item: Item | None = None
    packed: bool = False
    lies_with: Hero | Literal["stash"] | None = None
    cures: str | None = None


def turns_before_death(campaign: Campaign, ally: Hero, dying: Hero) -> int | None:
    """The ally's turns before the dying hero's last roll; the present one counts if its action is unused."""
    current = campaign.round
    if current is None:
        return None
    is_rolled = dying.id in current.rolled or dying.id in current.passed or current.turn == GM
    rolls_left = dying.turns_left or 1
    later_rounds = rolls_left if is_rolled else rolls_left - 1
    is_allys_turn = current.turn is None if campaign.options.free_order else current.turn == ally.id
    this_turn = 1 if is_allys_turn and not ally.actions else 0
    if campaign.options.free_order:
        return later_rounds + this_turn
    seats = [hero.id for hero in campaign.heroes]
    coming = [seat for seat in seats if seat not in current.passed] + seats * later_rounds
    last_roll = len(coming) - 1 - coming[::-1].index(dying.id)
    return coming[:last_roll].count(ally.id) + this_turn


def _chance(campaign: Campaign, command: Command) -> float:
    odds = odds_of(campaign, command)
    return odds.contest.chance if odds else 1.0


def _helps(item: Item, dying: Hero) -> bool:
    """Nobody knows that an unknown item would."""
    power = item.effect
    if power is None or not power.is_help or item.unknown:
        return False
    return bool(power.heal) or any(same_name(one.name, power.cures or "") for one in dying.conditions)


def _remedy(campaign: Campaign, ally: Hero, item: Item, dying: Hero, turns: int | None) -> WayToHelp | None:
    found = bare_offers(campaign, ally, item)
    offer = found.at(dying.id)
    if found.barred or offer is None or found.power is None:
        return None
    packed = campaign.locate(item.id).area == "backpack"
    cures = None if found.power.heal else found.power.cures
    command = found.thrown_at(dying.id) or offer.command
    return WayToHelp(ally, command, _chance(campaign, offer.command), turns, item, packed, cures=cures)


def _fetched_potions(campaign: Campaign, dying: Hero, tries: list[WayToHelp]) -> Iterator[WayToHelp]:
    """Fetched by the ally whose turn it is, or else by the first who is in time and has a free slot."""
    turn = campaign.round.turn if campaign.round else None
    able = (one for one in tries if None in one.ally.equipped + one.ally.backpack)
    fetcher = min(able, key=lambda one: (one.turns == 0, one.ally.id != turn, one.ally.actions), default=None)
    if fetcher is None:
        return
    area: SlotArea = "equipped" if None in fetcher.ally.equipped else "backpack"
    piles: list[tuple[Hero | Literal["stash"], Iterable[Item]]] = [
        (dying, dying.items()),
        ("stash", campaign.stash),
    ]
    for holder, pile in piles:
        potions = (item for item in pile if item.kind == "consumable" and _helps(item, dying))
        for item in islice(potions, _MOST_FETCHED):
            take = MoveItem(item=item.id, hero=fetcher.ally.id, area=area)
            fetched = Play(campaign, Dice())
            take.apply(fetched)
            if give := _remedy(fetched.campaign, fetcher.ally, item, dying, fetcher.turns):
                yield give._replace(
                    command=Batch(commands=(take, give.command)), packed=False, lies_with=holder
                )


def _likeliest_first(remedies: Iterable[WayToHelp]) -> list[WayToHelp]:
    return sorted(remedies, key=lambda remedy: (bool(remedy.cures), remedy.packed, -remedy.chance))


def own_ways_to_help(campaign: Campaign, ally: Hero, dying: Hero) -> list[WayToHelp]:
    """This ally's better stat for stabilizing, then each of their items that would heal or cure."""
    for offer in bare_offers(campaign, ally).to("stabilize"):
        if offer.usual and offer.target_id == dying.id:
            turns = turns_before_death(campaign, ally, dying)
            stabilizing = WayToHelp(ally, offer.command, _chance(campaign, offer.command), turns)
            remedies = [
                _remedy(campaign, ally, item, dying, turns) for item in ally.items() if _helps(item, dying)
            ]
            return [stabilizing, *_likeliest_first(filter(None, remedies))]
    return []


def ways_to_help(campaign: Campaign, dying: Hero) -> list[WayToHelp]:
    """Each conscious ally's better stat for stabilizing, then every item that would heal or cure."""
    ways = [way for ally in campaign.living for way in own_ways_to_help(campaign, ally, dying)]
    tries = [way for way in ways if way.item is None]
    remedies = _likeliest_first(way for way in ways if way.item)
    return tries + remedies + list(_fetched_potions(campaign, dying, tries))
