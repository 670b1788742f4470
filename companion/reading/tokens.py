"""A typed line as tagged pieces, which the grammar takes one pattern at a time.

What no pattern takes is left over, so nothing is dropped unnoticed.
"""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Generic, NamedTuple, TypeVar

from companion.model.basics.expression import parse_expression
from companion.model.basics.refusal import Refusal
from companion.reading.names import BEFORE_TEXT, QUOTES, closing_quote, outside_quotes, unquoted, usual_named
from companion.reading.search import fold
from companion.reading.vocabulary import rule_words

T = TypeVar("T")

MAX_LINE = 2_000
# A plain number has no sides. Any other die is more likely a slip of the finger.
_REAL_DICE = (0, 2, 3, 4, 6, 8, 10, 12, 20, 100)
_LETTER = r"[^\W\d_]"
_SIGN = r"[-+−–]"
_TIMES = r"(?:(?:\s*\*\s*|[xх×])[0-9]+)?"
_DIE = rf"(?:(?:[0-9]+ [dк] (?=[0-9])|[0-9]*[dkкдв])(?:[0-9]+|%){_TIMES}(?![0-9]|{_LETTER}))"
_CONSTANT = rf"[0-9]+(?:\*[0-9]+)?(?![0-9]|{_LETTER}|[.,][0-9](?![0-9]*[dkкдв]))"
# A sign with a space only before it begins a bonus: `к8 +2`.
_DICE = (
    rf"(?:[0-9]+{_SIGN})*{_DIE}(?:\s*\+\s*{_DIE}|(?:{_SIGN}|\s+[+−-]\s+|{_SIGN}\s)(?:{_DIE}|{_CONSTANT}))*"
)
# `1 250` is one number where it begins an entry. After a name it may be two: `goblin 1 250`.
_SPACED_COUNT = r"(?:^|(?<=[,;] )|(?<=[;\n]))[0-9]{1,3}(?: [0-9]{3})+"
_PIECE = re.compile(
    rf"(?P<added>(?:\+ ?|[-−]){_DICE})|(?P<dice>{_DICE})"
    rf"|(?P<times>(?:(?<!\w)[xх]|[×*]) ?[0-9]{{1,9}}(?!\w)|[0-9]{{1,9}}(?:[xх×]| [xх×](?= {_LETTER}))(?!\w))"
    rf"|(?P<ordinal>[0-9]{{1,3}}(?:-?(?:й|ий|ой|ый)|st|nd|rd|th)\b)"
    rf"|(?P<thousands>(?:{_SPACED_COUNT}|[0-9]{{1,3}}(?:[,\u00a0\u202f][0-9]{{3}}| 000)+)(?![0-9]))"
    rf"|(?P<odd>{_SIGN}?[0-9]+(?:[./][0-9]+(?![0-9]*[dkкд])|,[0-9](?= ?(?:м|кг|л)\b)| ?%)"
    rf"|[0-9]+[-–][0-9]+(?!\w)|[0-9]{{10,}}"
    rf"|[0-9]*[dkкд][0-9]+[\w!]+)"
    rf"|(?P<compound>[0-9]+-{_LETTER}+|[#№] ?[0-9]+)"
    rf"|(?P<signed>(?:\+ ?|(?<!{_LETTER})[-−–])[0-9]{{1,9}}(?![0-9]))|(?P<number>[0-9]+)"
    rf"|(?P<word>{_LETTER}+(?:['’-]{_LETTER}+)*(?:-[0-9]+\b)?)|(?P<mark>\n|\S)",
    re.IGNORECASE,
)
_MARKS = {
    **dict.fromkeys(",./|", "comma"),
    **dict.fromkeys(";\n", "semicolon"),
    **dict.fromkeys("-–—=→", "dash"),
    **dict.fromkeys("([", "open"),
    **dict.fromkeys(")]", "close"),
    **dict.fromkeys("&+", "and"),
    ":": "colon",
    "½": "half",
}
NUMERIC = "dice|added|times|odd|signed|number|ordinal"
BREAKS = "comma|semicolon|colon|dash|open|close|and|or"
_RULE_LIKE = (
    "rule|unless|easy|hard|half|save|stat|damage|heal|stuns|on_hit|a_round|one_round|round|charge|daily"
    "|until|refill"
)
# To a power these are words like any other.
_OF_THINGS = {
    "thing",
    "sort",
    "kind",
    "spell",
    "property",
    "huge",
    "boss",
    "ally",
    "ammo",
    "lore",
    "unidentified",
    "task",
    "timer",
    "npc",
    "person",
    "hidden",
    "hiding",
    "heart",
    "money",
    "price",
    "piece",
}
_SHORTENED = "stat|measure|round|next|piece|money|type|save"
_IDLE = f"{BREAKS}|mark|filler|whom|deals|check|gives|attack"


