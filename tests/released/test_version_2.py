"""What the second release stored and answered. It wrote the samples, and they never change."""

import json
import shutil
from dataclasses import asdict
from pathlib import Path
from zipfile import ZipFile

import pytest

from companion.cli.main import main
from companion.exchange.dungeon_file import read_dungeon_file
from companion.exchange.hero_file import read_hero_file
from companion.exchange.library import Library
from companion.model.rules.table import RenameCampaign
from companion.model.rules.use import Use
from companion.session.game import Game
from companion.session.saving import SavedAtOnce
from companion.session.session import Session
from companion.storage.backups import list_backups
from companion.storage.campaign_file import CampaignFile
from companion.storage.catalogue import read_whole
from companion.storage.document import read_campaign
from companion.storage.paths import history_path
from companion.storage.pictures import read_pictures
from companion.text.log import event_line
from tests.cli.program import start
from tests.phones.table import ServedGame
from tests.released.comparing import as_far_as, holds, json_lines, json_of

SAMPLES = Path(__file__).parent / "samples" / "2"


@pytest.fixture
def stored(data_folder, monkeypatch):
    shutil.copytree(SAMPLES / "data", data_folder)
    monkeypatch.chdir(data_folder)
    return data_folder


@pytest.fixture
def mill(stored):
    return stored / "campaigns" / "mill.json"


@pytest.fixture
def served(mill):
    with CampaignFile.open(mill) as file:
        game = ServedGame(file.campaign, SavedAtOnce(file))
        game.may_type = True
        yield game
        game.close()


def sample_lines(name):
    return [json.loads(line) for line in (SAMPLES / name).read_text("utf-8").splitlines()]


def with_a_second_attack(attack_odds):
    """A corrected result: a power that follows a hit used to roll an attack of its own."""
    return lambda use, *given: attack_odds(use._replace(power=use.power.but(on_hit=False)), *given)


def assert_same_answers(script, output, answers):
    answered = json_lines(output)
    released = json_lines((SAMPLES / answers).read_text("utf-8"))
    for line, now, then in zip(sample_lines(script), answered, released, strict=True):
        assert (as_far_as(now, then) if line["do"] == "show" else now) == then, line


def test_a_script_with_every_command_gets_the_same_answers(capsys, monkeypatch):
    monkeypatch.setattr(Use, "attack_odds", with_a_second_attack(Use.attack_odds))
    assert main(["--lang", "en", "run", str(SAMPLES / "every-command.jsonl")]) == 0
    assert_same_answers("every-command.jsonl", capsys.readouterr().out, "answers.jsonl")


def test_every_stored_step_is_undone_and_redone_and_one_is_taken_back(mill):
    output = start("run", SAMPLES / "history.jsonl", "--campaign", mill).communicate()[0].decode()
    assert_same_answers("history.jsonl", output, "history-answers.jsonl")


def test_the_history_is_renewed_by_the_first_change_with_all_its_steps(mill):
    def every_state(change=None):
        with CampaignFile.open(mill) as file:
            session = Session(file.campaign, SavedAtOnce(file))
            if change:
                session.perform(change)
            game = Game(session.campaign, history=file.history)
            states = [game.campaign]
            while game.can_undo:
                game.undo()
                states.append(game.campaign)
            return states

    released = every_state()
    assert history_path(mill).read_bytes().startswith(b'{"format":"companion-history","version":2}')
    every_state(RenameCampaign(name="Брод"))
    assert history_path(mill).read_bytes().startswith(b'{"format":"companion-history","version":3}')
    assert json_of(mill)["version"] == 3
    assert len(released) > 100 and every_state()[1:] == released


@pytest.mark.parametrize("then", sample_lines("calls.jsonl"), ids=lambda then: ascii(" ".join(then["call"])))
def test_a_call_gets_the_same_answer(stored, capsys, then, monkeypatch):
    if then["call"][0] == "forecast":
        monkeypatch.setattr(Use, "attack_odds", with_a_second_attack(Use.attack_odds))
    assert main(["--lang", "en", *then["call"]]) == then["status"]
    now, released = capsys.readouterr().out, then["output"]
    if "--json" in then["call"]:
        now, released = json_lines(now), json_lines(json.dumps(released))
    assert as_far_as(now, released) == released


def as_it_was_read(now):
    """Without three corrected results.

    A condition ends with the scene, the starter set's flavour is lore, and its bows name their ammo.
    """
    if isinstance(now, list):
        return list(map(as_it_was_read, now))
    if not isinstance(now, dict):
        return now
    fields = {key: as_it_was_read(part) for key, part in now.items()}
    if fields.get("until") == "scene":
        del fields["until"]
    if fields.get("icon") in ("pocket-bow", "crossbow"):
        fields.pop("ammo", None)
    if lore := fields.pop("lore", ""):
        fields["description"] = f"{lore}\n{fields.get('description', '')}".strip()
    return fields


