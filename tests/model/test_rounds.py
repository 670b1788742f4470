"""Turns and actions."""

import pytest

cases = pytest.mark.parametrize


def turns(table, count):
    order = []
    for _ in range(count):
        table.next_turn()
        order.append(table.shown["turn"])
    return order


def test_order(table):
    """T3: each hero who is not dead, in seating order, then the GM."""
    table.add_hero(id="vera", name="Вера")
    table.make("dead")
    table.seat_hero(hero="vera", seat=0)
    assert table.refusal("next_turn") == table.refusal("stop_rounds") == "not_in_rounds"
    table.start_rounds()
    assert table.refusal("start_rounds") == "in_rounds"
    assert [table.shown["turn"], *turns(table, 3), table.shown["round"]] == ["vera", "anya", "gm", "vera", 2]


@cases("command", ["remove_hero", "bench_hero"])
@cases(("leaving", "order"), [("anya", ["boris", "vera", "gm"]), ("boris", ["vera", "gm", "anya"])])
def test_a_hero_who_leaves_skips_nobody(table, command, leaving, order):
    table.add_hero(id="vera", name="Вера")
    table.start_rounds()
    table.next_turn()
    table.send(command, hero=leaving)
    assert [table.shown["turn"], *turns(table, 2)] == order


def test_reseating_in_a_round_skips_nobody(table):
    table.start_rounds()
    table.seat_hero(hero="boris", seat=0)
    assert turns(table, 3) == ["boris", "gm", "boris"]


@cases(
    ("command", "fields", "actions"),
    [
        ("check", {"hero": "anya", "stat": "str", "target": "ogre", "dice": [2]}, (1, 0)),
        ("check", {"hero": "anya", "stat": "str", "dice": [2]}, (0, 0)),
        ("patch_up", {"hero": "anya", "dice": [2]}, (1, 0)),
        ("stabilize", {"hero": "anya", "target": "boris", "stat": "int", "dice": [2]}, (1, 0)),
        ("use_item", {"item": "potion"}, (1, 0)),
        ("run", {"hero": "anya"}, (1, 0)),
        ("act", {"hero": "anya"}, (1, 0)),
        ("give_coin", {"hero": "anya", "to": "boris"}, (0, 0)),
        ("spend_coin", {"hero": "anya"}, (0, 0)),
        ("remove_item", {"item": "rope"}, (0, 0)),
        ("move_item", {"item": "rope", "area": "equipped"}, (1, 0)),
        ("move_item", {"item": "rope", "area": "equipped", "slot": 0}, (1, 0)),
        ("move_item", {"item": "rope", "area": "stash"}, (1, 0)),
        ("move_item", {"item": "rope", "area": "backpack", "slot": 5}, (0, 0)),
        ("move_item", {"item": "rope", "area": "backpack", "hero": "boris"}, (1, 0)),
        ("move_item", {"item": "rope", "area": "backpack", "hero": "boris", "slot": 0}, (1, 1)),
        ("move_item", {"item": "potion", "area": "backpack"}, (0, 0)),
        ("move_item", {"item": "potion", "area": "backpack", "slot": 0}, (1, 0)),
        ("move_item", {"item": "torch", "area": "equipped", "hero": "anya"}, (0, 1)),
    ],
)
def test_what_uses_an_action(table, command, fields, actions):
    """T1, T4, L2, K3: these are counted; a move costs each hero whose backpack an item leaves."""
    table.give("potion", "consumable")
    table.give("rope", area="backpack")
    table.give("torch", area="backpack", hero="boris")
    table.award_coin(hero="anya")
    table.make("dying")
    table.start_rounds()
    table.send(command, **fields)
    assert (table.hero("anya", "actions"), table.hero("boris", "actions")) == actions


def test_extra_actions_are_flagged_and_never_blocked(table):
    """T4: the count lasts a round."""
    assert table.refusal("act", hero="anya") == "not_in_rounds"
    table.start_rounds()
    flags = [table.act(hero=hero)[-1].code for hero in ("anya", "anya", "boris")]
    assert flags == ["act", "extra_action", "out_of_turn"]
    turns(table, 2)
    assert table.hero("anya", "actions") == 2
    turns(table, 1)
    assert table.hero("anya", "actions") == 0


@cases("command", ["stop_rounds", "next_floor"])
def test_leaving_rounds(table, command):
    table.start_rounds()
    table.act(hero="anya")
    table.send(command)
    assert (table.shown["round"], table.shown["turn"], table.hero("anya", "actions")) == (None, None, 0)


def test_the_first_turn_can_roll_for_life(table):
    """D2, D4: on the hero's own turn, and no other."""
    table.make("dying", "anya")
    table.start_rounds(dice=[5])
    turns(table, 2)
    assert table.hero("anya", "turns_left") == 2


def test_the_bench(table):
    """T5: no turn, rest or advancement."""
    table.damage(target="anya", amount=3)
    table.bench_hero(hero="anya")
    table.rest(length="days")
    table.add_foe(id="boss", name="Босс", health=1, boss=True)
    table.damage(target="boss", amount=1)
    table.start_rounds()
    assert (*table.hero("anya", "health", "advancements_owed"), table.shown["turn"]) == (7, 0, "boris")


def test_conditions_and_timers_count_down_as_a_round_ends(table):
    table.add_condition(id="poison", target="anya", name="Яд", rounds=2)
    table.add_condition(id="curse", target="anya", name="Проклятие")
    table.add_timer(id="fuse", name="Фитиль", dice=[1])
    table.start_rounds()
    turns(table, 2)
    assert "timer_done" in [event.code for event in table.next_turn()]
    assert table.hero("anya", "conditions")["poison"]["rounds"] == 1
    turns(table, 3)
    assert list(table.hero("anya", "conditions")) == ["curse"]
