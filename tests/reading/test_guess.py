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


def test_a_boss_keeps_the_icon_of_its_kin():
    guess = read_foes("босс гоблинов")[0].spec.spec
    assert (guess.boss, guess.icon) == (True, "goblin-head")


def test_every_icon_has_a_file_and_words():
    assert set(game_icons()) == {path.stem for path in resource("icons", "game").iterdir()}
    assert set(KIND_ICONS.values()) <= set(game_icons())
    assert matches("кольчуга", icon_words("chain-mail"))


def test_an_icon_that_is_not_shipped_is_guessed_again():
    assert item_icon(ItemSpec(name="Лук", kind="weapon", icon="no-such-icon")) == "pocket-bow"
