"""Commands as JSON, as scripts and phones send them."""

import json
from functools import cache
from importlib import import_module
from typing import Any, cast

from companion.model.basics.refusal import Refusal, refusing_invalid
from companion.model.log.event import AboutAStep, Event
from companion.model.rules import MODULES
from companion.model.rules.play import Command


@cache
def command_types() -> dict[str, type[Command]]:
    members = (member for name in MODULES for member in vars(import_module(name)).values())
    return {
        kind.do: kind for kind in members if isinstance(kind, type) and issubclass(kind, Command) and kind.do
    }


def wrong(place: str, problem: str) -> Refusal:
    return Refusal("invalid", place=place, problem=problem, limits={})


def parse_command(fields: dict[str, Any]) -> Command:
    """The command that `do` names, made from the other fields."""
    name = fields.get("do")
    kind = command_types().get(name) if isinstance(name, str) else None
    if kind is None:
        raise wrong("do", "missing" if name is None else "unknown_command")
    with refusing_invalid():
        # Strict validation takes a list for a tuple only from JSON text.
        text = json.dumps({key: fields[key] for key in fields if key != "do"})
        return cast(Command, kind.model().model_validate_json(text))


def answer_of(event: Event) -> dict[str, Any]:
    """An event as a script is told of it. An undo tells of the event that it takes back."""
    record = event.record()
    while isinstance(event, AboutAStep) and event.first:
        event = event.first
    data = {key: value for key, value in record.data.items() if key not in event.log_only}
    return {"code": record.code, "data": data}
