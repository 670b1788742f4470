"""What items and foes share: a list of entries, each with a count, a name and the rest."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from companion.reading.conditions import is_counted
from companion.reading.forms import singular
from companion.reading.names import capitalised
from companion.reading.search import fold
from companion.reading.things import ADJECTIVE, all_meanings, dictionary_form
from companion.reading.tokens import BREAKS, Line, Token, use

# Whether a word ends the name that runs up to it.
Ends = Callable[[Line, Token], bool]

_LONGEST_NAME = 40
_VERB = re.compile(
    r"[а-я]{2,}(?:[аяеу][ею]т|[ия]т|[тл]ся)|зовет|жжет|пьет|из|для|под|только"
    r"|summons|calls|raises|spawns|rides|hates|fears|flees|glows|sheds|made|requires|only"
)
_ENDS_A_NAME = "dice|added|signed|times|number|odd|comma|semicolon|colon|dash|open|verb|on_hit|text|price"


class Segment(NamedTuple):
    """`joint` is what came before it: `comma`, `semicolon`, `stop` or `and`."""

    joint: str
    line: Line


class Named(NamedTuple):
    """`copies` is None unless one was typed. `rest` holds all that is not the name, in its order."""

    name: str
    copies: int | None
    rest: Line
    is_quoted: bool = False


def segments(line: Line) -> Iterator[Segment]:
    depth, start, joint = 0, 0, "semicolon"
    for index, token in enumerate(line.tokens):
        depth = max(0, depth + token.has("open") - token.has("close"))
        parts = token.text in (",", ";", "\n", "&", "+") or fold(token.text) in (
            "и",
            "and",
            "плюс",
            "а также",
        )
        is_stop = token.text == "." and line.beside(token, 1).text[:1].isupper()
        if ((parts or is_stop) and not depth) or token.text == "\n":
            if index > start:
                yield Segment(joint, line.part(start, index))
            depth, start = 0, index + 1
            joint = (
                "stop" if is_stop else next(tag for tag in ("comma", "semicolon", "and") if token.has(tag))
            )
    if start < len(line.tokens):
        yield Segment(joint, line.part(start))


def joined(whole: Line, first: Line, last: Line) -> Line:
    return whole.part(whole.place(first.tokens[0]), whole.place(last.tokens[-1]) + 1)


def without_bullets(text: str) -> str:
    return re.sub(r"(?m)^[ \t]*(?:[-−*•–—]|[0-9]{1,2}[.)])[ \t]+(?=\S)", "", text).strip()


def is_one_name(left: Line, right: Line) -> bool:
    """Whether "and" stands inside a name: «посох огня и льда», "black and white cloak"."""
    before, after = left.tokens[-1], right.tokens[0]
    if not (before.has("word") and after.has("word")) or after.has("number|article"):
        return False
    if len(left.tokens) == 1:
        is_adjective = re.fullmatch(ADJECTIVE, fold(before.text)) and not dictionary_form(before.text)
        return bool(is_adjective or (before.has("property") and not all_meanings(before.text)))
    form = dictionary_form(after.text)
    if after.text.isascii():
        is_thing = any(not meaning.kind.endswith("_spell") for meaning in all_meanings(right.text))
        return any(token.text == "of" for token in left.tokens) and not is_thing
    is_declined = bool(re.search(r"(?:[ая]|ов|ей)$", after.text)) and fold(form or "") != fold(after.text)
    return is_declined and left.index("number") is None and bool(re.search(r"(?:[аяиы]|ов|ей)$", before.text))


def whole_name(line: Line, is_known: Callable[[str], object]) -> int:
    """How many of the first tokens make a library's name, if it holds what would otherwise end a name."""
    for end in range(min(len(line.tokens), _LONGEST_NAME), 1, -1):
        start = line.part(0, end)
        is_over = end == len(line.tokens) or not line.tokens[end].has("word") or line.tokens[end].has("and")
        if is_over and start.index(f"{_ENDS_A_NAME}|and") is not None and is_known(start.text):
            return end
    return 0


