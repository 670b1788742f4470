"""A sheet whose columns have meanings, read row by row into items or foes."""

import dataclasses
import re
from collections.abc import Callable
from contextlib import suppress
from fractions import Fraction
from typing import Any, NamedTuple, Self

from companion.model.basics.values import (
    DAMAGE_DICE,
    FOE_DICE,
    MAX_AMOUNT,
    MAX_BONUS,
    MAX_DIFFICULTY,
    MAX_NAME,
    MAX_PILE,
    MAX_TARGETS,
    MAX_TEXT,
    STATS,
    Stat,
)
from companion.model.state.item import ItemSpec
from companion.model.state.scene import MAX_ACTIONS, FoeSpec
from companion.reading.powers import read_power
from companion.reading.tables import cells, headings, kinds
from companion.reading.tables.grid import MAX_ROWS, UNCALCULATED, Row, SheetError, Worksheet
from companion.reading.tables.headings import Subject

_TOTAL = re.compile(r"итого?|всего|(?:grand )?totals?")
Guess = Callable[[str], ItemSpec]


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
    """A row that is not skipped is found, at fault, or passed over as a total, a header or a blank."""

    found: list[Found]
    faults: list[Fault]
    passed_rows: list[int]
    unread_columns: list[int]


@dataclasses.dataclass
class Table:
    """`header` is an index into the sheet's rows; `columns` holds each column's field, or None.

    `skipped` holds the numbers of the rows that the user has chosen to do without.
    """

    sheet: Worksheet
    header: int | None
    subject: Subject
    columns: list[str | None]
    skipped: set[int] = dataclasses.field(default_factory=set)

    @classmethod
    def of(cls, sheet: Worksheet, subject: Subject | None = None, header: int | None = None) -> Self:
        table = cls(sheet, headings.find_header(sheet.rows) if header is None else header, "items", [])
        table.subject = subject or headings.subject_of(table.headings)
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
        return self.header is not None and "name" in self.columns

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
        return reading


