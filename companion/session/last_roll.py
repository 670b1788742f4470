"""The last d20, which the tray shows: whether Enter rolls it again, and whether it can be corrected."""

from collections.abc import Iterator
from itertools import islice

from companion.model.log.roll_events import D20
from companion.model.rules.coin import SpendCoin
from companion.model.rules.d20 import D20Command
from companion.model.rules.use_commands import use_of
from companion.session.aim import NOTHING, aim_of, stands
from companion.session.automatic import is_automatic
from companion.session.game import Game
from companion.session.step import Step

FARTHEST_BACK = 20


def _latest_steps(game: Game) -> Iterator[Step]:
    """The last first. A turn that passed by itself does not take the last roll away."""
    return (step for step in islice(game.steps_back(), FARTHEST_BACK) if not is_automatic(step))


def _last_d20(game: Game) -> Step | None:
    """None if the last roll has no d20 that can be easy or hard. A coin spent on it is passed over."""
    for step in _latest_steps(game):
        if step.faces and not isinstance(step.command, SpendCoin):
            has_d20 = any(isinstance(event, D20) and event.face for event in step.entry.events)
            return step if has_d20 and isinstance(step.command, D20Command) else None
    return None


def repeatable(game: Game) -> Step | None:
    """Only the GM's own roll, and only while all its parts are still there."""
    step = _last_d20(game)
    if step is None or step.entry.by:
        return None
    use = use_of(step.before, step.command)
    if use and not use.can_be_repeated:
        return None
    aim = aim_of(game.campaign, step.command)
    return step if aim != NOTHING and stands(game.campaign, aim) else None


def correctable(game: Game) -> Step | None:
    """Whoever rolled it, until the GM passes the turn or a coin is spent on it."""
    last = _last_d20(game)
    for step in _latest_steps(game):
        if step is last:
            return step
        if step.faces or step.entry.moves_on:
            break
    return None
