"""The notes beside the rooms that they make. Nothing changes until they are imported."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError, Future
from functools import partial
from typing import Any

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCheckBox, QProgressBar
from shiboken6 import isValid

from companion.exchange.notes.files import Source
from companion.model.basics.refusal import Refusal
from companion.model.rules.merging import MergeDungeon
from companion.model.state.campaign import Campaign, Options
from companion.model.state.scene import STARTING_DIFFICULTY
from companion.reading.notes.parts import Part
from companion.reading.notes.passage import Role
from companion.session.dungeons import bring_in
from companion.session.session import Session
from companion.storage.errors import StorageError
from companion.text.language import _
from companion.text.notes import changes_told, import_verb, pictures_unread
from companion.text.refusals import explain
from companion.text.storage import explain_storage
from companion.ui.desk.desk import Desk
from companion.ui.kit.bubble import WayOut
from companion.ui.kit.controls import Button, Label, column, row
from companion.ui.kit.dialog import Dialog
from companion.ui.kit.worker import Worker
from companion.ui.tools.notes.notes_side import NotesSide
from companion.ui.tools.notes.reading import Reading, read
from companion.ui.tools.notes.rooms_side import RoomsSide

_PARTS_AT_ONCE = 200
# Each passage is gone through about this many times.
_PASSES = 3


class NotesPreview(Dialog):
    """They may have been pasted into a `scene`'s page. `as_table` reads the same text as a table."""

    def __init__(
        self,
        desk: Desk,
        get_source: Callable[[], Source],
        as_table: Callable[[], object] | None = None,
        scene: str | None = None,
    ) -> None:
        super().__init__(desk.shell.dialog_parent(), _("From my notes"))
        self._desk, self._get_source, self._scene = desk, get_source, scene
        self._as_table = as_table
        # The window's banner lies behind a dialog that the notes were brought to.
        place = desk.place if desk.place and isValid(desk.place.widget) else None
        self._place_in_a_dialog = (
            place
            if place and place.widget.isVisible() and isinstance(place.widget.window(), Dialog)
            else None
        )
        desk.shell.withdraw("notes")
        self._library = desk.tools.reader.library()
        self.reading: Reading | None = None
        # A role that is empty takes an earlier correction back.
        self._corrections: dict[str, str] = {}
        self._kept: set[str] = set()
        self._done, self._total = 0, 0
        self.worker = Worker(self)
        self.notes = NotesSide(self._correct)
        self.rooms = RoomsSide(self._show_notes_at, self._switch_keeping)
        self.summary = Label("", "accent", wrap=True)
        self.progress = QProgressBar(textVisible=False)
        self.all_secret = QCheckBox(_("Nothing here is to be read aloud"))
        self.table = Button(_("This is a table"), self._read_as_table)
        self.go = Button(_("Import"), self._import, "ui/download", "primary")
        hint = Label(_("Point at a line to change what it becomes."), "muted", 12)
        left = column(row(Label(_("Your notes"), bold=True), None, hint), self.notes)
        right = column(Label(_("What they become"), bold=True), self.rooms)
        left.setStretchFactor(self.notes, 1)
        right.setStretchFactor(self.rooms, 1)
        sides = row(left, right, spacing=12)
        sides.setStretchFactor(left, 3)
        sides.setStretchFactor(right, 2)
        self.body.addLayout(sides, 1)
        self.body.addWidget(self.summary)
        self.body.addWidget(self.progress)
        self.body.addLayout(row(self.all_secret, None, self.table, Button(_("Cancel"), self.reject), self.go))
        self.table.setVisible(as_table is not None)
        self.size_to(1240, 760)
        self.worker.progressed.connect(self._show_progress)
        self.all_secret.clicked.connect(self._hide_all)
        self.notes.scroller.bar.valueChanged.connect(self._follow_the_notes)
        desk.changed.connect(self._show_rooms)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.go.click()
        else:
            super().keyPressEvent(event)

    def begin(self, at_once: bool) -> None:
        self._read(at_once)
        if self.isEnabled():
            self.present()

    # Reading

    def _read(self, at_once: bool) -> None:
        campaign, earlier = self._desk.campaign, self.reading
        corrections = campaign.corrections | self._corrections
        difficulty = campaign.scene_by_id(self._scene).difficulty if self._scene else STARTING_DIFFICULTY

        def work() -> Reading:
            source = earlier.source if earlier else self._get_source()
            self._done, self._total = 0, _PASSES * source.lines
            track = iter if at_once else self._track
            return read(earlier or source, corrections, self._library, difficulty, track)

        self.worker.run(work, self._take_reading, at_once)
        if self.worker.is_busy:
            self.progress.setRange(0, 0)
            self.progress.show()
            self.go.setEnabled(False)
            if earlier is None:
                self.summary.setText(_("Reading the notes…"))

    def _track(self, things: Iterable[Any]) -> Iterator[Any]:
        for thing in self.worker.track(things):
            self._done += 1
            yield thing

    def _show_progress(self) -> None:
        self.progress.setRange(0, self._total)
        self.progress.setValue(min(self._done, self._total))

    def _take_reading(self, future: Future[Reading]) -> None:
        try:
            reading = future.result()
        except CancelledError:
            return
        except (Refusal, StorageError) as error:
            self._tell_of(explain(error) if isinstance(error, Refusal) else explain_storage(error))
            return
        is_first, self.reading = self.reading is None, reading
        self.progress.hide()
        self.go.setEnabled(True)
        corrections = self._desk.campaign.corrections | self._corrections
        self.all_secret.setChecked(bool(corrections.get(reading.guessed.key_of_all)))
        self.notes.show_parts(reading.parts)
        self._show_rooms()
        if is_first:
            self.go.setFocus()

    def _tell_of(self, trouble: str) -> None:
        """After a correction, the preview stays, so that the correction can be taken back."""
        if self.reading:
            self.progress.hide()
            self.go.setEnabled(False)
            self.summary.setText(trouble)
            self.summary.show()
            return
        self.dismiss()
        if self._place_in_a_dialog:
            self._desk.note_place(self._place_in_a_dialog)
            self._desk.say(trouble)
        else:
            self._desk.shell.warn("notes", trouble)

    def _show_rooms(self) -> None:
        campaign, reading = self._desk.campaign, self.reading
        if self._scene and not any(scene.id == self._scene for scene in campaign.scenes):
            self.dismiss()
        elif reading and self.isEnabled():
            matching = reading.matching(campaign, self._scene)
            self.rooms.show_rooms(reading, matching, self._kept)
            told = [
                changes_told(reading.notes, matching, self._kept),
                pictures_unread(reading.pictures.unread_names()),
            ]
            self.summary.setText(" ".join(filter(None, told)))
            self.summary.setVisible(any(told))
            self.go.set_text(import_verb(matching))

    # The GM's corrections

    def _correct(self, part: Part, role: Role) -> None:
        self._set(part.corrected_to(role))

    def _hide_all(self, hides: bool) -> None:
        if self.reading:
            self._set({self.reading.guessed.key_of_all: "secret" if hides else ""})

    def _set(self, corrections: dict[str, str]) -> None:
        self._corrections |= corrections
        self._read(at_once=len(self.notes.parts) <= _PARTS_AT_ONCE)

    def _switch_keeping(self, key: str) -> None:
        self._kept ^= {key}
        self._show_rooms()

    def _show_notes_at(self, place: int) -> None:
        bar = self.rooms.scroller.bar
        shown = bar.value()
        self.notes.scroll_to(bisect_left(self.notes.places, place))
        bar.setValue(shown)  # The row that was clicked stays under the pointer.

    def _follow_the_notes(self, first: int) -> None:
        if first == self.notes.scroller.bar.maximum():
            self.rooms.scroll_to(self.rooms.count())
        elif first < len(self.notes.places):
            self.rooms.show_room_at(self.notes.places[first])

    # Leaving

    def _read_as_table(self) -> None:
        if self._as_table:
            self.dismiss()
            QTimer.singleShot(0, self._desk, self._as_table)

    def dismiss(self, result: int = Dialog.DialogCode.Rejected) -> None:
        self.worker.give_up()
        super().dismiss(result)

    def _import(self) -> None:
        desk, reading = self._desk, self.reading
        assert reading
        desk.note_widget(self.go)
        desk.keep_typed()
        if desk.shell.is_welcoming:
            desk.attempt(partial(self._begin_a_campaign, reading))
        elif desk.attempt(
            lambda: bring_in(desk.session, self._command(reading, desk.campaign), reading.pictures.data)
        ):
            self.dismiss(Dialog.DialogCode.Accepted)
            desk.shell.redraw()  # It may have brought a picture that was missing.
            desk.note_place(self._place_in_a_dialog)
            ways = [] if self._place_in_a_dialog else [WayOut(_("Dungeon"), desk.tools.open_dungeon)]
            desk.say(_("Notes imported."), ways, "notice")

    def _command(self, reading: Reading, campaign: Campaign) -> MergeDungeon:
        return reading.matching(campaign, self._scene).command(self._kept, self._corrections)

    def _begin_a_campaign(self, reading: Reading) -> None:
        session = Session(
            Campaign(name=reading.notes.title or _("Our dungeon"), options=Options(free_order=True))
        )
        session.perform(self._command(reading, session.campaign))
        self.dismiss(Dialog.DialogCode.Accepted)
        self._desk.shell.create_campaign(session.campaign, reading.pictures.data)
