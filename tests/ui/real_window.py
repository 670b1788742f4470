"""The real program, which also prints where on the screen its heroes' spots are."""

import json
import sys

from PySide6.QtCore import QTimer
from PySide6.QtTest import QTest

from companion.cli.arguments import parse
from companion.ui.shell import app as application


def tell_places(window):
    places = {}
    for hero_id, dock in window.docks.heroes.items():
        for canvas in (dock.title, dock.sheet):
            for key, spot in canvas.spots.items():
                places[f"{hero_id}/{key}"] = canvas.mapToGlobal(spot.rect.center()).toTuple()
    print(json.dumps({"path": str(window.desk.session.path), "places": places}), flush=True)


if __name__ == "__main__":
    app, window = application.start(parse([*(sys.argv[1:] or ["--demo"]), "--lang", "ru"]))
    QTest.qWaitForWindowActive(window, 30_000)
    QTimer.singleShot(700, lambda: tell_places(window))
    app.exec()
