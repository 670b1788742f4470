"""Saving in the background, so that a slow disk never holds up play."""

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path

from companion.model.state.campaign import Campaign
from companion.model.state.log import Entry
from companion.storage.campaign_file import CampaignFile
from companion.storage.errors import StorageError

RETRY_SECONDS = 3.0
# The opening backup waits this long, to stay out of the way of the window's first frame.
SETTLE_SECONDS = 1.5


class Saver:
    """Owns `file`. `on_status` gets each attempt's error or None, on the saver's thread.

    Call the methods from one thread, and never from `on_status`.
    """

    def __init__(self, file: CampaignFile, on_status: Callable[[StorageError | None], None]) -> None:
        self.file = file
        self._on_status = on_status
        self._changed = threading.Condition()
        self._saving = threading.Lock()
        self._campaign = file.campaign
        self._entries: list[Entry] = []
        # Requests are counted: the latest one made, the latest one tried and the latest one saved.
        self._asked = self._tried = self._saved = 0
        self._error: StorageError | None = None
        self._stopping = False
        self._thread = threading.Thread(target=self._work, name="saver", daemon=True)
        self._thread.start()

    @property
    def pending(self) -> bool:
        return self._saved < self._asked

    def submit(self, campaign: Campaign, entry: Entry | None = None) -> None:
        with self._changed:
            if self._stopping:
                raise ValueError("the saver is closed")
            self._campaign = campaign
            if entry is not None:
                self._entries.append(entry)
            self._asked += 1
            self._changed.notify_all()

    def retry(self) -> None:
        """Save now, even if nothing is pending. Returns at once."""
        self.submit(self._campaign)

    def flush(self) -> StorageError | None:
        """Wait until all is saved, or until one more attempt has failed."""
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

    def save_elsewhere(self, path: Path) -> None:
        """Go on in a new file, which becomes `file`. Raises StorageError and changes nothing if it can't."""
        with self._saving:
            entries: list[Entry] = []
            try:
                entries.extend(self.all_entries())
            except StorageError:
                # The old drive may be gone. Its log stays there, and the play in memory matters more.
                entries = list(self._entries)
            former, self.file = self.file, CampaignFile.create(path, self._campaign, entries)
            former.close()
        self.retry()
        self.flush()

    def close(self) -> StorageError | None:
        """Flush, stop and close the file, even after an error: call `flush` first to offer a way out."""
        error = self.flush()
        with self._changed:
            self._stopping = True
            self._changed.notify_all()
        self._thread.join()
        self.file.close()
        return error

    def _work(self) -> None:
        if not self._wait(SETTLE_SECONDS):
            with self._saving, suppress(StorageError):
                self.file.back_up_opening()
        while True:
            self._wait(RETRY_SECONDS if self._error else None)
            if self._stopping:
                return
            self._attempt()

    def _wait(self, seconds: float | None) -> bool:
        with self._changed:
            return self._changed.wait_for(lambda: self._stopping or self._tried < self._asked, seconds)

    def _attempt(self) -> None:
        with self._saving:
            with self._changed:
                request, campaign, entries = self._asked, self._campaign, list(self._entries)
            error = self._save(campaign, entries)
            with self._changed:
                self._error = error
                if error is None:
                    self._saved = request
                    del self._entries[: len(entries)]
        try:
            self._on_status(error)
        except Exception:
            logging.getLogger(__name__).exception("Reporting a save failed")
        with self._changed:
            self._tried = request
            self._changed.notify_all()

    def _save(self, campaign: Campaign, entries: list[Entry]) -> StorageError | None:
        try:
            self.file.save(campaign, entries)
        except StorageError as error:
            return error
        except Exception as error:  # If this thread died, nothing more would be saved and nobody told.
            logging.getLogger(__name__).exception("Saving failed")
            return StorageError("cannot_write", path=self.file.path, reason=repr(error))
        return None
