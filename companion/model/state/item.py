"""Things and spells."""

from functools import lru_cache
from typing import Literal, Self, get_args

from pydantic import Field, model_validator
from pydantic_core import PydanticCustomError

from companion.model.basics.amounts import DiceText
from companion.model.basics.values import (
    Amount,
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
    sparse,
)
from companion.model.state.power import Power

Kind = Literal["gear", "weapon", "tool", "armor", "consumable", "int_spell", "wis_spell"]
KINDS: tuple[Kind, ...] = get_args(Kind)

Refill = Literal["rest", "scene"]

DEFAULT_DICE: dict[Kind, DamageDie] = {"weapon": 6, "tool": 6, "int_spell": 10, "wis_spell": 10}
_KNOWN_AT_A_GLANCE = ("id", "name", "icon", "kind", "uses", "unknown")
DEFAULT_STATS: dict[Kind, CheckStat] = {
    "weapon": "str",
    "tool": "dex",
    "int_spell": "int",
    "wis_spell": "wis",
}


@lru_cache(maxsize=64)
def plain_power(heals: str | None = None, damage: str | None = None) -> Power:
    """Of a thing that has only dice. It is cached, since every offer and every roll asks for one."""
    return Power(heal=heals, damage=damage)


class ItemSpec(Frozen):
    """An item that is not in play: a library entry, or a row of a spreadsheet or loot table.

    `uses` is the size of the stack. A `power` takes the place of `die` and `heals`.
    The `description` is its rule words, which come up at a roll, and `lore` is flavour. Only the GM sees
    the `secret`, or anything but the name, icon, kind and count of one that is `unknown`.
    """

    name: Name
    kind: Kind = "gear"
    icon: IconName | None = None
    die: DamageDie | None = None
    stat: CheckStat | None = None
    bonuses: dict[Stat, Bonus] = Field(default_factory=dict)
    uses: Positive = 1
    heals: DiceText | None = None
    description: Text = ""
    power: Power | None = sparse(None)
    charges: Amount | None = sparse(None)
    secret: Text = sparse("")
    lore: Text = sparse("")
    refill: Refill | None = sparse(None)
    max_charges: Positive | None = sparse(None)
    ammo: Name | None = sparse(None)
    unknown: bool = sparse(False)

    @model_validator(mode="after")
    def _fill_die(self) -> Self:
        if self.die is None:
            self.__dict__["die"] = DEFAULT_DICE.get(self.kind)
        return self

    @model_validator(mode="after")
    def _fill_charges(self) -> Self:
        if self.kind == "consumable" and (self.charges is not None or self.refill):
            raise PydanticCustomError("consumable_charges", "a consumable has uses, not charges")
        if self.max_charges and not self.refill:
            raise PydanticCustomError("needs_refill", "max_charges needs refill")
        if self.refill:
            self.__dict__["max_charges"] = self.max_charges or self.charges or 1
            if self.charges is None:
                self.__dict__["charges"] = self.max_charges
        return self

    @property
    def usual_stat(self) -> CheckStat | None:
        """What a check with this is made with; None for a thing that is not for checks."""
        return self.stat or DEFAULT_STATS.get(self.kind)

    @property
    def effect(self) -> Power | None:
        """Its power or, with none, what its `heals` or else its `die` says."""
        if self.power:
            return self.power
        if self.heals:
            return plain_power(heals=self.heals)
        return plain_power(damage=f"d{self.die}") if self.die else None

    @property
    def is_spent_by_use(self) -> bool:
        return self.kind == "consumable" or self.charges is not None

    @property
    def is_healing_spell(self) -> bool:
        return self.heals is not None and self.kind in ("int_spell", "wis_spell")

    @property
    def shows_charges(self) -> bool:
        """Its charges are what is counted on it, and not the size of its stack."""
        return self.charges is not None and not self.unknown

    @property
    def shown_count(self) -> int:
        return (self.charges or 0) if self.shows_charges else self.uses

    @property
    def does_something(self) -> bool:
        return bool(self.effect or self.usual_stat or self.kind == "consumable")

    def as_players_know_it(self) -> Self:
        if self.unknown:
            return type(self)(**{name: value for name, value in self if name in _KNOWN_AT_A_GLANCE})
        return self.model_copy(update={"secret": ""}) if self.secret else self

    def spec_fields(self) -> dict[str, object]:
        return {name: self.__dict__[name] for name in ItemSpec.model_fields}

    def is_like(self, other: "ItemSpec") -> bool:
        """Like things stack: all but their counts is the same. Things with charges never do (L6)."""
        if self.name != other.name or self.charges is not None:
            return False
        return self.spec_fields() | {"uses": other.uses} == other.spec_fields()

    def as_spec(self) -> "ItemSpec":
        return ItemSpec.model_validate(self.spec_fields())

    def as_item(self, item_id: str) -> "Item":
        return Item.model_validate({**self.spec_fields(), "id": item_id})


class Item(ItemSpec):
    id: Id
