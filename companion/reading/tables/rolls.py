"""A list such as `1-10 Rope`, `11-15 Lamp` as a table with a column of rolls."""

import re
from itertools import pairwise

from companion.reading.tables.cells import find_range
from companion.reading.tables.grid import NO_HEADER, SECTION, Row, Worksheet

_ROLL_AND_NAME = re.compile(
    r"(?:[-*+•] +)?\**(?P<roll>[0-9]{1,4}+(?: ?[-–—−‑] ?[0-9]{1,4})?+)\**"
    r"(?:[.:)]\**(?![0-9])| +[-–—:] | )\s*(?P<name>\S.*)",
    re.DOTALL,
)
_DICE = re.compile(r"\(?\b([0-9]?[dкд](?:[0-9]{1,3}\b|%))\)?:?", re.IGNORECASE)


def with_rolls_apart(sheet: Worksheet) -> Worksheet:
    """The sheet is unchanged unless the numbers that begin its rows are the faces of a die."""
    matches = [_ROLL_AND_NAME.fullmatch(row.cell(0)) for row in sheet.rows]
    faces: dict[int, range] = {}
    for index, match in enumerate(matches):
        if match and (span := find_range(match["roll"])):
            faces[index] = span
    entries = [row for row in sheet.rows if not row.cell(0).startswith(SECTION)]
    if len(faces) < 2 or 2 * len(faces) <= len(entries) or not _follow_on(faces):
        return sheet
    first = min(faces)
    header = _header(sheet.rows[:first])
    dice = None if header == NO_HEADER else _DICE.search(sheet.rows[header].cell(0))
    # "1 torch, 2 ropes" and "2-3 rats, 4-5 bats" follow on too, but they are counts.
    has_ranges = any(len(span) > 1 for span in faces.values())
    is_whole_die = faces[first].start <= 1 or len(faces) > 2
    if not dice and not (has_ranges and is_whole_die):
        return sheet

    rows = []
    for index, (row, match) in enumerate(zip(sheet.rows, matches, strict=True)):
        roll, name = match.groups() if match and index in faces else ("", row.cell(0))
        if index == header:
            roll = dice[1] if dice else f"d{faces[max(faces)][-1]}"
            name = _DICE.sub("", name).strip()
        rows.append(Row(row.number, [roll, name, *row.cells[1:]]))
    return sheet._replace(rows=rows, header=header)


def _header(above: list[Row]) -> int:
    """What stands above the first roll is no entry: the nearest row of several cells, or else of one."""
    wide = [index for index, row in enumerate(above) if any(row.cells[1:])]
    return max(wide or range(len(above)), default=NO_HEADER)


def _follow_on(faces: dict[int, range]) -> bool:
    """Each begins where the one before ended, or a new list begins from 1 under a title."""
    for above, below in pairwise(faces):
        begins_anew = below > above + 1 and faces[below].start == 1
        if faces[below].start != faces[above].stop and not begins_anew:
            return False
    return True
