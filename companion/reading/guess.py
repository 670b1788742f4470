"""A name is enough: the icon, and the rest of an item, that Russian or English words suggest."""

import re
from contextlib import suppress
from functools import lru_cache
from typing import Literal, NamedTuple

from companion.model.basics.refusal import Refusal
from companion.model.basics.values import MAX_NAME, FoeDie
from companion.model.state.item import ItemSpec, Kind
from companion.model.state.scene import USUAL_EFFORT
from companion.reading.names import capitalised
from companion.reading.things import all_meanings, by_icon, item_meaning, item_named
from companion.reading.things import target_icon as target_icon

KIND_ICONS: dict[Kind, str] = {
    "gear": "swap-bag",
    "weapon": "broadsword",
    "tool": "toolbox",
    "armor": "breastplate",
    "consumable": "potion-ball",
    "int_spell": "spell-book",
    "wis_spell": "aura",
}
_TIMES = r"(?i)(?<=\S)(?:\s+[xх*]|\s*×)\s*([1-9][0-9]{0,5})$"


class TargetGuess(NamedTuple):
    """`health` is a task's effort. `typed` names those of count, health, attack and die that were given."""

    name: str
    kind: Literal["foe", "task"]
    icon: str | None
    boss: bool
    count: int  # type: ignore[assignment]
    health: int
    attack: int
    die: FoeDie
    typed: frozenset[str]


def guess_item(name: str) -> ItemSpec:
    """For a field or a cell that holds only a name. Raises ValidationError for one empty or too long.

    >>> guess_item("бинты x4").uses
    4
    """
    bare, *count = re.split(_TIMES, name.strip())
    item = item_named(capitalised(bare))
    return item.but(uses=int(count[0])) if count else item


def guess_target(text: str) -> TargetGuess:
    """The first foe or task of a line, without its powers. `fields.typed_targets` gives all of it."""
    from companion.reading.foes import read_foes  # The window imports this module as it starts.

    found = []
    with suppress(Refusal):
        found = read_foes(text[:MAX_NAME]).spec
    if not found:
        return TargetGuess(text, "foe", None, False, 1, USUAL_EFFORT, 0, 6, frozenset())
    spec, kind, count, typed = found[0]
    typed &= {"count", "health", "attack", "die"}
    return TargetGuess(
        spec.name, kind, spec.icon, spec.boss, count, spec.health, spec.attack, spec.die, typed
    )


def item_icon(item: ItemSpec) -> str:
    return item.icon if item.icon and item.icon in by_icon() else _guess_item_icon(item.name, item.kind)


@lru_cache(maxsize=8192)
def _guess_item_icon(name: str, kind: Kind) -> str:
    if kind.endswith("_spell"):
        meaning = next((one for one in all_meanings(name) if one.kind.endswith("_spell")), None)
    else:
        meaning = item_meaning(name) or next((one for one in all_meanings(name) if one.is_item), None)
    return meaning.icon if meaning else KIND_ICONS[kind]


def game_icons() -> list[str]:
    """Every icon that a picker can offer, with related ones together."""
    return list(by_icon())


def icon_words(icon: str) -> str:
    """Words to find an icon by. The beginnings of words come with endings, so that a whole word matches."""
    words = icon.split("-")
    for word in by_icon()[icon].words if icon in by_icon() else ():
        endings = [*"аяьеиоы", "ие", "ия", "ый"] if word.endswith("*") and not word.isascii() else [""]
        words += (word.partition("/")[0].rstrip("*.") + ending for ending in endings)
    return " ".join(words)
