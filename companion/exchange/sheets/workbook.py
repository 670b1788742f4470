"""Excel workbooks, in and out."""

import io
import re
import warnings
import zipfile
from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Any

import openpyxl
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
from openpyxl.styles import Font
from openpyxl.utils import column_index_from_string, get_column_letter

from companion.reading.tables.cells import clean
from companion.reading.tables.grid import (
    MAX_BYTES,
    MAX_MEGABYTES,
    MAX_ROWS,
    SPARE_ROWS,
    UNCALCULATED,
    Row,
    SheetError,
    Worksheet,
    add_row,
)

_LAST_ROW = 1_048_576
_MOST_CELLS = 20_000_000
_WIDEST_COLUMN = 60
_MERGED = re.compile(rb'mergeCell ref="([A-Z]{1,3})([0-9]{1,7}):[A-Z]{1,3}([0-9]{1,7})"')
_NO_RESULT = re.compile(
    rb'<c r="([A-Z]{1,3})([0-9]{1,7})"(?![^<>]*t="str")[^<>]*>'
    rb"<f\b[^<>]*>(?:[^<>]*</f>)?(?:<v ?/>|<v></v>)?</c>"
)
_ESCAPED = re.compile(r"_x(00[01][0-9A-Fa-f])_")


def read_workbook(data: bytes) -> list[Worksheet]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive, warnings.catch_warnings():
            warnings.simplefilter("ignore")  # They are about styles and extensions, which are not read.
            if sum(member.file_size for member in archive.infolist()) > MAX_BYTES:
                raise SheetError("too_large", limit=MAX_MEGABYTES)
            if "xl/workbook.xml" not in archive.namelist():
                raise SheetError("other_format")
            _refuse_many_rows(archive)
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
            return [_read_sheet(sheet, archive) for sheet in book.worksheets]
    except SheetError:
        raise
    except Exception as error:
        # A damaged workbook surfaces from zipfile, the XML parser and openpyxl as errors of any class.
        raise SheetError("damaged") from error


def _refuse_many_rows(archive: zipfile.ZipFile) -> None:
    """Counted in the raw XML, since parsing that many rows takes seconds."""
    sheets = (archive.read(name) for name in archive.namelist() if name.startswith("xl/worksheets/"))
    filled = sum(b"</v>" in row or b"</is>" in row for xml in sheets for row in xml.split(b"</row>"))
    if filled > MAX_ROWS + SPARE_ROWS:
        raise SheetError("too_many_rows", limit=MAX_ROWS)


def _read_sheet(sheet: Any, archive: zipfile.ZipFile) -> Worksheet:
    xml = archive.read(sheet._worksheet_path)
    uncalculated: dict[int, list[int]] = {}
    for letters, row in _NO_RESULT.findall(xml):
        uncalculated.setdefault(int(row), []).append(column_index_from_string(letters.decode()) - 1)
    sheet.reset_dimensions()  # Some programs state a wrong size, and rows past it would be lost.
    rows: list[Row] = []
    seen = 0
    for number, values in enumerate(sheet.iter_rows(values_only=True), 1):
        seen += len(values)
        if number > _LAST_ROW or seen > _MOST_CELLS:
            raise SheetError("too_many_rows", limit=MAX_ROWS)
        cells = list(map(_text, values))
        for column in uncalculated.get(number, ()):
            cells[column] = UNCALCULATED
        add_row(rows, number, cells)
    _fill_merged(rows, xml)
    return Worksheet(sheet.title, rows, hidden=sheet.sheet_state != "visible")


def _fill_merged(rows: list[Row], xml: bytes) -> None:
    """A cell merged down several rows, such as one kind for many items, belongs to each of them."""
    places = {row.number: place for place, row in enumerate(rows)}
    for letters, first, last in _MERGED.findall(xml):
        column, top = column_index_from_string(letters.decode()) - 1, places.get(int(first))
        if top is None or not (value := rows[top].cell(column)):
            continue
        for place in range(top + 1, len(rows)):
            number, cells = rows[place]
            if number > int(last) or rows[place].cell(column):
                break
            cells += [""] * (column + 1 - len(cells))
            cells[column] = value


def _text(value: object) -> str:
    if value is None:
        return ""
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, datetime):
        return str(value).removesuffix(" 00:00:00")
    return clean(_ESCAPED.sub(lambda match: chr(int(match[1], 16)), str(value)))


def write_workbook(sheets: Mapping[str, Sequence[Sequence[str | int | None]]]) -> bytes:
    """Each sheet's first row is its headings."""
    book = openpyxl.Workbook()
    book.remove(book.worksheets[0])
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        sheet.freeze_panes = "B2"
        for number, row in enumerate(rows, 1):
            for column, value in enumerate(row, 1):
                if isinstance(value, int):
                    sheet.cell(number, column, value)
                elif value:
                    cell = sheet.cell(number, column, ILLEGAL_CHARACTERS_RE.sub(" ", value))
                    cell.data_type = "s"  # Or text that begins with = would be a formula.
                    if value.startswith(tuple("=+-@")):
                        cell.quotePrefix = True
        for column, values in enumerate(zip(*rows, strict=True), 1):
            sheet.cell(1, column).font = Font(bold=True)
            width = max(len(str(value or "")) for value in values) + 3
            sheet.column_dimensions[get_column_letter(column)].width = min(width, _WIDEST_COLUMN)
    output = io.BytesIO()
    book.save(output)
    return output.getvalue()
