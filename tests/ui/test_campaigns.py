"""Nothing is lost, whatever happens to the file."""

import errno
import json
import os
import sys
import threading
from pathlib import Path

import pytest
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication

from companion.model.rules.table import SetDifficulty
from companion.model.state.campaign import Campaign
from companion.storage import campaign_file, catalogue
from companion.storage.backups import list_backups
from companion.storage.campaign_file import CampaignFile
from companion.storage.document import read_campaign
from companion.storage.errors import StorageError
from companion.ui.desk.settings import Settings
from companion.ui.parts.forms.form import Question
from companion.ui.shell import campaigns
from companion.ui.shell.app import ErrorReporter
from companion.ui.shell.window import Window
from companion.ui.tools import log_search as search
from companion.ui.tools.campaigns.forms import Unsaved
from companion.ui.tools.campaigns.lists import BackupList, CampaignList
from companion.ui.tools.palette import Palette
from tests.ui.driver import LEFT, PLAIN, settle


def from_menu(table, *path):
    table.click(table.bar("menu"))
    table.choose("Кампания", *path)


def award(table, hero="Лютик"):
    table.click(table.title(hero, "coin"))


def notice(table, topic):
    return table.window.banner.notices[topic]


def saving_label(table):
    return table.window.top_bar.spots["saving"].looks[0]


@pytest.fixture
def full_disk(table, monkeypatch):
    """While it is not empty, the data folder takes no campaign."""
    full, replace = [table.desk.session.path.parent], Path.replace

    def refuse(source, target):
        if full and (Path(target).parent in full or "rescued" in Path(target).parts):
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
        return replace(source, target)

    monkeypatch.setattr(Path, "replace", refuse)
    return full


def test_a_slow_disk_never_holds_up_the_window(table, monkeypatch, qtbot):
    gate, write = threading.Event(), campaign_file.write_atomically
    monkeypatch.setattr(campaign_file, "write_atomically", lambda *given: gate.wait(30) and write(*given))
    award(table)
    award(table, "Забава")
    assert saving_label(table) == "Запись…"
    gate.set()
    qtbot.waitUntil(lambda: saving_label(table) == "Сохранено")
    assert read_campaign(table.desk.session.path) == table.campaign


def test_a_full_disk_is_told_plainly_and_play_is_saved_once_there_is_room(table, full_disk, qtbot):
    award(table)
    qtbot.waitUntil(lambda: saving_label(table) == "Не сохранено")
    assert notice(table, "saving").text.startswith("На диске нет места")
    award(table, "Забава")
    assert not read_campaign(table.desk.session.path).hero("lyutik").coin
    full_disk.clear()
    table.click(notice(table, "saving").buttons[0])
    qtbot.waitUntil(lambda: not table.window.banner.notices)
    assert read_campaign(table.desk.session.path) == table.campaign


def test_quitting_unsaved_asks_first_and_can_save_elsewhere(table, full_disk, tmp_path, monkeypatch):
    monkeypatch.setattr(campaigns, "ask_save", lambda *_asked: tmp_path / "rescued.json")
    award(table)
    played = table.campaign
    assert not table.window.close()
    table.click(table.dialog(Unsaved).elsewhere)
    assert not table.window.isVisible()
    campaign, entries = catalogue.read_whole(tmp_path / "rescued.json")
    assert (campaign, len(entries)) == (played, 1)
    assert Settings.load().recent_paths()[0] == (tmp_path / "rescued.json").resolve()


def test_a_logout_with_a_full_disk_saves_in_the_home_folder(table, full_disk, tmp_path, monkeypatch):
    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    award(table)
    table.window.campaigns.save_before_the_end()
    assert read_campaign(Settings.load().recent_paths()[0]) == table.campaign


def test_switching_with_a_save_pending_writes_each_game_to_its_own_file(table):
    first = table.desk.session.path
    table.desk.run(SetDifficulty(value=15))
    assert not table.desk.session.saving.is_saved
    played = table.campaign
    table.window.campaigns.create(Campaign(name="Другая"))
    table.desk.session.flush()
    assert read_campaign(first) == played
    assert read_campaign(table.desk.session.path).heroes == ()
    from_menu(table, "Все кампании")
    listed = table.dialog(CampaignList)
    table.click((listed.list, f"row:{[row.value for row in listed.list.rows].index(first)}"))
    table.click(listed.open_button)
    assert table.campaign == played


