"""What a phone lists as having happened to its hero."""

from companion.model.basics.dice import Dice
from companion.model.state.campaign import Campaign
from companion.session.replay import Replay
from companion.session.saving import SavedAtOnce
from companion.storage.campaign_file import CampaignFile
from tests.phones.table import ServedGame


def history(game, hero="anya"):
    """Oldest first, each as its heading and its lines that are not arithmetic."""
    told = []
    for one in reversed(game.phone(hero).state("en")["history"]):
        lines = [line["text"] for line in one["lines"]]
        told.append((one["heading"], *(lines if one["face"] is None else lines[:1])))
    return told


def test_each_wound_has_its_cause_and_conditions_come_and_go(party):
    party.gm("start_rounds")
    party.gm("foe_attack", foe="orc", hero="anya", dice=[2])
    party.gm("foe_attack", foe="orc", hero="anya", dice=[19, 2])
    party.gm("add_condition", target="anya", name="Poison", damage="1", rounds=1)
    party.gm("next_turn")
    party.gm("next_turn")
    rockfall = {"name": "Rockfall", "save": "dex", "damage": "3"}
    party.gm("use_power", power=rockfall, targets=["boris", "anya"], dice=[19, 2])
    party.gm("damage", target="anya", amount=1)
    party.gm("add_item", id="tea", name="Tea", kind="consumable", heals="2", hero="boris", area="equipped")
    party.gm("use_item", item="tea", target="anya")
    assert history(party) == [
        ("Orc", "You are hit: damage 2"),
        ("", "Anya: Poison, 1 round"),
        ("", "Poison: damage 1", "Anya: “Poison” ends"),
        ("Rockfall · Dexterity", "Failure · damage 3"),
        ("From the GM", "Damage 1"),
        ("Boris: Tea", "Health +2"),
    ]
    assert "Poison: damage 1" in [one["text"] for one in party.phone("anya").state("en")["news"]]


def test_a_save_that_was_failed_with_no_roll_is_the_cause_of_its_wound(party):
    party.gm("use_power", power={"save": "dex", "damage": "3"}, targets=["anya", "boris"], failed=["anya"])
    assert history(party) == [("Check: Dexterity", "Damage 3")]


def test_a_share_and_the_gms_count_are_told_as_such(party):
    party.gm("add_item", id="gold", name="Gold", uses=9, hero="anya")
    party.gm("set_count", item="gold", uses=8)
    party.gm("share_item", item="gold")
    assert history(party) == [
        ("", "You get: Gold ×9"),
        ("From the GM", "Anya: Gold 9 → 8"),
        ("", "Your share: Gold ×2"),
    ]


def test_own_actions_tell_what_they_did_and_gifts_tell_both_sides(party):
    anya = party.phone("anya")
    party.gm("add_foe", id="rat", name="Rat", health=1)
    party.gm("add_item", id="gold", name="Gold", uses=9, hero="anya")
    anya.send("move_item", item="gold", area="equipped")
    anya.send("check", hero="anya", stat="str", target="rat", faces=[19, 2])
    anya.send("split_item", item="gold", uses=4, area="backpack", hero="boris")
    anya.send("set_count", item="gold", by=-2)
    assert history(party)[1:] == [
        ("Strength → Rat", "Success · damage 2"),
        ("", "Boris gets from you: Gold ×4"),
        ("", "Anya: Gold 5 → 3"),
    ]
    paid, _given, hit, _found = anya.state("en")["history"]
    assert (paid["isNews"], hit["isNews"], hit["lines"][-1]["text"]) == (False, True, "Rat falls")
    assert (history(party, "boris"), history(party, "vera")) == ([("", "Anya gives you: Gold ×4")], [])


def test_the_gms_undo_is_told_to_those_whom_it_touches(party):
    party.gm("volley", attacks=[{"foe": "orc", "hero": one} for one in ("boris", "anya")], dice=[2, 19, 3])
    party.session.undo()
    undone = ("Undone by the GM: Orc", "You are hit: damage 3")
    assert (history(party), history(party, "boris")) == ([undone], [])
    party.session.redo()
    assert [one[0] for one in history(party)] == ["Orc", "Undone by the GM: Orc", "Redone by the GM: Orc"]


def test_a_step_taken_back_is_undone_and_the_later_ones_stand_once(party):
    party.gm("damage", target="anya", amount=1)
    first = party.entries[-1].number
    party.gm("damage", target="anya", amount=2)
    replay = Replay(list(party.game.steps_back_to(first))[::-1], None, Dice())
    replay.finish()
    party.session.take_back(replay)
    assert history(party) == [("Undone by the GM", "Damage 1"), ("From the GM", "Damage 2")]


def test_nothing_hidden_is_in_it(party):
    party.gm("add_foe", id="lurker", name="SECRET", health=7777, hidden=True)
    party.gm("add_item", id="wand", name="Wand", charges=7777, unknown=True, hero="anya")
    party.gm("set_count", item="wand", charges=7776)
    party.gm("foe_attack", foe="lurker", hero="anya", dice=[19, 2])
    party.session.undo()
    party.gm("check", hero="anya", stat="str", target="lurker", dice=[19, 1])
    assert [one[0] for one in history(party)[1:]] == [
        "Undone by the GM: Something unseen",
        "Strength → Something unseen",
    ]
    sent = str(party.phone("anya").state())
    assert ("SECRET" in sent, "777" in sent) == (False, False)


def test_it_outlasts_other_peoples_play_and_a_restart(tmp_path):
    path = tmp_path / "game.json"
    with CampaignFile.create(path, Campaign()) as file:
        game = ServedGame(file.campaign, SavedAtOnce(file))
        game.gm("add_hero", id="anya", name="Anya")
        game.gm("damage", target="anya", amount=3)
        for _roll in range(210):
            game.gm("roll", expression="d6")
        assert history(game) == [("From the GM", "Damage 3")]
        game.close()
    with CampaignFile.open(path) as file:
        game = ServedGame(file.campaign, SavedAtOnce(file))
        assert history(game) == [("From the GM", "Damage 3")]
        game.close()
