"""Where the window reaches the library, the dungeon, the odds and the players' screens.

Each function imports its tool when first used, so that none of them costs anything at start-up.
"""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QLineEdit

from companion.model.hero import Hero
from companion.model.item import ItemSpec
from companion.model.play import Command
from companion.model.scene import FoeSpec
from companion.ui.action import Action, Group
from companion.ui.widgets.menu import Menu

if TYPE_CHECKING:
    from companion.ui.desk import Desk


def action_groups(desk: "Desk") -> list[Group]:
    """Submenus of the main menu. Their actions also get shortcuts, and are found by the palette."""
    return []


def open_library(desk: "Desk") -> None:
    """The top bar's Library button."""


def open_dungeon(desk: "Desk") -> None:
    """The top bar's Dungeon button."""


def open_odds(desk: "Desk", about: Command | str | None) -> None:
    """`about` is the tray's roll, or the text in its field."""


def complete_from_library(desk: "Desk", field: QLineEdit, kind: str) -> None:
    """`kind` is item or foe. Called at start-up, so nothing loads before the first letter is typed."""


def library_item(desk: "Desk", name: str) -> ItemSpec | None:
    """The entry of exactly this name."""
    return None


def library_foe(desk: "Desk", name: str) -> FoeSpec | None:
    return None


def library_actions(desk: "Desk", query: str) -> Iterator[Action]:
    """For the palette: the few best entries, each as the action that brings it into play."""
    yield from ()


def add_item_entries(desk: "Desk", menu: Menu, item: ItemSpec) -> None:
    """In an item's menu."""


def add_foe_entries(desk: "Desk", menu: Menu, foe: FoeSpec) -> None:
    """In a foe's menu."""


def add_hero_entries(desk: "Desk", menu: Menu, hero: Hero) -> None:
    """In a hero's menu."""


def add_stash_entries(desk: "Desk", menu: Menu) -> None:
    """In the stash's menu."""


def open_other_file(desk: "Desk", path: Path) -> bool:
    """A file was dropped, chosen or given at start. False unless it is a spreadsheet or a hero file."""
    return False
