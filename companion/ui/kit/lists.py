"""Qt's list view in the product's look, for a list of any length."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from PySide6.QtCore import (
    QEvent,
    QModelIndex,
    QObject,
    QPersistentModelIndex,
    QPoint,
    QRect,
    QSize,
    QStringListModel,
    Qt,
    Signal,
)
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QShowEvent
from PySide6.QtWidgets import QAbstractItemDelegate, QListView, QStyleOptionViewItem

from companion.text.language import _
from companion.ui.kit.look import paint
from companion.ui.kit.look.scale import in_units, point_in_units, px, zoom
from companion.ui.kit.menu import Filler
from companion.ui.kit.plain import spoken_list, tooltip
from companion.ui.kit.spot import Handler, Look

Index = QModelIndex | QPersistentModelIndex
_Role = Qt.ItemDataRole
_HEIGHT_OF_TWO_LINES = 32
_TITLE_SIZE, _SMALL_SIZE = 13, 11


class RowButton(NamedTuple):
    """At the right end of a row that is current or under the mouse. `tip` says it at more length."""

    icon: str
    label: str
    run: Handler
    tip: str = ""

    @property
    def width(self) -> int:
        return 29 + paint.width_of(self.label, _SMALL_SIZE)

    def draw(self, painter: QPainter, rect: QRect, hot: bool) -> None:
        role = "text" if hot else "muted"
        paint.box(painter, rect, "hover" if hot else None)
        paint.icon(painter, paint.left_part(rect.adjusted(4, 0, 0, 0), 16), self.icon, role, 14)
        paint.text(painter, rect.adjusted(23, 0, 0, 0), self.label, role, _SMALL_SIZE)


class ListRow(NamedTuple):
    """`detail` stands under the title, or after it where rows are low, and `tail` at the right end.

    `role` colours the icon or, in a row with none, the title. `about` is more text for the tooltip.
    Only a `Listing` acts on `choose` (a double click or Enter) and the fields after it.
    """

    title: str
    detail: str = ""
    icon: str | None = None
    role: str = ""
    tail: str = ""
    about: str = ""
    struck: bool = False
    is_heading: bool = False
    detail_role: str = "muted"
    value: Any = None
    choose: Handler | None = None
    menu: Filler | None = None
    edit: Handler | None = None
    delete: Handler | None = None
    drag: Handler | None = None
    buttons: tuple[RowButton, ...] = ()


class RowLook(NamedTuple):
    row: ListRow
    current: bool

    @property
    def spoken(self) -> str:
        row = self.row
        return spoken_list(row.title, row.detail, row.tail, _("(undone)") if row.struck else "")

    def draw(self, painter: QPainter, rect: QRect, hot: bool) -> None:
        row = self.row
        paint.box(painter, rect, "accent_wash" if self.current else "tile" if hot else None)
        line = rect.adjusted(6, 0, -6, 0)
        if row.icon:
            paint.icon(painter, paint.left_part(line, 22), row.icon, row.role or "muted", 20)
            line.setLeft(line.left() + 28)
        has_two_lines = bool(row.detail) and rect.height() >= _HEIGHT_OF_TWO_LINES
        if has_two_lines:
            margin = 1 + (rect.height() - _HEIGHT_OF_TWO_LINES) // 5
            line, below = paint.cells(line.adjusted(0, margin, 0, -margin), 1, 2, gap=0)
            detail = paint.elide(row.detail, below.width(), _SMALL_SIZE)
            paint.text(painter, below, detail, row.detail_role, _SMALL_SIZE)
        # A tail keeps its place whether the buttons are shown or not.
        if self.current or hot or row.tail:
            line.setRight(line.right() - sum(button.width for button in row.buttons))
        if row.tail:
            _draw_small(painter, line, row.tail, paint.RIGHT)
            line.setRight(line.right() - paint.width_of(row.tail, _SMALL_SIZE) - 8)
        title_width = self._draw_title(painter, line)
        if row.detail and not has_two_lines:
            line.setLeft(line.left() + title_width + 6)
            _draw_small(painter, line, _end_that_fits(row.detail, line.width()))

    def _draw_title(self, painter: QPainter, line: QRect) -> int:
        """Returns its width."""
        row, role, weight = self.row, "text", paint.REGULAR
        if row.is_heading:
            role, weight = "accent", paint.BOLD
        elif row.role and not row.icon:
            role = row.role
        title = paint.elide(row.title, line.width(), _TITLE_SIZE, weight)
        paint.text(painter, line, title, role, _TITLE_SIZE, weight)
        width = paint.width_of(title, _TITLE_SIZE, weight)
        if row.struck:
            middle = line.center().y() + 1
            painter.drawLine(line.x(), middle, line.x() + width, middle)
        return width


def _draw_small(painter: QPainter, rect: QRect, text: str, align: int = paint.LEFT) -> None:
    paint.text(painter, rect, text, "muted", _SMALL_SIZE, align=align)


def _end_that_fits(detail: str, width: int) -> str:
    """A detail loses its first parts, which the icon tells as well."""
    parts = detail.split(" · ")
    while parts and paint.width_of(" · ".join(parts), _SMALL_SIZE) > width:
        del parts[0]
    return " · ".join(parts)


class LookModel(QStringListModel):
    """Qt counts and lays out the rows by itself, and asks Python only about those in sight."""

    def __init__(
        self, parent: QObject, look_at: Callable[[int], Look], tip_at: Callable[[int], str] | None = None
    ) -> None:
        super().__init__(parent)
        self._look_at, self._tip_at = look_at, tip_at

    def set_length(self, length: int) -> None:
        if length != self.rowCount():
            self.setStringList([""] * length)

    def data(self, index: Index, role: int = _Role.DisplayRole) -> str | None:
        if index.isValid() and role == _Role.AccessibleTextRole:
            return self._look_at(index.row()).spoken
        if index.isValid() and role == _Role.ToolTipRole and self._tip_at:
            return self._tip_at(index.row())
        return None


class LookDelegate(QAbstractItemDelegate):
    """Has each row of a view drawn in units of the font."""

    def __init__(self, parent: QObject, height: int, draw: Callable[[QPainter, QRect, int], None]) -> None:
        super().__init__(parent)
        self._height, self._draw = height, draw

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(1, px(self._height))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        rect = option.rect
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.translate(rect.topLeft())
        painter.scale(zoom(), zoom())
        self._draw(painter, QRect(0, 0, in_units(rect.width()), self._height - 1), index.row())
        painter.restore()


class ListView(QListView):
    """A click makes a row current. A double click or Enter, or with `one_click` any click, chooses it."""

    moved = Signal()
    chosen = Signal(object)

    def __init__(self, row_height: int, empty: str = "", one_click: bool = False) -> None:
        super().__init__()
        self.rows: Sequence[ListRow] = ()
        self._empty, self._row_height = empty, row_height
        self._pointer: QPoint | None = None
        self._is_moving = False
        self._model = LookModel(self, self.look_at, self.tip_at)
        self.setModel(self._model)
        self.setItemDelegate(LookDelegate(self, row_height, self.draw_row))
        self.setUniformItemSizes(True)
        self.setEditTriggers(QListView.EditTrigger.NoEditTriggers)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerItem)
        self.setStyleSheet("QListView { background: transparent; border: none; }")
        self.setMouseTracking(True)
        self.setMinimumHeight(px(row_height * 3))
        self.selectionModel().currentChanged.connect(self._tell_move)
        (self.clicked if one_click else self.doubleClicked).connect(self._choose_clicked)

    def sizeHint(self) -> QSize:
        return self.minimumSizeHint().expandedTo(self.minimumSize())

    def showEvent(self, event: QShowEvent) -> None:
        self.setAccessibleName(self.accessibleName() or self.window().windowTitle())
        self.scrollTo(self.currentIndex())

    def row_at(self, index: int) -> ListRow:
        return self.rows[index]

    def look_at(self, index: int) -> Look:
        return RowLook(self.row_at(index), index == self.place)

    def tip_at(self, index: int) -> str:
        row = self.row_at(index)
        return tooltip(row.title, row.detail, row.about)

    @property
    def place(self) -> int:
        """The current row's."""
        return self.currentIndex().row()

    @property
    def current(self) -> ListRow | None:
        return self.rows[self.place] if 0 <= self.place < len(self.rows) else None

    def set_rows(self, rows: Sequence[ListRow], current: int = 0) -> None:
        self.rows = rows
        self._model.set_length(len(rows))
        self.viewport().update()
        self.move_to(current)

    def move_to(self, index: int) -> None:
        """`moved` tells of it once, even if the place is the same, since another row may stand there."""
        self._is_moving = True
        self.setCurrentIndex(self._model.index(max(0, min(index, len(self.rows) - 1))))
        self._is_moving = False
        self.scrollTo(self.currentIndex())
        self.moved.emit()

    def _tell_move(self) -> None:
        if not self._is_moving:
            self.moved.emit()

    def choose(self, index: int | None = None) -> None:
        self.move_to(self.place if index is None else index)
        if self.current:
            self.chosen.emit(self.current.value)

    def _choose_clicked(self, index: QModelIndex) -> None:
        self.choose(index.row())

    def steer(self, event: QKeyEvent) -> bool:
        """Take an arrow or a page key, as from a search field above the list."""
        page = max(1, self.height() // px(self._row_height))
        steps = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1, Qt.Key.Key_PageUp: -page, Qt.Key.Key_PageDown: page}
        step = next((step for key, step in steps.items() if key == event.key()), 0)
        if step:
            self.move_to(self.place + step)
        return bool(step)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Letters and digits are left to the window, which takes them to the tray."""
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.choose()
        elif event.key() in (Qt.Key.Key_Home, Qt.Key.Key_End):
            super().keyPressEvent(event)
        elif not self.steer(event):
            event.ignore()

    def rows_in_sight(self) -> Sequence[ListRow]:
        first = self.verticalScrollBar().value()
        return self.rows[first : first + self.viewport().height() // px(self._row_height) + 1]

    def row_rect(self, index: int) -> QRect:
        return self.visualRect(self._model.index(index))

    def pointer_in(self, index: int) -> QPoint | None:
        """Where the mouse is within this row, in the units that the row is drawn in."""
        rect = self.row_rect(index)
        if self._pointer is None or not rect.contains(self._pointer):
            return None
        return point_in_units(self._pointer - rect.topLeft())

    def draw_row(self, painter: QPainter, rect: QRect, index: int) -> None:
        self.look_at(index).draw(painter, rect, self.pointer_in(index) is not None)

    def note_pointer(self, point: QPoint | None) -> None:
        for touched in (self._pointer, point):
            if touched is not None:
                self.update(self.indexAt(touched))
        self._pointer = point

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.note_pointer(event.position().toPoint())

    def leaveEvent(self, event: QEvent) -> None:
        self.note_pointer(None)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.rows:
            with QPainter(self.viewport()) as painter:
                paint.text(
                    painter, self.viewport().rect(), self._empty, "muted", px(13), align=paint.CENTER, lines=3
                )
