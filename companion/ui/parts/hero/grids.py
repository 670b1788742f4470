"""Where a sheet's twenty slots lie, in whatever room it has."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QRect

from companion.model.basics.values import SLOT_AREAS, SLOTS
from companion.model.state.hero import Hero
from companion.model.state.item import Item
from companion.ui.kit.look import paint

NARROWEST, NARROW = 110, 160
HEADING = 18
_TALLEST_ROW = 112
# Below the first a name has only one line. The second is the least height of a line of folded slots.
_ROOMY_ROW, _FOLDED_ROW, _GAP = 29, 15, 3


def grid_columns(width: int, height: int) -> int:
    """For ten slots in this room: five large tiles, two columns, a list, or five bare icons."""
    if width >= 5 * 86:
        return 5
    if width >= NARROW and height >= 5 * 19:
        return 2
    if height >= 10 * 16:
        return 1
    return 2 if width >= 2 * 58 and height >= 5 * 17 else 5


class Grid(NamedTuple):
    top: int
    cells: list[QRect]


def _whole(room: QRect) -> Grid:
    top = room.y()
    room.setTop(top + HEADING)
    columns = grid_columns(room.width(), room.height())
    rows = SLOTS // columns
    room.setHeight(min(room.height(), rows * _TALLEST_ROW))
    return Grid(top, paint.cells(room, columns, rows, gap=_GAP if columns > 1 else 2))


def _rows_in_use(slots: Sequence[Item | None]) -> int:
    """Of two columns, and never none."""
    return max((slot // 2 + 1 for slot, item in enumerate(slots) if item), default=1)


def grids(hero: Hero, room: QRect) -> list[Grid]:
    """In a low sheet the empty rows at the end of each area fold to one line, which still takes drops."""
    whole = [_whole(half) for half in paint.cells(room, 1, 2, gap=1)]
    cell = whole[0].cells[0]
    used = [_rows_in_use(hero.slots(area)) for area in SLOT_AREAS]
    folded = sum(rows < SLOTS // 2 for rows in used)
    step = min(36, (room.height() - 2 * HEADING - folded * (_FOLDED_ROW + _GAP)) // sum(used))
    if cell.height() >= _ROOMY_ROW or room.width() < NARROW or step < _ROOMY_ROW + _GAP:
        return whole
    spare = room.height() - 2 * HEADING - sum(used) * step
    made, y, thin = [], room.y(), min(_ROOMY_ROW - _GAP, spare // max(1, folded) - _GAP)
    for rows in used:
        cells = paint.cells(QRect(0, y + HEADING, room.width(), rows * step - _GAP), 2, rows, _GAP)
        if rest := SLOTS - len(cells):
            line = QRect(0, cells[-1].bottom() + 1 + _GAP, room.width(), thin)
            cells += paint.cells(line, rest, 1, _GAP)
        made.append(Grid(y, cells))
        y = cells[-1].bottom() + 2
    return made
