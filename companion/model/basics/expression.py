"""Dice expressions such as `2к6+3`: read whole, or refused with the place of the fault."""

import re
from typing import NamedTuple

from companion.model.basics.dice import Dice, Purpose, Roller
from companion.model.basics.refusal import Refusal

MAX_LENGTH = 200
MAX_DICE = 1_000
MAX_SIDES = 1_000

_MINUS = "-−–—"
# Russian players write d as к, д, Latin k or, on the wrong layout, в.
_TERM = re.compile(r"\s*([0-9]*)\s*([dDkKкКдДвВ]?)\s*")
_SIDES = re.compile(r"([0-9]*)\s*")
_FIRST_SIGN = re.compile(rf"\s*[{_MINUS}+]?")
_NEXT_SIGN = re.compile(rf"[{_MINUS}+](?:\s*[{_MINUS}])?")


class Term(NamedTuple):
    """`number` dice with `sides`, or the plain `number` when `sides` is 0."""

    sign: int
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
            return (
                f"{term.number if term.number > 1 else ''}d{term.sides}" if term.sides else str(term.number)
            )

        return "".join("-+"[term.sign > 0] + spell(term) for term in self.terms).removeprefix("+")

    def roll(
        self, dice: Dice, purpose: Purpose = "other", roller: Roller = "heroes", who: str = ""
    ) -> Rolled:
        faces: list[int] = []
        parts: list[int] = []
        for sign, number, sides in self.terms:
            rolled = [dice.roll(sides, purpose, roller, who) for _ in range(number)] if sides else []
            faces += rolled
            parts += [sign * value for value in rolled or [number]]
        arithmetic = " ".join(f"{'-' if part < 0 else '+'} {abs(part)}" for part in parts)
        return Rolled(sum(parts), faces, arithmetic.removeprefix("+ "))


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
    if not 1 <= int(tail[1]) <= MAX_SIDES:
        raise _fault("sides", tail.start(), MAX_SIDES)
    if number and not int(number):
        raise _fault("dice", head.start(1), MAX_DICE)
    return Term(sign, int(number or 1), int(tail[1])), tail.end()


def parse_expression(text: str) -> Expression:
    """Read dice and whole numbers joined by + or −.

    >>> str(parse_expression("2 К 6 + −3"))
    '2d6-3'
    """
    if len(text) > MAX_LENGTH:
        raise _fault("too_long", MAX_LENGTH, MAX_LENGTH)
    terms: list[Term] = []
    index = dice = 0
    while not terms or index < len(text):
        signs = (_NEXT_SIGN if terms else _FIRST_SIGN).match(text, index)
        if not signs:
            raise _fault("sign_expected", index)
        negative = sum(character in _MINUS for character in signs[0]) % 2
        term, index = _read_term(text, signs.end(), -1 if negative else 1)
        dice += term.number if term.sides else 0
        if dice > MAX_DICE:
            raise _fault("dice", signs.end(), MAX_DICE)
        terms.append(term)
    return Expression(tuple(terms))
