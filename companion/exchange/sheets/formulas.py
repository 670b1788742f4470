"""Finds the cells of an xlsx that calamine gives as empty: errors, and formulas with no saved result."""

import io
import warnings
from collections.abc import Iterator
from contextlib import closing
from typing import Any

from companion.reading.tables.grid import LAST_ROW, UNCALCULATED

# By row, from 1, and column, from 0: the text that stands for the cell.
Marks = dict[int, dict[int, str]]
# By the sheet's name.
Failures = dict[str, Marks]


def failed_cells(data: bytes) -> Failures | None:
    """None if openpyxl can't tell, as in Strict xlsx. It is slow, so ask only if some are likely."""
    failures: Failures = {}
    try:
        # One reading shows the formulas, and another their results.
        for (sheet, written), (_sheet, saved) in zip(_cells(data, False), _cells(data, True), strict=True):
            # The type "str" is a saved result that is an empty text.
            is_unsaved = written.data_type == "f" and saved.value is None and saved.data_type != "str"
            if is_unsaved or saved.data_type == "e":
                row = failures.setdefault(sheet, {}).setdefault(saved.row, {})
                row[saved.column - 1] = saved.value or UNCALCULATED
    except Exception:  # It is fussier than calamine, and fails with errors of any class.
        return None
    return failures


def _cells(data: bytes, as_results: bool) -> Iterator[tuple[str, Any]]:
    import openpyxl

    # It warns of each feature that it would lose in saving.
    warnings.filterwarnings("ignore", module="openpyxl")
    with closing(openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=as_results)) as book:
        if not book.worksheets:
            raise ValueError("no sheet is found")
        for sheet in book.worksheets:
            sheet.reset_dimensions()  # Some programs write a wrong size.
            for row in sheet.iter_rows(max_row=LAST_ROW):
                yield from ((sheet.title, cell) for cell in row)
