"""The ways into an import and an export. `destination` is one of those that the preview offers."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication

from companion.exchange.sheets.files import pasted_sheets, read_sheets
from companion.model.state.item import ItemSpec
from companion.model.state.scene import FoeSpec
from companion.reading.tables.grid import SheetError, Worksheet
from companion.text.language import _
from companion.text.spreadsheets import explain_sheet, export_things
from companion.ui.tools import SPREADSHEET_SUFFIXES
from companion.ui.widgets.files import ask_open, ask_save
from companion.ui.widgets.menu import Menu

if TYPE_CHECKING:
    from companion.ui.desk import Desk

Things = Sequence[ItemSpec | FoeSpec]
# Such a file is taken when dropped, only to say how to save it.
_REFUSED_SUFFIXES = (".xls", ".ods")


def import_file(desk: "Desk", path: Path | None = None, destination: str = "") -> None:
    patterns = " ".join(f"*{suffix}" for suffix in SPREADSHEET_SUFFIXES if suffix not in _REFUSED_SUFFIXES)
    kinds = _("Spreadsheets") + f" ({patterns})"
    if path := path or ask_open(desk.window, _("Import a spreadsheet"), kinds):
        _preview(desk, partial(read_sheets, path), path.stem, destination)


def import_clipboard(desk: "Desk", destination: str = "") -> None:
    text = QGuiApplication.clipboard().text()
    if text.strip():
        _preview(desk, partial(pasted_sheets, text), _("Pasted cells"), destination)
    else:
        desk.say(_("Copy some cells in a spreadsheet first."))


def _preview(desk: "Desk", read: Callable[[], list[Worksheet]], name: str, destination: str) -> None:
    from companion.ui.spreadsheets.preview import ImportPreview

    QGuiApplication.setOverrideCursor(Qt.CursorShape.WaitCursor)
    try:
        desk.attempt(lambda: ImportPreview(desk, read(), name, destination).present())
    except SheetError as error:
        desk.say(explain_sheet(error))
    finally:
        QGuiApplication.restoreOverrideCursor()


def export(desk: "Desk", name: str, things: Things, suffix: str) -> None:
    path = ask_save(desk.window, _("Export to a spreadsheet"), name, suffix)
    if path and desk.attempt(partial(export_things, path, things)):
        desk.say(_("Saved: {name}").format(name=path.name), look="notice")


def add_entries(desk: "Desk", menu: Menu, destination: str, name: str, things: Things) -> None:
    menu.add(_("Import a spreadsheet…"), partial(import_file, desk, None, destination), "ui/download")
    menu.add(_("Paste cells…"), partial(import_clipboard, desk, destination), "ui/copy")
    exports = menu.branch(_("Export this list"), "ui/upload")
    choices = (
        ("Excel (xlsx)…", things, ".xlsx"),
        (_("Items as CSV…"), [thing for thing in things if isinstance(thing, ItemSpec)], ".csv"),
        (_("Foes as CSV…"), [thing for thing in things if isinstance(thing, FoeSpec)], ".csv"),
    )
    for text, chosen, suffix in choices:
        if chosen:
            exports.add(text, partial(export, desk, name, chosen, suffix))
