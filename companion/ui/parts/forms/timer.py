"""The form for a timer, with what happens when it runs out."""

from PySide6.QtWidgets import QCheckBox

from companion.model.basics.expression import parse_expression
from companion.model.rules.timers import AddTimer, EditTimer
from companion.model.state.scene import Timer
from companion.text.language import _
from companion.ui.desk.desk import Desk
from companion.ui.kit.controls import Field
from companion.ui.parts.forms.binding import AS_IS, AT_MOST_ONE, Conversion
from companion.ui.parts.forms.editor import Editor
from companion.ui.parts.forms.form import Form, worded_stepper
from companion.ui.parts.forms.power import PowerList

_MOST_ROUNDS = 999


def _rounds_or_dice(text: str) -> int | str | None:
    repeats = str(parse_expression(text)) if text else "0"
    return (int(repeats) or None) if repeats.isdecimal() else repeats


_NAME = AS_IS._replace(to_field=lambda name: name or _("Timer"))
_REPEATS = Conversion(lambda repeats: str(repeats or ""), _rounds_or_dice)


class TimerEditor(Editor):
    """With no `timer`, a new one."""

    def __init__(self, desk: Desk, scene: str | None, timer: Timer | None = None, typed: str = "") -> None:
        super().__init__(desk.shell.dialog_parent(), _("Timer"), _("Save") if timer else _("Add"))
        self._desk, self._scene, self._timer = desk, scene, timer
        most = max(_MOST_ROUNDS, timer.left if timer else 0)
        self.name = self.bind("name", _("Name"), Field(_("for example, rising water")), _NAME)
        self.rounds = self.bind(
            "left", _("Rounds"), worded_stepper("0" if timer else _("roll a d4"), 0, most)
        )
        self.powers = self.bind("power", _("When it runs out"), PowerList(1), AT_MOST_ONE)
        self.bind("repeats", _("Repeats, in rounds"), Field(_("for example, 3 or d4")), _REPEATS)
        self.bind("hidden", "", QCheckBox(_("Hidden from the players")))
        self.show_fields(dict(timer) if timer else {"name": typed})
        self._fit_to_power()
        self.begin_draft(timer)
        self.powers.changed.connect(self._fit_to_power)
        (self.rounds if typed else self.name).setFocus()
        self.rounds.number.selectAll()

    def _fit_to_power(self) -> None:
        self.show_row("repeats", bool(self.powers.powers))

    def submit(self) -> None:
        timer = self._timer and self._desk.campaign.timer(self._timer.id, self._scene)
        fields = self.changes(timer) if timer else self.read_fields()
        if timer is None:
            self._desk.run_or_refuse(AddTimer(scene=self._scene, rounds=fields.pop("left") or None, **fields))
        elif fields:
            without = tuple(field for field in fields if fields[field] is None)
            self._desk.run_or_refuse(
                EditTimer.from_fields({"timer": timer.id, "scene": self._scene, "without": without, **fields})
            )


def ask_timer(desk: Desk, scene: str | None, typed: str = "") -> Form:
    form = TimerEditor(desk, scene, typed=typed)
    form.present()
    return form
