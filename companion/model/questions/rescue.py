"""Who can save a dying hero, how likely each is to, and whether their turn comes in time."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Literal, NamedTuple

from companion.model.basics.values import SlotArea
from companion.model.rules.checks import Check, Stabilize, better_stabilizing_stat
from companion.model.rules.contest import hero_contest
from companion.model.rules.gear import MoveItem, UseItem
from companion.model.rules.play import Batch, Command
from companion.model.state.campaign import Campaign
from companion.model.state.hero import Hero
from companion.model.state.item import Item

_MOST_FETCHED = 3


class Help(NamedTuple):
    """A try at stabilizing or, with an `item`, at healing. `turns` is None in free play.

    `lies_with` is set for a potion that the ally must first take from the dying hero or the stash.
    """

    ally: Hero
    command: Command
    chance: float
    turns: int | None
    item: Item | None = None
    packed: bool = False
    lies_with: Hero | Literal["stash"] | None = None


def turns_before_death(campaign: Campaign, ally: Hero, dying: Hero) -> int | None:
    """The ally's turns before the dying hero's last roll; the present one counts if its action is unused."""
    current = campaign.round
    if current is None:
        return None
    seats = [hero.id for hero in campaign.heroes]
    coming = [seat for seat in seats if seat not in current.passed] + seats * (dying.turns_left or 1)
    rolls = [index for index, seat in enumerate(coming) if seat == dying.id]
    last_roll = rolls[(dying.turns_left or 1) - 1]
    return coming[:last_roll].count(ally.id) + (current.turn == ally.id and not ally.actions)


def _fetched_potions(campaign: Campaign, dying: Hero, tries: list[Help]) -> Iterator[Help]:
    """Fetched by the ally whose turn it is, or else by the first who is in time and has a free slot."""
    turn = campaign.round.turn if campaign.round else None
    able = (one for one in tries if None in one.ally.equipped + one.ally.backpack)
    fetcher = min(able, key=lambda one: (one.turns == 0, one.ally.id != turn), default=None)
    if fetcher is None:
        return
    area: SlotArea = "equipped" if None in fetcher.ally.equipped else "backpack"
    piles: list[tuple[Hero | Literal["stash"], Iterable[Item]]] = [
        (dying, dying.items()),
        ("stash", campaign.stash),
    ]
    for holder, pile in piles:
        for item in islice(
            (item for item in pile if item.heals and item.kind == "consumable"), _MOST_FETCHED
        ):
            take = MoveItem(item=item.id, hero=fetcher.ally.id, area=area)
            give = UseItem(item=item.id, target=dying.id, take_out=True)
            yield Help(fetcher.ally, Batch(commands=(take, give)), 1.0, fetcher.turns, item, lies_with=holder)


def ways_to_help(campaign: Campaign, dying: Hero) -> list[Help]:
    """Each conscious ally's better stat for stabilizing, then every potion and spell that would heal."""
    tries: list[Help] = []
    remedies: list[Help] = []
    for ally in campaign.playing:
        if ally.state != "up":
            continue
        turns = turns_before_death(campaign, ally, dying)
        stat = better_stabilizing_stat(ally)
        stabilize = Stabilize(hero=ally.id, target=dying.id, stat=stat)
        tries.append(Help(ally, stabilize, hero_contest(campaign, ally, stat).chance, turns))
        for item in ally.items():
            packed = any(item is held for held in ally.backpack)
            if item.heals and item.kind == "consumable":
                use = UseItem(item=item.id, target=dying.id, take_out=True)
                remedies.append(Help(ally, use, 1.0, turns, item, packed))
            elif item.is_healing_spell and item.usual_stat and not packed:
                cast = Check(hero=ally.id, stat=item.usual_stat, item=item.id, target=dying.id)
                remedies.append(Help(ally, cast, hero_contest(campaign, ally, cast.stat).chance, turns, item))
    remedies.sort(key=lambda remedy: (remedy.packed, -remedy.chance))
    return tries + remedies + list(_fetched_potions(campaign, dying, tries))
