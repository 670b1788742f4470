"""Prepared floors in one file: a zip archive of `dungeon.json` and its pictures."""

import io
import zlib
from pathlib import Path
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from companion.model.state.campaign import Campaign
from companion.model.state.dungeon import Dungeon
from companion.storage.atomic import write_atomically
from companion.storage.errors import StorageError, reading
from companion.storage.formats import MODEL_LIMITS, Format
from companion.storage.json_text import MEGABYTE
from companion.storage.pictures import MAX_STORED_BYTES, name_of, read_pictures

DUNGEON_FORMAT = Format("companion-dungeon")
MAX_DUNGEON_BYTES = 200 * MEGABYTE
_DOCUMENT = "dungeon.json"


class DungeonFile(NamedTuple):
    dungeon: Dungeon
    pictures: dict[str, bytes]

    @classmethod
    def of(cls, campaign: Campaign, path: Path | None, floor: int | None = None) -> "DungeonFile":
        dungeon = Dungeon.of(campaign, floor)
        return cls(dungeon, read_pictures(path, dungeon.pictures()))


def write_dungeon_file(path: Path, file: DungeonFile) -> None:
    packed = io.BytesIO()
    with ZipFile(packed, "w") as archive:
        archive.writestr(_DOCUMENT, DUNGEON_FORMAT.dump(path, dungeon=file.dungeon), ZIP_DEFLATED)
        for name, data in file.pictures.items():
            archive.writestr(f"pictures/{name}", data)
    if packed.tell() > MAX_DUNGEON_BYTES:
        raise _too_large(path)
    write_atomically(path, packed.getvalue())


def _too_large(path: Path) -> StorageError:
    return StorageError("dungeon_too_large", path=path, megabytes=MAX_DUNGEON_BYTES // MEGABYTE)


def read_dungeon_file(path: Path) -> DungeonFile:
    """A picture that is missing from it is no fault."""
    try:
        with reading(path), path.open("rb") as stream:
            if path.stat().st_size > MAX_DUNGEON_BYTES:
                raise _too_large(path)
            return _unpacked(stream, path)
    except (
        BadZipFile,
        KeyError,
        EOFError,
        zlib.error,
        NotImplementedError,
        RuntimeError,
        ValueError,
    ) as error:
        raise StorageError("not_a_dungeon", path=path) from error


def _unpacked(stream: io.BufferedReader, path: Path) -> DungeonFile:
    with ZipFile(stream) as archive:
        if sum(member.file_size for member in archive.infolist()) > MAX_DUNGEON_BYTES + MODEL_LIMITS.size:
            raise _too_large(path)
        with archive.open(_DOCUMENT) as member:
            dungeon = DUNGEON_FORMAT.parse(member.read(MODEL_LIMITS.size + 1), path).part("dungeon", Dungeon)
        pictures, members = {}, set(archive.namelist())
        for name in dungeon.pictures():
            if f"pictures/{name}" in members:
                with archive.open(f"pictures/{name}") as member:
                    pictures[name] = member.read(MAX_STORED_BYTES)
    if any(name_of(data) != name for name, data in pictures.items()):
        raise BadZipFile
    return DungeonFile(dungeon, pictures)
