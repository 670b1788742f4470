import pytest

from tests.phones.table import ServedGame


@pytest.fixture
def party():
    """Three heroes in free order, whose players may roll and type, and an orc."""
    game = ServedGame()
    game.may_type = True
    game.gm("set_option", option="free_order", value=True)
    for hero in ("anya", "boris", "vera"):
        game.gm("add_hero", id=hero, name=hero.title())
    game.gm("add_foe", id="orc", name="Orc", health=100)
    game.dice.rolls.players = lambda: ("anya", "boris")
    yield game
    game.close()
