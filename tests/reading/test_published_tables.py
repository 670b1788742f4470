import datetime
import json
import random

import pytest

from companion.cli.main import main
from companion.exchange.sheets.files import pasted_sheets, read_sheets
from companion.model.state.item import ItemSpec
from companion.reading.tables.table import Table
from companion.storage.document import read_campaign
from companion.text.language import speaking
from companion.text.spreadsheets import explain_fault, export_things, left_out
from tests.exchange.sheets.test_reading import things, workbook
from tests.reading import random_things
from tests.text.test_spreadsheets import read_back


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Name,Armor\nMail,14", [{"name": "Mail", "kind": "armor", "bonuses": {"armor": 4}}]),
        ("Armor,Armor Bonus\nPadded,+1", [{"name": "Padded", "kind": "armor", "bonuses": {"armor": 1}}]),
        ("Name,Dmg (S),Dmg (M)\nAwl,1d3,1d4", [{"name": "Awl", "kind": "weapon", "die": 4}]),
        (
            "Name,DamageDice\nAwl,12",
            [{"name": "Awl", "kind": "weapon", "die": 6, "power": {"damage": "d12"}}],
        ),
        (
            "Name,Heals\nSalve,1-4\nTonic,2-12",
            [{"name": "Salve", "heals": "d4"}, {"name": "Tonic", "heals": "2d6"}],
        ),
        (
            "Name,Kind,Charges\nA,wand,3\nB,potion,2",
            [{"name": "A", "charges": 3}, {"name": "B", "kind": "consumable", "uses": 2}],
        ),
        (
            "Name,Damage,Effect\nA,d8,an extra 1d6 fire damage",
            [{"name": "A", "kind": "weapon", "die": 6, "power": {"damage": "d8+d6"}}],
        ),
        (
            "Name,Damage,Effect\nA,d8,d4 damage",
            [{"name": "A", "kind": "weapon", "die": 8, "description": "d4 damage"}],
        ),
        ("Name,Effect\nOil,Poisoned for 1 hour", [{"name": "Oil", "description": "Poisoned for 1 hour"}]),
        ("Relic,Origin\nGlass eye,Swamp\nOld map,City", [{"name": "Glass eye"}, {"name": "Old map"}]),
        ("Find,d6\nNail,1-4\nKey,5-6", [{"name": "Nail"}, {"name": "Key"}]),
        ("Name | Cost\r--- | ---\r**Nail** | 1", [{"name": "Nail"}]),
        ("Armor Type,AC\nLeather,7 [12]", [{"name": "Leather", "kind": "armor", "bonuses": {"armor": 2}}]),
        ("Item,Cost\nAmmunition,\nArrow,1\nBolt,1", [{"name": "Arrow"}, {"name": "Bolt"}]),
        (
            "Foe,Damage/Attack\nBear,1-6/1-3\nShade,drain",
            [
                {"name": "Bear", "description": "Damage/Attack: 1-6/1-3"},
                {"name": "Shade", "description": "Damage/Attack: drain"},
            ],
        ),
        ("Враг;Способность\nЖаба;глотает к4 крыс", [{"name": "Жаба", "description": "глотает к4 крыс"}]),
        ("- Sword\n- **Shield**", [{"name": "Sword"}, {"name": "Shield"}]),
        ("Имя;ХП;Кол-во\nВолк;2к8+2;1к4", [{"name": "Волк", "health": 11}]),
    ],
)
def test_a_table_as_published(text, expected):
    assert [thing.model_dump(mode="json", exclude_defaults=True) for thing in things(text)] == expected


def test_tables_under_one_another_keep_their_own_headings():
    sheets = pasted_sheets("Weapon,Damage\nBow,1d8\nSling,1d4\n\nArmor,AC\nHide,12")
    found = [one.thing for sheet in sheets for one in Table.of(sheet).read().found]
    assert [(item.name, item.kind) for item in found] == [
        ("Bow", "weapon"),
        ("Sling", "weapon"),
        ("Hide", "armor"),
    ]


def test_the_sums_of_two_dice_weigh_as_often_as_they_come():
    table = Table.of(*pasted_sheets("2d6;Добыча\n2;Алмаз\n3-6;Серебро\n7;Ничего\n8-12;Медь"))
    table.assign(0, "weight")
    assert [found.weight for found in table.read().found] == [1, 14, 15]


@pytest.mark.parametrize("cell", [datetime.date(2021, 4, 1), datetime.date(2021, 1, 4), "01.апр", "4-Jan"])
@pytest.mark.parametrize("heading", ["Heals", "Damage", "Uses"])
def test_a_date_is_never_arithmetic(tmp_path, heading, cell):
    table = Table.of(*read_sheets(workbook(tmp_path / "a.xlsx", [["Name", heading], ["Salve", cell]])))
    (fault,) = table.read().faults
    assert all(part in explain_fault(table, fault) for part in ("Row 2", heading, "date", "d4"))


def test_an_unknown_category_is_reported_and_the_kind_guessed():
    table = Table.of(*pasted_sheets("Имя;Вид\nТопор;дрын\nРепа;овощи"))
    reading = table.read()
    assert [found.thing.kind for found in reading.found] == ["weapon", "gear"]
    assert left_out(table, reading) == ["Unknown categories, so the kind is guessed: дрын, овощи."]


def test_a_list_of_spells_asks_once(tmp_path, capsys):
    (tmp_path / "a.csv").write_text("Name,School\nSpark,evocation\nHush,illusion\n")
    words = ["import", "items", str(tmp_path / "a.csv"), "--json", "--lang", "en"]
    assert main(words) == 2
    errors = capsys.readouterr().err
    assert ("--kind wis_spell" in errors, errors.count("Row")) == (True, 1)
    assert main([*words, "--kind", "wis_spell"]) == 0
    assert {row["kind"] for row in json.loads(capsys.readouterr().out)} == {"wis_spell"}


def test_foes_are_imported_into_the_scene_in_play(tmp_path):
    (tmp_path / "a.csv").write_text("Name,HP,Count\nRat,3,2\n")
    assert main(["import", "foes", str(tmp_path / "a.csv"), "--campaign", str(tmp_path / "game.json")]) == 0
    targets = read_campaign(tmp_path / "game.json").scene.targets
    assert [(foe.name, foe.total) for foe in targets] == [("Rat 1", 3), ("Rat 2", 3)]


@pytest.mark.parametrize("language", ["ru", "en"])
def test_random_things_are_exported_and_read_back_equal(tmp_path, language):
    rng = random.Random(language)
    items = [random_things.item(rng) for _ in range(150)] + [ItemSpec(name="Щит", bonuses={"armor": 12})]
    foes = [random_things.foe(rng) for _ in range(100)]
    for name, exported in {"all.xlsx": items + foes, "items.csv": items, "foes.csv": foes}.items():
        with speaking(language):
            export_things(tmp_path / name, exported)
        assert read_back(tmp_path / name) == exported
