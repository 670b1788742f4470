"""P1 to P6, T6 and D8. Each test gives every die that the rule rolls, in order."""

import pytest

cases = pytest.mark.parametrize
BOTH = ["anya", "boris"]


def health(table):
    return tuple(table.hero(hero, "health") for hero in BOTH)


def conditions(table, who="anya"):
    return [(one.name, one.rounds) for one in table.game.campaign.anyone(who).conditions]


def end_round(table, dice=()):
    while table.shown["turn"] != "gm":
        table.next_turn()
    return table.next_turn(dice=dice)


def test_an_items_twenty_adds_one_d12_for_all_before_halving(table):
    table.give("orb", "int_spell", power={"damage": "d6", "save": "dex", "half": True})
    table.use_power(source="orb", targets=["ogre", *BOTH], dice=[20, 20, 1, 2, 3])
    assert (table.left("ogre"), *health(table)) == (25, 8, 5)


def test_a_twenty_adds_nothing_without_damage_or_on_a_save(table):
    table.damage(target="boris", amount=9)
    table.give("balm", "wis_spell", power={"heal": "d4"})
    table.use_power(source="balm", targets=["boris"], dice=[20, 2])
    table.use_power(power={"save": "str", "damage": "d4", "half": True}, targets=["anya"], dice=[20, 4])
    assert health(table) == (8, 3)


@cases(("foes_crit", "dice", "left"), [(True, [20, 15, 2, 3], (5, 8)), (False, [20, 15, 2], (8, 8))])
def test_a_foes_twenty_adds_a_d12_for_the_hero_that_it_hit(table, foes_crit, dice, left):
    table.set_option(option="foes_crit", value=foes_crit)
    table.edit_target(target="ogre", powers=[{"damage": "d4"}])
    table.use_power(source="ogre", targets=BOTH, dice=dice)
    assert health(table) == left


def test_a_success_with_half_takes_nothing_else_and_no_rounds_are_rolled(table):
    power = {"save": "con", "half": True, "damage": "d6", "condition": {"name": "Яд", "rounds": "d4"}}
    table.use_power(power=power, targets=BOTH, failed=[], dice=[5])
    assert (health(table), conditions(table)) == ((8, 8), [])
    table.use_power(power=power, targets=BOTH, failed=["anya"], dice=[2, 3])
    assert (health(table), conditions(table), conditions(table, "boris")) == ((6, 7), [("Яд", 3)], [])


def test_nothing_is_rolled_when_nobody_is_affected_but_the_use_is_spent(table):
    table.give("bomb", "consumable", stat="dex", uses=2, power={"damage": "d8"})
    table.use_power(source="bomb", targets=["ogre", "chest"], dice=[2])
    assert (table.shown["items"]["bomb"]["uses"], table.game.campaign.target("chest").tried) == (1, True)


def test_an_unconscious_hero_fails_with_no_roll_whatever_the_table_says(table):
    table.make("stable")
    table.use_power(power={"save": "dex", "damage": "1"}, targets=BOTH, failed=[], dice=[4])
    assert (table.hero("boris", "state", "turns_left"), table.hero("anya", "health")) == (("dying", 4), 10)


def test_totals_are_at_least_0_and_rounds_at_least_1(table):
    power = {"damage": "d4-9", "condition": {"name": "Икота", "rounds": "d4-9"}}
    table.use_power(power=power, targets=["anya"], dice=[1, 1])
    assert (table.hero("anya", "health"), conditions(table)) == (10, [("Икота", 1)])


@cases(
    ("fields", "refusal"),
    [
        ({"source": "rope"}, "not_usable"),
        ({"source": "axe", "index": 1}, "not_usable"),
        ({"source": "ogre"}, "not_usable"),
        ({"source": "packed"}, "not_equipped"),
        ({"source": "wand"}, "no_charges"),
        ({"source": "axe", "stat": "armor"}, "armor_check"),
        ({"source": "nothing"}, "unknown"),
        ({"source": "axe", "power": {}}, "invalid"),
        ({}, "invalid"),
        ({"power": {"damage": "1", "heal": "1"}}, "invalid"),
        ({"power": {"heal": "1"}, "targets": ["anya", "boris"]}, "dead"),
        ({"power": {"heal": "1"}, "targets": ["anya", "chest"]}, "target_done"),
    ],
)
def test_refusals(table, fields, refusal):
    table.give("rope")
    table.give("axe", "weapon")
    table.give("packed", "weapon", "backpack")
    table.give("wand", "tool", charges=0)
    table.make("dead")
    table.damage(target="chest", amount=10)
    assert table.refusal("use_power", **{"targets": ["ogre"], **fields}) == refusal


def test_a_consumable_has_no_charges(table):
    assert table.refusal("add_item", name="Зелье", kind="consumable", charges=2) == "invalid"


@cases("command", ["check", "use_power"])
def test_a_consumable_with_a_die_and_a_stat_rolls_deals_damage_and_loses_a_use(table, command):
    table.give("flask", "consumable", die=8, stat="dex", uses=2)
    fields = {"hero": "anya", "stat": "dex", "item": "flask", "target": "ogre"}
    table.send(
        command, dice=[15, 7], **(fields if command == "check" else {"source": "flask", "targets": ["ogre"]})
    )
    assert (table.left("ogre"), table.shown["items"]["flask"]["uses"]) == (23, 1)


def test_a_healing_spell_at_a_foe_heals_it(table):
    table.damage(target="ogre", amount=9)
    table.give("mend", "wis_spell", heals="d4")
    table.check(hero="anya", stat="wis", item="mend", target="ogre", dice=[20, 3])
    assert table.left("ogre") == 24


