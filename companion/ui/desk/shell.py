"""All that a panel or a tool may ask of the shell. It reaches the window in no other way."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Literal, Protocol

from PySide6.QtCore import QRect
from PySide6.QtWidgets import QWidget

from companion.model.state.campaign import Campaign
from companion.storage.backups import Backup
from companion.ui.kit.bubble import Place, WayOut

DrawerPage = Literal["room", "foes"]


class Shell(Protocol):
    """The window. While it `is_welcoming`, no campaign is open."""

    is_welcoming: bool

    def dialog_parent(self) -> QWidget: ...

    def redraw(self) -> None: ...

    def free_room(self) -> QRect:
        """Where on the screen a dialog can stand without hiding the tray and the library."""

    def message_place(self) -> Place:
        """For a message that belongs to no spot."""

    def warn(self, topic: str, text: str, ways: Sequence[WayOut] = (), look: str = "bad") -> None:
        """In the banner, where it stays until closed or withdrawn."""

    def withdraw(self, topic: str) -> None: ...

    def create_campaign(self, campaign: Campaign, pictures: Mapping[str, bytes]) -> None: ...

    def ask_for_faces(self) -> None: ...

    def closed_sheets(self) -> list[str]:
        """By hero id."""

    def show_sheet(self, hero_id: str) -> None: ...

    def ask_for_foes(self) -> None: ...

    @property
    def drawer_page(self) -> DrawerPage | None:
        """The one in sight."""

    def open_drawer(self, page: DrawerPage = "room", secrets: bool = False) -> None: ...

    def close_drawer(self) -> None: ...


class Campaigns(Protocol):
    """Opening and leaving campaigns. The shell hands this only to the tool that lists them."""

    def open(self, path: Path) -> None: ...

    def create(self, campaign: Campaign, pictures: Mapping[str, bytes] | None = None) -> None: ...

    def open_sample(self) -> None: ...

    def restore(self, path: Path, backup: Backup) -> None: ...

    def delete(self, path: Path, then: Callable[[], object]) -> bool: ...

    def ask_new(self) -> None: ...

    def ask_file(self) -> None: ...

    def show_list(self) -> None: ...

    def show_backups(self, path: Path | None = None) -> None: ...
