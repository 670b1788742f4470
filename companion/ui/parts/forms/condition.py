"""A condition, typed as it is spoken or picked from the usual ones."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QWidget

from companion.model.basics.refusal import Refusal
from companion.model.basics.values import MAX_TEXT
from companion.model.rules.conditions import AddCondition
from companion.model.state.condition import ConditionSpec
from companion.reading.conditions import read_condition
from companion.reading.names import unspoken_until
from companion.reading.tokens import MAX_LINE
from companion.text.language import _, pgettext
from companion.text.powers import condition_sentence, usual_conditions
from companion.text.reading import not_understood
from companion.text.refusals import explain
from companion.text.things import tone_of
from companion.ui.desk.desk import Desk
from companion.ui.kit.controls import Button, Field, Label, column, row
from companion.ui.kit.look.scale import px
from companion.ui.kit.menu import Menu, show_menu
from companion.ui.kit.pickers import Choice
from companion.ui.parts.forms.form import Form, worded_stepper
from companion.ui.parts.forms.more import MoreFields
from companion.ui.parts.typed import unread_numbers


class ConditionField(QWidget):
    """Under the field stands what was understood.

    `until` and `text` follow the line, and it follows them. They are rows of their own: see `add_details`.
    """

    changed = Signal()

    def __init__(self, form: Form, more: MoreFields, in_a_power: bool) -> None:
        super().__init__()
        self._form, self._more, self._in_a_power = form, more, in_a_power
        self.field = Field(_("for example, poison d4 3 rounds"), longest=MAX_LINE)
        self.usual: Button = Button(
            "",
            lambda: show_menu(self.usual, self._fill_usual),
            "ui/chevron-down",
            "tight",
            _("The usual ones"),
        )
        self.usual.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # The menus of heroes and foes have them too.
        self.understood = Label(size=12, wrap=True)
        self._layout = column(row(self.field, self.usual), self.understood, spacing=3)
        self.setLayout(self._layout)
        self.setFocusProxy(self.field)
        endings = {
            "": _("When removed"),
            "scene": _("With the room"),
            "rest": _("With a rest"),
            "source": _("When its source falls"),
        }
        self.until = Choice(endings, "scene" if in_a_power else "", per_row=2)
        self.text = Field(_("Shown at the roll, for example: can't run"), longest=MAX_TEXT)
        self.field.textEdited.connect(self._read)
        self.until.chosen.connect(self._follow_details)
        self.text.textEdited.connect(self._follow_details)
        # What was chosen in those rows before the line was typed. It holds unless the line says otherwise.
        self._details: dict[str, str | None] = {}
        self.hold(None)

    def add_details(self) -> None:
        """Adds their folded rows to the form."""
        self._form.add(pgettext("condition", "It ends"), self.until)
        self._form.add(_("Rule words"), self.text)
        self._more.fold(self.until, _("When the condition ends"))
        self._more.fold(self.text, _("The condition's rule words"))

    def _fill_usual(self, menu: Menu) -> None:
        for usual in usual_conditions():
            menu.add(condition_sentence(usual), partial(self._choose, usual), "ui/zap", tone_of(usual))

    def _choose(self, condition: ConditionSpec) -> None:
        self.hold(condition)
        self.changed.emit()

    def held(self) -> ConditionSpec | None:
        return self.condition

    def hold(self, condition: ConditionSpec | None) -> None:
        self.condition, self.trouble, self._details = condition, "", {}
        self._write_line()
        self._show_details()

    def _sentence(self) -> str:
        if self.condition is None:
            return ""
        return condition_sentence(self.condition, exact=True, in_a_power=self._in_a_power)

    def _write_line(self) -> None:
        self.field.setText(self._sentence())
        self.field.setCursorPosition(0)
        self.understood.hide()

    def _is_unspoken(self, condition: ConditionSpec) -> bool:
        return condition.until == unspoken_until(dict(condition), self._in_a_power)

    def _show_details(self) -> None:
        if self.condition is None:
            return
        self.until.set_value(self.condition.until or "")
        self.text.setText(self.condition.text)
        if not self._is_unspoken(self.condition):
            self._more.unfold(self.until)
        if self.condition.text:
            self._more.unfold(self.text)

    def _follow_details(self) -> None:
        chosen = {"until": self.until.value() or None, "text": self.text.text().strip()}
        if self.condition is None or self.trouble:
            self._details = chosen
        else:
            self.condition, self._details = self.condition.but(**chosen), {}
            self._write_line()
        self.changed.emit()

    def _read(self, text: str) -> None:
        self.condition, self.trouble = None, ""
        try:
            if text.strip():
                read = read_condition(text, self._in_a_power)
                self.condition = self._with_details(read.spec)
                self.trouble = not_understood(unread_numbers(read.unread))
        except Refusal as refusal:
            self.trouble = explain(refusal)
        self._show_details()
        show_reading(self.understood, self.trouble, self._sentence())
        # A form's row does not grow with a wrapped label inside its field.
        self.understood.setMinimumHeight(0)
        self.understood.setMinimumHeight(max(0, self.understood.heightForWidth(self.width())))
        self._layout.activate()
        self._form.grow_to_fit()
        self.changed.emit()

    def _with_details(self, typed: ConditionSpec) -> ConditionSpec:
        until = self._details.get("until") if self._is_unspoken(typed) else None
        return typed.but(until=until or typed.until, text=typed.text or self._details.get("text") or "")


def show_reading(label: Label, trouble: str, sentence: str = "") -> None:
    label.setText(trouble or sentence)
    label.setProperty("tone", "bad" if trouble else "muted")
    label.style().polish(label)
    label.setVisible(bool(label.text()))


class ConditionForm(Form):
    acts = True

    def __init__(self, desk: Desk, target_id: str) -> None:
        title = _("Condition: {name}").format(name=desk.campaign.anyone(target_id).name)
        super().__init__(desk.shell.dialog_parent(), title, _("Add"))
        self._desk, self._target_id = desk, target_id
        self.more = MoreFields(self)
        self.typed = ConditionField(self, self.more, in_a_power=False)
        self.rounds = worded_stepper(_("as typed"))
        self.add(_("Condition"), self.typed)
        self.add(_("Rounds"), self.rounds)
        self.typed.add_details()
        self.setMinimumWidth(px(520))
        self.typed.setFocus()

    def submit(self) -> None:
        require_understood(self.typed.trouble)
        condition = self.typed.condition or ConditionSpec(name="")
        lasting = condition.but(rounds=self.rounds.value() or condition.rounds)
        if self.more.is_folded(self.typed.until):
            lasting = lasting.but(until=lasting.until or unspoken_until(dict(lasting), in_a_power=False))
        self._desk.run_or_refuse(AddCondition.of(lasting, self._target_id))


def require_understood(trouble: str) -> None:
    if trouble:
        raise Refusal("misread", cause=trouble)


def ask_condition(desk: Desk, target_id: str) -> None:
    ConditionForm(desk, target_id).present()
