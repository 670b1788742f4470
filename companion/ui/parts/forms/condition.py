"""A condition, typed as it is spoken or picked from the usual ones."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QWidget

from companion.model.basics.refusal import Refusal
from companion.model.rules.conditions import AddCondition
from companion.model.state.condition import ConditionSpec
from companion.reading.conditions import read_condition
from companion.text.language import _
from companion.text.powers import condition_sentence, usual_conditions
from companion.text.reading import not_understood
from companion.text.refusals import explain
from companion.ui.desk.desk import Desk
from companion.ui.kit.controls import Button, Field, Label, column, row
from companion.ui.kit.look.scale import px
from companion.ui.kit.menu import Menu, show_menu
from companion.ui.parts.conditions import tone_of
from companion.ui.parts.forms.form import Form, worded_stepper


class ConditionField(QWidget):
    """Under the field stands what was understood."""

    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.field = Field(_("for example, poison d4 3 rounds"), longest=1_000)
        self.usual: Button = Button(
            "",
            lambda: show_menu(self.usual, self._fill_usual),
            "ui/chevron-down",
            "tight",
            _("The usual ones"),
        )
        self.usual.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # The menus of heroes and foes have them too.
        self.understood = Label(size=12, wrap=True)
        self.setLayout(column(row(self.field, self.usual), self.understood, spacing=3))
        self.setFocusProxy(self.field)
        self.field.textEdited.connect(self._read)
        self.hold(None)

    def _fill_usual(self, menu: Menu) -> None:
        for usual in usual_conditions():
            menu.add(condition_sentence(usual), partial(self._choose, usual), "ui/zap", tone_of(usual))

    def _choose(self, condition: ConditionSpec) -> None:
        self.hold(condition)
        self.changed.emit()

    def held(self) -> ConditionSpec | None:
        return self.condition

    def hold(self, condition: ConditionSpec | None) -> None:
        self.condition, self.trouble = condition, ""
        self.field.setText(condition_sentence(condition) if condition else "")
        self.field.setCursorPosition(0)
        self.understood.hide()

    def _read(self, text: str) -> None:
        self.condition, self.trouble = None, ""
        try:
            if text.strip():
                self.condition, unread = read_condition(text)
                self.trouble = not_understood(unread)
        except Refusal as refusal:
            self.trouble = explain(refusal)
        sentence = condition_sentence(self.condition) if self.condition else ""
        show_reading(self.understood, self.trouble, sentence)
        self.changed.emit()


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
        self.typed, self.rounds = ConditionField(), worded_stepper(_("until ended"))
        self.add(_("Condition"), self.typed)
        self.add(_("Rounds"), self.rounds)
        self.setMinimumWidth(px(480))
        self.typed.setFocus()

    def submit(self) -> None:
        require_understood(self.typed.trouble)
        condition = self.typed.condition or ConditionSpec(name="")
        lasting = condition.but(rounds=self.rounds.value() or condition.rounds)
        self._desk.run_or_refuse(AddCondition.of(lasting, self._target_id))


def require_understood(trouble: str) -> None:
    if trouble:
        raise Refusal("misread", cause=trouble)


def ask_condition(desk: Desk, target_id: str) -> None:
    ConditionForm(desk, target_id).present()
