import json
import os
import sys

import pytest

from companion import __version__
from tests.cli.program import start


@pytest.mark.parametrize(
    ("words", "total"),
    [
        (["2к6+3", "--dice", "3,4"], 10),
        (["d20", "-", "d4", "--dice=15,3,99"], 12),
        (["-d4+1", "--dice", "4"], -3),
    ],
)
def test_roll(companion, words, total):
    assert json.loads(companion("roll", *words, "--json")[1])["total"] == total


def test_roll_in_words(companion):
    assert companion("roll", "2d6-1", "--dice", "3,4") == (0, "2d6-1: 3 + 4 - 1 = 6\n", "")


@pytest.mark.parametrize(
    ("words", "success", "mean"),
    [
        ("--bonus 2 --difficulty 12", 0.55, None),
        ("--bonus -3 --difficulty 12 --effort 1", 0.3, 1 / 0.3),
        # One more try is needed after a 1 on the d4, unless a natural 20 added its d12.
        ("--bonus 10 --difficulty 1 --die 4 --effort 2", 1, 1 + 0.95 / 4),
        ("--bonus 0 --difficulty 21 --die 6 --effort 10", 0, None),
    ],
)
def test_odds(companion, words, success, mean):
    answer = json.loads(companion("odds", *words.split(), "--json")[1])
    assert (answer["success"], answer.get("mean_attempts")) == pytest.approx((success, mean))


@pytest.mark.parametrize(
    ("words", "told"),
    [
        ("roll 2d6+", "like 2d6+3"),
        ("roll 1001d6", "1000"),
        ("roll d6 --dice 7", "no face 7"),
        ("roll d6 --dice x", "whole number"),
        ("odds --bonus 1", "--difficulty"),
        ("odds --bonus 1 --difficulty 12 --effort 0", "--effort"),
        ("--size 10", "1366x688"),
        ("roll 2d --lang ru", "граней"),
    ],
)
def test_bad_input_exits_with_2_and_a_message(companion, words, told):
    status, output, errors = companion(*words.split())
    assert (status, output) == (2, "") and told in errors


@pytest.mark.parametrize("command", ["", "run", "roll", "odds", "import items"])
def test_help_version_and_language_work_everywhere(companion, command):
    assert companion(*command.split(), "--version")[:2] == (0, f"companion {__version__}\n")
    status, output, _ = companion(*command.split(), "--help", "--lang=ru")
    assert status == 0 and "язык" in output and "usage" not in output


@pytest.mark.parametrize("words", ["run -", "roll d6", "odds --bonus 0 --difficulty 9", "--help"])
def test_only_the_window_loads_qt(words):
    process = start(*words.split(), env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"})
    _, imports = process.communicate(b'{"do": "show"}')
    assert process.returncode == 0 and b"companion.cli.main" in imports and b"PySide6" not in imports


def test_a_windowed_executable_has_no_streams(companion, monkeypatch):
    monkeypatch.setattr(sys, "stdout", None)
    assert companion("run", "-", stdin=b'{"do": "show"}') == (0, "", "")
