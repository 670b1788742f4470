"""A GM's own exceptions: their words come up at the roll, any amount can be set, and things end."""

import pytest

from companion.model.basics.values import GM
from companion.model.questions.rescue import ways_to_help
from companion.model.rules.script import parse_command
from companion.model.rules.stacks import SetCount
from companion.text.brief_log import brief_lines
from companion.ui.tools.take_back import TakeBackDialog
from tests.ui.driver import settle

IMMUNE = "Невосприимчив к холоду, уязвим к огню"
DRAINS = "Лечит владельца на половину урона"
BREAKS = "можно разбить, чтобы отменить удар"
GRABBED = {"name": "Захват", "until": "source", "checks": "hard", "text": "вырваться: проверка силы"}
PHASE = {"below": 15, "text": "Вода кипит: вблизи d4 урона"}


def run(table, do, dice=(), **fields):
    assert table.desk.run(parse_command({"do": do, **fields}), dice), table.said
    settle()


def give(table, hero, name, area="equipped", **fields):
    run(table, "add_item", hero=hero, area=area, name=name, **fields)


@pytest.fixture
def shrine(table):
    """Three heroes with a dog, at the door of a prepared room. All dice are real."""
    for hero in table.campaign.heroes:
        run(table, "remove_hero", hero=hero.id)
    run(table, "next_floor")
    for item in table.campaign.stash:
        run(table, "remove_item", item=item.id)
    for hero, name in (("anya", "Аня"), ("boris", "Борис"), ("vera", "Вера")):
        run(table, "add_hero", id=hero, name=name, stats={"str": 2, "int": 2, "dex": 2})
    give(table, "anya", "Кинжал-кровопийца", kind="weapon", description=DRAINS, secret="Проклят")
    give(table, "anya", "Меч", kind="weapon", lore="Дедовский.")
    give(table, "boris", "Ледяная стрела", kind="int_spell")
    give(table, "boris", "Огненный шар", kind="int_spell", power={"at": "several", "damage": "d10"})
    give(table, "boris", "Щит", kind="armor", description=BREAKS)
    give(table, "vera", "Амулет", refill="rest", power={"heal": "d6"})
    give(table, "vera", "Лук", kind="weapon", stat="dex")
    give(table, "vera", "Серебро", "backpack", uses=35)
    run(table, "add_foe", id="dog", name="Пёс Буян", health=6, attack=2, die=4, ally=True)
    run(table, "add_scene", id="shrine", name="Святилище")
    grab = {"name": "Щупальце", "on_hit": True, "condition": GRABBED}
    boss = {"health": 30, "attack": 3, "boss": True, "description": IMMUNE, "powers": [grab, PHASE]}
    run(table, "add_foe", id="boss", name="Болотник", scene="shrine", **boss)
    run(table, "add_foe", id="leech", name="Пиявка", health=9, scene="shrine")
    run(table, "add_task", id="rite", name="Обряд", effort=5, scene="shrine")
    table.use_real_dice("heroes", "foes")
    flood = {"at": "all", "damage": "d10"}
    run(table, "add_timer", name="Прилив", rounds="d4", ends_with="rite", power=flood, scene="shrine")
    assert table.desk.need is None
    return table


@pytest.fixture
def fight(shrine):
    run(shrine, "enter_scene", scene="shrine")
    shrine.enter("4")
    shrine.window.close_drawer()
    return shrine


def words(table):
    return [spot.looks.text for key, spot in table.docks.tray.tray.spots.items() if key.startswith("words:")]


def log(table):
    """The lines that are not struck out."""
    entries = reversed(list(table.desk.session.standing_entries()))
    return [line.line.text for entry in entries for line in brief_lines(entry)]


def card(table, name):
    canvas, key = table.card(name)
    return canvas.spots[key].looks.card


def strike(table, hero, item, target, faces):
    table.drag(table.item(item, hero), table.card(target))
    table.enter(faces)


def conditions(table, hero):
    return [one.name for one in table.hero(hero).conditions]


