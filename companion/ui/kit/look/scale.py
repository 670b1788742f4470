"""Every size follows from the font. Sizes are written in units: the pixels that they take at the usual font.

A canvas lays out and draws in units, and is scaled as a whole. Qt's own widgets take `px(units)`.
"""

from PySide6.QtCore import QPoint, QRect, QRectF

USUAL_TEXT = 13
TEXT_SIZES = (USUAL_TEXT, 15, 17)

_zoom = 1.0


def set_text_size(size: int) -> None:
    global _zoom
    _zoom = size / USUAL_TEXT


def zoom() -> float:
    return _zoom


def px(units: int) -> int:
    return round(units * _zoom)


def in_units(pixels: int) -> int:
    """Rounded, so that a widget of `px(n)` has room for n."""
    return round(pixels / _zoom)


def point_in_units(point: QPoint) -> QPoint:
    return QPoint(int((point.x() + 0.5) / _zoom), int((point.y() + 0.5) / _zoom))


def rect_in_pixels(rect: QRect) -> QRect:
    """All the pixels that it touches."""
    if _zoom == 1:
        return rect
    return QRectF(
        rect.x() * _zoom, rect.y() * _zoom, rect.width() * _zoom, rect.height() * _zoom
    ).toAlignedRect()
