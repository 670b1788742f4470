"""The ways into an import and an export. `destination` is one of those that the preview offers."""

from collections.abc import Sequence
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6.QtGui import QGuiApplication

from companion.exchange.sheets.files import pasted_sheets, read_sheets
from companion.model.state.item import ItemSpec
from companion.model.state.scene import FoeSpec
from companion.plain_text import RUSSIAN_ENCODINGS
from companion.reading.tables.grid import SheetError
from companion.text.language import _, language
from companion.text.spreadsheets import explain_sheet, export_things
from companion.ui.desk.desk import Desk
from companion.ui.kit.menu import Menu
from companion.ui.kit.worker import Worker
from companion.ui.parts.files import SPREADSHEET_SUFFIXES, ask_open, ask_save
from companion.ui.parts.library.desk_library import DeskLibrary
from companion.ui.tools.spreadsheets.loading import BYTES_AT_ONCE, Loaded, SheetSource, load
from companion.ui.tools.spreadsheets.preview import ImportPreview

Things = Sequence[ItemSpec | FoeSpec]


def import_file(desk: Desk, library: DeskLibrary, path: Path | None = None, destination: str = "") -> None:
    patterns = " ".join(f"*{suffix}" for suffix in SPREADSHEET_SUFFIXES)
    kinds = _("Spreadsheets") + f" ({patterns})"
    if path := path or ask_open(desk.shell.dialog_parent(), _("Import a spreadsheet"), kinds):
        among = RUSSIAN_ENCODINGS if language() == "ru" else None
        _preview(desk, library, partial(read_sheets, path, among=among), _size(path), path.stem, destination)


def import_clipboard(desk: Desk, library: DeskLibrary, destination: str = "", text: str = "") -> None:
    """`text` is what was dropped instead."""
    text = text or QGuiApplication.clipboard().text()
    if text.strip():
        _preview(
            desk, library, lambda _encoding: pasted_sheets(text), len(text), _("Pasted cells"), destination
        )
    else:
        desk.say(_("Copy some cells in a spreadsheet first."))


def _size(path: Path) -> int:
    with suppress(OSError):  # Reading it will name the cause.
        return path.stat().st_size
    return 0


def _preview(
    desk: Desk, library: DeskLibrary, read: SheetSource, size: int, name: str, destination: str
) -> None:
    worker = Worker(desk)

    def show(loading: Future[Loaded]) -> None:
        worker.deleteLater()
        desk.hush()
        try:
            desk.attempt(
                lambda: ImportPreview(desk, library, read, loading.result(), name, destination).present()
            )
        except SheetError as error:
            desk.say(explain_sheet(error))

    worker.run(partial(load, read), show, at_once=size <= BYTES_AT_ONCE)
    if worker.is_busy:
        desk.say(_("Reading the table…"), look="notice")


def export(desk: Desk, name: str, things: Things, suffix: str) -> None:
    path = ask_save(desk.shell.dialog_parent(), _("Export to a spreadsheet"), name, suffix)
    if path and desk.attempt(partial(export_things, path, things)):
        desk.say(_("Saved: {name}").format(name=path.name), look="notice")


def add_entries(
    desk: Desk, library: DeskLibrary, menu: Menu, destination: str, name: str, things: Things
) -> None:
    menu.add(
        _("Import a spreadsheet…"), partial(import_file, desk, library, None, destination), "ui/download"
    )
    menu.add(_("Paste cells…"), partial(import_clipboard, desk, library, destination), "ui/copy")
    exports = menu.branch(_("Export this list"), "ui/upload")
    choices = (
        ("Excel (xlsx)…", things, ".xlsx"),
        (_("Items as CSV…"), [thing for thing in things if isinstance(thing, ItemSpec)], ".csv"),
        (_("Foes as CSV…"), [thing for thing in things if isinstance(thing, FoeSpec)], ".csv"),
    )
    for text, chosen, suffix in choices:
        if chosen:
            exports.add(text, partial(export, desk, name, chosen, suffix))
