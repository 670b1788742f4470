"""What a typed line says, or leaves unsaid, of endings, charges, timers' dice and allies."""

import pytest

from companion.exchange.library import known_things
from companion.exchange.starter import ReadyHero, starter_set
from companion.model.basics.refusal import Refusal
from companion.model.state.condition import ConditionSpec
from companion.model.state.item import ItemSpec
from companion.model.state.power import Power
from companion.reading.conditions import read_condition
from companion.reading.fields import typed_items, typed_targets
from companion.reading.items import read_items
from companion.reading.powers import read_power
from companion.text.library import starter_traps
from companion.text.powers import condition_sentence, power_sentence
from companion.text.reading import sentence_for

KNOWN = known_things([])


@pytest.mark.parametrize(
    ("text", "fields"),
    [
        ("хромота", {"name": "Хромота"}),
        ("усталость: всё трудно", {"name": "Усталость", "checks": "hard"}),
        ("усталость: всё трудно до отдыха", {"name": "Усталость", "checks": "hard", "until": "rest"}),
        ("хромота 2 раунда", {"name": "Хромота", "rounds": 2, "until": "scene"}),
        ("lucky: easy, once", {"name": "Lucky", "checks": "easy", "once": True, "until": "scene"}),
        ("poisoned until a rest", {"name": "Poisoned", "damage": "d4", "until": "rest"}),
        ("curse: 9 rounds, in any room", {"name": "Curse", "rounds": 9}),
        ("жабры до конца сцены, «дышит водой»", {"name": "Жабры", "until": "scene", "text": "дышит водой"}),
    ],
)
def test_a_condition_given_by_hand_stays_unless_it_has_a_length(text, fields):
    read = read_condition(text)
    assert (read.spec, read.unread) == (ConditionSpec(**fields), [])


@pytest.mark.parametrize(
    ("text", "until"),
    [
        ("тел или ослеплён", "scene"),
        ("тел или яд", "scene"),
        ("тел или ослеплён до отдыха", "rest"),
        ("сила или схвачен", "source"),
        ("con or cursed until removed", None),
    ],
)
def test_a_powers_condition_ends_with_the_scene_unless_it_says_otherwise(text, until):
    read = read_power(text)
    assert (read.spec.condition.until, read.spec.text, read.unread) == (until, "", [])


def test_a_length_with_no_condition_is_kept_and_marked():
    read = read_power("d6 until a rest")
    assert (read.spec, read.unread) == (Power(damage="d6", text="until a rest"), ["until a rest"])


def test_a_bonus_that_ends_is_a_condition_and_is_not_worn():
    (spell,) = typed_items("заклинание Каменная кожа: +2 к броне до конца сцены", KNOWN).things
    given = ConditionSpec(name="Каменная кожа", bonuses={"armor": 2}, until="scene")
    assert (spell.bonuses, spell.power.condition) == ({}, given)


def test_only_an_exact_sentence_says_that_a_condition_has_no_ending():
    stored = ConditionSpec(name="Poisoned", damage="d4", rounds=3)
    assert condition_sentence(stored) == "Poisoned: d4 damage a round, 3 rounds"
    assert condition_sentence(stored, exact=True) == "Poisoned: d4 damage a round, 3 rounds, in any room"
    gills = Power(condition=ConditionSpec(name="Gills", until="scene", text="Breathes water."))
    assert power_sentence(gills) == "gives “Gills” (until the party moves on, “Breathes water.”)"


def test_things_with_charges_come_one_to_a_slot():
    things = typed_items("2 жезла, 3 заряда; 2 факела", KNOWN).things
    assert [(one.name, one.uses, one.charges) for one in things] == [
        ("Жезл", 1, 3),
        ("Жезл", 1, 3),
        ("Факел", 2, None),
    ]
    with pytest.raises(Refusal):
        typed_items("жезл x90000, 3 заряда", KNOWN)


def test_a_library_name_brings_its_lore_refill_and_ammo():
    bow = ItemSpec(name="Лук зари", kind="weapon", lore="Поёт.", ammo="Лучи", charges=2, refill="rest")
    typed = typed_items("лук зари; лук зари, 5 зарядов", known_things([bow]))
    assert typed.things == [bow, bow.but(charges=5, max_charges=5)]
    assert (
        sentence_for(read_items("лук зари", known_things([bow]).item)[0])
        == "“Лук зари” (weapon, d6, 2 charges, a rest refills to 2)"
    )


def test_a_library_ally_stays_one_and_a_plain_dog_is_a_foe():
    ally, foe = typed_targets("верный пёс 8, пёс", KNOWN).commands
    assert (ally.ally, ally.health, ally.lore) == (True, 8, "Рычит на тех, кто прячется.")
    assert not foe.ally


@pytest.mark.parametrize(
    ("text", "name", "rounds", "repeats", "power"),
    [
        ("таймер: обвал", "Обвал", "d4", None, None),
        ("таймер: обвал, все к6", "Обвал", "d4", None, Power(at="all", damage="d6")),
        ("таймер: обвал к6", "Обвал", "d6", None, None),
        ("timer: rockfall: all dex or d6", "Rockfall", "d4", None, Power(at="all", save="dex", damage="d6")),
        ("прилив через к4+1 раунда: все к4", "Прилив", "d4+1", None, Power(at="all", damage="d4")),
        ("timer: rockfall every d4 rounds", "Rockfall", "d4", "d4", None),
        ("timer: rockfall 3", "Rockfall", 3, None, None),
    ],
)
def test_a_timer_keeps_its_dice(text, name, rounds, repeats, power):
    (timer,) = typed_targets(text, KNOWN).commands
    assert (timer.name, timer.rounds, timer.repeats, timer.power) == (name, rounds, repeats, power)


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("ловушка с сетью 8: лов или трудно 2 раунда", "Ловушка с сетью"),
        ("ловушка 8: тел или яд", "Яд"),
        ("прилив через 2 раунда: всем трудно 2 раунда", "Прилив"),
        ("прилив через 2 раунда: всем трудно 2 раунда, скрыт", "Трудно"),
    ],
)
def test_a_nameless_condition_is_named_after_its_trap_or_a_timer_in_sight(text, name):
    (one,) = typed_targets(text, KNOWN).things
    assert one.spec.powers[0].condition.name == name


@pytest.mark.parametrize("language", ["ru", "en"])
def test_the_starter_set_is_brief_and_leaves_nothing_behind(language):
    things = [one for one in starter_set(language) if not isinstance(one, ReadyHero)]
    things += starter_traps(language)
    items = [one for one in things if isinstance(one, ItemSpec)]
    powers = [item.power for item in items if item.power]
    powers += (power for one in things for power in getattr(one, "powers", ()))
    assert {power.condition.until for power in powers if power.condition} == {"scene", "source"}
    assert {item.ammo for item in items if item.ammo} <= {item.name for item in items if item.uses > 1}
    assert [one.name for one in things if len(one.description) > 50] == []


def test_an_ending_may_stand_before_the_colon():
    read = read_condition("жажда до отдыха: «не может бежать»")
    assert (read.spec, read.unread) == (ConditionSpec(name="Жажда", until="rest", text="не может бежать"), [])
