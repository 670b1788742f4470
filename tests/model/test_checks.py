"""Checks, damage, stats and foes' attacks."""

import pytest

from companion.model.basics.dice import Dice, DieNeeded
from companion.model.rules.script import parse_command

cases = pytest.mark.parametrize


def succeeds(events):
    return events[0].data["success"]


@cases(("face", "success"), [(9, False), (10, True), (11, True)])
def test_check(table, face, success):
    """C1, C2, C5: d20 + stat against a difficulty that starts at 12; a tie succeeds."""
    assert succeeds(table.check(hero="anya", stat="str", dice=[face])) == success


def test_tie_option(table):
    """C2: with `tie_succeeds` off a tie fails, and the log says that a tie decided it."""
    table.set_option(option="tie_succeeds", value=False)
    [tie] = table.check(hero="anya", stat="str", dice=[10])
    assert (tie.data["success"], tie.data["decided_by"]) == (False, "tie")
    assert succeeds(table.check(hero="anya", stat="str", dice=[11]))


def test_natural_faces_are_compared(table):
    """C3: a 20 can fail and a 1 can succeed."""
    table.set_difficulty(value=23)
    assert not succeeds(table.check(hero="anya", stat="str", target="ogre", dice=[20]))
    table.set_difficulty(value=3)
    assert succeeds(table.check(hero="anya", stat="str", dice=[1]))


@cases("option", [False, True])
def test_twenty_option(table, option):
    """C3: `twenty_always_succeeds` holds for heroes and foes."""
    table.set_option(option="twenty_always_succeeds", value=option)
    table.set_difficulty(value=30)
    table.set_stat(hero="anya", stat="armor", value=10)
    assert succeeds(table.check(hero="anya", stat="str", dice=[20])) == option
    assert succeeds(table.foe_attack(foe="ogre", hero="anya", dice=[20, 1, 1] if option else [20])) == option


def test_difficulty(table):
    """C4, C5: one difficulty for everyone, from 1 to 30."""
    for value in (1, 30):
        table.set_difficulty(value=value)
        rolls = [table.check(hero=hero, stat="cha", dice=[5])[0] for hero in ("anya", "boris")]
        assert [roll.data["against"] for roll in rolls] == [value, value]
    assert [table.refusal("set_difficulty", value=value) for value in (0, 31)] == ["invalid"] * 2


@cases(("easy", "hard", "total"), [(True, False, 15), (False, True, 9), (True, True, 12)])
def test_easy_and_hard(table, easy, hard, total):
    """C6, C7: ±3 changes the roll, not the difficulty, and the two cancel."""
    [roll] = table.check(hero="anya", stat="str", easy=easy, hard=hard, dice=[10])
    assert (roll.data["total"], roll.data["against"]) == (total, 12)


def test_failed_task_is_marked(table):
    """C7: after a failure the next try is offered as easy, but not made easy."""
    table.check(hero="anya", stat="str", target="chest", dice=[9])
    assert table.game.campaign.target("chest").tried
    assert not succeeds(table.check(hero="anya", stat="str", target="chest", dice=[9]))


@cases(
    ("item", "die", "sides"),
    [
        (None, None, 4),
        (None, 8, 8),
        ({"kind": "gear"}, None, 4),
        ({"kind": "gear"}, 6, 6),
        ({"kind": "weapon"}, 10, 6),
        ({"kind": "tool"}, None, 6),
        ({"kind": "weapon", "die": 8}, None, 8),
        ({"kind": "int_spell"}, None, 10),
        ({"kind": "wis_spell"}, None, 10),
    ],
)
def test_damage_die(table, item, die, sides):
    """E1, E2, E4: the item's die, else the one asked for, else a d4; no stat is added."""
    if item:
        table.give("thing", **item)
    attack = {"hero": "anya", "stat": "str", "target": "ogre", "item": item and "thing", "die": die}
    assert table.refusal("check", **attack, dice=[15, sides + 1]) == "bad_die"
    table.check(**attack, dice=[15, sides])
    assert table.left("ogre") == 30 - sides


