"""The tables of resources/library/clauses.txt, and the ways in which one covers a stretch of a line."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple

from companion.reading.tokens import BREAKS, PUNCTUATION, Line
from companion.resources import resource

Fields = dict[str, Any]
_ELEMENT = re.compile(r"(?P<sign>[~&!^<]?)(?:(?P<field>\w+)=)?(?P<tags>[\w|]*)(?P<optional>\??)")
_SAYS_WHEN = {"every", "below", "at_half", "refill", "repeats", "due"}
# A power has only one of these.
_AMOUNTS = {"dice", "damage", "heal"}
# A thing may have any number of these.
_TEXTS = {"weapon", "secret"}


class _Element(NamedTuple):
    sign: str
    field: str
    tags: str
    is_optional: bool


Pattern = tuple[_Element, ...]
# The place of a token, and the element that took it.
_Taken = tuple[tuple[int, _Element], ...]


class Phrase(NamedTuple):
    """What one pattern took, from `start` up to `end`. `words` are the places of those kept as words."""

    start: int
    end: int
    fields: Fields
    words: list[int]


class Match(NamedTuple):
    """Phrases that follow one another up to `end`, and set no field twice."""

    end: int
    phrases: tuple[Phrase, ...]
    fields: Fields

    def has(self, *names: str) -> bool:
        return any(name in self.fields for name in names)


def _pattern(row: str) -> Pattern:
    elements = []
    for written in row.replace(">", f"&{BREAKS}").split():
        found = _ELEMENT.fullmatch(written)
        assert found, written
        elements.append(_Element(found["sign"], found["field"] or "", found["tags"], bool(found["optional"])))
    return tuple(elements)


def _first_tags(pattern: Pattern) -> set[str]:
    tags: set[str] = set()
    for element in pattern:
        if element.sign in ("", "~"):
            tags.update(element.tags.split("|"))
            if not element.is_optional:
                break
    return tags


class Table:
    def __init__(self, rows: list[str]) -> None:
        self.patterns = list(map(_pattern, rows))
        self._first_tags = list(map(_first_tags, self.patterns))

    def phrases(self, line: Line, start: int, begins: bool = True) -> Iterator[Phrase]:
        """Those at `start`, where a clause `begins` or else goes on."""
        tags = line.at(start).tags
        for pattern, first_tags in zip(self.patterns, self._first_tags, strict=True):
            if first_tags.isdisjoint(tags) or (pattern[0].sign == "<" and not begins):
                continue
            for taken in _fits(pattern, line, start):
                words = [place for place, element in taken if element.sign == "~"]
                yield Phrase(start, taken[-1][0] + 1, _fields(line, taken), words)

    def matches(self, line: Line, start: int) -> list[Match]:
        """Every run of phrases from `start`, the longest first. The last is the empty one."""
        found, waiting, seen = [], [Match(start, (), {})], set()
        # What follows "or" or "and" belongs with what stands before it.
        begins = not line.at(start - 1).has("or|and")
        while waiting:
            match = waiting.pop()
            if (key := (match.end, frozenset(match.fields))) in seen:
                continue
            seen.add(key)
            found.append(match)
            if match.phrases and line.at(match.end).has(PUNCTUATION):
                continue
            longer = [
                Match(phrase.end, (*match.phrases, phrase), match.fields | phrase.fields)
                for phrase in self.phrases(line, match.end, begins and not match.phrases)
                if not repeated(match.fields, phrase.fields)
            ]
            waiting += reversed(longer)
        return sorted(found, key=lambda match: -match.end)

    def clause(self, line: Line, start: int) -> Match | None:
        """The longest whole clause that begins at `start`."""
        return next((match for match in self.matches(line, start) if ends_a_clause(line, match)), None)


@cache
def _rows() -> dict[str, list[str]]:
    tables: dict[str, list[str]] = {}
    shorthands: dict[str, str] = {}
    rows: list[str] = []
    for text in resource("library", "clauses.txt").read_text(encoding="utf-8").splitlines():
        row = " ".join(shorthands.get(word, word) for word in text.partition("#")[0].split())
        if " := " in row:
            name, meaning = row.split(" := ")
            shorthands[name] = meaning
        elif row.startswith("["):
            rows = tables[row.strip("[]")] = []
        elif row:
            rows += tables[row[1:]] if row.startswith("@") else [row]
    return tables


@cache
def table(name: str) -> Table:
    return Table(_rows()[name])


def picked(fields: Fields, *names: str) -> Fields:
    return {name: fields[name] for name in names if name in fields}


def ends_a_clause(line: Line, match: Match) -> bool:
    """Beside punctuation, so do "and", a save's "or", an opening "when" and another game's number."""
    if not match.phrases:
        return False
    last = match.phrases[-1]
    says_when = len(match.phrases) == 1 and match.has(*_SAYS_WHEN) and line.at(match.end).has("word")
    is_an_aside = match.end - 1 in last.words
    return (
        line.at(match.end).has(BREAKS) or line.at(match.end - 1).has("or|colon") or says_when or is_an_aside
    )


def repeated(had: Fields, more: Fields) -> bool:
    """Whether a field would be set twice. It does no harm to say again what a thing is, or whom it is for."""
    if had.keys() & _AMOUNTS and more.keys() & _AMOUNTS:
        return True
    shared = had.keys() & more.keys() - _TEXTS
    return any(field not in ("at", "kind") or had[field] != more[field] for field in shared)


def _fits(pattern: Pattern, line: Line, place: int) -> Iterator[_Taken]:
    if not pattern:
        yield ()
        return
    element, rest = pattern[0], pattern[1:]
    has_the_tag = line.at(place - 1 if element.sign == "^" else place).has(element.tags)
    if element.sign in ("", "~") and has_the_tag:
        for taken in _fits(rest, line, place + 1):
            yield ((place, element), *taken)
    passes = {"<": True, "&": has_the_tag, "^": has_the_tag, "!": not has_the_tag}.get(
        element.sign, element.is_optional
    )
    if passes:
        yield from _fits(rest, line, place)


def _fields(line: Line, taken: _Taken) -> Fields:
    """A `bonus` goes into the field of each stat that it is `of`."""
    fields: Fields = {}
    stats = []
    for place, element in taken:
        token = line.at(place)
        value = next(token.tags[tag] for tag in element.tags.split("|") if tag in token.tags)
        if element.field == "of":
            stats.append(value)
        elif element.field in fields:
            fields[element.field] = f"{fields[element.field]} {token.text}"
        elif element.field:
            fields[element.field] = value
    bonus = fields.pop("bonus", None)
    return fields | dict.fromkeys(stats, bonus)
