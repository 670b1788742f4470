"""What the game would be without one step, or with it changed: the later steps, played again."""

from collections import deque
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from companion.model.basics.dice import Dice, Purpose, Roller, Sum
from companion.model.basics.refusal import Refusal
from companion.model.rules.play import Command, refusal_of
from companion.session.retarget import what_still_works
from companion.session.step import Step


class _Throw(NamedTuple):
    """`sides` has several for a handful of which only the sum is known."""

    sides: tuple[int, ...]
    purpose: Purpose
    who: str
    face: int


class _Noting(Dice):
    """Notes what each of a step's faces was thrown for."""

    def __init__(self, faces: Sequence[int]) -> None:
        super().__init__(faces)
        self.throws: list[_Throw] = []

    def roll(self, sides: int, purpose: Purpose = "other", roller: Roller = "heroes", who: str = "") -> int:
        self.throws.append(_Throw((sides,), purpose, who, super().roll(sides, purpose, roller, who)))
        return self.throws[-1].face

    def roll_handful(
        self, sides: Sequence[int], purpose: Purpose, roller: Roller, who: str
    ) -> list[int] | Sum:
        rolled = super().roll_handful(sides, purpose, roller, who)
        if isinstance(rolled, Sum):
            self.throws.append(_Throw(tuple(sides), purpose, who, rolled))
        return rolled


class _Again(Dice):
    """Gives each face to the die it was thrown for, so one foe's new hit never takes another's damage."""

    def __init__(self, throws: Sequence[_Throw], spare: Sequence[int], fresh: Dice) -> None:
        super().__init__()
        self._throws, self._fresh = list(throws), fresh
        self._throwers = {throw.who for throw in throws}
        self.left = list(spare)

    def _find(self, sides: Sequence[int], purpose: Purpose, who: str) -> _Throw | None:
        # One who threw nothing the first time has another name now, or stands in another's place.
        return next(
            (
                throw
                for throw in self._throws
                if throw[:2] == (tuple(sides), purpose) and (throw.who == who or who not in self._throwers)
            ),
            None,
        )

    def roll(self, sides: int, purpose: Purpose = "other", roller: Roller = "heroes", who: str = "") -> int:
        if throw := self._find([sides], purpose, who):
            self._throws.remove(throw)
            face = Dice([throw.face]).roll(sides)
        elif self.left and 1 <= self.left[0] <= sides:
            face = self.left.pop(0)
        else:
            face = self._fresh.roll(sides, purpose, roller, who)
        self.faces.append(face)
        return face

    def roll_handful(
        self, sides: Sequence[int], purpose: Purpose, roller: Roller, who: str
    ) -> list[int] | Sum:
        if (throw := self._find(sides, purpose, who)) and isinstance(throw.face, Sum):
            self._throws.remove(throw)
            rolled = Dice([throw.face]).roll_handful(sides, purpose, roller, who)
        elif self.left or self._find(sides[:1], purpose, who):
            return [self.roll(side, purpose, roller, who) for side in sides]
        else:
            rolled = self._fresh.roll_handful(sides, purpose, roller, who)
        self.faces += [rolled] if isinstance(rolled, Sum) else rolled
        return rolled


def _played_again(step: Step, on: Step, fresh: Dice) -> Step:
    """`on` gives the state, the command and the faces. Faces beyond the step's own are spare."""
    noting = _Noting(step.faces)
    if step.faces:
        step.played_on(step.before, noting)
    throws = [
        throw._replace(face=Sum(face) if isinstance(throw.face, Sum) else face)
        for throw, face in zip(noting.throws, on.faces, strict=False)
    ]
    dice = _Again(throws, on.faces[len(throws) :] or step.spare, fresh)
    after, events, ids = on.played_on(on.before, dice)
    entry = step.entry if events == step.entry.events else step.entry.but(events=events)
    return on._replace(after=after, faces=tuple(dice.faces), ids=ids, entry=entry, spare=tuple(dice.left))


class Change(NamedTuple):
    """What a step is to have been."""

    command: Command
    faces: tuple[int, ...]


class Replay:
    """`steps` begin with the one that is removed, or given a `change`. New dice come from `fresh`."""

    def __init__(self, steps: Sequence[Step], change: Change | None, fresh: Dice) -> None:
        self.steps, self.change, self._fresh = steps, change, fresh
        self.after = steps[0].before
        # Each step as it was, and as it comes out now.
        self.played: list[tuple[Step, Step]] = []
        self.broken: list[tuple[Step, Refusal]] = []
        # Those of the broken that are played as far as they still work.
        self.narrowed: list[Step] = []
        self.at = steps[0]

    def play(self) -> Iterator[Step]:
        """A step at a time. Raises DieNeeded for the step it is `at`, or Refusal if the change won't do."""
        first, *later = self.steps
        if self.change:
            self._add(first, first._replace(command=self.change.command, faces=self.change.faces))
        for step in later:
            self.at = step
            try:
                self._add(step, step._replace(before=self.after))
            except Refusal as refusal:
                # A wrong face for a new die is no fault of the step that needed it.
                if refusal.code in ("bad_die", "bad_sum"):
                    raise
                self.broken.append((step, refusal))
                rest = what_still_works(self.after, step.command)
                if rest and not refusal_of(self.after, rest):
                    self._add(step, step._replace(before=self.after, command=rest))
                    self.narrowed.append(step)
            yield step

    def finish(self) -> None:
        deque(self.play(), maxlen=0)

    def _add(self, step: Step, on: Step) -> None:
        again = _played_again(step, on, self._fresh)
        self.played.append((step, again))
        self.after = again.after
