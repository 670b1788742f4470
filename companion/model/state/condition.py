"""Conditions: what is on a hero, a foe or a task for a while."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator
from pydantic_core import PydanticCustomError

from companion.model.basics.amounts import Count, DiceText
from companion.model.basics.odds import Ease
from companion.model.basics.values import (
    MAX_LIST,
    Bonus,
    CheckStat,
    Frozen,
    Id,
    Name,
    Positive,
    Stat,
    Text,
    sparse,
)

# The one name that the rules give by themselves. It is translated when shown.
HELPED = "Helped"

Until = Literal["scene", "rest", "source"]


def require_one_effect(damage: str | None, heal: str | None) -> None:
    if damage and heal:
        raise PydanticCustomError("not_both", "give one field at most", {"fields": "damage, heal"})


def same_name(one: str, other: str) -> bool:
    return one.casefold() == other.casefold()


class ConditionSpec(Frozen):
    """`checks` shifts the bearer's d20s, or only a hero's checks of `stat`; `attacked`, the d20s aimed at it.

    `damage` and `heal` come as each round ends. With `once`, it ends after the first d20 that it shifts.
    With both `rounds` and `until`, it ends at whichever comes first.
    """

    name: Name
    rounds: Count | None = None
    checks: Ease | None = sparse(None)
    stat: CheckStat | None = sparse(None)
    attacked: Ease | None = sparse(None)
    once: bool = sparse(False)
    bonuses: dict[Stat, Bonus] = sparse({})
    damage: DiceText | None = sparse(None)
    heal: DiceText | None = sparse(None)
    stuns: bool = sparse(False)
    text: Text = sparse("")
    until: Until | None = sparse(None)

    @model_validator(mode="after")
    def _one_effect(self) -> Self:
        require_one_effect(self.damage, self.heal)
        return self

    @property
    def is_good(self) -> bool:
        """It helps more than it hinders. One that is only a name is taken for trouble."""
        helps = [self.checks == "easy", self.attacked == "hard", bool(self.heal)]
        hinders = [self.checks == "hard", self.attacked == "easy", bool(self.damage), self.stuns]
        bonuses = sum((bonus > 0) - (bonus < 0) for bonus in self.bonuses.values())
        return sum(helps) + bonuses > sum(hinders)

    @property
    def is_only_a_name(self) -> bool:
        """The program plays none of it, and so can't tell whether it is good or bad."""
        shifts = self.checks or self.attacked or any(self.bonuses.values())
        return not (shifts or self.damage or self.heal or self.stuns)

    @property
    def ends_with_the_scene(self) -> bool:
        """`Helped` does so with no `until`, since that is how it has always been stored."""
        return self.until in ("scene", "source") or (self.until is None and same_name(self.name, HELPED))

    @property
    def ends_with_a_rest(self) -> bool:
        return bool(self.rounds or self.until or self.ends_with_the_scene)

    def spec_fields(self) -> dict[str, object]:
        return {name: self.__dict__[name] for name in ConditionSpec.model_fields}


class Condition(ConditionSpec):
    """`giver` is the id of whoever must stand for it to last."""

    id: Id
    rounds: Positive | None = None
    giver: Id | None = sparse(None)


Conditions = Annotated[tuple[Condition, ...], Field(max_length=MAX_LIST)]
