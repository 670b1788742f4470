"""The form for a hero's name, colour, base stats, maximum health and notes."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter

from companion.model.basics.values import MAX_AMOUNT, STAT_CAP, new_id
from companion.model.rules.party import AddHero, EditHero, free_color
from companion.model.rules.play import Batch, Command
from companion.model.state.hero import ADVISED_POINTS, COLORS, STARTING_HEALTH, Hero
from companion.text.language import _
from companion.text.things import advancement_lines
from companion.ui.desk.desk import Desk
from companion.ui.kit.canvas import Canvas
from companion.ui.kit.controls import Field, Label, Stepper, column
from companion.ui.kit.look import paint
from companion.ui.kit.look.scale import px
from companion.ui.kit.spot import Spot
from companion.ui.parts.forms.autosave import AutoSave, StoredText
from companion.ui.parts.forms.draft import Draft, Fields
from companion.ui.parts.forms.form import Form, text_area
from companion.ui.parts.forms.stats import StatSteppers


class _Swatch(NamedTuple):
    color: str
    chosen: bool

    @property
    def spoken(self) -> str:
        return ""

    def draw(self, painter: QPainter, rect: QRect, hot: bool) -> None:
        paint.box(painter, rect, None, "text" if self.chosen else "faint" if hot else None, radius=13)
        paint.box(painter, rect.adjusted(3, 3, -3, -3), self.color, radius=10)


class Swatches(Canvas):
    def __init__(self, color: str) -> None:
        super().__init__()
        self.color = color
        self.setFixedSize(px(30 * len(COLORS)), px(26))

    def held(self) -> str:
        return self.color

    def _choose(self, color: str) -> None:
        self.color = color
        self.refresh()

    def build(self) -> Iterator[Spot]:
        for index, color in enumerate(COLORS):
            looks = _Swatch(color, color == self.color)
            yield Spot(
                color,
                QRect(30 * index, 0, 26, 26),
                looks,
                partial(self._choose, color),
                name=f"{_('Color')} {index + 1}",
                checked=color == self.color,
            )


def _notes_of(hero_id: str) -> StoredText:
    return StoredText(
        f"hero {hero_id} notes",
        lambda campaign: campaign.hero(hero_id).notes,
        lambda text: EditHero(hero=hero_id, notes=text),
    )


class HeroEditor(Form):
    def __init__(self, desk: Desk, hero: Hero | None) -> None:
        super().__init__(
            desk.shell.dialog_parent(), hero.name if hero else _("New hero"), _("Save") if hero else _("Add")
        )
        self._desk, self._hero = desk, hero
        self.name = Field(_("A name is enough"), hero.name if hero else "")
        self.swatches = Swatches(hero.color if hero else free_color(desk.campaign))
        self.stats = StatSteppers(hero.base if hero else {}, STAT_CAP)
        self.points = Label(tone="muted", size=12)
        self.health = Stepper(hero.max_health if hero else STARTING_HEALTH, 1, MAX_AMOUNT)
        self.notes = text_area(
            hero.notes if hero else "", _("The player sees these on paper and in the hero file.")
        )
        self.add(_("Hero's name"), self.name)
        self.add(_("Color"), self.swatches)
        self.add(_("Base stats"), column(self.stats, self.points, spacing=2))
        self.add(_("Maximum health"), self.health)
        self.add(_("Notes"), self.notes)
        if hero and hero.advancements:
            taken = text_area("\n".join(advancement_lines(hero)))
            taken.setReadOnly(True)
            self.add(_("Advancements"), taken)
        self.stats.changed.connect(self._count_points)
        self._count_points()
        self._draft = Draft(hero, self._typed)
        if hero:
            AutoSave(desk, self.notes, _notes_of(hero.id))
        (self.stats.steppers["str"] if hero else self.name).setFocus()
        self.stats.steppers["str"].number.selectAll()

    def _count_points(self) -> None:
        text = _("Points spent: {spent}. A new hero usually has {advised}.")
        self.points.setText(text.format(spent=sum(self.stats.values().values()), advised=ADVISED_POINTS))

    def _typed(self) -> Fields:
        return {
            "name": self.name.text().strip(),
            "color": self.swatches.color,
            "stats": self.stats.values(),
            "max_health": self.health.value(),
        }

    def submit(self) -> None:
        self._desk.keep_typed()
        if self._hero is None:
            self._add()
        elif changes := self._draft.changes(self._desk.campaign.hero(self._hero.id)):
            self._desk.run_or_refuse(EditHero(hero=self._hero.id, **changes))

    def _add(self) -> None:
        typed, notes, hero_id = self._typed(), self.notes.toPlainText(), new_id()
        commands: list[Command] = [
            AddHero(id=hero_id, name=typed["name"], color=typed["color"], stats=typed["stats"])
        ]
        if (typed["max_health"], notes) != (STARTING_HEALTH, ""):
            commands.append(EditHero(hero=hero_id, max_health=typed["max_health"], notes=notes))
        self._desk.run_or_refuse(Batch(commands=tuple(commands)))
