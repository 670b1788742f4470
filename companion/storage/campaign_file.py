"""An open campaign: its file, lock, log, history and backups.

A save has one moment of truth: the rename that replaces the file. The new file carries the save's own
log entries, and only then are they appended to the log. So the log is never ahead of the state, and
what a kill kept out of it is still in the file. An export is the same file, carrying every entry.
"""

import os
import threading
import time
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Literal, Self

from companion.model.log.entry import Entry
from companion.model.state.campaign import Campaign
from companion.storage.atomic import remove_drafts, write_atomically
from companion.storage.backups import (
    Backup,
    Reason,
    list_backups,
    newest_good_backup,
    thin_backups,
    write_backup,
)
from companion.storage.beside import copy_beside, follow_rename
from companion.storage.document import Loaded, dump_campaign, parse_campaign, read_campaign_bytes
from companion.storage.errors import Notice, StorageError
from companion.storage.history import History
from companion.storage.lock import Lock
from companion.storage.log import Log, begin_log, log_owner, set_log_aside
from companion.storage.paths import campaign_parts, history_path, log_path
from companion.storage.pictures import gather_pictures, store_pictures
from companion.storage.state_text import StateWriter

BACKUP_SECONDS = 600


OnDisk = Literal["ours", "theirs", "gone"]


