"""Markdown pages and lists, each with all that an import makes of it."""

import json
import random

import pytest

from companion.cli.main import main
from companion.exchange.sheets.files import pasted_sheets
from companion.reading.tables.grid import MAX_ROWS, SheetError

HEADER = "| Name | Cost |\n|---|---|\n"
ROWS = "| Rope | 5 |\n| Lamp | 10 |\n"
GOBLIN = "# Bestiary\n\n## Goblin\n*Small, evil*\n\n**Armor Class** 15\n**Hit Points** 7 (2d6)\n\n"
SCORES = "| STR | DEX | CON |\n|:-:|:-:|:-:|\n| 8 (-1) | 14 (+2) | 10 |\n\n"
WOLF = "## Wolf\n- **Hit Points** 11\n- **Speed** 40 ft.\n\n"
ADVICE = "Stat blocks are not imported, but a foe can be typed or pasted as a line: “troll 30 +4 2d6”."


@pytest.fixture
def imported(tmp_path, capsys):
    """The things that `companion import` prints, or None if it refuses, and its messages."""

    def run(text, what="items", encoding="utf-8"):
        (tmp_path / "page").write_bytes(text.encode(encoding))
        status = main(["import", what, str(tmp_path / "page"), "--json", "--lang", "en"])
        output = capsys.readouterr()
        return None if status else json.loads(output.out), output.err.splitlines()

    return run


def gear(name, **more):
    return {"name": name, "kind": "gear", "die": None, "bonuses": {}} | more


def sheets_of(text):
    return [(sheet.name, [tuple(row) for row in sheet.rows]) for sheet in pasted_sheets(text)]


@pytest.mark.parametrize(
    ("cell", "plain"),
    [
        ("**[Storm lantern](#lantern)** &amp; _oil_", "Storm lantern & oil"),
        ("[[Items/Rope|Rope]], [[Items/Lamp\\|lamp]], [[chalk]][^1]", "Rope, lamp, chalk"),
        ("[Oil](my oil.md), [key][1], [map](file:///map) ![icon](a.png)![[b.png]]", "Oil, key, map"),
        ("one<br>two<BR />three", "one\ntwo\nthree"),
        ("2d6*10 or 1d4*5, d6 * 2, snake_case_name", "2d6*10 or 1d4*5, d6 * 2, snake_case_name"),
        ("`a\\|b` ~~old~~ <span class=x>R&D</span> <unknown> [sic]", "a|b old R&D <unknown> [sic]"),
    ],
)
def test_a_cell_loses_its_marks_and_nothing_else(cell, plain):
    assert sheets_of(f"{HEADER}| {cell} | 1 |") == [("", [(1, ["Name", "Cost"]), (3, [plain, "1"])])]


def test_rows_keep_the_numbers_of_their_lines():
    page = (
        "---\ntags: shop\n---\n#Shop\n> | Name | Cost |\n> |---|\n> | **Lights** | |\n>\n> | Lamp | 1 | x |\n"
        "\nMore\n====\n# | Item\n- | -\n1. | Rope\n| Weapon |\n|-|\n| Club |"
    )
    assert sheets_of(page) == [
        ("Shop", [(5, ["Name", "Cost", ""]), (7, ["# Lights", "", ""]), (9, ["Lamp", "1", "x"])]),
        ("More", [(13, ["#", "Item"]), (15, ["1.", "Rope"])]),
        ("More", [(16, ["Weapon"]), (18, ["Club"])]),
    ]
    assert sheets_of("# Tools\n• Saw\n\n* *Awl*\n  - a | b\n7. File") == [
        ("", [(1, ["# Tools"]), (2, ["Saw"]), (4, ["Awl"]), (5, ["a | b"]), (6, ["File"])])
    ]


@pytest.mark.parametrize(
    "header", ["| | |\n", "|||\n", "|&nbsp;|<!-- -->|\n", "| - | - |\n", "| — | — |\n", ""]
)
@pytest.mark.parametrize("second", ["5", "old", "Level 1"])
def test_the_first_row_under_a_blank_header_is_a_row(imported, header, second):
    assert imported(f"{header}|---|---|\n| Zither | {second} |\n| Notes | 10 |\n| Chalk | 1 |") == (
        [gear("Zither"), gear("Notes"), gear("Chalk")],
        ["Columns left out: B.", "No heading is known, so the names are taken from column A."],
    )


@pytest.mark.parametrize("header", ["| Name | Cost |", "| **Thingummy** | **Worth** |"])
def test_a_header_may_stand_under_a_blank_one(imported, header):
    assert imported(f"| | |\n|---|---|\n{header}\n{ROWS}")[0] == [gear("Rope"), gear("Lamp")]


def test_each_table_with_a_blank_header_is_taken(imported):
    assert imported(f"|||\n|-|-|\n{ROWS}\n" * 2)[0] == [gear("Rope"), gear("Lamp")] * 2


def test_a_category_that_mentions_books_makes_no_spells(imported):
    assert imported("Предмет;Категория\nОткрытка;Книги, свитки и документы") == ([gear("Открытка")], [])
    assert imported(f"# Spells, weapons\n{HEADER}{ROWS}")[0] == [gear("Rope"), gear("Lamp")]


