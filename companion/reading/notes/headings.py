"""What a line says, if it is taken for a heading."""

import re
from functools import cache
from typing import Any, NamedTuple

from companion.model.basics.values import MAX_NAME
from companion.reading.notes.labels import bare, difficulty_in, words_for
from companion.reading.notes.passage import Passage

LONGEST_NAME = 60
_MOST_WORDS = 8
_ORDINALS = (
    "перв|first",
    "втор|second",
    "трет|third",
    "четв[её]рт|fourth",
    "пят[ыа]|fifth",
    "шест|sixth",
    "седьм|seventh",
    "восьм|eighth",
)
_ROMAN = ("I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X", "XI", "XII")
_NUMBER = r"[A-ZА-Я]?[0-9]{1,4}(?:\.[0-9]{1,2})?[a-eа-д]?(?!\w|[-–][0-9])"
_AFTER_A_NUMBER = r"\s*(?:[-.):\]/|·–—]+\s*|$)"
_ORNAMENT = re.compile(r"^[^\w«“\"(\[#№]+|[^\w»”\")\]?!.…]+$")
_END_OF_A_NAME = re.compile(r"(?<=\w{3})[.!?](?= )|:(?= )| [-–—] |(?=[(\[])")


class Heading(NamedTuple):
    """`rest` is where the text that follows its name begins. `word` is "floor" or "room" if it says so."""

    name: str
    number: str = ""
    word: str = ""
    difficulty: int | None = None
    rest: int | None = None


@cache
def _numbered() -> re.Pattern[str]:
    words = rf"(?i:(?P<floor>{words_for('floor').pattern})|(?P<room>{words_for('room').pattern}))"
    roman = rf"(?:{'|'.join(_ROMAN)})\b"
    ordinal = rf"(?i:(?:{'|'.join(_ORDINALS)})\w*)(?=[.:]| [-–—]|$)"
    return re.compile(
        rf"{words}\.? ?[#№]? ?(?P<named>-?{_NUMBER}|{roman}|{ordinal}|[A-ZА-Я](?=[.:)]| [-–—]))"
        rf"(?:{_AFTER_A_NUMBER}| )"
        rf"|(?:[#№\[(]|No?\.?(?= ?[0-9])) ?(?P<signed>{_NUMBER})(?:{_AFTER_A_NUMBER}| )"
        rf"|(?P<bare>{_NUMBER}|{roman}(?=[.)])|[A-ZА-Я](?=[.)] ))(?:{_AFTER_A_NUMBER}| (?=[A-ZА-ЯЁ]))"
    )


@cache
def _counted_floor() -> re.Pattern[str]:
    """«Второй этаж», «2-й уровень», "First floor"."""
    count = rf"(?:{'|'.join(_ORDINALS)})\w*|[0-9]{{1,2}}(?:-?[а-я]{{1,2}}|st|nd|rd|th)?"
    return re.compile(rf"({count}) {words_for('floor').pattern}{_AFTER_A_NUMBER}", re.IGNORECASE)


def heading_of(passage: Passage) -> Heading:
    """
    >>> heading_of(Passage("Room 3: Crypt (difficulty 14)"))
    Heading(name='Crypt', number='3', word='room', difficulty=14, rest=None)
    """
    text = passage.text[: 2 * MAX_NAME]
    ornament = _ORNAMENT.match(text)
    start = ornament.end() if ornament else 0
    number, word = passage.marker.rstrip(".)") if passage.is_numbered else "", ""
    if passage.exact is not None:
        return _exported_heading(passage, passage.exact)
    if found := _counted_floor().match(text, start):
        number, word, start = _ordinal(found[1]), "floor", found.end()
    elif (found := _numbered().match(text, start)) and not (number and found["bare"]):
        number = number or found["named"] or found["signed"] or found["bare"]
        word, start = "floor" if found["floor"] else "room" if found["room"] else "", found.end()
    number = _ordinal(number) if number.isalpha() and len(number) > 4 else number
    number = str(_ROMAN.index(number) + 1) if number in _ROMAN else re.sub("^0(?=[0-9])", "", number)
    end = _end_of_name(passage, start)
    difficulty = difficulty_in(text[start:])
    after = passage.text[end:]
    if difficulty and (
        passage.heading or len(text) - start <= LONGEST_NAME + 20 or start + difficulty.start < end
    ):
        end = min(end, start + difficulty.start)
        after = passage.text[end : start + difficulty.start] + passage.text[start + difficulty.end :]
    else:
        difficulty = None
    name = _ORNAMENT.sub("", text[start:end].rstrip(" ([.,")).rstrip(".")[:MAX_NAME]
    return Heading(name, number, word, difficulty and difficulty.value, end if bare(after) else None)


def _exported_heading(passage: Passage, exact: dict[str, Any]) -> Heading:
    """All that follows its `3.`, `Floor 2.` or `Loot table:` is its name."""
    role, lead, name = exact.get("role"), "", passage.as_written
    if role != "title":
        lead, _mark, name = name.partition(":" if role == "table" else ".")
    name = str(exact.get("name", name)).strip()[:MAX_NAME]
    return Heading(name, re.sub(r"\D", "", lead), "floor" if role == "floor" else "")


def _ordinal(word: str) -> str:
    spelled = (str(place) for place, form in enumerate(_ORDINALS, 1) if re.match(form, word.lower()))
    return next(spelled, re.sub(r"\D", "", word))


def _end_of_name(passage: Passage, start: int) -> int:
    """Players see a room's name, so no remark is part of it. Nor is the text that runs on."""
    text = passage.text
    end = passage.bold if start < passage.bold < len(text) and not passage.heading else len(text)
    if remark := re.search(r" ?[(\[]| #\w| [-–—] [a-zа-яё]", text[start + 1 : end]):
        end = start + 1 + remark.start()
    is_a_sentence = text.endswith(".") and not passage.heading and end != passage.bold
    if (is_a_sentence or not is_short(text[start:end])) and (
        stop := _END_OF_A_NAME.search(text, start + 1, end)
    ):
        end = stop.start()
    return end


def is_short(text: str) -> bool:
    """Short enough for a name, and no sentence with another after it."""
    is_one_sentence = not re.search(r"\w{3}[.!?] .*[.!?]$", text[: LONGEST_NAME + 1])
    return len(text) <= LONGEST_NAME and len(text.split()) <= _MOST_WORDS and is_one_sentence
