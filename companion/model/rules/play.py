"""The one way to change the game: `resolve(campaign, command, dice)`."""

from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Sequence
from typing import Any, ClassVar, NamedTuple, Protocol, Self, TypeVar

from pydantic import InstanceOf

from companion.model.basics.dice import Dice, DieLabel
from companion.model.basics.late_model import LateModel
from companion.model.basics.refusal import Refusal, refusing_invalid
from companion.model.basics.values import GM, Frozen, new_id
from companion.model.log.event import Event
from companion.model.rules.secrecy import is_secret
from companion.model.rules.setups import with_setups_remembered
from companion.model.state.campaign import Campaign
from companion.model.state.combatant import Combatant
from companion.model.state.condition import Condition
from companion.model.state.hero import Hero
from companion.model.state.scene import Scene, Target


class _HasId(Protocol):
    @property
    def id(self) -> str: ...


Thing = TypeVar("Thing", bound=_HasId)
Part = TypeVar("Part", bound=Frozen)


def replaced(things: Iterable[Thing], new: Thing) -> tuple[Thing, ...]:
    return tuple([new if thing.id == new.id else thing for thing in things])


def without(things: Iterable[Thing], unwanted_id: str) -> tuple[Thing, ...]:
    return tuple(thing for thing in things if thing.id != unwanted_id)


class MadeId(NamedTuple):
    """An id that a command made up. `owner` tells what for, so that a replay gives it to the same thing."""

    owner: str
    id: str


class Play:
    """A command's draft of the next state. It is thrown away if the command is refused."""

    def __init__(self, campaign: Campaign, dice: Dice, ids: Sequence[str | MadeId] = ()) -> None:
        self.campaign = campaign
        self.dice = dice
        self.events: list[Event] = []
        self.ids: list[MadeId] = []
        self._ids_in_order = deque(one for one in ids if isinstance(one, str))
        self._ids_by_owner: dict[str, deque[str]] = defaultdict(deque)
        for one in ids:
            if isinstance(one, MadeId):
                self._ids_by_owner[one.owner].append(one.id)

    def update(self, **changes: Any) -> None:
        # Unvalidated, since halfway through a swap an item is in two places. `resolve` validates the end.
        self.campaign = self.campaign.unchecked(changes)

    def changed(self, part: Part, changes: dict[str, Any]) -> Part:
        """A copy of a part of the campaign, which is yet to be put in its place."""
        return part.but(**changes)

    def update_hero(self, hero_id: str, **changes: Any) -> Hero:
        hero = self.changed(self.campaign.hero(hero_id), changes)
        self.update(heroes=replaced(self.campaign.heroes, hero))
        return hero

    def update_scene(self, scene_id: str | None = None, **changes: Any) -> Scene:
        scene = self.changed(self.campaign.scene_by_id(scene_id), changes)
        self.update(scenes=replaced(self.campaign.scenes, scene))
        return scene

    def update_round(self, **changes: Any) -> None:
        """Does nothing in free play."""
        if current := self.campaign.round:
            self.update_scene(round=self.changed(current, changes))

    def update_target(self, target_id: str, scene_id: str | None = None, **changes: Any) -> Target:
        target = self.changed(self.campaign.target(target_id, scene_id), changes)
        self.update_scene(scene_id, targets=replaced(self.campaign.scene_by_id(scene_id).targets, target))
        return target

    def set_conditions(self, who: Combatant, conditions: tuple[Condition, ...]) -> None:
        if self.campaign.find_hero(who.id):
            self.update_hero(who.id, conditions=conditions)
        else:
            self.update_target(who.id, conditions=conditions)

    def claim_id(self, wanted: str | None, name: str, scenes: Iterable[Scene] | None = None) -> str:
        """`wanted`, unless a hero, an item or a target in `scenes` (the one in play) has it, or any ally."""
        if wanted is None:
            return self.new_id(name)
        campaign = self.campaign
        on_scene = any(scene.find_target(wanted) for scene in scenes or [campaign.scene])
        if wanted == GM or on_scene or campaign.find_hero(wanted) or campaign.find_item(wanted):
            raise Refusal("duplicate", id=wanted)
        everywhere = (one for scene in campaign.scenes for one in scene.targets_ever)
        if any(one.id == wanted and one.kind == "ally" for one in everywhere):
            raise Refusal("duplicate", id=wanted)
        return wanted

    def new_id(self, owner: str) -> str:
        """`owner` is the id or the name of what it is made from, or for."""
        earlier = self._ids_in_order or self._ids_by_owner.get(owner)
        made = earlier.popleft() if earlier else new_id()
        self.ids.append(MadeId(owner, made))
        return made

    def emit(self, *events: Event) -> None:
        self.events += (event.for_the_log(is_secret(event, self.campaign)) for event in events)


