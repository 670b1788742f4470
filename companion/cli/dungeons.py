"""`companion export dungeon` and `companion import dungeon`, for a dungeon file and for notes."""

import json
import os
import sys
from pathlib import Path
from typing import Any

from companion.cli.read import things_of
from companion.cli.run import import_session
from companion.exchange.dungeon_file import DungeonFile, read_dungeon_file, write_dungeon_file
from companion.exchange.library import Library, known_things
from companion.exchange.notes.files import is_notes_file, read_source
from companion.exchange.notes.making import dungeon_of
from companion.exchange.notes.matching import Matching
from companion.model.rules.reuse import AddDungeon
from companion.model.state.campaign import Campaign
from companion.model.state.scene import Scene
from companion.reading.draft import Read
from companion.reading.notes.parts import Guessed, parts_of
from companion.reading.notes.rooms import Room, notes_of
from companion.session.dungeons import bring_in
from companion.storage.document import read_campaign
from companion.text import words
from companion.text.notes import changes_told, pictures_unread
from companion.text.notes_export import export_notes, packs_in
from companion.text.storage import pictures_left_out, scenes_doubled
from companion.ui.parts.pictures.of_notes import pictures_of

_NOTES_SUFFIXES = (".md", ".markdown")


def export_dungeon(path: Path, target: Path, floor: int | None) -> int:
    file = DungeonFile.of(read_campaign(path), path.resolve(), floor)
    if target.suffix.lower() in _NOTES_SUFFIXES:
        export_notes(target, file)
    else:
        write_dungeon_file(target, file)
    if bearers := file.without_pictures():
        print(pictures_left_out(bearers), file=sys.stderr)
    return 0


def import_dungeon(source: Path, path: Path | None, encoding: str | None, as_json: bool) -> int:
    """With no campaign, it only checks the file and lists its scenes."""
    if is_notes_file(source):
        answers = _import_notes(source, path, encoding)
    else:
        answers = _import_dungeon_file(source, path)
    if as_json:
        print(json.dumps(answers, ensure_ascii=False))
    else:
        print("\n".join(words.floor_title(answer["floor"], answer["name"]) for answer in answers))
    return 0


def _import_dungeon_file(source: Path, path: Path | None) -> list[dict[str, Any]]:
    file = read_dungeon_file(source)
    command = AddDungeon(dungeon=file.dungeon)
    with import_session(path, command) as session:
        doubled = file.dungeon.scenes_already_in(session.campaign)
        bring_in(session, command, file.pictures)
        campaign = session.campaign
    if doubled:
        print(scenes_doubled(doubled), file=sys.stderr)
    if bearers := file.without_pictures():
        print(pictures_left_out(bearers), file=sys.stderr)
    added = campaign.scenes[-len(file.dungeon.scenes) :]
    return [_answer(campaign, campaign.without_the_party(scene)) for scene in added]


def _import_notes(file: Path, path: Path | None, encoding: str | None) -> list[dict[str, Any]]:
    source = read_source(file, encoding)
    before = read_campaign(path) if path and os.path.lexists(path) else Campaign()
    parts = parts_of(Guessed.of(source.passages()), before.corrections)
    notes = notes_of(parts, source.name, known_things(Library().things))
    pictures = pictures_of(notes, source)
    dungeon = dungeon_of(notes, pictures.names)
    with import_session(path, Matching(before, dungeon).command()) as session:
        matching = Matching(session.campaign, dungeon)
        bring_in(session, matching.command(), pictures.data)
        campaign = session.campaign
    for told in filter(None, [changes_told(notes, matching), pictures_unread(pictures.unread_names())]):
        print(told, file=sys.stderr)
    scenes = {scene.id: scene for scene in campaign.scenes}
    # With no campaign to make them in, counts that are dice stay dice.
    return [
        _answer(campaign, _with_only_its_own_allies(campaign, scenes[match.key], told_of))
        | ({} if path else _as_read(room))
        for room, told_of, match in zip(notes.rooms, dungeon.scenes, matching.rooms, strict=True)
    ]


def _with_only_its_own_allies(campaign: Campaign, scene: Scene, in_notes: Scene) -> Scene:
    """An import may put the party in a room, and then only the notes tell its allies from the party's."""
    if scene.id != campaign.current:
        return scene
    names = {ally.name for ally in in_notes.allies}
    return scene.but(
        targets=tuple(one for one in scene.targets if not one.is_ally_in_sight or one.name in names)
    )


def _answer(campaign: Campaign, scene: Scene) -> dict[str, Any]:
    prepared = scene.as_prepared()
    names = {one.id: one.name for one in campaign.scenes}
    foes = [Read(pack.opponent, [], len(pack.members)) for pack in packs_in(prepared)]
    loot = [Read(item.as_spec(), [], item.uses) for item in prepared.loot]
    return {
        **scene.model_dump(include={"id", "name", "floor", "difficulty"}),
        "read_aloud": scene.read_aloud,
        "notes": scene.notes,
        "floor_notes": campaign.premise(scene.floor),
        "ways": [names[way] for way in scene.ways if way in names],
        **_contents(foes, loot),
    }


def _as_read(room: Room) -> dict[str, Any]:
    if all(isinstance(thing.read.copies, int) for thing in room.things + room.loot):
        return {}
    return _contents([thing.read for thing in room.things], [thing.read for thing in room.loot])


def _contents(foes: list[Read[Any]], loot: list[Read[Any]]) -> dict[str, Any]:
    return {
        "things": [thing for read in foes for thing in things_of(read)],
        "loot": [item for read in loot for item in things_of(read)],
    }
