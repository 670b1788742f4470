"""Playing what was prepared once more: a scene copied or reset, and a dungeon from elsewhere."""

from companion.model.basics.values import Id, Title
from companion.model.log.table_events import DungeonChanged
from companion.model.rules.actions import reset_actions
from companion.model.rules.dungeon import enter
from companion.model.rules.play import Command, Play, replaced
from companion.model.rules.timers import roll_waiting_timers
from companion.model.state.dungeon import Dungeon
from companion.model.state.scene import Scene


def fresh_copy(play: Play, original: Scene, **changes: object) -> Scene:
    """As it was prepared, with a new id for each thing in it."""
    scene = original.as_prepared().with_ids(lambda thing_id: play.new_id(f"{original.id}/{thing_id}"))
    return scene.but(visited=False, origin=None, **changes)


def add_floors_and_tables(play: Play, dungeon: Dungeon) -> None:
    """The names and premises of its floors, and those of its loot tables that the campaign lacks."""
    campaign = play.campaign
    names = {named.floor: named for named in campaign.floor_names + dungeon.floor_names}
    premises = {notes.floor: notes for notes in campaign.floor_notes + dungeon.floor_notes}
    known = [(table.name, table.rows) for table in campaign.loot_tables]
    tables = [one for one in dungeon.loot_tables if (one.name, one.rows) not in known]
    play.update(
        floor_names=tuple(names.values()),
        floor_notes=tuple(premises.values()),
        loot_tables=(*campaign.loot_tables, *(one.but(id=play.new_id(f"table {one.id}")) for one in tables)),
    )


class CopyScene(Command):
    """The copy comes next in the list, unvisited and as it was prepared."""

    do = "copy_scene"
    scene: Id
    name: Title | None = None

    def apply(self, play: Play) -> None:
        scenes, original = play.campaign.scenes, play.campaign.scene_by_id(self.scene)
        room = play.campaign.without_the_party(original)
        copy = fresh_copy(play, room, id=play.new_id(original.id), **self.given("name"))
        after = scenes.index(original) + 1
        play.update(scenes=(*scenes[:after], copy, *scenes[after:]))
        play.emit(DungeonChanged(change="added", what="scene", name=copy.name))


class ResetScene(Command):
    """Back to how it was prepared. The party keeps what it took, and its advancements."""

    do = "reset_scene"
    scene: Id | None = None

    def apply(self, play: Play) -> None:
        played = play.campaign.scene_by_id(self.scene)
        is_here = played.id == play.campaign.current
        scene = play.campaign.without_the_party(played).as_prepared()
        still_here = {item.id for item in played.loot}
        loot = tuple(
            item if item.id in still_here else item.as_item(play.new_id(item.id)) for item in scene.loot
        )
        if is_here:
            reset_actions(play)
            scene = scene.but(targets=(*scene.targets, *played.allies))
        play.update(scenes=replaced(play.campaign.scenes, scene.but(loot=loot, visited=is_here)))
        play.emit(DungeonChanged(change="reset", what="scene", name=scene.name))
        if is_here:
            roll_waiting_timers(play)


class AddDungeon(Command):
    """Its floors go below the last one that is in use. A party in a blank scene enters its first room."""

    do = "add_dungeon"
    dungeon: Dungeon

    def apply(self, play: Play) -> None:
        campaign, dungeon = play.campaign, self.dungeon
        first = min(dungeon.scenes, key=lambda scene: scene.floor)
        shift = campaign.first_free_floor() - first.floor
        ids = {scene.id: play.new_id(scene.id) for scene in dungeon.scenes}
        scenes = tuple(
            fresh_copy(
                play,
                scene,
                id=ids[scene.id],
                floor=scene.floor + shift,
                ways=tuple(ids[way] for way in scene.ways if way in ids),
            )
            for scene in dungeon.scenes
        )
        floors = {scene.floor for scene in dungeon.scenes}
        names = (one.but(floor=one.floor + shift) for one in dungeon.floor_names if one.floor in floors)
        premises = (one.but(floor=one.floor + shift) for one in dungeon.floor_notes if one.floor in floors)
        play.update(scenes=campaign.scenes + scenes)
        add_floors_and_tables(play, dungeon.but(floor_names=tuple(names), floor_notes=tuple(premises)))
        play.emit(DungeonChanged(change="added", what="dungeon", name=dungeon.name))
        if campaign.scene.without_allies().is_blank:
            enter(play, ids[first.id])
