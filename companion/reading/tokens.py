"""A typed line as tagged pieces: words, numbers, dice and marks."""

import re
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from typing import Any, NamedTuple

from companion.model.basics.expression import parse_expression
from companion.model.basics.refusal import Refusal
from companion.model.basics.values import EASY_BONUS, MAX_AMOUNT, MAX_BONUS
from companion.reading.names import BEFORE_TEXT, QUOTES, closing_quote, outside_quotes, unquoted
from companion.reading.search import cleaned, fold
from companion.reading.vocabulary import Tags
from companion.reading.words import (
    LONGEST_PHRASE,
    number_tags,
    tags_in_context,
    tags_of_phrase,
    tags_of_word,
)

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
# «Меч плюс 2 факела» is a list.
_SPELLED_SIGN = r"\b(?:минус|minus) |\b(?:плюс|plus) (?=[0-9](?: (?:к|to|урон)\b| [dкд][0-9]|[,;]|$))"
_BULLET = r"(?m:^)[ \t]*(?:[-−*•–—>]|#+|[0-9]{1,2}[.)])[ \t]+(?=\S)"
_MARKDOWN = r"\*\*+|_+|`|\[\[|\]\]|\*(?! ?[0-9]+(?!\w))"
_PIECE = re.compile(
    rf"(?P<markup>{_BULLET}|{_MARKDOWN})|(?P<added>(?:\+ ?|[-−]){_DICE})|(?P<dice>{_DICE})"
    rf"|(?P<times>(?:(?<!\w)[xх]|[×*]) ?[0-9]{{1,9}}(?!\w)|[0-9]{{1,9}}(?:[xх×]| [xх×](?= {_LETTER}))(?!\w))"
    rf"|(?P<ordinal>[0-9]{{1,3}}(?:-?(?:й|ий|ой|ый)|st|nd|rd|th)\b)"
    rf"|(?P<thousands>(?:{_SPACED_COUNT}|[0-9]{{1,3}}(?:[,\u00a0\u202f][0-9]{{3}}| 000)+)(?![0-9]))"
    rf"|(?P<odd>{_SIGN}?[0-9]+(?:[./][0-9]+(?![0-9]*[dkкд])|,[0-9](?= ?(?:м|кг|л)\b)| ?%)"
    rf"|[0-9]+[-–][0-9]+(?!\w)|[0-9]{{10,}}"
    rf"|[0-9]*[dkкд][0-9]+[\w!]+)"
    rf"|(?P<compound>[0-9]+-{_LETTER}+|[#№] ?[0-9]+)"
    rf"|(?P<signed>(?:{_SPELLED_SIGN}|\+ ?|[-−–])[0-9]{{1,9}}(?![0-9]))|(?P<number>[0-9]+)"
    rf"|(?P<word>{_LETTER}+(?:['’-]{_LETTER}+)*(?:-[0-9]+\b)?)|(?P<mark>\n|\S)",
    re.IGNORECASE,
)
_MARKS = {
    **dict.fromkeys(",|", "comma"),
    **dict.fromkeys(".!;", "semicolon"),
    **dict.fromkeys("\n•", "semicolon row"),
    **dict.fromkeys("-–—→>", "dash"),
    **dict.fromkeys("([", "open"),
    **dict.fromkeys(")]", "close"),
    **dict.fromkeys("&+", "and"),
    **dict.fromkeys("<≤", "below"),
    **dict.fromkeys("'’", "measure"),
    "/": "comma per",
    ":": "colon",
    "=": "dash equals",
    "½": "half",
}
NUMERIC = "amount|added|times|odd|signed|number"
PUNCTUATION = "comma|semicolon|colon|dash|open|close|text|secret_text|edge"
BREAKS = f"{PUNCTUATION}|and"
_SHORTENED = (
    "stat|measure|time|round|next|piece|money|type|save|charge|use|extra|spell|foreign|heal|reach|bottle"
    "|attack|on_hit"
)
_LONGEST_ABBREVIATION = 5
# "Str 2" on an item is a bonus, while "Str 13" is what another game asks of its wearer.
_LARGEST_BARE_BONUS = 5


