"""The form for a foe or a task, in play or not."""

from collections.abc import Callable

from PySide6.QtWidgets import QCheckBox, QWidget

from companion.model.basics.values import FOE_DICE, MAX_AMOUNT, MAX_BONUS
from companion.model.state.scene import FoeSpec
from companion.reading.guess import target_icon
from companion.text.language import _
from companion.ui.gear.icon_picker import IconButton
from companion.ui.widgets.controls import Choice, Field, Stepper, row
from companion.ui.widgets.dialog import Form, text_area


class TargetEditor(Form):
    """`kind` is foe or task. A task's effort is given, and saved, as the spec's health."""

    def __init__(
        self, parent: QWidget, kind: str, spec: FoeSpec | None, save: Callable[[FoeSpec], object]
    ) -> None:
        is_task = kind == "task"
        super().__init__(parent, _("Task") if is_task else _("Foe"), _("Save") if spec else _("Add"))
        self._kind, self._save = kind, save
        start = spec or FoeSpec(name="?")
        self.name = Field(_("Name"), spec.name if spec else "")
        self.icon = IconButton(
            None if start.icon == target_icon(start.name, kind, start.boss) else start.icon
        )
        self.health = Stepper(start.health, 1, MAX_AMOUNT)
        self.attack = Stepper(start.attack, -MAX_BONUS, MAX_BONUS)
        self.die = Choice({die: f"d{die}" for die in FOE_DICE}, start.die)
        self.boss = QCheckBox(_("The floor's boss: its fall brings advancement"))
        self.boss.setChecked(start.boss)
        self.description = text_area(start.description)
        self.add(_("Name"), row(self.name, self.icon))
        self.add(_("Progress needed") if is_task else _("Health"), self.health)
        if not is_task:
            self.add(_("Attack bonus"), self.attack)
            self.add(_("Damage die"), self.die)
            self.add("", self.boss)
        self.add(_("Description"), self.description)
        self.name.textEdited.connect(self._suggest_icon)
        self.boss.toggled.connect(self._suggest_icon)
        self._suggest_icon()
        self.name.setFocus()

    def _suggest_icon(self) -> None:
        name = target_icon(self.name.text(), self._kind, self.boss.isChecked())
        self.icon.suggest(name, "blue" if self._kind == "task" else "bad")

    def submit(self) -> None:
        spec = FoeSpec(
            name=self.name.text(),
            health=self.health.value(),
            attack=self.attack.value(),
            die=self.die.value(),
            boss=self.boss.isChecked(),
            icon=self.icon.shown,
            description=self.description.toPlainText(),
        )
        self._save(spec)
