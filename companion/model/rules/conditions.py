"""Conditions on heroes and foes, and timers. Both count down as a round ends."""

from companion.model.basics.refusal import Refusal
from companion.model.basics.values import Amount, Id, Name, Positive, new_id
from companion.model.rules.play import Command, Play, replaced, without
from companion.model.state.condition import Condition
from companion.model.state.hero import Hero
from companion.model.state.scene import Target, Timer

TIMER_DIE = 4


def _set_conditions(play: Play, who: Hero | Target, conditions: tuple[Condition, ...]) -> None:
    if isinstance(who, Hero):
        play.update_hero(who.id, conditions=conditions)
    else:
        play.update_target(who.id, conditions=conditions)


def _report_condition(
    play: Play, code: str, who: Hero | Target, name: str, rounds: int | None = None
) -> None:
    if isinstance(who, Target) and who.hidden:
        play.emit("prepared")
    else:
        play.emit(code, target=who, name=name, rounds=rounds)


def count_round_down(play: Play) -> None:
    scene = play.campaign.scene
    everyone: list[Hero | Target] = [*play.campaign.playing, *scene.targets]
    for who in everyone:
        if any(mark.rounds for mark in who.conditions):
            kept = (mark for mark in who.conditions if mark.rounds != 1)
            _set_conditions(play, who, tuple(m.but(rounds=m.rounds - 1) if m.rounds else m for m in kept))
            for mark in who.conditions:
                if mark.rounds == 1:
                    _report_condition(play, "condition_ended", who, mark.name)
    if scene.timers:
        play.update_scene(timers=tuple(timer.but(left=max(0, timer.left - 1)) for timer in scene.timers))
    for timer in scene.timers:
        if timer.left == 1:
            play.emit("timer_done", name=timer.name)


def _unused(wanted: str | None, things: tuple[Condition, ...] | tuple[Timer, ...]) -> str:
    if any(thing.id == wanted for thing in things):
        raise Refusal("duplicate", id=wanted)
    return wanted or new_id()


def _timer(play: Play, timer_id: str, scene_id: str | None) -> Timer:
    for timer in play.campaign.scene_by_id(scene_id).timers:
        if timer.id == timer_id:
            return timer
    raise Refusal("unknown", id=timer_id)


class AddCondition(Command):
    do = "add_condition"
    target: Id
    name: Name
    rounds: Positive | None = None
    id: Id | None = None

    def apply(self, play: Play) -> None:
        who = play.campaign.anyone(self.target)
        mark = Condition(id=_unused(self.id, who.conditions), name=self.name, rounds=self.rounds)
        _set_conditions(play, who, (*who.conditions, mark))
        _report_condition(play, "condition_added", who, self.name, self.rounds)


class RemoveCondition(Command):
    do = "remove_condition"
    target: Id
    condition: Id

    def apply(self, play: Play) -> None:
        who = play.campaign.anyone(self.target)
        mark = next((mark for mark in who.conditions if mark.id == self.condition), None)
        if mark is None:
            raise Refusal("unknown", id=self.condition)
        _set_conditions(play, who, without(who.conditions, mark.id))
        _report_condition(play, "condition_ended", who, mark.name)


class AddTimer(Command):
    """Without `rounds`, a d4 sets it."""

    do = "add_timer"
    name: Name
    rounds: Positive | None = None
    hidden: bool = False
    id: Id | None = None
    scene: Id | None = None

    def apply(self, play: Play) -> None:
        scene = play.campaign.scene_by_id(self.scene)
        timer_id = _unused(self.id, scene.timers)
        left = self.rounds or play.dice.roll(TIMER_DIE, "other", "foes", self.name)
        timer = Timer(id=timer_id, name=self.name, left=left, hidden=self.hidden)
        play.update_scene(scene.id, timers=(*scene.timers, timer))
        if scene.id == play.campaign.current and not self.hidden:
            play.emit("timer_set", name=self.name, rounds=left)
        else:
            play.emit("prepared")


class EditTimer(Command):
    do = "edit_timer"
    timer: Id
    left: Amount | None = None
    hidden: bool | None = None
    scene: Id | None = None

    def apply(self, play: Play) -> None:
        scene = play.campaign.scene_by_id(self.scene)
        timer = _timer(play, self.timer, scene.id).but(**self.given("left", "hidden"))
        play.update_scene(scene.id, timers=replaced(scene.timers, timer))
        if scene.id != play.campaign.current or (timer.hidden and timer.left):
            play.emit("prepared")
        else:
            play.emit("timer_set" if timer.left else "timer_done", name=timer.name, rounds=timer.left)


class RemoveTimer(Command):
    do = "remove_timer"
    timer: Id
    scene: Id | None = None

    def apply(self, play: Play) -> None:
        scene, timer = play.campaign.scene_by_id(self.scene), _timer(play, self.timer, self.scene)
        play.update_scene(scene.id, timers=without(scene.timers, timer.id))
        if scene.id == play.campaign.current and not timer.hidden:
            play.emit("timer_removed", name=timer.name)
        else:
            play.emit("prepared")
