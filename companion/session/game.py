"""A campaign being played: its state, with undo and redo."""

import time
from collections import deque
from collections.abc import Iterator
from typing import NamedTuple, get_args

from companion.model.basics.dice import Dice, Roller
from companion.model.basics.refusal import Refusal
from companion.model.rules.event import Event
from companion.model.rules.play import Command, Outcome, resolve
from companion.model.state.campaign import Campaign
from companion.model.state.log import Entry, Record

UNDO_STEPS = 1_000


class Step(NamedTuple):
    """With its faces and its made-up ids, the command gives the same result again."""

    before: Campaign
    after: Campaign
    command: Command
    faces: tuple[int, ...]
    ids: tuple[str, ...]
    entry: Entry

    def played_on(self, campaign: Campaign) -> Outcome:
        """Raises Refusal, or DieNeeded for a die that it did not roll the first time."""
        return resolve(campaign, self.command, Dice(self.faces, get_args(Roller)), self.ids)


class Game:
    """Each method returns the log's next entry, or raises and changes nothing."""

    def __init__(self, campaign: Campaign, last_entry_number: int = 0) -> None:
        self.campaign = campaign
        self._number = last_entry_number
        self._done: deque[Step] = deque(maxlen=UNDO_STEPS)
        self._undone: list[Step] = []
        self._typing: tuple[str, int] | None = None

    @property
    def last_step(self) -> Step | None:
        return self._done[-1] if self._done else None

    @property
    def next_step(self) -> Step | None:
        return self._undone[-1] if self._undone else None

    def steps_back(self) -> Iterator[Step]:
        return reversed(self._done)

    def mark(self, event: Event) -> Entry:
        """An entry for what happened to the campaign from outside the game. It is no step of undo."""
        return self._entry((event.record(),))

    def apply(self, command: Command, dice: Dice | None = None, by: str | None = None) -> Entry:
        """`by` names the player who sent it; the GM has no name."""
        dice = dice or Dice()
        after, events, ids = resolve(self.campaign, command, dice)
        entry = self._entry(events, by=by)
        return self._push(Step(self.campaign, after, command, tuple(dice.faces), ids, entry))

    def retype(self, command: Command, text_key: str) -> Entry:
        """Set a text. While nothing else happens, more of the same text joins that step and its entry."""
        if self._typing != (text_key, self._number):
            entry = self.apply(command)
            self._typing = (text_key, entry.number)
            return entry
        after = resolve(self.campaign, command, Dice()).campaign
        return self._push(self._done.pop()._replace(after=after, command=command))

    def correct(self, command: Command, dice: Dice) -> Entry:
        """Replace the last step, as when a player recalls a +3."""
        if not self._done:
            raise Refusal("nothing_to_undo")
        last = self._done[-1]
        after, events, ids = resolve(last.before, command, dice, last.ids)
        self._done.pop()
        entry = self._entry(events, by=last.entry.by, undoes=last.entry.number)
        return self._push(Step(last.before, after, command, tuple(dice.faces), ids, entry))

    def undo(self) -> Entry:
        if not self._done:
            raise Refusal("nothing_to_undo")
        step = self._done.pop()
        self._undone.append(step)
        self.campaign = step.before
        return self._entry((_about("undone", step),), undoes=step.entry.number)

    def redo(self) -> Entry:
        if not self._undone:
            raise Refusal("nothing_to_redo")
        step = self._undone.pop()
        self._done.append(step)
        self.campaign = step.after
        return self._entry((_about("redone", step),), redoes=step.entry.number)

    def _push(self, step: Step) -> Entry:
        self._done.append(step)
        self._undone.clear()
        self.campaign = step.after
        return step.entry

    def _entry(
        self,
        events: tuple[Record, ...],
        by: str | None = None,
        undoes: int | None = None,
        redoes: int | None = None,
    ) -> Entry:
        self._number += 1
        return Entry(
            number=self._number, time=int(time.time()), events=events, by=by, undoes=undoes, redoes=redoes
        )


def _about(code: str, step: Step) -> Record:
    """Carries the step's first event, so that the entry reads on its own and filters by the same hero."""

    def wrapped(record: Record) -> Record:
        whole = wrapped(record.whole) if record.whole else None
        return Record(
            code=code, data={**record.data, "event": record.code}, secret=record.secret, whole=whole
        )

    return wrapped(step.entry.events[0]) if step.entry.events else Record(code=code)
