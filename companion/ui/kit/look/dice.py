"""Dice drawn in their own shapes."""

from functools import lru_cache
from math import cos, sin, tau
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QPainter, QPen, QPixmap, QPolygonF

from companion.ui.kit.look import paint
from companion.ui.kit.look.theme import color, theme_name


def _regular(corners: int) -> list[tuple[float, float]]:
    return [(sin(step * tau / corners), -cos(step * tau / corners)) for step in range(corners)]


# Corners around the centre, for a die two units across. Any other die, and a handful's sum, is a disc.
_OUTLINES: dict[int, list[tuple[float, float]]] = {
    4: [(0, -0.95), (1, 0.85), (-1, 0.85)],
    6: [(-0.76, -0.76), (0.76, -0.76), (0.76, 0.76), (-0.76, 0.76)],
    8: _regular(4),
    10: [(0, -1), (0.95, -0.15), (0.8, 0.45), (0, 1), (-0.8, 0.45), (-0.95, -0.15)],
    12: [(x, y + 0.08) for x, y in _regular(5)],
    20: _regular(6),
}


@lru_cache(maxsize=64)
def _blank(sides: int, size: int, scale: float, _theme: str, fill: str, border: str, dashed: bool) -> QPixmap:
    """Slanting edges are slow to draw, and quick to copy."""
    picture = paint.clear_picture(size, size, scale)
    centre, radius = QPointF(size / 2, size / 2), size / 2 - 1
    pen = QPen(color(border), 1.3, Qt.PenStyle.DashLine if dashed else Qt.PenStyle.SolidLine)
    pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
    with QPainter(picture) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(pen)
        painter.setBrush(color(fill))
        if sides in _OUTLINES:
            painter.drawPolygon(QPolygonF([centre + QPointF(x, y) * radius for x, y in _OUTLINES[sides]]))
        else:
            painter.drawEllipse(QRectF(1, 1, size - 2, size - 2))
    return picture


class DieLook(NamedTuple):
    """`sides` is 0 for the sum of several. One that `is_awaited` has no face yet."""

    sides: int
    text: str
    role: str = ""
    is_awaited: bool = False

    @property
    def spoken(self) -> str:
        return self.text

    def draw(self, painter: QPainter, rect: QRect, hot: bool) -> None:
        size = min(rect.width(), rect.height())
        square = QRect(0, 0, size, size)
        square.moveCenter(rect.center())
        fill = "hover" if hot else f"{self.role}_wash" if self.role else "tile"
        scale = paint.density(painter)
        blank = _blank(self.sides, size, scale, theme_name(), fill, self.role or "faint", self.is_awaited)
        paint.copy(painter, square.x(), square.y(), blank)
        if self.sides == 4:
            square.setTop(square.top() + size // 4)
        text_size = (
            max(11, size * 2 // 5) if len(self.text) < 3 and self.text[0] != "d" else max(9, size * 3 // 10)
        )
        ink = (self.role or "muted") if self.is_awaited else "text"
        paint.text(painter, square, self.text, ink, text_size, paint.BOLD, paint.CENTER)