class Read(NamedTuple, Generic[T]):
    """`unread` holds the pieces that look like numbers or rules and had no effect."""

    spec: T
    unread: list[str]


@dataclass(eq=False, slots=True)
class Token:
    """`value` is the dice, the stat or the quoted name. An `inert` one is never taken."""

    start: int
    end: int
    text: str
    tags: set[str]
    value: str = ""
    number: int = 0
    used: bool = False
    inert: bool = False

    def has(self, tags: str) -> bool:
        """Any of the tags, which are joined by `|`."""
        return not self.tags.isdisjoint(_split(tags))

    def is_free(self, tags: str) -> bool:
        return not (self.used or self.inert) and self.has(tags)

    @property
    def amount(self) -> str:
        return self.value if self.has("dice|added") else str(self.number)


@cache
def _split(tags: str) -> frozenset[str]:
    return frozenset(tags.split("|"))


class Line:
    """A slice shares its tokens, so what one part takes is taken for all."""

    def __init__(self, source: str, tokens: Sequence[Token]) -> None:
        self.source, self.tokens = source, list(tokens)

    def __bool__(self) -> bool:
        return bool(self.tokens)

    def part(self, start: int | None, end: int | None = None) -> "Line":
        return Line(self.source, self.tokens[start:end])

    @property
    def text(self) -> str:
        return " ".join(self.source[self.tokens[0].start : self.tokens[-1].end].split()) if self else ""

    def place(self, token: Token) -> int:
        return self.tokens.index(token)

    def index(self, tags: str) -> int | None:
        return next((index for index, token in enumerate(self.tokens) if token.has(tags)), None)

    def free(self, tags: str) -> list[Token]:
        return [token for token in self.tokens if token.is_free(tags)]

    def beside(self, token: Token, step: int) -> Token:
        """A blank token past either end."""
        index = self.tokens.index(token) + step
        return self.tokens[index] if 0 <= index < len(self.tokens) else Token(0, 0, "", {"edge"})

    def find(self, *patterns: str) -> Iterator[list[Token]]:
        """Runs of free tokens that fit a pattern such as `for? number|dice round`, from left to right."""
        for start, token in enumerate(self.tokens):
            for pattern in () if token.used else patterns:
                if found := self._match(start, pattern):
                    yield found
                    break

    def _match(self, index: int, pattern: str) -> list[Token]:
        found = []
        for element in pattern.split():
            if index < len(self.tokens) and self.tokens[index].is_free(element.rstrip("?")):
                found.append(self.tokens[index])
                index += 1
            elif not element.endswith("?"):
                return []
        return found

    def take(self, *patterns: str) -> list[Token]:
        return use(next(self.find(*patterns), []))

    def split(self, tags: str) -> list["Line"]:
        parts: list[list[Token]] = [[]]
        for token in self.tokens:
            if token.has(tags):
                parts.append([])
            else:
                parts[-1].append(token)
        return [Line(self.source, part) for part in parts if part]

    def clause(self, token: Token) -> "Line":
        return next((part for part in self.split(BREAKS) if token in part.tokens), Line(self.source, [token]))

    def trimmed(self, tags: str) -> "Line":
        kept = [index for index, token in enumerate(self.tokens) if not token.has(tags)]
        return self.part(kept[0], kept[-1] + 1) if kept else self.part(0, 0)

    def leftovers(self) -> list["Line"]:
        """The runs that nothing took, if they say anything."""
        runs: list[list[Token]] = [[]]
        for token in self.tokens:
            if token.used:
                runs.append([])
            else:
                runs[-1].append(token)
        said = (run for run in runs if not all(token.has(_IDLE) for token in run))
        return [run for tokens in said if (run := Line(self.source, tokens)._without_loose_ends())]

    def _without_loose_ends(self) -> "Line":
        run = self.trimmed(BREAKS)
        is_open = sum(token.has("open") - token.has("close") for token in run.tokens) > 0
        if is_open and (closer := self.beside(run.tokens[-1], 1)).has("close"):
            run.tokens.append(closer)
        return run

    @property
    def leftover_text(self) -> str:
        return ", ".join(run.text for run in self.leftovers())

    def unread(self) -> list[str]:
        parts = (part for run in self.leftovers() for part in run.split("comma|semicolon|open|close"))
        return [part.text for part in parts if part.index(f"{NUMERIC}|{_RULE_LIKE}") is not None]


