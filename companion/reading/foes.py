"""Foes, tasks and timers as a GM lists them: `3 скелета, змей 40 +4 к8; дыхание: все, ловкость или к10`."""

from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

from companion.model.basics.expression import parse_expression
from companion.model.basics.refusal import Refusal, refusing_invalid
from companion.model.basics.values import FOE_DICE, MAX_AMOUNT, MAX_TARGETS
from companion.model.rules.timers import TIMER_DIE
from companion.model.state.power import Power
from companion.model.state.scene import MAX_ACTIONS, FoeSpec
from companion.reading import clauses
from companion.reading.draft import Draft, Part, Read, end_of_words, in_order, next_clause, with_words
from companion.reading.heads import (
    Grammar,
    Head,
    clause_after,
    head_at,
    is_spelled_out,
    may_begin_a_thing,
    run_after,
)
from companion.reading.names import language_of, with_condition_named
from companion.reading.patterns import Fields, Match
from companion.reading.powers import OUTCOMES, TIMING, Owner, power_of
from companion.reading.search import fold
from companion.reading.things import all_meanings, is_declined, main_meanings, target_icon, word_key
from companion.reading.tokens import BREAKS, Line, scan

HEART = 10
USUAL_DIE = 6
# As dice, so that they wait for the party in a room that is being prepared.
USUAL_ROUNDS = f"d{TIMER_DIE}"
TargetKind = Literal["foe", "ally", "task", "person", "timer"]
Lookup = Callable[[str], FoeSpec | None]

_HEALTH = ("health", "hearts", "effort")
_FIGHTING = ("attack", "die", "damage", "extra", "actions", "boss", "ally", "weapon")
_TIMING = ("rounds", "repeats", "ends_with")
_NOT_FOR: dict[str, tuple[str, ...]] = {
    "task": (*_FIGHTING, *_TIMING),
    "person": (*_HEALTH, *_FIGHTING, *_TIMING),
    "timer": (*_HEALTH, *_FIGHTING, "count", "lore"),
}
# These are the foe's own, even in the middle of a power.
_ALWAYS_ITS_OWN = {"hidden", "boss", "ally", "kind", "health", "lore", "repeats", "ends_with"}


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
    line, place = scan(text), 0
    grammar = Grammar(clauses.TARGET_LEAD, (clauses.FOE, clauses.SOON, clauses.POWER), known)
    entries: list[_Entry] = []
    while (place := next_clause(line, place)) < len(line):
        may_begin = not entries or may_begin_a_thing(line, place)
        entry = _Entry(head_at(line, place, grammar), known) if may_begin else None
        if entry and (not entries or entries[-1].gives_way_to(entry, place)):
            entries.append(entry)
            place = entry.end
        else:
            place = entries[-1].read_clause(place)
    names = [*present, *(entry.head.name for entry in entries if entry.kind in ("foe", "task"))]
    with refusing_invalid():
        reads = [entry.result(names) for entry in entries]
    if sum(read.copies for read in reads if isinstance(read.copies, int)) > MAX_TARGETS:
        raise Refusal("invalid", place="", problem="too_long", limits={"max_length": MAX_TARGETS})
    return reads


