import pytest

from companion.model.state.item import ItemSpec
from companion.reading.foes import read_foes
from companion.reading.guess import KIND_ICONS, game_icons, guess_item, icon_words, item_icon
from companion.reading.search import matches
from companion.resources import resource


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("короткий лук", {"name": "Короткий лук", "kind": "weapon", "stat": "dex", "die": 6}),
        ("Луковица", {"kind": "gear", "icon": "garlic"}),
        ("Мечта поэта", {"kind": "gear", "icon": None}),
        ("Двуручный меч", {"kind": "weapon", "die": 8}),
        ("Огненный меч", {"kind": "weapon", "die": 6}),
        ("Ледяной щит", {"kind": "armor"}),
        ("Щит", {"kind": "armor", "die": None}),
        ("Огненный шар", {"kind": "gear"}),
        ("Копьё", {"kind": "weapon"}),
        ("Цепь", {"kind": "gear"}),
        ("Цеп", {"kind": "weapon"}),
        ("Зелье лечения", {"kind": "consumable", "heals": "d6", "icon": "health-potion"}),
        ("Зелье невидимости", {"kind": "consumable", "heals": None}),
        ("Кольцо здоровья", {"kind": "gear", "heals": None}),
        ("Исцеление", {"kind": "gear", "heals": None}),
        ("бинты x4", {"name": "Бинты", "kind": "consumable", "uses": 4}),
        ("кинжал х2", {"name": "Кинжал", "kind": "weapon", "uses": 2}),
        ("Ключ от сундука", {"kind": "gear", "icon": "key"}),
        ("Ring mail", {"kind": "armor"}),
        ("Ring of the sword", {"kind": "gear", "icon": "ring"}),
        ("Healing potion", {"kind": "consumable", "heals": "d6"}),
        ("Ice shield", {"kind": "armor"}),
        ("Гримуар", {"kind": "int_spell"}),
        ("Рукоять меча", {"kind": "gear"}),
        ("Bowl", {"kind": "gear"}),
        ("x4", {"name": "X4", "uses": 1}),
    ],
)
def test_an_item_is_guessed_from_its_name(name, expected):
    assert guess_item(name).model_dump(include=set(expected)) == expected


@pytest.mark.parametrize(
    ("text", "name", "kind", "typed"),
    [
        ("гоблин x6", "Гоблин", "foe", {"count": 6}),
        ("гоблин Х6", "Гоблин", "foe", {"count": 6}),
        ("гоблин×6", "Гоблин", "foe", {"count": 6}),
        ("6 гоблинов", "Гоблин", "foe", {"count": 6}),
        ("6x rat", "Rat", "foe", {"count": 6}),
        ("огр 30", "Огр", "foe", {"health": 30}),
        ("монах 30", "Монах", "foe", {"health": 30}),
        ("огр +2 к8 30 x2", "Огр", "foe", {"count": 2, "health": 30, "attack": 2, "die": 8}),
        ("rat 3, −1, 1d4", "Rat", "foe", {"health": 3, "attack": -1, "die": 4}),
        ("огр к7", "Огр", "foe", {}),
        ("замок решётки 15", "Замок решётки", "task", {"health": 15}),
        ("страж двери", "Страж двери", "foe", {}),
        ("door guard", "Door guard", "foe", {}),
        ("goblin chest", "Goblin chest", "task", {}),
        ("сундук-мимик", "Сундук-мимик", "foe", {}),
    ],
)
def test_a_target_is_read_with_its_numbers(text, name, kind, typed):
    (read,) = read_foes(text)
    numbers = read.spec.spec.model_dump() | {"count": read.copies}
    said = {"health" if field == "effort" else field for part in read.parts for field in part.fields}
    assert (read.spec.spec.name, read.spec.kind) == (name, kind)
    assert {field: numbers[field] for field in said & {"count", "health", "attack", "die"}} == typed


def test_a_boss_keeps_the_icon_of_its_kin():
    guess = read_foes("босс гоблинов")[0].spec.spec
    assert (guess.boss, guess.icon) == (True, "goblin-head")


def test_every_icon_has_a_file_and_words():
    assert set(game_icons()) == {path.stem for path in resource("icons", "game").iterdir()}
    assert set(KIND_ICONS.values()) <= set(game_icons())
    assert matches("кольчуга", icon_words("chain-mail"))


def test_an_icon_that_is_not_shipped_is_guessed_again():
    assert item_icon(ItemSpec(name="Лук", kind="weapon", icon="no-such-icon")) == "pocket-bow"
