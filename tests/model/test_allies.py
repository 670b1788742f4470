"""P9: an ally fights on the heroes' side with a foe's numbers, and goes with the party."""

import pytest

from companion.model.questions.forecast import forecast
from companion.model.state.dungeon import Dungeon
from companion.text.log import entry_lines
from companion.text.recap import as_text, recap

HIRELING = {"id": "squire", "name": "Оруженосец", "health": 4, "ally": True}


@pytest.fixture
def table(table):
    table.add_scene(id="hall", name="Зал")
    table.add_foe(id="dog", name="Пёс", health=6, attack=2, die=4, ally=True)
    return table


def names_in(scene):
    return [target.name for target in scene.targets]


def test_show_marks_only_an_ally(table):
    assert table.shown["targets"]["dog"] == {"name": "Пёс", "left": 6, "conditions": {}, "ally": True}
    assert "ally" not in table.shown["targets"]["ogre"]


@pytest.mark.parametrize(
    ("source", "target", "needed"),
    [
        ("dog", "ogre", 10),
        ("dog", "chest", 10),
        ("dog", "anya", 9),
        ("ogre", "dog", 11),
        ("ogre", "chest", 12),
    ],
)
def test_the_target_decides_the_contest(table, source, target, needed):
    (miss,) = table.attack(source=source, target=target, dice=[needed - 1])
    (hit,) = table.attack(source=source, target=target, dice=[needed, 1])
    assert (hit.code, miss.data["success"], hit.data["amount"]) == ("foe_attack", False, 1)


def test_the_foes_options_hold_only_at_the_party(table):
    table.set_option(option="foes_crit", value=False)
    table.set_option(option="foe_tie_hits", value=True)
    table.set_option(option="tie_succeeds", value=False)
    table.attack(source="dog", target="ogre", dice=[10])
    table.attack(source="dog", target="ogre", dice=[20, 1, 9])
    table.attack(source="ogre", target="dog", dice=[10, 1])
    table.attack(source="ogre", target="dog", dice=[20, 1])
    assert (table.left("ogre"), table.left("dog")) == (20, 4)


def test_an_attack_at_a_hero_reports_as_a_foes_attack_does(table):
    general = table.attack(source="ogre", target="anya", hard=True, dice=[20, 6, 12, 3])
    table.game.undo()
    assert table.foe_attack(foe="ogre", hero="anya", hard=True, dice=[20, 6, 12, 3]) == general


def test_conditions_shift_an_allys_attack_and_leave_its_defense(table):
    table.add_condition(target="ogre", name="Лежит", attacked="easy")
    table.add_condition(target="dog", name="Броня", bonuses={"armor": 5})
    table.attack(source="dog", target="ogre", dice=[7, 1])
    table.attack(source="ogre", target="dog", dice=[11, 1])
    assert (table.left("ogre"), table.left("dog")) == (29, 5)


def test_what_is_refused(table):
    table.make("dead")
    table.add_foe(id="rat", name="Крыса", health=1)
    table.damage(target="rat", amount=1)
    assert table.refusal("attack", source="dog", target="boris") == "dead"
    assert table.refusal("attack", source="dog", target="rat") == "target_done"
    assert table.refusal("attack", source="rat", target="dog") == "cannot_act"
    assert table.refusal("attack", source="chest", target="dog") == "cannot_act"
    assert table.refusal("foe_attack", foe="dog", hero="anya") == "cannot_act"
    assert table.refusal("foe_attack", foe="ogre", hero="dog") == "unknown"
    assert table.refusal("check", hero="anya", stat="str", target="dog") == "not_usable"
    assert table.refusal("rest", length="days", heroes=["ogre"]) == "unknown"


def test_a_volley_mixes_attacks_and_throws_every_d20_first(table):
    attacks = [
        {"source": "ogre", "target": "dog"},
        {"foe": "ogre", "hero": "anya"},
        {"source": "dog", "target": "ogre"},
        {"source": "ogre", "target": "dog"},
    ]
    events = table.volley(attacks=attacks, dice=[15, 15, 15, 15, 6, 2, 3, 1])
    assert (table.left("dog"), table.hero("anya", "health"), table.left("ogre")) == (0, 8, 27)
    assert [event.code for event in events].count("ally_down") == 1
    assert next(entry_lines(table.entries[-1])).text == "4 attacks"


