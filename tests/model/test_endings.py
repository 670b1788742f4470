"""P8: conditions that last until a rest, until the scene ends, or while their giver stands."""

import pytest

GRAB = {"condition": {"name": "Схвачен", "until": "source"}}
ALL = ["rest", "scene", "source", "lasting"]


@pytest.fixture
def table(table):
    table.add_scene(id="hall", name="Зал")
    table.add_foe(id="dog", name="Пёс", health=6, ally=True, powers=[GRAB])
    table.add_foe(id="squid", name="Спрут", health=5, powers=[GRAB])
    return table


def give_each(table, target):
    for name in ALL:
        table.add_condition(target=target, name=name, until=None if name == "lasting" else name)


@pytest.mark.parametrize("bearer", ["anya", "dog"])
@pytest.mark.parametrize(
    ("command", "fields", "kept"),
    [
        ("rest", {"length": "hours"}, ["lasting"]),
        ("rest", {"length": "days", "heroes": ["anya", "dog"]}, ["lasting"]),
        ("rest", {"length": "days", "heroes": ["boris"]}, ALL),
        ("enter_scene", {"scene": "hall"}, ["rest", "lasting"]),
        ("next_floor", {}, ["rest", "lasting"]),
        ("enter_scene", {"scene": "start"}, ALL),
        ("reset_scene", {}, ALL),
        ("damage", {"target": "squid", "amount": 5}, ALL),
    ],
)
def test_what_ends_each(table, bearer, command, fields, kept):
    give_each(table, bearer)
    table.send(command, **fields)
    assert table.conditions(bearer) == kept
    table.game.undo()
    assert table.conditions(bearer) == ALL


def test_a_benched_hero_takes_no_rest_but_leaves_the_scene(table):
    give_each(table, "boris")
    table.bench_hero(hero="boris")
    table.rest(length="days")
    assert table.conditions("boris") == ALL
    table.next_floor()
    assert table.conditions("boris") == ["rest", "lasting"]


def test_a_rest_passes_over_the_dying_and_the_foes(table):
    table.make("dying")
    for bearer in ("boris", "ogre"):
        give_each(table, bearer)
    table.rest(length="days")
    assert table.conditions("boris") == table.conditions("ogre") == ALL


def test_those_left_behind_keep_theirs(table):
    table.edit_target(target="dog", hidden=True)
    for bearer in ("ogre", "chest", "dog"):
        give_each(table, bearer)
    table.enter_scene(scene="hall")
    table.enter_scene(scene="start")
    assert table.conditions("ogre") == table.conditions("chest") == table.conditions("dog") == ALL


def test_with_rounds_too_it_ends_at_whichever_comes_first(table):
    table.add_condition(target="anya", name="short", rounds=1, until="scene")
    table.add_condition(target="anya", name="long", rounds=9, until="scene")
    table.add_condition(target="anya", name="counted", rounds=9)
    table.start_rounds()
    for _turn in range(3):
        table.next_turn()
    assert table.conditions("anya") == ["long", "counted"]
    table.enter_scene(scene="hall")
    assert table.conditions("anya") == ["counted"]


@pytest.mark.parametrize("source", ["squid", "dog", "chest", "net"])
@pytest.mark.parametrize("how", ["dropped", "removed"])
def test_it_ends_on_everyone_when_its_giver_drops_or_is_removed(table, source, how):
    table.edit_target(target="chest", powers=[GRAB])
    table.give("net", hero="boris", power=GRAB)
    table.use_power(source=source, targets=["anya", "ogre"], dice=[19] * (source == "squid"))
    giver = "boris" if source == "net" else source
    table.damage(target=giver, amount=1)
    assert table.conditions("anya") == table.conditions("ogre") == ["Схвачен"]
    if how == "dropped":
        table.damage(target=giver, amount=99, dice=[3] * (giver == "boris"))
    elif giver == "boris":
        table.remove_hero(hero=giver)
    else:
        table.remove_target(target=giver)
    assert table.conditions("anya") == table.conditions("ogre") == []


def test_the_giver_is_whoever_gave_it_last_and_stays_so_when_the_item_moves(table):
    table.give("net", hero="boris", power=GRAB)
    table.use_power(source="dog", targets=["ogre"])
    table.use_power(source="net", targets=["ogre"])
    table.move_item(item="net", area="stash")
    table.damage(target="dog", amount=6)
    assert table.conditions("ogre") == ["Схвачен"]
    table.make("dying")
    assert table.conditions("ogre") == []


def test_a_timer_is_no_giver(table):
    table.add_timer(id="roof", name="Свод", rounds=1, power=GRAB)
    table.use_power(source="roof", targets=["anya"])
    table.remove_timer(timer="roof")
    assert table.conditions("anya") == ["Схвачен"]


def test_a_giver_who_falls_in_a_tick_stops_the_ticks_that_come_after(table):
    table.give("wasps", power={"condition": {"name": "Осы", "until": "source", "damage": "d4", "rounds": 3}})
    table.use_power(source="wasps", targets=["ogre"])
    table.add_condition(target="anya", name="Яд", damage="10")
    table.start_rounds()
    table.next_turn()
    table.next_turn()
    table.next_turn(dice=[3, 5])
    assert (table.conditions("ogre"), table.left("ogre")) == ([], 30)


def test_a_giver_felled_by_its_own_power_holds_nobody(table):
    table.edit_target(target="dog", powers=[GRAB | {"damage": "6"}])
    table.use_power(source="dog", targets=["dog", "ogre"])
    assert (table.left("ogre"), table.conditions("ogre")) == (24, [])


def test_a_namesake_in_another_scene_is_not_the_giver(table):
    table.add_foe(id="squid", name="Спрут", health=5, scene="hall")
    table.use_power(source="squid", targets=["anya"], dice=[19])
    table.remove_target(target="squid", scene="hall")
    assert table.conditions("anya") == ["Схвачен"]


def test_a_giver_removed_from_a_scene_left_behind_lets_go_there(table):
    table.use_power(source="squid", targets=["ogre"])
    table.enter_scene(scene="hall")
    table.remove_target(target="squid", scene="start")
    table.enter_scene(scene="start")
    assert table.conditions("ogre") == []


def test_taking_back_the_givers_fall_brings_it_back(table):
    table.use_power(source="squid", targets=["anya"], dice=[19])
    table.damage(target="squid", amount=5)
    table.award_coin(hero="anya")
    assert (table.take_back(table.entries[-2]), table.conditions("anya")) == ([], ["Схвачен"])


@pytest.mark.parametrize(("command", "fields"), [("next_floor", {}), ("rest", {"length": "hours"})])
def test_help_ends_with_the_scene_or_a_rest(table, command, fields):
    table.help(hero="boris", target="anya")
    table.send(command, **fields)
    assert table.conditions("anya") == []


def test_show_gives_the_words_and_the_end_only_where_they_are_set(table):
    table.add_condition(id="new", target="anya", name="А", text="Вырваться: сила", until="rest")
    table.add_condition(id="old", target="anya", name="Б")
    assert table.hero("anya", "conditions") == {
        "new": {"name": "А", "rounds": None, "text": "Вырваться: сила", "until": "rest"},
        "old": {"name": "Б", "rounds": None},
    }
