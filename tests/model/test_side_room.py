import pytest

from companion.exchange.starter import starter_set
from companion.model.basics.dice import Dice
from companion.model.questions.arena import arena_of
from companion.model.questions.side_room import side_room, sizing
from companion.model.questions.verdict import judging
from companion.model.rules.play import resolve
from companion.model.state.campaign import Campaign
from companion.model.state.scene import MAX_WAYS, FoeSpec
from tests.test_sample import sample


def library():
    return [thing for thing in starter_set("ru") if isinstance(thing, FoeSpec)]


def offered(campaign, library=library):
    return dict(filter(None, sizing(campaign, library)))


def made(campaign, foes=()):
    return resolve(campaign, side_room(campaign, "Чулан", foes), Dice()).campaign


def ways(campaign):
    return {scene.name: [way.name for way in campaign.ways_on(scene)] for scene in campaign.scenes}


@pytest.mark.parametrize("here", ["cellar", "granary", "stairs", "belfry"])
def test_it_adds_a_way_there_and_back_and_changes_no_other(here):
    before = sample("ru").but(current=here)
    after, name = made(before), before.scene.name
    assert ways(after) == ways(before) | {name: [*ways(before)[name], "Чулан"], "Чулан": [name]}
    room = after.scene
    assert (room.name, room.floor, room.difficulty) == ("Чулан", before.scene.floor, before.scene.difficulty)


def test_a_room_with_no_place_for_another_way_keeps_its_own():
    campaign = sample("ru")
    full = campaign.scene.but(ways=tuple(scene.id for scene in campaign.scenes[1 : MAX_WAYS + 1]))
    after = made(campaign.but(scenes=(full, *campaign.scenes[1:])))
    assert (after.scenes[0].ways, after.scene.ways) == (full.ways, (full.id,))


def test_it_takes_the_place_of_a_blank_room():
    assert [(scene.name, scene.ways) for scene in made(Campaign()).scenes] == [("Чулан", ())]


def test_each_fight_is_of_this_floors_foes_and_gets_the_verdict_that_was_offered():
    campaign = sample("ru").but(current="bridge")
    fights = offered(campaign, library=lambda: pytest.fail("the floor has foes enough"))
    assert set(fights) == {"easy", "fair", "hard"}
    for hardness, fight in fights.items():
        assert {foe.name for foe in fight.foes} <= {"Бес", "Нетопырь", "Бронзовый страж", "Мимик"}
        room = made(campaign, fight.foes)
        *_, verdict = judging(arena_of(room, room.scene))
        assert (verdict, verdict.hardness) == (fight.verdict, hardness)


def test_the_library_gives_what_the_floor_cannot_and_no_boss_or_ally(table):
    table.edit_target(target="ogre", attack=20, damage="20")
    plain = {foe.name for foe in library() if not (foe.boss or foe.ally)}
    for fight in offered(table.game.campaign).values():
        assert {foe.name for foe in fight.foes} <= plain


def test_no_fight_is_offered_that_is_not_as_hard_as_it_says(table):
    table.edit_target(target="ogre", attack=-20, total=1)
    fights = offered(table.game.campaign, library=list)
    assert (fights["easy"].verdict.hardness, fights["fair"], fights["hard"]) == ("easy", None, None)


def test_nothing_is_offered_with_no_heroes():
    assert offered(Campaign()) == {"easy": None, "fair": None, "hard": None}
