"""Offers library entries beside a field while a name is typed.

The list lies inside the window and is no popup, so it never takes the keyboard or swallows a click.
"""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import QEvent, QObject, QPoint, QRect, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QLineEdit
from shiboken6 import isValid

from companion.reading.guess import guess_target
from companion.reading.search import matches
from companion.text.library import Shelved
from companion.ui.desk.shell import Completed
from companion.ui.kit.canvas import Canvas
from companion.ui.kit.look import shapes
from companion.ui.kit.look.scale import in_units, px
from companion.ui.kit.spot import Spot
from companion.ui.parts.colors import role_of
from companion.ui.parts.library.store import Store
from companion.ui.parts.listing import ListedLook, ListLook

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
        self._offers, self._picked = offers[: max(1, (in_units(max(above, below)) - 3 * _RIM) // _ROW)], None
        width, height = max(px(_WIDTH), anchor.width()), px(len(self._offers) * _ROW + 2 * _RIM)
        top = anchor.bottom() + 3 if height + 3 <= below else anchor.top() - height - 2
        self.setGeometry(max(0, min(anchor.left(), window.width() - width - _RIM)), top, width, height)
        self.refresh()
        self.show()
        self.raise_()

    def build(self) -> Iterator[Spot]:
        yield Spot("frame", self.room, shapes.Backdrop("card", "faint"))
        for index, (shelved, text) in enumerate(self._offers):
            look = ListLook(shelved.thing.name, shelved.summary, shelved.icon, role_of(shelved.thing))
            rect = QRect(_RIM, _RIM + index * _ROW, self.room.width() - 2 * _RIM, _ROW)
            yield Spot(
                f"row:{index}", rect, ListedLook(look, index == self._picked, 0), partial(self._enter, text)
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


def _offers(store: Store, text: str, kind: Completed) -> list[tuple[Shelved, str]]:
    # The count and the numbers of "гоб x6" stay as they are.
    name = guess_target(text).name if text and kind == "foe" else text
    start = text.lower().find(name.lower())
    if len(name) < _SHORTEST_QUERY or start < 0:
        return []

    found = store.search(name, "foes") if kind == "foe" else store.search(name, "items", "spells")
    named = (shelved for shelved in found[:_MOST_OFFERED] if matches(name, shelved.thing.name))
    return [(shelved, text[:start] + shelved.thing.name + text[start + len(name) :]) for shelved in named]


def offer_completions(store: Store, field: QLineEdit, kind: Completed) -> None:
    """From now on, beginning with what the field holds."""
    shown: Completion | None = None

    def offer() -> None:
        nonlocal shown
        if shown and not (isValid(shown) and shown.isVisible()):
            shown = None
        if offers := _offers(store, field.text().strip(), kind):
            shown = shown or Completion(field)
            shown.offer(offers)
        elif shown:
            shown.close()

    field.textEdited.connect(offer)
    offer()
