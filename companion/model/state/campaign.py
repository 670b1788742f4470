"""The whole state of one game."""

from collections import Counter
from collections.abc import Collection, Iterator
from typing import Annotated, Literal, NamedTuple, Self, TypeVar, get_args

from pydantic import Field, StringConstraints, model_validator
from pydantic_core import PydanticCustomError

from companion.model.basics.refusal import Refusal
from companion.model.basics.values import (
    GM,
    MAX_FLOOR,
    MAX_HEROES,
    MAX_LIST,
    MAX_PILE,
    MAX_SCENES,
    SLOT_AREAS,
    Floor,
    Frozen,
    Id,
    Name,
    PictureName,
    Text,
    Title,
    new_id,
    sparse,
)
from companion.model.state.combatant import Combatant
from companion.model.state.hero import Hero
from companion.model.state.item import Item
from companion.model.state.origin import Digest
from companion.model.state.scene import LootTable, Round, Scene, Target, Timer

Option = Literal[
    "tie_succeeds",
    "twenty_always_succeeds",
    "foes_crit",
    "foe_tie_hits",
    "stable_keeps_rolling",
    "free_order",
]
OPTIONS: tuple[Option, ...] = get_args(Option)
FIRST_SCENE = "start"

T = TypeVar("T")


class Options(Frozen):
    tie_succeeds: bool = True
    twenty_always_succeeds: bool = False
    foes_crit: bool = True
    foe_tie_hits: bool = False
    stable_keeps_rolling: bool = True
    free_order: bool = sparse(False)


class FloorName(Frozen):
    floor: Floor
    name: Name


class FloorNotes(Frozen):
    """A floor's premise: the GM's secrets that belong to none of its rooms.

    `imported` is a digest of the text that notes last gave it.
    """

    floor: Floor
    text: Text
    imported: Digest | None = sparse(None)


# The roles that the GM has given to passages of their notes, by the passages' digests.
Corrections = Annotated[
    dict[Digest, Annotated[str, StringConstraints(max_length=20)]], Field(max_length=MAX_PILE)
]


class Showing(Frozen):
    """What the GM holds up to the players, on the table screen and the phones."""

    text: Text = ""
    picture: PictureName | None = None


class Whereabouts(NamedTuple):
    """Where an item is. `owner` is the hero who carries it; `scene` is the one whose loot it is."""

    item: Item
    area: Literal["equipped", "backpack", "absorbed", "stash", "loot"]
    slot: int
    owner: Hero | None = None
    scene: Scene | None = None


