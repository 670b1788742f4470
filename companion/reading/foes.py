"""Foes, tasks and timers as a GM lists them: `3 скелета, змей 40 +4 к8; дыхание: все, ловкость или к10`."""

from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple, Self

from companion.model.basics.expression import parse_expression
from companion.model.basics.refusal import Refusal, refusing_invalid
from companion.model.basics.values import FOE_DICE, MAX_AMOUNT, MAX_TARGETS
from companion.model.rules.timers import TIMER_DIE
from companion.model.state.power import Power
from companion.model.state.scene import MAX_ACTIONS, FoeSpec
from companion.reading.draft import Draft, Read, end_of_words, in_order, with_words
from companion.reading.entries import Entry
from companion.reading.names import language_of, with_condition_named
from companion.reading.patterns import Fields, Match, picked, table
from companion.reading.powers import OUTCOMES, TIMING, Owner, power_of
from companion.reading.search import fold
from companion.reading.things import all_meanings, is_declined, main_meanings, target_icon, word_key
from companion.reading.tokens import Line

HEART = 10
USUAL_DIE = 6
# As dice, so that they wait for the party in a room that is being prepared.
USUAL_ROUNDS = f"d{TIMER_DIE}"
TargetKind = Literal["foe", "ally", "task", "person", "timer"]
Lookup = Callable[[str], FoeSpec | None]

_HEALTH = ("health", "hearts", "effort")
_FIGHTING = ("attack", "die", "damage", "extra", "actions", "boss", "ally", "weapon")
_OF_A_TIMER = ("rounds", "due", "repeats", "again", "ends_with")
_NOT_FOR = {
    "foe": _OF_A_TIMER,
    "ally": _OF_A_TIMER,
    "task": (*_FIGHTING, *_OF_A_TIMER),
    "person": (*_HEALTH, *_FIGHTING, *_OF_A_TIMER),
    "timer": (*_HEALTH, *_FIGHTING, "count", "lore"),
}
# These are the thing's own, even in the middle of a power.
_ALWAYS_ITS_OWN = ("hidden", "boss", "ally", "kind", "health", "lore", "repeats", "again", "ends_with")


class Opponent(NamedTuple):
    """The spec's health is a task's effort. The rest is a timer's, and `ends_with` is a name."""

    spec: FoeSpec
    kind: TargetKind = "foe"
    hidden: bool = False
    rounds: int | str = USUAL_ROUNDS
    repeats: int | str | None = None
    ends_with: str | None = None


def read_foes(
    text: str, known: Lookup = lambda _name: None, present: Sequence[str] = ()
) -> list[Read[Opponent]]:
    """`known` gives the entry for a name, and `present` names the foes and tasks that the scene has.

    Raises Refusal for a line past the limits.

    >>> [(one.spec.spec.name, one.copies, one.spec.kind) for one in read_foes("3 орка и дверь 15")]
    [('Орк', 3, 'foe'), ('Дверь', 1, 'task')]
    """
    entries = _Target.all_in(text, known)
    names = [*present, *(entry.head.name for entry in entries if entry.kind in ("foe", "task"))]
    with refusing_invalid():
        reads = [entry.result(names) for entry in entries]
    if sum(read.copies for read in reads if isinstance(read.copies, int)) > MAX_TARGETS:
        raise Refusal("invalid", place="", problem="too_long", limits={"max_length": MAX_TARGETS})
    return reads


