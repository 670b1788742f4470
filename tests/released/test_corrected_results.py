"""What earlier releases stored by rules since corrected. Each test first plays by the old rule."""

import json

import pytest

from companion.cli.main import main
from companion.model.rules.use import Use
from companion.model.state.hero import Hero
from tests.released.test_version_2 import with_a_second_attack

OPENING = [
    {"do": "add_hero", "id": "anya", "name": "Аня"},
    {"do": "set_difficulty", "value": 14},
]
DAGGERS = {"do": "add_item", "id": "daggers", "name": "Кинжал", "kind": "weapon", "uses": 5}
DAGGERS |= {"hero": "anya", "area": "equipped"}
UNDO, REDO, SHOW = {"do": "undo", "past": True}, {"do": "redo", "past": True}, {"do": "show"}
TAKE_BACK = {"do": "take_back", "entry": 2}


@pytest.fixture
def run(tmp_path, capsys):
    """Each call opens the same campaign anew, and returns the answers."""

    def answers(*commands):
        script = tmp_path / "script.jsonl"
        script.write_text("\n".join(map(json.dumps, commands)))
        assert main(["run", str(script), "--campaign", str(tmp_path / "game.json")]) == 0
        return list(map(json.loads, capsys.readouterr().out.splitlines()))

    return answers


def test_a_hero_with_too_many_weapons_opens_unchanged_with_their_undo(run, monkeypatch):
    with monkeypatch.context() as earlier:
        earlier.setattr(Hero, "require_room_for_weapons", lambda hero, equipped: None)
        *_, stored = run(*OPENING, DAGGERS, SHOW)
    opened, taken_back, _, undone, _, redone = run(SHOW, TAKE_BACK, UNDO, SHOW, REDO, SHOW)
    assert opened == redone == stored and stored["table"]["items"]["daggers"]["uses"] == 5
    assert (taken_back["refused"], undone["table"]["items"]) == ("depends", {})


def test_a_step_that_now_plays_to_another_result_is_undone_but_not_played_again(run, monkeypatch):
    venom = {"on_hit": True, "condition": {"name": "Яд"}}
    snake = {"do": "add_foe", "id": "snake", "name": "Змея", "health": 3, "powers": [venom]}
    missed = {"do": "use_power", "source": "snake", "targets": ["anya"], "dice": [1]}
    with monkeypatch.context() as earlier:
        earlier.setattr(Use, "attack_odds", with_a_second_attack(Use.attack_odds))
        run(*OPENING, snake, missed)
    refused, undone, taken_back = run(TAKE_BACK, UNDO, TAKE_BACK)
    assert (refused["refused"], undone["ok"], taken_back["ok"]) == ("depends", True, True)
