"""A hero's sheet. What follows from it, such as stats with gear, is computed and never stored."""

from collections.abc import Callable, Iterator, Sequence
from typing import Annotated, Literal, NamedTuple, Self

from pydantic import Field, model_validator
from pydantic_core import PydanticCustomError

from companion.model.basics.refusal import Refusal
from companion.model.basics.values import (
    MAX_LIST,
    MAX_WEAPONS,
    SLOTS,
    STAT_CAP,
    Amount,
    Color,
    Floor,
    Frozen,
    Id,
    Name,
    PictureName,
    Positive,
    SlotArea,
    Stat,
    Text,
    sparse,
)
from companion.model.state.combatant import Combatant, Side
from companion.model.state.condition import Condition, Conditions, same_name
from companion.model.state.item import Item

STARTING_HEALTH = 10
ADVISED_POINTS = 6
BASE_DEFENSE = 10
COLORS = ("#e8935a", "#b48cf2", "#5fbf7a", "#64a7f0", "#e6c14f", "#ef7fa8", "#4fc7c2", "#a9b665")

Life = Literal["up", "dying", "stable", "dead"]
Slots = Annotated[tuple[Item | None, ...], Field(min_length=SLOTS, max_length=SLOTS)]
EMPTY_SLOTS: tuple[None, ...] = (None,) * SLOTS


class Advancement(Frozen):
    floor: Floor
    stat: Stat | None = None
    max_health: Positive | None = None
    note: Text | None = None


class StatSum(NamedTuple):
    """A stat with its explanation: `unused` is what the cap cut off."""

    base: int
    bonuses: tuple[tuple[str, int], ...]
    total: int
    unused: int


def count_weapons(slots: Sequence[Item | None]) -> int:
    """Each weapon of a stack counts (L6)."""
    return sum(item.uses for item in slots if item is not None and item.kind == "weapon")


class Hero(Combatant):
    id: Id
    name: Name
    color: Color = COLORS[0]
    base: dict[Stat, Annotated[int, Field(ge=-STAT_CAP, le=STAT_CAP)]] = Field(default_factory=dict)
    health: Amount = STARTING_HEALTH
    max_health: Positive = STARTING_HEALTH
    state: Life = "up"
    turns_left: Annotated[int, Field(ge=1, le=6)] | None = None
    coin: bool = False
    benched: bool = False
    actions: Amount = 0
    equipped: Slots = EMPTY_SLOTS
    backpack: Slots = EMPTY_SLOTS
    absorbed: Annotated[tuple[Item, ...], Field(max_length=MAX_LIST)] = ()
    conditions: Conditions = ()
    notes: Text = ""
    owed: Annotated[tuple[Floor, ...], Field(max_length=MAX_LIST)] = ()
    advancements: Annotated[tuple[Advancement, ...], Field(max_length=MAX_LIST)] = ()
    picture: PictureName | None = sparse(None)

    @model_validator(mode="after")
    def _within_the_rules(self) -> Self:
        # By slots, since earlier releases stored heroes whose stacks hold more. No command adds to those.
        if sum(1 for item in self.equipped if item and item.kind == "weapon") > MAX_WEAPONS:
            raise PydanticCustomError("weapon_limit", "too many weapons are equipped")
        in_slots = any(item and item.kind == "wis_spell" for item in self.equipped + self.backpack)
        if in_slots or any(item.kind != "wis_spell" for item in self.absorbed):
            raise PydanticCustomError("absorption", "wis spells, and only they, are absorbed")
        if self.health > self.max_health:
            raise PydanticCustomError("over_maximum", "health is above the maximum")
        if (self.health > 0) != (self.state == "up") or (self.state == "dying") != bool(self.turns_left):
            raise PydanticCustomError("life_state", "health, state and turns_left disagree")
        return self

    def slots(self, area: SlotArea) -> tuple[Item | None, ...]:
        return self.equipped if area == "equipped" else self.backpack

    def items(self) -> Iterator[Item]:
        return filter(None, self.equipped + self.backpack + self.absorbed)

    def with_each_item(self, change: Callable[[Item], Item]) -> Self:
        """The same object if no item changes."""
        if all(change(item) is item for item in self.items()):
            return self
        areas = ("equipped", "backpack", "absorbed")
        changed = {area: tuple(item and change(item) for item in getattr(self, area)) for area in areas}
        return self.but(**changed)

    def require_room_for_weapons(self, equipped: Sequence[Item | None]) -> None:
        """L3. One who was stored with too many may keep them, and gets no more."""
        if equipped is self.equipped:
            return
        count, held = count_weapons(equipped), count_weapons(self.equipped)
        if count > max(MAX_WEAPONS, held):
            raise Refusal("weapon_limit", name=self.name, is_a_stack=held != MAX_WEAPONS)

    def ammo_for(self, weapon: Item) -> Item | None:
        """L12: the first stack of that name that is equipped, else packed, else the weapon itself."""
        if weapon.ammo is None:
            return None
        stacks = [
            item for item in self.equipped + self.backpack if item and same_name(item.name, weapon.ammo)
        ]
        return min(stacks, key=lambda stack: stack.id == weapon.id, default=None)

    @property
    def is_blank(self) -> bool:
        return not (self.base or any(self.items()))

    def ready_items(self) -> Iterator[Item]:
        """What works right now: the equipped and the absorbed."""
        return filter(None, self.equipped + self.absorbed)

    def explain(self, stat: Stat) -> StatSum:
        base = self.base.get(stat, 0)
        sources: tuple[Item | Condition, ...] = (*self.ready_items(), *self.conditions)
        bonuses = tuple((one.name, one.bonuses[stat]) for one in sources if one.bonuses.get(stat))
        whole = base + sum(bonus for _, bonus in bonuses)
        total = self.stat(stat)
        return StatSum(base, bonuses, total, unused=whole - total)

    def stat(self, stat: Stat) -> int:
        """S4: its base and every bonus, cut off at the cap."""
        whole = self.base.get(stat, 0)
        for item in self.ready_items():
            whole += item.bonuses.get(stat, 0)
        for condition in self.conditions:
            whole += condition.bonuses.get(stat, 0)
        return min(whole, STAT_CAP)

    @property
    def defense(self) -> int:
        return BASE_DEFENSE + self.stat("armor")

    @property
    def takes_turns(self) -> bool:
        return self.state != "dead" and not self.benched

    @property
    def side(self) -> Side:
        return "party"

    @property
    def logged_kind(self) -> str:
        return "hero"

    @property
    def remaining(self) -> int:
        return self.health

    @property
    def maximum(self) -> int:
        return self.max_health

    @property
    def is_dead(self) -> bool:
        return self.state == "dead"
