"""How a d20 is compared, and the exact odds that follow."""

from collections import defaultdict
from typing import NamedTuple

from companion.model.basics.values import CRIT_DIE, EASY_BONUS, Stat
from companion.model.state.campaign import Campaign, Options
from companion.model.state.hero import Hero
from companion.model.state.scene import Target

D20 = range(1, 21)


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
        return next(filter(self.wins, D20), None)

    @property
    def chance(self) -> float:
        return sum(map(self.wins, D20)) / len(D20)

    def damage_chances(self, die: int) -> dict[int, float]:
        """The chance of each amount from one try; a miss is 0."""
        chances: dict[int, float] = defaultdict(float)
        for face in D20:
            extras = range(1, CRIT_DIE + 1) if face == 20 and self.crits else [0]
            amounts = (
                [side + extra for side in range(1, die + 1) for extra in extras] if self.wins(face) else [0]
            )
            for amount in amounts:
                chances[amount] += 1 / len(D20) / len(amounts)
        return dict(chances)

    def mean_attempts(self, die: int, effort: int) -> float | None:
        """The mean number of tries that finishes `effort`; None if no try can succeed."""
        if not self.chance:
            return None
        hits = [(amount, chance) for amount, chance in self.damage_chances(die).items() if amount]
        success = self.chance
        means = [0.0]
        for left in range(1, effort + 1):
            rest = sum(chance * means[left - amount] for amount, chance in hits if amount < left)
            means.append((1 + rest) / success)
        return means[effort]


def check_contest(options: Options, bonus: int, difficulty: int) -> Contest:
    return Contest(bonus, difficulty, options.tie_succeeds, options.twenty_always_succeeds)


def hero_contest(campaign: Campaign, hero: Hero, stat: Stat, shift: int = 0) -> Contest:
    return check_contest(campaign.options, hero.stat(stat) + shift, campaign.scene.difficulty)


def attack_contest(options: Options, bonus: int, defense: int) -> Contest:
    return Contest(bonus, defense, options.foe_tie_hits, options.twenty_always_succeeds, options.foes_crit)


def foe_contest(campaign: Campaign, foe: Target, hero: Hero, shift: int = 0) -> Contest:
    return attack_contest(campaign.options, foe.attack + shift, hero.defense)
