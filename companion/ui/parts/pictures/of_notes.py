"""The pictures that some notes show, as a campaign stores them."""

from contextlib import suppress
from pathlib import Path, PureWindowsPath
from typing import NamedTuple

from companion.exchange.notes.files import Source
from companion.model.basics.refusal import Refusal
from companion.reading.notes.passage import Tracker
from companion.reading.notes.rooms import Notes
from companion.storage.errors import StorageError
from companion.storage.pictures import name_of, whole_picture


class NotesPictures(NamedTuple):
    """`names` are by their addresses in the notes, and `data` by their names. `unread` are addresses."""

    names: dict[str, str]
    data: dict[str, bytes]
    unread: list[str]

    def unread_names(self) -> list[str]:
        return ["…" if one.startswith("data:") else PureWindowsPath(one).name for one in self.unread]


def pictures_of(
    notes: Notes, source: Source, earlier: NotesPictures | None = None, track: Tracker = iter
) -> NotesPictures:
    """Each room's first that can be read, and its foes'. What was read `earlier` is not read again."""
    found = NotesPictures({}, {}, [])
    for room in track(notes.rooms):
        portraits = [[thing.picture] for thing in room.things if thing.picture]
        for addresses in (room.pictures, *portraits):
            for address in addresses:
                if address in found.names:
                    break
                is_known = earlier is not None and address in earlier.names
                is_portrait = addresses is not room.pictures
                data = (
                    earlier.data[earlier.names[address]]
                    if earlier and is_known
                    else _read(source, address, is_portrait)
                )
                if data:
                    found.names[address] = name = name_of(data)
                    found.data[name] = data
                    break
                found.unread.append(address)
    return found


def _read(source: Source, address: str, is_portrait: bool) -> bytes | None:
    picture = source.picture(address)
    # One that the program has exported is as it was stored, and scaling it again would make it another.
    if isinstance(picture, Path) and (data := whole_picture(picture)):
        return data
    if picture is None:
        return None
    from companion.ui.parts.pictures.intake import PORTRAIT_SIDE, SCENE_SIDE, stored_form

    with suppress(Refusal, StorageError):
        return stored_form(picture, PORTRAIT_SIDE if is_portrait else SCENE_SIDE)
    return None
