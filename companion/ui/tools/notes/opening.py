"""The ways into an import of notes. What turns out to be a table goes to the import of tables."""

from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6.QtCore import QMimeData
from PySide6.QtWidgets import QApplication

from companion.exchange.notes.files import pasted_source, read_source
from companion.exchange.notes.telling import is_a_table_file, kind_of_text
from companion.plain_text import RUSSIAN_ENCODINGS
from companion.storage.paths import NOTES_SUFFIXES
from companion.text.language import _, language
from companion.ui.desk.desk import Desk
from companion.ui.parts.files import SPREADSHEET_SUFFIXES, ask_open
from companion.ui.tools.notes.preview import NotesPreview

# About a third of a second's reading.
_LETTERS_AT_ONCE = 12_000


def import_notes(desk: Desk, path: Path | None = None) -> None:
    patterns = " ".join(f"*{suffix}" for suffix in NOTES_SUFFIXES)
    parent = QApplication.activeWindow() or desk.shell.dialog_parent()
    path = path or ask_open(parent, _("From my notes"), _("My notes") + f" ({patterns})")
    if path is None:
        return
    as_table = (
        partial(desk.tools.import_spreadsheet, path) if path.suffix.lower() in SPREADSHEET_SUFFIXES else None
    )
    if as_table and is_a_table_file(path):
        as_table()
        return
    is_short = False
    with suppress(OSError):  # Reading it will name the cause.
        is_short = path.stat().st_size <= _LETTERS_AT_ONCE and path.suffix.lower() != ".docx"
    among = RUSSIAN_ENCODINGS if language() == "ru" else None
    NotesPreview(desk, partial(read_source, path, among=among), as_table).begin(is_short)


def take_text(desk: Desk, data: QMimeData, scene: str | None = None, only_rooms: bool = False) -> bool:
    """What was pasted or dropped. With a `scene`, a single room is that one. False if it is not taken.

    With `only_rooms`, any text but rooms or cells is left to the field that it was pasted into.
    """
    text, html = data.text(), data.html()
    if not text.strip():
        return False
    as_table = partial(desk.tools.paste_cells, "", text)
    kind = kind_of_text(text)
    is_cells = kind == "table" and "\t" in text and scene is None
    if only_rooms and kind != "rooms" and not is_cells:
        return False
    if kind == "table" and scene is None:
        as_table()
        return True
    name = desk.campaign.scene_by_id(scene).name if scene else ""
    preview = NotesPreview(desk, partial(pasted_source, name, text, html), None if scene else as_table, scene)
    preview.begin(len(text) <= _LETTERS_AT_ONCE and "<img" not in html)
    return True


def paste_notes(desk: Desk, scene: str | None = None) -> None:
    copied = QApplication.clipboard().mimeData()  # None if it is empty.
    if not (copied and take_text(desk, copied, scene)):
        desk.say(_("Copy your notes or some cells first."))
