"""Dice expressions such as `2к6+3`: read whole, or refused with the place of the fault."""

import re
from typing import NamedTuple

from companion.model.basics.dice import UNLABELLED, Dice, DieLabel
from companion.model.basics.refusal import Refusal

MAX_LENGTH = 200
MAX_DICE = 1_000
MAX_SIDES = 1_000
MAX_FACTOR = 1_000_000

_MINUS = "-−–—"
# Russian players write d as к, д, Latin k or, on the wrong layout, в.
_TERM = re.compile(r"\s*([0-9]*)\s*([dDkKкКдДвВ]?)\s*")
_SIDES = re.compile(r"(%|[0-9]*)\s*")
_TIMES = re.compile(r"[*×xXхХ]\s*([0-9]+)\s*")
# As stat blocks end: `1d8+3 slashing`. A word that would change the roll is not passed over.
_LAST_WORDS = re.compile(r"(?<=[0-9%])(?:\s+[^\W\d_²³]{2,}\.?){1,3}\s*\Z")
_CHANGES_THE_ROLL = re.compile(
    r"(?i)\b(?:[kd][hl]|keep|drop|adv|disadv|high|low|best|worst|reroll|explod|plus|minus|times|twice|doubl"
    r"|half|max|преим|помех|лучш|худш|переброс|плюс|минус|дважды|вдвое|пополам|половин|макс)"
)
_FIRST_SIGN = re.compile(rf"\s*[{_MINUS}+]?")
_NEXT_SIGN = re.compile(rf"[{_MINUS}+](?:\s*[{_MINUS}])?")


class Term(NamedTuple):
    """`number` dice with `sides`, or the plain `number` when `sides` is 0. `factor` carries the sign."""

    factor: int
    number: int
    sides: int


class Rolled(NamedTuple):
    total: int
    faces: list[int]
    arithmetic: str


class Expression(NamedTuple):
    terms: tuple[Term, ...]

    def __str__(self) -> str:
        def spell(term: Term) -> str:
            dice = f"{term.number if term.number > 1 else ''}d{term.sides}"
            times = f"*{abs(term.factor)}" if abs(term.factor) > 1 else ""
            sign = "+" if term.factor > 0 else "-"
            return sign + (dice if term.sides else str(term.number)) + times

        return "".join(map(spell, self.terms)).removeprefix("+")

    def roll(self, dice: Dice, label: DieLabel = UNLABELLED) -> Rolled:
        faces: list[int] = []
        parts: list[str] = []
        total = 0
        for factor, number, sides in self.terms:
            rolled = [dice.roll(sides, label) for _ in range(number)] if sides else []
            faces += rolled
            values = rolled or [number]
            total += factor * sum(values)
            sign = "-" if factor * sum(values) < 0 else "+"
            if abs(factor) == 1:
                parts += (f"{sign} {value}" for value in values)
            else:
                added = " + ".join(map(str, values))
                parts.append(f"{sign} {f'({added})' if len(values) > 1 else added} × {abs(factor)}")
        return Rolled(total, faces, " ".join(parts).removeprefix("+ "))


def _fault(problem: str, index: int, limit: int = 0) -> Refusal:
    return Refusal("bad_expression", problem=problem, place=index + 1, limit=limit)


def _read_term(text: str, index: int, sign: int) -> tuple[Term, int]:
    head = _TERM.match(text, index)
    assert head
    number, letter = head.groups()
    if not letter:
        if not number:
            raise _fault("term_expected", head.end())
        return Term(sign, int(number), 0), head.end()
    tail = _SIDES.match(text, head.end())
    assert tail
    if not tail[1]:
        raise _fault("sides_expected", tail.start())
    sides = 100 if tail[1] == "%" else int(tail[1])
    if not 1 <= sides <= MAX_SIDES:
        raise _fault("sides", tail.start(), MAX_SIDES)
    if number and not int(number):
        raise _fault("dice", head.start(1), MAX_DICE)
    return Term(sign, int(number or 1), sides), tail.end()


def parse_expression(text: str) -> Expression:
    """Read dice and whole numbers joined by + or −. Each may be multiplied, and words may follow.

    >>> str(parse_expression("2 К 6 + −3"))
    '2d6-3'
    >>> str(parse_expression("d% + 2d6 x 10 gp"))
    'd100+2d6*10'
    """
    if len(text) > MAX_LENGTH:
        raise _fault("too_long", MAX_LENGTH, MAX_LENGTH)
    if (words := _LAST_WORDS.search(text)) and not _CHANGES_THE_ROLL.search(words[0]):
        text = text[: words.start()]
    terms: list[Term] = []
    index = dice = 0
    while not terms or index < len(text):
        signs = (_NEXT_SIGN if terms else _FIRST_SIGN).match(text, index)
        if not signs:
            raise _fault("sign_expected", index)
        negative = sum(character in _MINUS for character in signs[0]) % 2
        term, index = _read_term(text, signs.end(), -1 if negative else 1)
        if times := _TIMES.match(text, index):
            if not 1 <= int(times[1]) <= MAX_FACTOR:
                raise _fault("factor", times.start(1), MAX_FACTOR)
            term, index = term._replace(factor=term.factor * int(times[1])), times.end()
        dice += term.number if term.sides else 0
        if dice > MAX_DICE:
            raise _fault("dice", signs.end(), MAX_DICE)
        terms.append(term)
    return Expression(tuple(terms))
