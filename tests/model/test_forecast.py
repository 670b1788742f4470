from functools import cache
from math import sqrt

import pytest

from companion.model.basics.dice import Dice
from companion.model.basics.odds import Contest
from companion.model.questions.fights import MAX_ROUNDS
from companion.model.questions.forecast import FIGHTS, forecast
from companion.model.rules.gear import AddItem
from companion.model.rules.party import AddHero
from companion.model.rules.play import Batch, resolve
from companion.model.rules.table import SetDifficulty
from companion.model.rules.targets import AddFoe
from companion.model.state.campaign import Campaign
from tests.test_sample import sample


def prepared(*commands):
    return resolve(Campaign(), Batch(commands=commands), Dice()).campaign


def exact_duel(difficulty):
    """The chance that the hero wins and the mean rounds, with rounds where both miss summed as a series."""
    blows = Contest(3, difficulty, tie_wins=True, twenty_wins=False).damage_chances(8)
    bites = Contest(1, 10, tie_wins=False, twenty_wins=False).damage_chances(6)

    @cache
    def solve(hero, foe):
        win, rounds = 0, 1
        for blow, first in blows.items():
            if blow >= foe:
                win += first
                continue
            for bite, second in bites.items():
                if (blow or bite) and bite < hero:
                    later_win, later_rounds = solve(hero - bite, foe - blow)
                    win += first * second * later_win
                    rounds += first * second * later_rounds
        moves = 1 - blows[0] * bites[0]
        return win / moves, rounds / moves

    return solve(10, 12)


def test_a_duel_agrees_with_the_exact_answer():
    duel = prepared(
        AddHero(id="anya", name="Аня", stats={"str": 3}),
        AddItem(name="Секира", kind="weapon", die=8, hero="anya", area="equipped"),
        AddFoe(name="Орк", health=12, attack=1),
    )
    *_, last = forecast(duel)
    assert (last.progress, [row.difficulty for row in last.rows]) == (1, list(range(10, 17)))
    misses = []
    for row in last.rows:
        win, rounds = exact_duel(row.difficulty)
        # A lone hero who loses has fallen, and dies unless one of d6 rolls for life is a 20.
        dies = (1 - win) * sum(0.95**turns for turns in range(1, 7)) / 6
        pairs = (row.win, win), (row.rounds, rounds), (row.someone_falls, 1 - win), (row.someone_dies, dies)
        misses.append([(found.value - exact) / ((found.high - found.low) / 3.92) for found, exact in pairs])
        assert row.win.high - row.win.low == pytest.approx(3.92 * sqrt(win * (1 - win) / FIGHTS), rel=0.15)
    # In standard errors. A row's measures come from the same fights, so only the rows are independent.
    for measure in zip(*misses, strict=True):
        assert max(map(abs, measure)) < 3.5
        assert abs(sum(measure)) / sqrt(len(measure)) < 3


def test_a_fight_that_nobody_can_win_ends():
    stalemate = prepared(
        AddHero(name="Аня"), AddFoe(name="Пень", health=5, attack=-50), SetDifficulty(value=30)
    )
    *_, last = forecast(stalemate, fights=2)
    row = last.rows[-1]
    assert (row.difficulty, row.win.value, row.stalled.value, row.rounds.value) == (30, 0, 1, MAX_ROUNDS)


def test_every_sample_scene_plays_and_repeats_with_its_seed():
    campaign = sample("ru")
    for scene in (scene for scene in campaign.scenes if scene.id != "stall"):
        estimates = list(forecast(campaign, scene.id, fights=2, seed=1))
        assert estimates == list(forecast(campaign, scene.id, fights=2, seed=1))
        assert [row.fights for row in estimates[-1].rows] == [2] * 7


def test_no_foes_give_no_forecast():
    assert list(forecast(prepared(AddHero(name="Аня")))) == []
