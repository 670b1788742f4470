"""A verdict as one line: by itself, or under a room's name in a list."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QPainter, QShowEvent

from companion.model.questions.arena import can_forecast
from companion.model.questions.unplayed_words import unplayed_words
from companion.model.questions.verdict import Hardness
from companion.model.state.scene import Scene
from companion.text.language import _
from companion.text.verdict import chances_behind, hardness_name, length_of, quoted_words, whose_words
from companion.ui.desk.desk import Desk
from companion.ui.kit.canvas import Canvas
from companion.ui.kit.lists import ListRow
from companion.ui.kit.look import paint
from companion.ui.kit.plain import spoken_list, tooltip
from companion.ui.kit.spot import Spot
from companion.ui.parts.verdicts.finding import verdicts_of

HARDNESS_ROLES: dict[Hardness, str] = {"easy": "good", "fair": "blue", "hard": "accent", "deadly": "bad"}
_ICON, _SMALL, _HEIGHT_OF_TWO_LINES = 26, 11, 32


class VerdictLook(NamedTuple):
    """The `caveat` stands below if there is room for that, and else after the rest."""

    hardness: str
    role: str
    length: str = ""
    caveat: str = ""
    size: int = 13

    @property
    def spoken(self) -> str:
        return spoken_list(self.hardness, self.length, self.caveat)

    def draw(self, painter: QPainter, rect: QRect, hot: bool) -> None:
        paint.box(painter, rect, "hover" if hot else None)
        paint.icon(painter, paint.left_part(rect, _ICON), "ui/swords", self.role, self.size + 3)
        line, below = rect.adjusted(_ICON + 2, 0, -4, 0), None
        if self.caveat and rect.height() >= _HEIGHT_OF_TWO_LINES:
            line, below = paint.cells(line, 1, 2, gap=0)
        weight = paint.BOLD if self.length else paint.REGULAR
        paint.text(painter, line, self.hardness, self.role, self.size, weight)
        line.setLeft(line.left() + paint.width_of(self.hardness, self.size, weight))
        length = f" · {self.length}" if self.length else ""
        paint.text(painter, line.adjusted(3, 0, 0, 0), length.strip(), "text", self.size)
        line.setLeft(line.left() + paint.width_of(length, self.size) + 12)
        room = below or line
        paint.text(painter, room, paint.elide(self.caveat, room.width(), _SMALL), "muted", _SMALL)


class VerdictLine(Canvas):
    """Empty for a room with no fight. Unless it `is_above_the_table` already, a click opens the forecast."""

    def __init__(self, desk: Desk, is_above_the_table: bool = False) -> None:
        super().__init__(background=None)
        self._desk, self._is_above_the_table = desk, is_above_the_table
        self._scene_id: str | None = None
        self._verdicts = verdicts_of(desk)
        self._verdicts.changed.connect(self.refresh)
        self._verdicts.watch(self, lambda: [self._scene.id])
        desk.changed.connect(self._follow)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus if is_above_the_table else Qt.FocusPolicy.TabFocus)
        self.setAccessibleName(_("Forecast"))

    @property
    def _scene(self) -> Scene:
        """The room in play, unless another was chosen and is still there."""
        campaign = self._desk.campaign
        return next((scene for scene in campaign.scenes if scene.id == self._scene_id), campaign.scene)

    def show_scene(self, scene_id: str) -> None:
        if scene_id != self._scene_id:
            self._scene_id = scene_id
            self._verdicts.look_again()
            self.refresh()

    def _follow(self) -> None:
        if self.isVisible():
            self.refresh()

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def build(self) -> Iterator[Spot]:
        campaign, scene = self._desk.campaign, self._scene
        if not can_forecast(campaign, scene.id):
            return
        click = None if self._is_above_the_table else partial(self._desk.tools.open_forecast, scene.id)
        size = 16 if self._is_above_the_table else 13
        verdict = self._verdicts.of(scene.id)
        if verdict is None:
            yield Spot(
                "verdict", self.bounds, VerdictLook(_("Sizing up the fight…"), "muted", size=size), click
            )
            return
        unplayed = unplayed_words(campaign, scene)
        caveats = [whose_words(unplayed)] if unplayed else []
        if verdict.is_rough:
            caveats.insert(0, _("still rough"))
        name, role = hardness_name(verdict.hardness), HARDNESS_ROLES[verdict.hardness]
        looks = VerdictLook(name, role, length_of(verdict), " · ".join(caveats), size)
        hint = _("A click opens the forecast's table.") if click else ""
        tip = partial(tooltip, name, chances_behind(verdict), *quoted_words(unplayed), hint)
        yield Spot("verdict", self.bounds, looks, click, tip=tip)


def with_verdict(desk: Desk, scene: Scene, row: ListRow) -> ListRow:
    """A room's row, whose detail gives way to the verdict if it has a fight."""
    if not can_forecast(desk.campaign, scene.id):
        return row
    verdict = verdicts_of(desk).of(scene.id)
    if verdict is None:
        return row._replace(detail=_("Sizing up the fight…"), about=row.detail)
    length = _("still rough") if verdict.is_rough else length_of(verdict)
    detail, about = f"{hardness_name(verdict.hardness)} · {length}", row.detail
    # The words on the party's gear would mark every room alike.
    if unplayed := [words for words in unplayed_words(desk.campaign, scene) if not words.on_gear]:
        detail, about = f"{detail} *", f"{about}\n* {whose_words(unplayed)}"
    return row._replace(detail=detail, detail_role=HARDNESS_ROLES[verdict.hardness], about=about)
