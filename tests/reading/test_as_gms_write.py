"""Model-labelled lines and tables, as different GMs would write them.

An expected reading is a part of the answer: `null` is a field that is absent or empty, and `a|b` is either.
"""

import json
from pathlib import Path

import pytest

from companion.cli.main import main

SAMPLES = Path(__file__).parent / "samples"
LINES = [json.loads(line) for line in (SAMPLES / "lines.jsonl").read_bytes().splitlines()]
TABLES = json.loads((SAMPLES / "tables.json").read_bytes())


def holds(answer, wanted):
    if isinstance(wanted, dict):
        return isinstance(answer, dict) and all(holds(answer.get(key), part) for key, part in wanted.items())
    if isinstance(wanted, list):
        return isinstance(answer, list) and len(answer) == len(wanted) and all(map(holds, answer, wanted))
    if isinstance(wanted, str):
        return str(answer) in wanted.split("|")
    return not answer if wanted is None else answer == wanted


def answer_to(capsys, *words):
    status = main([*map(str, words), "--json", "--lang", "en"])
    output = capsys.readouterr()
    assert status == 0, output.err
    return json.loads(output.out)


@pytest.mark.parametrize("case", LINES, ids=range(1, len(LINES) + 1))
def test_a_typed_line(capsys, case):
    answer = answer_to(capsys, "read", case["as"], case["text"])
    assert holds(answer["read"], case["read"]), (case["text"], answer)
    assert holds(bool(answer["unread"]), case.get("unread", False)), (case["text"], answer)


@pytest.mark.parametrize("case", TABLES, ids=lambda case: case["file"])
def test_a_published_table(capsys, case):
    answer = answer_to(capsys, "import", case["as"], SAMPLES / case["file"], *case.get("flags", []))
    assert holds(answer, case["read"]), answer
