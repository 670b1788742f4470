"""`companion run`: commands in and answers out, one JSON object to a line."""

import errno
import json
import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, nullcontext
from pathlib import Path
from typing import Any

from companion.cli.script_lines import parse_line, script_lines
from companion.model.basics.dice import Dice
from companion.model.basics.refusal import Refusal
from companion.model.basics.values import MAX_NAME
from companion.model.log.entry import Entry
from companion.model.questions.show import show_table
from companion.model.rules.play import Command
from companion.model.rules.script import answer_of, parse_command, wrong
from companion.model.state.campaign import Campaign
from companion.session.replay import Replay
from companion.session.saving import SavedAtOnce
from companion.session.session import Session, require_possible
from companion.storage.campaign_file import CampaignFile
from companion.storage.error_log import record_error
from companion.storage.errors import StorageError
from companion.text.refusals import explain
from companion.text.storage import explain_notice, explain_script_line, explain_surprise

# What the session does itself, with the fields of each.
_OWN_FIELDS = {"show": (), "undo": ("past",), "redo": ("past",), "take_back": ("entry", "drop", "past")}


def run_script(source: str, campaign: Path | None) -> int:
    """`source` is a file's path, or `-` for standard input. Raises StorageError for an unusable file."""
    with ExitStack() as stack:
        lines = stack.enter_context(script_lines(source))
        session = stack.enter_context(script_session(campaign))
        if file := session.saving.file:
            file.back_up_opening()
            tell_notices(file)
        for line in lines:
            _send(_answer(line, session))
    return 0


@contextmanager
def script_session(path: Path | None) -> Iterator[Session]:
    """Each change is saved before it is answered. With no path nothing is stored."""
    file = open_or_create(path) if path else None
    with file or nullcontext():
        yield Session(file.campaign, SavedAtOnce(file)) if file else Session(Campaign())


@contextmanager
def import_session(path: Path | None, command: Command) -> Iterator[Session]:
    """The `command` is tried first, so that a refused import leaves no new campaign behind."""
    if path and not os.path.lexists(path):
        require_possible(_new_campaign(path), command)
    with script_session(path) as session:
        yield session
        if session.saving.file:
            tell_notices(session.saving.file)


def open_or_create(path: Path) -> CampaignFile:
    if os.path.lexists(path):
        return CampaignFile.open(path)
    return CampaignFile.create(path, _new_campaign(path))


def _new_campaign(path: Path) -> Campaign:
    return Campaign(name=path.stem.encode(errors="replace").decode()[:MAX_NAME])


def _answer(line: str, session: Session) -> dict[str, Any]:
    try:
        fields = parse_line(line)
    except StorageError as error:
        return {"ok": False, "refused": "invalid", "message": explain_script_line(error)}
    try:
        entry = _perform(fields, session)
    except Refusal as refusal:
        return {"ok": False, "refused": refusal.code, "message": explain(refusal)}
    except StorageError:
        raise
    except Exception as error:  # The state is replaced only by a command that ends, so play can go on.
        return {"ok": False, "refused": "error", "message": explain_surprise(error, record_error(error))}
    if entry is None:
        return {"ok": True, "events": [], "table": show_table(session.campaign)}
    if session.saving.file:
        tell_notices(session.saving.file)
    return {"ok": True, "entry": entry.number, "events": list(map(answer_of, entry.events))}


def _perform(fields: Any, session: Session) -> Entry | None:
    """The log's new entry, or None for `show`."""
    if not isinstance(fields, dict):
        raise wrong("", "dict_type")
    faces = fields.pop("dice", [])
    if not isinstance(faces, list):
        raise wrong("dice", "list_type")
    for index, face in enumerate(faces):
        if type(face) is not int:
            raise wrong(f"dice.{index}", "int_type")
    name = fields.get("do")
    if not isinstance(name, str) or name not in _OWN_FIELDS:
        return session.perform(parse_command(fields), faces)
    for key in fields:
        if key != "do" and key not in _OWN_FIELDS[name]:
            raise wrong(key, "extra_forbidden")
        if key != "do" and type(fields[key]) is not (int if key == "entry" else bool):
            raise wrong(key, "int_type" if key == "entry" else "bool_type")
    if name == "show":
        return None
    if name == "take_back":
        return _take_back(fields, faces, session)
    return (session.undo if name == "undo" else session.redo)(fields.get("past", False))


def _take_back(fields: dict[str, Any], faces: list[int], session: Session) -> Entry:
    if "entry" not in fields:
        raise wrong("entry", "missing")
    replay = Replay(list(session.game.steps_back_to(fields["entry"]))[::-1], None, Dice(faces))
    replay.finish()
    return session.take_back(replay, fields.get("drop", False))


def tell_notices(file: CampaignFile) -> None:
    for notice in file.take_notices():
        print(explain_notice(notice), file=sys.stderr)


def _send(answer: dict[str, Any]) -> None:
    text = json.dumps(answer, ensure_ascii=False)
    # Some readers end a line at these too.
    for separator in "\x85\u2028\u2029":
        text = text.replace(separator, f"\\u{ord(separator):04x}")
    try:
        sys.stdout.buffer.write(text.encode(errors="replace") + b"\n")
        sys.stdout.buffer.flush()
    except OSError as error:
        if error.errno == errno.EINVAL:  # How Windows reports a closed pipe.
            raise BrokenPipeError from error
        raise
