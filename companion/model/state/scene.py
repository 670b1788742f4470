"""A scene, in play or prepared ahead: its difficulty, foes, tasks, timers and loot."""

import json
from collections.abc import Callable, Collection
from typing import Annotated, Literal, Self, TypeVar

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
    PictureName,
    Positive,
    Text,
    Title,
    sparse,
)
from companion.model.state.combatant import Combatant, Side
from companion.model.state.condition import Conditions
from companion.model.state.item import Item, ItemSpec
from companion.model.state.origin import Origin, RoomPart, digest
from companion.model.state.power import MAX_POWERS, Power, Powers

STARTING_DIFFICULTY = 12
USUAL_EFFORT = 10
MAX_ACTIONS = 20
MAX_WAYS = 8

TargetKind = Literal["foe", "task", "person", "ally"]
_SIDES: dict[TargetKind, Side] = {"foe": "foes", "task": "neutral", "person": "neutral", "ally": "party"}
Actions = Annotated[int, Field(ge=0, le=MAX_ACTIONS)]


class FoeSpec(Frozen):
    """A foe or an `ally` that is not in play: a library entry, or a row of a spreadsheet.

    `damage` takes the place of `die`. `actions` is how many it takes in the foes' turn.
    The `description` is its rule words, which come up at a roll, and `lore` is flavour.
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
    lore: Text = sparse("")
    ally: bool = sparse(False)

    @property
    def target_kind(self) -> TargetKind:
        return "ally" if self.ally else "foe"

    def spec_fields(self) -> dict[str, object]:
        return {name: self.__dict__[name] for name in FoeSpec.model_fields}


class Target(Combatant):
    """A foe, an ally, a task, or a person whose numbers wait for the day they take a side.

    Players don't see one that is `hidden`, nor a foe's numbers until `numbers_shown`.
    `spent` holds the places of the powers that waited for a low health, and have been used.
    """

    id: Id
    kind: TargetKind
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
    picture: PictureName | None = sparse(None)
    lore: Text = sparse("")

    @model_validator(mode="after")
    def _within_total(self) -> Self:
        if self.left > self.total:
            raise PydanticCustomError("over_maximum", "more is left than there was")
        return self

    @property
    def progress(self) -> int:
        """Of a task: how much of it has been done."""
        return self.total - self.left

    @property
    def can_attack(self) -> bool:
        return self.side != "neutral" and self.left > 0

    @property
    def attacks_in_a_turn(self) -> int:
        return self.actions if self.can_attack and not self.is_stunned else 0

    @property
    def is_a_threat(self) -> bool:
        return self.kind == "foe" and self.left > 0

    @property
    def is_ally_in_sight(self) -> bool:
        return self.kind == "ally" and not self.hidden

    @property
    def phases_begun(self) -> list[Power]:
        """Its powers that waited for a low health, and wait no more."""
        return [
            power
            for place, power in enumerate(self.powers)
            if power.below is not None and (self.left <= power.below or place in self.spent)
        ]

    @property
    def side(self) -> Side:
        return _SIDES[self.kind]

    @property
    def logged_kind(self) -> str:
        return self.kind

    @property
    def remaining(self) -> int:
        return self.left

    @property
    def maximum(self) -> int:
        return self.total

    @property
    def is_hidden(self) -> bool:
        return self.hidden

    @property
    def damage_dice(self) -> str:
        return self.damage or f"d{self.die}"

    def as_spec(self) -> FoeSpec:
        shared = {name: self.__dict__[name] for name in FoeSpec.model_fields if name in self.__dict__}
        return FoeSpec(health=self.total, ally=self.kind == "ally", **shared)


class Timer(Frozen):
    """`rounds` are the dice that set it, if dice did. It is `unrolled` until the party comes.

    It is removed with the foe or the task that `ends_with` names.
    """

    id: Id
    name: Name
    left: Amount
    hidden: bool = False
    power: Power | None = sparse(None)
    repeats: Count | None = sparse(None)
    rounds: DiceText | None = sparse(None)
    unrolled: bool = sparse(False)
    ends_with: Id | None = sparse(None)

    @property
    def rounds_to_go(self) -> int | str:
        """One that waits for the party has only its dice."""
        return self.rounds if self.unrolled and self.rounds else self.left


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


Targets = Annotated[tuple[Target, ...], Field(max_length=MAX_TARGETS)]
Timers = Annotated[tuple[Timer, ...], Field(max_length=MAX_LIST)]
Pile = Annotated[tuple[Item, ...], Field(max_length=MAX_PILE)]
Ways = Annotated[tuple[Id, ...], Field(max_length=MAX_WAYS)]


class Setup(Frozen):
    """What a scene held when play began in it."""

    targets: Targets = ()
    timers: Timers = ()
    loot: Pile = ()


class Scene(Frozen):
    """`notes` are the GM's secrets. With no `ways` to other scenes, the next in the list follows."""

    id: Id
    name: Title = ""
    floor: Floor = 1
    difficulty: Difficulty = STARTING_DIFFICULTY
    targets: Targets = ()
    timers: Timers = ()
    loot: Pile = ()
    notes: Text = ""
    round: Round | None = None
    visited: bool = False
    read_aloud: Text = sparse("")
    picture: PictureName | None = sparse(None)
    ways: Ways = sparse(())
    prepared: Setup | None = sparse(None)
    origin: Origin | None = sparse(None)

    def find_target(self, target_id: str | None) -> Target | None:
        for target in self.targets:
            if target.id == target_id:
                return target
        return None

    def find_timer(self, timer_id: str | None) -> Timer | None:
        return next((timer for timer in self.timers if timer.id == timer_id), None)

    def find_target_or_timer(self, some_id: str | None) -> Target | Timer | None:
        return self.find_target(some_id) or self.find_timer(some_id)

    @property
    def standing(self) -> list[Target]:
        """The foes and tasks that are in sight and not finished."""
        return [one for one in self.targets if one.left and not one.hidden and one.kind in ("foe", "task")]

    @property
    def allies(self) -> list[Target]:
        """Those in sight, standing or down."""
        return [one for one in self.targets if one.kind == "ally" and not one.hidden]

    def without_allies(self) -> Self:
        """The same object if none is in sight."""
        others = tuple(one for one in self.targets if not one.is_ally_in_sight)
        return self if len(others) == len(self.targets) else self.but(targets=others)

    @property
    def targets_ever(self) -> tuple[Target, ...]:
        """Those that are here, and those that a reset would bring back."""
        return self.targets + (self.prepared.targets if self.prepared else ())

    @property
    def hidden_things(self) -> list[Target | Timer]:
        things: list[Target | Timer] = [*self.targets, *self.timers]
        return [thing for thing in things if thing.hidden]

    @property
    def is_blank(self) -> bool:
        told = self.name or self.notes or self.read_aloud or self.picture
        return not (told or self.targets or self.timers or self.loot)

    def pictures(self) -> set[str]:
        return set(filter(None, [self.picture, *(target.picture for target in self.targets_ever)]))

    def bearers_of(self, pictures: Collection[str]) -> "list[Scene | Target]":
        things: list[Scene | Target] = [self, *self.targets]
        return [thing for thing in things if thing.picture in pictures]

    def digests(self) -> dict[RoomPart, str]:
        """One for each part of it as it was prepared. Pictures and ids are no part of them."""
        scene = self.as_prepared()
        things: list[Target | Timer] = [*scene.targets, *scene.timers]
        return {
            "difficulty": digest(str(scene.difficulty)),
            "read_aloud": digest(scene.read_aloud),
            "notes": digest(scene.notes),
            "things": digest(*map(_as_text, things)),
            "loot": digest(*map(_as_text, scene.loot)),
            "ways": digest(*scene.ways),
        }

    def with_ids(self, id_for: Callable[[str], str]) -> Self:
        """Each thing in it gets the id that is given for its present one."""
        targets: dict[str | None, Target] = {one.id: one.but(id=id_for(one.id)) for one in self.targets}
        timers = []
        for timer in self.timers:
            end = targets.get(timer.ends_with)
            timers.append(timer.but(id=id_for(timer.id), ends_with=end.id if end else None))
        loot = tuple(item.as_item(id_for(item.id)) for item in self.loot)
        return self.but(targets=tuple(targets.values()), timers=tuple(timers), loot=loot)

    def as_prepared(self) -> Self:
        """As if nobody had come here. Edits and newcomers stay. The loot's ids may be in play by now."""
        setup = self.prepared or Setup()
        targets = tuple(_unplayed_target(now, was) for now, was in _paired(self.targets, setup.targets))
        timers = tuple(_unplayed_timer(now, was) for now, was in _paired(self.timers, setup.timers))
        # A stack that is still here may have given a part of itself.
        loot = tuple(now.but(uses=was.uses) if was else now for now, was in _paired(self.loot, setup.loot))
        return self.but(targets=targets, timers=timers, loot=loot, round=None, prepared=None)


