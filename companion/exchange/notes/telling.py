"""Tells a table from notes, by the first pages of its text."""

import csv
import io
from collections import Counter
from contextlib import suppress
from pathlib import Path
from typing import Literal

from companion.model.basics.refusal import Refusal
from companion.plain_text import decode_text
from companion.reading.notes.from_text import read_text
from companion.reading.notes.parts import Guessed, parts_of

# Both `rooms` and `prose` are notes, but prose may as well be a foe's stat block.
TextKind = Literal["table", "rooms", "prose"]

_SAMPLE = 12_000
_WORDS_OF_A_SENTENCE = 7
_OF_A_SCENE = ("aloud", "difficulty", "ways")


def is_a_table_file(path: Path) -> bool:
    """Of a text file. One that can't be read is left to the reader of tables, which offers encodings."""
    with suppress(OSError, UnicodeError), path.open("rb") as file:
        data = file.read(2 * _SAMPLE)
        is_wide = b"\0" in data
        # A letter may be cut in two at the end.
        whole = data if len(data) < 2 * _SAMPLE or is_wide else data.rpartition(b" ")[0] or data
        text = decode_text(whole).text
        return bool(text.strip()) and kind_of_text(text) == "table"
    return True


def kind_of_text(text: str) -> TextKind:
    """A list of names is a table, and so is a page of tables with a few words between them."""
    sample = text[:_SAMPLE]
    if any(_has_even_columns(sample, separator) for separator in "\t;,"):
        return "table"
    try:
        guessed = Guessed.of(read_text(sample))
    except Refusal:
        return "table"
    parts = parts_of(guessed, {})
    of_scenes = sum(part.role in _OF_A_SCENE for part in parts)
    in_rows = sum(len(part.passage.text) for part in parts if part.passage.cells)
    if 2 * in_rows > sum(len(part.passage.text) for part in parts):
        return "table" if of_scenes < 2 else "rooms"
    is_labelled = any(part.role in ("label", "boss", "trap", "loot") for part in parts)
    if of_scenes or (is_labelled and guessed.has_rooms):
        return "rooms"
    lines = [part.passage for part in parts if not (part.passage.heading or part.passage.cells)]
    prose = [one for one in lines if not one.marker and _is_a_sentence(one.text)]
    is_prose = 3 * sum(len(one.text) for one in prose) > sum(len(one.text) for one in lines)
    return "prose" if is_prose else "table"


def _is_a_sentence(text: str) -> bool:
    words = text.split()
    return len(words) >= _WORDS_OF_A_SENTENCE or (len(words) > 2 and text.endswith((".", "!", "?")))


def _has_even_columns(sample: str, separator: str) -> bool:
    try:
        rows = [
            row for row in csv.reader(io.StringIO(sample), delimiter=separator) if any(map(str.strip, row))
        ]
    except csv.Error:
        return False
    # Prose has a space after its commas and semicolons.
    widths = Counter(len(row) for row in rows if row[1:] and not all(cell[:1] == " " for cell in row[1:]))
    return bool(widths) and 3 * max(widths.values()) >= 2 * len(rows)
