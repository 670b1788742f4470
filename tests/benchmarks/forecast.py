"""The verdict and the forecast of the sample's last fight: `python -m tests.benchmarks.forecast`.

It needs git, and this repository's history.
"""

import io
import statistics
import subprocess
import sys
import tarfile
import tempfile
import time
from pathlib import Path

from tests.benchmarks.offscreen import compare, gm_actions, sample_table

CHECKOUT = Path(__file__).parents[2]
BASELINE = "6954c91"
TURNS = 9
# It is run in each tree. It prints the processor time of a fight, and then what the fights came to.
FIGHTS = """
import sys, time
from collections import deque
from pathlib import Path
from companion.model.questions.forecast import forecast
from companion.storage.document import read_campaign

campaign = read_campaign(Path(sys.argv[1]))
scene_id = campaign.scenes[-1].id
deque(forecast(campaign, scene_id, fights=1), maxlen=1)
began = time.process_time()
(last,) = deque(forecast(campaign, scene_id, fights=30), maxlen=1)
print((time.process_time() - began) * 1000 / sum(row.fights for row in last.rows), last.rows)
"""


def cost_of_a_fight():
    """The two trees take turns at the same fights, in the baseline's sample."""
    with tempfile.TemporaryDirectory() as old:
        archive = subprocess.check_output(
            ["git", "archive", BASELINE, "companion", "resources"], cwd=CHECKOUT
        )
        with tarfile.open(fileobj=io.BytesIO(archive)) as files:
            files.extractall(old, filter="data")

        def play_in(tree):
            call = [sys.executable, "-c", FIGHTS, Path(old, "resources", "sample", "ru.json")]
            milliseconds, results = subprocess.check_output(call, cwd=tree, text=True).split(" ", 1)
            return float(milliseconds), results

        turns = [(*play_in(old), *play_in(CHECKOUT)) for _ in range(TURNS)]
    then, old_results, now, results = zip(*turns, strict=True)
    ratios = [mine / theirs for mine, theirs in zip(now, then, strict=True)]
    print(
        f"a fight: {statistics.median(now):.1f} ms, and {statistics.median(then):.1f} ms at {BASELINE}: "
        f"{statistics.median(ratios):.2f}× ({min(ratios):.2f} to {max(ratios):.2f}); "
        f"the same results: {results == old_results}"
    )


def time_to_the_verdict(table):
    """From the click on the secrets, with the forecast yet to be imported."""
    from companion.model.rules.dungeon import EnterScene
    from tests.ui.driver import wait_until

    table.desk.run(EnterScene(scene=table.campaign.scenes[-1].id))
    room = table.room()
    began = time.perf_counter()
    table.click(room.cover)
    from companion.ui.parts.verdicts.finding import verdicts_of

    verdicts, scene_id = verdicts_of(table.desk), table.campaign.current
    wait_until(lambda: verdicts.of(scene_id))
    rough = time.perf_counter() - began
    wait_until(lambda: not verdicts.of(scene_id).is_rough)
    settled, fights = time.perf_counter() - began, verdicts.of(scene_id).outlook.fights
    print(f"the verdict: rough in {rough:.2f} s, settled in {settled:.2f} s, after {fights} fights")
    table.window.close_drawer()


def actions_beside_the_table(table):
    from companion.ui.tools.odds.dialog import OddsDialog

    idle = gm_actions(table, lambda times: len(times) >= 100)
    began = time.perf_counter()
    table.window.tools.open_forecast(table.campaign.scenes[-1].id)
    dialog = table.dialog(OddsDialog)
    busy = gm_actions(table, lambda _times: not dialog.forecast.is_running)
    print(f"the table, {dialog.forecast.played.text()}: {time.perf_counter() - began:.1f} s")
    compare("while the table is counted", idle, busy)
    dialog.close()


def actions_beside_the_verdicts(table):
    """Each action changes the fight of every room in Dungeon."""
    from companion.ui.parts.verdicts.finding import verdicts_of
    from tests.ui.driver import wait_until

    idle = gm_actions(table, lambda times: len(times) >= 100)
    table.window.tools.open_dungeon()
    busy = gm_actions(table, lambda times: len(times) >= 60)
    began = time.perf_counter()
    wait_until(lambda: not verdicts_of(table.desk).is_busy)
    print(f"Dungeon's verdicts still had {time.perf_counter() - began:.1f} s of work after the actions")
    compare("while Dungeon's verdicts are found", idle, busy)


def time_to_size_fights(table):
    from companion.ui.tools.side_room import SideRoomPopover
    from tests.ui.driver import wait_until

    began = time.perf_counter()
    table.click((table.room().ways, "add"))
    popover = table.window.findChild(SideRoomPopover)
    wait_until(lambda: len(popover.fights) == 3)
    print(f"three fights for a side room: {time.perf_counter() - began:.1f} s")
    table.press("Escape")
    table.window.close_drawer()


def main():
    with sample_table() as table:
        time_to_the_verdict(table)
        table.desk.undo()
        time_to_size_fights(table)
        actions_beside_the_table(table)
        actions_beside_the_verdicts(table)
    cost_of_a_fight()


if __name__ == "__main__":
    main()
