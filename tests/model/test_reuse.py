"""Scenes reset and copied, dungeons, people, secrets and heirs."""

import pytest

from companion.model.questions.offers import offers
from companion.model.questions.players_view import players_view
from companion.model.rules.hero_return import HeroFile
from companion.model.state.dungeon import Dungeon


@pytest.fixture
def played(table):
    """With the scene as it was prepared."""
    table.add_foe(id="lurker", name="Упырь", health=9, hidden=True)
    table.add_person(id="trader", name="Купец")
    table.add_timer(id="flood", name="Вода", rounds=3, hidden=True)
    table.add_items(scene="start", items=[{"name": "Золото", "uses": 30}, {"name": "Ключ"}])
    prepared = table.game.campaign.scene
    assert prepared.prepared is None
    table.edit_target(target="lurker", hidden=False)
    table.edit_target(target="trader", kind="foe")
    table.damage(target="ogre", amount=30)
    table.remove_target(target="ogre")
    table.add_condition(target="lurker", name="Сон")
    table.reveal_loot(item=prepared.loot[0].id)
    table.start_rounds()
    for _turn in range(3):
        table.next_turn()
    assert table.shown["timers"]["flood"]["left"] == 2
    return prepared


def contents(scene):
    return [one.model_dump(exclude={"id"}) for one in (*scene.targets, *scene.timers, *scene.loot)]


def test_a_reset_scene_is_as_it_was_prepared_and_the_party_keeps_its_finds(table, played):
    table.reset_scene()
    campaign = table.game.campaign
    assert (contents(campaign.scene), campaign.round) == (contents(played), None)
    assert [item.name for item in campaign.stash] == ["Золото"]


def test_a_copy_of_a_played_scene_has_its_loot_and_timers(table, played):
    table.copy_scene(scene="start")
    assert contents(table.game.campaign.scenes[1]) == contents(played)


def test_an_edit_made_in_play_outlives_a_reset(table, played):
    table.edit_target(target="lurker", total=20)
    table.reset_scene()
    lurker = table.game.campaign.target("lurker")
    assert (lurker.left, lurker.hidden) == (20, True)


def test_what_is_removed_while_preparing_stays_removed(table):
    table.remove_target(target="ogre")
    table.damage(target="chest", amount=3)
    table.reset_scene()
    assert table.shown["targets"] == {"chest": {"name": "Сундук", "left": 10, "conditions": {}}}


def test_a_dungeon_goes_below_the_floors_in_use_with_its_ways(table, played):
    table.add_scene(id="hall", name="Зал", floor=2, ways=["start"])
    table.name_floor(floor=2, name="Склеп")
    table.set_loot_table(name="Хлам", rows=[{"item": {"name": "Кость"}}])
    table.add_dungeon(dungeon=Dungeon.of(table.game.campaign).model_dump(mode="json"))
    campaign = table.game.campaign
    first, hall = campaign.scenes[2:]
    assert (first.floor, hall.floor, hall.ways, campaign.floor_name(4)) == (3, 4, (first.id,), "Склеп")
    assert (contents(first), campaign.current, len(campaign.loot_tables)) == (contents(played), "start", 1)


def test_a_person_is_offered_to_no_weapon_until_they_turn_foe(table):
    table.give("club", "weapon")
    table.add_person(id="trader", name="Купец")

    def is_aimed_at():
        campaign = table.game.campaign
        found = offers(campaign, campaign.hero("anya"), campaign.locate("club").item)
        return "trader" in [target.id for target in found.targets]

    assert (is_aimed_at(), table.refusal("foe_attack", foe="trader", hero="anya")) == (False, "cannot_act")
    table.edit_target(target="trader", kind="foe")
    assert is_aimed_at()


@pytest.mark.parametrize("take", ["gear", "everything"])
def test_a_secret_stays_out_of_the_hero_file_and_survives_its_return(table, take):
    table.give("ring", secret="Проклято")
    file = HeroFile.of(table.game.campaign.hero("anya")).model_dump(mode="json")
    assert "Проклято" not in str(file)
    file["hero"]["equipped"][0]["name"] = "Моя прелесть"
    table.return_hero(file=file, take=take)
    ring = table.game.campaign.locate("ring").item
    assert (ring.secret, ring.name) == ("Проклято", "ring" if take == "gear" else "Моя прелесть")


def test_an_heir_takes_the_seat_and_the_gear_and_nothing_is_lost(table):
    table.fill("equipped", 3, "weapon")
    table.fill("backpack")
    table.give("light", "wis_spell")
    table.add_hero(id="vera", name="Вера")
    table.give("bow", "weapon", hero="vera")
    before = table.shown["items"]
    table.take_place(hero="vera", target="anya")
    assert list(table.shown["heroes"]) == ["vera", "boris", "anya"]
    assert table.hero("anya", "benched", "absorbed", "backpack") == (True, ["light"], [None] * 10)
    assert table.hero("vera", "equipped")[:3] == ["bow", "anya-equipped-weapon-1", "anya-equipped-weapon-2"]
    assert (table.shown["items"], table.shown["stash"]) == (before, ["anya-equipped-weapon-0"])


def test_what_is_shown_goes_when_the_party_moves_on(table):
    table.show_players(text="Темно.")
    assert players_view(table.game.campaign).campaign.showing.text == "Темно."
    table.next_floor()
    assert players_view(table.game.campaign).campaign.showing is None
