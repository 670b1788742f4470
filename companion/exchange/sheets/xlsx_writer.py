"""Excel workbooks, written."""

import io
from collections.abc import Mapping, Sequence

import openpyxl
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
from openpyxl.styles import Font
from openpyxl.utils import get_column_letter

_WIDEST_COLUMN = 60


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
