"""A player's command, on its way from the server's thread to the thread that owns the game."""

import time
from collections.abc import Callable
from concurrent.futures import Future
from math import inf
from pathlib import Path
from typing import Annotated, NamedTuple

from pydantic import Field

from companion.model.basics.dice import DieNeeded
from companion.model.basics.refusal import Refusal, refusing_invalid
from companion.model.basics.values import Frozen
from companion.model.rules.play import Command
from companion.model.rules.script import parse_command, wrong
from companion.phones import Allowed
from companion.session.dice_table import DiceTable
from companion.session.life_dice import give_life_die
from companion.storage.errors import StorageError
from companion.storage.json_text import Limits, parse_json

MAX_REQUEST_BYTES = 2_048
_LIMITS = Limits(size=MAX_REQUEST_BYTES, values=100, containers=20)
# The answer to a roll call, and the d6 of a hero who falls. They are no commands, since the roll is the GM's.
SAVE, DYING_ROLL = "save", "dying_roll"
# What the route reads at all. Which of them a hero may do is for the offers to say.
_COMMANDS = (
    *("check", "use_item", "use_power", "patch_up", "stabilize", "help", "give_coin", "spend_coin"),
    *("death_roll", "act", "run"),
    *("move_item", "split_item", "merge_items", "set_count"),
)


class Envelope(Frozen):
    """What goes with a command: its id, the faces typed so far, and by when it must arrive.

    `before` is by the laptop's clock, in milliseconds. With no `faces`, the program rolls. With `warn`, an
    action that is out of order is not carried out, and the player is asked.
    """

    request: Annotated[str, Field(min_length=1, max_length=64)]
    faces: Annotated[list[int], Field(max_length=40)] | None = None
    before: float = inf
    warn: bool = False


class FaceWanted(NamedTuple):
    """The command is good so far, and its roll stays open for one more number."""

    need: DieNeeded
    may_roll: bool


Answer = Refusal | FaceWanted | None


def clock() -> int:
    """Not the monotonic one, which stands still while a laptop sleeps."""
    return round(time.time() * 1000)


def parse_request(body: bytes) -> tuple[Envelope, Command | str]:
    """A die for the GM's roll comes as its name. No command has a field for dice, so any is refused."""
    try:
        fields = parse_json(body, Path(), _LIMITS)
    except StorageError:
        raise wrong("", "json_invalid") from None
    if not isinstance(fields, dict):
        raise wrong("", "dict_type")
    with refusing_invalid():
        envelope = Envelope(**{key: fields.pop(key) for key in Envelope.model_fields if key in fields})
    if fields in ({"do": SAVE}, {"do": DYING_ROLL}):
        return envelope, fields["do"]
    if fields.get("do") not in _COMMANDS:
        raise Refusal("gm_only")
    return envelope, parse_command(fields)


class Order:
    """`answer` becomes None if the command was carried out."""

    def __init__(
        self, hero_id: str, envelope: Envelope, command: Command | str, is_still_welcome: Callable[[], bool]
    ) -> None:
        self._hero_id, self._is_still_welcome = hero_id, is_still_welcome
        self._envelope, self._command = envelope, command
        self.answer: Future[Answer] = Future()

    def carry_out(self, table: DiceTable, allowed: Allowed) -> None:
        """Call it in the game's thread."""
        if not self.answer.set_running_or_notify_cancel():
            return
        try:
            need = self._perform(table, allowed)
        except Refusal as refusal:
            self.answer.set_result(refusal.with_traceback(None))
        except Exception as error:
            self.answer.set_exception(error)
            raise
        else:
            self.answer.set_result(
                FaceWanted(need, _may_leave_to_the_program(need, allowed)) if need else None
            )

    def _perform(self, table: DiceTable, allowed: Allowed) -> DieNeeded | None:
        faces = self._envelope.faces
        if not self._is_still_welcome():
            raise Refusal("gm_only")
        if clock() > self._envelope.before:
            raise Refusal("too_late")
        if faces is not None and not allowed.typing:
            raise Refusal("typing_off")
        may_roll = allowed.roll or faces is not None
        if isinstance(self._command, Command):
            return table.phones.send(self._hero_id, self._command, faces, may_roll, self._envelope.warn)
        if not may_roll:
            raise Refusal("rolls_off")
        if self._command == DYING_ROLL:
            return give_life_die(table.rolls, self._hero_id, "dying", faces)
        return table.calls.answer(self._hero_id, faces)


def _may_leave_to_the_program(need: DieNeeded, allowed: Allowed) -> bool:
    """Only a roll that has no face yet. A potion's die is the program's to roll at any table."""
    return not need.faces and (allowed.roll or need.purpose not in ("check", "save", "life", "dying"))
