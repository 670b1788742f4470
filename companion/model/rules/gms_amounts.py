"""P7: the GM has the last word on any amount of damage or healing."""

from collections.abc import Collection, Mapping
from typing import Annotated, Self

from pydantic import StringConstraints

from companion.model.basics.refusal import Refusal
from companion.model.basics.values import Amount
from companion.model.log.roll_events import Effect
from companion.model.rules.play import Command

# By `amount_key`. None where the GM has set nothing.
Amounts = Mapping[str, int] | None


def amount_key(event: Effect) -> str:
    """Its target's id. Several conditions may tick on one bearer at once, so a tick adds its name."""
    assert event.target
    cause = vars(event).get("cause")
    return f"{event.target.id}/{cause}" if cause else event.target.id


class HasAmounts(Command):
    """A command that may hurt or heal. Each of its `amounts` takes the place of what that one would get."""

    amounts: dict[Annotated[str, StringConstraints(max_length=500)], Amount] | None = None

    def require_amounts_for(self, target_ids: Collection[str]) -> None:
        for some_id in self.amounts or ():
            if some_id not in target_ids:
                raise Refusal("invalid", place="amounts", problem="not_a_target", limits={"id": some_id})

    def with_amount(self, key: str, amount: int | None) -> Self:
        """With None, the dice decide again."""
        amounts = {other: value for other, value in (self.amounts or {}).items() if other != key}
        if amount is not None:
            amounts[key] = amount
        return self.but(amounts=amounts or None)

    def amounts_moved(self, former_id: str, some_id: str) -> dict[str, int] | None:
        """For when it is aimed at another: the amount goes along."""
        if self.amounts is None:
            return None
        return {(some_id if key == former_id else key): amount for key, amount in self.amounts.items()}

    def aimed_at(self, place: int, some_id: str) -> Self:
        return self.but(target=some_id, amounts=self.amounts_moved(self.aims[place], some_id))
