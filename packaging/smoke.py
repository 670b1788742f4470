"""Try the built archive as a user would: `python packaging/smoke.py [AN INSTALLED companion]`.

The program runs from a folder with Russian letters and spaces, with no Python on its PATH.
"""

import json
import os
import shutil
import struct
import subprocess
import sys
import tempfile
import time
import zipfile
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing, contextmanager
from functools import partial
from http.client import HTTPConnection
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from build import ARCHIVE, ROOT, SYSTEM, VERSION, unpacked_size

MOST_UNPACKED, MOST_PACKED = 131.6e6, 45.5e6
PATIENCE = 60
SCRIPT = ROOT / "tests" / "storage" / "samples" / "evening.jsonl"
WORKBOOK = ROOT / "tests" / "exchange" / "sheets" / "samples" / "loot-workbook.xlsx"
MARKDOWN = ROOT / "tests" / "reading" / "samples" / "weapons-srd.md"
NOTES = ROOT / "tests" / "exchange" / "notes" / "samples"
PICTURES = sorted((ROOT / "tests" / "packaging" / "samples").glob("plain.*"))


def expect(holds: object, what: str) -> None:
    if not holds:
        sys.exit(f"FAILED: {what}")
    print(f"ok: {what}", flush=True)


def wait_for(condition: Callable[[], object], what: str) -> None:
    deadline = time.monotonic() + PATIENCE
    while not (holds := condition()) and time.monotonic() < deadline:
        time.sleep(0.2)
    expect(holds, what)


