"""What both sides of the preview are made of: rows of text of any height, coloured by their role."""

from collections.abc import Iterator
from typing import NamedTuple

from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter, QWheelEvent

from companion.reading.notes.passage import Role
from companion.ui.kit.canvas import Canvas, Scroller
from companion.ui.kit.look import paint, shapes
from companion.ui.kit.spot import Spot

SIZE, LINE_HEIGHT, PADDING = 13, 17, 4
_MARGIN, _GAP = 6, 2
_LETTERS_IN_A_LINE = 200


class Tone(NamedTuple):
    color: str
    wash: str | None
    icon: str


def tone_of(role: Role) -> Tone:
    tones = {
        "aloud": Tone("teal", "teal_wash", "ui/monitor"),
        "secret": Tone("muted", None, "ui/eye-off"),
        "label": Tone("muted", None, "ui/sticky-note"),
        "section": Tone("muted", "tile", "ui/sticky-note"),
        "loot": Tone("violet", "violet_wash", "ui/chest"),
        "table": Tone("violet", "violet_wash", "ui/chest"),
        "ways": Tone("good", "good_wash", "ui/play"),
        "difficulty": Tone("blue", None, "ui/d20"),
        **dict.fromkeys(("title", "floor", "room"), Tone("accent", "accent_wash", "ui/dungeon")),
    }
    return tones.get(role, Tone("bad", "bad_wash", "ui/swords"))


def lines_of(text: str, width: int, most: int, weight: int = paint.REGULAR) -> tuple[str, ...]:
    return paint.wrap_within(text[: most * _LETTERS_IN_A_LINE], width, most, SIZE, weight) or ("",)


def height_of(lines: tuple[str, ...]) -> int:
    return len(lines) * LINE_HEIGHT + 2 * PADDING


class TextLook(NamedTuple):
    """Its `lines` begin at `indent`, after its icon and its `caption`. The last may be a remark."""

    lines: tuple[str, ...]
    tone: Tone
    indent: int
    caption: str = ""
    ink: str = "text"
    weight: int = paint.REGULAR
    has_a_remark: bool = False

    @property
    def spoken(self) -> str:
        return ": ".join(filter(None, (self.caption, " ".join(self.lines))))

    def draw(self, painter: QPainter, rect: QRect, hot: bool) -> None:
        paint.box(painter, rect, self.tone.wash, "line" if hot else None, radius=5)
        line = QRect(rect.x() + 6, rect.y() + PADDING, self.indent - 10, LINE_HEIGHT)
        if self.tone.icon:
            paint.icon(painter, paint.left_part(line, 16), self.tone.icon, self.tone.color, 14)
        paint.text(painter, line.adjusted(20, 0, 0, 0), self.caption, self.tone.color, 11, paint.MEDIUM)
        line = QRect(rect.x() + self.indent, line.y(), rect.width() - self.indent, LINE_HEIGHT)
        for place, text in enumerate(self.lines, 1):
            is_the_remark = self.has_a_remark and place == len(self.lines)
            paint.text(painter, line, text, "muted" if is_the_remark else self.ink, SIZE, self.weight)
            line.translate(0, LINE_HEIGHT)


class Rows(Canvas):
    """It scrolls by whole rows, and builds only those in sight. Each row's first spot says how high it is."""

    def __init__(self) -> None:
        super().__init__("card")
        self.scroller = Scroller(self, 2, _MARGIN, _MARGIN)

    def count(self) -> int:
        raise NotImplementedError

    def row(self, index: int, left: int, top: int, width: int) -> list[Spot]:
        raise NotImplementedError

    def build(self) -> Iterator[Spot]:
        bounds = self.bounds
        yield Spot("back", bounds, shapes.Backdrop("well"))
        width = bounds.width() - 2 * _MARGIN - Scroller.WIDTH
        last_in_sight, room = 0, bounds.height() - 2 * _MARGIN
        for index in reversed(range(self.count())):
            room -= self.row(index, _MARGIN, 0, width)[0].rect.bottom() + 1 + _GAP
            if room < 0:
                break
            last_in_sight += 1
        top = _MARGIN
        for index in range(self.scroller.first_row(self.count(), max(1, last_in_sight)), self.count()):
            if top > bounds.height():
                break
            spots = self.row(index, _MARGIN, top, width)
            top = spots[0].rect.bottom() + 1 + _GAP
            yield from spots

    def wheelEvent(self, event: QWheelEvent) -> None:
        for _row in range(3):
            self.scroller.wheel(event)

    def scroll_to(self, index: int) -> None:
        self.scroller.bar.setValue(index)
