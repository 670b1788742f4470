"""A hero's name, stats and gear as typed."""

import pytest

from companion.exchange.library import known_things
from companion.model.basics.dice import Dice
from companion.model.basics.values import STATS
from companion.model.rules.party import AddHero
from companion.model.rules.play import Batch, resolve
from companion.reading.fields import typed_kit
from companion.reading.heroes import read_hero
from companion.text.language import LANGUAGES, speaking
from companion.text.words import stat_name, stat_short
from companion.ui.shell.campaigns import sample_campaign


@pytest.mark.parametrize(
    ("text", "name", "numbers"),
    [
        ("", "", {}),
        ("Мирон", "Мирон", {}),
        ("Мирон сил 3 лов 2 тел 1", "Мирон", {"str": 3, "dex": 2, "con": 1}),
        ("Miron str 3 dex 2 con +1", "Miron", {"str": 3, "dex": 2, "con": 1}),
        ("сил 3 лов 2", "", {"str": 3, "dex": 2}),
        ("Мирон, сын кузнеца: Сила 3, Ловкость −1", "Мирон, сын кузнеца", {"str": 3, "dex": -1}),
        ("Мирон +3 сил -1 мудрость", "Мирон", {"str": 3, "wis": -1}),
        ("Мирон (СИЛ: 3; инт=2)", "Мирон", {"str": 3, "int": 2}),
        ("Мирон — сил. 3 и хар. — 2", "Мирон", {"str": 3, "cha": 2}),
        ("Мирон сил3 лов+2 тел-1", "Мирон", {"str": 3, "dex": 2, "con": -1}),
        ("Мирон броня 2 здоровье 12", "Мирон", {"armor": 2, "health": 12}),
        ("Ann 12 hit points, wisdom two", "Ann", {"health": 12, "wis": 2}),
        ("Один сил 0", "Один", {"str": 0}),
        ("Д'Артаньян Мл.", "Д'Артаньян Мл.", {}),
        ("Мирон «Кулак» сил 10", "Мирон «Кулак»", {"str": 10}),
        ("«Страж 2» сил 3", "Страж 2", {"str": 3}),
        ('"Dex"', "Dex", {}),
    ],
)
def test_a_line_is_read_whole(text, name, numbers):
    assert read_hero(text) == (name, numbers, [])


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("Мирон сил", ("no_number", "сил")),
        ("Мирон сил лов 2", ("no_number", "сил")),
        ("Мирон сил - 1", ("no_number", "сил")),
        ("Мирон сил к6", ("no_number", "сил")),
        ("Мирон 3 2 1", ("no_stat", "3")),
        ("Мирон сли 3", ("no_stat", "3")),
        ("Мирон сли 3 лов 2", ("no_stat", "2")),
        ("Мирон сли-3", ("unread", "сли-3")),
        ("Мирон сил 3 сила 2", ("twice", "сила 2")),
        ("Мирон сил 11", ("stat_range", "сил 11")),
        ("Мирон -11 лов", ("stat_range", "-11 лов")),
        ("Мирон здоровье 0", ("health_range", "здоровье 0")),
        ("Мирон сил 3 удача 2", ("unread", "удача 2")),
        ("сил 3 Мирон", ("unread", "Мирон")),
        ("М" * 301, ("long_name", "М" * 301)),
    ],
)
def test_what_is_unclear_is_a_fault(text, fault):
    assert read_hero(text).faults[0] == fault


@pytest.mark.parametrize("name", ["Страж 2", "Воля", "«Кулак»", "R2-D2", "Иван -"])
def test_a_heros_own_name_needs_no_quotes(name):
    assert read_hero(name, name) == (name, {}, [])


def test_stats_may_follow_a_known_name_that_holds_a_number():
    assert read_hero("Страж 2 сил 3", "Страж 2") == ("Страж 2", {"str": 3}, [])


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("word", [stat_name, stat_short])
def test_every_stat_is_read_as_the_program_writes_it(language, word):
    with speaking(language):
        text = " ".join(f"{word(stat)} 1" for stat in STATS)
    assert read_hero(text) == ("", dict.fromkeys(STATS, 1), [])


def outfitted(text):
    kit = typed_kit(text, known_things(()), "new")
    batch = Batch(commands=(AddHero(id="new", name="Мирон"), *kit.commands))
    return resolve(sample_campaign(), batch, Dice()).campaign, kit


def names(items):
    return [item.name for item in items if item]


def test_a_fourth_weapon_is_packed_and_a_spell_absorbed():
    campaign, kit = outfitted("rope, sword, axe, bow, dagger, shield, Gust (wis spell)")
    hero = campaign.hero("new")
    assert names(hero.equipped) == ["Sword", "Axe", "Bow", "Shield"]
    assert (names(hero.backpack), names(hero.absorbed)) == (["Rope", "Dagger"], ["Gust"])
    assert kit.diverted == (("Dagger", "backpack", "weapon_limit"),)


def test_what_has_no_slot_goes_to_the_stash():
    campaign, kit = outfitted(", ".join(["shield"] * 21))
    assert [one[1:] for one in kit.diverted] == [
        *[("backpack", "equipped_full")] * 10,
        ("stash", "backpack_full"),
    ]
    assert campaign.stash[-1].name == "Shield"
