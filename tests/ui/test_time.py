"""Time runs by itself, and the foes' turn is one typed line."""

import pytest

from companion.model.basics.values import GM
from companion.model.rules.conditions import AddCondition
from companion.model.rules.health import Damage
from companion.model.rules.party import BenchHero
from companion.model.rules.rounds import Act, StartRounds
from companion.model.rules.targets import AddFoe, EditTarget, RemoveTarget
from companion.model.rules.timers import AddTimer
from companion.model.rules.use_commands import Check
from companion.model.state.condition import ConditionSpec
from companion.model.state.power import Power
from companion.ui.desk.settings import Settings
from companion.ui.kit.dialog import dialogs_of
from tests.ui.driver import settle

HEROES = ("yaropolk", "miroslava", "tikhon")


def run(table, *commands):
    for command in commands:
        assert table.desk.run(command), table.said
        settle()


@pytest.fixture
def fight(table):
    """Three heroes and three goblins, with real dice."""
    run(table, BenchHero(hero="zabava"), BenchHero(hero="lyutik"))
    run(table, *(RemoveTarget(target=target) for target in ("s4", "s5", "s6")))
    table.use_real_dice("heroes", "foes")
    table.window.close_drawer()
    return table


def attack(table, hero, faces, foe="s1"):
    table.drag(table.sheet(hero, "equipped:0"), table.card(foe))
    table.enter(faces)


def to_the_foes(table):
    for hero in HEROES:
        attack(table, hero, "2")
    assert table.window.drawer_page == "foes"


def turn(table):
    current = table.campaign.round
    return (current.number, current.turn) if current else None


def health(table):
    return [table.hero(hero).health for hero in HEROES]


def results(table):
    return [row.result.spoken for row in table.foes_page.rows]


def button(table):
    return table.window.top_bar.spots["next"].looks.text


def test_the_first_attack_starts_round_one_and_is_an_action_in_it(fight):
    assert button(fight) == "Начать раунды"
    fight.drag(fight.sheet("tikhon", "equipped:0"), fight.card("s1"))
    fight.enter("15")
    assert turn(fight) is None
    fight.enter("2")
    assert (turn(fight), fight.hero("tikhon").actions, fight.target("s1").left) == ((1, None), 1, 3)
    assert button(fight) == "Ход врагов"


def test_a_foes_attack_starts_it_too_and_a_task_or_a_plain_check_does_not(fight):
    attack(fight, "tikhon", "15 2", foe="s7")
    fight.click(fight.sheet("tikhon", "dex"))
    fight.enter("9")
    assert turn(fight) is None
    fight.drag(fight.card("s2"), fight.sheet("tikhon", "str"))
    fight.enter("3")
    assert turn(fight) == (1, None)


def test_a_round_passes_with_no_button_and_poison_hurts(fight):
    run(fight, AddCondition(target="miroslava", name="Яд", damage="1", rounds=2))
    to_the_foes(fight)
    assert (turn(fight), button(fight), dialogs_of(fight.window)) == ((1, GM), "Ход героев", [])
    fight.enter("15 4 3 18 2")
    assert (turn(fight), health(fight), fight.window.drawer_page) == ((2, None), [4, 9, 5], None)


def test_undo_takes_a_step_with_the_turns_that_it_brought(fight):
    start = fight.campaign
    to_the_foes(fight)
    fight.enter("15 4 3 18 2")
    end = fight.campaign
    fight.press("Ctrl+Z")
    assert (turn(fight), health(fight), fight.window.drawer_page) == ((1, GM), [8, 10, 7], "foes")
    assert fight.foes_page.field.text() == "15 4 3 18 2 "
    fight.press("Ctrl+Z")
    assert (turn(fight), fight.hero("tikhon").actions, fight.window.drawer_page) == ((1, None), 0, None)
    fight.press("Ctrl+Z")
    fight.press("Ctrl+Z")
    assert fight.campaign == start
    for _step in range(4):
        fight.press("Ctrl+Y")
    assert fight.campaign == end


def test_the_last_heros_roll_can_still_be_corrected_and_take_the_coin(fight):
    attack(fight, "yaropolk", "2")
    attack(fight, "miroslava", "2")
    fight.drag(fight.sheet("tikhon", "equipped:0"), fight.card("s1"))
    fight.enter("6 1")
    assert (turn(fight), fight.target("s1").left) == ((1, GM), 5)
    fight.click(fight.tray("had_easy"))
    assert (turn(fight), fight.target("s1").left) == ((1, GM), 4)
    fight.click(fight.tray("coin"))
    fight.enter("2")
    assert (turn(fight), fight.target("s1").left, len(fight.foes_page.rows)) == ((1, GM), 2, 3)


