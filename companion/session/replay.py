"""What the game would be without one step, or with it changed: the later steps, played again."""

from collections import deque
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from companion.model.basics.dice import Dice, DiceAgain, Throw
from companion.model.basics.refusal import Refusal
from companion.model.questions.passing_time import has_anything_to_count
from companion.model.rules.play import Command, MadeId, resolve, what_still_works
from companion.model.state.campaign import Campaign
from companion.model.state.scene import Scene
from companion.session.automatic import AutomaticStop
from companion.session.step import Step


class Change(NamedTuple):
    """What a step is to have been. `faces` replace its own one by one, and any more are spare."""

    command: Command
    faces: tuple[int, ...]


class Replay:
    """`steps` begin with the one that is removed, or given a `change`. New dice come from `fresh`."""

    def __init__(self, steps: Sequence[Step], change: Change | None, fresh: Dice) -> None:
        self.steps, self.change, self._fresh = steps, change, fresh
        self.after = steps[0].before
        # Each step as it was, and as it comes out now.
        self.played: list[tuple[Step, Step]] = []
        self.broken: list[tuple[Step, Refusal]] = []
        # Those of the broken that are played as far as they still work.
        self.narrowed: list[Step] = []
        self.at = steps[0]

    def play(self) -> Iterator[Step]:
        """A step at a time. Raises DieNeeded for the step it is `at`, or Refusal if the change won't do."""
        first, *later = self.steps
        if self.change:
            self._play_changed(first, self.change)
        for step in later:
            self.at = step
            # The rounds stopped by themselves because of a blow that now leaves its foe standing.
            if (
                step is later[-1]
                and isinstance(step.command, AutomaticStop)
                and has_anything_to_count(self.after)
            ):
                break
            self._play_what_works(step)
            yield step

    def finish(self) -> None:
        deque(self.play(), maxlen=0)

    def _play_changed(self, step: Step, change: Change) -> None:
        first, ids = step.played_as_it_was()
        throws = []
        for throw, face in zip(first.throws, change.faces, strict=False):
            throws.append(
                Throw(step.command.label_when_aimed(throw.label, change.command), throw.sides, face)
            )
        spare = change.faces[len(first.throws) :] or step.spare
        self._add(step, change.command, DiceAgain([*throws, *step.unused], spare, first, self._fresh), ids)

    def _play_what_works(self, step: Step) -> None:
        command = step.command
        if self.after.current != step.before.current:
            command = command.in_scene(step.before.current)
        if refusal := self._try(step, command):
            self.broken.append((step, refusal))
            rest = what_still_works(self.after, command)
            if rest and not self._try(step, rest):
                self.narrowed.append(step)

    def _try(self, step: Step, command: Command) -> Refusal | None:
        try:
            self._play_again(step, command)
        except Refusal as refusal:
            # A wrong face for a new die is no fault of the step that needed it.
            if refusal.code in ("bad_die", "bad_sum"):
                raise
            return refusal
        return None

    def _play_again(self, step: Step, command: Command) -> None:
        first, ids = step.played_as_it_was()
        self._add(
            step, command, DiceAgain([*first.throws, *step.unused], step.spare, first, self._fresh), ids
        )

    def _add(self, step: Step, command: Command, dice: Dice, ids: Sequence[MadeId]) -> None:
        resolved = resolve(self.after, command, dice, ids)
        if _strays_from_its_scene(step, self.after, resolved.campaign):
            raise Refusal("other_scene")
        entry = step.entry if resolved.events == step.entry.events else step.entry.but(events=resolved.events)
        again = Step.of(self.after, command, dice, resolved, entry)
        is_same = command is step.command and again.ids == step.ids
        self.played.append((step, again._replace(former=step.former, is_same_as_before=is_same)))
        self.after = again.after


def _strays_from_its_scene(step: Step, before: Campaign, after: Campaign) -> bool:
    """The party is elsewhere now, and the step would change that other scene, which it had left alone."""
    here = before.current
    if here == step.before.current or here != after.current or before.scene == after.scene:
        return False
    return _scene_in(step.before, here) == _scene_in(step.after, here)


def _scene_in(campaign: Campaign, scene_id: str) -> Scene | None:
    return next((scene for scene in campaign.scenes if scene.id == scene_id), None)
