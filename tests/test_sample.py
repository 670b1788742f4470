import json

import pytest

from companion.model.state.campaign import Campaign
from companion.resources import resource


def sample(language):
    document = json.loads(resource("sample", f"{language}.json").read_bytes())
    return Campaign.model_validate_json(json.dumps(document["campaign"]))


def wordless(value):
    if isinstance(value, dict):
        words = ("name", "notes", "description", "text", "cures", "read_aloud", "secret", "lore", "ammo")
        return {key: bool(part) if key in words else wordless(part) for key, part in value.items()}
    return list(map(wordless, value)) if isinstance(value, tuple) else value


def test_both_languages_are_the_same_game():
    assert wordless(sample("ru").model_dump()) == wordless(sample("en").model_dump())


@pytest.mark.parametrize("language", ["ru", "en"])
def test_it_opens_on_a_fight_and_each_floor_ends_with_a_boss(language):
    campaign = sample(language)
    assert (len(campaign.heroes), len(campaign.scene.targets), campaign.round) == (5, 7, None)
    fights = [scene for scene in campaign.scenes if any(target.can_attack for target in scene.targets)]
    bosses = [any(target.boss for target in scene.targets) for scene in fights]
    assert bosses == [False, False, True] * 3


def test_it_can_be_run_unprepared():
    campaign = sample("ru")
    assert all(scene.read_aloud and scene.notes for scene in campaign.scenes)
    assert [way.id for way in campaign.ways_on(campaign.scene_by_id("stairs"))] == ["stall", "tombs"]
    assert [target.kind for target in campaign.scene_by_id("stall").targets] == ["person"]
