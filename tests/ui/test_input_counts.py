"""What each common operation costs. A click, a drag, a key, or a typed text with Enter is one input."""

import pytest

from companion.exchange.starter import starter_set
from companion.model.questions.arena import arena_of
from companion.model.questions.verdict import judging
from companion.model.rules.conditions import AddCondition
from companion.model.rules.gear import AddItem
from companion.model.rules.health import Damage
from companion.model.rules.party import BenchHero
from companion.model.rules.rounds import NextTurn, StartRounds
from companion.model.rules.targets import AddFoe, RemoveTarget
from companion.model.rules.timers import AddTimer, EditTimer
from companion.model.rules.use_commands import FoeAttack, Volley
from companion.model.state.power import Power
from companion.ui.tools.side_room import SideRoomPopover
from tests.ui.driver import settle, wait_until


def last_event(table):
    return table.desk.session.entries[-1].events[0].record()


def roll_a_check(table):
    table.click(table.sheet("Тихон", "dex"))
    return last_event(table).data["stat"] == "dex"


def roll_a_check_with_a_real_die(table):
    table.desk.settings.table_rolls = ["heroes"]
    table.click(table.sheet("Тихон", "dex"))
    table.enter("11")
    return last_event(table).data["total"] == 15


def next_turn(table):
    table.press("Space")
    return (table.campaign.round.number, table.campaign.round.turn) == (1, None)


def attack(table):
    table.click(table.item("Кинжал", "Тихон"))
    table.click(table.card("Шаман"))
    return last_event(table).data["target"] == "Шаман"


def attack_with_real_dice(table):
    table.desk.settings.table_rolls = ["heroes"]
    table.click(table.item("Кинжал", "Тихон"))
    table.click(table.card("Шаман"))
    table.enter("15 3")
    return table.target("Шаман").left == 7


def repeat_an_attack(table):
    attack_with_real_dice(table)
    table.inputs = 0
    table.enter("16 2")
    return table.target("Шаман").left == 5


def type_damage(table):
    table.click(table.card("Шаман", "count"))
    table.enter("4")
    return table.target("Шаман").left == 6


def type_healing(table):
    table.click(table.sheet("Тихон", "health"))
    table.enter("+2")
    return table.hero("Тихон").health == 9


def a_foe_attacks(table):
    table.click(table.card("Лучник"))
    table.click(table.sheet("Забава", "defense"))
    return (last_event(table).data["foe"], last_event(table).data["target"]) == ("Лучник", "Забава")


def easy(table):
    table.click(table.tray("easy"))
    return table.desk.picks.easy


def equip(table):
    table.double_click(table.item("Лом", "Ярополк"))
    return "Лом" in [item.name for item in table.hero("Ярополк").ready_items()]


def hand_over(table):
    table.drag(table.item("Лом", "Ярополк"), table.sheet("Лютик", "backpack:5"))
    return table.hero("Лютик").backpack[5].name == "Лом"


def new_loot(table):
    table.click(table.sheet("Лютик", "backpack:5"))
    table.enter("секира")
    return table.hero("Лютик").backpack[5].kind == "weapon"


def award_a_coin(table):
    table.click(table.title("Лютик", "coin"))
    return table.hero("Лютик").coin


def spend_a_coin(table):
    attack_with_real_dice(table)
    table.desk.settings.table_rolls, table.inputs = [], 0
    table.click(table.tray("coin"))
    return table.target("Шаман").left < 7 and not table.hero("Тихон").coin


def pass_a_coin(table):
    table.drag(table.title("Тихон", "coin"), table.sheet("Лютик", "backpack:5"))
    return table.hero("Лютик").coin and not table.hero("Тихон").coin


def undo(table):
    award_a_coin(table)
    table.inputs = 0
    table.press("Ctrl+Z")
    return not table.hero("Лютик").coin


def six_goblins(table):
    table.press("Ctrl+G")
    table.enter("гоблин x6")
    return [target.name for target in table.campaign.scene.targets[7:]] == [
        f"Гоблин {n}" for n in range(5, 11)
    ]


def prepare(table, *commands):
    """With real dice for everyone. What is set up here is not counted."""
    table.desk.settings.table_rolls = ["heroes", "foes"]
    for command in commands:
        assert table.desk.run(command, [2] * 9)
    settle()


