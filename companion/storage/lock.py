"""One writer for each campaign. The lock is the system's own, so it ends with its process.

The filelock package does the same, but importing it loads asyncio, which would slow every start.
"""

import errno
import os
import sys
from contextlib import suppress
from pathlib import Path
from typing import Self

from companion.storage.errors import StorageError, writing
from companion.storage.paths import lock_path

# Wine reports a held lock with no error number.
_HELD_BY_ANOTHER = (errno.EAGAIN, errno.EACCES, errno.EDEADLK, 0)


class Lock:
    def __init__(self, campaign: Path) -> None:
        self._campaign = campaign
        self._path = lock_path(campaign)
        self._descriptor: int | None = None

    def __enter__(self) -> Self:
        self.acquire()
        return self

    def __exit__(self, *exception: object) -> None:
        self.release()

    def acquire(self) -> None:
        """Take the lock, or make sure that it is still ours. Never waits."""
        if self._is_current():
            return
        with writing(self._campaign):
            self._path.parent.mkdir(parents=True, exist_ok=True)
            # The last holder may remove the file between our opening it and locking it.
            for _attempt in range(3):
                self._let_go()
                self._descriptor = os.open(self._path, os.O_RDWR | os.O_CREAT, 0o666)
                if not _try_lock(self._descriptor):
                    break
                if self._is_current():
                    return
        self._let_go()
        raise StorageError("locked", path=self._campaign)

    def release(self) -> None:
        if not self._is_current():
            self._let_go()
            return
        if sys.platform == "win32":  # An open file can't be removed there, by us or under another holder.
            self._let_go()
        with suppress(OSError):
            self._path.unlink()
        self._let_go()

    def _is_current(self) -> bool:
        try:
            return self._descriptor is not None and os.path.samestat(
                os.fstat(self._descriptor), self._path.stat()
            )
        except OSError:
            return False

    def _let_go(self) -> None:
        if self._descriptor is not None:
            with suppress(OSError):
                os.close(self._descriptor)
            self._descriptor = None


def _try_lock(descriptor: int) -> bool:
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError as error:
        # On a drive that has no locks, play goes on: a second writer is noticed as an outside change.
        return error.errno not in _HELD_BY_ANOTHER
    return True
