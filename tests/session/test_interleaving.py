"""Three phones, the GM and a roll call go on die by die, in any order, while the game changes under them.

The test keeps its own book of what was typed and of what each screen announced, and holds the log to it.
"""

import json
import random
from collections import Counter
from contextlib import suppress

import pytest

from companion.model.basics.refusal import Refusal
from companion.model.log.roll_events import Checked, Saved
from companion.model.questions.offers import offers
from companion.model.rules.use_commands import UsePower
from companion.model.state.power import Power
from companion.phones import Allowed
from companion.phones.dice import OpenRolls
from companion.phones.snapshot import Snapshot
from companion.session.open_roll import GMS_OWN
from tests.session.dice_table import HEROES, RealDice

FOES = ("ogre", "rat1", "rat2")
# With a fixed damage, the call's only dice are the saves.
FLOOD = Power(at="all", save="dex", damage="1")


class Promise:
    """One roll, as its roller knows it: the numbers typed, and whether the d20 succeeded at each target."""

    def __init__(self, hero, item, targets):
        self.hero, self.item, self.targets = hero, item, targets
        self.numbers, self.verdicts = [], {}

    def type(self, rng, dice, odds_at):
        number = rng.randint(len(dice), sum(dice))
        if not self.numbers:
            self.verdicts = {target: odds_at(target).contest.wins(number) for target in self.targets}
        self.numbers.append(number)


