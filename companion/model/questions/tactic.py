"""How a forecast's fight is played: a choice among the offers, the same for every fight.

A hero helps a dying ally if there is one, with a ready remedy or else by stabilizing, and otherwise deals
the most damage that what is at hand can, to the foes with the least health. Foes use their powers as these
come due, and otherwise attack at random. Nobody spends a coin, patches up, unpacks or works at a task.
"""

import random
from collections.abc import Iterator
from typing import NamedTuple

from companion.model.basics.amounts import mean_of
from companion.model.questions.foes_turn import Deed, aim, deeds_of, foes_moves
from companion.model.questions.odds import damage_of
from companion.model.questions.offers import offers
from companion.model.questions.rescue import ways_to_help
from companion.model.rules.foes import FoeAttack
from companion.model.rules.play import Command, Play, replaced
from companion.model.rules.powers import UsePower
from companion.model.state.campaign import Campaign
from companion.model.state.hero import Hero
from companion.model.state.item import Item
from companion.model.state.power import Reach
from companion.model.state.scene import Target

# How many a power for several targets is taken to catch.
SEVERAL = 3


class Blow(NamedTuple):
    """A way to hurt foes, found once for a whole forecast. `command` has yet to be aimed."""

    command: Command
    mean: float
    reach: Reach
    item: Item | None

    def catches(self, foes: int) -> int:
        return {"all": foes, "several": min(foes, SEVERAL)}.get(self.reach, 1)

    def at(self, foes: list[Target]) -> Command:
        if isinstance(self.command, UsePower):
            return self.command.but(targets=tuple(foe.id for foe in foes[: self.catches(len(foes))]))
        return self.command.but(target=foes[0].id)


def blows_of(campaign: Campaign, hero: Hero) -> list[Blow]:
    """What the hero will have when conscious: each ready item that deals damage, and bare strength."""
    campaign = campaign.but(heroes=replaced(campaign.heroes, hero.but(health=1, state="up", turns_left=None)))
    hero, foe, blows = campaign.hero(hero.id), campaign.scene.targets[0], []
    weapons = (item for item in hero.ready_items() if item.kind != "tool" or item.power)
    for found in (*(offers(campaign, hero, item) for item in weapons), offers(campaign, hero, "str")):
        offer = None if found.barred else found.at(foe.id)
        if offer and offer.usual and (damage := damage_of(campaign, offer.command)):
            chance = offer.odds.contest.chance if offer.odds else 1
            blows.append(Blow(offer.command, chance * mean_of(damage), found.reach, offer.item))
    return blows


def _is_left(hero: Hero, item: Item | None) -> bool:
    if item is None or (item.kind != "consumable" and item.charges is None):
        return True
    return any(held.id == item.id and held.charges != 0 for held in hero.ready_items())


def heros_move(campaign: Campaign, hero: Hero, blows: list[Blow]) -> Command | None:
    if hero.state != "up" or hero.is_stunned:
        return None
    if dying := [ally for ally in campaign.heroes if ally.state == "dying"]:
        ways = ways_to_help(campaign, min(dying, key=lambda ally: ally.turns_left or 0))
        own = [
            way for way in ways if way.ally.id == hero.id and not (way.packed or way.lies_with or way.cures)
        ]
        return max(own, key=lambda way: way.item is not None).command
    if foes := sorted(campaign.scene.standing, key=lambda foe: foe.left):
        left = (blow for blow in blows if _is_left(hero, blow.item))
        return max(left, key=lambda blow: blow.mean * blow.catches(len(foes))).at(foes)
    return None


def _victims(campaign: Campaign, rng: random.Random) -> list[str]:
    standing = [hero.id for hero in campaign.heroes if hero.state == "up"]
    return rng.sample(standing, min(SEVERAL, len(standing)))


def foes_commands(play: Play, rng: random.Random, earlier: list[Deed]) -> Iterator[Command]:
    """The caller applies each to `play` before it asks for the next. `earlier` gathers the timers used."""
    scene = play.campaign.scene
    for foe in scene.standing:
        for _action in range(0 if foe.powers or foe.is_stunned else foe.actions):
            if victims := _victims(play.campaign, rng):
                yield FoeAttack(foe=foe.id, hero=victims[0])
    done = [Deed(foe.id, None, ()) for foe in scene.standing if not foe.powers for _ in range(foe.actions)]
    if not (any(foe.powers for foe in scene.standing) or any(timer.power for timer in scene.timers)):
        return
    while (victims := _victims(play.campaign, rng)) and (moves := foes_moves(play.campaign, done, earlier)):
        move, seen = moves[0], len(play.events)
        targets = (
            move.targets if move.why == "on_hit" else aim(play.campaign, move.source, move.which, victims)
        )
        if command := move.offers(play.campaign).command(targets):
            yield command
        made = deeds_of(command, play.events[seen:]) if command else []
        done += made or [Deed(move.source.id, move.which, targets)]
        earlier += made if move.why == "timer" else ()
