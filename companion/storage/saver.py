"""Saving in the background, so that a slow disk never holds up play."""

import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from companion.model.log.entry import Entry
from companion.model.state.campaign import Campaign
from companion.storage.campaign_file import CampaignFile
from companion.storage.errors import StorageError
from companion.storage.log import Track
from companion.storage.rescue import Rescuer

RETRY_SECONDS = 3.0
WATCH_SECONDS = 1.0
# The opening backup waits this long, to stay out of the way of the window's first frame.
SETTLE_SECONDS = 1.5


def _log_failure(work: str) -> None:
    """With the exception that is being handled."""
    import logging

    logging.getLogger(__name__).exception("%s failed", work)


@contextmanager
def _surviving(work: str) -> Iterator[None]:
    try:
        yield
    except Exception:
        _log_failure(work)


class Saver:
    """Owns `file`, and watches it between saves. `on_status` gets the last attempt's error or None.

    It is called on any thread, and must not call back. While saving fails, `rescue` is the copy that has
    the play as of the last attempt.
    """

    def __init__(self, file: CampaignFile, on_status: Callable[[StorageError | None], None]) -> None:
        self.file = file
        self._on_status = on_status
        self._changed = threading.Condition()
        self._saving = threading.Lock()
        self._campaign = file.campaign
        self._entries: list[Entry] = []
        self._moves: list[bytes] = []
        self.is_overwritten = False
        self.rescue: Path | None = None
        self._rescuer, self._rescued = Rescuer(), 0
        # Requests are counted: the latest one made, the latest one tried and the latest one saved.
        self._asked = self._tried = self._saved = 0
        self._error: StorageError | None = None
        self._stopping = False
        self._thread = threading.Thread(target=self._work, name="saver", daemon=True)
        self._thread.start()

    @property
    def pending(self) -> bool:
        return self._saved < self._asked

    def submit(self, campaign: Campaign, *entries: Entry, moves: Iterable[bytes] = ()) -> None:
        """`moves` are for the history."""
        with self._changed:
            if self._stopping:
                raise ValueError("the saver is closed")
            self._campaign = campaign
            self._entries += entries
            self._moves += moves
            self._asked += 1
            self._changed.notify_all()

    def retry(self) -> None:
        """Save now, even if nothing is pending. Returns at once."""
        with self._changed:
            if not self._stopping:
                self.submit(self._campaign)

    def look(self, waits: bool = False, trusting_its_date: bool = False) -> None:
        """Is what was saved still there? Unless it `waits`, it leaves that to a save that is under way."""
        if not self._saving.acquire(blocking=waits):
            return
        try:
            found = "ours" if self.pending or self._stopping else self.file.look(trusting_its_date)
            was_overwritten, self.is_overwritten = self.is_overwritten, found == "theirs"
        finally:
            self._saving.release()
        if found == "gone":
            self.retry()
        if was_overwritten != self.is_overwritten:
            self._report()

    def flush(self) -> StorageError | None:
        """Wait until all is saved, or until one more attempt has failed."""
        self.look(waits=True)
        with self._changed:
            if self.pending and not self._stopping:
                if self._error:
                    self.retry()
                self._changed.wait_for(lambda: self._tried >= self._asked)
            return self._error if self.pending else None

    def all_entries(self) -> Iterator[Entry]:
        """The whole log, with what is not saved yet."""
        with self._changed:
            unsaved = list(self._entries)
        last = 0
        for entry in self.file.all_entries():
            last = entry.number
            yield entry
        yield from (entry for entry in unsaved if entry.number > last)

    def save_elsewhere(self, path: Path, track: Track = iter) -> None:
        """Go on in a new file, which becomes `file`. Raises StorageError and changes nothing if it can't."""
        with self._saving:
            with self._changed:
                campaign, unsaved = self._campaign, list(self._entries)
            former, entries = self.file, track(self._surviving_entries(unsaved))
            self.file = CampaignFile.create(path, campaign, entries, copy_of=former.path)
            self.file.history.copy(former.history)
            former.close()
        self.retry()
        self.flush()

    def _surviving_entries(self, unsaved: list[Entry]) -> Iterator[Entry]:
        last = 0
        # The old drive may be gone. Its log stays there, and the play in memory matters more.
        with suppress(StorageError):
            for entry in self.file.all_entries():
                last = entry.number
                yield entry
        for entry in (*self.file.log.own_entries(), *unsaved):
            if entry.number > last:
                last = entry.number
                yield entry

    def close(self) -> StorageError | None:
        """Flush, stop and close the file, even after an error: call `flush` first to offer a way out."""
        error = self.flush()
        with self._changed:
            self._stopping = True
            self._changed.notify_all()
        self._thread.join()
        self.file.close()
        self._rescuer.close()
        return error

    def _work(self) -> None:
        if not self._wait(SETTLE_SECONDS):
            with self._saving, suppress(StorageError):
                self.file.back_up_opening()
                self.file.writer.text_of(self._campaign)
        while True:
            is_asked = self._wait(RETRY_SECONDS if self._error else WATCH_SECONDS)
            if self._stopping:
                return
            if is_asked or self._error:
                self._attempt()
            else:
                self.look(trusting_its_date=True)

    def _wait(self, seconds: float | None) -> bool:
        with self._changed:
            return self._changed.wait_for(lambda: self._stopping or self._tried < self._asked, seconds)

    def _attempt(self) -> None:
        with self._saving:
            with self._changed:
                request, campaign, entries = self._asked, self._campaign, list(self._entries)
                moves, self._moves = self._moves, []
            self.file.history.take(moves)
            error = self._save(campaign, entries)
            self._look_after_rescue(error, request, campaign, entries)
            with self._changed:
                self._error, self.is_overwritten = error, False
                if error is None:
                    self._saved = request
                    del self._entries[: len(entries)]
        self._report()
        with self._changed:
            self._tried = request
            self._changed.notify_all()

    def _look_after_rescue(
        self, error: StorageError | None, request: int, campaign: Campaign, entries: list[Entry]
    ) -> None:
        with _surviving("Rescuing"):
            if error is None:
                self.rescue = None
                self._rescuer.discard()
            elif not (self.rescue and self._rescued == request):
                self.rescue = self._rescuer.keep(self.file, campaign, entries)
                self._rescued = request

    def _report(self) -> None:
        with _surviving("Reporting a save"):
            self._on_status(self._error)

    def _save(self, campaign: Campaign, entries: list[Entry]) -> StorageError | None:
        try:
            self.file.save(campaign, entries)
        except StorageError as error:
            return error
        except Exception as error:  # If this thread died, nothing more would be saved and nobody told.
            _log_failure("Saving")
            return StorageError("cannot_write", path=self.file.path, reason=repr(error))
        return None
