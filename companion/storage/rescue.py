"""A copy in the data folder of play that its own file could not take."""

import os
import shutil
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from companion.model.basics.values import new_id
from companion.model.log.entry import Entry
from companion.model.state.campaign import Campaign
from companion.storage.atomic import write_atomically
from companion.storage.beside import copy_beside, move_parts
from companion.storage.campaign_file import CampaignFile
from companion.storage.errors import StorageError
from companion.storage.lock import Lock
from companion.storage.paths import free_campaign_path, rescue_dirs

_ORIGIN = "origin.txt"


class Rescuer:
    """Keeps one copy up to date for as long as saving fails. Its log begins where the campaign was opened."""

    def __init__(self) -> None:
        self._copy: CampaignFile | None = None

    def keep(self, file: CampaignFile, campaign: Campaign, unsaved: Iterable[Entry]) -> Path | None:
        """None if the data folder can't take it either."""
        try:
            self._copy = self._copy or self._begin(file, campaign)
            self._copy.history.copy(file.history)
            self._copy.save(campaign, unsaved)
        except StorageError as error:
            if error.code == "folder_gone":
                self.close()
            return None
        return self._copy.path

    def _begin(self, file: CampaignFile, campaign: Campaign) -> CampaignFile:
        path = rescue_dirs()[0] / new_id() / f"{file.path.name.removesuffix('.json')}.json"
        try:
            write_atomically(path.with_name(_ORIGIN), os.fsencode(file.path))
            entries = list(file.log.own_entries()) or filter(None, [file.log.last])
            copy = CampaignFile.create(path, campaign, entries)
        except StorageError:
            shutil.rmtree(path.parent, ignore_errors=True)
            raise
        with suppress(StorageError):
            copy_beside(file.path, path)
        return copy

    def close(self) -> None:
        if self._copy:
            self._copy.close()
            self._copy = None

    def discard(self) -> None:
        if copy := self._copy:
            self.close()
            shutil.rmtree(copy.path.parent, ignore_errors=True)


class Rescue(NamedTuple):
    """A copy that was left behind, and the file that it was meant for."""

    path: Path
    origin: Path
    time: float

    def take_up(self) -> CampaignFile:
        """In its own file, if that is back and was not played on; or else as a new campaign."""
        target = self.origin
        if not self._bring_home():
            target = free_campaign_path(self.path.stem)
            move_parts(self.path, target)
        self.remove()
        return CampaignFile.open(target)

    def remove(self) -> None:
        shutil.rmtree(self.path.parent, ignore_errors=True)

    def _bring_home(self) -> bool:
        with (
            suppress(StorageError),
            CampaignFile.open(self.path) as copy,
            CampaignFile.open(self.origin) as home,
        ):
            entries, last = list(copy.all_entries()), home.log.last
            is_before_ours = not entries or home.last_entry_number < entries[0].number
            if home.campaign.id == copy.campaign.id and (last in entries or is_before_ours):
                home.back_up_opening()
                home.back_up("restore")
                copy_beside(self.path, home.path)
                home.history.copy(copy.history)
                home.save(copy.campaign, entries)
                return True
        return False


def waiting_rescues() -> list[Rescue]:
    """Without those that another window is still writing."""
    rescues = []
    for path in (path for folder in rescue_dirs() for path in folder.glob("*/*.json")):
        with suppress(OSError, StorageError), Lock(path):
            origin = Path(os.fsdecode(path.with_name(_ORIGIN).read_bytes()))
            rescues.append(Rescue(path, origin, path.stat().st_mtime))
    return rescues
