"""Where faces come from, and whose each one is."""

import random
from collections import deque
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Literal, NamedTuple

from companion.model.basics.odds import Odds
from companion.model.basics.refusal import Refusal

Roller = Literal["heroes", "foes", "program"]
Purpose = Literal[
    "check", "save", "attack", "damage", "crit", "coin", "healing", "dying", "life", "rounds", "tick", "other"
]

_RANDOM = random.Random()


class Sum(int):
    """What a handful of dice came to, where the table told only that. It stands among the faces."""


class DieLabel(NamedTuple):
    """What a die is thrown for. A face is only ever given again to a die with the same label.

    `owner` is the id of whoever throws it. `about` tells one owner's dice apart: it is the id of the one
    attacked, or the name of the condition that ticks, or of a timer.
    `repeat` counts a foe's attacks on the same hero.
    """

    purpose: Purpose = "other"
    roller: Roller = "heroes"
    owner: str = ""
    about: str = ""
    repeat: int = 0

    @property
    def is_for_life(self) -> bool:
        """It is the d6 of a hero who falls, or the d20 that may wake them."""
        return self.purpose in ("dying", "life")


UNLABELLED = DieLabel()


class Throw(NamedTuple):
    """`sides` has several for a handful of which only the sum is known."""

    label: DieLabel
    sides: tuple[int, ...]
    face: int


class DieNeeded(Exception):
    """The table must roll: one die, or a handful whose sum will do. `before` are the throws so far."""

    def __init__(self, label: DieLabel, dice: tuple[int, ...], before: Sequence[Throw] = ()) -> None:
        super().__init__(label, dice)
        self.label = label
        self.dice = dice
        self.before = tuple(before)

    @property
    def faces(self) -> tuple[int, ...]:
        return tuple(throw.face for throw in self.before)

    @property
    def purpose(self) -> Purpose:
        return self.label.purpose

    @property
    def sides(self) -> int:
        return self.dice[0]

    @property
    def is_handful(self) -> bool:
        return len(self.dice) > 1

    def answered(self, faces: Sequence[int] = (), as_spoken: bool = False) -> list[Throw]:
        """The program rolls what `faces` lack. Raises Refusal for a face that the dice don't have."""
        dice = Dice(faces, as_spoken=as_spoken)
        dice.roll_handful(self.dice, self.label)
        return dice.throws


