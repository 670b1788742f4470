"""Putting foes, allies and tasks into a scene, and changing them."""

import re
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from companion.model.basics.amounts import DiceText
from companion.model.basics.refusal import Refusal
from companion.model.basics.values import (
    MAX_NAME,
    MAX_TARGETS,
    Bonus,
    FoeDie,
    IconName,
    Id,
    Name,
    PictureName,
    Positive,
    Text,
)
from companion.model.log.table_events import (
    FoeAdded,
    TargetEdited,
    TargetRemoved,
    TaskAdded,
    TurnedAlly,
    TurnedFoe,
)
from companion.model.rules.giving_conditions import end_conditions_from, end_conditions_left_behind
from companion.model.rules.play import Command, Play, without
from companion.model.rules.timers import remove_timers_of
from companion.model.state.power import Powers
from companion.model.state.scene import USUAL_EFFORT, Actions, FoeSpec, Scene, Target, TargetKind


def _numbered(name: str, count: int, scene: Scene) -> list[str]:
    """Names for a pack, going on from the highest number that its kin in the scene have."""
    stem = name[: MAX_NAME - 10]
    pattern = re.compile(re.escape(stem) + r"(?: ([0-9]{1,6}))?")
    matches = filter(None, (pattern.fullmatch(target.name) for target in scene.targets))
    last = max((int(match[1] or 1) for match in matches), default=0)
    if count == 1 and not last:
        return [name]
    return [f"{stem} {last + index + 1}" for index in range(count)]


def _require_free_to_travel(play: Play, ally_id: str, home: Scene) -> None:
    """An ally goes from scene to scene, so no other scene may know its id."""
    for scene in play.campaign.scenes:
        if scene.id != home.id and any(target.id == ally_id for target in scene.targets_ever):
            raise Refusal("duplicate", id=ally_id)


class AddFoe(Command, FoeSpec):
    """With `count` the foes are numbered, and `id` is the first one's. An `ally` is no boss."""

    do: ClassVar[str] = "add_foe"
    health: Positive
    id: Id | None = None
    count: Annotated[int, Field(ge=1, le=MAX_TARGETS)] | None = None
    hidden: bool = False
    scene: Id | None = None
    picture: PictureName | None = None

    @classmethod
    def of(cls, spec: FoeSpec, **where: object) -> "AddFoe":
        return cls.model_validate({**spec.spec_fields(), **where})

    def apply(self, play: Play) -> None:
        scene = play.campaign.scene_by_id(self.scene)
        names = _numbered(self.name, self.count, scene) if self.count else [self.name]
        shared = self.given(
            "attack", "die", "icon", "description", "lore", "hidden", "damage", "powers", "actions", "picture"
        )
        shared |= {"kind": self.target_kind, "boss": self.boss and not self.ally}
        if self.ally and self.id:
            _require_free_to_travel(play, self.id, scene)
        ids = [play.claim_id(None if index else self.id, self.name, [scene]) for index in range(len(names))]
        foes = tuple(
            Target(id=foe_id, name=name, total=self.health, left=self.health, **shared)
            for foe_id, name in zip(ids, names, strict=True)
        )
        play.update_scene(scene.id, targets=scene.targets + foes)
        play.emit(FoeAdded(name=self.name, count=len(foes), concerns=(foes[0], scene)))


class AddTask(Command):
    do = "add_task"
    id: Id | None = None
    name: Name
    effort: Positive
    icon: IconName | None = None
    description: Text = ""
    lore: Text = ""
    powers: Powers = ()
    hidden: bool = False
    scene: Id | None = None

    def apply(self, play: Play) -> None:
        scene = play.campaign.scene_by_id(self.scene)
        shared = self.given("name", "icon", "description", "lore", "hidden", "powers")
        task = Target(
            id=play.claim_id(self.id, self.name, [scene]),
            kind="task",
            total=self.effort,
            left=self.effort,
            **shared,
        )
        play.update_scene(scene.id, targets=(*scene.targets, task))
        play.emit(TaskAdded(name=self.name, concerns=(task, scene)))


class AddPerson(Command):
    """Someone who is neither foe nor task. `description` holds the GM's notes on them."""

    do = "add_person"
    id: Id | None = None
    name: Name
    icon: IconName | None = None
    description: Text = ""
    lore: Text = ""
    hidden: bool = False
    scene: Id | None = None

    def apply(self, play: Play) -> None:
        scene = play.campaign.scene_by_id(self.scene)
        person = Target(
            id=play.claim_id(self.id, self.name, [scene]),
            kind="person",
            total=USUAL_EFFORT,
            left=USUAL_EFFORT,
            **self.given("name", "icon", "description", "lore", "hidden"),
        )
        play.update_scene(scene.id, targets=(*scene.targets, person))
        play.emit(FoeAdded(name=self.name, count=1, concerns=(person, scene)))


class EditTarget(Command):
    """Changes only the fields given, and clears those that `without` names.

    A new `total` keeps the damage taken, and finishes nobody.
    """

    do = "edit_target"
    target: Id
    scene: Id | None = None
    kind: TargetKind | None = None
    name: Name | None = None
    total: Positive | None = None
    attack: Bonus | None = None
    die: FoeDie | None = None
    boss: bool | None = None
    icon: IconName | None = None
    description: Text | None = None
    lore: Text | None = None
    hidden: bool | None = None
    numbers_shown: bool | None = None
    damage: DiceText | None = None
    powers: Powers | None = None
    actions: Actions | None = None
    without: tuple[Literal["damage"], ...] = ()

    def apply(self, play: Play) -> None:
        target = play.campaign.target(self.target, self.scene)
        changes = self.given(*(self.__dict__.keys() - {"target", "scene", "without"}))
        changes |= dict.fromkeys(self.without)
        if changes.get("powers", target.powers) != target.powers:
            changes["spent"] = ()
        if self.total and target.left:
            changes["left"] = max(1, target.left + self.total - target.total)
        scene = play.campaign.scene_by_id(self.scene)
        if (self.kind or target.kind) == "ally":
            _require_free_to_travel(play, target.id, scene)
            changes["boss"] = False
        edited = play.update_target(target.id, self.scene, **changes)
        if target.hidden and not edited.hidden:
            arrival = TaskAdded if edited.kind == "task" else FoeAdded
            play.emit(arrival(name=edited.name, count=1, concerns=(scene,)))
        elif edited.kind == "foe" and target.kind in ("person", "ally"):
            play.emit(TurnedFoe(target=edited, concerns=(scene,)))
        elif edited.kind == "ally" and target.kind != "ally":
            play.emit(TurnedAlly(target=edited, concerns=(scene,)))
        else:
            play.emit(TargetEdited(target=edited, concerns=(scene,)))


class RemoveTarget(Command):
    do = "remove_target"
    target: Id
    scene: Id | None = None

    def apply(self, play: Play) -> None:
        scene, target = play.campaign.scene_by_id(self.scene), play.campaign.target(self.target, self.scene)
        play.update_scene(scene.id, targets=without(scene.targets, target.id))
        play.emit(TargetRemoved(target=target, concerns=(scene,)))
        remove_timers_of(play, target.id, scene.id)
        if scene.id == play.campaign.current:
            end_conditions_from(play, target.id)
        else:
            end_conditions_left_behind(play, target.id, scene.id)
