"""The form for a foe, an ally, a task or a person, in play or not."""

from collections.abc import Callable

from PySide6.QtWidgets import QCheckBox, QWidget

from companion.model.basics.expression import MAX_LENGTH
from companion.model.basics.values import FOE_DICE, MAX_AMOUNT, MAX_BONUS
from companion.model.rules.targets import AddFoe, AddPerson, AddTask, EditTarget
from companion.model.state.power import MAX_POWERS
from companion.model.state.scene import MAX_ACTIONS, FoeSpec, Target
from companion.reading.names import with_condition_named
from companion.reading.things import target_icon
from companion.text.language import _, pgettext
from companion.ui.desk.desk import Desk
from companion.ui.kit.controls import Field, Label
from companion.ui.kit.pickers import Choice, Stepper
from companion.ui.parts.colors import TARGET_ROLES
from companion.ui.parts.forms.binding import DICE
from companion.ui.parts.forms.editor import Editor
from companion.ui.parts.forms.form import text_area
from companion.ui.parts.forms.icon_picker import IconButton
from companion.ui.parts.forms.power import PowerList


class TargetEditor(Editor):
    """`now` finds it as it is at the moment, unless it is new, and `save` gets that with the user's changes.

    `kind` is foe, ally, task or person. A task's effort is given, and saved, as the spec's health.
    """

    def __init__(
        self, parent: QWidget, kind: str, now: Callable[[], FoeSpec] | None, save: Callable[[FoeSpec], object]
    ) -> None:
        spec = now() if now else None
        titles = {"task": _("Task"), "foe": _("Foe"), "ally": _("Ally"), "person": _("Person")}
        super().__init__(parent, titles[kind], _("Save") if spec else _("Add"))
        self._kind, self._now, self._save = kind, now, save
        start = spec or FoeSpec(name="?")
        self.icon = self.bind("icon", None, IconButton())
        self.boss = QCheckBox(_("The floor's boss: its fall brings advancement"))
        {"task": self._bind_task, "person": self._bind_person}.get(kind, self._bind_fighter)()
        is_picked = start.icon != target_icon(start.name, kind, start.boss)
        own = {"name": spec.name if spec else "", "icon": start.icon if is_picked else None}
        self.show_fields(start.spec_fields() | own)
        self._suggest_icon()
        self.begin_draft(start)
        self.edited.connect(self._suggest_icon)
        self.name.setFocus()

    def _bind_name(self, label: str, example: str) -> None:
        self.name = self.bind("name", label, Field(example), beside=[self.icon])

    def _bind_fighter(self) -> None:
        is_ally = self._kind == "ally"
        self._bind_name(_("Name"), _("for example, a dog") if is_ally else _("for example, a goblin"))
        self.health = self.bind("health", _("Health"), Stepper(1, 1, MAX_AMOUNT))
        self.bind("attack", _("Attack bonus"), Stepper(0, -MAX_BONUS, MAX_BONUS))
        damage = self.bind("damage", None, Field(_("or e.g. 2d6+1"), longest=MAX_LENGTH), DICE)
        die = self.bind("die", _("Damage die"), Choice({die: f"d{die}" for die in FOE_DICE}), beside=[damage])
        die.chosen.connect(damage.clear)
        self.bind("actions", _("Actions in a turn"), Stepper(1, 0, MAX_ACTIONS))
        if not is_ally:
            self.bind("boss", "", self.boss)
        self.powers = self.bind("powers", _("Effects"), PowerList(MAX_POWERS, timed=True))
        self.description = self.bind_words(_("Shown at the roll, for example: immune to cold"))

    def _bind_task(self) -> None:
        self._bind_name(_("Name"), _("for example, a locked door"))
        self.health = self.bind("health", _("Progress needed"), Stepper(1, 1, MAX_AMOUNT))
        self.powers = self.bind("powers", _("Effects"), PowerList(MAX_POWERS))
        self.description = self.bind_words(_("Shown at the roll, for example: easy with a crowbar"))

    def _bind_person(self) -> None:
        self._bind_name(pgettext("hero", "Name"), _("for example, a merchant"))
        self.add("", Label(_("Neither a hero nor a foe: someone whom the party meets."), "muted", 12))
        self.description = self.bind("description", _("Notes"), text_area(height=170))
        self.bind_lore()

    def _suggest_icon(self) -> None:
        name = target_icon(self.name.text(), self._kind, self.boss.isChecked())
        self.icon.suggest(name, TARGET_ROLES[self._kind])

    def submit(self) -> object:
        spec = self._now() if self._now else FoeSpec(name="?", ally=self._kind == "ally")
        changes = self.changes(spec) if self._now else self.read_fields()
        if self._kind == "task" and "powers" in changes:
            name = changes.get("name") or spec.name
            changes["powers"] = tuple(with_condition_named(power, name) for power in changes["powers"])
        return self._save(spec.but(**changes))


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
            desk.run_or_refuse(EditTarget.from_fields({"target": target.id, "scene": scene, **changes}))

    desk.attempt(lambda: TargetEditor(desk.shell.dialog_parent(), target.kind, now, save).present())


def new_target(desk: Desk, kind: str, scene: str | None) -> None:

    def save(spec: FoeSpec) -> None:
        task = AddTask(
            name=spec.name,
            effort=spec.health,
            icon=spec.icon,
            description=spec.description,
            lore=spec.lore,
            powers=spec.powers,
            scene=scene,
        )
        person = AddPerson(
            name=spec.name, icon=spec.icon, description=spec.description, lore=spec.lore, scene=scene
        )
        desk.run_or_refuse(
            {"task": task, "person": person}.get(kind) or AddFoe.of(spec, count=1, scene=scene)
        )

    TargetEditor(desk.shell.dialog_parent(), kind, None, save).present()