def test_a_damaged_campaign_offers_its_newest_backup_and_is_kept(open_table):
    table = open_table(demo=True)
    award(table)
    path, played = table.desk.session.path, table.campaign
    table.close()
    damaged = path.read_bytes()[:999]
    path.write_bytes(damaged)

    table = open_table()
    assert table.window.is_welcoming and path.read_bytes() == damaged
    table.click(notice(table, "unopened").buttons[0])
    assert table.campaign == played
    assert damaged in [backup.path.read_bytes() for backup in list_backups(path)]


@pytest.mark.parametrize("trouble", ["newer", "locked"])
def test_a_campaign_that_cannot_be_had_says_why_and_play_goes_on(table, tmp_path, trouble):
    path, playing = tmp_path / "other.json", table.campaign
    with CampaignFile.create(path, Campaign()) as other:
        if trouble == "newer":
            other.close()
            path.write_text(json.dumps({**json.loads(path.read_bytes()), "version": 99}))
        content = path.read_bytes()
        table.window.campaigns.open(path)
    assert {"newer": "99", "locked": "уже открыт"}[trouble] in notice(table, "unopened").text
    assert table.campaign is playing and path.read_bytes() == content


def test_of_two_programs_started_at_once_the_one_without_the_lock_gives_the_campaign_up(
    open_table, tmp_path, monkeypatch
):
    path, finish_starting = tmp_path / "game.json", Window.finish_starting
    CampaignFile.create(path, Campaign()).close()
    content = path.read_bytes()

    def as_another_program_opens_it(window):
        assert window.desk.session.path == path
        with CampaignFile.open(path):
            finish_starting(window)

    monkeypatch.setattr(Window, "finish_starting", as_another_program_opens_it)
    table = open_table(path=path)
    assert table.window.is_welcoming and "уже открыт" in notice(table, "unopened").text
    assert path.read_bytes() == content


def test_a_campaign_opened_at_start_is_locked_once_the_window_is_up(open_table, tmp_path):
    path = tmp_path / "game.json"
    CampaignFile.create(path, Campaign()).close()
    open_table(path=path)
    with pytest.raises(StorageError, match="locked"):
        CampaignFile.open(path)


def test_a_restore_can_be_taken_back(table, qtbot):
    start = table.campaign
    award(table)
    played = table.campaign
    from_menu(table, "Резервные копии")
    backups = table.dialog(BackupList)
    qtbot.waitUntil(lambda: backups.is_read)
    assert backups.list.rows[0].title.endswith(" · Этаж 1 · Мельничный подвал")
    assert backups.list.rows[0].detail == "Ярополк 8, Мирослава 10, Тихон 7, Забава 9, Лютик 10"
    table.click(backups.restore)
    assert table.campaign == start
    assert table.last_lines[0].startswith("Возврат к копии от ")
    table.click(notice(table, "restored:0").buttons[0])
    assert table.campaign == played


@pytest.mark.parametrize(("button", "difficulty"), [(0, 20), (1, 12)])
def test_a_change_from_outside_is_noticed_and_neither_version_is_lost(table, button, difficulty):
    award(table)
    table.desk.session.flush()
    path = table.desk.session.path
    document = json.loads(path.read_bytes())
    document["campaign"]["scenes"][0]["difficulty"] = 20
    path.write_text(json.dumps(document))
    table.window.campaigns.look_for_outside_change()
    settle()
    table.click(notice(table, "outside").buttons[button])
    table.desk.session.flush()
    assert table.campaign.scene.difficulty == read_campaign(path).scene.difficulty == difficulty
    kept = [read_campaign(backup.path) for backup in list_backups(path)]
    assert any(one.scene.difficulty == 32 - difficulty and one.hero("lyutik").coin for one in kept)


