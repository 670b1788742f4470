"""What went wrong with a file, or is worth telling: a code with parameters, translated elsewhere."""

import errno
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

_WRITE_CODES = {
    errno.ENOSPC: "disk_full",
    errno.EDQUOT: "disk_full",
    errno.EROFS: "read_only",
    errno.EACCES: "denied",
    errno.EPERM: "denied",
    errno.EBUSY: "denied",
}
_DAMAGE_CODES = ("empty", "garbled", "wrong_value", "duplicate_key", "foreign", "too_deep")


class StorageError(Exception):
    """`params` always holds `path`. After a failed opening it may hold `backup`, the newest good one."""

    def __init__(self, code: str, **params: Any) -> None:
        super().__init__(code, params)
        self.code = code
        self.params = params

    @property
    def is_damage(self) -> bool:
        """The content is at fault, so going back to a backup would help."""
        return self.code in _DAMAGE_CODES


class Notice(NamedTuple):
    code: str
    params: dict[str, Any]


@contextmanager
def reading(path: Path) -> Iterator[None]:
    try:
        yield
    except FileNotFoundError as error:
        raise StorageError("missing", path=path) from error
    except OSError as error:
        raise StorageError("cannot_read", path=path, reason=error.strerror or str(error)) from error


@contextmanager
def writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        code = _WRITE_CODES.get(error.errno or 0, "cannot_write")
        raise StorageError(code, path=path, reason=error.strerror or str(error)) from error
