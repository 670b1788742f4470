"""The form for a hero's name, colour, base stats, maximum health and notes."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter

from companion.model.basics.values import MAX_AMOUNT, STAT_CAP, new_id
from companion.model.rules.party import AddHero, EditHero, free_color
from companion.model.rules.play import Batch, Command
from companion.model.state.hero import ADVISED_POINTS, COLORS, STARTING_HEALTH, Hero
from companion.text.language import _
from companion.text.things import advancement_lines
from companion.ui.look import paint
from companion.ui.widgets.canvas import Canvas, Spot
from companion.ui.widgets.controls import Field, Label, Stepper, column
from companion.ui.widgets.dialog import Form, text_area
from companion.ui.widgets.stats import StatRow

if TYPE_CHECKING:
    from companion.ui.desk import Desk


def _draw_swatch(painter: QPainter, rect: QRect, hot: bool, color: str, chosen: bool) -> None:
    paint.box(painter, rect, None, "text" if chosen else "faint" if hot else None, radius=13)
    paint.box(painter, rect.adjusted(3, 3, -3, -3), color, radius=10)


class Swatches(Canvas):
    def __init__(self, color: str) -> None:
        super().__init__()
        self.color = color
        self.setFixedSize(30 * len(COLORS), 26)

    def _choose(self, color: str) -> None:
        self.color = color
        self.refresh()

    def build(self) -> Iterator[Spot]:
        for index, color in enumerate(COLORS):
            looks = (color, color == self.color)
            yield Spot(color, QRect(30 * index, 0, 26, 26), _draw_swatch, looks, partial(self._choose, color))


class HeroEditor(Form):
    def __init__(self, desk: "Desk", hero: Hero | None) -> None:
        super().__init__(desk.window, hero.name if hero else _("New hero"), _("Save") if hero else _("Add"))
        self._desk, self._hero = desk, hero
        self.name = Field(_("A name is enough"), hero.name if hero else "")
        self.swatches = Swatches(hero.color if hero else free_color(desk.campaign))
        self.stats = StatRow(hero.base if hero else {}, STAT_CAP)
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
        (self.stats.steppers["str"] if hero else self.name).setFocus()
        self.stats.steppers["str"].number.selectAll()

    def _count_points(self) -> None:
        text = _("Points spent: {spent}. A new hero usually has {advised}.")
        self.points.setText(text.format(spent=sum(self.stats.values().values()), advised=ADVISED_POINTS))

    def submit(self) -> None:
        hero, stats = self._hero, self.stats.values()
        before = hero or Hero(id=new_id(), name=self.name.text(), color=self.swatches.color)
        typed = {
            "name": self.name.text().strip(),
            "color": self.swatches.color,
            "max_health": self.health.value(),
            "notes": self.notes.toPlainText(),
        }
        # Only what was changed here is sent, since play goes on while the form is open.
        changes = {field: value for field, value in typed.items() if value != getattr(before, field)}
        commands: list[Command] = []
        if hero is None:
            commands.append(AddHero(id=before.id, name=before.name, color=before.color, stats=stats))
        elif edited := {stat: value for stat, value in stats.items() if value != hero.base.get(stat, 0)}:
            changes["stats"] = edited
        if changes:
            commands.append(EditHero.model_validate({"hero": before.id, **changes}))
        if commands:
            self._desk.perform(Batch(commands=tuple(commands)))
