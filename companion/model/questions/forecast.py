"""Forecasts a fight by playing it many times through the real commands, by the tactic of `tactic.py`."""

import random
from collections.abc import Iterator
from dataclasses import dataclass
from math import inf, sqrt
from typing import NamedTuple

from companion.model.basics.dice import Dice
from companion.model.basics.values import GM
from companion.model.log.roll_events import Fell
from companion.model.questions.foes_turn import MadeMove
from companion.model.questions.tactic import (
    WayToHurt,
    allies_commands,
    foes_commands,
    heros_move,
    ways_to_hurt,
)
from companion.model.rules.dungeon import EnterScene
from companion.model.rules.health import DeathRoll
from companion.model.rules.play import Command, Play
from companion.model.rules.rounds import NextTurn, StartRounds
from companion.model.state.campaign import Campaign
from companion.model.state.hero import Hero
from companion.model.state.scene import Scene, Target

DIFFICULTIES = range(10, 17)
FIGHTS = 400
MAX_ROUNDS = 50
_COMMANDS_PER_YIELD = 30  # A few milliseconds' worth, so that a window can ask between clicks.
_Z = 1.96  # for 95% error bars


class Estimate(NamedTuple):
    """A value with its 95% error bar."""

    value: float
    low: float
    high: float


class Outlook(NamedTuple):
    """`stalled` is the chance that nobody has won after MAX_ROUNDS; that is not a win."""

    difficulty: int
    fights: int
    win: Estimate
    someone_falls: Estimate
    someone_dies: Estimate
    stalled: Estimate
    rounds: Estimate


class Forecast(NamedTuple):
    """`progress` is from 0 to 1. A difficulty has no row until its first fight has ended."""

    rows: tuple[Outlook, ...]
    progress: float


@dataclass
class _Tally:
    fights: int = 0
    wins: int = 0
    falls: int = 0
    deaths: int = 0
    stalls: int = 0
    rounds: int = 0
    rounds_squared: int = 0

    def row(self, difficulty: int) -> Outlook:
        mean = self.rounds / self.fights
        squares = max(0.0, self.rounds_squared - self.rounds * mean)
        error = _Z * sqrt(squares / (self.fights - 1) / self.fights) if self.fights > 1 else inf
        rounds = Estimate(mean, max(1, mean - error), min(MAX_ROUNDS, mean + error))
        win, falls, dies, stalled = map(self._share, (self.wins, self.falls, self.deaths, self.stalls))
        return Outlook(difficulty, self.fights, win, falls, dies, stalled, rounds)

    def _share(self, count: int) -> Estimate:
        """Wilson's interval, which stays honest near 0 and 1."""
        share, scale = count / self.fights, self.fights + _Z**2
        middle = (count + _Z**2 / 2) / scale
        error = _Z * sqrt(count * (1 - share) + _Z**2 / 4) / scale
        return Estimate(share, max(0.0, min(share, middle - error)), min(1.0, max(share, middle + error)))


def can_forecast(campaign: Campaign, scene_id: str | None = None) -> bool:
    """A fight needs a standing foe and a conscious hero."""
    has_foes = any(target.is_a_threat for target in campaign.scene_by_id(scene_id).targets)
    return has_foes and any(hero.state == "up" for hero in campaign.playing)


def forecast(
    campaign: Campaign, scene_id: str | None = None, fights: int = FIGHTS, seed: int = 0
) -> Iterator[Forecast]:
    """Ever better estimates, for DIFFICULTIES and the scene's own; nothing if there is no fight.

    Everyone starts as they are now, and hidden foes take part. It yields after a bounded amount of work,
    even in mid-fight, so a caller cancels by no longer asking.
    """
    if not can_forecast(campaign, scene_id):
        return
    scene = campaign.scene_by_id(scene_id)
    arenas = {level: _arena(campaign, scene, level) for level in sorted({*DIFFICULTIES, scene.difficulty})}
    attacks = {
        level: {hero.id: ways_to_hurt(arena, hero) for hero in arena.heroes}
        for level, arena in arenas.items()
    }
    tallies = {level: _Tally() for level in arenas}
    rng = random.Random(seed)

    def so_far() -> Forecast:
        rows = tuple(tally.row(level) for level, tally in tallies.items() if tally.fights)
        return Forecast(rows, sum(row.fights for row in rows) / fights / len(tallies))

    commands = 0
    for _ in range(fights):
        for level, arena in arenas.items():
            play = Play(arena, Dice(rng=rng))
            for command in _fight(play, attacks[level], rng, tallies[level]):
                command.apply(play)
                commands += 1
                if commands % _COMMANDS_PER_YIELD == 0:
                    yield so_far()
    yield so_far()


def _arena(campaign: Campaign, scene: Scene, difficulty: int) -> Campaign:
    """Only what fights, so that a large campaign is no slower than a small one."""
    foes = tuple(target.but(hidden=False) for target in scene.targets if target.is_a_threat)
    # Those who go with the party, and those who wait for it there.
    allies = {ally.id: ally for ally in (*campaign.scene.allies, *scene.allies)}
    return Campaign(
        options=campaign.options,
        heroes=tuple(hero for hero in campaign.heroes if hero.takes_turns),
        scenes=(
            Scene(id=scene.id, difficulty=difficulty, targets=(*foes, *allies.values()), timers=scene.timers),
        ),
        current=scene.id,
    )


def _foes(play: Play) -> list[Target]:
    return [target for target in play.campaign.scene.targets if target.is_a_threat]


def _heroes(play: Play, state: str) -> list[Hero]:
    return [hero for hero in play.campaign.heroes if hero.state == state]


def _can_fight_on(play: Play) -> bool:
    return bool(play.campaign.party_on_its_feet)


def _turn(
    play: Play,
    turn: str | None,
    attacks: dict[str, list[WayToHurt]],
    rng: random.Random,
    earlier: list[MadeMove],
) -> Iterator[Command]:
    if turn == GM:
        yield from allies_commands(play)
        yield from foes_commands(play, rng, earlier)
        return
    acting = [turn] if turn else list(attacks)
    for hero_id in acting:
        if command := heros_move(play.campaign, play.campaign.hero(hero_id), attacks[hero_id]):
            yield command


def _fight(
    play: Play, attacks: dict[str, list[WayToHurt]], rng: random.Random, tally: _Tally
) -> Iterator[Command]:
    """The commands of one fight. The caller applies each to `play` before it asks for the next."""
    rounds = 1
    earlier: list[MadeMove] = []
    if any(timer.unrolled for timer in play.campaign.scene.timers):
        yield EnterScene(scene=play.campaign.current)
    yield StartRounds()
    while (now := play.campaign.round) and now.number <= MAX_ROUNDS:
        if _foes(play):
            rounds = now.number
        yield from _turn(play, now.turn, attacks, rng, earlier)
        if not _can_fight_on(play) or not (_foes(play) or _heroes(play, "dying")):
            break
        yield NextTurn()
    stalled = bool(_foes(play)) and _can_fight_on(play)
    while not stalled and (dying := _heroes(play, "dying")):
        yield DeathRoll(hero=dying[0].id)
    tally.fights += 1
    tally.wins += 0 if _foes(play) else 1
    tally.falls += any(isinstance(event, Fell) for event in play.events)
    tally.deaths += bool(_heroes(play, "dead"))
    tally.stalls += stalled
    tally.rounds += rounds
    tally.rounds_squared += rounds**2
