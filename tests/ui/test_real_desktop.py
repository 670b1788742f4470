"""The program on a real X server, with a real pointer and keyboard."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from companion.storage.catalogue import read_whole
from companion.storage.document import read_campaign
from tests.cli.program import ROOT
from tests.ui.desktop import real_desktop, running, wait_for

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs an X server")


@pytest.fixture
def desktop():
    with real_desktop() as made:
        yield made


@pytest.fixture
def start(desktop):
    """Starts the sample; returns the process, its file and its spots on the screen."""
    command = [sys.executable, "-m", "tests.ui.real_window"]
    contexts = []

    def start_one(*words):
        contexts.append(running([*command, *words], env=desktop.env, cwd=ROOT, stdout=subprocess.PIPE))
        process = contexts[-1].__enter__()
        told = json.loads(process.stdout.readline())
        return process, Path(told["path"]), told["places"]

    yield start_one
    for context in contexts:
        context.__exit__(None, None, None)


def put_the_drawer_away(desktop):
    """The sample opens with its room's text over the backpacks."""
    desktop.xdo("key", "F4", "sleep", 0.3)


def test_a_real_drag_hands_an_item_over_and_a_cancelled_one_does_nothing(desktop, start):
    _process, path, places = start()
    before = read_campaign(path)
    put_the_drawer_away(desktop)
    desktop.drag(places["yaropolk/equipped:0"], places["zabava/backpack:8"], cancel=True)
    desktop.drag(places["yaropolk/backpack:0"], places["tikhon/backpack:7"])
    wait_for(lambda: read_campaign(path) != before)
    after, entries = read_whole(path)
    assert after.hero("tikhon").backpack[7] == before.hero("yaropolk").backpack[0]
    assert after.hero("yaropolk").backpack[0] is None
    assert len(entries) == 1


def test_dragging_a_sheet_reseats_the_hero(desktop, start):
    _process, path, places = start()
    desktop.drag(places["lyutik/name"], (14, places["yaropolk/backpack:0"][1] - 60))
    wait_for(lambda: read_campaign(path).heroes[0].id == "lyutik")
    assert len(read_whole(path)[1]) == 1


@pytest.mark.parametrize("layouts", ["ru", "us,ru", "ru,us"])
def test_shortcuts_work_on_a_russian_layout(desktop, start, layouts):
    desktop.run("setxkbmap", layouts)
    _process, path, _places = start()
    usual = read_campaign(path).scene.difficulty
    desktop.xdo("key", "ctrl+Up", "sleep", 0.1, "key", "ctrl+Up")
    wait_for(lambda: read_campaign(path).scene.difficulty == usual + 2)
    z_key, y_key = 52, 29
    desktop.xdo("keydown", "ctrl", "key", z_key, "key", z_key, "keyup", "ctrl")
    wait_for(lambda: read_campaign(path).scene.difficulty == usual)
    desktop.xdo("keydown", "ctrl", "key", y_key, "keyup", "ctrl")
    wait_for(lambda: read_campaign(path).scene.difficulty == usual + 1)


def test_a_logout_ends_the_program_with_everything_saved(desktop, start, data_folder):
    process, path, places = start()
    desktop.click(places["miroslava/health"])
    desktop.xdo("sleep", 0.3, "key", "4", "Return")
    wait_for(lambda: read_campaign(path).hero("miroslava").health == 6)
    process.terminate()
    assert process.wait(30) == 0
    assert path.stem in (data_folder / "settings.json").read_text().encode().decode("unicode_escape")
    assert not (data_folder / "errors.log").exists()


def test_a_floating_panel_reopens_above_the_maximised_window(desktop, start):
    def stacked():
        """The windows' names, from the bottom up."""
        listed = desktop.run("xprop", "-root", "_NET_CLIENT_LIST_STACKING").partition("#")[2]
        return [desktop.xdo("getwindowname", int(one, 16)) for one in listed.split(",")]

    process, path, places = start()
    desktop.click(places["tikhon/menu"])
    desktop.xdo("sleep", 0.5, "key", "Up", "Up", "Return")
    wait_for(lambda: len(stacked()) == 2)
    process.terminate()
    process.wait(30)
    _process, _path, places = start(path)

    assert stacked()[1:] == ["Тихон"]
    desktop.xdo("key", "ctrl+Up")
    wait_for(lambda: read_campaign(path).scene.difficulty == 13)
    desktop.click(places["yaropolk/str"])
    wait_for(lambda: len(read_whole(path)[1]) == 2)
    assert stacked()[1:] == ["Тихон"]


def test_typing_goes_on_under_the_offers_and_a_click_beside_them_is_not_lost(desktop, start):
    desktop.run("setxkbmap", "us")
    _process, path, places = start()
    put_the_drawer_away(desktop)
    desktop.click(places["lyutik/backpack:7"])
    desktop.xdo("sleep", 0.3, "type", "--delay", 150, "fkt,")
    desktop.xdo("sleep", 0.3, "key", "Down", "Return")
    wait_for(lambda: read_campaign(path).hero("lyutik").backpack[7])
    assert read_campaign(path).hero("lyutik").backpack[7].name == "Алебарда"
    desktop.xdo("type", "--delay", 150, "fkt,")
    desktop.click(places["yaropolk/str"])
    wait_for(lambda: len(read_whole(path)[1]) == 2, 5)
