"""A form: labelled fields and a button, with a refusal shown in place."""

from collections.abc import Callable

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QFormLayout,
    QLayout,
    QLineEdit,
    QPlainTextEdit,
    QWidget,
)

from companion.model.basics.refusal import Refusal, refusing_invalid
from companion.text.language import _
from companion.text.refusals import explain
from companion.ui.kit.controls import Button, Label, row
from companion.ui.kit.dialog import Dialog, dialogs_of, keep_or_cancel, settle_all
from companion.ui.kit.look.scale import px
from companion.ui.kit.pickers import Stepper
from companion.ui.parts.forms.binding import OwnField

_TITLE_BAR = 36
_ONE_LINE = 30


def _held_by(widget: QWidget) -> object:
    if isinstance(widget, OwnField):
        return widget.held()
    if isinstance(widget, QLineEdit):
        return widget.text().strip()
    if isinstance(widget, QPlainTextEdit):
        return widget.toPlainText().strip()
    if isinstance(widget, QAbstractButton) and widget.isCheckable():
        return widget.isChecked()
    return None


class Form(Dialog):
    """Labelled fields, then a button that calls `submit`. A Refusal from it is shown, and the form stays.

    Only Cancel throws away what was changed in it. Any other way of closing submits that, unless the form
    `acts`: its button does something in play that nobody may have meant, so it stays and asks.
    """

    acts = False

    def __init__(self, parent: QWidget, title: str, verb: str) -> None:
        active = QApplication.activeWindow()
        in_dialog = isinstance(active, Dialog) and active.holds_forms and active.isVisible()
        super().__init__(active if active and in_dialog and not self.outlives_campaign else parent, title)
        self._verb = verb
        self._at_first: dict[QWidget, object] = {}
        self.fields = QFormLayout()
        self.fields.setSpacing(px(9))
        self.fields.setLabelAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        self.problem = Label(tone="bad", wrap=True)
        self.problem.hide()
        self.confirm = Button(verb, self.conclude, look="primary")
        self.confirm.setDefault(True)
        self.cancel = Button(_("Cancel"), self.dismiss)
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

    def show_row_of(self, field: QWidget, is_shown: bool) -> None:
        """The `field` may share its row with others."""
        for place in range(self.fields.rowCount()):
            part = self.fields.itemAt(place, QFormLayout.ItemRole.FieldRole)
            layout = part.layout() if part else None
            if part and (part.widget() is field or (layout and layout.indexOf(field) >= 0)):
                self.fields.setRowVisible(place, is_shown)

    def fit(self) -> None:
        """As large as its fields need. Qt's own `adjustSize` stops at two thirds of the screen."""
        self.ensurePolished()
        self.body.activate()
        width = max(self.sizeHint().width(), self.minimumWidth())
        height = self.heightForWidth(width) if self.hasHeightForWidth() else self.sizeHint().height()
        self._resize_on_screen(QSize(width, height))

    def _resize_on_screen(self, size: QSize) -> None:
        """A form that grows moves up, if its buttons would go past the screen's edge."""
        room = self.screen().availableGeometry()
        self.resize(size.boundedTo(room.size() - QSize(0, _TITLE_BAR)))
        past_the_edge = self.geometry().bottom() - room.bottom()
        if self.isVisible() and past_the_edge > 0:
            self.move(self.x(), max(room.top(), self.y() - past_the_edge))

    def present(self) -> None:
        if not self.testAttribute(Qt.WidgetAttribute.WA_Resized):
            self.fit()
        super().present()

    def submit(self) -> object:
        """Returns False if that failed, and the reason has been shown elsewhere."""
        raise NotImplementedError

    def conclude(self) -> bool:
        self._tell("")
        try:
            with refusing_invalid():
                is_done = settle_all(dialogs_of(self)) and self.submit() is not False
        except Refusal as refusal:
            self._tell(_explained(refusal))
            return False
        if is_done and self.isVisible():
            self.dismiss(Dialog.DialogCode.Accepted)
        return is_done

    def settle(self) -> bool:
        self._tell("")
        if not self._changed_fields() or (not self.acts and self.conclude()):
            return True
        if refused := self.problem.text():
            self._tell(refused + " " + _("“Cancel” closes the form without saving."))
        else:
            self._tell(keep_or_cancel(self._verb))
        self.present()
        return False

    def _tell(self, problem: str) -> None:
        self.problem.setText(problem)
        self.problem.setVisible(bool(problem))
        self.grow_to_fit()

    def grow_to_fit(self) -> None:
        """Qt makes a window room for one line of a wrapped label, and no more."""
        self.body.activate()
        needed = self.heightForWidth(self.width())
        if needed > self.height():
            self._resize_on_screen(QSize(self.width(), needed))

    def unkept_texts(self) -> list[str]:
        boxes = [field for field in self._changed_fields() if isinstance(field, QLineEdit | QPlainTextEdit)]
        return [str(_held_by(box)) for box in boxes]

    def _changed_fields(self) -> list[QWidget]:
        return [field for field, held in self._at_first.items() if _held_by(field) != held]

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        if not self._at_first:
            contents = {widget: _held_by(widget) for widget in self.findChildren(QWidget)}
            self._at_first = {field: held for field, held in contents.items() if held is not None}


def _explained(refusal: Refusal) -> str:
    if refusal.code == "invalid" and refusal.params["problem"] == "string_too_short":
        return _("Type a name.")
    if refusal.code == "unknown":
        return _("This is no longer in the campaign. Undo its removal, or copy what you need from here.")
    return explain(refusal)


class Question(Form):
    """A form whose caller adds the fields, and says what to do with them."""

    def __init__(self, parent: QWidget, title: str, verb: str, answer: Callable[[], object]) -> None:
        super().__init__(parent, title, verb)
        self._answer = answer

    def submit(self) -> None:
        self._answer()


def text_area(text: str = "", placeholder: str = "", height: int = 64) -> QPlainTextEdit:
    area = QPlainTextEdit()
    area.setPlainText(text)
    area.setPlaceholderText(placeholder)
    area.setTabChangesFocus(True)
    # It gives way where a long form would not fit the screen.
    area.setMinimumHeight(px(_ONE_LINE))
    area.setMaximumHeight(px(height))
    return area


def worded_stepper(at_least: str, least: int = 0, most: int = 999) -> Stepper:
    """It starts at its `least` value, which it shows as a word."""
    stepper = Stepper(least, least, most)
    stepper.number.setSpecialValueText(at_least)
    stepper.number.setFixedWidth(px(110))
    return stepper
