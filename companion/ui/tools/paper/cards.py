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
    facts = " · ".join(item_facts(item))
    headings = ((item.name, name_size, paint.BOLD), (facts, 13, paint.MEDIUM))
    heights = [ink.height_of(text, width, size, weight) for text, size, weight in headings]
    top, bottom = y + 40, rect.bottom() - 16
    # The words come first, and the icon gets what they leave.
    spare = bottom - top - sum(heights) - ink.height_of(item.description, width, 12) - 3 * _GAP
    if spare >= _SMALLEST_ICON:
        side = min(spare, _LARGEST_ICON)
        top += min(spare - side, 8)
        ink.icon(painter, QRect(rect.center().x() - side // 2, top, side, side), item_icon(item), tint)
        top += side + _GAP
    for (text, size, weight), height in zip(headings, heights, strict=True):
        ink.paragraph(painter, QRect(x, top, width, height), text, size, size, centred=True, weight=weight)
        top += height + _GAP
    ink.paragraph(painter, QRect(x, top, width, bottom - top), item.description, 12, centred=True)


def draw_cards(items: Sequence[ItemSpec], painter: QPainter) -> None:
    left, top = (ink.PAGE.width() - 3 * _WIDTH) // 2, (ink.PAGE.height() - 3 * _HEIGHT) // 2
    credit = QRect(0, ink.PAGE.height() - 16, ink.PAGE.width(), 14)
    paint.text(painter, credit, "game-icons.net · CC BY 3.0", ink.RULE, 9, align=paint.CENTER)
    for index, item in enumerate(items):
        _draw_card(
            painter, QRect(left + index % 3 * _WIDTH, top + index // 3 * _HEIGHT, _WIDTH, _HEIGHT), item
        )
