"""Items and spells as cards to cut out: nine to a page, each the size of a playing card."""

from collections.abc import Sequence

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from companion.model.state.item import ItemSpec
from companion.reading.guess import item_icon
from companion.text.things import item_facts
from companion.text.words import kind_name
from companion.ui.kit.look import paint
from companion.ui.tools.paper import ink

CARDS_PER_PAGE = 9
_WIDTH, _HEIGHT = 238, 333  # 63 × 88 mm
_LARGEST_ICON, _SMALLEST_ICON, _TALLEST_NAME, _GAP = 84, 24, 64, 6
_WORDS, _SMALLEST_WORDS = 12, 8


def _height_of_words(item: ItemSpec, width: int, size: int) -> int:
    gap = _GAP if item.description and item.lore else 0
    return ink.height_of(item.description, width, size) + gap + ink.height_of(item.lore, width, size)


def _draw_words(painter: QPainter, room: QRect, item: ItemSpec) -> None:
    """Its rule words, and its lore in what they leave. Both shrink before the lore is cut short."""
    sizes = range(_WORDS, _SMALLEST_WORDS, -1)
    fitting = (size for size in sizes if _height_of_words(item, room.width(), size) <= room.height())
    size = next(fitting, _SMALLEST_WORDS)
    ink.paragraph(painter, room, item.description, size, centred=True)
    if item.description:
        room = room.adjusted(0, ink.height_of(item.description, room.width(), size) + _GAP, 0, 0)
    if room.height() >= ink.height_of("…", room.width(), size):
        ink.paragraph(painter, room, item.lore, size, ink=ink.GREY, centred=True)


def _draw_card(painter: QPainter, rect: QRect, item: ItemSpec) -> None:
    tint = ink.kind_ink(item.kind)
    painter.setPen(QPen(QColor(ink.RULE), 0.5, Qt.PenStyle.DashLine))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawRect(rect)
    paint.box(painter, rect.adjusted(10, 10, -10, -10), None, tint, radius=10)
    x, y, width = rect.x() + 20, rect.y(), _WIDTH - 40
    paint.text(
        painter, QRect(x, y + 18, width, 18), kind_name(item.kind), tint, 12, paint.MEDIUM, paint.CENTER
    )
    name_size = next(
        (
            size
            for size in range(19, 10, -1)
            if ink.height_of(item.name, width, size, paint.BOLD) <= _TALLEST_NAME
        ),
        10,
    )
    facts = " · ".join(item_facts(item, whole=bool(item.ammo)))
    headings = ((item.name, name_size, paint.BOLD), (facts, 13, paint.MEDIUM))
    heights = [ink.height_of(text, width, size, weight) for text, size, weight in headings]
    top, bottom = y + 40, rect.bottom() - 16
    # The words come first, and the icon gets what they leave.
    spare = bottom - top - sum(heights) - _height_of_words(item, width, _WORDS) - 3 * _GAP
    if spare >= _SMALLEST_ICON:
        side = min(spare, _LARGEST_ICON)
        top += min(spare - side, 8)
        ink.icon(painter, QRect(rect.center().x() - side // 2, top, side, side), item_icon(item), tint)
        top += side + _GAP
    for (text, size, weight), height in zip(headings, heights, strict=True):
        ink.paragraph(painter, QRect(x, top, width, height), text, size, size, centred=True, weight=weight)
        top += height + _GAP
    _draw_words(painter, QRect(x, top, width, bottom - top), item)


def draw_cards(items: Sequence[ItemSpec], painter: QPainter) -> None:
    left, top = (ink.PAGE.width() - 3 * _WIDTH) // 2, (ink.PAGE.height() - 3 * _HEIGHT) // 2
    credit = QRect(0, ink.PAGE.height() - 16, ink.PAGE.width(), 14)
    paint.text(painter, credit, "game-icons.net · CC BY 3.0", ink.RULE, 9, align=paint.CENTER)
    for index, item in enumerate(items):
        _draw_card(
            painter, QRect(left + index % 3 * _WIDTH, top + index // 3 * _HEIGHT, _WIDTH, _HEIGHT), item
        )
