"""The form for a timer, with what happens when it runs out."""

from contextlib import suppress
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QWidget

from companion.model.basics.expression import MAX_LENGTH, parse_expression
from companion.model.basics.refusal import Refusal
from companion.model.rules.timers import AddTimer, EditTimer
from companion.model.state.power import Power
from companion.model.state.scene import Timer
from companion.reading.foe_rules import USUAL_ROUNDS
from companion.reading.names import with_condition_named, without_sources_name
from companion.text.language import _, pgettext
from companion.ui.desk.desk import Desk
from companion.ui.kit.controls import Button, Field, row
from companion.ui.kit.look import paint
from companion.ui.kit.menu import Menu, show_menu
from companion.ui.kit.plain import tooltip
from companion.ui.parts.forms.binding import AS_IS, AT_MOST_ONE, Conversion
from companion.ui.parts.forms.draft import Fields
from companion.ui.parts.forms.editor import Editor
from companion.ui.parts.forms.form import Form
from companion.ui.parts.forms.power import PowerList

_NAME_WIDTH = 240


def _number_or_dice(text: str) -> int | str:
    count = str(parse_expression(text))
    return int(count) if count.isdecimal() else count


_NAME = AS_IS._replace(to_field=lambda name: name or _("Timer"))
_ROUNDS = Conversion(str, lambda text: _number_or_dice(text or USUAL_ROUNDS))
_REPEATS = Conversion(lambda repeats: str(repeats or ""), lambda text: _number_or_dice(text or "0") or None)


class EndChoice(QWidget):
    """One of a scene's foes and tasks, or none."""

    changed = Signal()

    def __init__(self, desk: Desk, scene: str | None) -> None:
        super().__init__()
        self._desk, self._scene = desk, scene
        self.button: Button = Button(
            "", lambda: show_menu(self.button, self._fill), "ui/chevron-down", "tight"
        )
        self.button.setToolTip(tooltip(_("Once that is finished, the timer goes away and nothing happens.")))
        self.setLayout(row(self.button, None))
        self.setFocusProxy(self.button)
        self.hold(None)

    def _names(self) -> dict[str | None, str]:
        names: dict[str | None, str] = {None: pgettext("ends with", "Nothing")}
        with suppress(Refusal):  # Its scene may be deleted while the form is open.
            targets = self._desk.campaign.scene_by_id(self._scene).targets
            names.update((one.id, one.name) for one in targets if one.kind in ("foe", "task") and one.left)
        return names

    def _fill(self, menu: Menu) -> None:
        for target_id, name in self._names().items():
            menu.add(name, partial(self._choose, target_id), checked=target_id == self._target_id)

    def _choose(self, target_id: str | None) -> None:
        self.hold(target_id)
        self.changed.emit()

    def held(self) -> str | None:
        return self._target_id

    def hold(self, target_id: str | None) -> None:
        self._target_id, names = target_id, self._names()
        name = names.get(target_id, names[None])
        self.button.set_text(paint.wrap_within(name, _NAME_WIDTH, 1, 13, paint.MEDIUM)[0])


class TimerEditor(Editor):
    """With no `timer`, a new one."""

    def __init__(self, desk: Desk, scene: str | None, timer: Timer | None = None, typed: str = "") -> None:
        super().__init__(desk.shell.dialog_parent(), _("Timer"), _("Save") if timer else _("Add"))
        self._desk, self._scene, self._timer = desk, scene, timer
        self.name = self.bind("name", _("Name"), Field(_("for example, rising water")), _NAME)
        rounds = Field(_("a number or dice; d4 if empty"), longest=MAX_LENGTH)
        self.rounds = self.bind("rounds", _("Rounds"), rounds, _ROUNDS)
        self.powers = self.bind("power", _("When it runs out"), PowerList(1), AT_MOST_ONE)
        self.bind("repeats", _("Repeats, in rounds"), Field(_("for example, 3 or d4")), _REPEATS)
        self.ends_with = self.bind("ends_with", _("Stops with"), EndChoice(desk, scene))
        self.hidden = self.bind("hidden", "", QCheckBox(_("Hidden from the players")))
        self.fold("ends_with", _("A foe or a task that stops it"))
        if timer:
            self.show_fields(dict(timer) | {"rounds": timer.rounds_to_go})
        else:
            self.show_fields({"name": typed})
        self._fit_to_power()
        self.begin_draft(timer)
        self.powers.changed.connect(self._fit_to_power)
        (self.rounds if typed else self.name).setFocus()

    def _fit_to_power(self) -> None:
        self.show_row("repeats", bool(self.powers.powers))

    def submit(self) -> None:
        if self._timer:
            self._edit(self._desk.campaign.timer(self._timer.id, self._scene))
            return
        fields = self.read_fields()
        fields["power"] = _power_for(fields["power"], fields["name"], fields["hidden"])
        fields["rounds"] = fields["rounds"] or USUAL_ROUNDS
        self._desk.run_or_refuse(AddTimer(scene=self._scene, **fields))

    def _edit(self, timer: Timer) -> None:
        fields: Fields = self.changes(timer)
        rounds = fields.get("rounds")
        if isinstance(rounds, int) and not (timer.unrolled and rounds):
            # Only the present count changes, so that a reset of the room rolls its dice again.
            fields["left"] = fields.pop("rounds")
        if fields.keys() & {"power", "hidden"}:
            power, hidden = fields.get("power", timer.power), fields.get("hidden", timer.hidden)
            fields["power"] = _power_for(power, fields.get("name", timer.name), hidden)
        if fields:
            without = tuple(field for field in fields if fields[field] is None)
            self._desk.run_or_refuse(
                EditTimer.from_fields({"timer": timer.id, "scene": self._scene, "without": without, **fields})
            )


def _power_for(power: Power | None, name: str, hidden: bool) -> Power | None:
    if power is None:
        return None
    return without_sources_name(power, name) if hidden else with_condition_named(power, name)


def ask_timer(desk: Desk, scene: str | None, typed: str = "") -> Form:
    form = TimerEditor(desk, scene, typed=typed)
    form.present()
    return form
