"""L6: each weapon of a stack counts toward the three, and things with charges don't stack."""

import pytest

from companion.model.rules.hero_return import HeroFile
from companion.session.game import Game

DAGGER = {"name": "Кинжал", "kind": "weapon"}
IN_HAND = {"hero": "anya", "area": "equipped"}


@pytest.fixture
def table(table):
    """Аня holds two daggers, a sword and two ropes."""
    table.add_item(id="daggers", uses=2, **DAGGER, **IN_HAND)
    table.give("sword", "weapon")
    table.give("ropes", uses=2)
    table.add_item(id="spare", uses=2, **DAGGER)
    return table


def store_daggers(table, count):
    """As an earlier release could."""
    campaign = table.game.campaign
    anya = campaign.hero("anya").with_each_item(
        lambda one: one.but(uses=count) if one.id == "daggers" else one
    )
    table.game = Game(campaign.but(heroes=(anya, campaign.hero("boris"))))


@pytest.mark.parametrize("daggers", [2, 4])
@pytest.mark.parametrize(
    ("command", "fields"),
    [
        ("add_item", DAGGER | IN_HAND),
        ("add_item", DAGGER | IN_HAND | {"join": True}),
        ("add_item", DAGGER | IN_HAND | {"uses": 2, "slot": 1}),
        ("move_item", {"item": "spare", "slot": 1, **IN_HAND}),
        ("move_item", {"item": "sword", "hero": "boris", "area": "backpack", "slot": 0}),
        ("merge_items", {"item": "spare", "into": "daggers"}),
        ("split_item", {"item": "spare", "uses": 1, **IN_HAND}),
        ("edit_item", {"item": "sword", "to": DAGGER | {"uses": 2}}),
        ("edit_item", {"item": "ropes", "to": DAGGER}),
        ("set_count", {"item": "sword", "uses": 2}),
    ],
)
def test_whatever_raises_the_count_above_three_is_refused(table, daggers, command, fields):
    table.add_item(uses=2, hero="boris", **DAGGER)
    store_daggers(table, daggers)
    assert table.refusal(command, **fields) == "weapon_limit"


@pytest.mark.parametrize("daggers", [2, 4])
@pytest.mark.parametrize(
    ("command", "fields"),
    [
        ("add_item", {"name": "Щит", "kind": "armor", **IN_HAND}),
        ("add_item", DAGGER | {"hero": "anya", "uses": 9}),
        ("move_item", {"item": "daggers", "area": "equipped", "slot": 1}),
        ("move_item", {"item": "spare", "slot": 0, **IN_HAND}),
        ("split_item", {"item": "daggers", "uses": 1, "area": "backpack"}),
        ("split_item", {"item": "spare", "uses": 1, "slot": 1, **IN_HAND}),
        ("edit_item", {"item": "sword", "to": DAGGER}),
        ("set_count", {"item": "daggers", "uses": 1}),
        ("damage", {"target": "anya", "amount": 1}),
    ],
)
def test_whatever_does_not_raise_it_is_accepted_and_undone(table, daggers, command, fields):
    store_daggers(table, daggers)
    stored = table.game.campaign
    table.send(command, **fields)
    assert table.game.campaign != stored
    table.game.undo()
    assert table.game.campaign == stored


def test_a_full_hand_may_be_split_and_merged_again(table):
    table.split_item(item="daggers", id="one", uses=1, area="equipped")
    table.merge_items(item="one", into="daggers")
    assert table.item("daggers", "uses") == 2


def test_an_heirs_extra_ones_overflow(table):
    table.give("axes", "weapon", hero="boris", uses=2)
    table.take_place(hero="boris", target="anya")
    assert {*table.hero("boris", "equipped")} == {"axes", "sword", "ropes", None}
    assert table.hero("boris", "backpack")[0] == "daggers"


def test_a_returning_heros_extra_ones_overflow(table):
    file = HeroFile.of(table.game.campaign.hero("anya"))
    at_home = file.hero.with_each_item(lambda item: item.but(uses=3) if item.id == "daggers" else item)
    table.return_hero(file=file.but(hero=at_home).model_dump(mode="json"), take="everything")
    assert (table.hero("anya", "equipped")[:2], table.hero("anya", "backpack")[0]) == (
        ["daggers", None],
        "sword",
    )


def test_things_with_charges_neither_merge_nor_join_and_a_scripted_stack_is_legal(table):
    wand = {"name": "Жезл", "charges": 2}
    table.add_item(id="wands", uses=4, **wand)
    table.add_item(id="own", hero="boris", **wand)
    assert table.refusal("merge_items", item="own", into="wands") == "not_alike"
    table.share_item(item="wands")
    table.add_item(hero="boris", join=True, **wand)
    assert [table.item(held, "uses") for held in table.hero("boris", "backpack") if held] == [1, 2, 1]
