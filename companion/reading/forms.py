"""A counted name back in the singular: «3 пещерных паука», "2 wolves"."""

import re

from companion.reading.things import dictionary_form

_COUNTED_ADJECTIVE = re.compile(r"(?i)([а-яё]{2,})([ыи])[хе]")
_STRESSED_ENDING = re.compile(
    r"(?i)(?:лед|кост|земл|вод|шерст|нефт)ян|больш|боев|стальн|лесн|зл|ночн|цепн|морск|речн|золот|жив|слеп"
    r"|глух|сторожев|ручн|дымов|гнил|степн|чумн|городск|пуст|прост|свят|запасн|порохов"
    r"|солев|солян|грибн"
)
_FEMININE = re.compile(r"(?i).*(?:[ая]|[шчщж]ь|сть|тень|тварь|слизь|цепь|сеть|мазь|дверь|нежить|печать)")
# For a word that the vocabulary lacks: the first ending that fits is replaced.
_ENDINGS = (
    (r"ies$", "y"),
    (r"(?<=[lr])ves$", "f"),
    (r"(?<=[xz])es$|(?<=ss|[cs]h)es$|(?<![siu])s$", ""),
    (r"men$", "man"),
    (r"(?<=[лнр])ь?ц(?:ев|а)$", "ец"),
    (r"(?<=[аео])(?:ев|я)$", "й"),
    (r"ов$|ев$|(?<=[жчшщ])ей$|а$", ""),
    (r"и[яй]$", "ие"),
    (r"ей$|я$", "ь"),
    (r"ы$|(?<=[кгхжчшщ])и$", "а"),
)


def _noun(word: str) -> str:
    if form := dictionary_form(word):
        return word[0] + form[1:] if word[0].lower() == form[0] else form
    fitting = (re.sub(ending, own, word) for ending, own in _ENDINGS if re.search(ending, word[2:]))
    return next(fitting, word)


def _agreeing(adjective: re.Match[str], noun: str) -> str:
    base, is_soft = adjective[1], adjective[2] == "и" and adjective[1][-1] not in "кгхжчшщ"
    if noun.endswith(("ы", "и")) and noun != "зомби":
        return f"{base}{adjective[2]}е"
    if _FEMININE.fullmatch(noun):
        return base + ("яя" if is_soft else "ая")
    if noun.endswith(("о", "е", "ё")):
        return base + ("ее" if is_soft or base[-1] in "чщ" else "ое")
    return base + ("ой" if _STRESSED_ENDING.fullmatch(base) else f"{adjective[2]}й")


def singular(name: str) -> str:
    """
    >>> [singular(name) for name in ("огненных элементалей", "ядовитые змеи", "vials of acid")]
    ['огненный элементаль', 'ядовитая змея', 'vial of acid']
    """
    words = name.split()
    if name.isascii():
        main = words.index("of", 1) - 1 if "of" in words[1:] else len(words) - 1
        plural = re.search(r"(?:s|men)$", words[main])
        return " ".join([*words[:main], _noun(words[main]) if plural else words[main], *words[main + 1 :]])
    adjectives = []
    while words and not dictionary_form(words[0]) and (found := _COUNTED_ADJECTIVE.fullmatch(words[0])):
        adjectives.append(found)
        del words[0]
    nouns = ["-".join(_noun(part) if part else part for part in word.split("-")) for word in words[:1]]
    return " ".join([*(_agreeing(found, "".join(nouns)) for found in adjectives), *nouns, *words[1:]])