def name_span(line: Line, ends: Ends) -> tuple[int, int]:
    """Where the name is: after a count, an article or a bonus, and up to the first number or rule."""
    start = 0
    for token in line.tokens[:-1]:
        before, following = line.beside(token, -1), line.beside(token, 1)
        is_article = token.has("article") and token.text != "The"
        is_unit = before.has("number|times|piece|use") and (
            token.has("piece|use") or fold(token.text) in ("of", "x", "х")
        )
        leads = (
            token.has("signed|dice|added|odd")
            and following.has("word|quoted")
            and not following.has("measure")
        )
        leads |= _is_health(token) or (token.has("number") and _is_health(following))
        if not (
            is_article or is_unit or leads or (_is_a_count(token, following) and not before.has("number"))
        ):
            break
        start += 1
    end = start + 1
    while end < len(line.tokens) and not line.tokens[start].has("quoted"):
        token = line.tokens[end]
        # «Верёвка 15 м», "ring of three wishes": these numbers are part of the name.
        is_measure = token.has("number|odd") and line.beside(token, 1).has("measure")
        is_spelled = token.has("word") and token.has("number") and line.beside(token, 1).has("unknown")
        if ends(line, token) or (token.has(_ENDS_A_NAME) and not (is_measure or is_spelled)):
            break
        end += 1
    while end > start + 1 and line.tokens[end - 1].has(f"{BREAKS}|filler|for"):
        end -= 1
    return start, end


def _is_health(token: Token) -> bool:
    return fold(token.text) in ("hp", "хп")


def _is_a_count(token: Token, following: Token) -> bool:
    is_unit = following.has("measure") and not following.has("money")
    return (
        token.has("number|times")
        and bool(token.number)
        and following.has("word|quoted|signed")
        and not is_unit
    )


def take_name(line: Line, ends: Ends, is_known: Callable[[str], object]) -> Named:
    """`ends` tells which other words end a name."""
    if end := whole_name(line, is_known):
        return Named(Line(line.source, use(line.tokens[:end])).text, None, line.part(end))
    start, end = name_span(line, ends)
    ahead, words = line.part(0, start), line.part(start, end)
    health = [one for token in ahead.tokens if _is_health(token) for one in (ahead.beside(token, -1), token)]
    count = next((token.number for token in ahead.free("number|times") if token not in health), None)
    for dice in ahead.free("dice"):
        # `d4 wolves`: how many is for the GM to roll.
        dice.inert = is_counted(words.tokens[0]) or is_counted(words.tokens[-1]) or not words.text.isascii()
    use(
        [
            *words.tokens,
            *(
                token
                for token in ahead.tokens
                if not token.has("signed|dice|added|odd") and token not in health
            ),
        ]
    )
    rest = Line(line.source, [token for token in line.tokens if not token.used])
    if words.tokens[0].has("quoted") and words.tokens[0].value.strip():
        return Named(words.tokens[0].value, count, rest, is_quoted=True)
    is_declined = count is not None and (count % 10 != 1 or count % 100 == 11 or bool(ahead.index("use")))
    name = singular(words.text) if is_declined and not is_known(words.text) else words.text
    return Named(capitalised(name), count, rest)


def is_spelled_out(line: Line) -> bool:
    """As the program writes a thing: `“Name” ×2 (…)`."""
    return line.index("quoted") == 0 and line.index("open") in (1, 2)


def goes_on(line: Line) -> bool:
    """Whether a segment begins as more words on the thing before it: «светится в темноте», "with a ruby"."""
    opener, following = line.tokens[0], line.beside(line.tokens[0], 1)
    word = fold(opener.text)
    if opener.has("article|number") or (dictionary_form(word) and not opener.has("verb")):
        return False
    takes_an_object = (
        word.isascii() and re.search("[^s]s$|ed$", word) and following.has("filler|unless|number|dice")
    )
    is_verb = _VERB.fullmatch(word) or (takes_an_object and following.has("word") and following.text != "of")
    return bool(
        is_verb or opener.has("verb|price|unless|on_hit|stuns|filler|from|when|attacked|once|a_round|until")
    )


def without_each(line: Line) -> Line:
    """In `4 skeletons (6 hp each)` and «3 фляги, каждая лечит к4» the word names no targets."""

    def is_of_the_things(token: Token) -> bool:
        before, following = line.beside(token, -1), line.beside(token, 1)
        if not token.has("each") or following.has("whom|round|number|ordinal|stat|save|check|deals"):
            return False
        is_last = following.has(f"edge|{BREAKS}") and before.has("health|money|charge|use")
        return is_last or following.has("heal|verb") or fold(token.text) in ("каждая", "каждое", "каждой")

    return Line(line.source, [token for token in line.tokens if not is_of_the_things(token)])
