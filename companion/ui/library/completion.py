"""Offers library entries beside a field while a name is typed.

The list lies inside the window and is no popup, so it never takes the keyboard or swallows a click.
"""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QObject, QPoint, QRect, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QLineEdit

from companion.reading.guess import guess_target
from companion.reading.search import matches
from companion.text.library import Shelved
from companion.ui.library.listing import Look, draw_row, role_of
from companion.ui.library.store import store_of
from companion.ui.look import shapes
from companion.ui.widgets.canvas import Canvas, Spot

if TYPE_CHECKING:
    from companion.ui.desk import Desk

_MOST_OFFERED = 6
_SHORTEST_QUERY = 2
_WIDTH, _ROW, _RIM = 270, 34, 4
_STEPS = {Qt.Key.Key_Down: 1, Qt.Key.Key_Up: -1}


class Completion(Canvas):
    """Enter takes the text as typed, unless an arrow key has picked an offer. It is deleted once hidden."""

    def __init__(self, field: QLineEdit) -> None:
        super().__init__(background=None)
        self.field = field
        self._offers: list[tuple[Shelved, str]] = []
        self._picked: int | None = None
        self.setParent(field.window())
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        field.installEventFilter(self)
        field.textChanged.connect(self._close_if_empty)

    def offer(self, offers: list[tuple[Shelved, str]]) -> None:
        """Each entry comes with the text that picking it puts in the field."""
        window = self.field.window()
        anchor = QRect(self.field.mapTo(window, QPoint()), self.field.size())
        above, below = anchor.top(), window.height() - anchor.bottom()
        self._offers, self._picked = offers[: max(1, (max(above, below) - 3 * _RIM) // _ROW)], None
        width, height = max(_WIDTH, anchor.width()), len(self._offers) * _ROW + 2 * _RIM
        top = anchor.bottom() + 3 if height + 3 <= below else anchor.top() - height - 2
        self.setGeometry(max(0, min(anchor.left(), window.width() - width - _RIM)), top, width, height)
        self.refresh()
        self.show()
        self.raise_()

    def build(self) -> Iterator[Spot]:
        yield Spot("frame", self.rect(), shapes.panel, ("card", "faint"))
        for index, (entry, text) in enumerate(self._offers):
            look = Look(entry.thing.name, entry.summary, entry.icon, role_of(entry.thing))
            rect = QRect(_RIM, _RIM + index * _ROW, self.width() - 2 * _RIM, _ROW)
            yield Spot(
                f"row:{index}", rect, draw_row, (look, index == self._picked, 0), partial(self._enter, text)
            )

    def _enter(self, text: str) -> None:
        self.field.setText(text)
        press = QKeyEvent(QEvent.Type.KeyPress, Qt.Key.Key_Return, Qt.KeyboardModifier.NoModifier)
        QApplication.sendEvent(self.field, press)

    def _close_if_empty(self, text: str) -> None:
        if not text:
            self.close()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.FocusOut, QEvent.Type.Hide):
            self.close()
        elif self.isVisible() and event.type() == QEvent.Type.KeyPress and isinstance(event, QKeyEvent):
            if step := next((step for key, step in _STEPS.items() if key == event.key()), 0):
                start = min(0, -step) if self._picked is None else self._picked
                self._picked = (start + step) % len(self._offers)
                self.field.setText(self._offers[self._picked][1])
                self.refresh()
                return True
            if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
                self.close()
        return False


def _offers(desk: "Desk", text: str, kind: str) -> list[tuple[Shelved, str]]:
    # The count and the numbers of "гоб x6" stay as they are.
    name = guess_target(text).name if text and kind == "foe" else text
    start = text.lower().find(name.lower())
    if len(name) < _SHORTEST_QUERY or start < 0:
        return []
    store = store_of(desk)
    found = store.search(name, "foes") if kind == "foe" else store.search(name, "items", "spells")
    named = (entry for entry in found[:_MOST_OFFERED] if matches(name, entry.thing.name))
    return [(entry, text[:start] + entry.thing.name + text[start + len(name) :]) for entry in named]


def offer_completions(desk: "Desk", field: QLineEdit, kind: str) -> None:
    """`kind` is item or foe."""
    lists = field.window().findChildren(Completion, options=Qt.FindChildOption.FindDirectChildrenOnly)
    shown = next((one for one in lists if one.isVisible() and one.field is field), None)
    if offers := _offers(desk, field.text().strip(), kind):
        (shown or Completion(field)).offer(offers)
    elif shown:
        shown.close()