class _Target(Entry[FoeSpec]):
    subject = "target"
    # The power that the next clause goes on with.
    _power: Draft | None = None

    @property
    def kind(self) -> TargetKind:
        """What a label says, or else its numbers, or else its name."""
        own = self.own
        if own.has("kind"):
            kind: TargetKind = own.fields["kind"]
            return kind
        if own.has("ally") or (self.base and self.base.ally):
            return "ally"
        if own.has(*_OF_A_TIMER) or self.words.at(0).has("timer"):
            return "timer"
        if own.has(*_FIGHTING) or self.is_exact:
            return "foe"
        if own.has("effort") or (not self.base and _is_work(self.words)):
            return "task"
        is_peaceful = self.line.part(self.head.start, self.head.end + 2).has("peaceful")
        return "person" if is_peaceful and not (self.base or own.has(*_HEALTH) or self.powers) else "foe"

    def table_at(self, place: int) -> str:
        soon = table("soon").matches(self.line, place)[0]
        is_undecided = not (self.own.has("kind", *_HEALTH, *_FIGHTING) or self.powers)
        is_due = soon.has("due") or (soon.fields and not (self.base or self.words.has("foe")))
        if self.kind == "timer" or (is_undecided and is_due):
            return "timer"
        return "task" if self.kind == "task" else "foe"

    def is_a_rule_of(self, last: Self) -> bool:
        clause = last.clause_at(self.start)
        is_a_rule = clause and clause.end >= self.head.end and not clause.has("name", "weapon")
        return bool(is_a_rule) or self.head.lead.has("health", "repeats")

    def has_numbers_apart_from(self, last: Self) -> bool:
        """After a foe with stated health, an unknown name needs health of its own."""
        rule = self.next_rule()
        is_set_apart = self.line.at(self.end).has("colon|dash|open")
        says_its_own = rule and (rule.has("due", *_HEALTH) or rule.fields.get("kind") == "timer")
        if says_its_own and (is_set_apart or last.own.has(*_HEALTH)):
            return True
        if self.own.has(*_HEALTH, "ally", "due", "rounds"):
            return True
        is_an_attack = self.words.has("limb|item|sort") or last.own.has(*_HEALTH) or last.powers
        return (
            self.own.has("count") or (self.own.has("attack") and self.own.has("die"))
        ) and not is_an_attack

    def has_a_known_noun(self) -> bool:
        is_known = any(
            one.kind in ("foe", "task") and "boss" not in one.traits for one in main_meanings(self.head.name)
        )
        return (is_known or self.kind == "person") and not (
            self.words.has("limb|sort") and len(self.words) <= 2
        )

    def is_about(self, last: Self) -> bool:
        """`Грок, вождь орков, 30 хп`; «боится огня, волков»; and `змеи: к4`, which names a power."""
        if self.own.has("count"):
            return False
        rule, joint = self.next_rule(), self.line.at(self.start - 1)
        is_a_title = self.line.at(self.head.end).has("colon") and not (rule and rule.has("attack", *_HEALTH))
        is_an_object = len(self.words) == 1 and is_declined(self.words.text) and not self.words.has("plural")
        is_unknown = not (last.base or last.words.at(len(last.words) - 1).has("foe") or last.kind == "task")
        is_a_proper_name = (
            last.words.at(len(last.words) - 1).text.istitle() and self.words.at(0).text.islower()
        )
        shares_its_numbers = (rule and rule.has(*_HEALTH)) or self.kind == "person" or joint.text == "."
        is_its_calling = (
            is_unknown and last.is_only_a_name() and not last.own.has("count") and not joint.has("and")
        )
        return is_a_title or is_an_object or bool(is_its_calling and (is_a_proper_name or shares_its_numbers))

    def read_clause(self, place: int) -> int:
        line = self.line
        is_apart = line.at(place - 1).has("semicolon")
        if self.is_exact and is_apart:
            return self._new_power().read(table("power alone"), place, line.next_place("semicolon", place))
        if is_apart and self.kind != "timer" and not line.at(place).has("or|half|success"):
            self._power = None
        own, rule = table(self.table_at(place)).clause(line, place), table("power").clause(line, place)
        if own and self._is_its_own(own, rule, place):
            return self.own.add(own)
        if rule and self._is_only_a_name_with_numbers(rule, place):
            rule = None
        if rule and rule.fields.keys() - {"said"}:
            return self._power_for(rule, place).add(rule)
        # Words are a power's if it has a name, or if they go on from one of its clauses.
        goes_on = self._power and (self._power.has("name", *TIMING) or not line.at(place - 1).has("comma"))
        draft = self._power if self._power and goes_on else self.own
        return draft.add(rule) if rule else draft.keep(place, end_of_words(line, place))

    def _is_its_own(self, own: Match, rule: Match | None, place: int) -> bool:
        is_longer = bool(rule and rule.end > own.end)
        if rule and is_longer and rule.has("at", "save", *TIMING) and not own.has("repeats"):
            return False
        if own.has(*_ALWAYS_ITS_OWN):
            return True
        if self.own.lead_in(place) or (self._power and (rule or self._power.has("name", *TIMING))):
            return False
        # A second attack is words, unless it is set apart as a power or says more than its dice.
        is_second = own.has("die", "damage") and self.own.has("die", "damage")
        return not (is_second and rule and (is_longer or self.line.at(place - 1).has("semicolon")))

    def _is_only_a_name_with_numbers(self, rule: Match, place: int) -> bool:
        """With no colon after it and no semicolon before, a name needs more than that to make a power."""
        is_set_apart = self.line.at(rule.end).has("colon|dash|open") or self.line.at(place - 1).has(
            "semicolon|colon"
        )
        says_more = rule.has("at", "save", "heal", "rounds", "cured", *TIMING) or (
            self.kind in ("task", "timer") and rule.has("dice", "damage")
        )
        return rule.has("name") and not (
            is_set_apart or says_more or (self._power and not self._power.has("name"))
        )

    def _new_power(self) -> Draft:
        self._power = Draft(self.line)
        self.powers.append(self._power)
        return self._power

    def _power_for(self, rule: Match, place: int) -> Draft:
        """Words that say when, as «при смерти:» does, go with the power that follows them."""
        lead_in = self.own.lead_in(place)
        has_said_more = self._power and not self._power.fields.keys() <= set(TIMING) and self.kind != "timer"
        if self._power and not (has_said_more and (lead_in or rule.has("name"))):
            return self._power
        power = self._new_power()
        if lead_in:
            self.own.parts.remove(lead_in)
            power.parts.append(lead_in)
        return power

    def result(self, names: Sequence[str]) -> Read[Opponent]:
        """`names` are those that a timer may end with. Raises ValidationError."""
        kind, own = self.kind, self.own
        self._settle(kind, names)
        base = self.base if kind in ("foe", "ally") else None
        named = base or self._named(kind)
        spec = named.but(**spec_numbers(own.fields, self.is_exact), ally=kind == "ally")
        hidden = own.has("hidden") or self.words.at(0).has("hiding")
        powers = self._powers(spec, kind, hidden)
        replaced = {fold(power.name) for power in powers if power.name}
        kept = [power for power in spec.powers if fold(power.name) not in replaced]
        words = ", ".join(filter(None, [*(part.fields.get("weapon") for part in own.parts), own.text()]))
        spec = spec.but(powers=(*kept, *powers), description=with_words(spec.description, words))
        timing = picked(own.fields, "rounds", "repeats", "ends_with")
        timing.setdefault("rounds", timing.get("repeats", USUAL_ROUNDS))
        given = _given(named.but(powers=tuple(kept)), kind, own) | (
            {"hidden": True} if hidden and not own.has("hidden") else {}
        )
        return Read(
            Opponent(spec, kind, hidden, **timing),
            in_order(own, *self.powers),
            own.fields.get("count", 1),
            given,
            bool(base),
        )

    def _settle(self, kind: TargetKind, names: Sequence[str]) -> None:
        own = self.own
        own.drop(*_NOT_FOR[kind])
        own.rename("hearts", "health", min(own.fields.get("hearts", 0) * HEART, MAX_AMOUNT))
        own.rename(*(("health", "effort") if kind == "task" else ("effort", "health")))
        own.rename("due", "rounds")
        own.rename("again", "repeats", own.fields.get("rounds", USUAL_ROUNDS))
        if not self.is_exact:
            own.drop_later("die", "damage")
        if own.fields.get("actions", 0) > MAX_ACTIONS:
            own.drop("actions")
        if not own.has("die", "damage"):
            own.drop("extra")
        wanted = set(map(word_key, own.fields.get("ends_with", "").split()))
        fitting = {name for name in names if wanted and wanted <= set(map(word_key, name.split()))}
        if len(fitting) == 1:
            own.rename("ends_with", "ends_with", fitting.pop())
        else:
            own.drop("ends_with")

    def _named(self, kind: TargetKind) -> FoeSpec:
        name = self.head.name or {"ru": "Таймер", "en": "Timer"}[language_of(self.line.source)]
        if self.is_exact or kind in ("person", "timer"):
            return FoeSpec(name=name)
        boss = kind == "foe" and any("boss" in meaning.traits for meaning in all_meanings(name))
        return FoeSpec(name=name, boss=boss, icon=target_icon(name, kind, boss))

    def _powers(self, spec: FoeSpec, kind: TargetKind, hidden: bool) -> list[Power]:
        """One that has no name and does nothing, or only names a state as in `паук, яд`, is words."""
        if kind == "timer":
            # A timer has no words but its power's.
            for part in [part for part in self.own.parts if part.role in ("words", "aside", "said")]:
                self.own.parts.remove(part)
                (self.powers[0] if self.powers else self._new_power()).parts.append(part)
        powers = []
        for draft in list(self.powers):
            is_a_bare_state = draft.fields.keys() == {"state"} and not draft.part_with("state").tokens.has(
                "verb"
            )
            if kind == "timer":
                draft.drop(*TIMING)
            if not (self.base or self.own.has("health", "effort")):
                draft.drop("at_half")
            power = power_of(draft, Owner(spec.name, health=None if kind == "timer" else spec.health))
            is_idle = not draft.has(*OUTCOMES, *TIMING, "save", "name") or (
                is_a_bare_state and kind != "task"
            )
            if kind == "person" or (is_idle and kind != "timer" and not self.is_exact):
                draft.drop(*draft.fields)
                self.own.parts += draft.parts
                self.powers.remove(draft)
                continue
            # A hidden timer's name must not appear on a hero's sheet.
            lends_its_name = not self.is_exact and (kind == "task" or (kind == "timer" and not hidden))
            powers.append(with_condition_named(power, spec.name) if lends_its_name else power)
        return powers


