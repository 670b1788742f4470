"""The frozen base model, and the small types and limits that the whole game shares."""

import os
from typing import Annotated, Any, Literal, Self, TypeVar, get_args

from pydantic import BaseModel, ConfigDict, Field, StringConstraints

SLOTS = 10
MAX_WEAPONS = 3
STAT_CAP = 10
EASY_BONUS = 3
CRIT_DIE = 12
BARE_HANDS_DIE = 4
GM = "gm"

MAX_NAME = 300
MAX_TEXT = 20_000
MAX_AMOUNT = 1_000_000
MAX_BONUS = 99
MAX_DIFFICULTY = 30
MAX_HEROES = 50
MAX_TARGETS = 500
MAX_SCENES = 1_000
MAX_FLOOR = 9_999
MAX_PILE = 10_000
MAX_LIST = 1_000
MAX_WEIGHT = 1_000

Stat = Literal["str", "dex", "con", "int", "wis", "cha", "armor"]
CheckStat = Literal["str", "dex", "con", "int", "wis", "cha"]
Area = Literal["equipped", "backpack", "stash"]
SlotArea = Literal["equipped", "backpack"]
DamageDie = Literal[4, 6, 8, 10]
FoeDie = Literal[4, 6, 8, 10, 12]

STATS: tuple[Stat, ...] = get_args(Stat)
CHECK_STATS: tuple[CheckStat, ...] = get_args(CheckStat)
SLOT_AREAS: tuple[SlotArea, ...] = get_args(SlotArea)
DAMAGE_DICE: tuple[DamageDie, ...] = get_args(DamageDie)
FOE_DICE: tuple[FoeDie, ...] = get_args(FoeDie)

Id = Annotated[str, StringConstraints(min_length=1, max_length=100)]
Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=MAX_NAME)]
Title = Annotated[str, StringConstraints(strip_whitespace=True, max_length=MAX_NAME)]
Text = Annotated[str, StringConstraints(max_length=MAX_TEXT)]
IconName = Annotated[str, StringConstraints(pattern=r"^[a-z0-9-]{1,60}$")]
# A picture is stored beside the campaign, under the hash of its bytes.
PictureName = Annotated[str, StringConstraints(pattern=r"^[0-9a-f]{32}\.(jpg|png)$")]
Color = Annotated[str, StringConstraints(pattern=r"^#[0-9a-fA-F]{6}$")]
Amount = Annotated[int, Field(ge=0, le=MAX_AMOUNT)]
Positive = Annotated[int, Field(ge=1, le=MAX_AMOUNT)]
Bonus = Annotated[int, Field(ge=-MAX_BONUS, le=MAX_BONUS)]
Difficulty = Annotated[int, Field(ge=1, le=MAX_DIFFICULTY)]
Floor = Annotated[int, Field(ge=1, le=MAX_FLOOR)]
Slot = Annotated[int, Field(ge=0, lt=SLOTS)]


T = TypeVar("T")


class Frozen(BaseModel):
    # Schemas are built on first use, to keep start-up short.
    model_config = ConfigDict(frozen=True, extra="forbid", strict=True, defer_build=True)

    def but(self, **changes: Any) -> Self:
        """A validated copy with some fields replaced. The others stay the same objects."""
        return type(self)(**{**self.__dict__, **changes})

    def unchecked(self, changes: dict[str, Any]) -> Self:
        """As `but`, with no validation. A fight makes hundreds, and `model_copy` is slower."""
        changed = self.__copy__()
        changed.__dict__.update(changes)
        return changed


def sparse(default: T) -> T:
    """A field that is not written while it has this default: a file pays only for the features it uses."""
    field: T = Field(default=default, exclude_if=lambda value: value == default)
    return field


def new_id() -> str:
    """Random, so that things made in two copies of a campaign never share an id."""
    return os.urandom(6).hex()
