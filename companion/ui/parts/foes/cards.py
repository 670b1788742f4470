"""Foes, allies, tasks and timers drawn as cards."""

from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter

from companion.model.basics.values import EASY_BONUS
from companion.model.questions.rule_words import phase_words
from companion.model.state.condition import Condition
from companion.model.state.scene import Target
from companion.reading.things import target_icon
from companion.text import words
from companion.text.language import _, pgettext
from companion.text.things import condition_label, foe_numbers, tone_of
from companion.text.words import condition_name
from companion.ui.kit.look import paint
from companion.ui.kit.look.pictures import draw_picture
from companion.ui.kit.plain import spoken_list
from companion.ui.parts.colors import TARGET_ROLES

TALL = 50
BOSS_FACE = 44
MARK = 15


class Card(NamedTuple):
    """A person's has no `total`. `shown` is a foe's health, or the progress made at a task.

    `phase` holds the words of a second phase that has begun. An ally `is_due` while it has yet to act,
    and in a roll call it `is_called`: then its `note` is the face that it needs. It would lose `threatened`
    health by the faces that are typed for the foes' turn.
    """

    name: str
    icon: str
    role: str
    note: str
    note_role: str
    shown: int
    total: int
    is_over: bool = False
    boss: bool = False
    conditions: tuple[Condition, ...] = ()
    picture: Path | None = None
    has_words: bool = False
    phase: str = ""
    is_ally: bool = False
    is_due: bool = False
    is_called: bool = False
    threatened: int = 0


def icon_of(target: Target) -> str:
    return target.icon or target_icon(target.name, target.kind, target.boss)


def _note_when_over(target: Target) -> str:
    if target.kind == "task":
        return pgettext("task", "done")
    return pgettext("ally", "down") if target.kind == "ally" else _("fallen")


def card_of(target: Target, picture: Path | None = None) -> Card:
    role = TARGET_ROLES[target.kind]
    if target.kind == "person":
        return Card(target.name, icon_of(target), role, _("not a foe"), "muted", 0, 0, picture=picture)
    is_task = target.kind == "task"
    note, note_role = _("task") if is_task else foe_numbers(target), "muted"
    if not target.left:
        note = _note_when_over(target)
    elif target.conditions:
        note = ", ".join(map(condition_label, target.conditions))
    elif target.tried:
        note, note_role = _("easy +{bonus}").format(bonus=EASY_BONUS), "good"
    if not target.left:
        role = "faint"
    elif target.is_stunned:
        role = "muted"
    conditions = target.conditions if target.left else ()
    return Card(
        target.name,
        icon_of(target),
        role,
        note,
        note_role,
        target.progress if is_task else target.left,
        target.total,
        not target.left,
        target.boss,
        conditions,
        picture if target.left else None,
        has_words=bool(target.description and target.left),
        phase="; ".join(phase_words(target)),
        is_ally=target.side == "party",
    )


