"""A name is enough: the icon, and the rest of an item, that Russian or English words suggest."""

import re
from functools import lru_cache

from companion.model.state.item import ItemSpec, Kind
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


def guess_item(name: str) -> ItemSpec:
    """For a field or a cell that holds only a name. Raises ValidationError for one empty or too long.

    >>> guess_item("бинты x4").uses
    4
    """
    bare, *count = re.split(_TIMES, name.strip())
    item = item_named(capitalised(bare))
    return item.but(uses=int(count[0])) if count else item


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
