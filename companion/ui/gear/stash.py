"""The party's stash, and the field where new loot is typed."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QRect
from PySide6.QtGui import QWheelEvent

from companion.model.rules.play import Command
from companion.model.state.campaign import Whereabouts
from companion.text.language import _
from companion.text.words import area_name
from companion.ui import tools
from companion.ui.dragging import DeskCanvas, Payload
from companion.ui.gear.handling import item_spot, landing_command, new_item
from companion.ui.gear.typed import add_typed_items
from companion.ui.look import paint, shapes
from companion.ui.widgets.canvas import RowScroller, Spot
from companion.ui.widgets.controls import EntryField
from companion.ui.widgets.dock import CardDock, PanelTitle
from companion.ui.widgets.menu import Menu

if TYPE_CHECKING:
    from companion.ui.desk import Desk

_TILE_WIDTH, _ROW_HEIGHT = 94, 35


class Pile(DeskCanvas):
    def __init__(self, desk: "Desk") -> None:
        super().__init__(desk)
        self._scroller = RowScroller(self)
        self.setMinimumHeight(_ROW_HEIGHT - 3)

    def build(self) -> Iterator[Spot]:
        # The newest first, so that what was just typed or dropped is in sight.
        stash = self.desk.campaign.stash[::-1]
        if not stash:
            hint = _("The party's shared things lie here. Type a name below, or drag one in.")
            yield Spot("hint", self.rect(), shapes.label, (hint, "muted", 12, paint.REGULAR, paint.CENTER, 2))
        columns, in_sight = max(1, self.width() // _TILE_WIDTH), max(1, (self.height() + 3) // _ROW_HEIGHT)
        rows = -(-len(stash) // columns)
        first = self._scroller.first_row(rows, in_sight) * columns
        width = self.width() - (RowScroller.WIDTH + 1 if rows > in_sight else 0)
        cells = paint.cells(QRect(0, 0, width, in_sight * _ROW_HEIGHT - 3), columns, in_sight)
        for cell, item in zip(cells, stash[first:], strict=False):
            yield item_spot(self, f"item:{item.id}", cell, Whereabouts(item, "stash", 0))

    def drop_command(self, payload: Payload, key: str) -> Command | None:
        return landing_command(self.desk, payload, "stash", None, None)

    def wheelEvent(self, event: QWheelEvent) -> None:
        self._scroller.wheel(event)


class StashDock(CardDock):
    def __init__(self, desk: "Desk") -> None:
        super().__init__("stash", area_name("stash"))
        self._desk = desk
        self.pile = Pile(desk)
        self.field = EntryField(_("New item…"), self._add)
        tools.complete_from_library(desk, self.field, "item")
        self.fill(PanelTitle(area_name("stash"), self._fill_menu), self.pile, self.field)

    def _add(self, text: str) -> bool:
        self._desk.note_widget(self.field)
        return add_typed_items(self._desk, text)

    def _fill_menu(self, menu: Menu) -> None:
        menu.add(_("New item, in detail…"), partial(new_item, self._desk), "ui/plus")
        tools.add_stash_entries(self._desk, menu)
        menu.addSeparator()
        self.add_dock_entries(menu)

    def sync(self) -> None:
        self.pile.refresh_for(self._desk.campaign.stash)

    def light(self) -> None:
        dragged = self._desk.dragged
        command = self.pile.drop_command(dragged, "") if dragged is not None else None
        self.set_outline("good_line" if command else None)
