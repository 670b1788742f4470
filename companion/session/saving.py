"""How a session's changes reach its file: before each answer, or in the background."""

from collections.abc import Callable, Iterator
from pathlib import Path

from companion.model.state.campaign import Campaign
from companion.model.state.log import Entry
from companion.storage.campaign_file import CampaignFile
from companion.storage.errors import StorageError
from companion.storage.saver import Saver

Defer = Callable[[Callable[[], None]], object]


class Saving:
    """By itself it stores nothing, as for a picture, a hero file's sheet or a script with no campaign."""

    file: CampaignFile | None = None
    error: StorageError | None = None

    @property
    def is_saved(self) -> bool:
        return True

    def keep(self, campaign: Campaign, entry: Entry) -> None:
        """The state after `entry`."""

    def all_entries(self) -> Iterator[Entry]:
        return self.file.all_entries() if self.file else iter(())

    def flush(self) -> StorageError | None:
        return None

    def retry(self) -> None:
        """Save now, even if nothing is pending."""

    def save_elsewhere(self, path: Path) -> None:
        """Go on in a new file. Raises StorageError and changes nothing if it can't."""

    def close(self) -> None:
        if self.file:
            self.file.close()
            self.file = None


class SavedAtOnce(Saving):
    """`keep` returns when the change is on the disk, or raises StorageError."""

    def __init__(self, file: CampaignFile) -> None:
        self.file = file

    def keep(self, campaign: Campaign, entry: Entry) -> None:
        if self.file:
            self.file.save(campaign, [entry])


class SavedBehind(Saving):
    """On a thread of its own, which calls `on_attempt` after each try.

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
        self._unsent: list[tuple[Campaign, Entry]] = []

    @property
    def is_saved(self) -> bool:
        return not (self._unsent or (self.file and self._saver.pending))

    def keep(self, campaign: Campaign, entry: Entry) -> None:
        self._unsent.append((campaign, entry))
        self._defer(self._send)

    def all_entries(self) -> Iterator[Entry]:
        self._send()
        return self._saver.all_entries()

    def flush(self) -> StorageError | None:
        self._send()
        return self._saver.flush() if self.file else None

    def retry(self) -> None:
        self._saver.retry()

    def save_elsewhere(self, path: Path) -> None:
        self._send()
        self._saver.save_elsewhere(path)
        self.file = self._saver.file

    def close(self) -> None:
        self._send()
        if self.file:
            self._saver.close()
            self.file = None

    def _send(self) -> None:
        unsent, self._unsent = self._unsent, []
        for campaign, entry in unsent if self.file else ():
            self._saver.submit(campaign, entry)
