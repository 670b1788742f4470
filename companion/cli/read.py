"""`companion read`: a line as the window's fields read it. Nothing is changed."""

import json
from collections.abc import Sequence
from typing import Any

from pydantic import BaseModel

from companion.exchange.library import Library, known_things
from companion.model.state.item import ItemSpec
from companion.reading.conditions import read_condition
from companion.reading.draft import Read, unread_in
from companion.reading.fields import adding
from companion.reading.foe_rules import Opponent
from companion.reading.foes import read_foes
from companion.reading.items import read_items, stacks
from companion.reading.known import Known
from companion.reading.powers import read_power
from companion.text.reading import sentence_for, unread_note

_ALWAYS = {"name", "kind", "uses", "bonuses", "health", "attack", "die", "count", "effort"}


def fields_of(thing: BaseModel) -> dict[str, Any]:
    """As a script would give them."""
    usual = thing.model_dump(mode="json", include=_ALWAYS, exclude_none=True)
    return usual | thing.model_dump(mode="json", exclude_defaults=True, exclude={"id"})


def things_of(read: Read[Any]) -> list[dict[str, Any]]:
    """A count that is dice stays text, and a timer names what it ends with."""
    spec, count = read.spec, read.copies if isinstance(read.copies, int) else 1
    if isinstance(spec, Opponent):
        things = [fields_of(command.as_model()) for command in adding(spec, count)]
        if spec.ends_with:
            things[0]["ends_with"] = spec.ends_with
    else:
        things = list(map(fields_of, stacks(spec, count) if isinstance(spec, ItemSpec) else [spec]))
    if isinstance(read.copies, str):
        things[0]["uses" if isinstance(spec, ItemSpec) else "count"] = read.copies
    return things


def read_as(what: str, text: str, known: Known) -> Sequence[Read[Any]]:
    if what == "items":
        return read_items(text, known.item)
    if what == "foes":
        return read_foes(text, known.foe)
    if not text.strip():
        return []
    return [read_power(text) if what == "power" else read_condition(text)]


def answer_for(reads: Sequence[Read[Any]]) -> dict[str, list[Any]]:
    return {
        "read": [thing for read in reads for thing in things_of(read)],
        "unread": unread_in(reads),
    }


def print_reading(what: str, text: str, as_json: bool) -> int:
    reads = read_as(what, text, known_things(Library().things if what in ("items", "foes") else ()))
    answer = answer_for(reads)
    if as_json:
        print(json.dumps(answer, ensure_ascii=False))
    else:
        print(*filter(None, [*map(sentence_for, reads), unread_note(answer["unread"])]), sep="\n")
    return 0
