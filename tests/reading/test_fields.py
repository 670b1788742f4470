"""What a typed line does in a campaign, and what the line under the field says."""

import pytest

from companion.exchange.library import known_things
from companion.model.basics.dice import Dice
from companion.model.basics.refusal import Refusal
from companion.model.rules.party import AddHero
from companion.model.rules.play import resolve
from companion.model.state.campaign import Campaign
from companion.model.state.item import ItemSpec
from companion.reading.fields import typed_items, typed_loot, typed_targets
from companion.reading.foes import read_foes
from companion.text.language import speaking
from companion.text.reading import diverted_notes, sentence_for, unread_note

KNOWN = known_things(
    [ItemSpec(name="Salt and pepper, 2 jars", kind="consumable"), ItemSpec(name="Меч", die=10)]
)


def after(campaign, command):
    return resolve(campaign, command, Dice()).campaign


@pytest.fixture
def campaign():
    return after(Campaign(), AddHero(id="anya", name="Аня"))


def names(slots):
    return [item.name for item in slots if item]


def test_a_fourth_weapon_goes_to_the_backpack_and_that_is_said(campaign):
    typed = typed_items("axe, mace, spear, dagger and shield", KNOWN, campaign.hero("anya"), "equipped", 4)
    hero = after(campaign, typed.command).hero("anya")
    assert (names(hero.equipped), names(hero.backpack)) == (["Mace", "Spear", "Shield", "Axe"], ["Dagger"])
    assert diverted_notes(typed) == ["Three weapons are already equipped. Into the backpack: Dagger."]


def test_what_the_backpack_has_no_room_for_goes_to_the_stash(campaign):
    typed = typed_items("rope, " * 10 + "Healing, chalk", KNOWN, campaign.hero("anya"))
    filled = after(campaign, typed.command)
    assert (names(filled.stash), names(filled.hero("anya").absorbed)) == (["Chalk"], ["Healing"])
    assert diverted_notes(typed) == ["The backpack is full. Into the stash: Chalk."]


def test_lists_make_loot_foes_and_tasks(campaign):
    campaign = after(campaign, typed_loot("2 факела и 40 зм", KNOWN, campaign.current).command)
    scene = after(campaign, typed_targets("2 волка и дверь 15", KNOWN).command).scene
    assert [(item.name, item.uses) for item in scene.loot] == [("Факел", 2), ("Золото", 40)]
    assert [(one.name, one.kind, one.total) for one in scene.targets] == [
        ("Волк 1", "foe", 6),
        ("Волк 2", "foe", 6),
        ("Дверь", "task", 15),
    ]


def test_the_gms_own_entry_comes_first_whatever_its_name_holds():
    things = typed_items("2 меча, salt and pepper, 2 jars, rope", KNOWN).things
    assert [(item.name, item.die) for item in things] == [
        ("Меч", 10),
        ("Salt and pepper, 2 jars", None),
        ("Rope", None),
    ]


def test_an_empty_line_makes_nothing_and_a_horde_is_refused():
    assert typed_items(" , ", KNOWN).command is None
    with pytest.raises(Refusal, match="too_long"):
        typed_targets("999999 сундуков", KNOWN)


def test_the_line_under_the_field():
    (read,) = read_foes("змей 40 +4 к8 кд 15; дыхание: все лов или к10")
    with speaking("ru"):
        assert [sentence_for(read)] == [
            "«Змей» (здоровье 40, атака +4, d8); Дыхание: на всех, Ловкость или урон d10"
        ]
        assert unread_note(read.unread) == "Не действует, остаётся текстом: «кд 15»."
