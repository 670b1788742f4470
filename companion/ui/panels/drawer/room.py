"""The drawer's page for the room: what to read aloud, the secrets and the ways on."""

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QSizePolicy, QWidget

from companion.model.rules.pictures import ShowPlayers
from companion.text.language import _
from companion.ui.desk.desk import Desk
from companion.ui.kit.controls import Button, Field, Label, column, row
from companion.ui.kit.look.scale import in_units, px
from companion.ui.panels.drawer.picture import RoomPicture
from companion.ui.panels.drawer.secrets import Secrets, SingleClickButton
from companion.ui.panels.drawer.sizes import CLOSER, HEADER, MARGIN, tabs_width
from companion.ui.panels.drawer.text_box import TextBox
from companion.ui.panels.drawer.ways import Ways
from companion.ui.parts.scene_texts import SceneTexts
from companion.ui.parts.showing import is_shown, showing_label, toggle_showing


class RoomPage(QWidget):
    """Secrets fold again in each new room, since players lean over the laptop."""

    def __init__(self, desk: Desk, drawer: QWidget) -> None:
        super().__init__(drawer)
        self._desk, self._scene_id = desk, desk.campaign.current
        self.setAccessibleName(_("Room"))
        self.name = Field(_("The room's name"))
        self.name.setProperty("look", "title")
        self.name.setFixedWidth(px(190))
        self.picture, self.ways = RoomPicture(desk), Ways(desk)
        self.ways.setFixedHeight(px(HEADER))
        self._top = row(self.name, self.ways)

        self.aloud = TextBox(desk, _("To read aloud"), _("Write what the heroes see and hear…"), 15)
        self.hold_up = Button(_("Show the players"), self._toggle_text, "ui/monitor", "tight")
        self.hold_up.setCheckable(True)
        reading = QFrame()
        reading.setProperty("look", "well")
        caption = row(Label(_("To read aloud"), "muted", 11), None, self.hold_up)
        caption.insertSpacing(0, px(6))
        reading.setLayout(column(caption, self.aloud, spacing=2, margin=6))

        self.secrets = Secrets(desk)
        self.notes, self.hidden = self.secrets.notes, self.secrets.hidden
        self.fold = Button(_("The GM's secrets"), self._toggle_secrets, "ui/eye-off", "flat")
        self.cover = SingleClickButton(_("Show the secrets"), self._toggle_secrets, "ui/eye", "cover")
        self.cover.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

        self.verdict: QWidget | None = None
        self._verdict_place = row()
        heading = row(self.fold, self._verdict_place, None, self.secrets.pencil, self.secrets.done)
        heading.setStretchFactor(self._verdict_place, 1)
        self._body = row(self.picture, reading, column(heading, self.cover, self.secrets, spacing=2))
        self.setLayout(column(self._top, self._body))
        self._share_the_width()
        self._texts = SceneTexts(desk, self._scene_id, self.name, self.aloud, self.notes)

    def sync(self) -> None:
        scene = self._desk.campaign.scene
        if scene.id != self._scene_id:
            self._scene_id = scene.id
            self.unfold(False)
            self._texts.turn_to(scene.id)
        show = ShowPlayers(text=scene.read_aloud)
        self.hold_up.set_text(showing_label(self._desk, show))
        self.hold_up.setChecked(is_shown(self._desk, show))
        self.hold_up.setEnabled(show.showing is not None)
        for part in (self.picture, self.secrets, self.ways):
            part.sync()
        self._show_the_verdict()

    def _show_the_verdict(self) -> None:
        """The forecast is not even loaded until the secrets of a room with a fight are open."""
        has_foes = any(target.is_a_threat for target in self._desk.campaign.scene.targets)
        is_wanted = has_foes and not self.secrets.isHidden()
        if is_wanted and self.verdict is None:
            self.verdict = self._desk.tools.verdict_line()
            self._verdict_place.addWidget(self.verdict)
        if self.verdict:
            self.verdict.setVisible(is_wanted)

    def unfold(self, is_open: bool = True) -> None:
        self.cover.setVisible(not is_open)
        self.secrets.unfold(is_open)
        self.fold.set_text(_("Hide the secrets") if is_open else _("The GM's secrets"))
        self._share_the_width()
        self._show_the_verdict()

    def _toggle_secrets(self) -> None:
        """What is typed next may be a secret, and must not go on in the text that is read aloud."""
        self.unfold(self.secrets.isHidden())
        was_writing = self.aloud.hasFocus() or self.name.hasFocus()
        if self.secrets.isVisible() and (was_writing or self.secrets.is_blank):
            self.secrets.edit()

    def _share_the_width(self) -> None:
        """Folded secrets need little of it."""
        is_folded = self.secrets.isHidden()
        self._body.setStretch(1, 4 if is_folded else 2)
        self._body.setStretch(2, 1 if is_folded else 3)

    def _toggle_text(self) -> None:
        self._desk.keep_typed()
        self._desk.note_widget(self.hold_up)
        toggle_showing(self._desk, ShowPlayers(text=self._desk.campaign.scene.read_aloud))

    def resizeEvent(self, event: QResizeEvent) -> None:
        tabs = tabs_width(in_units(self.width()) + 2 * MARGIN)
        self._top.setContentsMargins(px(tabs + 8), 0, px(CLOSER + 4), 0)
