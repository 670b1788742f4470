"""Rolls that both the tray and a link begin."""

from companion.model.basics.dice import Dice
from companion.model.basics.expression import parse_expression
from companion.model.basics.values import CheckStat
from companion.model.rules.table import Roll
from companion.ui.desk.desk import Desk


def roll_freely(desk: Desk, expression: str, faces: list[int]) -> None:
    """The program rolls what is not typed, whoever rolls otherwise: it was asked to. Raises Refusal."""
    desk.session.apply(Roll(expression=str(parse_expression(expression))), Dice(faces, as_spoken=True))


def open_everyone_checks(desk: Desk, stat: CheckStat) -> None:
    """The tray offers the check, and each sheet lights this stat with its face. Nothing is rolled yet."""
    if desk.attempt(desk.rolls.require_no_answers_waiting) and desk.attempt(desk.picks.put_down):
        desk.everyone_checks = stat
        desk.aimed.emit()
