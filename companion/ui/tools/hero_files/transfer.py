"""Saving a hero file, and opening one: as a player's sheet, or as the GM's list of differences."""

from functools import partial
from pathlib import Path

from companion.exchange.hero_file import read_hero_file, write_hero_file
from companion.model.rules.hero_return import HeroFile
from companion.text.language import _
from companion.ui.desk.desk import Desk
from companion.ui.parts.files import HERO_SUFFIX, ask_open, ask_save
from companion.ui.tools.hero_files.home import HomeSheet
from companion.ui.tools.hero_files.returning import ReturnDialog


def _kinds() -> str:
    return _("Hero files") + f" (*{HERO_SUFFIX})"


def export_hero(desk: Desk, hero_id: str) -> None:
    hero = desk.campaign.hero(hero_id)
    path = ask_save(
        desk.shell.dialog_parent(), _("Save a hero file…").rstrip("…"), hero.name, HERO_SUFFIX, _kinds()
    )
    if path and desk.attempt(partial(write_hero_file, path, HeroFile.of(hero))):
        desk.say(_("Saved: {name}").format(name=path.name), look="notice")


def open_hero_file(desk: Desk, path: Path | None = None) -> None:
    """With no campaign open, this is a player's copy."""

    if path := path or ask_open(
        desk.shell.dialog_parent(), _("Open a hero file…").rstrip("…"), f"{_kinds()};;*"
    ):
        kind = HomeSheet if desk.shell.is_welcoming else ReturnDialog
        desk.attempt(lambda: kind(desk, path, read_hero_file(path)).present())
