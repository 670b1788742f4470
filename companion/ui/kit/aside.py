"""Work on another thread, of which only the latest matters."""

import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, TypeVar

from PySide6.QtCore import QObject, QTimer

T = TypeVar("T")
_LOOK_MS = 30


class Aside(QObject):
    """One piece at a time. `then` gets the work's future on the window's thread, unless newer work waits."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._running: tuple[Future[Any], Callable[[Future[Any]], object]] | None = None
        self._waiting: tuple[Callable[[], Any], Callable[[Future[Any]], object]] | None = None
        self._timer = QTimer(self, interval=_LOOK_MS)
        self._timer.timeout.connect(self._look)

    @property
    def is_busy(self) -> bool:
        return self._running is not None

    def run(self, work: Callable[[], T], then: Callable[[Future[T]], object], at_once: bool = False) -> None:
        """Work that is known to be short is done `at_once`, so that nothing flickers."""
        if self._running:
            self._waiting = (work, then)
            return
        future: Future[T] = Future()
        if at_once:
            _fulfil(future, work)
            then(future)
        else:
            self._running = (future, then)
            # A daemon, so that quitting does not wait for it.
            threading.Thread(target=_fulfil, args=(future, work), name="aside", daemon=True).start()
            self._timer.start()

    def _look(self) -> None:
        if self._running and self._running[0].done():
            (future, then), waiting = self._running, self._waiting
            self._running = self._waiting = None
            self._timer.stop()
            self.run(*waiting) if waiting else then(future)


def _fulfil(future: Future[T], work: Callable[[], T]) -> None:
    try:
        future.set_result(work())
    except Exception as error:
        future.set_exception(error)
