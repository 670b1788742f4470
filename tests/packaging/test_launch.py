import re
import runpy
import sys
import tomllib
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


@pytest.fixture
def launch(tmp_path):
    """The launcher's names, with a scratch environment. Its commands are listed in `ran`, not run."""
    names = runpy.run_path(str(ROOT / "packaging" / "launch.py"))["main"].__globals__

    def run_step(*command):
        names["ran"].append(" ".join(map(str, command)))
        names["PYTHON"].touch()
        return not any(word in command for word in names["failing"])

    (tmp_path / "pins.txt").write_text("segno==1.6.6")
    names.update(ENVIRONMENT=tmp_path, PYTHON=tmp_path / "python", PINS=tmp_path / "pins.txt")
    names.update(run_step=run_step, ran=[], failing=[])
    return names


def test_only_a_change_needs_the_network_again(launch):
    def steps(*extras):
        launch["ran"].clear()
        launch["prepare_environment"](extras)
        return len(launch["ran"])

    assert [steps(), steps(), steps("test"), steps("test"), steps()] == [2, 0, 1, 0, 0]
    launch["PINS"].write_text("segno==1.6.7")
    assert [steps(), steps("test")] == [2, 1]


def test_a_failed_set_up_says_so_and_is_tried_again(launch):
    launch["failing"] = ["install"]
    with pytest.raises(SystemExit, match="network"):
        launch["prepare_environment"](())
    launch.update(failing=["--constraint"], ran=[])
    launch["prepare_environment"](())
    assert ["--constraint" in command for command in launch["ran"]] == [False, True, False]


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux needs system libraries")
@pytest.mark.parametrize(
    ("manager", "package"),
    [("apt-get", "libxcb-cursor0"), ("pacman", "xcb-util-cursor"), ("dnf", "libxcb-cursor.so.0()(64bit)")],
)
def test_only_a_missing_library_is_installed(launch, monkeypatch, manager, package):
    monkeypatch.setattr("shutil.which", lambda name: name == manager)
    launch["can_load"] = lambda name: "cursor" not in name
    launch["prepare_linux"](())
    [command] = [command for command in launch["ran"] if package in command]
    assert manager in command and "egl" not in command.lower()


def test_every_dependency_is_pinned_with_no_address():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    extras = project["optional-dependencies"]
    wanted = project["dependencies"] + extras["test"] + extras["lint"] + extras["build"]
    pins = (ROOT / "packaging" / "pins.txt").read_text("utf-8")
    assert {re.match(r"[\w-]+", line)[0].lower() for line in wanted} <= set(re.findall(r"([\w-]+)==", pins))
    assert "://" not in pins
