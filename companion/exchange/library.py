"""The GM's own items and foes, in one file that all campaigns share."""

import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

from companion.exchange.starter import starter_set
from companion.model.state.item import ItemSpec
from companion.model.state.scene import FoeSpec
from companion.reading.known import Known
from companion.storage.atomic import move, write_atomically
from companion.storage.errors import StorageError, writing
from companion.storage.formats import Format, only_new_fields
from companion.storage.json_text import MEGABYTE, Limits
from companion.storage.lock import Lock
from companion.storage.paths import library_path

LIBRARY_FORMAT = Format(
    "companion-library", (only_new_fields, only_new_fields), Limits(32 * MEGABYTE, 2_000_000, 500_000)
)
Spec = ItemSpec | FoeSpec
Undo = Callable[[], object]


def name_key(thing: Spec) -> tuple[bool, str]:
    """Equal for two entries of which one stands in for the other."""
    return isinstance(thing, FoeSpec), thing.name.casefold().replace("ё", "е")


class Library:
    """Each change rereads the file first, since another copy of the program may have written it.

    While the file can't be read, `error` says why, and a change raises it and writes nothing.
    """

    def __init__(self, path: Path | None = None) -> None:
        self.path = path or library_path()
        self.things: tuple[Spec, ...] = ()
        self.error: StorageError | None = None
        self._stamp: tuple[int, ...] | None = None
        self.refresh()

    def refresh(self) -> None:
        """`things` stays the same object if the file is as it was."""
        stamp = self._file_stamp()
        if stamp and stamp == self._stamp and not self.error:
            return
        self.things, self.error, self._stamp = (), None, stamp
        try:
            document = LIBRARY_FORMAT.read(self.path)
            self.things = (*document.parts("items", ItemSpec), *document.parts("foes", FoeSpec))
        except StorageError as error:
            self.error = None if error.code == "missing" else error

    def namesakes(self, things: Iterable[Spec]) -> list[Spec]:
        keys = set(map(name_key, things))
        return [thing for thing in self.things if name_key(thing) in keys]

    def save(self, things: list[Spec], instead_of: Spec | None = None) -> Undo:
        """Entries with the same names are replaced, so a corrected spreadsheet can be imported again."""
        self.refresh()
        return self._change(things, [instead_of] if instead_of else self.namesakes(things))

    def remove(self, things: list[Spec]) -> Undo:
        return self._change([], things)

    def set_aside(self) -> Path:
        """Keep an unreadable file under another name, and start an empty library."""
        kept = self.path.with_name(f"{self.path.stem}-unreadable-{time.time_ns()}.json")
        with Lock(self.path), writing(self.path):
            move(self.path, kept)
        self.refresh()
        return kept

    def _change(self, added: list[Spec], removed: list[Spec]) -> Undo:
        with Lock(self.path):
            self.refresh()
            if self.error:
                raise self.error
            # By content, since a reread file gives equal entries that are other objects.
            unwanted = {thing.model_dump_json() for thing in removed}
            names = {thing.name for thing in removed}
            kept = [
                thing
                for thing in self.things
                if thing.name not in names or thing.model_dump_json() not in unwanted
            ]
            things = (*added, *kept)
            data = LIBRARY_FORMAT.dump(
                self.path,
                items=[thing for thing in things if isinstance(thing, ItemSpec)],
                foes=[thing for thing in things if isinstance(thing, FoeSpec)],
            )
            write_atomically(self.path, data)
            self.things, self._stamp = things, self._file_stamp()
        return lambda: self._change(removed, added)

    def _file_stamp(self) -> tuple[int, ...]:
        with suppress(OSError):
            status = self.path.stat()
            return status.st_mtime_ns, status.st_size, status.st_ino
        return ()


def known_things(own: Iterable[Spec]) -> Known:
    """For the reader: the GM's own entries, and then the starter set in both languages."""
    return Known([*own, *starter_set("ru"), *starter_set("en")])
