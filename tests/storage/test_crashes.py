"""What was reported as saved survives a kill, or a fault at any step of a save."""

import errno
import json
import os
import random
import shutil
import time
from itertools import count
from pathlib import Path

import pytest

from companion.session.game import Game
from companion.storage import atomic, campaign_file
from companion.storage.campaign_file import CampaignFile
from companion.storage.errors import StorageError
from companion.storage.history import UNDO_STEPS
from tests.cli.program import start
from tests.storage import evening

KILLS = int(os.environ.get("COMPANION_KILLS", "12"))


def undone_steps(path, scratch):
    """Tried on a copy, so that the next run meets the files as the kill left them."""
    shutil.rmtree(scratch, ignore_errors=True)
    copied = shutil.copytree(path.parent, scratch, ignore=shutil.ignore_patterns("*.backups"))
    with CampaignFile.open(copied / path.name) as file:
        game, steps = (
            Game(file.campaign, file.last_entry_number, file.history),
            evening.steps_in(file.campaign),
        )
        for undone in count():
            assert evening.steps_in(game.campaign) == steps - undone
            if not game.can_undo:
                return undone
            game.undo()


def test_kills_of_a_real_process(path, tmp_path):
    script, rng, saved = tmp_path / "script.jsonl", random.Random(1), 0
    script.write_text((json.dumps({"do": "damage", "target": "wall", "amount": 1}) + "\n") * 50_000)
    for _ in range(KILLS):
        with start("run", script, "--campaign", path) as process:
            # One kill in four falls while the program starts, opens the campaign or backs it up.
            early = rng.random() < 0.25
            first = b"" if early else process.stdout.readline()
            time.sleep(rng.uniform(0, 0.5 if early else 0.05))
            process.kill()
            acknowledged = (first + process.stdout.read()).count(b"\n")
            assert process.stderr.read() == b""
        before, saved = saved, evening.saved_steps(path)
        assert saved - before in (acknowledged, acknowledged + 1)
        assert undone_steps(path, tmp_path / "copy") == min(saved, UNDO_STEPS)
    assert saved > KILLS / 2
    evening.play(path, 1)
    assert not list(path.parent.glob("*.tmp"))


class Killed(BaseException):
    pass


class FaultyDisk:
    """Counts the calls that touch the disk, and fails one. A kill also fails all those after it."""

    def __init__(self, patch, at, fault):
        self.at, self.fault, self.calls = at, fault, 0
        for owner, name in [
            (os, "fsync"),
            (os, "open"),
            (Path, "replace"),
            (Path, "mkdir"),
            (Path, "unlink"),
        ]:
            patch.setattr(owner, name, self.guarded(getattr(owner, name)))
        real_open = self.guarded(Path.open)
        patch.setattr(Path, "open", lambda *args, **options: TornFile(real_open(*args, **options), self))

    def touch(self):
        self.calls += 1
        if self.calls == self.at or (self.calls > self.at and isinstance(self.fault, Killed)):
            raise self.fault

    def guarded(self, call):
        def guard(*args, **options):
            self.touch()
            return call(*args, **options)

        return guard


class TornFile:
    """A write that fails has written half."""

    def __init__(self, file, disk):
        self.file, self.disk = file, disk

    def __getattr__(self, name):
        return getattr(self.file, name)

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.file.close()

    def write(self, data):
        self.file.write(data[: len(data) // 2])
        self.disk.touch()
        self.file.write(data[len(data) // 2 :])


@pytest.mark.parametrize(
    "fault", [OSError(errno.ENOSPC, "full"), OSError(errno.EACCES, "held"), Killed()], ids=repr
)
@pytest.mark.parametrize("earlier", [0, 2])
def test_a_fault_at_each_step_of_a_save(tmp_path, monkeypatch, fault, earlier):
    monkeypatch.setattr(campaign_file, "BACKUP_SECONDS", 0)
    for at in count(1):
        path = evening.create(tmp_path / str(at) / "game.json")
        evening.play(path, earlier)
        file = CampaignFile.open(path)
        game = evening.game_of(file)
        campaign, entries = evening.step(game)
        with monkeypatch.context() as patch:
            disk, reported = FaultyDisk(patch, at, fault), False
            try:
                file.save(campaign, entries)
                reported = True
            except (StorageError, Killed):
                pass
        found = evening.saved_steps(path) - earlier
        assert found == 1 if reported else found in (0, 1)
        if isinstance(fault, Killed):
            file._lock.release()
            evening.play(path, 2 - found)
        else:
            campaign, more = evening.step(game)
            file.save(campaign, entries + more)
            file.close()
        assert evening.saved_steps(path) == earlier + 2
        if disk.calls < at:
            break
    assert at > 15


def test_data_reaches_the_disk_before_it_gets_its_name(tmp_path, monkeypatch):
    target, synced = tmp_path / "file", []
    monkeypatch.setattr(
        os, "fsync", lambda descriptor: synced.append((os.fstat(descriptor).st_size, target.exists()))
    )
    atomic.write_atomically(target, b"12345")
    assert synced[0] == (5, False)


def test_a_file_that_an_antivirus_holds_for_a_moment_is_replaced(path, monkeypatch):
    holds, replace = [PermissionError(), PermissionError()], Path.replace

    def held(source, target):
        if holds:
            raise holds.pop()
        return replace(source, target)

    monkeypatch.setattr(atomic, "RETRY_PAUSES", (0, 0))
    monkeypatch.setattr(Path, "replace", held)
    atomic.write_atomically(path, b"new")
    assert path.read_bytes() == b"new"


def test_a_read_only_file_opens_and_is_not_replaced(path):
    path.chmod(0o444)
    with CampaignFile.open(path) as file, pytest.raises(StorageError, match="read_only"):
        file.save(*evening.step(evening.game_of(file)))
    assert evening.saved_steps(path) == 0
