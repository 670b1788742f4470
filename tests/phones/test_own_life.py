"""A player's own turn and life: the d6 of a fall, the roll for life, acting, and what each pad is for."""

import pytest

from companion.model.rules.script import parse_command
from companion.model.state.power import Power


def run(game, do, **fields):
    """As the window does, so that the roll may stay open."""
    game.dice.rolls.run(parse_command({"do": do, **fields}))


def life(game, hero_id):
    hero = game.game.campaign.hero(hero_id)
    return hero.state, hero.turns_left


def roll_for_life(game, hero_id, *faces):
    return game.phone(hero_id).send("death_roll", hero=hero_id, faces=list(faces))


def test_a_fall_waits_for_the_players_d6_and_the_program_rolls_for_one_with_no_phone(party):
    anya = party.phone("anya")
    run(party, "use_power", power={"damage": "20"}, targets=["anya", "vera", "boris"])
    assert (life(party, "anya"), anya.state()["lifeDie"]["canAnswer"]) == (("up", None), True)
    assert party.phone("vera").send("dying_roll", faces=[2]) == "roll_ended"
    assert anya.answer_to("dying_roll", faces=[])["need"]["high"] == 6
    assert [anya.send("dying_roll", faces=[face]) for face in (7, 4, 6)] == ["bad_die", None, "roll_ended"]
    waiting = anya.state("en")["lifeDie"]
    assert (waiting["note"], waiting["awaited"]) == ("d6 → 4", "Waiting for: Boris")
    assert party.phone("boris").send("dying_roll", faces=[2]) is None
    assert [life(party, one) for one in ("anya", "boris")] == [("dying", 4), ("dying", 2)]
    assert (life(party, "vera")[0], party.entries[-1].typed) == ("dying", ("Anya", "Boris"))


def test_all_who_fall_from_one_blow_see_it_at_once_and_roll_in_any_order(party):
    anya, boris, vera = (party.phone(one) for one in ("anya", "boris", "vera"))
    party.gm("add_item", id="tea", name="Tea", kind="consumable", heals="5", hero="vera")
    run(party, "use_power", power={"name": "Rockfall", "damage": "12"}, targets=["anya", "boris"])
    (blow,) = boris.state("en")["lifeDie"]["blow"]
    assert (blow["heading"], [line["text"] for line in blow["lines"]]) == ("Rockfall", ["Damage 12"])
    assert vera.send("use_item", item="tea", target="boris") == "is_falling"
    assert boris.send("check", hero="boris", stat="str", target="orc") == "is_falling"
    assert [one.state("en")["awaited"] for one in (boris, vera)] == [
        "Waiting for your roll",
        "Waiting for: Anya, Boris",
    ]
    assert [boris.send("dying_roll", faces=[face]) for face in (5, 6)] == [None, "roll_ended"]
    assert (boris.state("en")["awaited"], party.dice.rolls.need.label.owner) == ("Waiting for: Anya", "anya")
    assert anya.send("dying_roll", faces=[2]) is None
    assert [life(party, one) for one in ("anya", "boris")] == [("dying", 2), ("dying", 5)]
    assert vera.state()["awaited"] == ""


def test_outside_rounds_a_roll_that_may_bring_death_is_asked_about(party):
    party.gm("damage", target="anya", amount=10, dice=[3])
    roll = {"do": "death_roll", "hero": "anya", "faces": [5]}
    assert party.phone("anya").send(**roll, warn=True) == "life_roll_out_of_rounds"
    assert (party.phone("anya").send(**roll), life(party, "anya")) == (None, ("dying", 2))


def test_a_falling_hero_sees_the_blow_and_nobody_gets_in_before_it(party):
    anya, boris = party.phone("anya"), party.phone("boris")
    party.gm("add_foe", id="lurker", name="SECRET", health=5, hidden=True)
    for hero in ("anya", "boris"):
        party.gm("add_item", id=f"{hero}-tea", name="Tea", kind="consumable", heals="5", hero=hero)
    party.gm("damage", target="anya", amount=7)
    party.dice.rolls.run(parse_command({"do": "foe_attack", "foe": "lurker", "hero": "anya"}), [19, 4])
    (blow,) = anya.state("en")["lifeDie"]["blow"]
    assert (blow["heading"], blow["lines"][0]["text"]) == ("Something unseen", "You are hit: damage 4")
    assert (boris.state()["falling"], "SECRET" in anya.heard) == (["anya"], False)
    assert anya.send("use_item", item="anya-tea") == "is_falling"
    assert boris.send("use_item", item="boris-tea", target="anya") == "is_falling"
    anya.send("dying_roll", faces=[2])
    assert boris.send("use_item", item="boris-tea", target="anya") is None
    assert party.game.campaign.hero("anya").health == 5


