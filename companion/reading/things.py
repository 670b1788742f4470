"""What a name is the name of: its kind, icon and dictionary form, from resources/library/words.txt."""

import re
from functools import cache, lru_cache
from typing import Any, NamedTuple

from companion.model.basics.values import CHECK_STATS
from companion.model.state.item import KINDS, ItemSpec
from companion.reading.search import fold
from companion.reading.vocabulary import Lexicon, lines_of, rule_words, stem

USUAL_HEALING = "d6"
ADJECTIVE = r"[а-яё]{2,}(?:[ыио]й|[ая]я|[оеыи]е|[ыи]х|[ое]го|ь[яеи])"
_ONLY_A_MEASURE = ("pair", "set", "suit", "piece", "bundle", "coil", "dose", "stick", "пар", "связк", "моток")


class Meaning(NamedTuple):
    icon: str
    kind: str
    traits: frozenset[str]
    words: tuple[str, ...]

    @property
    def is_item(self) -> bool:
        """The words of spells are as often in other things' names, so they make nothing a spell."""
        return self.kind in KINDS and not (self.kind.endswith("_spell") and "weak" in self.traits)


@cache
def by_icon() -> dict[str, Meaning]:
    table = {}
    for columns in lines_of("words.txt"):
        (icon,), (kind, *traits), words = (column.split() for column in columns)
        table[icon] = Meaning(icon, kind, frozenset(traits), tuple(words))
    return table


@cache
def _lexicon() -> Lexicon[tuple[Meaning, str]]:
    """Each word's meaning, with its dictionary form."""
    return Lexicon(
        ((meaning, word.partition("/")[0]), word.replace("/", ","))
        for meaning in by_icon().values()
        for word in meaning.words
    )


@lru_cache(maxsize=8192)
def _entries(word: str) -> list[tuple[Meaning, str]]:
    found = _lexicon().of_word(fold(word))
    if re.fullmatch(r"\w+(?:ый|ая|ое|ые|ых)", word):  # «Сырая» has the stem of «сыр», but is no cheese.
        return [(meaning, form) for meaning, form in found if "*" in form]
    return found


def meanings_of(word: str) -> list[Meaning]:
    return [meaning for meaning, _form in _entries(word)]


def dictionary_form(word: str) -> str | None:
    forms = [form.rstrip(".") for _meaning, form in _entries(word) if "*" not in form]
    return forms[0] if forms else None


def is_declined(word: str) -> bool:
    """A Russian word that answers "of what?", as far as its ending tells."""
    has_the_ending = re.search("(?:[аяыи]|ов|ев|ей|[ое]го|[ыи]х)$", word)
    return bool(has_the_ending) and fold(dictionary_form(word) or "") != fold(word)


def is_plural(name: str) -> bool:
    """Of a name whose main noun is known: «стрелы», "silver rings"."""
    forms = ((word, dictionary_form(word)) for word in _words(name)[0])
    return any(form and fold(form) != word for word, form in forms)


def word_key(word: str) -> str:
    """Equal for two forms of one word."""
    return stem(fold(dictionary_form(word) or word))


def _is_a(word: str, tag: str) -> bool:
    return any(tag in tags for tags in rule_words().of_word(word))


def _words(name: str) -> tuple[list[str], list[str]]:
    """Those that may say what the thing is, the likeliest first, and then the others."""
    words = re.findall(r"[^\W\d_]+", re.sub(r"['’]s\b", "", fold(name)))
    while words[1:] and stem(words[0]) in _ONLY_A_MEASURE:
        words = words[2 if words[1] == "of" else 1 :]
    if all(map(str.isascii, words)):
        # The main noun ends an English phrase.
        bare = re.findall(r"[a-z]+", re.sub(r"['’]s\b|[,(].*", "", fold(name)))
        ends = (
            index for index, word in enumerate(words) if index and (_is_a(word, "prep") or word not in bare)
        )
        end = next(ends, len(words))
        return words[end - 1 : end], words[: max(end - 1, 0)][::-1] + words[end:]
    # In Russian it follows the adjectives, and later nouns are declined: «рукоять меча» is no sword.
    nouns = (word for word in words if dictionary_form(word) or not re.fullmatch(ADJECTIVE, word))
    main = next(nouns, None)
    heads = [word for word in words if word == main or fold(dictionary_form(word) or "") == word]
    return heads, [word for word in words if word not in heads]


def _strong_first(words: list[str]) -> list[Meaning]:
    found = (meaning for word in words for meaning in meanings_of(word))
    return sorted(found, key=lambda meaning: "weak" in meaning.traits)


def main_meanings(name: str) -> list[Meaning]:
    return _strong_first(_words(name)[0])


def all_meanings(name: str) -> list[Meaning]:
    heads, others = _words(name)
    return _strong_first(heads + others)


def says_healing(name: str) -> bool:
    return any("heals" in meaning.traits for meaning in all_meanings(name))


def item_meaning(name: str) -> Meaning | None:
    meaning = next((meaning for meaning in main_meanings(name) if meaning.is_item), None)
    if re.search(r"(?i)(?:alchemist'?s|greek) fire|(?:алхимическ|греческ)\w+ ог[он]", name):
        return by_icon()["unlit-bomb"]
    is_potion = meaning is not None and "potion" in meaning.traits
    return by_icon()["health-potion"] if is_potion and says_healing(name) else meaning


def item_named(name: str) -> ItemSpec:
    """All that a name alone suggests. Raises ValidationError for one that is empty or too long."""
    fields: dict[str, Any] = {}
    if meaning := item_meaning(name):
        stat = next((stat for stat in CHECK_STATS if stat in meaning.traits), None)
        fields = {"kind": meaning.kind, "icon": meaning.icon, "stat": stat}
        is_huge = any(_is_a(word, "huge") for word in fold(name).replace("two ", "two-").split())
        if meaning.kind == "weapon" and ("d8" in meaning.traits or is_huge):
            fields["die"] = 8
        if meaning.kind == "consumable" and says_healing(name):
            fields["heals"] = USUAL_HEALING
    return ItemSpec(name=name, **fields)


@lru_cache(maxsize=8192)
def target_icon(name: str, kind: str, boss: bool = False) -> str:
    if kind == "person":
        return "talk"
    if kind == "ally":
        return next((meaning.icon for meaning in all_meanings(name) if meaning.kind == "foe"), "visored-helm")
    fallback = "checklist" if kind == "task" else "daemon-skull" if boss else "monster-grasp"
    return next((meaning.icon for meaning in all_meanings(name) if meaning.kind == kind), fallback)
