"""Spreadsheets in words: column names, the causes of faults, and the rows of an export."""

from collections.abc import Collection, Iterable, Sequence
from pathlib import Path

from companion.exchange.library import Spec, name_key
from companion.exchange.starter import starter_set
from companion.model.basics.values import STATS
from companion.model.state.item import KINDS, ItemSpec
from companion.model.state.scene import FoeSpec
from companion.reading.tables.delimited import write_text
from companion.reading.tables.grid import SheetError, Worksheet
from companion.reading.tables.headings import meaning
from companion.reading.tables.table import Fault, Reading, Table
from companion.storage.outputs import write_output
from companion.text.language import _, language, ngettext, pgettext
from companion.text.powers import power_sentence
from companion.text.words import kind_name, minus, stat_name

_LONGEST_QUOTE = 60
_MOST_LISTED = 12
# A list with no secrets can be handed to a player without so much as their heading.
_ONLY_IF_USED = ("secret", "lore", "refill", "max_charges", "ammo", "unknown", "ally")
Cell = str | int | None
Cells = list[Cell]


def field_name(field: str) -> str:
    if field in STATS:
        return stat_name(field)
    return {
        "name": pgettext("column", "Name"),
        "kind": pgettext("column", "Kind"),
        "die": pgettext("column", "Die"),
        "stat": pgettext("column", "Stat"),
        "bonuses": pgettext("column", "Bonuses"),
        "uses": pgettext("column", "Uses"),
        "charges": pgettext("column", "Charges"),
        "refill": pgettext("column", "Refill"),
        "max_charges": pgettext("column", "Max charges"),
        "ammo": pgettext("column", "Ammo"),
        "lore": pgettext("column", "Lore"),
        "unknown": pgettext("column", "Unidentified"),
        "ally": pgettext("column", "Ally"),
        "power": pgettext("column", "Power"),
        "damage": pgettext("column", "Damage"),
        "armor_class": pgettext("column", "Armor class"),
        "effect": pgettext("column", "Effect"),
        "actions": pgettext("column", "Actions"),
        "heals": pgettext("column", "Heals"),
        "secret": pgettext("column", "Secret"),
        "description": pgettext("column", "Description"),
        "icon": pgettext("column", "Icon"),
        "scene": pgettext("column", "Room"),
        "health": pgettext("column", "Health"),
        "attack": pgettext("column", "Attack"),
        "boss": pgettext("column", "Boss"),
        "count": pgettext("column", "Count"),
        "difficulty": _("Difficulty"),
        "weight": pgettext("column", "Chance"),
    }[field]


def _short(text: str) -> str:
    line = " ".join(text[: _LONGEST_QUOTE + 1].split())
    return line if len(line) <= _LONGEST_QUOTE else line[:_LONGEST_QUOTE] + "…"


def _listed(parts: Sequence[object], form: str = "{text}") -> str:
    listed = ", ".join(form.format(text=_short(str(part))) for part in parts[:_MOST_LISTED])
    return listed + ("…" if parts[_MOST_LISTED:] else "")


def _quoted(parts: Sequence[str]) -> str:
    return _listed(parts, _("“{text}”"))


def _stat_block_advice() -> str:
    return _("Stat blocks are not imported, but a foe can be typed or pasted as a line: “troll 30 +4 2d6”.")


