"""`companion run`: commands in and answers out, one JSON object to a line."""

import json
import os
import sys
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from companion.cli.script_lines import parse_line, script_lines
from companion.model.campaign import Campaign
from companion.model.dice import Dice
from companion.model.events import Entry
from companion.model.game import Game
from companion.model.refusal import Refusal
from companion.model.script import parse_command, show_table, wrong
from companion.model.values import MAX_NAME
from companion.storage.campaign_file import CampaignFile
from companion.text.refusals import explain
from companion.text.storage import explain_notice


def run_script(source: str, campaign: Path | None) -> int:
    """`source` is a file's path, or `-` for standard input. Raises StorageError for an unusable file."""
    with ExitStack() as stack:
        lines = stack.enter_context(script_lines(source))
        file = stack.enter_context(_open_or_create(campaign)) if campaign else None
        game = Game(file.campaign, file.last_entry_number) if file else Game(Campaign())
        if file:
            file.back_up_opening()
            _tell_notices(file)
        for line in lines:
            if not _send(_answer(line, game, file)):
                break
    return 0


def _open_or_create(path: Path) -> CampaignFile:
    if os.path.lexists(path):
        return CampaignFile.open(path)
    name = path.stem.encode(errors="replace").decode()[:MAX_NAME]
    return CampaignFile.create(path, Campaign(name=name))


def _answer(line: str, game: Game, file: CampaignFile | None) -> dict[str, Any]:
    try:
        entry = _perform(parse_line(line), game)
    except Refusal as refusal:
        return {"ok": False, "refused": refusal.code, "message": explain(refusal)}
    if entry is None:
        return {"ok": True, "events": [], "table": show_table(game.campaign)}
    if file:
        file.save(game.campaign, [entry])
        _tell_notices(file)
    return {"ok": True, "events": [event.model_dump(mode="json") for event in entry.events]}


def _perform(fields: dict[str, Any], game: Game) -> Entry | None:
    """The log's new entry, or None for `show`."""
    faces = fields.pop("dice", [])
    if not isinstance(faces, list):
        raise wrong("dice", "list_type")
    for index, face in enumerate(faces):
        if type(face) is not int:
            raise wrong(f"dice.{index}", "int_type")
    name = fields.get("do")
    if name not in ("undo", "redo", "show"):
        return game.apply(parse_command(fields), Dice(faces))
    for key in fields:
        if key != "do":
            raise wrong(key, "extra_forbidden")
    if name == "show":
        return None
    return game.undo() if name == "undo" else game.redo()


def _tell_notices(file: CampaignFile) -> None:
    for notice in file.take_notices():
        print(explain_notice(notice), file=sys.stderr)


def _send(answer: dict[str, Any]) -> bool:
    """False once nobody reads the answers, as after `| head`."""
    text = json.dumps(answer, ensure_ascii=False)
    # Some readers end a line at these too.
    for separator in "\x85\u2028\u2029":
        text = text.replace(separator, f"\\u{ord(separator):04x}")
    try:
        sys.stdout.buffer.write(text.encode(errors="replace") + b"\n")
        sys.stdout.buffer.flush()
    except BrokenPipeError:
        # Python flushes again on exit, and would report the same pipe.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return False
    return True
