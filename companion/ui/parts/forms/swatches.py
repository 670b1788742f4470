"""The heroes' colours, as a row to choose from."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QRect, Signal
from PySide6.QtGui import QPainter

from companion.model.state.hero import COLORS
from companion.text.language import _
from companion.ui.kit.canvas import Canvas
from companion.ui.kit.look import paint
from companion.ui.kit.look.scale import px
from companion.ui.kit.spot import Spot


class _Swatch(NamedTuple):
    color: str
    chosen: bool

    @property
    def spoken(self) -> str:
        return ""

    def draw(self, painter: QPainter, rect: QRect, hot: bool) -> None:
        paint.box(painter, rect, None, "text" if self.chosen else "faint" if hot else None, radius=13)
        paint.box(painter, rect.adjusted(3, 3, -3, -3), self.color, radius=10)


class Swatches(Canvas):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.color = COLORS[0]
        self.setFixedSize(px(30 * len(COLORS)), px(26))

    def held(self) -> str:
        return self.color

    def hold(self, color: str) -> None:
        self.color = color
        self.refresh()

    def _choose(self, color: str) -> None:
        self.hold(color)
        self.changed.emit()

    def build(self) -> Iterator[Spot]:
        for index, color in enumerate(COLORS):
            looks = _Swatch(color, color == self.color)
            yield Spot(
                color,
                QRect(30 * index, 0, 26, 26),
                looks,
                partial(self._choose, color),
                name=f"{_('Color')} {index + 1}",
                checked=color == self.color,
            )
