"""L11 and L12: charges that return, and stacks that a weapon spends. An unknown item plays as ever."""

from typing import get_args

import pytest

from companion.model.state.item import Refill

CARRIED = ("held", "packed", "spell")


@pytest.mark.parametrize(
    ("given", "charges", "most"),
    [
        ({}, 1, 1),
        ({"charges": 3}, 3, 3),
        ({"max_charges": 4}, 4, 4),
        ({"charges": 0}, 0, 1),
        ({"charges": 0, "max_charges": 2}, 0, 2),
        ({"charges": 5, "max_charges": 2}, 5, 2),
    ],
)
def test_charges_and_their_maximum_default_to_each_other_and_a_refill_never_lowers_them(
    table, given, charges, most
):
    table.give("horn", refill="rest", **given)
    assert (table.item("horn", "charges"), table.item("horn", "max_charges")) == (charges, most)
    table.rest(length="hours")
    assert table.item("horn", "charges") == max(charges, most)


@pytest.mark.parametrize(
    "fields",
    [
        {"kind": "consumable", "refill": "rest"},
        {"max_charges": 2},
        {"charges": 2, "max_charges": 2},
        {"refill": "day"},
        {"ammo": ""},
    ],
)
def test_what_is_invalid(table, fields):
    assert table.refusal("add_item", name="Рог", **fields) == "invalid"


@pytest.mark.parametrize(
    ("command", "fields", "refilled"),
    [
        (
            "rest",
            {"length": "hours"},
            {f"{place} {refill}" for place in CARRIED for refill in get_args(Refill)},
        ),
        ("rest", {"length": "days", "heroes": ["boris"]}, set()),
        ("next_floor", {}, {"held scene", "packed scene", "spell scene", "benched scene"}),
        ("enter_scene", {"scene": "start"}, set()),
    ],
)
def test_what_refills_when(table, command, fields, refilled):
    table.bench_hero(hero="boris")
    for refill in get_args(Refill):
        empty = {"refill": refill, "charges": 0}
        table.give(f"held {refill}", **empty)
        table.give(f"packed {refill}", area="backpack", **empty)
        table.give(f"spell {refill}", "wis_spell", **empty)
        table.give(f"benched {refill}", hero="boris", **empty)
        table.give(f"stashed {refill}", area="stash", **empty)
    table.send(command, **fields)
    assert {item_id for item_id, item in table.shown["items"].items() if item["charges"]} == refilled


@pytest.mark.parametrize(("state", "charges"), [("stable", 1), ("dying", 0), ("dead", 0)])
def test_one_whom_a_rest_passes_over_refills_nothing(table, state, charges):
    table.give("horn", hero="boris", refill="rest", charges=0)
    table.make(state)
    table.rest(length="days")
    assert table.item("horn", "charges") == charges


def test_taking_back_a_rest_depends_on_the_use_that_it_allowed(table):
    table.give("horn", refill="rest", charges=0, power={"damage": "1"})
    table.rest(length="hours")
    table.use_power(source="horn", targets=["ogre"])
    assert table.take_back(table.entries[-2]) == ["no_charges"]


def test_ammo_comes_from_the_hands_then_the_backpack_then_the_weapon_itself(table):
    for item_id, area in (("thrown", "equipped"), ("packed", "backpack"), ("held", "equipped")):
        ammo = "ДРОТИК" if item_id == "thrown" else None
        table.add_item(id=item_id, name="Дротик", hero="anya", area=area, ammo=ammo)
    table.add_item(id="his", name="Дротик", hero="boris")
    table.add_item(id="stashed", name="Дротик")
    left = []
    for _throw in range(3):
        table.check(hero="anya", stat="dex", item="thrown", target="ogre", dice=[2])
        left.append(set(table.shown["items"]) - {"his", "stashed"})
    assert left == [{"thrown", "packed"}, {"thrown"}, set()]
    assert len(table.shown["items"]) == 2


def test_each_use_at_any_targets_takes_one_and_no_action(table):
    table.give("bow", "weapon", ammo="arrows")
    table.give("arrows", area="backpack", uses=9)
    table.start_rounds()
    table.use_power(source="bow", targets=["ogre", "chest"], dice=[15, 3])
    assert (table.item("arrows", "uses"), table.hero("anya", "actions")) == (8, 1)
    table.check(hero="anya", stat="dex", item="bow", dice=[15])
    table.use_power(source="bow", targets=[], dice=[15])
    assert table.item("arrows", "uses") == 8


def test_with_no_ammo_nothing_is_refused_or_said(table):
    table.give("bow", "weapon", ammo="arrows")
    events = table.check(hero="anya", stat="dex", item="bow", target="ogre", dice=[15, 3])
    assert ([event.code for event in events], table.left("ogre")) == (["check"], 27)


def test_an_unknown_item_plays_as_ever(table):
    table.give("ring", unknown=True, bonuses={"str": 3}, refill="rest", power={"damage": "d6"})
    (used,) = table.use_power(source="ring", targets=["ogre"], dice=[4])
    assert (used.data["amount"], table.hero("anya", "stats")["str"], table.item("ring", "charges")) == (
        4,
        5,
        0,
    )


def test_show_gives_an_items_new_fields_only_where_they_are_set(table):
    new = {"lore": "Дедов.", "refill": "scene", "max_charges": 2, "ammo": "Стрелы", "unknown": True}
    table.give("new", **new)
    table.give("old")
    assert table.shown["items"] == {
        "new": {"name": "new", "uses": 1, "charges": 2, **new},
        "old": {"name": "old", "uses": 1, "charges": None},
    }
