"""One record for a flaming sword, a blessing, a bomb, a trap, a breath and a collapsing roof."""

from typing import Annotated, Literal, Self, get_args

from pydantic import Field, model_validator

from companion.model.basics.amounts import DiceText
from companion.model.basics.values import Amount, CheckStat, Frozen, Name, Positive, Text, Title, sparse
from companion.model.state.condition import ConditionSpec, require_one_effect

Reach = Literal["one", "several", "all", "self"]
REACHES: tuple[Reach, ...] = get_args(Reach)
MAX_POWERS = 20


class Power(Frozen):
    """`at` is whom the window and phones ask for; the rules take any targets.

    Each hero checks `save`, and with `half` still takes half the damage on a success. `every`, `below` and
    `on_hit` tell when the foes' turn brings a foe's power forward.
    """

    name: Title = sparse("")
    text: Text = sparse("")
    at: Reach = sparse("one")
    save: CheckStat | None = sparse(None)
    half: bool = sparse(False)
    damage: DiceText | None = sparse(None)
    heal: DiceText | None = sparse(None)
    condition: ConditionSpec | None = sparse(None)
    cures: Name | None = sparse(None)
    every: Positive | None = sparse(None)
    below: Amount | None = sparse(None)
    on_hit: bool = sparse(False)

    @model_validator(mode="after")
    def _one_effect(self) -> Self:
        require_one_effect(self.damage, self.heal)
        return self

    @property
    def has_effect(self) -> bool:
        """Otherwise it is only words, or only a save, and the GM tells what comes of it."""
        return bool(self.damage or self.heal or self.condition or self.cures)

    @property
    def is_only_words(self) -> bool:
        return not (self.has_effect or self.save)

    @property
    def is_help(self) -> bool:
        """Help is offered at the user's own side, and harm at the other."""
        if self.damage or self.save:
            return False
        return bool(self.heal or self.cures or (self.condition and self.condition.is_good))


Powers = Annotated[tuple[Power, ...], Field(max_length=MAX_POWERS)]
