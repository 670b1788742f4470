import json
import re
import socket
from concurrent.futures import ThreadPoolExecutor

import pytest

from companion.phones.guards import BURST
from companion.phones.links import Links
from companion.phones.server import PhoneServer
from companion.resources import resource
from companion.ui.kit.look.theme import THEMES
from tests.phones.table import Phone, ServedGame


@pytest.fixture
def table(tmp_path, monkeypatch):
    monkeypatch.setenv("COMPANION_DATA_DIR", str(tmp_path))
    table = ServedGame()
    for hero in ("anya", "boris"):
        table.gm("add_hero", id=hero, name=hero.title())
        table.gm("add_item", id=f"{hero}-potion", name="Зелье", kind="consumable", heals="d6", hero=hero)
        table.gm("award_coin", hero=hero)
    table.gm("add_item", id="ruby", name="Рубин")
    table.gm("add_foe", id="orc", name="Орк", health=7777, attack=37)
    yield table
    table.close()


def test_a_players_move_is_a_command_that_names_them_and_can_be_undone(table):
    anya = table.phone("anya")
    assert anya.send("move_item", item="ruby", area="equipped", hero="anya", slot=3) is None
    assert anya.state()["hero"]["areas"][0]["slots"][3]["label"] == "Рубин"
    assert table.entries[-1].by == "Anya"
    table.game.undo()
    assert table.game.campaign.locate("ruby").area == "stash"


def test_a_player_gives_uses_and_rolls(table):
    anya = table.phone("anya")
    table.gm("add_item", id="axe", name="Топор", kind="weapon", hero="anya", area="equipped")
    assert anya.send("check", hero="anya", stat="str", target="orc") is None
    assert table.entries[-1].events[0].record().data["item"] == "Топор"
    assert anya.send("move_item", item="axe", area="backpack", hero="boris") is None
    assert anya.send("use_item", item="anya-potion", target="boris") is None
    assert anya.send("give_coin", hero="anya", to="boris") == "has_coin"
    assert anya.send("spend_coin", hero="anya") is None
    table.may_roll = False
    assert anya.send("patch_up", hero="anya") == "rolls_off"
    assert anya.send("check", hero="anya", stat="str") == "rolls_off"


@pytest.mark.parametrize("death_rolls", [0, 1])
def test_only_the_gm_moves_a_fallen_heros_gear(table, death_rolls):
    anya = table.phone("anya")
    table.gm("damage", target="anya", amount=10, dice=[1])
    for _ in range(death_rolls):
        table.gm("death_roll", hero="anya", dice=[2])
    assert table.game.campaign.hero("anya").state == ("dying", "dead")[death_rolls]
    assert anya.send("move_item", item="anya-potion", area="backpack", hero="boris") == "gear_while_down"
    assert anya.send("move_item", item="ruby", area="backpack", hero="anya") == "gear_while_down"
    assert anya.state()["aid"] == []
    table.gm("move_item", item="anya-potion", area="backpack", hero="boris")
    assert table.game.campaign.locate("anya-potion").owner.id == "boris"


def test_the_coin_goes_only_on_what_the_heros_latest_roll_damaged(table):
    anya = table.phone("anya")

    def try_at(target):
        return anya.state()["coinTarget"], anya.send("spend_coin", hero="anya", target=target)

    table.gm("add_foe", id="rat", name="Крыса", health=50)
    assert try_at("orc") == (None, "coin_needs_hit")
    table.gm("check", hero="anya", stat="str", target="orc", dice=[19, 1])
    table.gm("check", hero="anya", stat="str", target="orc", dice=[2])
    assert try_at("orc") == (None, "coin_needs_hit")
    table.gm("check", hero="anya", stat="str", target="orc", dice=[19, 1])
    table.gm("check", hero="boris", stat="str", target="rat", dice=[19, 1])
    assert try_at("rat") == ("orc", "coin_needs_hit")
    assert try_at("orc") == ("orc", None)
    table.gm("award_coin", hero="anya")
    assert try_at("orc") == (None, "coin_needs_hit")


def test_patching_up_and_stabilizing_are_offered_when_they_would_help(table):
    anya = table.phone("anya")
    assert anya.state()["aid"] == []
    table.gm("set_stat", hero="anya", stat="wis", value=2)
    table.gm("damage", target="anya", amount=5)
    table.gm("damage", target="boris", amount=10, dice=[3])
    offers = anya.state()["aid"]
    assert [offer["needed"] for offer in offers] == ["12+", "10+"]
    table.gm("set_difficulty", value=1)
    assert [anya.send(**offer["command"]) for offer in offers] == [None, None]
    assert [(hero.health, hero.state) for hero in table.game.campaign.heroes] == [(6, "up"), (0, "stable")]
    table.may_roll = False
    table.gm("set_difficulty", value=12)
    assert anya.state()["aid"] == []


