"""Events of items: found, moved, counted and removed."""

from collections.abc import Sequence
from typing import Literal, Self

from companion.model.log.event import AlwaysSecret, Event, HasName, Preparation
from companion.model.state.item import Item


class ItemEvent(Event):
    """A stack tells its size."""

    log_only = ("count",)
    item: HasName
    count: int | None = None

    def for_the_log(self, secret: bool) -> Self:
        logged = super().for_the_log(secret)
        if isinstance(self.item, Item) and self.item.uses > 1:
            return logged.but(count=self.item.uses)
        return logged


class ItemAdded(ItemEvent):
    code = "item_added"
    area: str
    to: HasName | None = None


class ItemMoved(ItemEvent):
    code = "item_moved"
    area: str
    hero: HasName | None = None
    to: HasName | None = None
    swapped: HasName | None = None


class ItemsAdded(Event):
    code = "items_added"
    count: int


class LootHidden(AlwaysSecret):
    code = "loot_hidden"
    scene: HasName
    names: list[str]


class ItemEdited(Preparation):
    code = "item_edited"
    item: HasName
    hero: HasName | None = None


class Identified(Preparation):
    code = "identified"
    item: HasName


class AmmoSet(Preparation):
    code = "ammo_set"
    item: HasName
    ammo: str


class ItemRemoved(Preparation):
    code = "item_removed"
    item: HasName
    hero: HasName | None = None


class Counted(Preparation):
    """`what` is uses or charges. `cause` is set where the rules changed it: as ammo, or by a refill."""

    code = "counted"
    item: HasName
    hero: HasName | None = None
    what: str
    before: int
    after: int
    cause: Literal["ammo", "refill"] | None = None


class StackMoved(Event):
    """Some of a stack went from `hero` to `to`; either is None for the stash."""

    code = "stack_moved"
    item: HasName
    count: int
    hero: HasName | None = None
    to: HasName | None = None


class SharedOut(Event):
    code = "shared"
    item: HasName
    each: int
    names: list[str]
    left: int


class LootFound(Event):
    code = "loot_found"
    log_only = ("counts",)
    names: list[str]
    counts: list[int] | None = None

    @classmethod
    def of(cls, items: Sequence[Item]) -> "LootFound":
        counts = [item.uses for item in items]
        return cls(names=[item.name for item in items], counts=counts if max(counts) > 1 else None)