def test_a_fight_full_of_exceptions_needs_no_notebook(shrine):
    table = shrine
    run(table, "enter_scene", scene="shrine")
    assert table.desk.need.sides == 4
    table.enter("3")
    table.window.close_drawer()
    assert table.campaign.scene.timers[0].left == 3 and table.target("dog").left == 6
    assert card(table, "boss").has_words and not card(table, "leech").has_words

    # Round 1. Ice does nothing to the boss, and the dog bites before the foes may act.
    table.drag(table.item("Ледяная стрела", "boris"), table.card("boss"))
    assert words(table) == [IMMUNE]
    table.enter("15 7")
    assert words(table) == [IMMUNE]
    table.click(table.tray("amount:0"))
    strike(table, "anya", "Меч", "leech", "2")
    assert words(table) == []
    strike(table, "vera", "Лук", "leech", "2")
    assert table.campaign.round.turn is None and card(table, "dog").is_due
    table.click(table.card("dog"))
    table.click(table.card("leech"))
    table.enter("12 3")
    assert table.campaign.round.turn == GM

    # The boss hits Аня and grabs her. Борис breaks his shield against the leech.
    table.write("15 6 18 5")
    settle()
    assert words(table) == [f"Щит: {BREAKS}"]
    table.click(table.tray("amount:0"))
    table.click(table.foes("apply"))
    table.right_click(table.item("Щит", "boris"))
    table.choose("Удалить")
    assert (table.hero("anya").health, table.hero("boris").health) == (4, 10)
    assert conditions(table, "anya") == ["Захват"] and table.campaign.round.number == 2

    # Round 2. The dagger drains, fire does double to the boss alone, and the amulet works once.
    table.drag(table.item("Кинжал-кровопийца", "anya"), table.card("leech"))
    assert words(table) == [DRAINS, "Захват: вырваться: проверка силы"]
    table.enter("17 4")
    assert words(table)[0] == DRAINS
    table.click(table.sheet("anya", "health"))
    table.enter("+2")
    table.click(table.item("Огненный шар", "boris"))
    table.click(table.card("boss"))
    table.click(table.card("leech"))
    table.click(table.tray("roll"))
    table.enter("14 8")
    assert words(table) == [f"Болотник: {IMMUNE}"]
    table.click(table.tray("amount:×2"))
    assert table.target("boss").left == 14 and card(table, "boss").phase == PHASE["text"]
    table.click(table.item("Амулет", "vera"))
    table.click(table.sheet("anya", "health"))
    table.enter("3")
    table.click(table.item("Амулет", "vera"))
    table.click(table.sheet("anya", "health"))
    assert table.said == "«Амулет»: заряды кончились." and table.hero("anya").health == 9
    table.press("Esc")
    table.press("Esc")

    # The dog finishes the rite, which stops the tide. With the boss falls its grip.
    table.drag(table.card("dog"), table.card("rite"))
    table.enter("20 2 9")
    assert table.campaign.scene.timers == () and "Остановлено вовремя: Прилив" in log(table)
    table.click(table.card("boss", "count"))
    table.enter("14")
    assert conditions(table, "anya") == []
    assert [hero.owed for hero in table.campaign.heroes] == [(table.campaign.scene.floor,)] * 3

    told = log(table)
    assert [line for line in told if "урон" in line or "лечение" in line] == [
        "Борис → Болотник: урон 0 вместо 7",
        "Пёс Буян → Пиявка: урон 3",
        "Болотник → Аня: урон 6",
        "Пиявка → Борис: урон 0 вместо 5",
        "Аня → Пиявка: урон 4",
        "Аня: лечение 2 (4 → 6)",
        "Борис → Болотник: урон 8 × 2 = 16",
        "Борис → Пиявка: урон 8",
        "Вера → Аня: Амулет, лечение 3",
        "Болотник: урон 14 (14 → 0)",
    ]
    run(table, "rest", length="hours")
    assert log(table)[-1] == "Снова наготове: Амулет"


