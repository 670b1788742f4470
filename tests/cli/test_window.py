import os
import struct
import subprocess
import sys

import pytest

from companion.storage.campaign_file import CampaignFile
from companion.ui.shell.campaigns import sample_campaign
from tests.cli.program import COMMAND, ROOT

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")


def run(*words, **env):
    bare = {name: value for name, value in os.environ.items() if "DISPLAY" not in name and "QT_" not in name}
    return subprocess.run(
        [*COMMAND, *map(str, words)], cwd=ROOT, env=bare | env, capture_output=True, encoding="utf-8"
    )


@pytest.mark.parametrize("size", [(1366, 688), (500, 301), (1920, 1080)])
def test_a_screenshot_has_exactly_its_size_and_stores_nothing(tmp_path, data_folder, size):
    done = run(
        "--demo", "--screenshot", tmp_path / "окно.png", "--size", "{}x{}".format(*size), QT_SCALE_FACTOR="2"
    )
    assert (done.returncode, done.stderr) == (0, "")
    assert struct.unpack(">II", (tmp_path / "окно.png").read_bytes()[16:24]) == size
    assert not data_folder.exists()


def test_an_open_campaign_can_be_pictured_and_a_damaged_one_cannot(tmp_path):
    path, picture = tmp_path / "game.json", tmp_path / "out.png"
    with CampaignFile.create(path, sample_campaign()):
        assert run(path, "--screenshot", picture).returncode == 0
    path.write_text("{")
    done = run(path, "--screenshot", picture)
    assert (done.returncode, "damaged" in done.stderr, "Traceback" in done.stderr) == (2, True, False)


@on_linux
@pytest.mark.parametrize("env", [{}, {"DISPLAY": ":59871"}])
def test_with_no_display_it_says_what_to_do(env):
    done = run(**env)
    assert (done.returncode, "--screenshot" in done.stderr) == (2, True)


@on_linux
@pytest.mark.parametrize("library", ["libEGL.so.1", "libxcb-cursor.so.0"])
def test_with_a_missing_library_it_says_what_to_install(tmp_path, library):
    (tmp_path / library).write_text("not a library")
    done = run(LD_LIBRARY_PATH=str(tmp_path), DISPLAY=":59871")
    assert (done.returncode, "apt install" in done.stderr, "Traceback" in done.stderr) == (2, True, False)


def test_the_game_and_its_libraries_are_loaded_before_qt(tmp_path):
    """PySide reads the source of each module that comes after it."""
    done = run("--demo", "--screenshot", tmp_path / "out.png", PYTHONPROFILEIMPORTTIME="1")
    imported = [line.rpartition("|")[2].strip() for line in done.stderr.splitlines()]
    before_qt = imported[: imported.index("shiboken6")]
    assert {"companion.session.session", "companion.model.rules.dungeon", "pydantic.plugin._loader"} <= {
        *before_qt
    }
