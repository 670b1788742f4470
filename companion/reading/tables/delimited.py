"""CSV and pasted cells, in and out."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice

from companion.reading.tables.cells import clean
from companion.reading.tables.grid import (
    LAST_ROW,
    MAX_BYTES,
    MAX_CELL,
    MAX_COLUMNS,
    MAX_MEGABYTES,
    Row,
    SheetError,
    Worksheet,
    add_row,
)
from companion.reading.tables.headings import find_header, header_score
from companion.reading.tables.pages import has_a_table, has_stat_blocks, is_a_list

_SEPARATORS = "\t;,|"
_SAMPLE_CHARACTERS = 100_000
_SAMPLE_ROWS = 100
_SEPARATOR_LINE = re.compile(r'"?sep=([\t;,|:~^])"?[^\S\r\n]*(?:\r\n?|\n)', re.IGNORECASE)
_CODE_FENCE = re.compile(r"\A```\w*(?=[\r\n])|(?<=[\r\n])```\s*\Z")
# A spreadsheet program runs a CSV cell that begins like a formula, unless an apostrophe comes first.
_LIKE_A_FORMULA = re.compile(r"'*[=+\-@]")


def read_text(text: str) -> list[Worksheet]:
    if len(text) > MAX_BYTES:
        raise SheetError("too_large", limit=MAX_MEGABYTES)
    text = _CODE_FENCE.sub("", text.rstrip("\x1a\0"))
    sample = text[:_SAMPLE_CHARACTERS]
    if _is_markdown(sample):
        from companion.reading.tables.markdown import read_markdown

        return read_markdown(text)
    if named := _SEPARATOR_LINE.match(text):
        separator, text = named[1], text[named.end() :]
    else:
        separator = max(_SEPARATORS, key=lambda tried: _fitness(sample, tried))
    rows: list[Row] = []
    for number, record in _records(text, separator):
        add_row(rows, number, record)
    return [Worksheet("", rows, delimited=True)]


def _is_markdown(sample: str) -> bool:
    if has_a_table(sample):
        return True
    if has_stat_blocks(sample):
        # They may also stand in the cells of a CSV file, which then has columns.
        _score, columns = max(_fitness(sample, separator) for separator in _SEPARATORS)
        return columns == 1 or sample.lstrip().startswith("#")
    return is_a_list(sample) and not re.search("[\t;]", sample)


def _fitness(sample: str, separator: str) -> tuple[int, int]:
    """Known headings first, then columns. Where nothing splits, the tab wins and commas stay in names."""
    rows: list[Row] = []
    with suppress(SheetError):
        for number, record in islice(_records(sample, separator), _SAMPLE_ROWS):
            add_row(rows, number, record[:MAX_COLUMNS])
    header = find_header(rows)
    if header is None or not header_score(rows, header):
        return 0, min((len(row.cells) for row in rows), default=1)
    if len(rows[header].cells) == 1 and header_score(rows, header) == 1:
        return 0, 1
    return header_score(rows, header), len(rows[header].cells)


def _records(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    source = io.StringIO(text, newline="")
    reader = csv.reader(source, delimiter=separator, skipinitialspace=True, strict=True)
    for number in range(1, LAST_ROW + 2):
        start = source.tell()
        try:
            record = next(reader, None)
        except csv.Error:
            source.seek(start)
            record = _split_loosely(source.readline(), separator, number)
        if record is None:
            return
        if any(record):
            yield number, [_unguarded(clean(cell)) for cell in record]
    raise SheetError("too_many_rows", limit=LAST_ROW)


def _split_loosely(line: str, separator: str, number: int) -> list[str]:
    """A line whose quotation marks are part of the text, as in `"Ёж" и другие;tool`."""
    if len(line) > MAX_CELL:
        raise SheetError("long_cell", row=number)
    if line.count('"') % 2:
        raise SheetError("open_quote", row=number)
    cells = [""]
    for index, part in enumerate(line.split('"')):
        first, *others = [f'"{part}"'] if index % 2 else part.split(separator)
        cells[-1] += first
        cells += others
    quoted = (re.fullmatch(r'\s*"((?:[^"]|"")*)"\s*', cell) for cell in cells)
    return [match[1].replace('""', '"') if match else cell for match, cell in zip(quoted, cells, strict=True)]


def _unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _LIKE_A_FORMULA.match(cell) else cell


def write_text(rows: Iterable[Sequence[str | int | None]], separator: str) -> bytes:
    """UTF-8 with a byte-order mark, without which Excel misreads Russian."""
    output = io.StringIO(newline="")
    csv.writer(output, delimiter=separator).writerows(
        [
            f"'{cell}" if isinstance(cell, str) and _LIKE_A_FORMULA.match(cell.lstrip()) else cell
            for cell in row
        ]
        for row in rows
    )
    return output.getvalue().encode("utf-8-sig")
