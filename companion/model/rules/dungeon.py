"""Floors, scenes prepared ahead, their loot, and loot tables."""

from bisect import bisect_left
from itertools import accumulate
from typing import Annotated

from pydantic import Field

from companion.model.basics.dice import DieLabel
from companion.model.basics.refusal import Refusal
from companion.model.basics.values import Difficulty, Floor, Id, Name, Text, Title
from companion.model.log.gear_events import LootFound
from companion.model.log.table_events import DungeonChanged, SceneEntered
from companion.model.rules.actions import reset_actions
from companion.model.rules.giving_conditions import end_conditions
from companion.model.rules.item_use import refill_items
from companion.model.rules.play import Command, Play, replaced, without
from companion.model.rules.rounds import settle_turn
from companion.model.rules.slots import BringsItems, put_in_stash
from companion.model.rules.timers import roll_waiting_timers
from companion.model.state.campaign import FloorName, FloorNotes
from companion.model.state.combatant import Combatant
from companion.model.state.scene import LootRows, LootTable, Scene, Target, Ways

_SCENE_FIELDS = ("name", "floor", "difficulty", "notes", "read_aloud", "ways")


def enter(play: Play, scene_id: str) -> None:
    is_another = scene_id != play.campaign.current
    allies = _leave(play) if is_another else []
    play.update(current=scene_id)
    scene = play.update_scene(visited=True)
    play.emit(SceneEntered(scene=scene, floor=scene.floor))
    roll_waiting_timers(play)
    if allies:
        play.update_scene(targets=(*scene.targets, *allies))
    if is_another:
        _end_what_lasted_a_scene(play, allies)
    settle_turn(play)


def _leave(play: Play) -> list[Target]:
    """Returns the allies, who go with the party."""
    allies, left = play.campaign.scene.allies, play.campaign.scene.without_allies()
    reset_actions(play)
    scenes = without(play.campaign.scenes, left.id) if left.is_blank else replaced(play.campaign.scenes, left)
    play.update(showing=None, scenes=scenes)
    return allies


def _end_what_lasted_a_scene(play: Play, allies: list[Target]) -> None:
    """P8 and L11, for benched heroes too."""
    bearers: list[Combatant] = [*play.campaign.heroes, *allies]
    for bearer in bearers:
        end_conditions(play, bearer.id, [one for one in bearer.conditions if one.ends_with_the_scene])
    for hero in play.campaign.heroes:
        refill_items(play, hero, ("scene",))


class NextFloor(Command):
    do = "next_floor"

    def apply(self, play: Play) -> None:
        left = play.update_scene(round=None)
        scene = Scene(id=play.new_id("next floor"), floor=left.floor + 1, difficulty=left.difficulty)
        play.update(scenes=(*play.campaign.scenes, scene))
        enter(play, scene.id)


class EnterScene(Command):
    """The scene left behind stays as it is, down to whose turn it was."""

    do = "enter_scene"
    scene: Id

    def apply(self, play: Play) -> None:
        enter(play, play.campaign.scene_by_id(self.scene).id)


class AddScene(Command):
    """The floor and difficulty default to those of the scene in play."""

    do = "add_scene"
    id: Id | None = None
    name: Name
    floor: Floor | None = None
    difficulty: Difficulty | None = None
    notes: Text = ""
    read_aloud: Text = ""
    ways: Ways = ()

    def apply(self, play: Play) -> None:
        campaign = play.campaign
        if any(scene.id == self.id for scene in campaign.scenes):
            raise Refusal("duplicate", id=self.id)
        inherited = {"floor": campaign.scene.floor, "difficulty": campaign.scene.difficulty}
        fields = inherited | self.given(*_SCENE_FIELDS)
        play.update(
            scenes=(
                *campaign.scenes,
                Scene.model_validate({"id": self.id or play.new_id(self.name), **fields}),
            )
        )
        play.emit(DungeonChanged(change="added", what="scene", name=self.name))


