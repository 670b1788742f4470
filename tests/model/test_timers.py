"""A timer's dice wait for the party, and a timer may end with a foe or a task."""

import pytest

from companion.model.state.dungeon import Dungeon


@pytest.fixture
def table(table):
    table.add_scene(id="hall", name="Зал")
    return table


def counts(table):
    return [timer["left"] for timer in table.shown["timers"].values()]


def test_dice_are_rolled_at_once_in_the_scene_in_play_and_so_is_a_d4_for_no_rounds_anywhere(table):
    table.add_timer(id="roof", name="Свод", rounds="2d6", dice=[3, 4])
    table.add_timer(name="Факел", rounds="d4-3", dice=[1])
    assert counts(table) == [7, 1]
    table.edit_timer(timer="roof", rounds="d6", dice=[2])
    assert counts(table) == [2, 1]
    table.add_timer(name="Вода", scene="hall", dice=[3])
    table.enter_scene(scene="hall")
    assert counts(table) == [3]


def test_elsewhere_they_are_the_first_dice_of_the_next_entering_in_order_and_only_once(table):
    table.enter_scene(scene="hall")
    table.start_rounds()
    table.enter_scene(scene="start")
    table.bench_hero(hero="anya")
    table.damage(target="boris", amount=10, dice=[3])
    for rounds in ("d8", 5, "d4"):
        table.add_timer(name="Вода", rounds=rounds, scene="hall", hidden=True)
    table.enter_scene(scene="hall", dice=[7, 2, 20])
    assert (counts(table), table.hero("boris", "state")) == ([7, 5, 2], "up")
    table.enter_scene(scene="start")
    table.enter_scene(scene="hall")
    assert counts(table) == [7, 5, 2]


def test_a_count_set_by_hand_stands_in_for_the_dice(table):
    table.add_timer(id="water", name="Вода", rounds="d4", scene="hall")
    table.edit_timer(timer="water", left=9, scene="hall")
    table.enter_scene(scene="hall")
    assert counts(table) == [9]


def test_a_reset_a_copy_and_a_dungeon_file_have_them_unrolled_again(table):
    table.add_timer(name="Вода", rounds="d6", ends_with="ogre", dice=[1])
    table.reset_scene(dice=[2])
    assert counts(table) == [2]
    table.add_dungeon(dungeon=Dungeon.of(table.game.campaign).model_dump(mode="json"))
    table.copy_scene(scene="start")
    table.enter_scene(scene="hall")
    table.reset_scene(scene="start")
    for scene in table.game.campaign.scenes:
        if scene.timers:
            table.enter_scene(scene=scene.id, dice=[6])
            assert counts(table) == [6]
            table.damage(target=scene.targets[0].id, amount=30)
            assert counts(table) == []
    assert sum(entry.events[0].code == "damage" for entry in table.entries) == 3


@pytest.mark.parametrize(("rounds", "dice"), [(2, []), ("d4", [2])])
def test_a_reset_keeps_the_rounds_that_an_edit_gave(table, rounds, dice):
    table.add_timer(id="water", name="Вода", rounds=rounds, scene="hall")
    table.add_foe(id="rat", name="Крыса", health=5, scene="hall")
    table.enter_scene(scene="hall", dice=dice)
    table.damage(target="rat", amount=1)
    table.edit_timer(timer="water", rounds=8)
    table.edit_timer(timer="water", left=1)
    table.reset_scene()
    assert counts(table) == [8]


@pytest.mark.parametrize("end", ["ogre", "chest"])
@pytest.mark.parametrize(("command", "fields"), [("damage", {"amount": 99}), ("remove_target", {})])
def test_it_goes_with_its_foe_or_task_and_its_power_is_not_used(table, end, command, fields):
    table.add_timer(name="Обряд", rounds=1, ends_with=end, power={"damage": "5", "at": "all"})
    table.add_timer(name="Факел", rounds=4)
    table.damage(target=end, amount=1)
    assert counts(table) == [1, 4]
    table.send(command, target=end, **fields)
    assert (counts(table), table.hero("anya", "health")) == ([4], 10)
    table.reset_scene()
    assert counts(table) == [1, 4]


def test_a_tick_that_finishes_its_foe_comes_before_it_runs_out(table):
    table.add_timer(name="Обряд", rounds=1, ends_with="ogre")
    table.add_condition(target="ogre", name="Яд", damage="30")
    table.start_rounds()
    table.next_turn()
    table.next_turn()
    codes = [event.code for event in table.next_turn()]
    assert ("timer_removed" in codes, "timer_done" in codes) == (True, False)


def test_one_whose_own_power_finishes_its_foe_does_not_repeat(table):
    table.add_timer(id="roof", name="Свод", rounds=1, ends_with="ogre", repeats="d4", power={"damage": "30"})
    table.use_power(source="roof", targets=["ogre"])
    assert counts(table) == []


def test_it_names_a_foe_or_a_task_of_its_own_scene(table):
    table.add_foe(id="dog", name="Пёс", health=6, ally=True)
    for fields in ({"ends_with": "anya"}, {"ends_with": "dog"}, {"ends_with": "ogre", "scene": "hall"}):
        assert table.refusal("add_timer", name="Обряд", rounds=2, **fields) == "unknown"
    table.add_foe(id="ogre", name="Огр", health=5, scene="hall")
    table.add_timer(name="Там", rounds=2, ends_with="ogre", scene="hall")
    table.add_timer(name="Здесь", rounds=3, ends_with="ogre")
    table.remove_target(target="ogre", scene="hall")
    assert (counts(table), table.game.campaign.scene_by_id("hall").timers) == ([3], ())


def test_an_edit_sets_and_clears_its_end(table):
    table.add_timer(id="rite", name="Обряд", rounds=2)
    table.edit_timer(timer="rite", ends_with="ogre")
    assert table.shown["timers"]["rite"] == {"name": "Обряд", "left": 2, "ends_with": "ogre"}
    table.edit_timer(timer="rite", without=["ends_with"])
    table.remove_target(target="ogre")
    assert table.shown["timers"]["rite"] == {"name": "Обряд", "left": 2}


def test_its_dice_stay_its_own_when_an_earlier_timer_is_taken_back(table):
    table.add_timer(name="Свод", rounds="d6", scene="hall")
    table.add_timer(name="Вода", rounds="d6", scene="hall")
    table.enter_scene(scene="hall", dice=[1, 6])
    assert (table.take_back(table.entries[-3]), counts(table)) == ([], [6])
