"""Lines and tables as different GMs would write them, each with its whole answer.

A model wrote the lines, and labelled what they mean.
"""

import json
from pathlib import Path

import pytest

from companion.cli.main import main
from tests.reading.answers import answer

SAMPLES = Path(__file__).parent / "samples"
LINES = [json.loads(line) for line in (SAMPLES / "lines.jsonl").read_bytes().splitlines()]
TABLES = json.loads((SAMPLES / "tables.json").read_bytes())


def printed(capsys, *words):
    status = main([*map(str, words), "--json", "--lang", "en"])
    output = capsys.readouterr()
    assert status == 0, output.err
    return json.loads(output.out)


@pytest.mark.parametrize("what", ["items", "foes", "power", "condition"])
def test_typed_lines(what):
    cases = {
        case["text"]: {"read": case["read"], "unread": case["unread"]} for case in LINES if case["as"] == what
    }
    assert len(cases) > 50
    assert {text: got for text, wanted in cases.items() if (got := answer(what, text)) != wanted} == {}


def test_the_command_line_gives_dice_as_text_and_names_what_a_timer_ends_with(capsys):
    assert printed(
        capsys, "read", "foes", "2d4 grells; lever 5; flood in d6 rounds, stops with the lever"
    ) == {
        "read": [
            {"name": "Grell", "health": 10, "attack": 0, "die": 6, "count": "2d4", "icon": "monster-grasp"},
            {"name": "Lever", "effort": 5, "icon": "lever"},
            {"name": "Flood", "rounds": "d6", "ends_with": "Lever"},
        ],
        "unread": [],
    }


@pytest.mark.parametrize("case", TABLES, ids=lambda case: case["file"])
def test_a_published_table(capsys, case):
    assert (
        printed(capsys, "import", case["as"], SAMPLES / case["file"], *case.get("flags", [])) == case["read"]
    )