def column_label(table: Table, column: int) -> str:
    """Its heading, or else its letter."""
    letters = (chr(ord("A") + column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)
    heading = "" if table.header is None else table.sheet.rows[table.header].cell(column)
    return _short(heading) or letters


def explain_sheet(error: SheetError) -> str:
    if error.code == "only_text":
        cause = _("There is no table here, only text: {places}.")
        return f"{cause.format(places=_quoted(error.params['places']))} {_stat_block_advice()}"
    params = dict(error.params)
    params["headings"] = _listed(params.get("headings", ()))
    params["allowed"] = ", ".join(f"d{sides}" for sides in params.get("allowed", ()))
    params["kinds"] = ", ".join(map(kind_name, KINDS)).lower()
    params["low"] = minus(params.get("low"))
    if "stat" in params:
        params["stat"] = stat_name(params["stat"])
    return _causes()[error.code].format(**params)


def _causes() -> dict[str, str]:
    return {
        "empty": _("The table is empty."),
        "no_rows": _("The table has headings but no rows."),
        "no_names": _("There is no column of names. Head one “Name”. The headings found: {headings}."),
        "only_foes": _("This is a table of foes, not items. Use “import foes”."),
        "only_items": _("This is a table of items, not foes. Use “import items”."),
        "too_large": _("The table is too large: the limit is {limit} MB, unpacked."),
        "too_many_rows": _("The table has too many rows: the limit is {limit}."),
        "too_many_cells": _("A Markdown page holds up to {limit} cells. Save the table as CSV or xlsx."),
        "too_many_columns": _("The table has too many columns: the limit is {limit}."),
        "other_format": _("This format can't be read. Save the table as xlsx, with no password, or as CSV."),
        "damaged": _("The workbook is damaged or cut off. Open it in Excel and save it again."),
        "encoding": _("The text's encoding can't be read. Save the table as xlsx or as CSV UTF-8."),
        "not_that_encoding": _("The file is not in {encoding}."),
        "open_quote": _("Row {row}: a quotation mark is never closed."),
        "long_cell": _("Row {row}: a cell is far too long."),
        "no_name": _("the name is missing"),
        "extra_cell": _("there are more cells than headings; put text that holds a separator in quotes"),
        "error_cell": _(
            "the cell holds a formula's error; text that begins with + needs an apostrophe first"
        ),
        "formula": _("the formula has no saved result; open the file in Excel and save it"),
        "number": _("a whole number from {low} to {high} is expected"),
        "die": _("the die must be one of {allowed}, or dice such as 2d6+1"),
        "date": _(
            "Excel turned this into a date; write {dice} if it is a die, or else '{span} with the apostrophe"
        ),
        "attack": _("a bonus is expected, such as +4 or “bite +4, d6”"),
        "kind": _("the kind must be one of: {kinds}"),
        "which_spell": _("say which: “int spell” or “wis spell”"),
        "stat": _("there is no such stat"),
        "bonuses": _("write bonuses like “+1 Strength, Armor −2”"),
        "bonus_twice": _("two different bonuses are given for one stat ({stat})"),
        "healing": _("dice or a number are expected, such as d6+1"),
        "weight": _("a chance above zero is expected, such as 3, 25% or 1/6"),
        "refill": _("“rest” or “room” is expected"),
        "consumable_refill": _("a consumable has no charges to refill"),
        "needs_refill": _("a maximum of charges needs a refill: “rest” or “room”"),
        "yes_or_no": _("“yes” or “no” is expected"),
        "icon": _("this is not an icon's name"),
        "too_long": _("too long; the limit in characters is {limit}"),
    }


def _on_sheet(table: Table, text: str) -> str:
    return f"[{_short(table.sheet.name)}] {text}" if table.sheet.name else text


def explain_fault(table: Table, fault: Fault) -> str:
    place = _("Row {row}, column “{column}”")
    where = place.format(row=fault.row, column=column_label(table, fault.column))
    quoted = f" ({_short(fault.text)})" if fault.text else ""
    return _on_sheet(table, f"{where}{quoted}: {explain_sheet(fault.error)}.")


def left_out(table: Table, reading: Reading) -> list[str]:
    """What an import leaves out, so that nothing is dropped silently."""
    notes = []
    if reading.unread_columns:
        columns = _listed([column_label(table, column) for column in reading.unread_columns])
        notes.append(_("Columns left out: {columns}.").format(columns=columns))
    above = [row.number for row in table.sheet.rows[: table.header or 0]]
    if rows := above + reading.passed_rows:
        note = _("Left out as titles, totals or blanks: {rows}.")
        notes.append(note.format(rows=_row_numbers(rows)))
    if unknown := list(dict.fromkeys(cell.text for cell in reading.guessed)):
        notes.append(_("Unknown categories, so the kind is guessed: {names}.").format(names=_listed(unknown)))
    if reading.found and not any(map(meaning, table.headings)):
        note = _("No heading is known, so the names are taken from column {column}.")
        notes.append(note.format(column=column_label(table, table.columns.index("name"))))
    if table.skipped:
        note = _("Skipped by you: {rows}.")
        notes.append(note.format(rows=_row_numbers(sorted(table.skipped))))
    return [_on_sheet(table, note) for note in notes]


def file_notes(sheet: Worksheet, has_rows: bool) -> list[str]:
    """What is left out of the whole file that the sheet is from. `has_rows` if anything in it was read."""
    notes = []
    if sheet.text_outside:
        note = _("Text outside tables is left out: {places}.").format(places=_quoted(sheet.text_outside))
        notes.append(note if has_rows else f"{note} {_stat_block_advice()}")
    if sheet.unchecked_formulas:
        notes.append(
            _(
                "A formula with an error or no saved result reads here as an empty cell or 0. "
                "To have such cells named, save the file as an ordinary xlsx."
            )
        )
    return notes


def _row_numbers(rows: Sequence[int]) -> str:
    text = _("rows {numbers}") if rows[1:] else _("row {numbers}")
    return text.format(numbers=_listed(rows))


def more_faults(count: int) -> str:
    return ngettext("And {n} more row with a fault.", "And {n} more rows with faults.", count).format(n=count)


def of_no_use(table: Table, fields: Collection[str]) -> list[str]:
    """A note on the columns that are read, but that the chosen destination has no place for."""
    labels = [column_label(table, column) for column, field in enumerate(table.columns) if field in fields]
    note = _("Columns not used in this destination: {columns}.")
    return [_on_sheet(table, note.format(columns=_listed(labels)))] if labels else []


def namesake_notes(own: Sequence[Spec], things: Sequence[Spec]) -> list[str]:
    """What saving `things` does to a library that has `own` entries, and to the starter set."""
    keys = set(map(name_key, things))
    unhidden = keys - set(map(name_key, own))
    starters = (thing for thing in starter_set(language()) if isinstance(thing, ItemSpec | FoeSpec))
    notes = {
        _("Your library's entries that will be replaced ({count}): {names}."): [
            thing.name for thing in own if name_key(thing) in keys
        ],
        _("Starter entries that will be hidden by their namesakes ({count}): {names}."): [
            thing.name for thing in starters if name_key(thing) in unhidden
        ],
    }
    return [note.format(count=len(names), names=_listed(names)) for note, names in notes.items() if names]


def encoding_note(encoding: str) -> str:
    return _("The text is read as {encoding}.").format(encoding=encoding)


def sheet_left_out(table: Table) -> str:
    return _("The sheet “{name}” is left out.").format(name=_short(table.sheet.name))


def _yes(is_so: bool) -> str | None:
    return _("yes") if is_so else None


def _item_cells(item: ItemSpec) -> dict[str, Cell]:
    refills = {"rest": pgettext("refill", "rest"), "scene": pgettext("refill", "room")}
    return {
        "name": item.name,
        "kind": kind_name(item.kind),
        "die": item.die and f"d{item.die}",
        "stat": item.stat and stat_name(item.stat),
        **{stat: item.bonuses.get(stat) or None for stat in STATS},
        "uses": item.uses if item.uses > 1 else None,
        "charges": item.charges,
        "refill": item.refill and refills[item.refill],
        "max_charges": item.max_charges,
        "ammo": item.ammo,
        "heals": item.heals,
        "power": power_sentence(item.power, exact=True) if item.power else None,
        "description": item.description,
        "lore": item.lore,
        "icon": item.icon,
        "secret": item.secret,
        "unknown": _yes(item.unknown),
    }


def _foe_cells(foe: FoeSpec) -> dict[str, Cell]:
    return {
        "name": foe.name,
        "health": foe.health,
        "attack": foe.attack,
        "die": f"d{foe.die}",
        "damage": foe.damage,
        "boss": _yes(foe.boss),
        "ally": _yes(foe.ally),
        "actions": None if foe.actions == 1 else foe.actions,
        "power": "\n".join(power_sentence(power, exact=True) for power in foe.powers),
        "description": foe.description,
        "lore": foe.lore,
        "icon": foe.icon,
    }


def _under_headings(fields: Iterable[str], rows: Sequence[dict[str, Cell]]) -> list[Cells]:
    shown = [field for field in fields if field not in _ONLY_IF_USED or any(row[field] for row in rows)]
    headings: Cells = list(map(field_name, shown))
    return [headings, *([row[field] for field in shown] for row in rows)]


def _item_rows(items: Sequence[ItemSpec]) -> list[Cells]:
    # An empty export still has its headings, to be filled in.
    return _under_headings(_item_cells(ItemSpec(name="?")), list(map(_item_cells, items)))


def _foe_rows(foes: Sequence[FoeSpec]) -> list[Cells]:
    return _under_headings(_foe_cells(foes[0]), list(map(_foe_cells, foes)))


def export_things(path: Path, things: Sequence[ItemSpec | FoeSpec]) -> None:
    """A workbook with a sheet each for items and foes or, if `path` ends in .csv, one table of either."""
    items = [thing for thing in things if isinstance(thing, ItemSpec)]
    foes = [thing for thing in things if isinstance(thing, FoeSpec)]
    sheets = {pgettext("sheet", "Items"): _item_rows(items)} if items or not foes else {}
    if foes:
        sheets[pgettext("sheet", "Foes")] = _foe_rows(foes)
    if path.suffix.lower() == ".csv":
        (rows,) = sheets.values()
        # Excel splits at the list separator of the system's language.
        write_output(path, write_text(rows, ";" if language() == "ru" else ","))
    else:
        from companion.exchange.sheets.xlsx_writer import write_workbook

        write_output(path, write_workbook(sheets))