class EditScene(Command):
    """Changes only the fields given. `position` is the scene's place among all scenes, from 0."""

    do = "edit_scene"
    scene: Id | None = None
    name: Title | None = None
    floor: Floor | None = None
    difficulty: Difficulty | None = None
    notes: Text | None = None
    read_aloud: Text | None = None
    ways: Ways | None = None
    position: Annotated[int, Field(ge=0)] | None = None

    def apply(self, play: Play) -> None:
        for way in self.ways or ():
            play.campaign.scene_by_id(way)
        scene = play.update_scene(self.scene, **self.given(*_SCENE_FIELDS))
        if self.position is not None:
            others = without(play.campaign.scenes, scene.id)
            play.update(scenes=(*others[: self.position], scene, *others[self.position :]))
        play.emit(DungeonChanged(change="edited", what="scene", name=scene.name))


class RemoveScene(Command):
    do = "remove_scene"
    scene: Id

    def apply(self, play: Play) -> None:
        scene = play.campaign.scene_by_id(self.scene)
        if scene.id == play.campaign.current:
            raise Refusal("scene_in_play")
        play.update(scenes=without(play.campaign.scenes, self.scene))
        play.emit(DungeonChanged(change="removed", what="scene", name=scene.name))


class NameFloor(Command):
    do = "name_floor"
    floor: Floor
    name: Title

    def apply(self, play: Play) -> None:
        names = [named for named in play.campaign.floor_names if named.floor != self.floor]
        if self.name:
            names.append(FloorName(floor=self.floor, name=self.name))
        play.update(floor_names=tuple(names))
        play.emit(DungeonChanged(change="edited", what="floor", name=self.name))


class SetPremise(Command):
    """The secrets that all the rooms of a floor share."""

    do = "set_premise"
    floor: Floor
    text: Text

    def apply(self, play: Play) -> None:
        premises = {notes.floor: notes for notes in play.campaign.floor_notes}
        premises[self.floor] = premises.get(self.floor, FloorNotes(floor=self.floor, text="")).but(
            text=self.text
        )
        play.update(floor_notes=tuple(notes for notes in premises.values() if notes.text or notes.imported))
        play.emit(DungeonChanged(change="edited", what="floor", name=play.campaign.floor_name(self.floor)))


class RevealLoot(BringsItems):
    """Move a scene's hidden loot to the stash: all, or one `item`."""

    do = "reveal_loot"
    scene: Id | None = None
    item: Id | None = None

    def apply(self, play: Play) -> None:
        scene = play.campaign.scene_by_id(self.scene)
        found = [item for item in scene.loot if self.item in (None, item.id)]
        if not found:
            raise Refusal("no_loot")
        play.update_scene(scene.id, loot=without(scene.loot, self.item) if self.item else ())
        put_in_stash(play, *found, join=self.join)
        play.emit(LootFound.of(found))


class SetLootTable(Command):
    """Add a table, or replace the one with this id."""

    do = "set_loot_table"
    id: Id | None = None
    name: Name
    rows: LootRows = ()

    def apply(self, play: Play) -> None:
        table = LootTable(id=self.id or play.new_id(self.name), name=self.name, rows=self.rows)
        tables = play.campaign.loot_tables
        known = any(other.id == table.id for other in tables)
        play.update(loot_tables=replaced(tables, table) if known else (*tables, table))
        play.emit(DungeonChanged(change="edited" if known else "added", what="loot_table", name=self.name))


class RemoveLootTable(Command):
    do = "remove_loot_table"
    table: Id

    def apply(self, play: Play) -> None:
        table = play.campaign.loot_table(self.table)
        play.update(loot_tables=without(play.campaign.loot_tables, table.id))
        play.emit(DungeonChanged(change="removed", what="loot_table", name=table.name))


class RollLoot(BringsItems):
    """Each roll is one die with as many sides as the table's weights add up to."""

    do = "roll_loot"
    table: Id
    times: Annotated[int, Field(ge=1, le=100)] = 1

    def apply(self, play: Play) -> None:
        rows = play.campaign.loot_table(self.table).rows
        if not rows:
            raise Refusal("no_loot")
        bounds = list(accumulate(row.weight for row in rows))
        faces = [play.dice.roll(bounds[-1], DieLabel(roller="program")) for _ in range(self.times)]
        found = [rows[bisect_left(bounds, face)].item for face in faces]
        items = [spec.as_item(play.new_id(spec.name)) for spec in found]
        put_in_stash(play, *items, join=self.join)
        play.emit(LootFound.of(items))
