"""Which of a campaign's rooms some notes tell of, and what importing them would change."""

from collections import Counter
from collections.abc import Collection, Mapping
from typing import Literal, NamedTuple

from companion.model.basics.values import new_id
from companion.model.rules.merging import MergeDungeon, is_played
from companion.model.state.campaign import Campaign, FloorName, FloorNotes
from companion.model.state.dungeon import Dungeon
from companion.model.state.origin import ROOM_PARTS, TEXTS, RoomPart, digest
from companion.model.state.scene import Scene
from companion.reading.notes.labels import bare

# A `played` room has changed too, and gets only its new texts.
Outcome = Literal["new", "same", "changed", "played"]


class Match(NamedTuple):
    """Of a room or a premise. `key` is what the GM keeps it by, and `edits` would be lost otherwise."""

    key: str
    outcome: Outcome
    edits: tuple[RoomPart, ...] = ()


class Matching:
    """`rooms` has a match for each scene of the `dungeon`, and `premises` for each floor that has one.

    With `into`, the dungeon's one room is that scene of the campaign, whatever their names.
    """

    def __init__(self, campaign: Campaign, dungeon: Dungeon, into: Scene | None = None) -> None:
        self._campaign, self._dungeon = campaign, dungeon
        self._scenes = {dungeon.scenes[0].id: into} if into else _namesakes(campaign, dungeon)
        self._is_renaming = into is not None
        self._ids = {
            room.id: self._scenes[room.id].id if room.id in self._scenes else new_id()
            for room in dungeon.scenes
        }
        self.floors = self._floors()
        self.rooms = [self._match_of(room) for room in dungeon.scenes]
        self.premises = {notes.floor: self._match_of_premise(notes) for notes in dungeon.floor_notes}

    def _floors(self) -> dict[int, int]:
        """The campaign's floor for each of the notes': that of its known rooms, or else a free one."""
        floors: dict[int, int] = {}
        free = self._campaign.first_free_floor()
        for floor in sorted({room.floor for room in self._dungeon.scenes}):
            rooms = (room.id for room in self._dungeon.scenes if room.floor == floor)
            known = Counter(self._scenes[room].floor for room in rooms if room in self._scenes)
            if known and known.most_common()[0][0] not in floors.values():
                floors[floor] = known.most_common()[0][0]
            else:
                floors[floor] = max(free, floor)
                free = floors[floor] + 1
        return floors

    def _placed(self, room: Scene) -> Scene:
        """With the campaign's ids and floor."""
        ways = tuple(self._ids[way] for way in room.ways)
        return room.but(id=self._ids[room.id], floor=self.floors[room.floor], ways=ways)

    def _match_of(self, room: Scene) -> Match:
        scene = self._scenes.get(room.id)
        if scene is None:
            return Match(self._ids[room.id], "new")
        if scene.origin and room.origin and scene.origin.text == room.origin.text:
            return Match(scene.id, "same")
        has_been_played = is_played(self._campaign, scene)
        now, coming = self._campaign.without_the_party(scene).digests(), self._placed(room).digests()
        if now == coming:
            return Match(scene.id, "same")
        # All that is in a room that was made by hand is the GM's own.
        made = (
            scene.origin.made if scene.origin else Scene(id=scene.id, difficulty=scene.difficulty).digests()
        )
        parts = TEXTS if has_been_played else ROOM_PARTS
        edits = tuple(part for part in parts if now[part] not in (made.get(part), coming[part]))
        return Match(scene.id, "played" if has_been_played else "changed", edits)

    def _match_of_premise(self, coming: FloorNotes) -> Match:
        floor = self.floors[coming.floor]
        key, now = (
            f"floor {floor}",
            next((one for one in self._campaign.floor_notes if one.floor == floor), None),
        )
        if now is None:
            return Match(key, "new")
        if digest(coming.text) in (now.imported, digest(now.text)):
            return Match(key, "same")
        return Match(key, "changed", ("notes",) if now.text and now.imported != digest(now.text) else ())

    def command(
        self, kept: Collection[str] = (), corrections: Mapping[str, str] | None = None
    ) -> MergeDungeon:
        """`kept` holds the keys of what the GM would rather leave as it is."""
        dungeon, floors = self._dungeon, self.floors
        left = {match.key for match in self.rooms if match.outcome == "same" or match.key in kept}
        scenes = []
        for scene in map(self._placed, dungeon.scenes):
            # The history stores the command, and need not store what is not imported.
            stub = Scene(id=scene.id, floor=scene.floor, origin=scene.origin, picture=scene.picture)
            scenes.append(stub if scene.id in left else scene)
        premises = []
        for notes in dungeon.floor_notes:
            match, floor = self.premises[notes.floor], floors[notes.floor]
            is_left = match.outcome == "same" or match.key in kept
            text = self._campaign.premise(floor) if is_left else notes.text
            premises.append(FloorNotes(floor=floor, text=text, imported=digest(notes.text)))
        names = (FloorName(floor=floors[one.floor], name=one.name) for one in dungeon.floor_names)
        tables = {table.name for table in self._campaign.loot_tables}
        placed = dungeon.but(
            loot_tables=tuple(table for table in dungeon.loot_tables if table.name not in tables),
            scenes=tuple(scenes),
            floor_notes=tuple(premises),
            floor_names=tuple(one for one in names if not self._campaign.floor_name(one.floor)),
        )
        return MergeDungeon(
            dungeon=placed,
            kept=tuple(sorted(left)),
            corrections=dict(corrections or {}),
            renames=self._is_renaming,
        )


def _name_of(scene: Scene) -> str:
    """In the notes, though the GM may have renamed it since."""
    name = scene.origin.name if scene.origin else scene.name
    return bare(name) or name


def _namesakes(campaign: Campaign, dungeon: Dungeon) -> dict[str, Scene]:
    """The campaign's scenes, by the ids of the dungeon's. Rooms of one name pair up in their order."""
    waiting: dict[str, list[Scene]] = {}
    for scene in _scenes_of_this_dungeon(campaign, dungeon):
        waiting.setdefault(_name_of(scene), []).append(scene)
    found = {}
    for wants_the_same_text in (True, False):
        for room in dungeon.scenes:
            namesakes = waiting.get(_name_of(room), []) if room.id not in found else []
            fitting = [one for one in namesakes if not wants_the_same_text or _has_the_text_of(one, room)]
            if fitting:
                found[room.id] = fitting[0]
                namesakes.remove(fitting[0])
    return found


def _has_the_text_of(scene: Scene, room: Scene) -> bool:
    return bool(scene.origin and room.origin and scene.origin.text == room.origin.text)


def _scenes_of_this_dungeon(campaign: Campaign, dungeon: Dungeon) -> list[Scene]:
    """Many a dungeon has an Entrance, so a floor counts only if more than one name ties it to the notes."""
    rooms = {_name_of(room): room for room in dungeon.scenes}
    floors: dict[int, list[Scene]] = {}
    for scene in campaign.scenes:
        if not campaign.without_the_party(scene).is_blank:
            floors.setdefault(scene.floor, []).append(scene)
    found = []
    for scenes in floors.values():
        named = [scene for scene in scenes if _name_of(scene) in rooms]
        is_of_these_notes = any(
            scene.origin
            and (scene.origin.title == dungeon.name or _has_the_text_of(scene, rooms[_name_of(scene)]))
            for scene in named
        )
        if is_of_these_notes or 2 * len(named) > min(len(scenes), len(rooms)):
            found += named
    return found
