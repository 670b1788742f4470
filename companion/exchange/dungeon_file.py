"""Prepared floors in one file: a zip archive of `dungeon.json` and its pictures."""

import io
from pathlib import Path, PureWindowsPath
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile, ZipInfo

from companion.model.state.campaign import Campaign
from companion.model.state.dungeon import Dungeon
from companion.model.state.scene import Scene, Target
from companion.storage.errors import StorageError, reading
from companion.storage.formats import MODEL_LIMITS, Format, only_new_fields
from companion.storage.json_text import MEGABYTE
from companion.storage.outputs import DUNGEON_DOCUMENT, write_output
from companion.storage.pictures import MAX_STORED_BYTES, name_of, read_pictures

DUNGEON_FORMAT = Format("companion-dungeon", (only_new_fields,))
MAX_DUNGEON_BYTES = 200 * MEGABYTE


class DungeonFile(NamedTuple):
    dungeon: Dungeon
    pictures: dict[str, bytes]

    @classmethod
    def of(cls, campaign: Campaign, path: Path | None, floor: int | None = None) -> "DungeonFile":
        dungeon = Dungeon.of(campaign, floor)
        return cls(dungeon, read_pictures(path, dungeon.pictures()))

    def without_pictures(self) -> list[Scene | Target]:
        """The scenes and foes whose pictures it lacks."""
        missing = self.dungeon.pictures() - self.pictures.keys()
        return [bearer for scene in self.dungeon.scenes for bearer in scene.bearers_of(missing)]


def write_dungeon_file(path: Path, file: DungeonFile) -> None:
    packed = io.BytesIO()
    with ZipFile(packed, "w") as archive:
        archive.writestr(DUNGEON_DOCUMENT, DUNGEON_FORMAT.dump(path, dungeon=file.dungeon), ZIP_DEFLATED)
        for name, data in file.pictures.items():
            archive.writestr(f"pictures/{name}", data)
    if packed.tell() > MAX_DUNGEON_BYTES:
        raise _too_large(path)
    write_output(path, packed.getvalue(), "dungeon")


def _too_large(path: Path) -> StorageError:
    return StorageError("dungeon_too_large", path=path, megabytes=MAX_DUNGEON_BYTES // MEGABYTE)


def read_dungeon_file(path: Path) -> DungeonFile:
    """A picture that is missing from it is no fault."""
    with reading(path), path.open("rb") as stream:
        if path.stat().st_size > MAX_DUNGEON_BYTES:
            raise _too_large(path)
        try:
            with ZipFile(stream) as archive:
                return _unpacked(archive, path)
        except StorageError:
            raise
        except RuntimeError as error:  # How zipfile tells of a password, or of a method that it lacks.
            raise StorageError("packed_otherwise", path=path) from error
        except Exception as error:  # Each method of packing has errors of its own.
            raise StorageError("not_a_dungeon", path=path) from error


def _unpacked(archive: ZipFile, path: Path) -> DungeonFile:
    """Members are found by their own names, since one that was zipped again has them in a folder."""
    if sum(member.file_size for member in archive.infolist()) > MAX_DUNGEON_BYTES + MODEL_LIMITS.size:
        raise _too_large(path)
    names = [PureWindowsPath(member.filename).name for member in archive.infolist()]
    if names.count(DUNGEON_DOCUMENT) != 1:
        raise StorageError("several_dungeons" if DUNGEON_DOCUMENT in names else "no_dungeon", path=path)
    members = dict(zip(names, archive.infolist(), strict=True))
    document = _read(archive, members[DUNGEON_DOCUMENT], MODEL_LIMITS.size + 1)
    dungeon = DUNGEON_FORMAT.parse(document, path).part("dungeon", Dungeon)
    included = dungeon.pictures() & members.keys()
    pictures = {name: _read(archive, members[name], MAX_STORED_BYTES) for name in included}
    if any(name_of(data) != name for name, data in pictures.items()):
        raise BadZipFile
    return DungeonFile(dungeon, pictures)


def _read(archive: ZipFile, member: ZipInfo, most_bytes: int) -> bytes:
    with archive.open(member) as stream:
        return stream.read(most_bytes)
