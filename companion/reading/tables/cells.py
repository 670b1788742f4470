"""What one cell says, as people write it in Russian or English."""

import re
import unicodedata
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from companion.model.basics.expression import parse_expression
from companion.model.basics.refusal import Refusal
from companion.model.basics.values import MAX_AMOUNT, MAX_BONUS, STATS, Stat
from companion.model.state.item import Refill
from companion.reading.draft import next_clause
from companion.reading.foe_rules import HEART
from companion.reading.item_rules import armor_bonus
from companion.reading.patterns import table
from companion.reading.tables.grid import SheetError
from companion.reading.tokens import PUNCTUATION, Line, scan

_LONGEST_KEYWORD = 200
_FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
_DASHES = dict.fromkeys(map(ord, "−–—‑‒"), "-")
_INVISIBLE = re.compile(r"\x1b\[[0-9;]*m|[\x00-\x08\x0e-\x1f\x7f\u00ad\u200b\ufeff\ufffe\uffff\ud800-\udfff]")
_NOTHING = re.compile(r"[-:\s]*|нет|none|n/a")
_ERROR = re.compile(r"#(?:[A-ZА-Я_/0]{3,12}[!?]|N/A|Н/Д)")
_NUMBER = re.compile(r"[-+]?[0-9]{1,15}(?:\.[0-9]{0,20})?(?:e[-+]?[0-9]{1,2})?")
_MONTHS = [
    "jan|янв",
    "feb|фев",
    "mar|мар",
    "apr|апр",
    "may|ма[йя]",
    "jun|июн",
    "jul|июл",
    "aug|авг",
    "sep|сен",
    "oct|окт",
    "nov|ноя",
    "dec|дек",
]
_MONTH = rf"(?:{'|'.join(_MONTHS)})[a-zа-я]*\.?"
# As a workbook stores a date, and as Excel writes one to CSV.
_DATES = (
    r"[0-9]{4}-(?P<month>[0-9]{2})-(?P<day>[0-9]{2})(?:[ t][0-9:]+)?",
    r"(?P<day>[0-9]{1,2})[-./](?P<month>[0-9]{1,2})[-./](?:19|20)[0-9]{2}(?: [0-9:]+)?",
    rf"(?P<day>[0-9]{{1,2}})[-./ ](?P<month>{_MONTH})(?:[-./ ][0-9]{{2,4}})?",
    rf"(?P<month>{_MONTH})[-./ ](?P<day>[0-9]{{1,2}})",
)
_RANGE = re.compile(r"([0-9]{1,4})(?: ?(?:-|\.\.|…|to|до) ?([0-9]{1,4}))?")
_SPECIAL = re.compile(r"special|varies|see .*|особ\w+|спец\w*|см .*")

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


@lru_cache(maxsize=1024)
def find_stat(text: str) -> Stat | None:
    line = scan(keyword(text))
    return line.at(0).tags.get("stat") if len(line) == 1 else None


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
        refuse_a_date(text)
        raise SheetError("number", low=low, high=high)
    return number


def refuse_a_date(text: str) -> None:
    """Excel turns `1-4` into a date. The die that was meant is suggested, where it can be told."""
    plain = _plain(text[:_LONGEST_KEYWORD])
    if date := next(filter(None, (re.fullmatch(pattern, plain) for pattern in _DATES)), None):
        named = (number for number, names in enumerate(_MONTHS, 1) if re.match(names, date["month"]))
        low, high = sorted([int(date["day"]), next(named, 0) or int(date["month"])])
        raise SheetError("date", dice=_dice_of_range(low, high) or "d4", span=f"{low}-{high}")


def find_range(text: str) -> range | None:
    """
    >>> find_range("96–00"), find_range("7")
    (range(96, 101), range(7, 8))
    """
    if not (match := _RANGE.fullmatch(_plain(text[:_LONGEST_KEYWORD]))):
        return None
    low, high = (int(end) or 10 ** len(end) for end in (match[1], match[2] or match[1]))
    return range(0 if low > high and not int(match[1]) else low, high + 1) or None


def _dice_of_range(low: int, high: int) -> str | None:
    """Old tables write `1-4` for d4, `2-12` for 2d6 and `2-7` for d6+1."""
    if low and high % low == 0 and high // low in (3, 4, 6, 8, 10, 12, 20):
        return f"{low if low > 1 else ''}d{high // low}"
    return f"d{high - low + 1}+{low - 1}" if low > 1 and high - low + 1 in (4, 6, 8, 10, 12) else None


def _line(text: str, fault: SheetError) -> Line:
    if len(text) > _LONGEST_KEYWORD:
        raise fault
    refuse_a_date(text)
    return scan(text.translate(_FULL_WIDTH))


class Amount(NamedTuple):
    """`has_more` says that the cell holds more than these dice, such as a damage type."""

    dice: str | None
    has_more: bool = False


