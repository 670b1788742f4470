"""Timers. They count down as a round ends, and one at 0 does nothing by itself."""

from typing import Literal

from companion.model.basics.amounts import Count, roll_count
from companion.model.basics.dice import DieLabel
from companion.model.basics.refusal import Refusal
from companion.model.basics.values import Amount, Id, Name, Positive
from companion.model.log.table_events import TimerDone, TimerRemoved, TimerSet
from companion.model.rules.play import Command, Play, replaced, without
from companion.model.state.power import Power
from companion.model.state.scene import Timer

TIMER_DIE = 4


def count_timers_down(play: Play) -> None:
    timers = play.campaign.scene.timers
    if timers:
        play.update_scene(timers=tuple(timer.but(left=max(0, timer.left - 1)) for timer in timers))
    play.emit(*(TimerDone(name=timer.name, concerns=(timer,)) for timer in timers if timer.left == 1))


def restart_timer(play: Play, timer: Timer, rounds: int | str) -> None:
    timer = timer.but(left=roll_count(rounds, play.dice, "foes", timer.id))
    play.update_scene(timers=replaced(play.campaign.scene.timers, timer))
    play.emit(TimerSet(name=timer.name, rounds=timer.left, concerns=(timer,)))


class AddTimer(Command):
    """Without `rounds`, a d4 sets it. With `repeats`, it starts again when its power is used."""

    do = "add_timer"
    name: Name
    rounds: Positive | None = None
    hidden: bool = False
    power: Power | None = None
    repeats: Count | None = None
    id: Id | None = None
    scene: Id | None = None

    def apply(self, play: Play) -> None:
        scene = play.campaign.scene_by_id(self.scene)
        if scene.find_timer(self.id):
            raise Refusal("duplicate", id=self.id)
        left = self.rounds or play.dice.roll(TIMER_DIE, DieLabel("rounds", "foes"))
        timer = Timer(
            id=self.id or play.new_id(self.name),
            left=left,
            **self.given("name", "hidden", "power", "repeats"),
        )
        play.update_scene(scene.id, timers=(*scene.timers, timer))
        play.emit(TimerSet(name=timer.name, rounds=left, concerns=(timer, scene)))


class EditTimer(Command):
    """Changes only the fields given, and clears those that `without` names."""

    do = "edit_timer"
    timer: Id
    name: Name | None = None
    left: Amount | None = None
    hidden: bool | None = None
    power: Power | None = None
    repeats: Count | None = None
    without: tuple[Literal["power", "repeats"], ...] = ()
    scene: Id | None = None

    def apply(self, play: Play) -> None:
        scene = play.campaign.scene_by_id(self.scene)
        changes = self.given("name", "left", "hidden", "power", "repeats") | dict.fromkeys(self.without)
        timer = play.campaign.timer(self.timer, scene.id).but(**changes)
        play.update_scene(scene.id, timers=replaced(scene.timers, timer))
        kind = TimerSet if timer.left or scene.id != play.campaign.current else TimerDone
        play.emit(kind(name=timer.name, rounds=timer.left, concerns=(timer, scene)))


class RemoveTimer(Command):
    do = "remove_timer"
    timer: Id
    scene: Id | None = None

    def apply(self, play: Play) -> None:
        scene, timer = play.campaign.scene_by_id(self.scene), play.campaign.timer(self.timer, self.scene)
        play.update_scene(scene.id, timers=without(scene.timers, timer.id))
        play.emit(TimerRemoved(name=timer.name, concerns=(timer, scene)))
