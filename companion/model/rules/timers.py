"""Timers. They count down as a round ends, and one at 0 does nothing by itself."""

from typing import Literal

from companion.model.basics.amounts import Count, roll_count
from companion.model.basics.dice import DieLabel
from companion.model.basics.refusal import Refusal
from companion.model.basics.values import Amount, Id, Name
from companion.model.log.table_events import TimerDone, TimerRemoved, TimerSet
from companion.model.rules.play import Command, Play, replaced, without
from companion.model.state.power import Power
from companion.model.state.scene import Scene, Timer

TIMER_DIE = 4


def _a_round_later(play: Play, timer: Timer) -> Timer:
    return play.changed(timer, {"left": timer.left - 1}) if timer.left else timer


def count_timers_down(play: Play) -> None:
    timers = play.campaign.scene.timers
    if timers:
        play.update_scene(timers=tuple(_a_round_later(play, timer) for timer in timers))
    play.emit(*(TimerDone(name=timer.name, concerns=(timer,)) for timer in timers if timer.left == 1))


def _count(play: Play, timer: Timer, rounds: int | str) -> int:
    """Its dice are known by its name: a new timer gets another id each time that an open roll is tried."""
    return roll_count(rounds, play.dice, "foes", owner="", about="" if timer.hidden else timer.name)


def start_timer(play: Play, timer: Timer, left: int) -> None:
    """One of the scene in play."""
    timer = timer.but(left=left, unrolled=False)
    play.update_scene(timers=replaced(play.campaign.scene.timers, timer))
    play.emit(TimerSet(name=timer.name, rounds=timer.left, concerns=(timer,)))


def roll_waiting_timers(play: Play) -> None:
    """The party has come."""
    for timer in play.campaign.scene.timers:
        if timer.unrolled and timer.rounds:
            start_timer(play, timer, _count(play, timer, timer.rounds))


def remove_timers_of(play: Play, target_id: str, scene_id: str | None = None) -> None:
    """That foe or task is finished, or gone."""
    scene = play.campaign.scene_by_id(scene_id)
    stopped = [timer for timer in scene.timers if timer.ends_with == target_id]
    if stopped:
        play.update_scene(scene.id, timers=tuple(timer for timer in scene.timers if timer not in stopped))
    play.emit(*(TimerRemoved(name=timer.name, is_stopped=True, concerns=(timer, scene)) for timer in stopped))


def _require_an_end(scene: Scene, target_id: str | None) -> None:
    if target_id is None:
        return
    target = scene.find_target(target_id)
    if target is None or target.kind not in ("foe", "task"):
        raise Refusal("unknown", id=target_id)
    if target.is_finished:
        raise Refusal("target_done", name=target.name)


def _set_to(play: Play, scene: Scene, timer: Timer, rounds: int | str) -> Timer:
    """Dice are rolled at once in the scene in play, and in any other wait for the party."""
    dice = rounds if isinstance(rounds, str) else None
    if dice and scene.id != play.campaign.current:
        return timer.but(rounds=dice, unrolled=True, left=0)
    return timer.but(rounds=dice, unrolled=False, left=_count(play, timer, rounds))


def _remember_rounds(play: Play, scene: Scene, timer: Timer) -> None:
    """A reset keeps edits, so the scene's setup takes the timer's new rounds too."""
    if scene.prepared:
        rounds = {"left": timer.left, "rounds": timer.rounds, "unrolled": timer.unrolled}
        timers = tuple(one.but(**rounds) if one.id == timer.id else one for one in scene.prepared.timers)
        play.update_scene(scene.id, prepared=scene.prepared.but(timers=timers))


class AddTimer(Command):
    """Without `rounds`, a d4 sets it at once. With `repeats`, it starts again when its power is used."""

    do = "add_timer"
    name: Name
    rounds: Count | None = None
    hidden: bool = False
    power: Power | None = None
    repeats: Count | None = None
    ends_with: Id | None = None
    id: Id | None = None
    scene: Id | None = None

    def apply(self, play: Play) -> None:
        scene = play.campaign.scene_by_id(self.scene)
        if scene.find_timer(self.id):
            raise Refusal("duplicate", id=self.id)
        _require_an_end(scene, self.ends_with)
        rounds = self.rounds or play.dice.roll(TIMER_DIE, DieLabel("rounds", "foes"))
        fields = self.given("name", "hidden", "power", "repeats", "ends_with")
        timer = _set_to(play, scene, Timer(id=self.id or play.new_id(self.name), left=0, **fields), rounds)
        play.update_scene(scene.id, timers=(*scene.timers, timer))
        play.emit(TimerSet(name=timer.name, rounds=timer.rounds_to_go, concerns=(timer, scene)))


class EditTimer(Command):
    """Changes only the fields given, and clears those that `without` names.

    `rounds` sets it anew, while `left` changes only its present count.
    """

    do = "edit_timer"
    timer: Id
    name: Name | None = None
    rounds: Count | None = None
    left: Amount | None = None
    hidden: bool | None = None
    power: Power | None = None
    repeats: Count | None = None
    ends_with: Id | None = None
    without: tuple[Literal["power", "repeats", "ends_with"], ...] = ()
    scene: Id | None = None

    def apply(self, play: Play) -> None:
        scene = play.campaign.scene_by_id(self.scene)
        changes = self.given("name", "hidden", "power", "repeats", "ends_with") | dict.fromkeys(self.without)
        timer = play.campaign.timer(self.timer, scene.id).but(**changes)
        _require_an_end(scene, self.ends_with)
        if self.rounds:
            timer = _set_to(play, scene, timer, self.rounds)
            _remember_rounds(play, scene, timer)
        if self.left is not None:
            timer = timer.but(left=self.left, unrolled=False)
        play.update_scene(scene.id, timers=replaced(scene.timers, timer))
        kind = TimerSet if timer.left or scene.id != play.campaign.current else TimerDone
        play.emit(kind(name=timer.name, rounds=timer.rounds_to_go, concerns=(timer, scene)))


class RemoveTimer(Command):
    do = "remove_timer"
    timer: Id
    scene: Id | None = None

    def apply(self, play: Play) -> None:
        scene, timer = play.campaign.scene_by_id(self.scene), play.campaign.timer(self.timer, self.scene)
        play.update_scene(scene.id, timers=without(scene.timers, timer.id))
        play.emit(TimerRemoved(name=timer.name, concerns=(timer, scene)))
