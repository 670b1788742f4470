"""Drag and drop. A drag carries only a mark: its meaning stays on the desk, and a command does the move."""

from PySide6.QtCore import QByteArray, QMimeData, QPoint, QRect, Qt
from PySide6.QtGui import (
    QDrag,
    QDragEnterEvent,
    QDragLeaveEvent,
    QDragMoveEvent,
    QDropEvent,
    QPainter,
    QPixmap,
)
from PySide6.QtWidgets import QWidget

from companion.model.rules.d20 import D20Command
from companion.model.rules.play import Command, refusal_of
from companion.text.refusals import explain
from companion.ui.desk.desk import Desk
from companion.ui.desk.payload import Payload
from companion.ui.kit.canvas import Canvas
from companion.ui.kit.look import paint, shapes
from companion.ui.kit.look.scale import px, zoom
from companion.ui.kit.spot import Spot

MIME_TYPE = "application/x-companion-drag"


def _picture(text: str, icon: str, role: str, scale: float) -> QPixmap:
    chip = shapes.Chip(text, icon, role)
    rect = QRect(0, 0, min(180, chip.width + 4), 26)
    picture = QPixmap(rect.size() * scale * zoom())
    picture.setDevicePixelRatio(scale)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.scale(zoom(), zoom())
        chip.draw(painter, rect, True)
    return picture


def start_drag(desk: Desk, source: QWidget, payload: Payload, text: str, icon: str, role: str) -> None:
    """Returns when the drag has ended."""
    mark = QMimeData()
    mark.setData(MIME_TYPE, QByteArray(b"1"))
    # The window owns it, since the drop may remove the widget that it came from.
    drag = QDrag(desk.shell.dialog_parent())
    drag.setMimeData(mark)
    drag.setPixmap(_picture(text, icon, role, source.devicePixelRatioF()))
    drag.setHotSpot(QPoint(-6, px(30)))
    desk.dragged = payload
    desk.drag_changed.emit()
    try:
        drag.exec(Qt.DropAction.CopyAction)
    finally:
        desk.dragged = None
        desk.drag_changed.emit()


class DeskCanvas(Canvas):
    """Its refusals appear at the spot last used, and it takes the drops that `drop_command` knows."""

    def __init__(self, desk: Desk, background: str | None = "card") -> None:
        super().__init__(background)
        self.desk = desk
        self._under: tuple[str, Command | None] | None = None
        self._marked: tuple[QRect, str] | None = None
        self.activated.connect(desk.note_place)
        self.setAcceptDrops(True)

    def drop_command(self, payload: Payload, key: str) -> Command | None:
        """What a drop on the spot with this key would do. The key is empty between spots."""
        return None

    def pictured(self, key: str) -> str | None:
        """The hero or the foe who takes a picture that is dropped or pasted on this spot."""
        return None

    def paint_over(self, painter: QPainter) -> None:
        if self._marked:
            rect, role = self._marked
            paint.box(painter, rect, None, role)
            paint.box(painter, rect.adjusted(1, 1, -1, -1), None, role, radius=5)

    def _mark(self, marked: tuple[QRect, str] | None) -> None:
        for rect, _role in filter(None, (self._marked, marked)):
            self.redraw(rect)
        self._marked = marked

    def _command_at(self, event: QDropEvent) -> Command | None:
        payload = self.desk.dragged
        spot: Spot | None = self.spot_at(event.position().toPoint())
        key = spot.key if spot else ""
        if payload is not None and (self._under is None or self._under[0] != key):
            command = payload if isinstance(payload, Command) else self.drop_command(payload, key)
            self._under = (key, command)
            self.desk.note_place(self.place_of(key))
            refusal = refusal_of(self.desk.campaign, command) if command else None
            role = "bad" if refusal else "accent"
            self._mark((spot.rect, role) if command and spot and spot.is_active else None)
            if refusal:
                self.desk.say(explain(refusal), passing=True)
        return self._under[1] if self._under else None

    def _forget_drag(self) -> None:
        self._under = None
        self._mark(None)
        self.desk.hush()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        self._under = None
        event.setAccepted(event.mimeData().hasFormat(MIME_TYPE) and self.desk.dragged is not None)

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        # A refused drop is accepted too: its bubble then offers the ways out.
        event.setAccepted(self._command_at(event) is not None)

    def dragLeaveEvent(self, event: QDragLeaveEvent) -> None:
        self._forget_drag()

    def dropEvent(self, event: QDropEvent) -> None:
        command = self._command_at(event)
        self._forget_drag()
        event.setAccepted(command is not None)
        if isinstance(command, D20Command):
            self.desk.attempt(self.desk.picks.roll, command)
        elif command:
            self.desk.run(command)
