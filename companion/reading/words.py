"""What a word is: all that the word lists say of it, or else what its ending suggests."""

import re
from collections.abc import Sequence
from functools import lru_cache

from companion.reading.names import usual_named
from companion.reading.search import fold
from companion.reading.things import ADJECTIVE, dictionary_form, is_declined, meanings_of
from companion.reading.vocabulary import Tags, rule_words

LONGEST_PHRASE = 7
_LONGEST_USUAL = 3
_SHORT_WORD = 3
# For a word that is in no list, the first that fits. Any other is taken for a noun.
_ENDINGS = {
    "work": r"\w{3,}(?:[аеиоуыя]ть(?:ся)?|йти|сти|зти)|\w+ечь",
    "verb": r"[а-я]{2,}(?:[еюияу]т|[тл]ся|лась|лись|ешь|ишь)",
    "adjective participle": r"[a-z]{3,}ed|[а-я]{3,}(?:ен|ван|оман|рыт|бит|нят)[аоы]?|за[а-я]+[иы]т[аоы]",
    "noun participle": r"[а-я]{3,}ние",
    "adjective": rf"(?!.*(?:ье|ья|[влнтр]ие)$){ADJECTIVE}|[а-я]{{3,}}(?:[ыи]ми|ую|ым|[нк]о)"
    r"|[a-z]{3,}(?:ing|ly|ous|ful|ive|less|ish|[ai]ble)|[a-z]+['’]s",
}
_PLURAL = re.compile(r"(?:[ыи]е?|[^su'’]s)$")
_VERB_OF_A_STATE = re.compile(r"(?:[аяеи]е?т|[^s]s)$")
_NOUNS_OF_RULES = {"stat", "state", "heal", "damage", "type", "kind", "spell", "pair"}
_OF_WHAT = re.compile(r"[а-яё]+(?:ы|ти|ни|ия|ья|та|да|на|ха|са|ча|гня|ра)")


def number_tags(number: int) -> Tags:
    tags: Tags = {"number": number, "amount": str(number)}
    if number:
        tags |= {"count": number, "positive": number, "one" if number == 1 else "many": "several"}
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
            return length, _merged([tags, {"inflicts": None} if _VERB_OF_A_STATE.search(words[0]) else {}])
    length, meanings = rule_words().of_phrase(words)
    return length, _merged(meanings)


def _thing_tags(word: str) -> Tags:
    """From words.txt: whether it names an `item`, `arms` or a `foe`, and a few of its traits."""
    names = set()
    for meaning in meanings_of(word) if dictionary_form(word) else ():
        names |= {"thing_noun", *({meaning.kind, *meaning.traits} & {"foe", "store", "holder"})}
        if meaning.is_item:
            names |= {"item", "arms"} if meaning.kind == "weapon" else {"item"}
    return dict.fromkeys(names)


@lru_cache(maxsize=8192)
def tags_of_word(text: str) -> Tags:
    word = fold(text).replace("’", "'")
    tags = _merged([*rule_words().of_word(word), _usual_tags(word)])
    is_plain = "plain" in tags or tags.keys() <= {"word", "label"}
    tags |= _thing_tags(word)
    ending = next((found for found, form in _ENDINGS.items() if re.fullmatch(form, word)), "noun")
    guessed = []
    if is_plain:
        is_listed = tags.keys() & {"noun", "thing_noun"}
        guessed = ["plain", "noun"] if is_listed else ["plain", *ending.split()]
        if _PLURAL.search(word) and fold(dictionary_form(word) or "") != word:
            guessed.append("plural")
    elif len(word) <= _SHORT_WORD and tags.keys() & {"stat", "health", "damage", "attack", "charge"}:
        guessed = ["abbreviation"]
    elif "state" in tags and _VERB_OF_A_STATE.search(word):
        guessed = ["verb"] if "happens" in tags else ["verb", "inflicts"]
    elif "state" in tags and ending == "adjective":
        guessed = ["adjective"]
    return tags | dict.fromkeys(guessed)


def tags_in_context(before: Tags, word: str, tags: Tags, following: Tags) -> Tags:
    """A word's tags among its neighbours'. Each has a value, which is the word itself if it has no other."""
    tags = {tag: word if value is None else value for tag, value in tags.items()}
    is_unlisted = "plain" in tags and "thing_noun" not in tags
    labels_a_number = following.keys() & {"amount", "signed", "odd"} and not before.keys() & {"edge", "word"}
    if is_unlisted and labels_a_number and word.isupper() and len(word) <= _SHORT_WORD:
        # Another game's number, such as «КХ 3».
        return {"word": word, "foreign": word}
    # These words may be joined in one name: «посох огня и льда», "staff of fire and ice".
    answers_of_what = is_declined(word) and "plural" not in tags and before.keys() & {"noun", "and"}
    if answers_of_what or "of" in before or ("and" in before and word.isascii()):
        tags["declined"] = word
    if _is_part_of_a_name(before, word, tags) or ("health" in tags and "item" in following):
        return {tag: value for tag, value in tags.items() if tag != "verb"} | {"noun": word}
    if "noun" in before and not word.isascii():
        # In «хранитель двери» there is one door.
        tags.pop("plural", None)
    # An English verb looks like a plural, but for the object that follows it.
    has_an_object = "word" in following and not following.keys() & {"of", "and", "with", "verb", "hidden"}
    may_be_a_verb = is_unlisted and "plural" in tags and re.fullmatch("[a-z]+", word)
    if may_be_a_verb and has_an_object and not before.keys() & {"count", "times"}:
        return {"word": word, "verb": word}
    return tags


def _is_part_of_a_name(before: Tags, word: str, tags: Tags) -> bool:
    """What looks like a verb or a rule may be a name's: «царица Нефрет», «кольцо силы», "wand of sleep"."""
    if "of" in before:
        return not tags.keys() & {"article", "number"}
    follows_an_adjective = "adjective" in before and not before.keys() & {"ordinal", "ease"}
    if "plain" in tags:
        # «Мозговой паразит» only ends like a verb.
        ends_like_a_verb = follows_an_adjective and bool(re.search("[^аяу][еи]т$", fold(word)))
        return "word" in before and (word.istitle() or ends_like_a_verb)
    if "verb" in tags or not tags.keys() & _NOUNS_OF_RULES:
        return False
    if follows_an_adjective:
        return len(word) > _SHORT_WORD or "item" in tags
    return "noun" in before and bool(_OF_WHAT.fullmatch(fold(word)) or (word.isascii() and "item" in tags))
