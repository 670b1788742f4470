"""What a room remembers of the notes that it was made from, so that they can be imported again."""

import hashlib
from typing import Annotated, Literal, get_args

from pydantic import Field, StringConstraints

from companion.model.basics.values import Frozen, Title

Digest = Annotated[str, StringConstraints(pattern=r"^[0-9a-f]{12}$")]
RoomPart = Literal["difficulty", "read_aloud", "notes", "things", "loot", "ways"]
ROOM_PARTS: tuple[RoomPart, ...] = get_args(RoomPart)
TEXTS: tuple[RoomPart, ...] = ("read_aloud", "notes")


def digest(*texts: str) -> str:
    """Short, and different for different texts."""
    return hashlib.sha256("\0".join(texts).encode(errors="replace")).hexdigest()[:12]


class Origin(Frozen):
    """`title` is that of the notes, `name` the room's name in them, and `text` a digest of its part of them.

    `made` has a digest of each part of the room as it was imported. One that differs now has been edited.
    """

    title: Title = ""
    name: Title = ""
    text: Digest
    made: dict[RoomPart, Digest] = Field(default_factory=dict)
