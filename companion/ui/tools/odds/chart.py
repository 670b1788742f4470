"""A distribution as bars."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QPainter

from companion.model.questions.distribution import Distribution
from companion.text.language import _
from companion.text.words import decimals, minus
from companion.ui.kit.canvas import Canvas
from companion.ui.kit.look import paint, shapes
from companion.ui.kit.look.scale import px
from companion.ui.kit.plain import tooltip
from companion.ui.kit.spot import Spot

_MOST_BARS = 60
_WIDEST_BAR = 46
_INVISIBLE = 0.002  # Of the tallest bar. A long tail below it is left off.
_AXIS = 18


def chance_text(chance: float) -> str:
    """Never rounds the possible to 0% or the uncertain to 100%."""
    if 0 < chance < 0.001 or 0.999 < chance < 1 - 1e-12:
        return decimals("<0.1%" if chance < 0.5 else ">99.9%")
    return decimals(f"{chance * 100:.1f}".removesuffix(".0")) + "%"


class _Bar(NamedTuple):
    share: float
    above: str
    below: str

    @property
    def spoken(self) -> str:
        return ""

    def draw(self, painter: QPainter, rect: QRect, hot: bool) -> None:
        height = max(round((rect.height() - 2 * _AXIS) * self.share), 1 if self.share else 0)
        bar = QRect(rect.x() + 1, rect.bottom() - _AXIS - height, rect.width() - 2, height)
        paint.box(painter, bar, "gold", radius=2)
        paint.text(
            painter,
            QRect(rect.x(), bar.y() - _AXIS, rect.width(), _AXIS),
            self.above,
            "muted",
            10,
            align=paint.CENTER,
        )
        paint.text(
            painter,
            QRect(rect.x() - 30, rect.bottom() - _AXIS + 2, rect.width() + 60, _AXIS - 2),
            self.below,
            "text",
            11,
            align=paint.CENTER,
        )


class Chart(Canvas):
    def __init__(self) -> None:
        super().__init__()
        self.distribution: Distribution | None = None
        self._instead = ""
        self.setMinimumHeight(px(130))
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)

    def plot(self, distribution: Distribution | None, instead: str = "") -> None:
        self.distribution, self._instead = distribution, instead
        self.refresh()
        self.update()  # A bar's number may stand out of its spot.

    def build(self) -> Iterator[Spot]:
        found = self.distribution
        if not (found and found.chances):
            text = _("Too many outcomes to chart.") if found else self._instead
            yield Spot(
                "empty", self.bounds, shapes.Caption(text, "muted", 13, paint.REGULAR, paint.CENTER, 2)
            )
            return
        tallest = max(found.chances.values())
        seen = [value for value, chance in found.chances.items() if chance >= tallest * _INVISIBLE]
        step = -(-(seen[-1] - seen[0] + 1) // _MOST_BARS)
        groups = [range(low, low + step) for low in range(seen[0], seen[-1] + 1, step)]
        chances = [sum(found.chances.get(value, 0) for value in group) for group in groups]
        width = max(3, min(_WIDEST_BAR, (self.bounds.width() - 16) // len(groups)))
        left = (self.bounds.width() - width * len(groups)) // 2
        every = -(-(max(paint.width_of(str(value), 11) for value in (seen[0], seen[-1])) + 6) // width)
        for index, (group, chance) in enumerate(zip(groups, chances, strict=True)):
            above = f"{chance:.0%}" if width >= 26 and chance >= 0.005 else ""
            looks = _Bar(chance / max(chances), above, "" if index % every else minus(group[0]))
            rect = QRect(left + index * width, 0, width, self.bounds.height())
            yield Spot(f"bar:{index}", rect, looks, tip=partial(_tip, found, group, chance))


def _tip(found: Distribution, group: range, chance: float) -> str:
    values = minus(group[0]) + (f"…{minus(group[-1])}" if len(group) > 1 else "")
    more = _("{value} or more: {chance}")
    less = _("{value} or less: {chance}")
    return tooltip(
        f"{values}: {chance_text(chance)}",
        more.format(value=minus(group[0]), chance=chance_text(found.at_least(group[0]))),
        less.format(value=minus(group[-1]), chance=chance_text(found.at_most(group[-1]))),
    )
