import pytest

from companion.model.basics.dice import Dice
from companion.model.questions.rescue import turns_before_death, ways_to_help
from companion.model.rules.gear import AddItem
from companion.model.rules.health import Damage
from companion.model.rules.party import AddHero
from companion.model.rules.rounds import NextTurn, StartRounds
from companion.model.state.campaign import Campaign
from companion.session.game import Game

SEATS = "abcd"


def party():
    game = Game(Campaign())
    for seat in SEATS:
        game.apply(AddHero(id=seat, name=seat, stats={"wis": 3} if seat == "a" else {"int": 1}))
    return game


@pytest.mark.parametrize("count", [1, 2, 3])
@pytest.mark.parametrize("turns_gone", range(5))
@pytest.mark.parametrize("dying", SEATS)
def test_the_turns_foretold_are_those_that_come(dying, turns_gone, count):
    game = party()
    for command in [StartRounds(), *[NextTurn()] * turns_gone]:
        game.apply(command)
    game.apply(Damage(target=dying, amount=10), Dice([count]))
    start, came = game.campaign, []
    while game.campaign.hero(dying).state == "dying":
        came.append(game.campaign.round.turn)
        game.apply(NextTurn(), Dice([1]))
    for ally in SEATS.replace(dying, ""):
        assert turns_before_death(start, start.hero(ally), start.hero(dying)) == came.count(ally)


def test_each_ally_tries_the_better_stat_and_potions_at_hand_come_first():
    game = party()
    game.apply(AddItem(name="packed", kind="consumable", heals="d4", hero="a"))
    game.apply(AddItem(name="ready", kind="consumable", heals="d4", hero="b", area="equipped"))
    game.apply(AddItem(name="packed book", kind="int_spell", heals="d4", hero="b"))
    game.apply(AddItem(name="bread", kind="consumable", hero="b"))
    for fallen in "cd":
        game.apply(Damage(target=fallen, amount=10))
    ways = ways_to_help(game.campaign, game.campaign.hero("d"))
    assert [(way.ally.id, way.command.stat, way.chance) for way in ways[:2]] == [
        ("a", "wis", 0.6),
        ("b", "int", 0.5),
    ]
    assert [(way.item.name, way.packed) for way in ways[2:]] == [("ready", False), ("packed", True)]