def test_two_blows_in_a_volley_finish_a_boss_once_and_only_heroes_advance(table):
    table.add_foe(id="king", name="Царь", health=1, boss=True)
    table.add_foe(**HIRELING, boss=True)
    events = table.volley(attacks=[{"source": "dog", "target": "king"}] * 2, dice=[15, 15, 1, 1])
    assert [event.code for event in events].count("finished") == 1
    assert table.hero("anya", "advancements_owed") == 1


def test_an_ally_is_no_boss(table):
    table.edit_target(target="ogre", boss=True)
    table.edit_target(target="ogre", kind="ally")
    table.damage(target="ogre", amount=30)
    assert table.hero("anya", "advancements_owed") == 0


def test_it_takes_no_share(table):
    table.give("gold", area="stash", uses=7)
    (shared,) = table.share_item(item="gold")
    assert (shared.data["each"], shared.data["left"]) == (3, 1)


def test_a_save_is_at_no_bonus_in_the_order_given_and_may_be_settled_at_the_table(table):
    trap = {"save": "str", "damage": "1"}
    table.use_power(power=trap, targets=["anya", "dog", "boris"], dice=[10, 11, 12])
    assert (table.hero("anya", "health"), table.left("dog"), table.hero("boris", "health")) == (10, 5, 10)
    table.use_power(power=trap, targets=["anya", "dog"], failed=["dog"])
    table.use_power(power=trap, targets=["dog"], failed=[], rolled=["dog"], dice=[12])
    assert (table.hero("anya", "health"), table.left("dog")) == (10, 4)


def test_a_foes_power_attacks_an_ally_unless_it_follows_a_hit_and_an_allys_attacks_nobody(table):
    powers = [
        {"damage": "1"},
        {"damage": "1", "on_hit": True},
        {"damage": "1", "on_hit": True, "save": "con"},
    ]
    for user in ("ogre", "dog"):
        table.edit_target(target=user, powers=powers)
    table.use_power(source="ogre", targets=["dog", "anya"], dice=[10, 11])
    table.use_power(source="ogre", index=1, targets=["dog", "anya"])
    table.use_power(source="ogre", index=2, targets=["dog", "anya"], dice=[12, 2])
    table.use_power(source="dog", targets=["ogre", "anya"])
    assert (table.left("dog"), table.hero("anya", "health"), table.left("ogre")) == (5, 6, 29)


def test_at_nothing_it_is_down_as_an_unconscious_hero_is(table):
    table.edit_target(target="dog", powers=[{"damage": "1"}])
    table.damage(target="dog", amount=99)
    assert table.refusal("attack", source="dog", target="ogre") == "cannot_act"
    assert table.refusal("use_power", source="dog", targets=["ogre"]) == "cannot_act"
    before = table.game.campaign
    table.damage(target="dog", amount=5)
    table.attack(source="ogre", target="dog", dice=[15, 6])
    table.heal(target="dog", amount=0)
    assert table.game.campaign == before
    table.use_power(power={"save": "dex", "condition": {"name": "Мокрый"}}, targets=["dog"])
    table.give("tea", "consumable", heals="1")
    table.use_item(item="tea", target="dog")
    assert (table.left("dog"), table.conditions("dog")) == (1, ["Мокрый"])


@pytest.mark.parametrize(
    ("fields", "health"),
    [
        ({"length": "hours"}, 10),
        ({"length": "days"}, 25),
        ({"length": "hours", "heroes": ["bear"]}, 10),
        ({"length": "days", "heroes": ["anya", "dog"]}, 0),
    ],
)
def test_a_rest_rests_the_allies_that_it_names_or_all(table, fields, health):
    table.add_foe(id="bear", name="Медведь", health=25, ally=True)
    table.damage(target="bear", amount=25)
    table.rest(**fields)
    assert table.left("bear") == health