def count_rect(rect: QRect, card: Card) -> QRect:
    """Where the health or the progress is written. It is as wide whatever that is now."""
    width = min(paint.width_of(f"{card.total}/{card.total}", 13, paint.BOLD) + 8, rect.width() // 2)
    if rect.height() < TALL and paint.width_of(card.name, 11, paint.BOLD) + width + 26 > rect.width():
        # The name needs the room of the total.
        width = paint.width_of(str(card.total), 13, paint.BOLD) + 6
    top = rect.bottom() - 32 if rect.height() >= TALL else rect.y() + 2
    return QRect(rect.right() - width - 3, top, width, 19)


class CountLook(NamedTuple):
    shown: int
    total: int
    is_over: bool

    @property
    def spoken(self) -> str:
        return f"{self.shown}/{self.total}"

    def draw(self, painter: QPainter, rect: QRect, hot: bool) -> None:
        paint.box(painter, rect, "hover" if hot else None)
        inner, shown, total = rect.adjusted(0, 0, -4, 0), str(self.shown), f"/{self.total}"
        if paint.width_of(shown, 13, paint.BOLD) + paint.width_of(total, 12) <= inner.width():
            paint.text(painter, inner, total, "muted", 12, align=paint.RIGHT)
            inner.setRight(inner.right() - paint.width_of(total, 12) + 1)
        paint.text(painter, inner, shown, "muted" if self.is_over else "text", 13, paint.BOLD, paint.RIGHT)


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
        card = self.card
        count = f"{card.shown}/{card.total}" if card.total else ""
        return spoken_list(card.name, _("Boss") if card.boss else "", count, card.note, card.phase)

    def draw(self, painter: QPainter, rect: QRect, hot: bool) -> None:
        stands_out = self.card.boss and not self.card.is_over
        border = self.border or ("faint" if hot else "bad_line" if stands_out else None)
        fill = "bad_wash" if stands_out else "teal_wash" if self.card.is_ally else "card"
        paint.stamp(painter, rect, fill, border, radius=8)
        if not self.card.total:
            self._draw_person(painter, rect.adjusted(5, 3, -5, -3))
        elif rect.height() >= TALL:
            self._draw_tall(painter, rect)
        else:
            self._draw_low(painter, rect)

    def _draw_tall(self, painter: QPainter, rect: QRect) -> None:
        card, count = self.card, count_rect(rect, self.card)
        head = QRect(rect.x() + 6, rect.y() + 4, rect.width() - 9, 19)
        note = QRect(rect.x() + 8, count.y(), count.x() - rect.x() - 7, count.height())
        if card.boss or card.picture:
            side = BOSS_FACE - 8 if card.boss else 19
            self._draw_face(painter, QRect(head.x(), head.y() + card.boss, side, side), side - 4 * card.boss)
            head.setLeft(head.x() + side + 5)
            note.setLeft(head.x() if card.boss else note.x())
        else:
            self._draw_face(painter, paint.left_part(head, 19), 17)
            head.setLeft(head.x() + 22)
        if card.boss:
            head.setRight(self._draw_rank(painter, head))
        if card.is_due:
            head.setRight(self._draw_due(painter, head))
        ink = "muted" if card.is_over else "text"
        paint.text(painter, head, card.name, ink, 14 if card.boss else 12, paint.BOLD)
        self._draw_note(painter, note)
        self._draw_bar(painter, QRect(rect.x() + 8, rect.bottom() - 10, rect.width() - 16, 5))

    def _draw_note(self, painter: QPainter, room: QRect) -> None:
        """Its conditions or else its numbers, then the mark of its words, then a phase that has begun."""
        card, first = self.card, QRect(room)
        if card.has_words:
            first.setWidth(first.width() - MARK)
        if card.phase:
            first.setWidth(min(first.width() // 2, paint.width_of(card.note, 11) + 8))
        elif not card.conditions:
            first.setWidth(min(first.width(), paint.width_of(card.note, 11)))
        if card.conditions:
            _draw_conditions(painter, first.adjusted(-3, 2, -1, -2), card.conditions, 10)
        else:
            paint.text(painter, first, card.note, card.note_role, 11)
        rest = room.adjusted(first.width(), -1, 0, 1)
        if card.has_words:
            paint.icon(painter, paint.left_part(rest, MARK), "ui/sticky-note", "accent", 11)
            rest.setLeft(rest.left() + MARK + 2)
        paint.text(painter, rest, card.phase, "accent", 10, paint.MEDIUM, lines=2, smallest=9)

    def _draw_due(self, painter: QPainter, head: QRect) -> int:
        """The same empty box as a hero's who has yet to act. Returns where the name must end."""
        box = QRect(head.right() - 13, head.center().y() - 5, 12, 12)
        paint.box(painter, box, None, "accent", radius=3)
        return box.left() - 2

    def _draw_rank(self, painter: QPainter, head: QRect) -> int:
        """A crown, with the word where the name leaves room. Returns where the name must end."""
        role, word = "muted" if self.card.is_over else "accent", _("boss")
        right = head.right() - 4
        if paint.width_of(self.card.name, 14, paint.BOLD) + paint.width_of(word, 11) + 26 <= head.width():
            paint.text(painter, head.adjusted(0, 0, -4, 0), word, role, 11, paint.MEDIUM, paint.RIGHT)
            right -= paint.width_of(word, 11, paint.MEDIUM) + 3
        paint.icon(painter, QRect(right - 14, head.y(), 14, head.height()), "ui/boss", role, 14)
        return right - 15

    def _draw_low(self, painter: QPainter, rect: QRect) -> None:
        card = self.card
        head = QRect(rect.x() + 5, rect.y() + 2, count_rect(rect, card).x() - rect.x() - 3, 18)
        self._draw_face(painter, paint.left_part(head, 17), 15)
        if card.is_called:
            paint.text(
                painter, head.adjusted(0, 0, -3, 0), card.note, card.note_role, 11, paint.BOLD, paint.RIGHT
            )
            head.setRight(head.right() - paint.width_of(card.note, 11, paint.BOLD) - 6)
        elif card.is_due:
            head.setRight(self._draw_due(painter, head))
        if (card.has_words or card.phase) and not card.is_called:
            paint.icon(
                painter,
                paint.right_part(head, MARK),
                "ui/zap" if card.phase else "ui/sticky-note",
                "accent",
                11,
            )
            head.setRight(head.right() - MARK)
        ink = "muted" if card.is_over else "text"
        paint.text(painter, head.adjusted(20, 0, 0, 0), card.name, ink, 12, paint.BOLD, smallest=9)
        bar = QRect(rect.x() + 8, rect.bottom() - 5, rect.width() - 16, 3)
        if card.conditions:
            marks = QRect(bar.x() + bar.width() // 3, rect.bottom() - 9, bar.width() * 2 // 3 + 4, 10)
            _draw_conditions(painter, marks, card.conditions, 9)
            bar.setRight(marks.left() - 4)
        self._draw_bar(painter, bar)

    def _draw_bar(self, painter: QPainter, bar: QRect) -> None:
        card = self.card
        track: str | None = "well" if card.boss else "tile"
        if card.threatened:
            paint.bar(painter, bar, card.shown, card.total, "bad_line", track)
            track = None
        paint.bar(painter, bar, card.shown - card.threatened, card.total, card.role, track)

    def _draw_face(self, painter: QPainter, square: QRect, icon_size: int) -> None:
        """The portrait, or else the icon."""
        if not draw_picture(painter, square, self.card.picture, radius=5):
            paint.icon(painter, square, self.card.icon, self.card.role, icon_size)

    def _draw_person(self, painter: QPainter, room: QRect) -> None:
        side = min(room.height(), room.width() // 3) if self.card.picture else 19
        self._draw_face(painter, QRect(room.x(), room.center().y() - side // 2, side, side), 17)
        lines = 3 if room.height() > 40 else 1
        paint.text(
            painter, room.adjusted(side + 4, 0, 0, 0), self.card.name, "text", 12, paint.BOLD, lines=lines
        )


class TimerLook(NamedTuple):
    name: str
    left: int

    @property
    def spoken(self) -> str:
        return spoken_list(self.name, words.rounds(self.left))

    def draw(self, painter: QPainter, rect: QRect, hot: bool) -> None:
        role, count = "accent" if self.left else "bad", str(self.left)
        paint.box(painter, rect, "card" if self.left else "bad_wash", "faint" if hot else None, radius=8)
        if rect.height() < TALL:
            paint.icon(painter, paint.left_part(rect, 26), "ui/timer", role, 14)
            paint.text(painter, rect.adjusted(25, 0, -24, 0), self.name, "text", 12, paint.BOLD)
            paint.text(painter, rect.adjusted(0, 0, -8, 0), count, role, 14, paint.BOLD, paint.RIGHT)
            return
        line = QRect(rect.x() + 8, rect.y() + 4, rect.width() - 14, 19)
        paint.text(painter, line, self.name, "text", 12, paint.BOLD)
        line.translate(0, 19)
        paint.icon(painter, paint.left_part(line, 12), "ui/timer", role, 12)
        word = pgettext("timer", "in") if self.left else _("time is up")
        paint.text(painter, line.adjusted(15, 0, 0, 0), word, "muted" if self.left else role, 11)
        if self.left:
            paint.text(
                painter, line.adjusted(18 + paint.width_of(word, 11), 0, 6, 0), count, role, 13, paint.BOLD
            )
        marks = paint.cells(
            QRect(line.x(), rect.bottom() - 10, rect.width() - 16, 5), max(4, min(self.left, 8)), 1, 2
        )
        for place, mark in enumerate(marks):
            paint.box(painter, mark, "gold" if place < self.left else "tile", radius=2)
