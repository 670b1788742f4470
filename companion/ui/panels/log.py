"""The log's latest lines. What was undone is struck out."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future
from functools import partial
from itertools import accumulate, islice
from typing import NamedTuple

from PySide6.QtCore import QRect, QSignalBlocker, QSize, QTimer
from PySide6.QtGui import QPainter, QWheelEvent

from companion.model.log.entry import Entry, track_undone
from companion.model.log.event import Amended, Prepared, Redone, Restored, TakenBack, Undone
from companion.model.log.roll_events import Checked
from companion.model.log.table_events import SecretlyNoted, TurnCame
from companion.model.questions.redactor import open_entry
from companion.session.session import ENTRIES_AT_OPENING
from companion.text.language import _
from companion.text.log import LogLine, entry_lines
from companion.text.recap import recap
from companion.ui.desk.desk import Desk
from companion.ui.kit.canvas import Canvas, Scroller
from companion.ui.kit.dock import CardDock, PanelTitle
from companion.ui.kit.look import paint, shapes
from companion.ui.kit.look.scale import px
from companion.ui.kit.menu import Menu
from companion.ui.kit.plain import spoken_list, tooltip
from companion.ui.kit.spot import Spot
from companion.ui.kit.worker import Worker
from companion.ui.parts.journal import ask_note, latest_entries

_LINES_KEPT = 400
_SIZE, _STEP, _GAP = 12, 15, 4
_MOST_WRAPPED = 4
_AFTER_FIRST_FRAME_MS = 150


class Logged(NamedTuple):
    number: int
    line: LogLine
    is_step: bool = False


class _LineLook(NamedTuple):
    rows: tuple[str, ...]
    tone: str
    struck: bool

    @property
    def spoken(self) -> str:
        return spoken_list(" ".join(self.rows), _("(undone)") if self.struck else "")

    def draw(self, painter: QPainter, rect: QRect, hot: bool) -> None:
        role = "muted" if self.struck or self.tone == "heading" else self.tone
        weight = paint.BOLD if self.tone == "heading" else paint.REGULAR
        if hot:
            paint.box(painter, rect, "tile", radius=3)
        for index, text in enumerate(self.rows):
            row = QRect(rect.x(), rect.y() + index * _STEP, rect.width(), _STEP)
            paint.text(painter, row, text, role, _SIZE, weight)
            if self.struck:
                middle = row.center().y() + 1
                painter.drawLine(
                    row.x(), middle, row.x() + min(row.width(), paint.width_of(text, _SIZE, weight)), middle
                )


class LatestLines(Canvas):
    def __init__(self, open_step: Callable[[int], object]) -> None:
        super().__init__()
        self._open_step = open_step
        self.lines: deque[Logged] = deque(maxlen=_LINES_KEPT)
        self.undone: set[int] = set()
        self._scroller = Scroller(self)
        self._top: int | None = None
        self._scroller.bar.actionTriggered.connect(self._let_go)
        self.setAccessibleName(_("Log"))
        self.setMinimumHeight(px(_STEP + 1))

    def sizeHint(self) -> QSize:
        return QSize(px(280), px(170))

    def show_from(self, top: int) -> None:
        """That line stays at the top, whatever the panel's size, until the user scrolls or play goes on."""
        self._top = top
        self.refresh()

    def _let_go(self) -> None:
        self._top = None

    def _last_in_sight(self, top: int) -> int:
        heights = (len(self._wrapped(one.line)) * _STEP + _GAP for one in islice(self.lines, top, None))
        return top + max(0, sum(height < self.room.height() + _GAP for height in accumulate(heights)) - 1)

    def show_the_end(self) -> None:
        self._let_go()
        self._scroller.first_row(len(self.lines), 1)
        self._scroller.bar.blockSignals(True)
        self._scroller.bar.setValue(len(self.lines))
        self._scroller.bar.blockSignals(False)
        self.refresh()

    def wheelEvent(self, event: QWheelEvent) -> None:
        self._let_go()
        self._scroller.wheel(event)

    def _wrapped(self, line: LogLine) -> tuple[str, ...]:
        weight = paint.BOLD if line.tone == "heading" else paint.REGULAR
        return paint.wrap_within(
            line.text, self.room.width() - Scroller.WIDTH - 2, _MOST_WRAPPED, _SIZE, weight
        )

    def build(self) -> Iterator[Spot]:
        """Lines differ in height, so the scroll bar names the last one in sight."""
        last = self._scroller.first_row(len(self.lines), 1)
        if self._top is not None and self._top < len(self.lines):
            last = self._last_in_sight(self._top)
            with QSignalBlocker(self._scroller.bar):
                self._scroller.bar.setValue(last)
        if not self.lines:
            hint = _("Rolls, wounds and loot are written here as they happen.")
            yield Spot("hint", self.room, shapes.Caption(hint, "muted", 12, paint.REGULAR, paint.CENTER, 3))
            return
        shown: deque[tuple[Logged, tuple[str, ...]]] = deque()
        room = self.room.height() + _GAP - 1
        for index in (*range(last, -1, -1), *range(last + 1, len(self.lines))):
            rows = self._wrapped(self.lines[index].line)
            room -= len(rows) * _STEP + _GAP
            if room < 0 and shown:
                break
            (shown.appendleft if index <= last else shown.append)((self.lines[index], rows))
        self._scroller.bar.setVisible(len(shown) < len(self.lines))
        y = 0
        for place, ((number, line, is_step), rows) in enumerate(shown):
            rect = QRect(2, y, self.room.width() - Scroller.WIDTH - 2, len(rows) * _STEP + 1)
            looks = _LineLook(rows, line.tone, number in self.undone)
            if is_step and number not in self.undone:
                tip = partial(tooltip, line.text, _("Click to take this step back, or to change it."))
                yield Spot(f"line:{place}", rect, looks, partial(self._open_step, number), tip=tip)
            else:
                yield Spot(f"line:{place}", rect, looks, tip=partial(tooltip, line.text))
            y += len(rows) * _STEP + _GAP


