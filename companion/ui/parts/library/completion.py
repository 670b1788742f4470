"""Offers the library's names under a field while a name is typed, and its kinds before that."""

import re
from collections.abc import Callable

from PySide6.QtCore import QEvent, QModelIndex, QObject, QRect, Qt
from PySide6.QtGui import QCursor, QKeyEvent, QPainter
from PySide6.QtWidgets import QApplication, QCompleter, QLineEdit, QListView

from companion.model.basics.values import MAX_NAME
from companion.model.state.item import ItemSpec
from companion.text.library import Shelved
from companion.text.words import kind_name
from companion.ui.desk.tools import Completed
from companion.ui.kit.field_hint import FieldHint, Hint
from companion.ui.kit.lists import ListRow, LookDelegate, LookModel, RowLook
from companion.ui.kit.look.scale import px
from companion.ui.kit.look.theme import color
from companion.ui.parts.colors import role_of
from companion.ui.parts.forms.form import Form
from companion.ui.parts.library.browsing import KindRow, Offered, behind, kinds_and_recent
from companion.ui.parts.library.desk_library import DeskLibrary
from companion.ui.parts.library.reader import LineReader
from companion.ui.parts.typed import understanding

_ARROWS = (Qt.Key.Key_Up, Qt.Key.Key_Down)
_ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)
_CLOSING_KEYS = (*_ENTER, Qt.Key.Key_Escape)
_MOST_OFFERED = 40
_ROWS_WHILE_TYPING, _ROWS_BEFORE_TYPING = 6, 11
_SHORTEST_QUERY = 2
_AND = r" (?:and|и) "
_LAST_NAME = re.compile(
    rf"(?:^|[,;]\s*|{_AND}(?=\d))(?:\d+\s*[xх×]?\s+)?([^\W\d][^,;:\d]*?)"
    rf"(?:\s+[xх×кd+−-]?\d(?:(?!{_AND})[^,;:])*)?$"
)
_WIDTH, _ROW = 270, 34


def _named(store: DeskLibrary, name: str, kind: Completed) -> list[Shelved]:
    if len(name) < _SHORTEST_QUERY:
        return []
    found = store.search(name, "foes", "allies") if kind == "foe" else store.search(name, "items", "spells")
    return found[:_MOST_OFFERED]


def _offers(store: DeskLibrary, text: str, kind: Completed) -> list[Offered]:
    """For the last name of a list; the count and the numbers of "гоб x6" stay as they are.

    Failing that, for the whole text: on the wrong keyboard layout a comma is a letter.
    """
    if len(text) > MAX_NAME:
        return []
    last = _LAST_NAME.search(text)
    for start, end in [*([last.span(1)] if last else []), (0, len(text))]:
        if named := _named(store, text[start:end], kind):
            return [(shelved, text[:start] + shelved.thing.name + text[end:]) for shelved in named]
    return []


