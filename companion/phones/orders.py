"""A player's command, on its way from the server's thread to the thread that owns the game."""

from collections.abc import Callable, Iterable
from concurrent.futures import Future
from pathlib import Path

from companion.model.basics.refusal import Refusal
from companion.model.questions.player_commands import PLAYER_COMMANDS, as_player
from companion.model.rules.play import Command
from companion.model.rules.script import parse_command, wrong
from companion.model.state.campaign import Campaign
from companion.model.state.log import Entry
from companion.storage.errors import StorageError
from companion.storage.json_text import Limits, parse_json

MAX_REQUEST_BYTES = 2_048
_LIMITS = Limits(size=MAX_REQUEST_BYTES, values=100, containers=20)
_LONGEST_ID = 64


def parse_request(body: bytes) -> tuple[str, Command]:
    """The request's id and its command. No command has a field for dice, so naming any is refused."""
    try:
        fields = parse_json(body, Path(), _LIMITS)
    except StorageError:
        raise wrong("", "json_invalid") from None
    if not isinstance(fields, dict):
        raise wrong("", "dict_type")
    request_id = fields.pop("request", None)
    if not isinstance(request_id, str) or not 0 < len(request_id) <= _LONGEST_ID:
        raise wrong("request", "missing")
    if fields.get("do") not in PLAYER_COMMANDS:
        raise Refusal("gm_only")
    return request_id, parse_command(fields)


class Order:
    """`outcome` becomes None if the command was carried out, and otherwise its Refusal."""

    def __init__(self, hero_id: str, command: Command, is_still_welcome: Callable[[], bool]) -> None:
        self._hero_id, self._command, self._is_still_welcome = hero_id, command, is_still_welcome
        self.outcome: Future[Refusal | None] = Future()

    def carry_out(
        self,
        campaign: Campaign,
        recent: Iterable[Entry],
        may_roll: bool,
        apply: Callable[[Command, str], object],
    ) -> None:
        """Call it in the game's thread. `apply` takes the command and the player's name, and may refuse."""
        if not self.outcome.set_running_or_notify_cancel():
            return
        try:
            if not self._is_still_welcome():
                raise Refusal("gm_only")
            command = as_player(campaign, recent, self._hero_id, self._command, may_roll)
            apply(command, campaign.hero(self._hero_id).name)
        except Refusal as refusal:
            self.outcome.set_result(refusal.with_traceback(None))
        except Exception as error:
            self.outcome.set_exception(error)
            raise
        else:
            self.outcome.set_result(None)
