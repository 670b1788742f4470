import errno
import os
import queue
import threading

import pytest

from companion.storage import saver as saver_module
from companion.storage.campaign_file import CampaignFile
from companion.storage.errors import StorageError
from companion.storage.saver import Saver
from tests.storage import evening


class Session:
    def __init__(self, path):
        self.statuses = queue.Queue()
        self.saver = Saver(CampaignFile.open(path), self.statuses.put)
        self.game = evening.game_of(self.saver.file)

    def play(self, count):
        for _ in range(count):
            campaign, [entry] = evening.step(self.game)
            self.saver.submit(campaign, entry)


def disk_full(*_):
    raise OSError(errno.ENOSPC, "full")


def test_a_slow_disk_holds_up_nothing_and_each_campaign_gets_its_own(path, monkeypatch):
    other = evening.create(path.with_name("other.json"))
    first, second, disk = Session(path), Session(other), threading.Event()
    monkeypatch.setattr(os, "fsync", lambda _: disk.wait(30))
    first.play(30)
    second.play(7)
    assert first.saver.pending
    assert len(list(first.saver.all_entries())) == 30
    disk.set()
    assert (first.saver.close(), second.saver.close()) == (None, None)
    assert (evening.saved_steps(path), evening.saved_steps(other)) == (30, 7)


def test_a_failed_save_is_told_and_retried(path, monkeypatch):
    monkeypatch.setattr(saver_module, "RETRY_SECONDS", 0.01)
    session = Session(path)
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", disk_full)
        session.play(3)
        assert session.saver.flush().code == "disk_full"
        assert evening.saved_steps(path) == 0
    while session.statuses.get(timeout=30):
        pass
    assert evening.saved_steps(path) == 3
    session.saver.close()


def test_saving_elsewhere_takes_the_play_and_the_log(path, tmp_path):
    evening.play(path, 2)
    session = Session(path)
    path.chmod(0o444)
    session.play(3)
    assert session.saver.flush().code == "read_only"
    with pytest.raises(StorageError, match="exists"):
        session.saver.save_elsewhere(evening.create(tmp_path / "taken.json"))
    session.saver.save_elsewhere(tmp_path / "stick" / "game.json")
    session.play(1)
    assert session.saver.close() is None
    assert (evening.saved_steps(path), evening.saved_steps(tmp_path / "stick" / "game.json")) == (2, 6)


def test_an_unexpected_exception_does_not_end_saving(path, monkeypatch):
    session = Session(path)
    with monkeypatch.context() as patch:
        patch.setattr(CampaignFile, "save", lambda *_: 1 / 0)
        session.play(1)
        assert session.saver.flush().code == "cannot_write"
    assert session.saver.close() is None
    assert evening.saved_steps(path) == 1
