"""What every panel shares: the open campaign, and the one way to change it."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QWidget
from shiboken6 import isValid

from companion.model.basics.dice import Dice, DieNeeded, Roller
from companion.model.basics.refusal import Refusal, refusing_invalid
from companion.model.rules.play import Command, refusal_of
from companion.model.state.campaign import Campaign, Options
from companion.model.state.log import Entry
from companion.storage.errors import StorageError
from companion.text.language import _
from companion.text.refusals import explain
from companion.text.storage import explain_storage
from companion.ui.desk.aim import Aiming, Pending
from companion.ui.desk.payload import Payload
from companion.ui.desk.session import Session
from companion.ui.desk.settings import Settings
from companion.ui.desk.shell import Forms, Shell, Tools
from companion.ui.desk.ways_out import ways_out
from companion.ui.kit.bubble import Bubble, Place, WayOut

ROLLERS: tuple[Roller, ...] = ("heroes", "foes")


class Desk(QObject):
    """`changed` carries each new log entry. `opened` tells of another campaign, language or theme."""

    changed = Signal(object)
    aimed = Signal()
    drag_changed = Signal()
    opened = Signal()
    closing = Signal()
    settings_changed = Signal()

    def __init__(
        self,
        parent: QObject,
        shell: Shell,
        settings: Settings,
        equip: Callable[["Desk"], tuple[Forms, Tools]],
    ) -> None:
        super().__init__(parent)
        self.shell, self._equip = shell, equip
        self.settings = settings
        # Never shown, and so not validated: that would build two schemas at start-up.
        self.session = Session(Campaign.model_construct(options=Options.model_construct(), scenes=()))
        self.aiming = Aiming(self)
        self.pending: Pending | None = None
        self.dragged: Payload | None = None
        self.place: Place | None = None
        self._bubble: Bubble | None = None
        self.forms, self.tools = equip(self)

    @property
    def campaign(self) -> Campaign:
        return self.session.game.campaign

    def take(self, session: Session) -> None:
        self.session, self.aiming, self.pending, self.place = session, Aiming(self), None, None

    def another(self, parent: QObject, campaign: Campaign) -> "Desk":
        """A desk with forms and tools of its own, for a campaign that is stored nowhere."""
        desk = Desk(parent, self.shell, Settings(), self._equip)
        desk.take(Session(campaign))
        return desk

    def save_settings_soon(self) -> None:
        self.settings_changed.emit()

    # Commands

    def perform(self, command: Command, faces: Sequence[int] = (), corrects: bool = False) -> None:
        """Apply it, or leave it `pending` in the tray. Raises Refusal."""
        table = [roller for roller in ROLLERS if roller in self.settings.table_rolls]
        game = self.session.game
        try:
            entry = (game.correct if corrects else game.apply)(command, Dice(faces, table, zero_is_ten=True))
        except DieNeeded as need:
            self.aiming.note_faces_used(faces)
            self._await(Pending(command, need.with_traceback(None), corrects))
        else:
            self.aiming.note_faces_used(faces)
            if self.pending and (self.pending.command is command or not self._outlives(entry)):
                self.pending = None
            self.aiming.note_roll(command, faces)
            self.commit(entry)

    def run(self, command: Command, faces: Sequence[int] = (), corrects: bool = False) -> bool:
        """Perform it, and show a refusal where the user last clicked, with its ways out."""
        try:
            self.perform(command, faces, corrects)
        except Refusal as refusal:
            ways = ways_out(self.campaign, command, refusal)
            self.say(explain(refusal), [WayOut(text, partial(self.run, way)) for text, way in ways])
            return False
        return True

    def runner(self, command: Command) -> Callable[[], bool]:
        return partial(self.run, command)

    def attempt(self, work: Callable[[], object]) -> bool:
        """Do something with the user's own text or files, and say why if it fails or returns False."""
        try:
            with refusing_invalid():
                return work() is not False
        except Refusal as refusal:
            self.say(explain(refusal))
        except StorageError as error:
            self.shell.warn("trouble", explain_storage(error))
        return False

    def commit(self, entry: Entry) -> None:
        """Save and show an entry that `session.game` has just returned."""
        self.session.record(entry)
        if self.pending and (self.pending.corrects or refusal_of(self.campaign, self.pending.command)):
            self.pending = None
        self.aiming.follow(entry)
        if not entry.by:
            self.hush()
        self.changed.emit(entry)

    def undo(self) -> None:
        if self.pending:
            self.drop_pending()
        else:
            self.attempt(lambda: self.commit(self.session.game.undo()))

    def redo(self) -> None:
        self.attempt(lambda: self.commit(self.session.game.redo()))

    def show_picks(self) -> None:
        self.aimed.emit()

    # Dice from the table

    def give_faces(self, faces: Sequence[int]) -> bool:
        """With no faces, the program rolls the die that is awaited."""
        assert self.pending
        command, need, corrects = self.pending
        return self.run(command, [*need.faces, *(faces or [Dice().roll(need.sides)])], corrects)

    def drop_pending(self) -> None:
        self.pending = None
        self.aimed.emit()

    def may_move_on(self) -> bool:
        """False, with a word to the GM, while a roll is half done."""
        if not (self.pending and self.pending.is_half_done):
            return True
        text = _("The last roll still lacks its d{sides}.")
        ways = [
            WayOut(_("Let the program roll it"), partial(self.give_faces, ())),
            WayOut(_("Cancel that roll"), self.drop_pending),
        ]
        self.say(text.format(sides=self.pending.need.sides), ways)
        return False

    def _await(self, pending: Pending) -> None:
        if (self.pending and self.pending.command is pending.command) or self.may_move_on():
            self.pending = pending
            self.hush()
            self.aimed.emit()
            self.shell.ask_for_faces()

    def _outlives(self, entry: Entry) -> bool:
        """Gear may move while the table rolls; a new turn, scene or roll ends an unbegun roll."""
        step = self.session.game.last_step
        return bool(self.pending and self.pending.is_half_done) or not (
            entry.moves_on or (step and step.faces)
        )

    # Telling the user

    def note_place(self, place: Place | None) -> None:
        self.place = place
        self.hush()

    def note_widget(self, widget: QWidget) -> None:
        self.note_place(Place.of(widget))

    def say(self, text: str, ways: Sequence[WayOut] = (), look: str = "bad", passing: bool = False) -> None:
        """A `passing` bubble lets the mouse through, so that a drag goes on beneath it."""
        self.hush()
        place = self.place
        if place is None or not isValid(place.widget) or not place.widget.isVisible():
            place = self.shell.message_place()
        self._bubble = Bubble(place, text, ways, look)
        self._bubble.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents, passing)

    def hush(self) -> bool:
        """Whether there was a message to take away."""
        bubble, self._bubble = self._bubble, None
        return bool(bubble and isValid(bubble) and bubble.isVisible() and bubble.close())