class CampaignFile:
    """`campaign` is the state as it was loaded. Methods may be called from any thread."""

    def __init__(self, path: Path, lock: Lock, data: bytes, loaded: Loaded) -> None:
        self.path = path
        self.campaign = loaded.campaign
        self.notices = loaded.notices
        self.writer = StateWriter()
        self.log = Log(path, loaded.campaign.id, loaded.entries)
        self.history = History(path)
        if os.path.lexists(history_path(path)):
            self.history.load(self.writer.text_of(self.campaign).checksum, self.last_entry_number)
        self.log_error: StorageError | None = None
        self._lock = lock
        self._busy = threading.RLock()
        self._on_disk = data
        self._seen_as: tuple[object, OnDisk] | None = None
        self._drive = _drive_of(path)
        self._backup_owed: Reason | None = "migration" if loaded.migrated else "opened"
        self._backed_up_at = time.time()
        self._changed_since_backup = self._gives_way = self._closed = False

    @classmethod
    def open(cls, path: Path, locks_later: bool = False) -> Self:
        """Leaves the file as it is, and works in a read-only folder.

        With `locks_later`, a lock that nobody can be holding is left to `take_lock` or to the first write.
        """
        path = _real(path)
        lock = Lock(path)
        with _released_on_failure(lock):
            try:
                if os.path.lexists(path) and (lock.may_be_held or not locks_later):
                    _lock_if_writable(lock)
                data = read_campaign_bytes(path)
                loaded = parse_campaign(data, path)
            except StorageError as error:
                if backup := newest_good_backup(path):
                    error.params["backup"] = backup
                raise
            follow_rename(path, loaded.campaign.id)
            file = cls(path, lock, data, loaded)
            file._tell_of_another_version(loaded)
            if file.log.mismatch:
                file.notices.append(Notice(file.log.mismatch, {"log": log_path(path)}))
            missing = gather_pictures(path, loaded.campaign.pictures())
            if bearers := loaded.campaign.bearers_of(missing):
                file.notices.append(Notice("pictures_missing", {"bearers": bearers, "path": path}))
            return file

    @classmethod
    def create(
        cls,
        path: Path,
        campaign: Campaign,
        entries: Iterable[Entry] = (),
        copy_of: Path | None = None,
        pictures: Mapping[str, bytes] | None = None,
    ) -> Self:
        """Never replaces a file. `entries` begin its log, and it gets what lies beside `copy_of`."""
        path = _real(path)
        lock = Lock(path)
        with _released_on_failure(lock):
            lock.acquire()
            if os.path.lexists(path):
                raise StorageError("exists", path=path)
            set_log_aside(path)
            last = begin_log(path, campaign.id, entries)
            if copy_of:
                copy_beside(copy_of, path)
            data = dump_campaign(path, campaign, [last] if last else [])
            store_pictures(path, pictures or {})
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
            wanted = parse_campaign(read_campaign_bytes(backup.path), backup.path)
            lock.acquire()
            owner, entries, kept = log_owner(path) or wanted.campaign.id, wanted.entries, None
            if path.exists():
                present = read_campaign_bytes(path)
                if loaded := _parse_unless_damaged(present, path):
                    owner, entries = loaded.campaign.id, loaded.entries
                kept = write_backup(path, present, "restore" if loaded else "damaged", time.time())
            campaign, entries = wanted.campaign.but(id=owner), _to_carry(Log(path, owner, entries))
            data = dump_campaign(path, campaign, entries)
            write_atomically(path, data)
            facts = {"backup": backup, "kept": kept, "last_entry": _last_number(wanted)}
            notices = [Notice("restored", facts), *wanted.notices]
            return cls(path, lock, data, Loaded(campaign, entries, notices, migrated=False))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    @property
    def last_entry_number(self) -> int:
        return self.log.last_number

    def recent_entries(self, count: int) -> list[Entry]:
        """The last `count` saved entries, oldest first."""
        return self.log.recent(count)

    def all_entries(self) -> Iterator[Entry]:
        return self.log.entries()

    def take_notices(self) -> list[Notice]:
        """The notices not yet taken. A save can add one."""
        return [self.notices.pop(0) for _ in range(len(self.notices))]

    def take_lock(self) -> None:
        """Raises StorageError if another program has taken it since this file was opened."""
        with self._busy:
            _lock_if_writable(self._lock)

    def save(self, campaign: Campaign, entries: Iterable[Entry]) -> None:
        """Durable once it returns. After a failure, call it again with the same entries and any new ones."""
        with self._busy:
            if self._closed:
                raise ValueError("the campaign is closed")
            self._require_folder()
            self._lock.acquire()
            self.back_up_opening()
            self._keep_outside_change()
            if self.log.unwritten:
                self._catch_up_log()
            fresh = self.log.newer(entries)
            data = self._dump(campaign, fresh)
            seal = self.writer.text_of(campaign).checksum, fresh[-1].number if fresh else self.log.last_number
            self.history.write(*seal)
            write_atomically(self.path, data, self.path.parent)
            self._on_disk, self._seen_as, self._changed_since_backup = data, None, True
            self.log.add(fresh)
            self._catch_up_log()
            self.history.tidy(*seal)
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
                self._require_folder()
                self._lock.acquire()
                thin_backups(self.path, time.time())
                if self._backup_owed == "migration" or not self._is_newest_backup():
                    self.back_up(self._backup_owed)
            except StorageError:
                # A missed backup must not stop play, unless it is the only copy in the old format.
                if self._backup_owed == "migration":
                    raise
                return
            self._backup_owed = None
            for part in campaign_parts(self.path):
                remove_drafts(part)

    def look(self, trusting_its_date: bool = False) -> OnDisk:
        """Whose version the file holds now.

        Closing and opening again takes the other one; saving keeps ours. The loser becomes a backup.
        """
        with self._busy:
            try:
                status = self.path.stat()
                date = (status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns)
                if trusting_its_date and self._seen_as and self._seen_as[0] == date:
                    return self._seen_as[1]
                found: OnDisk = "ours" if read_campaign_bytes(self.path) == self._on_disk else "theirs"
            except (OSError, StorageError):
                return "gone"
            self._seen_as = (date, found)
            return found

    def changed_outside(self) -> bool:
        return self.look() == "theirs"

    def give_way(self) -> None:
        """Let another program's version outlast closing, even if it is older."""
        self._gives_way = True

    def close(self) -> None:
        with self._busy:
            if self._closed:
                return
            self._closed = True
            with suppress(StorageError):
                self.back_up_opening()
                if self.changed_outside():
                    self._settle_with_theirs()
                elif self._changed_since_backup:
                    self._catch_up_log()
                    self.back_up("closed")
            self._lock.release()

    def _settle_with_theirs(self) -> None:
        """Nobody chose, so the version that is further on stays. The next opening tells of the other."""
        self.back_up("replaced")
        theirs = _parse_unless_damaged(read_campaign_bytes(self.path), self.path)
        is_behind = not theirs or (
            theirs.campaign.id == self.campaign.id and _last_number(theirs) < self.last_entry_number
        )
        if is_behind and not self._gives_way:
            self._keep_outside_change()
            write_atomically(self.path, self._on_disk, self.path.parent)
            self._catch_up_log()

    def _tell_of_another_version(self, loaded: Loaded) -> None:
        newest = next(iter(list_backups(self.path)), None)
        # The first release did not always leave the last entry in the file.
        is_dated = bool(loaded.entries) or not loaded.migrated
        if newest and newest.reason in ("replaced", "outside"):
            self.notices.append(Notice("other_version", {"kept": newest}))
        elif is_dated and not self.log.mismatch and _last_number(loaded) < self.last_entry_number:
            self.notices.append(Notice("older_than_log", {"kept": newest_good_backup(self.path)}))

    def _require_folder(self) -> None:
        """A stick's mount point can outlast the stick, as an empty folder on another drive."""
        drive = _drive_of(self.path)
        if drive is None or (drive != self._drive and not os.path.lexists(self.path)):
            raise StorageError("folder_gone", path=self.path, folder=self.path.parent)
        self._drive = drive

    def _dump(self, campaign: Campaign, fresh: list[Entry]) -> bytes:
        carried = self.log.unwritten + fresh or _to_carry(self.log)
        try:
            return dump_campaign(self.path, campaign, carried, self.writer)
        except StorageError:
            data = dump_campaign(self.path, campaign, carried[-1:], self.writer)
        # More entries have piled up than one file holds, so for once the log goes first.
        self.log.add(fresh)
        self.log.write()
        return data

    def _catch_up_log(self) -> None:
        """A log that can't be written stops nothing: the file carries its entries meanwhile."""
        try:
            self.log.write()
            self.log_error = None
        except StorageError as error:
            if not self.log_error:
                self.notices.append(Notice("log_behind", {"error": error}))
            self.log_error = error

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


def _drive_of(path: Path) -> int | None:
    with suppress(OSError):
        return path.parent.stat().st_dev
    return None


def _to_carry(log: Log) -> list[Entry]:
    """The last entry is always among them, since it tells how far on the file is."""
    return log.unwritten or ([log.last] if log.last else [])


def _last_number(loaded: Loaded) -> int:
    return loaded.entries[-1].number if loaded.entries else 0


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
