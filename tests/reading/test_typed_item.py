import pytest

from companion.model.state.item import ItemSpec
from companion.reading.fields import typed_items
from companion.reading.known import Known

LIBRARY = {"латы": ItemSpec(name="Латы", kind="armor", bonuses={"armor": 3, "dex": -1})}


@pytest.mark.parametrize(
    ("text", "name", "fields", "unread"),
    [
        ("Молот d8", "Молот", {"kind": "weapon", "die": 8}, []),
        ("штуковина 1К8", "Штуковина", {"kind": "weapon", "die": 8}, []),
        ("кольчуга +2", "Кольчуга +2", {"bonuses": {"armor": 2}}, []),
        ("кожаный доспех", "Кожаный доспех", {"bonuses": {"armor": 1}}, []),
        ("кольцо силы +1", "Кольцо силы +1", {"bonuses": {"str": 1}}, []),
        ("лук +1 к8", "Лук +1", {"die": 8, "bonuses": {"dex": 1}}, []),
        ("amulet +2 wis, −1 str", "Amulet", {"bonuses": {"wis": 2, "str": -1}}, []),
        ("плащ +1 к ловкости", "Плащ", {"bonuses": {"dex": 1}}, []),
        ("лечебное зелье 2к4+1 x3", "Лечебное зелье", {"heals": "2d4+1", "uses": 3}, []),
        ("латы", "Латы", {"bonuses": {"armor": 3, "dex": -1}}, []),
        ("латы +4", "Латы +4", {"bonuses": {"armor": 4, "dex": -1}}, []),
        ("амулет +1", "Амулет +1", {"bonuses": {}}, ["+1"]),
        ("меч 2к6", "Меч", {"power": {"damage": "2d6"}}, []),
        ("верёвка 15 м", "Верёвка 15 м", {"kind": "gear", "bonuses": {}}, []),
    ],
)
def test_typed_numbers_take_effect_or_are_named_as_unread(text, name, fields, unread):
    typed = typed_items(text, Known(LIBRARY.values()))
    (item,), left = typed.things, typed.unread
    assert (item.name, left) == (name, unread)
    assert item.model_dump(include=set(fields)) == fields


def test_commas_part_items_but_not_an_items_bonuses():
    items = typed_items("верёвка, факел;мел, амулет +1 сил, +2 лов", Known()).things
    assert [item.name for item in items] == ["Верёвка", "Факел", "Мел", "Амулет"]
    assert items[-1].bonuses == {"str": 1, "dex": 2}
