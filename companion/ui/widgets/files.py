"""The system's dialogs for choosing a file."""

from pathlib import Path

from PySide6.QtCore import QStandardPaths
from PySide6.QtWidgets import QFileDialog, QWidget

from companion.storage.paths import safe_file_name


def _documents() -> Path:
    folder = Path(QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation))
    return folder if folder.is_dir() else Path.home()


def ask_open(parent: QWidget, title: str, kinds: str) -> Path | None:
    """`kinds` is Qt's filter, such as `Campaigns (*.json)`."""
    chosen = QFileDialog.getOpenFileName(parent, title, str(_documents()), kinds)[0]
    return Path(chosen) if chosen else None


def ask_save(parent: QWidget, title: str, name: str, suffix: str, kinds: str = "") -> Path | None:
    """`name` may be any text of the user's."""
    dialog = QFileDialog(parent, title, str(_documents()), kinds or f"*{suffix}")
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    # The dialog adds the suffix itself, so that it asks before replacing the file that is really meant.
    dialog.setDefaultSuffix(suffix.lstrip("."))
    dialog.selectFile(safe_file_name(name) + suffix)
    chosen = dialog.selectedFiles() if dialog.exec() else []
    dialog.deleteLater()
    return Path(chosen[0]) if chosen else None
