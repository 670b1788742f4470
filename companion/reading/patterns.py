"""Patterns over a line's tokens, and the ways in which a table of them covers a stretch of the line.

A pattern is a row of elements, each for one token:

| element      | meaning                                                     |
| `dice|added` | a token with either tag                                     |
| `type?`      | it may be left out                                          |
| `heal=dice`  | its value goes into the field `heal`; several are joined    |
| `~measure`   | it is kept as words, and marked                             |
| `&or`, `!or` | the next token must have the tag, or must not; none is taken |
| `<`, `>`     | a clause begins here, or ends here                          |
"""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from companion.reading.tokens import BREAKS, PUNCTUATION, Line

Fields = dict[str, Any]
_ELEMENT = re.compile(r"(?P<sign>[~&!<]?)(?:(?P<field>\w+)=)?(?P<tags>[\w|]*)(?P<optional>\??)")
_SAYS_WHEN = {"every", "below", "at_half", "refill", "repeats"}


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
    """A pattern on each row, and `#` before a comment. Where two fit equally, the earlier counts."""

    def __init__(self, *texts: str) -> None:
        rows = (row.partition("#")[0] for text in texts for row in text.splitlines())
        self.patterns = [_pattern(row) for row in rows if row.strip()]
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


def ends_a_clause(line: Line, match: Match) -> bool:
    """Beside punctuation, so do "and", a save's "or", an opening "when" and another game's number."""
    if not match.phrases:
        return False
    last = match.phrases[-1]
    if len(match.phrases) == 1 and last.fields.keys() & _SAYS_WHEN and line.at(match.end).has("word"):
        return True
    is_an_aside = bool(last.words) and not last.fields
    return line.at(match.end).has(BREAKS) or line.at(match.end - 1).has("or|colon") or is_an_aside


def repeated(had: Fields, more: Fields) -> set[str]:
    """The fields that would be set twice. It does no harm to say again whom a thing is for."""
    return {field for field in had.keys() & more.keys() if field != "at" or had[field] != more[field]}


def _fits(pattern: Pattern, line: Line, place: int) -> Iterator[_Taken]:
    if not pattern:
        yield ()
        return
    element, rest = pattern[0], pattern[1:]
    has_the_tag = line.at(place).has(element.tags)
    if element.sign in ("", "~") and has_the_tag:
        for taken in _fits(rest, line, place + 1):
            yield ((place, element), *taken)
    passes = {"<": True, "&": has_the_tag, "!": not has_the_tag}.get(element.sign, element.is_optional)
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