class LogDock(CardDock):
    def __init__(self, desk: Desk) -> None:
        super().__init__("log", _("Log"))

        self._desk, self._is_untouched = desk, True
        self.view = LatestLines(desk.tools.open_step)
        search = ("ui/search", _("Search the log…"), desk.tools.open_log)
        line = ("ui/pencil", _("Write a line in the log") + " (Ctrl+Enter)", partial(self.write, False))
        secret = ("ui/eye-off", _("Write a secret line") + " (Ctrl+Shift+Enter)", partial(self.write, True))
        self.title = PanelTitle(_("Log"), self._fill_menu, [search, line, secret])
        self.fill(self.title, self.view)
        self._last_number = 0
        for entry in desk.session.entries:
            self._take(entry)
        self.view.show_the_end()
        if desk.session.game.last_step is None:
            self._tell(recap(desk.campaign, list(desk.session.entries)))
            if len(desk.session.entries) >= ENTRIES_AT_OPENING:
                QTimer.singleShot(_AFTER_FIRST_FRAME_MS, self, self._read_the_evening)

    def _tell(self, last_time: list[LogLine]) -> None:
        told = [Logged(0, line) for line in last_time if line.text]
        self.view.lines.extend(told)
        self.view.show_the_end()
        if told:
            self.view.show_from(max(0, len(self.view.lines) - len(told)))

    def _read_the_evening(self) -> None:
        """A long one is read aside, once the window is up."""
        campaign, entries = self._desk.campaign, latest_entries(self._desk.session)
        Worker(self).run(lambda: recap(campaign, entries()), self._tell_it_whole)

    def _tell_it_whole(self, last_time: Future[list[LogLine]]) -> None:
        if self._is_untouched:
            while self.view.lines and not self.view.lines[-1].number:
                self.view.lines.pop()
            self._tell(last_time.result())

    def _fill_menu(self, menu: Menu) -> None:
        menu.add(_("Last time…"), self._desk.tools.open_recap, "ui/history")
        menu.addSeparator()
        self.add_dock_entries(menu)

    def write(self, secret: bool) -> None:
        self.reveal()
        self.activateWindow()
        ask_note(self._desk, self.title.place_at(self.title.room.adjusted(6, 2, -6, -1)), secret)

    def _take(self, entry: Entry) -> None:
        is_secret_line = entry.has(SecretlyNoted)
        entry, self._last_number = open_entry(entry), entry.number
        is_success_told = False
        track_undone(self.view.undone, entry)
        for event, line in zip(entry.events, entry_lines(entry), strict=True):
            # The top bar says whose turn it is, and a struck-out line says what was undone.
            if isinstance(event, TurnCame | Undone | Redone) or is_secret_line:
                continue
            # One d20 blesses four allies, and the next lines say whom.
            if isinstance(event, Checked) and vars(event).get("success") and event.amount is None:
                if is_success_told:
                    continue
                is_success_told = True
            # Preparing is many small steps, whose lines all read alike.
            if isinstance(event, Prepared) and self.view.lines and self.view.lines[-1].line == line:
                self.view.lines.pop()
            is_step = not isinstance(event, TakenBack | Amended | Restored)
            self.view.lines.append(Logged(entry.number, line, is_step))

    def add(self, entries: Sequence[Entry]) -> None:
        self._is_untouched = False
        for entry in entries:
            if entry.number > self._last_number:
                self._take(entry)
        self.view.show_the_end()
