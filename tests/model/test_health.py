"""Health, rest, dying and death."""

import pytest

cases = pytest.mark.parametrize
LIFE = ("state", "health", "turns_left")


@cases(("con", "face", "health"), [(1, 10, 1), (1, 11, 3), (1, 20, 3), (-3, 15, 2), (10, 2, 10)])
def test_patch_up(table, con, face, health):
    """H2, H4: a con check heals 1 + con, at least 1 and no more for a 20, up to the maximum."""
    table.set_stat(hero="anya", stat="con", value=con)
    table.damage(target="anya", amount=9)
    table.patch_up(hero="anya", dice=[face])
    assert table.hero("anya", "health") == health


@cases(("length", "health"), [("hours", 11), ("days", 25)])
def test_rest(table, length, health):
    """H3: hours heal 10 and days heal all, for those who rest."""
    table.edit_hero(hero="anya", max_health=25)
    table.damage(target="anya", amount=24)
    table.damage(target="boris", amount=1)
    table.rest(length=length, heroes=["anya", "anya"])
    assert (table.hero("anya", "health"), table.hero("boris", "health")) == (health, 9)


@cases(("state", "after"), [("stable", "up"), ("dying", "dying"), ("dead", "dead")])
def test_rest_and_the_fallen(table, state, after):
    """H5: rest wakes the stable, passes over the dying and the dead, and says so."""
    table.make(state)
    codes = [event.code for event in table.rest(length="hours")]
    assert (table.hero("boris", "state"), "rest_skipped" in codes) == (after, state == after)


def test_dying(table):
    """D1, D4: a count of 3 gives three rolls."""
    table.damage(target="boris", amount=15, dice=[3])
    for life in [("dying", 0, 2), ("dying", 0, 1), ("dead", 0, None)]:
        table.death_roll(hero="boris", dice=[19])
        assert table.hero("boris", *LIFE) == life
    assert table.refusal("death_roll", hero="boris") == "not_dying"


def test_twenty_on_the_last_turn(table):
    """D2, D4: the d20 comes before the count drops, and a 20 gives 1 health."""
    table.damage(target="boris", amount=10, dice=[1])
    table.death_roll(hero="boris", dice=[20])
    assert table.hero("boris", *LIFE) == ("up", 1, None)


@cases("stat", ["int", "wis"])
def test_stabilize(table, stat):
    """D3: an ally's int or wis check stops the dying, and heals nothing."""
    table.make("dying")
    assert table.refusal("stabilize", hero="anya", target="boris", stat="str") == "wrong_stat"
    table.stabilize(hero="anya", target="boris", stat=stat, dice=[11])
    assert table.hero("boris", *LIFE) == ("dying", 0, 3)
    table.stabilize(hero="anya", target="boris", stat=stat, easy=True, dice=[9])
    assert table.hero("boris", *LIFE) == ("stable", 0, None)
    assert table.refusal("stabilize", hero="anya", target="boris", stat=stat) == "not_dying"


def test_stable_keeps_rolling(table):
    """D5: a stable hero risks nothing, and still wakes on a 20."""
    table.make("stable")
    table.start_rounds()
    table.next_turn(dice=[1])
    assert table.hero("boris", *LIFE) == ("stable", 0, None)
    table.death_roll(hero="boris", dice=[20])
    assert table.hero("boris", *LIFE) == ("up", 1, None)


def test_stable_option(table):
    """D5: with `stable_keeps_rolling` off the turn comes, and nothing is rolled."""
    table.set_option(option="stable_keeps_rolling", value=False)
    table.make("stable")
    table.start_rounds()
    table.next_turn()
    assert table.shown["turn"] == "boris"
    assert table.refusal("death_roll", hero="boris") == "not_dying"


@cases(("state", "dice", "turns"), [("dying", [], 3), ("stable", [5], 5)])
def test_hurting_the_fallen(table, state, dice, turns):
    """D6: damage changes nothing for the dying; the stable are dying again, with a new d6."""
    table.make(state)
    table.damage(target="boris", amount=1, dice=dice)
    assert table.hero("boris", *LIFE) == ("dying", 0, turns)


@cases("state", ["dying", "stable"])
def test_healing_wakes(table, state):
    """D7: any healing wakes; none does not."""
    table.make(state)
    table.heal(target="boris", amount=0)
    assert table.hero("boris", "state") == state
    table.heal(target="boris", amount=2)
    assert table.hero("boris", *LIFE) == ("up", 2, None)


def test_the_dead(table):
    """D7: the dead are neither healed nor hurt, and are revived at 1 health."""
    table.make("dead")
    assert [table.refusal(name, target="boris", amount=1) for name in ("heal", "damage")] == ["dead"] * 2
    table.revive(hero="boris")
    assert table.hero("boris", *LIFE) == ("up", 1, None)
    assert table.refusal("revive", hero="boris") == "not_dead"


@cases("state", ["dying", "stable", "dead"])
def test_the_fallen_cannot_act(table, state):
    table.give("potion", "consumable", hero="boris")
    table.make(state)
    refused = {table.refusal(name, hero="boris") for name in ("patch_up", "act", "run")}
    refused.add(table.refusal("check", hero="boris", stat="str"))
    refused.add(table.refusal("stabilize", hero="boris", target="boris", stat="wis"))
    refused.add(table.refusal("use_item", item="potion"))
    assert refused == {"cannot_act"}
