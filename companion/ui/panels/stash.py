"""The party's stash, and the field where new loot is typed."""

from functools import partial

from companion.model.rules.dungeon import RollLoot
from companion.text.language import _
from companion.text.words import area_name
from companion.ui.desk.desk import Desk
from companion.ui.kit.controls import PromptField
from companion.ui.kit.dock import CardDock, PanelTitle
from companion.ui.kit.menu import Menu
from companion.ui.parts.gear.pile import Pile
from companion.ui.parts.typed import add_typed


class StashDock(CardDock):
    def __init__(self, desk: Desk) -> None:
        super().__init__("stash", area_name("stash"))
        self._desk = desk
        self.field = PromptField(_("New item…"), self._add)
        self.pile = Pile(desk, _("Drag shared things here, or type a name."), self.field)
        desk.tools.complete(self.field, "item")
        self.title = PanelTitle(area_name("stash"), self._fill_menu)
        self.fill(self.title, self.pile, margin=6)

    def _add(self, text: str) -> bool:
        self._desk.note_widget(self.field)
        return bool(text) and add_typed(self._desk, lambda: self._desk.tools.reader.items(text))

    def _fill_menu(self, menu: Menu) -> None:
        menu.add(_("New item, in detail…"), self._desk.tools.new_item, "ui/plus")
        tables = menu.branch(_("Roll a loot table"), "ui/d20")
        for table in self._desk.campaign.loot_tables:
            tables.add(table.name, partial(self._desk.run, RollLoot(table=table.id)))
        self._desk.tools.add_spreadsheet_entries(menu, "play", area_name("stash"), self._desk.campaign.stash)
        menu.addSeparator()
        self.add_dock_entries(menu)

    def sync(self) -> None:
        stash = self._desk.campaign.stash
        self.pile.refresh_for(stash)
        self.title.caption = f"{area_name('stash')} · {len(stash)}" if stash else area_name("stash")
        self.title.refresh_for(self.title.caption)

    def light(self) -> None:
        dragged = self._desk.dragged
        command = self.pile.drop_command(dragged, "") if dragged is not None else None
        self.set_outline("good_line" if command else None)
