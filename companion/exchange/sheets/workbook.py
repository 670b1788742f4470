"""Workbooks, read: xlsx, ods and xls."""

import io
import re
from datetime import datetime
from zipfile import ZipFile

from python_calamine import CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from companion.exchange.sheets.formulas import Failures, Marks, failed_cells
from companion.exchange.sheets.limits import refuse_far_cells, unpacked_xml
from companion.reading.tables.cells import clean
from companion.reading.tables.grid import Row, SheetError, Worksheet, add_row

# Signs that a workbook has, somewhere, an error or a formula that no result follows.
_XLSX_FAILURE = re.compile(rb"""t=["']e["']|<(?:/(?:\w+:)?f|(?:\w+:)?f\b[^<>]*/)>(?!\s*<(?:\w+:)?v>[^<])""")
_ODS_FAILURE = re.compile(rb'value-type="error"|table:formula="[^"]*"\s*/>')


def read_workbook(data: bytes) -> list[Worksheet]:
    is_zip = data.startswith(b"PK")
    try:
        failures = _look_inside(data) if is_zip else {}
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        return [
            Worksheet(
                about.name,
                _rows(book.get_sheet_by_name(about.name), (failures or {}).get(about.name, {})),
                hidden=about.visible != SheetVisibleEnum.Visible,
                unchecked_formulas=failures is None,
            )
            for about in book.sheets_metadata
            if about.typ == SheetTypeEnum.WorkSheet
        ]
    except (SheetError, KeyboardInterrupt):
        raise
    except BaseException as error:
        # Damage surfaces as errors of any class, and a panic in Rust is not even an Exception.
        # What is no zip may as well be a Word file, or an xlsx with a password.
        raise SheetError("damaged" if is_zip else "other_format") from error


def _look_inside(data: bytes) -> Failures | None:
    """Checks the limits, and finds the cells that failed. None if there may be some, in unknown places."""
    with ZipFile(io.BytesIO(data)) as archive:
        parts, names = unpacked_xml(archive), archive.namelist()
        is_xlsx = "xl/workbook.xml" in names
        if not is_xlsx and not ("mimetype" in names and b"spreadsheet" in archive.read("mimetype")):
            raise SheetError("other_format")
    refuse_far_cells(parts, is_ods=not is_xlsx)
    if not is_xlsx:
        return None if any(map(_ODS_FAILURE.search, parts)) else {}
    may_have_failed = any(b"sheetData" in xml and _XLSX_FAILURE.search(xml) for xml in parts)
    return failed_cells(data) if may_have_failed else {}


def _rows(sheet: CalamineSheet, marks: Marks) -> list[Row]:
    rows: list[Row] = []
    # The rows come from the sheet's top, but the columns only from the first that is filled.
    margin = [""] * (sheet.start[1] if sheet.start else 0)
    for number, values in enumerate(sheet.iter_rows() if sheet.start else (), 1):
        if number in marks or values.count("") < len(values):
            add_row(rows, number, _marked([*margin, *map(_text, values)], marks.pop(number, {})))
    for number, marked in marks.items():
        add_row(rows, number, _marked([], marked))
    rows.sort()
    _fill_merged(rows, sheet)
    return rows


def _marked(cells: list[str], marked: dict[int, str]) -> list[str]:
    for column, mark in marked.items():
        cells += [""] * (column + 1 - len(cells))
        cells[column] = mark
    return cells


def _fill_merged(rows: list[Row], sheet: CalamineSheet) -> None:
    """A cell merged down several rows, such as one kind for many items, belongs to each of them."""
    places = {row.number: place for place, row in enumerate(rows)}
    for (first, column), (last, _) in sheet.merged_cell_ranges or ():
        top = places.get(first + 1)
        if top is None or not (value := rows[top].cell(column)):
            continue
        for place in range(top + 1, len(rows)):
            if rows[place].number > last + 1 or rows[place].cell(column):
                break
            _marked(rows[place].cells, {column: value})


def _text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, datetime):
        return str(value).removesuffix(" 00:00:00")
    return clean(str(value))
