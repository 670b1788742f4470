"""What stands in place of a hero's stats in a roll call: the face needed, and whether the hero failed."""

from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter

from companion.model.state.combatant import Combatant
from companion.model.state.hero import Hero
from companion.text import words
from companion.text.language import _
from companion.text.things import cause_lines
from companion.ui.desk.desk import Desk
from companion.ui.kit.look import paint, shapes
from companion.ui.kit.plain import spoken_list, tooltip
from companion.ui.kit.spot import Spot
from companion.ui.parts.hero.layout import NARROW


class CallLook(NamedTuple):
    stat: str
    face: str
    failed: bool
    causes: tuple[str, ...]
    answer: str = ""

    @property
    def spoken(self) -> str:
        return spoken_list(self.stat, self.face, self.answer or (_("Failed") if self.failed else ""))

    def draw(self, painter: QPainter, rect: QRect, hot: bool) -> None:
        role = "bad" if self.failed else "good" if self.answer else "accent"
        paint.box(painter, rect, "hover" if hot and not self.failed else f"{role}_wash", role, radius=5)
        inner = rect.adjusted(6, 3, -3, -3)
        size = 24 if rect.width() >= NARROW else 15
        face = paint.left_part(inner, paint.width_of(self.face, size, paint.BOLD) + 6)
        upper, lower = paint.cells(inner.adjusted(face.width(), 0, 0, 0), 1, 2, gap=0)
        if rect.width() < NARROW:
            face.setHeight(upper.height())
            lower.setLeft(inner.left())
        paint.text(painter, face, self.face, role, size, paint.BOLD)
        paint.text(painter, upper.adjusted(0, 0, -16, 0), self.stat, "text", 13, paint.MEDIUM)
        hint = self.answer or (_("Failed") if self.failed else _("click if failed"))
        paint.text(
            painter, lower, hint, "bad" if self.failed else "muted", 13 if self.failed else 11, paint.MEDIUM
        )


def call_look(desk: Desk, hero: Combatant) -> CallLook | None:
    call = desk.call
    if call is None or hero.id not in call.odds:
        return None
    odds, stat = call.odds[hero.id], words.stat_name(call.stat)
    if odds is None:
        return CallLook(stat, "—", True, ())
    failed = hero.id in call.marked
    looks = CallLook(stat, words.needed(odds.contest), failed, tuple(cause_lines(odds)))
    if face := call.faces.get(hero.id):
        from companion.text.players import answer_line

        return looks._replace(failed=not odds.contest.wins(face), answer=answer_line(odds, face))
    return looks


def call_spots(desk: Desk, hero: Hero, looks: CallLook, room: QRect) -> list[Spot]:
    tip = partial(tooltip, f"{looks.stat}: {looks.face}", *looks.causes)
    picks, corner = desk.picks, QRect(room.right() - 20, room.y() + 2, 19, 19)
    mark = partial(desk.attempt, picks.mark_failed, hero.id)
    return [
        Spot("call", room, looks, mark, tip=tip, repeats=True, name=hero.name, checked=looks.failed),
        Spot(
            "spared",
            corner,
            shapes.Glyph("ui/x", "muted", 12),
            partial(desk.attempt, picks.leave_out, hero.id),
            tip=partial(tooltip, _("Out of harm's way: no check")),
        ),
    ]
