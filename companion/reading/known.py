"""The library as the reader asks it: by a whole name, in any form."""

import re
from collections.abc import Iterable

from companion.model.state.item import ItemSpec
from companion.model.state.scene import FoeSpec
from companion.reading.search import fold
from companion.reading.things import word_key

_SHARED_LETTERS = 2


def _words(name: str) -> tuple[str, ...]:
    return tuple(re.findall(r"\w+|[^\w\s-]", fold(name)))


class Known:
    """Of two entries with one name, the first counts."""

    def __init__(self, things: Iterable[object] = ()) -> None:
        self._exact: dict[tuple[bool, tuple[str, ...]], ItemSpec | FoeSpec] = {}
        # Stemming a whole library would hold up the first key, so only names that begin alike are compared.
        self._alike: dict[tuple[str, ...], list[ItemSpec | FoeSpec]] = {}
        for thing in things:
            if isinstance(thing, ItemSpec | FoeSpec):
                words = _words(thing.name)
                self._exact.setdefault((isinstance(thing, FoeSpec), words), thing)
                self._alike.setdefault(tuple(word[:_SHARED_LETTERS] for word in words), []).append(thing)

    def item(self, name: str) -> ItemSpec | None:
        """A spell is known only by its very name."""
        exact = self._exact.get((False, _words(name)))
        if isinstance(exact, ItemSpec):
            return exact
        items = (thing for thing in self._in_any_form(name) if isinstance(thing, ItemSpec))
        return next((item for item in items if not item.kind.endswith("_spell")), None)

    def foe(self, name: str) -> FoeSpec | None:
        exact = self._exact.get((True, _words(name)))
        if isinstance(exact, FoeSpec):
            return exact
        return next((thing for thing in self._in_any_form(name) if isinstance(thing, FoeSpec)), None)

    def _in_any_form(self, name: str) -> Iterable[ItemSpec | FoeSpec]:
        words = _words(name)
        for thing in self._alike.get(tuple(word[:_SHARED_LETTERS] for word in words), ()):
            if all(
                word_key(one) == word_key(other) for one, other in zip(words, _words(thing.name), strict=True)
            ):
                yield thing
