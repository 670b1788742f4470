"""What folders, synced copies, clocks and systems do to a campaign."""

import shutil
import sys
import time
from pathlib import Path
from types import SimpleNamespace

import pytest

from companion.storage import atomic, backups, catalogue, document, paths, systems
from companion.storage.campaign_file import CampaignFile
from companion.storage.errors import StorageError
from companion.storage.rescue import waiting_rescues
from companion.storage.saver import Saver
from companion.text.storage import explain_notice
from tests.storage import evening

DAY = 86_400


def notices_at_opening(path):
    with CampaignFile.open(path) as file:
        assert all(map(explain_notice, file.notices))
        return [notice.code for notice in file.notices]


def play_with_the_folder_away(path, away):
    saver = Saver(CampaignFile.open(path), lambda _error: None)
    game = evening.game_of(saver.file)
    path.parent.rename(away)
    for _ in range(2):
        campaign, entries = evening.step(game)
        saver.submit(campaign, *entries)
    assert waiting_rescues() == []
    assert saver.close().code == "folder_gone" and not path.parent.exists()


def test_a_rescue_copy_goes_home_if_it_can(path, tmp_path):
    evening.play(path, 3)
    play_with_the_folder_away(path, tmp_path / "away")
    (tmp_path / "away").rename(path.parent)
    waiting_rescues()[0].take_up().close()
    assert (evening.saved_steps(path), waiting_rescues()) == (5, [])


def test_a_rescue_copy_never_replaces_other_play(path, tmp_path):
    play_with_the_folder_away(path, tmp_path / "away")
    (tmp_path / "away").rename(path.parent)
    evening.play(path, 7)
    with waiting_rescues()[0].take_up() as file:
        assert (evening.saved_steps(file.path), evening.saved_steps(path)) == (2, 7)


def test_an_older_file_put_back_does_not_win_at_closing_and_is_told_of(path):
    older = path.read_bytes()
    with CampaignFile.open(path) as file:
        file.save(*evening.step(evening.game_of(file)))
        path.write_bytes(older)
    assert evening.saved_steps(path) == 1
    assert (notices_at_opening(path), notices_at_opening(path)) == (["other_version"], [])


def test_an_older_file_put_back_between_evenings_is_told_of(path):
    evening.play(path, 1)
    older = path.read_bytes()
    evening.play(path, 2)
    path.write_bytes(older)
    assert notices_at_opening(path) == ["older_than_log"]


@pytest.mark.parametrize("theirs", [0, 3])
def test_keeping_this_one_keeps_its_log_too(path, tmp_path, theirs):
    evening.play(path, 1)
    other = shutil.copytree(path.parent, tmp_path / "other") / path.name
    with CampaignFile.open(other) as file:
        game = evening.game_of(file)
        for _ in range(theirs):
            campaign, [entry] = evening.step(game)
            file.save(campaign, [entry.but(by="другой")])
    with CampaignFile.open(path) as file:
        game = evening.game_of(file)
        file.save(*evening.step(game))
        shutil.copy(other, path)
        shutil.copy(paths.log_path(other), paths.log_path(path))
        assert [entry.by for entry in file.all_entries()] == [None, None]
        file.save(*evening.step(game))
    assert evening.saved_steps(path) == 3
    aside = b"".join(log.read_bytes() for log in paths.backups_dir(path).glob("former-*.log"))
    assert aside.count("другой".encode()) == theirs


@pytest.mark.parametrize("days", [4, 28])
def test_a_start_a_year_ahead_thins_nothing_and_keeps_the_order(path, monkeypatch, days):
    now = time.time()

    def evening_on(day):
        monkeypatch.setattr(time, "time", lambda: now + day * DAY)
        evening.play(path, 1)

    for day in (*range(days), 365, days):
        evening_on(day)
    closed = [backup for backup in backups.list_backups(path) if backup.reason == "closed"]
    assert len(closed) == days + 2
    assert evening.steps_in(document.read_campaign(backups.newest_good_backup(path).path)) == days + 2


def test_the_newest_twenty_always_stay(tmp_path):
    path = tmp_path / "game.json"
    for second in (*range(30), 999 * DAY):
        backups.write_backup(path, b"{}", "timed", second)
    backups.thin_backups(path, 999 * DAY)
    assert [backup.number for backup in backups.list_backups(path)] == list(range(31, 11, -1))


