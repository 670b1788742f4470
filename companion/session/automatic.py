"""Steps that the program takes by itself. They are stored as the plain commands that they stand for."""

from companion.model.rules.rounds import NextTurn, StartRounds, StopRounds
from companion.session.step import Step


class AutomaticStart(StartRounds):
    pass


class AutomaticTurn(NextTurn):
    pass


class AutomaticStop(StopRounds):
    pass


def is_automatic(step: Step | None) -> bool:
    """Nobody chose its moment, so it leaves alone whatever is picked or being rolled."""
    return step is not None and isinstance(step.command, AutomaticStart | AutomaticTurn | AutomaticStop)
