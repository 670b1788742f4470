"""Field types for an amount that may be rolled."""

from typing import Annotated

from pydantic import AfterValidator, Discriminator, Tag
from pydantic_core import PydanticCustomError

from companion.model.basics.expression import parse_expression
from companion.model.basics.refusal import Refusal
from companion.model.basics.values import Positive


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
