"""Drawings that several canvases use for their spots."""

from typing import NamedTuple

from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter

from companion.ui.kit.look import paint
from companion.ui.kit.plain import spoken_list

CHIP_TEXT = 11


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

    @property
    def width(self) -> int:
        """That it needs."""
        if not self.text:
            return 24
        tail = paint.width_of(self.tail, CHIP_TEXT, paint.BOLD) + 4 if self.tail else 0
        return paint.width_of(self.text, CHIP_TEXT, paint.MEDIUM) + (27 if self.icon else 12) + tail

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


class ButtonColors(NamedTuple):
    fill: str | None
    hot_fill: str | None
    ink: str
    border: str | None = None


BUTTON_LOOKS = {
    "plain": ButtonColors("tile", "hover", "text"),
    "raised": ButtonColors("raised", "hover", "text"),
    "flat": ButtonColors(None, "hover", "text"),
    "quiet": ButtonColors(None, "hover", "muted"),
    "outline": ButtonColors(None, "hover", "muted", "line"),
    "blank": ButtonColors(None, "hover", "text", "line"),
    "sunk": ButtonColors("well", "hover", "muted"),
    "option": ButtonColors("tile", "hover", "muted"),
    "primary": ButtonColors("gold", "gold_hover", "on_gold"),
    "offer": ButtonColors("accent_wash", "accent_wash", "accent"),
    "picked": ButtonColors("accent_wash", "accent_wash", "accent", "accent"),
    "harm": ButtonColors("bad", "bad", "on_color"),
    "help": ButtonColors("good", "good", "on_color"),
    "off": ButtonColors(None, None, "faint"),
}
_ICON_ROOM = 21


class PushButton(NamedTuple):
    """`tail` follows its text in a quieter ink. Its icon has the ink of its text, unless it has a role."""

    text: str
    icon: str | None = None
    look: str = "plain"
    size: int = 13
    tail: str = ""
    icon_role: str = ""

    @property
    def spoken(self) -> str:
        return spoken_list(self.text, self.tail)

    @property
    def _tail_width(self) -> int:
        return paint.width_of(self.tail, self.size - 1) + 5 if self.tail else 0

    @property
    def _content_width(self) -> int:
        text = paint.width_of(self.text, self.size, paint.MEDIUM)
        return (_ICON_ROOM if self.icon else 0) + text + self._tail_width

    @property
    def width(self) -> int:
        """That it needs."""
        return self._content_width + 18 if self.text else 30

    def draw(self, painter: QPainter, rect: QRect, hot: bool) -> None:
        fill, hot_fill, ink, border = BUTTON_LOOKS[self.look]
        paint.box(painter, rect, hot_fill if hot else fill, ink if hot and fill == hot_fill else border)
        icon_role = self.icon_role or ("muted" if ink == "text" else ink)
        if self.icon and not self.text:
            paint.icon(painter, rect, self.icon, icon_role, 16)
            return
        margin = max(2, (rect.width() - self._content_width) // 2)
        inner = rect.adjusted(margin, 0, -margin, 0)
        if self.icon:
            paint.icon(painter, paint.left_part(inner, 16), self.icon, icon_role, self.size + 2)
            inner.setLeft(inner.left() + _ICON_ROOM)
        paint.text(painter, inner, self.tail, "muted", self.size - 1, align=paint.RIGHT)
        inner.setWidth(inner.width() - self._tail_width)
        paint.text(painter, inner, self.text, ink, self.size, paint.MEDIUM, paint.CENTER)


class Backdrop(NamedTuple):
    fill: str
    border: str | None = None
    radius: int = 8

    @property
    def spoken(self) -> str:
        return ""

    def draw(self, painter: QPainter, rect: QRect, hot: bool) -> None:
        paint.stamp(painter, rect, self.fill, self.border, self.radius)


class Frame(NamedTuple):
    """Marks a part of another spot that can be clicked by itself."""

    role: str = "faint"

    @property
    def spoken(self) -> str:
        return ""

    def draw(self, painter: QPainter, rect: QRect, hot: bool) -> None:
        paint.box(painter, rect, None, "accent" if hot else self.role, radius=4)


class Dropdown(NamedTuple):
    """A text that may open a menu of other choices."""

    text: str
    weight: int
    has_menu: bool
    role: str = "text"
    size: int = 13

    @property
    def spoken(self) -> str:
        return self.text

    @property
    def width(self) -> int:
        """That it needs."""
        return paint.width_of(self.text, self.size, self.weight) + (18 if self.has_menu else 6)

    def draw(self, painter: QPainter, rect: QRect, hot: bool) -> None:
        paint.box(painter, rect, "hover" if hot else None)
        inner = rect.adjusted(3, 0, -15 if self.has_menu else -3, 0)
        paint.text(painter, inner, self.text, self.role, self.size, self.weight)
        if self.has_menu:
            paint.icon(painter, paint.right_part(rect, 18), "ui/chevron-down", "muted", 11)
