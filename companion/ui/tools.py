"""Where the window reaches the library, the dungeon, the odds and the players' screens.

Each function imports its tool when first used, so that none of them costs anything at start-up.
"""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Qt, QTimer
from PySide6.QtWidgets import QLineEdit

from companion.model.rules.dungeon import EnterScene, RollLoot
from companion.model.rules.play import Command
from companion.model.state.hero import Hero
from companion.model.state.item import ItemSpec
from companion.model.state.scene import FoeSpec
from companion.text.language import _
from companion.ui.action import Action, Group
from companion.ui.widgets.menu import Menu

if TYPE_CHECKING:
    from companion.ui.desk import Desk
    from companion.ui.library.store import Store
    from companion.ui.odds.dialog import OddsDialog

# The names of the window's children that exist only while they are switched on.
PHONES, TABLE_SCREEN = "phones", "table screen"
HERO_SUFFIX = ".hero"
SPREADSHEET_SUFFIXES = (".xlsx", ".xlsm", ".xls", ".ods", ".csv", ".tsv", ".txt")
_MOST_IN_PALETTE = 8


def running(desk: "Desk", name: str) -> QObject | None:
    return desk.window.findChild(QObject, name, Qt.FindChildOption.FindDirectChildrenOnly)


def action_groups(desk: "Desk") -> list[Group]:
    """Submenus of the main menu. Their actions also get shortcuts, and are found by the palette."""
    preparing = [
        Action(_("Library"), partial(open_library, desk), "ui/library", "Ctrl+L"),
        Action(_("Dungeon"), partial(open_dungeon, desk), "ui/dungeon", "Ctrl+D"),
        Action(_("Next scene"), partial(go_on, desk), "ui/play", "Ctrl+Shift+D", bool(next_scene(desk))),
        None,
        Action(_("Import a spreadsheet…"), partial(import_spreadsheet, desk), "ui/download"),
        Action(_("Paste cells…"), partial(_paste_cells, desk), "ui/copy", "Ctrl+Shift+V"),
        None,
        Action(_("Odds"), partial(open_odds, desk, None), "ui/chart-column", "Ctrl+J"),
        Action(_("Forecast"), partial(open_forecast, desk, None), "ui/swords"),
    ]
    is_shown, is_served = (running(desk, name) is not None for name in (TABLE_SCREEN, PHONES))
    players = [
        Action(
            _("Table screen"), partial(_toggle_screen, desk), "ui/monitor", "Ctrl+M", checked=is_shown or None
        ),
        Action(_("Players' phones…"), partial(open_phones, desk), "ui/smartphone", checked=is_served or None),
        Action(_("Print…"), partial(_open_paper, desk), "ui/printer", "Ctrl+P"),
        Action(_("Open a hero file…"), partial(_open_hero_file, desk), "ui/folder-open"),
    ]
    return [Group(_("Prepare"), preparing, "ui/dungeon"), Group(_("Players"), players, "ui/smartphone")]


# The library


def _store(desk: "Desk") -> "Store":
    from companion.ui.library.store import store_of

    return store_of(desk)


def open_library(desk: "Desk") -> None:
    from companion.ui.library.dock import LibraryDock

    desk.window.docks.show_extra("library", partial(LibraryDock, desk)).setFocus()


def toggle_library(desk: "Desk") -> None:
    dock = desk.window.docks.extras.get("library")
    if dock and dock.is_in_sight:
        dock.hide()
    else:
        open_library(desk)


def complete_from_library(desk: "Desk", field: QLineEdit, kind: str) -> None:
    """`kind` is item or foe. Called at start-up, so nothing loads before the first letter is typed."""

    def offer() -> None:
        from companion.ui.library.completion import offer_completions

        offer_completions(desk, field, kind)

    field.textEdited.connect(offer)


def library_item(desk: "Desk", name: str) -> ItemSpec | None:
    """The entry of exactly this name."""
    return _store(desk).item(name)


def library_foe(desk: "Desk", name: str) -> FoeSpec | None:
    return _store(desk).foe(name)


def library_actions(desk: "Desk", query: str) -> Iterator[Action]:
    """For the palette: the few best entries, each as the action that brings it into play."""
    from companion.ui.library.store import bring_in

    for entry in _store(desk).search(query)[:_MOST_IN_PALETTE]:
        yield Action(f"{entry.thing.name} — {entry.summary}", partial(bring_in, desk, entry), entry.icon)


