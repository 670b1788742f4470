"""Saving floors as a dungeon file, and taking one in."""

from pathlib import Path

from PySide6.QtWidgets import QApplication

from companion.exchange.dungeon_file import DungeonFile, read_dungeon_file, write_dungeon_file
from companion.model.rules.reuse import AddDungeon
from companion.session.dungeons import bring_in
from companion.text.language import _, ngettext
from companion.text.storage import pictures_left_out, scenes_doubled
from companion.ui.desk.desk import Desk
from companion.ui.desk.shell import Campaigns
from companion.ui.kit.bubble import WayOut
from companion.ui.parts.files import DUNGEON_SUFFIX, ask_open, ask_save, tell_saved


def _dungeon_files() -> str:
    return _("Dungeons") + f" (*{DUNGEON_SUFFIX})"


def save_dungeon(desk: Desk, floor: int | None = None) -> None:
    def work() -> None:
        desk.keep_typed()
        file = DungeonFile.of(desk.campaign, desk.session.path, floor)
        title, kinds = _("Save as a dungeon file"), _dungeon_files()
        if path := ask_save(
            QApplication.activeWindow() or desk.shell.dialog_parent(),
            title,
            file.dungeon.name or _("Dungeon"),
            DUNGEON_SUFFIX,
            kinds,
        ):
            write_dungeon_file(path, file)
            tell_saved(desk, _("Saved: {name}").format(name=path.name) + ".", file.without_pictures())

    desk.attempt(work)


def take_dungeon(desk: Desk, campaigns: Campaigns, path: Path | None) -> None:
    """Into the open campaign. With none open, or if the GM would rather, a new party begins in it."""
    path = path or ask_open(desk.shell.dialog_parent(), _("Add a dungeon"), _dungeon_files())

    def work() -> None:
        assert path
        file = read_dungeon_file(path)
        if desk.shell.is_welcoming:
            desk.tools.ask_new_party(campaigns, file)
            return
        doubled = file.dungeon.scenes_already_in(desk.campaign)
        bring_in(desk.session, AddDungeon(dungeon=file.dungeon), file.pictures)
        desk.shell.redraw()  # It may have brought a picture that was missing.
        count, added = len(file.dungeon.scenes), desk.campaign

        def take_out() -> None:
            if desk.campaign is added:
                desk.attempt(desk.session.undo)

        def rather_anew() -> None:
            take_out()
            desk.tools.ask_new_party(campaigns, file)

        told = ngettext(
            "{n} room is added, from floor {floor}.", "{n} rooms are added, from floor {floor}.", count
        )
        floor = min(scene.floor for scene in added.scenes[-count:])
        ways = [
            WayOut(_("Dungeon"), desk.tools.open_dungeon),
            WayOut(_("A new party in it instead"), rather_anew),
        ]
        told = told.format(n=count, floor=floor)
        if bearers := file.without_pictures():
            told += " " + pictures_left_out(bearers)
        if doubled:
            told += " " + scenes_doubled(doubled)
            ways.append(WayOut(_("Undo"), take_out))
        desk.say(told, ways, "notice")

    if path:
        desk.note_place(None)
        desk.attempt(work)
