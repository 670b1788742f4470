"""Plays random script commands through this checkout and a released commit, and lists where they differ.

    python -m tests.released.against_a_release 6954c91 [COMMANDS] [SEED]

It needs the repository's history, so it is not among the tests. Both sides get the same random faces and
made-up ids. After a difference the two campaigns are no longer the same, so a new one is begun.
"""

import io
import json
import random
import subprocess
import sys
import tarfile
import tempfile
from collections import Counter

from companion.model.state.campaign import Campaign
from tests.model.random_play import COMMON, commands_of_version_2

PLAYER = """
import json, os, random, sys
from companion.cli.run import _answer, script_session
from companion.model.basics import dice
for line in sys.stdin:
    seed, command = json.loads(line)
    os.urandom = random.Random(seed).randbytes
    dice._RANDOM.seed(seed)
    if command is None:
        opening = script_session(None)
        session = opening.__enter__()
    answer = _answer(json.dumps(command or {"do": "show"}), session)
    show, campaign = _answer('{"do": "show"}', session), session.campaign.model_dump(mode="json")
    print(json.dumps({"answer": answer, "show": show, "campaign": campaign}), flush=True)
"""
CAMPAIGN_LENGTH = 250
USES = ["check", "use_item", "use_power", "foe_attack", "volley"] * 6
OPENING = [
    *({"do": "add_hero", "id": name, "name": name} for name in ("anya", "boris", "vera")),
    {"do": "add_foe", "id": "ogre", "name": "Огр", "health": 60, "attack": 3},
]


class Player:
    def __init__(self, folder):
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        self._process = subprocess.Popen([sys.executable, "-c", PLAYER], cwd=folder, text=True, **pipes)

    def play(self, seed, command):
        """Its answer and that of `show`, and the campaign. With no command it begins a new campaign."""
        print(json.dumps([seed, command]), file=self._process.stdin, flush=True)
        return json.loads(self._process.stdout.readline())


def next_command(campaign, last_entry, rng):
    if rng.random() < 0.06:
        entry = rng.randint(max(1, last_entry - 25), max(1, last_entry))
        take_back = {"do": "take_back", "entry": entry, "drop": rng.random() < 0.5}
        return rng.choice([{"do": "undo"}, {"do": "redo"}, take_back, take_back])
    commands = commands_of_version_2(campaign, rng)
    name = rng.choice([*commands, *COMMON, *USES])
    faces = [rng.choice([1, 2, 3, 4, 12, 19, 20]) for _ in range(rng.choice([0, 0, 0, 1, 3]))]
    return {"do": name, **commands[name], "dice": faces}


def differences(then, now, place=""):
    if isinstance(then, dict) and isinstance(now, dict) and then.keys() == now.keys():
        for key in then:
            yield from differences(then[key], now[key], f"{place}.{key}")
    elif isinstance(then, list) and isinstance(now, list) and len(then) == len(now):
        for index, pair in enumerate(zip(then, now, strict=True)):
            yield from differences(*pair, f"{place}.{index}")
    elif then != now:
        yield f"{place}: {str(then)[:90]} is now {str(now)[:90]}"


def compare(released, current, count, rng):
    """Yields each command, today's answer, and where the release's answer and campaign differ."""
    campaign, last_entry, length = None, 0, 0
    for _ in range(count):
        if campaign is None:
            last_entry, length = 0, 0
            for command in (None, *OPENING):
                seed = rng.random()
                released.play(seed, command)
                campaign = current.play(seed, command)["campaign"]
        command, seed = (
            next_command(Campaign.model_validate_json(json.dumps(campaign)), last_entry, rng),
            rng.random(),
        )
        then, now = released.play(seed, command), current.play(seed, command)
        campaign = now["campaign"]
        last_entry, length = now["answer"].get("entry", last_entry), length + 1
        yield command, now["answer"], list(differences(then, now))
        if now != then or length == CAMPAIGN_LENGTH:
            campaign = None


def main(commit, count="10000", seed="0"):
    archive = subprocess.run(["git", "archive", commit], capture_output=True, check=True).stdout
    tally, rng = Counter(), random.Random(seed)
    with tempfile.TemporaryDirectory() as folder, tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(folder)
        for command, answer, found in compare(Player(folder), Player("."), int(count), rng):
            tally["accepted" if answer["ok"] else "refused"] += 1
            if found:
                tally[f"different: {command['do']}"] += 1
                step = [event["data"].get("event") for event in answer.get("events", ())]
                print(command["do"], *filter(None, step), *found[:4], sep="\n    ")
    print(dict(tally))


if __name__ == "__main__":
    main(*sys.argv[1:])