class Token(NamedTuple):
    """`depth` counts the brackets around it."""

    start: int
    end: int
    text: str
    tags: Tags
    depth: int = 0

    def has(self, tags: str) -> bool:
        """Any of the tags, which are joined by `|`."""
        return not _split(tags).isdisjoint(self.tags)


_EDGE = Token(0, 0, "", {"edge": ""})


@cache
def _split(tags: str) -> frozenset[str]:
    return frozenset(tags.split("|"))


class Line:
    """Some tokens of the `source`."""

    def __init__(self, source: str, tokens: Sequence[Token]) -> None:
        self.source, self.tokens = source, list(tokens)

    def __len__(self) -> int:
        return len(self.tokens)

    def __iter__(self) -> Iterator[Token]:
        return iter(self.tokens)

    def at(self, place: int) -> Token:
        """Past either end it is a blank token, tagged `edge`."""
        return self.tokens[place] if 0 <= place < len(self.tokens) else _EDGE

    def part(self, start: int, end: int | None = None) -> "Line":
        return Line(self.source, self.tokens[start:end])

    @property
    def text(self) -> str:
        """As typed, without Markdown's marks."""
        pieces = []
        for place, token in enumerate(self.tokens):
            gap = self.source[self.at(place - 1).end : token.start] if place else ""
            pieces.append(" " * bool(gap.strip("*`[]")) + token.text)
        return " ".join("".join(pieces).split())

    def has(self, tags: str) -> bool:
        return any(token.has(tags) for token in self.tokens)

    def values(self, tag: str) -> list[Any]:
        return [token.tags[tag] for token in self.tokens if tag in token.tags]

    def next_place(self, tags: str, start: int = 0) -> int:
        """The line's length if no token has any of the tags."""
        places = (place for place in range(start, len(self)) if self.tokens[place].has(tags))
        return next(places, len(self))

    def split(self, tags: str) -> list["Line"]:
        parts: list[list[Token]] = [[]]
        for token in self.tokens:
            if token.has(tags):
                parts.append([])
            else:
                parts[-1].append(token)
        return [Line(self.source, part) for part in parts if part]


def scan(text: str) -> Line:
    """Raises Refusal for a text that is far too long to be a line."""
    if len(text) > MAX_LINE:
        raise Refusal("invalid", place="", problem="string_too_long", limits={"max_length": MAX_LINE})
    source = cleaned(text)
    return Line(source, _with_meanings(Line(source, list(_pieces(source)))))


def _pieces(source: str) -> Iterator[Token]:
    position, previous = 0, _EDGE
    # A numbered list that is pasted into a field loses its line breaks.
    next_row = 2 if re.match(r"\s*1[.)] ", source) else 0
    while match := _PIECE.search(source, position):
        start, position = match.span()
        if match.lastgroup == "markup":
            continue
        if (
            next_row
            and source[start - 1 : position + 2] in (f" {next_row}. ", f" {next_row}) ")
            and not previous.depth
        ):
            position, next_row, tags = position + 1, next_row + 1, dict.fromkeys(["semicolon", "row"], "")
        else:
            position, tags = _piece(match, previous)
        depth = 0 if "row" in tags else max(0, previous.depth + ("open" in tags) - ("close" in tags))
        previous = Token(start, position, source[start:position], tags, depth)
        yield previous


def _piece(match: re.Match[str], previous: Token) -> tuple[int, Tags]:
    """Where it ends, and its tags."""
    source, text, (start, end) = match.string, match[0], match.span()
    if match.lastgroup == "word":
        if (
            "secret" in tags_of_word(text)
            and source[end : end + 1] == ":"
            and not previous.has("edge|adjective")
        ):
            return _unread_text(source, end + 1, previous.depth, "secret_text")
        # `dex-1` is a stat and its bonus, while `Golem-1` is a name.
        stat = text.rpartition("-")[0]
        word = stat if text[-1].isdigit() and "stat" in tags_of_word(stat) else text
        return start + len(word), tags_of_word(word)
    if text.startswith("+ ") and _is_before_a_thing(source, end) and not previous.has("number|health"):
        # «Лук + 20 стрел» is a list, while «орк 12 + 3 топор» has an attack.
        return start + 1, {"and": "+"}
    if match.lastgroup != "mark":
        return end, _tags_of_number(match.lastgroup or "", text)
    if text in QUOTES and (closer := closing_quote(source, start)):
        return closer + 1, {"quoted": source[end:closer]}
    if text == BEFORE_TEXT.strip():
        return _unread_text(source, end, previous.depth, "text")
    return end, dict.fromkeys(_MARKS.get(text, "mark").split(), text)


