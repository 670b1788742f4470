"""One open campaign, and the only way to change it: for the window, scripts and phones alike."""

import time
from collections import deque
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from companion.model.basics.dice import Dice, DieNeeded, Roller
from companion.model.basics.refusal import Refusal
from companion.model.log.entry import EVENINGS_APART_SECONDS, Entry, track_undone
from companion.model.log.event import Event
from companion.model.rules.play import Command, refusal_of
from companion.model.rules.powers import UsePower
from companion.model.state.campaign import Campaign
from companion.session.game import Game, Move
from companion.session.replay import Replay
from companion.session.saving import Saving
from companion.storage.document import require_savable
from companion.storage.errors import StorageError
from companion.storage.state_text import StateWriter

ENTRIES_AT_OPENING = 30
ENTRIES_AT_HAND = 200


class Pending(NamedTuple):
    """A command that waits for a die from the table. With `corrects`, it will replace the last step."""

    command: Command
    need: DieNeeded
    corrects: bool = False

    @property
    def is_half_done(self) -> bool:
        """Dropping it would lose a face or a wound that the table already knows of."""
        is_settled = isinstance(self.command, UsePower) and self.command.failed is not None
        return bool(self.need.faces) or self.need.purpose == "dying" or is_settled


class Session:
    """`on_entry` hears of each new entry of the log, and `on_pending` of a die that is awaited or no longer.

    `table_rolls` are those whose dice the table throws; the program rolls for the others. Without
    `as_spoken`, as in a script, faces are taken exactly as given.
    """

    def __init__(self, campaign: Campaign, saving: Saving | None = None, as_spoken: bool = True) -> None:
        self.saving = saving or Saving()
        file = self.saving.file
        admit = partial(require_savable, file.writer if file else StateWriter())
        self.game = Game(
            campaign, file.last_entry_number if file else 0, file.history if file else None, admit
        )
        self._moves: list[Move] = []
        self.game.on_move = self._moves.append
        self._paused_at: int | None = None
        # The entries of the last change. Taking back a step makes several, and listeners hear of the first.
        self.latest: Sequence[Entry] = ()
        self.entries = deque(file.recent_entries(ENTRIES_AT_OPENING) if file else (), ENTRIES_AT_HAND)
        self.pending: Pending | None = None
        self.table_rolls: Callable[[], Collection[Roller]] = tuple
        self.on_entry: list[Callable[[Entry], object]] = []
        self.on_pending: list[Callable[[], object]] = []
        self.last_tried: Command | None = None
        self._as_spoken = as_spoken

    @property
    def campaign(self) -> Campaign:
        return self.game.campaign

    # Changes. Each raises Refusal and changes nothing, or is saved.

    def perform(
        self,
        command: Command,
        faces: Sequence[int] = (),
        corrects: bool = False,
        by: str | None = None,
        asks: bool = True,
        typed: tuple[str, ...] = (),
    ) -> Entry | None:
        """None if the command is left `pending`. `by` names a player; unless it `asks`, no die is awaited."""
        self.last_tried = command
        dice = Dice(faces, self.table_rolls() if asks else (), as_spoken=self._as_spoken)
        try:
            entry = (
                self.game.correct(command, dice) if corrects else self.game.apply(command, dice, by, typed)
            )
        except DieNeeded as need:
            if not (self.pending and self.pending.command is command):
                self.require_no_half_roll()
            self._set_pending(Pending(command, need.with_traceback(None), corrects))
            return None
        # Gear may move while the table rolls; a new turn, scene or roll ends a roll that has not begun.
        if self.pending and asks:
            is_overtaken = not self.pending.is_half_done and (entry.moves_on or dice.faces)
            self.pending = None if self.pending.command is command or is_overtaken else self.pending
        return self._commit(entry)

    def retype(self, command: Command, text_key: str) -> Entry:
        """For a text that is being typed. Listeners may hear of the same entry again."""
        return self._commit(self.game.retype(command, text_key))

    def undo(self, past: bool = True) -> Entry:
        """Without `past`, it stays within this run."""
        return self._commit(self.game.undo(past))

    def redo(self, past: bool = True) -> Entry:
        return self._commit(self.game.redo(past))

    def pause_before_undo(self) -> Entry | None:
        """What undo would take next, if that is an earlier evening's and this was not asked before."""
        entry, undone = self.game.to_undo, self.game.next_step
        later = undone.entry.time if undone else time.time()
        if entry and abs(later - entry.time) > EVENINGS_APART_SECONDS and self._paused_at != entry.number:
            self._paused_at = entry.number
            return entry
        return None

    def take_back(self, replay: Replay, drops: bool = False) -> Entry:
        """`replay` is finished, and was begun after the last change. With `drops`, broken steps go too."""
        self.require_no_half_roll()
        if replay.broken and not drops:
            step, cause = replay.broken[0]
            raise Refusal("depends", entry=step.entry.number, cause=cause)
        entry = self.game.take_back(replay)
        assert self.game.last_step
        return self._commit(entry, *self.game.last_step.new_entries)

    def mark(self, event: Event) -> Entry:
        """Log what happened to the campaign from outside the game."""
        return self._commit(self.game.mark(event))

    def _commit(self, entry: Entry, *more: Entry) -> Entry:
        self.latest, moves = (entry, *more), self._moves[:]
        self._moves.clear()
        if not (self.entries and self.entries[-1] is entry):
            self.entries += self.latest
        self.saving.keep(self.campaign, self.latest, moves)
        if self.pending and (self.pending.corrects or refusal_of(self.campaign, self.pending.command)):
            self.pending = None
        for listener in self.on_entry:
            listener(entry)
        return entry

    # Dice from the table

    def give_faces(self, faces: Sequence[int], typed: tuple[str, ...] = ()) -> Entry | None:
        """With no faces, the program rolls what is awaited."""
        assert self.pending
        command, need, corrects = self.pending
        rolled = faces or [Dice().roll(sides) for sides in need.handful or [need.sides]]
        return self.perform(command, [*need.faces, *rolled], corrects, typed=typed)

    def amend_pending(self, command: Command) -> None:
        """Another command in its place, with the faces so far."""
        assert self.pending
        self.pending = self.pending._replace(command=command)
        self.perform(command, self.pending.need.faces)

    def drop_pending(self) -> None:
        self._set_pending(None)

    def require_no_half_roll(self) -> None:
        if self.pending and self.pending.is_half_done:
            raise Refusal("half_rolled", sides=self.pending.need.sides)

    def _set_pending(self, pending: Pending | None) -> None:
        self.pending = pending
        for listener in self.on_pending:
            listener()

    # The log

    def standing_entries(self) -> Iterator[Entry]:
        """The latest entries that are not struck out, the newest first."""
        undone = self.undone()
        return (entry for entry in reversed(self.entries) if entry.number not in undone)

    def undone(self) -> set[int]:
        numbers: set[int] = set()
        for entry in self.entries:
            track_undone(numbers, entry)
        return numbers

    def all_entries(self) -> Iterator[Entry]:
        return self.saving.log_reader()() if self.saving.file else iter(list(self.entries))

    def entries_so_far(self) -> Callable[[], Iterator[Entry]]:
        """The log as it is now, to be read on any thread, and more than once, while play goes on."""
        last, read = self.game.last_number, self.saving.log_reader()
        return lambda: (entry for entry in read() if entry.number <= last)

    # The file

    @property
    def path(self) -> Path | None:
        return self.saving.file.path if self.saving.file else None

    def flush(self) -> StorageError | None:
        return self.saving.flush()

    def back_up_before_import(self) -> None:
        """Raises StorageError if the backup can't be made."""
        if error := self.flush():
            raise error
        if self.saving.file:
            self.saving.file.back_up("import")

    def close(self) -> None:
        self.saving.close()


def require_possible(campaign: Campaign, command: Command) -> None:
    """Raises the Refusal that a session would, for the campaign's size too, before any file is touched."""
    Session(campaign).perform(command)
