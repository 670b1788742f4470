import io
import json
import random
import zipfile
from pathlib import Path

import openpyxl
import pytest

from companion.exchange.sheets.files import pasted_sheets, read_sheets
from companion.model.state.item import ItemSpec
from companion.model.state.scene import FoeSpec
from companion.reading.guess import guess_item
from companion.reading.tables.grid import MAX_BYTES, MAX_ROWS, SheetError
from companion.reading.tables.table import Table
from companion.text.spreadsheets import explain_fault, explain_sheet

SAMPLES = Path(__file__).parent / "samples"
LOOT = json.loads((SAMPLES / "loot.json").read_bytes())
CLEAN = (SAMPLES / "loot-clean.csv").read_text("utf-8")


def reading(text):
    return Table.of(*pasted_sheets(text)).read()


def things(text):
    result = reading(text)
    assert not result.faults
    return [found.thing for found in result.found]


def loot_of(path, encoding=None):
    result = Table.of(read_sheets(path, encoding)[-1]).read()
    assert not result.faults
    return [found.thing.model_dump(include=set(LOOT[0])) for found in result.found]


def test_a_rare_heading_may_mean_something_else():
    assert things("Союзник;Здоровье\nШарик;6") == [FoeSpec(name="Шарик", health=6)]
    assert [item.name for item in things("Ammo;Price\nArrows;1 gp")] == ["Arrows"]
    assert things("Name;Ammo;Refill;Max charges\nLamp;6;5 gp;3") == [ItemSpec(name="Lamp")]


def test_a_refill_that_cannot_be_is_a_fault():
    result = reading(
        "Name;Kind;Refill;Max charges\nA;gear;rest;2\nB;gear;full moon;\nC;potion;room;\nD;gear;;2"
    )
    assert [found.thing for found in result.found] == [ItemSpec(name="A", refill="rest", charges=2)]
    assert [fault.error.code for fault in result.faults] == ["refill", "consumable_refill", "needs_refill"]
    assert all(explain_sheet(fault.error) for fault in result.faults)


def workbook(path, rows, prepare=lambda sheet: None):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    prepare(book.active)
    book.save(path)
    return path


@pytest.mark.parametrize("path", sorted(SAMPLES.glob("loot-*")), ids=lambda path: path.name)
def test_each_sample_gives_the_same_loot(path):
    assert loot_of(path) == LOOT


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (CLEAN, "cp1251"),
        (CLEAN, "cp866"),
        (CLEAN, "mac_cyrillic"),
        (CLEAN, "utf-16-le"),
        (CLEAN.replace("\n", "\r"), "utf-8"),
        ("sep=,\r\n" + CLEAN, "utf-8-sig"),
        (f"```csv\n{CLEAN}```\n", "utf-8"),
        ("Предметы\n# 2024; вечер\n\n" + CLEAN + ",,,,,\nИтого,,42,1,-1,2\n", "utf-8"),
        (CLEAN.replace("Кинжал", "name,kind,die,str,dex,armor\nКинжал"), "utf-8"),
        (CLEAN.replace(",8,1,", ",8.0,+1,").replace("-1", "−1").replace("weapon", " Weapon. "), "utf-8"),
    ],
)
def test_the_way_it_was_saved_changes_nothing(tmp_path, text, encoding):
    path = tmp_path / "loot.xlsx"
    path.write_bytes(text.encode(encoding))
    assert loot_of(path) == LOOT


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Название\nВерёвка, 15 м; шёлк", {"name": "Верёвка, 15 м; шёлк"}),
        ('name;kind\n"Ёж" и уж;tool', {"name": '"Ёж" и уж', "kind": "tool"}),
        ("| Item name | Type |\n|---|---|\n| Щит | shield |", {"name": "Щит", "kind": "armor"}),
        ("Имя;Бонусы\nЩит;+2 к броне и ЛОВ: -1", {"name": "Щит", "bonuses": {"armor": 2, "dex": -1}}),
        ("Имя;Бонусы\nЩит;Сила +1 Броня +2", {"name": "Щит", "bonuses": {"str": 1, "armor": 2}}),
        ("Имя;Бонус к силе;Броня\nЩит;1;0", {"name": "Щит", "bonuses": {"str": 1}}),
        ("Имя;Бонус;Характеристика\nЩит;2;Сила", {"name": "Щит", "bonuses": {"str": 2}}),
        ("Имя;Тип;Стат\nСвет;заклинание;муд", {"name": "Свет", "kind": "wis_spell", "stat": "wis"}),
        ("Имя;Лечит;Заряды\nБинт;1к6 + 1;3", {"name": "Бинт", "heals": "d6+1", "charges": 3}),
        ("Лук\tоружие\tк8\t+1 Лов", {"name": "Лук", "kind": "weapon", "die": 8, "bonuses": {"dex": 1}}),
    ],
)
def test_people_write_it_many_ways(text, expected):
    assert things(text) == [ItemSpec(**expected)]