def test_a_volley_says_who_hit_whom(table):
    table.gm("add_foe", id="rat", name="Крыса", health=5)
    pairs = (("orc", "anya"), ("rat", "anya"), ("rat", "boris"), ("orc", "boris"))
    table.gm(
        "volley", attacks=[{"foe": foe, "hero": hero} for foe, hero in pairs], dice=[15, 15, 2, 15, 1, 2, 4]
    )
    roll = json.loads(table.phone("anya").ask("/api/state?lang=ru")[2])["roll"]
    assert (roll["face"], roll["lines"]) == (None, ["Орк, Крыса → Anya: урон 3", "Орк → Boris: урон 4"])


def test_a_missing_wrong_or_revoked_token_gets_nothing(table):
    revoked, removed = table.phone("anya"), table.phone("boris")
    table.server.revoke("anya")
    table.gm("remove_hero", hero="boris")
    before = table.game.campaign
    body = json.dumps({"do": "move_item", "request": "1", "item": "ruby", "area": "backpack", "hero": "anya"})
    for phone in (
        revoked,
        removed,
        *(Phone(table.server.host, token) for token in (None, "", "x" * 22, "é")),
    ):
        assert [phone.ask("/api/state")[0], phone.ask("/api/command", body)[0]] == [401, 401]
        assert "Anya" not in phone.heard
    assert table.game.campaign is before
    assert Links(before.id).hero_of(revoked.token) is None
    assert Links(before.id).hero_of(table.phone("anya").token) == "anya"


@pytest.mark.parametrize(
    ("do", "fields", "refusal"),
    [
        ("move_item", {"item": "boris-potion", "area": "backpack", "hero": "anya"}, "item_gone"),
        ("move_item", {"item": "boris-potion", "area": "stash"}, "item_gone"),
        ("move_item", {"item": "anya-potion", "area": "backpack", "hero": "boris", "slot": 0}, "gm_only"),
        ("move_item", {"item": "anya-potion", "area": "equipped", "hero": "boris"}, "gm_only"),
        ("move_item", {"item": "ruby", "area": "backpack", "hero": "boris"}, "gm_only"),
        ("use_item", {"item": "boris-potion", "target": "anya"}, "item_gone"),
        ("give_coin", {"hero": "boris", "to": "anya"}, "gm_only"),
        ("spend_coin", {"hero": "boris"}, "gm_only"),
        ("check", {"hero": "boris", "stat": "str"}, "gm_only"),
        ("check", {"hero": "anya", "stat": "str", "easy": True}, "gm_only"),
        ("check", {"hero": "anya", "stat": "str", "die": 10, "target": "orc"}, "gm_only"),
        ("check", {"hero": "anya", "stat": "str", "dice": [20]}, "invalid"),
        ("patch_up", {"hero": "boris"}, "gm_only"),
        ("patch_up", {"hero": "anya", "easy": True}, "gm_only"),
        ("stabilize", {"hero": "boris", "target": "anya", "stat": "int"}, "gm_only"),
        ("stabilize", {"hero": "anya", "target": "boris", "stat": "int", "hard": True}, "gm_only"),
        ("heal", {"target": "anya", "amount": 5}, "gm_only"),
        ("add_item", {"name": "Корона", "hero": "anya"}, "gm_only"),
        ("undo", {}, "gm_only"),
        (["check"], {}, "gm_only"),
    ],
)
def test_a_token_serves_one_hero_and_a_short_list(table, do, fields, refusal):
    before = table.game.campaign
    assert table.phone("anya").send(do, **fields) == refusal
    assert table.game.campaign is before


