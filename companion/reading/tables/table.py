"""A sheet whose columns have meanings, read row by row into items or foes."""

import dataclasses
import re
from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction
from typing import NamedTuple, Self

from companion.model.state.item import ItemSpec, Kind
from companion.model.state.scene import FoeSpec
from companion.reading.tables import cells, headings, kinds
from companion.reading.tables.grid import (
    MAX_ROWS,
    NO_HEADER,
    SECTION,
    UNCALCULATED,
    Row,
    SheetError,
    Worksheet,
)
from companion.reading.tables.headings import Subject
from companion.reading.tables.rows import CellReader, Kinds, Values, foe_of, item_of
from companion.reading.tables.rows import Guess as Guess

_TOTAL = re.compile(r"итого?|всего|(?:grand )?totals?")
_ROLL_AGAIN = re.compile(
    r"ничего|пусто|nothing|empty|no (?:loot|treasure)|(?:re ?roll|roll (?:again|twice)|перебро"
    r"|брос\w+ (?:еще|дважды)).*"
)


class Found(NamedTuple):
    """`copies` is how many come into play. `scene` and `difficulty` tell of the row's scene."""

    row: int
    thing: ItemSpec | FoeSpec
    copies: int = 1
    scene: str = ""
    difficulty: int | None = None
    weight: Fraction | None = None


class Fault(NamedTuple):
    row: int
    column: int
    text: str
    error: SheetError


class Reading(NamedTuple):
    """A row that is not skipped is found, at fault, or passed over as a total, a header or a blank.

    `guessed` holds the cells of found rows whose category is unknown.
    """

    found: list[Found]
    faults: list[Fault]
    passed_rows: list[int]
    unread_columns: list[int]
    guessed: Sequence[Fault] = ()

    @property
    def asks_which_spell(self) -> bool:
        """One answer, in the table's `kind`, settles all of these faults."""
        return any(fault.error.code == "which_spell" for fault in self.faults)


@dataclasses.dataclass
class Table:
    """`header` is an index into the sheet's rows; `columns` holds each column's field, or None.

    `skipped` holds the numbers of the rows that the user has chosen to do without. `kind` is
    the user's choice for the rows that don't settle their own.
    """

    sheet: Worksheet
    header: int | None
    subject: Subject
    columns: list[str | None]
    skipped: set[int] = dataclasses.field(default_factory=set)
    kind: Kind | None = None

    @classmethod
    def of(cls, sheet: Worksheet, subject: Subject | None = None, header: int | None = None) -> Self:
        if header is None and sheet.header != NO_HEADER:
            header = headings.find_header(sheet.rows) if sheet.header is None else sheet.header
        table = cls(sheet, header, "items", [])
        table.subject = subject or headings.subject_of(table.headings) or "items"
        if table.header is None:
            table.columns = headings.columns_by_content(table.body, sheet.width, table.subject)
        else:
            table.columns = headings.columns_by_heading(table.headings, table.body, table.subject)
        return table

    @property
    def headings(self) -> list[str]:
        row = Row(0, []) if self.header is None else self.sheet.rows[self.header]
        return [row.cell(column) for column in range(self.sheet.width)]

    @property
    def body(self) -> list[Row]:
        return self.sheet.rows[0 if self.header is None else self.header + 1 :]

    @property
    def is_recognized(self) -> bool:
        """It has names, and is surely a table: a sheet with no header may be notes."""
        return "name" in self.columns and (self.header is not None or self.sheet.header == NO_HEADER)

    @property
    def category(self) -> str | None:
        """The kind, or `spell`, that the names' heading, the other headings or the title give all rows."""
        names = self.headings[self.columns.index("name")] if "name" in self.columns else ""
        above = [cell for row in self.sheet.rows[: self.header or 0][-1:] for cell in row.cells if cell]
        found = map(headings.category, [names, *above[:1], self.sheet.name])
        # "Item" and «Вещи» say nothing.
        named = next((one for one in found if one not in (None, "gear")), None)
        return named or ("spell" if headings.is_a_spell_list(self.headings) else None)

    def lack_of_names(self) -> SheetError:
        return SheetError("no_names", headings=list(filter(None, self.sheet.rows[self.header or 0].cells)))

    def assign(self, column: int, field: str | None) -> None:
        if field not in headings.REPEATABLE:
            self.columns = [None if other == field else other for other in self.columns]
        self.columns[column] = field

    def leave_out(self, *fields: str) -> None:
        self.columns = [None if field in fields else field for field in self.columns]

    def read(self, guess: Guess | None = None) -> Reading:
        """`guess` fills in an item whose kind is not given. Raises SheetError if no row can be read."""
        if "name" not in self.columns:
            raise self.lack_of_names()
        body, reader = self.body, _RowReader(self, guess)
        if len(body) > MAX_ROWS:
            raise SheetError("too_many_rows", limit=MAX_ROWS)
        unread = (index for index, field in enumerate(self.columns) if field is None)
        reading = Reading([], [], [], [index for index in unread if any(row.cell(index) for row in body)])
        for row in body:
            if row.number in self.skipped:
                reader.skip(row)
                continue
            if reader.passes_over(row):
                reading.passed_rows.append(row.number)
                continue
            try:
                reading.found.append(reader.read(row))
            except SheetError as error:
                fault = Fault(row.number, reader.column, row.cell(reader.column), error.with_traceback(None))
                reading.faults.append(fault)
        return reading._replace(guessed=reader.guessed)