class _Entry:
    """One thing of the line, which is made with its name and the numbers after that. `end` is where they end."""

    def __init__(self, head: Head, known: Lookup) -> None:
        self.head, self.line = head, head.line
        self.is_exact = is_spelled_out(head.line, head.start)
        self.base = None if self.is_exact else known(head.name)
        self.own = Draft(head.line)
        self.powers: list[Draft] = []
        self._is_in_a_power = False
        self.own.add_each(head.lead)
        self.own.keep(head.start, head.end, "name")
        if self._is_counted_in_brackets():
            self.own.parts.append(
                Part(
                    self.line,
                    head.end + 1,
                    head.end + 2,
                    "rule",
                    {"count": self.line.at(head.end + 1).tags["count"]},
                )
            )
            head = head._replace(end=head.end + 3)
        if self.kind == "timer" or self._soon(head.end):
            table = clauses.TIMER
        else:
            table = clauses.TASK_RUN if self.kind == "task" else clauses.FOE_RUN
        self.end = self.own.add_each(run_after(head, table, clauses.POWER))

    @property
    def kind(self) -> TargetKind:
        """What a label says, or else its numbers, or else its name."""
        own, words = self.own, self.head.words
        if own.has("kind"):
            kind: TargetKind = own.fields["kind"]
            return kind
        if own.has("ally") or (self.base and self.base.ally):
            return "ally"
        if own.has("rounds", "repeats") or words.at(0).has("timer"):
            return "timer"
        if own.has(*_FIGHTING) or self.is_exact:
            return "foe"
        if own.has("effort") or (not self.base and _is_work(words)):
            return "task"
        is_peaceful = self.line.part(self.head.start, self.head.end + 2).has("peaceful") and not (
            self.base or own.has(*_HEALTH) or self.powers
        )
        return "person" if is_peaceful else "foe"

    def _is_counted_in_brackets(self) -> bool:
        """`wolves (3)`, while `wolf (3)` has 3 health."""
        end = self.head.end
        is_plural = self.head.name.endswith(("ы", "и", "ые", "ие", "s")) and self.kind != "task"
        is_in_brackets = self.line.at(end).has("open") and self.line.at(end + 2).has("close")
        return (
            is_plural and is_in_brackets and self.line.at(end + 1).has("figure") and not self.own.has("count")
        )

    def _soon(self, place: int) -> Match | None:
        """The rounds that make it a timer, whatever follows them."""
        match = clauses.SOON.matches(self.line, place)[0]
        return match if match.phrases and self._may_be_a_timer() else None

    def _may_be_a_timer(self) -> bool:
        return not (self.own.has("kind", *_HEALTH, *_FIGHTING) or self.powers) and (
            not (self.base or self.head.names_a("foe"))
            or self.line.at(next_clause(self.line, self.head.end)).has("after")
        )

    def _own_clause(self, place: int) -> Match | None:
        if self.kind == "timer":
            return clauses.TIMER.clause(self.line, place)
        return self._soon(place) or (clauses.TASK if self.kind == "task" else clauses.FOE).clause(
            self.line, place
        )

    def gives_way_to(self, other: "_Entry", place: int) -> bool:
        """Whether there is evidence that the `other`, which would begin at `place`, is a thing of its own."""
        head, line = other.head, self.line
        if self.is_exact or other.is_exact:
            return other.is_exact
        clause = self._own_clause(place) or clauses.POWER.clause(line, place)
        if head.lead.fields.keys() & {"kind", "ally", "boss"} and head.is_a_name:
            return True
        if head.lead.fields.keys() & {"health", "repeats"}:
            return False
        if clause and not clause.fields.keys() & {"name", "weapon"} and clause.end >= head.end:
            return False
        is_cut_short = other.end == head.end and not (
            line.at(head.end).has(f"{BREAKS}|with") or other._is_followed_by_a_rule()
        )
        if not head.is_a_name or is_cut_short:
            return False
        following = clause_after(line, other.end, clauses.FOE)
        numbers = other.own.fields | (following.fields if following else {})
        is_set_apart = line.at(other.end).has("colon|dash|open")
        has_health = other.own.has(*_HEALTH) or bool(
            numbers.keys() & set(_HEALTH) and (is_set_apart or self.own.has(*_HEALTH))
        )
        is_due = (
            line.at(other.end).has("colon|dash")
            and line.at(other.end + 1).has("after|timer")
            and other._soon(other.end + 1)
        )
        if (
            has_health
            or is_due
            or line.at(place - 1).has("row")
            or (other.kind == "timer" and not line.at(head.end).has("each|often"))
            or other.own.has("ally")
        ):
            return True
        if other.end == head.end and line.at(head.end).has("colon") and "attack" not in numbers:
            return False
        if (
            self._is_a_proper_name()
            and not other.own.has("count")
            and line.at(place).text.islower()
            and line.at(place - 1).has("comma")
        ):
            return False
        if head.is_known or head.names_a("foe", "task") or other.kind == "person":
            is_about_it = (
                self._is_a_bare_name()
                and "count" not in numbers
                and (
                    numbers.keys() & set(_HEALTH) or other.kind == "person" or line.at(place - 1).text == "."
                )
            )
            is_declined_noun = (
                not other.own.has("count") and len(head.words) == 1 and _is_an_object(head.words.text)
            )
            return not (
                (head.words.has("limb|sort") and len(head.words) <= 2) or is_about_it or is_declined_noun
            )
        if self.own.has(*_HEALTH) or self.powers or head.words.has("limb|item|sort"):
            return False
        is_listed = not self.own.has(*_FIGHTING) and not any(
            part.is_marked and not part.tokens.at(0).depth for part in self.own.parts
        )
        has_numbers = other.own.has("count", "attack")
        return has_numbers or (is_listed and other.end == head.end and not following and len(head.words) <= 3)

    def _is_followed_by_a_rule(self) -> bool:
        return bool(clauses.POWER.clause(self.line, self.end))

    def _is_a_proper_name(self) -> bool:
        last = self.line.at(self.head.end - 1)
        is_proper = last.text.istitle() and not (last.has("foe") or self.base or self.kind == "task")
        return is_proper and self.own.fields.keys() <= {"kind", "ally", "boss"}

    def _is_a_bare_name(self) -> bool:
        """As «Грок» is in `Грок, вождь орков, 30 хп`."""
        return not (self.own.fields or self.base or self.head.names_a("foe", "task"))

    def read_clause(self, place: int) -> int:
        """Returns where it ends."""
        line = self.line
        is_apart = line.at(place - 1).has("semicolon")
        if self.is_exact and is_apart:
            self._begin_a_power()
            return self.powers[-1].read(clauses.POWER_ALONE, place, line.next_place("semicolon", place))
        self._is_in_a_power &= not is_apart or self._goes_on_with_its_power(place)
        own, rule = self._own_clause(place), clauses.POWER.clause(line, place)
        if own and self._is_its_own(own, rule, is_apart):
            return self.own.add(own)
        if rule and rule.fields.keys() - {"said"}:
            has_said_more = self._is_in_a_power and not self.powers[-1].fields.keys() <= set(TIMING)
            is_another = "name" in rule.fields and has_said_more and self.kind != "timer"
            if is_another or not self._is_in_a_power:
                self._begin_a_power()
            return self.powers[-1].add(rule)
        if rule:
            return self._holder_of_words(place).add(rule)
        return self._keep_words(place)

    def _goes_on_with_its_power(self, place: int) -> bool:
        """Stat blocks end a power's name with a full stop, and a timer has only one power."""
        return self.kind == "timer" or self.line.at(place).has("or|half|success")

    def _is_its_own(self, own: Match, rule: Match | None, is_apart: bool) -> bool:
        fields = own.fields.keys()
        if fields & _ALWAYS_ITS_OWN and (not rule or own.end >= rule.end or "repeats" in fields):
            return True
        if self._is_in_a_power:
            is_titled = self.powers[-1].has("name", *TIMING) or not self.powers[-1].fields
            return not (rule or is_titled) and bool(fields)
        if not (rule and rule.fields.keys() - {"said"}):
            return True
        if "weapon" in fields and "attack" not in fields:
            more = clause_after(self.line, own.end, clauses.POWER)
            if (rule.end > own.end and rule.fields.keys() & {"at", "save"}) or (
                more and more.fields.keys() & {"at", "half", "halved", "every"}
            ):
                return False
        if fields & {"die", "damage"} and self.own.has("die", "damage"):
            # A second attack is words, unless it is set apart as a power or says more than its dice.
            return not is_apart and rule.end <= own.end
        return own.end >= rule.end or (bool(fields & {"die", "damage", "attack"}) and "at" not in rule.fields)

    def _begin_a_power(self) -> None:
        self.powers.append(Draft(self.line))
        self._is_in_a_power = True

    def _holder_of_words(self, place: int) -> Draft:
        """Words are a power's if it has a name, or if they go on from one of its clauses."""
        goes_on = not self.line.at(place - 1).has("comma")
        if self._is_in_a_power and (goes_on or self.powers[-1].has("name", *TIMING)):
            return self.powers[-1]
        if self.kind == "timer":
            if not self.powers:
                self._begin_a_power()
            return self.powers[-1]
        return self.own

    def _keep_words(self, place: int) -> int:
        """Words that say when, as «при смерти:» does, go with the power that follows them."""
        line = self.line
        end = end_of_words(line, place)
        leads_in = line.at(end).has("colon|dash") or line.at(place).has("if")
        following = clause_after(line, end, clauses.POWER) if leads_in else None
        if (
            following
            and following.fields.keys() & {"at", "save", "damage"}
            and not line.part(place, end).has("resists")
        ):
            if not self._is_in_a_power or (
                line.at(place - 1).has("comma") and self.powers[-1].has(*OUTCOMES, "dice")
            ):
                self._begin_a_power()
            return self.powers[-1].keep(place, end)
        if line.at(end).has("colon") and not line.at(end + 1).has(BREAKS):
            end = end_of_words(line, end + 1)
        # «Иммунитет: огонь, яд» poisons nobody.
        while (
            line.part(place, end).has("resists")
            and line.at(end).has("comma")
            and line.at(end + 1).has("type|state")
            and line.at(end + 2).has(BREAKS)
        ):
            end = end_of_words(line, end + 1)
        return self._holder_of_words(place).keep(place, end)

    def result(self, names: Sequence[str]) -> Read[Opponent]:
        """`names` are those that a timer may end with. Raises ValidationError."""
        kind, own = self.kind, self.own
        self._settle(kind, names)
        base = self.base if kind in ("foe", "ally") else None
        spec = (base or self._named(kind)).but(**spec_numbers(own.fields, self.is_exact), ally=kind == "ally")
        hidden = own.has("hidden") or (self.head.words.at(0).has("hiding") and not self.is_exact)
        powers = self._powers(spec, kind, hidden)
        replaced = {fold(power.name) for power in powers if power.name}
        kept = [power for power in spec.powers if fold(power.name) not in replaced]
        words = ", ".join(filter(None, [own.fields.get("weapon"), own.text()]))
        description = with_words(spec.description, words)
        timing = {name: value for name, value in own.fields.items() if name in _TIMING}
        if "repeats" in timing:
            timing.setdefault("rounds", timing["repeats"])
        opponent = Opponent(
            spec.but(powers=(*kept, *powers), description=description), kind, hidden, **timing
        )
        given = _given(opponent, own, kept, base)
        return Read(
            opponent, in_order(own, *self.powers), own.fields.get("count", 1), given, base is not None
        )

    def _settle(self, kind: TargetKind, names: Sequence[str]) -> None:
        own = self.own
        own.drop(*_NOT_FOR.get(kind, _TIMING))
        if own.has("hearts"):
            own.rename("hearts", "health", min(own.fields["hearts"] * HEART, MAX_AMOUNT))
        own.rename(*(("health", "effort") if kind == "task" else ("effort", "health")))
        if not self.is_exact:
            own.drop_later("die", "damage")
        if own.fields.get("actions", 0) > MAX_ACTIONS:
            own.drop("actions")
        if not own.has("die", "damage"):
            own.drop("extra")
        if own.has("repeats") and isinstance(own.fields["repeats"], str) and own.fields["repeats"].isalpha():
            own.rename("repeats", "repeats", own.fields.get("rounds", USUAL_ROUNDS))
        if own.has("ends_with"):
            wanted = set(map(word_key, own.fields["ends_with"].split()))
            fitting = {name for name in names if wanted <= set(map(word_key, name.split()))}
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
        """One that has no name and does nothing is words about the foe."""
        powers = []
        for draft in list(self.powers):
            is_a_bare_state = draft.fields.keys() == {"state"} and not draft.part_with("state").tokens.has(
                "verb"
            )
            power = power_of(draft, Owner(spec.name, health=None if kind == "timer" else spec.health))
            is_idle = not draft.has(*OUTCOMES, *TIMING, "save", "name") or (
                is_a_bare_state and kind != "task"
            )
            if kind == "person" or (is_idle and not self.is_exact and kind != "timer"):
                draft.drop(*draft.fields)
                self.own.parts += draft.parts
                self.powers.remove(draft)
            elif (kind == "task" and not self.is_exact) or (kind == "timer" and not hidden):
                # A hidden timer's name must not appear on a hero's sheet.
                powers.append(with_condition_named(power, spec.name))
            else:
                powers.append(power)
        return powers


