"""Notes that come into a campaign, for the first time or once more."""

from companion.model.basics.values import Id
from companion.model.log.table_events import DungeonChanged
from companion.model.rules.actions import reset_actions
from companion.model.rules.dungeon import enter
from companion.model.rules.play import Command, Play
from companion.model.rules.reuse import add_floors_and_tables, fresh_copy
from companion.model.rules.timers import roll_waiting_timers
from companion.model.state.campaign import Campaign, Corrections
from companion.model.state.dungeon import Dungeon
from companion.model.state.origin import ROOM_PARTS, TEXTS, RoomPart
from companion.model.state.scene import Scene


def is_played(campaign: Campaign, scene: Scene, is_pasted: bool = False) -> bool:
    """A visit alone is no play if an import put the party there, or if the GM is filling that very room."""
    has_moved = not is_pasted and sum(one.visited for one in campaign.scenes) > 1
    return bool(scene.prepared or scene.round or (scene.visited and has_moved))


class MergeDungeon(Command):
    """A scene with the id of one of the campaign's replaces it, or gives it its texts if that was played.

    Those that are `kept` stay as they are. Any other scene is new, and follows the one before it.
    A replaced scene keeps its floor, its pictures and a name that the GM gave it. One that was `pasted` into
    a room's page gives that its name.
    A party in a blank scene enters the first room.
    """

    do = "merge_dungeon"
    dungeon: Dungeon
    kept: tuple[Id, ...] = ()
    corrections: Corrections = {}  # noqa: RUF012 (Each command gets a copy.)
    pasted: bool = False

    def apply(self, play: Play) -> None:
        campaign, scenes = play.campaign, list(play.campaign.scenes)
        known = {scene.id: scene for scene in scenes}
        last: Scene | None = None
        for room in self.dungeon.scenes:
            if room.id in known:
                merged = self._merged(play, known[room.id], room)
                scenes[_place_of(room, scenes)] = merged
            else:
                merged = _remembering(fresh_copy(play, room), room, ROOM_PARTS)
                scenes.insert(_place_for(room, last, scenes), merged)
            last = merged
        corrections = campaign.corrections | self.corrections
        play.update(
            scenes=tuple(scenes), corrections={key: role for key, role in corrections.items() if role}
        )
        add_floors_and_tables(play, self.dungeon)
        is_all_new = known.keys().isdisjoint(room.id for room in self.dungeon.scenes)
        play.emit(
            DungeonChanged(change="added" if is_all_new else "edited", what="dungeon", name=self.dungeon.name)
        )
        if play.campaign.scene.without_allies().is_blank:
            enter(play, self.dungeon.scenes[0].id)
        elif play.campaign.scene.timers != campaign.scene.timers:
            roll_waiting_timers(play)

    def _merged(self, play: Play, scene: Scene, room: Scene) -> Scene:
        scene = scene.but(picture=scene.picture or room.picture)
        has_the_notes_name = bool(scene.origin and scene.origin.name == scene.name)
        if room.origin and (has_the_notes_name or (self.pasted and scene.id not in self.kept)):
            scene = scene.but(name=room.origin.name)
        if scene.id in self.kept:
            return _remembering(scene, room, ())
        if is_played(play.campaign, scene, self.pasted):
            return _remembering(scene.but(read_aloud=room.read_aloud, notes=room.notes), room, TEXTS)
        pictures = {target.name: target.picture for target in scene.targets}
        new = fresh_copy(play, room, name=scene.name, floor=scene.floor, picture=scene.picture)
        targets = tuple(one.but(picture=pictures.get(one.name) or one.picture) for one in new.targets)
        new = _remembering(new.but(targets=targets, visited=scene.visited), room, ROOM_PARTS)
        if scene.id != play.campaign.current:
            return new
        reset_actions(play)
        # The room's own ally has joined the party by now, and does not come a second time.
        joined = {ally.name for ally in scene.allies}
        others = (one for one in targets if not (one.is_ally_in_sight and one.name in joined))
        return new.but(targets=(*others, *scene.allies))


def _remembering(scene: Scene, room: Scene, imported: tuple[RoomPart, ...]) -> Scene:
    """With the origin of the `room`, of which it now has the `imported` parts."""
    if room.origin is None:
        return scene
    digests = scene.digests() if imported else {}
    made = (scene.origin.made if scene.origin else {}) | {part: digests[part] for part in imported}
    return scene.but(origin=room.origin.but(made=made))


def _place_of(room: Scene, scenes: list[Scene]) -> int:
    return [scene.id for scene in scenes].index(room.id)


def _place_for(room: Scene, last: Scene | None, scenes: list[Scene]) -> int:
    if last and last.floor == room.floor:
        return _place_of(last, scenes) + 1
    on_its_floor = (place for place, one in enumerate(scenes) if one.floor == room.floor and not one.is_blank)
    return next(on_its_floor, len(scenes))