def test_rounds_stop_when_nothing_is_left_to_count(fight):
    run(fight, AddCondition(target="tikhon", name="Яд", damage="1", rounds=1))
    attack(fight, "yaropolk", "2")
    run(fight, *(Damage(target=foe, amount=5) for foe in ("s1", "s2", "s3")))
    assert (turn(fight), button(fight)) == ((1, None), "Следующий раунд")
    fight.press("Space")
    assert (turn(fight), fight.hero("tikhon").health) == (None, 6)


def test_one_blow_that_ends_the_fight_starts_no_rounds(fight):
    run(fight, RemoveTarget(target="s2"), RemoveTarget(target="s3"))
    attack(fight, "yaropolk", "15 8")
    assert "round" not in [event.code for entry in fight.desk.session.entries for event in entry.events]


def test_rounds_started_by_hand_with_nothing_to_count_go_on(fight):
    run(fight, *(RemoveTarget(target=foe) for foe in ("s1", "s2", "s3")), StartRounds())
    run(fight, *(Act(hero=hero) for hero in HEROES))
    assert turn(fight) == (2, None)


def test_a_timer_that_ran_out_keeps_the_rounds_until_its_effect_is_played(fight):
    run(fight, *(RemoveTarget(target=foe) for foe in ("s1", "s2", "s3")))
    run(fight, AddTimer(name="Обвал", rounds=1, power=Power(at="all", damage="d4")), StartRounds())
    fight.press("Space")
    fight.press("Space")
    assert (turn(fight), fight.window.drawer_page) == ((2, GM), "foes")
    fight.enter("3")
    assert (turn(fight), health(fight)) == (None, [5, 7, 4])


def test_a_fallen_party_is_not_run_to_its_death(table):
    run(table, StartRounds(), *(Damage(target=hero.id, amount=10) for hero in table.campaign.heroes))
    assert (turn(table), {hero.state for hero in table.campaign.heroes}) == ((1, None), {"dying"})


def test_in_seating_order_the_turn_passes_to_whoever_is_yet_to_act(fight):
    fight.take_turns_in_order()
    attack(fight, "miroslava", "2")
    assert (turn(fight), button(fight)) == ((1, "yaropolk"), "Дальше: Мирослава")
    attack(fight, "yaropolk", "2")
    assert (turn(fight), button(fight)) == ((1, "tikhon"), "Ход врагов")


def test_a_phones_action_passes_no_turn_under_the_gms_hand(fight):
    attack(fight, "yaropolk", "2")
    attack(fight, "miroslava", "2")
    fight.click(fight.card("s2"))
    fight.desk.table.phones.send("tikhon", Check(hero="tikhon", stat="dex", target="s7"), [2], may_roll=True)
    settle()
    assert (turn(fight), fight.desk.picks.aim.target) == ((1, None), "s2")
    fight.press("Esc")
    assert turn(fight) == (1, GM)


def test_a_phones_first_attack_leaves_the_gms_picks_alone(fight):
    fight.click(fight.sheet("yaropolk", "equipped:0"))
    fight.click(fight.tray("hard"))
    picked = fight.desk.picks.aim
    fight.desk.table.phones.send("tikhon", Check(hero="tikhon", stat="con", target="s1"), [2], may_roll=True)
    settle()
    assert (turn(fight), fight.desk.picks.aim) == ((1, None), picked)


def test_faces_appear_on_their_rows_as_they_are_typed(fight):
    to_the_foes(fight)
    fight.write("15")
    assert results(fight) == ["15, попадание, ?, ждёт d6", "?, ждёт d20", "?, ждёт d20"]
    fight.write(" 4 3")
    assert results(fight) == ["15, попадание, 4, урон 4, Ярополк: 8 → 4", "3, мимо", "?, ждёт d20"]
    assert fight.foes_page.prompt.text == "дальше d20: Гоблин 3 → Тихон"
    assert fight.sheet("yaropolk", "health")[0].spots["health"].looks.after == 4
    assert health(fight) == [8, 10, 7]


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("", "Введите, что выпало на d20: Гоблин 1 → Ярополк"),
        ("15 4 3", "Введите, что выпало на d20: Гоблин 3 → Тихон"),
        ("15 18 3", "На d6 нет грани 18."),
        ("2 2 2 2", "Чисел больше, чем нужно строкам. Лишних: 1."),
        ("два", "Введите выпавшие числа через пробел."),
    ],
)
def test_a_line_that_does_not_fit_is_kept_and_plays_nothing(fight, line, said):
    to_the_foes(fight)
    before = fight.campaign
    fight.enter(line)
    assert fight.said == said
    assert (fight.campaign, fight.foes_page.field.text().strip()) == (before, line)


