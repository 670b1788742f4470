import json

import pytest

from companion.cli.main import main
from companion.storage.document import read_campaign
from tests.exchange.sheets.test_reading import LOOT, SAMPLES


def test_it_prints_the_items_and_puts_them_in_the_stash(tmp_path, capsys):
    campaign = tmp_path / "game.json"
    words = ["import", "items", str(SAMPLES / "loot-excel-ru.csv"), "--json", "--campaign", str(campaign)]
    assert main(words) == 0
    assert json.loads(capsys.readouterr().out) == LOOT
    assert [item.name for item in read_campaign(campaign).stash] == [item["name"] for item in LOOT]


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("bad-die.csv", "Row 3, column “Урон” (к7): the die must be"),
        ("bad-no-names.csv", "no column of names"),
    ],
)
def test_a_bad_file_imports_nothing(tmp_path, capsys, name, cause):
    campaign = tmp_path / "game.json"
    assert main(["import", "items", str(SAMPLES / name), "--campaign", str(campaign), "--lang", "en"]) == 2
    output = capsys.readouterr()
    assert (output.out, cause in output.err, campaign.exists()) == ("", True, False)


def test_a_row_is_one_item_whatever_its_quantity(tmp_path, capsys):
    (tmp_path / "a.csv").write_text("Name,Qty\nTorch,5\nRope,some\n")
    assert main(["import", "items", str(tmp_path / "a.csv"), "--json", "--lang", "en"]) == 0
    output = capsys.readouterr()
    assert ([item["name"] for item in json.loads(output.out)], output.err) == (
        ["Torch", "Rope"],
        "Columns left out: Qty.\n",
    )


def test_a_guessed_encoding_is_named_and_another_can_be_chosen(tmp_path, capsys):
    (tmp_path / "a.csv").write_bytes("name;uses\nЯды;1\nМеч;1\nЛук;1\n".encode("cp1251"))
    words = ["import", "items", str(tmp_path / "a.csv"), "--lang", "en"]
    assert main(words) == 0
    assert "read as Windows-1251" in capsys.readouterr().err
    assert main([*words, "--encoding", "mac-cyrillic"]) == 0
    assert "ћеч" in capsys.readouterr().out
    assert main([*words, "--encoding", "utf-8"]) == 2
    assert "not in utf-8" in capsys.readouterr().err


def test_a_stack_with_charges_is_so_many_items_with_their_new_fields(tmp_path, capsys):
    (tmp_path / "a.csv").write_text("Name,Uses,Charges,Refill,Lore\nWand,2,3,rest,Warm.\n")
    assert main(["import", "items", str(tmp_path / "a.csv"), "--json"]) == 0
    wand = {"name": "Wand", "kind": "gear", "die": None, "bonuses": {}, "lore": "Warm."}
    assert (
        json.loads(capsys.readouterr().out) == [wand | {"charges": 3, "max_charges": 3, "refill": "rest"}] * 2
    )
