"""The library as it is searched and shown: the GM's own entries, then the starter set."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from companion.exchange.library import Spec, name_key
from companion.exchange.starter import ReadyHero, Thing, starter_set
from companion.model.basics.values import STATS
from companion.model.state.item import ItemSpec
from companion.model.state.scene import FoeSpec
from companion.reading.guess import item_icon
from companion.reading.search import Index
from companion.reading.things import target_icon
from companion.text.language import _, language
from companion.text.powers import power_sentence
from companion.text.things import foe_summary, item_summary
from companion.text.words import kind_name, signed, stat_short

Shelf = Literal["items", "spells", "foes", "heroes"]


class Shelved(NamedTuple):
    """An entry that is not the GM's `own` is from the starter set."""

    thing: Thing
    own: bool

    @property
    def shelf(self) -> Shelf:
        if isinstance(self.thing, ItemSpec):
            return "spells" if self.thing.kind.endswith("_spell") else "items"
        return "foes" if isinstance(self.thing, FoeSpec) else "heroes"

    @property
    def icon(self) -> str:
        thing = self.thing
        if isinstance(thing, FoeSpec):
            return thing.icon or target_icon(thing.name, "foe", thing.boss)
        return item_icon(thing) if isinstance(thing, ItemSpec) else "ui/user-plus"

    @property
    def summary(self) -> str:
        thing = self.thing
        if isinstance(thing, FoeSpec):
            return " · ".join([_("health {health}").format(health=thing.health), foe_summary(thing)])
        if isinstance(thing, ItemSpec):
            return item_summary(thing)
        return " · ".join(
            f"{stat_short(stat)} {signed(thing.stats[stat])}" for stat in STATS if stat in thing.stats
        )


class Catalogue:
    """An own entry hides the starter one with its name."""

    def __init__(self, own: Sequence[Spec]) -> None:
        self.own, self.language = own, language()
        taken = set(map(name_key, own))
        entries = [Shelved(thing, True) for thing in own]
        entries += (
            Shelved(thing, False)
            for thing in starter_set(self.language)
            if isinstance(thing, ReadyHero) or name_key(thing) not in taken
        )
        kinds = {
            kind: kind_name(kind) for kind in {getattr(entry.thing, "kind", "gear") for entry in entries}
        }
        boss = _("boss")

        def more(entry: Shelved) -> str:
            thing = entry.thing
            sort = kinds[thing.kind] if isinstance(thing, ItemSpec) else boss * getattr(thing, "boss", False)
            powers = getattr(thing, "powers", None) or filter(None, [getattr(thing, "power", None)])
            return " ".join([sort, thing.description, *map(power_sentence, powers)])

        self._index = Index(entries, lambda entry: entry.thing.name, more)

    def search(self, query: str, *shelves: Shelf) -> list[Shelved]:
        """Best first, from the given shelves or from all."""
        found = self._index.search(query)
        return [entry for entry in found if entry.shelf in shelves] if shelves else found