# Corrected results of `read`, each with its whole answer in tests/reading/samples/lines.jsonl.
READ_OTHERWISE = {
    "rolled counts and refills play": ["к6 золотых", "d4 wolves", "жезл 3/день к8"],
    "a condition's words are its text": [
        "замедлен, скорость вдвое меньше, 1 минута",
        "благословение +к4",
        "rage: +2 damage",
        "5 временных хп",
    ],
    "a whole clause plays": [
        "обвал: все проверяют ловкость, кто провалил — 2к6 урона",
        "All heroes make a DC 14 Wisdom saving throw or take 3d6 psychic damage",
        "rally: allies gain advantage on their next attack",
        "cure wounds 2d8",
        "zombie 22 (3d8+9) +3 d6",
    ],
    "more nouns have icons": [
        "idol, secret: it watches",
        "идол, секрет: он следит",
        "eel 12, hidden",
        "мурена 12, скрыта",
    ],
}


def test_typed_lines_are_read_the_same(stored, capsys):
    """But that every clause which does not play is marked."""
    corrected = {text for texts in READ_OTHERWISE.values() for text in texts}
    for then in sample_lines("readings.jsonl"):
        assert main(["--lang", "en", "read", then["as"], then["text"], "--json"]) == 0
        now = as_it_was_read(json.loads(capsys.readouterr().out))
        is_the_same = now["read"] == then["answer"]["read"]
        assert is_the_same == (then["text"] not in corrected), then["text"]
        assert not is_the_same or set(then["answer"]["unread"]) <= set(now["unread"]), then["text"]


def test_the_campaign_opens_whole_with_its_log_and_pictures(mill):
    then = json_of(mill)["campaign"]
    _owner, *logged = map(json.loads, mill.with_suffix(".json.log").read_text("utf-8").splitlines())
    pictures = {file.name: file.read_bytes() for file in mill.with_suffix(".json.pictures").iterdir()}
    with CampaignFile.open(mill) as file:
        assert file.notices == []
        file.save(file.campaign, [])
    campaign, entries = read_whole(mill)
    assert holds(campaign, then)
    assert len(entries) == len(logged) > 180
    assert all(map(holds, entries, logged))
    assert all(event_line(event).text for entry in entries for event in entry.events)
    assert len(pictures) == 3 and read_pictures(mill, campaign.pictures()) == pictures


def test_its_backups_open_and_can_be_restored(mill):
    backups = list_backups(mill)
    assert [backup.reason for backup in backups] == ["closed", "closed", "opened"]
    assert all(holds(read_campaign(one.path), json_of(one.path)["campaign"]) for one in backups)
    with CampaignFile.restore(mill, backups[-1]) as file:
        assert (file.campaign.name, file.campaign.heroes) == ("mill", ())


def test_the_library_opens_whole(stored):
    then = json_of(stored / "library.json")
    things = Library().things
    assert len(things) == 5 and all(map(holds, things, then["items"] + then["foes"]))


def test_the_hero_file_opens_whole(stored):
    assert holds(read_hero_file(stored / "boris.hero"), json_of(stored / "boris.hero")["sheet"])


def test_the_dungeon_file_opens_whole(stored):
    file = read_dungeon_file(stored / "mill.dungeon")
    with ZipFile(stored / "mill.dungeon") as archive:
        assert holds(file.dungeon, json.loads(archive.read("dungeon.json"))["dungeon"])
        pictures = {name: archive.read(f"pictures/{name}") for name in file.dungeon.pictures()}
    assert len(pictures) == 2 and file.pictures == pictures


def test_the_window_opens_with_the_stored_settings_and_layout(stored, open_table):
    then = json_of(stored / "settings.json")
    # The drawer comes out by itself now, and nothing remembers it.
    del then["room_open"]
    table = open_table()
    assert table.campaign.name == "Мельница у брода"
    assert as_far_as(asdict(table.desk.settings), then) == then
    sheets = table.docks.heroes
    assert table.docks.log.isHidden() and sheets["boris"].isFloating()
    assert table.window.tabifiedDockWidgets(sheets["anya"]) == [sheets["dina"]]


def test_the_phones_keep_their_links(stored, served):
    (file,) = (stored / "phones").iterdir()
    tokens = json_of(file)["tokens"]["by_hero"]
    assert len(tokens) == 5 and {hero: served.phone(hero).token for hero in tokens} == tokens


def test_a_phone_is_sent_all_that_it_was(served):
    for whose, then in json_of(SAMPLES / "phone-state.json").items():
        hero, language = whose.split()
        now = json.loads(served.phone(hero).ask(f"/api/state?lang={language}")[2])
        if whose == "vera en":
            # A corrected result: a condition that is only a name was red.
            then["hero"]["effects"][0]["tone"] = "muted"
        for news in then["news"]:
            # A corrected result: a rockfall and the GM's own damage were told as hits.
            news["text"] = news["text"].partition(": ")[2].capitalize()
        assert as_far_as(now, then) == then, whose


def test_a_phone_gets_the_same_answers(served):
    for then in sample_lines("phone-answers.jsonl"):
        now = served.phone(then["hero"]).answer_to(**then["sent"])
        assert as_far_as(now, then["answer"]) == then["answer"], then["sent"]
