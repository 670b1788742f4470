"""The log's latest lines. What was undone is struck out."""

from collections import deque
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import accumulate, islice
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import QRect, QSignalBlocker, QSize, QTimer
from PySide6.QtGui import QPainter, QWheelEvent

from companion.model.log.entry import Entry, track_undone
from companion.model.log.event import Amended, Event, Prepared, Restored, TakenBack, Undone
from companion.model.log.roll_events import ConditionEnded, Rested
from companion.model.log.table_events import SceneEntered, SecretlyNoted
from companion.model.questions.evening import MOST_ENTRIES
from companion.model.questions.redactor import open_entry
from companion.session.session import ENTRIES_AT_OPENING
from companion.text.brief_log import brief_lines
from companion.text.language import _
from companion.text.log import LogLine
from companion.text.recap import recap
from companion.ui.desk.desk import Desk
from companion.ui.kit.canvas import Canvas, Scroller
from companion.ui.kit.dock import CardDock, PanelTitle
from companion.ui.kit.look import paint, shapes
from companion.ui.kit.look.scale import px
from companion.ui.kit.look.theme import color
from companion.ui.kit.menu import Menu
from companion.ui.kit.plain import spoken_list, tooltip
from companion.ui.kit.spot import Spot
from companion.ui.parts.journal import ask_note

if TYPE_CHECKING:
    from concurrent.futures import Future

    from companion.model.questions.endings import Ending

_LINES_KEPT = 400
_SIZE, _STEP, _GAP, _UNDO = 12, 15, 5, 22
_MOST_WRAPPED = 4
_AFTER_FIRST_FRAME_MS = 150


class Logged(NamedTuple):
    """`endings` are the conditions that its line tells of, where they can still be kept."""

    number: int
    line: LogLine
    is_step: bool = False
    whole: str = ""
    endings: "Sequence[Ending]" = ()
    event: Event | None = None


class _LineLook(NamedTuple):
    rows: tuple[str, ...]
    tone: str
    struck: bool

    @property
    def spoken(self) -> str:
        return spoken_list(" ".join(self.rows), _("(undone)") if self.struck else "")

    def draw(self, painter: QPainter, rect: QRect, hot: bool) -> None:
        if hot:
            paint.box(painter, rect, "tile", radius=4)
            paint.icon(painter, paint.right_part(rect, _UNDO), "ui/undo-2", "accent", 13)
        for index, text in enumerate(self.rows):
            row = QRect(rect.x() + 4, rect.y() + 2 + index * _STEP, rect.width() - 4, _STEP)
            end = (
                self._draw_heading(painter, row, text)
                if self.tone == "heading"
                else self._draw_row(painter, row, text, index)
            )
            if self.struck:
                painter.drawLine(row.x(), row.center().y() + 1, end, row.center().y() + 1)

    def _draw_heading(self, painter: QPainter, row: QRect, text: str) -> int:
        end = row.x() + paint.width_of(text, _SIZE - 1, paint.BOLD)
        painter.fillRect(
            QRect(end + 5, row.center().y() + 1, max(0, row.right() - end - 5), 1), color("line")
        )
        paint.text(painter, row, text, "muted", _SIZE - 1, paint.BOLD)
        return end

    def _draw_row(self, painter: QPainter, row: QRect, text: str, index: int) -> int:
        """Who did it is quieter than what came of it. Returns where the text ends."""
        who, colon, what = text.partition(": ") if index == 0 else ("", "", text)
        if not what:
            who, what = "", text
        indent = paint.width_of(who + colon, _SIZE) if who else 0
        paint.text(painter, row, who + colon.strip(), "muted", _SIZE)
        paint.text(painter, row.adjusted(indent, 0, 0, 0), what, "muted" if self.struck else self.tone, _SIZE)
        return row.x() + indent + paint.width_of(what, _SIZE)


