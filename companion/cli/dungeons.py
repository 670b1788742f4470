"""`companion export dungeon` and `companion import dungeon`."""

import json
from pathlib import Path

from companion.cli.run import script_session
from companion.exchange.dungeon_file import DungeonFile, read_dungeon_file, write_dungeon_file
from companion.model.basics.dice import Dice
from companion.model.rules.play import resolve
from companion.model.rules.reuse import AddDungeon
from companion.model.state.campaign import Campaign
from companion.session.dungeons import add_dungeon
from companion.storage.document import read_campaign
from companion.storage.errors import StorageError
from companion.storage.paths import campaign_parts
from companion.text import words


def export_dungeon(path: Path, target: Path, floor: int | None) -> int:
    if target.resolve() in campaign_parts(path.resolve()):
        raise StorageError("is_the_campaign", path=target)
    write_dungeon_file(target, DungeonFile.of(read_campaign(path), path.resolve(), floor))
    return 0


def import_dungeon(source: Path, path: Path | None, as_json: bool) -> int:
    """With no campaign, it only checks the file and lists its scenes."""
    file = read_dungeon_file(source)
    # Tried first, so that a refused import leaves no new campaign behind.
    resolve(Campaign(), AddDungeon(dungeon=file.dungeon), Dice())
    with script_session(path) as session:
        add_dungeon(session, file)
        scenes = session.campaign.scenes[-len(file.dungeon.scenes) :]
    if as_json:
        print(
            json.dumps(
                [scene.model_dump(include={"id", "name", "floor"}) for scene in scenes], ensure_ascii=False
            )
        )
    else:
        print("\n".join(words.floor_title(scene.floor, scene.name) for scene in scenes))
    return 0
