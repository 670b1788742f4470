"""Draws the players' view large, to be read across a table."""

from collections.abc import Callable, Sequence
from math import ceil
from pathlib import Path

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import (
    QFontMetrics,
    QPainter,
)

from companion.model.questions.players_view import PlayersView, has_turn
from companion.model.state.campaign import Showing
from companion.model.state.condition import Condition
from companion.model.state.hero import Hero
from companion.model.state.scene import Target, Timer
from companion.text import words
from companion.text.language import _
from companion.text.players import (
    ShownRoll,
    answer_in_call,
    call_line,
    last_roll,
    needed_in_call,
    turn_line,
)
from companion.text.things import condition_label, tone_of
from companion.ui.kit.look import paint
from companion.ui.kit.look.pictures import draw_picture
from companion.ui.kit.look.theme import color
from companion.ui.parts.colors import TARGET_ROLES, health_role
from companion.ui.parts.foes.cards import icon_of

# Sizes are given for this window, and grow with the real one.
WIDTH, HEIGHT = 960, 540
_MOST_CARDS = 18
_MOST_IN_PARTY = 12
_MOST_TALL_COLUMNS = 7
_MOST_SHRINKING = 1.5
_SHOWN_TEXT_SIZES = (40, 34, 29, 25, 22, 19, 16, 14)
Pictures = Callable[[str | None], Path | None]


class _Drawing:
    """Takes rectangles and sizes in the units of the layout, and draws them at the window's scale."""

    def __init__(self, painter: QPainter, scale: float, pictures: Pictures) -> None:
        self._painter, self._scale, self.path_of = painter, scale, pictures

    def _real(self, rect: QRect) -> QRect:
        return QRect(
            *(round(side * self._scale) for side in (rect.x(), rect.y(), rect.width(), rect.height()))
        )

    def box(self, rect: QRect, fill: str, border: str | None = None) -> None:
        if border:
            paint.box(self._painter, self._real(rect), border, radius=10 * self._scale)
            rect = rect.adjusted(3, 3, -3, -3)
        paint.box(self._painter, self._real(rect), fill, radius=min(8, rect.width() / 2) * self._scale)

    def text(self, rect: QRect, text: str, size: int, role: str = "text", align: int = paint.LEFT) -> None:
        """Shrinks by up to a third before it is elided."""
        real, pixels = self._real(rect), size * self._scale
        fitting = pixels * real.width() / paint.width_of(text, round(pixels), paint.BOLD)
        paint.text(
            self._painter,
            real,
            text,
            role,
            max(1, int(min(pixels, max(fitting, pixels / _MOST_SHRINKING)))),
            paint.BOLD,
            align,
        )

    def fits(self, rect: QRect, text: str, size: int) -> bool:
        """Whether `text` would draw it whole."""
        smallest = max(1, int(size * self._scale / _MOST_SHRINKING))
        return paint.width_of(text, smallest, paint.BOLD) <= self._real(rect).width()

    def passage(self, rect: QRect, text: str) -> None:
        """As large as fits. What is too long even in the smallest size is cut short."""
        real, flags = self._real(rect), Qt.TextFlag.TextWordWrap | Qt.AlignmentFlag.AlignVCenter
        for size in _SHOWN_TEXT_SIZES:
            font = paint.font(round(size * self._scale), paint.REGULAR)
            if QFontMetrics(font).boundingRect(real, flags, text).height() <= real.height():
                break
        else:
            flags = Qt.TextFlag.TextWordWrap | Qt.AlignmentFlag.AlignTop
        self._painter.setFont(font)
        self._painter.setPen(color("text"))
        self._painter.drawText(real, flags, text)

    def picture(self, rect: QRect, name: str | None, whole: bool = False) -> bool:
        return draw_picture(self._painter, self._real(rect), self.path_of(name), 6 * self._scale, whole)

    def icon(self, rect: QRect, name: str, role: str, size: int) -> None:
        paint.icon(self._painter, self._real(rect), name, role, round(size * self._scale))

    def bar(self, rect: QRect, left: int, total: int, role: str) -> None:
        paint.bar(self._painter, self._real(rect), left, total, role)


def _grid(room: QRect, count: int, most_columns: int, least_columns: int = 1) -> list[QRect]:
    rows = max(1, ceil(count / most_columns))
    return paint.cells(room, max(least_columns, ceil(count / rows)), rows, gap=8)


def _party_cells(room: QRect, heroes: int, allies: int) -> list[QRect]:
    """Allies stand two to a column, so that the heroes keep their tall cards for as long as can be."""
    columns = heroes + ceil(allies / 2)
    if not allies or columns > _MOST_TALL_COLUMNS:
        return _grid(room, heroes + allies, 6, 3)
    tall = paint.cells(room, max(3, columns), 1, gap=8)
    paired = heroes + allies // 2
    halves = [half for cell in tall[heroes:paired] for half in paint.cells(cell, 1, 2, gap=8)]
    return [*tall[:heroes], *halves, *tall[paired:]]


