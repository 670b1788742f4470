import pytest

from companion.model.rules.health import Damage
from companion.model.rules.targets import RemoveTarget
from tests.ui.test_powers import open_foes_turn


def shown(table, key="result"):
    looks = table.docks.tray.tray.spots[key].looks
    if key != "result":
        return looks
    return (" ".join(die.text for die in looks.dice), looks.headline, looks.tone, *looks.lines)


def played(table):
    return [entry.events[0].code for entry in table.desk.session.entries]


def strike(table, faces, target="Шаман"):
    table.write(faces)
    table.click(table.item("Двуручный меч", "Ярополк"))
    table.click(table.card(target))


def test_a_result_shows_its_arithmetic(table):
    strike(table, "14 7")
    assert shown(table) == ("14 7", "Успех · урон 7", "good", "14 + 3 = 17 против 12", "Шаман: 10 → 3")
    assert table.docks.tray.field.text() == ""


def test_a_tie_names_its_ruling(table):
    table.write("9")
    table.click(table.sheet("Ярополк", "str"))
    assert "поровну — это успех" in shown(table)


def test_a_weapon_preselects_its_stat_which_can_be_changed(table):
    table.click(table.item("Короткий лук", "Тихон"))
    assert (shown(table, "stat")[0], shown(table, "chance")[0]) == ("ЛОВ +4", "нужно 8+")
    assert "65%" in str(shown(table))
    table.click(table.sheet("Тихон", "wis"))
    assert not table.desk.session.entries
    table.click(table.card("Шаман"))
    assert table.desk.session.entries[-1].events[0].record().data["stat"] == "wis"


def test_a_target_then_a_stat_takes_the_best_item_for_it(table):
    table.click(table.card("Замок решётки"))
    table.click(table.sheet("Тихон", "dex"))
    assert table.desk.session.entries[-1].events[0].record().data["item"] == "Отмычки"
    table.click(table.sheet("Тихон", "wis"))
    assert "target" not in table.desk.session.entries[-1].events[0].record().data


def test_easy_shifts_the_faces_needed_and_resets_after_the_roll(table):
    def face():
        return table.docks.heroes["yaropolk"].sheet.spots["str"].looks[2]

    table.press("Ctrl+E")
    assert face() == "6+"
    table.press("Ctrl+H")
    assert face() == "9+"
    table.press("Ctrl+E")
    table.click(table.sheet("Ярополк", "str"))
    assert table.desk.session.entries[-1].events[0].record().data["shift"] == -3
    assert face() == "9+"


def test_easy_can_be_chosen_while_the_die_is_awaited(table):
    table.use_real_dice("heroes")
    table.click(table.sheet("Ярополк", "str"))
    table.click(table.tray("easy"))
    table.enter("6")
    assert shown(table)[1] == "Успех"
    assert table.desk.need is None


def test_i_had_plus_three_keeps_the_faces_and_is_one_step_of_undo(table):
    start = table.campaign
    strike(table, "10 5")
    table.click(table.tray("had_hard"))
    assert (shown(table)[:2], table.target("Шаман").left) == (("10", "Провал"), 10)
    table.click(table.tray("had_hard"))
    assert (shown(table)[:2], table.target("Шаман").left) == (("10 5", "Успех · урон 5"), 5)
    table.press("Ctrl+Z")
    assert table.campaign == start


def test_a_correction_that_makes_a_hit_asks_the_table_for_the_damage(table):
    table.use_real_dice("heroes")
    strike(table, "7")
    miss = table.desk.session.entries[-1]
    table.click(table.tray("had_easy"))
    assert shown(table)[1] == "Бросьте d8"
    table.enter("6")
    assert table.target("Шаман").left == 4
    assert table.desk.session.undone() == {miss.number}


def test_who_rolls_is_set_apart_for_heroes_and_foes(table):
    table.use_real_dice("foes")
    table.click(table.sheet("Ярополк", "str"))
    assert table.desk.need is None
    table.click(table.sheet("Ярополк", "defense"))
    table.click(table.card("Лучник"))
    assert shown(table)[1:4] == ("Бросьте d20", "accent", "Атака")
    assert shown(table, "who")[0] == "Лучник → Ярополк"


def test_enter_lets_the_program_roll_the_awaited_die(table):
    table.use_real_dice("heroes")
    table.click(table.sheet("Ярополк", "str"))
    table.enter()
    assert 1 <= table.desk.session.entries[-1].events[0].record().data["face"] <= 20


def test_a_face_that_the_die_lacks_is_refused_and_can_be_retyped(table):
    table.use_real_dice("heroes")
    strike(table, "15")
    table.enter("9")
    assert "d8" in table.said
    table.press("Backspace")
    table.enter("8")
    assert table.target("Шаман").left == 2


def test_a_half_done_roll_is_never_dropped_silently(table):
    table.use_real_dice("heroes")
    table.click(table.sheet("Лютик", "health"))
    table.enter("12")
    table.drag(table.item("Лом", "Ярополк"), table.sheet("Тихон", "backpack:9"))
    table.click(table.bar("next"))
    assert (table.campaign.round, table.hero("Лютик").state) == (None, "up")
    table.click(table.bubble.buttons[0])
    assert table.hero("Лютик").state == "dying"
    assert table.hero("Тихон").backpack[9].name == "Лом"


