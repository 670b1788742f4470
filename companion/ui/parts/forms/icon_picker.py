"""A button that shows an icon, and opens a searchable grid of all the others."""

from collections.abc import Callable, Iterator
from functools import partial

from PySide6.QtCore import QRect, QSize, Qt, Signal
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QFrame

from companion.reading.guess import game_icons, icon_words
from companion.reading.search import matches
from companion.text.language import _
from companion.ui.kit.canvas import Canvas, Scroller
from companion.ui.kit.controls import Button, Field, column
from companion.ui.kit.look import icons, paint, shapes
from companion.ui.kit.look.scale import px
from companion.ui.kit.spot import Spot

_COLUMNS, _ROWS, _CELL = 10, 6, 38


class IconGrid(Canvas):
    def __init__(self, role: str, choose: Callable[[str], None]) -> None:
        super().__init__()
        self._names = game_icons()
        self._role = role
        self._choose = choose
        self._scroller = Scroller(self)
        self.setFixedSize(px(_COLUMNS * _CELL + Scroller.WIDTH), px(_ROWS * _CELL))

    def search(self, query: str) -> None:
        self._names = [name for name in game_icons() if matches(query, icon_words(name))]
        self.refresh()

    def choose_first(self) -> None:
        if self._names:
            self._choose(self._names[0])

    def build(self) -> Iterator[Spot]:
        first = self._scroller.first_row(-(-len(self._names) // _COLUMNS), _ROWS) * _COLUMNS
        cells = paint.cells(QRect(0, 0, _COLUMNS * _CELL, _ROWS * _CELL), _COLUMNS, _ROWS, gap=0)
        for cell, name in zip(cells, self._names[first:], strict=False):
            yield Spot(
                name,
                cell,
                shapes.Glyph(name, self._role, 28),
                partial(self._choose, name),
                name=name.replace("-", " "),
            )

    def wheelEvent(self, event: QWheelEvent) -> None:
        self._scroller.wheel(event)


class IconButton(Button):
    """It follows the editor's guesses until the user has `picked` one."""

    changed = Signal()

    def __init__(self) -> None:
        super().__init__(run=self._open, look="tight", tip=_("Change the icon"))
        self.picked: str | None = None
        self.shown = ""
        self._role = "muted"
        self.setIconSize(QSize(px(26), px(26)))

    def held(self) -> str:
        return self.shown

    def hold(self, picked: str | None) -> None:
        self.picked = picked

    def suggest(self, name: str, role: str) -> None:
        self.shown, self._role = self.picked or name, role
        self.setIcon(icons.icon(self.shown, role, 26))

    def _open(self) -> None:
        popup = QFrame(self, Qt.WindowType.Popup)
        popup.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        popup.setProperty("look", "popup")

        def choose(name: str) -> None:
            self.picked = name
            self.suggest(name, self._role)
            popup.close()
            self.changed.emit()

        search, grid = Field(_("Find an icon")), IconGrid(self._role, choose)
        search.textChanged.connect(grid.search)
        search.returnPressed.connect(grid.choose_first)
        popup.setLayout(column(search, grid, margin=8))
        popup.adjustSize()
        corner, room = self.mapToGlobal(self.rect().bottomLeft()), self.screen().availableGeometry()
        popup.move(
            min(corner.x(), room.right() - popup.width()), min(corner.y(), room.bottom() - popup.height())
        )
        popup.show()
        search.setFocus()
