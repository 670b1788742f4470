import pytest

from companion.exchange.sheets import placing
from companion.exchange.sheets.files import pasted_sheets
from companion.model.basics.dice import Dice
from companion.model.basics.refusal import Refusal
from companion.model.rules.play import resolve
from companion.model.state.campaign import Campaign
from companion.model.state.scene import LootTable
from companion.reading.tables import headings
from companion.reading.tables.table import Table


def table_of(text):
    return Table.of(*pasted_sheets(text))


def test_a_quantity_is_a_consumables_uses_or_else_copies():
    table = table_of("Name;Kind;Uses;Qty\nTea;potion;;3\nSalve;potion;2 шт.;2\nTorch;gear;;x2\nAxe;weapon;;")
    stash = resolve(Campaign(), placing.into_scene(table.read().found, None), Dice()).campaign.stash
    assert [(item.name, item.uses) for item in stash] == [
        ("Tea", 3),
        *[("Salve", 2)] * 2,
        *[("Torch", 1)] * 2,
        ("Axe", 1),
    ]


def test_things_with_charges_come_one_to_a_slot():
    rows = table_of("Name;Charges;Uses;Qty\nWand;3;2;2\nArrows;;20;").read().found
    stash = resolve(Campaign(), placing.into_scene(rows, None), Dice()).campaign.stash
    assert [(item.uses, item.charges) for item in stash] == [*[(1, 3)] * 4, (20, None)]
    loot = placing.into_loot_table(rows, LootTable(id="it", name="Hoard")).rows
    assert [(row.item.uses, row.item.charges) for row in loot] == [(1, 3), (20, None)]


def test_too_many_copies_are_refused_before_they_are_made():
    rows = table_of("Name;Scene;Qty\nCoin;A;10000\nCoin;B;10000").read().found
    with pytest.raises(Refusal) as caught:
        placing.onto_floor(Campaign(), rows, 1, "?")
    assert caught.value.code == "pile_full"


@pytest.mark.parametrize(
    ("heading", "cells", "weights"),
    [
        ("Вес", ["6", "3", ""], [6, 3, 1]),
        ("Шанс, %", ["60%", "30", "10 %"], [60, 30, 10]),
        ("Chance", ["0.6", "0,3", "10%"], [60, 30, 10]),
        ("Chance", ["1/2", "1/3", "1 из 6"], [3, 2, 1]),
        ("Chance", ["87,5%", "12,5%", "-"], [7, 1, 1]),
        ("Weight", ["5000", "500", "1"], [1000, 100, 1]),
        ("Вес;Шанс", ["6;10%", "3;20%", "1;70%"], [10, 20, 70]),
    ],
)
def test_weights_keep_their_proportions(heading, cells, weights):
    table = table_of("\n".join([f"Name;{heading}", *(f"Thing;{cell}" for cell in cells)]))
    assert "weight" not in table.columns
    table.assign(headings.weight_column(table.headings, table.body), "weight")
    command = placing.into_loot_table(table.read().found, LootTable(id="a", name="a"))
    assert [row.weight for row in command.rows] == weights


@pytest.mark.parametrize("text", ["Имя;Вес;Цена\nМеч;3;10", "Имя;Вес\nМеч;1,5", "Имя;Вес (кг)\nМеч;3"])
def test_mass_is_no_chance(text):
    table = table_of(text)
    assert headings.weight_column(table.headings, table.body) is None


def test_a_skipped_row_still_names_its_scene_and_difficulty():
    table = table_of("Сцена;Враг;Урон;Сложность\nМост;Огр;к7;15\n;Крыса;;\nЗал;Волк;;")
    table.skipped = {2}
    after = resolve(Campaign(), placing.onto_floor(Campaign(), table.read().found, 2, "?"), Dice()).campaign
    scenes = [(scene.name, scene.difficulty, scene.targets[0].name) for scene in after.scenes[1:]]
    assert scenes == [("Мост", 15, "Крыса"), ("Зал", 12, "Волк")]


@pytest.mark.parametrize("text", ["Враг;Сложность\nОгр;2", "Сцена;Враг;Сложность\nМост;Огр;высокая"])
def test_a_difficulty_that_is_no_scenes_number_is_reported_as_left_out(text):
    table = table_of(text)
    assert table.read().unread_columns == [len(table.columns) - 1]
