"""A roll's result in the tray: each die in its shape, a headline, and the arithmetic."""

from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter

from companion.model.basics.dice import Throw
from companion.model.log.entry import Entry
from companion.model.log.roll_events import Attacked, Saved, Volleyed
from companion.model.questions.amounts import Share, shares_of
from companion.model.questions.redactor import open_entry
from companion.model.questions.rule_words import RollParts, parts_of_step
from companion.session.aim import NOTHING
from companion.session.automatic import is_automatic
from companion.session.foes_line import FoeRow
from companion.session.last_roll import FARTHEST_BACK
from companion.session.step import Step
from companion.text.results import Result, result_of, unrolled_result
from companion.ui.desk.desk import Desk
from companion.ui.kit.look import paint
from companion.ui.kit.look.dice import DieLook
from companion.ui.kit.plain import spoken_list
from companion.ui.parts.thrown import die_of

_D20, _OTHER, _SMALL = 54, 42, 28
_MOST_DICE, _MOST_LARGE = 8, 2


class ShownRoll(NamedTuple):
    """It is a `step` that was played, or else a `row` of the foes' turn that is yet to be applied."""

    entry: Entry
    result: Result
    throws: Sequence[Throw]
    shares: list[Share]
    parts: RollParts
    is_the_one_to_repeat: bool = False
    step: Step | None = None
    row: FoeRow | None = None


def _last_roll(desk: Desk) -> ShownRoll | None:
    """In this room. What the program rolled as the turn passed by itself does not hide it."""
    for step in islice(desk.session.game.steps_back(), FARTHEST_BACK):
        if step.before.current != desk.campaign.current:
            break
        is_typed = any(throw.label.roller in desk.settings.table_rolls for throw in step.throws)
        if is_automatic(step) and not is_typed:
            continue
        entry = open_entry(step.entry)
        if result := result_of(entry) or unrolled_result(entry):
            shares = shares_of(step.command, step.entry.events)
            parts = parts_of_step(step.before, step.after, step.command, step.entry.events)
            return ShownRoll(
                entry, result, step.throws, shares, parts, step is desk.picks.step_to_repeat, step
            )
    return None


def _foes_row_roll(desk: Desk) -> ShownRoll | None:
    """Of the row of the foes' turn that was clicked, or else of the last that has all its faces."""
    rows = [row for row in desk.foes_line.rows if row.throws and row.events] if desk.foes_line else []
    if not rows:
        return None
    row = next((row for row in rows if row.move.key == desk.row_in_tray), rows[-1])
    entry = open_entry(Entry(number=0, time=0, events=row.events))
    result = result_of(entry)
    if result is None or row.command is None:
        return None
    parts = parts_of_step(desk.campaign, desk.campaign, row.command, row.events)
    return ShownRoll(entry, result, row.throws, shares_of(row.command, row.events), parts, row=row)


def shown_roll(desk: Desk) -> ShownRoll | None:
    """None while the tray shows picks, or waits for a die."""
    if desk.need or desk.picks.in_hand != NOTHING:
        return None
    return _foes_row_roll(desk) or _last_roll(desk)


def _packed(text: str, width: int, size: int) -> list[str]:
    """Lines that break between facts, and within one only if it is too long by itself."""
    lines: list[str] = []
    for fact in text.split(" · "):
        if lines and paint.width_of(f"{lines[-1]} · {fact}", size) <= width:
            lines[-1] += f" · {fact}"
        else:
            lines += paint.wrap(fact, width, size)
    return lines


class ResultLook(NamedTuple):
    dice: tuple[DieLook, ...]
    headline: str
    tone: str
    lines: tuple[str, ...]

    @property
    def spoken(self) -> str:
        return spoken_list(*(die.text for die in self.dice), self.headline, *self.lines)

    def _draw_dice(self, painter: QPainter, rect: QRect) -> int:
        """One or two are large, and more stand small in two rows. Returns the width that they take."""
        if len(self.dice) > _MOST_LARGE:
            columns = (len(self.dice) + 1) // 2
            grid = QRect(rect.x(), rect.center().y() - _SMALL + 1, columns * _SMALL, 2 * _SMALL)
            for die, cell in zip(self.dice, paint.cells(grid, columns, 2, gap=0), strict=False):
                die.draw(painter, cell, False)
            return grid.width()
        x = rect.x()
        for die in self.dice:
            size = min(rect.height(), _D20 if die.sides == 20 or len(self.dice) == 1 else _OTHER)
            die.draw(painter, QRect(x, rect.y(), size, rect.height()), False)
            x += size
        return x - rect.x()

    def draw(self, painter: QPainter, rect: QRect, hot: bool) -> None:
        room = rect.adjusted(self._draw_dice(painter, rect) + 6, 0, 0, 0)
        size, step = (12, 15) if rect.height() >= 70 else (11, 12)
        lines = [line for text in self.lines for line in _packed(text, room.width(), size)]
        if len(lines) > (room.height() - 21) // step:
            size, step = 11, 12
            lines, most = _packed(" · ".join(self.lines), room.width(), size), (room.height() - 21) // step
            lines[most - 1 :] = [" · ".join(lines[most - 1 :])] if lines[most - 1 :] else []
        top = room.y() + (room.height() - 21 - step * len(lines)) // 2
        fitting = (big for big in (18, 15) if paint.width_of(self.headline, big, paint.BOLD) <= room.width())
        headline = QRect(room.x(), top, room.width(), 21)
        paint.text(painter, headline, self.headline, self.tone, next(fitting, 13), paint.BOLD)
        for place, line in enumerate(lines):
            paint.text(
                painter, QRect(room.x(), top + 21 + step * place, room.width(), step), line, "muted", size
            )


def _verdict_roles(roll: ShownRoll) -> list[str]:
    """For each d20, in the order thrown: green where it went well for the heroes, red where it went badly."""
    judged = [event for event in roll.entry.events if isinstance(event, Attacked | Saved) and event.face]
    if not judged:
        return [roll.result.tone] if roll.result.is_d20 and roll.result.tone in ("good", "bad") else []
    roles = []
    for event in judged:
        if isinstance(event, Attacked) and not event.by_ally:
            roles.append("bad" if event.success else "")
        else:
            roles.append("good" if event.success else "bad")
    return roles


def look_of(roll: ShownRoll) -> ResultLook:
    """Only what was thrown is drawn as a die. In a volley, each attack's dice stand together."""
    d20s = [throw for throw in roll.throws if throw.label.purpose in ("check", "save", "attack", "life")]
    roles = _verdict_roles(roll)
    role_of = dict(zip(d20s, roles, strict=True)) if len(roles) == len(d20s) else {}
    throws = list(roll.throws)
    if roll.entry.has(Volleyed):
        attacks = [throw.label for throw in d20s]
        place_of = {label: place for place, label in enumerate(attacks)}
        throws.sort(key=lambda throw: place_of.get(throw.label._replace(purpose="attack"), len(attacks)))
    dice = tuple(die_of(throw, role_of.get(throw, "")) for throw in throws[:_MOST_DICE])
    result = roll.result
    return ResultLook(dice, result.headline_with_total, result.tone, tuple(result.facts or result.lines))
