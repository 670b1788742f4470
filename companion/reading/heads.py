"""How a thing begins: a count or a label, its name, and the run of numbers after that."""

import re
from collections.abc import Callable
from typing import NamedTuple

from companion.reading.draft import next_clause
from companion.reading.forms import singular
from companion.reading.names import capitalised
from companion.reading.patterns import Match, Table, ends_a_clause
from companion.reading.things import is_declined, main_meanings
from companion.reading.tokens import BREAKS, NUMERIC, Line

_LONGEST_KNOWN_NAME = 40
_NEVER_IN_A_NAME = "verb|if|while|resists|not"
_BEGIN_A_NAME = "noun|adjective|work|money|item|type|state|heal|health|number|kind|spell|boss|ally"
_UNITS = "measure|time|round|charge|health|damage|action|use|piece|effort|heart"
# One word says each of these, so it may stand right after a name.
_FLAGS = {"hidden", "boss", "ally", "unknown", "kind"}
_SURE_NUMBERS = {"die", "dice", "damage", "health", "hearts", "effort", "count", "charges", "armor_class"}


class Grammar(NamedTuple):
    """The tables for what stands before a name, and for the clauses that may follow it."""

    lead: Table
    rules: tuple[Table, ...]
    is_known: Callable[[str], object]
    measures_are_names: bool = False


class Head(NamedTuple):
    """The name is from the token at `start` up to `end`."""

    line: Line
    lead: Match
    start: int
    end: int
    name: str
    is_known: bool

    @property
    def words(self) -> Line:
        return self.line.part(self.start, self.end)

    @property
    def is_a_name(self) -> bool:
        """Unlike «боится огня», "with a ruby", «очень злой» or "speed 30"."""
        first = self.line.at(self.start)
        if all(word.has("property") for word in self.words) and first.text.islower():
            return False
        if any(
            phrase.words and self.line.part(phrase.start, phrase.end).has("verb|if")
            for phrase in self.lead.phrases
        ):
            return False
        if self.is_known or first.has("quoted|compound"):
            return True
        is_capitalised = first.text[:1].isupper() and not first.has(
            f"{_NEVER_IN_A_NAME}|prep|filler|stat|foreign|or"
        )
        begins_as_one = first.has(_BEGIN_A_NAME) and not first.has(_NEVER_IN_A_NAME)
        has_a_noun = self.words.has("noun|work|money|item")
        return (is_capitalised or (begins_as_one and has_a_noun)) and not self.words.has("resists|foreign")

    def names_a(self, *kinds: str) -> bool:
        """Whether its main noun is known for one of these."""
        return any(one.kind in kinds and "boss" not in one.traits for one in main_meanings(self.name))


def head_at(line: Line, start: int, grammar: Grammar) -> Head:
    if end := _end_of_known_name(line, start, grammar):
        return Head(line, Match(start, (), {}), start, end, line.part(start, end).text, True)
    lead = next(lead for lead in grammar.lead.matches(line, start) if _leads_a_name(line, lead, grammar))
    first, is_due = lead.end, bool(lead.fields.keys() & {"rounds", "repeats"})
    if is_due and not _begins_a_name(line, first, grammar):
        return Head(line, lead, first, first, "", False)
    if (
        lead.phrases
        and line.at(first - 1).has("spell|boss|ally|task|timer")
        and _needs_its_label(line, first)
    ):
        first -= 1
    is_an_event = is_due or lead.fields.get("kind") in ("task", "timer")
    end = _end_of_known_name(line, first, grammar) or end_of_name(line, first, grammar, is_an_event)
    name = line.part(first, end).text
    if line.at(first).tags.get("quoted", "").strip():
        return Head(line, lead, first, end, line.at(first).tags["quoted"], bool(grammar.is_known(name[1:-1])))
    count = lead.fields.get("count", 1)
    is_singular = isinstance(count, int) and count % 10 == 1 and count % 100 != 11
    if not (is_singular or grammar.is_known(name)):
        name = singular(name)
    return Head(line, lead, first, end, capitalised(name), bool(grammar.is_known(name)))


