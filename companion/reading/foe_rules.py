"""What a foe, a task or a timer is, given its name and the clauses that were read for it."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from companion.model.basics.expression import parse_expression
from companion.model.basics.values import FOE_DICE, MAX_AMOUNT
from companion.model.rules.timers import TIMER_DIE
from companion.model.state.power import Power
from companion.model.state.scene import MAX_ACTIONS, FoeSpec
from companion.reading.draft import Draft
from companion.reading.patterns import Fields, picked
from companion.reading.powers import AMOUNTS, TIMING, Owner, power_of
from companion.reading.search import fold
from companion.reading.things import all_meanings, main_meanings, target_icon, word_key
from companion.reading.tokens import Line

HEART = 10
USUAL_DIE = 6
# As dice, so that they wait for the party in a room that is being prepared.
USUAL_ROUNDS = f"d{TIMER_DIE}"
TargetKind = Literal["foe", "ally", "task", "person", "timer"]

HEALTH = ("health", "hearts", "effort")
FIGHTING = ("attack", "die", "damage", "extra", "actions", "boss", "ally", "weapon")
OF_A_TIMER = ("rounds", "due", "repeats", "again", "ends_with")
_NOT_FOR = {
    "foe": OF_A_TIMER,
    "ally": OF_A_TIMER,
    "task": (*FIGHTING, *OF_A_TIMER),
    "person": (*HEALTH, *FIGHTING, *OF_A_TIMER),
    "timer": (*HEALTH, *FIGHTING, "count", "lore"),
}


class Opponent(NamedTuple):
    """The spec's health is a task's effort. The rest is a timer's, and `ends_with` is a name."""

    spec: FoeSpec
    kind: TargetKind = "foe"
    hidden: bool = False
    rounds: int | str = USUAL_ROUNDS
    repeats: int | str | None = None
    ends_with: str | None = None


def is_work(name: Line) -> bool:
    """A verb and its object, as «потушить пожар» or "pick the lock", or a thing such as a door."""
    first = name.at(1) if name.at(0).has("not") else name.at(0)
    if name.has("trap") or (first.has("work") and (len(name) > 1 or not first.text.isascii())):
        return True
    if any("disguised" in meaning.traits for meaning in all_meanings(name.text)):
        return False
    kinds = [meaning.kind for meaning in main_meanings(name.text) if meaning.kind in ("foe", "task")]
    return kinds[:1] == ["task"]


def named_target(name: str, kind: TargetKind) -> FoeSpec:
    """All that an unknown name suggests. Raises ValidationError."""
    if kind in ("person", "timer"):
        return FoeSpec(name=name)
    boss = kind == "foe" and any("boss" in meaning.traits for meaning in all_meanings(name))
    return FoeSpec(name=name, boss=boss, icon=target_icon(name, kind, boss))


def has_numbers(foe: FoeSpec) -> bool:
    return bool(
        foe.model_dump(include={"health", "attack", "die", "damage", "powers"}, exclude_defaults=True)
    )


def settle_own(own: Draft, kind: TargetKind, enders: Sequence[str]) -> None:
    """What this kind of thing can't have becomes words. A timer may end with one of the `enders`."""
    own.drop(*_NOT_FOR[kind])
    own.rename("hearts", "health", min(own.fields.get("hearts", 0) * HEART, MAX_AMOUNT))
    if kind == "task":
        own.rename("health", "effort")
    else:
        own.rename("effort", "health")
    own.rename("due", "rounds")
    own.rename("again", "repeats", own.fields.get("rounds", USUAL_ROUNDS))
    if own.fields.get("actions", 0) > MAX_ACTIONS:
        own.drop("actions")
    if not own.has("die", "damage"):
        own.drop("extra")
    wanted = set(map(word_key, own.fields.get("ends_with", "").split()))
    fitting = {name for name in enders if wanted and wanted <= set(map(word_key, name.split()))}
    if len(fitting) == 1:
        own.rename("ends_with", "ends_with", fitting.pop())
    else:
        own.drop("ends_with")


def spec_numbers(fields: Fields, is_exact: bool = False) -> Fields:
    """A foe's own fields, as its spec has them. The program writes a die bare, and `damage` with the word."""
    numbers = picked(fields, "health", "attack", "actions", "lore")
    if "effort" in fields:
        numbers["health"] = fields["effort"]
    if "boss" in fields:
        numbers["boss"] = True
    dice = fields.get("die") or fields.get("damage")
    if dice and "extra" in fields:
        dice = str(parse_expression(f"{dice}+{fields['extra']}"))
    die = next((die for die in FOE_DICE if dice == f"d{die}"), None)
    if is_exact and "damage" in fields:
        numbers |= {"die": die if die and "die" in fields else USUAL_DIE, "damage": fields["damage"]}
    elif dice:
        numbers |= {"die": die, "damage": None} if die else {"die": USUAL_DIE, "damage": dice}
    return numbers


def played_power(draft: Draft, kind: TargetKind, owner: Owner) -> Power | None:
    """None if it does nothing, or may as well say how the foe itself is: `дракон, спит`."""
    if kind == "timer":
        draft.drop(*TIMING)
        return power_of(draft, owner)
    power = power_of(draft, owner)
    inflicts = (
        kind == "task"
        or draft.has("at")
        or any(part.tokens.has("inflicts|gives") for part in draft.parts if part.fields)
    )
    plays = draft.has(*AMOUNTS, *TIMING, "cures", "cured", "save", "name") or (inflicts and power.condition)
    return power if plays and kind != "person" else None


def replaces(typed: Power, known: Power) -> bool:
    """A typed power takes the place of a known foe's that has its name, or gives the same condition."""
    is_a_namesake = bool(typed.name) and fold(typed.name) == fold(known.name)
    if typed.condition and known.condition:
        return is_a_namesake or fold(typed.condition.name) == fold(known.condition.name)
    return is_a_namesake


def given_by_name(named: FoeSpec, kind: TargetKind, own: Draft) -> Fields:
    """What its name brings that no clause has replaced."""
    if kind in ("person", "timer", "task"):
        usual: dict[str, Fields] = {"task": {"effort": named.health}, "timer": {"rounds": USUAL_ROUNDS}}
        return {} if own.has("effort", "rounds", "repeats") else usual.get(kind, {})
    given: Fields = {"health": named.health, "attack": named.attack}
    if not own.has("damage"):
        given["die"] = named.damage or f"d{named.die}"
    if named.actions != 1:
        given["actions"] = named.actions
    others = {"boss": named.boss, "powers": named.powers, "words": named.description}
    given |= {name: value for name, value in others.items() if value}
    return {name: value for name, value in given.items() if not own.has(name)}
