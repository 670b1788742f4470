import inspect
import subprocess
import sys

import pytest

from companion.ui.desk.tools import ENTRIES, Tools
from companion.ui.tools.campaigns.forms import NewCampaign
from companion.ui.tools.dungeon.dialog import DungeonDialog
from companion.ui.tools.rules import RulesDialog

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
    "markdown_it",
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
        "companion.reading.tokens",
        *(f"companion.ui.{name}" for name in LATE),
    }
    assert not loaded & lazy


@pytest.mark.parametrize("name", ENTRIES)
def test_an_entry_resolves_and_its_target_takes_its_arguments(name):
    entry, member = ENTRIES[name], vars(Tools)[name]
    stub = getattr(member, "fget", None) or getattr(member, "func", member)
    own = list(inspect.signature(stub).parameters.values())[1:]
    target = entry.load()
    taken = list(
        inspect.signature(target.__init__ if isinstance(target, type) else target).parameters.values()
    )
    taken = taken[1:] if isinstance(target, type) else taken
    inspect.Signature(taken).bind(*entry.given, *own)
    assert set(entry.given) <= {"desk", "library", "reader"}
    assert [one.name == "desk" for one in taken[: len(entry.given)]] == [one == "desk" for one in entry.given]
    for passed, wanted in zip(own, taken[len(entry.given) :], strict=False):
        # A stub names in quotes the types that are not loaded at start-up.
        assert isinstance(passed.annotation, str) or str(passed.annotation) == str(wanted.annotation)


def test_a_dialog_that_is_open_is_not_opened_again(table):
    table.desk.tools.open_rules()
    first = table.dialog(RulesDialog)
    table.desk.tools.open_rules()
    assert table.dialog(RulesDialog) is first


def test_a_new_room_is_on_the_present_floor_and_waits_for_its_name(table):
    before = table.campaign
    table.desk.tools.new_room()
    dialog = table.dialog(DungeonDialog)
    table.write("Погреб")
    assert dialog.close()
    *former, added = table.campaign.scenes
    assert (tuple(former), added.name, added.floor) == (before.scenes, "Погреб", before.scene.floor)


def test_the_next_scene_is_one_key_away_down_to_the_last(table):
    for scene in (*table.campaign.scenes[1:], table.campaign.scenes[-1]):
        table.press("Ctrl+Shift+D")
        assert table.campaign.current == scene.id


def test_a_new_campaigns_usual_name_is_text_that_typing_replaces(table):
    table.window.campaigns.ask_new()
    form = table.dialog(NewCampaign)
    assert (form.name.text(), form.name.placeholderText()) == ("Наше подземелье", "Название")
    table.enter("Склеп")
    assert table.campaign.name == "Склеп"