def _amount(text: str, fault: SheetError) -> Amount:
    line = _line(text, fault)
    if (span := find_range(text.partition("/")[0].strip())) and len(span) > 1:
        if dice := _dice_of_range(span[0], span[-1]):
            return Amount(dice, has_more="/" in text)
        raise fault
    with suppress(Refusal):
        expression = parse_expression(_plain(text).rstrip("."))
        return Amount(str(expression), line.has("word") and not re.search(r"[0-9]\.?$", text))
    # `5 (1d6+2)` is an average beside its dice, and `1d8 (1d10)` a second grip.
    place = line.next_place("dice")
    if place < len(line) and not line.part(0, place).has("odd"):
        terms = [
            line.at(place).tags["dice"],
            *line.part(place, line.next_place(PUNCTUATION, place)).values("added"),
        ]
        return Amount("+".join(terms), has_more=True)
    raise fault


@lru_cache(maxsize=1024)
def read_damage(text: str, dice: tuple[int, ...]) -> Amount:
    """A bare number is the die's sides, if `dice` has them.

    >>> [read_damage(text, (4, 8)).dice for text in ("8", "1к8 рубящий", "2d6 + 1", "1 piercing", "2-12")]
    ['d8', 'd8', '2d6+1', '1', '2d6']
    """
    fault = SheetError("die", allowed=dice)
    if _SPECIAL.fullmatch(keyword(text)):
        return Amount(None, has_more=True)
    if (number := find_whole(text)) is not None:
        if number not in (0, 1, 12, *dice):
            raise fault
        return Amount(f"d{number}" if number > 1 else "1" if number else None)
    amount = _amount(text, fault)
    if scan(amount.dice or "").has("unreal"):
        raise fault
    return amount


def read_armor_class(text: str) -> int:
    """The bonus above 10. A number with a sign, or a smaller one, is the bonus itself.

    >>> [read_armor_class(text) for text in ("18", "11 + Dex modifier", "+2")]
    [8, 1, 2]
    """
    fault = SheetError("number", low=-MAX_BONUS, high=MAX_BONUS)
    # Old books count it downward, and give the rising one in brackets: `7 [12]`.
    text = re.sub(r"^-?[0-9] ?\[([0-9]+)\]", r"\1", text)
    line = _line(text, fault)
    number = find_whole(text)
    if number is None and line.has("number|signed") and not line.has("odd|dice"):
        first = line.at(line.next_place("number|signed"))
        number = first.tags.get("number", first.tags.get("signed"))
    if number is None or abs(number) > MAX_BONUS:
        raise fault
    return number if _plain(text).startswith("+") else armor_bonus(number)


def read_health(text: str) -> int:
    """Hit dice alone give their average, as in a stat block.

    >>> [read_health(text) for text in ("1 200", "22 (4d8 + 4)", "4d8+4", "15 хп")]
    [1200, 22, 22, 15]
    """
    fault = SheetError("number", low=1, high=MAX_AMOUNT)
    health = find_whole(text)
    if health is None:
        line = _line(text, fault)
        numbers, dice = line.values("number"), line.values("dice")
        if len(numbers) == 1 and not line.has("odd|signed|times") and line.at(0).has("number|dice|health"):
            health = numbers[0] * (HEART if line.has("heart") else 1)
        elif len(dice) == len(line) == 1:
            terms = parse_expression(dice[0]).terms
            health = sum(factor * count * (sides + 1 if sides else 2) for factor, count, sides in terms) // 2
    if health is None or not 1 <= health <= MAX_AMOUNT:
        raise fault
    return health


def read_count(text: str, high: int) -> int:
    """
    >>> [read_count(text, 9) for text in ("3 шт.", "×2", "4 charges")]
    [3, 2, 4]
    """
    line = scan(_plain(text[:_LONGEST_KEYWORD]).rstrip("."))
    counts = line.values("times") + line.values("figure")
    has_a_unit = len(counts) == 1 and all(token.has("times|figure|piece|use|charge|filler") for token in line)
    return read_whole(str(counts[0]) if has_a_unit and line.has("word|times") else text, 1, high)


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
    line, place = _line(text, SheetError("bonuses")), 0
    bonuses: list[tuple[Stat, int]] = []
    while (place := next_clause(line, place)) < len(line):
        match = table("bonus cell").clause(line, place)
        if match is None or any(abs(bonus) > MAX_BONUS for bonus in match.fields.values()):
            raise SheetError("bonuses")
        bonuses += ((stat, bonus) for stat in STATS if (bonus := match.fields.get(stat)) is not None)
        place = match.end
    if not bonuses:
        raise SheetError("bonuses")
    return tuple(bonuses)


def read_yes(text: str) -> bool:
    if re.fullmatch(r"да|д|истина|босс|yes|y|true|boss|1|1\.0|[+xх✓✔]", _plain(text).rstrip(".")):
        return True
    if re.fullmatch(r"нет|н|ложь|no|n|false|0|0 0", keyword(text)):
        return False
    raise SheetError("yes_or_no")


def read_refill(text: str) -> Refill:
    words = [token for token in scan(keyword(text)) if not token.has("prep|per")]
    if len(words) == 1 and words[0].has("period"):
        refill: Refill = words[0].tags["period"]
        return refill
    raise SheetError("refill")


def read_healing(text: str) -> str | None:
    number = find_whole(text)
    if number is not None:
        return str(number) if number else None
    return _amount(text, SheetError("healing")).dice
