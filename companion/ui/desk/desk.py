"""What every panel shares: the open campaign, as Qt signals and with its refusals shown."""

import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import ParamSpec

from PySide6.QtCore import QObject, Qt, QTimer, Signal
from PySide6.QtWidgets import QWidget
from shiboken6 import isValid

from companion.model.basics.dice import DieNeeded, Roller
from companion.model.basics.refusal import Refusal, refusing_invalid
from companion.model.basics.values import CheckStat
from companion.model.log.entry import Entry
from companion.model.questions.moves import joining
from companion.model.questions.odds import RollCall
from companion.model.questions.redactor import open_refusal
from companion.model.rules.play import Command
from companion.model.rules.rounds import NextTurn, StartRounds
from companion.model.state.campaign import FIRST_SCENE, Campaign, Options
from companion.model.state.scene import Scene
from companion.session.aim import NOTHING
from companion.session.automatic import is_automatic
from companion.session.dice_table import DiceTable
from companion.session.foes_line import FoesLine
from companion.session.open_roll import ROLL_CALL, OpenRoll, Seat
from companion.session.round_clock import RoundClock
from companion.session.session import Session
from companion.storage.errors import StorageError
from companion.storage.paths import pictures_dir
from companion.text.language import _
from companion.text.log import first_line
from companion.text.refusals import explain
from companion.text.storage import explain_storage, moment
from companion.ui.desk.payload import Payload
from companion.ui.desk.settings import Settings
from companion.ui.desk.shell import Shell
from companion.ui.desk.tools import Tools
from companion.ui.kit.bubble import Bubble, Place, WayOut

P = ParamSpec("P")
_ROLLERS: tuple[Roller, ...] = ("heroes", "foes")
_SECONDS_TO_NOTICE = 0.7


