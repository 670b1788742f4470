"""One hero in a file of their own, to take home and bring back."""

from pathlib import Path

from companion.model.basics.refusal import Refusal, refusing_invalid
from companion.model.rules.hero_return import HeroFile
from companion.model.state.campaign import Campaign
from companion.storage.errors import StorageError
from companion.storage.formats import Format, only_new_fields
from companion.storage.outputs import write_output

HERO_FORMAT = Format("companion-hero", (only_new_fields, only_new_fields))


def read_hero_file(path: Path) -> HeroFile:
    file = HERO_FORMAT.read(path).part("sheet", HeroFile)
    try:
        with refusing_invalid():
            Campaign(heroes=(file.hero,))  # Only a campaign checks that no id is used twice.
    except Refusal as refusal:
        raise StorageError("wrong_value", path=path, **refusal.params) from None
    return file


def write_hero_file(path: Path, file: HeroFile) -> None:
    write_output(path, HERO_FORMAT.dump(path, sheet=file), "hero")