@pytest.mark.parametrize(
    ("text", "weights"),
    [
        ("1-10 Rope\n11-15 10-foot pole", (10, 5)),
        ("01–10: Rope\n11–00: 10-foot pole", (10, 90)),
        ("- 1-10. Rope\n- 11. 10-foot pole", (10, 1)),
        ("Odds and ends\n1 - Rope\n2 - 4 - 10-foot pole", (1, 3)),
        ("# Loot (2d6)\n* **2-6** Rope\n* **7-12** 10-foot pole", (15, 21)),
        ("к2\n1 Rope\n2 10-foot pole", (1, 1)),
        ("# Attic\n1-3 Rope\n4-6 Nothing\n# Cellar\n1-2 10-foot pole", (3, 2)),
        (f"{HEADER}| **Odds** | |\n| 1-3 Rope | 1 |\n| 4 10-foot pole | 2 |", (3, 1)),
    ],
)
def test_rolls_that_follow_on_become_weights(imported, text, weights):
    assert imported(text)[0] == [gear("Rope", weight=weights[0]), gear("10-foot pole", weight=weights[1])]


@pytest.mark.parametrize(
    "names",
    [
        ("10-foot pole", "2-3 rats"),
        ("2-3 rats", "4-5 bats"),
        ("1-2 rats", "1-4 bats"),
        ("1 torch", "2 ropes", "3 nails"),
        ("Rope", "Lamp", "1-2 rats", "3-4 bats"),
        ("Rope", "2 rats", "HP 5 potion"),
    ],
)
def test_other_numbers_stay_in_the_names(imported, names):
    assert imported("".join(f"- {name}\n" for name in names))[0] == list(map(gear, names))


@pytest.mark.parametrize("what", ["items", "foes"])
@pytest.mark.parametrize(
    "page",
    [
        GOBLIN + WOLF,
        GOBLIN + SCORES + WOLF,
        "## Goblin\n- **HP:** 7\n" + WOLF,
        "Goblin\nHit Points 7\n\nWolf\nHit Points 11",
    ],
)
def test_a_page_of_stat_blocks_is_refused_with_advice(imported, page, what):
    cause = f"There is no table here, only text: “Goblin”, “Wolf”. {ADVICE}"
    assert imported(page, what) == (None, [cause, "Nothing is imported."])


def test_stat_blocks_beside_a_table_are_named(imported):
    page = f"{GOBLIN}{SCORES}{WOLF}## Shop\n| Item |\n|-|\n| Rope |"
    note = "Text outside tables is left out: “Goblin”, “Wolf”."
    assert imported(page) == ([gear("Rope")], [note])
    assert imported(page, "foes") == (
        None,
        [
            f"{note} {ADVICE}",
            "This is a table of items, not foes. Use “import items”.",
            "Nothing is imported.",
        ],
    )


def test_a_stat_block_in_a_cell_leaves_csv_as_it_is(imported):
    text = "Wakes.\n## Golem\n**HP** 7"
    assert imported(f'Name,Notes\nIdol,"{text}"') == ([gear("Idol", description=text)], [])


@pytest.mark.parametrize(
    ("make", "code"),
    [
        (lambda: HEADER + ROWS * MAX_ROWS, "too_many_rows"),
        (lambda: "- Rope\n" * 2 * MAX_ROWS, "too_many_rows"),
        (lambda: HEADER + "Words.\n\n" * 2 * MAX_ROWS, "too_many_rows"),
        (lambda: HEADER + ("| a " * 100 + "\n") * 4000, "too_many_cells"),
        (lambda: HEADER + "| a " * 201, "too_many_columns"),
        (lambda: HEADER + "| " + "[*a " * 50_000, "long_cell"),
    ],
)
def test_a_page_past_the_limits_is_refused(make, code):
    with pytest.raises(SheetError) as caught:
        pasted_sheets(make())
    assert caught.value.code == code


def written_anyhow(rng, rows):
    """The table as one of many editors, or people, would save it."""
    space, edge = rng.choice(["", " ", "   ", "\t", "\xa0"]), rng.choice(["|", ""])
    marks = ["{}", "**{}**", "_{}_", "`{}`", "[{}](#a)", "[[a|{}]]", "<b>{}</b>"]
    rule = [rng.choice(["-", "---", ":--", ":-:", "--:"]) for _cell in rows[0]]
    header, *body = ([rng.choice(marks).format(cell) for cell in row] for row in rows)
    table = [header, rule, *body]
    if rng.random() < 0.3:
        table.insert(rng.randint(3, len(table)), rule)
    lines = [edge + "|".join(space + cell + space for cell in row) + edge for row in table]
    margin = rng.choice(["", "> ", "    ", "\t"])
    before, after = rng.choice([("", ""), ("```md", "```"), ("<div>", "</div>"), ("Лавка, вечер", "Всё.")])
    page = [before, *(margin + line for line in lines), after]
    return rng.choice(["\n", "\r\n", "\r", "  \n"]).join(page)


def test_the_way_a_table_was_saved_changes_nothing(imported):
    rows = [
        ["Название", "Тип", "Урон"],
        ["Коса", "оружие", "1к8"],
        ["Ёж, сушёный", "зелье", "нет"],
        ["Мел", "ключ", "нет"],
    ]
    expected = [gear("Коса", kind="weapon", die=8), gear("Ёж, сушёный", kind="consumable"), gear("Мел")]
    rng = random.Random(1)
    for _ in range(100):
        page = written_anyhow(rng, rows)
        assert imported(page, encoding=rng.choice(["utf-8", "utf-8-sig", "utf-16"]))[0] == expected, page
