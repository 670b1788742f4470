"""The coin, advancement and floors."""

import pytest


def beat_boss(table, boss_id="boss"):
    table.add_foe(id=boss_id, name="Босс", health=1, boss=True)
    table.damage(target=boss_id, amount=1)


def test_one_coin(table):
    """K1: a hero holds one at most, and may give it."""
    table.award_coin(hero="anya")
    assert table.refusal("award_coin", hero="anya") == "has_coin"
    table.give_coin(hero="anya", to="boris")
    assert table.refusal("give_coin", hero="anya", to="boris") == "no_coin"
    table.award_coin(hero="anya")
    assert table.refusal("give_coin", hero="anya", to="boris") == "has_coin"


def test_spending_the_coin(table):
    """K2, K3: a d12 after the damage is seen, on top of a natural 20."""
    table.award_coin(hero="anya")
    table.damage(target="chest", amount=10)
    assert table.refusal("spend_coin", hero="anya", target="chest") == "target_done"
    table.check(hero="anya", stat="str", target="ogre", dice=[20, 1, 2])
    table.spend_coin(hero="anya", target="ogre", dice=[12])
    assert (table.left("ogre"), table.refusal("spend_coin", hero="anya")) == (15, "no_coin")


@pytest.mark.parametrize(("state", "owed"), [("dying", 1), ("stable", 1), ("dead", 0)])
def test_the_last_boss(table, state, owed):
    """A1, A2: when the last boss falls, everyone not dead is owed one advancement."""
    table.make(state)
    table.add_foe(id="queen", name="Королева", health=1, boss=True)
    beat_boss(table)
    assert table.refusal("advance", hero="anya", stat="str") == "no_advancement"
    table.damage(target="queen", amount=1)
    assert [table.hero(hero, "advancements_owed") for hero in ("anya", "boris")] == [1, owed]


def test_once_a_floor(table):
    """A2, A3: the sheet lists advancements by the floor that earned them."""
    table.set_difficulty(value=15)
    beat_boss(table)
    beat_boss(table, "another")
    table.next_floor()
    assert [table.shown[key] for key in ("floor", "difficulty", "targets")] == [2, 15, {}]
    beat_boss(table)
    table.advance(hero="anya", stat="str")
    table.advance(hero="anya", note="Чутьё", gift={"name": "Свет", "kind": "wis_spell"})
    anya = table.game.campaign.hero("anya")
    assert ([taken.floor for taken in anya.advancements], anya.owed) == ([1, 2], ())
    assert (anya.stat("str"), anya.absorbed[0].name) == (3, "Свет")


def test_more_health(table):
    """A3: a conscious hero's health rises with the maximum."""
    table.make("dying")
    table.damage(target="anya", amount=4)
    beat_boss(table)
    for hero, health in [("anya", 11), ("boris", 0)]:
        table.advance(hero=hero, max_health=5)
        assert table.hero(hero, "health", "max_health") == (health, 15)


def test_refused_advancements(table):
    table.set_stat(hero="anya", stat="str", value=10)
    beat_boss(table)
    assert table.refusal("advance", hero="anya", stat="str") == "stat_cap"
    assert table.refusal("advance", hero="anya") == "invalid"
    assert table.refusal("advance", hero="anya", stat="dex", max_health=5) == "invalid"


def test_a_prepared_scene_waits_with_its_foes_and_loot(table):
    table.add_scene(id="crypt", name="Склеп", difficulty=14)
    table.add_foe(name="Скелет", health=5, count=2, scene="crypt")
    table.add_items(items=[{"name": "Корона"}], scene="crypt")
    table.start_rounds()
    table.enter_scene(scene="crypt")
    assert [target["name"] for target in table.shown["targets"].values()] == ["Скелет 1", "Скелет 2"]
    assert (table.shown["difficulty"], table.shown["round"], table.shown["stash"]) == (14, None, [])
    table.reveal_loot()
    assert table.game.campaign.stash[0].name == "Корона"
    assert table.refusal("remove_scene", scene="crypt") == "scene_in_play"
    table.enter_scene(scene="start")
    assert (table.shown["turn"], table.left("ogre")) == ("anya", 30)


def test_a_loot_table_is_rolled_by_weight(table):
    rows = [{"weight": 3, "item": {"name": "Медь"}}, {"item": {"name": "Золото"}}]
    table.set_loot_table(id="coins", name="Монеты", rows=rows)
    table.roll_loot(table="coins", times=2, dice=[3, 4])
    assert [item.name for item in table.game.campaign.stash] == ["Медь", "Золото"]
