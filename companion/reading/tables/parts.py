"""A sheet that holds several tables, one under another or side by side, as a sheet for each."""

from itertools import pairwise

from companion.reading.tables.cells import keyword
from companion.reading.tables.grid import Row, Worksheet
from companion.reading.tables.headings import SEARCHED_ROWS, find_header, header_score, meaning

# Telling a header takes time, and a long table is one table.
_MOST_ROWS = 2_000


def split_sheet(sheet: Worksheet) -> list[Worksheet]:
    parts = [part for rows in _stacked(sheet.rows) for part in _side_by_side(rows)]
    if len(parts) == 1:
        return [sheet]
    return [
        sheet._replace(name=f"{sheet.name} {number}".strip(), rows=rows, header=None)
        for number, rows in enumerate(parts, 1)
    ]


def _words(row: Row) -> list[str]:
    return [keyword(cell) for cell in row.cells if cell]


def _stacked(rows: list[Row]) -> list[list[Row]]:
    """After a gap or a title, a row of known headings that are not the table's own begins another."""
    cuts = [0]
    header = next(
        (index for index in range(min(len(rows), SEARCHED_ROWS)) if header_score(rows, index) > 2), None
    )
    for index in range(len(rows) if header is None else header + 2, min(len(rows), _MOST_ROWS)):
        row, above = rows[index], rows[index - 1]
        has_title = len(_words(above)) == 1
        is_apart = has_title or row.number > above.number + 1
        is_header = (
            is_apart
            and sum(bool(meaning(cell)) for cell in row.cells if cell) > 1
            and header_score(rows, index) > 2
        )
        if is_header and _words(row) != _words(rows[header or 0]):
            cuts.append(index - (has_title and above.number > rows[index - 2].number + 1))
            header = index
    return [rows[start:end] for start, end in pairwise([*cuts, len(rows)])]


def _side_by_side(rows: list[Row]) -> list[list[Row]]:
    """Books print a long table in two or three blocks, each under the same headings."""
    header = find_header(rows)
    if header is None:
        return [rows]
    words = [keyword(cell) for cell in rows[header].cells]
    filled = [word for word in words if word]
    starts = [index for index, word in enumerate(words) if filled and word == filled[0]]
    blocks = list(pairwise([*starts, len(words)]))
    if len(blocks) < 2 or len({tuple(filter(None, words[start:end])) for start, end in blocks}) > 1:
        return [rows]
    return [
        [Row(row.number, row.cells[start:end]) for row in rows[header:] if any(row.cells[start:end])]
        for start, end in blocks
    ]
