"""Copies of a campaign file, named by their time, number and reason, which thin out with age."""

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
ALWAYS_KEPT = 20
_STAMP = "%Y%m%dT%H%M%S.%fZ"


class Backup(NamedTuple):
    """`time` is in seconds since 1970. The order is `number`'s, since a clock can be wrong."""

    path: Path
    time: float
    reason: Reason
    number: int = 0


def list_backups(campaign: Path) -> list[Backup]:
    """Newest first. Reads no file, so some may be damaged."""
    backups = []
    with suppress(OSError):
        for path in backups_dir(campaign).glob("*Z-*.json"):
            # The first release's names have no number.
            stamp, _, rest = path.stem.partition("-")
            number, _, reason = rest.rpartition("-")
            if reason in REASONS:
                with suppress(ValueError):
                    time = datetime.fromisoformat(stamp).timestamp()
                    backups.append(Backup(path, time, reason, int(number or 0)))
    return sorted(backups, key=lambda backup: (backup.number, backup.time), reverse=True)


def newest_good_backup(campaign: Path) -> Backup | None:
    """A version that lost to ours comes last."""
    for backup in sorted(list_backups(campaign), key=lambda backup: backup.reason == "outside"):
        if backup.reason != "damaged":
            with suppress(StorageError):
                read_campaign(backup.path)
                return backup
    return None


def write_backup(campaign: Path, data: bytes, reason: Reason, now: float) -> Backup:
    number = 1 + max((older.number for older in list_backups(campaign)), default=0)
    moment = datetime.fromtimestamp(now, UTC)
    path = backups_dir(campaign) / f"{moment:{_STAMP}}-{number}-{reason}.json"
    write_atomically(path, data, campaign.parent)
    return Backup(path, moment.timestamp(), reason, number)


def thin_backups(campaign: Path, now: float) -> None:
    """Keep the newest twenty and all of the last two days, then the newest of each day, week and month.

    Ages count back from the last backup, so that one start with the clock ahead ages nothing.
    """
    seen, backups = set(), list_backups(campaign)
    now = min([now, *(newest.time for newest in backups[:1])])
    for place, backup in enumerate(backups):
        period = _period(backup.time, now)
        if period is None or backup.reason in _KEPT_FOREVER:
            continue
        if period in seen and place >= ALWAYS_KEPT:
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
