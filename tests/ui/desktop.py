"""A real X desktop of the test's own: Xvfb, a window manager and xdotool."""

import os
import subprocess
import time
from contextlib import contextmanager

from tests.tools import require_tool


def wait_for(condition, seconds=30):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
    return result


@contextmanager
def running(command, **options):
    with subprocess.Popen(command, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextmanager
def bare_display(*options, size="1366x768"):
    """Yields the environment of a program that is to show there."""
    reading, writing = os.pipe()
    command = [
        require_tool("Xvfb"),
        "-displayfd",
        str(writing),
        "-screen",
        "0",
        f"{size}x24",
        "-nolisten",
        "tcp",
    ]
    with running([*command, "-noreset", *options], pass_fds=[writing], stderr=subprocess.DEVNULL):
        os.close(writing)
        with os.fdopen(reading) as pipe:
            number = pipe.readline().strip()
        yield {**os.environ, "DISPLAY": f":{number}", "QT_QPA_PLATFORM": "xcb"}


class Desktop:
    def __init__(self, env):
        self.env = env

    def run(self, program, *words, check=True):
        command = [require_tool(program), *map(str, words)]
        return subprocess.run(
            command, env=self.env, check=check, capture_output=True, text=True
        ).stdout.strip()

    def xdo(self, *words):
        return self.run("xdotool", *words)

    def click(self, point):
        self.xdo("mousemove", *point, "sleep", 0.1, "click", 1)

    def drag(self, start, end, cancel=False):
        steps = [[a + (b - a) * step // 8 for a, b in zip(start, end, strict=True)] for step in range(1, 9)]
        moves = [word for step in steps for word in ("mousemove", *step, "sleep", 0.08)]
        escape = ["key", "Escape", "sleep", 0.2] if cancel else []
        self.xdo(
            "mousemove", *start, "sleep", 0.2, "mousedown", 1, *moves, "sleep", 0.3, *escape, "mouseup", 1
        )


@contextmanager
def real_desktop(size="1366x768"):
    with (
        bare_display(size=size) as env,
        running([require_tool("openbox")], env=env, stderr=subprocess.DEVNULL),
    ):
        desktop = Desktop(env)
        wait_for(lambda: desktop.run("xdotool", "get_num_desktops", check=False))
        yield desktop
