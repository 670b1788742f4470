"""How a forecast's fight is played: a choice among the offers, the same for every fight.

A hero helps a dying ally if there is one, with a ready remedy or else by stabilizing, and otherwise deals
the most damage that what is at hand can, to the foes with the least health. An ally attacks the weakest foe
after the heroes. Foes use their powers as these come due, and otherwise attack at random. Nobody spends a
coin, patches up, unpacks or works at a task.
"""

import random
from collections.abc import Iterator
from dataclasses import dataclass, field

from companion.model.basics.amounts import mean_of
from companion.model.questions.foes_turn import MadeMove, aim_among, attacks_made, moves_due
from companion.model.questions.odds import damage_of, odds_of
from companion.model.questions.offers import bare_offers
from companion.model.questions.rescue import own_ways_to_help
from companion.model.rules.play import Command, Play, replaced
from companion.model.rules.use_commands import Attack, Check
from companion.model.state.campaign import Campaign
from companion.model.state.hero import Hero
from companion.model.state.item import Item
from companion.model.state.power import Reach
from companion.model.state.scene import Target

# How many a power for several targets is taken to catch.
SEVERAL = 3


@dataclass
class WayToHurt:
    """A way to hurt foes, found once for a whole forecast. `command` has yet to be aimed."""

    command: Command
    mean: float
    reach: Reach
    item: Item | None
    # By the ids of their targets. Fight after fight asks for the same few.
    _aimed: dict[tuple[str, ...], Command] = field(default_factory=dict)

    def catches(self, foes: int) -> int:
        if self.reach == "all":
            return foes
        return min(foes, SEVERAL) if self.reach == "several" else 1

    def at(self, foes: list[Target]) -> Command:
        ids = tuple(foe.id for foe in foes[: self.catches(len(foes))])
        if ids not in self._aimed:
            takes_several = self.reach in ("all", "several")
            self._aimed[ids] = (
                self.command.but(targets=ids) if takes_several else self.command.aimed_at(0, ids[0])
            )
        return self._aimed[ids]


class WaysToHurt:
    """One hero's. Which is the best depends only on how many foes stand."""

    def __init__(self, campaign: Campaign, hero: Hero) -> None:
        self._ways = _ways_to_hurt(campaign, hero)
        self._by_foes: dict[int, list[WayToHurt]] = {}

    def best_first(self, foes: int) -> list[WayToHurt]:
        if foes not in self._by_foes:
            self._by_foes[foes] = sorted(self._ways, key=lambda way: -way.mean * way.catches(foes))
        return self._by_foes[foes]


def _ways_to_hurt(campaign: Campaign, hero: Hero) -> list[WayToHurt]:
    """What the hero will have when conscious: each ready item that deals damage, and bare strength."""
    hero = hero.but(health=1, state="up", turns_left=None)
    campaign = campaign.but(heroes=replaced(campaign.heroes, hero))
    foe, ways = campaign.scene.targets[0], []
    for item in hero.ready_items():
        found = bare_offers(campaign, hero, item)
        offer = None if found.barred else found.at(foe.id)
        if offer and offer.usual and (item.kind != "tool" or item.power):
            ways.append(_way(campaign, offer.command, found.reach, item))
    ways.append(_way(campaign, Check(hero=hero.id, stat="str", target=foe.id), "one", None))
    return [way for way in ways if way]


def _way(campaign: Campaign, command: Command, reach: Reach, item: Item | None) -> WayToHurt | None:
    damage, odds = damage_of(campaign, command), odds_of(campaign, command)
    if damage is None:
        return None
    return WayToHurt(command, (odds.contest.chance if odds else 1) * mean_of(damage), reach, item)


def _is_left(hero: Hero, item: Item | None) -> bool:
    """Even a plain weapon may be gone, if another has used it for ammo."""
    if item is None:
        return True
    for held in hero.ready_items():
        if held.id == item.id:
            return held.charges != 0
    return False


def heros_move(campaign: Campaign, hero: Hero, ways: WaysToHurt) -> Command | None:
    if hero.state != "up" or hero.is_stunned:
        return None
    if dying := [ally for ally in campaign.heroes if ally.state == "dying"]:
        helps = own_ways_to_help(campaign, hero, min(dying, key=lambda ally: ally.turns_left or 0))
        at_hand = [one for one in helps if not (one.packed or one.cures)]
        return max(at_hand, key=lambda one: one.item is not None).command
    if foes := sorted(campaign.scene.standing, key=lambda foe: foe.left):
        for way in ways.best_first(len(foes)):
            if _is_left(hero, way.item):
                return way.at(foes)
    return None


def allies_commands(play: Play) -> Iterator[Command]:
    """The caller applies each to `play` before it asks for the next."""
    for ally in play.campaign.scene.allies:
        for _action in range(ally.attacks_in_a_turn):
            if foes := play.campaign.scene.standing:
                yield Attack(source=ally.id, target=min(foes, key=lambda foe: foe.left).id)


def _victims(campaign: Campaign, rng: random.Random) -> list[str]:
    standing = [one.id for one in campaign.party_on_its_feet]
    return rng.sample(standing, min(SEVERAL, len(standing)))


def foes_commands(play: Play, rng: random.Random, earlier: list[MadeMove]) -> Iterator[Command]:
    """The caller applies each to `play` before it asks for the next. `earlier` gathers the timers used."""
    scene = play.campaign.scene
    # Foes with no powers attack at once, which spares planning a whole turn in most fights.
    for foe in scene.standing:
        if foe.powers or foe.is_stunned:
            continue
        for _action in range(foe.actions):
            if victims := _victims(play.campaign, rng):
                yield Attack(source=foe.id, target=victims[0])
    done = [
        MadeMove(foe.id, None, ()) for foe in scene.standing if not foe.powers for _ in range(foe.actions)
    ]
    if not (any(foe.powers for foe in scene.standing) or any(timer.power for timer in scene.timers)):
        return
    while victims := _victims(play.campaign, rng):
        move = next(moves_due(play.campaign, done, earlier), None)
        if move is None:
            return
        found = bare_offers(play.campaign, move.source, move.which)
        targets = move.targets if move.why == "on_hit" else aim_among(found, victims)
        command, seen = found.command(targets), len(play.events)
        if command:
            yield command
        attacks = attacks_made(play.events[seen:]) if move.which is None else []
        made = attacks or [MadeMove(move.source.id, move.which, targets)]
        done += made
        if command and move.why == "timer":
            earlier += made
