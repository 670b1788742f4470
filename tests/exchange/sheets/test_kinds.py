import pytest

from companion.reading.tables.grid import SheetError
from companion.reading.tables.kinds import read_kind

ORDINARY = {
    "gear": "кольцо, амулет, артефакт, одежда, ключ, квестовый, магический предмет, Квестовый предмет, ring,"
    " amulet, wand, magic item, кольцо защиты, ring of shields, волшебная палочка, книги, Books,"
    " book of maps, Книга рецептов, Books & maps",
    "weapon": "оружие ближнего боя, дальнее оружие, двуручное оружие, меч, лук, посох, melee weapon,"
    " ranged weapon, Weapon (two-handed), двуручное, melee, оружие: меч, magic sword",
    "armor": "шлем, лёгкая броня, helmet, heavy armour, Броня (тяж.)",
    "tool": "воровские инструменты, thieves' tools",
    "consumable": "расходуемый предмет, одноразовый предмет, лечебное зелье, свиток заклинания, spell scroll",
    "int_spell": "книга, Book (int spell), книга заклинаний, боевое заклинание (инт)",
    "wis_spell": "лечебное заклинание мудрости, wis_spell",
}


@pytest.mark.parametrize(
    ("text", "kind"), [(text, kind) for kind, texts in ORDINARY.items() for text in texts.split(", ")]
)
def test_an_ordinary_kind_is_known(text, kind):
    assert read_kind(text) == kind


@pytest.mark.parametrize(
    ("text", "code"),
    [
        *(
            (text, "which_spell")
            for text in ("spell", "боевое заклинание", "magic", "заклинание инт/муд", "Spell, level 1")
        ),
        *(
            (text, "kind")
            for text in (
                "грабли",
                "магические грабли",
                "оружие/броня",
                "weapon oil",
                "не оружие",
                "лёгкая",
                "?",
                "Книги заклинаний и свитки",
                "Гримуары, свитки",
                "Book, scroll",
                "Spells, weapons",
                "Spells & maps",
            )
        ),
    ],
)
def test_what_is_unknown_or_could_be_two_things_is_refused(text, code):
    with pytest.raises(SheetError) as caught:
        read_kind(text)
    assert caught.value.code == code
