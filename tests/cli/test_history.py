"""A script's `past`, `entry` and `take_back`, and what is too large to save."""

import json

import pytest

FOE = {"do": "add_foe", "id": "ogre", "name": "Огр", "health": 30}
SHOW = {"do": "show"}


def blow(amount):
    return {"do": "damage", "target": "ogre", "amount": amount}


@pytest.fixture
def run(companion, tmp_path):
    def one(*lines):
        script = "\n".join(map(json.dumps, lines)).encode()
        status, output, errors = companion("run", "-", "--campaign", tmp_path / "game.json", stdin=script)
        assert (status, errors) == (0, "")
        answers = map(json.loads, output.splitlines())
        return [
            one.get("refused")
            or one.get("entry")
            or {key: it["left"] for key, it in one["table"]["targets"].items()}
            for one in answers
        ]

    return one


def test_undo_stays_within_its_run_unless_told(run):
    assert run(FOE, blow(1), blow(2)) == [1, 2, 3]
    past = {"do": "undo", "past": True}
    assert run({"do": "undo"}, past, {"do": "undo"}, SHOW) == [
        "nothing_to_undo",
        4,
        "nothing_to_undo",
        {"ogre": 29},
    ]
    assert run({"do": "redo"}, {"do": "redo", "past": True}, SHOW) == ["nothing_to_redo", 5, {"ogre": 27}]


def test_a_step_is_taken_back_by_its_entry_as_one_step_of_undo(run):
    run(FOE, blow(1), blow(2), blow(4))
    back = {"do": "take_back", "entry": 2}
    assert run(back, SHOW, back, {"do": "undo"}, SHOW) == [5, {"ogre": 24}, "unknown", 8, {"ogre": 23}]
    assert run(back, back | {"entry": 4}, SHOW)[2] == {"ogre": 28}


def test_a_step_that_others_need_stays_unless_they_are_dropped(run):
    back = {"do": "take_back", "entry": 1}
    assert run(FOE, blow(1), back, SHOW, back | {"drop": True}, SHOW)[2:] == ["depends", {"ogre": 29}, 3, {}]


def test_a_new_die_comes_from_the_line(run):
    check = {"do": "check", "hero": "anya", "stat": "str", "target": "ogre", "dice": [14]}
    run(FOE, {"do": "add_hero", "id": "anya", "name": "Аня"}, {"do": "set_difficulty", "value": 20}, check)
    back = {"do": "take_back", "entry": 3}
    assert run(back | {"dice": [5]}, back | {"dice": [3]}, SHOW) == ["bad_die", 5, {"ogre": 27}]


@pytest.mark.parametrize(
    "fields", [{}, {"entry": "1"}, {"entry": True}, {"entry": 1, "drop": 1}, {"step": 1}]
)
def test_a_wrong_take_back_is_refused(run, fields):
    assert run(FOE, {"do": "take_back", **fields}) == [1, "invalid"]


@pytest.mark.parametrize("description", ["я" * 9_000, "," * 900], ids=["size", "values"])
def test_what_could_not_be_saved_is_refused_and_play_goes_on(run, description):
    horde = {"do": "add_foe", "name": "Крыса", "health": 1, "count": 490, "description": description}
    assert run(FOE, horde, blow(1), SHOW) == [1, "too_large", 2, {"ogre": 29}]


def test_an_entry_too_large_for_the_log_is_refused(run):
    hero = {"do": "add_hero", "id": "anya", "name": "," * 300, "stats": {"armor": 10}}
    volley = {"do": "volley", "attacks": [{"foe": "ogre", "hero": "anya"}] * 500, "dice": [1] * 500}
    assert run(FOE | {"name": "," * 300}, hero, volley, blow(1)) == [1, 2, "too_large", 3]


def test_each_stated_count_can_be_reached(run):
    items = {"do": "add_items", "items": [{"name": "Верёвка"}] * 10_000}
    foes = {"do": "add_foe", "name": "Крыса", "health": 1, "count": 500}
    assert run(items, foes, {"do": "undo"}) == [1, 2, 3]


def test_an_import_too_large_to_save_leaves_nothing_and_another_can_be_undone(companion, run, tmp_path):
    table, game = tmp_path / "items.csv", tmp_path / "game.json"
    table.write_text("name;description\n" + f"Свиток;{'я' * 400}\n" * 9_900, "utf-8")
    status, _output, errors = companion("import", "items", table, "--campaign", game)
    assert (status, "too large to save" in errors, game.exists()) == (2, True, False)
    table.write_text("name\nСвиток\n", "utf-8")
    assert companion("import", "items", table, "--campaign", game)[0] == 0
    assert run({"do": "undo", "past": True}) == [2]