def test_a_deleted_campaign_comes_back(table):
    award(table)
    played = table.campaign
    table.press("Ctrl+O")
    campaigns = table.dialog(CampaignList)
    table.click(campaigns.delete)
    assert table.window.is_welcoming and not campaigns.list.rows
    table.click(campaigns.which.buttons[True])
    table.click(campaigns.open_button)
    assert (table.campaign, len(table.desk.session.entries)) == (played, 1)


def test_rename_duplicate_and_export(table, tmp_path, monkeypatch):
    monkeypatch.setattr(campaigns, "ask_save", lambda *_asked: tmp_path / "out.json")
    from_menu(table, "Переименовать")
    table.dialog(Question)
    table.enter("Пятница")
    table.activate(table.window)
    table.press("Ctrl+K")
    table.dialog(Palette)
    table.enter("Создать копию")
    table.activate(table.window)
    assert sorted(summary.name for summary in catalogue.list_campaigns()) == ["Пятница", "Пятница (копия)"]
    award(table)
    from_menu(table, "Экспорт")
    assert not (tmp_path / "out.json.log").exists()
    campaign, entries = catalogue.read_whole(tmp_path / "out.json")
    assert (campaign, len(entries)) == (table.campaign, 2)


def test_a_file_dropped_on_the_window_opens_and_is_taken_as_a_copy(table, tmp_path):
    path = tmp_path / "Чужая игра.json"
    CampaignFile.create(path, Campaign(name="Чужая игра")).close()
    files = QMimeData()
    files.setUrls([QUrl.fromLocalFile(path)])
    details = (Qt.DropAction.MoveAction | Qt.DropAction.CopyAction, files, LEFT, PLAIN)
    sheet, drop = table.docks.heroes["tikhon"].sheet, QDropEvent(QPointF(9, 9), *details)
    QApplication.sendEvent(sheet, QDragEnterEvent(QPoint(9, 9), *details))
    QApplication.sendEvent(sheet, drop)
    settle()
    assert (table.campaign.name, drop.dropAction()) == ("Чужая игра", Qt.DropAction.CopyAction)


def test_the_log_is_searched_filtered_and_exported(table, tmp_path, monkeypatch, qtbot):
    monkeypatch.setattr(search, "ask_save", lambda *_asked: tmp_path / "log.txt")
    for hero in ("Лютик", "Забава", "Мирослава"):
        award(table, hero)
    table.press("Ctrl+Z")
    table.double_click(table.item("Бинты", "Забава"))
    table.press("Ctrl+F")
    log = table.dialog(search.LogSearch)
    qtbot.waitUntil(log.export.isEnabled)
    assert [row.struck for row in log.list.rows] == [False, False, True, False, False]
    table.click(log.who)
    table.choose("Забава")
    assert len(log.list.rows) == 2
    log.search.setFocus()
    table.write("vjytn")
    table.click(log.export)
    assert (tmp_path / "log.txt").read_text("utf-8-sig").endswith("  Забава получает монетку\n")
    assert len(log.list.rows) == 1


def test_a_surprise_is_written_down_and_play_goes_on(table, monkeypatch, data_folder):
    monkeypatch.setattr(sys, "excepthook", sys.excepthook)
    monkeypatch.setattr(threading, "excepthook", threading.excepthook)
    ErrorReporter(table.window).install()
    with monkeypatch.context() as broken:
        broken.setattr(table.docks.log, "add", lambda entry: 1 / 0)
        award(table)
    assert "errors.log" in notice(table, "surprise").text
    assert "ZeroDivisionError" in (data_folder / "errors.log").read_text("utf-8")
    award(table, "Забава")
    table.desk.session.flush()
    saved = read_campaign(table.desk.session.path)
    assert saved.hero("lyutik").coin and saved.hero("zabava").coin


@pytest.mark.parametrize(
    "content", [b"", b"[]", b'{"recent": [1], "locked": "yes", "layouts": {"a": 2}}', b"\xff{"]
)
def test_unreadable_settings_take_their_defaults(data_folder, content):
    data_folder.mkdir(parents=True)
    (data_folder / "settings.json").write_bytes(content)
    assert Settings.load() == Settings()
