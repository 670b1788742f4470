"""A widget drawn from a list of spots. A refresh repaints only the spots that changed."""

from collections.abc import Iterable, Mapping

from PySide6.QtCore import QEvent, QMargins, QPoint, QRect, Qt, Signal
from PySide6.QtGui import (
    QContextMenuEvent,
    QFocusEvent,
    QHelpEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QApplication, QScrollBar, QToolTip, QWidget

from companion.ui.kit.action import is_delete_key
from companion.ui.kit.bubble import Place
from companion.ui.kit.look import paint
from companion.ui.kit.look.scale import in_units, point_in_units, px, rect_in_pixels, zoom
from companion.ui.kit.look.theme import color
from companion.ui.kit.menu import show_menu
from companion.ui.kit.spot import Handler, Look, Spot, look_alike

# At 125% or 150% an edge falls inside a pixel of the screen, which neighbours then share.
_FRINGE = QMargins(1, 1, 1, 1)
_ARROWS = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, -1),
    Qt.Key.Key_Down: (0, 1),
}


class Canvas(QWidget):
    """Subclasses yield their spots from `build`. Arrows, Enter, F2, Delete and the menu key work on them."""

    activated = Signal(object)
    refreshed = Signal()
    cursor_moved = Signal()

    def __init__(self, background: str | None = "card") -> None:
        super().__init__()
        self._background = background
        self.spots: dict[str, Spot] = {}
        self._hot: str | None = None
        self._cursor: str | None = None
        self._keyboard = self._sized = False
        self._sources: tuple[object, ...] | None = None
        self._pressed: tuple[str, QPoint] | None = None
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent, background is not None)

    @property
    def bounds(self) -> QRect:
        """The whole canvas, in the units of its spots."""
        return QRect(0, 0, in_units(self.width()), in_units(self.height()))

    def build(self) -> Iterable[Spot]:
        raise NotImplementedError

    def refresh(self) -> None:
        if not self._sized:
            return
        old, self.spots = self.spots, {spot.key: spot for spot in self.build()}
        for key, spot in self.spots.items():
            was = old.pop(key, None)
            if was is spot:
                continue
            if was and was.rect != spot.rect:
                self.redraw(was.rect)
            elif was and look_alike(was.looks, spot.looks):
                continue
            self.redraw(spot.rect)
        for gone in old.values():
            self.redraw(gone.rect)
        self.refreshed.emit()

    def redraw(self, rect: QRect) -> None:
        self.update(rect_in_pixels(rect) + _FRINGE)

    def refresh_for(self, *sources: object) -> None:
        """Refresh, unless the picture was last built from these same sources."""
        if sources != self._sources:
            self._sources = sources
            self.refresh()

    def restyle(self, looks: Mapping[str, Look]) -> None:
        """Change some spots' looks without building any. One rectangle is drawn faster than many."""
        changed = QRect()
        for key, new in looks.items():
            if not look_alike(self.spots[key].looks, new):
                self.spots[key].looks = new
                changed |= self.spots[key].rect
        self.redraw(changed)
        self.refreshed.emit()

    def spot_at(self, pixel: QPoint) -> Spot | None:
        point = point_in_units(pixel)
        return next((spot for spot in reversed(self.spots.values()) if spot.rect.contains(point)), None)

    def place_of(self, key: str) -> Place:
        return self.place_at(self.spots[key].rect if key in self.spots else self.bounds)

    def place_at(self, rect: QRect) -> Place:
        return Place(self, rect_in_pixels(rect))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._sized = True
        self.refresh()

    def paintEvent(self, event: QPaintEvent) -> None:
        region, changed = event.region(), event.rect()
        # In units, with room to spare: a quick first test, which most spots fail.
        reach = QRect(point_in_units(changed.topLeft()), point_in_units(changed.bottomRight())) + _FRINGE * 3
        with QPainter(self) as painter:
            if self._background:
                painter.fillRect(event.rect() + _FRINGE, color(self._background))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.scale(zoom(), zoom())
            pointed_at = {self._whole_of(self._hot), self._whole_of(self._cursor if self._keyboard else None)}
            for spot in self.spots.values():
                if spot.part_of and spot.part_of not in pointed_at:
                    continue
                if reach.intersects(spot.rect) and region.intersects(rect_in_pixels(spot.rect) + _FRINGE):
                    spot.looks.draw(painter, spot.rect, spot.key == self._hot)
            self.paint_over(painter)
            if self._keyboard and self._cursor in self.spots:
                paint.box(painter, self.spots[self._cursor].rect, None, "text")

    def paint_over(self, painter: QPainter) -> None:
        """Draw above the spots."""

    def _whole_of(self, key: str | None) -> str | None:
        spot = self.spots.get(key or "")
        return spot.part_of if spot and spot.part_of else key

    def _touch(self, *keys: str | None) -> None:
        for key in map(self._whole_of, keys):
            if key in self.spots:
                self.redraw(self.spots[key].rect)

    def _set_hot(self, spot: Spot | None) -> None:
        key = spot.key if spot and spot.is_active else None
        if key != self._hot:
            self._touch(self._hot, key)
            self._hot = key
            self.setCursor(Qt.CursorShape.PointingHandCursor if key else Qt.CursorShape.ArrowCursor)

    def _set_cursor(self, key: str | None, keyboard: bool) -> None:
        if keyboard or self._keyboard:
            self._touch(self._cursor, key)
        self._cursor, self._keyboard = key, keyboard
        self.cursor_moved.emit()

    def call(self, spot: Spot, handler: Handler | None) -> None:
        self.activated.emit(self.place_of(spot.key))
        if handler:
            handler()

    def open_menu(self, spot: Spot, at: QPoint | None = None) -> None:
        if spot.menu:
            self.call(spot, None)
            show_menu(self, spot.menu, at or self.mapToGlobal(rect_in_pixels(spot.rect).bottomLeft()))

    def _click(self, spot: Spot) -> None:
        if spot.click or spot.double_click:
            self.call(spot, spot.click)
        else:
            self.open_menu(spot)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        spot = self.spot_at(event.position().toPoint())
        self._pressed = None
        if spot and spot.is_active and event.button() == Qt.MouseButton.LeftButton:
            self._pressed = (spot.key, event.position().toPoint())
            self._set_cursor(spot.key, keyboard=False)
        else:
            event.ignore()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        if not (self._pressed and event.buttons() & Qt.MouseButton.LeftButton):
            self._set_hot(self.spot_at(point))
            event.ignore()
            return
        spot = self.spots.get(self._pressed[0])
        if (
            spot
            and spot.drag
            and (point - self._pressed[1]).manhattanLength() >= QApplication.startDragDistance()
        ):
            self._pressed = None
            self._set_hot(None)
            self.call(spot, spot.drag)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        pressed, self._pressed = self._pressed, None
        spot = self.spot_at(event.position().toPoint())
        if pressed and spot and spot.key == pressed[0]:
            self._click(spot)
        else:
            event.ignore()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        spot = self.spot_at(event.position().toPoint())
        if spot and spot.double_click and event.button() == Qt.MouseButton.LeftButton:
            self.call(spot, spot.double_click)
        elif spot and spot.repeats:
            self.mousePressEvent(event)
        elif not (spot and spot.is_active):
            event.ignore()

    def leaveEvent(self, event: QEvent) -> None:
        self._set_hot(None)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        by_mouse = event.reason() == QContextMenuEvent.Reason.Mouse
        spot = self.spot_at(event.pos()) if by_mouse else self.spots.get(self._cursor or "")
        if spot and spot.menu:
            self.open_menu(spot, event.globalPos() if by_mouse else None)
        else:
            event.ignore()

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            spot = self.spot_at(event.pos())
            QToolTip.showText(
                event.globalPos(),
                spot.tip() if spot and spot.tip else "",
                self,
                rect_in_pixels(spot.rect) if spot else QRect(),
            )
            return True
        return super().event(event)

    @property
    def focused_key(self) -> str | None:
        return self._cursor if self.hasFocus() and self._cursor in self.spots else None

    def focus_by_keyboard(self, key: str | None = None) -> None:
        self.clearFocus()
        self._cursor = key or self._cursor
        self.setFocus(Qt.FocusReason.TabFocusReason)

    def focusInEvent(self, event: QFocusEvent) -> None:
        if event.reason() in (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason):
            first = next((spot.key for spot in self.spots.values() if spot.is_active), None)
            self._set_cursor(self._cursor if self._cursor in self.spots else first, keyboard=True)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._set_cursor(self._cursor, keyboard=False)

    def _neighbour(self, start: Spot, across: int, down: int) -> Spot:
        def distance(spot: Spot) -> float:
            offset = spot.rect.center() - start.rect.center()
            ahead, aside = (
                offset.x() * across + offset.y() * down,
                abs(offset.x() * down + offset.y() * across),
            )
            return ahead + aside * (4 if across else 0.5) if ahead > 4 else float("inf")

        nearest = min((spot for spot in self.spots.values() if spot.is_active), key=distance, default=start)
        return nearest if distance(nearest) < float("inf") else start

    def enter(self, spot: Spot, shifted: bool = False) -> None:
        """What the Enter key does: a click or, `shifted` or for lack of one, a double click."""
        if spot.double_click and (shifted or not spot.click):
            self.call(spot, spot.double_click)
        else:
            self._click(spot)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        spot, key = self.spots.get(self._cursor or ""), event.key()
        if spot and key in _ARROWS:
            self._set_cursor(self._neighbour(spot, *_ARROWS[Qt.Key(key)]).key, keyboard=True)
        elif spot and self._keyboard and key in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.enter(spot, shifted=bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier))
        elif spot and (key == Qt.Key.Key_F2 or is_delete_key(key)):
            self.call(spot, spot.edit if key == Qt.Key.Key_F2 else spot.delete)
        else:
            event.ignore()


