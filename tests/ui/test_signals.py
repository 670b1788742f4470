"""A logout may come in the middle of anything."""

import signal
import sys

import pytest
from PySide6.QtWidgets import QApplication

from companion.ui.shell.app import _quit_on_signals
from tests.ui.driver import settle


@pytest.mark.skipif(sys.platform == "win32", reason="Windows sends no signals")
def test_a_signal_saves_and_quits_only_after_the_code_that_it_interrupted(table, monkeypatch):
    handlers, done = {}, []
    monkeypatch.setattr(signal, "signal", handlers.__setitem__)
    monkeypatch.setattr(signal, "set_wakeup_fd", lambda _pipe: None)
    monkeypatch.setattr(table.window.campaigns, "save_before_the_end", lambda: done.append("saved"))
    monkeypatch.setattr(QApplication, "exit", done.append)
    _quit_on_signals(table.window)
    handlers[signal.SIGTERM](signal.SIGTERM, None)
    assert done == []
    settle()
    assert done == ["saved", 0]
