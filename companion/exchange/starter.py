"""The starter set that ships with the program: suggestions, not rules."""

import json
from functools import cache

from companion.model.basics.values import Frozen, Name, Stat, Text, new_id
from companion.model.rules.gear import AddItem
from companion.model.rules.party import AddHero, EditHero, TakePlace
from companion.model.rules.play import Batch
from companion.model.state.item import ItemSpec
from companion.model.state.scene import FoeSpec
from companion.resources import resource


class ReadyHero(Frozen):
    name: Name
    description: Text
    stats: dict[Stat, int]
    equipped: tuple[ItemSpec, ...]
    backpack: tuple[ItemSpec, ...]

    def joining(self) -> Batch:
        hero = new_id()
        return Batch(commands=(AddHero(id=hero, name=self.name, stats=self.stats), *self._gear(hero)))

    def filling(self, hero: str) -> Batch:
        """A blank sheet keeps its name, and takes the rest."""
        return Batch(commands=(EditHero(hero=hero, stats=self.stats), *self._gear(hero)))

    def replacing(self, fallen: str) -> Batch:
        hero = new_id()
        joining = (AddHero(id=hero, name=self.name, stats=self.stats), *self._gear(hero))
        return Batch(commands=(*joining, TakePlace(hero=hero, target=fallen)))

    def _gear(self, hero: str) -> list[AddItem]:
        gear = [AddItem.of(item, hero=hero, area="equipped") for item in self.equipped]
        return gear + [AddItem.of(item, hero=hero, area="backpack") for item in self.backpack]


Thing = ItemSpec | FoeSpec | ReadyHero


@cache
def starter_set(language: str) -> tuple[Thing, ...]:
    text = resource("library", "starter.json").read_bytes()
    data = json.loads(text, object_hook=lambda fields: fields.get(language, fields))
    english = (fields["name"]["en"] for fields in json.loads(text)["items"])
    items = {name: ItemSpec(**fields) for name, fields in zip(english, data["items"], strict=True)}
    foes = [FoeSpec(**fields | {"powers": tuple(fields.get("powers", ()))}) for fields in data["foes"]]
    heroes = []
    for fields in data["heroes"]:
        gear = {area: tuple(items[name] for name in fields[area]) for area in ("equipped", "backpack")}
        heroes.append(ReadyHero.model_validate(fields | gear))
    return (*items.values(), *foes, *heroes)