@pytest.mark.parametrize(
    ("row", "code"),
    [
        ("Коса;оружие;к7;", "die"),
        ("Коса;оружие;2d7;", "die"),
        ("Коса;оружие;7;", "die"),
        ("Коса;оружие;2021-04-01;", "date"),
        ("Свет;заклинание;;", "which_spell"),
        ("Коса;;;+1 Удача", "bonuses"),
        ("Коса;;;Сила +1,5", "bonuses"),
        ("Коса;;;Сила — 1", "bonuses"),
        ("Коса;;;+1", "bonuses"),
        ("Коса;;;+1 Сила, Сила +2", "bonus_twice"),
        ("Коса;;;#ИМЯ?", "error_cell"),
        ("Коса;;;+1 Сила;+1 Броня", "extra_cell"),
        (";оружие;к6;", "no_name"),
        ("я" * 301, "too_long"),
    ],
)
def test_a_bad_row_is_named_by_its_number_and_cause(row, code):
    result = reading(f"Название;Тип;Урон;Бонусы\n\nМеч;;;\n{row}")
    assert [(fault.row, fault.error.code) for fault in result.faults] == [(4, code)]


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("Épée", "cp1252"),
        ("«Bob’s» — axe", "cp1252"),
        ("Шлем", "cp866"),
        ("Ёж", "cp1251"),
        ("Уж d6", "cp1251"),
    ],
)
def test_a_short_file_in_an_old_encoding_keeps_its_letters(tmp_path, name, encoding):
    (tmp_path / "a.csv").write_bytes(f"name\n{name}".encode(encoding))
    assert loot_of(tmp_path / "a.csv", encoding)[0]["name"] == name


def test_a_few_short_words_in_windows_1251_keep_their_letters(tmp_path):
    (tmp_path / "a.csv").write_bytes("name;uses\nЯды;1\nМеч;1\nЛук;1\n".encode("cp1251"))
    assert [item["name"] for item in loot_of(tmp_path / "a.csv")] == ["Яды", "Меч", "Лук"]
    assert read_sheets(tmp_path / "a.csv")[0].encoding == "Windows-1251"


@pytest.mark.parametrize("path", sorted(SAMPLES.glob("*.*s*")), ids=lambda path: path.name)
def test_a_garbled_file_is_read_or_refused_with_a_sentence(tmp_path, path):
    rng = random.Random(path.name)
    for _ in range(150):
        data = bytearray(path.read_bytes())
        for _ in range(rng.randint(1, 6)):
            start = rng.randrange(len(data))
            data[start : start + rng.randint(0, 4)] = rng.choice(
                [b'"', b";", b",", b"\n", b"-9", rng.randbytes(2)]
            )
        (tmp_path / "a").write_bytes(data)
        try:
            table = Table.of(read_sheets(tmp_path / "a")[0])
            result = table.read(guess_item)
        except SheetError as error:
            assert explain_sheet(error)
        else:
            assert len(result.found + result.faults + result.passed_rows) == len(table.body)
            assert all(str(fault.row) in explain_fault(table, fault) for fault in result.faults)


def test_foes_come_with_their_number_and_scene():
    (found,) = reading("Враг;ХП;Атака;Урон;Босс;Кол-во;Сцена\nОгр;1 200;+2;к12;да;2;Мост").found
    assert found[1:] == (FoeSpec(name="Огр", health=1200, attack=2, die=12, boss=True), 2, "Мост", None, None)


def test_an_unknown_column_is_reported_and_can_be_given_a_meaning():
    table = Table.of(*pasted_sheets("Название;Цена\nмеч;10"))
    assert table.read().unread_columns == [1]
    table.assign(1, "description")
    assert table.read(guess_item).found[0].thing == guess_item("меч").but(description="Цена: 10")


def test_a_merged_cell_belongs_to_each_of_its_rows(tmp_path):
    rows = [["Тип", "Название"], ["Оружие", "Меч"], [None, "Лук"], [None, "Мел"]]
    path = workbook(tmp_path / "a.xlsx", rows, lambda sheet: sheet.merge_cells("A2:A3"))
    assert [item["kind"] for item in loot_of(path)] == ["weapon", "weapon", "gear"]


def test_a_formula_without_a_result_is_no_empty_cell(tmp_path):
    (sheet,) = read_sheets(workbook(tmp_path / "a.xlsx", [["name", "str"], ["Меч", "=1+1"]]))
    assert [fault.error.code for fault in Table.of(sheet).read().faults] == ["formula"]


def packed(name, data):
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, data)
    return output.getvalue()


@pytest.mark.parametrize(
    ("make", "code"),
    [
        (lambda: b"", "empty"),
        (lambda: CLEAN.encode() + b"\xd0\xff\n", "encoding"),
        (lambda: b'name\n"open\nrow', "open_quote"),
        (lambda: b"name\n" + b"x" * 200_000, "long_cell"),
        (lambda: b"name\n" + b"x\n" * (MAX_ROWS + 1), "too_many_rows"),
        (lambda: b"name\t" * 300, "too_many_columns"),
        (lambda: b" " * (MAX_BYTES + 1), "too_large"),
        (lambda: packed("xl/workbook.xml", b" " * (MAX_BYTES + 1)), "too_large"),
        (lambda: packed("content.xml", b""), "other_format"),
        (lambda: b"\xd0\xcf\x11\xe0", "other_format"),
        (lambda: (SAMPLES / "loot-workbook.xlsx").read_bytes()[:2000], "damaged"),
    ],
)
def test_an_unusable_file_is_refused_with_its_cause(tmp_path, make, code):
    path = tmp_path / "loot.csv"
    path.write_bytes(make())
    with pytest.raises(SheetError) as caught:
        loot_of(path)
    assert caught.value.code == code
