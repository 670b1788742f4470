"""The reader knows what the campaign has used, before the library."""

import pytest

from companion.model.basics.dice import Dice
from companion.model.rules.dungeon import AddScene
from companion.model.rules.gear import AddItem
from companion.model.rules.health import Damage
from companion.model.rules.play import resolve
from companion.model.rules.targets import AddFoe
from companion.model.state.campaign import Campaign
from companion.model.state.item import ItemSpec
from companion.model.state.scene import FoeSpec
from companion.reading.fields import typed_items, typed_targets
from companion.reading.known import KnownInCampaign
from tests.reading.answers import KNOWN, reads_of


def after(campaign, *commands):
    for command in commands:
        campaign = resolve(campaign, command, Dice()).campaign
    return campaign


@pytest.fixture
def campaign():
    return after(
        Campaign(),
        AddScene(id="below", name="Низ", floor=2),
        AddFoe(id="leech", name="Пиявка", health=3, attack=1, die=4, count=4),
        Damage(target="leech", amount=2),
        AddFoe(name="Волк", health=14, hidden=True, scene="below"),
        AddFoe(name="Шмыгун", health=10),
        AddItem(name="Стрелы", uses=7, description="Серебряные"),
        AddItem(name="Жезл зари", charges=0, max_charges=3, refill="rest"),
    )


def test_a_foe_of_any_room_is_known_in_any_form_and_unhurt(campaign):
    reads = reads_of("foes", "2 пиявки, 5 волков, шмыгун", KnownInCampaign(campaign, KNOWN))
    assert [
        (read.spec.spec.but(icon=None), read.copies, read.spec.hidden, read.is_known) for read in reads
    ] == [
        (FoeSpec(name="Пиявка", health=3, attack=1, die=4), 2, False, True),
        (FoeSpec(name="Волк", health=14), 5, False, True),
        (FoeSpec(name="Шмыгун"), 1, False, False),
    ]


def test_an_item_is_known_as_it_was_before_play_wore_it_down(campaign):
    assert typed_items("стрелы, жезл зари", KnownInCampaign(campaign, KNOWN)).things == [
        ItemSpec(name="Стрелы", uses=20, description="Серебряные"),
        ItemSpec(name="Жезл зари", charges=3, refill="rest"),
    ]


def test_a_count_that_is_dice_is_rolled_when_the_thing_is_made():
    made = [typed_items("2d4 torches", KNOWN) for _ in range(200)]
    assert {typed.things[0].uses for typed in made} <= set(range(2, 9))
    assert len({typed.things[0].uses for typed in made}) > 1
    assert all(typed.rolled == [("Torch", "2d4", typed.things[0].uses)] for typed in made)


@pytest.mark.parametrize(
    "lines",
    [
        ["ритуал 20; призыв через 4 раунда, пока не сорван ритуал"],
        ["призыв через 4 раунда, пока не сорван ритуал; ритуал 20"],
        ["ритуал 20", "призыв через 4 раунда, пока не сорван ритуал"],
    ],
)
def test_a_timer_ends_with_a_task_of_its_line_or_its_scene(lines):
    campaign = Campaign()
    for line in lines:
        campaign = after(campaign, typed_targets(line, KNOWN, campaign.scene).command)
    (task,), (timer,) = campaign.scene.targets, campaign.scene.timers
    assert (task.name, timer.name, timer.left, timer.ends_with) == ("Ритуал", "Призыв", 4, task.id)
