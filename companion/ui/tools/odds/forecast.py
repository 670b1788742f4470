"""The forecast of a fight, played in short slices between the window's own work.

A thread would hold the interpreter against every click; slices let the GM's actions always go first.
"""

import time
from collections.abc import Iterator
from typing import NamedTuple

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QHideEvent, QPainter
from PySide6.QtWidgets import QComboBox, QProgressBar, QWidget

from companion.model.questions.arena import can_forecast
from companion.model.questions.fights import Estimate, Outlook
from companion.model.questions.forecast import Forecast, forecast
from companion.text import words
from companion.text.forecast import measure_names, measures, no_fight, tactic
from companion.text.language import _
from companion.ui.desk.desk import Desk
from companion.ui.kit.canvas import Canvas
from companion.ui.kit.controls import Button, Label, column, row
from companion.ui.kit.look import paint, shapes
from companion.ui.kit.look.scale import px
from companion.ui.kit.spot import Spot
from companion.ui.kit.worker import Worker
from companion.ui.parts.verdicts.finding import SLICE_SECONDS
from companion.ui.parts.verdicts.line import VerdictLine

_SECONDS_BETWEEN_DRAWINGS = 0.15
_ROLES = ("good", "gold", "bad", "blue")
_FIRST_COLUMN = 92


class _EstimateLook(NamedTuple):
    text: str
    shares: Estimate
    role: str

    @property
    def spoken(self) -> str:
        return self.text

    def draw(self, painter: QPainter, rect: QRect, hot: bool) -> None:
        paint.text(painter, rect.adjusted(0, 2, 0, -16), self.text, "text", 13, paint.MEDIUM)
        track = QRect(rect.x(), rect.bottom() - 13, rect.width() - 12, 7)
        value, low, high = (round(track.width() * share) for share in self.shares)
        paint.box(painter, track, "line", radius=2)
        paint.box(painter, paint.left_part(track, value), self.role, radius=2)
        paint.box(painter, QRect(track.x() + low, track.y() + 3, high - low, 1), "text", radius=0)
        for end in (low, high):
            paint.box(painter, QRect(track.x() + end, track.y() - 1, 1, 9), "text", radius=0)


class ForecastTable(Canvas):
    def __init__(self) -> None:
        super().__init__()
        self.rows: tuple[Outlook, ...] = ()
        self.own_difficulty, self.instead = 0, ""
        self.setMinimumHeight(px(300))
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)

    def build(self) -> Iterator[Spot]:
        if not self.rows:
            yield Spot(
                "empty",
                self.bounds,
                shapes.Caption(self.instead, "muted", 13, paint.REGULAR, paint.CENTER, 2),
            )
            return
        heads = paint.cells(QRect(_FIRST_COLUMN, 0, self.bounds.width() - _FIRST_COLUMN, 22), len(_ROLES), 1)
        yield Spot("head", QRect(8, 0, _FIRST_COLUMN - 8, 22), shapes.Caption(_("Difficulty")))
        yield from (
            Spot(name, head, shapes.Caption(name)) for name, head in zip(measure_names(), heads, strict=True)
        )
        longest = max(found.rounds.high for found in self.rows)
        height = min(44, (self.bounds.height() - 24) // max(7, len(self.rows)))
        for index, found in enumerate(self.rows):
            line = QRect(0, 24 + index * height, self.bounds.width(), height)
            is_own = found.difficulty == self.own_difficulty
            yield Spot(f"line:{index}", line, shapes.Backdrop("accent_wash" if is_own else "card"))
            looks = shapes.Caption(
                str(found.difficulty), "accent" if is_own else "text", 17, paint.BOLD, paint.CENTER
            )
            yield Spot(f"level:{index}", paint.left_part(line, _FIRST_COLUMN - 12), looks)
            for head, role, (estimate, text) in zip(heads, _ROLES, measures(found), strict=True):
                shares = (
                    Estimate(*(part / longest for part in estimate)) if estimate is found.rounds else estimate
                )
                cell = QRect(head.x(), line.y(), head.width(), height)
                yield Spot(f"{role}:{index}", cell, _EstimateLook(text, shares, role))


class ForecastPage(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._latest, self._drawn_at = Forecast((), 0), 0.0
        self._worker = Worker(self)
        self.scene = QComboBox()
        self.scene.activated.connect(self.count_again)
        self.table, self.progress, self.played = ForecastTable(), QProgressBar(), Label(tone="muted", size=12)
        self.switch = Button("", lambda: self.stop() if self.is_running else self.count_again())
        top = row(self.scene, self.progress, self.played, self.switch, spacing=10)
        self.verdict = VerdictLine(desk, is_above_the_table=True)
        self.verdict.setFixedHeight(px(42))
        layout = column(top, self.verdict, self.table, Label(tactic(), "muted", 12, wrap=True), spacing=10)
        layout.setStretchFactor(self.table, 1)
        self.setLayout(layout)

    @property
    def is_running(self) -> bool:
        return self._worker.is_busy

    def choose(self, scene_id: str | None) -> None:
        campaign = self._desk.campaign
        self.scene.clear()
        for scene in sorted(campaign.scenes, key=lambda scene: scene.floor):
            self.scene.addItem(words.floor_title(scene.floor, scene.name[:40]), scene.id)
        wanted = self.scene.findData(scene_id)
        self.scene.setCurrentIndex(wanted if wanted >= 0 else self.scene.findData(campaign.current))

    def count_again(self) -> None:
        self.choose(self.scene.currentData())
        campaign, scene_id = self._desk.campaign, self.scene.currentData()
        self._latest = Forecast((), 0)
        self.table.own_difficulty = campaign.scene_by_id(scene_id).difficulty
        self.table.instead = "" if can_forecast(campaign, scene_id) else no_fight()
        self.verdict.show_scene(scene_id)
        self._worker.run_in_slices(self._play(forecast(campaign, scene_id)), SLICE_SECONDS)
        self._draw()

    def stop(self) -> None:
        self._worker.give_up()
        self._draw()

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():
            self.stop()

    def _play(self, estimates: Iterator[Forecast]) -> Iterator[None]:
        for estimate in estimates:
            self._latest = estimate
            if time.monotonic() - self._drawn_at > _SECONDS_BETWEEN_DRAWINGS:
                self._draw()
            yield None
        self.stop()

    def _draw(self) -> None:
        self._drawn_at = time.monotonic()
        self.table.rows = self._latest.rows
        self.table.refresh()
        self.progress.setValue(round(100 * self._latest.progress))
        self.played.setText(
            _("Fights: {count}").format(count=sum(found.fights for found in self._latest.rows))
        )
        self.switch.set_text(_("Stop") if self.is_running else _("Count again"))