def _draw_top(draw: _Drawing, room: QRect, view: PlayersView) -> None:
    upper, lower = paint.cells(room.adjusted(8, 4, -290, -6), 1, 2, gap=0)
    draw.text(upper, words.floor_title(view.campaign.scene.floor, view.place), 24, "muted")
    draw.text(
        lower,
        call_line(view) or turn_line(view),
        38,
        "accent" if view.campaign.round or view.call else "text",
    )
    draw.text(paint.right_part(room, 280).adjusted(0, 0, -128, 0), _("Difficulty"), 24, "muted", paint.RIGHT)
    draw.text(paint.right_part(room, 124), str(view.campaign.scene.difficulty), 88, "accent", paint.CENTER)


def _draw_one_of_the_party(draw: _Drawing, rect: QRect, view: PlayersView, who: Hero | Target) -> None:
    hero = who if isinstance(who, Hero) else None
    if hero:
        is_next = has_turn(view.campaign.round, hero)
        draw.box(rect, "card", "gold" if is_next else "bad" if hero.state == "dying" else None)
    else:
        draw.box(rect, "teal_wash")
    inner, is_tall = rect.adjusted(12, 6, -12, -10), rect.height() > 120
    name = QRect(inner.x(), inner.y(), inner.width(), 36 if is_tall else 26)
    _draw_name(draw, name, who, 26 if is_tall else 21)
    number = QRect(inner.x(), name.bottom(), inner.width(), 62 if is_tall else inner.height() - 34)
    if needed := needed_in_call(view, who.id):
        called = paint.right_part(number, number.width() // 2)
        if answer := answer_in_call(view, who.id):
            icon = "ui/check" if answer[1] == "good" else "ui/x"
            draw.icon(paint.right_part(called, 40), icon, answer[1], 36 if is_tall else 24)
        else:
            draw.text(called, needed, 40 if is_tall else 26, "accent", paint.RIGHT)
        number.setRight(called.left() - 4)
    elif hero and hero.coin:
        draw.icon(paint.right_part(number, 34), "ui/coin", "coin", 32)
        number.setRight(number.right() - 38)
    bar = QRect(inner.x(), number.bottom() + 2, inner.width(), 12 if is_tall else 7)
    size = 46 if is_tall else 28
    if who.remaining:
        health = f"{who.remaining}/{who.maximum}"
        draw.text(number, health if draw.fits(number, health, size) else str(who.remaining), size)
        draw.bar(bar, who.remaining, who.maximum, health_role(who.remaining, who.maximum))
    elif hero and hero.state != "stable":
        role = "muted" if hero.is_dead else "bad"
        draw.icon(paint.left_part(number, size), "ui/skull", role, size - 6)
        draw.text(number.adjusted(size + 6, 0, 0, 0), str(hero.turns_left or ""), size + 6, role)
    else:
        draw.icon(paint.left_part(number, size), "ui/sleep", "accent", size - 6)
    if is_tall:
        notes = [] if who.remaining else [(words.fallen_state(who), "bad")]
        room = QRect(inner.x(), bar.bottom() + 3, inner.width(), inner.bottom() + 2 - bar.bottom())
        _draw_notes(draw, room, notes + _condition_notes(who.conditions), 2)


def _draw_name(draw: _Drawing, line: QRect, who: Hero | Target, size: int) -> None:
    """After a portrait, a hero has their colour. An ally with no portrait has its icon."""
    rest, side = QRect(line), line.height()
    face = QRect(line.x() - 4, line.y() + 1, side, side)
    if draw.picture(face, who.picture):
        rest.setLeft(line.x() + side)
    elif isinstance(who, Target):
        draw.icon(face, icon_of(who), TARGET_ROLES[who.kind], size)
        rest.setLeft(face.right() + 3)
    if isinstance(who, Hero):
        draw.box(QRect(rest.x(), rest.y() + 6, 5, side - 12), who.color)
        rest.setLeft(rest.x() + 11)
    draw.text(rest, who.name, size, "muted" if who.is_dead else "text")


def _condition_notes(conditions: Sequence[Condition]) -> list[tuple[str, str]]:
    return [(condition_label(one), tone_of(one)) for one in conditions]


def _draw_notes(draw: _Drawing, room: QRect, notes: list[tuple[str, str]], most_rows: int) -> None:
    """What is good stands apart from what is bad."""
    tones = {tone: ", ".join(text for text, own in notes if own == tone) for _text, tone in notes}
    parts = list(tones.items())
    if len(tones) == 1 and len(notes) > 1 and most_rows > 1:
        half = ceil(len(notes) / 2)
        parts = [
            (some[0][1], ", ".join(text for text, _tone in some)) for some in (notes[:half], notes[half:])
        ]
    cells = (
        paint.cells(room, *((1, len(parts)) if most_rows > 1 else (len(parts), 1)), gap=0) if parts else []
    )
    for (tone, text), cell in zip(parts, cells, strict=True):
        draw.text(cell, text, min(20, cell.height() - 2), tone)


def _draw_target(draw: _Drawing, rect: QRect, thing: Target | Timer) -> None:
    if isinstance(thing, Timer):
        icon, role, count = "ui/timer", "accent" if thing.left else "bad", str(thing.left)
    else:
        icon = icon_of(thing)
        role = "faint" if thing.is_finished else TARGET_ROLES[thing.kind]
        count = f"{thing.progress}/{thing.total}" if thing.kind == "task" else str(thing.left)
        count = count if thing.numbers_shown else ""
    draw.box(rect, "card")
    inner = rect.adjusted(8, 0, -10, 0)
    side = min(56, rect.height() - 8, rect.width() // 4)
    face = QRect(rect.x() + 4, rect.center().y() - side // 2, side, side)
    if isinstance(thing, Target) and not thing.is_finished and draw.picture(face, thing.picture):
        inner.setLeft(face.right() - 34)
    else:
        draw.icon(paint.left_part(inner, 34), icon, role, min(32, rect.height() - 6))
    draw.text(inner, count, 30, role, paint.RIGHT)
    name = inner.adjusted(40, 0, -20 * len(count) - 4, 0)
    if isinstance(thing, Target) and thing.conditions and not thing.is_finished:
        name, below = paint.cells(name.adjusted(0, 3, 0, -3), 1, 2, gap=0)
        _draw_notes(draw, below, _condition_notes(thing.conditions), 1)
    draw.text(name, thing.name, min(22, name.height()), "faint" if role == "faint" else "text")


def _draw_volley(draw: _Drawing, room: QRect, roll: ShownRoll) -> None:
    x, width, half = room.x() + 20, room.width() - 40, ceil(len(roll.lines) / 2)
    draw.text(QRect(x, room.y() + 4, width, 40), roll.headline, 32, roll.tone)
    for row, lines in enumerate((roll.lines[:half], roll.lines[half:])):
        draw.text(QRect(x, room.y() + 44 + 32 * row, width, 32), "  ·  ".join(lines), 24, "text")


def _draw_roll(draw: _Drawing, room: QRect, view: PlayersView) -> None:
    roll = last_roll(view)
    if roll is None:
        return
    draw.box(room, "card")
    if roll.face is None:
        _draw_volley(draw, room, roll)
        return
    face = paint.left_part(room, 130).adjusted(10, 10, 0, -10)
    draw.box(face, "tile")
    draw.text(face.adjusted(4, 0, -4, 0), words.minus(roll.face), 68, "text", paint.CENTER)
    x, width = face.right() + 20, room.width() - 160
    draw.text(QRect(x, room.y() + 8, width, 28), roll.heading, 22, "muted")
    draw.text(QRect(x, room.y() + 36, width, 42), roll.headline, 38, roll.tone)
    draw.text(QRect(x, room.y() + 78, width, 28), " · ".join(roll.lines), 20, "muted")


def _draw_showing(draw: _Drawing, room: QRect, showing: Showing) -> bool:
    """False if there is nothing to draw, as when its picture is missing."""
    place = paint.left_part(room, room.width() * 2 // 5) if showing.text else room
    has_picture = draw.picture(place, showing.picture, whole=True)
    if showing.text:
        draw.passage(room.adjusted(28 + (place.width() if has_picture else 0), 12, -28, -12), showing.text)
    return has_picture or bool(showing.text)


def draw_view(painter: QPainter, window: QRect, view: PlayersView, pictures: Pictures) -> None:
    scale = min(window.width() / WIDTH, window.height() / HEIGHT)
    room = QRect(12, 6, int(window.width() / scale) - 24, int(window.height() / scale) - 18)
    draw = _Drawing(painter, scale, pictures)
    painter.fillRect(window, color("window"))
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    # A roll call comes first, since the players need their faces.
    if view.campaign.showing and not view.call and _draw_showing(draw, room, view.campaign.showing):
        return
    _draw_top(draw, QRect(room.x(), room.y(), room.width(), 92), view)
    heroes = view.campaign.playing[:_MOST_IN_PARTY]
    allies = view.campaign.scene.allies[: _MOST_IN_PARTY - len(heroes)]
    party: list[Hero | Target] = [*heroes, *allies]
    row = QRect(room.x(), room.y() + 96, room.width(), 164)
    for who, cell in zip(party, _party_cells(row, len(heroes), len(allies)), strict=False):
        _draw_one_of_the_party(draw, cell, view, who)
    roll = QRect(room.x(), room.bottom() - 114, room.width(), 114)
    _draw_roll(draw, roll, view)
    # When there are too many, the finished ones give way.
    targets = [target for target in view.campaign.scene.targets if target not in allies]
    if len(targets) > _MOST_CARDS:
        targets.sort(key=lambda target: target.is_finished)
    things: list[Target | Timer] = [*view.campaign.scene.timers, *targets]
    scene = QRect(room.x(), row.bottom() + 9, room.width(), roll.y() - row.bottom() - 17)
    scene.setHeight(min(scene.height(), 72 * ceil(len(things) / 4)))
    cells = _grid(scene, min(len(things), _MOST_CARDS), 4 if len(things) <= 12 else 6, 4)
    if len(things) > len(cells):
        draw.text(cells.pop(), f"+{len(things) - _MOST_CARDS + 1}", 30, "muted", paint.CENTER)
    for thing, cell in zip(things, cells, strict=False):
        _draw_target(draw, cell, thing)
