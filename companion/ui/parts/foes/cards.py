"""Foes, tasks and timers drawn as cards."""

from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter

from companion.model.basics.values import EASY_BONUS
from companion.model.state.condition import Condition
from companion.model.state.scene import Target
from companion.reading.things import target_icon
from companion.text import words
from companion.text.language import _, pgettext
from companion.text.things import condition_label, foe_numbers
from companion.text.words import condition_name
from companion.ui.kit.look import paint
from companion.ui.kit.look.pictures import draw_picture
from companion.ui.kit.plain import spoken_list
from companion.ui.parts.conditions import tone_of

TALL = 56


class Card(NamedTuple):
    """A person's has no `total`."""

    name: str
    icon: str
    role: str
    note: str
    note_role: str
    left: int
    total: int
    boss: bool = False
    conditions: tuple[Condition, ...] = ()
    picture: Path | None = None


def icon_of(target: Target) -> str:
    return target.icon or target_icon(target.name, target.kind, target.boss)


def card_of(target: Target, picture: Path | None = None) -> Card:
    if target.kind == "person":
        return Card(target.name, icon_of(target), "good", _("not a foe"), "muted", 0, 0, picture=picture)
    is_task = target.kind == "task"
    note, note_role = _("task") if is_task else foe_numbers(target), "muted"
    if not target.left:
        note = pgettext("task", "done") if is_task else _("fallen")
    elif target.conditions:
        note = ", ".join(map(condition_label, target.conditions))
    elif target.tried:
        note, note_role = _("easy +{bonus}").format(bonus=EASY_BONUS), "good"
    role = "faint" if not target.left else "blue" if is_task else "bad"
    role = "muted" if target.left and target.is_stunned else role
    conditions = target.conditions if target.left else ()
    return Card(
        target.name,
        icon_of(target),
        role,
        note,
        note_role,
        target.left,
        target.total,
        target.boss,
        conditions,
        picture if target.left else None,
    )


def _count(card: Card, width: int) -> str:
    """Nothing for one that is finished: its card says that in a word."""
    whole = f"{card.left}/{card.total}" if card.left else ""
    return whole if paint.width_of(whole, 13, paint.BOLD) <= width else str(card.left)


