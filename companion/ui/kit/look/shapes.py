"""Drawings that several canvases use for their spots."""

from typing import NamedTuple

from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter

from companion.ui.kit.look import paint
from companion.ui.kit.plain import spoken_list

CHIP_TEXT = 12


class Caption(NamedTuple):
    text: str
    role: str = "muted"
    size: int = 12
    weight: int = paint.REGULAR
    align: int = paint.LEFT
    lines: int = 1

    @property
    def spoken(self) -> str:
        return self.text

    def draw(self, painter: QPainter, rect: QRect, hot: bool) -> None:
        paint.text(
            painter,
            rect,
            self.text,
            "accent" if hot else self.role,
            self.size,
            self.weight,
            self.align,
            self.lines,
        )


class Glyph(NamedTuple):
    name: str
    role: str = "muted"
    size: int = 16

    @property
    def spoken(self) -> str:
        return ""

    def draw(self, painter: QPainter, rect: QRect, hot: bool) -> None:
        if hot:
            paint.box(painter, rect, "hover")
        paint.icon(painter, rect, self.name, self.role, self.size)


def chip_width(text: str, with_icon: bool = True) -> int:
    return paint.width_of(text, CHIP_TEXT, paint.MEDIUM) + (27 if with_icon else 12)


class Chip(NamedTuple):
    """A pill with an icon, a text, and a `tail` at its right end that is never elided."""

    text: str
    icon: str | None
    role: str
    fill: str = "tile"
    border: str | None = None
    tail: str = ""

    @property
    def spoken(self) -> str:
        return spoken_list(self.text, self.tail)

    def draw(self, painter: QPainter, rect: QRect, hot: bool) -> None:
        paint.box(
            painter, rect, self.fill, self.role if hot else self.border, radius=min(9, rect.height() / 2)
        )
        inner = rect.adjusted(6, 0, -6, 0)
        if self.icon:
            paint.icon(painter, QRect(rect.x() + 4, rect.y(), 15, rect.height()), self.icon, self.role, 14)
            inner.setLeft(rect.x() + 21)
        if self.tail:
            paint.text(painter, inner, self.tail, self.role, CHIP_TEXT, paint.BOLD, paint.RIGHT)
            inner.setRight(inner.right() - paint.width_of(self.tail, CHIP_TEXT, paint.BOLD) - 1)
        paint.text(painter, inner, self.text, self.role, CHIP_TEXT, paint.MEDIUM)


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


class PushButton(NamedTuple):
    text: str
    icon: str | None = None
    look: str = "plain"
    size: int = 13

    @property
    def spoken(self) -> str:
        return self.text

    def draw(self, painter: QPainter, rect: QRect, hot: bool) -> None:
        fill, hot_fill, role = BUTTON_LOOKS[self.look]
        paint.box(painter, rect, hot_fill if hot else fill, role if hot and fill == hot_fill else None)
        inner = rect.adjusted(4, 0, -4, 0)
        if self.icon:
            place = QRect(rect.x() + 8, rect.y(), 16, rect.height()) if self.text else rect
            paint.icon(painter, place, self.icon, "muted" if role == "text" else role, 16)
            inner.setLeft(rect.x() + 29)
        paint.text(
            painter,
            inner,
            self.text,
            role,
            self.size,
            paint.MEDIUM,
            paint.LEFT if self.icon else paint.CENTER,
        )


class Backdrop(NamedTuple):
    fill: str
    border: str | None = None

    @property
    def spoken(self) -> str:
        return ""

    def draw(self, painter: QPainter, rect: QRect, hot: bool) -> None:
        paint.box(painter, rect, self.fill, self.border, radius=8)


class Dropdown(NamedTuple):
    """A text that may open a menu of other choices."""

    text: str
    weight: int
    has_menu: bool

    @property
    def spoken(self) -> str:
        return self.text

    def draw(self, painter: QPainter, rect: QRect, hot: bool) -> None:
        paint.box(painter, rect, "hover" if hot else None)
        paint.text(painter, rect.adjusted(3, 0, -15, 0), self.text, "text", 13, self.weight)
        if self.has_menu:
            paint.icon(painter, paint.right_part(rect, 18), "ui/chevron-down", "muted", 11)
