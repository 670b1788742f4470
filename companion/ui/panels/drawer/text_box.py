"""The box in which a text of the room's page is written."""

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent
from PySide6.QtWidgets import QPlainTextEdit

from companion.ui.desk.desk import Desk
from companion.ui.kit.look import paint
from companion.ui.kit.look.pictures import pastes_picture
from companion.ui.kit.look.scale import px

# The keyboard comes back after a menu, or after a visit to another window.
_BRIEF_ABSENCES = (Qt.FocusReason.PopupFocusReason, Qt.FocusReason.ActiveWindowFocusReason)


class TextBox(QPlainTextEdit):
    """Escape gives the keyboard back to the game. A pasted picture is for the room, not for its text."""

    left = Signal()

    def __init__(self, desk: Desk, name: str, placeholder: str, size: int) -> None:
        super().__init__()
        self._desk = desk
        self.setAccessibleName(name)
        self.setPlaceholderText(placeholder)
        self.setTabChangesFocus(True)
        self.setProperty("look", "prose")
        self.setFont(paint.font(px(size)))

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Escape:
            if event.type() == QEvent.Type.KeyPress:
                self._desk.shell.ask_for_faces()
                self.left.emit()
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if pastes_picture(event):
            event.ignore()
        else:
            super().keyPressEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if event.reason() not in _BRIEF_ABSENCES:
            self.left.emit()
