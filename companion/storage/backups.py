"""Copies of a campaign file, named by their time and reason, which thin out with age."""

from collections.abc import Hashable
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Literal, NamedTuple, get_args

from companion.storage.atomic import write_atomically
from companion.storage.document import read_campaign
from companion.storage.errors import StorageError
from companion.storage.paths import backups_dir

Reason = Literal[
    "opened", "timed", "closed", "import", "restore", "migration", "outside", "replaced", "damaged"
]
REASONS: tuple[Reason, ...] = get_args(Reason)
# These hold what exists nowhere else.
_KEPT_FOREVER: tuple[Reason, ...] = ("migration", "outside", "replaced", "damaged")
_STAMP = "%Y%m%dT%H%M%S.%fZ"


class Backup(NamedTuple):
    """`time` is in seconds since 1970, as in the log."""

    path: Path
    time: float
    reason: Reason


def list_backups(campaign: Path) -> list[Backup]:
    """Newest first. Reads no file, so some may be damaged."""
    backups = []
    with suppress(OSError):
        for path in backups_dir(campaign).glob("*Z-*.json"):
            stamp, _, reason = path.stem.partition("-")
            if reason in REASONS:
                with suppress(ValueError):
                    backups.append(Backup(path, datetime.fromisoformat(stamp).timestamp(), reason))
    return sorted(backups, key=lambda backup: backup.time, reverse=True)


def newest_good_backup(campaign: Path) -> Backup | None:
    for backup in list_backups(campaign):
        if backup.reason != "damaged":
            with suppress(StorageError):
                read_campaign(backup.path)
                return backup
    return None


def write_backup(campaign: Path, data: bytes, reason: Reason, now: float) -> Backup:
    # Windows' clock ticks slowly, and two backups in one tick must keep their order.
    now = max([now, *(older.time + 0.001 for older in list_backups(campaign) if older.time < now + 1)])
    moment = datetime.fromtimestamp(now, UTC)
    path = backups_dir(campaign) / f"{moment:{_STAMP}}-{reason}.json"
    write_atomically(path, data)
    return Backup(path, moment.timestamp(), reason)


def thin_backups(campaign: Path, now: float) -> None:
    """Keep all of the last two days, then the newest of each day, week and month."""
    seen = set()
    for backup in list_backups(campaign):
        period = _period(backup.time, now)
        if period is None or backup.reason in _KEPT_FOREVER:
            continue
        if period in seen:
            with suppress(OSError):
                backup.path.unlink()
        seen.add(period)


def _period(time: float, now: float) -> Hashable:
    age, day = timedelta(seconds=now - time), datetime.fromtimestamp(time, UTC).date()
    if age <= timedelta(days=2):
        return None
    if age <= timedelta(days=30):
        return day
    if age <= timedelta(weeks=26):
        return "week", *day.isocalendar()[:2]
    return "month", day.year, day.month
