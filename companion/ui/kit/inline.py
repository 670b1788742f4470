"""A field that appears over what it edits."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QCloseEvent, QFocusEvent, QKeyEvent
from PySide6.QtWidgets import QWidget

from companion.ui.kit.bubble import Place
from companion.ui.kit.controls import Field
from companion.ui.kit.look.scale import px


class InlineField(Field):
    """Enter hands the text to `submit`, and closes if that returns True. Escape or a click away closes.

    One that `keeps_on_leaving` takes a click away for Enter. The keyboard goes back to the widget that
    it lies on, unless it `returns_to` another.
    """

    closed = Signal()
    keeps_on_leaving = False

    def __init__(
        self,
        place: Place,
        placeholder: str,
        submit: Callable[[str], bool],
        text: str = "",
        returns_to: QWidget | None = None,
    ) -> None:
        super().__init__(placeholder, text)
        self._submit = submit
        self._host = returns_to or place.widget
        self.setParent(place.widget)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setTextMargins(px(-3), px(-4), px(-3), px(-4))
        self.setGeometry(place.rect)
        self.selectAll()
        self.show()
        self.setFocus()

    def event(self, event: QEvent) -> bool:
        if (
            isinstance(event, QKeyEvent)
            and event.type() == QEvent.Type.ShortcutOverride
            and event.key() == Qt.Key.Key_Escape
        ):
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        entered, text = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter), self.text().strip()
        if event.key() == Qt.Key.Key_Escape or (entered and (not text or self._submit(text))):
            self.finish()
        elif not entered:
            super().keyPressEvent(event)

    def finish(self) -> None:
        self.clear()
        if self.hasFocus():
            self._host.setFocus()
        self.close()

    def closeEvent(self, event: QCloseEvent) -> None:
        self.closed.emit()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if event.reason() not in (Qt.FocusReason.PopupFocusReason, Qt.FocusReason.ActiveWindowFocusReason):
            self.leave()

    def leave(self) -> None:
        text = self.text().strip()
        self.clear()
        if self.keeps_on_leaving and text:
            self._submit(text)
        self.close()