class Scroller:
    """Scrolls a canvas by whole rows, so that it builds only the spots in sight."""

    WIDTH = 9
    _NOTCH = 120

    def __init__(self, canvas: Canvas, right: int = 0, top: int = 0, bottom: int = 0) -> None:
        """Its bar keeps these margins."""
        self._canvas = canvas
        self._margins = (0, top, right, bottom)
        self._turned = 0
        self.bar = QScrollBar(canvas)
        self.bar.hide()
        self.bar.valueChanged.connect(canvas.refresh)

    def first_row(self, rows: int, in_sight: int) -> int:
        """Call it from `build`."""
        self.bar.blockSignals(True)
        self.bar.setRange(0, max(0, rows - in_sight))
        self.bar.setPageStep(in_sight)
        self.bar.blockSignals(False)
        room = self._canvas.rect() - QMargins(*map(px, self._margins))
        self.bar.setGeometry(paint.right_part(room, px(self.WIDTH)))
        self.bar.setVisible(rows > in_sight)
        return self.bar.value()

    def wheel(self, event: QWheelEvent) -> None:
        """A row for each notch of a wheel. A touchpad sends small parts of one, which add up."""
        turn = event.angleDelta().y()
        self._turned = turn + (self._turned if turn * self._turned >= 0 else 0)
        rows = int(self._turned / self._NOTCH)
        self._turned -= rows * self._NOTCH
        self.bar.setValue(self.bar.value() - rows)
