"""Several rolls are open at once, and none spoils another."""

import json

import pytest

from companion.model.basics.dice import Dice
from companion.model.basics.refusal import Refusal
from companion.model.log.roll_events import Checked, PatchedUp, Saved
from companion.model.rules.dungeon import NextFloor
from companion.model.rules.play import resolve
from companion.model.rules.use_commands import FoeAttack, UsePower, Volley
from companion.model.state.condition import ConditionSpec
from companion.phones import Allowed
from companion.phones.snapshot import Snapshot
from companion.session.replay import Replay
from companion.text.words import roll_purpose
from tests.session.dice_table import TRAP


def test_a_hard_roll_call_stays_hard_whatever_else_is_rolled(game):
    game.picks.toggle("hard")
    game.picks.make_up(TRAP)
    game.calls.answer("anya", [13])
    game.phone("boris", "check", [13], hero="boris", stat="wis")
    assert game.last(Checked)[0].shift == 0
    game.enter(15, 14, 2)
    assert [(save.shift, save.success) for save in game.last(Saved)] == [(-3, False), (-3, True), (-3, False)]


def test_a_hit_that_was_announced_stays_a_hit(game):
    game.gm("damage", target="boris", amount=1)
    game.picks.toggle("easy")
    assert game.strike("anya", [7]) == "damage"
    game.phone("boris", "patch_up", [10], hero="boris")
    assert game.last(PatchedUp)[0].shift == 0
    game.gm("set_difficulty", value=20)
    game.gm("add_condition", target="anya", name="Страх", checks="hard")
    assert game.strike("anya", [7, 5]) is None
    assert (game.left("ogre"), game.last(Checked)[0].against) == ([25], 12)


def test_a_roll_keeps_its_odds_when_an_earlier_step_is_taken_back(game):
    coin = game.gm("award_coin", hero="vera")
    game.strike("anya", [10])
    game.gm("set_difficulty", value=20)
    game.strike("anya", [10, 5])
    replay = Replay(list(game.session.game.steps_back_to(coin.number))[::-1], None, Dice())
    replay.finish()
    assert replay.after.target("ogre").left == 25


def test_the_switches_go_to_the_roll_that_begins_and_not_to_a_potion(game):
    game.gm("add_item", id="tea", name="Чай", kind="consumable", power={"heal": "1"}, hero="vera")
    game.picks.toggle("easy")
    game.phone("vera", "use_power", source="tea", targets=["vera"])
    assert game.strike("anya", []) == "check"
    game.strike("boris", [2])
    assert game.last(Checked)[0].shift == 0
    # She changes her mind before any face is typed.
    game.strike("anya", [2], target="rat1")
    assert game.last(Checked)[0].shift == 3


@pytest.mark.parametrize("caster", ["phone", "gm"])
def test_a_target_that_is_killed_meanwhile_drops_out(game, caster):
    fireball = {"source": "anya-fire", "targets": ["ogre", "rat1", "rat2"]}
    if caster == "phone":
        game.phone("anya", "use_power", [15], **fireball)
    else:
        game.click("anya-fire")
        game.enter(15)
    game.strike("boris", [20, 6, 6], target="rat1")
    game.phone("anya", "use_power", [15, 4], **fireball) if caster == "phone" else game.enter(4)
    assert game.left("ogre", "rat1", "rat2") == [26, 0, 5]


def test_a_target_that_is_killed_before_the_first_die_drops_out_of_the_picks(game):
    game.click("anya-fire")
    game.strike("boris", [20, 6, 6], target="rat1")
    game.enter(15, 4)
    assert game.left("ogre", "rat1", "rat2") == [26, 0, 5]


def test_a_volley_loses_only_the_attack_of_a_foe_that_falls_meanwhile(game):
    attacks = (FoeAttack(foe="rat1", hero="anya"), FoeAttack(foe="ogre", hero="boris"))
    game.picks.perform(Volley(attacks=attacks), [15, 18])
    game.gm("set_stat", hero="boris", stat="armor", value=10)
    game.strike("vera", [20, 6, 6], target="rat1")
    assert game.rolls.need.label.owner == "ogre"
    game.enter(3)
    assert game.left("anya", "boris") == [10, 7]


