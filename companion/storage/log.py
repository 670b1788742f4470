"""The log beside a campaign: a line that names the campaign, then an entry on each line."""

import codecs
import json
import os
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice
from pathlib import Path
from typing import BinaryIO, Literal

from pydantic import ValidationError

from companion.model.log.entry import Entry
from companion.storage.atomic import move, sync, sync_folder, write_atomically
from companion.storage.errors import StorageError, reading, writing
from companion.storage.formats import MODEL_LIMITS, dump_model
from companion.storage.paths import backups_dir, log_path

# Sees a long log go by, to show how far the work is. It stops that work by raising.
Track = Callable[[Iterable[Entry]], Iterator[Entry]]
# How the log that was found at opening fails to fit its campaign.
Mismatch = Literal["log_cut", "log_of_another_copy", "log_of_another_campaign"]

LOG_FORMAT = "companion-log"
# How far back the log is searched for the entries that the campaign's file carries.
_MOST_COMPARED = 2_000
_FIRST_READ = 16_384
_END_COMPARED = 1_024
_NUMBER = re.compile(rb'"number": ?(\d{1,18})')
_MAX_LINE = MODEL_LIMITS.size + 2
_MAX_TAIL = 4 * MODEL_LIMITS.size


def log_owner(campaign_path: Path) -> str | None:
    """The id of the campaign whose log lies beside this path, if it says."""
    with suppress(OSError, ValueError, LookupError, TypeError), log_path(campaign_path).open("rb") as file:
        owner = json.loads(file.readline(700))["campaign"]
        return owner if isinstance(owner, str) and 0 < len(owner) <= 100 else None
    return None


def begin_log(campaign_path: Path, campaign_id: str, entries: Iterable[Entry]) -> Entry | None:
    """A whole log, written as its entries come. Returns the last of them."""
    path, last = log_path(campaign_path), None

    def lines(entries: Iterable[Entry]) -> Iterator[bytes]:
        nonlocal last
        yield _heading(campaign_id)
        for last in entries:
            yield _line(last, path)

    rest = iter(entries)
    if first := next(rest, None):
        write_atomically(path, lines(chain([first], rest)), path.parent)
    return last


def set_log_aside(campaign_path: Path) -> None:
    """Move a log that a former campaign left under this name in among the backups."""
    with writing(log_path(campaign_path)):
        if log_path(campaign_path).exists():
            backups_dir(campaign_path).mkdir(exist_ok=True)
            move(log_path(campaign_path), _aside(campaign_path))


