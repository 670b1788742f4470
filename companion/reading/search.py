"""Search as you type: any case, ё as е, and either keyboard layout."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import Generic, TypeVar

T = TypeVar("T")

_LATIN = "qwertyuiop[]asdfghjkl;'zxcvbnm,.`{}:\"<>~"
_CYRILLIC = "йцукенгшщзхъфывапролджэячсмитьбюехъжэбюе"
_TO_CYRILLIC = str.maketrans(_LATIN, _CYRILLIC)
_TO_LATIN = str.maketrans(_CYRILLIC[:32], _LATIN[:32])
_WORD_BREAK = re.compile(r"\W+")


def cleaned(text: str) -> str:
    """With no unseen characters, and each letter as one."""
    return unicodedata.normalize("NFC", re.sub("[\ud800-\udfff\u200b\ufeff\xad]", "", text))


def fold(text: str) -> str:
    return unicodedata.normalize("NFC", text).casefold().replace("ё", "е")


@lru_cache(maxsize=16)
def _readings(query: str) -> list[list[str]]:
    """The query's words as typed, then as they would be on the other layout."""
    typed = fold(query)
    spellings = dict.fromkeys([typed, typed.translate(_TO_CYRILLIC), typed.translate(_TO_LATIN)])
    return [spelling.split() for spelling in spellings]


def matches(query: str, text: str) -> bool:
    """Whether every word of the query is in the text. An empty query matches anything.

    >>> matches("vtx", "Двуручный Меч")
    True
    """
    folded = fold(text)
    return any(all(word in folded for word in words) for words in _readings(query))


class Index(Generic[T]):
    """Finds things by `name` and, ranked after those, by `more` text such as a description."""

    def __init__(
        self, things: Iterable[T], name: Callable[[T], str], more: Callable[[T], str] | None = None
    ) -> None:
        self._rows: list[tuple[T, str, str]] = []
        for thing in things:
            title = fold(name(thing))
            self._rows.append((thing, title, f"{title}\n{fold(more(thing))}" if more else title))

    def search(self, query: str, limit: int | None = None) -> list[T]:
        """Best first; equals keep their order. An empty query gives everything."""
        ranks: dict[int, tuple[int, int]] = {}
        for layout, words in enumerate(_readings(query)):
            places: Iterable[int] = range(len(self._rows))
            for word in words:
                places = [place for place in places if word in self._rows[place][2]]
            for place in places:
                ranks.setdefault(place, (_rank(words, self._rows[place][1]), layout))
        return [self._rows[place][0] for place in sorted(ranks, key=ranks.__getitem__)[:limit]]


def _rank(words: list[str], title: str) -> int:
    phrase = " ".join(words)
    if title.startswith(phrase):
        return 0 if title == phrase else 1
    if not all(word in title for word in words):
        return 4
    spaced = " " + _WORD_BREAK.sub(" ", title)
    return 2 if all(f" {word}" in spaced for word in words) else 3
