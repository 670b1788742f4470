"""The window of the foes' turn. One field takes the d20s and the damage, and Enter goes on."""

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QLayout

from companion.model.log.entry import Entry
from companion.model.log.roll_events import Finished
from companion.model.questions.redactor import open_die_owner, open_power
from companion.reading.numbers import read_faces
from companion.text import words
from companion.text.language import _
from companion.text.powers import power_sentence
from companion.ui.desk.desk import Desk
from companion.ui.kit.action import bind_keys
from companion.ui.kit.controls import Button, ElidedLabel, Label, PromptField, row
from companion.ui.kit.dialog import Dialog
from companion.ui.kit.look.scale import px
from companion.ui.tools.foes_turn.board import Board


class FoesTurnDialog(Dialog):
    """One that came with the GM's turn leaves with it."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk.shell.dialog_parent(), _("The foes' turn"))
        self._desk, self._is_gms_turn = desk, desk.foes.is_now
        if not (self._is_gms_turn or desk.foes.moves):
            desk.foes.begin_anew()
        self._rows: list[str] = []
        self.board = Board(desk)
        self.field = PromptField("", self._enter, longest=2_000)
        self.roll = Button(_("Roll"), self.field.submit, "ui/d20", "primary")
        self.spread = Button(_("Spread evenly"), self._spread)
        self.status, self.secret = ElidedLabel(), Label(tone="accent", size=12, wrap=True)
        self.secret.hide()
        self.body.setSpacing(px(5))
        for part in (self.status, self.board, self.secret):
            self.body.addWidget(part)
        self.body.addLayout(row(self.spread, self.field, self.roll))
        self.body.setSizeConstraint(QLayout.SizeConstraint.SetFixedSize)
        self.board.unfolded.connect(self._unfold)
        self.board.activated.connect(desk.note_place)
        desk.changed.connect(self._follow)
        desk.aimed.connect(self._sync)
        bind_keys(self, "Space", desk.pass_turn)
        bind_keys(self, "Ctrl+Z", desk.undo)
        bind_keys(self, "Ctrl+Y Ctrl+Shift+Z", desk.redo)
        self._sync()
        self.field.setFocus()
        self.adjustSize()
        self._stand_low()

    def _stand_low(self) -> None:
        """Over the backpacks, so that the heroes' health and their faces needed stay in sight."""
        room = self._desk.shell.free_room()
        self.move(room.left() + px(6), max(room.top(), room.bottom() - self.height() - px(34)))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self.isVisible() and self.frameGeometry().bottom() > self._desk.shell.free_room().bottom():
            self._stand_low()

    def _unfold(self, text: str) -> None:
        self.secret.setVisible(self.secret.isHidden() or self.secret.text() != text)
        self.secret.setText(text)

    def _spread(self) -> None:
        self._desk.foes.spread()
        self._sync()

    def _follow(self, entry: Entry) -> None:
        if self._is_gms_turn and not self._desk.foes.is_now:
            self.accept()
        else:
            self._is_gms_turn = self._desk.foes.is_now
            self._sync()

    def _prompts(self) -> tuple[str, str, str]:
        """For the status line, the field and the button."""
        desk, moves = self._desk, self._desk.foes.next_up()
        if need := desk.need:
            whose = words.die_owner(open_die_owner(desk.campaign, need.label))
            status = " · ".join(filter(None, (words.roll_request(need), whose, words.roll_purpose(need))))
            return status, words.face_prompt(need), _("Roll")
        if call := desk.call:
            status = _("{stat}: click who failed on their sheets, or type the d20s from left to right.")
            if desk.table.calls.takes_damage_next:
                return (
                    status.format(stat=words.stat_name(call.stat)),
                    _("The damage rolled, or just Enter"),
                    _("Apply"),
                )
            return (
                status.format(stat=words.stat_name(call.stat)),
                _("The d20s, from left to right"),
                _("Roll for all"),
            )
        if not moves:
            return _("The foes' turn is over."), "", _("Next round") if self._is_gms_turn else _("Close")
        if moves[0].which is None:
            status = _("Choose each foe's target. A cell shows the face that hits.")
            return status, _("The d20 faces from the top down: 14 3 20"), _("Roll")
        power = moves[0].offers(desk.campaign).power
        power = open_power(desk.campaign, moves[0].source.id, power) if power else None
        return power_sentence(power.but(text="")) if power else "", _("The faces, or just Enter"), _("Use")

    def _drop_faces_of_rows_that_left(self) -> None:
        """Or a fallen foe's d20, typed and not yet entered, would slide to the next."""
        desk, rows = self._desk, self._rows
        is_asking = not (desk.need or desk.call)
        self._rows = [move.key for move in desk.foes.next_up() if move.which is None and is_asking]
        faces = read_faces(self.field.text()) or []
        gone = [place for place, key in enumerate(rows) if key not in self._rows]
        if faces and gone and desk.session.latest and desk.session.latest[0].has(Finished) and is_asking:
            self.field.setText("".join(f"{face} " for place, face in enumerate(faces) if place not in gone))

    def _sync(self) -> None:
        self._drop_faces_of_rows_that_left()
        status, prompt, verb = self._prompts()
        self.status.set_text(status, "accent" if self._desk.need or self._desk.call else "muted")
        self.field.setPlaceholderText(prompt)
        self.roll.set_text(verb)
        self.board.sync()

    def _enter(self, text: str) -> bool:
        desk, faces = self._desk, read_faces(text)
        desk.note_widget(self.field)
        if faces is None:
            desk.say(_("Type the faces as numbers, with spaces between."))
            return False
        if not (desk.need or desk.call or desk.foes.next_up() or faces):
            # One Enter too many must not be a second volley.
            desk.pass_turn() if self._is_gms_turn else self.accept()
            return True
        return desk.attempt(desk.foes.go_on, faces)
