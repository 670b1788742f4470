"""Undo after a restart, and taking back a step from the log."""

import time

from companion.model.rules.script import parse_command
from companion.ui.tools.take_back import TakeBackDialog


def do(table, name, dice=(), /, **fields):
    assert table.desk.run(parse_command({"do": name, **fields}), dice)


def open_line(table, beginning):
    view = table.docks.log.view
    table.click((view, next(key for key, spot in view.spots.items() if spot.spoken.startswith(beginning))))
    return table.dialog(TakeBackDialog)


def previewed(dialog):
    return [row.title for row in dialog.preview.rows]


def test_undo_pauses_once_before_an_earlier_evening(open_table, monkeypatch):
    table = open_table(demo=True)
    start = table.campaign
    do(table, "award_coin", hero="lyutik")
    do(table, "award_coin", hero="zabava")
    played = table.campaign
    table.close()
    next_week = time.time() + 7 * 86_400
    monkeypatch.setattr(time, "time", lambda: next_week)
    table = open_table()
    assert "Забава получает монетку" in table.window.top_bar.spots["undo"].about
    do(table, "set_difficulty", value=20)
    table.press("Ctrl+Z")
    table.press("Ctrl+Z")
    assert table.campaign == played and table.said.endswith("Забава получает монетку")
    table.press("Ctrl+Z")
    table.press("Ctrl+Z")
    assert (table.campaign, table.said) == (start, "Отменено: Лютик получает монетку")


def test_a_line_is_taken_back_in_two_clicks_and_one_undo_brings_it_back(table):
    do(table, "damage", target="lyutik", amount=3)
    do(table, "damage", target="lyutik", amount=1)
    played, table.inputs = table.campaign, 0
    dialog = open_line(table, "Лютик: урон 3")
    assert previewed(dialog)[-2:] == ["Лютик: урон 1 (10 → 9)", "Лютик: сейчас 6, станет 9"]
    assert table.campaign is played
    table.click(dialog.confirm)
    assert (table.hero("lyutik").health, table.inputs) == (9, 2)
    view = table.docks.log.view
    assert [one.line.text for one in view.lines if one.number not in view.undone][-1].endswith("(10 → 9)")
    table.activate(table.window)
    table.press("Ctrl+Z")
    assert table.campaign is played


def test_a_later_step_that_would_fail_is_named(table):
    do(table, "award_coin", hero="lyutik")
    do(table, "give_coin", hero="lyutik", to="zabava")
    dialog = open_line(table, "Лютик получает")
    assert previewed(dialog)[0] == "Станет невозможно: Лютик → Забава: монетка"
    assert dialog.confirm.text() == "Убрать шаг и отбросить ещё 1 шаг"
    table.click(dialog.confirm)
    assert not table.hero("zabava").coin


def test_a_miss_made_easy_asks_for_its_damage_and_takes_another_target(table):
    for name in ("Огр", "Тролль"):
        do(table, "add_foe", id=name, name=name, health=20)
    do(table, "set_stat", hero="lyutik", stat="wis", value=0)
    face = table.campaign.scene.difficulty - table.hero("lyutik").stat("wis") - 2
    do(table, "check", [face], hero="lyutik", stat="wis", target="Огр")
    dialog = open_line(table, "Лютик → Огр")
    table.click(dialog.target)
    table.choose("Тролль")
    table.activate(dialog)
    table.click(dialog.shifts["easy"])
    assert not dialog.confirm.isEnabled()
    table.enter("9")
    assert table.said and not dialog.confirm.isEnabled()
    dialog.answer.clear()
    table.enter("3")
    do(table, "award_coin", hero="zabava")
    table.enter("3")
    table.enter()
    assert (table.target("Огр").left, table.target("Тролль").left, table.hero("zabava").coin) == (
        20,
        17,
        True,
    )


def test_a_face_is_corrected_and_no_secret_is_shown(table):
    do(table, "roll", [2], expression="d6")
    do(table, "add_foe", name="Засада", health=5, hidden=True)
    dialog = open_line(table, "d6")
    dialog.faces.setFocus()
    dialog.faces.selectAll()
    table.write("7")
    assert not dialog.confirm.isEnabled()
    dialog.faces.selectAll()
    table.write("5")
    assert previewed(dialog) == ["d6 → 2", "d6 → 5"]
    table.enter()
    assert not any("Засада" in one.line.text for one in table.docks.log.view.lines)
    assert table.target("Засада").hidden