def _begins_a_name(line: Line, place: int, grammar: Grammar) -> bool:
    """In `trap: dex or d6` the label is the name."""
    clauses = filter(None, (table.clause(line, place) for table in grammar.rules))
    is_a_rule = any(
        one.fields.keys() & {"save", "at", "health"} and not one.fields.keys() & {"name", "weapon"}
        for one in clauses
    )
    return line.at(place).has("word|quoted|compound") and not line.at(place).has("and|or") and not is_a_rule


def _leads_a_name(line: Line, lead: Match, grammar: Grammar) -> bool:
    if not lead.phrases or lead.fields.keys() & {"rounds", "repeats"}:
        return True
    before, first = line.at(lead.end - 1), line.at(lead.end)
    if (
        before.has("count")
        and first.has(_UNITS)
        and not first.has("money")
        and not line.at(lead.end + 1).has("noun")
    ):
        return False
    if before.has("count") and first.has("measure") and not first.has("money"):
        return False
    if before.has("colon") and first.has("count"):
        return False
    if before.has("spell") and first.text.islower():
        name = line.part(lead.end, end_of_name(line, lead.end, grammar))
        return not any("holder" in meaning.traits for meaning in main_meanings(name.text))
    return before.text != "The" and _begins_a_name(line, lead.end, grammar)


def _needs_its_label(line: Line, place: int) -> bool:
    """In «заклинание огня», «босс гоблинов» and "spell of fire" the rest is no name by itself."""
    word = line.at(place)
    return word.has("prep") or (
        word.text.islower() and is_declined(word.text) and not line.at(place + 1).has("noun")
    )


def _end_of_known_name(line: Line, start: int, grammar: Grammar) -> int:
    """A known name may hold what would end another. It is 0 if no such name begins here."""
    for end in range(min(len(line), start + _LONGEST_KNOWN_NAME), start + 1, -1):
        words = line.part(start, end)
        is_over = not line.at(end).has("word") or line.at(end).has("and|verb")
        is_unusual = words.has(f"{NUMERIC}|{BREAKS}|{_NEVER_IN_A_NAME}")
        if is_over and is_unusual and grammar.is_known(words.text):
            return end
    return 0


def end_of_name(line: Line, start: int, grammar: Grammar, is_an_event: bool = False) -> int:
    """The name of an event may hold a verb: "the roof falls in 3 rounds"."""
    if line.at(start).has("quoted"):
        return start + 1
    end = start + 1
    while _goes_on(line, start, end, grammar):
        end += 1
    if line.at(end).has(_NEVER_IN_A_NAME):
        longer = end
        while line.at(longer).has(_NEVER_IN_A_NAME) or _goes_on(line, start, longer, grammar):
            longer += 1
        is_due = line.at(longer + 2).has("round") and line.at(longer).has(
            "after" if line.part(start, end).has("foe") else "after|each"
        )
        is_a_title = line.at(longer).has("colon") and not grammar.measures_are_names
        end = longer if is_an_event or is_due or is_a_title else end
    while end > start + 1 and line.at(end - 1).has("prep|filler|and") and line.at(end - 1).text.islower():
        end -= 1
    return end


