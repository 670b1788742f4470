"""The whole log: searched, filtered by hero, and exported as text."""

from collections.abc import Iterator
from datetime import datetime
from functools import lru_cache, partial
from itertools import islice
from typing import NamedTuple

from PySide6.QtCore import QTimer

from companion.model.rules.secrecy import for_the_gm
from companion.model.state.log import Entry, track_undone
from companion.reading.search import Index
from companion.storage.atomic import write_atomically
from companion.text.language import _, language, ngettext
from companion.text.log import Line, entry_lines
from companion.ui.desk.desk import Desk
from companion.ui.kit.controls import Button, Label, row
from companion.ui.kit.dialog import Dialog
from companion.ui.kit.lists import ListItem, ListView
from companion.ui.kit.menu import Menu, show_menu
from companion.ui.kit.search import SearchField
from companion.ui.parts.files import ask_save

_ENTRIES_AT_A_TIME = 500


class Written(NamedTuple):
    number: int
    time: str
    line: Line
    about: frozenset[str]


@lru_cache(maxsize=64)
def _minute(minute: int, _language: str) -> str:
    try:
        return datetime.fromtimestamp(minute * 60).strftime(_("%Y-%m-%d %H:%M"))
    except (OverflowError, OSError, ValueError):
        return ""


class LogSearch(Dialog):
    """Months of play take a moment to read, so the log comes in parts and the window stays alive."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk.shell.dialog_parent(), _("Log"))
        self._desk = desk
        self._written: list[Written] = []
        self._undone: set[int] = set()
        self._last_number = 0
        self._hero: str | None = None
        self._index: Index[Written] | None = None
        self._unread: Iterator[Entry] | None = desk.session.all_entries()
        self.list = ListView(24, _("No matches."))
        self.search = SearchField(_("Search"), self.list)
        self.who: Button = Button(
            _("Everyone"), lambda: show_menu(self.who, self._fill_heroes), "ui/chevron-down"
        )
        self.count = Label(tone="muted")
        self.export = Button(_("Export as text…"), self._export, "ui/upload")
        self.body.addLayout(row(self.search, self.who))
        self.body.addWidget(self.list, 1)
        self.body.addLayout(row(self.count, None, self.export))
        self.size_to(760, 560)
        self.search.textChanged.connect(self._filter)
        desk.changed.connect(self._follow)
        self._reader = QTimer(self, interval=0)
        self._reader.timeout.connect(self._read_on)
        self._reader.start()
        self.export.setEnabled(False)
        self.search.setFocus()

    def _take(self, entry: Entry) -> None:
        if entry.number <= self._last_number:
            return
        self._last_number, self._index = entry.number, None
        track_undone(self._undone, entry)
        entry = for_the_gm(entry)
        time, about = _minute(entry.time // 60, language()), entry.mentioned()
        self._written += (Written(entry.number, time, line, about) for line in entry_lines(entry))

    def _read_on(self) -> None:
        entries: list[Entry] = []
        self._desk.attempt(lambda: entries.extend(islice(self._unread or (), _ENTRIES_AT_A_TIME)))
        for entry in entries:
            self._take(entry)
        self.count.setText(_("Reading…"))
        if len(entries) < _ENTRIES_AT_A_TIME:
            self._reader.stop()
            self._unread = None
            self.export.setEnabled(True)
            for entry in self._desk.session.entries:
                self._take(entry)
            self._filter()

    def _follow(self, entry: Entry) -> None:
        if self._unread is None:
            self._take(entry)
            self._filter()

    def _fill_heroes(self, menu: Menu) -> None:
        names = {None: _("Everyone")} | {hero.id: hero.name for hero in self._desk.campaign.heroes}
        for hero_id, name in names.items():
            menu.add(name, partial(self._choose_hero, hero_id, name), checked=hero_id == self._hero)

    def _choose_hero(self, hero_id: str | None, name: str) -> None:
        self._hero = hero_id
        self.who.set_text(name[:24])
        self._filter()

    def _filter(self) -> None:
        if self._unread is not None:
            return
        found = self._written
        if query := self.search.text().strip():
            self._index = self._index or Index(
                self._written, lambda _written: "", lambda written: written.line.text
            )
            found = sorted(self._index.search(query), key=lambda written: written.number)
        rows = [
            ListItem(
                line.text,
                tail=time,
                role="muted" if line.tone == "heading" else line.tone,
                struck=number in self._undone,
            )
            for number, time, line, about in found
            if self._hero is None or self._hero in about
        ]
        self.list.set_rows(rows, len(rows) - 1)
        self.count.setText(ngettext("{n} line", "{n} lines", len(rows)).format(n=len(rows)))

    def _export(self) -> None:
        name = f"{self._desk.campaign.name} — {self.windowTitle()}"
        if path := ask_save(self, _("Export as text…").rstrip("…"), name, ".txt"):
            struck = " " + _("(undone)")
            text = "".join(f"{line.tail}  {line.title}{struck * line.struck}\r\n" for line in self.list.rows)
            # The mark and the line ends are for Notepad.
            self._desk.attempt(lambda: write_atomically(path, text.encode("utf-8-sig", "replace")))
