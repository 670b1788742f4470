"""The library as it is searched and shown: the GM's own entries, then the starter set."""

import json
from collections.abc import Sequence
from functools import cache
from typing import Literal, NamedTuple

from companion.exchange.library import Spec, name_key
from companion.exchange.starter import ReadyHero, Thing, starter_set
from companion.model.basics.values import STATS
from companion.model.rules.gear import AddItem
from companion.model.rules.play import Command
from companion.model.rules.targets import AddFoe, AddTask
from companion.model.state.item import KINDS, ItemSpec
from companion.model.state.scene import FoeSpec
from companion.reading.guess import item_icon
from companion.reading.search import Index
from companion.reading.things import target_icon
from companion.resources import resource
from companion.text.language import _, language, pgettext
from companion.text.powers import power_sentence
from companion.text.things import foe_summary, item_summary
from companion.text.words import kind_name, signed, stat_short

Shelf = Literal["items", "spells", "foes", "traps", "allies", "heroes"]


class Trap(FoeSpec):
    """A task with an effect. Its `health` is the effort that disarms it. Only the starter set has traps."""


@cache
def starter_traps(language: str) -> tuple[Trap, ...]:
    text = resource("library", "traps.json").read_bytes()
    traps = json.loads(text, object_hook=lambda fields: fields.get(language, fields))
    return tuple(Trap(**fields | {"powers": tuple(fields["powers"])}) for fields in traps)


class Shelved(NamedTuple):
    """An entry that is not the GM's `own` is from the starter set."""

    thing: Thing
    own: bool

    @property
    def shelf(self) -> Shelf:
        if isinstance(self.thing, ItemSpec):
            return "spells" if self.thing.kind.endswith("_spell") else "items"
        if isinstance(self.thing, Trap):
            return "traps"
        if isinstance(self.thing, FoeSpec):
            return "allies" if self.thing.ally else "foes"
        return "heroes"

    @property
    def icon(self) -> str:
        thing = self.thing
        if isinstance(thing, FoeSpec):
            return thing.icon or target_icon(thing.name, thing.target_kind, thing.boss)
        return item_icon(thing) if isinstance(thing, ItemSpec) else "ui/user-plus"

    @property
    def summary(self) -> str:
        thing = self.thing
        if isinstance(thing, Trap):
            return " · ".join([_("task"), *map(power_sentence, thing.powers)])
        if isinstance(thing, FoeSpec):
            side = [pgettext("kind", "ally")] if thing.ally else []
            return " · ".join([*side, _("health {health}").format(health=thing.health), foe_summary(thing)])
        if isinstance(thing, ItemSpec):
            return item_summary(thing, whole=True)
        return " · ".join(
            f"{stat_short(stat)} {signed(thing.stats[stat])}" for stat in STATS if stat in thing.stats
        )

    @property
    def words(self) -> str:
        """Its rule words, and then its lore."""
        lore = "" if isinstance(self.thing, ReadyHero) else self.thing.lore
        return f"{self.thing.description}\n{lore}".strip()

    def arrival(self) -> Command:
        """Puts a copy in play: an item in the stash, a hero in the party, and anything else in the room."""
        thing = self.thing
        if isinstance(thing, ReadyHero):
            return thing.joining()
        if isinstance(thing, Trap):
            return AddTask(
                name=thing.name,
                effort=thing.health,
                icon=thing.icon,
                description=thing.description,
                lore=thing.lore,
                powers=thing.powers,
            )
        return AddFoe.of(thing, count=1) if isinstance(thing, FoeSpec) else AddItem.of(thing)

    @property
    def spec(self) -> Spec | None:
        """None for a hero or a trap, which the GM's own library and a spreadsheet can't hold."""
        return None if isinstance(self.thing, ReadyHero | Trap) else self.thing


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
        entries += (Shelved(trap, False) for trap in starter_traps(self.language))
        kinds = {kind: kind_name(kind) for kind in KINDS}
        # Other words that a GM may search by.
        kinds["int_spell"] += " " + pgettext("search", "spellbooks")
        boss, traps = _("boss"), pgettext("search", "traps")
        allies = pgettext("search", "ally allies")

        def more(entry: Shelved) -> str:
            thing = entry.thing
            words = [entry.words]
            if isinstance(thing, ItemSpec):
                words += [kinds[thing.kind], power_sentence(thing.power) if thing.power else ""]
            if isinstance(thing, FoeSpec):
                words += [
                    boss if thing.boss else "",
                    allies if thing.ally else "",
                    *map(power_sentence, thing.powers),
                ]
            if isinstance(thing, Trap):
                words.append(traps)
            return " ".join(words)

        self._index = Index(entries, lambda entry: entry.thing.name, more)

    def search(self, query: str, *shelves: Shelf) -> list[Shelved]:
        """Best first, from the given shelves or from all."""
        found = self._index.search(query)
        return [entry for entry in found if entry.shelf in shelves] if shelves else found
