"""An amount that may be rolled: its field types, its mean, and rolling it."""

from functools import lru_cache
from typing import Annotated, NamedTuple

from pydantic import AfterValidator, Discriminator, Tag
from pydantic_core import PydanticCustomError

from companion.model.basics.dice import UNLABELLED, Dice, DieLabel, Roller, Sum
from companion.model.basics.expression import Expression, parse_expression
from companion.model.basics.refusal import Refusal
from companion.model.basics.values import MAX_AMOUNT, Positive


def _readable(text: str) -> str:
    try:
        parse_expression(text)
    except Refusal as refusal:
        raise PydanticCustomError("bad_expression", "not a dice expression", refusal.params) from None
    return text


DiceText = Annotated[str, AfterValidator(_readable)]
# A whole number or dice. The brackets keep a tag out of the place that a refusal names.
Count = Annotated[
    Annotated[Positive, Tag("(number)")] | Annotated[DiceText, Tag("(dice)")],
    Discriminator(lambda value: "(dice)" if isinstance(value, str) else "(number)"),
]


class RolledAmount(NamedTuple):
    total: int
    arithmetic: str


class _Shape(NamedTuple):
    """`adds_up` if each die counts once, so that their sum settles the total."""

    expression: Expression
    sides: tuple[int, ...]
    least: int
    mean: float
    adds_up: bool


class _Probe(Dice):
    """Shows 1 on every die, or else its highest face, and notes the sides."""

    def __init__(self, highest: bool) -> None:
        super().__init__()
        self._highest = highest
        self.sides: list[int] = []

    def roll(self, sides: int, label: DieLabel = UNLABELLED) -> int:
        self.sides.append(sides)
        return sides if self._highest else 1


@lru_cache(maxsize=512)
def _shape(text: str) -> _Shape:
    expression, probe = parse_expression(text), _Probe(highest=False)
    low, high = expression.roll(probe).total, expression.roll(_Probe(highest=True)).total
    adds_up = high - low == sum(probe.sides) - len(probe.sides)
    return _Shape(expression, tuple(probe.sides), low, (low + high) / 2, adds_up)


def mean_of(dice: str) -> float:
    """
    >>> mean_of("2d6+1")
    8.0
    """
    return _shape(dice).mean


def roll_amount(text: str, dice: Dice, label: DieLabel) -> RolledAmount:
    """A total below 0 counts as 0."""
    shape = _shape(text)
    if shape.adds_up and len(shape.sides) > 1:
        faces = dice.roll_handful(shape.sides, label)
        if isinstance(faces, Sum):
            added = shape.least - len(shape.sides)
            sign = "+" if added > 0 else "-"
            arithmetic = f"{faces} {sign} {abs(added)}" if added else str(faces)
            return RolledAmount(max(0, faces + added), arithmetic)
        dice = Dice(faces)
    rolled = shape.expression.roll(dice, label)
    return RolledAmount(max(0, rolled.total), rolled.arithmetic)


def roll_count(count: int | str, dice: Dice, roller: Roller, owner: str, about: str = "") -> int:
    """A number of rounds is at least 1."""
    if isinstance(count, int):
        return count
    rolled = roll_amount(count, dice, DieLabel("rounds", roller, owner, about)).total
    return max(1, min(rolled, MAX_AMOUNT))
