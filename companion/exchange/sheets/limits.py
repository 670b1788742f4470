"""Refuses a zipped workbook that is too large, before calamine opens it.

Calamine lays each sheet out as a full rectangle, so one far cell in a small file would take gigabytes.
"""

import re
from collections.abc import Iterator
from zipfile import ZipFile

from companion.reading.tables.grid import MAX_BYTES, MAX_COLUMNS, MAX_MEGABYTES, MAX_ROWS, SheetError

_MOST_CELLS = 5_000_000
# A row or a cell, its address if it gives one, and whether a value follows.
_XLSX_TAG = re.compile(
    rb"<(?:\w+:)?(row|c)(?=[\s/>])(?:[^<>]*?\br=[\"']([A-Za-z]{0,3})([0-9]+))?[^<>]*>"
    rb"(\s*<(?:\w+:)?(?:v|is|f)\b)?"
)
_ODS_TAG = re.compile(rb"<table:(table-row|table-cell|covered-table-cell)(?=[\s/>])([^<>]*)>")
_ODS_REPEATS = re.compile(rb'-repeated="([0-9]+)"')


def unpacked_xml(archive: ZipFile) -> list[bytes]:
    if sum(member.file_size for member in archive.infolist()) > MAX_BYTES:
        raise SheetError("too_large", limit=MAX_MEGABYTES)
    return [archive.read(name) for name in archive.namelist() if name.lower().endswith(".xml")]


def refuse_far_cells(parts: list[bytes], is_ods: bool) -> None:
    if is_ods:
        sheets = [_ods_cells(table) for xml in parts for table in re.split(rb"<table:table\s", xml)]
    else:
        sheets = [_xlsx_cells(xml) for xml in parts if b"sheetData" in xml]
    area = 0
    for cells in sheets:
        height = width = 0
        for row, column in cells:
            height, width = max(height, row), max(width, column)
            if width > MAX_COLUMNS:
                raise SheetError("too_many_columns", limit=MAX_COLUMNS)
        area += height * width
    if area > _MOST_CELLS:
        raise SheetError("too_many_rows", limit=MAX_ROWS)


def _xlsx_cells(xml: bytes) -> Iterator[tuple[int, int]]:
    """The row and column of each filled cell. One with no address follows the one before."""
    row = column = 0
    for match in _XLSX_TAG.finditer(xml):
        tag, letters, number, value = match.groups()
        if tag == b"row":
            row, column = int(number or row + 1), 0
            continue
        column = _column_number(letters) if letters else column + 1
        if value:
            yield int(number or row), column


def _column_number(letters: bytes) -> int:
    number = 0
    for letter in letters.upper():
        number = number * 26 + letter - ord("A") + 1
    return number


def _ods_cells(xml: bytes) -> Iterator[tuple[int, int]]:
    """The same for ods, where a tag may stand for many rows or cells."""
    row = column = 0
    for match in _ODS_TAG.finditer(xml):
        tag, attributes = match.groups()
        repeats = int(found[1]) if (found := _ODS_REPEATS.search(attributes)) else 1
        if tag == b"table-row":
            row, column = row + repeats, 0
            continue
        column += repeats
        if b"value-type=" in attributes or b"formula=" in attributes:
            yield row, column
