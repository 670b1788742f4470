"""The command line as a real process."""

import json
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]
COMMAND = [sys.executable, "-m", "companion", "--lang", "en"]


def start(*words, **options):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    return subprocess.Popen([*COMMAND, *map(str, words)], cwd=ROOT, **(pipes | options))


def ask(process, **command):
    process.stdin.write(json.dumps(command).encode() + b"\n")
    process.stdin.flush()
    return json.loads(process.stdout.readline())
