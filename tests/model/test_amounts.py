"""P7: the GM's number takes the place of any damage or healing."""

import pytest

from companion.model.basics.refusal import Refusal
from companion.model.questions.finding_offers import offered_command
from companion.model.rules.script import parse_command

LAME = {"name": "Хромота"}


def test_it_replaces_the_dice_and_the_d12_which_are_rolled_as_ever(table):
    (hit,) = table.check(hero="anya", stat="str", target="ogre", amounts={"ogre": 2}, dice=[20, 3, 9])
    assert (hit.data["amount"], hit.data["rolled"], hit.data["rolls"]) == (2, 12, [[4, 3], [12, 9]])
    assert table.left("ogre") == 28
    table.game.undo()
    assert table.left("ogre") == 30


def test_it_is_not_halved_and_the_others_get_what_was_rolled(table):
    power = {"save": "dex", "half": True, "damage": "d8"}
    table.use_power(power=power, targets=["anya", "boris", "ogre"], amounts={"anya": 7}, dice=[19, 19, 5])
    assert (table.hero("anya", "health"), table.hero("boris", "health"), table.left("ogre")) == (3, 8, 25)


def test_one_who_would_get_none_gets_none(table):
    table.foe_attack(foe="ogre", hero="anya", amounts={"anya": 5}, dice=[2])
    table.use_power(power={"save": "dex", "damage": "d8"}, targets=["anya"], amounts={"anya": 5}, dice=[19])
    table.use_power(power={"condition": LAME}, targets=["anya"], amounts={"anya": 5})
    assert table.hero("anya", "health") == 10


def test_the_condition_and_the_cure_come_with_an_amount_of_nothing(table):
    table.add_condition(target="anya", name="Удача")
    power = {"damage": "d8", "condition": LAME, "cures": "удача"}
    table.use_power(power=power, targets=["anya"], amounts={"anya": 0}, dice=[8])
    assert (table.hero("anya", "health"), table.conditions("anya")) == (10, ["Хромота"])


@pytest.mark.parametrize("effect", ["damage", "heal"])
@pytest.mark.parametrize("state", ["dying", "stable"])
def test_nothing_neither_wakes_a_hero_nor_starts_one_dying(table, effect, state):
    table.make(state)
    before = table.game.campaign
    table.use_power(power={effect: "d6"}, targets=["boris"], amounts={"boris": 0}, dice=[4])
    assert table.game.campaign == before


def test_the_d6_is_rolled_only_if_the_gms_amount_fells_the_hero(table):
    table.foe_attack(foe="ogre", hero="anya", amounts={"anya": 9}, dice=[20, 6, 12])
    table.foe_attack(foe="ogre", hero="boris", amounts={"boris": 10}, dice=[15, 1, 4])
    assert (table.hero("anya", "health"), table.hero("boris", "state", "turns_left")) == (1, ("dying", 4))


def test_it_heals_where_the_dice_came_to_nothing(table):
    table.make("dying")
    table.give("tea", "consumable", heals="d4-4")
    table.use_item(item="tea", target="boris", amounts={"boris": 99}, dice=[1])
    assert table.hero("boris", "state", "health") == ("up", 10)


def test_each_attack_of_a_volley_has_its_own(table):
    attack = {"foe": "ogre", "hero": "anya"}
    general = {"source": "ogre", "target": "anya", "amounts": {"anya": 3}}
    table.volley(attacks=[attack | {"amounts": {"anya": 0}}, attack, general], dice=[15, 15, 15, 6, 1, 6])
    assert table.hero("anya", "health") == 6


@pytest.mark.parametrize(
    ("command", "fields"),
    [
        ("check", {"hero": "anya", "stat": "str", "target": "ogre"}),
        ("check", {"hero": "boris", "stat": "str"}),
        ("use_item", {"item": "tea"}),
        ("use_power", {"power": {"damage": "1"}, "targets": ["anya"]}),
        ("foe_attack", {"foe": "ogre", "hero": "anya"}),
        ("attack", {"source": "ogre", "target": "anya"}),
        ("damage", {"target": "anya", "amount": 1}),
        ("heal", {"target": "anya", "amount": 1}),
        ("patch_up", {"hero": "anya"}),
    ],
)
@pytest.mark.parametrize("amounts", [{"boris": 1}, {"nobody": 1}, {"anya": -1}, {"anya": 1.5}, {"anya": "2"}])
def test_it_is_a_whole_number_for_one_of_the_targets(table, command, fields, amounts):
    table.give("tea", "consumable", heals="d4")
    assert table.refusal(command, **fields, amounts=amounts) == "invalid"


def test_one_wrong_attack_refuses_the_volley(table):
    attacks = [{"foe": "ogre", "hero": "anya", "amounts": {"boris": 1}}, {"foe": "ogre", "hero": "boris"}]
    assert table.refusal("volley", attacks=attacks) == "invalid"


def test_the_coin_patching_up_and_each_tick_take_one_too(table):
    table.award_coin(hero="anya")
    table.spend_coin(hero="anya", target="ogre", amounts={"ogre": 20}, dice=[3])
    table.damage(target="anya", amount=4, amounts={"anya": 8})
    table.patch_up(hero="anya", amounts={"anya": 5}, dice=[19])
    assert (table.left("ogre"), table.hero("anya", "health")) == (10, 7)
    for name in ("Яд", "Огонь"):
        table.add_condition(target="ogre", name=name, damage="d4")
    table.set_option(option="free_order", value=True)
    table.start_rounds()
    table.next_turn()
    table.next_turn(amounts={"ogre/Яд": 0}, dice=[4, 3])
    assert table.left("ogre") == 7


def test_it_stays_when_an_earlier_step_is_taken_back(table):
    table.damage(target="ogre", amount=5)
    table.check(hero="anya", stat="str", target="ogre", amounts={"ogre": 11}, dice=[15, 1])
    assert (table.take_back(table.entries[-2]), table.left("ogre")) == ([], 19)


def test_a_phone_may_not_send_one(table):
    sent = {"do": "check", "hero": "anya", "stat": "str", "target": "ogre"}
    assert offered_command(table.game.campaign, (), "anya", parse_command(sent))
    with pytest.raises(Refusal, match="gm_only"):
        offered_command(table.game.campaign, (), "anya", parse_command(sent | {"amounts": {"ogre": 0}}))