def test_those_in_sight_go_with_the_party_down_or_not_and_the_hidden_stay(table):
    table.add_foe(**HIRELING, hidden=True)
    table.add_foe(id="guide", name="Проводник", health=3, ally=True, scene="hall")
    table.damage(target="dog", amount=6)
    table.enter_scene(scene="hall")
    assert (set(table.shown["targets"]), table.left("dog")) == ({"dog", "guide"}, 0)
    table.next_floor()
    assert set(table.shown["targets"]) == {"dog", "guide"}
    table.enter_scene(scene="start")
    table.edit_target(target="squire", hidden=False)
    table.enter_scene(scene="hall")
    assert set(table.shown["targets"]) == {"dog", "guide", "squire"}


def test_a_reset_a_copy_and_a_dungeon_file_ignore_it_and_keep_those_who_wait(table):
    table.add_foe(**HIRELING, hidden=True)
    table.add_foe(name="Проводник", health=3, ally=True, scene="hall")
    for target in ("dog", "squire", "ogre"):
        table.damage(target=target, amount=2)
    table.reset_scene()
    assert (table.left("dog"), table.left("squire"), table.left("ogre")) == (4, 4, 30)
    waiting = [["Огр", "Сундук", "Оруженосец"], ["Проводник"]]
    assert list(map(names_in, Dungeon.of(table.game.campaign).scenes)) == waiting
    for scene in ("start", "hall"):
        table.copy_scene(scene=scene)
    assert list(map(names_in, table.game.campaign.scenes[1::2])) == waiting


@pytest.mark.parametrize(
    "joining", [{"target": "squire", "hidden": False}, {"target": "ogre", "kind": "ally"}]
)
@pytest.mark.parametrize("is_left", [False, True])
def test_no_reset_makes_a_second_of_one_who_has_joined(table, joining, is_left):
    table.add_foe(**HIRELING, hidden=True)
    table.damage(target="chest", amount=1)
    table.edit_target(**joining)
    if is_left:
        table.enter_scene(scene="hall")
    table.reset_scene(scene="start")
    ids = [target.id for scene in table.game.campaign.scenes for target in scene.targets]
    assert sorted(ids) == ["chest", "dog", "ogre", "squire"]
    assert table.shown["targets"][joining["target"]]["ally"]


def test_its_id_is_unique_across_all_scenes(table):
    table.add_foe(id="ogre", name="Огр", health=5, scene="hall")
    table.add_task(id="door", name="Дверь", effort=5, scene="hall")
    assert table.refusal("add_foe", id="dog", name="Волк", health=1, scene="hall") == "duplicate"
    assert table.refusal("add_task", id="dog", name="Волк", effort=1, scene="hall") == "duplicate"
    assert table.refusal("add_foe", id="door", name="Пёс", health=1, ally=True) == "duplicate"
    assert table.refusal("edit_target", target="ogre", kind="ally") == "duplicate"


def test_taking_back_a_move_leaves_it_with_the_party(table):
    table.enter_scene(scene="hall")
    table.award_coin(hero="anya")
    assert table.take_back(table.entries[-2]) == []
    assert list(map(names_in, table.game.campaign.scenes)) == [["Огр", "Сундук", "Пёс"], []]


def test_the_forecast_counts_it_in_a_room_ahead_too(table):
    def wins():
        *_, last = forecast(table.game.campaign, "hall", fights=6)
        return {row.win.value for row in last.rows}

    table.add_foe(name="Дракон", health=400, attack=20, damage="10", scene="hall")
    assert wins() == {0}
    table.edit_target(target="dog", attack=20, damage="400")
    assert wins() == {1}


def test_the_recap_has_it_among_the_wounded_and_not_among_the_foes(table):
    table.start_rounds()
    table.attack(source="ogre", target="dog", dice=[15, 2])
    table.attack(source="dog", target="ogre", dice=[15, 2])
    lines = as_text(recap(table.game.campaign, table.entries)).splitlines()
    assert lines == [
        "Last time",
        "Wounded: Пёс 4/6",
        "The fight goes on: Огр",
        "Unfinished: Сундук (10 to go)",
    ]
    table.damage(target="dog", amount=4)
    assert "Wounded: Пёс (down)" in as_text(recap(table.game.campaign, table.entries))
