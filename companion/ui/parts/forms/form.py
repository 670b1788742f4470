"""A form: labelled fields and a button, with a refusal shown in place."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QFormLayout, QLayout, QPlainTextEdit, QWidget

from companion.model.basics.refusal import Refusal, refusing_invalid
from companion.text.language import _
from companion.text.refusals import explain
from companion.ui.kit.controls import Button, Label, row
from companion.ui.kit.dialog import Dialog
from companion.ui.kit.look.scale import px


class Form(Dialog):
    """Labelled fields, then a button that calls `submit`. A Refusal from it is shown, and the form stays."""

    holds_forms = False

    def __init__(self, parent: QWidget, title: str, verb: str) -> None:
        # Opened from another dialog, it belongs to that one, and so can't fall behind it.
        active = QApplication.activeWindow()
        in_dialog = isinstance(active, Dialog) and active.holds_forms and active.isVisible()
        super().__init__(active if active and in_dialog else parent, title)
        self.fields = QFormLayout()
        self.fields.setSpacing(px(9))
        self.fields.setLabelAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        self.problem = Label(tone="bad", wrap=True)
        self.problem.hide()
        self.confirm = Button(verb, lambda: self.conclude(self.submit), look="primary")
        self.confirm.setDefault(True)
        self.cancel = Button(_("Cancel"), partial(self.done, Dialog.DialogCode.Rejected))
        self.buttons = row(None, self.cancel, self.confirm)
        self.body.addLayout(self.fields)
        self.body.addWidget(self.problem)
        self.body.addLayout(self.buttons)
        self.setMinimumWidth(px(400))

    def add(self, label: str, field: QWidget | QLayout) -> None:
        caption = Label(label, "muted")
        caption.setMinimumHeight(px(26))
        self.fields.addRow(caption, field)
        if isinstance(field, QWidget) and label:
            (field.focusProxy() or field).setAccessibleName(label)

    def submit(self) -> None:
        raise NotImplementedError

    def settle(self) -> bool:
        if not any(area.is_changed for area in self.findChildren(TextArea) if area.window() is self):
            return True
        return self.conclude(self.submit)

    def reject(self) -> None:
        """Esc and the cross keep a form in which prose was written. Only Cancel throws that away."""
        if self.settle() and self.isVisible():
            super().reject()

    def conclude(self, work: Callable[[], object]) -> bool:
        try:
            with refusing_invalid():
                work()
        except Refusal as refusal:
            self.problem.setText(_("Type a name.") if _lacks_name(refusal) else explain(refusal))
            self.problem.show()
            return False
        self.accept()
        return True


def _lacks_name(refusal: Refusal) -> bool:
    return refusal.code == "invalid" and refusal.params["problem"] == "string_too_short"


class Question(Form):
    """A form whose caller adds the fields, and says what to do with them."""

    def __init__(self, parent: QWidget, title: str, verb: str, answer: Callable[[], object]) -> None:
        super().__init__(parent, title, verb)
        self._answer = answer

    def submit(self) -> None:
        self._answer()


class TextArea(QPlainTextEdit):
    def __init__(self, text: str) -> None:
        super().__init__()
        self.setPlainText(text)
        self._at_first = self.toPlainText()

    @property
    def is_changed(self) -> bool:
        return self.toPlainText() != self._at_first


def text_area(text: str, placeholder: str = "", height: int = 64) -> QPlainTextEdit:
    area = TextArea(text)
    area.setPlaceholderText(placeholder)
    area.setTabChangesFocus(True)
    area.setFixedHeight(px(height))
    return area
