"""Names that the reader takes for more than names, and the quotes that keep one a mere name.

Sentences need this too, so it loads no vocabulary.
"""

import re
from typing import Any, NamedTuple

from companion.model.state.condition import ConditionSpec
from companion.reading.search import fold

QUOTES = {"“": "”", "«": "»", '"': '"', "„": "“"}
# Sets a power's own words apart from its rules. Nobody types it, so what follows is never read.
BEFORE_TEXT = " · "
# Before a colon these say whom or when, and any other words name the power.
_WHOM_OR_WHEN = (
    r"(?:на |по )?(?:все[хм]?|себ[яе])(?: геро\w+| враг\w+| союзник\w+)?|кажд\w+(?: \w+)?|при \w+|после \w+"
    r"|(?:all|every(?:one|body)?|each)(?: \w+)?|self|on (?:an? )?\w+|спас\w*(?: \w+)?|\w+ save"
)


class Usual(NamedTuple):
    """A condition that is known by its name alone, in any of its `forms`."""

    names: dict[str, str]
    forms: str
    fields: dict[str, Any]

    def spec(self, language: str) -> ConditionSpec:
        return ConditionSpec(name=self.names[language], **self.fields)


USUAL = (
    Usual(
        {"en": "Poisoned", "ru": "Яд"},
        r"poison(?:ed|s|ing)?|venom|яд(?:а|ом|ы)?|отрав(?:а|у|лен\w*|ля\w+|ит\w*)",
        {"damage": "d4", "rounds": 3},
    ),
    Usual(
        {"en": "Burning", "ru": "Горение"},
        r"burn(?:ing|s)?|ignite[sd]?|ablaze|on fire|горени\w+|гор[ия]т|поджо?г|поджига\w+"
        r"|подожжен\w*|в огне",
        {"damage": "d6", "rounds": 2},
    ),
    Usual(
        {"en": "Stunned", "ru": "Оглушение"},
        r"stun(?:ned|s)?|оглуш(?:ен\w*|а\w+|ить)|стан",
        {"stuns": True, "rounds": 1},
    ),
    Usual(
        {"en": "Prone", "ru": "На земле"},
        r"prone|knock(?:ed|s)? (?:down|prone)|на земле|ничком|лежит"
        r"|(?:сбит[аыо]?|сбивает|валит) с ног|упала?",
        {"attacked": "easy", "rounds": 1},
    ),
    Usual(
        {"en": "Blessed", "ru": "Благословение"},
        r"bless(?:ed|es|ing)?|благослов\w+",
        {"checks": "easy", "once": True},
    ),
    Usual({"en": "Helped", "ru": "Помощь"}, r"help(?:ed)?|помощь", {"checks": "easy", "once": True}),
)


def usual_named(name: str) -> Usual | None:
    folded = " ".join(fold(name).split())
    return next((usual for usual in USUAL if re.fullmatch(usual.forms, folded)), None)


def says_whom_or_when(head: str) -> bool:
    return bool(re.fullmatch(_WHOM_OR_WHEN, " ".join(fold(head).split())))


def is_plain(name: str) -> bool:
    """Whether it reads back from before a colon with no quotes."""
    return bool(re.fullmatch(r"[^\W\d_]+(?:[ '’-][^\W\d_]+){0,4}", name)) and name == capitalised(name)


def quoted(name: str, language: str) -> str:
    preferred = "«" if language == "ru" else "“"
    free = (mark for mark in (preferred, *QUOTES) if mark not in name and QUOTES[mark] not in name)
    mark = next(free, preferred)
    return f"{mark}{name}{QUOTES[mark]}"


def capitalised(name: str) -> str:
    return name[:1].upper() + name[1:]


def language_of(text: str) -> str:
    return "ru" if re.search("[а-яё]", text, re.IGNORECASE) else "en"
