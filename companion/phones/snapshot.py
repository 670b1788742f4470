"""The game at one moment, handed from the game's thread to the server's."""

import hashlib
import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Self

from companion.model.log.entry import Entry
from companion.model.questions.odds import NO_SWITCHES, RollCall, Switches
from companion.model.questions.players import PlayersView, players_view
from companion.model.state.campaign import Campaign
from companion.phones import Allowed
from companion.phones.choices import Choices
from companion.phones.page import own_history, page_state
from companion.session.picks import Picks
from companion.session.session import Session
from companion.text.language import speaking


def as_json(value: object) -> bytes:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode(errors="replace")


@dataclass
class Snapshot:
    """It is filtered in the server's thread, and only if a phone asks. `path` is the campaign's file."""

    campaign: Campaign
    recent: Sequence[Entry]
    may_roll: bool
    may_type: bool = False
    switches: Switches = NO_SWITCHES
    call: RollCall | None = None
    answers: Mapping[str, int] | None = None
    path: Path | None = None
    _states: dict[tuple[str, str], tuple[str, bytes]] = field(default_factory=dict)

    @classmethod
    def of(cls, session: Session, picks: Picks, allowed: Allowed) -> Self:
        recent = tuple(session.standing_entries())
        return cls(
            session.campaign, recent, *allowed, picks.switches, picks.call, picks.answers, session.path
        )

    @cached_property
    def view(self) -> PlayersView:
        return players_view(self.campaign, self.recent, self.call, self.answers)

    def state(self, hero_id: str, tongue: str) -> tuple[str, bytes]:
        """A tag and the JSON. The tag is of the content, so a hidden change wakes no phone."""
        if (hero_id, tongue) not in self._states:
            hero = next(hero for hero in self.view.heroes if hero.id == hero_id)
            allowed = Allowed(self.may_roll, self.may_type)
            choices = Choices(self.campaign, hero_id, self.recent, self.switches, allowed)
            with speaking(tongue):
                state = page_state(self.view, hero, choices) | own_history(self.campaign, self.recent, hero)
            body = as_json(state)
            self._states[hero_id, tongue] = hashlib.sha256(body).hexdigest()[:16], body
        return self._states[hero_id, tongue]
