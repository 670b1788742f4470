"""A step as a line of the history. Its two states are kept as the patches between them."""

import json
from typing import Any

from pydantic_core import to_json

from companion.model.basics.dice import DieLabel, Sum, Throw
from companion.model.basics.odds import Cause, Contest, Odds
from companion.model.basics.refusal import Refusal
from companion.model.log.entry import Entry
from companion.model.rules.play import Batch, Command
from companion.model.state.campaign import Campaign
from companion.session.patch import difference, patched
from companion.session.step import SameAsBefore, Step, TakeBack, Unplayable

# What reading a step raises if another version wrote it.
ODD_STEP = (AttributeError, LookupError, RecursionError, TypeError, ValueError)


def dump_step(step: Step) -> bytes:
    """A take-back's line holds the steps that it played again, but not what older lines already hold."""
    fields = _fields(step) | {
        "forth": difference(step.before, step.after),
        "replayed": list(map(_fields, step.replayed)),
    }
    return to_json({key: value for key, value in fields.items() if value})


def _fields(step: Step) -> dict[str, Any]:
    fields = {
        "entry": step.entry.model_dump(mode="json", exclude_defaults=True),
        "faces": [[int(face)] if isinstance(face, Sum) else face for face in step.faces],
        "spare": step.spare,
        "former": step.former,
        "back": difference(step.after, step.before),
        "odds": step.odds,
        "unused": step.unused,
    }
    if not step.is_same_as_before:
        fields |= {"command": _command_fields(step.command), "ids": step.ids}
    return {key: value for key, value in fields.items() if value}


def _command_fields(command: Command) -> dict[str, Any]:
    if isinstance(command, Batch):
        return {"batch": list(map(_command_fields, command.commands))}
    if isinstance(command, TakeBack):
        return {"origin": command.origin}
    return command.as_script()


def _command(fields: dict[str, Any]) -> Command:
    from companion.model.rules.script import parse_command

    if "do" in fields:
        try:
            return parse_command(fields)
        except Refusal:
            return Unplayable()
    if "batch" in fields:
        return Batch(commands=tuple(map(_command, fields["batch"])))
    return TakeBack(origin=fields["origin"])


def entry_in(line: bytes) -> Entry:
    return _entry(json.loads(line))


def _entry(fields: dict[str, Any]) -> Entry:
    return Entry.model_validate_json(to_json(fields["entry"]))


def step_that_led_to(after: Campaign, line: bytes) -> Step:
    return _step_to(after, json.loads(line))


def step_that_follows(before: Campaign, line: bytes) -> Step:
    fields = json.loads(line)
    return _step(before, patched(before, fields.get("forth", {})), fields)


def _step_to(after: Campaign, fields: dict[str, Any]) -> Step:
    return _step(patched(after, fields.get("back", {})), after, fields)


def _step(before: Campaign, after: Campaign, fields: dict[str, Any]) -> Step:
    replayed: list[Step] = []
    for one in reversed(fields.get("replayed", ())):
        replayed.append(_step_to(replayed[-1].before if replayed else after, one))
    return Step(
        before,
        after,
        command=_command(fields["command"]) if "command" in fields else SameAsBefore(),
        faces=tuple(Sum(face[0]) if isinstance(face, list) else face for face in fields.get("faces", ())),
        ids=tuple(fields.get("ids", ())),
        entry=_entry(fields),
        spare=tuple(fields.get("spare", ())),
        odds=tuple((DieLabel(*label), _odds(*odds)) for label, odds in fields.get("odds", ())),
        unused=tuple(
            Throw(DieLabel(*label), tuple(sides), face) for label, sides, face in fields.get("unused", ())
        ),
        former=tuple(fields.get("former", ())),
        replayed=tuple(reversed(replayed)),
        is_same_as_before="command" not in fields,
    )


def _odds(contest: list[Any], causes: list[list[Any]], easy: bool, hard: bool) -> Odds:
    return Odds(Contest(*contest), tuple(Cause(*cause) for cause in causes), easy, hard)
