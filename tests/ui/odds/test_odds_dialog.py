import pytest

from companion.model.rules.targets import AddFoe
from companion.model.rules.use_commands import Attack
from companion.ui.tools.odds.chart import chance_text
from companion.ui.tools.odds.dialog import OddsDialog


def test_an_expression_is_charted_as_it_is_typed(table):
    table.window.tools.open_odds("2к6")
    page = table.dialog(OddsDialog).dice
    assert (len(page.chart.spots), page.chart.distribution.chances[7]) == (11, pytest.approx(1 / 6))
    assert "16,7%" in page.chart.spots["bar:5"].tip()
    table.write("+")
    assert page.chart.distribution is None
    table.write("1")
    assert page.summary.text().endswith(" 8")


def test_a_foes_attack_misses_on_a_tie(table):
    table.window.tools.open_odds(Attack(source=table.target("Гоблин 1").id, target=table.hero("Ярополк").id))
    page = table.dialog(OddsDialog).check
    assert (page.bonus.value(), page.difficulty.value(), "40%" in page.chance.text()) == (1, 13, True)
    table.click(page.roller.buttons["hero"])
    assert "45%" in page.chance.text()


def test_the_forecast_runs_while_play_goes_on_and_can_be_stopped(table, qtbot):
    table.window.tools.open_forecast(None)
    page = table.dialog(OddsDialog).forecast
    qtbot.waitUntil(lambda: len(page.table.rows) == 7, timeout=20_000)
    table.click(table.bar("harder"))
    assert (table.campaign.scene.difficulty, page.is_running) == (13, True)
    table.click(page.switch)
    assert (page.is_running, page.progress.value() < 100) == (False, True)


def test_the_possible_is_never_shown_as_nothing_or_certain():
    assert list(map(chance_text, (0, 1e-5, 0.25, 0.9999, 1))) == ["0%", "<0.1%", "25%", ">99.9%", "100%"]


def test_typing_replaces_the_prefilled_dice(table):
    table.window.tools.open_odds(None)
    odds = table.dialog(OddsDialog)
    odds.turn_to(odds.dice)
    table.write("d20")
    assert odds.dice.expression.text() == "d20"


def test_the_target_of_an_attack_decides_its_contest(table):
    table.desk.run(AddFoe(id="dog", name="Пёс", health=6, attack=2, ally=True))
    goblin, numbers = table.target("Гоблин 1").id, []
    for source, target in (("dog", goblin), (goblin, "dog")):
        table.window.tools.open_odds(Attack(source=source, target=target))
        page = table.dialog(OddsDialog).check
        numbers.append((page.bonus.value(), page.difficulty.value(), page.roller.value()))
    assert numbers == [(2, 12, "hero"), (1, 10, "foe")]
