"""Picks, awaited dice, the foes' turn and saving, with no window."""

import pytest

from companion.model.basics.dice import Dice
from companion.model.basics.refusal import Refusal
from companion.model.rules.party import AddHero
from companion.model.rules.play import resolve
from companion.model.rules.script import parse_command
from companion.model.rules.use_commands import Check
from companion.model.state.campaign import Campaign
from companion.model.state.power import Power
from companion.session.aim import NOTHING
from companion.session.dice_table import DiceTable
from companion.session.saving import SavedAtOnce, SavedBehind
from companion.session.session import Session
from companion.storage.campaign_file import CampaignFile
from companion.storage.catalogue import read_whole
from tests.model.table import Table

TRAP = Power(at="all", save="dex", damage="d6")


class Evening:
    def __init__(self):
        table = Table()
        table.set_option(option="free_order", value=True)
        table.give("axe", "weapon", power={"damage": "2d6+1"})
        table.give("orb", "int_spell", power={"at": "several", "damage": "d10"})
        table.add_foe(id="rat", name="Крыса", health=9)
        self.session = Session(table.game.campaign)
        self.dice = DiceTable(self.session)
        self.rolls, self.picks, self.foes = self.dice.rolls, self.dice.picks, self.dice.foes
        self.rolls.table_rolls = lambda: ("heroes", "foes")

    def do(self, do, dice=(), **fields):
        assert self.session.perform(parse_command({"do": do, **fields}), dice)

    def take(self, item):
        self.picks.pick_item("anya", self.session.campaign.locate(item).item)

    def enter(self, *faces):
        self.picks.typed = list(faces)
        self.picks.confirm()

    def apply(self, *faces):
        self.foes.type_faces(faces)
        self.dice.foes_player.apply()

    def left(self, *ids):
        return [self.session.campaign.anyone(one).remaining for one in ids]

    def coming(self):
        return [(move.source.id, move.why, move.targets) for move in self.foes.moves]


@pytest.fixture
def evening():
    return Evening()


@pytest.mark.parametrize(("said", "left"), [([3, 4], 22), ([7], 22), ([4], 25), ([12], 17)])
def test_damage_is_taken_as_faces_or_as_their_sum_and_plays_again_the_same(evening, said, left):
    evening.take("axe")
    evening.picks.pick_target("ogre")
    evening.rolls.give_faces([15])
    assert evening.rolls.need.dice == (6, 6)
    evening.rolls.give_faces(said)
    step = evening.session.game.last_step
    again = resolve(step.before, step.command, Dice(step.faces), step.ids)
    assert (evening.left("ogre"), again.campaign) == ([left], step.after)


def test_a_sum_that_the_dice_cannot_make_is_refused_and_the_roll_waits(evening):
    evening.take("axe")
    evening.picks.typed = [15]
    evening.picks.pick_target("ogre")
    with pytest.raises(Refusal, match="bad_sum"):
        evening.rolls.give_faces([13])
    with pytest.raises(Refusal, match="half_rolled"):
        evening.picks.pick_stat("boris", "str")
    assert evening.rolls.need.faces == (15,)


def test_several_targets_are_picked_and_unpicked_by_clicks(evening):
    evening.take("orb")
    for target in ("ogre", "chest", "rat", "chest"):
        evening.picks.pick_target(target)
    evening.enter(15, 4)
    assert (evening.left("ogre", "rat", "chest"), evening.picks.aim) == ([26, 5, 10], NOTHING)


def test_a_roll_call_takes_who_failed_or_the_faces_or_rolls_by_itself(evening):
    picks = evening.picks
    picks.make_up(TRAP)
    assert {hero: odds.contest.face_needed for hero, odds in evening.dice.calls.current.odds.items()} == {
        "anya": 12,
        "boris": 12,
    }
    picks.pick_target("boris")
    evening.enter(4)
    assert evening.left("anya", "boris") == [10, 6]
    picks.make_up(TRAP)
    evening.enter(3, 19, 2)
    assert evening.left("anya", "boris") == [8, 6]
    evening.do("set_difficulty", value=30)
    picks.make_up(TRAP)
    evening.enter()
    assert (len(evening.rolls.need.faces), evening.rolls.need.purpose) == (2, "damage")


def test_a_players_roll_waits_for_no_die_and_leaves_the_gms_alone(evening):
    evening.picks.pick_stat("anya", "str")
    evening.picks.toggle("easy")
    evening.dice.phones.send("boris", Check(hero="boris", stat="dex"), None, may_roll=True)
    entry, gms = evening.session.entries[-1], evening.rolls.awaited.command
    assert (entry.by, entry.events[0].shift, gms.hero, gms.easy) == ("Борис", 0, "anya", True)


def test_the_foes_turn_is_filled_in_as_last_round(evening):
    evening.do("start_rounds")
    evening.do("next_turn")
    assert evening.coming() == [("ogre", "action", ("anya",)), ("rat", "action", ("boris",))]
    evening.foes.aim_at(evening.foes.moves[:1], "boris")
    evening.apply(2, 2)
    assert evening.session.campaign.round.number == 2
    evening.session.undo()
    assert evening.coming() == []
    evening.session.redo()
    evening.do("add_condition", target="rat", name="Сон", stuns=True)
    evening.do("next_turn")
    assert evening.coming() == [("ogre", "action", ("boris",))]


def test_the_gms_aim_outlives_an_undo_of_the_foes_turn(evening):
    evening.do("start_rounds")
    evening.do("next_turn")
    evening.foes.aim_at(evening.foes.moves[:1], "boris")
    aimed = evening.coming()
    evening.apply(2, 2)
    evening.session.undo()
    evening.session.undo()
    assert evening.foes.is_now and evening.coming() == aimed


def test_powers_and_timers_are_brought_forward_when_their_time_comes(evening):
    powers = [
        {"every": 2, "at": "all", "save": "dex", "damage": "1"},
        {"below": 10, "at": "self", "heal": "1"},
        {"on_hit": True, "save": "con", "condition": {"name": "Яд"}},
    ]
    evening.do("edit_target", target="ogre", powers=powers)
    evening.do("remove_target", target="rat")
    evening.do("add_timer", id="roof", name="Свод", rounds=1, power={"at": "all", "damage": "1"})
    evening.do("start_rounds")
    evening.apply(15, 1)
    assert evening.coming() == [("ogre", "on_hit", ("anya",))]
    evening.enter(2)
    assert (evening.coming(), evening.session.campaign.hero("anya").conditions[0].name) == ([], "Яд")
    evening.do("damage", target="ogre", amount=25)
    evening.dice.foes_player.go_on()
    both = ("anya", "boris")
    assert evening.coming() == [
        ("ogre", "every", both),
        ("ogre", "below", ("ogre",)),
        ("roof", "timer", both),
    ]
    evening.apply()
    evening.enter(20, 20)
    evening.dice.foes_player.go_on()
    assert evening.session.campaign.round.number == 3
    assert (evening.coming(), evening.left("ogre", "boris")) == ([("ogre", "action", ("anya",))], [6, 9])


@pytest.mark.parametrize("saving", [SavedAtOnce, lambda file: SavedBehind(file, lambda: None)])
def test_what_is_performed_and_undone_is_saved(tmp_path, saving):
    file = CampaignFile.create(tmp_path / "game.json", Campaign())
    session = Session(file.campaign, saving(file))
    for name in ("Аня", "Борис"):
        session.perform(AddHero(name=name))
    session.undo()
    session.close()
    campaign, entries = read_whole(tmp_path / "game.json")
    assert ([hero.name for hero in campaign.heroes], entries) == (["Аня"], list(session.entries))
