"""A link, and the kinds of thing that it may mean."""

from typing import NamedTuple

from companion.model.basics.values import CheckStat
from companion.model.state.power import Power


class DiceRoll(NamedTuple):
    dice: str


class Save(NamedTuple):
    power: Power


class StatCheck(NamedTuple):
    stat: CheckStat


class Arrival(NamedTuple):
    """Foes that come into the scene. Their number may be dice."""

    name: str
    copies: int | str


class Way(NamedTuple):
    scene_id: str


Meaning = DiceRoll | Save | StatCheck | Arrival | Way


class Link(NamedTuple):
    """From `start` up to `end`: of the characters of a text, or of the tokens while a sentence is read."""

    start: int
    end: int
    meaning: Meaning
