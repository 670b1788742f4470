"""Slots, weapons, spells and consumables."""

import pytest

from companion.model.rules.gear import MoveItem
from companion.model.rules.play import refusal_of
from companion.model.rules.slots import landing_refusals

cases = pytest.mark.parametrize


@cases("area", ["equipped", "backpack"])
@cases("kind", ["gear", "weapon", "int_spell"])
def test_ten_slots(table, area, kind):
    """L1, L4, L9: ten things in each area, books among them; the stash takes the rest."""
    table.fill(area)
    assert table.refusal("add_item", name="x", kind=kind, hero="anya", area=area) == f"{area}_full"
    table.add_item(id="extra", name="x", kind=kind)
    assert table.refusal("move_item", item="extra", hero="anya", area=area) == f"{area}_full"
    table.move_item(item="extra", hero="anya", area=area, slot=4)
    assert table.shown["stash"] == [f"anya-{area}-gear-4"]


def test_three_weapons(table):
    """L3, L6: a shield and a book are no weapons, and the backpack holds any number."""
    table.fill("equipped", 3, "weapon")
    table.fill("backpack", 10, "weapon")
    table.give("shield", "armor")
    table.give("book", "int_spell")
    assert table.refusal("add_item", name="x", kind="weapon", hero="anya", area="equipped") == "weapon_limit"
    assert table.refusal("edit_item", item="shield", to={"name": "x", "kind": "weapon"}) == "weapon_limit"
    assert table.refusal("move_item", item="anya-backpack-weapon-0", area="equipped") == "weapon_limit"
    table.move_item(item="anya-backpack-weapon-0", area="equipped", slot=2)
    assert table.hero("anya", "backpack")[0] == "anya-equipped-weapon-2"


def test_a_swap_must_suit_both_heroes(table):
    table.fill("equipped", 3, "weapon")
    table.give("ring")
    table.give("axe", "weapon", hero="boris")
    assert table.refusal("move_item", item="ring", hero="boris", area="equipped", slot=0) == "weapon_limit"
    assert table.refusal("move_item", item="axe", hero="anya", area="equipped", slot=3) == "weapon_limit"
    table.move_item(item="axe", hero="anya", area="equipped", slot=0)
    assert table.hero("boris", "equipped")[0] == "anya-equipped-weapon-0"


def test_lighting_the_slots_agrees_with_moving(table):
    table.fill("equipped", 3, "weapon")
    table.give("ring")
    table.give("axe", "weapon", "backpack", "boris")
    table.give("light", "wis_spell")
    table.add_item(name="Свет", kind="wis_spell")
    campaign = table.game.campaign
    for item in campaign.items():
        for hero, area in [("anya", "equipped"), ("anya", "backpack"), ("boris", "backpack")]:
            lit = landing_refusals(campaign, campaign.locate(item.id), hero, area)
            moves = [MoveItem(item=item.id, hero=hero, area=area, slot=slot) for slot in range(10)]
            assert list(map(repr, lit)) == [repr(refusal_of(campaign, move)) for move in moves]


@cases("slot", [None, 1])
def test_a_move_onto_itself_changes_nothing(table, slot):
    table.give("rope", area="backpack", slot=1)
    table.start_rounds()
    before = table.game.campaign
    table.move_item(item="rope", area="backpack", slot=slot)
    assert table.game.campaign == before


def test_where_a_new_item_goes(table):
    table.add_item(id="loose", name="x", area="equipped")
    table.add_item(id="packed", name="x", hero="anya")
    assert (table.shown["stash"], table.hero("anya", "backpack")[0]) == (["loose"], "packed")
    assert table.refusal("move_item", item="loose", area="backpack") == "invalid"


@cases("area", ["equipped", "backpack", "stash"])
def test_absorption(table, area):
    """L5, L8: a wis spell takes no slot and swaps with nothing; then it can only be removed."""
    table.fill("equipped")
    table.fill("backpack")
    table.add_item(id="light", name="Свет", kind="wis_spell")
    table.move_item(item="light", hero="anya", area=area, slot=0)
    assert (table.hero("anya", "absorbed"), table.shown["stash"]) == (["light"], [])
    assert table.refusal("move_item", item="light", hero="boris", area=area) == "absorbed"
    table.remove_item(item="light")
    assert table.hero("anya", "absorbed") == []


@cases("kind", ["weapon", "tool", "int_spell"])
@cases(("hero", "area"), [("anya", "backpack"), ("boris", "equipped"), (None, "stash")])
def test_only_equipped_things_work(table, kind, hero, area):
    """L7: and only for the hero who has them."""
    table.give("thing", kind, area, hero)
    assert table.refusal("check", hero="anya", stat="str", item="thing") == "not_equipped"


def test_consumable(table):
    """T2, L6, L7, L10: no check, from the backpack outside rounds, on an ally too, until it is used up."""
    table.give("potion", "consumable", "backpack", uses=2, heals="2d4+1")
    table.make("dying")
    table.use_item(item="potion", target="boris", dice=[1, 4])
    assert table.hero("boris", "state", "health") == ("up", 6)
    table.damage(target="anya", amount=5)
    table.use_item(item="potion", dice=[1, 1])
    assert (table.hero("anya", "health"), table.refusal("use_item", item="potion")) == (8, "unknown")


def test_consumable_in_rounds(table):
    """L2: in rounds it is taken out first, which with the use makes two actions and needs no free slot."""
    table.fill("equipped")
    table.give("potion", "consumable", "backpack")
    table.start_rounds()
    assert table.refusal("use_item", item="potion") == "not_equipped"
    table.use_item(item="potion", take_out=True)
    assert table.hero("anya", "actions") == 2


def test_what_cannot_be_used(table):
    table.give("sword", "weapon")
    table.give("loose", "consumable", hero=None)
    table.give("potion", "consumable", heals="3")
    table.make("dead")
    assert [table.refusal("use_item", item=item) for item in ("sword", "loose")] == ["not_usable"] * 2
    assert table.refusal("use_item", item="potion", target="boris") == "dead"
    assert table.refusal("check", hero="anya", stat="str", item="sword", target="boris") == "not_usable"


@cases(("dice", "health"), [([11], 1), ([12, 6], 7), ([20, 2], 3)])
def test_healing_spell(table, dice, health):
    """L10: a spell heals only after a check."""
    table.give("mend", "wis_spell", heals="d6")
    table.damage(target="boris", amount=9)
    table.check(hero="anya", stat="wis", item="mend", target="boris", dice=dice)
    assert table.hero("boris", "health") == health


def test_removing_one_of_two_like_potions_leaves_the_other(table):
    for item_id in ("first", "second"):
        table.add_item(id=item_id, name="Зелье", kind="consumable", hero="anya")
    table.remove_item(item="second")
    assert table.hero("anya", "backpack")[:2] == ["first", None]


def test_a_removed_hero_leaves_the_gear(table):
    table.give("sword", "weapon")
    table.give("light", "wis_spell")
    table.remove_hero(hero="anya")
    assert table.shown["stash"] == ["sword"]
