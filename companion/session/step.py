"""One step of play, as undo and taking back know it."""

from typing import NamedTuple, get_args

from companion.model.basics.dice import Dice, DieLabel, DieNeeded, Roller, Throw
from companion.model.basics.odds import Odds
from companion.model.basics.refusal import Refusal
from companion.model.log.entry import Entry
from companion.model.rules.play import Command, MadeId, Play, Resolved, resolve
from companion.model.state.campaign import Campaign


class Unplayable(Command):
    """Stands for a stored command that this version can't read. Its step can still be undone."""

    def apply(self, play: Play) -> None:
        raise Refusal("unplayable")


class TakeBack(Unplayable):
    """The steps from the one that began as entry `origin` gave way to this step's `replayed` ones."""

    origin: int


class Correction(TakeBack):
    """Made in the tray, of a roll that was no longer the last step. It is stored as a plain take-back."""


class SameAsBefore(Unplayable):
    """In a stored take-back: the step has the command and the ids that it had before it was played again."""


class Step(NamedTuple):
    """With its faces, its made-up ids and its `odds`, the command gives the same result again.

    `odds` are those that were shown with a face, where the campaign had changed by the time the roll ended.
    `spare` faces were given and never needed, and `unused` dice were thrown for what then didn't happen.
    `former` are the entries that it had before it was played again.
    """

    before: Campaign
    after: Campaign
    command: Command
    faces: tuple[int, ...]
    ids: tuple[str, ...]
    entry: Entry
    spare: tuple[int, ...] = ()
    odds: tuple[tuple[DieLabel, Odds], ...] = ()
    unused: tuple[Throw, ...] = ()
    former: tuple[int, ...] = ()
    replayed: "tuple[Step, ...]" = ()
    # It was played again with the same command and ids, so the history need not store those twice.
    is_same_as_before: bool = False
    # Its faces with their dice, for the tray. They are not stored.
    throws: tuple[Throw, ...] = ()

    @classmethod
    def of(cls, before: Campaign, command: Command, dice: Dice, resolved: Resolved, entry: Entry) -> "Step":
        """`dice` are those that `resolved` was played with."""
        return cls(
            before,
            resolved.campaign,
            command,
            faces=tuple(dice.faces),
            ids=tuple(made.id for made in resolved.ids),
            entry=entry,
            spare=tuple(dice.spare),
            odds=tuple(dice.outdated.items()),
            unused=tuple(dice.unused),
            throws=tuple(dice.throws),
        )

    def played_as_it_was(self) -> tuple[Dice, tuple[MadeId, ...]]:
        """Its dice and its made-up ids, each with its owner.

        Raises Refusal if it no longer plays to its stored result, as an older release's step may not.
        """
        dice = Dice(self.faces, get_args(Roller), shown=dict(self.odds))
        try:
            resolved = resolve(self.before, self.command, dice, self.ids)
        except (Refusal, DieNeeded):
            raise Refusal("unplayable") from None
        if resolved.campaign != self.after:
            raise Refusal("unplayable")
        return dice, resolved.ids

    @property
    def numbers(self) -> tuple[int, ...]:
        """The first gives its place among the steps."""
        return (*self.former, self.entry.number)

    @property
    def new_entries(self) -> tuple[Entry, ...]:
        """Of the steps that came out otherwise when this one played them again."""
        return tuple(step.entry for step in self.replayed if step.entry.number > self.entry.number)
