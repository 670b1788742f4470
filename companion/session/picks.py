"""Picks make a roll: a stat, an item or a power and its targets, or a foe and a hero's shield."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from companion.model.basics.odds import Odds
from companion.model.basics.refusal import Refusal
from companion.model.basics.values import CheckStat
from companion.model.log.entry import Entry
from companion.model.questions.odds import NO_SWITCHES, Switches, is_easy, odds_of, roll_call, switched
from companion.model.questions.offer import Offer, Offers
from companion.model.questions.offers import bare_offers, offers
from companion.model.rules.contest import check_odds
from companion.model.rules.d20 import D20Command
from companion.model.rules.gms_amounts import HasAmounts
from companion.model.rules.play import Command
from companion.model.rules.use_commands import Check, UseCommand, use_of
from companion.model.state.campaign import Campaign
from companion.model.state.hero import Hero
from companion.model.state.item import Item
from companion.model.state.power import Power
from companion.session.aim import NOTHING, Aim, aim_of, command_for, offers_for, stands
from companion.session.last_roll import correctable, repeatable
from companion.session.open_roll import GMS_OWN, ROLL_CALL, OpenRoll, Seat
from companion.session.roll_calls import RollCalls
from companion.session.rolls import Rolls
from companion.session.step import Step


class Picks:
    """What the GM has clicked for the next roll, and what the tray shows. A click may raise Refusal.

    `typed` are faces waiting in the tray's field; the next roll takes them.
    """

    def __init__(self, rolls: Rolls, calls: RollCalls) -> None:
        self._rolls, self._calls, self._session = rolls, calls, rolls.session
        self.aim = NOTHING
        self.typed: list[int] = []
        self.rolled_by_click: str | None = None
        self._is_rolling = False
        self._offered: tuple[Campaign, Aim, Switches, Offers] | None = None
        self._asked_for_saves: list[str] = []
        # What Enter rolls when nothing is picked. The tray asks several times at each change.
        self._last_again: Command | None = None
        self.step_to_repeat: Step | None = None
        self._session.on_entry.insert(0, self._follow)
        rolls.on_change.append(self._drop_faces_of_those_who_answered)
        rolls.is_gm_picking = lambda: self.aim != NOTHING

    # What would be rolled

    @property
    def _campaign(self) -> Campaign:
        return self._session.campaign

    @property
    def _seat_in_front(self) -> Seat | None:
        """Of the open roll that the tray shows. A roll call waits behind whatever the GM picks meanwhile."""
        is_calling = self._calls.roll and self.aim == NOTHING
        return self._rolls.awaited_seat or (ROLL_CALL if is_calling else None)

    @property
    def in_front(self) -> OpenRoll | None:
        seat = self._seat_in_front
        return self._rolls.open[seat] if seat else None

    @property
    def is_calling(self) -> bool:
        """The tray shows the roll call, and Enter goes on with it."""
        return self._seat_in_front == ROLL_CALL and self._calls.roll is not None

    @property
    def in_hand(self) -> Aim:
        """The picks of the open roll in front, or else those being made."""
        return aim_of(self._campaign, self.in_front.command) if self.in_front else self.aim

    @property
    def _switched_roll(self) -> OpenRoll | None:
        """The open roll in front, if the tray's easy and hard are its own."""
        roll = self.in_front
        return roll if roll and isinstance(roll.command, D20Command) and roll.corrects is None else None

    @property
    def switches(self) -> Switches:
        return self._switched_roll.switches if self._switched_roll else self._rolls.switches

    @property
    def offers(self) -> Offers:
        """For what is in hand. Every panel asks at every change, so the answer is kept."""
        kept, aim, switches = self._offered, self.in_hand, self.switches
        if kept is None or kept[0] is not self._campaign or kept[1:3] != (aim, switches):
            kept = self._offered = (self._campaign, aim, switches, offers_for(self._campaign, aim, switches))
        return kept[3]

    def command(self) -> Command | None:
        """What Enter would roll: the open roll, else the picks, else the last roll again."""
        if self.in_front:
            return self.in_front.command
        command = command_for(self.aim, self.offers) if self.aim != NOTHING else self._last_again
        return switched(self._campaign, command, self.switches) if command else None

    def shown(self) -> Aim:
        """The picks that `command` stands for."""
        is_picking = self.aim != NOTHING and not self.in_front
        return self.aim if is_picking else aim_of(self._campaign, self.command())

    def odds(self) -> Odds | None:
        """Once its d20 has a face, those that it was announced with. A roll call has no one set of odds."""
        roll = self.in_front
        if self._seat_in_front == ROLL_CALL:
            return None
        if roll and roll.shown and isinstance(roll.command, D20Command):
            first = next(iter(roll.shown.values()))
            return first._replace(easy=roll.command.easy, hard=roll.command.hard)
        return odds_of(self._campaign, self.command())

    @property
    def easy(self) -> bool:
        command = self.command()
        if isinstance(command, D20Command):
            return command.easy
        return is_easy(self._campaign, self.switches, self.aim.target)

    def stat_odds(self, hero: Hero, stat: CheckStat) -> Odds:
        """Of a click on this stat, at the target that is picked."""
        switches = self._rolls.switches if self._seat_in_front == ROLL_CALL else self.switches
        easy = is_easy(self._campaign, switches, self.aim.target)
        target = self._campaign.scene.find_target(self.aim.target)
        return check_odds(self._campaign, hero, stat, easy, switches.hard, target)

    @property
    def lacks_only_a_target(self) -> bool:
        """A stat was clicked and its d20 is asked for, so a click on a foe or a task still aims it."""
        roll = self._rolls.open.get(GMS_OWN)
        is_a_bare_check = (
            roll and isinstance(roll.command, Check) and not (roll.command.target or roll.command.item)
        )
        return bool(roll and is_a_bare_check and not roll.is_half_done)

    def awaits(self, some_id: str) -> Offer | None:
        """What a click on this hero, foe or task would do with what is in hand."""
        if self.is_calling:
            is_called = some_id in self.in_hand.targets
            may_join = self.offers.takes_several and not self.in_hand.hero
            is_of_the_party = any(one.id == some_id for one in self._campaign.party)
            if is_of_the_party and (is_called or may_join):
                return self.offers.at(some_id)
            return None
        return self.offers.at(some_id) if self.aim.is_armed and not self.in_front else None

    # Picks

    def set(self, aim: Aim) -> None:
        self.aim = aim
        self._rolls.drop_if_untouched(GMS_OWN)
        self._rolls.tell()

    def put_down(self) -> None:
        """Whatever is picked, and a roll that has no face yet. Easy and hard stay."""
        self._rolls.drop_if_untouched(ROLL_CALL)
        self.set(NOTHING)

    def change(self, **picks: Any) -> None:
        """Alter what the tray shows, without rolling."""
        aim = self.shown()._replace(**picks)
        if not self.is_calling:
            self.set(aim)
        elif "chosen" in picks and not aim.hero:
            self._call_only(aim.targets)

    def clear(self) -> None:
        """Cancel what the tray shows. A roll call behind it stays, and one with faces is only asked about."""
        seat = self._seat_in_front
        if self.is_calling and self.in_front and self.in_front.throws:
            raise Refusal("half_called")
        self.aim, self._rolls.switches = NOTHING, NO_SWITCHES
        if seat:
            del self._rolls.open[seat]
        self._rolls.tell()

    def pick_stat(self, hero_id: str, stat: CheckStat) -> None:
        aim, campaign = self.aim, self._campaign
        target = campaign.scene.find_target(aim.target)
        if aim.hero == hero_id and aim.item and aim.stat:
            # With an item in hand, a click on another stat only chooses it, and a second click rolls.
            if stat == aim.stat or target:
                self._roll_picks(aim._replace(stat=stat))
            else:
                self.set(aim._replace(stat=stat))
            return
        found = offers(campaign, campaign.hero(hero_id), stat)
        offer = found.at(target.id if target else None) or found.options[0]
        self.roll(offer.command)

    def pick_item(self, hero_id: str, item: Item) -> None:
        """With a target of its own picked already, it rolls."""
        self.rolled_by_click = None
        aim, at = Aim(hero_id, item.usual_stat, item.id), self.aim.target
        found = offers_for(self._campaign, aim, self.switches)
        is_at_a_target = at and any(target.id == at for target in found.targets)
        if item.id == self.aim.item:
            self.set(NOTHING)
        elif found.reach == "all":
            self.set(aim._replace(chosen=tuple(target.id for target in found.targets)))
        elif at and is_at_a_target and found.takes_several:
            self.set(aim._replace(chosen=(at,)))
        elif is_at_a_target:
            self.rolled_by_click = item.id
            self._roll_picks(aim._replace(target=at))
        else:
            self.set(aim)

    def pick_power(self, source_id: str, index: int = 0, targets: Sequence[str] = ()) -> None:
        """A foe's, a task's or a timer's. With `targets` it is used at once, or its roll call begins."""
        self._aim_power(Aim(source=source_id, which=index), targets)

    def make_up(self, power: Power) -> None:
        """The GM's own, at the foe or task that is picked, if one is."""
        is_at_the_picked = power.at != "all" and not self.aim.is_armed
        self._aim_power(Aim(power=power), self.aim.targets if is_at_the_picked else ())

    def _aim_power(self, aim: Aim, targets: Sequence[str]) -> None:
        found = offers_for(self._campaign, aim, self.switches)
        if found.barred:
            raise found.barred
        if not targets and found.reach in ("all", "self"):
            targets = [target.id for target in found.targets]
        if targets or found.at(None):
            self._roll_picks(aim._replace(chosen=tuple(targets)))
        else:
            self.set(aim)

    def pick_target(self, some_id: str) -> None:
        """A click on a card, or on the health of a hero whom `awaits` names. An attacker is picked first."""
        aim, is_awaited = self.aim, self.awaits(some_id) is not None
        if self.lacks_only_a_target and (offer := self.offers.at(some_id)):
            self.roll(offer.command)
        elif is_awaited and self.is_calling:
            self._pick_in_the_call(some_id)
        elif is_awaited and self.offers.takes_several:
            self._toggle_chosen(some_id)
        elif is_awaited and aim.hero:
            self._roll_picks(aim._replace(target=some_id, chosen=()))
        elif is_awaited:
            self._roll_picks(aim._replace(chosen=(some_id,)))
        elif aim.defender and self._may_attack(some_id, aim.defender):
            self._roll_picks(aim._replace(target=some_id))
        elif not aim.is_armed and self._may_attack(aim.target, some_id):
            self._roll_picks(aim._replace(defender=some_id))
        else:
            self.set(NOTHING if aim == Aim(target=some_id) else Aim(target=some_id))

    def _may_attack(self, attacker_id: str | None, target_id: str) -> bool:
        attacker = self._campaign.scene.find_target(attacker_id)
        return any(one.id == target_id for one in bare_offers(self._campaign, attacker).targets)

    def _toggle_chosen(self, some_id: str) -> None:
        """The first hero who must save against the GM's side begins the roll call, and others may join it."""
        aim = self.aim._replace(chosen=toggled(self.aim.chosen, some_id))
        if self._is_a_call(command_for(aim, self.offers)):
            self._roll_picks(aim)
        else:
            self.set(aim)

    def _pick_in_the_call(self, hero_id: str) -> None:
        called = self.in_hand.targets
        is_choosing = self.offers.reach == "several" and self.in_front and not self.in_front.is_half_done
        if hero_id in called and not is_choosing:
            self.mark_failed(hero_id)
        else:
            self._call_only(toggled(called, hero_id))

    def pick_defender(self, hero_id: str) -> None:
        if not self.aim.is_armed and self._may_attack(self.aim.target, hero_id):
            self._roll_picks(Aim(target=self.aim.target, defender=hero_id))
        else:
            self.set(NOTHING if self.aim.defender == hero_id else Aim(defender=hero_id))

    def toggle(self, which: str) -> None:
        """Switch `easy` or `hard` for the open roll that the tray shows, or else for the next to begin."""
        easy, hard = self.switches
        switches = Switches(not self.easy, hard) if which == "easy" else Switches(easy, not hard)
        if self._switched_roll and self._seat_in_front:
            with self._rolling(()):
                self._rolls.switch(self._seat_in_front, switches)
        else:
            self._rolls.switches = switches
            self._rolls.tell()

    # The roll call

    def mark_failed(self, hero_id: str) -> None:
        """Faces that wait in the field are the others' saves, and are not lost for it."""
        faces = [] if self._calls.takes_damage_next else self.typed
        with self._rolling(faces):
            self._calls.toggle_mark(hero_id, faces)

    def leave_out(self, hero_id: str) -> None:
        """One who is out of the power's way."""
        if roll := self._calls.roll:
            self._call_only([one for one in roll.command.aims if one != hero_id])

    def _call_only(self, target_ids: Sequence[str]) -> None:
        """In the order of the table, which is that of the typed faces."""
        everyone = [one.id for one in (*self._campaign.heroes, *self._campaign.scene.targets)]
        self._calls.aim_at([one for one in everyone if one in target_ids])

    def _drop_faces_of_those_who_answered(self) -> None:
        """A face that waits in the field must not slide to the next hero if its own hero's phone answers."""
        call = self._calls.current
        is_asking = self.is_calling and not self._calls.takes_damage_next
        asked, self._asked_for_saves = self._asked_for_saves, call.waiting if call and is_asking else []
        if call and not self._is_rolling:
            answered = [place for place, hero_id in enumerate(asked) if hero_id in call.faces]
            self.typed = [face for place, face in enumerate(self.typed) if place not in answered]

    def nobody_failed(self) -> None:
        with self._rolling(faces := self.typed):
            self._calls.settle(faces)

    def _is_a_call(self, command: Command | None) -> bool:
        """It begins with the heroes' saves, and someone is awake to roll one."""
        use, call = use_of(self._campaign, command), roll_call(self._campaign, command)
        return bool(use and use.hero is None and use.failed is None and call and call.waiting)

    # Rolls

    def confirm(self) -> None:
        """Enter: go on with the open roll, or roll what is picked."""
        if self._rolls.awaited:
            self.give_faces(self.typed)
        elif self.is_calling:
            with self._rolling(faces := self.typed):
                self._calls.go_on(faces)
        elif command := self.command():
            self.roll(command)
        else:
            raise self.offers.barred or Refusal("no_target")

    def _roll_picks(self, aim: Aim) -> None:
        if command := command_for(aim, offers_for(self._campaign, aim, self.switches)):
            self.roll(command)

    def roll(self, command: Command) -> None:
        """As easy or hard as the switches say, with the faces typed. Saves are asked for in a roll call."""
        if self._is_a_call(command):
            with self._rolling(()):
                self._calls.begin(command)
        else:
            with self._rolling(faces := self.typed):
                self._rolls.roll(command, faces)

    def perform(self, command: Command, faces: Sequence[int] = ()) -> None:
        """Just as it is, with no switches."""
        with self._rolling(faces):
            self._rolls.run(command, faces)

    def give_faces(self, faces: Sequence[int]) -> None:
        with self._rolling(faces):
            self._rolls.give_faces(faces)

    def correctable(self) -> Step | None:
        return None if self.in_front else correctable(self._session.game)

    def correct(self, which: str) -> None:
        """The last roll again with the same faces, as when a player recalls a +3."""
        if step := self.correctable():
            self._rolls.correct(step, step.command.but(**{which: not getattr(step.command, which)}))

    @contextmanager
    def _rolling(self, faces: Sequence[int]) -> Iterator[None]:
        """Around the GM's own input: the faces that waited are used up, unless they are refused."""
        typed, had_a_call = self.typed, self._calls.roll
        if faces:
            self.typed = []
        self._is_rolling = True
        try:
            yield
        except Refusal:
            self.typed = typed
            raise
        finally:
            self._is_rolling = False
        # Picks that have become a roll call, or a roll with a face, are that roll's now.
        call, own = self._calls.roll, self._rolls.open.get(GMS_OWN)
        is_a_new_call = call and not (had_a_call and had_a_call.command is call.command)
        if self.aim != NOTHING and (is_a_new_call or (own and own.is_half_done)):
            self.set(NOTHING)

    def _follow(self, entry: Entry) -> None:
        """Picks end with the GM's roll, with the turn, and when what they name is gone.

        One of several targets only drops out.
        """
        self.step_to_repeat = repeatable(self._session.game)
        self._last_again = self.step_to_repeat.command if self.step_to_repeat else None
        if isinstance(self._last_again, HasAmounts) and self._last_again.amounts:
            # The GM's amount was for that roll alone.
            self._last_again = self._last_again.but(amounts=None)
        step = self._session.game.last_step
        is_rolled = self._is_rolling and step and isinstance(step.command, D20Command | UseCommand)
        if self.aim.chosen:
            found = offers_for(self._campaign, self.aim, NO_SWITCHES)
            self.aim = self.aim._replace(chosen=tuple(one for one in self.aim.chosen if found.at(one)))
        if self._session.has_gm_moved_on(entry) or is_rolled or not stands(self._campaign, self.aim):
            self.aim = NOTHING


def toggled(ids: tuple[str, ...], some_id: str) -> tuple[str, ...]:
    return tuple(one for one in ids if one != some_id) if some_id in ids else (*ids, some_id)
