"""The log's latest lines. What was undone is struck out."""

from collections import deque
from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import QRect, QSize
from PySide6.QtGui import QPainter, QWheelEvent

from companion.model.state.log import Entry, track_undone
from companion.text.language import _
from companion.text.log import Line, entry_lines
from companion.text.recap import recap
from companion.ui.look import paint, shapes
from companion.ui.widgets.canvas import Canvas, RowScroller, Spot
from companion.ui.widgets.dock import CardDock, PanelTitle
from companion.ui.widgets.plain import tooltip

if TYPE_CHECKING:
    from companion.ui.desk import Desk

_LINES_KEPT = 400
_SIZE, _STEP, _GAP = 12, 15, 4
_MOST_WRAPPED = 4


class Logged(NamedTuple):
    number: int
    line: Line


def _draw_line(
    painter: QPainter, rect: QRect, hot: bool, rows: tuple[str, ...], tone: str, struck: bool
) -> None:
    role = "muted" if struck or tone == "heading" else tone
    weight = paint.BOLD if tone == "heading" else paint.REGULAR
    for index, text in enumerate(rows):
        row = QRect(rect.x(), rect.y() + index * _STEP, rect.width(), _STEP)
        paint.text(painter, row, text, role, _SIZE, weight)
        if struck:
            middle = row.center().y() + 1
            painter.drawLine(
                row.x(), middle, row.x() + min(row.width(), paint.width_of(text, _SIZE, weight)), middle
            )


class LatestLines(Canvas):
    def __init__(self) -> None:
        super().__init__()
        self.lines: deque[Logged] = deque(maxlen=_LINES_KEPT)
        self.undone: set[int] = set()
        self._scroller = RowScroller(self)
        self.setMinimumHeight(40)

    def sizeHint(self) -> QSize:
        return QSize(280, 170)

    def show_the_end(self) -> None:
        self._scroller.first_row(len(self.lines), 1)
        self._scroller.bar.blockSignals(True)
        self._scroller.bar.setValue(len(self.lines))
        self._scroller.bar.blockSignals(False)
        self.refresh()

    def wheelEvent(self, event: QWheelEvent) -> None:
        self._scroller.wheel(event)

    def _wrapped(self, line: Line) -> tuple[str, ...]:
        weight = paint.BOLD if line.tone == "heading" else paint.REGULAR
        return paint.wrap_within(
            line.text, self.width() - RowScroller.WIDTH - 2, _MOST_WRAPPED, _SIZE, weight
        )

    def build(self) -> Iterator[Spot]:
        """Lines differ in height, so the scroll bar names the last one in sight."""
        last = self._scroller.first_row(len(self.lines), 1)
        if not self.lines:
            hint = _("Rolls, wounds and loot are written here as they happen.")
            yield Spot("hint", self.rect(), shapes.label, (hint, "muted", 12, paint.REGULAR, paint.CENTER, 3))
            return
        shown: deque[tuple[Logged, tuple[str, ...]]] = deque()
        room = self.height() + _GAP - 1
        for index in (*range(last, -1, -1), *range(last + 1, len(self.lines))):
            rows = self._wrapped(self.lines[index].line)
            room -= len(rows) * _STEP + _GAP
            if room < 0 and shown:
                break
            (shown.appendleft if index <= last else shown.append)((self.lines[index], rows))
        self._scroller.bar.setVisible(len(shown) < len(self.lines))
        y = 0
        for place, ((number, line), rows) in enumerate(shown):
            rect = QRect(2, y, self.width() - RowScroller.WIDTH - 2, len(rows) * _STEP + 1)
            looks = (rows, line.tone, number in self.undone)
            yield Spot(f"line:{place}", rect, _draw_line, looks, tip=partial(tooltip, line.text))
            y += len(rows) * _STEP + _GAP


class LogDock(CardDock):
    def __init__(self, desk: "Desk") -> None:
        super().__init__("log", _("Log"))
        self._desk = desk
        self.view = LatestLines()
        search = ("ui/search", _("Search the log…"), self.open_search)
        self.fill(PanelTitle(_("Log"), self.add_dock_entries, [search]), self.view)
        for entry in desk.session.entries:
            self._take(entry)
        if desk.session.game.last_step is None:
            self.view.lines.extend(Logged(0, line) for line in recap(desk.campaign))
        self.view.show_the_end()

    def _take(self, entry: Entry) -> None:
        track_undone(self.view.undone, entry)
        for event, line in zip(entry.events, entry_lines(entry), strict=True):
            # The top bar says whose turn it is, and a struck-out line says what was undone.
            if event.code in ("turn", "undone", "redone"):
                continue
            # Preparing is many small steps, whose lines all read alike.
            if event.code == "prepared" and self.view.lines and self.view.lines[-1].line == line:
                self.view.lines.pop()
            self.view.lines.append(Logged(entry.number, line))

    def add(self, entry: Entry) -> None:
        self._take(entry)
        self.view.show_the_end()

    def open_search(self) -> None:
        from companion.ui.log.search import LogSearch

        self._desk.show_one(LogSearch, partial(LogSearch, self._desk))
