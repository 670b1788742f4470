"""Items and spells as cards to cut out: nine to a page, each the size of a playing card."""

from collections.abc import Sequence

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from companion.model.item import ItemSpec
from companion.text.guess import item_icon
from companion.text.things import item_facts
from companion.text.words import kind_name
from companion.ui.look import paint
from companion.ui.paper import ink

CARDS_PER_PAGE = 9
_WIDTH, _HEIGHT = 238, 333  # 63 × 88 mm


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
    ink.icon(painter, QRect(rect.center().x() - 42, y + 44, 84, 84), item_icon(item), tint)
    paint.text(
        painter, QRect(x, y + 136, width, 46), item.name, ink.BLACK, 19, paint.BOLD, paint.CENTER, lines=2
    )
    facts = " · ".join(item_facts(item))
    paint.text(
        painter, QRect(x, y + 182, width, 42), facts, ink.BLACK, 13, paint.MEDIUM, paint.CENTER, lines=3
    )
    ink.paragraph(
        painter, QRect(x + 2, y + 230, width - 4, _HEIGHT - 246), item.description, 12, centred=True
    )


def draw_cards(items: Sequence[ItemSpec], painter: QPainter) -> None:
    left, top = (ink.PAGE.width() - 3 * _WIDTH) // 2, (ink.PAGE.height() - 3 * _HEIGHT) // 2
    credit = QRect(0, ink.PAGE.height() - 16, ink.PAGE.width(), 14)
    paint.text(painter, credit, "game-icons.net · CC BY 3.0", ink.RULE, 9, align=paint.CENTER)
    for index, item in enumerate(items):
        _draw_card(
            painter, QRect(left + index % 3 * _WIDTH, top + index // 3 * _HEIGHT, _WIDTH, _HEIGHT), item
        )
