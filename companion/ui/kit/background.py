"""A thread for long work that keeps out of the window's way.

Each call into Qt lets go of the interpreter, and beside a busy thread getting it back takes 5 ms every
time. So the work waits while the window's thread has anything to do.
"""

import sys
import threading
from collections.abc import Callable

from PySide6.QtCore import QAbstractEventDispatcher, QObject

_PATIENCE_SECONDS = 0.3
_USUAL_SWITCH_SECONDS, _QUICK_SWITCH_SECONDS = sys.getswitchinterval(), 0.0001


class Background(QObject):
    """`work` should call `give_way` often."""

    def __init__(self, parent: QObject, work: Callable[[], object]) -> None:
        super().__init__(parent)
        self._work, self._is_idle = work, threading.Event()
        self._thread = threading.Thread(target=self._run, name="background", daemon=True)
        dispatcher = QAbstractEventDispatcher.instance()
        dispatcher.aboutToBlock.connect(self._note_idle)
        dispatcher.awake.connect(self._note_busy)

    def start(self) -> None:
        self._thread.start()

    @property
    def is_running(self) -> bool:
        return self._thread.is_alive()

    def give_way(self) -> None:
        # The window's thread may be waiting for this very work.
        if not self._is_idle.wait(_PATIENCE_SECONDS):
            self._is_idle.set()

    def _note_idle(self) -> None:
        self._is_idle.set()

    def _note_busy(self) -> None:
        self._is_idle.clear()

    def _run(self) -> None:
        self.give_way()
        sys.setswitchinterval(_QUICK_SWITCH_SECONDS)
        try:
            self._work()
        finally:
            sys.setswitchinterval(_USUAL_SWITCH_SECONDS)
