"""Foes, tasks and timers as a GM lists them: `3 скелета, змей 40 +4 к8; дыхание: все, ловкость или к10`."""

from collections.abc import Callable, Sequence
from typing import Self

from companion.model.basics.refusal import Refusal, refusing_invalid
from companion.model.basics.values import MAX_TARGETS
from companion.model.state.power import Power
from companion.model.state.scene import FoeSpec
from companion.reading import foe_rules
from companion.reading.draft import Draft, Read, end_of_words, in_order, with_words
from companion.reading.entries import Entry
from companion.reading.foe_rules import FIGHTING, HEALTH, OF_A_TIMER, USUAL_ROUNDS, Opponent, TargetKind
from companion.reading.names import language_of, with_condition_named
from companion.reading.patterns import Match, picked, table
from companion.reading.powers import TIMING, Owner, power_of
from companion.reading.things import is_declined, main_meanings

Lookup = Callable[[str], FoeSpec | None]
_NAMELESS_TIMER = {"ru": "Таймер", "en": "Timer"}
# These are the thing's own, even in the middle of a power.
_ALWAYS_ITS_OWN = ("hidden", "boss", "ally", "kind", "health", "lore", "repeats", "again", "ends_with")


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
        if own.has("ally") or self.words.at(0).has("hired") or (self.base and self.base.ally):
            return "ally"
        if own.has(*OF_A_TIMER) or self.words.at(0).has("timer"):
            return "timer"
        if own.has(*FIGHTING) or self.is_exact:
            return "foe"
        if own.has("effort") or (not self.base and foe_rules.is_work(self.words)):
            return "task"
        # The word may follow the name and a comma: «Фома, торговец».
        is_peaceful = self.words.has("peaceful") or self.line.at(self.head.end + 1).has("peaceful")
        return "person" if is_peaceful and not (self.base or own.has(*HEALTH) or self.powers) else "foe"

    def table_at(self, place: int) -> str:
        soon = table("soon").matches(self.line, place)[0]
        is_undecided = not (self.own.has("kind", *HEALTH, *FIGHTING) or self.powers)
        is_due = soon.has("due") or (soon.fields and not (self.base or self.words.has("foe")))
        if self.kind == "timer" or (is_undecided and is_due):
            return "timer"
        return "task" if self.kind == "task" else "foe"

    # Whether it is a thing of its own

    def is_a_rule_of(self, last: Self) -> bool:
        clause = last.clause_at(self.start)
        is_a_rule = clause and clause.end >= self.head.end and not clause.has("name", "weapon")
        return bool(is_a_rule) or self.head.lead.has("health", "repeats")

    def has_numbers_apart_from(self, last: Self) -> bool:
        """After a foe with stated health, an unknown name needs health of its own."""
        own, rule = self.own, self.next_rule()
        # In another game's stat block, "Save F2" or "Treasure 3" is one more of its numbers.
        is_in_a_stat_block = any(part.tokens.has("foreign") for part in last.own.parts)
        is_a_word_and_a_number = self.end == self.head.end + 1 and self.start == self.head.start
        if is_in_a_stat_block and is_a_word_and_a_number and self.joint.has("comma"):
            return False
        says_what_it_is = rule and (rule.has("due", *HEALTH) or rule.fields.get("kind") == "timer")
        is_not_the_lasts = self.line.at(self.end).has("colon|dash|open") or last.own.has(*HEALTH)
        if own.has(*HEALTH, "ally", "due", "rounds") or (says_what_it_is and is_not_the_lasts):
            return True
        if self.words.has("limb|item|sort") or last.own.has(*HEALTH) or last.powers:
            return False
        return own.has("count") or (own.has("attack") and own.has("die"))

    def has_a_known_noun(self) -> bool:
        """A tentacle or "undead" is as likely a word about the foe before it."""
        if self.words.has("limb|sort") and len(self.words) <= 2:
            return False
        meanings = (one for one in main_meanings(self.head.name) if "boss" not in one.traits)
        return self.kind == "person" or any(one.kind in ("foe", "task") for one in meanings)

    def is_about(self, last: Self) -> bool:
        """`змеи: к4` names a power, and «боится огня, волков» names no wolves that are here."""
        if self.own.has("count"):
            return False
        rule = self.next_rule()
        is_a_title = self.line.at(self.head.end).has("colon") and not (rule and rule.has("attack", *HEALTH))
        is_an_object = len(self.words) == 1 and is_declined(self.words.text) and not self.words.has("plural")
        # A stat block begins so: "Grease Ooze. Large ooze, unaligned."
        is_its_size = self.words.at(0).has("size|huge") and self.joint.text == "." and last.is_only_a_name()
        return is_a_title or is_an_object or is_its_size or self._is_the_calling_of(last)

    def _is_the_calling_of(self, last: Self) -> bool:
        """As in `Грок, вождь орков, 30 хп`."""
        name, rule = self.line.at(last.head.end - 1), self.next_rule()
        is_known = last.base or name.has("foe") or last.kind == "task"
        if is_known or not last.is_only_a_name() or last.own.has("count") or self.joint.has("and"):
            return False
        is_a_proper_name = name.text.istitle() and self.words.at(0).text.islower()
        has_one_health = bool(rule and rule.has(*HEALTH))
        return is_a_proper_name or has_one_health or self.kind == "person" or self.joint.text == "."

    # Whose each clause is

    def read_clause(self, place: int) -> int:
        line, joint = self.line, self.line.at(place - 1)
        if self.is_exact and joint.has("semicolon"):
            return self._new_power().read(table("power alone"), place, line.next_place("semicolon", place))
        if joint.has("semicolon") and self.kind != "timer" and not line.at(place).has("or|half|success"):
            self._power = None
        own, rule = table(self.table_at(place)).clause(line, place), table("power").clause(line, place)
        if own and self._is_its_own(own, rule, place):
            return self.own.add(own)
        if rule and rule.has("name") and not self._names_a_power(rule, place):
            rule = None
        if rule and rule.fields.keys() - {"said"}:
            return self._power_for(rule, place).add(rule)
        # Words are a power's if it has a name, or if they go on from one of its clauses.
        draft = self.own
        if self._power and (self._power.has("name", *TIMING) or not joint.has("comma")):
            draft = self._power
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

    def _names_a_power(self, rule: Match, place: int) -> bool:
        """Unless punctuation sets it apart, a foe's power needs more than a name and a number."""
        before, after = self.line.at(place - 1), self.line.at(rule.end)
        is_set_apart = before.has("semicolon|colon") or after.has("colon|dash|open")
        is_a_traps = self.kind in ("task", "timer") and rule.has("dice", "damage")
        goes_on = bool(self._power and not self._power.has("name"))
        return (
            is_set_apart
            or is_a_traps
            or goes_on
            or rule.has("at", "save", "heal", "rounds", "cured", *TIMING)
        )

    def _new_power(self) -> Draft:
        self._power = Draft(self.line)
        self.powers.append(self._power)
        return self._power

    def _power_for(self, rule: Match, place: int) -> Draft:
        """Words that say when, as «при смерти:» does, go with the power that follows them."""
        lead_in = self.own.lead_in(place)
        if self._power:
            has_only_begun = self._power.fields.keys() <= set(TIMING)
            if has_only_begun or self.kind == "timer" or not (lead_in or rule.has("name")):
                return self._power
        power = self._new_power()
        power.take_from(self.own, [lead_in] if lead_in else [])
        return power

    # What it makes

    def result(self, enders: Sequence[str]) -> Read[Opponent]:
        """A timer may end with one of the `enders`. Raises ValidationError."""
        kind, own = self.kind, self.own
        if not self.is_exact:
            own.drop_later("die", "damage")
        foe_rules.settle_own(own, kind, enders)
        name = self.head.name or _NAMELESS_TIMER[language_of(self.line.source)]
        base = self.base if kind in ("foe", "ally") else None
        named = FoeSpec(name=name) if self.is_exact else base or foe_rules.named_target(name, kind)
        spec = named.but(**foe_rules.spec_numbers(own.fields, self.is_exact), ally=kind == "ally")
        hidden = own.has("hidden") or self.words.at(0).has("hiding")

        powers = list(map(power_of, self.powers)) if self.is_exact else self._typed_powers(spec, kind, hidden)
        kept = tuple(old for old in spec.powers if not any(foe_rules.replaces(new, old) for new in powers))
        weapons = [part.fields["weapon"] for part in own.parts if "weapon" in part.fields]
        words = ", ".join(filter(None, [*weapons, own.text()]))
        spec = spec.but(powers=(*kept, *powers), description=with_words(spec.description, words))

        timing = picked(own.fields, "rounds", "repeats", "ends_with")
        timing.setdefault("rounds", timing.get("repeats", USUAL_ROUNDS))
        given = foe_rules.given_by_name(named.but(powers=kept), kind, own)
        if hidden and not own.has("hidden"):
            given["hidden"] = True
        opponent = Opponent(spec, kind, hidden, **timing)
        # A foe that was once added by its bare name still has only the default numbers.
        is_known = base is not None and foe_rules.has_numbers(base)
        return Read(opponent, in_order(own, *self.powers), own.fields.get("count", 1), given, is_known)

    def _typed_powers(self, spec: FoeSpec, kind: TargetKind, hidden: bool) -> list[Power]:
        """The clauses of one that does not play become words about the thing."""
        words = [part for part in self.own.parts if part.role in ("words", "aside", "said")]
        if kind == "timer" and words:
            # A timer has no description.
            (self.powers[0] if self.powers else self._new_power()).take_from(self.own, words)
        # A hidden timer's name must not appear on a hero's sheet.
        lends_its_name = kind == "task" or (kind == "timer" and not hidden)
        powers = []
        for draft in self.powers:
            if not (self.base or self.own.has("health", "effort")):
                draft.drop("at_half")
            owner = Owner(spec.name, health=None if kind == "timer" else spec.health)
            if power := foe_rules.played_power(draft, kind, owner):
                powers.append(with_condition_named(power, spec.name) if lends_its_name else power)
            else:
                draft.drop(*draft.fields)
                self.own.take_from(draft, draft.parts)
        return powers