@pytest.mark.parametrize(("button", "damage"), [("×2", 10), ("½", 2), ("0", 0)])
def test_the_last_damage_is_bent_in_one_input_and_undone_with_its_roll(fight, button, damage):
    start = fight.campaign
    strike(fight, "anya", "Меч", "boss", "15 5")
    fight.inputs = 0
    fight.click(fight.tray(f"amount:{button}"))
    assert (fight.inputs, fight.target("boss").left) == (1, 30 - damage)
    assert fight.desk.session.game.last_step.faces == (15, 5)
    fight.click(fight.tray(f"amount:{button}"))
    assert fight.target("boss").left == 25
    fight.press("Ctrl+Z")
    assert fight.campaign == start


@pytest.mark.parametrize(("typed", "damage"), [("=9", 9), ("х2", 10), ("/2", 2), ("*3", 15)])
def test_any_amount_is_one_typed_line_and_is_not_repeated(fight, typed, damage):
    strike(fight, "anya", "Меч", "boss", "15 5")
    fight.enter(typed)
    assert fight.target("boss").left == 30 - damage
    fight.enter("15 1")
    assert fight.target("boss").left == 29 - damage


def test_the_own_number_takes_a_change_too(fight):
    strike(fight, "anya", "Меч", "boss", "15 5")
    fight.click(fight.tray("amount:own"))
    fight.enter("+3")
    assert log(fight)[-1] == "Аня → Болотник: урон 8 вместо 5"


def test_several_targets_are_bent_together_or_one_by_one(fight):
    run(fight, "use_power", [15, 4], source=fight.hero("boris").equipped[1].id, targets=["boss", "leech"])
    fight.click(fight.tray("share:all"))
    fight.click(fight.tray("amount:½"))
    assert (fight.target("boss").left, fight.target("leech").left) == (28, 7)
    fight.click(fight.tray("share:0:leech"))
    fight.click(fight.tray("amount:×2"))
    assert (fight.target("boss").left, fight.target("leech").left) == (28, 1)


def test_a_killing_blow_that_is_cancelled_leaves_the_rounds_going(fight):
    for gone in ("leech", "rite", "dog"):
        run(fight, "remove_target", target=gone)
    run(fight, "damage", target="boss", amount=27)
    strike(fight, "vera", "Лук", "boss", "2")
    before = fight.campaign
    strike(fight, "boris", "Ледяная стрела", "boss", "15 7")
    assert fight.campaign.round is None and fight.hero("anya").owed
    fight.click(fight.tray("amount:0"))
    assert (fight.target("boss").left, fight.campaign.round.number, fight.hero("anya").owed) == (3, 1, ())
    fight.press("Ctrl+Z")
    assert fight.campaign == before


def test_doubling_a_hit_that_fells_a_hero_asks_for_the_d6(fight):
    fight.drag(fight.card("leech"), fight.sheet("vera", "health"))
    fight.enter("15 5")
    fight.click(fight.tray("amount:×2"))
    assert fight.desk.need.purpose == "dying" and fight.hero("vera").health == 5
    fight.enter("3")
    assert (fight.hero("vera").state, fight.hero("vera").turns_left) == ("dying", 3)


def test_a_phones_roll_a_coin_and_a_tick_are_bent_too(fight):
    sword = fight.hero("anya").equipped[1].id
    fight.desk.table.phones.send(
        "anya",
        parse_command({"do": "check", "hero": "anya", "stat": "str", "item": sword, "target": "boss"}),
        [15, 5],
        True,
    )
    settle()
    fight.click(fight.tray("amount:×2"))
    assert fight.target("boss").left == 20 and fight.desk.session.entries[-1].by == "Аня"
    run(fight, "award_coin", hero="anya")
    run(fight, "spend_coin", [4], hero="anya", target="boss")
    fight.click(fight.tray("amount:0"))
    assert fight.target("boss").left == 20
    run(fight, "add_condition", target="boss", name="Горение", damage="d6")
    run(fight, "add_condition", target="boss", name="Яд", damage="d4")
    run(fight, "next_turn")
    run(fight, "next_turn", [2, 1])
    assert words(fight) == [IMMUNE]
    fight.click(fight.tray("share:0:boss/Горение"))
    fight.click(fight.tray("amount:×2"))
    assert fight.target("boss").left == 15


