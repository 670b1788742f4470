from collections import Counter
from itertools import product

import pytest

from companion.model.basics.dice import Dice
from companion.model.basics.expression import parse_expression
from companion.model.basics.odds import Contest
from companion.model.questions.distribution import (
    damage_distribution,
    expression_distribution,
    tries_distribution,
)


@pytest.mark.parametrize("text", ["7", "d20", "2к6+3", "d20-d4", "-2d4+d8-1", "3d1"])
def test_an_expression_agrees_with_rolling_every_face(text):
    expression = parse_expression(text)
    dice = [range(1, sides + 1) for _, number, sides in expression.terms if sides for _ in range(number)]
    totals = [expression.roll(Dice(faces)).total for faces in product(*dice)]
    found = expression_distribution(expression)
    assert found.chances == pytest.approx({total: n / len(totals) for total, n in Counter(totals).items()})
    assert found.mean == pytest.approx(sum(totals) / len(totals))
    assert found.at_least(7) == pytest.approx(sum(total >= 7 for total in totals) / len(totals))


def test_too_many_dice_give_only_the_mean():
    assert expression_distribution(parse_expression("1000d1000")) == (500_500, {})


def test_damage_and_tries_agree_with_every_roll():
    contest = Contest(2, 13, tie_wins=True, twenty_wins=False)
    rolls = list(product(range(1, 21), range(1, 5), range(1, 13)))
    amounts = Counter((side + extra * (face == 20)) * (face >= 11) for face, side, extra in rolls)
    assert damage_distribution(contest, 4).mean == pytest.approx(sum(amounts.elements()) / len(rolls))
    tries = tries_distribution(contest, 4, 7)
    third = sum(
        amounts[a] * amounts[b] * amounts[c]
        for a, b, c in product(amounts, repeat=3)
        if a + b < 7 <= a + b + c
    )
    assert tries.chances[3] == pytest.approx(third / len(rolls) ** 3)
    assert sum(n * chance for n, chance in tries.chances.items()) == pytest.approx(tries.mean, rel=1e-3)


def test_a_hopeless_task_has_no_distribution():
    assert tries_distribution(Contest(0, 30, tie_wins=True, twenty_wins=False), 6, 10) is None


def test_multiplied_dice_keep_their_chances():
    assert expression_distribution(parse_expression("2d2*10+1")) == (31, {21: 0.25, 31: 0.5, 41: 0.25})
