"""Offers library entries under a field while a name is typed."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QModelIndex, QObject, Qt
from PySide6.QtGui import QGuiApplication, QKeyEvent, QStandardItem, QStandardItemModel
from PySide6.QtWidgets import QApplication, QCompleter, QLineEdit

from companion.text.guess import guess_target
from companion.text.library import Entry
from companion.text.search import matches
from companion.ui.library.listing import role_of
from companion.ui.library.store import store_of
from companion.ui.look import icons

if TYPE_CHECKING:
    from companion.ui.desk import Desk

_MOST_OFFERED = 7
_SHORTEST_QUERY = 2
_WIDTH = 340
_CLOSING_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Escape)
_TEXT = Qt.ItemDataRole.UserRole


class Completion(QCompleter):
    """Enter takes the text as typed, unless an arrow key has picked an offer. `kind` is item or foe."""

    def __init__(self, desk: "Desk", field: QLineEdit, kind: str) -> None:
        super().__init__(field)
        self._desk, self._field, self._kind = desk, field, kind
        self._offers = QStandardItemModel(self)
        self.setModel(self._offers)
        self.setWidget(field)
        self.setCompletionRole(_TEXT)
        self.setCompletionMode(QCompleter.CompletionMode.UnfilteredPopupCompletion)
        self.highlighted.connect(field.setText)
        popup = self.popup()
        assert popup
        self._list = popup
        popup.clicked.connect(self._enter)
        field.textChanged.connect(self._hide_if_empty)

    def _found(self, query: str) -> list[Entry]:
        if len(query) < _SHORTEST_QUERY:
            return []
        store = store_of(self._desk)
        found = store.search(query, "foes") if self._kind == "foe" else store.search(query, "items", "spells")
        return [entry for entry in found[:_MOST_OFFERED] if matches(query, entry.thing.name)]

    def offer(self) -> None:
        text = self._field.text().strip()
        # The count and the numbers of "гоб x6" stay as they are.
        name = guess_target(text).name if text and self._kind == "foe" else text
        start = max(0, text.lower().find(name.lower()))
        self._offers.clear()
        for entry in self._found(name):
            offer = QStandardItem(
                icons.icon(entry.icon, role_of(entry.thing)), f"{entry.thing.name} — {entry.summary}"
            )
            offer.setData(text[:start] + entry.thing.name + text[start + len(name) :], _TEXT)
            self._offers.appendRow(offer)
        if not self._offers.rowCount():
            self._list.hide()
            return
        rect = self._field.rect()
        rect.setWidth(max(_WIDTH, rect.width()))
        # Showing the list makes its first row current, which would overwrite what is being typed.
        self.blockSignals(True)
        self.complete(rect)
        self._list.setCurrentIndex(QModelIndex())
        self.blockSignals(False)

    def _hide_if_empty(self, text: str) -> None:
        if not text:
            self._list.hide()

    def _enter(self, index: QModelIndex) -> None:
        self._field.setText(index.data(_TEXT))
        press = QKeyEvent(QEvent.Type.KeyPress, Qt.Key.Key_Return, QGuiApplication.keyboardModifiers())
        QApplication.sendEvent(self._field, press)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        is_press = event.type() == QEvent.Type.KeyPress and watched is self._list
        if is_press and isinstance(event, QKeyEvent) and event.key() in _CLOSING_KEYS:
            self._list.hide()
            return event.key() == Qt.Key.Key_Escape or QApplication.sendEvent(self._field, event)
        return super().eventFilter(watched, event)


def offer_completions(desk: "Desk", field: QLineEdit, kind: str) -> None:
    (field.findChild(Completion) or Completion(desk, field, kind)).offer()
