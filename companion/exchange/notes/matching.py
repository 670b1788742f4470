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

    With `into`, the dungeon's one room is that scene of the campaign, whatever their names. What the room
    does not tell of stays as the scene has it.
    """

    def __init__(self, campaign: Campaign, dungeon: Dungeon, into: Scene | None = None) -> None:
        self._campaign, self._dungeon = campaign, dungeon
        self._scenes = {dungeon.scenes[0].id: into} if into else _namesakes(campaign, dungeon)
        self._is_pasted = into is not None
        self._ids = {
            room.id: self._scenes[room.id].id if room.id in self._scenes else new_id()
            for room in dungeon.scenes
        }
        # The scenes that other notes, such as an export, tell of just as they are. Each keeps its own origin.
        self._exported: set[str] = set()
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
            known.update(self._floors_named_as(floor) if self._scenes and not known else ())
            if known and known.most_common()[0][0] not in floors.values():
                floors[floor] = known.most_common()[0][0]
            else:
                floors[floor] = max(free, floor)
                free = floors[floor] + 1
        return floors

    def _floors_named_as(self, floor: int) -> list[int]:
        names = {one.name for one in self._dungeon.floor_names if one.floor == floor}
        return [one.floor for one in self._campaign.floor_names if one.name in names]

    def _placed(self, room: Scene) -> Scene:
        """With the campaign's ids and floor."""
        ways = tuple(self._ids[way] for way in room.ways)
        room = room.but(id=self._ids[room.id], floor=self.floors[room.floor], ways=ways)
        if not self._is_pasted:
            return room
        scene = self._campaign.without_the_party(self._campaign.scene_by_id(room.id)).as_prepared()
        if not (room.targets or room.timers):
            room = room.but(targets=scene.targets, timers=scene.timers)
        return room.but(
            read_aloud=room.read_aloud or scene.read_aloud,
            notes=room.notes or scene.notes,
            loot=room.loot or scene.loot,
            ways=scene.ways,
        )

    def _match_of(self, room: Scene) -> Match:
        scene = self._scenes.get(room.id)
        if scene is None:
            return Match(self._ids[room.id], "new")
        if scene.origin and room.origin and scene.origin.text == room.origin.text:
            return Match(scene.id, "same")
        has_been_played = is_played(self._campaign, scene, self._is_pasted)
        now, coming = self._campaign.without_the_party(scene).digests(), self._placed(room).digests()
        if now == coming and not self._is_pasted:
            self._exported.add(scene.id)
            return Match(scene.id, "same")
        # All that is in a room that was made by hand is the GM's own, and so is all that a paste replaces.
        blank = Scene(id=scene.id, difficulty=scene.difficulty)
        made = scene.origin.made if scene.origin and not self._is_pasted else blank.digests()
        parts = TEXTS if has_been_played else ROOM_PARTS
        # An ally of the room's own counts as the party's once the party is there, and that is no edit.
        with_allies = scene.digests()
        edits = tuple(
            part
            for part in parts
            if now[part] not in (made.get(part), coming[part]) and with_allies[part] != made.get(part)
        )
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
            origin = None if scene.id in self._exported else scene.origin
            stub = Scene(id=scene.id, floor=scene.floor, origin=origin, picture=scene.picture)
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
            pasted=self._is_pasted,
        )


def _names_of(scene: Scene) -> set[str]:
    """Its own, and that in its notes, since the GM may have renamed it."""
    names = [scene.name, scene.origin.name] if scene.origin else [scene.name]
    return {bare(name) or name for name in names}


def _namesakes(campaign: Campaign, dungeon: Dungeon) -> dict[str, Scene]:
    """The campaign's scenes, by the ids of the dungeon's. Rooms of one name pair up in their order.

    The surest pairs are made first: by name and text, then by name, then by the text of a renamed room.
    """
    scenes = _scenes_of_this_dungeon(campaign, dungeon)
    found: dict[str, Scene] = {}
    for marks_of in (_names_with_text, _names_of, _title_with_text):
        taken = {scene.id for scene in found.values()}
        waiting: dict[str, list[Scene]] = {}
        for scene in scenes:
            for mark in marks_of(scene):
                waiting.setdefault(mark, []).append(scene)
        for room in dungeon.scenes:
            fitting = (one for mark in marks_of(room) for one in waiting.get(mark, ()) if one.id not in taken)
            if room.id not in found and (first := next(fitting, None)):
                found[room.id] = first
                taken.add(first.id)
    return found


def _names_with_text(scene: Scene) -> set[str]:
    return {f"{name} {scene.origin.text}" for name in _names_of(scene) if scene.origin}


def _title_with_text(scene: Scene) -> set[str]:
    """Rooms with no text of their own are all alike."""
    has_text = bool(scene.notes or scene.read_aloud or scene.targets or scene.loot)
    return {f"{scene.origin.title} {scene.origin.text}"} if scene.origin and has_text else set()


def _scenes_of_this_dungeon(campaign: Campaign, dungeon: Dungeon) -> list[Scene]:
    """Many a dungeon has an Entrance, so a floor counts only if more than one name ties it to the notes."""
    names = {name for room in dungeon.scenes for name in _names_of(room)}
    texts = {mark for room in dungeon.scenes for mark in _names_with_text(room)}
    floors: dict[int, list[Scene]] = {}
    for scene in campaign.scenes:
        if not campaign.without_the_party(scene).is_blank:
            floors.setdefault(scene.floor, []).append(scene)
    found = []
    for scenes in floors.values():
        named = sum(bool(_names_of(scene) & names) for scene in scenes)
        has_the_title = any(scene.origin and scene.origin.title == dungeon.name for scene in scenes)
        has_a_text = any(_names_with_text(scene) & texts for scene in scenes)
        if (
            (has_the_title and dungeon.name)
            or has_a_text
            or 2 * named > min(len(scenes), len(dungeon.scenes))
        ):
            found += scenes
    return found
