"""Where faces come from: the table's real dice first, then the program's."""

import random
from collections.abc import Collection, Sequence
from typing import Literal

from companion.model.basics.refusal import Refusal

Roller = Literal["heroes", "foes", "program"]
Purpose = Literal["check", "attack", "damage", "crit", "coin", "healing", "dying", "life", "other"]

_RANDOM = random.Random()


class DieNeeded(Exception):
    """The table must roll. Run the same command again with `faces` and the new face after them."""

    def __init__(self, sides: int, purpose: Purpose, who: str, faces: tuple[int, ...]) -> None:
        super().__init__(sides, purpose)
        self.sides = sides
        self.purpose = purpose
        self.who = who
        self.faces = faces


class Dice:
    """Serves one command. Rollers named in `table` are asked for a face, not rolled for."""

    def __init__(
        self,
        faces: Sequence[int] = (),
        table: Collection[Roller] = (),
        rng: random.Random = _RANDOM,
        zero_is_ten: bool = False,
    ) -> None:
        self._given = faces
        self._table = table
        self._rng = rng
        self._zero_is_ten = zero_is_ten
        self.faces: list[int] = []

    def roll(self, sides: int, purpose: Purpose = "other", roller: Roller = "heroes", who: str = "") -> int:
        if len(self.faces) < len(self._given):
            face = self._given[len(self.faces)]
            if self._zero_is_ten and (face, sides) == (0, 10):  # As most real d10s print it.
                face = 10
            if not 1 <= face <= sides:
                raise Refusal("bad_die", face=face, sides=sides)
        elif roller in self._table:
            raise DieNeeded(sides, purpose, who, tuple(self.faces))
        else:
            face = self._rng.randint(1, sides)
        self.faces.append(face)
        return face
