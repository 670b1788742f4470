"""`companion import items` and `import foes`: all of a spreadsheet's rows, or none."""

import json
import sys
from argparse import Namespace
from pathlib import Path
from typing import Any

from companion.cli.run import import_session
from companion.exchange.sheets.files import read_sheets
from companion.exchange.sheets.placing import into_scene, refuse_many_copies, whole_weights
from companion.model.rules.gear import AddItems
from companion.model.rules.play import Command
from companion.model.state.item import ItemSpec, Kind
from companion.reading.tables.grid import SheetError, Worksheet
from companion.reading.tables.headings import Subject, chance_column, subject_of
from companion.reading.tables.table import Found, Reading, Table
from companion.session.dungeons import bring_in
from companion.text.language import _
from companion.text.reading import foe_sentence
from companion.text.spreadsheets import (
    encoding_note,
    explain_fault,
    explain_sheet,
    file_notes,
    left_out,
    more_faults,
    sheet_left_out,
)
from companion.text.things import item_summary

_MOST_FAULTS = 50
_ALWAYS = {"name", "kind", "die", "bonuses", "health", "attack"}


def import_table(arguments: Namespace) -> int:
    sheets: list[Worksheet] = []
    try:
        sheets = read_sheets(arguments.file, arguments.encoding)
        # Unicode proves itself, while a code page is a guess.
        if sheets[0].encoding and not sheets[0].encoding.upper().startswith("UTF"):
            hint = _("If the letters look wrong, name another with --encoding.")
            print(encoding_note(sheets[0].encoding), hint, file=sys.stderr)
        rows, faults, notes = _read(sheets, arguments.what, arguments.kind)
    except SheetError as error:
        rows, faults, notes = [], [explain_sheet(error)], []
    if sheets:
        for note in file_notes(sheets[0], has_rows=bool(rows)):
            print(note, file=sys.stderr)
    if faults:
        rest = [more_faults(len(faults) - _MOST_FAULTS)] if faults[_MOST_FAULTS:] else []
        print(*faults[:_MOST_FAULTS], *rest, _("Nothing is imported."), sep="\n", file=sys.stderr)
        return 2
    for note in notes:
        print(note, file=sys.stderr)
    rows = _one_to_a_slot(rows)
    if arguments.campaign:
        items = tuple(row.thing for row in rows if isinstance(row.thing, ItemSpec))
        _bring_in(AddItems(items=items) if items else into_scene(rows, None), arguments.campaign)
    if arguments.json:
        weights = whole_weights([row.weight for row in rows])
        print(json.dumps(list(map(_fields, rows, weights)), ensure_ascii=False, sort_keys=True))
    else:
        print("\n".join(map(_in_words, rows)))
    return 0


def _one_to_a_slot(rows: list[Found]) -> list[Found]:
    """An item has copies here only if it has charges, and its row gave a stack of it."""
    refuse_many_copies([row for row in rows if row.copies > 1])
    return [row for row in rows for _copy in range(row.copies if isinstance(row.thing, ItemSpec) else 1)]


def _fields(row: Found, weight: int) -> dict[str, Any]:
    fields = row.thing.model_dump(include=_ALWAYS) | row.thing.model_dump(exclude_defaults=True)
    if isinstance(row.thing, ItemSpec):
        return fields | ({"weight": weight} if row.weight else {})
    return fields | {"count": row.copies}


def _in_words(row: Found) -> str:
    thing = row.thing
    return (
        f"{thing.name}: {item_summary(thing, whole=True)}"
        if isinstance(thing, ItemSpec)
        else foe_sentence(thing, row.copies, exact=False)
    )


def _read(
    sheets: list[Worksheet], subject: Subject, kind: Kind | None
) -> tuple[list[Found], list[str], list[str]]:
    """The rows of every visible sheet that holds the `subject`, the faults, and notes on what is left out."""
    tables = [Table.of(sheet) for sheet in sheets]
    if not any(table.subject == subject and table.is_recognized for table in tables):
        tables = [table if subject_of(table.headings) else Table.of(table.sheet, subject) for table in tables]
    # A sheet with no known heading is taken only where there is no other, since it may be notes.
    usable = [table for table in tables if table.is_recognized] or [
        one for one in tables if "name" in one.columns
    ][:1]
    rows: list[Found] = []
    faults: list[str] = []
    notes: list[str] = []
    asks = False
    for table in tables:
        if not any(table is one for one in usable) or table.subject != subject or table.sheet.hidden:
            notes.append(sheet_left_out(table))
            continue
        table.kind = kind
        reading = _read_table(table)
        rows += reading.found
        asks |= reading.asks_which_spell
        # A list of spells asks once, at its first row.
        spells = [fault for fault in reading.faults if fault.error.code == "which_spell"][:1]
        others = [fault for fault in reading.faults if fault.error.code != "which_spell"]
        faults += (explain_fault(table, fault) for fault in sorted(spells + others, key=lambda one: one.row))
        notes += left_out(table, reading)
    if asks:
        faults.insert(0, _("The table has spells. Say which they are: --kind int_spell or --kind wis_spell."))
    if rows or faults:
        return rows, faults, notes
    if usable:
        raise SheetError("no_rows" if usable[0].subject == subject else f"only_{usable[0].subject}")
    raise tables[0].lack_of_names()


def _read_table(table: Table) -> Reading:
    # A row is one item here. Left out, these columns are reported.
    table.leave_out("scene", "difficulty", *(["count"] if table.subject == "items" else []))
    column = chance_column(table.headings, table.body)
    if table.subject == "items" and column is not None and not table.columns[column]:
        table.assign(column, "weight")
        reading = table.read()
        # The stash has no use for chances, so one that can't be read stops nothing.
        if not any(fault.error.code == "weight" for fault in reading.faults):
            return reading
        table.leave_out("weight")
    return table.read()


def _bring_in(command: Command, path: Path) -> None:
    with import_session(path, command) as session:
        bring_in(session, command, {})
