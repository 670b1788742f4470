import subprocess
import sys

STARTED = """
import sys
from companion.cli.main import main
main(["--demo", "--screenshot", sys.argv[1]])
print(*sys.modules)
"""
LIBRARIES = (
    "aiohttp",
    "asyncio",
    "chardet",
    "python_calamine",
    "openpyxl",
    "icepool",
    "segno",
    "PySide6.QtNetwork",
    "PySide6.QtPrintSupport",
)
LATE = ("tools", "parts.forms", "parts.library", "parts.listing")


def test_no_tool_is_loaded_at_start(tmp_path):
    done = subprocess.run(
        [sys.executable, "-c", STARTED, tmp_path / "a.png"], capture_output=True, check=True
    )
    loaded = set(done.stdout.decode().split())
    assert "companion.ui.desk.tools" in loaded
    lazy = {
        *LIBRARIES,
        "companion.exchange",
        "companion.phones",
        *(f"companion.ui.{name}" for name in LATE),
    }
    assert not loaded & lazy


def test_the_next_scene_is_one_key_away_down_to_the_last(table):
    for scene in (*table.campaign.scenes[1:], table.campaign.scenes[-1]):
        table.press("Ctrl+Shift+D")
        assert table.campaign.current == scene.id
