"""The clauses of one thing as they are read. Each either plays whole, or is kept as words."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from types import MappingProxyType
from typing import Any, Generic, Literal, NamedTuple, TypeVar

from companion.model.basics.values import MAX_TEXT
from companion.reading.patterns import Fields, Match, Table, repeated
from companion.reading.tokens import BREAKS, PUNCTUATION, Line, scan

T = TypeVar("T")
# An `aside` is another game's number, and `said` are words in quotes. Only the latter are not marked.
Role = Literal["name", "rule", "words", "aside", "said"]


@dataclass(eq=False)
class Part:
    """A name or a clause, from the token at `start` up to `end` of the whole `line`."""

    line: Line
    start: int
    end: int
    role: Role
    fields: Fields = field(default_factory=dict)

    @property
    def tokens(self) -> Line:
        return self.line.part(self.start, self.end)

    @property
    def text(self) -> str:
        """What was said in quotes comes without them."""
        first = self.line.at(self.start)
        return (
            str(first.tags.get("quoted", first.tags.get("text"))) if self.role == "said" else self.tokens.text
        )

    @property
    def depth(self) -> int:
        """How many brackets are around it."""
        return self.line.at(self.start).depth

    @property
    def is_marked(self) -> bool:
        return self.role in ("words", "aside")


class Read(NamedTuple, Generic[T]):
    """One thing of a line. `given` are the fields that its name brings, as a default unless it `is_known`."""

    spec: T
    parts: list[Part]
    copies: int | str = 1
    given: Mapping[str, Any] = MappingProxyType({})
    is_known: bool = False

    @property
    def unread(self) -> list[str]:
        """The clauses that do not play."""
        return [part.text for part in self.parts if part.is_marked]


def unread_in(reads: Iterable[Read[Any]]) -> list[str]:
    return [clause for read in reads for clause in read.unread]


def in_order(*drafts: "Draft") -> list[Part]:
    return sorted((part for draft in drafts for part in draft.parts), key=lambda part: part.start)


def with_words(description: str, words: str) -> str:
    """A known thing's description, and the words that were typed beside its name."""
    return description if words in description else f"{description}\n{words}".strip()[:MAX_TEXT]


def next_clause(line: Line, place: int) -> int:
    """Where it begins, past any punctuation."""
    while line.at(place).has(BREAKS) and not line.at(place).has("text|secret_text|edge"):
        place += 1
    return place


def end_of_words(line: Line, start: int) -> int:
    """Words that are no rule run to the next punctuation. What follows them in brackets is theirs too."""
    end, depth = start + 1, line.at(start).depth
    while end < len(line):
        token = line.at(end)
        before, following = line.at(end - 1), line.at(end + 1)
        is_in_brackets = max(token.depth, before.depth) > depth
        joins_words = token.text == "/" and token.start == before.end and following.has("word")
        lists_resistances = token.has("colon") and line.part(start, end).has("resists")
        begins_a_thing = token.has("and") and following.has("count|article")
        goes_on = (is_in_brackets or joins_words or lists_resistances) and not line.part(end, end + 2).has(
            "secret_text"
        )
        if (token.has(PUNCTUATION) or begins_a_thing) and not goes_on:
            break
        end += 1
    return end


class Draft:
    """A thing's own parts, or those of one of its powers."""

    def __init__(self, line: Line) -> None:
        self.line = line
        self.parts: list[Part] = []

    @classmethod
    def of(cls, text: str, table: Table) -> "Draft":
        """Of a text that is all clauses of the `table`. Raises Refusal for one that is too long."""
        draft = cls(scan(text))
        draft.read(table, 0, len(draft.line))
        return draft

    @property
    def fields(self) -> Fields:
        return {name: value for part in self.parts for name, value in part.fields.items()}

    def has(self, *names: str) -> bool:
        return any(name in part.fields for part in self.parts for name in names)

    def part_with(self, name: str) -> Part:
        return next(part for part in self.parts if name in part.fields)

    def lead_in(self, place: int) -> Part | None:
        """The words that the clause at `place` depends on, as in «в воде: 2 атаки»."""
        last = self.parts[-1] if self.parts else None
        if last is None or last.role != "words" or last.end != place - 1 or last.depth:
            return None
        return last if self.line.at(last.end).has("colon|dash") or last.tokens.at(0).has("if") else None

    def keep(self, start: int, end: int, role: Role = "words") -> int:
        self.parts.append(Part(self.line, start, end, role))
        return end

    def add(self, match: Match) -> int:
        """As one clause. Returns where it ends."""
        start = match.phrases[0].start
        if repeated(self.fields, match.fields):
            return self.keep(start, match.end)
        asides = [phrase.words for phrase in match.phrases if phrase.words]
        if "said" in match.fields:
            self.keep(start, match.end, "said")
        elif match.fields:
            self.parts.append(Part(self.line, start, match.end, "rule", dict(match.fields)))
        elif not asides and not self.line.at(match.end - 1).has("colon"):
            self.keep(start, match.end)
        for places in asides:
            self.keep(places[0], places[-1] + 1, "aside")
        return match.end

    def read(self, table: Table, place: int, end: int) -> int:
        """All the clauses from `place` up to `end`."""
        while (place := next_clause(self.line, place)) < end:
            match = table.clause(self.line, place)
            place = self.add(match) if match else self.keep(place, end_of_words(self.line, place))
        return end

    def add_each(self, match: Match) -> int:
        """The numbers around a name are a clause each."""
        for phrase in match.phrases:
            if phrase.fields or phrase.words:
                self.add(Match(phrase.end, (phrase,), phrase.fields))
        return match.end

    def take_from(self, other: "Draft", parts: list[Part]) -> None:
        self.parts += parts
        other.parts = [part for part in other.parts if part not in parts]

    def drop(self, *names: str) -> None:
        """The clauses that set any of these fields become words."""
        self.drop_parts([part for part in self.parts if part.fields.keys() & set(names)])

    def drop_parts(self, parts: Iterable[Part]) -> None:
        for part in parts:
            part.role, part.fields = "words", {}
            self.parts = [one for one in self.parts if one is part or not part.start <= one.start < part.end]

    def drop_later(self, *names: str) -> None:
        """Of fields that exclude one another, the first stays."""
        self.drop(*[name for name in self.fields if name in names][1:])

    def rename(self, old: str, new: str, value: Any = None) -> None:
        """Says what a field turned out to be. If the thing has that one already, the later is words."""
        self.drop_later(old, new)
        for part in self.parts:
            if old in part.fields:
                given = part.fields[old] if value is None else value
                part.fields = {new if name == old else name: had for name, had in part.fields.items()}
                part.fields[new] = given

    def text(self) -> str:
        """All that does not play, as it was typed."""
        text, end = "", 0
        for part in in_order(self):
            if part.role in ("words", "aside", "said") and part.text:
                follows_a_colon = part.start == end + 1 and self.line.at(end).has("colon")
                text += (": " if follows_a_colon else ", ") * bool(text) + part.text
                end = part.end
        return text
