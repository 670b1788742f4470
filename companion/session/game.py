"""A campaign being played: its state, with undo and redo."""

import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import count, islice
from math import inf
from typing import Any

from companion.model.basics.dice import Dice
from companion.model.basics.refusal import Refusal
from companion.model.log.entry import Entry
from companion.model.log.event import AboutAStep, Amended, Event, Redone, TakenBack, Undone
from companion.model.rules.play import Command, resolve
from companion.model.state.campaign import Campaign
from companion.session.replay import Replay
from companion.session.step import SameAsBefore, Step, TakeBack
from companion.session.stored_step import ODD_STEP, entry_in, step_that_follows, step_that_led_to
from companion.storage.history import DROP, REDO, UNDO, UNDO_STEPS, History

# A new step, or another move of the history.
HistoryMove = Step | bytes
Admit = Callable[[Campaign, Sequence[Entry]], object]


class Game:
    """Each method returns the log's next entry, or raises and changes nothing.

    Steps from `history` are read only when they are reached. `admit` may refuse a change before it is made.
    """

    def __init__(
        self,
        campaign: Campaign,
        last_entry_number: int = 0,
        history: History | None = None,
        admit: Admit = lambda campaign, entries: None,
    ) -> None:
        self.campaign = campaign
        self.last_number = last_entry_number
        self.on_move: Callable[[HistoryMove], object] = lambda move: None
        self._admit = admit
        self._done: deque[Step | bytes] = deque(history.done if history else (), UNDO_STEPS)
        self._undone: list[Step | bytes] = list(history.undone if history else ())
        # How many on top of each stack were put there since opening.
        self._own_done = self._own_undone = 0
        self._typing: tuple[str, int] | None = None

    @property
    def last_step(self) -> Step | None:
        """Of this run."""
        return _if_read(self._done[-1]) if self._own_done else None

    @property
    def next_step(self) -> Step | None:
        """Of those undone in this run."""
        return _if_read(self._undone[-1]) if self._own_undone else None

    @property
    def can_undo(self) -> bool:
        return bool(self._done)

    @property
    def can_redo(self) -> bool:
        return bool(self._undone)

    @property
    def to_undo(self) -> Entry | None:
        return _entry_of(self._done[-1]) if self._done else None

    @property
    def to_redo(self) -> Entry | None:
        return _entry_of(self._undone[-1]) if self._undone else None

    def steps_back(self) -> Iterator[Step]:
        """This run's play as it stands now, without what was taken back."""
        return _standing(filter(None, map(_if_read, islice(reversed(self._done), self._own_done))))

    def steps_back_to(self, number: int) -> Iterator[Step]:
        """All the play that stands, down to the step of this entry. Raises Refusal if there is none."""
        commands = _StoredCommands(self._steps_of_undo())
        for step in _standing(self._steps_of_undo(number)):
            yield commands.filled_in(step) if isinstance(step.command, SameAsBefore) else step
            if number in step.numbers:
                return
        raise Refusal("unknown", entry=number)

    def mark(self, event: Event) -> Entry:
        """An entry for what happened to the campaign from outside the game. It is no step of undo."""
        return self._logged(self._entry((event,)))

    def apply(
        self, command: Command, dice: Dice | None = None, by: str | None = None, typed: tuple[str, ...] = ()
    ) -> Entry:
        """`by` names the player who sent it; the GM has no name."""
        dice = dice or Dice()
        resolved = resolve(self.campaign, command, dice)
        entry = self._entry(resolved.events, by=by, typed=typed)
        return self._push(Step.of(self.campaign, command, dice, resolved, entry))

    def retype(self, command: Command, text_key: str) -> Entry:
        """Set a text. While nothing else happens, more of the same text joins that step and its entry."""
        if (last := self.last_step) and self._typing == (text_key, self.last_number):
            after = resolve(self.campaign, command, Dice()).campaign
            return self._push(last._replace(after=after, command=command), replaces=True)
        entry = self.apply(command)
        self._typing = (text_key, entry.number)
        return entry

    def replace_last(self, corrected: Step) -> Entry:
        """It takes the last step's place, so that undoing it goes back to before both."""
        last = corrected.entry
        entry = self._entry(last.events, by=last.by, typed=last.typed, undoes=last.number)
        step = corrected._replace(entry=entry, former=corrected.numbers, is_same_as_before=False)
        return self._push(step, replaces=True)

    def take_back(self, replay: Replay, kind: type[TakeBack] = TakeBack) -> Entry:
        """A finished replay becomes one step. From the first that differs, steps are logged anew."""
        first, numbers = replay.steps[0], count(self.last_number + 2)
        replayed, differs = [], False
        for old, new in replay.played:
            differs = differs or new.entry is not old.entry
            if differs:
                entry = self._entry(new.entry.events, by=old.entry.by, typed=old.entry.typed)
                replayed.append(new._replace(entry=entry.but(number=next(numbers)), former=old.numbers))
            else:
                replayed.append(new)
        kept = {step.entry.number for step in replayed}
        strikes = tuple(step.entry.number for step in replay.steps if step.entry.number not in kept)
        entry = self._entry((_about(Amended if replay.change else TakenBack, first),), strikes=strikes)
        command = kind(origin=first.numbers[0])
        return self._push(Step(self.campaign, replay.after, command, (), (), entry, replayed=tuple(replayed)))

    def undo(self, past: bool = True) -> Entry:
        """Without `past`, it stays within this run."""
        step = next(self._steps_of_undo(), None) if past else self.last_step
        if step is None:
            raise Refusal("nothing_to_undo")
        self._undone.append(self._done.pop())
        self._own_done = max(0, self._own_done - 1)
        self._own_undone += 1
        self.campaign = step.before
        self.on_move(UNDO)
        marks = {"undoes": step.entry.number, "strikes": _numbers(step), "unstrikes": step.entry.strikes}
        return self._logged(self._entry((_about(Undone, step),), **marks))

    def redo(self, past: bool = True) -> Entry:
        step = self._step_to_redo() if past else self.next_step
        if step is None:
            raise Refusal("nothing_to_redo")
        self._undone.pop()
        self._done.append(step)
        self._own_done += 1
        self._own_undone = max(0, self._own_undone - 1)
        self.campaign = step.after
        self.on_move(REDO)
        marks = {"redoes": step.entry.number, "strikes": step.entry.strikes, "unstrikes": _numbers(step)}
        return self._logged(self._entry((_about(Redone, step),), **marks))

    def _steps_of_undo(self, down_to: int = 0) -> Iterator[Step]:
        """The last first. Stored ones are read, and one that can't be ends them."""
        after = self.campaign
        for depth in range(1, len(self._done) + 1):
            step = self._done[-depth]
            if isinstance(step, bytes):
                try:
                    step = self._done[-depth] = step_that_led_to(after, step)
                except ODD_STEP:
                    return
            if step.entry.number < down_to and not step.replayed:
                return
            yield step
            after = step.before

    def _step_to_redo(self) -> Step | None:
        with suppress(*ODD_STEP):
            step = self._undone[-1]
            return step_that_follows(self.campaign, step) if isinstance(step, bytes) else step
        return None

    def _push(self, step: Step, replaces: bool = False) -> Entry:
        entries = (step.entry, *step.new_entries)
        self._admit(step.after, entries)
        if replaces:
            self._done.pop()
            self.on_move(DROP)
        self._done.append(step)
        self._undone.clear()
        if not replaces:
            self._own_done = min(self._own_done + 1, len(self._done))
        self._own_undone = 0
        self.campaign, self.last_number = step.after, entries[-1].number
        self.on_move(step)
        return step.entry

    def _entry(self, events: tuple[Event, ...], **marks: Any) -> Entry:
        return Entry(number=self.last_number + 1, time=int(time.time()), events=events, **marks)

    def _logged(self, entry: Entry) -> Entry:
        self.last_number = entry.number
        return entry


