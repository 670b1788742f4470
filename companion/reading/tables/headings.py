"""Finds a sheet's headings, and what each column means."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Literal

from companion.model.basics.values import FOE_DICE, STATS
from companion.reading.tables import cells, kinds
from companion.reading.tables.grid import Row, SheetError

Subject = Literal["items", "foes"]
FIELDS: dict[Subject, tuple[str, ...]] = {
    "items": (
        "name",
        "kind",
        "die",
        "stat",
        "bonuses",
        *STATS,
        "uses",
        "charges",
        "power",
        "count",
        "heals",
        "description",
        "icon",
        "scene",
        "difficulty",
        "weight",
    ),
    "foes": (
        "name",
        "health",
        "attack",
        "die",
        "boss",
        "actions",
        "power",
        "count",
        "description",
        "icon",
        "scene",
        "difficulty",
    ),
}
REPEATABLE = ("bonuses", "description")
ICON = re.compile(r"[a-z0-9-]{1,60}")
SEARCHED_ROWS = 50

_ITEM = r"предмет(?:ы|а)?|вещ[ьи]|лут|items?|loot"
_FOE = r"враг(?:и|а)?|противник(?:и|а)?|монстр(?:ы|а)?|существ[оа]|foes?|enem(?:y|ies)|monsters?|creatures?"
_WORDS = {
    "name": r"названи[ея]|наименование|имя|names?|title",
    "item": _ITEM,
    "foe": _FOE,
    "kind": r"тип|вид|категория|класс|kind|type|category|class",
    "die": r"урон|(?:куб(?:ик)?|кость|дайс)(?: урона)?|(?:damage |effort )?(?:die|dice)|damage|dmg|effort",
    "stat": r"параметр|характеристика|стат|проверка|stat|attribute|ability|check",
    "bonuses": r"бонусы?|модификаторы?|статы|параметры|характеристики|bonus(?:es)?|modifiers?|mods?|stats",
    "uses": r"(?:количество |кол во |число )?(?:применени[йя]|использовани[йя])|uses",
    "charges": r"(?:количество |кол во |число )?заряд(?:ы|ов)|charges",
    "power": r"способност[ьи]|powers?",
    "actions": r"действий|actions",
    "heals": r"лечит|лечение|исцеление|heals?|healing",
    "description": r"описание|заметк[аи]|примечани[ея]|комментари[йи]|эффект|свойства"
    r"|description|desc|notes?|comments?|effect",
    "icon": r"значок|иконка|icon",
    "scene": r"сцена|комната|scene|room",
    "health": r"здоровье|жизн[ьи]|хиты|хп|оз|health|hp|hit points",
    "attack": r"атака|бонус (?:к )?атак[ие]|attack(?: bonus)?|atk|to hit",
    "boss": r"босс|boss",
    "count": r"(?:количество|кол во|колво|кол)(?: шт)?|число|сколько|штук|шт|count|quantity|qty|amount",
    "difficulty": r"сложность(?: сцены| комнаты)?|сл|(?:scene |room )?difficulty|dc",
}
_CHANCE = re.compile(
    r"(?:шанс|вероятность|частота)(?: выпадения)?|(?:drop )?(?:chance|rate|probability)|frequency"
)
_WEIGHT = re.compile(r"вес|weight")
_PRICE = re.compile(r"(?:цена|стоимость|price|cost|value)\b")


@lru_cache(maxsize=4096)
def meaning(heading: str) -> str | None:
    """A field, or `item` or `foe` for a column of names that also says whose they are."""
    words = cells.keyword(re.sub(r"(?<=\w)\s*\(.*", "", heading[:200]))
    bare = re.sub(rf"^(?:{_ITEM}|{_FOE}) | (?:{_ITEM}|{_FOE})$", "", words)
    for field, pattern in _WORDS.items():
        if re.fullmatch(pattern, words) or re.fullmatch(pattern, bare):
            return field
    return cells.find_stat(re.sub(r"^(?:бонус|bonus|мод) (?:к |to )?| (?:bonus|mod)$", "", words))


def header_score(rows: Sequence[Row], index: int) -> int:
    """How many known headings the row has; 0 if it is no header."""
    filled = [cell for cell in rows[index].cells if cell]
    found = set(filter(None, map(meaning, filled)))
    if not found & {"name", "item", "foe"}:
        # "Броня" and "Сила" are values as often as headings.
        return len(found) if len(found - set(STATS)) > 1 else 0
    is_title = len(filled) == 1 and any(sum(map(bool, row.cells)) > 1 for row in rows[index + 1 : index + 2])
    return 0 if is_title else len(found)


def find_header(rows: Sequence[Row]) -> int | None:
    scores = [header_score(rows, index) for index in range(min(len(rows), SEARCHED_ROWS))]
    return scores.index(max(scores)) if any(scores) else None


def subject_of(headings: Sequence[str]) -> Subject:
    found = set(map(meaning, headings))
    of_foes = found & {"health", "attack", "boss"}
    of_items = found & {"item", "kind", "bonuses", "uses", "heals"}
    return "foes" if "foe" in found or ("health" in found and len(of_foes) > len(of_items)) else "items"


def columns_by_heading(headings: Sequence[str], body: Sequence[Row], subject: Subject) -> list[str | None]:
    meanings = list(map(meaning, headings))
    columns: list[str | None] = []
    for index, field in enumerate(meanings):
        if field in ("item", "foe") and "name" not in meanings:
            field = "name"
        elif field == "bonuses" and subject == "foes" and "attack" not in meanings:
            field = "attack"
        elif field == "icon" and not all(ICON.fullmatch(row.cell(index) or "-") for row in body):
            field = None
        elif field == "difficulty" and not ("scene" in meanings and _holds_numbers(body, index)):
            field = None  # It rates a foe, or is a word such as "hard".
        is_free = field in REPEATABLE or field not in columns
        columns.append(field if field in FIELDS[subject] and is_free else None)
    return columns


def _values(body: Sequence[Row], column: int) -> list[str]:
    return [row.cell(column) for row in body if not cells.is_nothing(row.cell(column))]


def _holds_numbers(body: Sequence[Row], column: int) -> bool:
    return any(cells.find_whole(value) is not None for value in _values(body, column))


def chance_column(headings: Sequence[str], body: Sequence[Row]) -> int | None:
    """A column that only a loot table has."""
    named = (index for index, heading in enumerate(headings) if _CHANCE.fullmatch(cells.keyword(heading)))
    return next((index for index in named if any(map(cells.find_weight, _values(body, index)))), None)


def weight_column(headings: Sequence[str], body: Sequence[Row]) -> int | None:
    """For rows bound for a loot table. "Weight" is mass beside a price, or with units or fractions."""
    if (chance := chance_column(headings, body)) is not None:
        return chance
    words = list(map(cells.keyword, headings))
    named = (index for index, word in enumerate(words) if _WEIGHT.fullmatch(word))
    whole = (index for index in named if all(map(cells.find_whole, _values(body, index))))
    return None if any(map(_PRICE.match, words)) else next(whole, None)


def columns_by_content(body: Sequence[Row], width: int, subject: Subject) -> list[str | None]:
    """For cells pasted without their headings. Bare numbers could mean anything, and are left to the user."""
    columns: list[str | None] = []
    readers: dict[str, Callable[[str], object]] = {
        # "Helmet" is a name, unless the names have come already.
        "kind": lambda text: kinds.read_kind(text) if "name" in columns else kinds.read_category(text),
        "die": lambda text: cells.read_die(text, FOE_DICE),
        "bonuses": cells.read_bonuses,
        "name": str,
    }
    for index in range(width):
        values = _values(body[:SEARCHED_ROWS], index)
        wordy = values and all(cells.find_whole(value) is None for value in values)
        fitting = (
            field
            for field, read in readers.items()
            if wordy and field in FIELDS[subject] and field not in columns and _reads(read, values)
        )
        columns.append(next(fitting, None))
    return columns


def _reads(read: Callable[[str], object], values: list[str]) -> bool:
    try:
        for value in values:
            read(value)
    except SheetError:
        return False
    return True
