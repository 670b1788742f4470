import errno

import pytest

from companion.storage.errors import StorageError
from companion.storage.lock import Lock
from companion.storage.paths import lock_path

fcntl = pytest.importorskip("fcntl")


def test_it_and_the_first_release_keep_each_other_out(path):
    with lock_path(path).open("w") as theirs:
        with Lock(path), pytest.raises(BlockingIOError):
            fcntl.flock(theirs, fcntl.LOCK_EX | fcntl.LOCK_NB)
        assert not lock_path(path).exists()
    with lock_path(path).open("w") as theirs:
        fcntl.flock(theirs, fcntl.LOCK_EX | fcntl.LOCK_NB)
        with pytest.raises(StorageError, match="locked"):
            Lock(path).acquire()


def test_a_holder_whose_file_was_removed_yields_to_the_next(path):
    with Lock(path) as first:
        lock_path(path).unlink()
        with Lock(path), pytest.raises(StorageError, match="locked"):
            first.acquire()


@pytest.mark.parametrize("number", [errno.ENOLCK, errno.ENOSYS])
def test_play_goes_on_where_the_drive_has_no_locks(path, monkeypatch, number):
    def refuse(*_):
        raise OSError(number, "no locks")

    monkeypatch.setattr(fcntl, "flock", refuse)
    with Lock(path), Lock(path):
        assert path.exists()
