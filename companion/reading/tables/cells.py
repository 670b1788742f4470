"""What one cell says, as people write it in Russian or English."""

import re
import unicodedata
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache

from companion.model.basics.expression import parse_expression
from companion.model.basics.refusal import Refusal
from companion.model.basics.values import MAX_BONUS, Stat
from companion.reading.tables.grid import SheetError

_LONGEST_KEYWORD = 200
_FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
_DASHES = dict.fromkeys(map(ord, "−–—‑‒"), "-")
_INVISIBLE = re.compile(r"\x1b\[[0-9;]*m|[\x00-\x08\x0e-\x1f\x7f\u00ad\u200b\ufeff\ufffe\uffff\ud800-\udfff]")
_NOTHING = re.compile(r"[-:\s]*|нет|none|n/a")
_ERROR = re.compile(r"#(?:[A-ZА-Я_/0]{3,12}[!?]|N/A|Н/Д)")
_NUMBER = re.compile(r"[-+]?[0-9]{1,15}(?:\.[0-9]{0,20})?(?:e[-+]?[0-9]{1,2})?")
_DIE = re.compile(r"1?[dkкдв]([0-9]{1,3})")

STAT_WORDS: dict[Stat, str] = {
    "str": r"сил[аеыу]?|str(?:ength)?",
    "dex": r"лов(?:к(?:ост[ьи])?)?|лвк|dex(?:terity)?|agility",
    "con": r"тел(?:осложени[еяю])?|вын(?:осливост[ьи])?|con(?:stitution)?",
    "int": r"инт(?:еллект[ау]?)?|int(?:elligence|ellect)?",
    "wis": r"муд(?:р(?:ост[ьи])?)?|мдр|wis(?:dom)?",
    "cha": r"хар(?:изм[аеыу])?|cha(?:risma)?",
    "armor": r"бро(?:н[яеию])?|защит[аеыу]|кд|arm(?:ou?r)?|defen[cs]e|ac",
}
_STAT = "|".join(STAT_WORDS.values())
_BONUS = re.compile(
    rf"[\s,;/.]*(?:(?:и|and)\s+)?(?:([-+]?\s*[0-9]+)\s*(?:(?:к|to)\s+)?({_STAT})\b"
    rf"|({_STAT})\.?\s*[:=(]?\s*([-+]?\s*[0-9]+)\)?)"
)
_UNITS = re.compile(
    r"^[xх×*]\s*|\s*(?:[xх×]|шт(?:ук[аи]?)?|ед|раза?|доз[аы]?|порци[яий]|заряд(?:а|ов)?"
    r"|(?:применени|использовани)[еяй]|pcs?|(?:piece|use|charge|dose|time)s?)\.?$"
)
_CHANCE = re.compile(r"([0-9]{1,9}(?:\.[0-9]{1,20})?)(%?)|([0-9]{1,4})(?:/|из|in)([1-9][0-9]{0,3})")


def clean(text: str) -> str:
    """Without what exports and web pages leave in a cell, and with plain line breaks."""
    if not text:
        return text
    text = _INVISIBLE.sub("", text).replace("\r\n", "\n").replace("\r", "\n").replace("\xa0", " ")
    return unicodedata.normalize("NFC", text).strip()


def _plain(text: str) -> str:
    return text.translate(_FULL_WIDTH).translate(_DASHES).casefold().replace("ё", "е")


@lru_cache(maxsize=4096)
def keyword(text: str) -> str:
    """Only the words, for comparing with known ones."""
    return " ".join(re.findall(r"[^\W_]+", _plain(text[:_LONGEST_KEYWORD])))


@lru_cache(maxsize=4096)
def is_nothing(text: str) -> bool:
    return not text or (len(text) < _LONGEST_KEYWORD and bool(_NOTHING.fullmatch(_plain(text))))


def is_error(text: str) -> bool:
    return bool(_ERROR.fullmatch(text))


def find_stat(text: str) -> Stat | None:
    return next((stat for stat, words in STAT_WORDS.items() if re.fullmatch(words, keyword(text))), None)


