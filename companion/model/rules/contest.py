"""How a d20 is compared, and the exact odds that follow."""

from collections import defaultdict
from collections.abc import Mapping
from itertools import product
from typing import NamedTuple

from companion.model.basics.values import CRIT_DIE, EASY_BONUS, Stat
from companion.model.state.campaign import Campaign, Options
from companion.model.state.condition import Condition, Ease
from companion.model.state.hero import Hero
from companion.model.state.scene import Target

_FACES = range(1, 21)
# A die's sides, or the chance of each total.
DamageChances = int | Mapping[int, float]


def shift_of(easy: bool, hard: bool) -> int:
    return EASY_BONUS * (easy - hard)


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


def check_contest(options: Options, bonus: int, difficulty: int) -> Contest:
    return Contest(bonus, difficulty, options.tie_succeeds, options.twenty_always_succeeds)


def attack_contest(options: Options, bonus: int, defense: int) -> Contest:
    return Contest(bonus, defense, options.foe_tie_hits, options.twenty_always_succeeds, options.foes_crit)


class Cause(NamedTuple):
    """A condition that makes a d20 easy or hard."""

    bearer: Hero | Target
    condition: Condition
    ease: Ease


class Odds(NamedTuple):
    """One d20 as it stands now. `shift` is what easy and hard have added to the contest's bonus."""

    contest: Contest
    shift: int
    causes: tuple[Cause, ...]


def _causes(roller: Hero | Target, stat: Stat | None, at: Hero | Target | None) -> tuple[Cause, ...]:
    own = [
        Cause(roller, one, one.checks) for one in roller.conditions if one.checks and one.stat in (None, stat)
    ]
    return (
        (*own, *(Cause(at, one, one.attacked) for one in at.conditions if one.attacked)) if at else tuple(own)
    )


def _shift(causes: tuple[Cause, ...], easy: bool, hard: bool) -> int:
    eases = {cause.ease for cause in causes}
    return shift_of(easy or "easy" in eases, hard or "hard" in eases)


def check_odds(
    campaign: Campaign,
    hero: Hero,
    stat: Stat,
    easy: bool = False,
    hard: bool = False,
    at: Hero | Target | None = None,
) -> Odds:
    """A hero's check or save. An ally is not attacked, so only a foe's or a task's conditions count."""
    causes = _causes(hero, stat, at if isinstance(at, Target) else None)
    shift = _shift(causes, easy, hard)
    return Odds(
        check_contest(campaign.options, hero.stat(stat) + shift, campaign.scene.difficulty), shift, causes
    )


def attack_odds(campaign: Campaign, foe: Target, hero: Hero, easy: bool = False, hard: bool = False) -> Odds:
    causes = _causes(foe, None, hero)
    shift = _shift(causes, easy, hard)
    return Odds(attack_contest(campaign.options, foe.attack + shift, hero.defense), shift, causes)