def starter(name, **where):
    return AddItem.of(next(thing for thing in starter_set("ru") if thing.name == name), **where)


def health(table):
    return [hero.health for hero in table.campaign.playing]


FOUR_HEROES = BenchHero(hero="lyutik")
FOUR_FOES = [RemoveTarget(target=target) for target in ("s5", "s6")]


def a_save_for_everyone(table):
    prepare(table, FOUR_HEROES)
    table.enter("все лов или к6")
    table.click(table.sheet("Мирослава", "call"))
    table.click(table.sheet("Забава", "call"))
    table.enter("4")
    return health(table) == [8, 6, 7, 5]


def bless_an_ally(table):
    prepare(table, starter("Благословение", hero="zabava"))
    table.click(table.item("Благословение", "Забава"))
    table.click(table.sheet("Тихон", "health"))
    table.enter("15")
    return table.hero("Тихон").conditions[-1].checks == "easy"


def a_fireball_at_three(table):
    prepare(table)
    table.click(table.item("Огненный шар", "Мирослава"))
    for number in (1, 2, 3):
        table.click(table.card(f"Гоблин {number}"))
    table.enter("15 1")
    return [target.left for target in table.campaign.scene.targets[:4]] == [4, 4, 4, 5]


def a_condition_on_a_hero(table):
    table.click(table.sheet("Тихон", "health"))
    table.enter("яд к4 3 раунда")
    return [(one.name, one.damage, one.rounds) for one in table.hero("Тихон").conditions] == [("Яд", "d4", 3)]


def a_condition_on_a_foe(table):
    table.click(table.card("Шаман", "count"))
    table.enter("оглушён")
    return table.target("Шаман").is_stunned


def mark_off_an_arrow(table):
    prepare(table, starter("Стрелы", hero="tikhon", slot=9))
    table.click(table.sheet("Тихон", "less:backpack:9"))
    return table.last_lines == ["Тихон: Стрелы 20 → 19"]


def share_out_gold(table):
    prepare(table, FOUR_HEROES, AddItem(name="Золото", uses=40))
    table.right_click(table.item("Золото"))
    table.choose("Поделить")
    carried = [item for hero in table.campaign.heroes for item in hero.backpack if item]
    return [item.uses for item in carried if item.name == "Золото"] == [10] * 4


def pass_a_round(table):
    prepare(table, StartRounds())
    table.press("Space")
    table.press("Space")
    return (table.campaign.round.number, table.campaign.round.turn) == (2, None)


def four_foes_attack_as_last_round(table):
    last_round = Volley(
        attacks=tuple(FoeAttack(foe=f"s{number}", hero="miroslava") for number in (1, 2, 3, 4))
    )
    prepare(table, *FOUR_FOES, StartRounds(), NextTurn(), last_round)
    prepare(table, NextTurn())
    table.enter("14 1 3 2 17 2")
    return table.hero("Мирослава").health == 7


def a_plain_round(table):
    prepare(table, FOUR_HEROES, *FOUR_FOES, RemoveTarget(target="s4"))
    for hero, foe in (("Ярополк", "s1"), ("Мирослава", "s2"), ("Тихон", "s3"), ("Забава", "s1")):
        table.drag(table.sheet(hero, "equipped:0"), table.card(foe))
        table.enter("15 2")
    table.enter("15 4 3 18 2")
    foes = [target.left for target in table.campaign.scene.targets[:3]]
    return (table.campaign.round.number, foes, health(table)) == (2, [1, 3, 3], [4, 10, 5, 9])


def a_round_of_spells_and_poison(table):
    poison = AddCondition(target="yaropolk", name="Яд", damage="d4", rounds=3)
    sword = starter("Тлеющий клинок", hero="yaropolk", area="equipped")
    prepare(table, *FOUR_FOES, poison, sword, StartRounds())
    assert a_fireball_at_three(table) and bless_an_ally(table)
    table.drag(table.item("Короткий лук", "Тихон"), table.card("Гоблин 1"))
    table.enter("6 2")
    assert mark_off_an_arrow(table)
    table.drag(table.item("Тлеющий клинок", "Ярополк"), table.card("Гоблин 4"))
    table.enter("15 4")
    table.press("Space")
    table.enter("2 14 3 3 17 1")
    table.enter("2")
    foes = [target.left for target in table.campaign.scene.targets[:4]]
    return (table.campaign.round.number, foes, health(table)) == (2, [2, 4, 4, 1], [6, 7, 7, 8, 10])


