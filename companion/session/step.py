"""One step of play, as undo and taking back know it."""

from typing import NamedTuple, get_args

from companion.model.basics.dice import Dice, Roller
from companion.model.basics.refusal import Refusal
from companion.model.log.entry import Entry
from companion.model.rules.play import Command, Play, Resolved, resolve
from companion.model.state.campaign import Campaign


class Unplayable(Command):
    """Stands for a stored command that this version can't read. Its step can still be undone."""

    def apply(self, play: Play) -> None:
        raise Refusal("unplayable")


class TakeBack(Unplayable):
    """The steps from the one that began as entry `origin` gave way to this step's `replayed` ones."""

    origin: int


class Step(NamedTuple):
    """With its faces and its made-up ids, the command gives the same result again.

    `spare` faces were given and not needed. `former` are the entries it had before it was played again.
    """

    before: Campaign
    after: Campaign
    command: Command
    faces: tuple[int, ...]
    ids: tuple[str, ...]
    entry: Entry
    spare: tuple[int, ...] = ()
    former: tuple[int, ...] = ()
    replayed: "tuple[Step, ...]" = ()

    def played_on(self, campaign: Campaign, dice: Dice | None = None) -> Resolved:
        """Raises Refusal, or DieNeeded for a die that it did not roll the first time."""
        return resolve(campaign, self.command, dice or Dice(self.faces, get_args(Roller)), self.ids)

    @property
    def numbers(self) -> tuple[int, ...]:
        """The first gives its place among the steps."""
        return (*self.former, self.entry.number)

    @property
    def new_entries(self) -> tuple[Entry, ...]:
        """Of the steps that came out otherwise when this one played them again."""
        return tuple(step.entry for step in self.replayed if step.entry.number > self.entry.number)