def _is_before_a_thing(source: str, place: int) -> bool:
    following = re.match(rf" ({_LETTER}+)", source[place:])
    return bool(following and tags_of_word(following[1]).keys() & {"item", "foe", "money"})


def _unread_text(source: str, start: int, depth: int, tag: str) -> tuple[int, Tags]:
    """A power's own text and an item's secret run to the next semicolon, or to the end of their brackets."""
    rest = source[start:]
    said = rest[: next(outside_quotes(rest, ";\n)" if depth else ";\n"), len(rest))]
    return start + len(said), {tag: unquoted(said.strip())}


@lru_cache(maxsize=1024)
def _tags_of_number(kind: str, text: str) -> Tags:
    """What is past the rules' limits is `odd`, and so no pattern takes it."""
    if kind in ("dice", "added"):
        try:
            expression = parse_expression(text)
        except Refusal:
            return {"odd": text}
        dice = str(expression)
        if kind == "added":
            return {"added" if not dice.startswith("-") else "taken": dice.lstrip("-"), "odd": text}
        is_real = all(term.sides in _REAL_DICE for term in expression.terms)
        return dict.fromkeys(["amount", "dice", "count"] if is_real else ["amount", "unreal"], dice)
    if kind in ("odd", "compound"):
        return {kind: text} | ({"half": text} if text.replace(" ", "") in ("50%", "1/2") else {})
    number = int(re.sub("[^0-9]", "", text)[:15])
    is_too_large = number > (MAX_BONUS if kind == "signed" else MAX_AMOUNT)
    if is_too_large or (kind in ("times", "ordinal") and not number):
        return {"odd": text}
    if kind == "signed":
        is_less = text[0] in "-−–мМmM"
        shift = {"shift": "hard" if is_less else "easy"} if number == EASY_BONUS else {}
        return {"signed": -number if is_less else number, "minus" if is_less else "plus": str(number)} | shift
    if kind in ("times", "ordinal"):
        return {kind: number}
    tags = number_tags(number)
    if number:
        tags["figure"] = number
    if number <= _LARGEST_BARE_BONUS:
        tags["small"] = number
    return tags


def _with_meanings(pieces: Line) -> list[Token]:
    """The words of a known phrase become one token, and an abbreviation takes its full stop."""
    # No phrase goes on past the end of a row.
    words = [";" if piece.has("row") else fold(piece.text).replace("’", "'") for piece in pieces]
    tokens: list[Token] = []
    place = 0
    while place < len(pieces):
        token, before = pieces.at(place), tokens[-1] if tokens else _EDGE
        length, tags = tags_of_phrase(words[place : place + LONGEST_PHRASE]) if token.has("word") else (0, {})
        if length:
            text = pieces.part(place, place + length).text
            token = token._replace(end=pieces.at(place + length - 1).end, text=text, tags=tags)
        place += length or 1
        following = pieces.at(place)
        if token.text == "." and _is_shortened(before, following):
            tokens[-1] = before._replace(end=token.end, text=f"{before.text}.")
        elif token.has("word"):
            tags = tags_in_context(before.tags, token.text, token.tags, following.tags)
            tokens.append(token._replace(tags=tags))
        else:
            tokens.append(token)
    return tokens


def _is_shortened(word: Token, following: Token) -> bool:
    if word.has("short") or (len(word.text) == 1 and word.text.isupper()):
        return following.has("word")
    ends_a_sentence = following.has("edge") or (following.text[0].isupper() and not following.has("stat"))
    is_unknown = word.has("plain") and not word.has("item|foe") and following.has("word|dash|comma|close")
    is_unknown &= not following.text.istitle() or following.has("abbreviation")
    is_short = len(word.text.split()[-1]) <= _LONGEST_ABBREVIATION if word.has("word") else False
    return is_short and (word.has(_SHORTENED) or is_unknown) and not ends_a_sentence
