"""What a typed line hides, who in it is no foe, and its timers and secrets."""

import pytest

from companion.reading.fields import typed_items, typed_targets
from companion.reading.known import Known
from companion.reading.powers import read_power

FLOOD = {"at": "all", "save": "con", "damage": "d4"}


@pytest.mark.parametrize(
    ("text", "made"),
    [
        ("мурена 12 +3 к6, скрыта", [{"do": "add_foe", "name": "Мурена", "health": 12, "hidden": True}]),
        ("2 crabs (hidden), eel 7", [{"count": 2, "hidden": True}, {"name": "Eel", "hidden": False}]),
        ("огр 20 и 3 крысы в засаде", [{"hidden": False}, {"name": "Крыса", "hidden": True}]),
        ("hidden door 8", [{"do": "add_task", "name": "Hidden door", "hidden": True}]),
        ("огр, 2 спрятанных паука", [{"hidden": False}, {"count": 2, "hidden": True}]),
        ("паук 6 затаился", [{"name": "Паук", "health": 6, "hidden": True}]),
        ("вор 8; скрытый удар: лов или к6", [{"name": "Вор", "hidden": False}]),
        ("4 skeletons (6 hp each, +1 to hit, d8)", [{"health": 6, "attack": 1, "die": 8, "powers": ()}]),
        ("торговец Лука", [{"do": "add_person", "name": "Торговец Лука"}]),
        ("npc: Old Meg", [{"do": "add_person", "name": "Old Meg"}]),
        ("торговец 12 +2", [{"do": "add_foe", "health": 12}]),
        ("прилив через 2 раунда: все тел или к4", [{"name": "Прилив", "rounds": 2, "power": FLOOD}]),
        ("guards in 3 rounds, hidden", [{"do": "add_timer", "name": "Guards", "rounds": 3, "hidden": True}]),
        ("таймер: обвал каждые 3 раунда", [{"name": "Обвал", "rounds": 3, "repeats": 3}]),
    ],
)
def test_a_line_for_the_scene(text, made):
    typed = typed_targets(text, Known([]))
    commands = [{"do": command.do, "powers": (), **command.model_dump()} for command in typed.commands]
    assert [{key: one[key] for key in wanted} for one, wanted in zip(commands, made, strict=True)] == made
    assert typed.unread == []


@pytest.mark.parametrize(
    ("text", "made"),
    [
        ("кольцо +1 мудр, секрет: нельзя снять, жжётся", [("Кольцо", "нельзя снять, жжётся")]),
        ("rope, idol (secret: it watches); chalk", [("Rope", ""), ("Idol", "it watches"), ("Chalk", "")]),
        ("идол светится секрет: следит; секрет: лжёт", [("Идол", "следит; лжёт")]),
        ("idol, glows at night (secret: it watches)", [("Idol", "it watches")]),
        ("«Меч, секрет: X»", [("Меч, секрет: X", "")]),
    ],
)
def test_a_secret_belongs_to_the_item_before_it(text, made):
    things = typed_items(text, Known([])).things
    assert [(item.name, item.secret) for item in things] == made
    assert not any(word in item.description for item in things for word in item.secret.split())


def test_each_of_several_things_is_not_everyone():
    (flask,) = typed_items("3 фляги рома, каждая лечит к4", Known([])).things
    assert (flask.uses, flask.effect.heal, flask.effect.at) == (3, "d4", "one")


@pytest.mark.parametrize("text", ["к6 урона, лечит себя на столько же", "d6 damage and heals itself d4"])
def test_damage_is_not_its_owners_because_the_healing_is(text):
    read = read_power(text)
    assert (read.spec.at, read.spec.damage, bool(read.unread)) == ("one", "d6", True)
