"""Backups, restoring, and two writers."""

import shutil
import time
from datetime import UTC, datetime

import pytest

from companion.storage import backups
from companion.storage.campaign_file import CampaignFile
from companion.storage.catalogue import summarize_backups
from companion.storage.document import read_campaign
from companion.storage.errors import StorageError
from companion.text.storage import backup_reason, explain_notice, explain_storage
from tests.cli.program import ask, start
from tests.storage import evening

DAY = 86_400


def kept(path):
    return [(one.reason, evening.steps_in(read_campaign(one.path))) for one in backups.list_backups(path)]


def test_when_backups_are_made(path, monkeypatch):
    now = time.time() + 5
    with CampaignFile.open(path) as file:
        game = evening.game_of(file)
        for minutes in (0, 9, 11, 12):
            monkeypatch.setattr(time, "time", lambda minutes=minutes: now + minutes * 60)
            file.save(*evening.step(game))
    assert kept(path) == [("closed", 4), ("timed", 3), ("opened", 0)]
    assert [(summary.floor, summary.party) for summary in summarize_backups(backups.list_backups(path))] == [
        (1, ("Аня",))
    ] * 3


def test_backups_thin_out_with_age(tmp_path, monkeypatch):
    monkeypatch.setattr(backups, "ALWAYS_KEPT", 1)
    path, now = tmp_path / "game.json", datetime(2026, 12, 20, 18, tzinfo=UTC).timestamp()
    hours = [1, 2, 47, 72, 73, 96]
    days = [42, 43, 49, 300, 301, 330]
    for age in sorted([hour * 3_600 for hour in hours] + [day * DAY for day in (*days, 302)], reverse=True):
        backups.write_backup(path, b"{}", "migration" if age == 302 * DAY else "timed", now - age)
    backups.thin_backups(path, now)
    ages = [round((now - backup.time) / 3_600) for backup in backups.list_backups(path)]
    assert ages == [1, 2, 47, 72, 96, *(day * 24 for day in (42, 49, 300, 302, 330))]


def test_a_restore_can_be_taken_back(path):
    evening.play(path, 3)
    with CampaignFile.restore(path, backups.list_backups(path)[-1]) as file:
        assert (evening.steps_in(file.campaign), file.last_entry_number) == (0, 3)
        [notice] = file.take_notices()
    assert explain_notice(notice)
    CampaignFile.restore(path, notice.params["kept"]).close()
    assert evening.saved_steps(path) == 3


@pytest.mark.parametrize("damage", [b"", b'{"format": "compan', b"\0" * 500, b"\xff\xfe\xfd"])
def test_a_damaged_file_is_kept_and_the_newest_good_backup_offered(path, damage):
    evening.play(path, 2)
    backups.write_backup(path, b"cut", "timed", time.time())
    path.write_bytes(damage)
    with pytest.raises(StorageError) as caught:
        CampaignFile.open(path)
    offered = caught.value.params["backup"]
    assert caught.value.is_damage and str(offered.path) in explain_storage(caught.value)
    assert path.read_bytes() == damage
    with CampaignFile.restore(path, offered) as file:
        assert file.notices[0].params["kept"].path.read_bytes() == damage
    assert evening.saved_steps(path) == 2


def test_a_newer_versions_file_is_never_written(path):
    evening.play(path, 1)
    newer = path.read_bytes().replace(b'"version": 3', b'"version": 99')
    with CampaignFile.open(path) as file:
        path.write_bytes(newer)
        with pytest.raises(StorageError, match="too_new"):
            file.save(*evening.step(evening.game_of(file)))
    with pytest.raises(StorageError, match="too_new"):
        CampaignFile.restore(path, backups.list_backups(path)[-1])
    assert path.read_bytes() == newer


@pytest.mark.parametrize("ours_wins", [True, False])
def test_a_change_from_outside_loses_neither_version(path, tmp_path, ours_wins):
    theirs = shutil.copy(path, tmp_path / "theirs.json")
    evening.play(theirs, 5)
    with CampaignFile.open(path) as file:
        game = evening.game_of(file)
        file.save(*evening.step(game))
        assert not file.changed_outside()
        shutil.copy(theirs, path)
        assert file.changed_outside()
        if ours_wins:
            file.save(*evening.step(game))
            assert [notice.code for notice in file.take_notices()] == ["changed_outside"]
    assert evening.steps_in(read_campaign(path)) == (2 if ours_wins else 5)
    assert (("outside", 5) if ours_wins else ("replaced", 1)) in kept(path)


def test_a_file_that_vanishes_is_written_again(path):
    with CampaignFile.open(path) as file:
        path.unlink()
        file.save(*evening.step(evening.game_of(file)))
    assert evening.saved_steps(path) == 1


def test_the_lock_lasts_as_long_as_its_process(path):
    with start("run", "-", "--campaign", path) as process:
        assert ask(process, do="damage", target="wall", amount=1)["ok"]
        with pytest.raises(StorageError, match="locked"):
            CampaignFile.open(path.parent / ".." / "campaigns" / path.name)
        process.kill()
    evening.play(path, 1)
    assert evening.saved_steps(path) == 2


def test_every_reason_has_its_own_words():
    assert len(set(map(backup_reason, backups.REASONS))) == len(backups.REASONS)
