"""Start-up, memory and idling against a bare Qt window: `python -m tests.benchmarks.start [PROGRAM…]`.

Each program starts on an empty X screen, whose pixels are watched from outside until its frame is drawn.
"""

import mmap
import statistics
import struct
import sys
import tempfile
import time
from pathlib import Path

import psutil

from companion.model.basics.dice import Dice
from companion.model.rules.use_commands import Check
from companion.session.game import Game
from companion.storage.campaign_file import CampaignFile
from companion.ui.shell.campaigns import sample_campaign
from tests.benchmarks.aged import write_aged
from tests.ui.desktop import bare_display, running

RUNS = 21
IDLE_SECONDS = 10
BARE = """
from PySide6.QtWidgets import QApplication, QMainWindow
app = QApplication([])
window = QMainWindow()
window.setGeometry(0, 0, 1366, 688)
window.show()
app.exec()
"""


class Screen:
    """The X server's own picture, which it keeps in an XWD file."""

    def __init__(self, folder):
        with (folder / "Xvfb_screen0").open("rb") as file:
            self._pixels = mmap.mmap(file.fileno(), 0, prot=mmap.PROT_READ)
        header = struct.unpack_from(">25I", self._pixels)
        start, line = header[0] + 12 * header[19], header[12]
        self._watched = [start + y * line + x * 4 for x, y in ((200, 200), (1300, 660))]

    def wait(self, drawn):
        deadline = time.monotonic() + 60
        while any(any(self._pixels[at : at + 3]) != drawn for at in self._watched):
            assert time.monotonic() < deadline, "no window was drawn"
            time.sleep(0.001)


def start_once(command, env, screen):
    screen.wait(drawn=False)
    began = time.perf_counter()
    with running(command, env=env) as process:
        screen.wait(drawn=True)
        return time.perf_counter() - began, psutil.Process(process.pid).memory_info().rss / 1e6


def idle(command, env, screen):
    """Processor time and wake-ups of all its threads, once the opening backup is made."""

    def used(process):
        threads = [psutil.Process(thread.id) for thread in process.threads()]
        return sum(process.cpu_times()[:2]), sum(sum(thread.num_ctx_switches()) for thread in threads)

    with running(command, env=env) as process:
        screen.wait(drawn=True)
        time.sleep(4)
        before = used(psutil.Process(process.pid))
        time.sleep(IDLE_SECONDS)
        after = used(psutil.Process(process.pid))
    return after[0] - before[0], after[1] - before[1]


def against(bare, runs, figure):
    """The median, and the median ratio within a round: a machine's speed drifts between rounds."""
    ratios = (run[figure] / base[figure] for run, base in zip(runs, bare, strict=True))
    return statistics.median(run[figure] for run in runs), statistics.median(ratios)


def make_old(path):
    campaign = sample_campaign()
    entry = Game(campaign).apply(Check(hero="tikhon", stat="dex", target="s7"), Dice([15, 2]))
    write_aged(path, campaign, entry)
    return path


def main(programs):
    with (
        tempfile.TemporaryDirectory() as scratch,
        bare_display("-br", "-fbdir", scratch, size="1366x718") as env,
    ):
        folder = Path(scratch)
        env["COMPANION_DATA_DIR"] = str(folder / "data")
        # An installed program has its bytecode compiled.
        env.pop("PYTHONDONTWRITEBYTECODE", None)
        screen, sample = Screen(folder), folder / "sample.json"
        CampaignFile.create(sample, sample_campaign()).close()
        old = make_old(folder / "old.json")
        commands = {"a bare QMainWindow": [sys.executable, "-c", BARE]}
        commands |= {program: [program, "--lang", "ru", str(sample)] for program in programs}
        if not programs:
            commands["this checkout"] = [sys.executable, "-m", "companion", "--lang", "ru", str(sample)]
        commands["the last, with 50,000 log entries"] = [*list(commands.values())[-1][:-1], str(old)]
        rounds = [
            [start_once(command, env, screen) for command in commands.values()] for _run in range(RUNS + 1)
        ]
        bare, *_ = runs_of_each = list(zip(*rounds[1:], strict=True))
        for (name, command), runs in zip(commands.items(), runs_of_each, strict=True):
            busy, wakes = idle(command, env, screen)
            print(name)
            print("  first frame  {:.3f} s  {:.2f}×".format(*against(bare, runs, 0)))
            print("  memory then  {:.0f} MB   {:.2f}×".format(*against(bare, runs, 1)))
            print(f"  idle for {IDLE_SECONDS} s: {busy:.2f} s of processor time, {wakes} wake-ups")


if __name__ == "__main__":
    main(sys.argv[1:])