class _RowReader:
    """`column` is the one being read, so that a fault can be placed."""

    def __init__(self, table: Table, guess: Guess | None) -> None:
        self._table, self._guess = table, guess
        self._headings, self._scene = table.headings, ""
        self._header_words = list(map(cells.keyword, self._headings))
        self._name = self.column = table.columns.index("name")
        ragged = table.sheet.delimited and table.header is not None
        self._width = len(table.sheet.rows[table.header or 0].cells) if ragged else len(table.columns)
        # The stat comes first: it says which spell a "spell" is, and what a bare bonus is added to.
        mapped = [(index, field) for index, field in enumerate(table.columns) if field]
        self._fields = sorted(mapped, key=lambda pair: pair[1] != "stat")
        self._difficulty: int | None = None
        # Beside "30", "60%" is 60. Beside "0.3", which is how a workbook stores 30%, it is 0.6.
        weights = (row.cell(index) for index, field in mapped if field == "weight" for row in table.body)
        in_hundreds = any("%" not in text and (cells.find_weight(text) or 0) > 1 for text in weights)
        self._percent = Fraction(1, 1 if in_hundreds else 100)

    def skip(self, row: Row) -> None:
        """What the row says of its scene still holds for the rows below."""
        values: dict[str, Any] = {}
        for column, field in self._fields:
            if field in ("scene", "difficulty") and not cells.is_nothing(row.cell(column)):
                with suppress(SheetError):
                    self._take(values, field, row.cell(column))
        self._follow_scene(values)

    def _follow_scene(self, values: dict[str, Any]) -> None:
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
        return not name and all(re.fullmatch(r"[-–—:=\s]*", row.cell(i)) for i, _ in self._fields)

    def read(self, row: Row) -> Found:
        for column in range(self._width, len(row.cells)):
            if row.cells[column] and not self._table.columns[column]:
                self.column = column
                raise SheetError("extra_cell")
        values: dict[str, Any] = {}
        for column, field in self._fields:
            self.column, text = column, row.cell(column)
            if cells.is_error(text):
                raise SheetError("formula" if text == UNCALCULATED else "error_cell")
            if text and (field == "name" or not cells.is_nothing(text)):
                self._take(values, field, text)
        if "name" not in values:
            self.column = self._name
            raise SheetError("no_name")
        self._follow_scene(values)
        copies, weight = values.pop("count", 1), values.pop("weight", None)
        has_uses = "uses" in values
        thing = FoeSpec(**values) if self._table.subject == "foes" else self._item(values)
        is_consumable = isinstance(thing, ItemSpec) and thing.kind == "consumable" and thing.uses == 1
        if copies > 1 and is_consumable and not has_uses:
            thing, copies = thing.but(uses=copies), 1
        return Found(row.number, thing, copies, self._scene, self._difficulty, weight)

    def _item(self, values: dict[str, Any]) -> ItemSpec:
        if values.pop("stat_is_bonus", False) or values.get("stat") == "armor":
            del values["stat"]
        if values.get("kind") == "consumable" and "charges" in values:
            values["uses"] = values.pop("charges")
        values["bonuses"] = {stat: bonus for stat, bonus in values.get("bonuses", {}).items() if bonus}
        if self._guess and "kind" not in values:
            values = self._guess(values.pop("name")).spec_fields() | values
        return ItemSpec(**values)

    def _take(self, values: dict[str, Any], field: str, text: str) -> None:
        match field:
            case "name" | "scene":
                values[field] = _within(" ".join(text.split()), MAX_NAME)
            case "description":
                heading = self._headings[self.column]
                line = text if headings.meaning(heading) == field or not heading else f"{heading}: {text}"
                values[field] = _within(f"{values.get(field, '')}\n{line}".strip(), MAX_TEXT)
            case "kind":
                values[field] = kinds.read_kind(text, values.get("stat"))
            case "die":
                if sides := cells.read_die(text, FOE_DICE if self._table.subject == "foes" else DAMAGE_DICE):
                    values[field] = sides
            case "stat":
                values[field] = cells.read_stat(text)
            case "bonuses":
                _take_bonuses(values, text)
            case "health":
                values[field] = cells.read_whole(text, 1, MAX_AMOUNT)
            case "power" if self._table.subject == "foes":
                values["powers"] = tuple(read_power(line).spec for line in text.splitlines())
            case "power":
                values[field] = read_power(text).spec
            case "actions":
                values[field] = cells.read_whole(text, 0, MAX_ACTIONS)
            case "uses" | "charges":
                values[field] = cells.read_count(text, MAX_AMOUNT)
            case "count":
                values[field] = cells.read_count(
                    text, MAX_TARGETS if self._table.subject == "foes" else MAX_PILE
                )
            case "difficulty":
                values[field] = cells.read_whole(text, 1, MAX_DIFFICULTY)
            case "weight":
                values[field] = cells.find_weight(text, self._percent)
                if values[field] is None:
                    raise SheetError("weight")
            case "attack":
                values[field] = cells.read_whole(text, -MAX_BONUS, MAX_BONUS)
            case "heals":
                values[field] = cells.read_healing(text)
            case "boss":
                values[field] = cells.read_yes(text)
            case "icon":
                if not headings.ICON.fullmatch(text):
                    raise SheetError("icon")
                values[field] = text
            case _:
                _add_bonus(values, STATS[STATS.index(field)], cells.read_whole(text, -MAX_BONUS, MAX_BONUS))


def _take_bonuses(values: dict[str, Any], text: str) -> None:
    number = cells.find_whole(text)
    if number and "stat" in values:
        _add_bonus(values, values["stat"], cells.read_whole(text, -MAX_BONUS, MAX_BONUS))
        values["stat_is_bonus"] = True
    elif number != 0:
        for stat, bonus in cells.read_bonuses(text):
            _add_bonus(values, stat, bonus)


def _add_bonus(values: dict[str, Any], stat: Stat, bonus: int) -> None:
    if bonus and values.setdefault("bonuses", {}).setdefault(stat, bonus) != bonus:
        raise SheetError("bonus_twice", stat=stat)


def _within(text: str, limit: int) -> str:
    if len(text) > limit:
        raise SheetError("too_long", limit=limit)
    return text