def _as_text(thing: Target | Timer | Item) -> str:
    fields = thing.model_dump(mode="json", exclude={"id", "picture", "ends_with"}, exclude_defaults=True)
    return json.dumps(fields, sort_keys=True)


_Held = TypeVar("_Held", Target, Timer, Item)


def _paired(present: tuple[_Held, ...], prepared: tuple[_Held, ...]) -> list[tuple[_Held, _Held | None]]:
    """Each thing as it last was, with how it was prepared. A newcomer has None for that."""
    was = {thing.id: thing for thing in prepared}
    latest = was | {thing.id: thing for thing in present}
    return [(thing, was.get(thing.id)) for thing in latest.values()]


def _unplayed_target(now: Target, was: Target | None) -> Target:
    whole = now.but(left=now.total, tried=False, spent=(), numbers_shown=False, conditions=())
    if was is None:
        return whole
    return whole.but(conditions=was.conditions, hidden=was.hidden or now.hidden, kind=was.kind)


def _unplayed_timer(now: Timer, was: Timer | None) -> Timer:
    if was:
        now = now.but(left=was.left, hidden=was.hidden or now.hidden)
    return now.but(left=0, unrolled=True) if now.rounds else now


class LootRow(Frozen):
    weight: Annotated[int, Field(ge=1, le=MAX_WEIGHT)] = 1
    item: ItemSpec


LootRows = Annotated[tuple[LootRow, ...], Field(max_length=MAX_LIST)]


class LootTable(Frozen):
    id: Id
    name: Name
    rows: LootRows = ()