def test_a_falling_hero_is_offered_nothing_but_the_d6_and_is_told_why(party):
    def offered():
        state = party.phone("anya").state("en")
        tea = next(filter(None, state["hero"]["areas"][0]["slots"]))
        stat = state["hero"]["stats"][0]
        buttons = (tea["uses"], tea["moves"], stat["choices"], state["acts"], state["aid"])
        return [bool(one) for one in buttons], {state["barred"], stat["why"]}

    party.gm("add_item", name="Tea", kind="consumable", heals="5", hero="anya", area="equipped")
    party.gm("damage", target="anya", amount=1)
    party.gm("start_rounds")
    assert offered() == ([True] * 5, {""})
    run(party, "damage", target="anya", amount=10)
    assert offered() == ([False] * 5, {"Anya is falling. First the d6 for the turns until death."})
    assert party.phone("anya").state()["lifeDie"]["canAnswer"]


def test_healing_at_full_health_is_asked_about(party):
    party.gm("add_item", id="tea", name="Tea", kind="consumable", heals="5", hero="anya")
    party.gm("damage", target="boris", amount=1)
    answers = [
        party.phone("anya").send("use_item", item="tea", target=one, warn=True) for one in ("vera", "boris")
    ]
    assert answers == ["nothing_to_heal", None]


def test_with_rolls_off_aid_is_dimmed_and_a_call_says_what_to_do(party):
    party.may_roll = party.may_type = False
    party.gm("damage", target="anya", amount=1)
    party.picks.make_up(Power(save="dex", damage="1", at="all"))
    state = party.phone("anya").state("en")
    assert state["aidRefused"] == [{"label": "Patch up", "why": "The GM has switched off rolls from phones."}]
    assert state["call"]["awaited"] == "Tell the GM what came up"


def test_the_gm_can_always_roll_it_for_them(party):
    run(party, "damage", target="anya", amount=10)
    party.dice.rolls.give_faces([5])
    assert party.phone("anya").send("dying_roll", faces=[1]) == "roll_ended"
    assert life(party, "anya") == ("dying", 5)


def test_the_roll_for_life_comes_once_a_round_in_the_heroes_half(party):
    party.gm("start_rounds")
    party.gm("next_turn")
    party.gm("damage", target="anya", amount=10, dice=[4])
    assert roll_for_life(party, "anya", 20) == "life_roll_not_due"
    assert "once a round" in party.phone("anya").state("en")["lifeRoll"]["why"]
    party.gm("next_turn")
    assert party.phone("boris").send("death_roll", hero="anya", faces=[3]) == "gm_only"
    assert [roll_for_life(party, "anya", face) for face in (5, 20)] == [None, "life_roll_not_due"]
    run(party, "next_turn")
    assert (life(party, "anya"), party.game.campaign.round.turn) == (("dying", 3), "gm")


@pytest.mark.parametrize("free_order", [True, False])
def test_a_turn_that_brings_the_roll_for_life_waits_for_it_and_takes_it_once(party, free_order):
    party.gm("set_option", option="free_order", value=free_order)
    for hero in ("anya", "boris"):
        party.gm("damage", target=hero, amount=10, dice=[3])
    run(party, "start_rounds")
    if free_order:
        assert party.phone("anya").answer_to("death_roll", hero="anya", faces=[])["need"]["high"] == 20
        run(party, "next_turn")
    assert (roll_for_life(party, "anya", 7), party.phone("anya").state()["pads"]) == (None, [])
    assert roll_for_life(party, "anya", 20) in ("roll_ended", "life_roll_not_due")
    assert (life(party, "anya"), party.phone("anya").state()["ownTurn"]) == (("dying", 2), None)
    if not free_order:
        run(party, "next_turn")
    assert roll_for_life(party, "boris", 20) is None
    assert [life(party, one) for one in ("anya", "boris")] == [("dying", 2), ("up", None)]


def test_the_dice_of_a_life_obey_what_the_gm_allows(party):
    anya = party.phone("anya")
    party.may_roll = False
    run(party, "damage", target="anya", amount=10)
    assert anya.answer_to("dying_roll", faces=[])["need"]["mayRoll"] is False
    assert [anya.send("dying_roll"), anya.send("dying_roll", faces=[3])] == ["rolls_off", None]
    assert anya.send("death_roll", hero="anya") == "rolls_off"
    party.may_roll = True
    assert (anya.send("death_roll", hero="anya"), party.entries[-1].events[0].code) == (None, "life_roll")


