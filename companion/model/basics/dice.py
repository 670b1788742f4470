"""Where faces come from: the table's real dice first, then the program's."""

import random
from collections.abc import Collection, Sequence
from typing import Literal

from companion.model.basics.refusal import Refusal

Roller = Literal["heroes", "foes", "program"]
Purpose = Literal[
    "check", "save", "attack", "damage", "crit", "coin", "healing", "dying", "life", "rounds", "tick", "other"
]

_RANDOM = random.Random()


class Sum(int):
    """What a handful of dice came to, where the table told only that. It stands among the faces."""


class DieNeeded(Exception):
    """The table must roll. Run the same command again with `faces` and the new face after them.

    `handful` holds the sides of several dice that are thrown together, if their sum will do as well.
    """

    def __init__(
        self, sides: int, purpose: Purpose, who: str, faces: tuple[int, ...], handful: tuple[int, ...] = ()
    ) -> None:
        super().__init__(sides, purpose)
        self.sides = sides
        self.purpose = purpose
        self.who = who
        self.faces = faces
        self.handful = handful


class Dice:
    """Serves one command. Rollers named in `table` are asked for a face, not rolled for.

    With `as_spoken`, the faces are read as a table says them: 0 on a d10 is 10, and one number may be a sum.
    """

    def __init__(
        self,
        faces: Sequence[int] = (),
        table: Collection[Roller] = (),
        rng: random.Random = _RANDOM,
        as_spoken: bool = False,
    ) -> None:
        self._given = faces
        self._table = table
        self._rng = rng
        self._as_spoken = as_spoken
        self.faces: list[int] = []

    @property
    def spare(self) -> tuple[int, ...]:
        """Faces that were given and not needed."""
        return tuple(self._given[len(self.faces) :])

    def roll(self, sides: int, purpose: Purpose = "other", roller: Roller = "heroes", who: str = "") -> int:
        if len(self.faces) < len(self._given):
            face = self._given[len(self.faces)]
            if self._as_spoken and (face, sides) == (0, 10):  # As most real d10s print it.
                face = 10
            if not 1 <= face <= sides:
                raise Refusal("bad_die", face=face, sides=sides)
        elif roller in self._table:
            raise DieNeeded(sides, purpose, who, tuple(self.faces))
        else:
            face = self._rng.randint(1, sides)
        self.faces.append(face)
        return face

    def roll_handful(
        self, sides: Sequence[int], purpose: Purpose, roller: Roller, who: str
    ) -> list[int] | Sum:
        """Several dice that are added up. A number is their sum if it comes last, or is no face."""
        given = self._given[len(self.faces) :]
        if not given and roller in self._table:
            raise DieNeeded(sides[0], purpose, who, tuple(self.faces), tuple(sides))
        if given and (isinstance(given[0], Sum) or (self._as_spoken and _is_sum(given, sides))):
            if not len(sides) <= given[0] <= sum(sides):
                raise Refusal("bad_sum", total=given[0], low=len(sides), high=sum(sides))
            self.faces.append(total := Sum(given[0]))
            return total
        return [self.roll(side, purpose, roller, who) for side in sides]


def _is_sum(given: Sequence[int], sides: Sequence[int]) -> bool:
    return given[0] > sides[0] or (len(given) == 1 and given[0] >= len(sides))