def _goes_on(line: Line, start: int, place: int, grammar: Grammar) -> bool:
    token, following = line.at(place), line.at(place + 1)
    if token.has("and"):
        return _joins_one_name(line, start, place)
    if not token.has("word"):
        is_a_measure = token.has("number|odd") and following.has("measure") and not following.has("money")
        return token.has("quoted|compound|measure") or (is_a_measure and grammar.measures_are_names)
    if token.has(f"{_NEVER_IN_A_NAME}|until|one_round|a_round|on_hit|stuns|skips|attacked|once|draws"):
        return False
    if token.has("limb") and following.has("dice|signed") and not token.text.isascii():
        return line.at(place - 1).has("adjective")
    is_another = token.text in ("a", "an") and line.at(place - 1).has("noun")
    if is_another or (token.has("unknown") and not token.has("adjective")):
        return False
    if token.has("prep") and following.has("next|each|every|entire|end|round|check|save|attack"):
        return False
    if token.has("ability|state|heal") and following.has("colon|verb"):
        return True
    if token.has("plain|noun") or (
        token.has("number") and following.has("noun") and not following.has("limb")
    ):
        return True
    if (
        token.has("with")
        and not grammar.measures_are_names
        and grammar.is_known(line.part(start, place).text)
    ):
        return False
    return not any(_begins_a_rule(line, place, table) for table in grammar.rules)


def _begins_a_rule(line: Line, place: int, table: Table) -> bool:
    """One rule's word is not enough: «рыцарь ужаса», "goblin boss"."""
    for match in table.matches(line, place)[:-1]:
        first = match.phrases[0]
        if match.fields.keys() & {"name", "sort"} or line.at(first.end - 1).has("colon|filler"):
            continue
        if first.end - first.start > 1 and (first.fields or first.words):
            return True
        is_a_flag = match.fields.keys() & _FLAGS and not (
            line.at(place).has("boss|kind") and line.at(place).text.isascii()
        )
        if ends_a_clause(line, match) and match.fields and (match.end - place > 1 or is_a_flag):
            return True
    return False


def _joins_one_name(line: Line, start: int, place: int) -> bool:
    """«Посох огня и льда», "black and white cloak"."""
    before, after = line.at(place - 1), line.at(place + 1)
    if not after.has("word") or after.has("count|article|verb"):
        return False
    if place == start + 1:
        return before.has("adjective") and after.has("adjective")
    if after.text.isascii():
        rest = line.part(place + 1, line.next_place(f"{NUMERIC}|{BREAKS}", place + 1))
        return line.part(start, place).has("of") and len(rest) == 1 and not rest.has("item")
    return (
        is_declined(before.text)
        and is_declined(after.text)
        and not re.search("[ыи]$", after.text)
        and not line.part(start, place).has("number")
    )


def run_after(head: Head, table: Table, rules: Table) -> Match:
    """The numbers right after a name. One that the next word may be about is left to that word's clause."""
    line = head.line
    for match in table.matches(line, head.end)[:-1]:
        following = line.at(match.end)
        if ends_a_clause(line, match) or following.has("verb") or rules.clause(line, match.end):
            return match
        if line.at(match.end - 1).has("figure"):
            if following.has("prep|resists|not|adjective") or (
                len(match.phrases[-1].fields.keys() & _SURE_NUMBERS)
                and match.phrases[-1].end - match.phrases[-1].start > 1
            ):
                return match
        elif match.phrases[-1].fields.keys() & _SURE_NUMBERS or following.has("with|resists"):
            return match
    return Match(head.end, (), {})


def may_begin_a_thing(line: Line, place: int) -> bool:
    """Not in brackets, nor right after a colon."""
    return line.at(place - 1).has("comma|semicolon|and") and not line.at(place).depth


def clause_after(line: Line, place: int, *tables: Table) -> Match | None:
    """The next one in the same sentence, if it is a rule."""
    start = next_clause(line, place)
    if line.part(place, start).has("semicolon"):
        return None
    return next(filter(None, (table.clause(line, start) for table in tables)), None)


def is_spelled_out(line: Line, start: int) -> bool:
    """As the program writes a thing: `“Name” ×2 (kind or health, …)`. Nothing is then guessed."""
    bracket = start + 1 + line.at(start + 1).has("times")
    facts = line.part(bracket, line.next_place("close", bracket))
    return line.at(start).has("quoted") and line.at(bracket).has("open") and facts.has("kind|spell|health")
