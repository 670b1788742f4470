"""The steps of undo and redo beside a campaign: a journal of moves on two stacks, one to a line.

Each save first appends its moves and a seal that names the state they lead to. Opening believes the
journal up to the last seal that fits the campaign's file, so a kill, a restore or an edit can shorten
the history but never make it wrong.
"""

import re
from collections import deque
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from zlib import crc32

from companion.storage.atomic import write_atomically
from companion.storage.errors import StorageError
from companion.storage.json_text import MEGABYTE
from companion.storage.paths import history_path

UNDO_STEPS = 1_000
# Any other line is a step. DROP takes away the last one, which the next line replaces.
UNDO, REDO, DROP = b'"undo"', b'"redo"', b'"drop"'
_MOST_BYTES = 48 * MEGABYTE
_HEADING = b'{"format":"companion-history","version":3}\n'
# Its steps are read as they are. An older build would misread ours, so the first save renews the heading.
_OLDER_HEADING = b'{"format":"companion-history","version":2}\n'
_SEAL = b'{"state":%d,"entry":%d,"lines":%d}\n'
_SEAL_START = b'{"state":'


class History:
    """`done` ends with the step to undo, and `undone` with the one to redo."""

    def __init__(self, campaign_path: Path) -> None:
        self._path = history_path(campaign_path)
        self.done: deque[bytes] = deque()
        self.undone: list[bytes] = []
        self._bytes = 0
        self._unwritten: list[bytes] = []
        # The part of the file that is believed: its size, its checksum and the seal that ends it.
        self._size, self._checksum, self._seal = 0, 0, b""
        # Of a file with the older heading: its believed lines, and the state and the entry that they lead to.
        self._older: tuple[bytes, int, int] | None = None

    def load(self, state: int, last_entry: int) -> None:
        """`state` is the checksum of the campaign as it was opened."""
        data = b""
        with suppress(OSError):
            if self._path.is_file() and self._path.stat().st_size <= 3 * _MOST_BYTES:
                data = self._path.read_bytes()
        if not data.startswith((_HEADING, _OLDER_HEADING)):
            return
        seals = re.finditer(rb'\n\{"state":%d,"entry":(\d{1,18}),"lines":(\d{1,10})\}\n' % state, data)
        fitting = [seal for seal in seals if int(seal[1]) <= last_entry]
        for seal in fitting[-1:]:
            lines = data[: seal.start() + 1]
            if crc32(lines) == int(seal[2]):
                for move in lines.split(b"\n")[1:-1]:
                    if not move.startswith(_SEAL_START):
                        self._make(move)
                self._seal = seal[0][1:]
                self._size, self._checksum = seal.end(), crc32(self._seal, int(seal[2]))
                if data.startswith(_OLDER_HEADING):
                    self._older = (lines.removeprefix(_OLDER_HEADING), state, int(seal[1]))

    def take(self, moves: Iterable[bytes]) -> None:
        for move in moves:
            self._make(move)
            self._unwritten.append(move)

    def copy(self, other: "History") -> None:
        self.done, self.undone, self._bytes = deque(other.done), list(other.undone), other._bytes
        self._size, self._unwritten, self._older = 0, self._moves(), None

    def write(self, state: int, last_entry: int) -> None:
        """Before the state is saved. A failure costs nothing but undo, and the next save tries again."""
        if self._unwritten:
            with suppress(OSError, StorageError):
                if self._older:
                    self._write_lines(*self._older)
                if not self._append(state, last_entry):
                    self._write_anew(state, last_entry)

    def tidy(self, state: int, last_entry: int) -> None:
        """After the state is saved, since it forgets the seals of the states before."""
        if self._size > 2 * self._bytes + MEGABYTE // 4:
            with suppress(StorageError):
                self._write_anew(state, last_entry)

    def _make(self, move: bytes) -> None:
        if move in (UNDO, REDO):
            source, goal = (self.done, self.undone) if move == UNDO else (self.undone, self.done)
            if source:
                goal.append(source.pop())
            else:  # That step was too old to keep, and the others don't join up without it.
                goal.clear()
                self._bytes = 0
        elif move == DROP:
            self._bytes -= len(self.done.pop()) if self.done else 0
        else:
            self._bytes += len(move) - sum(map(len, self.undone))
            self.done.append(move)
            self.undone.clear()
            while len(self.done) > UNDO_STEPS or self._bytes > _MOST_BYTES:
                self._bytes -= len(self.done.popleft())

    def _moves(self) -> list[bytes]:
        return [*self.done, *reversed(self.undone), *[UNDO] * len(self.undone)]

    def _append(self, state: int, last_entry: int) -> bool:
        """False if the file is not the one that was left."""
        if not (self._size and self._path.exists()):
            return False
        lines = b"\n".join([*self._unwritten, b""])
        checksum = crc32(lines, self._checksum)
        seal = _SEAL % (state, last_entry, checksum)
        with self._path.open("r+b") as file:
            file.seek(self._size - len(self._seal))
            if file.read(len(self._seal)) != self._seal:
                return False
            file.seek(self._size)
            file.write(lines + seal)
            file.truncate()
        self._note_written(self._size + len(lines), checksum, seal)
        self._unwritten = []
        return True

    def _write_anew(self, state: int, last_entry: int) -> None:
        self._write_lines(b"\n".join([*self._moves(), b""]), state, last_entry)
        self._unwritten = []

    def _write_lines(self, moves: bytes, state: int, last_entry: int) -> None:
        lines = _HEADING + moves
        seal = _SEAL % (state, last_entry, checksum := crc32(lines))
        write_atomically(self._path, (lines, seal), self._path.parent)
        self._note_written(len(lines), checksum, seal)
        self._older = None

    def _note_written(self, size: int, checksum: int, seal: bytes) -> None:
        self._size, self._checksum, self._seal = size + len(seal), crc32(seal, checksum), seal