def test_a_roll_whose_only_target_is_gone_says_so_and_is_not_played_again(game):
    game.strike("anya", [15], target="rat1")
    game.gm("damage", target="rat1", amount=9)
    game.session.undo()
    with pytest.raises(Refusal, match="target_done"):
        game.strike("anya", [15, 3], target="rat1")
    assert (game.left("rat1"), [why for _seat, why in game.lost]) == ([9], ["target_done"])


def test_a_half_answered_call_waits_behind_an_attack_and_holds_up_the_turn(game):
    game.picks.make_up(TRAP)
    game.calls.answer("vera", [2])
    with pytest.raises(Refusal, match="half_called"):
        game.rolls.require_no_answers_waiting()
    with pytest.raises(Refusal, match="half_called"):
        game.picks.make_up(TRAP)
    game.click("anya-sword")
    game.picks.pick_target("ogre")
    game.enter(15)
    game.calls.answer("anya", [19]), game.calls.answer("boris", [19])
    game.enter(6)
    game.enter(4)
    assert (game.left("ogre", "anya", "boris", "vera"), game.rolls.open) == ([24, 10, 10, 6], {})


@pytest.mark.parametrize("way", ["phones", "entered", "still in the field"])
def test_marking_one_hero_keeps_the_others_faces(game, way):
    game.picks.make_up(TRAP)
    if way == "phones":
        game.calls.answer("anya", [14]), game.calls.answer("boris", [3])
    elif way == "entered":
        game.enter(14, 3)
    else:
        game.picks.typed = [14, 3]
    game.picks.mark_failed("vera")
    game.enter(2)
    assert [(save.face, save.success) for save in game.last(Saved)] == [(14, True), (3, False), (None, False)]
    step = game.session.game.last_step
    assert resolve(step.before, step.command, Dice(step.faces)).campaign == step.after


def test_a_face_typed_after_a_mark_is_a_save_if_faces_were_being_typed(game):
    game.picks.make_up(TRAP)
    game.enter(14)
    game.picks.mark_failed("boris")
    game.enter(3)
    assert game.rolls.need.purpose == "damage"
    game.enter(2)
    assert game.left("anya", "boris", "vera") == [10, 8, 8]


def test_two_heroes_of_one_name_answer_each_for_themselves(game):
    game.picks.make_up(TRAP)
    game.enter(19)
    game.calls.answer("boris", [20])
    assert game.calls.current.waiting == ["vera"]
    game.calls.answer("vera", [2])
    game.enter(3)
    assert game.left("boris", "vera") == [10, 7]


def test_a_hero_who_is_benched_drops_out_of_the_call(game):
    game.picks.make_up(TRAP)
    game.calls.answer("anya", [2])
    game.gm("bench_hero", hero="boris")
    assert (game.calls.current.faces, game.calls.current.waiting) == ({"anya": 2}, ["vera"])


def test_a_player_types_only_their_own_dice_though_an_ally_has_the_same_name(game):
    power = {"at": "several", "save": "dex", "damage": "1"}
    game.gm("add_item", id="bomb", name="Бомба", kind="consumable", power=power, hero="boris")
    assert game.phone("boris", "use_power", [20], source="bomb", targets=["boris", "vera"]) is None
    assert game.last(Saved)[0].face == 20


def test_a_save_stands_though_the_hero_falls_before_the_call_ends(game):
    game.picks.make_up(TRAP.but(damage=None, condition=ConditionSpec(name="Яд")))
    game.calls.answer("anya", [19])
    game.gm("damage", [3], target="anya", amount=10)
    game.enter(19, 19)
    assert (game.last(Saved)[0].face, game.session.campaign.hero("anya").conditions) == (19, ())
    assert game.session.game.last_step.played_as_it_was()[0].faces[0] == 19


