"""Undo, redo, corrections and ids."""

import pytest

from companion.model.basics.dice import Dice
from companion.model.rules.use_commands import Check
from companion.session.session import Session


def test_five_hundred_steps_are_undone_and_redone_without_rolling(table):
    start = table.game.campaign
    for _ in range(250):
        table.game.apply(Check(hero="anya", stat="str", target="ogre"))
        table.heal(target="ogre", amount=16)
    table.game.apply(Check(hero="anya", stat="str", target="ogre"), Dice([19]))
    end = table.game.campaign
    for _ in range(501):
        table.game.undo()
    assert table.game.campaign is start
    for _ in range(501):
        table.game.redo()
    assert table.game.campaign is end


def test_a_new_step_ends_redo_and_a_refusal_does_not(table):
    table.game.undo()
    table.refusal("revive", hero="anya")
    assert table.game.next_step
    table.award_coin(hero="anya")
    assert table.game.next_step is None


def test_a_correction_keeps_the_faces_and_is_one_step(table):
    session = Session(before := table.game.campaign)
    miss = Check(hero="anya", stat="str", target="ogre")
    number = session.perform(miss, [8]).number
    entry = session.correct(number, miss.but(easy=True), Dice([3]))
    assert (session.campaign.target("ogre").left, entry.undoes) == (27, number)
    session.undo()
    assert session.campaign is before


@pytest.mark.parametrize("taken", ["anya", "ogre", "rope", "gm"])
def test_an_id_names_one_thing(table, taken):
    table.give("rope")
    new = {"add_hero": {}, "add_item": {}, "add_foe": {"health": 1}, "add_task": {"effort": 1}}
    assert {table.refusal(command, id=taken, name="x", **new[command]) for command in new} == {"duplicate"}


def test_what_a_command_leaves_alone_stays_the_same_object(table):
    before = table.game.campaign
    table.damage(target="anya", amount=1)
    after = table.game.campaign
    assert after.hero("boris") is before.hero("boris")
    assert after.scene is before.scene