def read_stat(text: str) -> Stat:
    if stat := find_stat(text):
        return stat
    raise SheetError("stat")


def find_whole(text: str) -> int | None:
    """
    >>> [find_whole(text) for text in ("+2", "−1", "(3)", "4,0", "1.5", "2 kg")]
    [2, -1, -3, 4, None, None]
    """
    spelled = re.sub(r"(?<=[-+]) +|(?<=[0-9]) (?=[0-9]{3}\b)", "", _plain(text[:_LONGEST_KEYWORD]))
    if re.fullmatch(r"[1-9][0-9]{0,2}[.,]000", spelled):  # One, or a thousand?
        return None
    spelled = re.sub(r"^\(([0-9.,]+)\)$|^([0-9.,]+)-$", r"-\1\2", spelled).replace(",", ".")
    if not _NUMBER.fullmatch(spelled) or (number := Decimal(spelled)) != int(number):
        return None
    return int(number)


@lru_cache(maxsize=1024)
def read_whole(text: str, low: int, high: int) -> int:
    number = find_whole(text)
    if number is None or not low <= number <= high:
        raise SheetError("number", low=low, high=high)
    return number


@lru_cache(maxsize=256)
def read_die(text: str, allowed: tuple[int, ...]) -> int | None:
    spelled = _DIE.fullmatch(_plain(text).replace(" ", "").rstrip("."))
    sides = int(spelled[1]) if spelled else find_whole(text)
    if sides != 0 and sides not in allowed:
        raise SheetError("die", allowed=allowed)
    return sides or None


def read_count(text: str, high: int) -> int:
    """
    >>> [read_count(text, 9) for text in ("3 шт.", "×2", "4 charges")]
    [3, 2, 4]
    """
    return read_whole(_UNITS.sub("", _plain(text[:_LONGEST_KEYWORD])), 1, high)


def find_weight(text: str, percent: Fraction = Fraction(1)) -> Fraction | None:
    """`percent` is what 1% counts as.

    >>> [str(find_weight(text)) for text in ("3", "12,5 %", "1 из 6", "0", "2 кг")]
    ['3', '25/2', '1/6', 'None', 'None']
    """
    spelled = "".join(_plain(text[:_LONGEST_KEYWORD]).split()).replace(",", ".")
    if not (match := _CHANCE.fullmatch(spelled)) or re.fullmatch(r"[1-9][0-9]{0,2}\.000", spelled):
        return None
    if match[3]:
        return Fraction(int(match[3]), int(match[4])) or None
    return Fraction(match[1]) * (percent if match[2] else 1) or None


@lru_cache(maxsize=1024)
def read_bonuses(text: str) -> tuple[tuple[Stat, int], ...]:
    """
    >>> read_bonuses("+1 к силе, Броня −2")
    (('str', 1), ('armor', -2))
    """
    rest, bonuses = " ".join(_plain(text).split()).rstrip(",;. "), []
    while rest:
        match = _BONUS.match(rest) if len(rest) < _LONGEST_KEYWORD else None
        # "Сила - 1" is as likely a dash as a minus.
        if not match or (match[4] or "").startswith("- "):
            raise SheetError("bonuses")
        number = read_whole(match[1] or match[4], -MAX_BONUS, MAX_BONUS)
        bonuses.append((read_stat(match[2] or match[3]), number))
        rest = rest[match.end() :]
    return tuple(bonuses)


def read_yes(text: str) -> bool:
    if re.fullmatch(r"да|д|истина|босс|yes|y|true|boss|1|1\.0|[+xх✓✔]", _plain(text).rstrip(".")):
        return True
    if re.fullmatch(r"нет|н|ложь|no|n|false|0|0 0", keyword(text)):
        return False
    raise SheetError("yes_or_no")


def read_healing(text: str) -> str | None:
    number = find_whole(text)
    if number is not None:
        return str(number) if number else None
    try:
        return str(parse_expression(_plain(text)))
    except Refusal:
        raise SheetError("healing") from None
