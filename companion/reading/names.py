"""Names that the reader takes for more than names, and the quotes that keep one a mere name.

Sentences need this too, so it loads no vocabulary.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from typing import Any, NamedTuple

from companion.model.state.condition import ConditionSpec, Until
from companion.model.state.power import Power
from companion.reading.search import fold

QUOTES = {"“": "”", "«": "»", '"': '"', "„": "“"}
# Sets a power's own words apart from its rules. Nobody types it, so what follows is never read.
BEFORE_TEXT = " · "


class Usual(NamedTuple):
    """A condition that is known by its name alone, in any of its `forms`."""

    names: dict[str, str]
    forms: str
    fields: dict[str, Any]
    texts: dict[str, str] | None = None

    def fields_in(self, language: str) -> dict[str, Any]:
        return self.fields | ({"text": self.texts[language]} if self.texts else {})

    def spec(self, language: str) -> ConditionSpec:
        return ConditionSpec(name=self.names[language], **self.fields_in(language))


USUAL = (
    Usual(
        {"en": "Poisoned", "ru": "Яд"},
        r"poison(?:ed|s|ing)?|venom|яд(?:а|ом|ы)?|отрав(?:а|у|лен\w*|ля\w+|ит\w*)",
        {"damage": "d4", "rounds": 3, "until": "scene"},
    ),
    Usual(
        {"en": "Burning", "ru": "Горение"},
        r"burn(?:ing|s)?|ignite[sd]?|ablaze|on fire|горени\w+|гор[ия]т|поджо?г|поджига\w+"
        r"|подожжен\w*|в огне",
        {"damage": "d6", "rounds": 2, "until": "scene"},
    ),
    Usual(
        {"en": "Stunned", "ru": "Оглушение"},
        r"stun(?:ned|s)?|оглуш(?:ен\w*|а\w+|ить)|стан",
        {"stuns": True, "rounds": 1, "until": "scene"},
    ),
    Usual(
        {"en": "Prone", "ru": "На земле"},
        r"(?:falls? )?prone|knock(?:ed|s)? (?:down|prone)|на земле|ничком|лежит"
        r"|(?:сбит[аыо]?|сбивает|валит) с ног|упала?|пада[ею]т(?: на землю)?",
        {"attacked": "easy", "rounds": 1, "until": "scene"},
    ),
    Usual(
        {"en": "Grabbed", "ru": "Захват"},
        r"grabbed|grappled|захват|схвачен[аыо]?",
        {"attacked": "easy", "until": "source"},
        {"en": "A Strength check breaks free.", "ru": "Вырваться — проверка Силы."},
    ),
    Usual(
        {"en": "Blessed", "ru": "Благословение"},
        r"bless(?:ed|es|ing)?|благослов\w+",
        {"checks": "easy", "once": True, "until": "scene"},
    ),
    Usual(
        {"en": "Helped", "ru": "Помощь"},
        r"help(?:ed)?|помощь",
        {"checks": "easy", "once": True, "until": "scene"},
    ),
)


@lru_cache(maxsize=4096)
def usual_named(name: str) -> Usual | None:
    folded = " ".join(fold(name).split())
    return next((usual for usual in USUAL if re.fullmatch(usual.forms, folded)), None)


def usual_name(state: str) -> str:
    """One name for each usual condition, so that an antidote finds the poison however it was typed."""
    usual = usual_named(state)
    return usual.names[language_of(state)] if usual else capitalised(state)


def unspoken_until(fields: dict[str, Any], in_a_power: bool) -> Until | None:
    """When a condition ends if its words don't say. Only one given by hand, with no length, stays."""
    return "scene" if in_a_power or fields.get("rounds") or fields.get("once") else None


def is_plain(name: str) -> bool:
    """Whether it reads back from before a colon with no quotes."""
    return bool(re.fullmatch(r"[^\W\d_]+(?:[ '’-][^\W\d_]+){0,4}", name)) and name == capitalised(name)


def quoted(name: str, language: str) -> str:
    preferred = "«" if language == "ru" else "“"
    free = (mark for mark in (preferred, *QUOTES) if mark not in name and QUOTES[mark] not in name)
    mark = next(free, preferred)
    return f"{mark}{name}{QUOTES[mark]}"


def closing_quote(text: str, start: int) -> int | None:
    depth = 0
    for index in range(start + 1, len(text)):
        if text[index] == QUOTES[text[start]] and not depth:
            return index
        depth += (text[index] == text[start]) - (text[index] == QUOTES[text[start]])
    return None


def outside_quotes(text: str, marks: str) -> Iterator[int]:
    """The places of those of the `marks` that no quotes enclose."""
    closed, unpaired = -1, set()
    for found in re.finditer(f"[{marks}{''.join(QUOTES)}]", text):
        if found.start() <= closed or found[0] in unpaired:
            continue
        if found[0] in marks:
            yield found.start()
        elif (end := closing_quote(text, found.start())) is None:
            unpaired.add(found[0])
        else:
            closed = end


def split_outside_quotes(text: str, marks: str) -> list[str]:
    cuts = [-1, *outside_quotes(text, marks), len(text)]
    return [part for start, end in pairwise(cuts) if (part := text[start + 1 : end].strip())]


def unquoted(text: str) -> str:
    return text[1:-1] if text[:1] in QUOTES and closing_quote(text, 0) == len(text) - 1 else text


def capitalised(name: str) -> str:
    return name[:1].upper() + name[1:]


def language_of(text: str) -> str:
    return "ru" if re.search("[а-яё]", text, re.IGNORECASE) else "en"


def effect_name(fields: dict[str, Any], language: str) -> str:
    """For a condition that was typed with no name. Two with different effects don't replace each other."""
    bonus = sum(fields.get("bonuses", {}).values())
    names = (
        (fields.get("stuns"), "Stunned", "Оглушение"),
        (fields.get("damage"), "Wounds", "Раны"),
        (fields.get("heal"), "Regeneration", "Регенерация"),
        (fields.get("checks") == "easy", "Easy", "Легко"),
        (fields.get("checks") == "hard", "Hard", "Трудно"),
        (fields.get("attacked") == "easy", "Exposed", "Уязвимость"),
        (fields.get("attacked") == "hard", "Cover", "Укрытие"),
        (bonus > 0, "Bonus", "Бонус"),
        (bonus < 0, "Penalty", "Штраф"),
    )
    return next((russian if language == "ru" else english for fits, english, russian in names if fits), "")


def with_condition_named(power: Power, source: str) -> Power:
    """A condition that was typed with no name takes that of the trap or the timer that gives it."""
    condition = power.condition
    # «Оглушение», «Регенерация» and «Укрытие» say more than a trap's name would, and are often typed.
    if condition is None or condition.stuns or condition.heal:
        return power
    made_up = {effect_name(dict(condition), language) for language in ("en", "ru")} - {"Cover", "Укрытие"}
    return power.but(condition=condition.but(name=source)) if condition.name in made_up else power


def without_sources_name(power: Power, source: str) -> Power:
    """For a hidden timer, whose name must not appear on a hero's sheet."""
    condition = power.condition
    if condition is None or condition.name != source:
        return power
    made_up = effect_name(dict(condition), language_of(source))
    return power.but(condition=condition.but(name=made_up or source))
