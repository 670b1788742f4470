"""What a row of the foes' turn has come to, as its dice and a few words."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter

from companion.model.basics.dice import Throw
from companion.model.log.entry import Entry
from companion.model.log.event import Event
from companion.model.log.roll_events import Attacked, ConditionAdded, Effect
from companion.model.questions.foes_turn import FoeMove
from companion.model.questions.redactor import open_entry
from companion.session.foes_line import FoeRow
from companion.session.foes_turn import PlayedMove
from companion.text import log, words
from companion.text.language import _, pgettext
from companion.ui.kit.look import paint
from companion.ui.kit.look.dice import DieLook
from companion.ui.kit.plain import spoken_list
from companion.ui.parts.thrown import die_of

_DIE, _MOST_DICE = 26, 5


class Words(NamedTuple):
    text: str
    role: str = "muted"
    weight: int = paint.REGULAR


class RowResult(NamedTuple):
    """Dice and words from left to right. `change` stands at the right end, if there is room.

    It `has_words` if the one who is hit has some that may change it.
    """

    parts: tuple[DieLook | Words, ...]
    change: str = ""
    has_words: bool = False
    is_picked: bool = False

    @property
    def spoken(self) -> str:
        return spoken_list(*(part.text for part in self.parts), self.change)

    def draw(self, painter: QPainter, rect: QRect, hot: bool) -> None:
        paint.box(painter, rect, "hover" if hot else "well" if self.is_picked else None)
        room, parts = QRect(rect), self.parts
        if self.has_words:
            paint.icon(painter, paint.right_part(room, 16), "ui/sticky-note", "accent", 13)
            room.setRight(room.right() - 18)
        widths = (
            _DIE + 2 if isinstance(one, DieLook) else paint.width_of(one.text, 12, one.weight) + 8
            for one in parts
        )
        if sum(widths) > room.width():
            # The d20's colour says “hit” too, and the amount matters more.
            parts = tuple(part for part in parts if isinstance(part, DieLook) or part is parts[-1])
        for part in parts:
            if isinstance(part, DieLook):
                part.draw(painter, paint.left_part(room, _DIE), False)
                room.setLeft(room.left() + _DIE + 2)
            elif room.width() > 20:
                paint.text(painter, room.adjusted(4, 0, 0, 0), part.text, part.role, 12, part.weight)
                room.setLeft(room.left() + paint.width_of(part.text, 12, part.weight) + 12)
        # The row's lit cell names the target too, so that name gives way first.
        without_name = self.change.rpartition(": ")[2] if " · " not in self.change else self.change
        fitting = (text for text in (self.change, without_name) if paint.width_of(text, 11) <= room.width())
        paint.text(painter, room, next(fitting, ""), "muted", 11, align=paint.RIGHT)


def _dice(throws: Sequence[Throw], hits: Sequence[bool]) -> list[DieLook | Words]:
    """The d20s, then whether they hit, then the other dice."""
    d20s = [throw for throw in throws if throw.label.purpose == "attack"]
    parts: list[DieLook | Words] = [
        die_of(throw, "bad" if is_hit else "") for throw, is_hit in zip(d20s[:_MOST_DICE], hits, strict=False)
    ]
    if len(hits) == 1:
        parts.append(Words(_("hit"), "bad", paint.MEDIUM) if hits[0] else Words(_("miss")))
    others = [throw for throw in throws if throw.label.roller == "foes" and throw not in d20s]
    return parts + [die_of(throw) for throw in others[: max(1, _MOST_DICE - len(d20s))]]


def _finished(parts: list[DieLook | Words], events: Sequence[Event]) -> RowResult:
    events = open_entry(Entry(number=0, time=0, events=tuple(events))).events
    changed = [event for event in events if isinstance(event, Effect) and event.amount is not None]
    given = dict.fromkeys(words.condition_name(one.name) for one in events if isinstance(one, ConditionAdded))
    strongest = max(changed, key=lambda event: event.amount or 0, default=None)
    outcome = [log.amount_words(strongest, with_arithmetic=False)] if strongest else []
    if outcome or given:
        is_the_gms = any(event.rolled is not None for event in changed)
        parts.append(Words(", ".join([*outcome, *given]), "accent" if is_the_gms else "text", paint.MEDIUM))
    changes = (
        f"{one.target.name}: {one.before} → {one.after}" for one in changed if one.target and one.amount
    )
    return RowResult(tuple(parts) or (Words(_("no roll")),), " · ".join(changes))


def _why(move: FoeMove) -> str:
    return {
        "action": "",
        "every": _("its round has come"),
        "below": _("badly wounded"),
        "on_hit": _("after the hit"),
        "timer": _("time is up"),
    }[move.why]


def result_so_far(row: FoeRow, is_next: bool) -> RowResult:
    """`is_next` is for the row that the next face will go to."""
    if row.command is None:
        return RowResult(())
    if row.calls_saves:
        return RowResult((Words(_("the heroes roll"), "accent"),), _why(row.move))
    d20s = [throw for throw in row.throws if throw.label in row.odds]
    parts = _dice(row.throws, [row.odds[throw.label].contest.wins(throw.face) for throw in d20s])
    if row.need is None and not row.events:
        return RowResult(())  # The line was refused before it came to this row.
    if row.need is None:
        result = _finished(parts, row.events)
        return result._replace(change=result.change or _why(row.move))
    role = "accent" if is_next else "muted"
    parts.append(DieLook(row.need.sides, "?", "accent" if is_next else "", is_awaited=True))
    parts.append(Words(_("waits for {dice}").format(dice=words.awaited_dice(row.need)), role))
    return RowResult(tuple(parts), _why(row.move))


def result_as_played(played: PlayedMove, place_in_step: int) -> RowResult:
    """A volley is one step, in which each attack has its place."""
    made, step = played
    events: Sequence[Event] = step.entry.events
    throws = [throw for throw in step.throws if throw.label.owner == made.source]
    attacks = [event for event in events if isinstance(event, Attacked)]
    if made.which is None:
        attack = attacks[place_in_step]
        repeat = sum((one.foe, one.target) == (attack.foe, attack.target) for one in attacks[:place_in_step])
        throws = [one for one in throws if (one.label.about, one.label.repeat) == (made.targets[0], repeat)]
        events = attacks = [attack]
    parts = _dice(throws, [attack.success for attack in attacks])
    return _finished(parts or [Words(pgettext("move", "played"))], events)
