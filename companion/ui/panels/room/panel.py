"""The panel under the scene's strip. It follows the scene, and its texts are edited in place."""

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from companion.model.rules.pictures import ShowPlayers
from companion.text.language import _
from companion.ui.desk.desk import Desk
from companion.ui.kit.controls import Button, Field, column, row
from companion.ui.kit.look import paint
from companion.ui.kit.look.pictures import pastes_picture
from companion.ui.kit.look.scale import px
from companion.ui.kit.spot import Handler
from companion.ui.panels.room.bar import RoomBar
from companion.ui.panels.room.frame import Frame
from companion.ui.panels.room.hidden import HiddenThings
from companion.ui.parts.forms.scene import SceneTexts
from companion.ui.parts.showing import is_shown, toggle_showing

HEIGHT = 152


class _Text(QPlainTextEdit):
    """Escape gives the keyboard back to the game. A pasted picture is for the room, not for its text."""

    def __init__(self, desk: Desk, name: str, placeholder: str) -> None:
        super().__init__()
        self._desk = desk
        self.setAccessibleName(name)
        self.setPlaceholderText(placeholder)
        self.setTabChangesFocus(True)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Escape:
            if event.type() == QEvent.Type.KeyPress:
                self._desk.shell.ask_for_faces()
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if pastes_picture(event):
            event.ignore()
        else:
            super().keyPressEvent(event)


class RoomPanel(QWidget):
    """Secrets fold again in each new scene, since players lean over the laptop."""

    def __init__(self, desk: Desk, close: Handler) -> None:
        super().__init__()
        self._desk, self._scene_id = desk, desk.campaign.current
        self.name = Field(_("The room's name"))
        self.name.setProperty("look", "title")
        self.aloud = _Text(desk, _("To read aloud"), _("To read aloud: what the heroes see and hear"))
        self.notes = _Text(desk, _("The GM's secrets"), _("What lurks here?"))
        self.frame, self.hidden, self.bar = Frame(desk), HiddenThings(desk), RoomBar(desk, close)
        self.hidden.setFixedWidth(px(190))
        self.hold_up = Button("", self._toggle_text)
        self.hold_up.setCheckable(True)
        self.fold = Button(_("Secrets"), lambda: self.unfold(not self.secrets.isVisible()))
        self.fold.setCheckable(True)
        self.secrets = QWidget()
        self.secrets.setLayout(row(self.notes, self.hidden))
        self.secrets.hide()
        top, texts = row(self.name, self.hold_up, self.fold, self.bar), row(self.aloud, self.secrets)
        for layout, part, share in (
            (top, self.name, 2),
            (top, self.bar, 3),
            (texts, self.aloud, 2),
            (texts, self.secrets, 3),
        ):
            layout.setStretchFactor(part, share)
        self.setLayout(row(self.frame, column(top, texts, spacing=5), margin=6))
        self.setAccessibleName(_("Room"))
        self.setFixedHeight(px(HEIGHT))
        self._texts = SceneTexts(desk, self._scene_id, self.name, self.aloud, self.notes)

    def sync(self) -> None:
        scene = self._desk.campaign.scene
        if scene.id != self._scene_id:
            self._scene_id = scene.id
            self.unfold(False)
            self._texts.turn_to(scene.id)
        show = ShowPlayers(text=scene.read_aloud)
        self.hold_up.set_text(
            _("Take it off the screens") if is_shown(self._desk, show) else _("Show the text")
        )
        self.hold_up.setChecked(is_shown(self._desk, show))
        self.hold_up.setEnabled(show.showing is not None)
        for part in (self.frame, self.hidden, self.bar):
            part.sync()

    def unfold(self, is_open: bool = True) -> None:
        if self.notes.hasFocus() and not is_open:
            self._desk.shell.ask_for_faces()
        self.secrets.setVisible(is_open)
        self.fold.setChecked(is_open)

    def _toggle_text(self) -> None:
        self._desk.keep_typed()
        self._desk.note_widget(self.hold_up)
        toggle_showing(self._desk, ShowPlayers(text=self._desk.campaign.scene.read_aloud))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            paint.box(painter, self.rect(), "card", radius=8)