def test_a_handful_of_d20s_first_is_a_remembered_choice(fight):
    to_the_foes(fight)
    fight.click(fight.foes("order"))
    fight.choose("Все d20")
    fight.enter("15 3 18")
    fight.enter("4 2")
    assert (turn(fight), health(fight)) == ((2, None), [4, 10, 5])
    fight.close()
    assert Settings.load().d20s_first


def test_a_row_keeps_its_own_faces_when_another_changes_or_leaves(fight):
    to_the_foes(fight)
    fight.write("11 15 4 3")
    fight.click(fight.foes("s1>miroslava"))
    assert fight.foes_page.field.text() == "11 ? 15 4 3 "
    fight.write("5")
    run(fight, Damage(target="s2", amount=5))
    assert fight.foes_page.field.text() == "11 5 3 "
    fight.enter()
    assert health(fight) == [8, 5, 7]


def test_a_fallen_heros_d6_is_asked_for_apart_and_takes_no_foes_face(fight):
    run(fight, Damage(target="yaropolk", amount=7))
    to_the_foes(fight)
    fight.enter("15 4 3 18 2")
    assert fight.desk.need.purpose == "dying"
    fight.enter("5")
    assert (turn(fight), health(fight), fight.hero("yaropolk").turns_left) == ((2, None), [0, 10, 5], 5)


def test_a_cancelled_roll_stops_the_turn_and_keeps_the_line(fight):
    run(fight, Damage(target="yaropolk", amount=7))
    to_the_foes(fight)
    fight.enter("15 4 3 18 2")
    fight.press("Esc")
    run(fight, EditTarget(target="s1", name="Вожак"))
    assert (turn(fight), health(fight), fight.desk.foes.faces) == ((1, GM), [1, 10, 7], [15, 4, 3, 18, 2])


def test_the_program_fills_the_line_in_and_the_gm_sees_it_before_it_is_applied(fight):
    to_the_foes(fight)
    fight.use_real_dice("foes")
    fight.window.ask_for_faces()
    fight.enter("15")
    foreseen = [hero.health for hero in fight.desk.foes.line.after.playing]
    assert (fight.desk.foes.faces[0], fight.desk.foes.line.waiting, health(fight)) == (15, None, [8, 10, 7])
    fight.enter()
    while fight.desk.need:
        fight.enter("6")
    assert (turn(fight), health(fight)) == ((2, None), foreseen)


def test_a_handful_is_its_faces_unless_the_number_can_only_be_a_sum(fight):
    run(fight, EditTarget(target="s1", damage="2d4"), EditTarget(target="s3", damage="2d4"))
    to_the_foes(fight)
    for line, left in (("15 3 1 2 15 3", [4, 10, 4]), ("15 7 2 15 1 3", [1, 10, 3])):
        fight.foes_page.field.setText(line)
        assert [hero.health for hero in fight.desk.foes.line.after.playing] == left


def test_a_healer_is_offered_its_wounded_allies_and_words_have_no_cells(fight):
    run(
        fight,
        AddFoe(id="healer", name="Знахарь", health=6, powers=(Power(heal="d6", every=1),)),
        AddFoe(id="caller", name="Ведьма", health=6, actions=0, powers=(Power(text="зовёт жаб", every=1),)),
        Damage(target="s2", amount=1),
        Damage(target="s3", amount=4),
    )
    to_the_foes(fight)
    spots = fight.foes_page.spots
    assert {key: spots[key].checked for key in spots if key.startswith(("healer>", "caller>"))} == {
        "healer>s3": True,
        "healer>s2": False,
    }
    assert spots["line 0 of words:caller"].looks.text == "зовёт жаб"
    fight.enter("2 2 2 3")
    assert (turn(fight), fight.target("s3").left) == ((2, None), 4)


