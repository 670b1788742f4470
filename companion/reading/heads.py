"""How a thing begins: a count or a label, and then its name."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from companion.reading.forms import singular
from companion.reading.names import capitalised
from companion.reading.patterns import Match, ends_a_clause, table
from companion.reading.things import is_declined
from companion.reading.tokens import BREAKS, NUMERIC, Line

Subject = Literal["item", "target", "condition"]
IsKnown = Callable[[str], object]

_LONGEST_KNOWN_NAME = 40
_RULES = {"item": ["item"], "target": ["foe", "soon", "power"], "condition": ["condition"]}
_BEGIN_A_CLAUSE = "verb|if|while|resists|not|prep|filler|foreign|or|ability|draws"
# One word says each of these, so it may stand right after a name.
_FLAGS = ("hidden", "boss", "ally", "unknown", "kind")


class Head(NamedTuple):
    """The name is from the token at `start` up to `end`. It is in the singular, unless it is in quotes."""

    lead: Match
    start: int
    end: int
    name: str


def head_at(line: Line, start: int, subject: Subject, is_known: IsKnown) -> Head:
    if end := _end_of_known_name(line, start, is_known):
        return Head(Match(start, (), {}), start, end, line.part(start, end).text)
    lead = next(one for one in table(f"{subject} lead").matches(line, start) if _leads(line, one, subject))
    first = lead.end
    if lead.phrases and not _begins_a_name(line, first, subject):
        return Head(lead, first, first, "")
    if lead.phrases and _needs_the_word_before(line, first):
        first -= 1
    is_an_event = lead.has("rounds", "repeats") or lead.fields.get("kind") in ("task", "timer")
    end = _end_of_known_name(line, first, is_known) or end_of_name(line, first, subject, is_an_event)
    if line.at(first).tags.get("quoted", "").strip():
        return Head(lead, first, end, line.at(first).tags["quoted"])
    name, count = line.part(first, end).text, lead.fields.get("count", 1)
    is_singular = isinstance(count, int) and count % 10 == 1 and count % 100 != 11
    return Head(lead, first, end, capitalised(name if is_singular or is_known(name) else singular(name)))


def is_spelled_out(line: Line, start: int) -> bool:
    """As the program writes a thing: `“Name” ×2 (kind or health, …)`."""
    bracket = start + 2 if line.at(start + 1).has("times") else start + 1
    facts = line.part(bracket, line.next_place("close", bracket))
    return line.at(start).has("quoted") and facts.at(0).has("open") and facts.has("kind|spell|health|role")


def looks_like_a_name(words: Line) -> bool:
    """Unlike «боится огня», "with a ruby", «очень злой», "light" or "speed 30"."""
    first = words.at(0)
    is_a_flag = first.has("unknown|hidden|ally") and not first.has("adjective|whom|pelt")
    if is_a_flag or first.has(_BEGIN_A_CLAUSE) or words.has("resists|foreign"):
        return False
    return first.has("quoted|compound") or first.text[:1].isupper() or words.has("noun|work|money|item")


def _leads(line: Line, lead: Match, subject: Subject) -> bool:
    """Only a timer may have no name after its lead."""
    return not lead.phrases or lead.has("rounds", "repeats") or _begins_a_name(line, lead.end, subject)


def _begins_a_name(line: Line, place: int, subject: Subject) -> bool:
    """In `trap: dex or d6` the label is the name."""
    for rules in _RULES[subject]:
        clause = table(rules).clause(line, place)
        if clause and clause.has("save", "at", "health") and not clause.has("name", "sort", "weapon"):
            return False
    never = "and|or|verb|not|resists|if" if subject == "item" else "and|or"
    return line.at(place).has("word|quoted|compound") and not line.at(place).has(never)


def _needs_the_word_before(line: Line, place: int) -> bool:
    """As «заклинание огня», «босс гоблинов», "spell of fire" and "The Drowned King" do."""
    before, word = line.at(place - 1), line.at(place)
    is_of_what = word.text.islower() and is_declined(word.text) and not line.at(place + 1).has("noun")
    is_a_label = before.has("spell|boss|timer")
    return before.text == "The" or (is_a_label and (is_of_what or word.has("prep")))


def _end_of_known_name(line: Line, start: int, is_known: IsKnown) -> int:
    """A known name may hold what would end another. It is 0 if no such name begins here."""
    for end in range(min(len(line), start + _LONGEST_KNOWN_NAME), start + 1, -1):
        words = line.part(start, end)
        is_over = not line.at(end).has("word") or line.at(end).has("and|verb")
        if is_over and words.has(f"{NUMERIC}|{BREAKS}|{_BEGIN_A_CLAUSE}") and is_known(words.text):
            return end
    return 0


def end_of_name(line: Line, start: int, subject: Subject, is_an_event: bool = False) -> int:
    """The name of an event may hold a verb: "the roof falls in 3 rounds", "the clock strikes: …"."""
    if line.at(start).has("quoted"):
        return start + 1
    end = _end_of_words(line, start + 1, subject)
    longer = end
    while line.at(longer).has("verb|not"):
        longer = _end_of_words(line, longer + 1, subject)
    soon = table("soon").matches(line, longer)[0]
    is_due = soon.has("due") or (soon.has("repeats") and not line.part(start, end).has("foe"))
    if is_an_event or (subject == "target" and (is_due or line.at(longer).has("colon"))):
        end = longer
    if line.at(end).has("open|colon|dash"):
        return end
    while end > start + 1 and line.at(end - 1).has("prep|filler|and") and line.at(end - 1).text.islower():
        end -= 1
    return end


def _end_of_words(line: Line, end: int, subject: Subject) -> int:
    names = "item" if subject == "item" else "target"
    while not next(table(f"{names} name ends").phrases(line, end), None):
        is_a_word = line.at(end).has("word") and not line.at(end).has("and")
        if phrase := next(table(f"{names} name goes on").phrases(line, end), None):
            end = phrase.end
        elif is_a_word and not _begins_a_rule(line, end, subject):
            end += 1
        else:
            break
    return end


def _begins_a_rule(line: Line, place: int, subject: Subject) -> bool:
    """One rule's word is not enough: «рыцарь ужаса», "goblin boss"."""
    word = line.at(place)
    for match in (match for rules in _RULES[subject] for match in table(rules).matches(line, place)[:-1]):
        first = match.phrases[0]
        if match.has("name", "sort") or line.at(first.end - 1).has("colon|filler"):
            continue
        if first.end > place + 1 and (first.fields or first.words):
            return True
        is_a_flag = match.has(*_FLAGS) and not (word.has("boss|kind|role") and word.text.isascii())
        if match.fields and ends_a_clause(line, match) and (match.end > place + 1 or is_a_flag):
            return True
    return False
