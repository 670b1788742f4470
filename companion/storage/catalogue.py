"""Campaigns as wholes: listing, copying, exporting, deleting and bringing back."""

import os
import shutil
import time
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from companion.model.basics.values import new_id
from companion.model.state.campaign import Campaign
from companion.model.state.log import Entry
from companion.storage.atomic import write_atomically
from companion.storage.backups import Backup, list_backups, write_backup
from companion.storage.campaign_file import CampaignFile
from companion.storage.document import dump_campaign, parse_campaign, read_campaign, read_campaign_bytes
from companion.storage.errors import StorageError, writing
from companion.storage.lock import Lock
from companion.storage.log import Log
from companion.storage.paths import (
    campaign_parts,
    campaigns_dir,
    deleted_dir,
    free_campaign_path,
    log_path,
)


class Summary(NamedTuple):
    """A file that can't be read has its `error`, and its file name as `name`."""

    path: Path
    time: float
    name: str
    floor: int = 0
    party: tuple[str, ...] = ()
    error: StorageError | None = None
    scene: str = ""
    round: int | None = None
    health: tuple[int, ...] = ()


def summarize(path: Path) -> Summary:
    changed = 0.0
    with suppress(OSError):
        changed = path.stat().st_mtime
    try:
        campaign = read_campaign(path)
    except StorageError as error:
        return Summary(path, changed, path.stem, error=error)
    scene, heroes = campaign.scene, campaign.heroes
    return Summary(
        path,
        changed,
        campaign.name or path.stem,
        scene.floor,
        party=tuple(hero.name for hero in heroes),
        scene=scene.name,
        round=scene.round.number if scene.round else None,
        health=tuple(hero.health for hero in heroes),
    )


def list_campaigns() -> list[Summary]:
    """Those in the data folder, the last played first."""
    return _newest_first(map(summarize, campaigns_dir().glob("*.json")))


def summarize_backups(path: Path) -> list[tuple[Backup, Summary]]:
    """Newest first. `CampaignFile.restore` takes one of them."""
    return [(backup, summarize(backup.path)._replace(time=backup.time)) for backup in list_backups(path)]


def read_whole(path: Path) -> tuple[Campaign, list[Entry]]:
    """The saved state and all its log. Takes no lock, so flush an open campaign first."""
    loaded = parse_campaign(read_campaign_bytes(path), path)
    entries = list(Log(path.resolve(), loaded.campaign.id).entries())
    last = entries[-1].number if entries else 0
    return loaded.campaign, entries + [entry for entry in loaded.entries if entry.number > last]


def duplicate(path: Path, name: str | None = None) -> Path:
    """A separate campaign in the data folder, with the same log. Also takes in a sample or an export."""
    campaign, entries = read_whole(path)
    copy = campaign.but(id=new_id(), name=campaign.name if name is None else name)
    with CampaignFile.create(free_campaign_path(copy.name or path.stem), copy, entries) as file:
        return file.path


def export(path: Path, target: Path) -> None:
    write_export(target, *read_whole(path))


def write_export(target: Path, campaign: Campaign, entries: Iterable[Entry]) -> None:
    """One file that carries the log; a log too long for one file is written beside it instead.

    A campaign that was played at `target` stays among its backups.
    """
    target, history = target.resolve(), list(entries)
    try:
        data, beside = dump_campaign(target, campaign, history), []
    except StorageError:
        data, beside = dump_campaign(target, campaign), history
    with Lock(target):
        if target.exists() and log_path(target).exists():
            write_backup(target, read_campaign_bytes(target), "replaced", time.time())
        write_atomically(target, data)
        log = Log(target, campaign.id)
        log.set_aside()
        if beside:
            log.append(beside)


def delete(path: Path) -> Path:
    """Move a closed campaign, with its log and backups, to the deleted ones. Returns its path there."""
    path = path.resolve()
    target = deleted_dir() / f"{time.time_ns()}-{new_id()}" / f"{path.name.removesuffix('.json')}.json"
    _move_campaign(path, target)
    return target


def list_deleted() -> list[Summary]:
    """`time` is that of the deletion, the last one first."""
    summaries = []
    for path in deleted_dir().glob("*/*.json"):
        with suppress(ValueError):
            summaries.append(summarize(path)._replace(time=int(path.parent.name.partition("-")[0]) / 1e9))
    return _newest_first(summaries)


def undelete(deleted: Path) -> Path:
    """Bring a campaign from `list_deleted` back to the data folder, under a name that is free."""
    target = free_campaign_path(deleted.stem)
    _move_campaign(deleted, target)
    with suppress(OSError):
        deleted.parent.rmdir()
    return target


def _move_campaign(source: Path, target: Path) -> None:
    """All the parts or none: those already moved go back after a failure."""
    if not os.path.lexists(source):
        raise StorageError("missing", path=source)
    moved = []
    with Lock(source), writing(source):
        target.parent.mkdir(parents=True, exist_ok=True)
        try:
            for old, new in zip(campaign_parts(source), campaign_parts(target), strict=True):
                if old.exists():
                    shutil.move(old, new)
                    moved.append((old, new))
        except OSError:
            for old, new in moved:
                shutil.move(new, old)
            raise


def _newest_first(summaries: Iterable[Summary]) -> list[Summary]:
    return sorted(summaries, key=lambda summary: summary.time, reverse=True)