class Evening:
    def __init__(self, seed):
        self.rng, self.game = random.Random(seed), RealDice()
        for hero in HEROES:
            self.game.gm("edit_hero", hero=hero, max_health=500)
        self.game.gm("start_rounds")
        self.phones, self.needs, self.gms, self.saves = {}, {}, None, {}
        self.tally = Counter()
        self.game.session.on_entry.append(self.check_entry)
        self.game.rolls.on_lost.append(self.check_loss)

    @property
    def campaign(self):
        return self.game.session.campaign

    def new_promise(self, hero):
        foes = [foe.id for foe in self.campaign.scene.standing if foe.side == "foes"]
        item = f"{hero}-{self.rng.choice(['sword', 'maul', 'fire'])}"
        return foes and Promise(hero, item, foes if item.endswith("fire") else [self.rng.choice(foes)])

    def shown_odds(self, promise, switches):
        view = self.game.table.players_view().campaign
        found = offers(view, view.hero(promise.hero), view.locate(promise.item).item, switches)
        return lambda target: found.at(target).odds

    # What anyone may do next

    def phone_goes_on(self):
        hero = self.rng.choice(HEROES)
        promise = self.phones.get(hero)
        if promise and not promise.numbers and self.is_stale(promise):
            promise = None
        if promise:
            odds_at = self.shown_odds(promise, self.game.table.phones.switches_for(hero))
            promise.type(self.rng, self.needs[hero].dice, odds_at)
        elif not (promise := self.new_promise(hero)):
            return
        self.phones[hero] = promise
        command = UsePower(source=promise.item, targets=tuple(promise.targets))
        self.needs[hero] = self.game.table.phones.send(hero, command, promise.numbers, may_roll=True)

    def is_stale(self, promise):
        """The page would no longer offer it: a target has fallen, or one more stands before a fireball."""
        foes = {foe.id for foe in self.campaign.scene.standing if foe.side == "foes"}
        return (
            foes != set(promise.targets) if promise.item.endswith("fire") else promise.targets[0] not in foes
        )

    def gm_goes_on(self):
        game, own = self.game, self.game.rolls.open.get(GMS_OWN)
        if own:
            if not self.gms.numbers:
                self.gms.targets = own.command.aims
            self.gms.type(self.rng, own.need.dice, self.shown_odds(self.gms, game.picks.switches))
            game.enter(self.gms.numbers[-1])
        elif promise := self.new_promise(self.rng.choice(HEROES)):
            self.gms = promise
            game.click(promise.item)
            game.enter() if promise.item.endswith("fire") else game.picks.pick_target(promise.targets[0])

    def call_goes_on(self):
        game, call = self.game, self.game.calls.current
        if call is None:
            if not game.rolls.awaited:
                game.picks.make_up(FLOOD)
            return
        if not call.waiting:
            game.calls.settle()
            return
        hero, face = self.rng.choice(call.waiting), self.rng.randint(1, 20)
        way = self.rng.choice(["phone", "phone", "typed", "marked"])
        if way == "marked":
            self.saves[hero] = (None, False)
            game.calls.toggle_mark(hero)
            return
        if way == "typed" and not game.calls.takes_damage_next:
            hero = call.waiting[0]
        state = json.loads(Snapshot.of(game.table, Allowed(typing=True)).state(hero, "en")[1])
        self.saves[hero] = (face, face >= int(state["call"]["needed"].rstrip("+")))
        if way == "typed" and not game.calls.takes_damage_next:
            game.calls.go_on([face])
        else:
            game.calls.answer(hero, [face])

    def the_gm_switches(self):
        """On a roll that has a face, a switch is the GM's own correction, which is not tried here."""
        in_front = self.game.picks.in_front
        if not (in_front and in_front.is_half_done):
            self.game.picks.toggle(self.rng.choice(["easy", "hard"]))

    def the_game_changes(self):
        rng, gm = self.rng, self.game.gm
        hero, foe, ease = rng.choice(HEROES), rng.choice(FOES), rng.choice(["easy", "hard"])
        changes = [
            lambda: gm("set_difficulty", value=rng.randint(8, 14)),
            lambda: gm(
                "set_stat", hero=hero, stat=rng.choice(["str", "dex", "int"]), value=rng.randint(-2, 2)
            ),
            lambda: gm("add_condition", target=hero, name="Чары", checks=ease, once=rng.random() < 0.5),
            lambda: gm("add_condition", target=foe, name="Метка", attacked=ease, once=rng.random() < 0.5),
            lambda: gm("set_option", option="tie_succeeds", value=rng.random() < 0.5),
            *[lambda: gm("damage", target=foe, amount=30)] * 2,
            *[lambda: gm("heal", target=foe, amount=30)] * 6,
            lambda: gm("next_turn"),
        ]
        with suppress(Refusal):
            rng.choice(changes)()

    # The book

    def check_entry(self, entry):
        step = self.game.session.game.last_step
        if checks := [event for event in entry.events if isinstance(event, Checked)]:
            hero = checks[0].hero.id
            promise = self.phones.pop(hero) if entry.by else self.gms
            assert (hero, checks[0].item.id) == (promise.hero, promise.item)
            assert all(check.success == promise.verdicts[check.target.id] for check in checks)
            kept = [*step.faces, *(throw.face for throw in step.unused)]
            # A phone's last number has no die if the only one whom it hit was killed after it was asked for.
            is_moot = (
                entry.by and len(checks) < len(promise.targets) and not any(one.success for one in checks)
            )
            assert kept == (promise.numbers[: len(kept)] if is_moot else promise.numbers)
            self.tally["landed"] += 1
            self.tally["narrowed"] += len(checks) < len(promise.targets)
            self.tally["outdated odds"] += bool(step.odds)
        elif saves := [event for event in entry.events if isinstance(event, Saved)]:
            assert {save.hero.id: (save.face, save.success) for save in saves} == self.saves
            self.saves = {}
            self.tally["calls"] += 1

    def check_loss(self, seat, _roll, why):
        """A roll ends unplayed only when everyone at whom it was aimed has fallen, and then it says so."""
        promise = self.phones.pop(seat.hero_id) if seat.kind == "phone" else self.gms
        assert why.code == "target_done" and promise.numbers
        assert any(self.campaign.target(one).is_finished for one in promise.targets)
        assert len(promise.targets) == 1 or all(
            self.campaign.target(one).is_finished for one in _roll.command.aims
        )
        self.tally["lost"] += 1

    def check_that_nothing_typed_has_vanished(self):
        rolls = self.game.rolls.open
        typed = {hero: promise.numbers for hero, promise in self.phones.items() if promise.numbers}
        held = {
            one.hero_id: list(one.numbers) for one in OpenRolls.of(self.game.table).begun if one.is_half_typed
        }
        assert held == typed
        if GMS_OWN in rolls:
            assert [throw.face for throw in rolls[GMS_OWN].throws] == self.gms.numbers
        call = self.game.calls.current
        shown = dict.fromkeys(call.marked, (None, False)) if call else {}
        for hero, face in call.faces.items() if call else ():
            shown[hero] = (face, call.odds[hero].contest.wins(face))
        assert shown == self.saves


@pytest.mark.parametrize("seed", range(6))
def test_no_announced_result_changes_and_no_typed_face_is_lost(seed):
    evening = Evening(seed)
    moves = [*[evening.phone_goes_on] * 4, *[evening.gm_goes_on, evening.call_goes_on] * 2]
    moves += [evening.the_gm_switches, *[evening.the_game_changes] * 3]
    for _ in range(900):
        gms, had_faces = evening.gms, GMS_OWN in evening.game.rolls.open and evening.gms.numbers
        ended = evening.tally["landed"] + evening.tally["lost"]
        evening.rng.choice(moves)()
        evening.check_that_nothing_typed_has_vanished()
        if had_faces and (evening.gms is not gms or GMS_OWN not in evening.game.rolls.open):
            assert evening.tally["landed"] + evening.tally["lost"] > ended
    tally = evening.tally
    assert tally["landed"] > 80 and tally["calls"] > 10 and tally["outdated odds"] > 5 and tally["narrowed"]
