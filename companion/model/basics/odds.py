"""How a d20 is compared, and the exact odds that follow."""

from collections import defaultdict
from collections.abc import Mapping
from itertools import product
from typing import Literal, NamedTuple

from companion.model.basics.values import CRIT_DIE, EASY_BONUS

Ease = Literal["easy", "hard"]
_FACES = range(1, 21)
# A die's sides, or the chance of each total.
DamageChances = int | Mapping[int, float]


def shift_of(easy: bool, hard: bool) -> int:
    if easy == hard:
        return 0
    return EASY_BONUS if easy else -EASY_BONUS


class Contest(NamedTuple):
    """A d20 plus `bonus` against a difficulty or a defense."""

    bonus: int
    against: int
    tie_wins: bool
    twenty_wins: bool
    crits: bool = True

    def wins(self, face: int) -> bool:
        total = face + self.bonus
        return (
            total > self.against
            or (total == self.against and self.tie_wins)
            or (face == 20 and self.twenty_wins)
        )

    @property
    def face_needed(self) -> int | None:
        """The lowest face that wins; None if none does."""
        return next(filter(self.wins, _FACES), None)

    @property
    def chance(self) -> float:
        return sum(map(self.wins, _FACES)) / len(_FACES)

    def damage_chances(self, damage: DamageChances) -> dict[int, float]:
        """The chance of each amount from one try; a miss is 0."""
        rolled = dict.fromkeys(range(1, damage + 1), 1 / damage) if isinstance(damage, int) else damage
        chances: dict[int, float] = defaultdict(float)
        for face in _FACES:
            extras = range(1, CRIT_DIE + 1) if face == 20 and self.crits else [0]
            if not self.wins(face):
                chances[0] += 1 / len(_FACES)
                continue
            for (amount, share), extra in product(rolled.items(), extras):
                chances[max(0, amount) + extra] += share / len(_FACES) / len(extras)
        return dict(chances)

    def mean_attempts(self, damage: DamageChances, effort: int) -> float | None:
        """The mean number of tries that finishes `effort`; None if no try can succeed."""
        hits = [(amount, chance) for amount, chance in self.damage_chances(damage).items() if amount]
        if not hits:
            return None
        success = sum(chance for _amount, chance in hits)
        means = [0.0]
        for left in range(1, effort + 1):
            rest = sum(chance * means[left - amount] for amount, chance in hits if amount < left)
            means.append((1 + rest) / success)
        return means[effort]


class Cause(NamedTuple):
    """A condition that makes a d20 easy or hard. With `once`, that d20 ends it."""

    bearer_id: str
    condition_id: str
    name: str
    ease: Ease
    once: bool


class Odds(NamedTuple):
    """One d20: its contest before any easy or hard, the conditions that bear on it, and the GM's word."""

    unshifted: Contest
    causes: tuple[Cause, ...]
    easy: bool
    hard: bool

    @property
    def shift(self) -> int:
        """C7: reasons don't add up, and easy with hard cancels."""
        easy, hard = self.easy, self.hard
        for cause in self.causes:
            easy = easy or cause.ease == "easy"
            hard = hard or cause.ease == "hard"
        return shift_of(easy, hard)

    @property
    def contest(self) -> Contest:
        shift = self.shift
        return self.unshifted._replace(bonus=self.unshifted.bonus + shift) if shift else self.unshifted

    def changed_as(self, old: "Odds", new: "Odds") -> "Odds":
        """With whatever differs between `old` and `new` changed in the same way."""
        changed = {
            name: value
            for name, value in new.unshifted._asdict().items()
            if value != getattr(old.unshifted, name)
        }
        kept = [cause for cause in self.causes if cause in new.causes or cause not in old.causes]
        added = [cause for cause in new.causes if cause not in old.causes and cause not in kept]
        return self._replace(unshifted=self.unshifted._replace(**changed), causes=(*kept, *added))
