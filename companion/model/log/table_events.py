"""Events of the table: rounds, the party, the scene and the dungeon."""

from typing import Literal

from companion.model.log.event import AlwaysSecret, Event, HasName, Preparation


class ActedAgain(Event):
    code = "extra_action"
    hero: HasName
    count: int


class ActedOutOfTurn(Event):
    code = "out_of_turn"
    hero: HasName


class RoundBegan(Event):
    code = "round"
    number: int


class TurnCame(Event):
    """To a `hero`, to the whole `party`, or else to the GM."""

    code = "turn"
    hero: HasName | None = None
    party: bool | None = None


class RoundsStopped(Event):
    code = "rounds_stopped"


class Acted(Event):
    code = "act"
    hero: HasName


class Ran(Event):
    code = "run"
    hero: HasName


class TimerSet(Preparation):
    """`rounds` are dice while it waits for the party."""

    code = "timer_set"
    name: str
    rounds: int | str


class TimerDone(Event):
    code = "timer_done"
    name: str
    rounds: int | str | None = None


class TimerRemoved(Preparation):
    """It `is_stopped` if it went with its foe or task."""

    code = "timer_removed"
    log_only = ("is_stopped",)
    name: str
    is_stopped: bool | None = None


class HeroAdded(Event):
    code = "hero_added"
    hero: HasName


class HeroEdited(Event):
    code = "hero_edited"
    hero: HasName


class StatSet(Event):
    code = "stat_set"
    hero: HasName
    stat: str
    value: int


class HeroSeated(Event):
    code = "hero_seated"
    hero: HasName
    seat: int


class HeroBenched(Event):
    code = "hero_benched"
    hero: HasName


class HeroReturned(Event):
    code = "hero_returned"
    hero: HasName


class PlaceTaken(Event):
    code = "place_taken"
    hero: HasName
    target: HasName


class HeroRemoved(Event):
    code = "hero_removed"
    hero: HasName
    count: int


class GearTaken(Event):
    code = "gear_from_file"
    hero: HasName


class SheetTaken(Event):
    code = "sheet_from_file"
    hero: HasName


class FloorBeaten(Event):
    code = "floor_beaten"
    floor: int


class Advanced(Event):
    code = "advanced"
    hero: HasName
    stat: str | None = None
    max_health: int | None = None
    note: str | None = None


class FoeAdded(Preparation):
    code = "foe_added"
    name: str
    count: int


class TaskAdded(Preparation):
    code = "task_added"
    name: str
    count: int | None = None


class TurnedFoe(Preparation):
    code = "turned_foe"
    target: HasName


class TurnedAlly(Preparation):
    code = "turned_ally"
    target: HasName


class TargetEdited(Preparation):
    code = "target_edited"
    target: HasName


class TargetRemoved(Preparation):
    code = "target_removed"
    target: HasName


class SceneEntered(Event):
    code = "scene_entered"
    scene: HasName
    floor: int


class DungeonChanged(AlwaysSecret):
    code = "dungeon_changed"
    change: Literal["added", "edited", "removed", "reset"]
    what: Literal["scene", "floor", "loot_table", "dungeon"]
    name: str


class PictureSet(Preparation):
    code = "picture_set"
    target: HasName
    removed: bool


class Shown(Event):
    code = "shown"
    removed: bool


class Noted(Event):
    code = "note"
    text: str


class SecretlyNoted(AlwaysSecret):
    code = "secret_note"
    text: str


class DifficultySet(Event):
    code = "difficulty"
    value: int


class OptionSet(Event):
    code = "option"
    option: str
    value: bool


class Renamed(Event):
    code = "renamed"
    name: str


class FreelyRolled(Event):
    code = "roll"
    expression: str
    arithmetic: str
    total: int