def test_natural_twenty(table):
    """E3, E4: a 20 adds a d12; damage past 0 is lost, and what is done takes no more."""
    table.check(hero="anya", stat="str", target="chest", dice=[20, 4, 12])
    assert table.left("chest") == 0
    assert table.refusal("check", hero="anya", stat="str", target="chest") == "target_done"
    assert table.refusal("damage", target="chest", amount=1) == "target_done"
    table.heal(target="chest", amount=1)
    assert table.left("chest") == 1
    table.heal(target="chest", amount=99)
    assert table.left("chest") == 10


@cases(("option", "dice", "health"), [(True, [20, 2, 5], 3), (False, [20, 2], 8)])
def test_foes_crit(table, option, dice, health):
    """E5: a foe's 20 adds a d12 while `foes_crit` is on."""
    table.set_option(option="foes_crit", value=option)
    table.foe_attack(foe="ogre", hero="anya", dice=dice)
    assert table.hero("anya", "health") == health


@cases(
    ("tie_hits", "shift", "dice", "health"),
    [
        (False, {}, [9], 10),
        (False, {}, [10, 8], 2),
        (True, {}, [9, 8], 2),
        (True, {}, [8], 10),
        (False, {"easy": True}, [7, 1], 9),
        (False, {"hard": True}, [12], 10),
    ],
)
def test_foe_attack(table, tie_hits, shift, dice, health):
    """S1, S2: d20 + attack must be above 10 + armor, unless `foe_tie_hits`."""
    table.set_option(option="foe_tie_hits", value=tie_hits)
    table.add_foe(id="troll", name="Тролль", health=5, attack=3, die=8)
    table.give("shield", "armor", bonuses={"armor": 2})
    table.foe_attack(foe="troll", hero="anya", **shift, dice=dice)
    assert table.hero("anya", "health") == health


def test_who_can_attack(table):
    table.make("dead")
    assert table.refusal("foe_attack", foe="ogre", hero="boris") == "dead"
    assert table.refusal("foe_attack", foe="chest", hero="anya") == "cannot_act"
    table.damage(target="ogre", amount=30)
    assert table.refusal("foe_attack", foe="ogre", hero="anya") == "cannot_act"


def test_armor_is_never_checked(table):
    assert table.refusal("check", hero="anya", stat="armor") == "armor_check"


def test_stat_cap(table):
    """S3, S4: equipped and absorbed bonuses add up to +10; the excess is kept, and easy comes on top."""
    table.give("belt", bonuses={"str": 7})
    table.give("might", "wis_spell", bonuses={"str": 3})
    table.give("packed", area="backpack", bonuses={"str": 5})
    explained = table.game.campaign.hero("anya").explain("str")
    assert (explained.total, explained.unused) == (10, 2)
    assert table.check(hero="anya", stat="str", easy=True, dice=[1])[0].data["total"] == 14
    table.remove_item(item="might")
    assert table.hero("anya", "stats")["str"] == 9


@cases("value", [-11, 11, 10**30])
def test_base_limits(table, value):
    """S4: a base is from −10 to +10, by every route."""
    assert table.refusal("set_stat", hero="anya", stat="dex", value=value) == "stat_cap"
    assert table.refusal("add_hero", name="Вера", stats={"dex": value}) == "stat_cap"
    assert table.refusal("edit_hero", hero="anya", stats={"dex": value}) == "stat_cap"


def test_new_hero(table):
    """S5, H1: six points are only advice, and health starts at 10."""
    table.add_hero(id="vera", name="Вера", stats={"str": 10, "dex": 10, "armor": -10})
    assert table.hero("vera", "health", "max_health", "defense") == (10, 10, 0)


def test_real_dice_are_asked_for_one_by_one(table):
    attack, faces = parse_command({"do": "foe_attack", "foe": "ogre", "hero": "anya"}), []
    for sides, face in [(20, 20), (6, 6), (12, 12), (6, 2)]:
        with pytest.raises(DieNeeded) as needed:
            table.game.apply(attack, Dice(faces, table=("heroes", "foes")))
        assert needed.value.sides == sides
        faces.append(face)
    table.game.apply(attack, Dice([*faces, 99]))
    assert table.hero("anya", "state", "turns_left") == ("dying", 2)
