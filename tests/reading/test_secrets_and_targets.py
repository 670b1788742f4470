"""Whose a secret is, and whom an effect is for."""

import pytest

from companion.model.state.item import ItemSpec
from companion.reading.fields import typed_items
from companion.reading.known import Known
from companion.reading.powers import read_power
from companion.reading.tables.effects import item_with_effect


@pytest.mark.parametrize(
    ("text", "made"),
    [
        ("кольцо +1 мудр, секрет: нельзя снять, жжётся", [("Кольцо", "нельзя снять, жжётся")]),
        ("rope, idol (secret: it watches); chalk", [("Rope", ""), ("Idol", "it watches"), ("Chalk", "")]),
        ("идол, светится секрет: следит; секрет: лжёт", [("Идол", "следит; лжёт")]),
        ("idol, glows at night (secret: it watches)", [("Idol", "it watches")]),
        ("«Меч, секрет: X»", [("Меч, секрет: X", "")]),
    ],
)
def test_a_secret_belongs_to_the_item_before_it(text, made):
    things = typed_items(text, Known([])).things
    assert [(item.name, item.secret) for item in things] == made
    assert not any(word in item.description for item in things for word in item.secret.split())


def test_a_secret_in_an_effect_cell_stays_out_of_the_description():
    idol = ItemSpec(name="Idol")
    read = item_with_effect(idol, "+1 wis, hums at night, secret: it watches", has_damage=False)
    assert read == idol.but(bonuses={"wis": 1}, description="hums at night", secret="it watches")


def test_each_of_several_things_is_not_everyone():
    (flask,) = typed_items("3 фляги рома, каждая лечит к4", Known([])).things
    assert (flask.uses, flask.effect.heal, flask.effect.at) == (3, "d4", "one")


@pytest.mark.parametrize("text", ["к6 урона, лечит себя на столько же", "d6 damage and heals itself d4"])
def test_damage_is_not_its_owners_because_the_healing_is(text):
    read = read_power(text)
    assert (read.spec.at, read.spec.damage, bool(read.unread)) == ("one", "d6", True)
