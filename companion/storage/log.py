"""The log beside a campaign: a line that names the campaign, then an entry on each line. Only appended to."""

import codecs
import json
import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from pydantic import ValidationError

from companion.model.state.log import Entry
from companion.storage.atomic import move, sync_folder
from companion.storage.errors import reading, writing
from companion.storage.formats import MODEL_LIMITS, dump_model
from companion.storage.paths import backups_dir, log_path

LOG_FORMAT = "companion-log"
_FIRST_READ = 16_384
_MAX_LINE = MODEL_LIMITS.size + 2
_MAX_TAIL = 4 * MODEL_LIMITS.size


def log_owner(campaign_path: Path) -> str | None:
    """The id of the campaign whose log lies beside this path, if it says."""
    with suppress(OSError, ValueError, LookupError, TypeError), log_path(campaign_path).open("rb") as file:
        owner = json.loads(file.readline(700))["campaign"]
        return owner if isinstance(owner, str) and 0 < len(owner) <= 100 else None
    return None


class Log:
    """Lines that can't be read, such as one torn by a kill, stay in the file and are passed over."""

    def __init__(self, campaign_path: Path, campaign_id: str) -> None:
        self._path = log_path(campaign_path)
        self._aside = backups_dir(campaign_path)
        self._campaign_id = campaign_id
        self._is_anothers = log_owner(campaign_path) not in (None, campaign_id)
        self._last_number: int | None = None

    @property
    def last_number(self) -> int:
        if self._last_number is None:
            self._last_number = max((entry.number for entry in self.tail(1)), default=0)
        return self._last_number

    def tail(self, count: int) -> list[Entry]:
        found: list[Entry] = []
        if self._is_anothers:
            return found
        with reading(self._path), suppress(FileNotFoundError), self._path.open("rb") as file:
            size = start = file.seek(0, os.SEEK_END)
            step, unfinished = _FIRST_READ, b""
            while start and len(found) < count and size - start < _MAX_TAIL:
                end, start = start, max(0, start - step)
                file.seek(start)
                lines = (file.read(end - start) + unfinished).split(b"\n")
                unfinished = lines.pop(0) if start else b""
                for entry in _entries(reversed(lines)):
                    found.append(entry)
                    if len(found) == count:
                        break
                step = min(step * 2, 64 * _FIRST_READ)
        return found[::-1]

    def entries(self) -> Iterator[Entry]:
        if not self._is_anothers:
            with reading(self._path), suppress(FileNotFoundError), self._path.open("rb") as file:
                yield from _entries(iter(lambda: file.readline(_MAX_LINE), b""))

    def append(self, entries: Iterable[Entry]) -> None:
        """Durable. Entries that the log already has are left out, so a failed call can be repeated."""
        last = self.last_number
        fresh = [entry for entry in entries if entry.number > last]
        lines = b"".join(dump_model(entry, self._path) + b"\n" for entry in fresh)
        if self._is_anothers:
            self.set_aside()
        self._last_number = None
        with writing(self._path), self._path.open("a+b") as file:
            if size := file.seek(0, os.SEEK_END):
                file.seek(size - 1)
                opening = "" if file.read(1) == b"\n" else "\n"
            else:
                opening = json.dumps({"format": LOG_FORMAT, "campaign": self._campaign_id}) + "\n"
            file.write(opening.encode() + lines)
            file.flush()
            os.fsync(file.fileno())
        if not size:
            sync_folder(self._path.parent)
        self._last_number = fresh[-1].number if fresh else last

    def set_aside(self) -> None:
        """Move a log that a former campaign left under this name in among the backups."""
        with writing(self._path):
            if self._path.exists():
                self._aside.mkdir(exist_ok=True)
                move(self._path, self._aside / f"former-{os.urandom(4).hex()}.log")
        self._is_anothers, self._last_number = False, 0


def _entries(lines: Iterable[bytes]) -> Iterator[Entry]:
    for line in lines:
        if b'"number"' in line:
            with suppress(ValidationError):
                yield Entry.model_validate_json(line.removeprefix(codecs.BOM_UTF8))
