"""Things and spells."""

from typing import Annotated, Literal, Self, get_args

from pydantic import AfterValidator, Field, model_validator
from pydantic_core import PydanticCustomError

from companion.model.expression import parse_expression
from companion.model.refusal import Refusal
from companion.model.values import (
    Bonus,
    CheckStat,
    DamageDie,
    Frozen,
    IconName,
    Id,
    Name,
    Positive,
    Stat,
    Text,
)

Kind = Literal["gear", "weapon", "tool", "armor", "consumable", "int_spell", "wis_spell"]
KINDS: tuple[Kind, ...] = get_args(Kind)

DEFAULT_DICE: dict[Kind, DamageDie] = {"weapon": 6, "tool": 6, "int_spell": 10, "wis_spell": 10}
DEFAULT_STATS: dict[Kind, CheckStat] = {
    "weapon": "str",
    "tool": "dex",
    "int_spell": "int",
    "wis_spell": "wis",
}


def _readable(text: str) -> str:
    try:
        parse_expression(text)
    except Refusal as refusal:
        raise PydanticCustomError("bad_expression", "not a dice expression", refusal.params) from None
    return text


DiceText = Annotated[str, AfterValidator(_readable)]


class ItemSpec(Frozen):
    """An item that is not in play: a library entry, or a row of a spreadsheet or loot table."""

    name: Name
    kind: Kind = "gear"
    icon: IconName | None = None
    die: DamageDie | None = None
    stat: CheckStat | None = None
    bonuses: dict[Stat, Bonus] = Field(default_factory=dict)
    uses: Positive = 1
    heals: DiceText | None = None
    description: Text = ""

    @model_validator(mode="after")
    def _fill_die(self) -> Self:
        if self.die is None:
            self.__dict__["die"] = DEFAULT_DICE.get(self.kind)
        return self

    @property
    def usual_stat(self) -> CheckStat | None:
        """What a check with this is made with; None for a thing that is not for checks."""
        return self.stat or DEFAULT_STATS.get(self.kind)

    @property
    def is_healing_spell(self) -> bool:
        return self.heals is not None and self.kind in ("int_spell", "wis_spell")

    def spec_fields(self) -> dict[str, object]:
        return {name: self.__dict__[name] for name in ItemSpec.model_fields}

    def as_spec(self) -> "ItemSpec":
        return ItemSpec.model_validate(self.spec_fields())

    def as_item(self, item_id: str) -> "Item":
        return Item.model_validate({**self.spec_fields(), "id": item_id})


class Item(ItemSpec):
    id: Id
