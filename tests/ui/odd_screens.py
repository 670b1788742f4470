"""Runs the window on a screen that the other tests' process can't have, and prints what it measured."""

import json
import sys

from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from companion.ui.kit.canvas import Canvas
from companion.ui.kit.dialog import Dialog
from companion.ui.tools.players.screen import TableScreen
from tests.ui.driver import Table, settle


def dialogs(language):
    """Where each one's frame lies."""
    table = Table(language, size=(1024, 540), demo=True)
    table.window.showMaximized()
    tools, frames = table.window.tools, {}
    for opener in (tools.open_dungeon, tools.open_paper, tools.open_rules, tools.open_phones):
        opener()
        (dialog,) = (one for one in table.window.findChildren(Dialog) if one.isVisible())
        QTest.qWaitForWindowActive(dialog)
        QTest.qWait(200)
        frames[type(dialog).__name__] = dialog.frameGeometry().getCoords()
        dialog.close()
        settle()
    return frames


def seams(theme):
    """How many colour values differ once the pointer has been over everything, and has left."""
    table = Table(theme=theme, demo=True)
    window, none = table.window, Qt.MouseButton.NoButton
    window.docks.tray.field.clearFocus()
    settle()
    before = window.screen().grabWindow(window.winId()).toImage()
    for canvas in filter(Canvas.isVisible, window.findChildren(Canvas)):
        for spot in list(canvas.spots.values()):
            at = QPointF(spot.rect.center())
            move = QMouseEvent(QEvent.Type.MouseMove, at, at, none, none, Qt.KeyboardModifier.NoModifier)
            QApplication.sendEvent(canvas, move)
            settle()
        QApplication.sendEvent(canvas, QEvent(QEvent.Type.Leave))
        settle()
    after = window.screen().grabWindow(window.winId()).toImage()
    # Smoothing may round a colour the other way.
    pairs = zip(before.constBits(), after.constBits(), strict=True)
    return {"width": before.width(), "changed": sum(abs(was - now) > 1 for was, now in pairs)}


def table_screen(language):
    """The one monitor stands in for a second."""
    table = Table(language, demo=True)
    screen = TableScreen(table.desk)
    screen.fill(table.window.screen())
    screen.show()
    QTest.qWaitForWindowExposed(screen)
    QTest.qWait(700)
    found = {"is_full": screen.size() == screen.screen().size(), "keeps_keys": table.window.isActiveWindow()}
    table.window.showMinimized()
    QTest.qWait(700)
    return found | {"stays": screen.windowHandle().isExposed() and not screen.isMinimized()}


if __name__ == "__main__":
    app = QApplication(["companion", "-style", "fusion"])
    print(
        json.dumps(
            {"dialogs": dialogs, "seams": seams, "table_screen": table_screen}[sys.argv[1]](sys.argv[2])
        ),
        flush=True,
    )
