"""A scene, in play or prepared ahead: its difficulty, foes, tasks, timers and loot."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator
from pydantic_core import PydanticCustomError

from companion.model.basics.amounts import Count, DiceText
from companion.model.basics.values import (
    MAX_HEROES,
    MAX_LIST,
    MAX_PILE,
    MAX_TARGETS,
    MAX_WEIGHT,
    Amount,
    Bonus,
    Difficulty,
    Floor,
    FoeDie,
    Frozen,
    IconName,
    Id,
    Name,
    Positive,
    Text,
    Title,
    sparse,
)
from companion.model.state.condition import Conditions
from companion.model.state.item import Item, ItemSpec
from companion.model.state.power import MAX_POWERS, Power, Powers

STARTING_DIFFICULTY = 12
USUAL_EFFORT = 10
MAX_ACTIONS = 20

Actions = Annotated[int, Field(ge=0, le=MAX_ACTIONS)]


class FoeSpec(Frozen):
    """A foe that is not in play: a library entry, or a row of a spreadsheet.

    `damage` takes the place of `die`. `actions` is how many it takes in the foes' turn.
    """

    name: Name
    health: Positive = USUAL_EFFORT
    attack: Bonus = 0
    die: FoeDie = 6
    boss: bool = False
    icon: IconName | None = None
    description: Text = ""
    damage: DiceText | None = sparse(None)
    powers: Powers = sparse(())
    actions: Actions = sparse(1)

    def spec_fields(self) -> dict[str, object]:
        return {name: self.__dict__[name] for name in FoeSpec.model_fields}


class Target(Frozen):
    """A foe or a task. Players don't see one that is `hidden`, nor a foe's numbers until `numbers_shown`.

    `spent` holds the places of the powers that waited for a low health, and have been used.
    """

    id: Id
    kind: Literal["foe", "task"]
    name: Name
    total: Positive
    left: Amount
    attack: Bonus = 0
    die: FoeDie = 6
    boss: bool = False
    icon: IconName | None = None
    description: Text = ""
    conditions: Conditions = ()
    tried: bool = False
    hidden: bool = False
    numbers_shown: bool = False
    damage: DiceText | None = sparse(None)
    powers: Powers = sparse(())
    actions: Actions = sparse(1)
    spent: Annotated[tuple[Amount, ...], Field(max_length=MAX_POWERS)] = sparse(())

    @model_validator(mode="after")
    def _within_total(self) -> Self:
        if self.left > self.total:
            raise PydanticCustomError("over_maximum", "more is left than there was")
        return self

    @property
    def can_attack(self) -> bool:
        return self.kind == "foe" and self.left > 0

    @property
    def is_stunned(self) -> bool:
        return any(condition.stuns for condition in self.conditions)

    @property
    def damage_dice(self) -> str:
        return self.damage or f"d{self.die}"

    def as_spec(self) -> FoeSpec:
        shared = {name: self.__dict__[name] for name in FoeSpec.model_fields if name != "health"}
        return FoeSpec(health=self.total, **shared)


class Timer(Frozen):
    id: Id
    name: Name
    left: Amount
    hidden: bool = False
    power: Power | None = sparse(None)
    repeats: Count | None = sparse(None)


class Round(Frozen):
    """`passed` holds the heroes whose turn has come, so that reseating one skips nobody.

    In free order `turn` is None in the heroes' half. `rolled` holds those who have rolled for life, and
    `late` the bearer and id of each condition that came too late to count in this round.
    """

    number: Positive
    turn: Id | None
    passed: Annotated[tuple[Id, ...], Field(max_length=MAX_HEROES)] = ()
    rolled: tuple[Id, ...] = sparse(())
    late: tuple[tuple[Id, Id], ...] = sparse(())


class Scene(Frozen):
    id: Id
    name: Title = ""
    floor: Floor = 1
    difficulty: Difficulty = STARTING_DIFFICULTY
    targets: Annotated[tuple[Target, ...], Field(max_length=MAX_TARGETS)] = ()
    timers: Annotated[tuple[Timer, ...], Field(max_length=MAX_LIST)] = ()
    loot: Annotated[tuple[Item, ...], Field(max_length=MAX_PILE)] = ()
    notes: Text = ""
    round: Round | None = None
    visited: bool = False

    def find_target(self, target_id: str | None) -> Target | None:
        return next((target for target in self.targets if target.id == target_id), None)

    def find_timer(self, timer_id: str | None) -> Timer | None:
        return next((timer for timer in self.timers if timer.id == timer_id), None)

    @property
    def standing(self) -> list[Target]:
        """The foes and tasks that are in sight and not finished."""
        return [target for target in self.targets if target.left and not target.hidden]

    @property
    def is_blank(self) -> bool:
        return not (self.name or self.targets or self.timers or self.loot or self.notes)


class LootRow(Frozen):
    weight: Annotated[int, Field(ge=1, le=MAX_WEIGHT)] = 1
    item: ItemSpec


LootRows = Annotated[tuple[LootRow, ...], Field(max_length=MAX_LIST)]


class LootTable(Frozen):
    id: Id
    name: Name
    rows: LootRows = ()
