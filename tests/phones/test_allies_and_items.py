"""Allies, unknown items and the new words, as a phone is told of them."""

import json

import pytest

from companion.model.rules.script import parse_command
from tests.phones.table import ServedGame

IN_HAND = {"hero": "anya", "area": "equipped"}


@pytest.fixture
def game():
    game = ServedGame()
    game.gm("add_hero", id="anya", name="Аня")
    game.gm("add_hero", id="boris", name="Борис")
    game.gm("add_foe", id="ogre", name="Огр", health=30)
    game.gm("add_foe", id="dog", name="Пёс", health=6, ally=True)
    yield game
    game.close()


@pytest.fixture
def anya(game):
    return game.phone("anya")


def state_of(phone):
    return json.loads(phone.ask("/api/state?lang=en")[2])


def first_in_hand(phone):
    return state_of(phone)["hero"]["areas"][0]["slots"][0]


def test_an_ally_is_of_the_party_and_a_player_gets_it_up(game, anya):
    game.gm("add_item", id="tea", name="Чай", kind="consumable", heals="2", **IN_HAND)
    game.gm("damage", target="dog", amount=9)
    state = state_of(anya)
    assert [(one["name"], one["life"], one["done"]) for one in state["allies"]] == [("Пёс", "Down", False)]
    assert [one["name"] for one in (*state["party"], *state["targets"])] == ["Борис", "Огр"]
    choice = first_in_hand(anya)["uses"][1]["choices"][-1]
    assert (choice["label"], anya.send(**choice["command"])) == ("Пёс · Down", None)
    assert [(one["health"], one["life"]) for one in state_of(anya)["allies"]] == [(2, "")]


def test_an_allys_hit_is_good_news_and_tells_none_of_the_foes_numbers(game, anya):
    game.gm("attack", source="dog", target="ogre", dice=[15, 3])
    roll = state_of(anya)["roll"]
    assert (roll["heading"], roll["tone"], "27" in str(roll)) == ("Пёс → Огр", "good", False)
    game.gm("volley", attacks=[{"source": "dog", "target": "ogre"}], dice=[15, 3])
    roll = state_of(anya)["roll"]
    assert (roll["tone"], roll["lines"]) == ("good", ["Пёс → Огр: damage 3"])


def test_a_roll_call_waits_for_the_gm_to_give_an_allys_die(game, anya):
    trap = {"save": "dex", "damage": "1"}
    game.dice.calls.begin(parse_command({"do": "use_power", "power": trap, "targets": ["anya", "dog"]}))
    assert anya.send("save") is None
    assert game.dice.calls.current.waiting == ["dog"]
    game.dice.calls.go_on([11])
    assert state_of(anya)["allies"][0]["health"] == 5


def test_an_unknown_item_is_sent_just_as_a_blank_one_is(game, anya):
    blank = {"name": "Кольцо", "kind": "weapon", "uses": 2, "unknown": True}
    game.gm("add_item", id="ring", **blank, **IN_HAND)
    game.gm("set_stat", hero="anya", stat="dex", value=2)
    before = state_of(anya)
    words = {"description": "Жжёт", "lore": "Дедово", "ammo": "Кольцо", "refill": "rest", "charges": 3}
    numbers = {"die": 10, "stat": "dex", "bonuses": {"dex": 2}, "power": {"heal": "d8"}}
    game.gm("edit_item", item="ring", to=blank | words | numbers)
    game.gm("set_stat", hero="anya", stat="dex", value=0)
    after = state_of(anya)
    explained = [state["hero"]["stats"][1].pop("about")[1:] for state in (before, after)]
    assert (after, explained) == (before, [["Base: +2"], ["Base: 0"]])
    ring = first_in_hand(anya)
    assert (ring["summary"], ring["count"], ring["die"], ring["uses"]) == ("Weapon · ×2", "×2", "", [])


def test_a_phone_moves_an_unknown_item_and_is_told_why_it_cannot_use_it(game, anya):
    game.gm("add_item", id="axe", name="Топор", kind="weapon", die=10, unknown=True, **IN_HAND)
    game.gm("add_item", id="vial", name="Склянка", kind="consumable", heals="d4", unknown=True, **IN_HAND)
    for sent in (
        {"do": "check", "hero": "anya", "stat": "str", "item": "axe", "target": "ogre"},
        {"do": "use_power", "source": "axe", "targets": ["ogre"]},
        {"do": "use_item", "item": "vial"},
    ):
        answer = anya.answer_to(**sent)
        assert (answer["refused"], answer["message"]) == ("unknown_item", first_in_hand(anya)["whyUnusable"])
    assert anya.send("check", hero="anya", stat="str", target="ogre") is None
    assert game.entries[-1].events[-1].record().data.get("item") is None
    assert anya.send("move_item", item="axe", area="backpack", hero="boris") is None
    assert game.game.campaign.locate("axe").item.die == 10


@pytest.mark.parametrize("field", [{"amounts": {"anya": 9}}, {"amounts": {"anya": 0}}])
def test_a_phone_may_not_send_amounts(game, anya, field):
    game.gm("add_item", id="tea", name="Чай", kind="consumable", heals="2", **IN_HAND)
    assert anya.send("use_item", item="tea", **field) == "gm_only"
    assert anya.send("patch_up", hero="anya", **field) == "gm_only"


def test_a_card_has_the_lore_and_the_refill_and_names_ammo_only_to_one_who_has_it(game, anya):
    game.gm("add_item", name="Лук", kind="weapon", lore="Дедов", refill="rest", ammo="стрелы", **IN_HAND)
    bow = first_in_hand(anya)
    assert (bow["lore"], "with a rest" in bow["summary"], "стрелы" in anya.heard) == ("Дедов", True, False)
    game.gm("add_item", name="Стрелы", uses=20, hero="anya")
    assert "spends “стрелы”" in first_in_hand(anya)["summary"]


def test_a_condition_tells_its_words_and_its_end_and_a_mere_name_has_no_colour(game, anya):
    game.gm("add_condition", target="anya", name="Схвачен", text="Вырваться: сила", until="rest")
    game.gm("add_condition", target="anya", name="Яд", damage="1")
    grabbed, poisoned = state_of(anya)["hero"]["effects"]
    assert (grabbed["tone"], poisoned["tone"]) == ("muted", "bad")
    assert "until a rest" in grabbed["about"] and "Вырваться: сила" in grabbed["about"]
