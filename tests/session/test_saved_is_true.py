"""Folders, clocks and other programs do their worst, and "Saved" is never said in vain."""

import os
import random
import time

import pytest

from companion.model.rules.health import Damage
from companion.session.saving import SavedBehind
from companion.session.session import Session
from companion.storage.campaign_file import CampaignFile
from companion.storage.catalogue import read_whole
from companion.storage.document import read_campaign
from companion.storage.rescue import waiting_rescues
from tests.storage import evening

YEAR = 365 * 86_400


class Machine:
    """Each method is something that can happen. `states` is the game and all that can be undone."""

    def __init__(self, folder, patch, rng):
        self.stick, self.drawer, self.patch, self.rng = folder / "stick", folder / "drawer", patch, rng
        self.path = evening.create(self.stick / "game.json")
        self.copies = []
        self._open(CampaignFile.open(self.path))
        self.states = [self.session.campaign]

    def _open(self, file):
        self.session = Session(file.campaign, SavedBehind(file, lambda: None))

    def play(self):
        self.session.perform(Damage(target="wall", amount=self.rng.randint(1, 999)))
        self.states.append(self.session.campaign)

    def undo(self):
        if self.states[1:]:
            self.session.undo()
            self.states.pop()

    def folder_goes_or_returns(self):
        self.session.flush()
        if self.stick.exists():
            self.stick.rename(self.drawer)
        else:
            self.drawer.rename(self.stick)

    def one_file_is_deleted(self):
        self.session.flush()
        self.path.unlink(missing_ok=True)

    def sync_takes_a_copy(self):
        if not self.session.flush() and self.session.saving.is_saved:
            self.copies.append((self.path.read_bytes(), self.session.game.last_number))

    def sync_puts_an_older_copy_back(self):
        older = [data for data, number in self.copies if number < self.session.game.last_number]
        if older and not self.session.flush():
            self.path.write_bytes(self.rng.choice(older))

    def keep_this_one(self):
        self.session.saving.retry()

    def clock_jumps(self):
        now = time.time() + self.rng.choice([-YEAR, YEAR, 700])
        self.patch.setattr(time, "time", lambda: now)

    def restart(self):
        error = self.session.flush()
        self.session.close()
        if not self.stick.exists():
            self.drawer.rename(self.stick)
        rescues = waiting_rescues()
        assert len(rescues) == bool(error)
        self._open(rescues[0].take_up() if rescues else CampaignFile.open(self.path))
        assert self.session.path == self.path

    def check(self):
        error, session = self.session.flush(), self.session
        assert session.campaign == self.states[-1]
        assert self.stick.exists() != self.drawer.exists()
        if session.saving.is_saved:
            campaign, entries = read_whole(self.path)
            assert campaign == session.campaign
            assert [entry.number for entry in entries] == list(range(1, session.game.last_number + 1))
        elif error:
            assert not self.stick.exists() and read_campaign(session.saving.rescue) == session.campaign
        else:
            assert session.saving.is_overwritten


@pytest.mark.parametrize("seed", range(int(os.environ.get("COMPANION_SEEDS", "12"))))
def test_saved_is_true_and_nothing_is_lost(tmp_path, monkeypatch, seed):
    monkeypatch.setattr(os, "fsync", lambda _descriptor: None)
    rng = random.Random(seed)
    machine = Machine(tmp_path, monkeypatch, rng)
    events = [name for name in vars(Machine) if name[0] != "_" and name != "check"]
    try:
        for _ in range(80):
            for name in rng.choices([*events, "play", "play"], k=rng.randint(1, 3)):
                getattr(machine, name)()
            machine.check()
    finally:
        machine.session.close()