class _StoredCommands:
    """Finds the command that a stored take-back left out, in the older step that it played again."""

    def __init__(self, steps_of_undo: Iterator[Step]) -> None:
        self._unread = steps_of_undo
        self._by_first_number: dict[int, Step] = {}

    def filled_in(self, step: Step) -> Step:
        while step.numbers[0] not in self._by_first_number:
            older = next(self._unread, None)
            if older is None:
                return step
            for one in (older, *older.replayed):
                if not isinstance(one.command, SameAsBefore):
                    self._by_first_number.setdefault(one.numbers[0], one)
        found = self._by_first_number[step.numbers[0]]
        return step._replace(command=found.command, ids=found.ids)


def _if_read(step: Step | bytes) -> Step | None:
    return None if isinstance(step, bytes) else step


def _entry_of(step: Step | bytes) -> Entry | None:
    with suppress(*ODD_STEP):
        return entry_in(step) if isinstance(step, bytes) else step.entry
    return None


def _numbers(step: Step) -> tuple[int, ...]:
    return tuple(entry.number for entry in step.new_entries)


def _standing(steps: Iterable[Step]) -> Iterator[Step]:
    """The last first. A step that took one back stands for those that it played again."""
    replaced_from = inf
    for step in steps:
        if isinstance(step.command, TakeBack):
            yield from (one for one in reversed(step.replayed) if one.numbers[0] < replaced_from)
            replaced_from = min(replaced_from, step.command.origin)
        elif step.numbers[0] < replaced_from:
            yield step


def _about(kind: type[AboutAStep], step: Step) -> AboutAStep:
    first = step.entry.events[0] if step.entry.events else None
    return kind(first=first, secret=bool(first and first.secret))