class Completion(QCompleter):
    """Enter takes the text as typed, unless an arrow key has picked an offer.

    An item's field that is empty to begin with offers kinds and recent things whenever it is empty.
    """

    def __init__(self, store: DeskLibrary, field: QLineEdit, kind: Completed, line: FieldHint) -> None:
        super().__init__(field)
        self._store, self._field, self._kind = store, field, kind
        self._typed, self._line = "", line
        self._browses = kind == "item" and not field.text()
        self._offers: list[Offered] = []
        self._model, self._view = LookModel(self, self._look_at), QListView()
        self.setModel(self._model)
        self.setWidget(field)
        self.setPopup(self._view)
        # As a popup, it would swallow the next click beside it.
        self._view.setWindowFlags(Qt.WindowType.ToolTip | Qt.WindowType.WindowDoesNotAcceptFocus)
        self._view.setItemDelegate(LookDelegate(self._view, _ROW, self._draw_row))
        self._view.selectionModel().currentChanged.connect(self._show_pick)
        self._view.clicked.connect(self._take_pick)
        field.textEdited.connect(self.offer)
        if not self._browses:
            field.textChanged.connect(self._close_if_empty)

    def offer(self) -> None:
        self._typed = self._field.text()
        if self._browses and not self._typed:
            self._list(kinds_and_recent(self._store))
        else:
            self._list(_offers(self._store, self._typed.strip(), self._kind))

    def _list(self, offers: list[Offered]) -> None:
        self._offers = offers
        self.setMaxVisibleItems(_ROWS_WHILE_TYPING if self._typed else _ROWS_BEFORE_TYPING)
        self._model.set_length(len(self._offers))
        self._view.selectionModel().reset()
        if not self._offers:
            self._view.hide()
            return
        frame = f"background: {color('card').name()}; border-color: {color('faint').name()}"
        self._view.setStyleSheet(f"QListView {{ {frame}; border-radius: 0; padding: 2px; }}")
        room = self._line.taken_room()
        self.complete(QRect(room.x(), room.y(), max(px(_WIDTH), room.width()), room.height() + 2))
        self._view.scrollToTop()
        self._view.viewport().update()

    def _look_at(self, index: int) -> RowLook:
        shelved = self._offers[index][0]
        # The icon tells an item's kind, and its effect needs the room.
        kind = kind_name(shelved.thing.kind) if isinstance(shelved.thing, ItemSpec) else ""
        look = ListRow(
            shelved.thing.name,
            shelved.summary.replace(f"{kind} · ", "", 1) if kind else shelved.summary,
            shelved.icon,
            role_of(shelved.thing),
        )
        return RowLook(look, index == self._view.currentIndex().row())

    def _draw_row(self, painter: QPainter, rect: QRect, index: int) -> None:
        pointer = self._view.viewport().mapFromGlobal(QCursor.pos())
        self._look_at(index).draw(painter, rect, self._view.indexAt(pointer).row() == index)

    def _show_pick(self, index: QModelIndex) -> None:
        text = self._offers[index.row()][1] if index.isValid() else self._typed
        if self._view.isVisible() and text != self._field.text():
            self._field.setText(text)

    def _take_pick(self, index: QModelIndex) -> None:
        row, text = self._offers[index.row()]
        self._field.setText(text)
        if isinstance(row, KindRow):
            self._list(behind(self._store, row))
        elif isinstance(self._field.window(), Form):
            # Enter would send the whole form, whose other fields may not be filled in yet.
            self._view.hide()
        else:
            press = QKeyEvent(QEvent.Type.KeyPress, Qt.Key.Key_Return, Qt.KeyboardModifier.NoModifier)
            QApplication.sendEvent(self._field, press)

    def _close_if_empty(self, text: str) -> None:
        if not text:
            self._view.hide()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """The keyboard stays with the field, which lends the list its arrows."""
        if watched is self.widget() and self._view.isVisible():
            is_press = event.type() == QEvent.Type.KeyPress
            key = event.key() if is_press and isinstance(event, QKeyEvent) else None
            if key in _ARROWS:
                QApplication.sendEvent(self._view, event)
                return True
            picked = self._view.currentIndex()
            if key in _ENTER and picked.isValid() and isinstance(self._offers[picked.row()][0], KindRow):
                self._take_pick(picked)
                return True
            if key in _CLOSING_KEYS or event.type() in (QEvent.Type.FocusOut, QEvent.Type.Hide):
                self._view.hide()
        return super().eventFilter(watched, event)


def offer_completions(
    store: DeskLibrary, reader: LineReader, field: QLineEdit, kind: Completed, scene: Callable[[], str | None]
) -> None:
    """From now on, beginning with what the field holds, be that nothing."""

    def hint(text: str) -> Hint:
        return reader.items_hint(text) if kind == "item" else reader.targets_hint(text, scene())

    line = FieldHint(field, understanding(hint))
    line.follow()
    Completion(store, field, kind, line).offer()
