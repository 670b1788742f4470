"""What the players may see at one moment: all that the server's thread is ever handed."""

import hashlib
import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

from companion.model.questions.odds import NO_SWITCHES, Switches
from companion.model.questions.players_view import PlayersView
from companion.phones import Allowed
from companion.phones.choices import Choices
from companion.phones.page import HalfTyped, page_state
from companion.session.dice_table import DiceTable
from companion.text.language import speaking


def as_json(value: object) -> bytes:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode(errors="replace")


@dataclass
class Snapshot:
    """A phone's state is worded in the server's thread, and only if that phone asks.

    `switches` and `half_typed` are by hero. `path` is the campaign's file, beside which its pictures lie.
    """

    view: PlayersView
    allowed: Allowed
    switches: Mapping[str, Switches] = field(default_factory=dict)
    half_typed: Mapping[str, Sequence[HalfTyped]] = field(default_factory=dict)
    path: Path | None = None
    _states: dict[tuple[str, str], tuple[str, bytes]] = field(default_factory=dict, compare=False)

    @classmethod
    def of(cls, table: DiceTable, allowed: Allowed) -> Self:
        return cls(table.players_view(), allowed, *open_rolls(table), table.session.path)

    def state(self, hero_id: str, language: str) -> tuple[str, bytes]:
        """A tag and the JSON. The tag is of the content, so a hidden change wakes no phone."""
        if (hero_id, language) not in self._states:
            hero = self.view.campaign.hero(hero_id)
            choices = Choices(self.view, hero, self.switches.get(hero_id, NO_SWITCHES), self.allowed)
            with speaking(language):
                state = page_state(self.view, hero, choices, self.half_typed.get(hero_id, ()))
            body = as_json(state)
            self._states[hero_id, language] = hashlib.sha256(body).hexdigest()[:16], body
        return self._states[hero_id, language]


def open_rolls(table: DiceTable) -> tuple[dict[str, Switches], dict[str, list[HalfTyped]]]:
    """Each hero's easy and hard, and the rolls that their player has yet to finish."""
    switches = {hero.id: table.phones.switches_for(hero.id) for hero in table.session.campaign.heroes}
    half_typed: dict[str, list[HalfTyped]] = {}
    for seat, roll in table.phones.half_done().items():
        half_typed.setdefault(seat.hero_id, []).append(HalfTyped(json.loads(seat.sent), roll.numbers))
    return switches, half_typed
