"""The window explains itself: its tray, the health popover, the cards, the log's lines and the menu."""

import pytest
from PySide6.QtWidgets import QApplication, QMenu

from companion.model.rules.dungeon import EnterScene
from companion.model.rules.health import Damage, Rest
from companion.model.rules.party import AddHero, EditHero
from companion.model.rules.use_commands import FoeAttack, UsePower, Volley
from companion.model.state.power import Power
from companion.ui.kit.action import each_action
from companion.ui.tools.palette import Palette
from companion.ui.tools.take_back import TakeBackDialog


def shown(table):
    return table.docks.tray.tray.spots["result"].looks


def dice(table):
    return [(die.sides, die.text) for die in shown(table).dice]


def log_lines(table):
    return [logged.line.text for logged in table.docks.log.view.lines]


def test_the_tray_draws_what_was_thrown_and_no_count_or_sum_as_a_face(table):
    table.desk.run(
        Volley(attacks=(FoeAttack(foe="s1", hero="zabava"), FoeAttack(foe="s6", hero="lyutik"))), [17, 2, 4]
    )
    assert (dice(table), shown(table).headline) == ([(20, "17"), (6, "4"), (20, "2")], "1 попадание из 2")
    assert [die.role for die in shown(table).dice] == ["bad", "", ""]
    table.enter("2d6+3 = 4 5")
    assert (dice(table), shown(table).headline) == ([(6, "4"), (6, "5")], "2d6+3 = 12")
    table.desk.run(UsePower(power=Power(damage="2d6"), targets=("s6",)), [9])
    assert dice(table) == [(0, "9")]


def test_a_new_pick_clears_the_old_result(table):
    table.write("15 3")
    table.drag(table.item("Кинжал", "Тихон"), table.card("Шаман"))
    assert (dice(table), shown(table).headline) == ([(20, "15"), (6, "3")], "Успех · урон 3")
    table.click(table.item("Булава", "Забава"))
    assert (dice(table), shown(table).headline) == ([(20, "?")], "Выберите цель")


def test_everyone_checks_by_chips(table):
    table.use_real_dice("heroes", "foes")
    for key in ("everyone", "everyone:con", "everyone:d6"):
        table.click(table.tray(key))
    assert all(dock.sheet.spots["con"].looks.picked for dock in table.docks.heroes.values())
    table.click(table.tray("roll"))
    table.enter("20 2 20 20 1")
    assert shown(table).lines[-1] == "Провал: Мирослава, Лютик"
    table.enter("3")
    assert [hero.health for hero in table.campaign.heroes] == [8, 7, 7, 9, 7]


def test_with_the_programs_dice_everyone_checks_at_once(table):
    table.click(table.tray("everyone"))
    table.enter()
    assert [sides for sides, _face in dice(table)] == [20] * 5


def test_the_health_popover_hurts_heals_and_gives_conditions(table):
    for typed, key, left in (("3", "damage", 4), ("-2", "heal", 6)):
        table.click(table.sheet("Тихон", "health"))
        table.write(typed)
        table.click((table.popover, key))
        assert (table.hero("Тихон").health, table.popover) == (left, None)
    for conditions in (["Яд"], []):
        table.click(table.sheet("Тихон", "health"))
        table.click((table.popover, "condition:Яд"))
        assert [one.name for one in table.hero("Тихон").conditions] == conditions


def test_the_popover_asks_for_a_number_and_leaves_on_escape_or_a_click_elsewhere(table):
    table.click(table.card("Шаман", "count"))
    table.click((table.popover, "damage"))
    assert (table.said, table.target("Шаман").left) == ("Сначала введите число.", 10)
    table.press("Esc")
    assert table.popover is None
    table.click(table.sheet("Тихон", "health"))
    table.click(table.tray("easy"))
    assert table.popover is None


def test_a_task_counts_its_progress_upward(table):
    table.click(table.card("s7", "count"))
    table.enter("4")
    assert table.window.strip.spots["count:s7"].looks.spoken == "4/10"
    assert log_lines(table) == ["Замок решётки: прогресс 4"]


def test_the_boss_stands_out_and_no_card_moves_when_it_is_hurt(table):
    table.desk.run(EnterScene(scene="pool"))
    cards = {key: spot.rect for key, spot in table.window.strip.spots.items() if key.startswith("target:")}
    boss = next(target for target in table.campaign.scene.targets if target.boss)
    assert max(cards, key=lambda key: cards[key].width()) == f"target:{boss.id}"
    table.desk.run(Damage(target=boss.id, amount=30))
    assert {key: table.window.strip.spots[key].rect for key in cards} == cards