def test_a_row_of_the_foes_turn_keeps_its_half_when_a_face_is_corrected(fight):
    run(fight, "start_rounds")
    run(fight, "next_turn")
    fight.click(fight.foes("boss>dog"))
    fight.write("15 4 18 5")
    settle()
    fight.click(fight.foes("result:boss"))
    fight.click(fight.tray("amount:½"))
    fight.foes_page.field.setText("15 6 18 5")
    fight.click(fight.foes("apply"))
    assert (fight.target("dog").left, fight.hero("boris").health) == (3, 5)
    assert "Болотник → Пёс Буян: урон 6 × ½ = 3" in log(fight)


def test_a_past_step_takes_another_amount_and_the_later_ones_stay(fight):
    strike(fight, "anya", "Меч", "boss", "15 5")
    first = fight.desk.session.entries[-1].number
    strike(fight, "vera", "Лук", "boss", "15 2")
    fight.desk.tools.open_step(first)
    dialog = fight.dialog(TakeBackDialog)
    fight.click(dialog.amounts.buttons["×2"])
    fight.click(dialog.confirm)
    assert fight.target("boss").left == 18
    fight.activate(fight.window)
    view = fight.docks.log.view
    fight.right_click((view, next(key for key, spot in view.spots.items() if "× 2" in spot.spoken)))
    fight.choose("Уменьшить")
    assert fight.target("boss").left == 26


def test_what_a_fight_left_is_cleared_with_no_input_and_kept_with_one(fight):
    for bearer in ("anya", "boris", "dog"):
        run(fight, "add_condition", target=bearer, name="Каменная кожа", until="scene", bonuses={"armor": 2})
    fight.click(fight.sheet("vera", "health"))
    fight.click((fight.popover, "condition:Яд"))
    run(fight, "add_condition", target="vera", name="Метка")
    run(fight, "next_floor")
    assert [conditions(fight, hero) for hero in ("anya", "boris", "vera")] == [[], [], ["Метка"]]
    assert log(fight)[-1] == "Закончилось: Каменная кожа (Аня, Борис, Пёс Буян), Яд (Вера)"
    fight.inputs = 0
    fight.click((fight.docks.log.view, f"ended:{fight.desk.session.entries[-1].number}:Яд"))
    assert (fight.inputs, [(one.name, one.rounds) for one in fight.hero("vera").conditions]) == (
        1,
        [("Метка", None), ("Яд", 3)],
    )
    chips = [
        spot.looks for key, spot in fight.sheet("vera", "")[0].spots.items() if key.startswith("condition:")
    ]
    assert [chip.role for chip in chips] == ["muted", "bad"]


@pytest.mark.parametrize(("typed", "left"), [("-20", 15), ("35-20", 15), ("+5", 40), ("7", 7), ("-36", 35)])
def test_paying_from_a_stack_takes_two_inputs(fight, typed, left):
    sheet, key = fight.item("Серебро", "vera")
    fight.inputs = 0
    fight.click((sheet, f"count:{key}"))
    fight.enter(typed)
    assert (fight.inputs, fight.hero("vera").backpack[0].uses) == (2, left)
    assert fight.said == ("Есть только 35." if typed == "-36" else "")


def test_a_payment_keeps_what_a_player_spent_while_its_field_was_open(fight):
    sheet, key = fight.item("Серебро", "vera")
    fight.click((sheet, f"count:{key}"))
    spending = SetCount(item=fight.hero("vera").backpack[0].id, by=-5)
    fight.desk.table.phones.send("vera", spending, None, may_roll=False)
    fight.enter("-20")
    assert fight.hero("vera").backpack[0].uses == 10


