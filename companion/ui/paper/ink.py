"""Drawing on paper: dark on white whatever the theme, with icons as outlines and not as pixels."""

from collections.abc import Callable

from PySide6.QtCore import QByteArray, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter
from PySide6.QtSvg import QSvgRenderer

from companion.ui.look import icons, paint
from companion.ui.look.theme import KIND_ROLES, THEMES

# A4 less 10 mm margins, at 96 to the inch.
PAGE = QRect(0, 0, 718, 1046)
BLACK, GREY, RULE = "#111111", "#555555", "#999999"
Page = Callable[[QPainter], None]
_WRAPPED = Qt.AlignmentFlag.AlignTop.value | Qt.TextFlag.TextWordWrap.value


def kind_ink(kind: str) -> str:
    return THEMES["light"][KIND_ROLES[kind]]


def icon(painter: QPainter, rect: QRect, name: str, ink: str) -> None:
    QSvgRenderer(QByteArray(icons.svg(name).replace(b"currentColor", ink.encode()))).render(
        painter, QRectF(rect)
    )


def frame(painter: QPainter, rect: QRect) -> None:
    paint.box(painter, rect, None, RULE)


def paragraph(
    painter: QPainter,
    rect: QRect,
    text: str,
    size: int,
    smallest: int = 8,
    ink: str = BLACK,
    centred: bool = False,
) -> None:
    """Wrapped, then made smaller, and only then cut short with an ellipsis."""

    def fits(words: str, tried: int) -> bool:
        room = QRectF(0, 0, rect.width(), 1e6)
        return QFontMetricsF(paint.font(tried)).boundingRect(room, _WRAPPED, words).height() <= rect.height()

    size = next((tried for tried in range(size, smallest, -1) if fits(text, tried)), smallest)
    while len(text) > 1 and not fits(text, size):
        text = text[: len(text) * 9 // 10 - 1].rstrip() + "…"
    painter.setFont(paint.font(size))
    painter.setPen(QColor(ink))
    painter.drawText(rect, _WRAPPED | Qt.AlignmentFlag.AlignHCenter.value * centred, text)
