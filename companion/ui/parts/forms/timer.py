"""The form for a timer, with what happens when it runs out."""

from PySide6.QtWidgets import QCheckBox

from companion.model.basics.expression import parse_expression
from companion.model.rules.timers import AddTimer, EditTimer
from companion.model.state.scene import Timer
from companion.text.language import _
from companion.ui.desk.desk import Desk
from companion.ui.kit.controls import Field
from companion.ui.parts.forms.condition import rounds_stepper
from companion.ui.parts.forms.draft import Draft, Fields
from companion.ui.parts.forms.form import Form
from companion.ui.parts.forms.power import PowerList


class TimerEditor(Form):
    """With no `timer`, a new one."""

    def __init__(self, desk: Desk, scene: str | None, timer: Timer | None = None, typed: str = "") -> None:
        super().__init__(desk.shell.dialog_parent(), _("Timer"), _("Save") if timer else _("Add"))
        self._desk, self._scene, self._timer = desk, scene, timer
        self.name = Field(_("Reinforcements, rising water…"), timer.name if timer else typed)
        self.rounds = rounds_stepper("0" if timer else _("roll a d4"), timer.left if timer else 0)
        self.hidden = QCheckBox(_("Hidden from the players"))
        self.hidden.setChecked(bool(timer and timer.hidden))
        self.powers = PowerList([timer.power] if timer and timer.power else [], 1)
        self.repeats = Field(_("no; or 3, or d4"), str(timer.repeats or "") if timer else "")
        self.add(_("Name"), self.name)
        self.add(_("Rounds"), self.rounds)
        self.add(_("When it runs out"), self.powers)
        self.add(_("Repeats, in rounds"), self.repeats)
        self.add("", self.hidden)
        self.powers.changed.connect(self._fit_to_power)
        self._fit_to_power()
        self._draft = Draft(timer, self._typed)
        (self.rounds if typed else self.name).setFocus()
        self.rounds.number.selectAll()

    def _fit_to_power(self) -> None:
        self.fields.setRowVisible(self.repeats, bool(self.powers.powers))

    def _typed(self) -> Fields:
        return {
            "name": self.name.text().strip() or _("Timer"),
            "left": self.rounds.value(),
            "hidden": self.hidden.isChecked(),
            "power": next(iter(self.powers.powers), None),
            "repeats": self.repeats.text().strip(),
        }

    def submit(self) -> None:
        timer = self._timer and self._desk.campaign.timer(self._timer.id, self._scene)
        fields = self._draft.changes(timer) if timer else self._typed()
        if "repeats" in fields:
            repeats = str(parse_expression(fields["repeats"])) if fields["repeats"] else "0"
            fields["repeats"] = (int(repeats) or None) if repeats.isdecimal() else repeats
        if timer is None:
            self._desk.run_or_refuse(AddTimer(scene=self._scene, rounds=fields.pop("left") or None, **fields))
        elif fields:
            without = tuple(field for field in fields if fields[field] is None)
            self._desk.run_or_refuse(
                EditTimer.model_validate(
                    {"timer": timer.id, "scene": self._scene, "without": without, **fields}
                )
            )


def ask_timer(desk: Desk, scene: str | None, typed: str = "") -> Form:
    form = TimerEditor(desk, scene, typed=typed)
    form.present()
    return form