@pytest.mark.parametrize("barred", ["a", "ar"], ids=["read-only", "unreadable"])
def test_a_log_that_cannot_be_had_stops_nothing_and_catches_up(path, monkeypatch, barred):
    evening.play(path, 2)
    real_open = Path.open

    def guarded(self, mode="r", *given, **named):
        if self == paths.log_path(path) and mode[0] in barred:
            raise PermissionError(13, "denied")
        return real_open(self, mode, *given, **named)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "open", guarded)
        evening.play(path, 2)
        with CampaignFile.open(path) as file:
            assert file.recent_entries(1)[0].number == 4
            file.save(*evening.step(evening.game_of(file)))
            assert "log entries wait" in explain_notice(*file.take_notices())
    evening.play(path, 1)
    assert evening.saved_steps(path) == 6


def test_more_unsaved_entries_than_a_file_holds_are_saved(path, monkeypatch):
    small = document.CAMPAIGN_FORMAT.limits._replace(values=300)
    monkeypatch.setattr(document, "CAMPAIGN_FORMAT", document.CAMPAIGN_FORMAT._replace(limits=small))
    with CampaignFile.open(path) as file:
        game = evening.game_of(file)
        entries = [evening.step(game)[1][0] for _ in range(40)]
        file.save(game.campaign, entries)
    assert evening.saved_steps(path) == 40


def test_what_lies_beside_a_campaign_follows_it(path, tmp_path):
    evening.play(path, 2)
    paths.pictures_dir(path).mkdir()
    (paths.pictures_dir(path) / "map.png").write_bytes(b"map")
    renamed = path.rename(path.with_name("Пятница.json"))
    evening.play(renamed, 1)
    assert not any(part.exists() for part in paths.campaign_parts(path))
    assert len(backups.list_backups(renamed)) == 3
    saver = Saver(CampaignFile.open(renamed), lambda _error: None)
    renamed.chmod(0o444)
    saver.retry()
    saver.flush()
    assert (paths.pictures_dir(saver.rescue) / "map.png").exists()
    saver.save_elsewhere(tmp_path / "elsewhere.json")
    saver.close()
    back = catalogue.undelete(catalogue.delete(renamed))
    for copy in (back, catalogue.duplicate(back), tmp_path / "elsewhere.json"):
        assert (evening.saved_steps(copy), (paths.pictures_dir(copy) / "map.png").read_bytes()) == (3, b"map")


def test_an_export_that_is_given_up_changes_nothing(path, tmp_path, monkeypatch):
    evening.play(path, 40)
    small = document.CAMPAIGN_FORMAT.limits._replace(values=300)
    monkeypatch.setattr(document, "CAMPAIGN_FORMAT", document.CAMPAIGN_FORMAT._replace(limits=small))
    campaign, entries = catalogue.read_whole(path)

    def cut_short():
        yield from entries[:35]
        raise StorageError("cannot_read", path=path)

    with pytest.raises(StorageError):
        catalogue.write_export(tmp_path / "out" / "export.json", campaign, cut_short)
    assert list((tmp_path / "out").iterdir()) == []


def test_the_stores_python_keeps_its_data_in_the_home_folder(tmp_path, monkeypatch):
    usual = evening.create(tmp_path / "AppData" / "Companion" / "game.json").parent
    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    assert systems.out_of_the_store(usual) == usual
    monkeypatch.setattr(sys, "base_prefix", r"C:\WindowsApps\PythonSoftwareFoundation.Python.3.11_x64")
    assert systems.out_of_the_store(usual) == tmp_path / "Companion"
    assert evening.saved_steps(tmp_path / "Companion" / "game.json") == 0


def test_a_translocated_app_finds_its_portable_folder(tmp_path, monkeypatch):
    monkeypatch.delenv("COMPANION_DATA_DIR")
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    hidden = tmp_path / "AppTranslocation" / "1" / "d" / "Companion.app" / "Contents" / "MacOS" / "companion"
    monkeypatch.setattr(sys, "executable", str(hidden))
    monkeypatch.setattr(systems, "_untranslocated", lambda bundle: tmp_path / bundle.name)
    (tmp_path / "data").mkdir()
    assert paths.data_dir() == tmp_path / "data"


def test_macos_is_asked_to_flush_the_drive_itself(monkeypatch):
    calls = []
    fcntl = SimpleNamespace(F_FULLFSYNC=51, fcntl=lambda *given: calls.append(given))
    with monkeypatch.context() as patch:
        patch.setitem(sys.modules, "fcntl", fcntl)
        patch.setattr(sys, "platform", "darwin")
        atomic.sync(7)
    assert calls == [(7, 51)]
