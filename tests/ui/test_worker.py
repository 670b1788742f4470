import subprocess
import sys
import threading
import time
from concurrent.futures import CancelledError
from itertools import count

import pytest
from PySide6.QtCore import QObject, QTimer
from shiboken6 import delete

from companion.ui.kit.worker import Worker, take_turns_quickly


@pytest.mark.parametrize(("platform", "milliseconds"), [("win32", 1), ("linux", 0)])
def test_threads_wait_a_whole_millisecond_on_windows(monkeypatch, platform, milliseconds):
    """Python keeps the interval in microseconds, and on Windows divides it by 1,000 with no remainder."""
    usual = sys.getswitchinterval()
    monkeypatch.setattr(sys, "platform", platform)
    take_turns_quickly()
    microseconds = round(sys.getswitchinterval() * 1e6)
    sys.setswitchinterval(usual)
    assert microseconds // 1_000 == milliseconds


@pytest.fixture
def worker(qapp):
    parent = QObject()
    yield Worker(parent)


def test_work_is_done_on_a_daemon_and_its_result_comes_on_the_windows_thread(worker, qtbot):
    told = []
    worker.run(
        threading.current_thread, lambda done: told.extend([done.result(), threading.current_thread()])
    )
    assert worker.is_busy
    qtbot.waitUntil(lambda: bool(told))
    assert (told[0].daemon, told[1], worker.is_busy) == (True, threading.main_thread(), False)


def test_only_the_latest_work_is_told_of(worker, qtbot):
    gate, begun, told = threading.Event(), [], []
    worker.run(lambda: gate.wait(30), told.append)
    worker.run(lambda: begun.append("second"), told.append)
    worker.run(lambda: "third", told.append, at_once=True)
    gate.set()
    qtbot.waitUntil(lambda: not worker.is_busy)
    assert (begun, [future.result() for future in told]) == ([], ["third"])


def test_an_error_comes_in_the_future(worker, qtbot):
    told = []
    worker.run(lambda: 1 / 0, told.append)
    qtbot.waitUntil(lambda: bool(told))
    assert isinstance(told[0].exception(), ZeroDivisionError)


def test_endless_work_reports_progress_and_can_be_given_up(worker, qtbot):
    told = []
    with qtbot.waitSignal(worker.progressed, check_params_cb=lambda done: done > 0):
        worker.run(lambda: sum(worker.track(count())), told.append)
    worker.give_up()
    qtbot.waitUntil(lambda: bool(told))
    assert isinstance(told[0].exception(), CancelledError)


def test_a_worker_whose_parent_is_gone_tells_nobody(worker, qtbot):
    gate, told = threading.Event(), []
    worker.run(lambda: gate.wait(30), told.append)
    delete(worker.parent())
    gate.set()
    qtbot.waitUntil(lambda: not worker.is_busy)
    assert told == []


def giving_way(worker, *waits):
    thread = threading.Thread(target=lambda: [worker.give_way(wait) for wait in waits], daemon=True)
    thread.start()
    return thread


def test_another_thread_waits_for_as_long_as_the_window_is_at_work(worker, qtbot):
    waiting = []

    def windows_work():
        thread = giving_way(worker, 600)
        thread.join(0.1)
        waiting.append((thread, thread.is_alive()))

    QTimer.singleShot(1, windows_work)
    qtbot.waitUntil(lambda: bool(waiting))
    ((thread, has_waited),) = waiting
    assert has_waited
    qtbot.waitUntil(lambda: not thread.is_alive())


def test_a_window_that_waits_for_the_work_holds_it_up_only_once(worker):
    first = giving_way(worker, 0.01)
    first.join(30)
    time.sleep(0.01)  # Just after a wait there is none anyway.
    later = giving_way(worker, 600, 600)
    later.join(30)
    assert (first.is_alive(), later.is_alive()) == (False, False)


def test_newer_steps_take_the_place_of_the_former(worker, qtbot):
    done = []
    worker.run_in_slices(map(done.append, "abc"), slice_seconds=0)
    worker.run_in_slices(map(done.append, "xyz"), slice_seconds=0)
    assert (done, worker.is_busy) == (["a", "x"], True)
    qtbot.waitUntil(lambda: not worker.is_busy)
    assert done == ["a", "x", "y", "z"]


QUITTING = """
from itertools import count
from PySide6.QtCore import QCoreApplication
from companion.ui.kit.worker import Worker
app = QCoreApplication()
worker = Worker(app)
worker.progressed.connect(app.quit)
worker.run(lambda: sum(worker.track(count())), print)
app.exec()
"""


def test_quitting_does_not_wait_for_endless_work():
    done = subprocess.run([sys.executable, "-c", QUITTING], capture_output=True, timeout=120)
    assert (done.returncode, done.stdout, done.stderr) == (0, b"", b"")
