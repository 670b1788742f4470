"""What each common operation costs. A click, a drag, a key, or a typed text with Enter is one input."""

import pytest


def last_event(table):
    return table.desk.session.entries[-1].events[0]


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
    return table.campaign.round.turn == "yaropolk"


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
    return table.desk.aiming.shift == 3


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


COUNTS = {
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