def test_undo_cancels_an_awaited_roll_before_it_undoes_anything(table):
    table.use_real_dice("heroes")
    table.click(table.title("Лютик", "coin"))
    table.click(table.sheet("Ярополк", "str"))
    table.press("Ctrl+Z")
    assert table.desk.need is None
    assert table.hero("Лютик").coin


def test_undo_tells_the_faces_of_the_roll_that_it_cancels(table):
    table.use_real_dice("heroes")
    table.click(table.sheet("Ярополк", "str"))
    table.click(table.card("Шаман"))
    table.enter("17")
    table.press("Ctrl+Z")
    assert (table.desk.need, table.said) == (None, "Незаконченный бросок (17) отменён.")


@pytest.mark.parametrize(
    ("text", "total"), [("2к6+3 = 4 5", "12"), ("9d8 + 5000=" + " 1" * 9, "5009"), ("1d20+-5 = 2", "−3")]
)
def test_an_expression_is_read_whole(table, text, total):
    table.enter(text)
    assert shown(table)[1].rpartition(" = ")[2] == total


def test_a_faulty_expression_is_refused_with_an_example_and_stays(table):
    table.enter("2к6+")
    assert "2к6+3" in table.said
    assert table.docks.tray.field.text() == "2к6+"


def test_a_die_button_takes_a_typed_face(table):
    table.write("7")
    table.click(table.tray("d8"))
    assert table.last_lines == ["d8 → 7"]


def test_typing_anywhere_reaches_the_tray(table):
    table.click(table.card("Шаман"))
    table.enter("3")
    assert table.target("Шаман").left == 7


def test_a_healing_spell_is_aimed_at_an_ally(table):
    table.write("20 1")
    table.click(table.item("Исцеление", "Забава"))
    table.click(table.sheet("Тихон", "health"))
    assert table.hero("Тихон").health > 7


def test_picks_and_awaited_rolls_survive_the_loss_of_their_target(table):
    table.use_real_dice("heroes")
    strike(table, "15")
    table.desk.run(RemoveTarget(target=table.target("Шаман").id))
    assert table.desk.need is None
    table.click(table.item("Кинжал", "Тихон"))
    table.drag(table.item("Кинжал", "Тихон"), table.sheet("Лютик", "backpack:9"))
    assert table.desk.picks.aim.item is None


def test_the_coin_is_offered_only_while_it_can_be_spent(table):
    strike(table, "14 2")
    assert "coin" in table.docks.tray.tray.spots
    table.desk.run(Damage(target=table.target("Шаман").id, amount=8))
    assert "coin" not in table.docks.tray.tray.spots


@pytest.mark.parametrize(
    ("d20s_first", "begun", "rest"), [(False, "14", "4 3 2 9 7 17 5"), (True, "14 3 2 9 7 17", "4 5")]
)
def test_a_volley_shows_each_hit_and_is_one_step_of_undo(table, d20s_first, begun, rest):
    def results():
        return [spot.looks.spoken for key, spot in page.spots.items() if key.startswith("result:")]

    table.use_real_dice("foes")
    table.desk.foes.set_order(d20s_first)
    page = open_foes_turn(table)
    start = table.campaign
    table.click(table.foes("all:miroslava"))
    table.click(table.foes(f"{table.target('Шаман').id}>yaropolk"))
    table.enter(begun)
    assert (results()[0], table.campaign) == ("14, попадание, ?, ждёт d6", start)
    assert page.prompt.text == "дальше d6: Гоблин 1 → Мирослава"
    table.write(rest)
    assert results()[0] == "14, попадание, 4, урон 4, Мирослава: 10 → 6"
    assert results()[5] == "17, попадание, 5, урон 5, Ярополк: 8 → 3"
    assert sum("мимо" in result for result in results()) == 4
    table.enter()
    assert (table.hero("Мирослава").health, table.hero("Ярополк").health) == (6, 3)
    assert (played(table)[2:], table.campaign.round.number) == (["volley", "round"], 2)
    table.press("Ctrl+Z")
    assert table.campaign == start


def test_enter_repeats_only_the_roll_that_the_tray_shows(table):
    strike(table, "14 2")
    table.click(table.item("Зелье лечения", "Ярополк"))
    table.click(table.sheet("Тихон", "health"))
    assert shown(table, "who")[0] == "Ярополк → Тихон"
    table.enter()
    assert played(table) == ["round", "check", "item_used"]
    table.press("Ctrl+Z")
    table.enter("15 3")
    assert table.target("Шаман").left == 5


def test_a_double_click_with_a_target_picked_only_rolls(table):
    table.click(table.card("Шаман"))
    table.double_click(table.item("Гусли", "Лютик"))
    assert played(table) == ["round", "check"]


def test_picks_end_with_the_turn(table):
    table.click(table.item("Огненный шар", "Мирослава"))
    table.press("Ctrl+E")
    table.press("Space")
    table.click(table.card("Шаман"))
    assert (len(table.desk.session.entries), table.desk.picks.easy) == (1, False)


def test_a_d10_that_shows_0_is_10(table):
    table.write("15 0")
    table.drag(table.item("Огненный шар", "Мирослава"), table.card("Шаман"))
    assert table.target("Шаман").left == 0


def test_escape_takes_a_message_away_before_a_half_done_roll(table):
    table.use_real_dice("heroes")
    strike(table, "20")
    assert shown(table)[3] == "Крит! Теперь урон"
    table.click(table.bar("next"))
    table.press("Esc")
    assert (table.said, table.desk.need.faces) == ("", (20,))
    table.press("Esc")
    assert table.desk.need is None
