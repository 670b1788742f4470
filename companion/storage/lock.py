"""One writer for each campaign. The lock is the system's own, so it ends with its process."""

import errno
import os
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Self

from companion.storage.errors import StorageError, writing
from companion.storage.paths import lock_path

if TYPE_CHECKING:
    from filelock import BaseFileLock

_DRIVE_HAS_NO_LOCKS = (errno.ENOLCK, errno.ENOSYS, errno.EOPNOTSUPP, errno.EINVAL)


class Lock:
    def __init__(self, campaign: Path) -> None:
        self._campaign = campaign
        self._path = lock_path(campaign)
        self._locked_file: os.stat_result | None = None

    @cached_property
    def _lock(self) -> "BaseFileLock":
        from filelock import FileLock

        # A marker file in place of the system's lock would outlive a crash, and shut the GM out.
        return FileLock(self._path, blocking=False, thread_local=False, fallback_to_soft=False)

    @property
    def may_be_held(self) -> bool:
        """Whoever holds it has its file, though a crash may leave that behind too."""
        return os.path.lexists(self._path)

    def __enter__(self) -> Self:
        self.acquire()
        return self

    def __exit__(self, *exception: object) -> None:
        self.release()

    def acquire(self) -> None:
        """Take the lock, or make sure that it is still ours. Never waits."""
        from filelock import Timeout

        if self._is_ours():
            return
        self.release()
        with writing(self._campaign):
            try:
                self._lock.acquire()
                self._locked_file = self._path.stat()
            except Timeout:
                raise StorageError("locked", path=self._campaign) from None
            except OSError as error:
                # Play goes on there: a second writer is noticed as an outside change.
                if error.errno not in _DRIVE_HAS_NO_LOCKS:
                    raise

    def release(self) -> None:
        # filelock removes its file only on Windows, where this fails since the file is open.
        with suppress(OSError):
            if self._is_ours():
                self._path.unlink()
        self._locked_file = None
        with suppress(OSError):
            self._lock.release()

    def _is_ours(self) -> bool:
        """A lock on a file that someone has removed keeps nobody out."""
        with suppress(OSError):
            return self._locked_file is not None and os.path.samestat(self._locked_file, self._path.stat())
        return False
