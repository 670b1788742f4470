"""Typing and importing in the window, with the drawing: `python -m tests.benchmarks.fields`."""

import itertools
import statistics
import tempfile
import time
from pathlib import Path

from tests.benchmarks.keys import FRAME
from tests.benchmarks.offscreen import drawn, sample_table
from tests.reading.test_as_gms_write import LINES


def keys(table):
    from tests.ui.driver import settle

    table.window.ask_for_foes()
    fields = {
        "items": table.docks.stash.field,
        "foes": table.window.strip.adding.field,
        "power": table.docks.tray.field,
    }
    times = []
    for case in (case for case in LINES[::4] if case["as"] in fields):
        if case["as"] == "foes":
            table.window.ask_for_foes()
        fields[case["as"]].clear()
        fields[case["as"]].setFocus()
        for letter in case["text"]:
            times.append(drawn(table, lambda letter=letter: table.write(letter)))
            settle()
    slow = statistics.quantiles(times, n=20)[-1]
    print(f"the first key, which loads the reader: {times[0]:.0f} ms")
    print(f"{len(times)} keys: {slow:.1f} ms at the 95th percentile, {slow / FRAME / 1000:.2f} of a frame")


def preview(table, folder, rows=50_000):
    from PySide6.QtCore import QEventLoop, QTimer

    from companion.ui.tools.spreadsheets.preview import ImportPreview

    (folder / "long.csv").write_text("name,die\n" + "".join(f"Thing {n},d8\n" for n in range(rows)))
    loop, timer, beats = QEventLoop(), QTimer(interval=10), [time.perf_counter()]

    def beat():
        beats.append(time.perf_counter())
        if table.window.findChildren(ImportPreview):
            loop.quit()

    timer.timeout.connect(beat)
    timer.start()
    table.window.tools.import_spreadsheet(folder / "long.csv")
    loop.exec()
    whole, longest = beats[-1] - beats[0], max(late - early for early, late in itertools.pairwise(beats))
    print(f"{rows} rows: {whole:.1f} s; the window's longest wait {longest:.2f} s, {longest / whole:.0%}")


def main():
    with sample_table() as table, tempfile.TemporaryDirectory() as folder:
        keys(table)
        preview(table, Path(folder))


if __name__ == "__main__":
    main()