class _RowReader:
    """`column` is the one being read, so that a fault can be placed. `guessed` are the unknown categories."""

    def __init__(self, table: Table, guess: Guess | None) -> None:
        self._table, self._headings, self._scene = table, table.headings, ""
        self._header_words = list(map(cells.keyword, self._headings))
        self._name = self.column = table.columns.index("name")
        ragged = table.sheet.delimited and table.header is not None
        self._width = len(table.sheet.rows[table.header or 0].cells) if ragged else len(table.columns)
        # The stat comes first: it says which spell a "spell" is, and what a bare bonus is added to.
        mapped = [(index, field) for index, field in enumerate(table.columns) if field]
        self._fields = sorted(mapped, key=lambda pair: pair[1] != "stat")
        self._difficulty: int | None = None
        self._kinds = Kinds(table.category, table.kind, guess, {"icon", "die"} <= set(table.columns))
        self._is_wide = 2 * sum(sum(map(bool, row.cells)) > 1 for row in table.body) >= len(table.body)
        self._shouts = 2 * sum(row.cell(self._name).isupper() for row in table.body) > len(table.body)
        self.guessed: list[Fault] = []
        # Beside "30", "60%" is 60. Beside "0.3", which is how a workbook stores 30%, it is 0.6.
        weights = (row.cell(index) for index, field in mapped if field == "weight" for row in table.body)
        in_hundreds = any("%" not in text and (cells.find_weight(text) or 0) > 1 for text in weights)
        rolls = headings.roll_column(self._headings, table.body)
        self._is_rolled = rolls is not None
        roll = self._headings[rolls] if rolls is not None and table.columns[rolls] == "weight" else None
        self._cells = CellReader(table.subject, Fraction(1, 1 if in_hundreds else 100), roll)

    def skip(self, row: Row) -> None:
        """What the row says of its scene still holds for the rows below."""
        values: Values = {}
        for column, field in self._fields:
            if field in ("scene", "difficulty") and not cells.is_nothing(row.cell(column)):
                with suppress(SheetError):
                    self._cells.take(values, field, row.cell(column), "")
        self._follow_scene(values)

    def _follow_scene(self, values: Values) -> None:
        """A scene and its difficulty are often given once, beside the first of its rows."""
        scene = values.pop("scene", self._scene)
        self._difficulty = values.pop("difficulty", self._difficulty if scene == self._scene else None)
        self._scene = scene

    def passes_over(self, row: Row) -> bool:
        name = cells.keyword(row.cell(self._name))
        if name and name == self._header_words[self._name]:
            return all(cells.keyword(row.cell(i)) == self._header_words[i] for i, _ in self._fields)
        first = cells.keyword(next(filter(None, row.cells), ""))
        if _TOTAL.fullmatch(name or first):
            return not any(field == "kind" and row.cell(i) and i for i, field in self._fields)
        if self._begins_a_section(row):
            return True
        if self._is_rolled and (_ROLL_AGAIN.fullmatch(name) or cells.is_nothing(row.cell(self._name))):
            return all(not row.cell(i) or field in ("name", "weight") for i, field in self._fields)
        return not name and all(re.fullmatch(r"[-–—:=\s]*", row.cell(i)) for i, _ in self._fields)

    def _begins_a_section(self, row: Row) -> bool:
        """A lone cell that is marked as a title or names a category. It gives its kind to the rows below."""
        title, *others = list(filter(None, row.cells)) or [""]
        if others or not title or row is self._table.sheet.rows[-1]:
            return False
        if not (title.startswith(SECTION) or (self._is_wide and self._is_a_title(title, row))):
            return False
        inner = headings.category(title.strip("#-=*—: "))
        self._kinds = self._kinds._replace(headed=inner or self._table.category)
        return True

    def _is_a_title(self, text: str, row: Row) -> bool:
        if not row.cell(self._name):
            # Words in place of a roll or a number.
            return bool(row.cell(0)) and self._table.columns[0] != "scene" and not re.search("[0-9]", text)
        is_marked = text.endswith(":") or re.fullmatch(r"[-=*—]{2}.+[-=*—]{2}", text)
        is_loud = text.isupper() and not self._shouts
        return bool(is_marked or is_loud or (kinds.is_category(text) and not kinds.is_a_thing(text)))

    def read(self, row: Row) -> Found:
        for column in range(self._width, len(row.cells)):
            if row.cells[column] and not self._table.columns[column]:
                self.column = column
                raise SheetError("extra_cell")
        values: Values = {}
        for column, field in self._fields:
            self.column, text = column, row.cell(column)
            if cells.is_error(text):
                raise SheetError("formula" if text == UNCALCULATED else "error_cell")
            if text and (field == "name" or not cells.is_nothing(text)):
                self._cells.take(values, field, text, self._headings[column])
        if "name" not in values:
            self.column = self._name
            raise SheetError("no_name")
        self._follow_scene(values)
        copies, weight = values.pop("count", 1), values.pop("weight", None)
        has_uses, doubt = bool(values.keys() & {"uses", "charges"}), values.get("doubt")
        self.column = self._table.columns.index("kind") if doubt else self._name
        thing = (
            foe_of(values, self._kinds.is_an_export)
            if self._table.subject == "foes"
            else item_of(values, self._kinds)
        )
        if doubt == "kind":
            self.guessed.append(Fault(row.number, self.column, row.cell(self.column), SheetError("kind")))
        is_consumable = isinstance(thing, ItemSpec) and thing.kind == "consumable" and thing.uses == 1
        if copies > 1 and is_consumable and not has_uses:
            thing, copies = thing.but(uses=copies), 1
        if isinstance(thing, ItemSpec) and thing.charges is not None:
            # L6: things with charges don't stack.
            thing, copies = thing.but(uses=1), copies * thing.uses
        return Found(row.number, thing, copies, self._scene, self._difficulty, weight)
