"""Runs slow work without holding up the window.

Each call into Qt lets go of the interpreter, and beside a busy thread getting it back takes 5 ms every
time by default. So threads switch sooner, and long work waits while the window's thread has anything to do.
"""

import sys
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError, Future
from contextlib import suppress
from functools import cache, partial
from typing import Any, TypeVar

from PySide6.QtCore import QCoreApplication, QObject, Qt, QTimer, Signal
from shiboken6 import isValid

T = TypeVar("T")
_LONGEST_WAIT_SECONDS = 0.3
_SECONDS_BETWEEN_WAITS = 0.002
_SLICE_SECONDS = 0.02
_SECONDS_BETWEEN_REPORTS = 0.1


def take_turns_quickly() -> None:
    """For the saver, the phones' server and any other thread that runs beside the window."""
    # Windows waits in whole milliseconds, rounded down, so a shorter wait there is a busy loop.
    sys.setswitchinterval(0.001 if sys.platform == "win32" else 0.0001)


class _WindowThread(QObject):
    """How other threads call the window's.

    It lives as long as the application, since a worker may be deleted just as its thread would signal it.
    """

    _called = Signal(object)

    def __init__(self, application: QCoreApplication | None) -> None:
        super().__init__(application)
        self._called.connect(self._call, Qt.ConnectionType.QueuedConnection)

    def call_soon(self, call: Callable[[], object]) -> None:
        with suppress(RuntimeError):  # The program is quitting, and Qt has deleted this object.
            self._called.emit(call)

    def _call(self, call: Callable[[], object]) -> None:
        call()


@cache
def _window_thread(application: QCoreApplication | None) -> _WindowThread:
    return _WindowThread(application)


class Worker(QObject):
    """Does one piece of work at a time, and only the latest matters. It falls silent with its parent."""

    progressed = Signal(int)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._window = _window_thread(QCoreApplication.instance())
        self._is_running = self._is_given_up = False
        self._window_has_answered = threading.Event()
        self._window_has_answered.set()
        self._next_wait = 0.0
        self._waiting: Callable[[], None] | None = None
        self._steps: Iterator[object] | None = None
        self._slice_seconds = _SLICE_SECONDS
        self._next_slice = QTimer(self, singleShot=True, interval=0)
        self._next_slice.timeout.connect(self._run_slice)

    @property
    def is_busy(self) -> bool:
        return self._is_running or self._steps is not None

    def give_up(self) -> None:
        """Steps end now. Work on a thread ends in `track`, and its future then raises CancelledError."""
        self._is_given_up, self._waiting, self._steps = True, None, None

    # On another thread

    def run(self, work: Callable[[], T], then: Callable[[Future[T]], object], at_once: bool = False) -> None:
        """`work` must not touch the window. `then` gets its future on the window's thread.

        Work that is known to be short is done `at_once`, so that nothing flickers.
        """
        self.give_up()
        if self._is_running:
            self._waiting = partial(self.run, work, then)
            return
        self._is_given_up = False
        if at_once:
            then(_future_of(work))
            return

        def work_and_report() -> None:
            self.give_way()
            self._window.call_soon(partial(self._finish, _future_of(work), then))

        self._is_running = True
        # A daemon, so that quitting does not wait for it.
        threading.Thread(target=work_and_report, name="worker", daemon=True).start()

    def _finish(self, future: Future[Any], then: Callable[[Future[Any]], object]) -> None:
        self._is_running = False
        if not isValid(self):
            return
        if run_newer := self._waiting:
            run_newer()
        else:
            then(future)

    def give_way(self, longest_wait: float = _LONGEST_WAIT_SECONDS) -> None:
        """Another thread calls this between two pieces of its work, to let the window go first.

        It asks the window's thread for an answer, which comes once that is free. Qt's `aboutToBlock` and
        `awake` can't tell: on Linux the window's work is done between the two.
        """
        # The window's thread may be waiting for this very work. So a wait has a limit, and after one that
        # ran out there is no other until the answer has come.
        if time.perf_counter() < self._next_wait or not self._window_has_answered.is_set():
            return
        self._window_has_answered.clear()
        self._window.call_soon(self._window_has_answered.set)
        self._window_has_answered.wait(longest_wait)
        self._next_wait = time.perf_counter() + _SECONDS_BETWEEN_WAITS

    def track(self, things: Iterable[T]) -> Iterator[T]:
        """For the long loop of `work`: it gives way, reports progress, and raises once it is given up."""
        next_report = 0.0
        for count, thing in enumerate(things):
            if self._is_given_up:
                raise CancelledError
            self.give_way()
            if time.perf_counter() > next_report:
                next_report = time.perf_counter() + _SECONDS_BETWEEN_REPORTS
                self._window.call_soon(partial(self._report, count))
            yield thing

    def _report(self, count: int) -> None:
        if isValid(self):
            self.progressed.emit(count)

    # On the window's own thread

    def run_in_slices(self, steps: Iterator[object], slice_seconds: float = _SLICE_SECONDS) -> None:
        """For work that touches the window or the session: a generator, which should yield often.

        The first slice is done before this returns, so short work shows no wait.
        """
        self.give_up()
        self._steps, self._slice_seconds = steps, slice_seconds
        self._run_slice()

    def _run_slice(self) -> None:
        steps, end = self._steps, time.perf_counter() + self._slice_seconds
        for _step in steps or ():
            if self._steps is not steps:
                return
            if time.perf_counter() >= end:
                self._next_slice.start()
                return
        if self._steps is steps:
            self._steps = None


def _future_of(work: Callable[[], T]) -> Future[T]:
    future: Future[T] = Future()
    try:
        future.set_result(work())
    except Exception as error:
        future.set_exception(error)
    return future
