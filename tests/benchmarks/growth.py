"""Many scenes, a long log, large backups and a wide workbook: `python -m tests.benchmarks.growth`."""

import gc
import os
import statistics
import subprocess
import sys
import time
import zipfile
from itertools import pairwise
from pathlib import Path

from tests.benchmarks.offscreen import compare, gm_actions, sample_table
from tests.benchmarks.storage import MEASURED

ENTRIES = 500_000
# A process of its own, for its peak memory.
EXPORT = """
import re, sys, time
from pathlib import Path
from companion.storage.catalogue import export
began = time.process_time()
export(Path(sys.argv[1]), Path(sys.argv[2]))
peak = int(re.search(r"VmHWM:\\s*(\\d+)", Path("/proc/self/status").read_text())[1]) * 1024 / 1e6
print(f"export, without the window: {time.process_time() - began:.1f} s, {peak:.0f} MB")
"""


def longest_hold(what, begin, is_done):
    """The longest that the window's thread kept a timer waiting. All is redrawn twice a second."""
    from PySide6.QtCore import QEventLoop, QTimer
    from PySide6.QtWidgets import QApplication

    loop, timer, ticks = QEventLoop(), QTimer(interval=10), [time.perf_counter()]

    def tick():
        ticks.append(time.perf_counter())
        if not len(ticks) % 50:
            for window in QApplication.topLevelWidgets():
                window.update()
        if is_done():
            loop.quit()

    begin()
    timer.timeout.connect(tick)
    timer.start()
    loop.exec()
    waits = [(late - early) * 1000 for early, late in pairwise(ticks)]
    print(f"{what}: first {waits[0]:.0f} ms, longest hold {max(waits):.0f} ms, all {sum(waits) / 1000:.1f} s")


def with_scenes(campaign, count):
    def copy(scene, number):
        loot = tuple(item.but(id=f"{item.id}-{number}") for item in scene.loot)
        return scene.but(id=f"scene-{number}", loot=loot)

    scenes = campaign.scenes
    copies = (copy(scenes[number % len(scenes)], number) for number in range(len(scenes), count))
    return campaign.but(scenes=(*scenes, *copies))


def saved_action(table):
    """The processor time of all threads, from the command until it is drawn and on the disk."""
    from companion.model.rules.health import Damage, Heal
    from tests.ui.driver import settle

    times = []
    for turn in range(100):
        began = time.process_time()
        table.desk.run((Heal if turn % 2 else Damage)(target=table.campaign.heroes[0].id, amount=1))
        settle()
        while not table.desk.session.saving.is_saved:
            time.sleep(0.002)
        settle()
        times.append((time.process_time() - began) * 1000)
    return statistics.median(times)


def scenes(table):
    from companion.storage.backups import write_backup
    from companion.ui.tools.campaigns.lists import BackupList

    sample = saved_action(table)
    table.window.campaigns.create(with_scenes(table.campaign, 1_000))
    path, large = table.desk.session.path, saved_action(table)
    size = path.stat().st_size / 1e6
    print(
        f"a saved action: {sample:.1f} ms; 1,000 scenes ({size:.1f} MB) {large:.1f} ms: {large / sample:.2f}×"
    )
    for _ in range(57):
        write_backup(path, path.read_bytes(), "timed", time.time())
    longest_hold(
        "58 backups", table.window.campaigns.show_backups, lambda: table.window.findChild(BackupList).is_read
    )
    table.window.findChild(BackupList).close()


def long_log(table, sample, folder):
    from companion.model.basics.dice import Dice
    from companion.model.rules.use_commands import Check
    from companion.session.game import Game
    from companion.ui.parts.long_work import ProgressDialog
    from companion.ui.shell import campaigns
    from companion.ui.tools.log_search import LogSearch
    from tests.benchmarks.aged import write_aged

    target = next(target for target in sample.scene.targets if target.left > 1)
    entry = Game(sample).apply(Check(hero=sample.heroes[0].id, stat="str", target=target.id), Dice([19, 1]))
    write_aged(folder / "aged.json", sample, entry, ENTRIES)
    subprocess.run([sys.executable, "-c", EXPORT, folder / "aged.json", folder / "out.json"], check=True)
    window = table.window
    settled = time.monotonic() + 3
    longest_hold(
        "opening", lambda: window.campaigns.open(folder / "aged.json"), lambda: time.monotonic() > settled
    )
    campaigns.ask_save = lambda *_asked: folder / "again.json"
    longest_hold(
        "export",
        window.campaigns.export,
        lambda: not any(one.isVisible() for one in window.findChildren(ProgressDialog)),
    )
    idle = gm_actions(table, lambda times: len(times) >= 60)
    longest_hold(
        "reading the log", window.tools.open_log, lambda: window.findChild(LogSearch).export.isEnabled()
    )
    search = window.findChild(LogSearch)
    longest_hold("searching it", lambda: search.search.setText("урон"), search.export.isEnabled)
    compare("search open", idle, gm_actions(table, lambda times: len(times) >= 60))
    found, command = search.count.text(), Check(hero=sample.heroes[0].id, stat="str", target=target.id)
    longest_hold(
        "following an action", lambda: table.desk.run(command, [19, 1]), lambda: search.count.text() != found
    )
    longest_hold("closing it", search.close, lambda: not window.findChild(LogSearch))


def wide_workbook(folder):
    """Full rows of 200 cells up to the limit of size, and the one cell too many at the very end."""
    from openpyxl import Workbook

    Workbook().save(folder / "empty.xlsx")
    cell = b"<c><v>1</v></c>"
    shapes = {
        "16,384 columns": (b"<row>" + cell * 16_384 + b"</row>") * 80,
        "wide at its end": (b"<row>" + cell * 200 + b"</row>") * 6_800 + b"<row>" + cell * 201 + b"</row>",
    }
    for name, rows in shapes.items():
        with (
            zipfile.ZipFile(folder / "empty.xlsx") as empty,
            zipfile.ZipFile(folder / "wide.xlsx", "w", zipfile.ZIP_DEFLATED) as wide,
        ):
            for member in empty.namelist():
                sheet = b"<worksheet><sheetData>" + rows + b"</sheetData></worksheet>"
                wide.writestr(member, sheet if "worksheets/" in member else empty.read(member))
        print(f"xlsx, {name}: ", end="", flush=True)
        subprocess.run([sys.executable, "-c", MEASURED, "import", "items", folder / "wide.xlsx"], check=True)


if __name__ == "__main__":
    with sample_table() as opened:
        scratch, start = Path(os.environ["COMPANION_DATA_DIR"]), opened.campaign
        gc.freeze()  # As the program does once it is up.
        parts = sys.argv[1:] or ["workbook", "scenes", "log"]
        if "workbook" in parts:
            wide_workbook(scratch)
        if "scenes" in parts:
            scenes(opened)
        if "log" in parts:
            long_log(opened, start, scratch)
