"""Choosing, naming and recognizing the files that the window opens and saves."""

import os
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Literal

from PySide6.QtCore import QStandardPaths
from PySide6.QtWidgets import QFileDialog, QToolButton, QWidget

from companion.model.state.hero import Hero
from companion.model.state.scene import Scene, Target
from companion.storage.errors import StorageError
from companion.storage.outputs import kind_of
from companion.storage.paths import NOTES_SUFFIXES, safe_file_name
from companion.text.language import _
from companion.text.storage import pictures_left_out
from companion.ui.desk.desk import Desk
from companion.ui.kit.look import icons

HERO_SUFFIX = ".hero"
DUNGEON_SUFFIX = ".dungeon"
SPREADSHEET_SUFFIXES = (".xlsx", ".xlsm", ".xls", ".ods", ".csv", ".tsv", ".txt", ".md")

Opening = Literal["campaign", "hero", "dungeon", "notes", "spreadsheet", "unknown"]

# Qt's own are black, whatever the theme.
_ARROWS = {
    "backButton": "ui/chevron-left",
    "forwardButton": "ui/chevron-right",
    "toParentButton": "ui/chevron-up",
}

_visited: list[Path] = []


def how_to_open(path: Path) -> Opening:
    """What a file holds counts for more than its name."""
    suffix, kind = path.suffix.lower(), None
    with suppress(StorageError):  # Whoever opens it will say why it can't be read.
        kind = kind_of(path)
    if kind in ("campaign", "hero", "dungeon"):
        return kind
    if suffix == HERO_SUFFIX:
        return "hero"
    if suffix in (DUNGEON_SUFFIX, ".zip"):
        return "dungeon"
    if suffix in NOTES_SUFFIXES:
        return "notes"
    if suffix in SPREADSHEET_SUFFIXES:
        return "spreadsheet"
    # A campaign that is damaged or gone may still have backups to offer.
    return "campaign" if suffix == ".json" or not os.path.lexists(path) else "unknown"


def _start() -> str:
    """Where the last file was chosen; at first, the user's documents."""
    documents = Path(QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation))
    return str(next(filter(Path.is_dir, [*_visited, documents]), Path.home()))


def _file_dialog(parent: QWidget, title: str, kinds: str) -> QFileDialog:
    """Where the system has no such dialog, Qt shows its own, and its Russian lacks two of the labels."""
    dialog = QFileDialog(parent, title, _start(), kinds)
    dialog.setLabelText(QFileDialog.DialogLabel.LookIn, _("Folder:"))
    dialog.setLabelText(QFileDialog.DialogLabel.FileType, _("File type:"))
    for name, icon in _ARROWS.items():
        if button := dialog.findChild(QToolButton, name):
            button.setIcon(icons.icon(icon, "text"))
    return dialog


def _ask(dialog: QFileDialog) -> Path | None:
    chosen = dialog.selectedFiles() if dialog.exec() else []
    dialog.deleteLater()
    if not chosen:
        return None
    path = Path(chosen[0])
    _visited[:] = [path.parent]
    return path


def ask_open(parent: QWidget, title: str, kinds: str) -> Path | None:
    """`kinds` is Qt's filter, such as `Campaigns (*.json)`."""
    dialog = _file_dialog(parent, title, kinds)
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    return _ask(dialog)


def ask_save(parent: QWidget, title: str, name: str, suffix: str, kinds: str = "") -> Path | None:
    """`name` may be any text of the user's."""
    dialog = _file_dialog(parent, title, kinds or f"*{suffix}")
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    # The dialog adds the suffix itself, so that it asks before replacing the file that is really meant.
    dialog.setDefaultSuffix(suffix.lstrip("."))
    dialog.selectFile(safe_file_name(name) + suffix)
    return _ask(dialog)


def copy_name(name: str) -> str:
    return _("{name} (copy)").format(name=name[:250]).strip()


def tell_saved(desk: Desk, told: str, without_pictures: Sequence[Hero | Scene | Target]) -> None:
    """If the file had to do without some pictures, that is told in the banner, which stays to be read."""
    desk.shell.withdraw("trouble")
    if without_pictures:
        desk.shell.warn("pictures", f"{told} {pictures_left_out(without_pictures)}", look="notice")
    else:
        desk.shell.withdraw("pictures")
        desk.say(told, look="notice")
