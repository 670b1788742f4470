"""One open campaign: the game, its latest log entries and the saving of both."""

from collections import deque
from collections.abc import Iterator
from pathlib import Path

from PySide6.QtCore import QObject, QTimer, Signal

from companion.model.state.campaign import Campaign
from companion.model.state.log import Entry, track_undone
from companion.session.game import Game
from companion.storage.campaign_file import CampaignFile
from companion.storage.errors import StorageError
from companion.storage.saver import Saver

ENTRIES_AT_OPENING = 30
ENTRIES_AT_HAND = 200


class Session(QObject):
    """Without a `file` nothing is stored, as for a picture or before a campaign is chosen."""

    save_reported = Signal()
    _attempted = Signal(object)

    def __init__(self, campaign: Campaign, file: CampaignFile | None = None) -> None:
        super().__init__()
        self.game = Game(campaign, file.last_entry_number if file else 0)
        self.entries = deque(file.recent_entries(ENTRIES_AT_OPENING) if file else (), ENTRIES_AT_HAND)
        self.error: StorageError | None = None
        self._attempted.connect(self._note_attempt)
        self.saver = Saver(file, self._attempted.emit) if file else None
        self._unsent: list[tuple[Campaign, Entry]] = []
        # The saver's thread competes for the interpreter, so it is woken after the change is drawn.
        self._after_drawing = QTimer(self, singleShot=True, interval=0)
        self._after_drawing.timeout.connect(self._send)

    @property
    def path(self) -> Path | None:
        return self.saver.file.path if self.saver else None

    @property
    def is_saved(self) -> bool:
        return not (self._unsent or (self.saver and self.saver.pending))

    def record(self, entry: Entry) -> None:
        self.entries.append(entry)
        if self.saver:
            self._unsent.append((self.game.campaign, entry))
            self._after_drawing.start()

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
        self._send()
        return self.saver.all_entries() if self.saver else iter(list(self.entries))

    def flush(self) -> StorageError | None:
        self._send()
        return self.saver.flush() if self.saver else None

    def back_up_before_import(self) -> None:
        """Raises StorageError if the backup can't be made."""
        if error := self.flush():
            raise error
        if self.saver:
            self.saver.file.back_up("import")

    def save_elsewhere(self, path: Path) -> None:
        self._send()
        if self.saver:
            self.saver.save_elsewhere(path)

    def close(self) -> None:
        self._send()
        if self.saver:
            self.saver.close()
            self.saver = None

    def _send(self) -> None:
        unsent, self._unsent = self._unsent, []
        for campaign, entry in unsent:
            if self.saver:
                self.saver.submit(campaign, entry)

    def _note_attempt(self, error: StorageError | None) -> None:
        self.error = error
        self.save_reported.emit()
