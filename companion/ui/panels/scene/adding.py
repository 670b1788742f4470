"""The bar that “Add” opens under the strip: a wide field for foes and tasks, and forms for the rest."""

from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent
from PySide6.QtWidgets import QFrame, QWidget

from companion.text.language import _
from companion.ui.desk.desk import Desk
from companion.ui.kit.controls import Button, PromptField, row
from companion.ui.kit.plain import tooltip
from companion.ui.kit.spot import Handler
from companion.ui.parts.typed import add_typed

_KEEPS_IT_OPEN = (
    Qt.FocusReason.PopupFocusReason,
    Qt.FocusReason.ActiveWindowFocusReason,
    Qt.FocusReason.TabFocusReason,
)


class AddingBar(QFrame):
    """It stays for the next line, until the keyboard leaves it. A line that was not added is kept."""

    def __init__(self, desk: Desk, strip: QWidget) -> None:
        super().__init__(strip.window())
        strip.destroyed.connect(self.deleteLater)
        self._desk = desk
        self.setProperty("look", "popover")
        self.field = PromptField(_("Who or what? For example: goblin x6, ogre 20 +3 d8, chest"), self._add)
        self.field.setAccessibleName(_("A new foe or task"))
        self.field.setToolTip(tooltip(_("A name is enough. Health, attack and die may follow it.")))
        self.field.installEventFilter(self)
        desk.tools.complete(self.field, "foe")
        forms: dict[str, Handler] = {
            _("Foe…"): partial(desk.tools.new_target, "foe"),
            _("Task…"): partial(desk.tools.new_target, "task"),
            _("Timer…"): desk.tools.new_timer,
            _("Ally…"): partial(desk.tools.new_target, "ally"),
            _("NPC…"): partial(desk.tools.new_target, "person"),
        }
        self.buttons = [Button(text, partial(self._open, form), look="tight") for text, form in forms.items()]
        close = Button("", self.put_away, "ui/x", "flat", _("Close"))
        self.setLayout(row(self.field, *self.buttons, close, spacing=4, margin=8))

    def put_away(self) -> None:
        self._desk.shell.ask_for_faces()
        self.hide()

    def _open(self, form: Handler) -> None:
        self.put_away()
        form()

    def _add(self, text: str) -> bool:
        desk = self._desk
        desk.note_widget(self)
        if not text:
            self.put_away()
        return bool(text) and add_typed(desk, lambda: desk.tools.reader.targets(text))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QFocusEvent) and event.lostFocus() and event.reason() not in _KEEPS_IT_OPEN:
            self.hide()
        if isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Escape and not self.field.text():
            if event.type() == QEvent.Type.KeyPress:
                self.put_away()
            event.accept()
            return True
        return False
