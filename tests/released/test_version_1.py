"""What the first release stored and answered. It wrote the samples, and they never change."""

import json
import shutil
from pathlib import Path

import pytest

from companion.exchange.hero_file import read_hero_file
from companion.exchange.library import Library
from companion.model.questions.players_view import players_view
from companion.model.rules.script import command_types
from companion.model.rules.table import RenameCampaign
from companion.phones import Allowed
from companion.phones.links import Links
from companion.phones.snapshot import Snapshot
from companion.session.saving import SavedAtOnce
from companion.session.session import Session
from companion.storage.backups import list_backups
from companion.storage.campaign_file import CampaignFile
from companion.storage.catalogue import read_whole
from companion.storage.document import read_campaign
from companion.text.log import event_line
from tests.cli.program import start
from tests.released.comparing import as_far_as, holds, json_lines, json_of

SAMPLES = Path(__file__).parent / "samples" / "1"


@pytest.fixture
def stored(data_folder):
    shutil.copytree(SAMPLES / "data", data_folder)
    return data_folder


def test_a_script_with_every_command_gets_the_same_answers():
    script = SAMPLES / "every-command.jsonl"
    answers = json_lines(start("run", script).communicate()[0].decode())
    released = json_lines((SAMPLES / "answers.jsonl").read_text("utf-8"))
    for line, now, then in zip(json_lines(script.read_text("utf-8")), answers, released, strict=True):
        now.pop("entry", None)  # The one key that answers have gained.
        assert (as_far_as(now, then) if line["do"] == "show" else now) == then, line
        assert line["do"] in {*command_types(), "show", "undo", "redo", "dance"}


def test_the_campaign_opens_whole_with_its_log(stored):
    path = stored / "campaigns" / "mill.json"
    then = json_of(path)["campaign"]
    _owner, *logged = map(json.loads, path.with_suffix(".json.log").read_text("utf-8").splitlines())
    with CampaignFile.open(path) as file:
        file.save(file.campaign, [])
    campaign, entries = read_whole(path)
    assert holds(campaign, then)
    assert len(entries) == len(logged) > 100
    assert all(map(holds, entries, logged))
    assert all(event_line(event).text for entry in entries for event in entry.events)


def test_its_first_change_is_saved_as_version_3_and_undone_in_a_later_run(stored):
    path = stored / "campaigns" / "mill.json"
    then = json_of(path)["campaign"]
    with CampaignFile.open(path) as file:
        Session(file.campaign, SavedAtOnce(file)).perform(RenameCampaign(name="Брод"))
    assert (json_of(path)["version"], read_campaign(path).name) == (3, "Брод")
    with CampaignFile.open(path) as file:
        Session(file.campaign, SavedAtOnce(file)).undo()
    assert holds(read_campaign(path), then)


def test_its_backups_open_and_can_be_restored(stored):
    path = stored / "campaigns" / "mill.json"
    newest, oldest = list_backups(path)
    assert all(holds(read_campaign(one.path), json_of(one.path)["campaign"]) for one in (newest, oldest))
    with CampaignFile.restore(path, oldest) as file:
        assert (file.campaign.name, file.campaign.heroes) == ("mill", ())


def test_the_library_opens_whole(stored):
    then = json_of(stored / "library.json")
    things = Library().things
    assert len(things) == 3 and all(map(holds, things, then["items"] + then["foes"]))


def test_the_hero_file_opens_whole(stored):
    assert holds(read_hero_file(stored / "anya.hero"), json_of(stored / "anya.hero")["sheet"])


def test_the_phones_keep_their_links(stored):
    (file,) = (stored / "phones").iterdir()
    tokens = json_of(file)["tokens"]["by_hero"]
    links = Links(read_campaign(stored / "campaigns" / "mill.json").id)
    assert len(tokens) == 4 and {hero: links.token(hero) for hero in tokens} == tokens


def test_the_window_opens_with_the_stored_settings(stored, open_table):
    table = open_table()
    settings = table.desk.settings
    assert table.campaign.name == "Мельница у брода"
    assert (settings.language, settings.theme, settings.locked) == ("ru", "light", True)
    assert list(settings.table_rolls) == ["heroes"]


def test_a_phone_is_sent_all_that_it_was(stored):
    then = json_of(SAMPLES / "phone-state.json")
    campaign, entries = read_whole(stored / "campaigns" / "mill.json")
    now = json.loads(
        Snapshot(players_view(campaign, entries[::-1]), Allowed(roll=True)).state("anya", "en")[1]
    )
    assert now.keys() >= then.keys()
    assert [item["label"] for item in now["stash"]] == [item["label"] for item in then["stash"]]
    # The last roll is of an earlier round by now, and a stack of gear is no longer said to have uses.
    for key in then.keys() - {"roll", "coinTarget", "stash"}:
        assert as_far_as(now[key], then[key]) == then[key], key
