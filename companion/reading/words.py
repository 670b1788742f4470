"""What a word is: all that the word lists say of it, or else what its ending suggests."""

import re
from collections.abc import Sequence
from functools import lru_cache

from companion.reading.names import usual_named
from companion.reading.search import fold
from companion.reading.things import ADJECTIVE, dictionary_form, meanings_of
from companion.reading.vocabulary import Tags, rule_words

LONGEST_PHRASE = 7
_LONGEST_USUAL = 3
# For a word that is in no list, the first that fits. Any other is taken for a noun.
_ENDINGS = {
    "work": r"\w{3,}(?:[аеиоуыя]ть(?:ся)?|йти|сти|зти)|\w+ечь",
    "verb": r"[а-я]{2,}(?:[еюияу]т|[тл]ся|лась|лись|ешь|ишь)",
    "adjective participle": r"[a-z]{3,}ed|[а-я]{3,}(?:ен|ван|ман|рыт|бит|нят)[аоы]?",
    "noun participle": r"[а-я]{3,}ние",
    "adjective": rf"(?!.*(?:ье|ья|[влнтр]ие)$){ADJECTIVE}|[а-я]{{3,}}(?:[ыи]ми|ую|ым|[нк]о)"
    r"|[a-z]{3,}(?:ing|ly|ous|ful|ive|less|ish|[ai]ble)|[a-z]+['’]s",
    "noun plural": r"[a-z]{2,}[^su]s",
}
# A word with these tags alone says no rule.
_OF_NAMES = {
    "word",
    "limb",
    "sort",
    "store",
    "bottle",
    "pack",
    "trap",
    "peaceful",
    "thing",
    "harmful",
    "whole",
    "short",
    "book",
    "label",
}
_OF_WHAT = re.compile(r"[а-яё]+(?:ы|ти|ни|ия|ья|та|да|на|ха|са|ча|гня|ра)")


def number_tags(number: int) -> Tags:
    tags: Tags = {"number": number, "amount": str(number)}
    if number:
        tags |= {"count": number, "one" if number == 1 else "many": "several"}
    return tags


def _usual_tags(words: str) -> Tags:
    usual = usual_named(words)
    if usual is None:
        return {}
    sort = "hurting" if "damage" in usual.fields else "boon" if "once" in usual.fields else "holding"
    return dict.fromkeys(["state", sort])


def _merged(meanings: list[Tags]) -> Tags:
    tags: Tags = {"word": None}
    for meaning in meanings:
        tags |= meaning
    return tags | (number_tags(tags["number"]) if "number" in tags else {})


def tags_of_phrase(words: Sequence[str]) -> tuple[int, Tags]:
    """The length and the tags of the phrase of several words that these folded ones begin with."""
    for length in range(min(len(words), _LONGEST_USUAL), 1, -1):
        if tags := _usual_tags(" ".join(words[:length])):
            return length, _merged([tags])
    length, meanings = rule_words().of_phrase(words)
    return length, _merged(meanings) | ({"noun": None} if {"whole": None} in meanings else {})


@lru_cache(maxsize=8192)
def tags_of_word(text: str) -> Tags:
    word = fold(text).replace("’", "'")
    tags = _merged([*rule_words().of_word(word), _usual_tags(word)])
    things = meanings_of(word) if dictionary_form(word) else []
    for meaning in things:
        tags |= dict.fromkeys(["item", "arms"] if meaning.kind == "weapon" else ["item"] * meaning.is_item)
        tags |= dict.fromkeys((meaning.traits | {meaning.kind}) & {"store", "foe"})
    if things and re.search("[ыиs]$", word) and fold(dictionary_form(word) or "") != word:
        tags["things"] = None
    ending = next((found for found, form in _ENDINGS.items() if re.fullmatch(form, word)), "noun")
    if tags.keys() - {"item", "arms", "store", "foe", "things"} <= _OF_NAMES:
        is_listed = things or tags.keys() & {"limb", "sort", "store", "bottle", "pack", "peaceful", "book"}
        return tags | dict.fromkeys(["plain", *(["noun"] if is_listed else ending.split())])
    if "state" in tags and re.search("[аяеи]е?т$|[^s]s$", word):
        return tags | {"verb": None}
    return tags | ({"adjective": None} if ending == "adjective" and "state" in tags else {})


def is_part_of_a_name(before: Tags, word: str, tags: Tags) -> bool:
    """A rule's word may be a name's: «кольцо силы», «кожаная броня», "wand of sleep"."""
    if "word" in before and "plain" in tags and word.istitle():
        return True
    if "of" in before and not tags.keys() & {"article", "number"}:
        return True
    if "adjective" in before and "ease" not in before and not word.isascii() and "plain" in tags:
        return "verb" in tags and bool(re.search("[еи]т$", word)) and not re.search("[аяу]ет$", word)
    is_a_noun = (
        tags.keys() & {"stat", "state", "heal", "damage", "type", "kind", "spell", "pair"}
        and "verb" not in tags
    )
    if "adjective" in before and "ordinal" not in before:
        return bool(is_a_noun) and (len(word) > 3 or "item" in tags)
    return bool(
        is_a_noun
        and "noun" in before
        and (_OF_WHAT.fullmatch(fold(word)) or (word.isascii() and "item" in tags))
    )
