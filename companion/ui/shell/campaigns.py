"""Opens, leaves and looks after the campaign on the desk, so that no way out loses anything."""

import textwrap
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Protocol

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QWidget

from companion.model.basics.values import new_id
from companion.model.log.event import Restored
from companion.model.rules.journal import MAX_NOTE, Note
from companion.model.state.campaign import Campaign
from companion.resources import resource
from companion.session.saving import SavedBehind
from companion.session.session import Session
from companion.storage.backups import Backup
from companion.storage.campaign_file import CampaignFile
from companion.storage.document import read_campaign
from companion.storage.errors import StorageError
from companion.storage.paths import free_campaign_path, pictures_dir
from companion.storage.rescue import Rescue, waiting_rescues
from companion.text.language import _, language
from companion.text.storage import backup_time, explain_notice, explain_storage, moment
from companion.ui.desk.desk import Desk
from companion.ui.desk.tools import Tools
from companion.ui.kit.banner import Banner
from companion.ui.kit.bubble import Place, WayOut
from companion.ui.kit.dialog import dialogs_of
from companion.ui.parts.files import (
    DUNGEON_SUFFIX,
    HERO_SUFFIX,
    Opening,
    ask_open,
    ask_save,
    copy_name,
    how_to_open,
    tell_saved,
)

_MOST_RESCUES_OFFERED = 3
_OF_TWO_VERSIONS = ("other_version", "older_than_log")


def sample_campaign() -> Campaign:
    return read_campaign(resource("sample", f"{language()}.json")).but(id=new_id())


def _campaign_files() -> str:
    return _("Campaigns") + " (*.json)"


class CampaignWindow(Protocol):
    """What `CampaignFiles` needs of the window."""

    banner: Banner
    has_started: bool

    def take(self, session: Session | None, keep_notices: bool = False) -> None: ...

    def show_saving(self) -> None: ...

    def save_settings(self) -> None: ...

    def settle_dialogs(self, quitting: bool = False) -> bool: ...

    def unkept_texts(self) -> list[str]: ...

    def centralWidget(self) -> QWidget | None: ...


