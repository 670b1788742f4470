"""Plays one fight again and again through the real commands, by the tactic of `tactic.py`, and counts."""

import random
from collections.abc import Iterator
from dataclasses import dataclass
from math import inf, sqrt
from typing import NamedTuple

from companion.model.basics.dice import Dice
from companion.model.basics.values import GM
from companion.model.log.roll_events import Fell
from companion.model.questions.foes_turn import MadeMove
from companion.model.questions.tactic import WaysToHurt, allies_commands, foes_commands, heros_move
from companion.model.rules.dungeon import EnterScene
from companion.model.rules.health import DeathRoll
from companion.model.rules.play import Command, Play, Rehearsal
from companion.model.rules.rounds import NextTurn, StartRounds
from companion.model.state.campaign import Campaign
from companion.model.state.hero import Hero

MAX_ROUNDS = 50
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


class Fights:
    """The fights of one arena, as `arena.py` makes it."""

    def __init__(self, arena: Campaign, rng: random.Random) -> None:
        self._arena, self._rng = arena, rng
        self._ways = {hero.id: WaysToHurt(arena, hero) for hero in arena.heroes}
        self._tally = _Tally()

    def outlook(self) -> Outlook:
        """Of the fights that have ended. There must be one."""
        return self._tally.row(self._arena.scene.difficulty)

    def play_one(self) -> Iterator[None]:
        """It yields after each command, so that a window can attend to a click in mid-fight."""
        play = Rehearsal(self._arena, Dice(rng=self._rng))
        for command in self._commands(play):
            command.apply(play)
            yield None

    def _commands(self, play: Play) -> Iterator[Command]:
        """The caller applies each to `play` before it asks for the next."""
        rounds, next_turn = 1, NextTurn()
        earlier: list[MadeMove] = []
        if any(timer.unrolled for timer in play.campaign.scene.timers):
            yield EnterScene(scene=play.campaign.current)
        yield StartRounds()
        while (now := play.campaign.round) and now.number <= MAX_ROUNDS:
            if _has_foes(play):
                rounds = now.number
            yield from self._turn(play, now.turn, earlier)
            if not play.campaign.party_on_its_feet or not (_has_foes(play) or _heroes(play, "dying")):
                break
            yield next_turn
        is_stalled = _has_foes(play) and bool(play.campaign.party_on_its_feet)
        while not is_stalled and (dying := _heroes(play, "dying")):
            yield DeathRoll(hero=dying[0].id)
        self._count(play, rounds, is_stalled)

    def _turn(self, play: Play, turn: str | None, earlier: list[MadeMove]) -> Iterator[Command]:
        if turn == GM:
            yield from allies_commands(play)
            yield from foes_commands(play, self._rng, earlier)
            return
        acting = [turn] if turn else list(self._ways)
        for hero_id in acting:
            if command := heros_move(play.campaign, play.campaign.hero(hero_id), self._ways[hero_id]):
                yield command

    def _count(self, play: Play, rounds: int, is_stalled: bool) -> None:
        tally = self._tally
        tally.fights += 1
        tally.wins += not _has_foes(play)
        tally.falls += any(isinstance(event, Fell) for event in play.events)
        tally.deaths += bool(_heroes(play, "dead"))
        tally.stalls += is_stalled
        tally.rounds += rounds
        tally.rounds_squared += rounds**2


def _has_foes(play: Play) -> bool:
    return any(target.is_a_threat for target in play.campaign.scene.targets)


def _heroes(play: Play, state: str) -> list[Hero]:
    return [hero for hero in play.campaign.heroes if hero.state == state]