class Dice:
    """Serves one command. A die takes its `known` throw, else the next of `faces`, else it is rolled.

    Rollers named in `table` are asked for a face, not rolled for. So are the heroes whose ids are in
    `players`, for the dice of their own life. With `as_spoken`, the faces are read as a table says them: 0 on
    a d10 is 10, and one number may be a sum. `shown` holds the odds that d20s were judged by when their
    results were announced.
    """

    def __init__(
        self,
        faces: Sequence[int] = (),
        table: Collection[Roller] = (),
        rng: random.Random = _RANDOM,
        as_spoken: bool = False,
        known: Iterable[Throw] = (),
        shown: Mapping[DieLabel, Odds] | None = None,
        players: Collection[str] = (),
    ) -> None:
        self._table, self._players = table, players
        self._rng = rng
        self._as_spoken = as_spoken
        self.spare = deque(faces)
        self.unused = list(known)
        self.throws: list[Throw] = []
        self.shown = shown or {}
        # For each d20 of this command: the odds that it was judged by, and those that the campaign gave.
        self.judged: dict[DieLabel, Odds] = {}
        self.campaigns_odds: dict[DieLabel, Odds] = {}
        # The judged ones, where the two differ.
        self.outdated: dict[DieLabel, Odds] = {}

    @property
    def faces(self) -> list[int]:
        return [throw.face for throw in self.throws]

    def roll(self, sides: int, label: DieLabel = UNLABELLED) -> int:
        known = self._take_known(label, (sides,)) if self.unused else None
        face = known.face if known else self._new_face(sides, label)
        if not 1 <= face <= sides:
            raise Refusal("bad_die", face=face, sides=sides)
        self.throws.append(Throw(label, (sides,), face))
        return face

    def roll_handful(self, sides: tuple[int, ...], label: DieLabel) -> list[int] | Sum:
        """Dice that are added up: their faces, or only their sum."""
        total = self._handful_sum(sides, label) if len(sides) > 1 else None
        if total is None:
            return [self.roll(side, label) for side in sides]
        if not len(sides) <= total <= sum(sides):
            raise Refusal("bad_sum", total=total, low=len(sides), high=sum(sides))
        self.throws.append(Throw(label, sides, Sum(total)))
        return Sum(total)

    def odds_to_judge_by(self, label: DieLabel, now: Odds) -> Odds:
        """Those that were shown with its face, if any were. Only its easy and hard may still change."""
        odds = self._shown_odds(label, now) if label in self.shown else now
        self.judged[label], self.campaigns_odds[label] = odds, now
        if odds != now:
            self.outdated[label] = odds
        return odds

    def _shown_odds(self, label: DieLabel, now: Odds) -> Odds:
        return self.shown[label]._replace(easy=now.easy, hard=now.hard)

    def _take_known(self, label: DieLabel, sides: tuple[int, ...]) -> Throw | None:
        for place, throw in enumerate(self.unused):
            if (throw.label, throw.sides) == (label, sides):
                return self.unused.pop(place)
        return None

    def _handful_sum(self, sides: tuple[int, ...], label: DieLabel) -> int | None:
        """None if its dice are to be taken one by one."""
        if known := self._take_known(label, sides):
            return known.face
        if any((throw.label, throw.sides) == (label, sides[:1]) for throw in self.unused):
            return None
        return self._new_sum(sides, label)

    def _new_face(self, sides: int, label: DieLabel) -> int:
        if self.spare:
            face = self.spare.popleft()
            # Most real d10s print their 10 as 0.
            return 10 if self._as_spoken and (face, sides) == (0, 10) else face
        if label.roller in self._table or (label.is_for_life and label.owner in self._players):
            raise DieNeeded(label, (sides,), self.throws)
        return self._rng.randint(1, sides)

    def _new_sum(self, sides: tuple[int, ...], label: DieLabel) -> int | None:
        """A spoken number is the sum if it is too large for a face, or if it comes last."""
        if not self.spare:
            if label.roller in self._table:
                raise DieNeeded(label, sides, self.throws)
            return None
        number = self.spare[0]
        sounds_like_a_sum = number > sides[0] or (len(self.spare) == 1 and number >= len(sides))
        if isinstance(number, Sum) or (self._as_spoken and sounds_like_a_sum):
            return self.spare.popleft()
        return None


class DiceAgain(Dice):
    """For a step that is played again: its own throws, then its spare faces where they fit, then `fresh`."""

    def __init__(self, known: Iterable[Throw], spare: Sequence[int], first: Dice, fresh: Dice) -> None:
        """`first` are the dice that the step was played with as it was."""
        super().__init__(spare, known=known, shown=first.shown)
        self._first, self._fresh = first, fresh

    def _shown_odds(self, label: DieLabel, now: Odds) -> Odds:
        """A condition that is taken back leaves them, though the difficulty that was shown stays."""
        return super()._shown_odds(label, now).changed_as(self._first.campaigns_odds.get(label, now), now)

    def _new_face(self, sides: int, label: DieLabel) -> int:
        if self.spare and 1 <= self.spare[0] <= sides:
            return self.spare.popleft()
        return self._fresh.roll(sides, label)

    def _new_sum(self, sides: tuple[int, ...], label: DieLabel) -> int | None:
        if self.spare:
            return None
        rolled = self._fresh.roll_handful(sides, label)
        if isinstance(rolled, Sum):
            return rolled
        self.spare += rolled
        return None