class CampaignFiles(QObject):
    _save_attempted = Signal()

    def __init__(self, desk: Desk, tools: Tools, window: CampaignWindow) -> None:
        super().__init__(desk)
        self._desk, self._tools, self._window = desk, tools, window
        self._may_lose = self._was_overwritten = False
        self._save_attempted.connect(self._show_saving)

    def _after_drawing(self, work: Callable[[], None]) -> None:
        # With no delay at all Qt would post it ahead of the painting.
        QTimer.singleShot(1, self, work)

    # Opening

    def open_at_start(self, path: Path | None, demo: bool) -> None:
        if path:
            self.open_any(path)
        elif demo:
            self.open_sample()
        elif recent := self._desk.settings.recent_paths():
            self.open(recent[0])
        if self._window.centralWidget() is None:
            self._window.take(None, keep_notices=True)
        self._offer_rescues()

    def _offer_rescues(self) -> None:
        text = _("Play in “{name}” could not be saved to its file. A rescue copy from {time} has it.")
        for rescue in waiting_rescues()[:_MOST_RESCUES_OFFERED]:
            ways = [
                WayOut(_("Go on from the copy"), partial(self._reopen, rescue.origin, rescue.take_up)),
                WayOut(_("Move it to “Deleted”"), partial(self._put_away, rescue)),
            ]
            said = text.format(name=rescue.path.stem, time=moment(rescue.time))
            self._window.banner.announce(f"rescue:{rescue.path.parent.name}", said, ways)

    def _put_away(self, rescue: Rescue) -> None:
        from companion.storage import catalogue

        if self._desk.attempt(lambda: catalogue.delete(rescue.path)):
            rescue.remove()
            self._window.banner.withdraw(f"rescue:{rescue.path.parent.name}")

    def open_any(self, path: Path) -> None:
        """A file was dropped, chosen or given at start."""
        openers: dict[Opening, Callable[[Path], object]] = {
            "hero": self._tools.open_hero_file,
            "dungeon": partial(self._tools.take_dungeon, self),
            "notes": self._tools.import_notes,
            "spreadsheet": self._tools.import_spreadsheet,
            "unknown": self._tell_of_strange_file,
        }
        opening = how_to_open(path)
        if opening == "campaign":
            self.open(path)
        else:
            # At start the window is not up yet, and a dialog must come above it.
            QTimer.singleShot(0, self, partial(openers[opening], path))

    def _tell_of_strange_file(self, path: Path) -> None:
        text = _(
            "“{name}” is not a campaign, a hero, a dungeon, notes or a spreadsheet, so it can't be opened."
        )
        self._window.banner.announce("unopened", text.format(name=path.name), [], "bad")

    def open(self, path: Path) -> None:
        if path.resolve() != self._desk.session.path:
            # Loading the library for locks would hold up the first frame.
            self._switch(partial(CampaignFile.open, path, locks_later=not self._window.has_started))

    def take_lock(self) -> None:
        """Of two programs that were started at the same moment, one must give the campaign up."""
        try:
            if file := self._desk.session.saving.file:
                file.take_lock()
        except StorageError as error:
            self._close()
            self._window.take(None)
            self._tell_unopened(error)

    def create(self, campaign: Campaign, pictures: Mapping[str, bytes] | None = None) -> None:
        def new_file() -> CampaignFile:
            path = free_campaign_path(campaign.name)
            return CampaignFile.create(path, campaign, pictures=pictures)

        self._switch(new_file)

    def open_sample(self) -> None:
        self.create(sample_campaign())

    def restore(self, path: Path, backup: Backup) -> None:
        self._reopen(path, partial(CampaignFile.restore, path, backup))

    def _reopen(self, path: Path, get_file: Callable[[], CampaignFile]) -> None:
        """For a file that may be the open one, which must let go of its lock first."""
        is_open = path.resolve() == self._desk.session.path
        if is_open and not self.leave(then=partial(self._reopen, path, get_file)):
            return
        if not self._switch(get_file) and is_open:
            self._window.take(None, keep_notices=True)

    def _switch(self, get_file: Callable[[], CampaignFile]) -> bool:
        """If the other campaign can't be had, play goes on in this one."""
        if not self._is_safe_to_leave(then=partial(self._switch, get_file)):
            return False
        try:
            file = get_file()
        except StorageError as error:
            self._tell_unopened(error)
            return False
        self._close()
        session = Session(file.campaign, SavedBehind(file, self._save_attempted.emit, self._after_drawing))
        for notice in file.notices:
            if notice.code == "restored":
                # The log goes on from the abandoned game, so it must say where that ends.
                made = backup_time(notice.params["backup"])
                session.mark(Restored(time=made, last_entry=notice.params["last_entry"]))
        self._window.take(session)
        self._remember()
        self._show_saving()
        self._offer_rescues()
        return True

    def _remember(self) -> None:
        if path := self._desk.session.path:
            self._desk.settings.remember(path)
            self._desk.save_settings_soon()

    def _tell_unopened(self, error: StorageError) -> None:
        path, backup = error.params["path"], error.params.get("backup")
        ways = []
        if backup and (error.is_damage or error.code == "missing"):
            text = _("Restore the backup from {time}").format(time=backup_time(backup))
            ways = [
                WayOut(text, partial(self.restore, path, backup)),
                WayOut(_("Backups…"), partial(self.show_backups, path)),
            ]
        if error.code == "missing" and not backup:
            # It may be on a stick that is not plugged in today.
            ways = [
                WayOut(_("Try again"), partial(self.open, path)),
                WayOut(_("Take it off the list"), partial(self._forget, path)),
            ]
        shown = StorageError(error.code, **{**error.params, "backup": None})
        self._window.banner.announce("unopened", explain_storage(shown), ways, "bad")

    def _forget(self, path: Path) -> None:
        self._desk.settings.forget(path)
        self._desk.save_settings_soon()
        self._window.banner.withdraw("unopened")

    # Leaving

    def leave(self, then: Callable[[], object]) -> bool:
        """Close the campaign. If it can't be saved, ask what to do, and call `then` once that is settled."""
        if not self._is_safe_to_leave(then):
            return False
        self._close()
        return True

    def _close(self) -> None:
        self._may_lose = False
        self._desk.closing.emit()
        self._desk.session.close()

    def _is_safe_to_leave(self, then: Callable[[], object]) -> bool:
        self._desk.keep_typed()
        if not self._window.settle_dialogs():
            return False
        if self._desk.rolls.is_any_half_done:
            self._ask_about_roll(then)
            return False
        if self._desk.foes.faces:
            self._ask_about_foes_faces(then)
            return False
        error = None if self._may_lose else self._desk.session.flush()
        if error:

            def lose() -> None:
                self._may_lose = True
                then()
                self._may_lose = False

            is_rescued = bool(self._desk.session.saving.rescue)
            offered = _("A rescue copy is kept in the data folder, and will be offered at the next start.")
            cause = f"{explain_storage(error)} {offered if is_rescued else ''}".strip()
            self._tools.ask_about_unsaved(cause, partial(self.save_elsewhere, then), lose, is_rescued)
        return error is None

    def _ask_about_roll(self, then: Callable[[], object]) -> None:
        desk = self._desk

        def go_on_after(answer: Callable[[], None]) -> None:
            if desk.attempt(answer):
                then()

        ways = [
            WayOut(_("Let the program roll it"), partial(go_on_after, desk.table.finish_all)),
            WayOut(_("Cancel that roll"), partial(go_on_after, desk.table.cancel_all)),
        ]
        self._ask(_("A roll is not finished. What should be done with it before you leave?"), ways)

    def _ask_about_foes_faces(self, then: Callable[[], object]) -> None:
        desk = self._desk

        def leave() -> None:
            desk.foes.type_faces([])
            then()

        ways = [
            WayOut(_("Back to the foes' turn"), partial(desk.shell.open_drawer, "foes")),
            WayOut(_("Leave without them"), leave),
        ]
        self._ask(_("Faces are typed for the foes' turn, and it is not applied yet."), ways)

    def _ask(self, question: str, ways: list[WayOut]) -> None:
        # A message in the main window could lie behind a dialog.
        above = dialogs_of(self._desk.shell.dialog_parent())
        self._desk.note_place(Place.of(above[0]) if above else None)
        self._desk.say(question, ways)

    def save_before_the_end(self) -> None:
        """The system is logging out and will wait for no answer, so any place that can be written will do."""
        self._desk.keep_typed()
        self._window.settle_dialogs(quitting=True)
        self._desk.attempt(self._desk.table.finish_all)
        # What a form could not submit is at least written down.
        for part in textwrap.wrap(" · ".join(self._window.unkept_texts()), MAX_NOTE):
            self._desk.run(Note(text=part, secret=True))
        session = self._desk.session
        for folder in (None, Path.home()):
            if session.flush() and not session.saving.rescue:
                with suppress(StorageError):
                    session.saving.save_elsewhere(free_campaign_path(self._desk.campaign.name, folder))
                    self._remember()
        self._window.save_settings()

    # Trouble with the open file

    def _show_saving(self) -> None:
        session, banner = self._desk.session, self._window.banner
        self._window.show_saving()
        if session.saving.error and session.path:
            calm = _("The game is safe in memory, and saving is tried again by itself.")
            if session.saving.rescue:
                calm = _("A rescue copy is kept in the data folder, and saving is tried again by itself.")
            ways = [
                WayOut(_("Try now"), session.saving.retry),
                WayOut(_("Save elsewhere…"), self.save_elsewhere),
            ]
            banner.announce("saving", f"{explain_storage(session.saving.error)} {calm}", ways, "bad")
        else:
            banner.withdraw("saving")
        self._ask_whose_version()
        for index, notice in enumerate(session.saving.file.take_notices() if session.saving.file else ()):
            topic = "outside" if notice.code == "changed_outside" else f"{notice.code}:{index % 3}"
            kept = notice.params.get("kept")
            ways = [WayOut(_("Backups…"), self.show_backups)] if kept else []
            if kept and session.path and (kept.reason == "restore" or notice.code in _OF_TWO_VERSIONS):
                verb = _("Take it back") if notice.code == "restored" else _("Restore")
                ways.insert(0, WayOut(verb, partial(self.restore, session.path, kept)))
            banner.announce(topic, explain_notice(notice), ways)

    def _ask_where(self, title: str) -> Path | None:
        parent, name = self._desk.shell.dialog_parent(), self._desk.campaign.name
        return ask_save(parent, title, name, ".json", _campaign_files())

    def save_elsewhere(self, then: Callable[[], object] = lambda: None) -> None:
        session, title = self._desk.session, _("Save elsewhere…").rstrip("…")

        def go_on(_nothing: None) -> None:
            self._remember()
            then()

        if path := self._ask_where(title):
            session.flush()
            work = partial(session.saving.save_elsewhere, path)
            self._tools.run_long(title, session.game.last_number, work, go_on)

    def look_for_outside_change(self) -> None:
        self._desk.session.saving.look()

    def _ask_whose_version(self) -> None:
        saving = self._desk.session.saving
        was_overwritten, self._was_overwritten = self._was_overwritten, saving.is_overwritten
        if saving.file and saving.is_overwritten:
            text = _(
                "Another program has changed this campaign's file. Whichever version you go on with, the "
                "other stays among the backups."
            )
            ways = [
                WayOut(_("Open that version"), partial(self._open_their_version, saving.file)),
                WayOut(_("Keep this one"), saving.retry),
            ]
            self._window.banner.announce("outside", text, ways)
        elif was_overwritten:
            self._window.banner.withdraw("outside")

    def _open_their_version(self, file: CampaignFile) -> None:
        file.give_way()
        self._reopen(file.path, partial(CampaignFile.open, file.path))

    # Commands of the menu

    def ask_file(self) -> None:
        kinds = _("Campaigns, heroes and dungeons")
        if path := ask_open(
            self._desk.shell.dialog_parent(),
            _("Open a file…").rstrip("…"),
            f"{kinds} (*.json *{HERO_SUFFIX} *{DUNGEON_SUFFIX});;*",
        ):
            self.open_any(path)

    def export(self) -> None:
        from companion.storage.catalogue import write_export

        desk, title = self._desk, _("Export to one file…").rstrip("…")
        desk.keep_typed()
        if path := self._ask_where(title):
            campaign, entries, source = desk.campaign, desk.session.entries_so_far(), desk.session.path
            self._tools.run_long(
                title,
                desk.session.game.last_number,
                lambda track: write_export(path, campaign, lambda: track(entries()), source),
                partial(self._tell_exported, path, campaign),
            )

    def _tell_exported(self, path: Path, campaign: Campaign, missing: set[str]) -> None:
        told = _("Exported to “{path}”.").format(path=path)
        if campaign.pictures() - missing:
            pictures = _("Its pictures are in the folder “{name}” beside it: keep the two together.")
            told += " " + pictures.format(name=pictures_dir(path).name)
        tell_saved(self._desk, told, campaign.bearers_of(missing))

    def duplicate(self) -> None:
        from companion.storage.catalogue import write_duplicate

        desk = self._desk
        desk.keep_typed()
        copy, entries = desk.campaign.but(name=copy_name(desk.campaign.name)), desk.session.entries_so_far()
        if path := desk.session.path:
            self._tools.run_long(
                _("Duplicate"),
                desk.session.game.last_number,
                lambda track: write_duplicate(path, copy, track(entries())),
                self.open,
            )

    def delete(self, path: Path, then: Callable[[], object]) -> bool:
        """False if it is the open one and can't be saved; `then` is called once that is settled."""
        from companion.storage import catalogue

        desk = self._desk
        if path == desk.session.path:
            if not self.leave(then):
                return False
            self._window.take(None)
        if desk.attempt(lambda: catalogue.delete(path)):
            self._forget(path)
        if desk.shell.is_welcoming:
            self._window.take(None, keep_notices=True)
        return True

    def ask_new(self) -> None:
        self._tools.ask_new_campaign(self)

    def show_list(self) -> None:
        self._tools.list_campaigns(self)

    def show_backups(self, path: Path | None = None) -> None:
        if path := path or self._desk.session.path:
            self._tools.list_backups(self, path)
