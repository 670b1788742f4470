"""A name is enough: guesses the rest of an item, a foe or a task from Russian or English words."""

import re
from functools import cache, lru_cache
from typing import Any, Literal, NamedTuple

from companion.model.basics.values import CHECK_STATS, FOE_DICE, FoeDie
from companion.model.state.item import KINDS, ItemSpec, Kind
from companion.model.state.scene import USUAL_EFFORT
from companion.reading.search import fold
from companion.resources import resource

USUAL_HEALING = "d6"
KIND_ICONS: dict[Kind, str] = {
    "gear": "swap-bag",
    "weapon": "broadsword",
    "tool": "toolbox",
    "armor": "breastplate",
    "consumable": "potion-ball",
    "int_spell": "spell-book",
    "wis_spell": "aura",
}

_ENDINGS = ("", *"а я ы и у ю е о ь й ом ем ой ей ов ев ам ами ах s es".split())  # noqa: SIM905
# These are compiled at first use, since the window imports this module as it starts.
_HUGE = r"\b(двуручн|огромн|two.handed|huge\b|great\b)"
_TIMES = r"(?i)(?:(?<!\S)[xх*]|×)\s*([0-9]{1,6})(?!\S)|(?<!\S)([0-9]{1,6})\s?[xх×](?=\s+[^\s0-9])"
# A verb and its object, as in «потушить пожар».
_INFINITIVE = r"(?i)(?!нежить|нечисть|мать|знать)\w+(?:[аеиоуыя]ть(?:ся)?|йти|сти)\s+[^\W\d]"
_LEADING_COUNT = r"^([0-9]{1,6})\s+(?=[^\W\d])"
_NUMBERS = {
    "die": r"(?i)[\s,]1?[dkкдв]([0-9]{1,2})$",
    "attack": r"[\s,]([-+−–][0-9]{1,2})$",
    "health": r"(?i)[\s,]([0-9]{1,6})\s?(?:hp|хп|оз)?$",
}


class _Meaning(NamedTuple):
    icon: str
    kind: str
    traits: frozenset[str]
    words: tuple[str, ...]


class TargetGuess(NamedTuple):
    """`health` is a task's effort. `typed` names those of count, health, attack and die that were given."""

    name: str
    kind: Literal["foe", "task"]
    icon: str
    boss: bool = False
    count: int = 1  # type: ignore[assignment]
    health: int = USUAL_EFFORT
    attack: int = 0
    die: FoeDie = 6
    typed: frozenset[str] = frozenset()


@cache
def _table() -> dict[str, _Meaning]:
    table = {}
    for line in resource("library", "words.txt").read_text(encoding="utf-8").splitlines():
        if not line.startswith("#"):
            (icon,), (kind, *traits), words = (part.split() for part in line.split("|"))
            table[icon] = _Meaning(icon, kind, frozenset(traits), tuple(words))
    return table


@cache
def _by_word() -> dict[str, list[_Meaning]]:
    index: dict[str, list[_Meaning]] = {}
    for meaning in _table().values():
        for word in meaning.words:
            index.setdefault(word, []).append(meaning)
    return index


def _meanings(name: str) -> list[_Meaning]:
    """What the words mean, the main noun first: it leads in Russian, and ends an English phrase."""
    text = fold(name)
    words = re.findall(r"[^\W\d]+", text)
    if text.isascii():
        end = words.index("of") if "of" in words else len(words)
        words = words[:end][::-1] + words[end:]
    found: list[_Meaning] = []
    for word in words:
        keys = [f"{word}.", *(word.removesuffix(ending) for ending in _ENDINGS if word.endswith(ending))]
        keys += (f"{word[:length]}*" for length in range(min(len(word), 12), 2, -1))
        found += next((_by_word()[key] for key in keys if key in _by_word()), [])
    return sorted(found, key=lambda meaning: "weak" in meaning.traits)


def _item_meaning(found: list[_Meaning]) -> _Meaning | None:
    element = next((meaning for meaning in found if "element" in meaning.traits), None)
    if element and "shape" in found[0].traits:
        return element
    things = [meaning for meaning in found if meaning.kind in KINDS]
    if things and things[0].icon == "potion-ball" and any("heals" in other.traits for other in things):
        return _table()["health-potion"]
    return things[0] if things else None


def _take_count(text: str) -> tuple[str, int | None]:
    match = re.search(_TIMES, text)
    if not match or not int(match[1] or match[2]):
        return text, None
    rest = f"{text[: match.start()].strip()} {text[match.end() :].strip()}".strip()
    return (rest, int(match[1] or match[2])) if rest else (text, None)


