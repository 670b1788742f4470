"""Finds the verdicts on the rooms that are in sight, and follows the game's changes.

The fights are played in short slices between the window's own work. A thread would hold the interpreter
against every click.
"""

from collections.abc import Callable, Iterable, Iterator
from typing import cast

from PySide6.QtCore import QEvent, QObject, QTimer, Signal
from PySide6.QtWidgets import QWidget
from shiboken6 import isValid

from companion.model.questions.arena import arena_of, can_forecast
from companion.model.questions.verdict import Verdict, judging
from companion.model.state.campaign import Campaign
from companion.ui.desk.desk import Desk
from companion.ui.kit.worker import Worker

# The longest that a click waits for the fights.
SLICE_SECONDS = 0.001
# A change is drawn before anything is done about it here.
_DELAY_MS = 30
_MOST_REMEMBERED = 100


class _Fight:
    """Its judging can be left at any point, and taken up again."""

    def __init__(self, arena: Campaign) -> None:
        self.verdict: Verdict | None = None
        self._steps = judging(arena)

    def judge(self, until_settled: bool) -> Iterator[None]:
        while self.verdict is None or (until_settled and self.verdict.is_rough):
            self.verdict = next(self._steps) or self.verdict
            yield None
        if not self.verdict.is_rough:
            self._steps = iter(())


class Verdicts(QObject):
    """It works only for widgets that are visible, and not at all once their verdicts are settled."""

    changed = Signal()

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._desk = desk
        self._watchers: dict[QWidget, Callable[[], Iterable[str]]] = {}
        self._by_scene: dict[str, Verdict] = {}
        # By the arena's text, so that an undo or a change that can't matter finds its fight judged.
        self._fights: dict[str, _Fight] = {}
        self._worker = Worker(self)
        self._soon = QTimer(self, singleShot=True, interval=_DELAY_MS)
        self._soon.timeout.connect(self._start)
        desk.changed.connect(self.look_again)
        desk.opened.connect(self._forget)

    @property
    def is_busy(self) -> bool:
        return self._worker.is_busy or self._soon.isActive()

    def of(self, scene_id: str) -> Verdict | None:
        """None until its first fights have been played."""
        return self._by_scene.get(scene_id)

    def watch(self, widget: QWidget, scene_ids: Callable[[], Iterable[str]]) -> None:
        """While the widget is visible, the verdicts on these scenes are kept up to date."""
        self._watchers[widget] = scene_ids
        widget.installEventFilter(self)
        self.look_again()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Show, QEvent.Type.Hide):
            self.look_again()
        return False

    def look_again(self) -> None:
        """The game has changed, or other scenes are in sight."""
        self._worker.give_up()
        if not self._soon.isActive():
            self._soon.start()

    def _forget(self) -> None:
        self._by_scene.clear()
        self.look_again()

    def _start(self) -> None:
        self._watchers = {
            widget: scene_ids for widget, scene_ids in self._watchers.items() if isValid(widget)
        }
        asked = [
            one for widget, scene_ids in self._watchers.items() if widget.isVisible() for one in scene_ids()
        ]
        campaign = self._desk.campaign
        known = {scene.id for scene in campaign.scenes}
        wanted = [one for one in dict.fromkeys(asked) if one in known and can_forecast(campaign, one)]
        # What is out of sight is not kept up to date, so it must not be shown later as if it were.
        self._by_scene = {one: self._by_scene[one] for one in wanted if one in self._by_scene}
        self._worker.run_in_slices(self._judge(campaign, wanted), SLICE_SECONDS)

    def _judge(self, campaign: Campaign, scene_ids: list[str]) -> Iterator[None]:
        """Every room gets a rough verdict before any gets a settled one."""
        fights: dict[str, _Fight] = {}
        for scene_id in scene_ids:
            fight = fights[scene_id] = self._fight_in(campaign, scene_id)
            self._show(scene_id, fight.verdict)
            yield None
        for until_settled in (False, True):
            for scene_id, fight in fights.items():
                yield from fight.judge(until_settled)
                self._show(scene_id, fight.verdict)

    def _fight_in(self, campaign: Campaign, scene_id: str) -> _Fight:
        arena = arena_of(campaign, campaign.scene_by_id(scene_id))
        key = arena.model_dump_json()
        # Put back at the end, so that the first is the one that was wanted longest ago.
        fight = self._fights.pop(key) if key in self._fights else _Fight(arena)
        self._fights[key] = fight
        if len(self._fights) > _MOST_REMEMBERED:
            del self._fights[next(iter(self._fights))]
        return fight

    def _show(self, scene_id: str, verdict: Verdict | None) -> None:
        """Only a settled verdict replaces one in sight. Until then the old one stays, marked as rough."""
        shown = self._by_scene.get(scene_id)
        if shown and (verdict is None or verdict.is_rough):
            verdict = shown._replace(is_rough=True)
        if verdict and verdict != shown:
            self._by_scene[scene_id] = verdict
            self.changed.emit()


def verdicts_of(desk: Desk) -> Verdicts:
    """Made when a verdict is first in sight."""
    return cast(Verdicts | None, desk.findChild(Verdicts)) or Verdicts(desk)
