"""The one way to change the game: `resolve(campaign, command, dice)`."""

from collections.abc import Iterable, Sequence
from typing import Any, ClassVar, NamedTuple, Protocol, TypeVar

from companion.model.basics.dice import Dice
from companion.model.basics.refusal import Refusal, refusing_invalid
from companion.model.basics.values import GM, Frozen, new_id
from companion.model.log.event import Event, Preparation
from companion.model.rules.secrecy import is_secret
from companion.model.state.campaign import Campaign
from companion.model.state.hero import Hero
from companion.model.state.scene import Scene, Setup, Target


class _HasId(Protocol):
    @property
    def id(self) -> str: ...


Thing = TypeVar("Thing", bound=_HasId)


def replaced(things: Iterable[Thing], new: Thing) -> tuple[Thing, ...]:
    return tuple(new if thing.id == new.id else thing for thing in things)


def without(things: Iterable[Thing], unwanted_id: str) -> tuple[Thing, ...]:
    return tuple(thing for thing in things if thing.id != unwanted_id)


class Play:
    """A command's draft of the next state. It is thrown away if the command is refused."""

    def __init__(self, campaign: Campaign, dice: Dice, ids: Sequence[str] = ()) -> None:
        self.campaign = campaign
        self.dice = dice
        self.events: list[Event] = []
        self.ids: list[str] = []
        self._given_ids = ids

    def update(self, **changes: Any) -> None:
        # Unvalidated, since halfway through a swap an item is in two places. `resolve` validates the end.
        self.campaign = self.campaign.model_copy(update=changes)

    def update_hero(self, hero_id: str, **changes: Any) -> Hero:
        hero = self.campaign.hero(hero_id).but(**changes)
        self.update(heroes=replaced(self.campaign.heroes, hero))
        return hero

    def update_scene(self, scene_id: str | None = None, **changes: Any) -> Scene:
        scene = self.campaign.scene_by_id(scene_id).but(**changes)
        self.update(scenes=replaced(self.campaign.scenes, scene))
        return scene

    def update_round(self, **changes: Any) -> None:
        """Does nothing in free play."""
        if current := self.campaign.round:
            self.update_scene(round=current.but(**changes))

    def update_target(self, target_id: str, scene_id: str | None = None, **changes: Any) -> Target:
        target = self.campaign.target(target_id, scene_id).but(**changes)
        self.update_scene(scene_id, targets=replaced(self.campaign.scene_by_id(scene_id).targets, target))
        return target

    def claim_id(self, wanted: str | None, scenes: Iterable[Scene] | None = None) -> str:
        """`wanted`, unless a hero, an item or a target in `scenes` (the one in play) has it."""
        if wanted is None:
            return self.new_id()
        campaign = self.campaign
        on_scene = any(scene.find_target(wanted) for scene in scenes or [campaign.scene])
        if wanted == GM or on_scene or campaign.find_hero(wanted) or campaign.find_item(wanted):
            raise Refusal("duplicate", id=wanted)
        return wanted

    def new_id(self) -> str:
        """A step that is played again is given the ids that it made up the first time."""
        made = len(self.ids)
        self.ids.append(self._given_ids[made] if made < len(self._given_ids) else new_id())
        return self.ids[-1]

    def emit(self, *events: Event) -> None:
        self.events += (event.for_the_log(is_secret(event, self.campaign)) for event in events)


class Command(Frozen):
    """A subclass that sets `do` can be sent by that name from a script."""

    do: ClassVar[str] = ""

    def apply(self, play: Play) -> None:
        raise NotImplementedError

    def given(self, *names: str) -> dict[str, Any]:
        """Those of the named fields that are not None: what an edit changes."""
        return {name: self.__dict__[name] for name in names if self.__dict__[name] is not None}


class Batch(Command):
    """Several commands as one step of undo: all of them happen, or none."""

    commands: tuple[Command, ...]

    def apply(self, play: Play) -> None:
        for command in self.commands:
            command.apply(play)


class Resolved(NamedTuple):
    campaign: Campaign
    events: tuple[Event, ...]
    ids: tuple[str, ...]


def _remember_setups(before: Campaign, play: Play) -> None:
    """The first time that play, and not preparing, changes what a scene holds, it keeps how it was."""
    if play.campaign.scenes is before.scenes:
        return
    is_play = not all(isinstance(event, Preparation) for event in play.events)
    for was, now in zip(before.scenes, play.campaign.scenes, strict=False):
        if was is now or was.id != now.id or was.prepared or now.prepared:
            continue
        held = (was.targets, was.timers, was.loot)
        if (
            any(held)
            and held != (now.targets, now.timers, now.loot)
            and (is_play or _reveals(before, was, now))
        ):
            play.update_scene(now.id, prepared=Setup(targets=was.targets, timers=was.timers, loot=was.loot))


def _reveals(before: Campaign, was: Scene, now: Scene) -> bool:
    def veiled(scene: Scene) -> set[str]:
        targets = {target.id for target in scene.targets if target.hidden or target.kind == "person"}
        return targets | {timer.id for timer in scene.timers if timer.hidden}

    here = {target.id for target in now.targets} | {timer.id for timer in now.timers}
    return was.id == before.current and bool(veiled(was) & here - veiled(now))


def resolve(campaign: Campaign, command: Command, dice: Dice, ids: Sequence[str] = ()) -> Resolved:
    """The state after `command`. Raises Refusal, or DieNeeded when the table must roll."""
    play = Play(campaign, dice, ids)
    with refusing_invalid():
        command.apply(play)
        _remember_setups(campaign, play)
        after = campaign if play.campaign is campaign else play.campaign.but()
    return Resolved(after, tuple(play.events), tuple(play.ids))


def refusal_of(campaign: Campaign, command: Command) -> Refusal | None:
    """Try a command without keeping its result."""
    try:
        resolve(campaign, command, Dice())
    except Refusal as refusal:
        return refusal
    return None
