"""An open campaign: its file, lock, log and backups.

A save has one moment of truth: the rename that replaces the file. The new file carries the save's own
log entries, and only then are they appended to the log. So the log is never ahead of the state, and
what a kill kept out of it is still in the file. An export is the same file, carrying every entry.
"""

import os
import threading
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Self

from companion.model.state.campaign import Campaign
from companion.model.state.log import Entry
from companion.storage.atomic import remove_drafts, write_atomically
from companion.storage.backups import (
    Backup,
    Reason,
    list_backups,
    newest_good_backup,
    thin_backups,
    write_backup,
)
from companion.storage.document import Loaded, dump_campaign, parse_campaign, read_campaign_bytes
from companion.storage.errors import Notice, StorageError
from companion.storage.lock import Lock
from companion.storage.log import Log, log_owner

BACKUP_SECONDS = 600


class CampaignFile:
    """`campaign` is the state as it was loaded. Methods may be called from any thread."""

    def __init__(self, path: Path, lock: Lock, data: bytes, loaded: Loaded) -> None:
        self.path = path
        self.campaign = loaded.campaign
        self.notices = loaded.notices
        self._lock = lock
        self._busy = threading.RLock()
        self._log = Log(path, loaded.campaign.id)
        self._unlogged = _after(self._log.last_number, loaded.entries)
        self.last_entry_number = self._unlogged[-1].number if self._unlogged else self._log.last_number
        self._on_disk = data
        self._backup_owed: Reason | None = "migration" if loaded.migrated else "opened"
        self._backed_up_at = time.time()
        self._changed_since_backup = False
        self._closed = False

    @classmethod
    def open(cls, path: Path) -> Self:
        """Changes no file, and works in a read-only folder."""
        path = _real(path)
        lock = Lock(path)
        with _released_on_failure(lock):
            try:
                if os.path.lexists(path):
                    _lock_if_writable(lock)
                data = read_campaign_bytes(path)
                return cls(path, lock, data, parse_campaign(data, path))
            except StorageError as error:
                if backup := newest_good_backup(path):
                    error.params["backup"] = backup
                raise

    @classmethod
    def create(cls, path: Path, campaign: Campaign, entries: Iterable[Entry] = ()) -> Self:
        """Never replaces a file. `entries` begin its log."""
        path = _real(path)
        lock = Lock(path)
        with _released_on_failure(lock):
            lock.acquire()
            if os.path.lexists(path):
                raise StorageError("exists", path=path)
            data = dump_campaign(path, campaign)
            log = Log(path, campaign.id)
            log.set_aside()
            if history := _after(0, entries):
                log.append(history)
            write_atomically(path, data)
            return cls(path, lock, data, Loaded(campaign, [], [], migrated=False))

    @classmethod
    def restore(cls, path: Path, backup: Backup) -> Self:
        """Open a closed, damaged or missing campaign as `backup` has it. The log goes on unchanged.

        What the file held becomes a backup first, and the notice `restored` names it as `kept`.
        """
        path = _real(path)
        lock = Lock(path)
        with _released_on_failure(lock):
            lock.acquire()
            wanted = parse_campaign(read_campaign_bytes(backup.path), backup.path)
            owner, entries, kept = log_owner(path) or wanted.campaign.id, wanted.entries, None
            if path.exists():
                present = read_campaign_bytes(path)
                if loaded := _parse_unless_damaged(present, path):
                    owner, entries = loaded.campaign.id, loaded.entries
                kept = write_backup(path, present, "restore" if loaded else "damaged", time.time())
            campaign = wanted.campaign.but(id=owner)
            data = dump_campaign(path, campaign, entries)
            write_atomically(path, data)
            notices = [Notice("restored", {"backup": backup, "kept": kept}), *wanted.notices]
            return cls(path, lock, data, Loaded(campaign, entries, notices, migrated=False))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def recent_entries(self, count: int) -> list[Entry]:
        """The last `count` saved entries, oldest first."""
        unlogged = self._unlogged
        logged = self._log.tail(count)
        return (logged + _after(logged[-1].number if logged else 0, unlogged))[-count:] if count else []

    def all_entries(self) -> Iterator[Entry]:
        unlogged, last = self._unlogged, 0
        for entry in self._log.entries():
            last = entry.number
            yield entry
        yield from _after(last, unlogged)

    def take_notices(self) -> list[Notice]:
        """The notices not yet taken. A save can add one."""
        return [self.notices.pop(0) for _ in range(len(self.notices))]

    def save(self, campaign: Campaign, entries: Iterable[Entry]) -> None:
        """Durable once it returns. After a failure, call it again with the same entries and any new ones."""
        with self._busy:
            if self._closed:
                raise ValueError("the campaign is closed")
            fresh = _after(self.last_entry_number, entries)
            data = dump_campaign(self.path, campaign, fresh)
            self._lock.acquire()
            self.back_up_opening()
            self._keep_outside_change()
            self._catch_up_log()
            write_atomically(self.path, data)
            self._on_disk, self._unlogged, self._changed_since_backup = data, fresh, True
            if fresh:
                self.last_entry_number = fresh[-1].number
            self._catch_up_log()
            if abs(time.time() - self._backed_up_at) >= BACKUP_SECONDS:
                with suppress(StorageError):
                    self.back_up("timed")

    def back_up(self, reason: Reason) -> Backup:
        """A copy of what was last saved."""
        with self._busy:
            backup = write_backup(self.path, self._on_disk, reason, time.time())
            self._backed_up_at, self._changed_since_backup = backup.time, False
            return backup

    def back_up_opening(self) -> None:
        """The slow part of opening, put off until the caller has time or until the first save."""
        with self._busy:
            if self._backup_owed is None:
                return
            try:
                self._lock.acquire()
                if self._backup_owed == "migration" or not self._is_newest_backup():
                    self.back_up(self._backup_owed)
            except StorageError:
                # A missed backup must not stop play, unless it is the only copy in the old format.
                if self._backup_owed == "migration":
                    raise
                return
            self._backup_owed = None
            thin_backups(self.path, time.time())
            remove_drafts(self.path)

    def changed_outside(self) -> bool:
        """Whether something else rewrote the file. Never waits for a save, which checks this itself.

        Closing and opening again takes the other version; saving keeps ours. The loser becomes a backup.
        """
        if not self._busy.acquire(blocking=False):
            return False
        try:
            return self._outside_version() is not None
        except StorageError:
            return False
        finally:
            self._busy.release()

    def close(self) -> None:
        with self._busy:
            if self._closed:
                return
            self._closed = True
            with suppress(StorageError):
                self.back_up_opening()
                if self.changed_outside():
                    self.back_up("replaced")
                elif self._changed_since_backup:
                    self.back_up("closed")
            self._lock.release()

    def _catch_up_log(self) -> None:
        if self._unlogged:
            self._log.append(self._unlogged)
            self._unlogged = []

    def _is_newest_backup(self) -> bool:
        return any(
            read_campaign_bytes(newest.path) == self._on_disk for newest in list_backups(self.path)[:1]
        )

    def _outside_version(self) -> bytes | None:
        try:
            found = read_campaign_bytes(self.path)
        except StorageError as error:
            if error.code == "missing":
                return None
            raise
        return None if found == self._on_disk else found

    def _keep_outside_change(self) -> None:
        theirs = self._outside_version()
        if theirs is None:
            return
        reason: Reason = "outside" if _parse_unless_damaged(theirs, self.path) else "damaged"
        # A save that keeps failing comes here at each retry, and one copy is enough.
        kept = (backup for backup in list_backups(self.path) if backup.reason == reason)
        if (newest := next(kept, None)) is None or read_campaign_bytes(newest.path) != theirs:
            backup = write_backup(self.path, theirs, reason, time.time())
            self.notices.append(Notice("changed_outside", {"kept": backup}))


def _real(path: Path) -> Path:
    """Two ways to one file must meet at one lock."""
    real = Path(os.path.realpath(path))
    if os.path.isdir(real):  # noqa: PTH112 (Path.is_dir raises for a name that is too long)
        raise StorageError("not_a_file", path=path)
    return real


def _after(number: int, entries: Iterable[Entry]) -> list[Entry]:
    return [entry for entry in entries if entry.number > number]


def _parse_unless_damaged(data: bytes, path: Path) -> Loaded | None:
    """Raises for a file that must not be replaced: a newer version's, or one too large to copy whole."""
    try:
        return parse_campaign(data, path)
    except StorageError as error:
        if error.is_damage:
            return None
        raise


def _lock_if_writable(lock: Lock) -> None:
    """Where no lock can be made nothing can be saved either, and each save tries again."""
    try:
        lock.acquire()
    except StorageError as error:
        if error.code == "locked":
            raise


@contextmanager
def _released_on_failure(lock: Lock) -> Iterator[None]:
    try:
        yield
    except BaseException:
        lock.release()
        raise
