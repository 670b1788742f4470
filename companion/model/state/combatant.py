"""What heroes, allies, foes, tasks and people share: each can be aimed at, and has a side."""

from typing import TYPE_CHECKING, Literal

from companion.model.basics.values import Frozen
from companion.model.state.condition import Conditions

# Tasks and people are neutral.
Side = Literal["party", "foes", "neutral"]


class Combatant(Frozen):
    # Each subclass declares these fields itself. Their order is part of the checksum that ties a stored
    # undo history to its campaign, and inherited fields would come first.
    if TYPE_CHECKING:
        id: str
        name: str
        conditions: Conditions

    @property
    def side(self) -> Side:
        raise NotImplementedError

    @property
    def logged_kind(self) -> str:
        """What the log calls it: a hero, an ally, a foe, a task or a person."""
        raise NotImplementedError

    @property
    def remaining(self) -> int:
        """Its health or, of a task, the progress still needed."""
        raise NotImplementedError

    @property
    def maximum(self) -> int:
        raise NotImplementedError

    @property
    def is_hidden(self) -> bool:
        return False

    @property
    def is_dead(self) -> bool:
        return False

    @property
    def is_finished(self) -> bool:
        """At 0 a foe or a task is done with, while one of the party is only down."""
        return self.side != "party" and not self.remaining

    @property
    def is_stunned(self) -> bool:
        return bool(self.conditions) and any(condition.stuns for condition in self.conditions)