def spec_numbers(fields: Fields, is_exact: bool = False) -> Fields:
    """A foe's own fields, as its spec has them. The program writes a die bare, and `damage` with the word."""
    numbers = picked(fields, "health", "attack", "actions", "lore")
    numbers |= {"health": fields["effort"]} if "effort" in fields else {}
    numbers |= {"boss": True} if "boss" in fields else {}
    dice = fields.get("die") or fields.get("damage")
    if dice and "extra" in fields:
        dice = str(parse_expression(f"{dice}+{fields['extra']}"))
    die = next((die for die in FOE_DICE if dice == f"d{die}"), None)
    if is_exact and "damage" in fields:
        return numbers | {"die": die if die and "die" in fields else USUAL_DIE, "damage": fields["damage"]}
    if dice:
        numbers |= {"die": die, "damage": None} if die else {"die": USUAL_DIE, "damage": dice}
    return numbers


def _given(named: FoeSpec, kind: TargetKind, own: Draft) -> Fields:
    """What its name brings that no clause has replaced."""
    if kind in ("person", "timer", "task"):
        usual: dict[str, Fields] = {"task": {"effort": named.health}, "timer": {"rounds": USUAL_ROUNDS}}
        return {} if own.has("effort", "rounds", "repeats") else usual.get(kind, {})
    given: Fields = {"health": named.health, "attack": named.attack, "die": named.damage or f"d{named.die}"}
    others = {"boss": named.boss, "powers": named.powers, "words": named.description}
    given |= {name: value for name, value in others.items() if value}
    given |= {"actions": named.actions} if named.actions != 1 else {}
    return {
        name: value for name, value in given.items() if not own.has(name, "damage" if name == "die" else name)
    }


def _is_work(name: Line) -> bool:
    """A verb and its object, as «потушить пожар» or "pick the lock", or a thing such as a door."""
    first = name.at(int(name.at(0).has("not")))
    if name.has("trap") or (first.has("work") and (len(name) > 1 or not first.text.isascii())):
        return True
    if any("disguised" in meaning.traits for meaning in all_meanings(name.text)):
        return False
    kinds = [meaning.kind for meaning in main_meanings(name.text) if meaning.kind in ("foe", "task")]
    return kinds[:1] == ["task"]
