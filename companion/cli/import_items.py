"""`companion import items`: all of a spreadsheet's items, or none."""

import json
import sys
from pathlib import Path

from companion.cli.run import open_or_create, tell_notices
from companion.exchange.sheets.files import read_sheets
from companion.model.basics.dice import Dice
from companion.model.rules.gear import AddItems
from companion.model.rules.play import resolve
from companion.model.state.campaign import Campaign
from companion.model.state.item import ItemSpec
from companion.reading.tables.grid import SheetError, Worksheet
from companion.reading.tables.table import Table
from companion.session.game import Game
from companion.text.language import _
from companion.text.spreadsheets import (
    encoding_note,
    explain_fault,
    explain_sheet,
    left_out,
    more_faults,
    sheet_left_out,
)
from companion.text.things import item_summary

_MOST_FAULTS = 50


def import_items(file: Path, campaign: Path | None, as_json: bool, encoding: str | None) -> int:
    try:
        items, faults, notes = _read(read_sheets(file, encoding))
    except SheetError as error:
        items, faults, notes = [], [explain_sheet(error)], []
    if faults:
        rest = [more_faults(len(faults) - _MOST_FAULTS)] if faults[_MOST_FAULTS:] else []
        print(*faults[:_MOST_FAULTS], *rest, _("Nothing is imported."), sep="\n", file=sys.stderr)
        return 2
    for note in notes:
        print(note, file=sys.stderr)
    if campaign:
        _stash(AddItems(items=tuple(items)), campaign)
    if as_json:
        always = {"name", "kind", "die", "bonuses"}
        rows = [item.model_dump(include=always) | item.model_dump(exclude_defaults=True) for item in items]
        print(json.dumps(rows, ensure_ascii=False, sort_keys=True))
    else:
        print("\n".join(f"{item.name}: {item_summary(item)}" for item in items))
    return 0


def _read(sheets: list[Worksheet]) -> tuple[list[ItemSpec], list[str], list[str]]:
    """The items of every visible sheet, the faults, and notes on what is left out."""
    tables = [Table.of(sheet) for sheet in sheets]
    items: list[ItemSpec] = []
    faults: list[str] = []
    notes: list[str] = []
    # Unicode proves itself, while a code page is a guess.
    if sheets[0].encoding and not sheets[0].encoding.upper().startswith("UTF"):
        hint = _("If the letters look wrong, name another with --encoding.")
        print(encoding_note(sheets[0].encoding), hint, file=sys.stderr)
    for table in tables:
        if table.is_recognized and table.subject == "items" and not table.sheet.hidden:
            # A row is one item here. Left out, these columns are reported.
            table.leave_out("count", "scene", "difficulty")
            reading = table.read()
            items += (found.thing for found in reading.found if isinstance(found.thing, ItemSpec))
            faults += (explain_fault(table, fault) for fault in reading.faults)
            notes += left_out(table, reading)
        else:
            notes.append(sheet_left_out(table))
    if items or faults:
        return items, faults, notes
    if known := next((table for table in tables if table.is_recognized), None):
        raise SheetError("only_foes" if known.subject == "foes" else "no_rows")
    raise tables[0].lack_of_names()


def _stash(command: AddItems, path: Path) -> None:
    # Tried first, so that a refused import leaves no new campaign behind.
    resolve(Campaign(), command, Dice())
    with open_or_create(path) as file:
        game = Game(file.campaign, file.last_entry_number)
        entry = game.apply(command)
        file.back_up("import")
        file.save(game.campaign, [entry])
        tell_notices(file)