def spec_numbers(fields: Fields, is_exact: bool = False) -> Fields:
    """A foe's own fields, as its spec has them. The program writes a die bare, and `damage` with the word."""
    numbers = {name: fields[name] for name in ("health", "attack", "actions", "lore") if name in fields}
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


def _given(opponent: Opponent, own: Draft, powers: list[Power], base: FoeSpec | None) -> Fields:
    spec = opponent.spec
    usual: dict[str, Fields] = {
        "task": {"effort": spec.health},
        "timer": {"rounds": opponent.rounds},
        "person": {},
    }
    fighting = {"health": spec.health, "attack": spec.attack, "die": spec.damage or f"d{spec.die}"}
    fighting |= {"boss": spec.boss, "actions": spec.actions if spec.actions != 1 else None, "powers": powers}
    fighting["words"] = base.description if base else ""
    fields = usual.get(opponent.kind, fighting) | {"hidden": opponent.hidden}
    typed = own.fields.keys() | ({"die"} if own.has("damage") else set())
    return {
        name: value for name, value in fields.items() if name not in typed and (value or name == "attack")
    }


def _is_work(name: Line) -> bool:
    """A verb and its object, as «потушить пожар» or "pick the lock", or a thing such as a door."""
    first = name.at(int(name.at(0).has("not")))
    if first.has("work") and (len(name) > 1 or not first.text.isascii()):
        return True
    if name.has("trap"):
        return True
    if any("disguised" in meaning.traits for meaning in all_meanings(name.text)):
        return False
    kinds = [meaning.kind for meaning in main_meanings(name.text) if meaning.kind in ("foe", "task")]
    return kinds[:1] == ["task"]


def _is_an_object(word: str) -> bool:
    """«Боится огня, волков»: a plural may be a list's own name, but not this."""
    return is_declined(word) and not word.endswith(("ы", "и"))
