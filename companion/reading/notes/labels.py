"""The words that say what follows them. They are in resources/library/note_words.txt."""

import re
from functools import cache, lru_cache
from typing import NamedTuple, cast, get_args

from companion.model.basics.values import MAX_DIFFICULTY
from companion.reading.names import QUOTES
from companion.reading.notes.passage import Passage, Role, ThingRole
from companion.reading.search import fold
from companion.reading.vocabulary import lines_of

THING_ROLES: tuple[ThingRole, ...] = get_args(ThingRole)
_LABEL_ROLES = ("aloud", "secret", "ways", "loot", *THING_ROLES)
_LONGEST_LABEL = 45
# What may stand before the first word: an emoji, an arrow or a bracket. Struck-out text says nothing.
_ORNAMENT = re.compile(r"[^\w«“\"~]*")
_AFTER_A_LABEL = re.compile(r"\s*(?:[:：]+|!+(?!:)|\]:?|[-=]?>|→|[—–]|-(?= )|(?<= )(?=[«“\"])|$)\s*")


@cache
def words_for(kind: str) -> re.Pattern[str]:
    """For folded text."""
    forms = [forms for name, forms in lines_of("note_words.txt") if name.strip() == kind]
    patterns = ",".join(forms).replace("*", r"\w*").replace("/", "|").replace("(", "(?:")
    alternatives = [pattern.strip() for pattern in patterns.split(",")]
    return re.compile(rf"\b(?:{'|'.join(sorted(alternatives, key=len, reverse=True))})(?![^\W\d])")


def bare(text: str) -> str:
    """Folded, and with nothing but its words."""
    return " ".join(re.findall(r"[^\W_]+", fold(text)))


class Label(NamedTuple):
    """`word` is the label as it was written, and `rest` is what follows it in the same passage."""

    role: Role
    word: str
    rest: str


def label_of(passage: Passage) -> Label | None:
    if passage.is_only_text or passage.cells:
        return None
    is_set_apart = bool(passage.heading or passage.is_bold or passage.callout) and not passage.marker
    label = _label_in(passage.text, passage.bold, is_set_apart, bool(passage.marker))
    # A heading's remark makes nothing, but `Vault (secret)` must still keep its text from the players.
    return None if label and passage.is_remark and label.role != "secret" else label


@lru_cache(maxsize=4096)
def _label_in(text: str, bold: int = 0, is_set_apart: bool = False, is_listed: bool = False) -> Label | None:
    start = len(_ORNAMENT.findall(text[:_LONGEST_LABEL])[0])
    if text.startswith(tuple(QUOTES), start):
        return None
    ends = [found.span() for found in _AFTER_A_LABEL.finditer(text, start, start + _LONGEST_LABEL + 1)]
    ends = [(end, rest) for end, rest in ends if end <= start + _LONGEST_LABEL][:1]
    if text[:bold].endswith("."):
        ends.append((bold - 1, bold))
    for end, rest in ends:
        word, told = text[start:end], text[rest:].strip()
        # «Мастер клинка: 12 хп» and «Кольцо мастера» only hold a word of a secret.
        may_hold_a_secret = (is_set_apart or ":" in text[end:rest]) and not (
            is_listed or re.match(r"\W*[0-9]", told)
        )
        if role := _role_named(word, may_hold_a_secret):
            return Label(role, word, told)
    return None


def _role_named(label: str, may_hold_a_secret: bool) -> Role | None:
    """A remark in brackets is no part of a label, but it can make a secret of what would be read aloud."""
    words = bare(label.partition("(")[0])
    role = next((role for role in _LABEL_ROLES if words_for(role).fullmatch(words)), None)
    is_marked = words_for("secret").search(bare(label) if role else words)
    if is_marked and (role == "aloud" or (role is None and may_hold_a_secret and len(words.split()) <= 4)):
        return "secret"
    return cast(Role | None, role)


class Difficulty(NamedTuple):
    """It is said from `start` up to `end` of its text."""

    value: int
    start: int
    end: int


@cache
def _difficulty_pattern() -> re.Pattern[str]:
    word, filler = words_for("difficulty").pattern, words_for("of the room").pattern
    said = (
        rf"(?:{filler} )?{word}\.?(?: {filler}){{0,2}} ?[-–—:=|]{{0,2}} ?([0-9]{{1,2}})(?![\w/]|[.,-][0-9])"
    )
    return re.compile(said.replace("е", "[её]"), re.IGNORECASE)


def difficulty_in(text: str) -> Difficulty | None:
    """
    >>> difficulty_in("Crypt (target 14)")
    Difficulty(value=14, start=7, end=16)
    """
    found = _difficulty_pattern().search(text[: 4 * _LONGEST_LABEL])
    return Difficulty(int(found[1]), *found.span()) if found and 0 < int(found[1]) <= MAX_DIFFICULTY else None


def opening_difficulty(passage: Passage) -> Difficulty | None:
    found = None if passage.is_only_text else difficulty_in(passage.text)
    return found if found and not re.search(r"[\w~]", passage.text[: found.start]) else None


def difficulty_in_a_remark(remark: Passage) -> Difficulty | None:
    """It must be a clause of its own: in `(locked door: target 15)` it is the door's.

    >>> difficulty_in_a_remark(Passage("(ambush, target 14)")).value
    14
    """
    clauses = map(Passage, re.split(r"[,;()\[\]]", remark.text))
    return next((opening_difficulty(clause) for clause in clauses if is_only_a_difficulty(clause)), None)


def is_only_a_difficulty(passage: Passage) -> bool:
    found = opening_difficulty(passage)
    return bool(found and not bare(passage.text[found.end :]))
