"""A sheet as rows of text, and the limits on it."""

from typing import Any, NamedTuple

MAX_MEGABYTES = 20
MAX_BYTES = MAX_MEGABYTES * 1024 * 1024
MAX_ROWS = 50_000
SPARE_ROWS = 100  # For titles and headings.
MAX_COLUMNS = 200
MAX_CELL = 131_072  # In characters, as in the csv module.
LAST_ROW = 1_048_576  # That a spreadsheet program has.
NO_HEADER = -1
# A row that heads a section of a table keeps this mark, whatever set it apart.
SECTION = "# "
# Stands for a formula whose result was never saved. Like a spreadsheet's own errors, it begins with #.
UNCALCULATED = "#FORMULA!"


class SheetError(Exception):
    """What is wrong with a whole file or with one cell: a code with parameters, translated elsewhere."""

    def __init__(self, code: str, **params: Any) -> None:
        super().__init__(code, params)
        self.code = code
        self.params = params


class Row(NamedTuple):
    """`number` is the one that a spreadsheet program shows."""

    number: int
    cells: list[str]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


class Worksheet(NamedTuple):
    """Holds no empty rows. In a `delimited` sheet, a stray separator shifts the cells after it.

    `encoding` is the one that a text file was read in; a workbook and pasted cells have none.
    `header` is an index into the rows, or NO_HEADER, where the format tells; else it is searched for.
    `text_outside` names what a Markdown page holds beside its tables: by heading, or else by first words.
    With `unchecked_formulas`, a cell that is empty or 0 may be a formula that failed.
    """

    name: str
    rows: list[Row]
    delimited: bool = False
    hidden: bool = False
    encoding: str = ""
    header: int | None = None
    text_outside: tuple[str, ...] = ()
    unchecked_formulas: bool = False

    @property
    def width(self) -> int:
        return max((len(row.cells) for row in self.rows), default=0)


def add_row(rows: list[Row], number: int, cells: list[str]) -> None:
    if not any(cells):
        return
    if len(rows) > MAX_ROWS + SPARE_ROWS:
        raise SheetError("too_many_rows", limit=MAX_ROWS)
    if any(cells[MAX_COLUMNS:]):
        raise SheetError("too_many_columns", limit=MAX_COLUMNS)
    rows.append(Row(number, cells[:MAX_COLUMNS]))
