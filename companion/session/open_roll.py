"""A roll in progress, as a record of its own. Nothing in the campaign has changed for it yet."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from companion.model.basics.dice import DieLabel, DieNeeded, Throw
from companion.model.basics.odds import Odds
from companion.model.questions.odds import NO_SWITCHES, Switches
from companion.model.rules.play import Command
from companion.model.rules.use_commands import UsePower


class Seat(NamedTuple):
    """Whose an open roll is. A phone's is known by its hero, and by the JSON of the command that it sent."""

    kind: Literal["gm", "call", "phone"]
    hero_id: str = ""
    sent: str = ""


GMS_OWN = Seat("gm")
ROLL_CALL = Seat("call")


@dataclass(frozen=True)
class OpenRoll:
    """`command` says who rolls at whom, and how easy or hard. `switches` are the GM's, which it took.

    `throws` are its faces so far, and `shown` the odds that each d20 was announced with. `need` is the die
    that it waits for; a roll call has none while it takes the heroes' saves in any order.
    """

    command: Command
    switches: Switches = NO_SWITCHES
    throws: tuple[Throw, ...] = ()
    shown: Mapping[DieLabel, Odds] = field(default_factory=dict)
    need: DieNeeded | None = None
    # The names of the players who typed faces for it, and the numbers that its own phone has sent.
    typists: tuple[str, ...] = ()
    numbers: tuple[int, ...] = ()
    # In a roll call: who failed by the GM's word, and whether the GM has typed any of the saves.
    marked: frozenset[str] = frozenset()
    has_gms_faces: bool = False
    # The number of the entry that it is to replace.
    corrects: int | None = None

    @property
    def is_half_done(self) -> bool:
        """Dropping it would lose a face, a verdict or a wound that the table already knows of."""
        is_settled = isinstance(self.command, UsePower) and self.command.failed is not None
        has_fallen = self.need is not None and self.need.purpose == "dying"
        return bool(self.throws or self.marked or self.corrects) or is_settled or has_fallen

    def with_throws(self, throws: Iterable[Throw]) -> "OpenRoll":
        return replace(self, throws=(*self.throws, *throws))

    def face_of(self, label: DieLabel) -> int | None:
        return next((throw.face for throw in self.throws if throw.label == label), None)
