"""The stash's items, as tiles that scroll."""

from collections.abc import Iterator

from PySide6.QtCore import QRect
from PySide6.QtGui import QWheelEvent

from companion.model.rules.play import Command
from companion.model.state.campaign import Whereabouts
from companion.text.words import area_name
from companion.ui.desk.desk import Desk
from companion.ui.desk.dragging import DeskCanvas
from companion.ui.desk.payload import Payload
from companion.ui.kit.canvas import Scroller
from companion.ui.kit.look import paint, shapes
from companion.ui.kit.look.scale import px
from companion.ui.kit.spot import Spot
from companion.ui.parts.gear.handling import item_spots, landing_command

_TILE_WIDTH, _ROW_HEIGHT = 94, 35


class Pile(DeskCanvas):
    def __init__(self, desk: Desk, hint: str) -> None:
        super().__init__(desk)
        self._hint = hint
        self.setAccessibleName(area_name("stash"))
        self._scroller = Scroller(self)
        self.setMinimumHeight(px(_ROW_HEIGHT - 3))

    def build(self) -> Iterator[Spot]:
        # The newest first, so that what was just typed or dropped is in sight.
        stash = self.desk.campaign.stash[::-1]
        if not stash:
            yield Spot(
                "hint", self.room, shapes.Caption(self._hint, "muted", 12, paint.REGULAR, paint.CENTER, 2)
            )
        columns, in_sight = (
            max(1, self.room.width() // _TILE_WIDTH),
            max(1, (self.room.height() + 3) // _ROW_HEIGHT),
        )
        rows = -(-len(stash) // columns)
        first = self._scroller.first_row(rows, in_sight) * columns
        width = self.room.width() - (Scroller.WIDTH + 1 if rows > in_sight else 0)
        cells = paint.cells(QRect(0, 0, width, in_sight * _ROW_HEIGHT - 3), columns, in_sight)
        for cell, item in zip(cells, stash[first:], strict=False):
            yield from item_spots(self, f"item:{item.id}", cell, Whereabouts(item, "stash", 0))

    def drop_command(self, payload: Payload, key: str) -> Command | None:
        return landing_command(self.desk, payload, "stash", None, None)

    def wheelEvent(self, event: QWheelEvent) -> None:
        self._scroller.wheel(event)
