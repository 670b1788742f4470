"""The whole log: searched, filtered by hero, and exported as text."""

import codecs
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache, partial
from itertools import chain, islice
from typing import Any

from PySide6.QtCore import QTimer

from companion.model.log.entry import Entry, track_undone
from companion.reading.search import matches
from companion.storage.outputs import write_output
from companion.text.language import _, language, ngettext
from companion.text.log import entry_lines
from companion.text.storage import moment
from companion.ui.desk.desk import Desk
from companion.ui.kit.controls import Button, Label, row
from companion.ui.kit.dialog import Dialog
from companion.ui.kit.lists import ListRow, ListView
from companion.ui.kit.menu import Menu, show_menu
from companion.ui.kit.search import SearchField
from companion.ui.kit.worker import Worker
from companion.ui.parts.files import ask_save
from companion.ui.parts.long_work import run_long

PAGE = 2_000
_AT_A_TIME = 100
_FOLLOW_MS = 400


@lru_cache(maxsize=64)
def _minute(minute: int, _language: str) -> str:
    return moment(minute * 60)


class _Lines:
    """In columns, since half a million small objects would make every garbage collection a pause."""

    def __init__(self) -> None:
        self.texts: list[str] = []
        self.about: list[frozenset[str]] = []
        self.last_number = 0
        self._numbers: list[int] = []
        self._times: list[str] = []
        self._tones: list[str] = []
        self._undone: set[int] = set()
        self._companies: dict[frozenset[str], frozenset[str]] = {}

    def add(self, entry: Entry) -> None:
        self.last_number = entry.number
        track_undone(self._undone, entry)
        time, about = _minute(entry.time // 60, language()), entry.mentioned()
        for line in entry_lines(entry):
            self._numbers.append(entry.number)
            self._times.append(time)
            self._tones.append("muted" if line.tone == "heading" else line.tone)
            self.texts.append(line.text)
            self.about.append(self._companies.setdefault(about, about))

    def row(self, at: int) -> ListRow:
        struck = self._numbers[at] in self._undone
        return ListRow(
            self.texts[at], role=self._tones[at], tail=self._times[at], struck=struck, value=self._numbers[at]
        )


class _Page(Sequence[ListRow]):
    """Makes only the rows that are looked at."""

    def __init__(self, lines: _Lines, places: list[int]) -> None:
        self._lines, self._places = lines, places

    def __len__(self) -> int:
        return len(self._places)

    def __getitem__(self, index: Any) -> Any:
        return self._lines.row(self._places[index])


class LogSearch(Dialog):
    """Months of play take a while to read and to search, so both go in slices and the list is paged."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk.shell.dialog_parent(), _("Log"))
        self._desk, self._lines = desk, _Lines()
        self._unread: Iterator[Entry] | None = desk.session.all_entries()
        self._news: list[Entry] = []
        self._hero: str | None = None
        self._found: list[int] = []
        self._searched = self._pages_back = 0
        self.list = ListView(24, _("No matches."))
        self.search = SearchField(_("Search"), self.list)
        self.who: Button = Button(
            _("Everyone"), lambda: show_menu(self.who, self._fill_heroes), "ui/chevron-down"
        )
        self.count = Label(tone="muted")
        self.earlier = Button(_("Earlier"), partial(self._turn_page, 1))
        self.later = Button(_("Later"), partial(self._turn_page, -1))
        self.export = Button(_("Export as text…"), self._export, "ui/upload")
        self.body.addLayout(row(self.search, self.who))
        self.body.addWidget(self.list, 1)
        self.body.addLayout(row(self.count, None, self.earlier, self.later, self.export))
        self.earlier.hide()
        self.later.hide()
        self.size_to(760, 560)
        self.search.textChanged.connect(self._filter)
        self.list.doubleClicked.connect(self._open_step)
        desk.changed.connect(self._follow)
        self._worker = Worker(self)
        # An action is drawn first, and a run of actions is followed once.
        self._soon = QTimer(self, singleShot=True, interval=_FOLLOW_MS)
        self._soon.timeout.connect(lambda: self._worker.run_in_slices(self._catch_up()))
        self._filter()
        self.search.setFocus()

    def _follow(self) -> None:
        self._news += self._desk.session.latest
        self._soon.start()

    def _filter(self) -> None:
        self._found, self._searched, self._pages_back = [], 0, 0
        self._worker.run_in_slices(self._catch_up())

    def _catch_up(self) -> Iterator[None]:
        """It can be dropped at any yield, and begun again."""
        lines, query = self._lines, self.search.text().strip()
        self.export.setEnabled(False)
        while self._unread:
            self._read_on(self._unread)
            self._show_progress(lines.last_number, self._desk.session.game.last_number)
            yield None
        while self._news:
            if (entry := self._news.pop(0)).number > lines.last_number:
                lines.add(entry)
            yield None
        while part := range(self._searched, min(self._searched + _AT_A_TIME, len(lines.texts))):
            places = (at for at in part if self._hero is None or self._hero in lines.about[at])
            self._found += (at for at in places if not query or matches(query, lines.texts[at]))
            self._searched = part.stop
            self._show_progress(part.stop, len(lines.texts))
            yield None
        self.export.setEnabled(True)
        self._turn_page(0)

    def _read_on(self, unread: Iterator[Entry]) -> None:
        entries: list[Entry] = []
        self._desk.attempt(lambda: entries.extend(islice(unread, _AT_A_TIME)))
        for entry in entries:
            self._lines.add(entry)
        if len(entries) < _AT_A_TIME:
            self._unread = None
            self._news[:0] = self._desk.session.entries

    def _show_progress(self, done: int, total: int) -> None:
        self.count.setText(f"{_('Reading…')} {min(100, done * 100 // max(1, total))}%")

    def _turn_page(self, back: int) -> None:
        self._pages_back += back
        stop = len(self._found) - self._pages_back * PAGE
        page = self._found[max(0, stop - PAGE) : stop]
        self.list.set_rows(_Page(self._lines, page), 0 if back < 0 else len(page) - 1)
        self.count.setText(ngettext("{n} line", "{n} lines", len(self._found)).format(n=len(self._found)))
        for button, has_more in ((self.earlier, stop > PAGE), (self.later, self._pages_back > 0)):
            button.setVisible(len(self._found) > PAGE)
            button.setEnabled(has_more)

    def _open_step(self) -> None:
        if self.list.current and not self.list.current.struck:
            self._desk.tools.open_step(self.list.current.value)

    def _fill_heroes(self, menu: Menu) -> None:
        names = {None: _("Everyone")} | {hero.id: hero.name for hero in self._desk.campaign.heroes}
        for hero_id, name in names.items():
            menu.add(name, partial(self._choose_hero, hero_id, name), checked=hero_id == self._hero)

    def _choose_hero(self, hero_id: str | None, name: str) -> None:
        self._hero = hero_id
        self.who.set_text(name[:24])
        self._filter()

    def _export(self) -> None:
        title, struck = _("Export as text…").rstrip("…"), " " + _("(undone)")

        def write(places: Iterable[int]) -> None:
            # The mark and the line ends are for Notepad.
            rows = map(self._lines.row, places)
            texts = (f"{line.tail}  {line.title}{struck * line.struck}\r\n" for line in rows)
            write_output(path, chain([codecs.BOM_UTF8], (text.encode(errors="replace") for text in texts)))

        if chosen := ask_save(self, title, f"{self._desk.campaign.name} — {self.windowTitle()}", ".txt"):
            path, found = chosen, self._found[:]
            run_long(self._desk, title, len(found), lambda track: write(track(found)), lambda _nothing: None)