class Campaign(Frozen):
    """Heroes are in seating order. `current` is the id of the scene in play."""

    id: Id = Field(default_factory=new_id)
    name: Title = ""
    options: Options = Field(default_factory=Options)
    heroes: Annotated[tuple[Hero, ...], Field(max_length=MAX_HEROES)] = ()
    stash: Annotated[tuple[Item, ...], Field(max_length=MAX_PILE)] = ()
    scenes: Annotated[tuple[Scene, ...], Field(max_length=MAX_SCENES)] = Field(
        default_factory=lambda: (Scene(id=FIRST_SCENE, visited=True),)
    )
    current: Id = FIRST_SCENE
    floor_names: Annotated[tuple[FloorName, ...], Field(max_length=MAX_FLOOR)] = ()
    beaten_floors: Annotated[tuple[Floor, ...], Field(max_length=MAX_FLOOR)] = ()
    loot_tables: Annotated[tuple[LootTable, ...], Field(max_length=MAX_LIST)] = ()
    showing: Showing | None = sparse(None)
    floor_notes: Annotated[tuple[FloorNotes, ...], Field(max_length=MAX_FLOOR)] = sparse(())
    corrections: Corrections = sparse({})

    @model_validator(mode="after")
    def _ids_agree(self) -> Self:
        seats = [GM, *(hero.id for hero in self.heroes)]
        groups = [[item.id for item in self.items()], [table.id for table in self.loot_tables]]
        groups.append([scene.id for scene in self.scenes])
        if self.current not in groups[-1]:
            raise PydanticCustomError("unknown_id", "no such scene", {"id": self.current})
        groups += [seats + [target.id for target in scene.targets] for scene in self.scenes]
        # An ally goes from scene to scene, and must meet no namesake there.
        targets = [target for scene in self.scenes for target in scene.targets]
        if allies := {target.id for target in targets if target.kind == "ally"}:
            groups.append([target.id for target in targets if target.id in allies])
        for ids in groups:
            if len(set(ids)) < len(ids):
                twice = Counter(ids).most_common(1)[0][0]
                raise PydanticCustomError("duplicate_id", "an id is used twice", {"id": twice})
        if self.round and self.round.turn not in (None, *seats):
            raise PydanticCustomError("unknown_id", "no such hero", {"id": self.round.turn})
        return self

    @property
    def scene(self) -> Scene:
        for scene in self.scenes:
            if scene.id == self.current:
                return scene
        raise Refusal("unknown", id=self.current)

    @property
    def round(self) -> Round | None:
        return self.scene.round

    @property
    def playing(self) -> list[Hero]:
        return [hero for hero in self.heroes if not hero.benched]

    @property
    def living(self) -> list[Hero]:
        """Those who are playing and not dead."""
        return [hero for hero in self.heroes if hero.takes_turns]

    @property
    def party(self) -> list[Hero | Target]:
        """The living heroes, and then the allies who go with them."""
        return [*self.living, *self.scene.allies]

    @property
    def party_on_its_feet(self) -> list[Hero | Target]:
        heroes = [hero for hero in self.heroes if hero.health and not hero.benched]
        return [*heroes, *[ally for ally in self.scene.allies if ally.left]]

    def without_the_party(self, scene: Scene) -> Scene:
        """The allies in sight in the scene in play are the party's, and no part of that scene (P9)."""
        return scene.without_allies() if scene.id == self.current else scene

    def floor_name(self, floor: int) -> str:
        return next((named.name for named in self.floor_names if named.floor == floor), "")

    def premise(self, floor: int) -> str:
        return next((notes.text for notes in self.floor_notes if notes.floor == floor), "")

    def first_free_floor(self) -> int:
        """Below the last one that is in use."""
        in_use = [scene.floor for scene in map(self.without_the_party, self.scenes) if not scene.is_blank]
        return max([0, *in_use, *self.beaten_floors]) + 1

    def items(self) -> Iterator[Item]:
        for hero in self.heroes:
            yield from hero.items()
        yield from self.stash
        for scene in self.scenes:
            yield from scene.loot

    def pictures(self) -> set[str]:
        names = {hero.picture for hero in self.heroes} | {self.showing.picture if self.showing else None}
        return set(filter(None, names)).union(*(scene.pictures() for scene in self.scenes))

    def bearers_of(self, pictures: Collection[str]) -> list[Hero | Scene | Target]:
        heroes = [hero for hero in self.heroes if hero.picture in pictures]
        return [*heroes, *(bearer for scene in self.scenes for bearer in scene.bearers_of(pictures))]

    def ways_on(self, scene: Scene) -> list[Scene]:
        by_id = {one.id: one for one in self.scenes}
        if named := [by_id[way] for way in scene.ways if way in by_id]:
            return named
        ids = sorted(by_id, key=lambda one: by_id[one].floor)
        later = ids[ids.index(scene.id) + 1 :]
        return [by_id[later[0]]] if later else []

    def find_hero(self, hero_id: str | None) -> Hero | None:
        for hero in self.heroes:
            if hero.id == hero_id:
                return hero
        return None

    def find_anyone(self, some_id: str | None) -> Hero | Target | None:
        return self.find_hero(some_id) or self.scene.find_target(some_id)

    def find_item(self, item_id: str | None) -> Whereabouts | None:
        for hero in self.heroes:
            for item in hero.items():
                if item.id == item_id:
                    return _place_on(hero, item)
        for slot, item in enumerate(self.stash):
            if item.id == item_id:
                return Whereabouts(item, "stash", slot)
        for scene in self.scenes:
            for slot, item in enumerate(scene.loot):
                if item.id == item_id:
                    return Whereabouts(item, "loot", slot, scene=scene)
        return None

    # The look-ups below refuse an id that names nothing.

    def hero(self, hero_id: str) -> Hero:
        return _known(self.find_hero(hero_id), hero_id)

    def locate(self, item_id: str) -> Whereabouts:
        return _known(self.find_item(item_id), item_id)

    def target(self, target_id: str, scene_id: str | None = None) -> Target:
        return _known(self.scene_by_id(scene_id).find_target(target_id), target_id)

    def timer(self, timer_id: str, scene_id: str | None = None) -> Timer:
        return _known(self.scene_by_id(scene_id).find_timer(timer_id), timer_id)

    def anyone(self, some_id: str) -> Combatant:
        return _known(self.find_anyone(some_id), some_id)

    def scene_by_id(self, scene_id: str | None) -> Scene:
        """The scene in play if no id is given."""
        wanted = scene_id or self.current
        for scene in self.scenes:
            if scene.id == wanted:
                return scene
        raise Refusal("unknown", id=wanted)

    def loot_table(self, table_id: str) -> LootTable:
        return _known(next((table for table in self.loot_tables if table.id == table_id), None), table_id)


def _place_on(hero: Hero, item: Item) -> Whereabouts:
    for area in SLOT_AREAS:
        for slot, held in enumerate(hero.slots(area)):
            if held is item:
                return Whereabouts(item, area, slot, hero)
    return Whereabouts(item, "absorbed", hero.absorbed.index(item), hero)


def _known(found: T | None, wanted: str) -> T:
    if found is None:
        raise Refusal("unknown", id=wanted)
    return found
