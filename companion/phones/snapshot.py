"""What the players may see at one moment: all that the server's thread is ever handed."""

import hashlib
import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

from companion.model.questions.hero_logs import LoggedPart
from companion.model.questions.odds import NO_SWITCHES
from companion.model.questions.players_view import PlayersView
from companion.phones import Allowed
from companion.phones.choices import Choices
from companion.phones.dice import OpenRolls
from companion.phones.page import page_state
from companion.session.dice_table import DiceTable
from companion.text.language import speaking


def as_json(value: object) -> bytes:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode(errors="replace")


@dataclass
class Snapshot:
    """A phone's state is worded in the server's thread, and only if that phone asks.

    `logs` are by hero. `path` is the campaign's file, beside which its pictures lie.
    """

    view: PlayersView
    allowed: Allowed
    rolls: OpenRolls = field(default_factory=OpenRolls)
    logs: Mapping[str, Sequence[LoggedPart]] = field(default_factory=dict)
    path: Path | None = None
    _states: dict[tuple[str, str], tuple[str, bytes]] = field(default_factory=dict, compare=False)

    @classmethod
    def of(cls, table: DiceTable, allowed: Allowed) -> Self:
        logs = {hero.id: table.hero_logs.of(hero.id) for hero in table.session.campaign.heroes}
        return cls(table.players_view(), allowed, OpenRolls.of(table), logs, table.session.path)

    def state(
        self, hero_id: str, language: str, give_way: Callable[[], object] = lambda: None
    ) -> tuple[str, bytes]:
        """A tag and the JSON. The tag is of the content, so a hidden change wakes no phone."""
        if (hero_id, language) not in self._states:
            hero = self.view.campaign.hero(hero_id)
            switches = self.rolls.switches.get(hero_id, NO_SWITCHES)
            choices = Choices(
                self.view, hero, switches, self.allowed, hero_id in self.rolls.falling, give_way
            )
            with speaking(language):
                state = page_state(self.view, hero, choices, self.rolls, self.logs.get(hero_id, ()))
            body = as_json(state)
            self._states[hero_id, language] = hashlib.sha256(body).hexdigest()[:16], body
        return self._states[hero_id, language]