def _capitalised(name: str) -> str:
    return name[:1].upper() + name[1:]


def guess_item(name: str) -> ItemSpec:
    """Raises ValidationError for a name that is empty or too long.

    >>> guess_item("бинты x4").uses
    4
    """
    bare, uses = _take_count(name.strip())
    found = _meanings(bare)
    meaning = _item_meaning(found)
    fields: dict[str, Any] = {"name": _capitalised(bare)}
    if meaning:
        stat = next((stat for stat in CHECK_STATS if stat in meaning.traits), None)
        fields |= {"kind": meaning.kind, "icon": meaning.icon, "stat": stat}
        if meaning.kind == "weapon" and ("d8" in meaning.traits or re.search(_HUGE, fold(bare))):
            fields["die"] = 8
        can_heal = meaning.kind in ("consumable", "int_spell", "wis_spell")
        if can_heal and any("heals" in other.traits for other in found):
            fields["heals"] = USUAL_HEALING
    if uses and fields.get("kind", "gear") in ("gear", "consumable"):
        fields |= {"kind": "consumable", "uses": uses}
    elif uses:
        # Only a consumable has uses, so the number stays in the name.
        fields["name"] = _capitalised(name.strip())
    return ItemSpec(**fields)


def item_icon(item: ItemSpec) -> str:
    return item.icon if item.icon and item.icon in _table() else _guess_item_icon(item.name, item.kind)


@lru_cache(maxsize=8192)
def _guess_item_icon(name: str, kind: Kind) -> str:
    found = _meanings(name)
    if kind.endswith("_spell"):
        meaning = next((meaning for meaning in found if meaning.kind.endswith("_spell")), None)
    else:
        things = [meaning for meaning in found if not meaning.kind.endswith("_spell")]
        meaning = _item_meaning(found if kind == "consumable" else things)
    return meaning.icon if meaning else KIND_ICONS[kind]


def guess_target(text: str) -> TargetGuess:
    """Read a name with, in any order, a count, health, an attack bonus and a die.

    >>> guess = guess_target("огр x2 30 +2 к8")
    >>> guess.name, guess.count, guess.health, guess.attack, guess.die
    ('Огр', 2, 30, 2, 8)
    """
    name, count = _take_count(text.strip())
    if not count and (leading := re.match(_LEADING_COUNT, name)) and int(leading[1]):
        name, count = name[leading.end() :], int(leading[1])
    numbers: dict[str, Any] = {"count": count} if count else {}
    while last := _last_number(name, numbers):
        name, field, numbers[field] = last
    found = [meaning for meaning in _meanings(name) if meaning.kind in ("foe", "task")]
    fights = "attack" in numbers or "die" in numbers or any(each.icon == "mimic-chest" for each in found)
    is_work = bool(re.match(_INFINITIVE, name) or (found and found[0].kind == "task"))
    kind: Literal["foe", "task"] = "task" if is_work and not fights else "foe"
    boss = kind == "foe" and any("boss" in meaning.traits for meaning in found)
    icon = target_icon(name, kind, boss)
    return TargetGuess(_capitalised(name), kind, icon, boss, **numbers, typed=frozenset(numbers))


def _last_number(name: str, known: dict[str, Any]) -> tuple[str, str, int] | None:
    for field, pattern in _NUMBERS.items():
        if field not in known and (match := re.search(pattern, name)):
            value = int(re.sub("[−–]", "-", match[1]))
            if {"die": value in FOE_DICE, "health": value > 0}.get(field, True):
                return name[: match.start()].rstrip(", "), field, value
    return None


@lru_cache(maxsize=8192)
def target_icon(name: str, kind: str, boss: bool = False) -> str:
    fallback = "checklist" if kind == "task" else "daemon-skull" if boss else "monster-grasp"
    return next((meaning.icon for meaning in _meanings(name) if meaning.kind == kind), fallback)


def game_icons() -> list[str]:
    """Every icon that a picker can offer, with related ones together."""
    return list(_table())


def icon_words(icon: str) -> str:
    """Words to find an icon by. Russian stems come with their endings, so that a whole word matches."""
    words = icon.split("-")
    for word in _table()[icon].words if icon in _table() else ():
        stem = word.rstrip("*.")
        endings = [""] if word.isascii() or word.endswith(".") else [*"аяьеиоы", "ие", "ия", "ый"]
        words += (stem + ending for ending in endings)
    return " ".join(words)