def test_dying_stable_and_dead_each_read_as_themselves(party):
    def reads_as():
        state = party.phone("anya").state("en")
        return state["hero"]["state"], state["lifeNote"].partition(".")[0], bool(state["lifeRoll"])

    party.gm("damage", target="anya", amount=10, dice=[1])
    assert reads_as() == ("dying", "You are unconscious and dying", True)
    party.gm("stabilize", hero="boris", target="anya", stat="int", dice=[19])
    assert reads_as() == ("stable", "You are unconscious, but no longer dying", True)
    party.gm("damage", target="anya", amount=1, dice=[1])
    party.gm("death_roll", hero="anya", dice=[2])
    assert reads_as() == ("dead", "Your hero has died", False)


def test_a_player_acts_or_runs_and_is_warned_only_of_what_costs_an_action(party):
    anya = party.phone("anya")
    party.gm("add_item", id="rope", name="Rope", hero="anya")
    assert (anya.state()["acts"], anya.send("act", hero="anya")) == ([], "not_in_rounds")
    party.gm("start_rounds")
    act, run_off = (one["command"] for one in anya.state()["acts"])
    assert [anya.send("run", hero="boris"), anya.send(**run_off, warn=True)] == ["gm_only", None]
    before = party.game.campaign
    costly = [act, {"do": "move_item", "item": "rope", "area": "equipped"}]
    costly.append({"do": "check", "hero": "anya", "stat": "str", "target": "orc", "faces": []})
    for command in costly:
        answer = anya.answer_to(**command, warn=True)
        assert (answer["refused"], answer["mayInsist"]) == ("second_action", True)
    assert (party.game.campaign is before, party.dice.rolls.open) == (True, {})
    assert [anya.send("check", hero="anya", stat="dex", warn=True), anya.send(**act)] == [None, None]
    assert party.game.campaign.hero("anya").actions == 2


def test_the_stunned_and_those_out_of_turn_are_warned(party):
    party.gm("set_option", option="free_order", value=False)
    party.gm("start_rounds")
    party.gm("add_condition", target="anya", name="Stunned", stuns=True)
    warnings = [party.phone(one).send("act", hero=one, warn=True) for one in ("anya", "boris")]
    assert warnings == ["acts_stunned", "acts_out_of_turn"]


def test_a_pad_names_its_roll_and_follows_the_gms_switches(party):
    anya = party.phone("anya")
    axe = {"name": "Axe", "kind": "weapon", "description": "+2 against the undead", "secret": "SECRET"}
    party.gm("add_item", id="axe", **axe, hero="anya", area="equipped")
    party.gm("edit_target", target="orc", description="SECRET")
    party.gm("add_condition", target="orc", name="Prone", text="can't flee")
    attack = {"do": "check", "hero": "anya", "stat": "str", "item": "axe", "target": "orc"}
    anya.send(**attack, faces=[])
    words = ["Axe: +2 against the undead", "Prone: can't flee"]
    pad = {"command": attack, "title": "Axe → Orc", "needed": "Needs 12+", "words": words}
    assert anya.state("en")["pads"] == [pad]
    party.picks.toggle("hard")
    assert anya.state("en")["pads"] == [pad | {"needed": "Needs 15+"}]
    anya.send(**attack, faces=[15])
    assert (anya.state("en")["pads"], "SECRET" in anya.heard) == ([pad | {"needed": ""}], False)


def test_an_answer_stays_in_view_with_what_is_awaited(party):
    def call():
        shown = party.phone("anya").state("en")["call"]
        return shown and (shown["note"], shown["awaited"], shown["canAnswer"])

    party.dice.rolls.table_rolls = lambda: ("foes",)
    party.picks.make_up(Power(save="dex", damage="d12", at="all"))
    party.phone("anya").send("save", faces=[15])
    assert call() == ("15: success", "Waiting for: Boris, Vera", False)
    party.phone("boris").send("save", faces=[2])
    party.phone("vera").send("save", faces=[19])
    assert call() == ("15: success", "Waiting for the GM's roll", False)
    party.dice.rolls.give_faces([12])
    assert call() == ("15: success", "Waiting for: Boris", False)
    party.phone("boris").send("dying_roll", faces=[3])
    assert (call(), life(party, "boris")) == (None, ("dying", 3))


def test_the_coin_is_not_wasted_at_the_table_beside_a_typed_hit(party):
    def at_the_table():
        button = party.phone("anya").state("en")["coinSpends"][-1]
        return button.get("why") or button["asks"]

    party.gm("award_coin", hero="anya")
    assert "add no damage" in at_the_table()
    attack = {"do": "check", "hero": "anya", "stat": "str", "target": "orc"}
    party.phone("anya").send(**attack, faces=[15])
    assert "Finish your roll first" in at_the_table()
    party.phone("anya").send(**attack, faces=[15, 2])
    assert "You have just hit" in at_the_table()