def test_like_things_join_their_stack_wherever_they_arrive(fight):
    def stash():
        return [(item.name, item.uses) for item in fight.campaign.stash]

    silver = fight.hero("vera").backpack[0].as_spec().model_dump(mode="json")
    run(fight, "add_item", **silver | {"uses": 5})
    run(fight, "add_items", items=[silver, {"name": "Жезл", "charges": 1}] * 2, scene="shrine")
    run(fight, "reveal_loot")
    assert stash() == [("Серебро", 75), ("Жезл", 1), ("Жезл", 1)]
    fight.drag(fight.item("Серебро"), fight.sheet("vera", "backpack:7"))
    assert [item.uses for item in fight.hero("vera").backpack if item] == [110]
    give(fight, "vera", "Серебро", "equipped", uses=2)
    fight.double_click(fight.sheet("vera", "equipped:2"))
    assert [item.uses for item in fight.hero("vera").items() if item.name == "Серебро"] == [112]


def test_arrows_dropped_on_a_bow_are_spent_and_missed_only_where_they_are_counted(fight):
    run(
        fight,
        "edit_item",
        item=fight.hero("vera").equipped[1].id,
        to={"name": "Лук", "kind": "weapon", "stat": "dex", "ammo": "Болты"},
    )
    strike(fight, "vera", "Лук", "leech", "2")
    assert words(fight) == [] and "Болты" not in fight.sheet("vera", "")[0].spots["equipped:1"].about
    run(fight, "add_item", name="Стрелы", uses=2)
    fight.drag(fight.item("Стрелы"), fight.item("Лук", "vera"))
    assert fight.hero("vera").equipped[1].ammo == "Стрелы" and fight.campaign.stash == ()
    strike(fight, "vera", "Лук", "leech", "2")
    assert words(fight) == ["Стрелы: 1"] and "Стрелы" not in log(fight)[-1]
    fight.enter("2")
    assert words(fight) == ["«Стрелы»: больше нет"]
    fight.enter("15 3")
    assert fight.target("leech").left == 6


def test_an_unknown_item_tells_nothing_until_one_click_identifies_it(fight):
    fields = {"kind": "weapon", "die": 8, "description": "Жжёт", "lore": "Ковали гномы", "charges": 2}
    give(
        fight, "anya", "Чёрный клинок", unknown=True, power={"damage": "2d6", "text": "Гасит свет"}, **fields
    )
    sheet, key = fight.item("Чёрный клинок", "anya")
    fight.click((sheet, key))
    canvases = (sheet, fight.docks.tray.tray)
    on_screen = " ".join(spot.spoken + spot.about for one in canvases for spot in one.spots.values())
    assert not any(secret in on_screen for secret in ("Жжёт", "гномы", "2d6", "Гасит", "заряд"))
    fight.click(fight.tray("secret words"))
    assert fight.said == "Чёрный клинок: Жжёт\n\nЧёрный клинок: Гасит свет"
    fight.inputs = 0
    fight.click((sheet, f"identify:{key}"))
    assert (fight.inputs, log(fight)[-1], words(fight)) == (
        1,
        "Опознано: Чёрный клинок",
        ["Жжёт", "Гасит свет"],
    )


def test_more_than_two_lines_fold_and_a_secret_is_not_among_them(fight):
    run(fight, "add_condition", target="anya", **GRABBED)
    strike(fight, "anya", "Кинжал-кровопийца", "boss", "18 2")
    assert words(fight) == [DRAINS, IMMUNE]
    fight.click(fight.tray("more words:1"))
    assert fight.said.split("\n\n") == [
        f"Кинжал-кровопийца: {DRAINS}",
        f"Болотник: {IMMUNE}",
        "Захват: вырваться: проверка силы",
    ]


def test_an_ally_saves_with_the_heroes_goes_down_and_is_healed(fight):
    fight.desk.shell.ask_for_faces()
    fight.enter("все лов или d8")
    assert card(fight, "dog").note == f"{fight.campaign.scene.difficulty}+"
    fight.click(fight.card("dog"))
    fight.enter("7")
    assert (fight.target("dog").left, fight.hero("anya").health) == (0, 10)
    assert log(fight)[-1] == "Пёс Буян падает без сил"
    fight.click(fight.item("Амулет", "vera"))
    fight.click(fight.card("dog"))
    fight.enter("4")
    assert fight.target("dog").left == 4


