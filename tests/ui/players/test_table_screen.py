from companion.model.rules.party import AddHero
from companion.model.rules.targets import AddFoe, EditTarget
from companion.ui import tools


def picture(table, qtbot):
    qtbot.wait(80)
    return tools.running(table.desk, tools.TABLE_SCREEN).grab().toImage()


def test_it_follows_the_game_and_shows_nothing_hidden(table, qtbot):
    table.press("Ctrl+M")
    before = picture(table, qtbot)
    table.desk.run(AddFoe(id="lurker", name="Упырь", health=9, hidden=True))
    table.desk.run(EditTarget(target=table.target("Шаман").id, total=50, attack=5))
    assert picture(table, qtbot) == before
    table.desk.run(EditTarget(target="lurker", hidden=False))
    assert picture(table, qtbot) != before
    table.activate(table.window)
    table.press("Ctrl+M")
    assert tools.running(table.desk, tools.TABLE_SCREEN) is None


def test_it_draws_an_empty_table_and_a_crowded_one(open_table, qtbot):
    table = open_table(demo=True)
    table.press("Ctrl+M")
    table.desk.run(AddFoe(name="Крыса" * 40, health=1, count=60))
    for number in range(9):
        table.desk.run(AddHero(name=f"Гость {number}"))
    crowded = picture(table, qtbot)
    table.window.keeper.create(type(table.campaign)(name="Пусто"))
    assert picture(table, qtbot) != crowded