class Rehearsal(Play):
    """A play whose result is never kept or shown, such as a forecast's fight.

    The rules and their refusals are the same. It skips only what guards the saved campaign and the log:
    validating each changed hero and scene again, and deciding which events are secret.
    """

    def changed(self, part: Part, changes: dict[str, Any]) -> Part:
        return part.unchecked(changes)

    def emit(self, *events: Event) -> None:
        self.events += events


class Command(LateModel):
    """A subclass that sets `do` can be sent by that name from a script."""

    do: ClassVar[str] = ""

    def apply(self, play: Play) -> None:
        raise NotImplementedError

    def as_script(self) -> dict[str, Any]:
        """As a script or a phone would send it: what `parse_command` reads."""
        return {"do": self.do, **self.as_model().model_dump(mode="json", exclude_defaults=True)}

    def given(self, *names: str) -> dict[str, Any]:
        """Those of the named fields that are not None: what an edit changes."""
        return {name: self.__dict__[name] for name in names if self.__dict__[name] is not None}

    @property
    def aims(self) -> tuple[str, ...]:
        """The ids of those at whom it is aimed."""
        target = self.__dict__.get("target")
        return (target,) if target else ()

    def aimed_at(self, place: int, some_id: str) -> Self:
        """With another in the place of one of its `aims`."""
        return self.but(target=some_id)

    def label_when_aimed(self, label: DieLabel, changed: Self) -> DieLabel:
        """What one of its dice is thrown for in `changed`, which is this command with other `aims`."""
        swaps = dict(zip(self.aims, changed.aims, strict=False))
        if label.purpose in ("save", "dying"):
            return label._replace(owner=swaps.get(label.owner, label.owner))
        return label._replace(about=swaps.get(label.about, label.about))

    def narrowed(self, works: Callable[["Command"], bool]) -> Self | None:
        """Of a command at several, the part that `works`. None if nothing does, or if it has no parts."""
        return None

    def in_scene(self, scene_id: str) -> Self:
        """Naming the scene, where it would take the one in play."""
        takes_the_scene_in_play = "scene" in self.__dict__ and self.__dict__["scene"] is None
        return self.but(scene=scene_id) if takes_the_scene_in_play else self


class Batch(Command):
    """Several commands as one step of undo: all of them happen, or none."""

    commands: tuple[InstanceOf[Command], ...]

    def apply(self, play: Play) -> None:
        for command in self.commands:
            command.apply(play)

    def in_scene(self, scene_id: str) -> Self:
        return self.but(commands=tuple(command.in_scene(scene_id) for command in self.commands))


class Resolved(NamedTuple):
    campaign: Campaign
    events: tuple[Event, ...]
    ids: tuple[MadeId, ...]


def resolve(campaign: Campaign, command: Command, dice: Dice, ids: Sequence[str | MadeId] = ()) -> Resolved:
    """The state after `command`. Raises Refusal, or DieNeeded when the table must roll.

    `ids` are those that it made up when it was first played: with their owners, or else in order.
    """
    play = Play(campaign, dice, ids)
    with refusing_invalid():
        command.apply(play)
        _require_no_weapon_too_many(campaign, play.campaign)
        play.campaign = with_setups_remembered(campaign, play.campaign, play.events)
        after = campaign if play.campaign is campaign else play.campaign.but()
    return Resolved(after, tuple(play.events), tuple(play.ids))


def _require_no_weapon_too_many(before: Campaign, after: Campaign) -> None:
    """Asked of every command, since a stack of weapons can grow in many ways."""
    if after.heroes is not before.heroes:
        for hero in after.heroes:
            if was := before.find_hero(hero.id):
                was.require_room_for_weapons(hero.equipped)


def refusal_of(campaign: Campaign, command: Command) -> Refusal | None:
    """Try a command without keeping its result."""
    try:
        resolve(campaign, command, Dice())
    except Refusal as refusal:
        return refusal
    return None


def what_still_works(campaign: Campaign, command: Command) -> Command | None:
    """Of a refused volley or power at several, the attacks or the targets that the rules still accept."""

    def works(part: Command) -> bool:
        return refusal_of(campaign, part) is None

    rest = command.narrowed(works)
    return rest if rest and works(rest) else None
