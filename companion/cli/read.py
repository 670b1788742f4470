"""`companion read`: a line as the window's fields read it. Nothing is changed."""

import json
from typing import Any

from pydantic import BaseModel

from companion.exchange.library import Library, known_things
from companion.reading.conditions import read_condition
from companion.reading.fields import typed_items, typed_targets
from companion.reading.powers import read_power
from companion.text.powers import condition_sentence, power_sentence
from companion.text.reading import unread_note, will_make

_ALWAYS = {"name", "kind", "uses", "bonuses", "health", "attack", "die", "count", "effort"}


def fields_of(thing: BaseModel) -> dict[str, Any]:
    """As a script would give them."""
    usual = thing.model_dump(mode="json", include=_ALWAYS, exclude_none=True)
    return usual | thing.model_dump(mode="json", exclude_defaults=True, exclude={"id"})


def print_reading(what: str, text: str, as_json: bool) -> int:
    things: list[BaseModel] = []
    sentences, unread = [], []
    if what in ("items", "foes"):
        typed = (typed_items if what == "items" else typed_targets)(text, known_things(Library().things))
        things = [command.as_model() for command in typed.commands]
        sentences, unread = will_make(typed), typed.unread
    elif what == "power" and text.strip():
        power, unread = read_power(text)
        things, sentences = [power], [power_sentence(power, exact=True)]
    elif text.strip():
        condition, unread = read_condition(text)
        things, sentences = [condition], [condition_sentence(condition, exact=True)]
    if as_json:
        print(json.dumps({"read": list(map(fields_of, things)), "unread": unread}, ensure_ascii=False))
    else:
        print(*filter(None, [*sentences, unread_note(unread)]), sep="\n")
    return 0
