"""A look at a zipped workbook's XML before it is parsed, for two things that the reader can't do.

It lays a sheet out as a full rectangle, so one far cell would take gigabytes: the limits are checked here.
And it gives a formula's error, or a formula with no saved result, as an empty cell: those are found here.
"""

import html
import io
import re
import zipfile
from collections.abc import Iterable, Iterator
from functools import lru_cache, reduce
from pathlib import PurePosixPath
from xml.etree import ElementTree

from companion.reading.tables.grid import (
    MAX_BYTES,
    MAX_COLUMNS,
    MAX_MEGABYTES,
    MAX_ROWS,
    SPARE_ROWS,
    UNCALCULATED,
    SheetError,
)

# By row, from 1, and column, from 0: the text that stands for the cell.
Marks = dict[int, dict[int, str]]
# A filled cell's row, its column, and its mark if it needs one.
_Cell = tuple[int, int, str]

_MOST_ROWS = MAX_ROWS + SPARE_ROWS
_XLSX_TAG = re.compile(
    rb"<(?:\w+:)?(row|c)\b(?:[^<>]*?\br=[\"']([A-Za-z]{0,3})([0-9]{1,9}))?[^<>]*>"
    rb"(?:\s*<(?:\w+:)?(f)\b[^<>]*>(?:[^<>]*</(?:\w+:)?f>)?)?"
    rb"(?:\s*<(?:\w+:)?(?:v\b[^<>/]*>([^<>]{1,20})|(is)>))?"
)
_XLSX_ROW = re.compile(rb"<(?=(?:\w+:)?row\b)")
# From column GS, the 201st.
_FAR_CELL = re.compile(rb"r=[\"'](?:G[S-Z]|[H-Z][A-Z]|[A-Z]{3})[0-9]")
_ODS_TAG = re.compile(rb"<table:(table|table-row|table-cell|covered-table-cell)(?=[\s/>])([^<>]*)>")
_ODS_REPEATS = re.compile(rb'-repeated="([0-9]{1,18})"')
_ODS_NAME = re.compile(rb'table:name="([^"]*)"')


def survey(data: bytes) -> dict[str, Marks]:
    """The marks of each sheet, by its name. Raises SheetError for a workbook past the limits."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(member.file_size for member in archive.infolist()) > MAX_BYTES:
            raise SheetError("too_large", limit=MAX_MEGABYTES)
        names = archive.namelist()
        if "xl/workbook.xml" in names:
            texts = dict(_xlsx_sheets(archive))
            _within_limits({name: _xlsx_cells(_widest_rows(xml)) for name, xml in texts.items()})
            sheets = {name: _xlsx_cells(xml) for name, xml in texts.items()}
        elif "mimetype" in names and b"spreadsheet" in archive.read("mimetype"):
            _before, *tables = re.split(rb"(?=<table:table\s)", archive.read("content.xml"))
            sheets = {html.unescape(_ODS_NAME.findall(xml)[0].decode()): _ods_cells(xml) for xml in tables}
        else:
            raise SheetError("other_format")
    return _within_limits(sheets)


def _within_limits(sheets: dict[str, Iterator[_Cell]]) -> dict[str, Marks]:
    found: dict[str, Marks] = {}
    filled_rows = 0
    for name, cells in sheets.items():
        marks = found[name] = {}
        previous = height = width = 0
        for row, column, mark in cells:
            if column >= width:
                width = column + 1
                if width > MAX_COLUMNS:
                    raise SheetError("too_many_columns", limit=MAX_COLUMNS)
            if row != previous:
                previous, height, filled_rows = row, max(height, row), filled_rows + 1
            if filled_rows > _MOST_ROWS or height * width > _MOST_ROWS * MAX_COLUMNS // 2:
                raise SheetError("too_many_rows", limit=MAX_ROWS)
            if mark:
                marks.setdefault(row, {})[column] = mark
    return found


def _xlsx_sheets(archive: zipfile.ZipFile) -> Iterable[tuple[str, bytes]]:
    links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    paths = {link.get("Id"): str(PurePosixPath("xl", link.get("Target", ""))).lstrip("/") for link in links}
    members = {name.lower(): name for name in archive.namelist()}
    for sheet in ElementTree.fromstring(archive.read("xl/workbook.xml")).iterfind(".//{*}sheet"):
        link = next(value for key, value in sheet.items() if key.endswith("}id"))
        yield sheet.get("name", ""), archive.read(members[paths[link].lower()])


def _widest_rows(xml: bytes) -> bytes:
    """Those that may be too wide. Looked at first, they spare a walk through a million cells."""
    rows = _XLSX_ROW.split(xml)
    return b"".join(
        b"<" + row
        for row in rows
        if row.count(b"</c>") + row.count(b":c>") > MAX_COLUMNS or _FAR_CELL.search(row)
    )


@lru_cache(maxsize=1024)
def _column_index(letters: bytes) -> int:
    return reduce(lambda total, letter: total * 26 + letter - ord("A") + 1, letters.upper(), 0) - 1


def _xlsx_cells(xml: bytes) -> Iterator[_Cell]:
    row, column = 0, -1
    for match in _XLSX_TAG.finditer(xml):
        tag, letters, number, formula, value, inline = match.groups()
        if tag == b"row":
            row, column = int(number or row + 1), -1
            continue
        row, column = int(number or row), _column_index(letters) if letters else column + 1
        if value or inline:
            is_error = value and value.startswith(b"#") and b't="e"' in match[0]
            yield row, column, value.decode() if is_error else ""
        elif formula:
            yield row, column, "" if b't="str"' in match[0] else UNCALCULATED


def _ods_cells(xml: bytes) -> Iterator[_Cell]:
    rows, column = range(1, 1), 0
    for match in _ODS_TAG.finditer(xml):
        tag, attributes = match.groups()
        repeats = int(found[1]) if (found := _ODS_REPEATS.search(attributes)) else 1
        if tag == b"table-row":
            rows, column = range(rows.stop, rows.stop + repeats), 0
        elif tag != b"table":
            column += repeats
            if b"value-type=" in attributes or b"formula=" in attributes:
                mark = "#VALUE!" if b'value-type="error"' in attributes else ""
                yield from ((row, column - 1, mark) for row in rows)