def test_using_an_item_that_has_a_power_is_that_power(table):
    table.give("cure", "consumable", "backpack", heals="d6", power={"cures": "яд"})
    table.add_condition(target="anya", name="Яд")
    table.use_item(item="cure")
    assert (conditions(table), "cure" in table.shown["items"]) == ([], False)


@cases(
    ("own", "ogres", "switch", "shift"),
    [
        ({"checks": "easy"}, {"attacked": "easy"}, {"easy": True}, 3),
        ({"checks": "easy"}, {"attacked": "hard"}, {"easy": True}, 0),
        ({"checks": "hard", "stat": "dex"}, {"checks": "hard"}, {}, 0),
        ({"checks": "hard", "stat": "str"}, {}, {}, -3),
        ({"attacked": "easy"}, {}, {}, 0),
    ],
)
def test_reasons_do_not_add_up(table, own, ogres, switch, shift):
    table.add_condition(target="anya", name="Своё", **own)
    table.add_condition(target="ogre", name="Чужое", **ogres)
    assert table.check(hero="anya", stat="str", target="ogre", dice=[1], **switch)[0].data["shift"] == shift


def test_once_ends_with_the_first_d20_that_it_applies_to(table):
    table.add_condition(target="anya", name="Открыта", attacked="easy", once=True)
    table.add_condition(target="anya", name="Прицел", checks="easy", stat="dex", once=True)
    table.check(hero="anya", stat="str", dice=[5])
    attack = {"foe": "ogre", "hero": "anya"}
    table.volley(attacks=[attack, attack], dice=[8, 8, 1])
    assert (table.hero("anya", "health"), conditions(table)) == (9, [("Прицел", None)])
    table.use_power(power={"save": "dex"}, targets=["anya"], failed=[])
    assert conditions(table) == []


def test_a_roll_for_life_is_never_shifted(table):
    table.make("dying")
    table.add_condition(target="boris", name="Удача", checks="easy", once=True)
    table.death_roll(hero="boris", dice=[19])
    assert (table.hero("boris", "state"), conditions(table, "boris")) == ("dying", [("Удача", None)])


def test_help_costs_an_action_and_makes_one_check_easy(table):
    table.start_rounds()
    table.help(hero="anya", target="boris")
    shifts = [table.check(hero="boris", stat="str", dice=[5])[0].data["shift"] for _ in range(2)]
    assert (table.hero("anya", "actions"), shifts) == (1, [3, 0])
    table.make("dying")
    assert table.refusal("help", hero="boris", target="anya") == "cannot_act"


def test_a_namesake_is_replaced_and_goes_last_unless_it_has_an_id(table):
    for name, fields in (("Яд", {}), ("Сон", {}), ("ЯД", {"rounds": 2}), ("Сон", {"id": "second"})):
        table.add_condition(target="anya", name=name, **fields)
    assert conditions(table) == [("Сон", None), ("ЯД", 2), ("Сон", None)]


def test_a_condition_that_came_too_late_waits_a_round(table):
    poison = {"name": "Яд", "rounds": 1, "damage": "1"}
    table.start_rounds()
    table.give("cup", "consumable", power={"condition": poison})
    table.use_power(source="cup", targets=[*BOTH, "ogre"])
    end_round(table)
    assert (health(table), table.left("ogre"), conditions(table, "boris")) == ((10, 9), 29, [])
    table.next_turn()
    table.add_condition(target="anya", name="Сон", rounds=1)
    end_round(table)
    assert (health(table), conditions(table)) == ((9, 9), [("Сон", 1)])


def test_stopping_rounds_forgets_who_was_late(table):
    table.start_rounds()
    table.act(hero="anya")
    table.add_condition(target="anya", name="Сон", rounds=1)
    table.stop_rounds()
    table.start_rounds()
    end_round(table)
    assert conditions(table) == []


def test_a_tick_that_fells_a_hero_stops_the_later_ticks_but_not_their_counts(table):
    table.add_condition(target="boris", name="Яд", damage="10")
    table.add_condition(target="boris", name="Заживает", heal="d4", rounds=2)
    table.start_rounds()
    end_round(table, dice=[3])
    assert (table.hero("boris", "state"), conditions(table, "boris")) == (
        "dying",
        [("Яд", None), ("Заживает", 1)],
    )


def test_rest_ends_counted_conditions_only_on_those_it_rests(table):
    for hero in BOTH:
        table.add_condition(target=hero, name="Яд", rounds=3)
    table.make("dying")
    table.rest(length="hours")
    assert (conditions(table), conditions(table, "boris")) == ([], [("Яд", 3)])


def test_a_roll_for_life_made_by_hand_is_that_rounds(table):
    table.start_rounds()
    table.make("dying")
    table.death_roll(hero="boris", dice=[5])
    table.next_turn()
    assert table.hero("boris", "turns_left") == 2
    end_round(table)
    table.next_turn(dice=[5])
    table.death_roll(hero="boris", dice=[5])
    assert table.hero("boris", "state") == "dead"


def test_in_free_order_nobody_is_out_of_turn_and_it_can_be_switched_in_a_round(table):
    table.start_rounds()
    table.set_option(option="free_order", value=True)
    assert (table.shown["turn"], [event.code for event in table.act(hero="boris")]) == (None, ["act"])
    table.set_option(option="free_order", value=False)
    assert table.shown["turn"] == "anya"


def test_a_timers_power_can_be_changed_and_taken_away(table):
    table.add_timer(id="roof", name="Свод", rounds=2, power={"damage": "d4"}, repeats=3)
    table.use_power(source="roof", targets=["anya"], dice=[2])
    assert (table.shown["timers"]["roof"]["left"], table.hero("anya", "health")) == (3, 8)
    table.edit_timer(timer="roof", without=["power"])
    assert table.refusal("use_power", source="roof", targets=["anya"]) == "not_usable"