class LatestLines(Canvas):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk, self._open_step = desk, desk.tools.open_step
        self.activated.connect(desk.note_place)
        self.lines: deque[Logged] = deque(maxlen=_LINES_KEPT)
        self.undone: set[int] = set()
        self._scroller = Scroller(self)
        self._top: int | None = None
        self._scroller.bar.actionTriggered.connect(self._let_go)
        self.setAccessibleName(_("Log"))
        self.setMinimumHeight(px(_STEP + _GAP))

    def sizeHint(self) -> QSize:
        return QSize(px(280), px(170))

    def show_from(self, top: int) -> None:
        """That line stays at the top, whatever the panel's size, until the user scrolls or play goes on."""
        self._top = top
        self.refresh()

    def _let_go(self) -> None:
        self._top = None

    def _last_in_sight(self, top: int) -> int:
        heights = map(self._height, islice(self.lines, top, None))
        return top + max(0, sum(height <= self.bounds.height() + 1 for height in accumulate(heights)) - 1)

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

    def _fill_menu(self, logged: Logged, menu: Menu) -> None:
        self._desk.tools.add_amount_entries(logged.number, logged.event, menu)
        menu.add(
            _("Take this step back, or change it…"), partial(self._open_step, logged.number), "ui/undo-2"
        )

    def _wrapped(self, line: LogLine) -> tuple[str, ...]:
        weight = paint.BOLD if line.tone == "heading" else paint.REGULAR
        return paint.wrap_within(
            line.text, self.bounds.width() - Scroller.WIDTH - _UNDO, _MOST_WRAPPED, _SIZE, weight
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
            yield Spot("hint", self.bounds, shapes.Caption(hint, "muted", 12, paint.REGULAR, paint.CENTER, 3))
            return
        shown: deque[Logged] = deque()
        room = self.bounds.height() + 1
        for index in (*range(last, -1, -1), *range(last + 1, len(self.lines))):
            room -= self._height(self.lines[index])
            if room < 0 and shown:
                break
            (shown.appendleft if index <= last else shown.append)(self.lines[index])
        self._scroller.bar.setVisible(len(shown) < len(self.lines))
        y = 0
        for place, logged in enumerate(shown):
            for spot in self._chips(logged) or [self._line_spot(f"line:{place}", logged)]:
                spot.rect.translate(0, y)
                yield spot
            y += self._height(logged)

    def _chips(self, logged: Logged) -> list[Spot]:
        if not logged.endings or logged.number in self.undone:
            return []
        from companion.ui.parts.endings import ending_spots

        width = self.bounds.width() - Scroller.WIDTH
        return list(ending_spots(self._desk, f"ended:{logged.number}", logged.endings, width))

    def _height(self, logged: Logged) -> int:
        if chips := self._chips(logged):
            return chips[-1].rect.bottom() + _GAP
        return len(self._wrapped(logged.line)) * _STEP + _GAP

    def _line_spot(self, key: str, logged: Logged) -> Spot:
        number, line, whole = logged.number, logged.line, logged.whole
        rect = QRect(0, 0, self.bounds.width() - Scroller.WIDTH, self._height(logged) - 1)
        looks = _LineLook(self._wrapped(line), line.tone, number in self.undone)
        if not logged.is_step or number in self.undone:
            return Spot(key, rect, looks, tip=partial(tooltip, whole or line.text))
        tip = partial(tooltip, whole, _("Click to take this step back, or to change it."))
        return Spot(
            key, rect, looks, partial(self._open_step, number), menu=partial(self._fill_menu, logged), tip=tip
        )


class LogDock(CardDock):
    def __init__(self, desk: Desk) -> None:
        super().__init__("log", _("Log"))

        self._desk, self._is_untouched = desk, True
        self.view = LatestLines(desk)
        search = ("ui/search", _("Search the log…"), desk.tools.open_log)
        line = ("ui/pencil", _("Write a line in the log") + " (Ctrl+Enter)", partial(self.write, False))
        secret = ("ui/eye-off", _("Write a secret line") + " (Ctrl+Shift+Enter)", partial(self.write, True))
        self.title = PanelTitle(_("Log"), self._fill_menu, [search, line, secret])
        self.fill(self.title, self.view, margin=6)
        self._last_number = 0
        for entry in desk.session.entries:
            self._take(entry)
        self.view.show_the_end()
        if desk.session.entries and desk.session.game.last_step is None:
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
        from companion.ui.kit.worker import Worker

        campaign, entries = self._desk.campaign, self._desk.session.latest_entries(MOST_ENTRIES)
        Worker(self).run(lambda: recap(campaign, entries()), self._tell_it_whole)

    def _tell_it_whole(self, last_time: "Future[list[LogLine]]") -> None:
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
        ask_note(self._desk, self.title.place_at(self.title.bounds.adjusted(6, 2, -6, -1)), secret)

    def _take(self, entry: Entry) -> None:
        is_secret_line, is_an_undo = entry.has(SecretlyNoted), entry.has(Undone)
        entry, self._last_number = open_entry(entry), entry.number
        track_undone(self.view.undone, entry)
        if not is_an_undo:
            # A corrected roll takes the place of its former lines. The log's search still has those.
            while self.view.lines and self.view.lines[-1].number == entry.undoes:
                self.view.lines.pop()
        for event, line, whole in () if is_secret_line else brief_lines(entry):
            # Preparing is many small steps, whose lines all read alike.
            if isinstance(event, Prepared) and self.view.lines and self.view.lines[-1].line == line:
                self.view.lines.pop()
            is_step = not isinstance(event, TakenBack | Amended | Restored)
            endings = self._endings(entry) if isinstance(event, ConditionEnded) else ()
            self.view.lines.append(Logged(entry.number, line, is_step, whole, endings, event))

    def _endings(self, entry: Entry) -> "Sequence[Ending]":
        """Only a step of this run still knows what those conditions were."""
        step = self._desk.session.game.last_step
        if step is None or step.entry.number != entry.number or not entry.has(SceneEntered, Rested):
            return ()
        from companion.model.questions.endings import endings_between

        return endings_between(step.before, step.after)

    def add(self, entries: Sequence[Entry]) -> None:
        self._is_untouched = False
        for entry in entries:
            if entry.number > self._last_number:
                self._take(entry)
        self.view.show_the_end()
