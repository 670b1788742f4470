"""A file's sheets with their first reading. It touches no widget, so any thread may do it."""

from collections.abc import Callable
from itertools import compress
from typing import NamedTuple

from companion.reading.guess import guess_item
from companion.reading.tables.grid import SheetError, Worksheet
from companion.reading.tables.table import Reading, Table

# Reads the sheets in the encoding named, or else in the likeliest. Raises SheetError.
SheetSource = Callable[[str | None], list[Worksheet]]
# About a tenth of a second's reading.
ROWS_AT_ONCE, BYTES_AT_ONCE = 300, 16_000


class SheetReading(NamedTuple):
    """With an `error`, no row could be read."""

    reading: Reading
    error: SheetError | None = None

    @classmethod
    def of(cls, table: Table, guesses: bool) -> "SheetReading":
        try:
            return cls(table.read(guess_item if guesses else None))
        except SheetError as error:
            return cls(Reading([], [], [], []), error)


class Loaded(NamedTuple):
    """`guesses` is whether a missing kind is guessed from the name."""

    tables: list[Table]
    wanted: list[bool]
    guesses: bool
    readings: list[SheetReading]


def load(source: SheetSource, encoding: str | None = None) -> Loaded:
    tables = list(map(Table.of, source(encoding)))
    wanted = [table.is_recognized and not table.sheet.hidden for table in tables]
    wanted[0] |= not any(wanted)
    guesses = any(
        table.subject == "items" and "kind" not in table.columns for table in compress(tables, wanted)
    )
    return Loaded(tables, wanted, guesses, [SheetReading.of(table, guesses) for table in tables])
