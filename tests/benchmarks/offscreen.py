"""The real window on the sample, with no display and a scratch data folder."""

import os
import random
import statistics
import tempfile
import time
from contextlib import contextmanager
from functools import partial


@contextmanager
def sample_table():
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(COMPANION_DATA_DIR=folder, QT_QPA_PLATFORM="offscreen")
        from PySide6.QtCore import qInstallMessageHandler
        from PySide6.QtWidgets import QApplication

        from tests.ui.driver import Table

        qInstallMessageHandler(lambda *_: None)
        _app = QApplication([])
        table = Table(demo=True)
        yield table
        table.close()


def drawn(table, act):
    """The milliseconds that an action takes, with its drawing. Other waiting events are not let in."""
    from PySide6.QtCore import QEvent
    from PySide6.QtWidgets import QApplication

    began = time.perf_counter()
    act()
    QApplication.sendPostedEvents(table.window, QEvent.Type.UpdateRequest)
    return (time.perf_counter() - began) * 1000


def gm_actions(table, until):
    """Wounds and heals a hero at intervals. A time runs from when the action was due, so waits count."""
    from PySide6.QtCore import QEventLoop, Qt, QTimer

    from companion.model.rules.health import Damage, Heal

    hero, times, loop = table.campaign.heroes[0].id, [], QEventLoop()
    timer = QTimer(singleShot=True, timerType=Qt.TimerType.PreciseTimer)

    def wait():
        nonlocal due
        pause_ms = random.randint(30, 90)  # A steady beat would fall into step with the window's own timers.
        due = time.perf_counter() + pause_ms / 1000
        timer.start(pause_ms)

    def act():
        late = max(0, time.perf_counter() - due) * 1000
        command = (Heal if len(times) % 2 else Damage)(target=hero, amount=1)
        times.append(late + drawn(table, partial(table.desk.run, command)))
        loop.quit() if until(times) and not len(times) % 2 else wait()

    due = 0
    timer.timeout.connect(act)
    wait()
    loop.exec()
    return times


def spread(times):
    return f"median {statistics.median(times):.1f} ms, 95% {statistics.quantiles(times, n=20)[-1]:.1f} ms"


def compare(what, idle, busy):
    print(f"GM's action, idle: {spread(idle)}")
    print(f"GM's action, {what}: {spread(busy)}: {statistics.median(busy) / statistics.median(idle):.2f}×")