def test_a_players_roll_can_be_corrected_even_after_a_move_of_gear(game):
    game.strike("anya", [7])
    game.phone("boris", "move_item", item="boris-sword", area="stash")
    game.picks.correct("easy")
    game.phone("vera", "move_item", item="vera-sword", area="stash")
    game.enter(5)
    assert (game.left("ogre"), len(game.session.campaign.stash)) == ([25], 2)


def test_the_gm_finishes_a_players_roll_and_the_phone_does_not_play_it_twice(game):
    game.strike("anya", [15])
    (seat,) = game.rolls.open
    game.table.phones.finish(seat)
    with pytest.raises(Refusal, match="roll_ended"):
        game.strike("anya", [15, 3])
    assert (len(game.session.entries), game.last(Checked)[0].face) == (1, 15)


def test_a_half_typed_roll_waits_while_its_player_does_something_else(game):
    game.strike("anya", [10])
    game.phone("anya", "check", [5], hero="anya", stat="dex")
    game.gm("set_difficulty", value=20)
    (waiting,) = json.loads(Snapshot.of(game.table, Allowed(typing=True)).state("anya", "en")[1])["halfTyped"]
    assert game.phone("anya", faces=[*waiting["faces"], 4], **waiting["command"]) is None
    assert (waiting["label"], game.left("ogre")) == ("Finish the roll: 10 (anya-sword → Огр)", [26])


def test_leaving_finishes_every_half_done_roll(game):
    game.strike("anya", [15])
    game.picks.make_up(TRAP)
    game.calls.answer("vera", [2])
    game.click("boris-sword")
    game.picks.typed = [16]
    game.picks.pick_target("ogre")
    game.table.finish_all()
    events = [event for entry in game.session.entries for event in entry.events]
    checks = {event.hero.id: event.face for event in events if isinstance(event, Checked)}
    saves = {event.hero.id: event.face for event in events if isinstance(event, Saved)}
    assert (game.rolls.open, checks, saves["vera"]) == ({}, {"anya": 15, "boris": 16}, 2)


def test_a_failed_save_is_not_announced_as_a_success(game):
    game.picks.pick_target("ogre")
    game.picks.roll(UsePower(power=TRAP, targets=("anya",)))
    game.enter(3)
    assert roll_purpose(game.rolls.need) == "The damage"


def test_a_condition_that_is_taken_back_leaves_a_roll_whose_difficulty_was_kept(game):
    dizzy = game.gm("add_condition", target="anya", name="Дурман", checks="hard")
    game.picks.make_up(TRAP.but(damage="1"))
    game.calls.answer("anya", [13])
    game.gm("set_difficulty", value=15)
    game.enter(20, 20)
    replay = Replay(list(game.session.game.steps_back_to(dizzy.number))[::-1], None, Dice())
    replay.finish()
    assert (game.left("anya"), replay.after.hero("anya").health) == ([9], 10)


def test_a_face_in_the_field_does_not_slide_to_the_next_hero_when_a_phone_answers(game):
    game.picks.make_up(TRAP)
    game.picks.typed = [4, 16]
    game.calls.answer("anya", [17])
    game.picks.confirm()
    assert game.calls.current.faces == {"anya": 17, "boris": 16}


def test_a_calls_damage_waits_behind_what_the_gm_has_picked(game):
    game.picks.make_up(TRAP)
    game.enter(19, 19)
    game.click("anya-sword")
    game.calls.answer("vera", [2])
    game.picks.typed = [15, 5]
    game.picks.pick_target("ogre")
    game.enter(3)
    assert game.left("ogre", "vera") == [25, 7]


@pytest.mark.parametrize("whose", ["half_typed", "half_called"])
def test_the_party_does_not_leave_a_scene_in_the_middle_of_a_roll(game, whose):
    if whose == "half_typed":
        game.strike("anya", [20, 3])
    else:
        game.picks.make_up(TRAP)
        game.calls.answer("vera", [2])
    with pytest.raises(Refusal, match=whose):
        game.picks.perform(NextFloor())
