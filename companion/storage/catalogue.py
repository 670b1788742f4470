"""Campaigns as wholes: listing, copying, exporting, deleting and bringing back."""

import os
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import NamedTuple

from companion.model.basics.values import new_id
from companion.model.log.entry import Entry
from companion.model.state.campaign import Campaign
from companion.storage.atomic import move, write_atomically
from companion.storage.backups import Backup, write_backup
from companion.storage.beside import move_parts
from companion.storage.campaign_file import CampaignFile
from companion.storage.document import dump_campaign, glance_at_campaign, parse_campaign, read_campaign_bytes
from companion.storage.errors import StorageError, writing
from companion.storage.lock import Lock
from companion.storage.log import Log, Track, begin_log, log_owner, set_log_aside
from companion.storage.outputs import require_replaceable
from companion.storage.paths import (
    campaigns_dir,
    deleted_dir,
    free_campaign_path,
    log_path,
)
from companion.storage.pictures import copy_pictures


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
        campaign = glance_at_campaign(path)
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


def summarize_backups(backups: Iterable[Backup]) -> Iterator[Summary]:
    """Each is read only when it is asked for, since a large one takes a while."""
    return (summarize(backup.path)._replace(time=backup.time) for backup in backups)


def _read_lazily(path: Path) -> tuple[Campaign, Log]:
    loaded = parse_campaign(read_campaign_bytes(path), path)
    return loaded.campaign, Log(path.resolve(), loaded.campaign.id, loaded.entries)


def read_whole(path: Path, latest: int | None = None) -> tuple[Campaign, list[Entry]]:
    """The saved state and its log, or the `latest` of it. Takes no lock: flush an open campaign first."""
    campaign, log = _read_lazily(path)
    return campaign, log.recent(latest) if latest else list(log.entries())


def entries_in(path: Path) -> int:
    """How long its log is, by the last entry's number."""
    return Log(path, log_owner(path) or "").last_number


def duplicate(path: Path, name: str | None = None, track: Track = iter) -> Path:
    """A separate campaign in the data folder, with the same log. Also takes in a sample or an export."""
    campaign, log = _read_lazily(path)
    return write_duplicate(
        path, campaign.but(name=campaign.name if name is None else name), track(log.entries())
    )


def write_duplicate(of: Path, campaign: Campaign, entries: Iterable[Entry]) -> Path:
    target = free_campaign_path(campaign.name or of.stem)
    with CampaignFile.create(target, campaign.but(id=new_id()), entries, copy_of=of) as file:
        copy_pictures(of, target, campaign.pictures())
        return file.path


def export(path: Path, target: Path) -> None:
    campaign, log = _read_lazily(path)
    write_export(target, campaign, log.entries, path.resolve())


def write_export(
    target: Path, campaign: Campaign, entries: Callable[[], Iterable[Entry]], of: Path | None = None
) -> set[str]:
    """One file that carries the log; a log too long for one file is read again, and written beside it.

    So are the pictures of the campaign at `of`, and those that could not be found are returned.
    A campaign that was played at `target` stays among its backups.
    """
    target = target.resolve()
    require_replaceable(target, "campaign")
    with Lock(target), ExitStack() as tidying:
        draft = target.with_name(f"{target.name}.{new_id()}")
        tidying.callback(log_path(draft).unlink, missing_ok=True)
        try:
            data = dump_campaign(target, campaign, entries())
        except StorageError as error:
            if error.code != "too_large_to_save":
                raise
            # Under another name until it is whole, so that an export that is given up changes nothing.
            last = begin_log(draft, campaign.id, entries())
            data = dump_campaign(target, campaign, [last] if last else [])
        missing = copy_pictures(of, target, campaign.pictures()) if of else campaign.pictures()
        if target.exists() and log_path(target).exists():
            write_backup(target, read_campaign_bytes(target), "replaced", time.time())
        write_atomically(target, data)
        set_log_aside(target)
        if log_path(draft).exists():
            with writing(target):
                move(log_path(draft), log_path(target))
    return missing


def delete(path: Path) -> Path:
    """Move a closed campaign, with its log and backups, to the deleted ones. Returns its path there."""
    path = path.resolve()
    target = deleted_dir() / f"{time.time_ns()}-{new_id()}" / f"{path.name.removesuffix('.json')}.json"
    try:
        _move_campaign(path, target)
    except StorageError:
        with suppress(OSError):
            target.parent.rmdir()
        raise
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
    if not os.path.lexists(source):
        raise StorageError("missing", path=source)
    move_parts(source, target)


def _newest_first(summaries: Iterable[Summary]) -> list[Summary]:
    return sorted(summaries, key=lambda summary: summary.time, reverse=True)
