import json

import pytest

from companion.model.state.campaign import Campaign
from companion.resources import resource


def sample(language):
    document = json.loads(resource("sample", f"{language}.json").read_bytes())
    return Campaign.model_validate_json(json.dumps(document["campaign"]))


def wordless(value):
    if isinstance(value, dict):
        words = ("name", "notes", "description", "text", "cures")
        return {key: bool(part) if key in words else wordless(part) for key, part in value.items()}
    return list(map(wordless, value)) if isinstance(value, tuple) else value


def test_both_languages_are_the_same_game():
    assert wordless(sample("ru").model_dump()) == wordless(sample("en").model_dump())


@pytest.mark.parametrize("language", ["ru", "en"])
def test_it_opens_on_a_fight_and_each_floor_ends_with_a_boss(language):
    campaign = sample(language)
    assert (len(campaign.heroes), len(campaign.scene.targets), campaign.round) == (5, 7, None)
    bosses = [any(target.boss for target in scene.targets) for scene in campaign.scenes]
    assert bosses == [False, False, True] * 3
