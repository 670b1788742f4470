"""Drawing on paper: dark on white whatever the theme, with icons as outlines and not as pixels."""

from collections.abc import Callable
from math import ceil

from PySide6.QtCore import QByteArray, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter
from PySide6.QtSvg import QSvgRenderer

from companion.ui.kit.look import icons, paint
from companion.ui.kit.look.theme import THEMES
from companion.ui.parts.colors import KIND_ROLES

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


def _flags(text: str, width: int, size: int, weight: int) -> int:
    """A word is broken only if it is wider than a whole line."""
    metrics = QFontMetricsF(paint.font(size, weight))
    is_too_wide = any(metrics.horizontalAdvance(word) > width for word in set(text.split()))
    return _WRAPPED | Qt.TextFlag.TextWrapAnywhere.value * is_too_wide


def height_of(text: str, width: int, size: int, weight: int = paint.REGULAR) -> int:
    if not text:
        return 0
    room, flags = QRectF(0, 0, width, 1e6), _flags(text, width, size, weight)
    return ceil(QFontMetricsF(paint.font(size, weight)).boundingRect(room, flags, text).height())


def paragraph(
    painter: QPainter,
    rect: QRect,
    text: str,
    size: int,
    smallest: int = 8,
    ink: str = BLACK,
    centred: bool = False,
    weight: int = paint.REGULAR,
) -> None:
    """Wrapped, then made smaller, and only then cut short with an ellipsis."""

    def fits(words: str, tried: int) -> bool:
        return height_of(words, rect.width(), tried, weight) <= rect.height()

    size = next((tried for tried in range(size, smallest, -1) if fits(text, tried)), smallest)
    while len(text) > 1 and not fits(text, size):
        text = text[: len(text) * 9 // 10 - 1].rstrip() + "…"
    painter.setFont(paint.font(size, weight))
    painter.setPen(QColor(ink))
    flags = _flags(text, rect.width(), size, weight)
    painter.drawText(rect, flags | Qt.AlignmentFlag.AlignHCenter.value * centred, text)
