import json
import os
import re
from pathlib import Path

import pytest

from companion.model.rules.coin import AwardCoin
from companion.model.rules.script import command_types
from companion.storage.backups import list_backups
from companion.storage.campaign_file import CampaignFile
from tests.cli.program import ROOT, ask, start
from tests.storage import evening

HERO = '{"do": "add_hero", "id": "anya", "name": "Аня"}\n'
SHOW = '{"do": "show"}\n'


def answers(result):
    status, output, errors = result
    assert (status, errors) == (0, "")
    return [json.loads(line) for line in output.splitlines()]


def assert_holds(answer, expected, place):
    if isinstance(expected, dict):
        for key in expected:
            assert_holds(answer[key], expected[key], f"{place}.{key}")
    elif place.endswith(("stash", "absorbed")):
        assert sorted(answer) == sorted(expected), place
    else:
        assert answer == expected, place


@pytest.mark.parametrize(
    "case", sorted(Path(__file__).with_name("cases").iterdir()), ids=lambda path: path.stem
)
def test_worked_case(companion, case):
    lines = [json.loads(line) for line in case.read_bytes().splitlines()]
    expected = [line.pop("expect", {"ok": True}) for line in lines]
    given = answers(companion("run", "-", stdin="\n".join(map(json.dumps, lines)).encode()))
    for number, (answer, wanted) in enumerate(zip(given, expected, strict=True), 1):
        assert_holds(answer, wanted, f"line {number}")


@pytest.mark.parametrize(
    ("line", "code"),
    [
        (b"not json", "invalid"),
        (b"[1]", "invalid"),
        (b"{}", "invalid"),
        (b'{"do": ["show"]}', "invalid"),
        (b'{"do": "fly"}', "invalid"),
        (b'{"do": "show", "all": true}', "invalid"),
        (b'{"do": "add_hero", "name": " "}', "invalid"),
        (b'{"do": "add_hero", "name": "\xff"}', "invalid"),
        (b'{"do": "add_hero", "name": "\\ud800"}', "invalid"),
        (b'{"do": "add_hero", "name": "a", "name": "b"}', "invalid"),
        (b'{"do": "add_item", "name": "a", "heals": "2d"}', "invalid"),
        (b'{"do": "add_item", "name": "a", "die": 12}', "invalid"),
        *(
            (b'{"do": "damage", "target": "anya", "amount": %b}' % bad, "invalid")
            for bad in (b'"3"', b"true", b"2.5", b"-1")
        ),
        (b'{"do": "patch_up", "hero": "anya", "dice": [true]}', "invalid"),
        (b'{"do": "patch_up", "hero": "anya", "dice": [21]}', "bad_die"),
        (b'{"do": "damage", "target": "anya", "amount": 10, "dice": [0]}', "bad_die"),
        (b'{"do": "patch_up", "hero": "nobody"}', "unknown"),
        (b'{"do": "redo"}', "nothing_to_redo"),
        pytest.param(b"[" * 10_000, "invalid", id="deep"),
        pytest.param(b"x" * 3_000_000, "invalid", id="long"),
    ],
)
def test_a_refused_line_changes_nothing_and_stops_nothing(companion, line, code):
    script = (HERO + SHOW).encode() + line + ("\n\n" + SHOW + '{"do": "undo"}\n' * 2).encode()
    _, before, refusal, after, undone, nothing = answers(companion("run", "-", stdin=script))
    assert (refusal["ok"], refusal["refused"], bool(refusal["message"])) == (False, code, True)
    assert (after, undone["ok"], nothing["refused"]) == (before, True, "nothing_to_undo")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1251"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_a_script_however_saved(companion, tmp_path, encoding, newline):
    script = tmp_path / "вечер.jsonl"
    script.write_text(HERO + " \n" + SHOW, encoding, newline=newline)
    assert answers(companion("run", script))[1]["table"]["heroes"]["anya"]["name"] == "Аня"
    assert list(tmp_path.iterdir()) == [script]


def test_a_campaign_is_created_and_goes_on(companion, tmp_path):
    path = tmp_path / "Мои игры" / "игра.json"
    first = answers(companion("run", "-", "--campaign", path, stdin=(HERO + SHOW).encode()))
    assert answers(companion("run", "-", "--campaign", path, stdin=SHOW.encode())) == first[1:]


@pytest.mark.parametrize("content", [b"", b'{"format": "compa', b'{"name": "another program"}', None])
def test_a_damaged_foreign_or_locked_campaign_is_left_alone(companion, tmp_path, content):
    path = evening.create(tmp_path / "game.json")
    with CampaignFile.open(path) as holder:
        if content is not None:
            holder.close()
            path.write_bytes(content)
        before = path.read_bytes()
        status, output, errors = companion("run", "-", "--campaign", path, stdin=HERO.encode())
    assert (status, output, path.read_bytes()) == (2, "", before)
    assert list_backups(path)[0].path.name in errors


def test_a_missing_script_creates_no_campaign(companion, tmp_path):
    status, _, errors = companion("run", tmp_path / "none.jsonl", "--campaign", tmp_path / "game.json")
    assert (status, "none.jsonl" in errors, list(tmp_path.iterdir())) == (2, True, [])


def test_an_unexpected_exception_is_written_down_and_play_goes_on(companion, tmp_path, monkeypatch):
    monkeypatch.setattr(AwardCoin, "apply", lambda *_: 1 / 0)
    script = HERO + '{"do": "award_coin", "hero": "anya"}\n' + SHOW
    _, failed, shown = answers(companion("run", "-", stdin=script.encode()))
    assert (failed["refused"], "errors.log" in failed["message"], shown["ok"]) == ("error", True, True)
    assert "ZeroDivisionError" in (tmp_path / "data" / "errors.log").read_text("utf-8")


@pytest.mark.parametrize("encoding", ["ascii", "cp1251"])
def test_pipes_are_utf8_whatever_the_locale(encoding):
    locale = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0", "PYTHONIOENCODING": encoding}
    process = start("run", "-", env=os.environ | locale)
    output, _ = process.communicate((HERO.replace("Аня", "Аня 🎲") + SHOW).encode())
    assert json.loads(output.splitlines()[1])["table"]["heroes"]["anya"]["name"] == "Аня 🎲"


def test_a_reader_that_leaves_is_no_error():
    with start("run", "-") as process:
        assert ask(process, do="show")["ok"]
        process.stdout.close()
        process.stdin.write(SHOW.encode())
        process.stdin.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


def test_the_manual_lists_every_command_with_its_fields():
    rows = re.findall(
        r"^\| (`.*?) \|(.*?)\|", (ROOT / "docs" / "commands.md").read_text("utf-8"), re.MULTILINE
    )
    listed = {
        name: set(re.findall(r"\w+", fields)) for names, fields in rows for name in re.findall(r"\w+", names)
    }
    for name, kind in command_types().items():
        assert kind.model().model_fields.keys() <= listed[name], name
