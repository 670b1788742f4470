"""One loot table: its items with their weights, and a button that rolls it."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from companion.model.rules.dungeon import SetLootTable
from companion.model.state.item import ItemSpec
from companion.model.state.scene import LootRow, LootTable
from companion.text.language import _
from companion.ui import tools
from companion.ui.dungeon.scene_page import item_look, removable
from companion.ui.gear.editor import ItemEditor
from companion.ui.gear.typed import typed_item
from companion.ui.library.listing import Listed, Listing, RowButton
from companion.ui.widgets.controls import EntryField, Field, Label, column

if TYPE_CHECKING:
    from companion.ui.desk import Desk


class LootPage(QWidget):
    def __init__(self, desk: "Desk") -> None:
        super().__init__()
        self._desk = desk
        self.table = LootTable(id="?", name="?")
        self.name = Field(_("Name"))
        self.name.editingFinished.connect(self.commit)
        empty = _("Type a name below, or drag one from the library.")
        self.rows = Listing(desk, self._describe, empty, self._landing)
        self.new_item = EntryField(_("New item…"), self._add)
        tools.complete_from_library(desk, self.new_item, "item")
        hint = _("A roll gives one item. Higher weights come up more often.")
        layout = column(self.name, Label(hint, "muted"), self.rows, self.new_item, spacing=8)
        layout.setStretchFactor(self.rows, 1)
        self.setLayout(layout)

    def show_table(self, table: LootTable) -> None:
        was, self.table = self.table, table
        if (was.id, was.name) != (table.id, table.name):
            self.name.setText(table.name)
        self.rows.show_things(range(len(table.rows)), None if was.id == table.id else 0)

    def _with(self, rows: tuple[LootRow, ...]) -> SetLootTable:
        return SetLootTable(id=self.table.id, name=self.name.text().strip() or self.table.name, rows=rows)

    def commit(self) -> bool:
        command = self._with(self.table.rows)
        return command.name == self.table.name or self._desk.run(command)

    def _landing(self, payload: object) -> SetLootTable | None:
        return (
            self._with((*self.table.rows, LootRow(item=payload))) if isinstance(payload, ItemSpec) else None
        )

    def _add(self, text: str) -> bool:
        def add() -> bool:
            return self._desk.run(self._with((*self.table.rows, LootRow(item=typed_item(self._desk, text)))))

        self._desk.note_widget(self.new_item)
        is_added = bool(text) and self._desk.attempt(add)
        self.rows.move_to(len(self.table.rows) - 1)
        return is_added

    def _replace(self, old: LootRow, **changes: object) -> None:
        """With no changes, the row is removed."""

        def replace() -> bool:
            rows = self.table.rows
            place = next((place for place, row in enumerate(rows) if row is old), None)
            new = (old.but(**changes),) if changes else ()
            return place is not None and self._desk.run(self._with((*rows[:place], *new, *rows[place + 1 :])))

        self._desk.attempt(replace)

    def _edit(self, row: LootRow) -> None:
        ItemEditor(self, row.item, lambda item: self._replace(row, item=item)).present()

    def _describe(self, place: int) -> Listed:
        row = self.table.rows[place]
        share = row.weight / sum(other.weight for other in self.table.rows)
        tail = _("weight {weight} · {share:.0%}").format(weight=row.weight, share=share)
        return removable(
            item_look(row.item, tail),
            row.item.description,
            partial(self._edit, row),
            partial(self._replace, row),
            RowButton(
                "ui/minus", _("Less often"), partial(self._replace, row, weight=max(1, row.weight - 1))
            ),
            RowButton("ui/plus", _("More often"), partial(self._replace, row, weight=row.weight + 1)),
        )
