"""A search field whose arrows and Enter work on the list under it."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from companion.ui.kit.controls import Field
from companion.ui.kit.lists import ListView


class SearchField(Field):
    def __init__(self, placeholder: str, rows: ListView) -> None:
        super().__init__(placeholder)
        self._rows = rows

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._rows.choose()
        elif not self._rows.steer(event):
            super().keyPressEvent(event)
