"""The form for a foe, a task or a person, in play or not."""

from collections.abc import Callable

from PySide6.QtWidgets import QCheckBox, QWidget

from companion.model.basics.expression import MAX_LENGTH, parse_expression
from companion.model.basics.values import FOE_DICE, MAX_AMOUNT, MAX_BONUS
from companion.model.rules.targets import AddFoe, AddPerson, AddTask, EditTarget
from companion.model.state.power import MAX_POWERS
from companion.model.state.scene import MAX_ACTIONS, FoeSpec, Target
from companion.reading.things import target_icon
from companion.text.language import _, pgettext
from companion.ui.desk.desk import Desk
from companion.ui.kit.controls import Choice, Field, Stepper, row
from companion.ui.parts.forms.draft import Draft, Fields
from companion.ui.parts.forms.form import Form, text_area
from companion.ui.parts.forms.icon_picker import IconButton
from companion.ui.parts.forms.power import PowerList


class TargetEditor(Form):
    """`now` finds it as it is at the moment, unless it is new, and `save` gets that with the user's changes.

    `kind` is foe, task or person. A task's effort is given, and saved, as the spec's health.
    """

    def __init__(
        self, parent: QWidget, kind: str, now: Callable[[], FoeSpec] | None, save: Callable[[FoeSpec], object]
    ) -> None:
        is_task, spec = kind == "task", now() if now else None
        titles = {"task": _("Task"), "foe": _("Foe"), "person": _("Person")}
        super().__init__(parent, titles[kind], _("Save") if spec else _("Add"))
        self._kind, self._now, self._save = kind, now, save
        start = spec or FoeSpec(name="?")
        self.name = Field(_("Name"), spec.name if spec else "")
        self.icon = IconButton(
            None if start.icon == target_icon(start.name, kind, start.boss) else start.icon
        )
        self.health = Stepper(start.health, 1, MAX_AMOUNT)
        self.attack = Stepper(start.attack, -MAX_BONUS, MAX_BONUS)
        self.die = Choice({die: f"d{die}" for die in FOE_DICE}, start.die)
        self.damage = Field(_("or 2d6+1"), start.damage or "", MAX_LENGTH)
        self.actions_taken = Stepper(start.actions, 0, MAX_ACTIONS)
        self.powers = PowerList(start.powers, MAX_POWERS, timed=not is_task)
        self.boss = QCheckBox(_("The floor's boss: its fall brings advancement"))
        self.boss.setChecked(start.boss)
        self.description = text_area(start.description, height=170 if kind == "person" else 64)
        self.add(pgettext("hero", "Name") if kind == "person" else _("Name"), row(self.name, self.icon))
        if kind != "person":
            self.add(_("Progress needed") if is_task else _("Health"), self.health)
        if kind == "foe":
            self.add(_("Attack bonus"), self.attack)
            self.add(_("Damage die"), row(self.die, self.damage))
            self.add(_("Actions in a turn"), self.actions_taken)
            self.add("", self.boss)
        if kind != "person":
            self.add(_("Effects"), self.powers)
        self.add(_("Notes") if kind == "person" else _("Description"), self.description)
        self.name.textEdited.connect(self._suggest_icon)
        self.die.chosen.connect(self.damage.clear)
        self.boss.toggled.connect(self._suggest_icon)
        self._suggest_icon()
        self._draft = Draft(start, self._typed)
        self.name.setFocus()

    def _suggest_icon(self) -> None:
        name = target_icon(self.name.text(), self._kind, self.boss.isChecked())
        self.icon.suggest(name, {"task": "blue", "person": "good"}.get(self._kind, "bad"))

    def _typed(self) -> Fields:
        return {
            "name": self.name.text(),
            "health": self.health.value(),
            "attack": self.attack.value(),
            "die": self.die.value(),
            "damage": self.damage.text().strip(),
            "actions": self.actions_taken.value(),
            "powers": self.powers.powers,
            "boss": self.boss.isChecked(),
            "icon": self.icon.shown,
            "description": self.description.toPlainText(),
        }

    def submit(self) -> object:
        spec = self._now() if self._now else None
        fields = self._draft.changes(spec) if spec else self._typed()
        if "damage" in fields:
            fields["damage"] = str(parse_expression(fields["damage"])) if fields["damage"] else None
        return self._save(spec.but(**fields) if spec else FoeSpec(**fields))


def edit_target(desk: Desk, target: Target, scene: str) -> None:
    def now() -> FoeSpec:
        return desk.campaign.target(target.id, scene).as_spec()

    def save(spec: FoeSpec) -> None:
        stored = now().spec_fields()
        changes = {
            "total" if field == "health" else field: value
            for field, value in spec.spec_fields().items()
            if value != stored[field]
        }
        if changes.get("damage", "") is None:
            changes["without"] = ("damage",)
        if changes:
            desk.run_or_refuse(EditTarget.model_validate({"target": target.id, "scene": scene, **changes}))

    desk.attempt(lambda: TargetEditor(desk.shell.dialog_parent(), target.kind, now, save).present())


def new_target(desk: Desk, kind: str, scene: str | None) -> None:

    def save(spec: FoeSpec) -> None:
        task = AddTask(
            name=spec.name,
            effort=spec.health,
            icon=spec.icon,
            description=spec.description,
            powers=spec.powers,
            scene=scene,
        )
        person = AddPerson(name=spec.name, icon=spec.icon, description=spec.description, scene=scene)
        desk.run_or_refuse(
            {"task": task, "person": person}.get(kind) or AddFoe.of(spec, count=1, scene=scene)
        )

    TargetEditor(desk.shell.dialog_parent(), kind, None, save).present()
