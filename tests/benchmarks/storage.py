"""An old campaign against the sample, and the cost of refusals: `python -m tests.benchmarks.storage`."""

import json
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from companion.model.basics.dice import Dice
from companion.model.rules.use_commands import Check
from companion.resources import resource
from companion.session.game import Game
from companion.storage import catalogue
from companion.storage.campaign_file import CampaignFile
from companion.storage.document import read_campaign
from tests.benchmarks.aged import write_aged

SAMPLE = resource("sample", "ru.json")
# A process of its own reports the peak memory, since a child's peak starts at its parent's.
MEASURED = """
import resource, subprocess, sys
done = subprocess.run([sys.executable, "-m", "companion", *sys.argv[1:]], input=b"", capture_output=True)
used = resource.getrusage(resource.RUSAGE_CHILDREN)
told = (done.stderr or done.stdout).decode()[-70:].strip()
seconds, megabytes = used.ru_utime + used.ru_stime, used.ru_maxrss * 1024 / 1e6
print(f"{seconds:.2f} s {megabytes:4.0f} MB  exit {done.returncode}  {told}")
"""


def open_and_act(path, command):
    began = time.perf_counter()
    with CampaignFile.open(path) as file:
        file.recent_entries(200)
        opened = time.perf_counter()
        game = Game(file.campaign, file.last_entry_number)
        entry = game.apply(command, Dice([1]))
        file.save(game.campaign, [entry])
        return opened - began, time.perf_counter() - opened


def age(folder):
    campaign = read_campaign(SAMPLE)
    target = next(target for target in campaign.scene.targets if target.left > 1)
    attack = Check(hero=campaign.heroes[0].id, stat="str", target=target.id)
    entry = Game(campaign).apply(attack, Dice([19, 1]))
    times = {folder / f"{size}.json": [] for size in (200, 50_000)}
    for path in times:
        write_aged(path, campaign, entry, int(path.stem))
    for _ in range(30):
        for path in times:
            times[path].append(open_and_act(path, attack))
    for index, what in enumerate(("opening", "an action, saved")):
        young, old = (statistics.median(run[index] for run in runs) * 1000 for runs in times.values())
        print(f"{what:18} 200 entries {young:.1f} ms, 50,000 entries {old:.1f} ms: {old / young:.2f}×")
    catalogue.export(folder / "50000.json", folder / "export.json")
    print(f"its export is {(folder / 'export.json').stat().st_size / 1e6:.0f} MB")


def with_campaign(**fields):
    document = json.loads(SAMPLE.read_bytes())
    return json.dumps(document | {"campaign": document["campaign"] | fields}, ensure_ascii=False)


def limits(folder):
    files = {
        "size": lambda: " " * 200_000_000,
        "values": lambda: "[" + "0," * 12_000_000 + "0]",
        "containers": lambda: "[" + "[]," * 5_000_000 + "0]",
        "nesting": lambda: "[" * 400_000,
        "nesting, at the end": lambda: "[" + '{"a":1,"b":"c"},' * 490_000 + "[" * 40 + "]" * 41,
        "text length": lambda: with_campaign(name="я" * 12_000_000),
        "text length, emoji": lambda: with_campaign(name="🎲" + "a" * 25_000_000),
        "list length": lambda: with_campaign(stash=[{"id": str(n), "name": "x"} for n in range(45_000)]),
    }
    for name, make in files.items():
        path = folder / "refused.json"
        path.write_text(make(), "utf-8")
        for kind, words in [("campaign", ["-", "--campaign", path]), ("script", [path])]:
            print(f"{name:20} {kind:9}", end="", flush=True)
            subprocess.run([sys.executable, "-c", MEASURED, "run", *words], check=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        age(Path(scratch))
        limits(Path(scratch))
