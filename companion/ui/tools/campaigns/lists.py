"""The lists of campaigns, deleted ones too, and of one campaign's backups."""

from concurrent.futures import Future
from functools import partial
from pathlib import Path

from shiboken6 import isValid

from companion.storage import catalogue
from companion.storage.backups import Backup, list_backups
from companion.storage.catalogue import Summary
from companion.text.language import _
from companion.text.storage import backup_reason, backup_time, explain_storage, moment
from companion.text.words import floor_title
from companion.ui.desk.desk import Desk
from companion.ui.desk.shell import Campaigns
from companion.ui.kit.controls import Button, Label, row
from companion.ui.kit.dialog import Dialog
from companion.ui.kit.lists import ListRow, ListView
from companion.ui.kit.pickers import Choice
from companion.ui.kit.worker import Worker
from companion.ui.parts.files import copy_name
from companion.ui.parts.long_work import run_long

ROW_HEIGHT = 46


def _contents(summary: Summary) -> str:
    if summary.error:
        return explain_storage(summary.error)
    return " · ".join(filter(None, (floor_title(summary.floor), ", ".join(summary.party))))


def campaign_row(summary: Summary) -> ListRow:
    time = moment(summary.time)
    icon, role = ("ui/triangle-alert", "bad") if summary.error else ("ui/dungeon", "muted")
    return ListRow(summary.name, _contents(summary), icon, role, time, value=summary.path)


def known_campaigns(desk: Desk) -> list[Summary]:
    """Those in the data folder, and recent ones from elsewhere."""
    own = catalogue.list_campaigns()
    listed = {summary.path for summary in own}
    others = [path for path in desk.settings.recent_paths() if path not in listed and path.is_file()]
    return sorted([*own, *map(catalogue.summarize, others)], key=lambda summary: summary.time, reverse=True)


class CampaignList(Dialog):
    outlives_campaign = True

    def __init__(self, desk: Desk, campaigns: Campaigns) -> None:
        super().__init__(desk.shell.dialog_parent(), _("Campaigns"))
        self._desk, self._campaigns = desk, campaigns
        self.which = Choice({False: _("Mine"), True: _("Deleted")}, False, look="plain")
        self.list = ListView(ROW_HEIGHT, _("No campaigns here."))
        self.open_button = Button("", self.list.choose, look="primary")
        self.copy = Button(_("Duplicate"), self._duplicate, "ui/copy")
        self.backups = Button(
            _("Backups…"), lambda: self._campaigns.show_backups(self._current().value), "ui/history"
        )
        self.delete = Button(
            _("Delete"), self._delete, "ui/trash-2", tip=_("It can be brought back from “Deleted”.")
        )
        new, file = (
            Button(_("New campaign…"), self._new, "ui/plus"),
            Button(_("Open a file…"), self._ask_file, "ui/folder-open"),
        )
        self.body.addLayout(row(self.which, None, new, file))
        self.body.addWidget(self.list, 1)
        self.body.addLayout(row(self.copy, self.backups, self.delete, None, self.open_button))
        self.size_to(700, 460)
        self.which.chosen.connect(self._reload)
        self.list.chosen.connect(self._open)
        self._reload()
        self.list.setFocus()

    def _current(self) -> ListRow:
        assert self.list.current
        return self.list.current

    def _reload(self) -> None:
        deleted = self.which.value()
        self._desk.session.flush()
        self.list.set_rows(
            [*map(campaign_row, catalogue.list_deleted() if deleted else known_campaigns(self._desk))]
        )
        self.open_button.set_text(_("Bring back") if deleted else _("Open"))
        self.open_button.setEnabled(bool(self.list.rows))
        for button in (self.copy, self.backups, self.delete):
            button.setVisible(bool(self.list.rows) and not deleted)

    def _new(self) -> None:
        self.close()
        self._campaigns.ask_new()

    def _ask_file(self) -> None:
        self.close()
        self._campaigns.ask_file()

    def _open(self, path: Path) -> None:
        deleted = self.which.value()
        self.close()
        self._desk.attempt(lambda: self._campaigns.open(catalogue.undelete(path) if deleted else path))

    def _duplicate(self) -> None:
        chosen = self._current()
        self._desk.session.flush()
        work = partial(catalogue.duplicate, chosen.value, copy_name(chosen.title))
        total = catalogue.entries_in(chosen.value)
        run_long(
            self._desk, _("Duplicate"), total, work, lambda _copy: self._reload() if isValid(self) else None
        )

    def _delete(self) -> None:
        if self._campaigns.delete(self._current().value, then=self.present):
            self._reload()


class BackupList(Dialog):
    def __init__(self, desk: Desk, campaigns: Campaigns, path: Path) -> None:
        super().__init__(desk.shell.dialog_parent(), _("Backups: {name}").format(name=path.stem))
        self._campaigns, self._path = campaigns, path
        desk.session.flush()
        self.list = ListView(
            ROW_HEIGHT, _("There are no backups yet. One is made on opening, and every ten minutes of play.")
        )
        self.restore = Button(_("Restore"), self.list.choose, look="primary")
        calm = Label(
            _("The game as it is now becomes a backup too, so a restore can be taken back."),
            "muted",
            12,
            wrap=True,
        )
        self.body.addWidget(self.list, 1)
        footer = row(calm, self.restore)
        footer.setStretch(0, 1)
        self.body.addLayout(footer)
        self.size_to(720, 460)
        self.list.moved.connect(
            lambda: self.restore.setEnabled(bool(self.list.current and self.list.current.value))
        )
        self._backups = list_backups(path)
        self._rows = [
            ListRow(backup_time(one), _("Reading…"), "ui/history", tail=backup_reason(one.reason), value=one)
            for one in self._backups
        ]
        self.list.set_rows(self._rows)
        self.list.chosen.connect(self._restore)
        self.list.setFocus()
        # The list is shown at once, and each copy's contents as they are read.
        self._summaries, self._read_count = catalogue.summarize_backups(self._backups), 0
        self._worker = Worker(self)
        self._read_next()

    @property
    def is_read(self) -> bool:
        return self._read_count == len(self._rows)

    def _read_next(self) -> None:
        if not self.is_read:
            self._worker.run(lambda: next(self._summaries), self._show_summary)

    def _show_summary(self, summary: Future[Summary]) -> None:
        place = self._read_count
        self._rows[place] = self._row(self._backups[place], summary.result())
        self._read_count += 1
        self.list.viewport().update()
        self.list.moved.emit()
        self._read_next()

    def _row(self, backup: Backup, summary: Summary) -> ListRow:
        icon, role, value = (
            ("ui/triangle-alert", "bad", None) if summary.error else ("ui/history", "muted", backup)
        )
        title, detail = backup_time(backup), _contents(summary)
        if not summary.error:
            in_round = _("Round {number}").format(number=summary.round) if summary.round else ""
            title = " · ".join(filter(None, (title, floor_title(summary.floor, summary.scene), in_round)))
            detail = ", ".join(
                f"{name} {left}" for name, left in zip(summary.party, summary.health, strict=True)
            )
        return ListRow(title, detail, icon, role, backup_reason(backup.reason), value=value)

    def _restore(self, backup: Backup | None) -> None:
        if backup:
            self.close()
            self._campaigns.restore(self._path, backup)


def list_backups_of(desk: Desk, campaigns: Campaigns, path: Path) -> None:
    """The lists of several campaigns may be open at once."""
    BackupList(desk, campaigns, path).present()
