"""Seeded random powers, conditions, items and foes, with names that look like rules."""

from typing import get_args

from companion.model.basics.values import CHECK_STATS, DAMAGE_DICE, FOE_DICE, STATS
from companion.model.state.condition import ConditionSpec, Until
from companion.model.state.item import KINDS, ItemSpec, Refill
from companion.model.state.power import REACHES, Power
from companion.model.state.scene import FoeSpec

NAMES = [
    "Яд",
    "Poisoned",
    "Оглушение",
    "Stunned",
    "Дыхание",
    "Fire breath",
    "Лечение",
    "Healing",
    "Все",
    "Everyone",
    "Сила",
    "Hard luck",
    "Сон",
    "On a hit",
    "Удар 2",
    "d6",
    "Меч «Заря»",
    "Bob's axe",
    "rope, 50 ft",
    "Щит: старый",
    "Salt and pepper",
    "Быть или не быть",
    "Раунд",
    "Half-orc",
    "Зелье лечения",
    "Wolf",
    "Дверь",
    "Light",
    "a · b",
    "Регенерация",
    "Крысы",
    "Boss",
    "Turn undead",
    "Из тени",
    "Axe (old); +1",
]
TEXTS = ["Зовёт 2 гоблинов.", "Only in water: d6, or else; all flee", "The floor “burns” · twice", "тихо"]
DICE = ["d4", "d6", "2d6", "d8+2", "d6+d4", "2", "10", "3d10-1", "2d6*10", "d100", "d12", "1+d4"]


def some(rng, **choices):
    return {field: rng.choice(values) for field, values in choices.items() if rng.random() < 0.35}


def bonuses(rng):
    return {stat: rng.choice([-3, -1, 1, 2, 3, 10]) for stat in rng.sample(STATS, rng.randint(1, 3))}


def condition(rng):
    ease = ["easy", "hard"]
    fields = some(rng, rounds=[1, 2, 5, 21, "d4", "d4+1"], checks=ease, stat=CHECK_STATS, attacked=ease)
    fields |= some(rng, once=[True], stuns=[True], bonuses=[bonuses(rng)], until=get_args(Until), text=TEXTS)
    return ConditionSpec(
        name=rng.choice(NAMES), **fields, **some(rng, **{rng.choice(["damage", "heal"]): DICE})
    )


def power(rng):
    fields = some(rng, name=NAMES, text=TEXTS, at=REACHES, save=CHECK_STATS, half=[True], cures=NAMES)
    fields |= some(rng, every=[1, 2, 3, 21], below=[0, 5, 20], on_hit=[True], condition=[condition(rng)])
    fields |= some(rng, damage=DICE) or some(rng, heal=DICE)
    return Power(**fields) if Power(**fields) != Power() else Power(damage="d6")


def item(rng):
    fields = some(rng, die=DAMAGE_DICE, stat=CHECK_STATS, bonuses=[bonuses(rng)], uses=[2, 20, 1500])
    fields |= some(rng, heals=DICE, power=[power(rng)], description=TEXTS)
    fields |= some(rng, lore=TEXTS, ammo=NAMES, unknown=[True])
    kind = rng.choice(KINDS)
    fields |= {} if kind == "consumable" else some(rng, charges=[0, 1, 3, 21], refill=get_args(Refill))
    fields |= some(rng, max_charges=[1, 5]) if "refill" in fields else {}
    if fields.keys() & {"charges", "refill"}:
        fields["uses"] = 1
    return ItemSpec(name=rng.choice(NAMES), kind=kind, **fields)


def foe(rng):
    fields = some(rng, health=[1, 7, 40, 1200], attack=[-2, 1, 5], die=FOE_DICE, boss=[True], damage=DICE)
    fields |= some(rng, actions=[0, 2, 3], description=TEXTS, lore=TEXTS, ally=[True])
    return FoeSpec(
        name=rng.choice(NAMES), powers=tuple(power(rng) for _ in range(rng.randint(0, 3))), **fields
    )
