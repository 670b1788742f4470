"""How a session's changes reach its file: before each answer, or in the background."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from companion.model.log.entry import Entry
from companion.model.state.campaign import Campaign
from companion.session.game import HistoryMove
from companion.session.stored_step import dump_step
from companion.storage.campaign_file import CampaignFile
from companion.storage.errors import StorageError
from companion.storage.log import Track
from companion.storage.saver import Saver

Defer = Callable[[Callable[[], None]], object]


def _lines(moves: Sequence[HistoryMove]) -> list[bytes]:
    return [move if isinstance(move, bytes) else dump_step(move) for move in moves]


class Saving:
    """By itself it stores nothing, as for a picture, a hero file's sheet or a script with no campaign."""

    file: CampaignFile | None = None
    error: StorageError | None = None

    @property
    def is_saved(self) -> bool:
        return True

    @property
    def is_overwritten(self) -> bool:
        """Another program has put its own version in the file."""
        return False

    @property
    def rescue(self) -> Path | None:
        """Where the play is kept while saving fails."""
        return None

    def keep(self, campaign: Campaign, entries: Sequence[Entry], moves: Sequence[HistoryMove]) -> None:
        """The state after `entries`, and what they did to the history."""

    def look(self) -> None:
        """Make sure that what was saved is still there."""

    def log_reader(self) -> Callable[[], Iterator[Entry]]:
        return self.file.all_entries if self.file else lambda: iter(())

    def flush(self) -> StorageError | None:
        return None

    def retry(self) -> None:
        """Save now, even if nothing is pending."""

    def save_elsewhere(self, path: Path, track: Track = iter) -> None:
        """Go on in a new file. Raises StorageError and changes nothing if it can't.

        It may be called on another thread, after a `flush`.
        """

    def close(self) -> None:
        if self.file:
            self.file.close()
            self.file = None


class SavedAtOnce(Saving):
    """`keep` returns when the change is on the disk, or raises StorageError."""

    def __init__(self, file: CampaignFile) -> None:
        self.file = file

    def keep(self, campaign: Campaign, entries: Sequence[Entry], moves: Sequence[HistoryMove]) -> None:
        if self.file:
            self.file.history.take(_lines(moves))
            self.file.save(campaign, entries)


class SavedBehind(Saving):
    """On a thread of its own, which calls `on_attempt` after each try and each news of the file.

    That thread competes for the interpreter, so `defer` lets a window draw a change before it is woken.
    """

    def __init__(
        self, file: CampaignFile, on_attempt: Callable[[], object], defer: Defer = lambda send: send()
    ) -> None:
        def note(error: StorageError | None) -> None:
            self.error = error
            on_attempt()

        self.file = file
        self._saver, self._defer = Saver(file, note), defer
        self._unsent: list[tuple[Campaign, Sequence[Entry], Sequence[HistoryMove]]] = []

    @property
    def is_saved(self) -> bool:
        return not (self._unsent or self.is_overwritten or (self.file and self._saver.pending))

    @property
    def is_overwritten(self) -> bool:
        return bool(self.file) and self._saver.is_overwritten

    @property
    def rescue(self) -> Path | None:
        return self._saver.rescue

    def look(self) -> None:
        self._saver.look()

    def keep(self, campaign: Campaign, entries: Sequence[Entry], moves: Sequence[HistoryMove]) -> None:
        self._unsent.append((campaign, entries, moves))
        self._defer(self._send)

    def log_reader(self) -> Callable[[], Iterator[Entry]]:
        self._send()
        return self._saver.all_entries

    def flush(self) -> StorageError | None:
        self._send()
        return self._saver.flush() if self.file else None

    def retry(self) -> None:
        self._saver.retry()

    def save_elsewhere(self, path: Path, track: Track = iter) -> None:
        self._saver.save_elsewhere(path, track)
        self.file = self._saver.file

    def close(self) -> None:
        self._send()
        if self.file:
            self._saver.close()
            self.file = None

    def _send(self) -> None:
        unsent, self._unsent = self._unsent, []
        if self.file is None:
            return
        for campaign, entries, moves in unsent:
            self._saver.submit(campaign, *entries, moves=_lines(moves))
