"""Playing what was prepared once more: a scene copied or reset, and a dungeon from elsewhere."""

from companion.model.basics.values import Id, Title
from companion.model.log.table_events import DungeonChanged
from companion.model.rules.actions import reset_actions
from companion.model.rules.dungeon import enter
from companion.model.rules.play import Command, Play, replaced
from companion.model.rules.timers import roll_waiting_timers
from companion.model.state.campaign import FloorName
from companion.model.state.dungeon import Dungeon
from companion.model.state.scene import Scene, Target, Timer


def _fresh_copy(play: Play, original: Scene, **changes: object) -> Scene:
    """As it was prepared, with a new id for each thing in it."""

    def id_of_copy(thing_id: str) -> str:
        return play.new_id(f"{original.id}/{thing_id}")

    scene = original.as_prepared()
    copies: dict[str | None, Target] = {one.id: one.but(id=id_of_copy(one.id)) for one in scene.targets}

    def copy_of(timer: Timer) -> Timer:
        end = copies.get(timer.ends_with)
        return timer.but(id=id_of_copy(timer.id), ends_with=end.id if end else None)

    return scene.but(
        targets=tuple(copies.values()),
        timers=tuple(map(copy_of, scene.timers)),
        loot=tuple(item.as_item(id_of_copy(item.id)) for item in scene.loot),
        visited=False,
        **changes,
    )


class CopyScene(Command):
    """The copy comes next in the list, unvisited and as it was prepared."""

    do = "copy_scene"
    scene: Id
    name: Title | None = None

    def apply(self, play: Play) -> None:
        scenes, original = play.campaign.scenes, play.campaign.scene_by_id(self.scene)
        room = play.campaign.without_the_party(original)
        copy = _fresh_copy(play, room, id=play.new_id(original.id), **self.given("name"))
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
        in_use = [
            scene.floor for scene in map(campaign.without_the_party, campaign.scenes) if not scene.is_blank
        ]
        first = min(dungeon.scenes, key=lambda scene: scene.floor)
        shift = max([0, *in_use, *campaign.beaten_floors]) + 1 - first.floor
        ids = {scene.id: play.new_id(scene.id) for scene in dungeon.scenes}
        scenes = tuple(
            _fresh_copy(
                play,
                scene,
                id=ids[scene.id],
                floor=scene.floor + shift,
                ways=tuple(ids[way] for way in scene.ways if way in ids),
            )
            for scene in dungeon.scenes
        )
        floors = {scene.floor for scene in dungeon.scenes}
        names = {named.floor: named.name for named in campaign.floor_names}
        names |= {named.floor + shift: named.name for named in dungeon.floor_names if named.floor in floors}
        known = [(table.name, table.rows) for table in campaign.loot_tables]
        tables = (
            one.but(id=play.new_id(f"table {one.id}"))
            for one in dungeon.loot_tables
            if (one.name, one.rows) not in known
        )
        play.update(
            scenes=campaign.scenes + scenes,
            floor_names=tuple(FloorName(floor=floor, name=name) for floor, name in names.items()),
            loot_tables=(*campaign.loot_tables, *tables),
        )
        play.emit(DungeonChanged(change="added", what="dungeon", name=dungeon.name))
        if campaign.scene.without_allies().is_blank:
            enter(play, ids[first.id])
