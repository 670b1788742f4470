"""The things that the reader knows by name, in any form of it: the campaign's, and then the library's."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Generic, TypeVar

from companion.model.state.campaign import Campaign
from companion.model.state.item import ItemSpec
from companion.model.state.scene import FoeSpec
from companion.reading.search import fold
from companion.reading.things import word_key

T = TypeVar("T")
_SHARED_LETTERS = 2
_NUMBER_IN_A_PACK = re.compile(r"(?<=\S) [0-9]+$")


def name_of_its_kind(name: str) -> str:
    """
    >>> name_of_its_kind("Гоблин 3")
    'Гоблин'
    """
    return _NUMBER_IN_A_PACK.sub("", name)


@lru_cache(maxsize=32_768)
def _words(name: str) -> tuple[str, ...]:
    return tuple(re.findall(r"\w+|[^\w\s-]", fold(name)))


def _beginnings(words: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(word[:_SHARED_LETTERS] for word in words)


class Names(Generic[T]):
    """Of two things with one name, the first counts."""

    def __init__(self, named: Iterable[tuple[str, T]]) -> None:
        self.exact: dict[tuple[str, ...], T] = {}
        # Stemming all the names would hold up the first key, so only those that begin alike are compared.
        self._alike: dict[tuple[str, ...], list[tuple[str, ...]]] = {}
        for name, thing in named:
            if (words := _words(name)) not in self.exact:
                self.exact[words] = thing
                self._alike.setdefault(_beginnings(words), []).append(words)

    def find(self, name: str) -> Iterator[T]:
        """That of this very name comes first."""
        words = _words(name)
        if words in self.exact:
            yield self.exact[words]
        for other in self._alike.get(_beginnings(words), ()):
            if all(word_key(one) == word_key(its) for one, its in zip(words, other, strict=True)):
                yield self.exact[other]


def _item_named(items: Names[ItemSpec], name: str) -> ItemSpec | None:
    """A spell is known only by its very name."""
    exact = items.exact.get(_words(name))
    return exact or next((item for item in items.find(name) if not item.kind.endswith("_spell")), None)


class Known:
    """The entries of a library."""

    def __init__(self, things: Iterable[object] = ()) -> None:
        things = list(things)
        self._items = Names((one.name, one) for one in things if isinstance(one, ItemSpec))
        self._foes = Names((one.name, one) for one in things if isinstance(one, FoeSpec))

    def item(self, name: str) -> ItemSpec | None:
        return _item_named(self._items, name)

    def foe(self, name: str) -> FoeSpec | None:
        return next(self._foes.find(name), None)


class KnownInCampaign(Known):
    """What the GM has used comes before the `library`, as it was before play wore it down.

    Of namesakes, that of the room in play counts, or else that of the latest room.
    """

    def __init__(self, campaign: Campaign, library: Known) -> None:
        self._library = library
        scenes = [campaign.scene, *reversed(campaign.scenes)]
        items: list[ItemSpec] = [item for scene in scenes if scene.prepared for item in scene.prepared.loot]
        items += (item for scene in scenes for item in scene.loot)
        items += campaign.items()
        items += (row.item for table in campaign.loot_tables for row in table.rows)
        self._items = Names((item.name, item) for item in items)
        targets = (one for scene in scenes for one in scene.targets_ever if one.kind in ("foe", "ally"))
        self._targets = Names((name_of_its_kind(one.name), one) for one in targets)

    def item(self, name: str) -> ItemSpec | None:
        used, entry = super().item(name), self._library.item(name)
        if used is None:
            return entry
        charges = used.max_charges or used.charges
        if charges == 0:
            charges = (entry and entry.charges) or 1
        return used.as_spec().but(uses=entry.uses if entry else 1, charges=charges)

    def foe(self, name: str) -> FoeSpec | None:
        used = next(self._targets.find(name), None)
        if used is None:
            return self._library.foe(name)
        return used.as_spec().but(name=name_of_its_kind(used.name))
