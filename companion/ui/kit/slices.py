"""Long work on the window's own thread, in slices too short to be noticed."""

import time
from collections.abc import Iterator

from PySide6.QtCore import QObject, QTimer

_SLICE_SECONDS = 0.02


class Slices(QObject):
    """Runs one generator at a time, which should yield often. It ends with its parent."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._work: Iterator[object] = iter(())
        self._timer = QTimer(self, singleShot=True, interval=0)
        self._timer.timeout.connect(self._go_on)

    def start(self, work: Iterator[object]) -> None:
        """In the place of the work so far. Short work is done before this returns."""
        self._work = work
        self._go_on()

    def _go_on(self) -> None:
        end = time.monotonic() + _SLICE_SECONDS
        for _turn in self._work:
            if time.monotonic() > end:
                self._timer.start()
                return
