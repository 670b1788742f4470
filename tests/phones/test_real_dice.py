"""Faces that players type: for their own commands, and in a roll call."""

import pytest

from companion.model.state.power import Power
from companion.phones.orders import clock
from companion.session.open_roll import ROLL_CALL
from tests.phones.table import ServedGame

HEROES = ("anya", "boris", "vera")


@pytest.fixture
def table(tmp_path, monkeypatch):
    monkeypatch.setenv("COMPANION_DATA_DIR", str(tmp_path))
    table = ServedGame()
    table.may_roll, table.may_type = False, True
    for hero in HEROES:
        table.gm("add_hero", id=hero, name=hero.title())
    table.gm("add_foe", id="orc", name="Орк", health=100)
    yield table
    table.close()


def call(table):
    table.picks.make_up(Power(save="dex", damage="3", at="all"))


def save(table, hero, *faces):
    return table.phone(hero).send("save", faces=list(faces))


def health(table):
    return [hero.health for hero in table.game.campaign.heroes]


def test_each_die_is_asked_for_and_nothing_happens_until_the_last(table):
    power = {"damage": "2d6"}
    table.gm("add_item", id="maul", name="Молот", kind="weapon", power=power, hero="anya", area="equipped")
    anya, before = table.phone("anya"), table.game.campaign
    attack = {"hero": "anya", "stat": "str", "item": "maul", "target": "orc"}
    needs = [anya.answer_to("check", faces=faces, **attack)["need"] for faces in ([], [20], [20, 5])]
    assert [(need["low"], need["high"], need["mayRoll"]) for need in needs] == [
        (1, 20, False),
        (2, 12, False),
        (1, 12, False),
    ]
    assert table.game.campaign is before
    assert anya.send("check", faces=[20, 5, 3], **attack) is None
    assert table.game.campaign.target("orc").left == 92
    assert table.entries[-1].typed == ("Anya",)


@pytest.mark.parametrize(
    ("fields", "refusal"),
    [
        ({"faces": [21]}, "bad_die"),
        ({"faces": [0]}, "bad_die"),
        ({"faces": ["7"]}, "invalid"),
        ({"faces": [True]}, "invalid"),
        ({"faces": [7], "hero": "boris"}, "gm_only"),
        ({"faces": [7], "before": 1}, "too_late"),
        ({}, "rolls_off"),
    ],
)
def test_what_is_not_a_fair_face_changes_nothing(table, fields, refusal):
    before = table.game.campaign
    assert table.phone("anya").send("check", **{"hero": "anya", "stat": "str", **fields}) == refusal
    assert table.game.campaign is before


def test_typing_is_for_the_gm_to_allow(table):
    table.may_roll, table.may_type = True, False
    anya = table.phone("anya")
    assert anya.send("check", hero="anya", stat="str", faces=[20]) == "typing_off"
    assert anya.send("check", hero="anya", stat="str", before=clock() + 60_000) is None
    assert table.entries[-1].typed == ()


def test_a_roll_call_fills_itself_in_in_any_order(table):
    assert save(table, "anya", 5) == "not_called"
    call(table)
    assert table.phone("vera").state()["call"]["canAnswer"]
    assert [save(table, "vera", 2), save(table, "vera", 20), save(table, "anya", 25)] == [
        None,
        "not_called",
        "bad_die",
    ]
    assert table.phone("vera").state()["call"]["note"].startswith("2: ")
    assert (save(table, "anya", 15), health(table)) == (None, [10, 10, 10])
    assert (save(table, "boris", 3), health(table), table.dice.calls.current) == (None, [10, 7, 7], None)
    assert table.entries[-1].typed == ("Vera", "Anya", "Boris")
    call(table)
    assert table.dice.calls.current.faces == {}


def test_the_gm_marks_one_who_has_no_phone(table):
    call(table)
    table.picks.mark_failed("boris")
    save(table, "anya", 2), save(table, "vera", 19)
    assert health(table) == [7, 7, 10]
    call(table)
    save(table, "vera", 2)
    table.picks.nobody_failed()
    assert health(table) == [7, 7, 7]


@pytest.mark.parametrize("table_rolls", [(), ("heroes",)])
def test_the_gms_faces_are_for_those_who_have_not_answered(table, table_rolls):
    table.dice.rolls.table_rolls = lambda: table_rolls
    call(table)
    save(table, "vera", 2)
    table.picks.typed = [19]
    table.picks.confirm()
    if table_rolls:
        assert (save(table, "anya", 1), save(table, "boris", 18)) == ("not_called", None)
    faces = [event.record().data["face"] for event in table.entries[-1].events if event.code == "save"]
    assert (faces[0], faces[2], table.dice.rolls.open) == (19, 2, {})


def test_a_call_that_is_dropped_forgets_its_answers(table):
    call(table)
    save(table, "vera", 2)
    table.dice.cancel(ROLL_CALL)
    call(table)
    assert table.dice.calls.current.faces == {}


def test_a_benched_hero_does_nothing_and_the_dead_get_nothing(table):
    table.gm("add_item", id="ruby", name="Рубин")
    table.gm("add_item", id="rope", name="Верёвка", hero="boris")
    table.gm("award_coin", hero="boris")
    table.gm("bench_hero", hero="anya", benched=True)
    table.gm("damage", target="vera", amount=10, dice=[1])
    table.gm("death_roll", hero="vera", dice=[2])
    anya, boris = table.phone("anya"), table.phone("boris")
    assert anya.send("move_item", item="ruby", area="backpack", hero="anya") == "benched"
    assert anya.send("check", hero="anya", stat="str", target="orc", faces=[19, 1]) == "benched"
    for taker in ("anya", "vera"):
        assert boris.send("move_item", item="rope", area="backpack", hero=taker) == "takes_no_gifts"
        assert boris.send("give_coin", hero="boris", to=taker) == "takes_no_gifts"