def test_the_log_leaves_out_lines_that_say_nothing(table):
    ready = table.desk.tools.ready_heroes()[0]
    table.desk.run(EditHero(hero="tikhon", max_health=12))
    table.desk.run(Rest(length="hours", heroes=("miroslava",)))
    table.desk.run(ready.joining())
    table.desk.run(AddHero(id="new", name="Аня"))
    table.desk.run(ready.filling("new"))
    rest, joining, added, filled = log_lines(table)
    assert (joining, added) == (f"{ready.name} вступает в отряд", "Аня вступает в отряд")
    assert "→" not in rest and filled.startswith("Аня: +")


def test_a_log_line_shows_under_the_pointer_that_it_can_be_taken_back(table):
    table.click(table.title("Лютик", "coin"))
    log = table.docks.log.view
    corner = log.spots["line:0"].rect.adjusted(log.width() - 40, 0, 0, 0)
    table.hover((log, "line:0"))
    picture = log.grab(corner).toImage()
    colors = [picture.pixelColor(x, y) for x in range(picture.width()) for y in range(picture.height())]
    assert any(color.red() > 180 and color.blue() < 120 for color in colors)


def entries(menu):
    for action in menu.actions():
        if action.text():
            yield action.text().partition("\t")[0]
        if isinstance(action.menu(), QMenu):
            yield from entries(action.menu())


def test_the_menu_is_short_and_the_palette_has_the_rest(table):
    table.click(table.bar("menu"))
    in_menu = list(entries(QApplication.activePopupWidget()))
    QApplication.activePopupWidget().close()
    assert 25 < len(in_menu) < 40 and len(set(in_menu)) == len(in_menu)
    found = {action.text for _group, action in each_action(table.window.action_groups())}
    assert found >= {"Новая комната…", "Библиотека", "Проверка всем", "Ход врагов", "Печать…"}


def test_the_players_button_holds_phones_the_table_screen_and_paper(table):
    table.click(table.bar("players"))
    held = list(entries(QApplication.activePopupWidget()))
    QApplication.activePopupWidget().close()
    assert held[:4] == ["Телефоны игроков…", "Экран для стола", "Печать…", "Новый герой…"]


def test_add_opens_a_wide_field_that_keeps_a_line_left_in_it(table):
    table.click((table.window.strip, "add"))
    field = table.window.strip.adding.field
    assert field.width() > 400
    table.write("жаба x2")
    table.click(table.tray("easy"))
    assert not field.isVisible()
    table.press("Ctrl+G")
    table.enter()
    assert [target.name for target in table.campaign.scene.targets[7:]] == ["Жаба 1", "Жаба 2"]
    table.enter("огр 20")
    assert table.target("Огр").total == 20
    table.enter()
    assert not field.isVisible()


def test_a_secret_typed_after_unfolding_does_not_go_on_in_the_text_read_aloud(table):
    room, aloud = table.room(), table.campaign.scene.read_aloud
    room.aloud.setFocus()
    table.click(room.cover)
    table.write(" Клад в бочке.")
    table.desk.keep_typed()
    assert table.campaign.scene.read_aloud == aloud and table.campaign.scene.notes.endswith("Клад в бочке.")


def test_stray_words_in_the_tray_give_way_to_the_face_that_is_asked_for(table):
    table.use_real_dice("heroes")
    table.write("огр")
    table.click(table.sheet("Тихон", "dex"))
    table.enter("11")
    assert table.desk.session.entries[-1].events[0].face == 11


def test_a_rescue_is_named_after_whoever_acts(table):
    table.desk.run(Damage(target="yaropolk", amount=10), [3])
    chips = [
        spot for key, spot in table.docks.heroes["yaropolk"].sheet.spots.items() if key.startswith("help:")
    ]
    assert chips and not any("Ярополк" in chip.looks.text for chip in chips)


@pytest.mark.parametrize(
    "line", ["1 250 золотых", "1,250 золотых", "1\u00a0250 золотых", "верёвка, 1 250 золотых"]
)
def test_thousands_are_one_number_however_they_are_written(table, line):
    table.press("Ctrl+I")
    table.enter(line)
    assert table.campaign.stash[-1].uses == 1250


def test_a_log_lines_menu_takes_it_back(table):
    table.click(table.title("Лютик", "coin"))
    table.right_click((table.docks.log.view, "line:0"))
    table.choose("Убрать")
    assert table.dialog(TakeBackDialog).isVisible()


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ("закончить бой", "Закончить раунды"),
        ("шрифт", "Обычный текст"),
        ("лечение тихон", "Тихон: Урон, лечение"),
    ],
)
def test_the_palette_knows_everyday_words(table, query, found):
    table.press("Space")
    table.press("Ctrl+K")
    palette = table.dialog(Palette)
    table.write(query)
    assert palette.list.rows[0].title.startswith(found)