def test_a_hero_stored_with_too_many_weapons_has_the_count_in_red(fight):
    anya = fight.hero("anya")
    sheet, _key = fight.sheet("anya", "")
    sheet.show_hero(anya.but(equipped=(anya.equipped[1].but(uses=4), *[None] * 9)))
    assert (sheet.spots["weapons"].looks.text, sheet.spots["weapons"].looks.role) == ("оружие 4/3", "bad")


def test_a_new_timers_real_die_is_asked_for_once_and_by_its_name(fight):
    run(fight, "add_timer", name="Факел", rounds="d6+d4")
    assert fight.docks.tray.tray.spots["who"].looks.text == "Факел"
    fight.enter("3 2")
    assert (fight.desk.need, fight.campaign.scene.timers[-1].left) == (None, 5)


def test_a_second_phase_is_read_on_its_card_even_in_a_crowd(fight):
    run(fight, "add_foe", name="Пиявка", health=3, count=9)
    assert card(fight, "boss").phase == ""
    run(fight, "damage", target="boss", amount=15)
    strip, key = fight.card("boss")
    assert (card(fight, "boss").phase, strip.spots[key].rect.height()) == (PHASE["text"], 56)
    assert strip.spots[fight.card("dog")[1]].rect.height() < 30


def test_a_line_of_the_log_changes_only_its_own_amount_and_x2_works_in_the_foes_field(fight):
    run(fight, "start_rounds")
    run(fight, "next_turn")
    fight.click(fight.foes("boss>dog"))
    fight.enter("15 2 х2")
    fight.enter("18 4")
    assert (fight.target("dog").left, fight.hero("boris").health) == (2, 6)
    view = fight.docks.log.view
    fight.right_click(
        (view, next(key for key, spot in view.spots.items() if "Пиявка → Борис" in spot.spoken))
    )
    fight.choose("Уменьшить")
    assert (fight.target("dog").left, fight.hero("boris").health) == (2, 8)


def test_a_pack_is_told_apart_by_its_numbers(fight):
    run(fight, "add_foe", name="Соляной слизень", health=9, count=4)
    pack = [one.id for one in fight.campaign.scene.targets[-4:]]
    run(fight, "use_power", [3], power={"at": "several", "damage": "d6"}, targets=pack)
    assert [fight.docks.tray.tray.spots[f"share:0:{one}"].looks.tail for one in pack] == list("1234")


def test_as_many_of_a_stack_of_weapons_as_fit_are_offered(fight):
    give(fight, "vera", "Нож", "backpack", kind="weapon", uses=4)
    fight.double_click(fight.item("Нож", "vera"))
    fight.click(fight.bubble.buttons[0])
    assert [item.uses for item in fight.hero("vera").items() if item.name == "Нож"] == [2, 2]
    assert fight.hero("vera").equipped[2].name == "Нож"


def test_what_is_handed_over_joins_the_purse_at_hand(fight):
    give(fight, "anya", "Серебро", uses=2)
    fight.drag(fight.item("Серебро", "vera"), fight.sheet("anya", "health"))
    assert [item.uses for item in fight.hero("anya").items() if item.name == "Серебро"] == [37]


def test_an_unknown_potion_is_not_offered_to_the_dying(fight):
    give(fight, "vera", "Склянка", kind="consumable", heals="d6", unknown=True)
    run(fight, "damage", [3], target="anya", amount=10)
    ways = ways_to_help(fight.campaign, fight.hero("anya"))
    assert [way.item.name for way in ways if way.item] == ["Амулет"]


def test_an_allys_hit_offers_what_follows_it(fight):
    bite = {"name": "Хватка", "on_hit": True, "condition": GRABBED}
    run(fight, "edit_target", target="dog", powers=[bite])
    fight.drag(fight.card("dog"), fight.card("leech"))
    fight.enter("15 1")
    fight.click(fight.bubble.buttons[0])
    assert [(one.name, one.giver) for one in fight.target("leech").conditions] == [("Захват", "dog")]
