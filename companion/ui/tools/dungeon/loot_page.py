"""One loot table: its items with their weights, and a button that rolls it."""

from functools import partial
from itertools import chain

from PySide6.QtWidgets import QWidget

from companion.model.rules.dungeon import SetLootTable
from companion.model.state.item import ItemSpec
from companion.model.state.scene import LootRow, LootTable
from companion.reading.fields import Typed
from companion.text.language import _
from companion.ui.desk.desk import Desk
from companion.ui.kit.controls import Field, Label, PromptField, column
from companion.ui.kit.lists import ListRow, RowButton
from companion.ui.parts.forms.item import ItemEditor
from companion.ui.parts.listing import Listing
from companion.ui.parts.typed import add_typed
from companion.ui.tools.dungeon.scene_page import item_row, removable


class LootPage(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self.table = LootTable(id="?", name="?")
        self.name = Field(_("Name"))
        self.name.editingFinished.connect(self.commit)
        empty = _("Type a name below, or drag one from the library.")
        self.rows = Listing(desk, self._describe, empty, self._landing)
        self.new_item = PromptField(_("New item…"), self._add)
        desk.tools.complete(self.new_item, "item")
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
        def read() -> Typed:
            typed = self._desk.tools.reader.items(text)
            rows = (LootRow(item=thing) for thing in typed.things if isinstance(thing, ItemSpec))
            return typed._replace(commands=[self._with((*self.table.rows, *rows))] if typed.things else [])

        self._desk.note_widget(self.new_item)
        is_added = bool(text) and add_typed(self._desk, read)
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

    def _edit(self, opened: LootRow) -> None:
        """The page may show another table by the time that the editor is answered."""
        desk, table_id = self._desk, self.table.id

        def find() -> tuple[LootTable, int]:
            """Rows have no ids. One that is gone comes back at the end, with what was typed."""
            table = desk.campaign.loot_table(table_id)
            same = (place for place, row in enumerate(table.rows) if row.item is opened.item)
            namesakes = (place for place, row in enumerate(table.rows) if row.item.name == opened.item.name)
            place = next(chain(same, namesakes), len(table.rows))
            return table if table.rows[place:] else table.but(rows=(*table.rows, opened)), place

        def now() -> ItemSpec:
            table, place = find()
            return table.rows[place].item

        def save(item: ItemSpec) -> None:
            table, place = find()
            rows = (*table.rows[:place], table.rows[place].but(item=item), *table.rows[place + 1 :])
            if rows != desk.campaign.loot_table(table_id).rows:
                desk.run_or_refuse(SetLootTable(id=table_id, name=table.name, rows=rows))

        ItemEditor(self, now, save).present()

    def _describe(self, place: int) -> ListRow:
        row = self.table.rows[place]
        share = row.weight / sum(other.weight for other in self.table.rows)
        tail = _("weight {weight} · {share:.0%}").format(weight=row.weight, share=share)
        less = partial(self._replace, row, weight=max(1, row.weight - 1))
        more = partial(self._replace, row, weight=row.weight + 1)
        return removable(
            item_row(row.item, tail),
            partial(self._edit, row),
            partial(self._replace, row),
            RowButton("ui/minus", _("Less often"), less),
            RowButton("ui/plus", _("More often"), more),
        )
