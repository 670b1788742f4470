"""A fight's forecast as one line: how hard it is for this party, and how long."""

import random
from collections.abc import Iterator
from typing import Literal, NamedTuple, get_args

from companion.model.questions.fights import Fights, Outlook
from companion.model.state.campaign import Campaign

Hardness = Literal["easy", "fair", "hard", "deadly"]
HARDNESSES: tuple[Hardness, ...] = get_args(Hardness)

FAIR_IF_SOMEONE_FALLS = 0.15
HARD_IF_SOMEONE_FALLS = 0.40
HARD_IF_NOT_WON = 0.25
DEADLY_IF_SOMEONE_DIES = 0.30

# The verdict is looked at after each batch of fights.
BATCH, FEWEST_FIGHTS, MOST_FIGHTS = 20, 60, 200


class Verdict(NamedTuple):
    """One that `is_rough` may still change."""

    hardness: Hardness
    outlook: Outlook
    is_rough: bool

    @property
    def rounds(self) -> int:
        return round(self.outlook.rounds.value)


def hardness_of(win: float, someone_falls: float, someone_dies: float) -> Hardness:
    if someone_dies >= DEADLY_IF_SOMEONE_DIES:
        return "deadly"
    if someone_falls >= HARD_IF_SOMEONE_FALLS or 1 - win >= HARD_IF_NOT_WON:
        return "hard"
    return "fair" if someone_falls >= FAIR_IF_SOMEONE_FALLS else "easy"


def _is_beyond_doubt(outlook: Outlook) -> bool:
    """The best and the worst ends of the error bars give the same hardness."""
    win, falls, dies = outlook.win, outlook.someone_falls, outlook.someone_dies
    return hardness_of(win.high, falls.low, dies.low) == hardness_of(win.low, falls.high, dies.high)


def _verdict(outlook: Outlook, is_rough: bool) -> Verdict:
    hardness = hardness_of(outlook.win.value, outlook.someone_falls.value, outlook.someone_dies.value)
    return Verdict(hardness, outlook, is_rough)


def judging(arena: Campaign) -> Iterator[Verdict | None]:
    """Yields one rough verdict and, last of all, the settled one. In between it yields None very often.

    The dice are seeded, so the same arena always gets the same verdicts.
    """
    fights = Fights(arena, random.Random(0))
    for played in range(BATCH, MOST_FIGHTS + 1, BATCH):
        for _fight in range(BATCH):
            yield from fights.play_one()
        if played == BATCH:
            yield _verdict(fights.outlook(), is_rough=True)
        elif played >= FEWEST_FIGHTS and _is_beyond_doubt(fights.outlook()):
            break
    yield _verdict(fights.outlook(), is_rough=False)
