"""Exact distributions: of a dice expression, of one try's damage, and of the tries that a task takes."""

from math import gcd
from typing import NamedTuple

from companion.model.basics.expression import Expression
from companion.model.basics.odds import Contest, DamageChances

# Pairs of outcomes to combine. It admits 100d6 and 10d100, and keeps a chart quick enough to follow typing.
MAX_WORK = 520_000
_OUTCOME_WORK = 10
MAX_CHARTED_EFFORT = 200
_NEGLIGIBLE = 1e-4
_MOST_TRIES = 3_000


class Distribution(NamedTuple):
    """`chances` is in rising order of value. It is empty if there is too much to count; `mean` never is."""

    mean: float
    chances: dict[int, float]

    def at_least(self, value: int) -> float:
        return max(0.0, 1 - self.at_most(value - 1))

    def at_most(self, value: int) -> float:
        return sum(chance for outcome, chance in self.chances.items() if outcome <= value)


def expression_distribution(expression: Expression) -> Distribution:
    """
    >>> from companion.model.basics.expression import parse_expression
    >>> expression_distribution(parse_expression("2d2+1"))
    Distribution(mean=4.0, chances={3: 0.25, 4: 0.5, 5: 0.25})
    """
    constant = sum(factor * number for factor, number, sides in expression.terms if not sides)
    dice = [(factor, sides) for factor, number, sides in expression.terms if sides for _ in range(number)]
    mean = constant + sum(factor * (sides + 1) / 2 for factor, sides in dice)
    work, span, step = 0, 1, gcd(*(factor for factor, _ in dice))
    for factor, sides in dice:
        work += span * (sides + _OUTCOME_WORK)
        span += (sides - 1) * abs(factor) // step
    if work > MAX_WORK:
        return Distribution(mean, {})

    import icepool  # type: ignore[import-untyped]  # It ships no py.typed marker.

    total = icepool.Die([constant])
    for factor, sides in dice:
        total = total + icepool.d(sides) * factor
    ways = total.denominator()
    return Distribution(mean, {value: weight / ways for value, weight in total.items()})


def damage_distribution(contest: Contest, damage: DamageChances) -> Distribution:
    """The damage of one try, where a miss is 0."""
    chances = dict(sorted(contest.damage_chances(damage).items()))
    return Distribution(sum(amount * chance for amount, chance in chances.items()), chances)


def tries_distribution(contest: Contest, damage: DamageChances, effort: int) -> Distribution | None:
    """The tries that finish `effort`, less the last 0.01% of the tail. None if none can succeed."""
    mean = contest.mean_attempts(damage, effort)
    if mean is None:
        return None
    chances: dict[int, float] = {}
    amounts = contest.damage_chances(damage).items()
    unfinished = [0.0] * effort + [1.0] if effort <= MAX_CHARTED_EFFORT else []
    tries = 0
    while sum(unfinished) > _NEGLIGIBLE and tries < _MOST_TRIES:
        after = [0.0] * (effort + 1)
        for left, chance in enumerate(unfinished):
            if chance:
                for amount, share in amounts:
                    after[left - amount if left > amount else 0] += chance * share
        tries += 1
        if after[0]:
            chances[tries] = after[0]
        unfinished = [0.0, *after[1:]]
    return Distribution(mean, chances)
