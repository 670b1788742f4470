"""Where each part of a sheet lies. It depends on the sheet's size alone, so nothing moves during play."""

from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QRect

from companion.model.basics.values import CHECK_STATS, SLOT_AREAS, SLOTS, SlotArea
from companion.ui.kit.look import paint

NARROWEST, NARROW = 110, 160
_ROOMY_HEIGHT = 480
_LOWEST_SLOT, _TALLEST_SLOT = 20, 56
_STAT_WIDTH = 29


class _Heights(NamedTuple):
    health: int
    chips: int
    stats: int
    heading: int
    gap: int


_ROOMY = _Heights(health=24, chips=20, stats=44, heading=19, gap=3)
_LOW = _Heights(health=21, chips=17, stats=36, heading=14, gap=2)
_STATS_IN_TWO_ROWS = 60


class SheetLayout(NamedTuple):
    """`stats` is the whole of `stat_cells`, where a roll call or a rescue stands in their place."""

    health: QRect
    conditions: QRect
    stats: QRect
    stat_cells: list[QRect]
    headings: dict[SlotArea, QRect]
    slots: dict[SlotArea, list[QRect]]
    footer: QRect


def _slot_cells(top: int, width: int, height: int, gap: int) -> list[QRect]:
    """Ten equal cells: two columns, or five where the sheet is too low for that."""
    columns = 2 if height >= 5 * _LOWEST_SLOT + 4 * gap else 5
    rows = SLOTS // columns
    across = gap + 1 if width >= NARROW else 2
    cell_width = (width - across * (columns - 1)) // columns
    cell_height = min(_TALLEST_SLOT, (height - gap * (rows - 1)) // rows)
    return [
        QRect(column * (cell_width + across), top + row * (cell_height + gap), cell_width, cell_height)
        for row in range(rows)
        for column in range(columns)
    ]


@lru_cache(maxsize=16)
def sheet_layout(width: int, height: int) -> SheetLayout:
    """Its rectangles are shared, and must not be changed."""
    sizes = _ROOMY if height >= _ROOMY_HEIGHT else _LOW
    stat_rows = 2 if sizes is _ROOMY and width < len(CHECK_STATS) * _STAT_WIDTH else 1
    health = QRect(0, 0, width, sizes.health)
    conditions = QRect(0, health.bottom() + sizes.gap, width, sizes.chips)
    stats_height = _STATS_IN_TWO_ROWS if stat_rows == 2 else sizes.stats
    stats = QRect(0, conditions.bottom() + 1 + sizes.gap, width, stats_height)
    stat_cells = paint.cells(stats, len(CHECK_STATS) // stat_rows, stat_rows, 2 if width >= NARROW else 1)
    footer = QRect(0, height - sizes.chips, width, sizes.chips)

    top = stats.bottom() + 1
    grid_height = (footer.top() - sizes.gap - top) // len(SLOT_AREAS) - sizes.heading
    headings, slots = {}, {}
    for area in SLOT_AREAS:
        headings[area] = QRect(2, top + 1, width - 4, sizes.heading - 1)
        slots[area] = _slot_cells(top + sizes.heading, width, grid_height, sizes.gap)
        top = slots[area][-1].bottom() + 1 + sizes.gap - 2
    return SheetLayout(health, conditions, stats, stat_cells, headings, slots, footer)
