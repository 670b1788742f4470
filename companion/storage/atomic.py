"""Writing a file so that it is either whole and new, or whole and old."""

import os
import re
import stat
import sys
import time
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from companion.storage.errors import StorageError, writing

# On Windows an antivirus or an indexer holds a fresh file for a moment, and a rename fails meanwhile.
RETRY_PAUSES: tuple[float, ...] = (0.01, 0.03, 0.1, 0.2, 0.4) if sys.platform == "win32" else ()


def write_atomically(path: Path, data: bytes | Iterable[bytes], within: Path | None = None) -> None:
    """When this returns, the data is on the disk. Makes folders if need be, but never `within` itself."""
    with writing(path):
        target = Path(os.path.realpath(path))
        mode = stat.S_IMODE(target.stat().st_mode) if target.exists() else None
        if mode is not None and not mode & 0o222:
            raise StorageError("read_only", path=path)
        if within and not within.is_dir():
            raise StorageError("folder_gone", path=path, folder=within)
        if path.parent != within:
            target.parent.mkdir(parents=within is None, exist_ok=True)
        draft = target.with_name(f"{target.name}.{os.urandom(4).hex()}.tmp")
        try:
            with draft.open("xb") as file:
                if mode is not None:
                    with suppress(OSError):  # A memory stick has no permissions to keep.
                        draft.chmod(mode)
                for chunk in [data] if isinstance(data, bytes) else data:
                    file.write(chunk)
                file.flush()
                sync(file.fileno())
            move(draft, target)
        except BaseException:
            with suppress(OSError):
                draft.unlink()
            raise
        sync_folder(target.parent)


def move(source: Path, target: Path) -> None:
    for pause in RETRY_PAUSES:
        try:
            source.replace(target)
            return
        except PermissionError:
            time.sleep(pause)
    source.replace(target)


def sync(descriptor: int) -> None:
    if sys.platform == "darwin":
        import fcntl

        # There fsync stops at the drive's own cache. Some network drives lack the stronger call.
        with suppress(OSError):
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
    os.fsync(descriptor)


def sync_folder(folder: Path) -> None:
    """Makes a new name survive a power cut. Windows and some network drives have no such call."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            sync(descriptor)
        finally:
            os.close(descriptor)


def remove_drafts(path: Path) -> None:
    """Sweep up after writes of `path` that were killed. Only the holder of its lock may call this."""
    draft = re.compile(re.escape(path.name) + r"\.[0-9a-f]{8}\.tmp")
    with suppress(OSError):
        for neighbour in path.parent.iterdir():
            if draft.fullmatch(neighbour.name):
                neighbour.unlink()
