"""The library's dock: a search field over a list to drag from."""

from functools import partial
from typing import TypeVar

from PySide6.QtGui import QShowEvent

from companion.exchange.library import Spec
from companion.exchange.starter import ReadyHero
from companion.model.rules.gear import AddItem
from companion.model.state.item import ItemSpec
from companion.model.state.scene import FoeSpec
from companion.text.language import _, pgettext
from companion.text.library import Shelf, Shelved
from companion.text.storage import explain_storage
from companion.ui.desk.desk import Desk
from companion.ui.desk.dragging import start_drag
from companion.ui.kit.controls import Button, Label
from companion.ui.kit.dock import CardDock, PanelTitle
from companion.ui.kit.lists import ListRow
from companion.ui.kit.look.scale import px
from companion.ui.kit.menu import Menu
from companion.ui.kit.pickers import Choice
from companion.ui.kit.search import SearchField
from companion.ui.kit.spot import Handler
from companion.ui.parts.colors import role_of
from companion.ui.parts.forms.item import ItemEditor
from companion.ui.parts.forms.target import TargetEditor
from companion.ui.parts.library.desk_library import DeskLibrary
from companion.ui.parts.listing import Listing

S = TypeVar("S", bound=Spec)


def _kind_of(spec: Spec) -> str:
    if isinstance(spec, ItemSpec):
        return "item"
    return spec.target_kind


class LibraryDock(CardDock):
    def __init__(self, desk: Desk, library: DeskLibrary) -> None:
        super().__init__("library", _("Library"))
        self._desk, self._library = desk, library
        self._with_starter = True
        self.list = Listing(desk, self._describe, _("No matches."), row_height=24)
        self.list.setAccessibleName(_("Library"))
        self.list.setMinimumHeight(px(4 * 24))
        self.search = SearchField(_("Search the library"), self.list)
        shelves = {
            "": pgettext("shelf", "All"),
            "items": pgettext("shelf", "Items"),
            "spells": pgettext("shelf", "Spells"),
            "foes": pgettext("shelf", "Foes"),
            "heroes": pgettext("shelf", "Heroes"),
        }
        self.shelf = Choice(shelves, "")
        self._trouble = Label(tone="bad", size=12, wrap=True)
        self._restart = Button(_("Set the file aside and start anew"), self._library.set_aside)
        buttons: list[tuple[str, str, Handler]] = [
            ("ui/x", _("Close the panel"), self.hide),
            (
                "ui/download",
                _("Import a spreadsheet…"),
                partial(desk.tools.import_spreadsheet, None, "library"),
            ),
        ]
        title = PanelTitle(_("Library"), self._fill_menu, buttons)
        self.fill(title, self.search, self.shelf, self._trouble, self._restart, self.list)
        self._trouble.hide()
        self._restart.hide()
        self.setFocusProxy(self.search)
        self.search.textChanged.connect(self._find_anew)
        self.shelf.chosen.connect(self._find_anew)
        self._library.changed.connect(self._find)

    def showEvent(self, event: QShowEvent) -> None:
        self._find()

    def _find_anew(self) -> None:
        self._find(0)

    def _find(self, current: int | None = None) -> None:
        shelves: list[Shelf] = [self.shelf.value()] if self.shelf.value() else []
        if "foes" in shelves:
            shelves.append("traps")  # The dock has no room for a button of their own.
        if "heroes" in shelves:
            shelves.append("allies")
        found = self._library.search(self.search.text(), *shelves)
        self.list.show_things(
            found if self._with_starter else [shelved for shelved in found if shelved.own], current
        )
        error = self._library.library.error
        self._trouble.setText(explain_storage(error) if error else "")
        self._trouble.setVisible(error is not None)
        self._restart.setVisible(error is not None and error.is_damage)

    def _describe(self, shelved: Shelved) -> ListRow:
        thing, desk = shelved.thing, self._desk
        role = "blue" if shelved.shelf == "traps" else role_of(thing)
        note = "" if shelved.own else _("From the starter set: a suggestion, not a rule.")
        payload = shelved.spec or shelved.arrival()
        return ListRow(
            thing.name,
            shelved.summary,
            shelved.icon,
            role,
            about=f"{shelved.words}\n{note}".strip(),
            choose=partial(self._bring_in, shelved),
            menu=partial(self._fill_entry_menu, shelved),
            edit=partial(self._edit, shelved) if shelved.spec else None,
            delete=partial(self._remove, shelved) if shelved.own else None,
            drag=partial(start_drag, desk, self.list, payload, thing.name, shelved.icon, role),
        )

    def _fill_entry_menu(self, shelved: Shelved, menu: Menu) -> None:
        desk, thing = self._desk, shelved.thing
        bring = partial(self._bring_in, shelved)
        if isinstance(thing, ReadyHero):
            menu.add(_("Add to the party"), bring, "ui/user-plus", keys="Enter")
            return
        if isinstance(thing, FoeSpec):
            menu.add(_("Into the room"), bring, "ui/user-plus" if thing.ally else "ui/swords", keys="Enter")
        else:
            menu.add(_("To the stash"), bring, "ui/chest", keys="Enter")
            takers = menu.branch(_("Give to"), "ui/chevron-right")
            for hero in desk.campaign.playing:
                takers.add(
                    hero.name, partial(desk.run, AddItem.of(thing, hero=hero.id)), "ui/heart", hero.color
                )
        if shelved.spec is None:
            return
        menu.addSeparator()
        edit = _("Edit…") if shelved.own else _("Make it your own…")
        menu.add(edit, partial(self._edit, shelved), "ui/pencil", keys="F2")
        if shelved.own:
            menu.add(_("Delete"), partial(self._remove, shelved), "ui/trash-2", keys="Del")

    def _bring_in(self, shelved: Shelved) -> None:
        self._desk.run(shelved.arrival())

    def _remove(self, shelved: Shelved) -> None:
        if spec := shelved.spec:
            self._library.remove(spec)

    def _edit(self, shelved: Shelved) -> None:
        if spec := shelved.spec:
            self._open_editor(_kind_of(spec), spec, shelved.own)

    def _open_editor(self, kind: str, opened: Spec | None = None, is_own: bool = False) -> None:
        library, parent = self._library, self._desk.shell.dialog_parent()

        def now(spec: S) -> S:
            return library.latest(spec) if is_own else spec

        def save(new: Spec) -> bool:
            return library.save([new], library.latest(opened) if opened and is_own else None)

        if kind != "item":
            TargetEditor(
                parent, kind, partial(now, opened) if isinstance(opened, FoeSpec) else None, save
            ).present()
        else:
            ItemEditor(parent, partial(now, opened) if isinstance(opened, ItemSpec) else None, save).present()

    def _switch_starter(self) -> None:
        self._with_starter = not self._with_starter
        self._find_anew()

    def _fill_menu(self, menu: Menu) -> None:
        desk, library = self._desk, self._library
        menu.add(_("New item, in detail…"), partial(self._open_editor, "item"), "ui/plus")
        menu.add(_("New foe…"), partial(self._open_editor, "foe"), "ui/skull")
        menu.add(_("New ally…"), partial(self._open_editor, "ally"), "ui/user-plus")
        undo = _("Undo the library's last change")
        menu.add(undo, library.undo if library.history else None, "ui/undo-2")
        menu.addSeparator()
        shown = [row.value.spec for row in self.list.rows if row.value.spec]
        desk.tools.add_spreadsheet_entries(menu, "library", _("Library"), shown)
        menu.addSeparator()
        menu.add(_("Show the starter set"), self._switch_starter, checked=self._with_starter)
        self.add_dock_entries(menu)