def test_no_hidden_text_is_in_any_reply(table):
    anya = table.phone("anya")
    table.gm("edit_hero", hero="anya", notes="SECRET")
    table.gm("edit_scene", notes="SECRET")
    table.gm("edit_target", target="orc", description="SECRET")
    table.gm("add_scene", id="next", name="SECRET", notes="SECRET")
    table.gm("add_foe", id="later", name="SECRET", health=5, scene="next")
    table.gm("add_items", items=[{"name": "SECRET"}], scene="start")
    table.gm("set_loot_table", name="SECRET", rows=[{"item": {"name": "SECRET"}}])
    table.gm("add_timer", name="SECRET", rounds=3, hidden=True)
    table.gm("add_foe", id="lurker", name="SECRET", health=5, hidden=True)
    table.gm("foe_attack", foe="lurker", hero="anya", dice=[2])
    assert anya.state()["roll"] is None
    loot = table.game.campaign.scene.loot[0].id
    assert anya.send("move_item", item=loot, area="stash") == "item_gone"
    assert anya.send("check", hero="anya", stat="str", item=loot) == "item_gone"
    for unseen in ("lurker", "later"):
        assert anya.send("check", hero="anya", stat="str", target=unseen) == "target_gone"
        assert anya.send("stabilize", hero="anya", stat="int", target=unseen) == "target_gone"
        assert anya.send("spend_coin", hero="anya", target=unseen) == "target_gone"
        assert anya.send("use_item", item="anya-potion", target=unseen) == "target_gone"
    table.gm("foe_attack", foe="orc", hero="anya", dice=[5, 3])
    assert anya.state()["roll"]["lines"] == []
    table.gm("check", hero="anya", stat="str", target="orc", dice=[19, 1])
    assert anya.state()["roll"]["face"] == 19
    assert not re.search("SECRET|777|lurker", anya.heard)
    table.gm("edit_target", target="orc", numbers_shown=True)
    assert anya.state()["targets"][0]["left"] == "7776/7777"


def test_of_two_who_take_one_item_one_is_told(table):
    def grab(hero):
        return table.phone(hero).send("move_item", item="ruby", area="backpack", hero=hero)

    table.phone("anya"), table.phone("boris")
    with ThreadPoolExecutor() as pool:
        assert set(pool.map(grab, ["anya", "boris"])) == {None, "item_gone"}


def test_a_request_sent_twice_acts_once(table):
    anya, before = table.phone("anya"), len(table.entries)
    with ThreadPoolExecutor() as pool:
        answers = list(pool.map(lambda _: anya.send("check", hero="anya", stat="dex", request="a"), range(4)))
    assert (answers, len(table.entries)) == ([None] * 4, before + 1)


def test_a_waiting_phone_wakes_for_what_it_can_see_and_for_a_revocation(table):
    anya = table.phone("anya")
    with ThreadPoolExecutor() as pool:
        waiting = pool.submit(anya.ask, f"/api/state?seen={anya.ask('/api/state')[1]['Tag']}")
        table.gm("edit_scene", notes="тайна")
        table.gm("set_difficulty", value=15)
        _, headers, text = waiting.result()
        assert json.loads(text)["difficulty"] == 15
        assert (table.server.is_connected("anya"), table.server.is_connected("boris")) == (True, False)
        waiting = pool.submit(anya.ask, f"/api/state?seen={headers['Tag']}")
        table.server.revoke("anya")
        assert waiting.result()[0] == 401


def test_host_origin_size_and_paths_are_checked(table):
    anya = table.phone("anya")
    status, headers, _ = anya.ask("/", Origin=f"http://{anya.host}")
    assert (status, "default-src 'none'" in headers["Content-Security-Policy"]) == (200, True)
    assert anya.ask("/api/state", Host="other.test")[0] == 403
    assert anya.ask("/api/command", "{}", Origin="http://other.test")[0] == 403
    assert anya.ask("/api/command", " " * 5_000)[0] == 413
    assert anya.ask("/fonts/../library/starter.json")[0] == 404
    for body in (
        b"",
        b"\xff",
        b"[]",
        b'{"do": "check"}',
        b'{"do": "check", "request": "1", "hero": "\\ud800"}',
    ):
        assert json.loads(anya.ask("/api/command", body)[2])["refused"] == "invalid"


def test_a_flood_is_slowed_and_other_players_are_not(table, monkeypatch):
    monkeypatch.setattr("companion.phones.guards.REQUESTS_PER_SECOND", 0)
    anya = table.phone("anya")
    assert [anya.ask("/words")[0] for _ in range(BURST + 1)] == [200] * BURST + [429]
    assert table.phone("boris").ask("/api/state")[0] == 200


def test_a_busy_port_is_an_error_at_once(table):
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(OSError):
        PhoneServer("127.0.0.1", taken.getsockname()[1], table.server.links, None, print)


def test_the_page_has_the_windows_colours():
    dark, light = resource("phone", "page.css").read_text("utf-8").split("prefers-color-scheme")
    for theme, css in (("dark", dark), ("light", light)):
        colours = dict(re.findall(r"--(\w+): (#\w{6})", css))
        assert len(colours) > 10
        assert colours.items() <= THEMES[theme].items()
