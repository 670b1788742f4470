"""Finds a sheet's headings, and what each column means."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import Literal

from companion.model.basics.values import FOE_DICE, STATS
from companion.reading.tables import cells, kinds
from companion.reading.tables.grid import SECTION, Row, SheetError
from companion.reading.things import main_meanings
from companion.reading.tokens import scan

Subject = Literal["items", "foes"]
FIELDS: dict[Subject, tuple[str, ...]] = {
    "items": (
        "name",
        "kind",
        "die",
        "damage",
        "stat",
        "bonuses",
        *STATS,
        "armor_class",
        "uses",
        "charges",
        "refill",
        "max_charges",
        "ammo",
        "power",
        "effect",
        "count",
        "heals",
        "description",
        "lore",
        "secret",
        "unknown",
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
        "damage",
        "boss",
        "ally",
        "actions",
        "power",
        "effect",
        "count",
        "description",
        "lore",
        "icon",
        "scene",
        "difficulty",
    ),
}
REPEATABLE = ("bonuses", "description", "effect")
ICON = re.compile(r"[a-z0-9-]{1,60}")
SEARCHED_ROWS = 50

_ITEM = (
    r"предмет(?:ы|а)?|вещ[ьи]|лут|добыча|находк[аи]|наград[аы]|товары?|безделушк[аи]|артефакты?|реликви[яи]"
    r"|ингредиенты?"
    r"|items?|loot|objects?|rewards?|goods|trinkets?|art[ie]facts?|relics?|ingredients?"
)
_FOE = (
    r"враг(?:и|а)?|противник(?:и|а)?|монстр(?:ы|а)?|существ[оа]|чудовищ[еа]|твар[ьи]|нпс"
    r"|foes?|enem(?:y|ies)|monsters?|creatures?|npcs?|beasts?"
)
_NAME = r"названи[ея]|наименование|имя|names?|title"
_WORDS = {
    "name": _NAME,
    "item": _ITEM,
    "foe": _FOE,
    "kind": r"тип|вид|категория|класс|kind|type|category|class",
    "die": r"(?:куб(?:ик)?и?|кост[ьи]|дайс)(?: урона)?|(?:damage |dmg |effort )?(?:die|dice)|effort",
    "damage": r"(?:базовый )?урон|повреждения|(?:base )?(?:damage|dmg)(?: m| medium| roll| attack| 1)?",
    "stat": r"параметр|характеристика|стат|проверка|stat|attribute|ability|check",
    "bonuses": r"бонусы?|модификаторы?|статы|параметры|характеристики|bonus(?:es)?|modifiers?|mods?|stats",
    "armor_class": r"кд|кб|кз|класс (?:доспеха|брони|защиты)|(?:base )?ac(?: base)?|armou?r class",
    "uses": r"(?:количество |кол во |число )?(?:применени[йя]|использовани[йя])|доз[ы]?|uses|doses",
    "charges": r"(?:количество |кол во |число )?заряд(?:ы|ов)|charges",
    "refill": r"восполнение|refills?",
    "max_charges": r"макс(?:имум)? зарядов|max(?:imum)? charges",
    "lore": r"антураж|лор|lore|flavou?r(?: text)?",
    "unknown": r"не ?опознано?|unidentified|unknown",
    "ally": r"союзник|ally",
    "heals": r"лечит|лечение|исцеление|восстанавливает|heals?|healing|(?:hp )?(?:regained|restored|healed)",
    "power": r"способность|power",
    "effect": r"эффекты?|действие|способности|особенност[ьи]|умени[яе]|особое|что делает"
    r"|effects?|powers|(?:special )?abilities|special(?: ability| attacks?)?|traits|what it does",
    "actions": r"действи[йя]|(?:число |количество |кол во )?атак|actions|attacks|(?:no|number) of attacks",
    "secret": r"секрет|тайна|секрет ?мастера|secrets?|gm ?secret",
    "description": r"описание|заметк[аи]|примечани[ея]|комментари[йи]|свойств[ао]|текст"
    r"|description|desc|notes?|comments?|properties|details|text",
    "icon": r"значок|иконка|icon",
    "scene": r"сцена|комната|scene|room",
    "health": r"здоровье|жизн[ьи]|хиты|хитов|хп|оз|пз|(?:очки|пункты) (?:здоровья|жизни)|сердца"
    r"|health|(?:max |avg |average )?(?:hp|hit ?points)|hits|hearts",
    "attack": r"атак[аи]|бонус (?:к )?атак[ие]|попадание|attack(?: bonus| mod)?|atk|to hit|hit bonus",
    "boss": r"босс|boss",
    "count": r"(?:количество|кол во|колво|кол)(?: шт)?|число|сколько|штук|шт|count|quantity|qty|amount",
    "difficulty": r"сложность(?: сцены| комнаты)?|сл|(?:scene |room )?difficulty|dc",
}
_CHANCE = re.compile(
    r"(?:шанс|вероятность|частота)(?: выпадения)?|(?:drop )?(?:chance|rate|probability)|frequency"
)
_ROLL = re.compile(
    r"(?:(?:бросок|результат|roll|result) )?[0-9]?[dкдk](?:[0-9]{1,3})?(?: roll| result)?|бросок|roll"
    r"|диапазон"
)
_RESULT = re.compile(r"результат|result")
_WEIGHT = re.compile(r"вес|weight")
_PRICE = re.compile(r"(?:цена|стоимость|price|cost|value)\b")
_OF_SPELLS = re.compile(r"школа(?: магии)?|время накладывания|school|casting time")
# Known to be headings, though no field takes them.
_OTHERS = re.compile(
    r"(?:цена|стоимость|вес|масса|редкость|уровень|круг|источник|размер|опасность|дистанция|дальность"
    r"|результат"
    r"|price|cost|value|weight|rarity|level|lvl|source|size|cr|xp|range|result|page|id|no|n|номер|п п)\b.*"
)
_NAMES = ("name", "item", "foe", "category")


def _words(heading: str) -> str:
    """`DamageDice` and `damage_dice` are two words, and a remark in brackets is none."""
    spaced = re.sub(r"(?<=[a-zа-я]{2})(?=[A-ZА-Я])", " ", heading[:200])
    return cells.keyword(re.sub(r"(?<=\w)\s*\(.*", "", spaced))


@lru_cache(maxsize=4096)
def category(heading: str) -> str | None:
    """The kind, or `spell`, that a heading such as `Weapon`, `Spell Name` or «Зелья» gives its rows."""
    # Signs are about to be dropped, and "Spells, scrolls" must stay a list.
    words = _words(re.sub("[,;/&+]", " and ", heading))
    words = re.sub(rf"^(?:{_NAME}|тип|вид) | (?:{_NAME}|type)$", "", words)
    try:
        return kinds.read_category(words)
    except SheetError as error:
        return "spell" if error.code == "which_spell" else None


@lru_cache(maxsize=4096)
def meaning(heading: str) -> str | None:
    """A field; or `item`, `foe` or `category` for a column of names that also says whose they are."""
    words = _words(heading)
    if stat := cells.find_stat(re.sub(r"^(?:бонус|bonus|мод) (?:к |to )?| (?:bonus|mod)$", "", words)):
        return "armor_class" if re.fullmatch(_WORDS["armor_class"], words) else stat
    owner = rf"{_ITEM}|{_FOE}|оружия|доспеха|заклинания|weapon|armou?r|spell|equipment"
    for text in (words, re.sub(rf"^(?:{owner}) | (?:{owner})$", "", words)):
        for field, pattern in _WORDS.items():
            if re.fullmatch(pattern, text):
                # Some books give the damage of a small weapon first.
                return None if field == "damage" and heading.lower().endswith(("(s)", "(small)")) else field
    return "category" if category(heading) or re.search(rf"^(?:{_NAME}) | (?:{_NAME})$", words) else None


def _is_another_heading(heading: str) -> bool:
    words = cells.keyword(heading)
    known = (_OTHERS, _ROLL, _CHANCE, _OF_SPELLS)
    return heading in ("№", "#", "%") or any(pattern.fullmatch(words) for pattern in known)


def is_a_heading(text: str) -> bool:
    return bool(meaning(text)) or _is_another_heading(text)


def header_score(rows: Sequence[Row], index: int) -> int:
    """How surely the row is a header; 0 if it is none."""
    row, below = rows[index], rows[index + 1 : index + 3]
    filled = [cell for cell in row.cells if cell]
    found = set(filter(None, map(meaning, filled)))
    if len(filled) == 1 and any(sum(map(bool, other.cells)) > 1 for other in below[:1]):
        return 0  # It is a title.
    if found & {"name", "item", "foe"}:
        return 2 * len(found) + 2
    if any(cells.find_whole(cell) is not None for cell in filled):
        return 0
    # «Броня», «Оружие» and `к8` are values as often as headings, so they need company.
    sure = found - {*STATS, "category"}
    has_others = any(
        any(cells.find_range(other.cell(column)) for other in below)
        if _is_dice(cell)
        else _is_another_heading(cell)
        for column, cell in enumerate(row.cells)
    )
    if sure or has_others:
        return 2 * len(sure) + has_others + (found != sure)
    is_a_list = index == 0 and len(filled) == 1 and bool(below)
    return int(is_a_list and "category" in found and not kinds.is_a_thing(filled[0]))


def _is_dice(heading: str) -> bool:
    return bool(re.fullmatch(r"(?i)[0-9]?[dкдk](?:[0-9]+|%)", heading))


def find_header(rows: Sequence[Row]) -> int | None:
    scores = [header_score(rows, index) for index in range(min(len(rows), SEARCHED_ROWS))]
    if max(scores, default=0) > 1 or any(scores[:3]):
        return scores.index(max(scores))
    has_body = rows[2:] or (rows[1:] and any(map(meaning, rows[0].cells)))
    return 0 if has_body and _look_like_headings(rows[0], rows[1:SEARCHED_ROWS]) else None


def _look_like_headings(row: Row, body: Sequence[Row]) -> bool:
    """Unknown words are headings above a column of numbers, or if they are short and name no thing."""
    filled = [(column, cell) for column, cell in enumerate(row.cells) if not cells.is_nothing(cell)]
    if any(re.search("[0-9]", cell) for _column, cell in filled):
        return False
    if any(all(re.match("[-+0-9]", other.cell(column)) for other in body) for column, _cell in filled):
        return True
    are_short = all(len(cell.split()) <= 2 and not kinds.is_category(cell) for _column, cell in filled)
    return len(filled) > 1 and are_short and " " not in filled[0][1] and not main_meanings(filled[0][1])


def subject_of(headings: Sequence[str]) -> Subject | None:
    """None if nothing tells."""
    found = set(map(meaning, headings))
    of_items = found & {"item", "uses", "heals", "charges"} or any(
        category(one) for one in headings if meaning(one) in _NAMES
    )
    if "foe" in found or ("health" in found and not of_items):
        return "foes"
    return "items" if of_items or found & {"bonuses"} else None


def is_a_spell_list(headings: Sequence[str]) -> bool:
    return any(_OF_SPELLS.fullmatch(_words(heading)) for heading in headings)


def columns_by_heading(headings: Sequence[str], body: Sequence[Row], subject: Subject) -> list[str | None]:
    meanings = [_meaning_above(heading, body, index) for index, heading in enumerate(headings)]
    names, rolls = _names_column(meanings, headings, body), roll_column(headings, body)
    if rolls is not None:
        meanings[rolls] = None
    columns: list[str | None] = []
    for index, field in enumerate(meanings):
        if index == names:
            field = "name"
        elif field == "name" or (
            field == "icon" and not all(ICON.fullmatch(row.cell(index) or "-") for row in body)
        ):
            field = None
        elif field == "difficulty" and not ("scene" in meanings and _holds_numbers(body, index)):
            field = None  # It rates a foe, or is a word such as "hard".
        elif field:
            values = _values(body[:SEARCHED_ROWS], index)
            field = _in_context(field, _words(headings[index]), values, meanings, subject)
        is_free = field in REPEATABLE or field not in columns
        columns.append(field if field in FIELDS[subject] and is_free else None)
    return columns


def _meaning_above(heading: str, body: Sequence[Row], column: int) -> str | None:
    """«Союзник» may as well head a column of names, and "Refill" one of prices."""
    field = meaning(heading)
    read = {"ally": cells.read_yes, "unknown": cells.read_yes, "refill": cells.read_refill}.get(field or "")
    values = _values(body[:SEARCHED_ROWS], column) if read else []
    return None if read and values and not any(_reads(read, [value]) for value in values) else field


def _in_context(
    field: str, heading: str, values: list[str], meanings: list[str | None], subject: Subject
) -> str | None:
    """What a heading means beside the others, and above these values."""
    lacks_attack = subject == "foes" and "attack" not in meanings
    teens = sum(bool(re.search(r"(?<![+0-9])1[0-9]\b", value)) for value in values)
    match field:
        case "damage" if "die" not in meanings:
            return "die"
        case "category" if heading in ("ammo", "боеприпасы") and not (
            values and all(map(cells.find_whole, values))
        ):
            return "ammo"
        case "max_charges" if "refill" not in meanings:
            return None
        case "bonuses" if lacks_attack:
            return "attack"
        case "actions" if any(cells.find_whole(value) is None for value in values):
            return "attack" if lacks_attack and heading == "attacks" else "effect"
        case "stat" if heading == "ability" and values and not any(map(cells.find_stat, values)):
            return "effect"
        case "count" if subject == "foes" and any(scan(value[:200]).has("dice") for value in values):
            return None  # How many appear is for the GM to roll.
        case "armor" if 2 * teens > len(values) and "cha" not in meanings:
            return "armor_class"
        case "str" if teens and "armor_class" in meanings:
            return None  # It is the strength that an armor asks of its wearer.
    return field


def _names_column(meanings: list[str | None], headings: Sequence[str], body: Sequence[Row]) -> int | None:
    """Where no heading says so, it is the first column of words."""
    for sort in ("name", "item", "foe"):
        if sort in meanings:
            return meanings.index(sort)
    wordy = [
        index
        for index, heading in enumerate(headings)
        if _holds_words(body, index) and (not _is_another_heading(heading) or _RESULT.match(_words(heading)))
    ]
    # A table of rolls may have nothing but what is found.
    last_resort = ("description", "effect") if roll_column(headings, body) is not None else ()
    fitting = (
        index
        for sorts in (("category", "armor"), (None,), last_resort)
        for index in wordy
        if meanings[index] in sorts
    )
    # "Armor type" heads the names, if nothing else does.
    sorts = (index for index in wordy if meanings[index] == "kind" and " " in _words(headings[index]))
    return next(fitting, next(sorts, None))


def _holds_words(body: Sequence[Row], column: int) -> bool:
    values = [value for value in _values(body[:SEARCHED_ROWS], column) if not value.startswith(SECTION)]
    words = (re.search(r"[^\W\d_]{2}", value) and not cells.find_range(value) for value in values)
    return 2 * sum(map(bool, words)) > len(values)


def roll_column(headings: Sequence[str], body: Sequence[Row]) -> int | None:
    """The faces that give each row: `1-14`, `15-18`, `19-20` under `d20`, or under no known heading."""
    for index, heading in enumerate(headings):
        numbers = [value for value in _values(body[:SEARCHED_ROWS], index) if re.search("[0-9]", value)]
        spans = list(filter(None, map(cells.find_range, numbers)))
        if numbers and _ROLL.fullmatch(cells.keyword(heading)):
            return index
        follow_on = 1 < len(spans) == len(numbers) and all(a.stop == b.start for a, b in pairwise(spans))
        if follow_on and (any(span[1:] for span in spans) or (meaning(heading) == "die" and 1 in spans[0])):
            return index
    return None


def _values(body: Sequence[Row], column: int) -> list[str]:
    return [row.cell(column) for row in body if not cells.is_nothing(row.cell(column))]


def _holds_numbers(body: Sequence[Row], column: int) -> bool:
    return any(cells.find_whole(value) is not None for value in _values(body, column))


def chance_column(headings: Sequence[str], body: Sequence[Row]) -> int | None:
    """A column that only a loot table has."""
    named = (
        index
        for index, heading in enumerate(headings)
        if _CHANCE.fullmatch(cells.keyword(heading)) or heading == "%"
    )
    filled = (index for index in named if any(map(cells.find_weight, _values(body, index))))
    return next(filled, roll_column(headings, body))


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
        "die": _read_dice,
        "bonuses": cells.read_bonuses,
        "name": str,
    }
    for index in range(width):
        values = _values(body[:SEARCHED_ROWS], index)
        wordy = values and all(
            cells.find_whole(value) is None and not cells.find_range(value) for value in values
        )
        fitting = (
            field
            for field, read in readers.items()
            if wordy and field in FIELDS[subject] and field not in columns and _reads(read, values)
        )
        columns.append(next(fitting, None))
    return columns


def _read_dice(text: str) -> None:
    """`2d6 gold` is a name."""
    line = scan(text[:200])
    if not line.at(0).has("dice") or line.has("plain|money"):
        raise SheetError("die")
    cells.read_damage(text, FOE_DICE)


def _reads(read: Callable[[str], object], values: list[str]) -> bool:
    try:
        for value in values:
            read(value)
    except SheetError:
        return False
    return True