def test_a_save_pauses_the_turn_and_what_a_hit_earns_follows_by_itself(fight):
    grab = Power(on_hit=True, at="self", condition=ConditionSpec(name="Ярость"))
    howl = Power(at="all", save="wis", damage="d4", every=1)
    run(fight, EditTarget(target="s1", powers=(grab,)), EditTarget(target="s3", powers=(howl,)))
    to_the_foes(fight)
    fight.enter("15 1 2")
    assert (fight.desk.call.stat, turn(fight)) == ("wis", (1, GM))
    fight.enter("20 2 20 3")
    assert (turn(fight), health(fight)) == ((2, None), [7, 7, 7])
    assert [one.name for one in fight.target("s1").conditions] == ["Ярость"]


def test_an_ambush_is_round_one(fight):
    fight.press("Ctrl+B")
    fight.enter("15 4 3 2")
    assert (turn(fight), health(fight), fight.window.drawer_page) == ((2, None), [4, 10, 7], None)


def test_a_row_stays_in_its_place_whatever_it_does_and_the_turn_is_one_undo(fight):
    run(fight, EditTarget(target="s2", powers=(Power(name="Шёпот", text="Уходите"),)))
    to_the_foes(fight)
    before = fight.campaign
    fight.click(fight.foes("action:s2"))
    fight.choose("Шёпот")
    assert [row.key for row in fight.foes_page.rows] == ["s1", "s2", "s3"]
    fight.enter("15 4 18 2")
    assert (turn(fight), health(fight)) == ((2, None), [4, 10, 5])
    fight.press("Ctrl+Z")
    assert (fight.campaign, fight.foes_page.field.text()) == (before, "15 4 18 2 ")


def test_a_foe_that_spoke_has_had_its_action_and_the_tray_shows_the_poison(fight):
    run(fight, EditTarget(target="s1", powers=(Power(name="Шёпот", text="Уходите"),)))
    run(fight, AddCondition(target="tikhon", name="Яд", damage="d4"))
    to_the_foes(fight)
    fight.click(fight.foes("action:s1"))
    fight.choose("Шёпот")
    fight.enter("2 2")
    assert (fight.desk.need.purpose, fight.desk.foes.moves) == ("tick", [])
    fight.enter("3")
    assert fight.docks.tray.tray.spots["result"].looks.spoken == "3, Яд · урон 3, Тихон: 7 → 4"
    assert [one.line.text for one in fight.docks.log.view.lines][-2:] == [
        "Тихон: Яд, урон 3 (7 → 4)",
        "Раунд 2",
    ]


def test_a_turn_that_came_by_itself_is_not_skipped_by_one_click(fight):
    to_the_foes(fight)
    fight.click(fight.bar("next"))
    assert (turn(fight), fight.said) == ((1, GM), "Враги ещё не ходили.")
    fight.click(fight.bubble.buttons[0])
    assert turn(fight) == (2, None)


def test_leaving_asks_about_faces_that_are_typed_for_the_foes(fight):
    to_the_foes(fight)
    fight.write("15 4")
    assert not fight.window.close()
    assert (fight.said[:20], fight.window.unkept_texts()) == (
        "Для хода врагов введ",
        ["Что выпало у врагов: 15 4"],
    )
    fight.click(fight.bubble.buttons[1])
    assert not fight.window.isVisible()


def test_a_roll_for_life_offers_no_correction_of_the_roll_before_it(fight):
    run(fight, Damage(target="tikhon", amount=10))
    fight.enter("4")
    attack(fight, "yaropolk", "2")
    attack(fight, "miroslava", "2")
    fight.enter("7")
    spots = fight.docks.tray.tray.spots
    assert spots["result"].looks.dice[0].text == "7" and "had_hard" not in spots


def test_a_stat_and_then_a_target_is_a_check_at_it_and_no_damage(fight):
    fight.click(fight.sheet("tikhon", "str"))
    fight.click(fight.tray("hard"))
    fight.click(fight.card("s7", "count"))
    fight.enter("15 3")
    assert (fight.target("s7").left, fight.desk.session.entries[-1].events[0].total) == (7, 12)


def test_a_foe_that_falls_during_a_pause_is_passed_over(fight):
    howl = Power(at="all", save="wis", damage="1", every=1)
    run(fight, EditTarget(target="s2", powers=(howl,)), EditTarget(target="s3", powers=(howl,)))
    to_the_foes(fight)
    fight.enter("2")
    run(fight, Damage(target="s3", amount=5))
    fight.enter("2 20 20")
    assert (turn(fight), health(fight)) == ((2, None), [7, 10, 7])
