import pytest
from PySide6.QtCore import QRect

from companion.model.rules.health import Damage
from companion.model.rules.party import AddHero
from companion.model.rules.targets import AddFoe, EditTarget
from companion.model.rules.use_commands import FoeAttack, Volley


def picture(table, qtbot):
    qtbot.wait(80)
    return table.window.tools.table_screen.grab().toImage()


def test_it_follows_the_game_and_shows_nothing_hidden(table, qtbot):
    table.press("Ctrl+M")
    screen = table.window.tools.table_screen
    view_before = screen.view
    table.desk.run(AddFoe(id="lurker", name="Упырь", health=9, hidden=True))
    table.desk.run(EditTarget(target=table.target("Шаман").id, total=50, attack=5))
    after = picture(table, qtbot)
    assert screen.view is not view_before
    # Both are drawn at one moment, since Qt smooths the same large digits differently as time goes on.
    screen.view = view_before
    before = screen.grab().toImage()
    assert after == before
    table.desk.run(EditTarget(target="lurker", hidden=False))
    assert picture(table, qtbot) != before
    table.activate(table.window)
    table.press("Ctrl+M")
    assert table.window.tools.table_screen is None


def test_it_draws_an_empty_table_and_a_crowded_one(open_table, qtbot):
    table = open_table(demo=True)
    table.press("Ctrl+M")
    table.desk.run(AddFoe(name="Крыса" * 40, health=1, count=60))
    for number in range(9):
        table.desk.run(AddHero(name=f"Гость {number}"))
    crowded = picture(table, qtbot)
    table.window.campaigns.create(type(table.campaign)(name="Пусто"))
    assert picture(table, qtbot) != crowded


def test_volleys_that_differ_only_in_who_struck_look_different(table, qtbot):
    table.press("Ctrl+M")
    pictures = []
    for foe in ("Гоблин 2", "Гоблин 3"):
        attack = FoeAttack(foe=table.target(foe).id, hero=table.hero("Тихон").id)
        assert table.desk.run(Volley(attacks=(attack,)), [19, 1])
        pictures.append(picture(table, qtbot))
        table.desk.undo()
    assert pictures[0] != pictures[1]


@pytest.mark.parametrize("count", [1, 3, 9])
def test_each_ally_is_drawn_with_its_health_and_the_first_stand_among_the_heroes(table, qtbot, count):
    table.press("Ctrl+M")
    table.desk.run(AddFoe(name="Пёс", health=6, ally=True, count=count))
    before = picture(table, qtbot)
    table.desk.run(Damage(target=table.campaign.scene.allies[-1].id, amount=2))
    after = picture(table, qtbot)
    party_row = QRect(0, after.height() // 5, after.width(), after.height() // 4)
    assert after != before
    assert count == 9 or after.copy(party_row) != before.copy(party_row)
