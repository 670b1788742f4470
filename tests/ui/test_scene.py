import pytest

from companion.model.rules.conditions import AddCondition
from companion.model.rules.gear import AddItems
from companion.model.rules.targets import AddFoe
from companion.model.rules.timers import AddTimer
from companion.model.state.item import ItemSpec
from companion.ui.kit.canvas import Canvas
from companion.ui.parts.forms.condition import ConditionForm
from companion.ui.parts.forms.target import TargetEditor
from companion.ui.parts.forms.timer import TimerEditor
from tests.ui.driver import counted


def test_a_timer_and_a_condition_count_rounds_down(table):
    table.take_turns_in_order()
    table.press("Ctrl+T")
    table.dialog(TimerEditor)
    table.write("Вода")
    table.press("Tab")
    table.enter("2")
    table.right_click(table.card("Шаман"))
    table.choose("Состояние", "Добавить состояние")
    table.dialog(ConditionForm)
    table.write("Путы")
    table.press("Tab")
    table.enter("1")
    table.activate(table.window)
    strip, shaman = table.card("Шаман")
    assert strip.spots[shaman].looks[0].note == "Путы (1)"
    for _turn in range(7):
        table.press("Space")
    assert [spot.looks for key, spot in strip.spots.items() if key.startswith("timer:")] == [("Вода", 1)]
    assert table.target("Шаман").conditions == ()


def test_what_is_hidden_is_nowhere_in_sight_until_revealed(table):
    table.desk.run(AddFoe(id="secret", name="Мимик", health=9, hidden=True))
    table.desk.run(AddCondition(target="secret", name="Сон"))
    table.desk.run(AddTimer(name="Обвал", hidden=True))
    secrets = ["Мимик", "Обвал", table.campaign.scene.notes[:30], "Корона"]
    table.desk.run(AddItems(items=(ItemSpec(name="Корона"),), scene=table.campaign.current))
    for canvas in table.window.findChildren(Canvas):
        for spot in canvas.spots.values():
            shown = str(spot.looks) + (spot.tip() if spot.tip else "")
            assert not any(secret in shown for secret in secrets)
    assert len([key for key in table.window.strip.spots if key.startswith(("target:", "timer:"))]) == 7
    table.right_click((table.window.strip, "hidden"))
    table.choose("Мимик", "Показать")
    assert table.window.strip.spots["target:secret"].looks[0].name == "Мимик"


def test_the_notes_give_out_the_hidden_loot(table):
    found = counted(table.campaign.stash + table.campaign.scene.loot)
    table.click((table.window.strip, "hidden"))
    table.click((table.window.centre.drawer.room.ways, "menu"))
    table.choose("Выдать")
    assert counted(table.campaign.stash) == found


def test_editing_a_foe_keeps_its_wounds(table):
    table.click(table.card("Шаман", "count"))
    table.enter("4")
    table.click(table.card("Шаман"))
    table.press("F2")
    editor = table.dialog(TargetEditor)
    editor.health.number.setValue(20)
    table.click(editor.confirm)
    assert (table.target("Шаман").left, table.target("Шаман").total) == (16, 20)


def test_a_crowd_scrolls_to_the_newcomers(table):
    table.press("Ctrl+G")
    table.enter("крыса x53")
    assert len(table.campaign.scene.targets) == 60
    assert table.card("Крыса 53")[1] in table.window.strip.spots


@pytest.mark.parametrize(("typed", "difficulty"), [("15", 15), ("31", 12), ("²", 12)])
def test_the_difficulty_is_typed(table, typed, difficulty):
    table.click(table.bar("difficulty"))
    table.enter(typed)
    assert table.campaign.scene.difficulty == difficulty
    assert bool(table.said) == (difficulty == 12)


def test_the_next_floor_is_the_prepared_one(table):
    table.right_click((table.window.strip, "add"))
    table.choose("Следующий этаж")
    assert table.campaign.scene.floor == 2
    assert table.campaign.scene.targets


def test_the_task_and_the_boss_stay_in_sight_in_a_crowd(table):
    table.right_click(table.card("Шаман"))
    table.choose("Босс")
    table.press("Ctrl+G")
    table.enter("20 скелетов")
    assert {table.card(name)[1] for name in ("Шаман", "Замок решётки", "Скелет 20")} <= set(
        table.window.strip.spots
    )
    assert table.target("Скелет 1").total == 6


def test_a_verb_makes_a_task_and_a_wrong_guess_is_one_click_away(table):
    table.press("Ctrl+G")
    table.enter("потушить пожар 15")
    assert table.target("Потушить пожар").kind == "task"
    table.right_click(table.card("Потушить пожар"))
    table.choose("Сделать врагом")
    assert table.target("Потушить пожар").can_attack


def test_preparing_takes_one_line_of_the_latest_log(table):
    lines = table.docks.log.view.lines
    before = len(lines)
    for name in ("Крыса", "Волк", "Змея"):
        table.desk.run(AddFoe(name=name, health=3, scene=table.campaign.scenes[1].id))
    assert len(lines) == before + 1
