"""The stash's items, as tiles that scroll."""

from collections.abc import Iterator

from PySide6.QtCore import QRect
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QWidget

from companion.model.rules.play import Command
from companion.model.state.campaign import Whereabouts
from companion.text.words import area_name
from companion.ui.desk.desk import Desk
from companion.ui.desk.dragging import DeskCanvas
from companion.ui.desk.payload import Payload
from companion.ui.kit.canvas import Scroller
from companion.ui.kit.look import paint, shapes
from companion.ui.kit.look.scale import px, rect_in_pixels
from companion.ui.kit.spot import Spot
from companion.ui.parts.gear.handling import item_spots, landing_command

_TILE_WIDTH, _ROW_HEIGHT, _FIELD_CELLS = 94, 39, 2


class Pile(DeskCanvas):
    """A `field` takes the last two cells."""

    def __init__(self, desk: Desk, hint: str, field: QWidget | None = None) -> None:
        super().__init__(desk)
        self._hint, self._field = hint, field
        if field:
            field.setParent(self)
        self.setAccessibleName(area_name("stash"))
        self._scroller = Scroller(self, bottom=_ROW_HEIGHT if field else 0)
        self.setMinimumHeight(px(_ROW_HEIGHT - 3))

    def build(self) -> Iterator[Spot]:
        # The newest first, so that what was just typed or dropped is in sight.
        stash = self.desk.campaign.stash[::-1]
        columns, rows = (
            max(1, self.bounds.width() // _TILE_WIDTH),
            max(1, (self.bounds.height() + 9) // _ROW_HEIGHT),
        )
        cells = paint.cells(
            QRect(0, 0, self.bounds.width(), min(self.bounds.height(), rows * _ROW_HEIGHT - 3)), columns, rows
        )
        if self._field:
            taken = min(_FIELD_CELLS, columns)
            self._field.setGeometry(rect_in_pixels(cells[-taken] | cells[-1]))
            del cells[-taken:]
        if not stash and cells:
            first_row = cells[0] | cells[min(columns, len(cells)) - 1]
            yield Spot("hint", first_row, shapes.Caption(self._hint, align=paint.CENTER, lines=2))
        steps = -(-max(0, len(stash) - len(cells)) // columns)
        first = self._scroller.first_row(steps + 1, 1) * columns
        if steps:
            for cell in cells[columns - 1 :: columns]:
                cell.setRight(cell.right() - Scroller.WIDTH)
        for cell, item in zip(cells, stash[first:], strict=False):
            yield from item_spots(self, f"item:{item.id}", cell, Whereabouts(item, "stash", 0))

    def drop_command(self, payload: Payload, key: str) -> Command | None:
        return landing_command(self.desk, payload, "stash", None, None)

    def wheelEvent(self, event: QWheelEvent) -> None:
        self._scroller.wheel(event)
