"""A hero in one line: a name, and then stats. Either may be left out."""

from typing import Literal, NamedTuple

from companion.model.basics.values import MAX_AMOUNT, MAX_NAME, STAT_CAP
from companion.reading.tokens import NUMERIC, Line, Token, scan

HEALTH = "health"
Cause = Literal["no_number", "no_stat", "twice", "stat_range", "health_range", "long_name", "unread"]

_STAT, _NUMBER = "stat|health", "signed|number"
_BETWEEN_STATS = "comma|semicolon|open|close|and"
# A hyphen or a short dash is not among them, since `сил - 1` may mean minus one.
_LINKS = (":", "=", "—")
_AFTER_A_NAME = " ,;:=(/|-–—"


class Fault(NamedTuple):
    """A `piece` of the line that had no effect."""

    cause: Cause
    piece: str


class HeroLine(NamedTuple):
    """`numbers` are by stat, with the maximum health under HEALTH."""

    name: str
    numbers: dict[str, int]
    faults: list[Fault]


def read_hero(text: str, known_name: str = "") -> HeroLine:
    """The name ends at the first stat or number, unless that is in quotes or is part of the `known_name`.

    Raises Refusal for a text that is far too long to be a line.

    >>> read_hero("Мирон сил 3, +2 лов, здоровье 12")
    HeroLine(name='Мирон', numbers={'str': 3, 'dex': 2, 'health': 12}, faults=[])
    """
    line = scan(text.strip())
    known = len(known_name) if line.source.startswith(known_name) else 0
    tokens = line.tokens
    ends = (place for place, token in enumerate(tokens) if token.end > known and _ends_the_name(token))
    end = next(ends, len(tokens))
    name = line.source[: tokens[end].start] if tokens[end:] else line.source
    if name != known_name:
        name = name.rstrip(_AFTER_A_NAME)
    if name != known_name and tokens and tokens[0].has("quoted") and name == tokens[0].text:
        name = tokens[0].tags["quoted"].strip()
    hero = HeroLine(name, {}, [])
    if len(hero.name) > MAX_NAME:
        hero.faults.append(Fault("long_name", hero.name))
    said = [token for token in tokens[end:] if token.text not in _LINKS]
    for clause in Line(line.source, said).split(_BETWEEN_STATS):
        _read_pairs(clause, hero)
    return hero


def _ends_the_name(token: Token) -> bool:
    is_in_digits = token.has(f"{NUMERIC}|compound") and not token.has("word")
    return is_in_digits or token.text[-1].isdigit() or token.has(f"{_STAT}|text")


def _read_pairs(clause: Line, hero: HeroLine) -> None:
    """Each stat stands next to its number, on either side."""
    while clause:
        pair = clause.part(0, 2)
        numbers = pair.values("signed") + pair.values("number")
        if pair.has(_STAT) and numbers:
            cause = _put(pair.at(pair.next_place(_STAT)), numbers[0], hero.numbers)
            taken = pair
        elif clause.tokens[0].has(_STAT):
            cause, taken = "no_number", clause.part(0, 1)
        elif clause.tokens[0].has(_NUMBER):
            cause, taken = "no_stat", clause.part(0, 1)
        else:
            cause, taken = "unread", clause.part(0, clause.next_place(_STAT))
        if cause:
            hero.faults.append(Fault(cause, taken.text))
        clause = clause.part(len(taken.tokens))


def _put(stat: Token, number: int, numbers: dict[str, int]) -> Cause | None:
    key = stat.tags.get("stat", HEALTH)
    if key in numbers:
        return "twice"
    if key == HEALTH and not 1 <= number <= MAX_AMOUNT:
        return "health_range"
    if key != HEALTH and abs(number) > STAT_CAP:
        return "stat_range"
    numbers[key] = number
    return None
