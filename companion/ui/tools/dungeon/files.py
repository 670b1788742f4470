"""Saving floors as a dungeon file, and taking one in."""

from functools import partial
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
from companion.ui.parts.long_work import run_long

# About how many times an export of notes goes through each room, foe and item.
_PASSES_OF_AN_EXPORT = 6


def _dungeon_files() -> str:
    return _("Dungeons") + f" (*{DUNGEON_SUFFIX})"


def save_dungeon(desk: Desk, floor: int | None = None, as_notes: bool = False) -> None:
    title, suffix, kinds = _("Save as a dungeon file"), DUNGEON_SUFFIX, _dungeon_files()
    if as_notes:
        title, suffix, kinds = _("Export as notes"), ".md", "Markdown (*.md)"

    def work() -> None:
        desk.keep_typed()
        file = DungeonFile.of(desk.campaign, desk.session.path, floor)
        parent = QApplication.activeWindow() or desk.shell.dialog_parent()
        path = ask_save(parent, title, file.dungeon.name or _("Dungeon"), suffix, kinds)
        if path is None:
            return
        told = partial(
            tell_saved, desk, _("Saved: {name}").format(name=path.name) + ".", file.without_pictures()
        )
        if as_notes:
            from companion.text.notes_export import export_notes

            things = sum(1 + len(scene.targets) + len(scene.loot) for scene in file.dungeon.scenes)
            run_long(
                desk,
                title,
                _PASSES_OF_AN_EXPORT * things,
                partial(export_notes, path, file),
                lambda _none: told(),
            )
        else:
            write_dungeon_file(path, file)
            told()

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
