"""Stacks that players take, give and spend, and why a move can't be made."""

from concurrent.futures import ThreadPoolExecutor

import pytest

GOLD = {"name": "Gold"}


@pytest.fixture
def anya(party):
    party.gm("add_item", id="hoard", uses=90, **GOLD)
    party.gm("add_item", id="purse", uses=7, hero="anya", **GOLD)
    return party.phone("anya")


def gold(game):
    """The stacks of the stash, and then of each hero."""
    campaign = game.game.campaign
    piles = [campaign.stash, *(hero.items() for hero in campaign.heroes)]
    return [[item.uses for item in pile if item.name == "Gold"] for pile in piles]


def fill(game, hero, *areas):
    for area in areas:
        while None in game.game.campaign.hero(hero).slots(area):
            game.gm("add_item", name="Stone", hero=hero, area=area)


def card(phone, item_id):
    state = phone.state("en")
    slots = [item for area in state["hero"]["areas"] for item in area["slots"] if item]
    return next(item for item in (*slots, *state["stash"]) if item["id"] == item_id)


def reasons(phone, item_id):
    return {one["label"]: one["why"] for one in card(phone, item_id)["cannot"]}


@pytest.mark.parametrize("slot", [{}, {"slot": 0}, {"slot": 5}])
@pytest.mark.parametrize("is_full", [False, True])
@pytest.mark.parametrize(("count", "left"), [(None, []), (90, []), (30, [60])])
def test_gold_that_is_taken_joins_the_purse(party, anya, slot, is_full, count, left):
    if is_full:
        fill(party, "anya", "backpack")
    how = {"do": "split_item", "uses": count} if count else {"do": "move_item"}
    assert anya.send(**how, item="hoard", area="backpack", hero="anya", **slot) is None
    assert gold(party) == [left, [7 + (count or 90)], [], []]


def test_a_gift_joins_its_like_in_a_full_backpack_and_so_does_what_is_put_back(party, anya):
    party.gm("add_item", uses=1, hero="boris", **GOLD)
    fill(party, "boris", "backpack")
    fill(party, "vera", "backpack")
    assert card(anya, "purse")["gifts"] == {"boris": "", "vera": "Vera: the backpack is full."}
    assert anya.send("split_item", item="purse", uses=4, area="backpack", hero="boris") is None
    assert anya.send("split_item", item="purse", uses=3, area="stash") is None
    assert gold(party) == [[93], [], [5], []]


def test_of_three_who_each_take_forty_the_last_is_told(party, anya):
    def take(hero):
        answer = phones[hero].answer_to("split_item", item="hoard", uses=40, area="backpack", hero=hero)
        return answer.get("message", "")

    phones = {hero: party.phone(hero) for hero in ("anya", "boris", "vera")}
    with ThreadPoolExecutor() as pool:
        assert sorted(pool.map(take, phones)) == ["", "", "Gold: there are only 10."]
    assert sum(map(sum, gold(party))) == 97


def test_paying_keeps_what_the_gm_changed_meanwhile_and_can_empty_the_purse(party, anya):
    party.gm("set_count", item="purse", uses=50)
    answers = [anya.send("set_count", item="purse", by=by) for by in (-49, 1, -2)]
    assert (answers, card(anya, "purse")["spendable"]) == ([None, "gm_only", "too_few"], 1)
    assert [anya.send("set_count", item=one, by=-1) for one in ("purse", "hoard")] == [None, "item_gone"]
    assert gold(party) == [[90], [], [], []]


def test_an_absorbed_spell_loses_only_its_charges(party, anya):
    party.gm("add_item", id="ward", name="Ward", kind="wis_spell", hero="anya")
    party.gm("add_item", id="bolt", name="Bolt", kind="wis_spell", charges=1, hero="anya")
    answers = [anya.send("set_count", item=one, by=-1) for one in ("ward", "bolt", "bolt")]
    assert answers == ["gm_only", None, "too_few"]


@pytest.mark.parametrize(
    ("own", "found"), [({}, {"secret": "poison"}), ({"unknown": True}, {"unknown": True})]
)
def test_things_that_only_look_alike_lie_side_by_side(party, anya, own, found):
    party.gm("add_item", name="Vial", hero="anya", **own)
    party.gm("add_item", id="vial", name="Vial", **found)
    assert anya.send("split_item", item="vial", uses=1, **card(anya, "vial")["moves"][0]["to"]) is None
    assert [item.name for item in party.game.campaign.hero("anya").items()] == ["Gold", "Vial", "Vial"]


def test_what_cannot_be_done_says_why(party, anya):
    party.gm("add_item", id="book", name="Book", kind="int_spell")
    party.gm("add_item", id="axe", name="Axe", kind="weapon", hero="anya")
    party.gm("add_item", id="knives", name="Knife", kind="weapon", uses=3, hero="anya", area="equipped")
    assert reasons(anya, "axe") == {
        "Use": "“Axe” must be equipped first.",
        "Equip": "Anya: three weapons are already equipped.",
    }
    party.may_roll = party.may_type = False
    fill(party, "anya", "backpack", "equipped")
    assert reasons(anya, "book") == {
        "Into the backpack": "Anya: the backpack is full.",
        "Equip": "Anya: all ten equipped slots are taken.",
    }
    assert "switched off" in reasons(anya, "knives")["Use"]
    assert [move["label"] for move in card(anya, "hoard")["moves"]] == ["Into the backpack"]
    party.gm("damage", target="boris", amount=10, dice=[3])
    assert card(anya, "purse")["gifts"]["boris"] == "Boris is unconscious, and could not reach it."