def count_rect(rect: QRect, card: Card) -> QRect:
    """Where the health or the effort left is written, and typed over."""
    width = max(14, paint.width_of(_count(card, rect.width() // 2 - 8), 13, paint.BOLD)) + 10
    top = rect.bottom() - 33 if rect.height() >= TALL else rect.y() + 3
    return QRect(rect.right() - width - 2, top, width, 20)


class CountLook(NamedTuple):
    card: Card
    card_width: int

    @property
    def spoken(self) -> str:
        return f"{self.card.left}/{self.card.total}"

    def draw(self, painter: QPainter, rect: QRect, hot: bool) -> None:
        if hot:
            paint.box(painter, rect, "hover")
        text = _count(self.card, self.card_width // 2 - 8)
        paint.text(painter, rect, text, "text", 13, paint.BOLD, paint.CENTER)


def _draw_conditions(painter: QPainter, room: QRect, conditions: tuple[Condition, ...], size: int) -> None:
    """As much of each name as fits beside its rounds. The card's tooltip has them whole."""
    shown, x = conditions[: max(1, room.width() // 18)], room.x()
    for place, condition in enumerate(shown):
        share = (room.right() + 2 - x) // (len(shown) - place) - 2
        name, rounds = condition_name(condition.name), f" {condition.rounds}" if condition.rounds else ""
        texts = [name + rounds, *(name[:letters] + rounds for letters in (5, 4, 3, 2, 1)), rounds.strip()]
        text = next((text for text in texts if paint.width_of(text, size, paint.MEDIUM) + 4 <= share), "")
        pill = QRect(x, room.y(), min(share, paint.width_of(text, size, paint.MEDIUM) + 8), room.height())
        tone = tone_of(condition)
        paint.box(painter, pill, f"{tone}_wash", radius=5)
        paint.text(painter, pill, text, tone, size, paint.MEDIUM, paint.CENTER)
        x = pill.right() + 3


class CardLook(NamedTuple):
    card: Card
    border: str | None

    @property
    def spoken(self) -> str:
        return spoken_list(
            self.card.name,
            _("Boss") if self.card.boss else "",
            f"{self.card.left}/{self.card.total}" if self.card.total else "",
            self.card.note,
        )

    def draw(self, painter: QPainter, rect: QRect, hot: bool) -> None:
        paint.box(painter, rect, "card", self.border or ("faint" if hot else None), radius=8)
        if not self.card.total:
            self._draw_person(painter, rect.adjusted(5, 4, -5, -4))
            return
        tall, ink = rect.height() >= TALL, "text" if self.card.left else "muted"
        count = count_rect(rect, self.card)
        head = QRect(rect.x() + 6, rect.y() + 3, rect.width() - 10, rect.height() - 37 if tall else 20)
        head.setLeft(self._draw_face(painter, head, min(head.height(), 28)))
        if not tall:
            head.setRight(count.x())
        paint.text(painter, head, self.card.name, ink, 13 if tall else 12, paint.BOLD, lines=2 if tall else 1)
        bar = QRect(rect.x() + 8, rect.bottom() - (11 if tall else 7), rect.width() - 16, 6 if tall else 3)
        if self.card.boss:
            crown = QRect(bar.x() - 1, bar.center().y() - 6, 13, 13)
            paint.icon(painter, crown, "ui/boss", "coin" if self.card.left else "faint", 13 if tall else 10)
            bar.setLeft(bar.x() + 15)
        if self.card.conditions and not tall:
            marks = QRect(bar.x() + bar.width() // 3, rect.bottom() - 13, bar.width() * 2 // 3 + 4, 12)
            _draw_conditions(painter, marks, self.card.conditions, 9)
            bar.setRight(marks.left() - 4)
        paint.bar(painter, bar, self.card.left, self.card.total, self.card.role)
        note = QRect(rect.x() + 8, count.y(), count.x() - rect.x() - 5, count.height())
        if tall and self.card.conditions:
            _draw_conditions(painter, note.adjusted(-3, 2, -1, -2), self.card.conditions, 11)
        elif tall:
            paint.text(painter, note, self.card.note, self.card.note_role, 12)

    def _draw_face(self, painter: QPainter, room: QRect, side: int) -> int:
        """The portrait, or else the icon. Returns where the name may begin."""
        face = QRect(room.x(), room.center().y() - side // 2 + 1, side, side)
        if draw_picture(painter, face, self.card.picture, radius=5):
            return face.right() + 5
        paint.icon(
            painter, paint.left_part(room, 20), self.card.icon, self.card.role, 20 if side > 24 else 16
        )
        return room.x() + 23

    def _draw_person(self, painter: QPainter, room: QRect) -> None:
        room.setLeft(self._draw_face(painter, room, min(room.height(), room.width() // 3)))
        lines = 3 if room.height() > 40 else 1
        paint.text(painter, room, self.card.name, "text", 13, paint.BOLD, lines=lines)


class TimerLook(NamedTuple):
    name: str
    left: int

    @property
    def spoken(self) -> str:
        return spoken_list(self.name, words.rounds(self.left))

    def draw(self, painter: QPainter, rect: QRect, hot: bool) -> None:
        role = "accent" if self.left else "bad"
        paint.box(painter, rect, "bad_wash" if self.left == 0 else "card", "faint" if hot else None, radius=8)
        count = str(self.left)
        if rect.height() >= TALL:
            head, below = paint.cells(rect.adjusted(5, 3, -5, -4), 1, 2, gap=0)
            left_half, right_half = paint.cells(below, 2, 1, gap=0)
            paint.text(painter, head, self.name, "text", 12, paint.MEDIUM, paint.CENTER, lines=2)
            paint.icon(painter, paint.right_part(left_half, 22), "ui/timer", role, 18)
            paint.text(painter, right_half.adjusted(2, 0, 0, 0), count, role, 20, paint.BOLD)
        else:
            paint.icon(painter, paint.left_part(rect, 28), "ui/timer", role, 16)
            paint.text(painter, rect.adjusted(28, 0, -24, 0), self.name, "text", 12, paint.MEDIUM)
            paint.text(painter, rect.adjusted(0, 0, -8, 0), count, role, 15, paint.BOLD, paint.RIGHT)