def a_full_round(table):
    """Heroes attack twice and heal twice. Foes attack twice, heal and summon.

    A hero falls, one bleeds, and two fail against a flood.
    """
    summons = Power(text="призывает скелета", every=1)
    prepare(
        table,
        FOUR_HEROES,
        *(RemoveTarget(target=f"s{number}") for number in (3, 4, 5, 6)),
        AddFoe(id="healer", name="Знахарь", health=6, powers=(Power(heal="d6", every=1),)),
        AddFoe(id="caller", name="Некромант", health=8, actions=0, powers=(summons,)),
        AddTimer(id="flood", name="Прилив", rounds=1, power=Power(at="all", save="con", damage="d4")),
        EditTimer(timer="flood", left=0),
        AddCondition(target="tikhon", name="Кровотечение", damage="d4", rounds=3),
        Damage(target="yaropolk", amount=6),
        StartRounds(),
    )
    for hero, foe in (("Мирослава", "s1"), ("Тихон", "s2")):
        table.drag(table.sheet(hero, "equipped:0"), table.card(foe))
        table.enter("15 3")
    table.click(table.item("Исцеление", "Забава"))
    table.click(table.sheet("Тихон", "health"))
    table.enter("15 2")
    table.click(table.item("Зелье лечения", "Ярополк"))
    table.enter("2")
    table.click(table.links(table.foes_page)["скелета"])
    table.enter("18 6 3 2 1")
    table.enter("4")
    table.click(table.sheet("Мирослава", "call"))
    table.click(table.sheet("Забава", "call"))
    table.enter("3")
    table.enter("1")
    foes = {foe.name: foe.left for foe in table.campaign.scene.targets if foe.side == "foes"}
    assert foes == {"Гоблин 1": 4, "Гоблин 2": 2, "Знахарь": 6, "Некромант": 8, "Скелет": 6}
    assert (table.hero("Ярополк").state, health(table)) == ("dying", [0, 7, 8, 6])
    return table.campaign.round.number == 2


def an_unprepared_room_with_a_hard_fight(table):
    prepare(table)
    table.window.close_drawer()
    table.press("F4")
    table.click((table.window.centre.drawer.room.ways, "add"))
    table.click((table.window.findChild(SideRoomPopover), "hard"))
    wait_until(lambda: table.campaign.scene.name == "Боковая комната")
    *_, verdict = judging(arena_of(table.campaign, table.campaign.scene))
    return verdict.hardness == "hard"


COUNTS = {
    a_save_for_everyone: 4,
    bless_an_ally: 3,
    a_fireball_at_three: 5,
    a_condition_on_a_hero: 2,
    a_condition_on_a_foe: 2,
    mark_off_an_arrow: 1,
    share_out_gold: 2,
    pass_a_round: 2,
    four_foes_attack_as_last_round: 1,
    a_plain_round: 9,
    a_round_of_spells_and_poison: 16,
    a_full_round: 16,
    an_unprepared_room_with_a_hard_fight: 3,
    roll_a_check: 1,
    roll_a_check_with_a_real_die: 2,
    next_turn: 1,
    attack: 2,
    attack_with_real_dice: 3,
    repeat_an_attack: 1,
    type_damage: 2,
    type_healing: 2,
    a_foe_attacks: 2,
    easy: 1,
    equip: 1,
    hand_over: 1,
    new_loot: 2,
    award_a_coin: 1,
    spend_a_coin: 1,
    pass_a_coin: 1,
    undo: 1,
    six_goblins: 2,
}


@pytest.mark.parametrize("operation", COUNTS, ids=lambda operation: operation.__name__)
def test_an_operation_is_done_in_its_few_inputs(table, operation):
    assert operation(table)
    assert table.inputs == COUNTS[operation]


def test_the_numbers_are_read_with_no_input(table):
    def looks(place):
        return place[0].spots[place[1]].looks

    assert looks(table.bar("difficulty"))[0] == "12"
    assert looks(table.sheet("Ярополк", "health"))[:2] == (8, 10)
    assert looks(table.sheet("Ярополк", "defense"))[0] == 13
    assert looks(table.sheet("Ярополк", "str"))[:3] == ("СИЛ", "+3", "9+")
