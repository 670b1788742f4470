"""Reading a campaign file: re-saved, edited, cut off, too large, or of another version."""

import json
import runpy
from pathlib import Path

import jsonschema
import pytest

from companion.resources import resource
from companion.storage import document
from companion.storage.backups import list_backups
from companion.storage.campaign_file import CampaignFile
from companion.storage.document import CAMPAIGN_FORMAT, dump_campaign, parse_campaign
from companion.storage.errors import StorageError
from companion.text.language import speaking
from companion.text.storage import explain_notice, explain_storage
from tests.storage import evening

SAMPLES = Path(__file__).parent / "samples"
TEXT = (SAMPLES / "version-1.json").read_text("utf-8")
PATH = Path("game.json")


def load(data):
    return parse_campaign(data, PATH)


def refusal(data):
    with pytest.raises(StorageError) as caught:
        load(data)
    with speaking("ru"):
        assert PATH.name in explain_storage(caught.value)
    return caught.value


def edited(edit):
    fields = json.loads(TEXT)
    edit(fields["campaign"])
    return json.dumps(fields).encode()


@pytest.mark.parametrize("version", range(1, CAMPAIGN_FORMAT.version + 1))
def test_the_frozen_sample_of_each_version_opens(version):
    campaign = load((SAMPLES / f"version-{version}.json").read_bytes()).campaign
    anya, boris = campaign.heroes
    assert (anya.name, anya.stat("str"), anya.backpack[0].heals) == ("Аня", 3, "d6+1")
    assert (boris.state, boris.turns_left, boris.absorbed[0].name) == ("dying", 3, "Свет")
    assert (campaign.scene.floor, campaign.round.turn, campaign.target("goblin").left) == (2, "anya", 5)


def test_migrations_run_in_order_after_a_backup(path, monkeypatch):
    def suffix(text):
        return lambda fields: (
            fields | {"campaign": fields["campaign"] | {"name": fields["campaign"]["name"] + text}}
        )

    old = path.read_bytes()
    monkeypatch.setattr(
        document,
        "CAMPAIGN_FORMAT",
        CAMPAIGN_FORMAT._replace(migrations=(*CAMPAIGN_FORMAT.migrations, suffix(" 2"), suffix(" 3"))),
    )
    evening.play(path, 1)
    with CampaignFile.open(path) as file:
        assert file.campaign.name == "Вечер 2 3"
    assert [one.path.read_bytes() for one in list_backups(path) if one.reason == "migration"] == [old]


def test_the_schema_is_current_and_fits_real_files():
    """`python packaging/schema.py` writes it anew."""
    tool = runpy.run_path(str(Path(__file__).parents[2] / "packaging" / "schema.py"))
    schema = json.loads(tool["SCHEMA"].read_bytes())
    assert schema == tool["campaign_schema"]()
    sample = load(resource("sample", "ru.json").read_bytes())
    jsonschema.validate(json.loads(dump_campaign(PATH, sample.campaign, load(TEXT.encode()).entries)), schema)
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(
            json.loads(edited(lambda game: game["heroes"][0]["backpack"].append(None))), schema
        )


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1251"]
)
@pytest.mark.parametrize(
    "text",
    [
        TEXT.replace("\n", "\r\n"),
        json.dumps(json.loads(TEXT), sort_keys=True),
        TEXT.replace('"health": 10', '"health": 10.0'),
    ],
    ids=["crlf", "sorted", "floats"],
)
def test_a_file_that_was_only_saved_again_opens(text, encoding):
    assert load(text.encode(encoding)) == load(TEXT.encode())


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_file_cut_at_any_byte_is_refused_as_damaged(encoding):
    data = TEXT.rstrip().encode(encoding)
    assert {refusal(data[:size]).code for size in range(len(data))} == {"empty", "garbled"}


def test_a_garbled_letter_is_not_read_as_another_encoding():
    assert refusal(TEXT.encode().replace("Аня".encode(), b"\xd0\x90\xd0\xff\xd1\x8f")).code == "garbled"


@pytest.mark.parametrize(
    ("edit", "told"),
    [
        (lambda game: game["heroes"][1].update(health="ten"), "campaign.heroes.1.health: a whole number"),
        (lambda game: game["heroes"][0].update(health=11), "campaign.heroes.0: the value is above"),
        (lambda game: game["heroes"][0].update(coin=2), "campaign.heroes.0.coin: true or false"),
        (lambda game: game["heroes"][0]["base"].update(str=11), "heroes.0.base.str: it must be 10 or less"),
        (lambda game: game["heroes"][0].update(helth=1), "heroes.0.helth: there is no such field"),
        (lambda game: game["stash"][0].update(id="sword"), "“sword” is used twice"),
        (lambda game: game.update(name="я" * 301), "campaign.name: too long"),
        (lambda game: game.update(name="\ud800"), "campaign: this is not valid JSON"),
        (lambda game: game.update(current="nowhere"), "nothing has the id “nowhere”"),
    ],
)
def test_a_wrong_value_is_named_with_its_place(edit, told):
    with speaking("en"):
        assert told in explain_storage(refusal(edited(edit)))


@pytest.mark.parametrize(
    ("area", "kind", "count", "excess"),
    [
        ("backpack", "gear", 12, 2),
        ("equipped", "weapon", 5, 2),
        ("equipped", "wis_spell", 1, 1),
        ("absorbed", "gear", 1, 1),
    ],
)
def test_what_breaks_a_slot_rule_goes_to_the_stash(area, kind, count, excess):
    items = [{"id": f"n{number}", "name": f"Вещь {number}", "kind": kind} for number in range(count)]
    loaded = load(edited(lambda game: game["heroes"][0].update({area: items})))
    assert [item.id for item in loaded.campaign.stash] == ["rope", *(item["id"] for item in items[-excess:])]
    assert all(loaded.campaign.find_item(item["id"]) for item in items)
    assert [items[-1]["name"] in explain_notice(notice) for notice in loaded.notices] == [True]


@pytest.mark.parametrize(
    ("code", "make"),
    [
        ("foreign", lambda: '{"name": "package"}'),
        ("foreign", lambda: "[1]"),
        ("too_new", lambda: TEXT.replace('"version": 1', '"version": 99')),
        ("duplicate_key", lambda: TEXT.replace('"health": 10', '"health": 10, "health": 3')),
        ("wrong_value", lambda: TEXT.replace('"health": 10', '"health": NaN')),
        ("too_deep", lambda: "[" * 40 + "]" * 40),
        ("too_deep", lambda: "[" * 200_000 + "]" * 200_000),
        ("too_large", lambda: "[" + "0," * 2_000_000 + "0]"),
        ("too_large", lambda: " " * CAMPAIGN_FORMAT.limits.size + TEXT),
    ],
)
def test_refusals(code, make):
    assert refusal(make().encode()).code == code
