"""Prepared floors, apart from any party."""

from typing import Annotated, Self

from pydantic import Field

from companion.model.basics.refusal import Refusal
from companion.model.basics.values import MAX_FLOOR, MAX_LIST, MAX_SCENES, Frozen, Title, sparse
from companion.model.state.campaign import Campaign, FloorName, FloorNotes
from companion.model.state.scene import LootTable, Scene


class Dungeon(Frozen):
    name: Title = ""
    scenes: Annotated[tuple[Scene, ...], Field(min_length=1, max_length=MAX_SCENES)]
    floor_names: Annotated[tuple[FloorName, ...], Field(max_length=MAX_FLOOR)] = ()
    loot_tables: Annotated[tuple[LootTable, ...], Field(max_length=MAX_LIST)] = ()
    floor_notes: Annotated[tuple[FloorNotes, ...], Field(max_length=MAX_FLOOR)] = sparse(())

    @classmethod
    def of(cls, campaign: Campaign, floor: int | None = None) -> Self:
        """One floor or all, as they were before anybody played them."""
        rooms = map(campaign.without_the_party, campaign.scenes)
        chosen = (scene.as_prepared() for scene in rooms if floor in (None, scene.floor))
        scenes = tuple(scene.but(visited=False, origin=None) for scene in chosen if not scene.is_blank)
        if not scenes:
            raise Refusal("nothing_prepared")
        floors = {scene.floor for scene in scenes}
        premises = (notes for notes in campaign.floor_notes if notes.floor in floors and notes.text)
        return cls(
            name=(campaign.floor_name(floor) if floor else "") or campaign.name,
            scenes=scenes,
            floor_names=tuple(named for named in campaign.floor_names if named.floor in floors),
            loot_tables=campaign.loot_tables,
            floor_notes=tuple(notes.but(imported=None) for notes in premises),
        )

    def pictures(self) -> set[str]:
        return {name for scene in self.scenes for name in scene.pictures()}

    def scenes_already_in(self, campaign: Campaign) -> list[Scene]:
        """The campaign's scenes that look like copies of this dungeon's, even after play or an edit."""
        marks = {mark for scene in self.scenes for mark in _marks(scene)}
        return [scene for scene in campaign.scenes if marks.intersection(_marks(scene))]


def _marks(scene: Scene) -> list[tuple[str, object]]:
    """Its name with each thing that it holds. A name alone is too little: many a dungeon has an Entrance."""
    setup = scene.prepared or scene
    foes, loot = tuple(one.name for one in setup.targets), tuple(one.name for one in setup.loot)
    held = [part for part in (scene.read_aloud, scene.notes, scene.picture, foes, loot) if part]
    if scene.name and not held:
        return [(scene.name, None)]
    return [(scene.name, part) for part in held]