@contextmanager
def running(*command: str | Path, **options: Any) -> Iterator["subprocess.Popen[bytes]"]:
    with subprocess.Popen(command, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


class Program:
    def __init__(self, console: Path, windowed: Path, home: Path) -> None:
        self.console, self.windowed, self.home = console, windowed, home
        self.data = home / "data"
        self.campaign = home / "Моя игра.json"
        # Windows can't start a program with less than this.
        self.environment = {name: os.environ[name] for name in ("SYSTEMROOT", "TEMP") if name in os.environ}

    def call(self, *words: str | Path, stdin: bytes = b"") -> str:
        done = subprocess.run(
            [self.console, *words],
            input=stdin,
            capture_output=True,
            env=self.environment,
            cwd=self.home,
            timeout=PATIENCE,
        )
        if done.returncode:
            sys.exit(f"FAILED: {words!a} exited {done.returncode}: {done.stderr.decode(errors='replace')!a}")
        return done.stdout.decode()

    def table(self) -> Any:
        return json.loads(self.call("run", "-", "--campaign", self.campaign, stdin=b'{"do": "show"}'))[
            "table"
        ]

    def open_window(self, *words: str | Path) -> Any:
        return running(self.windowed, "--lang", "en", *words, env=self.environment, cwd=self.home)


def unpack(home: Path) -> Program:
    if SYSTEM == "macos":
        subprocess.run(["ditto", "-x", "-k", ARCHIVE, home], check=True)
        executable = home / "Companion.app" / "Contents" / "MacOS" / "companion"
        program = Program(executable, executable, home)
    else:
        shutil.unpack_archive(ARCHIVE, home)
        folder = home / "companion"
        names = ("companion-cli.exe", "companion.exe") if SYSTEM == "windows" else ("companion", "companion")
        program = Program(folder / names[0], folder / names[1], folder)
    if SYSTEM == "linux":
        expect(unpacked_size(home) <= MOST_UNPACKED, f"{unpacked_size(home) / 1e6:.1f} MB unpacked")
        expect(ARCHIVE.stat().st_size <= MOST_PACKED, f"{ARCHIVE.stat().st_size / 1e6:.1f} MB packed")
    notices = {path.stem for path in home.rglob("licenses/*.txt")}
    # A package has a notice only if it was bundled, so this also finds those that only dialogs import.
    wanted = {"Companion", "Python", "LGPL-3.0", "Qt-third-parties", "pydantic", "icepool", "segno", "wakepy"}
    wanted |= {"markdown-it-py", "mdurl", "mammoth", "cobble"}
    expect(wanted <= notices, "licence notices")
    expect("pyo3" in next(home.rglob("licenses/pydantic_core.txt")).read_text("utf-8"), "their third parties")
    plugins = " ".join(path.name for path in home.rglob("imageformats/*"))
    expect("qjpeg" in plugins and "qwebp" in plugins, "the plug-ins for JPEG and WebP")
    program.data.mkdir()
    return program


def try_command_line(program: Program) -> None:
    expect(VERSION in program.call("--version"), "the version")
    expect("язык" in program.call("--help", "--lang", "ru"), "help in Russian")
    expect(json.loads(program.call("roll", "2к6+3", "--dice", "3,4", "--json"))["total"] == 10, "a roll")
    answers = program.call("run", SCRIPT, "--campaign", program.campaign).splitlines()
    expect(all(json.loads(answer)["ok"] for answer in answers), "a script")
    expect(program.table() == json.loads(answers[-1])["table"], "its campaign, opened again")
    expect(json.loads(program.call("import", "items", WORKBOOK, "--json"))[0]["name"], "a spreadsheet")
    expect(json.loads(program.call("import", "items", MARKDOWN, "--json"))[0]["name"], "a Markdown table")
    expect(json.loads(program.call("forecast", "--fights", "5", "--json")), "a forecast")
    program.call("paper", program.home / "листы.pdf")
    expect((program.home / "листы.pdf").read_bytes().count(b"/Type /Page\n") > 5, "sheets to print")
    picture = program.home / "снимок окна.png"
    program.call("--demo", "--lang", "ru", "--screenshot", picture, "--size", "1366x688")
    drawn = picture.read_bytes()
    # A blank picture of this size packs into a few kilobytes.
    expect(struct.unpack(">II", drawn[16:24]) == (1366, 688) and len(drawn) > 50_000, "a screenshot")


def try_dungeon(program: Program) -> None:
    expect(program.call("recap", "--campaign", program.campaign).strip(), "a recap")
    file, other = program.home / "этаж.dungeon", program.home / "Новая игра.json"
    program.call("export", "dungeon", file, "--campaign", program.campaign)
    expect(zipfile.is_zipfile(file), "a dungeon, exported")
    scenes = json.loads(program.call("import", "dungeon", file, "--campaign", other, "--json"))
    expect(scenes and scenes[-1]["id"].encode() in other.read_bytes(), "the dungeon, in another campaign")
    rooms = json.loads(program.call("import", "dungeon", NOTES / "apiary.docx", "--json"))
    expect([room["name"] for room in rooms][:2] == ["Омшаник", "Восковой ход"], "notes from Word")
    program.call("import", "dungeon", NOTES / "ferry.html", "--campaign", program.home / "Паром.json")
    program.call("export", "dungeon", program.home / "паром.md", "--campaign", program.home / "Паром.json")
    expect(list(program.home.glob("паром_pictures/*.jpg")), "a picture of some notes, in and out")


def try_phones(program: Program) -> None:
    command = (program.console, "--demo", "--phones", "127.0.0.1:0")
    unseen = program.environment | {"QT_QPA_PLATFORM": "offscreen"}
    with running(*command, env=unseen, stdout=subprocess.PIPE) as window, ThreadPoolExecutor() as pool:
        assert window.stdout
        first_line = pool.submit(window.stdout.readline)
        if not wait([first_line], PATIENCE).done:
            window.kill()
        link = urlsplit(first_line.result().decode().partition(" ")[0])
        expect(link.port, "a link for a phone")
        for path, wanted in [("/", b"start.js"), ("/api/state", b'"hero"')]:
            with closing(HTTPConnection(link.netloc, timeout=PATIENCE)) as phone:
                phone.request("GET", path, headers={"Authorization": f"Bearer {link.fragment}"})
                expect(wanted in phone.getresponse().read(), f"a phone's {path}")


def try_window(program: Program) -> None:
    """Where no tool presses keys: the window opens the sample in the data folder, and stays up."""
    with program.open_window("--demo") as window:
        wait_for(lambda: list(program.data.glob("campaigns/*.backups/*.json")), "a window on the sample")
        time.sleep(2)
        expect(window.poll() is None, "the window stays open")


def try_window_with_keys(program: Program) -> None:
    def xdotool(*words: str) -> str:
        return subprocess.run(["xdotool", *words], env=desktop, capture_output=True, text=True).stdout

    def raise_difficulty(before: int) -> Any:
        """Tried until it works, since the window takes shortcuts only after its first frame."""
        xdotool("key", "ctrl+Up")
        time.sleep(0.5)
        return json.loads(program.campaign.read_bytes())["campaign"]["scenes"][-1]["difficulty"] > before

    def stored_pictures() -> int:
        return len(list(program.home.glob("*.pictures/*")))

    def paste(picture: Path) -> None:
        copy = ("xclip", "-quiet", "-selection", "clipboard", "-target", "text/uri-list")
        before = stored_pictures()

        def is_stored() -> bool:
            xdotool("key", "ctrl+v")
            time.sleep(0.5)
            return stored_pictures() > before

        with running(*copy, env=desktop, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL, **quiet) as owner:
            assert owner.stdin
            with owner.stdin:
                owner.stdin.write(picture.as_uri().encode())
            wait_for(is_stored, f"a pasted {picture.suffix}, stored")

    quiet = {"stderr": subprocess.DEVNULL}
    with running(
        "Xvfb", "-displayfd", "1", "-screen", "0", "1366x768x24", stdout=subprocess.PIPE, **quiet
    ) as server:
        assert server.stdout
        program.environment["DISPLAY"] = f":{int(server.stdout.readline())}"
        desktop = os.environ | program.environment | {"LC_ALL": "C.UTF-8"}
        with running("openbox", env=desktop, stdout=subprocess.DEVNULL, **quiet):
            # With no file named, the second start must find the same campaign by itself.
            for words, picture in zip(([program.campaign], []), PICTURES, strict=True):
                before = program.table()["difficulty"]
                with program.open_window(*words) as window:
                    wait_for(
                        lambda: "Моя игра" in xdotool("getactivewindow", "getwindowname"), "a real window"
                    )
                    wait_for(partial(raise_difficulty, before), "a key's change, saved")
                    paste(picture)
                    xdotool("key", "ctrl+q")
                    expect(window.wait(PATIENCE) == 0, "a clean exit")


def main(installed: str | None = None) -> None:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        home = Path(scratch).resolve() / "Иван Ёлкин" / "Мои игры"
        home.mkdir(parents=True)
        if installed:
            program = Program(Path(installed), Path(installed), home)
            program.environment["COMPANION_DATA_DIR"] = str(program.data)
        else:
            program = unpack(home)
        try_command_line(program)
        (try_window_with_keys if SYSTEM == "linux" else try_window)(program)
        try_dungeon(program)
        try_phones(program)
        expect(any(program.data.iterdir()), "the data folder is used")
        errors = program.data / "errors.log"
        expect(not errors.exists(), ascii(errors.read_text("utf-8")) if errors.exists() else "no fault")


if __name__ == "__main__":
    main(*sys.argv[1:])
