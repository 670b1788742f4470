"""Drawings that several canvases use for their spots."""

from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter

from companion.ui.look import paint

CHIP_TEXT = 12


def label(
    painter: QPainter,
    rect: QRect,
    hot: bool,
    text: str,
    role: str = "muted",
    size: int = 12,
    weight: int = paint.REGULAR,
    align: int = paint.LEFT,
    lines: int = 1,
) -> None:
    paint.text(painter, rect, text, "accent" if hot else role, size, weight, align, lines)


def glyph(painter: QPainter, rect: QRect, hot: bool, name: str, role: str = "muted", size: int = 16) -> None:
    if hot:
        paint.box(painter, rect, "hover")
    paint.icon(painter, rect, name, role, size)


def chip_width(text: str, with_icon: bool = True) -> int:
    return paint.width_of(text, CHIP_TEXT, paint.MEDIUM) + (27 if with_icon else 12)


def chip(
    painter: QPainter,
    rect: QRect,
    hot: bool,
    text: str,
    icon: str | None,
    role: str,
    fill: str = "tile",
    border: str | None = None,
    tail: str = "",
) -> None:
    """A pill with an icon, a text, and a `tail` at its right end that is never elided."""
    paint.box(painter, rect, fill, role if hot else border, radius=min(9, rect.height() / 2))
    inner = rect.adjusted(6, 0, -6, 0)
    if icon:
        paint.icon(painter, QRect(rect.x() + 4, rect.y(), 15, rect.height()), icon, role, 14)
        inner.setLeft(rect.x() + 21)
    if tail:
        paint.text(painter, inner, tail, role, CHIP_TEXT, paint.BOLD, paint.RIGHT)
        inner.setRight(inner.right() - paint.width_of(tail, CHIP_TEXT, paint.BOLD) - 1)
    paint.text(painter, inner, text, role, CHIP_TEXT, paint.MEDIUM)


# A button's fill, its fill under the mouse, and its text.
BUTTON_LOOKS = {
    "plain": ("tile", "hover", "text"),
    "raised": ("raised", "hover", "text"),
    "flat": (None, "hover", "text"),
    "primary": ("gold", "gold_hover", "on_gold"),
    "offer": ("accent_wash", "accent_wash", "accent"),
    "off": (None, None, "faint"),
}


def button_width(text: str, with_icon: bool = False, size: int = 13) -> int:
    return paint.width_of(text, size, paint.MEDIUM) + (39 if with_icon else 18) if text else 30


def button(
    painter: QPainter,
    rect: QRect,
    hot: bool,
    text: str,
    icon: str | None = None,
    look: str = "plain",
    size: int = 13,
) -> None:
    fill, hot_fill, role = BUTTON_LOOKS[look]
    paint.box(painter, rect, hot_fill if hot else fill, role if hot and fill == hot_fill else None)
    inner = rect.adjusted(4, 0, -4, 0)
    if icon:
        place = QRect(rect.x() + 8, rect.y(), 16, rect.height()) if text else rect
        paint.icon(painter, place, icon, "muted" if role == "text" else role, 16)
        inner.setLeft(rect.x() + 29)
    paint.text(painter, inner, text, role, size, paint.MEDIUM, paint.LEFT if icon else paint.CENTER)


def panel(painter: QPainter, rect: QRect, hot: bool, fill: str, border: str | None = None) -> None:
    paint.box(painter, rect, fill, border, radius=8)


def pick(painter: QPainter, rect: QRect, hot: bool, text: str, weight: int, has_menu: bool) -> None:
    """A text that may open a menu of other choices."""
    paint.box(painter, rect, "hover" if hot else None)
    paint.text(painter, rect.adjusted(3, 0, -15, 0), text, "text", 13, weight)
    if has_menu:
        paint.icon(painter, paint.right_part(rect, 18), "ui/chevron-down", "muted", 11)
