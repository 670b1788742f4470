"""Moving and copying what lies beside a campaign, by the one list in `paths`."""

import os
import shutil
from contextlib import suppress
from pathlib import Path

from companion.storage.errors import StorageError, writing
from companion.storage.lock import Lock
from companion.storage.log import log_owner
from companion.storage.paths import backups_dir, campaign_parts, history_path, log_path


def move_parts(source: Path, target: Path) -> None:
    """All the parts or none: those already moved go back after a failure."""
    moved = []
    with Lock(source), writing(source):
        target.parent.mkdir(parents=True, exist_ok=True)
        try:
            for old, new in zip(campaign_parts(source), campaign_parts(target), strict=True):
                if old.exists() and not new.exists():
                    shutil.move(old, new)
                    moved.append((old, new))
        except OSError:
            for old, new in moved:
                shutil.move(new, old)
            raise


def copy_beside(source: Path, target: Path) -> None:
    """A copy writes its own file, log and history, and makes its own backups. It is given all the rest."""
    own = (source, log_path(source), history_path(source), backups_dir(source))
    with writing(target):
        for old, new in zip(campaign_parts(source), campaign_parts(target), strict=True):
            if old not in own and os.path.lexists(old):
                if old.is_dir():
                    shutil.copytree(old, new, copy_function=shutil.copyfile, dirs_exist_ok=True)
                else:
                    shutil.copyfile(old, new)


def follow_rename(path: Path, campaign_id: str) -> None:
    """Bring along what a file that was renamed by hand has left under its former name."""
    if os.path.lexists(log_path(path)):
        return
    with suppress(OSError, StorageError):
        for log in path.parent.glob("*.log"):
            former = log.with_suffix("")
            if not os.path.lexists(former) and log_owner(former) == campaign_id:
                move_parts(former, path)
                return
