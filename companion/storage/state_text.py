"""The state as JSON, in pieces that are kept between saves: an action pays only for what it changed."""

from array import array
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

from pydantic import BaseModel

from companion.model.state.campaign import Campaign
from companion.storage.errors import StorageError
from companion.storage.json_text import Measure


class StateText(NamedTuple):
    """`measure` leaves out the file's own indentation, and is never below what the loader will count."""

    chunks: list[bytes]
    measure: Measure
    checksum: int


class _Piece(NamedTuple):
    # Held, so that its `id` is not given to another object.
    model: BaseModel
    text: bytes
    measure: Measure
    checksum: int


def _json(model: BaseModel, without: set[str] | None = None) -> bytes:
    try:
        return model.model_dump_json(indent=2, exclude=without).encode()
    except ValueError as error:
        raise StorageError("cannot_write", path=Path(), reason=str(error)) from error


def _piece(model: BaseModel) -> _Piece:
    text = b",\n" + _json(model)
    return _Piece(model, text.replace(b"\n", b"\n      "), Measure.of(text), crc32(text))


class StateWriter:
    """May be shared by threads: what it keeps is replaced whole, never changed."""

    def __init__(self) -> None:
        self._pieces: dict[int, _Piece] = {}
        self._last: tuple[Campaign, StateText] | None = None

    def text_of(self, campaign: Campaign) -> StateText:
        last, known = self._last, self._pieces
        if last and last[0] is campaign:
            return last[1]
        lists = {
            name: [known.get(id(member)) or _piece(member) for member in value]
            for name, value in vars(campaign).items()
            if isinstance(value, tuple) and value and isinstance(value[0], BaseModel)
        }
        rest = _json(campaign, set(lists)).removesuffix(b"\n}")
        chunks, measures, checksum = [rest.replace(b"\n", b"\n  ")], [Measure.of(rest)], crc32(rest)
        for name, pieces in lists.items():
            opening = b',\n    "%b": [' % name.encode()
            _models, texts, sizes, checksums = zip(*pieces, strict=True)
            chunks += (opening, texts[0][1:], *texts[1:], b"\n    ]")
            # The first member has no comma before it.
            measures += (Measure.of(opening[1:]), *sizes)
            checksum = crc32(opening + array("I", checksums).tobytes(), checksum)
        text = StateText([*chunks, b"\n  }"], Measure.total(measures), checksum)
        self._pieces = {id(piece.model): piece for pieces in lists.values() for piece in pieces}
        self._last = (campaign, text)
        return text