def add_item_entries(desk: "Desk", menu: Menu, item: ItemSpec) -> None:
    menu.add(_("Save to the library"), lambda: _store(desk).save([item.as_spec()]), "ui/library")


def add_foe_entries(desk: "Desk", menu: Menu, foe: FoeSpec) -> None:
    menu.add(_("Save to the library"), lambda: _store(desk).save([foe]), "ui/library")


# The dungeon, spreadsheets and odds


def open_dungeon(desk: "Desk") -> None:
    from companion.ui.dungeon.dialog import DungeonDialog

    desk.show_one(DungeonDialog, partial(DungeonDialog, desk))


def next_scene(desk: "Desk") -> str | None:
    ids = [scene.id for scene in sorted(desk.campaign.scenes, key=lambda scene: scene.floor)]
    return next(iter(ids[ids.index(desk.campaign.current) + 1 :]), None)


def go_on(desk: "Desk") -> None:
    """Without opening the dungeon in front of the players."""
    if scene := next_scene(desk):
        desk.run(EnterScene(scene=scene))


def import_spreadsheet(desk: "Desk", path: Path | None = None) -> None:
    from companion.ui.spreadsheets.transfer import import_file

    import_file(desk, path)


def _paste_cells(desk: "Desk") -> None:
    from companion.ui.spreadsheets.transfer import import_clipboard

    import_clipboard(desk)


def add_stash_entries(desk: "Desk", menu: Menu) -> None:
    from companion.text.words import area_name
    from companion.ui.spreadsheets.transfer import add_entries

    tables = menu.branch(_("Roll a loot table"), "ui/d20")
    for table in desk.campaign.loot_tables:
        tables.add(table.name, desk.runner(RollLoot(table=table.id)))
    add_entries(desk, menu, "play", area_name("stash"), desk.campaign.stash)


def _odds(desk: "Desk") -> "OddsDialog":
    from companion.ui.odds.dialog import OddsDialog

    return desk.show_one(OddsDialog, partial(OddsDialog, desk))


def open_odds(desk: "Desk", about: Command | str | None) -> None:
    """`about` is the tray's roll, or the text in its field."""
    _odds(desk).show_odds(about)


def open_forecast(desk: "Desk", scene_id: str | None) -> None:
    _odds(desk).show_forecast(scene_id)


# The players


def _toggle_screen(desk: "Desk") -> None:
    from companion.ui.players.screen import toggle_screen

    toggle_screen(desk)


def open_phones(desk: "Desk") -> None:
    from companion.ui.players.dialog import PhonesDialog

    desk.show_one(PhonesDialog, partial(PhonesDialog, desk))


def start_phones(desk: "Desk", address: str, port: int | None) -> None:
    """For the command line."""
    from companion.ui.players.host import serve_and_print_links

    serve_and_print_links(desk, address, port)


def _open_paper(desk: "Desk", hero_id: str | None = None) -> None:
    from companion.ui.paper.dialog import PaperDialog

    desk.show_one(PaperDialog, partial(PaperDialog, desk, hero_id))


def _open_hero_file(desk: "Desk", path: Path | None = None) -> None:
    from companion.ui.hero_files.transfer import open_hero_file

    open_hero_file(desk, path)


def add_hero_entries(desk: "Desk", menu: Menu, hero: Hero) -> None:
    from companion.ui.hero_files.transfer import export_hero

    branch = menu.branch(_("For the player"), "ui/upload")
    branch.add(_("Save a hero file…"), partial(export_hero, desk, hero.id), "ui/upload")
    branch.add(_("Open a hero file…"), partial(_open_hero_file, desk), "ui/folder-open")
    branch.add(_("Print…"), partial(_open_paper, desk, hero.id), "ui/printer")


def open_other_file(desk: "Desk", path: Path) -> bool:
    """A file was dropped, chosen or given at start. False unless it is a spreadsheet or a hero file."""
    suffix = path.suffix.lower()
    if suffix != HERO_SUFFIX and suffix not in SPREADSHEET_SUFFIXES:
        return False
    # At start the window is not up yet, and the dialog must come above it.
    QTimer.singleShot(
        0, desk, partial(_open_hero_file if suffix == HERO_SUFFIX else import_spreadsheet, desk, path)
    )
    return True
