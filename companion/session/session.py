"""One open campaign, and the only way to change it: for the window, scripts and phones alike."""

import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path

from companion.model.basics.dice import Dice
from companion.model.basics.refusal import Refusal
from companion.model.log.entry import EVENINGS_APART_SECONDS, Entry, track_undone
from companion.model.log.event import Event
from companion.model.rules.play import Command
from companion.model.state.campaign import Campaign
from companion.session.automatic import is_automatic
from companion.session.game import Game, HistoryMove
from companion.session.replay import Change, Replay
from companion.session.saving import Saving
from companion.session.step import Correction, TakeBack
from companion.storage.document import require_savable
from companion.storage.errors import StorageError
from companion.storage.state_text import StateWriter

ENTRIES_AT_OPENING = 30
ENTRIES_AT_HAND = 200


class Session:
    """`on_entry` hears of each new entry of the log. `after_entry` is called next, and may make a change."""

    def __init__(self, campaign: Campaign, saving: Saving | None = None) -> None:
        self.saving = saving or Saving()
        file = self.saving.file
        admit = partial(require_savable, file.writer if file else StateWriter())
        self.game = Game(
            campaign, file.last_entry_number if file else 0, file.history if file else None, admit
        )
        self._moves: list[HistoryMove] = []
        self.game.on_move = self._moves.append
        self._paused_at: int | None = None
        # The entries of the last change. Taking back a step makes several, and listeners hear of the first.
        self.latest: Sequence[Entry] = ()
        self.entries = deque(file.recent_entries(ENTRIES_AT_OPENING) if file else (), ENTRIES_AT_HAND)
        self.on_entry: list[Callable[[Entry], object]] = []
        self.after_entry: list[Callable[[], object]] = []
        self.last_tried: Command | None = None

    @property
    def campaign(self) -> Campaign:
        return self.game.campaign

    @property
    def is_latest_a_new_step(self) -> bool:
        """And not an undo, a redo, or a mark in the log."""
        step = self.game.last_step
        return bool(step and self.latest and step.entry is self.latest[0])

    def has_gm_moved_on(self, entry: Entry) -> bool:
        """With the latest entry the turn or the scene has changed, and not by itself."""
        return entry.moves_on and not is_automatic(self.game.last_step)

    # Changes. Each raises Refusal and changes nothing, or is saved.

    def perform(self, command: Command, faces: Sequence[int] = ()) -> Entry:
        """The faces are taken exactly as given, and the program rolls what they lack."""
        return self.apply(command, Dice(faces))

    def apply(
        self, command: Command, dice: Dice, by: str | None = None, typed: tuple[str, ...] = ()
    ) -> Entry:
        """Raises DieNeeded if the table must roll. `by` names the player who sent it; `typed`, its faces."""
        self.last_tried = command
        return self._commit(self.game.apply(command, dice, by, typed))

    def correct(self, entry_number: int, command: Command, dice: Dice) -> Entry:
        """Play that step as `command`, as when a player recalls a +3. `dice` give only the new faces."""
        steps = list(self.game.steps_back_to(entry_number))[::-1]
        replay = Replay(steps, Change(command, steps[0].faces), dice)
        replay.finish()
        if steps[0] is self.game.last_step:
            ((_old, corrected),) = replay.played
            return self._commit(self.game.replace_last(corrected))
        return self.take_back(replay, kind=Correction)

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

    def take_back(self, replay: Replay, drops: bool = False, kind: type[TakeBack] = TakeBack) -> Entry:
        """`replay` is finished, and was begun after the last change. With `drops`, broken steps go too."""
        if replay.broken and not drops:
            step, cause = replay.broken[0]
            raise Refusal("depends", entry=step.entry.number, cause=cause)
        entry = self.game.take_back(replay, kind)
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
        for listener in self.on_entry:
            listener(entry)
        for follow_up in self.after_entry:
            follow_up()
        return entry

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

    def latest_entries(self, count: int) -> Callable[[], list[Entry]]:
        """About `count`, the oldest first. What it returns reads the disk, and any thread may call it."""
        file, at_hand = self.saving.file, list(self.entries)

        def read() -> list[Entry]:
            saved = file.recent_entries(count) if file else []
            return saved + [entry for entry in at_hand if not saved or entry.number > saved[-1].number]

        return read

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
