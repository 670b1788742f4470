"""Word lists, looked up in any form of a word. Those of the rules are in resources/library/rule_words.txt.

A word stands for all its forms. `word.` is that form alone, and `word*` any word that begins so.
"""

from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from threading import Lock
from typing import Any, Generic, TypeVar

from companion.reading.search import fold
from companion.resources import resource

T = TypeVar("T")
# What a word is, each with what a clause takes from it. None stands for the word itself.
Tags = dict[str, Any]


@cache
def _stemmer(language: str) -> Any:
    import snowballstemmer  # type: ignore[import-untyped]  # It ships no py.typed marker.

    return snowballstemmer.stemmer(language)


_stemming = Lock()


@lru_cache(maxsize=20_000)
def stem(word: str) -> str:
    """Of a folded word.

    >>> stem("зелья") == stem("зелье"), stem("torches")
    (True, 'torch')
    """
    with _stemming:  # A stemmer keeps its word inside itself, and tables are read in the background.
        return str(_stemmer("english" if word.isascii() else "russian").stemWord(word))


class Lexicon(Generic[T]):
    """What words and phrases mean."""

    def __init__(self, entries: Iterable[tuple[T, str]]) -> None:
        self._words: dict[str, list[T]] = {}
        self._phrases: dict[str, list[tuple[list[str], T]]] = {}
        for meaning, phrases in entries:
            for phrase in fold(phrases).split(","):
                first, *rest = phrase.split()
                if rest:
                    self._phrases.setdefault(first, []).append((rest, meaning))
                else:
                    # A stemmer may cut a dictionary form shorter than its plural: «кинжа-л», «кинжал-ы».
                    for key in {first} if first[-1] in ".*" else {first, stem(first)}:
                        self._words.setdefault(key, []).append(meaning)

    def of_word(self, word: str) -> list[T]:
        """The meanings of a folded word: of its very form, or else of its stem, or else of its beginning."""
        keys = [f"{word}.", word, stem(word), *(f"{word[:end]}*" for end in range(min(len(word), 14), 2, -1))]
        return next((self._words[key] for key in keys if key in self._words), [])

    def of_phrase(self, words: Sequence[str]) -> tuple[int, list[T]]:
        """The length and the meanings of the longest phrase that `words` begin with."""
        found = [
            (len(rest) + 1, meaning)
            for rest, meaning in self._phrases.get(words[0], ())
            if list(words[1 : len(rest) + 1]) == rest
        ]
        longest = max((length for length, _ in found), default=0)
        return longest, [meaning for length, meaning in found if length == longest]


def lines_of(name: str) -> list[list[str]]:
    """The columns of each line of a word list."""
    lines = resource("library", name).read_text(encoding="utf-8").splitlines()
    return [line.split("|") for line in lines if line and not line.startswith("#")]


def _tags(written: str) -> Tags:
    tags: Tags = {}
    for tag, _equals, value in (word.partition("=") for word in written.split()):
        tags[tag] = int(value) if value.isdigit() else value or None
    return tags


@cache
def tagged_words(name: str) -> Lexicon[Tags]:
    return Lexicon((_tags(tags), words) for tags, words in lines_of(name))


def rule_words() -> Lexicon[Tags]:
    return tagged_words("rule_words.txt")