def scan(text: str) -> Line:
    """Raises Refusal for a text that is far too long to be a line."""
    if len(text) > MAX_LINE:
        raise Refusal("invalid", place="", problem="string_too_long", limits={"max_length": MAX_LINE})
    source = unicodedata.normalize("NFC", re.sub("[\ud800-\udfff\u200b\ufeff\xad]", "", text))
    tokens = _with_meanings(list(_pieces(source)))
    return Line(source, tokens[:-1] if tokens[1:] and tokens[-1].text == "." else tokens)


def use(tokens: list[Token]) -> list[Token]:
    for token in tokens:
        token.used = True
    return tokens


def mute(tokens: list[Token]) -> None:
    for token in tokens:
        token.inert = True


def first(tokens: Sequence[Token], tags: str) -> Token:
    return next(token for token in tokens if token.has(tags))


def _pieces(source: str) -> Iterator[Token]:
    position = 0
    while match := _PIECE.search(source, position):
        kind, text = match.lastgroup or "", match[0]
        token = Token(match.start(), match.end(), text, {kind})
        if text in QUOTES and (end := closing_quote(source, token.start)):
            token = Token(token.start, end + 1, source[token.start : end + 1], {"quoted"})
            token.value = token.text[1:-1]
        elif text == BEFORE_TEXT.strip():
            # A power's own text runs to the next power, and is not read.
            end = next(outside_quotes(source[token.end :], ";\n"), len(source) - token.end) + token.end
            token = Token(token.start, end, source[token.start : end], {"text"})
            token.value = unquoted(token.text[1:].strip())
        elif kind == "mark":
            token.tags.add(_MARKS.get(text, "mark"))
        elif kind in ("dice", "added"):
            try:
                expression = parse_expression(text)
                token.value = str(expression)
                if any(term.sides not in _REAL_DICE for term in expression.terms):
                    token.tags.add("unreal")
            except Refusal:
                token.tags = {"odd"}
        elif kind in ("times", "ordinal", "thousands", "signed", "number"):
            token.number = int(re.sub("[^0-9]", "", text)[:15]) * (-1 if text[0] in "-−–" else 1)
            token.tags = {"number" if kind == "thousands" else kind}
        position = token.end
        yield token


def _with_meanings(pieces: list[Token]) -> list[Token]:
    """The words of a known phrase become one token."""
    lexicon, words = rule_words(), [fold(piece.text).replace("’", "'") for piece in pieces]
    tokens: list[Token] = []
    index = 0
    while index < len(pieces):
        token = pieces[index]
        length, senses = lexicon.of_phrase(words[index : index + 5])
        if token.has("word"):
            spans = (span for span in (3, 2, 1) if span >= length and index + span <= len(words))
            if span := next((span for span in spans if usual_named(" ".join(words[index:][:span]))), 0):
                length, senses = span, [("usual", None)]
            if length < 2:
                senses += (sense for found in lexicon.of_word(words[index]) for sense in found)
        if length > 1:
            last = pieces[index + length - 1]
            token = Token(token.start, last.end, " ".join(words[index : index + length]), {"word"})
        for tag, value in senses:
            token.tags.add(tag)
            if isinstance(value, int):
                token.number = value
            elif value:
                token.value = value
        if token.tags - _OF_THINGS == {"word"}:
            token.tags.add("unknown")
        # The dot of an abbreviation ends no clause.
        if token.text == "." and tokens and len(tokens[-1].text) <= 4 and tokens[-1].has(_SHORTENED):
            tokens[-1].end = token.end
        else:
            tokens.append(token)
        index += max(length, 1)
    return tokens