class Log:
    """The file, and the entries that it has yet to be given. Opening one never fails.

    Lines that can't be read, such as one torn by a kill, stay in the file and are passed over. What was
    added since opening is remembered, so a log that was swapped or deleted meanwhile can be put right.
    """

    def __init__(self, campaign_path: Path, campaign_id: str, carried: Sequence[Entry] = ()) -> None:
        self._campaign_path, self._path = campaign_path, log_path(campaign_path)
        self._campaign_id = campaign_id
        self._left_as: tuple[int, bytes] | None = None
        self.last: Entry | None = None
        # Entries up to this number were there before.
        self._base = carried[0].number - 1 if carried else 0
        self.mismatch: Mismatch | None = None
        with suppress(StorageError):
            self.last = next(iter(self._tail(1)), None)
            self._base, self._left_as = self.last_number, self._end()
            self.mismatch = self._compare_with(carried)
        self._written: list[bytes] = []
        self.unwritten: list[Entry] = []
        self.add(carried)

    def _compare_with(self, carried: Sequence[Entry]) -> Mismatch | None:
        """`carried` are the entries in the campaign's own file, which the log should lead up to."""
        if self._is_anothers():
            return "log_of_another_campaign"
        if not carried:
            return None
        if self.last_number < carried[0].number - 1:
            return "log_cut"
        ahead = min(max(0, self.last_number - carried[-1].number), _MOST_COMPARED)
        logged = {entry.number: entry for entry in self._tail(ahead + 1)}
        if any(logged.get(entry.number, entry) != entry for entry in carried):
            return "log_of_another_copy"
        return None

    @property
    def last_number(self) -> int:
        return self.last.number if self.last else 0

    def newer(self, entries: Iterable[Entry]) -> list[Entry]:
        return [entry for entry in entries if entry.number > self.last_number]

    def add(self, entries: Iterable[Entry]) -> None:
        """Entries that it already has are left out, so a failed save can be repeated."""
        if fresh := self.newer(entries):
            self.unwritten, self.last = self.unwritten + fresh, fresh[-1]

    def recent(self, count: int) -> list[Entry]:
        unwritten, logged = self.unwritten, []
        with suppress(StorageError):
            logged = self._tail(count)
        return (logged + _after(logged[-1].number if logged else 0, unwritten))[-count:] if count else []

    def entries(self) -> Iterator[Entry]:
        own, is_as_left, last = self.own_entries(), self._end() == self._left_as, 0
        if not self._is_anothers():
            with reading(self._path), suppress(FileNotFoundError), self._path.open("rb") as file:
                for entry in _entries(iter(lambda: file.readline(_MAX_LINE), b"")):
                    if is_as_left or entry.number <= self._base:
                        last = entry.number
                        yield entry
        yield from (entry for entry in own if entry.number > last)

    def own_entries(self) -> Iterator[Entry]:
        """Those added since opening. They need no disk."""
        # In this order, since a save on another thread may be moving entries from one to the other.
        unwritten, written = self.unwritten, self._written[:]
        last = max((entry.number for entry in _entries(written[-1:])), default=0)
        return chain(_entries(written), _after(last, unwritten))

    def write(self) -> None:
        """Durable. A failed call can be repeated."""
        if self._is_anothers():
            if not self.unwritten:
                return
            set_log_aside(self._campaign_path)
        fresh = [_line(entry, self._path) for entry in self.unwritten]
        is_as_left = self._end() == self._left_as
        if not fresh and (is_as_left or not self._written):
            return
        with writing(self._path), self._path.open("a+b") as file:
            missing = fresh if is_as_left else self._cut_to_ours(file, self._written + fresh)
            if size := file.seek(0, os.SEEK_END):
                file.seek(size - 1)
                opening = b"" if file.read(1) == b"\n" else b"\n"
            else:
                opening = _heading(self._campaign_id)
            file.write(opening + b"".join(missing))
            file.flush()
            sync(file.fileno())
        if not size:
            sync_folder(self._path.parent)
        self._left_as = self._end()
        self._written += fresh
        self.unwritten = []

    def _cut_to_ours(self, file: BinaryIO, ours: list[bytes]) -> list[bytes]:
        """Another copy's entries go among the backups. Returns those of ours that the file lacks."""
        file.seek(0)
        found = 0
        while line := file.readline(_MAX_LINE):
            number = _NUMBER.search(line)
            if ours[found : found + 1] == [line]:
                found += 1
            elif number and int(number[1]) > self._base:
                start = file.tell() - len(line)
                if found == len(ours) or not ours[found].startswith(line):
                    theirs = chain([_heading(self._campaign_id), line], file)
                    write_atomically(_aside(self._campaign_path), theirs, self._path.parent)
                file.truncate(start)
                break
        return ours[found:]

    def _is_anothers(self) -> bool:
        return log_owner(self._campaign_path) not in (None, self._campaign_id)

    def _end(self) -> tuple[int, bytes]:
        with reading(self._path), suppress(FileNotFoundError), self._path.open("rb") as file:
            size = file.seek(0, os.SEEK_END)
            file.seek(max(0, size - _END_COMPARED))
            return size, file.read(_END_COMPARED)
        return 0, b""

    def _tail(self, count: int) -> list[Entry]:
        found: list[Entry] = []
        if self._is_anothers():
            return found
        with reading(self._path), suppress(FileNotFoundError), self._path.open("rb") as file:
            size = start = file.seek(0, os.SEEK_END)
            step, unfinished = _FIRST_READ, b""
            while start and len(found) < count and size - start < _MAX_TAIL:
                end, start = start, max(0, start - step)
                file.seek(start)
                lines = (file.read(end - start) + unfinished).split(b"\n")
                unfinished = lines.pop(0) if start else b""
                found += islice(_entries(reversed(lines)), count - len(found))
                step = min(step * 2, 64 * _FIRST_READ)
        return found[::-1]


def _heading(campaign_id: str) -> bytes:
    return json.dumps({"format": LOG_FORMAT, "campaign": campaign_id}).encode() + b"\n"


def _line(entry: Entry, path: Path) -> bytes:
    return dump_model(entry, path) + b"\n"


def _aside(campaign_path: Path) -> Path:
    return backups_dir(campaign_path) / f"former-{os.urandom(4).hex()}.log"


def _after(number: int, entries: Iterable[Entry]) -> list[Entry]:
    return [entry for entry in entries if entry.number > number]


def _entries(lines: Iterable[bytes]) -> Iterator[Entry]:
    for line in lines:
        if b'"number"' in line:
            with suppress(ValidationError):
                yield Entry.model_validate_json(line.removeprefix(codecs.BOM_UTF8))