class Desk(QObject):
    """`changed` carries each new log entry, and the same one again while its text is being typed.

    `opened` tells of another campaign, language or theme.
    """

    changed = Signal(object)
    aimed = Signal()
    drag_changed = Signal()
    opened = Signal()
    closing = Signal()
    settings_changed = Signal()
    typed_wanted = Signal()
    typing_changed = Signal()

    def __init__(self, parent: QObject, shell: Shell, settings: Settings) -> None:
        super().__init__(parent)
        self.shell = shell
        self.settings = settings
        self._clock_timer = QTimer(self, singleShot=True, interval=0)
        self._clock_timer.timeout.connect(self._let_time_pass)
        # Never shown, and so not validated: that would build two schemas at start-up.
        scenes = (Scene.model_construct(id=FIRST_SCENE),)
        self.take(Session(Campaign.model_construct(options=Options.model_construct(), scenes=scenes)))
        self.dragged: Payload | None = None
        self._bubble: Bubble | None = None
        self._phone_answered_at = -_SECONDS_TO_NOTICE
        self.tools = Tools(self)

    @property
    def campaign(self) -> Campaign:
        return self.session.game.campaign

    @property
    def need(self) -> DieNeeded | None:
        """The die that the GM is asked for."""
        return self.rolls.need

    @property
    def call(self) -> RollCall | None:
        return self.table.calls.current

    @property
    def foes_line(self) -> FoesLine | None:
        """While it has faces and is in sight, the sheets and the tray show what it would do."""
        return self.foes.line if self.foes.faces and self.shell.drawer_page == "foes" else None

    def take(self, session: Session) -> None:
        self.session = session
        self.table = DiceTable(session)
        self.rolls, self.picks, self.foes = self.table.rolls, self.table.picks, self.table.foes
        self.foes.d20s_first = self.settings.d20s_first
        self.clock = RoundClock(self.table)
        # The stat that is chosen in the tray's “Everyone checks”, while that is open.
        self.everyone_checks: CheckStat | None = None
        # The key of the row of the foes' turn that was clicked, for the tray to show in place of the last.
        self.row_in_tray = ""
        # Whose amount the tray changes, by what it shows: a share's key, or none for them all.
        self.chosen_share: dict[object, str | None] = {}
        self._warned_at = 0
        self.place: Place | None = None
        self.typing: set[object] = set()
        self._asked_for: tuple[object, ...] | None = None
        self.rolls.table_rolls = lambda: [
            roller for roller in _ROLLERS if roller in self.settings.table_rolls
        ]
        session.on_entry.append(self._show_entry)
        self.rolls.on_change.append(self._show_rolls)
        self.rolls.on_lost.append(self._tell_of_a_lost_roll)

    def _show_entry(self, entry: Entry) -> None:
        if self.need is None:
            self._asked_for = None
        has_come_by_itself = self.session.is_latest_a_new_step and is_automatic(self.session.game.last_step)
        if not (entry.by or has_come_by_itself):
            self.hush()
        self.row_in_tray = ""
        self.changed.emit(entry)
        self._clock_timer.start()

    def _let_time_pass(self) -> None:
        self.attempt(self.clock.catch_up)

    def _show_rolls(self) -> None:
        """A phone's roll must not take the GM's keyboard, or a message that is being read."""
        need = self.need
        if self.picks.in_hand != NOTHING or need:
            self.everyone_checks = None
        was, self._asked_for = self._asked_for, (need.label, need.faces) if need else None
        self.aimed.emit()
        self._clock_timer.start()
        if was != self._asked_for:
            self.hush()
            if need:
                self.shell.ask_for_faces()

    def note_that_a_phone_answered(self) -> None:
        """It gave the die that the GM was asked for. The face typed for that must not go to the next one."""
        self._phone_answered_at = time.monotonic()
        self.picks.typed = self.picks.typed[1:]
        self.aimed.emit()

    @property
    def has_a_phone_just_answered(self) -> bool:
        """Then a bare Enter was meant for the die that it gave, and not for whatever is asked now."""
        return time.monotonic() - self._phone_answered_at < _SECONDS_TO_NOTICE

    def _tell_of_a_lost_roll(self, seat: Seat, roll: OpenRoll, refusal: Refusal) -> None:
        why = _("What it needs is no longer there.") if refusal.code == "unknown" else self._explain(refusal)
        player = self.campaign.find_hero(seat.hero_id)
        faces = " ".join(str(throw.face) for throw in roll.throws)
        if which := ": ".join(filter(None, (player.name if player else "", faces))):
            self.say(_("A roll ({which}) was not played. {why}").format(which=which, why=why))
        else:
            self.say(why)

    def _explain(self, refusal: Refusal) -> str:
        return explain(open_refusal(self.campaign, refusal))

    def another(self, parent: QObject, campaign: Campaign) -> "Desk":
        """A desk with forms and tools of its own, for a campaign that is stored nowhere."""
        desk = Desk(parent, self.shell, Settings())
        desk.take(Session(campaign))
        return desk

    def picture_path(self, name: str | None) -> Path | None:
        """None for a picture that is missing, too."""
        path = pictures_dir(self.session.path) / name if name and self.session.path else None
        return path if path and path.is_file() else None

    def save_settings_soon(self) -> None:
        self.settings_changed.emit()

    def note_typing(self, box: object, is_waiting: bool) -> None:
        """While a box holds text that it has yet to commit, the campaign is not saved."""
        if is_waiting != (box in self.typing):
            self.typing ^= {box}
            self.typing_changed.emit()

    def keep_typed(self) -> None:
        """Have every box commit now."""
        self.typed_wanted.emit()

    # Commands

    def run(self, command: Command, faces: Sequence[int] = ()) -> bool:
        """Apply it, or leave it open in the tray for a die. False if it is refused, and that is shown."""
        return self.attempt(self.run_or_refuse, command, faces)

    def run_or_refuse(self, command: Command, faces: Sequence[int] = ()) -> None:
        """For a form, which shows the Refusal itself."""
        self.picks.perform(joining(self.campaign, command), faces)

    def roll(self, command: Command) -> bool:
        """Run it as easy or hard as the tray says, with the faces typed there."""
        return self.attempt(self.picks.roll, command)

    def attempt(self, work: Callable[P, object], /, *given: P.args, **named: P.kwargs) -> bool:
        """False if `work` fails or returns False.

        A refusal is shown where the user last clicked, with its ways out; a file's trouble, in the banner.
        """
        self.session.last_tried = None
        try:
            with refusing_invalid():
                return work(*given, **named) is not False
        except Refusal as refusal:
            self.say(self._explain(refusal), self._ways_out(refusal))
        except StorageError as error:
            self.shell.warn("trouble", explain_storage(error))
        return False

    def _ways_out(self, refusal: Refusal) -> list[WayOut]:
        from companion.model.questions.ways_out import ways_out
        from companion.text.ways_out import way_name

        if seat := refusal.params.get("seat"):
            return [
                WayOut(_("Let the program roll it"), partial(self.attempt, self.table.finish, seat)),
                WayOut(_("Cancel that roll"), partial(self.table.cancel, seat)),
            ]
        if refusal.code == "half_called":
            return [
                WayOut(
                    _("Let the program roll for the rest"),
                    partial(self.attempt, self.table.calls.roll_for_the_rest),
                ),
                WayOut(_("The rest passed"), partial(self.attempt, self.table.calls.settle)),
                WayOut(_("Cancel the check"), partial(self.table.cancel, ROLL_CALL)),
            ]
        refused = self.session.last_tried
        ways = ways_out(self.campaign, refused, refusal) if refused else []
        return [WayOut(way_name(self.campaign, way), partial(self.run, way)) for way in ways]

    def undo(self) -> None:
        self.keep_typed()
        is_past = self.session.game.last_step is None
        if roll := self.rolls.awaited:
            self.rolls.cancel(self.rolls.awaited_seat)
            if faces := " ".join(str(throw.face) for throw in roll.throws):
                self.say(_("The unfinished roll ({faces}) is cancelled.").format(faces=faces), look="notice")
        elif entry := self.session.pause_before_undo():
            text = _("Next to undo is a step of an earlier evening, {time}: {what}")
            ways = [WayOut(_("Undo it"), self.undo)]
            self.say(text.format(time=moment(entry.time), what=first_line(entry)), ways, "notice")
        elif self.attempt(self.clock.undo) and is_past:
            # Its line may be too old to be in sight.
            self.say(first_line(self.session.latest[0]), look="notice")

    def redo(self) -> None:
        self.keep_typed()
        self.attempt(self.clock.redo)

    def give_faces(self, faces: Sequence[int]) -> bool:
        """With no faces, the program rolls what is awaited."""
        return bool(self.need) and self.attempt(self.picks.give_faces, faces)

    def pass_turn(self) -> None:
        roll = self.rolls.awaited
        if roll and roll.need and isinstance(roll.command, NextTurn | StartRounds):
            self.shell.ask_for_faces()
            text = _("First this roll: type what came up, or press Enter.")
            if roll.need.purpose == "life":
                text = _("First the roll for life: type its d20, or press Enter.")
            self.say(text, look="notice")
        elif self.foes.is_now and self.foes.faces:
            self.shell.open_drawer("foes")
            self.say(
                _("Faces are typed for the foes' turn. Apply them, or erase them with Esc."), look="notice"
            )
        elif self.attempt(self.rolls.require_no_answers_waiting):
            self._begin_the_next_turn()

    def _begin_the_next_turn(self) -> None:
        """The foes' turn may have come up just as the GM reached for the button, so skipping it then asks."""
        game, foes = self.session.game, self.foes
        has_just_come = foes.is_now and is_automatic(game.last_step) and self._warned_at != game.last_number
        if has_just_come and any(row.command for row in foes.line.rows):
            self._warned_at = game.last_number
            self.shell.open_drawer("foes")
            self.say(
                _("The foes have not acted yet."), [WayOut(_("Skip their turn"), self.pass_turn)], "notice"
            )
        else:
            self.run(NextTurn() if self.campaign.round else StartRounds())

    def escape(self) -> None:
        """A message goes first, and alone: with it a half-done roll would go unnoticed."""
        if not self.hush():
            self.everyone_checks = None
            self.attempt(self.picks.clear)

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
