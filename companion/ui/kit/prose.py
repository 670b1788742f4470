"""Running text on a canvas, with stretches that can be clicked."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter

from companion.ui.kit.look import paint
from companion.ui.kit.look.theme import color
from companion.ui.kit.spot import Handler, Spot

_PADDING = 4
# Lines break before their links are known, so this share of each is left for the links' padding.
_SPARE = 0.05


class Clickable(NamedTuple):
    """The characters from `start` up to `end`. `role` is its colour, and `name` says what a click does."""

    start: int
    end: int
    role: str
    name: str
    click: Handler
    tip: Callable[[], str]


class TextLine(NamedTuple):
    """One line of a wrapped text, and where in that text it begins."""

    start: int
    text: str


@lru_cache(maxsize=1024)
def wrapped(paragraph: str, width: int, size: int) -> tuple[TextLine, ...]:
    """A word that is wider than a line is cut. An empty paragraph is one empty line."""
    metrics, room = paint.metrics(size), width * (1 - _SPARE)
    longest_word = max(1, int(room // size))
    lines, start, end = [], 0, 0
    for word in re.finditer(rf"\S{{1,{longest_word}}}", paragraph):
        if end > start and metrics.horizontalAdvance(paragraph[start : word.end()]) > room:
            lines.append(TextLine(start, paragraph[start:end]))
            start = word.start()
        end = word.end()
    return (*lines, TextLine(start, paragraph[start:end]))


def _draw(painter: QPainter, rect: QRect, text: str, role: str, size: int, weight: int, align: int) -> None:
    """Unlike `paint.text`, it keeps its size and its spaces."""
    painter.setFont(paint.font(size, weight))
    painter.setPen(color(role))
    painter.drawText(rect, align, text)


class LineLook(NamedTuple):
    """`runs` are the texts between its links, each with how far from the left it stands."""

    text: str
    runs: tuple[tuple[int, str], ...]
    role: str
    size: int

    @property
    def spoken(self) -> str:
        return self.text

    def draw(self, painter: QPainter, rect: QRect, hot: bool) -> None:
        for left, text in self.runs:
            _draw(
                painter, rect.adjusted(left, 0, 0, 0), text, self.role, self.size, paint.REGULAR, paint.LEFT
            )


class LinkLook(NamedTuple):
    text: str
    role: str
    size: int

    @property
    def spoken(self) -> str:
        return self.text

    def draw(self, painter: QPainter, rect: QRect, hot: bool) -> None:
        paint.box(painter, rect, f"{self.role}_wash", self.role if hot else None, radius=4)
        _draw(painter, rect, self.text, self.role, self.size, paint.MEDIUM, paint.CENTER)


def _pieces(line: TextLine, links: Sequence[Clickable]) -> Iterator[tuple[str, Clickable | None]]:
    place = 0
    for link in links:
        start, end = max(0, link.start - line.start), min(len(line.text), link.end - line.start)
        if start < end:
            yield line.text[place:start], None
            yield line.text[start:end], link
            place = end
    yield line.text[place:], None


def line_spots(
    key: str, line: TextLine, links: Sequence[Clickable], rect: QRect, size: int, role: str = "text"
) -> list[Spot]:
    """The line's own spot, and then one for each of the `links` that is on it, whole or in part."""
    pieces = list(_pieces(line, links))
    widths = [
        paint.metrics(size, paint.MEDIUM if link else paint.REGULAR).horizontalAdvance(text)
        for text, link in pieces
    ]
    sides = 2 * sum(link is not None for _text, link in pieces)
    padding = max(0, min(_PADDING, (rect.width() - sum(widths)) // max(1, sides)))
    height = min(rect.height(), size + 5)
    runs, spots, left = [], list[Spot](), 0
    for (text, link), width in zip(pieces, widths, strict=True):
        if link:
            width += 2 * padding
            box = QRect(rect.x() + left, rect.y() + (rect.height() - height) // 2, width, height)
            looks = LinkLook(text, link.role, size)
            spots.append(
                Spot(f"link {len(spots)} of {key}", box, looks, link.click, tip=link.tip, name=link.name)
            )
        else:
            runs.append((left, text))
        left += width
    return [Spot(key, rect, LineLook(line.text, tuple(runs), role, size)), *spots]
