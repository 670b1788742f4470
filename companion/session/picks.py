"""Picks make a roll: a stat, an item or a power and its targets, or a foe and a hero's shield."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import islice, takewhile
from typing import Any, NamedTuple

from companion.model.basics.dice import Dice, DieNeeded
from companion.model.basics.refusal import Refusal
from companion.model.basics.values import CheckStat
from companion.model.log.entry import Entry
from companion.model.log.roll_events import D20
from companion.model.questions.odds import (
    NO_SWITCHES,
    RollCall,
    Switches,
    is_easy,
    odds_of,
    roll_call,
    switched,
)
from companion.model.questions.offers import Offer, Offers, offers
from companion.model.questions.player_commands import typed_faces
from companion.model.rules.coin import SpendCoin
from companion.model.rules.contest import Odds, check_odds, shift_of
from companion.model.rules.d20 import Shifted
from companion.model.rules.gear import UseItem
from companion.model.rules.play import Command
from companion.model.rules.powers import UsePower
from companion.model.state.campaign import Campaign
from companion.model.state.hero import Hero
from companion.model.state.item import Item
from companion.model.state.power import Power
from companion.session.aim import NOTHING, Aim, aim_of, command_for, offers_for, stands
from companion.session.session import Session

FARTHEST_BACK = 20


class _Answer(NamedTuple):
    """A phone's d20 in a roll call. `typist` is its player, unless the program rolled it."""

    face: int
    typist: str | None


class Picks:
    """`typed` are faces waiting in the tray's field; the next roll takes them. A roll may raise Refusal."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self.aim = NOTHING
        self.switches = NO_SWITCHES
        self.typed: list[int] = []
        self.rolled_by_click: str | None = None
        self.on_change: list[Callable[[], object]] = []
        self._answers: dict[str, _Answer] = {}
        self._answered: Power | None = None
        self._kept_faces: tuple[int, ...] = ()
        self._offered: tuple[Campaign, Aim, Switches, Offers] | None = None
        session.on_entry.insert(0, self._follow)

    # What would be rolled

    @property
    def _campaign(self) -> Campaign:
        return self._session.campaign

    @property
    def offers(self) -> Offers:
        """For what is picked. Every panel asks at every change, so the answer is kept."""
        kept = self._offered
        if kept is None or kept[0] is not self._campaign or kept[1:3] != (self.aim, self.switches):
            found = offers_for(self._campaign, self.aim, self.switches)
            kept = self._offered = (self._campaign, self.aim, self.switches, found)
        return kept[3]

    @property
    def last(self) -> Shifted | None:
        """The roll that the tray shows, if it is the GM's own d20 and all its parts are still there."""
        steps = islice(self._session.game.steps_back(), FARTHEST_BACK)
        step = next((step for step in steps if step.faces and not isinstance(step.command, SpendCoin)), None)
        if step is None or step.entry.by or not isinstance(step.command, Shifted):
            return None
        if not any(isinstance(event, D20) and event.face for event in step.entry.events):
            return None
        return step.command if stands(self._campaign, aim_of(self._campaign, step.command)) else None

    def command(self) -> Command | None:
        """What Enter would roll: the awaited roll, else the picks, else the last roll again."""
        if self._session.pending:
            return self._session.pending.command
        command = command_for(self.aim, self.offers) if self.aim != NOTHING else self._repeatable()
        return switched(self._campaign, command, self.switches) if command else None

    def _repeatable(self) -> Shifted | None:
        """One Enter too many must not spring a trap again, or throw another bomb."""
        last = self.last
        if not isinstance(last, UsePower):
            return last
        place = self._campaign.find_item(last.source)
        return last if place and place.item.kind != "consumable" and place.item.charges is None else None

    def shown(self) -> Aim:
        """The picks that `command` stands for."""
        is_picking = self.aim != NOTHING and not self._session.pending
        return self.aim if is_picking else aim_of(self._campaign, self.command())

    def odds(self) -> Odds | None:
        command = self.command()
        return odds_of(self._campaign, command) if command else None

    @property
    def call(self) -> RollCall | None:
        """The save that heroes are asked for now."""
        pending = self._session.pending
        if pending:
            return roll_call(self._campaign, pending.command) if pending.need.purpose == "save" else None
        return roll_call(self._campaign, self.command()) if self.aim.chosen else None

    @property
    def answers(self) -> dict[str, int] | None:
        """The roll call's faces so far, by hero. None unless a phone may add one."""
        call, pending = self.call, self._session.pending
        if call is None or (self.aim.hero and not pending):
            return None
        faces = {hero: answer.face for hero, answer in self._answers.items() if hero in call.odds}
        if pending:
            asked = (self._campaign.hero(hero) for hero, odds in call.odds.items() if odds)
            earlier = [hero.id for hero in takewhile(lambda hero: hero.name != pending.need.who, asked)]
            faces |= zip(reversed(earlier), reversed(pending.need.faces), strict=False)
        return faces

    @property
    def is_calling(self) -> bool:
        """A click on a hero now marks a failed save; with a power for several, it still picks the hero."""
        is_choosing = self.offers.reach == "several" and self.aim.failed is None
        return bool(self.call) and not (self._session.pending or self.aim.hero or is_choosing)

    @property
    def easy(self) -> bool:
        command = self.command()
        if isinstance(command, Shifted):
            return command.easy
        return is_easy(self._campaign, self.switches, self.aim.target)

    @property
    def shift(self) -> int:
        """What the switches would add to a click on a stat now."""
        return shift_of(is_easy(self._campaign, self.switches, self.aim.target), self.switches.hard)

    def stat_odds(self, hero: Hero, stat: CheckStat) -> Odds:
        """Of a click on this stat, at the target that is picked."""
        easy = is_easy(self._campaign, self.switches, self.aim.target)
        target = self._campaign.scene.find_target(self.aim.target)
        return check_odds(self._campaign, hero, stat, easy, self.switches.hard, target)

    def awaits(self, some_id: str) -> Offer | None:
        """What a click on this hero, foe or task would do with what is picked."""
        return self.offers.at(some_id) if self.aim.is_armed and not self._session.pending else None

    @property
    def is_half_rolled(self) -> bool:
        """The table has rolled or settled something that the campaign has yet to hear of."""
        if pending := self._session.pending:
            return pending.is_half_done or pending.need.sides != 20
        return bool(self.call and (self._answers or self.aim.failed))

    # Picks

    def set(self, aim: Aim) -> None:
        pending = self._session.pending
        self.aim = aim
        if pending and not pending.is_half_done:
            self._session.drop_pending()
        self._tell()

    def change(self, **picks: Any) -> None:
        """Alter what the tray shows, without rolling."""
        self.set(self.shown()._replace(**picks))

    def clear(self) -> None:
        self.aim, self.switches = NOTHING, NO_SWITCHES
        self._session.drop_pending()
        self._tell()

    def pick_stat(self, hero_id: str, stat: CheckStat) -> None:
        aim, campaign = self.aim, self._campaign
        target = campaign.scene.find_target(aim.target)
        if aim.hero == hero_id and aim.item and aim.stat:
            (self.set if stat != aim.stat and not target else self._fire)(aim._replace(stat=stat))
            return
        found = offers(campaign, campaign.hero(hero_id), stat)
        offer = found.at(target.id if target else None) or found.options[0]
        self.roll(offer.command)

    def pick_item(self, hero_id: str, item: Item) -> None:
        """With a target of its own picked already, it rolls."""
        self.rolled_by_click = None
        if item.id == self.aim.item:
            self.set(NOTHING)
        else:
            self._take_up(Aim(hero_id, item.usual_stat, item.id), self.aim.target)

    def pick_power(self, source_id: str, index: int = 0, targets: Sequence[str] = ()) -> None:
        """A foe's, a task's or a timer's. With `targets` it is used at once, or its roll call begins."""
        self._aim_power(Aim(source=source_id, which=index), targets)

    def make_up(self, power: Power) -> None:
        """The GM's own, at the foe or task that is picked, if one is."""
        self._aim_power(
            Aim(power=power), self.aim.targets if power.at != "all" and not self.aim.is_armed else ()
        )

    def _aim_power(self, aim: Aim, targets: Sequence[str]) -> None:
        found = offers_for(self._campaign, aim, self.switches)
        if found.barred:
            raise found.barred
        if not targets and found.reach in ("all", "self"):
            targets = [target.id for target in found.targets]
        if targets or found.at(None):
            self._use(aim._replace(chosen=tuple(targets)))
        else:
            self.set(aim)

    def _take_up(self, aim: Aim, at: str | None) -> None:
        found = offers_for(self._campaign, aim, self.switches)
        offer = found.at(at) if at else None
        if found.reach == "all":
            self.set(aim._replace(chosen=tuple(target.id for target in found.targets)))
        elif offer and offer.usual and at and found.takes_several:
            self.set(aim._replace(chosen=(at,)))
        elif offer and offer.usual:
            self.rolled_by_click = aim.item
            self._fire(aim._replace(target=at))
        else:
            self.set(aim)

    def pick_target(self, some_id: str) -> None:
        """A click on a foe or a task, or on the health of a hero whom `awaits` names."""
        aim = self.aim
        if self.is_calling and some_id in aim.chosen:
            self.mark_failed(some_id)
        elif self.awaits(some_id) and self.offers.takes_several:
            others = tuple(one for one in aim.chosen if one != some_id)
            self.set(aim._replace(chosen=others if some_id in aim.chosen else (*others, some_id)))
        elif self.awaits(some_id) and aim.hero:
            self._fire(aim._replace(target=some_id, chosen=()))
        elif self.awaits(some_id):
            self._use(aim._replace(chosen=(some_id,), failed=None))
        elif aim.defender and self._campaign.target(some_id).can_attack:
            self._fire(aim._replace(target=some_id))
        else:
            self.set(NOTHING if aim == Aim(target=some_id) else Aim(target=some_id))

    def confirm(self) -> None:
        """Enter: roll what is picked."""
        if (command := self.command()) is None:
            raise self.offers.barred or Refusal("no_target")
        self.roll(command)

    def finish_roll(self) -> None:
        """The program rolls all that a half-rolled roll still lacks."""
        if self.is_half_rolled and not self._session.pending:
            self.confirm()
        while self.is_half_rolled:
            self.give_faces(())

    def pick_defender(self, hero_id: str) -> None:
        if not self.aim.is_armed and self.offers.at(hero_id):
            self._fire(Aim(target=self.aim.target, defender=hero_id))
        else:
            self.set(NOTHING if self.aim.defender == hero_id else Aim(defender=hero_id))

    def toggle(self, which: str) -> None:
        """Switch `easy` or `hard` for the next roll, or for the one that is awaited."""
        easy, hard = self.switches
        self.switches = Switches(not self.easy, hard) if which == "easy" else Switches(easy, not hard)
        pending = self._session.pending
        if pending and isinstance(pending.command, Shifted) and not pending.corrects:
            self._session.amend_pending(switched(self._campaign, pending.command, self.switches))
        self._tell()

    # A roll call

    def answer(self, hero_id: str, typed: Sequence[int] | None) -> None:
        """A player's save, typed or else rolled by the program. The last one ends the call."""
        call, given, hero = self.call, self.answers, self._campaign.hero(hero_id)
        if call is None or given is None or not call.odds.get(hero_id) or hero_id in given:
            raise Refusal("not_called")
        if typed is not None and not typed:
            raise DieNeeded(20, "save", hero.name, ())
        self._answers[hero_id] = _Answer(Dice(typed or ()).roll(20), hero.name if typed else None)
        self._answered = call.power
        failed = (self.aim.failed or frozenset()) - {hero_id}
        self.aim = self.aim._replace(failed=failed or None)
        settled = {*self._answers, *failed}
        if self._session.pending:
            self._give_answers()
        elif self.is_calling and all(one in settled for one, odds in call.odds.items() if odds):
            self.confirm()
        self._tell()

    def _with_answers(self, use: UsePower, call: RollCall) -> tuple[Command, list[int]]:
        """The GM's marks, or faces, are for those who have not answered. With neither, the program rolls."""
        asked = {hero: odds for hero, odds in call.odds.items() if odds}
        given = {hero: answer.face for hero, answer in self._answers.items() if hero in asked}
        if use.failed is not None:
            failed = {
                *use.failed,
                *(hero for hero, face in given.items() if not asked[hero].contest.wins(face)),
            }
            return use.but(failed=tuple(one for one in use.targets if one in failed)), self.typed
        faces, typed = [], list(self.typed)
        for hero in asked:
            if hero in given or typed:
                faces.append(given.get(hero) or typed.pop(0))
            elif self.typed and "heroes" in self._session.table_rolls():
                break
            else:
                faces.append(Dice().roll(20))
        return use, faces + typed

    def _typists(self) -> tuple[str, ...]:
        return tuple(answer.typist for answer in self._answers.values() if answer.typist)

    def _give_answers(self) -> None:
        """A roll that awaits one save after another takes those that phones have sent."""
        while (call := self.call) and self._session.pending and self._answers:
            awaited = self._session.pending.need.who
            hero = next((one for one in call.odds if self._campaign.hero(one).name == awaited), None)
            if hero not in self._answers:
                return
            self._session.give_faces([self._answers[hero].face], self._typists())

    def mark_failed(self, hero_id: str) -> None:
        """The GM's mark replaces a phone's answer."""
        self._answers.pop(hero_id, None)
        failed = (self.aim.failed or frozenset()) ^ {hero_id}
        self.set(self.aim._replace(failed=failed or None))

    def leave_out(self, some_id: str) -> None:
        """One who is out of the power's way."""
        chosen = tuple(one for one in self.aim.chosen if one != some_id)
        self.set(
            self.aim._replace(chosen=chosen, failed=(self.aim.failed or frozenset()) - {some_id} or None)
        )

    def nobody_failed(self) -> None:
        self._fire(self.aim._replace(failed=frozenset()))

    # Rolls

    def _use(self, aim: Aim) -> None:
        command = command_for(aim, offers_for(self._campaign, aim, self.switches))
        call = roll_call(self._campaign, command)
        if call and any(call.odds.values()):
            self._session.require_no_half_roll()
            self.set(aim)
        else:
            self._fire(aim)

    def _fire(self, aim: Aim) -> None:
        if command := command_for(aim, offers_for(self._campaign, aim, self.switches)):
            self.roll(command)

    def roll(self, command: Command) -> None:
        """As easy or hard as it is now, with the faces typed. With none, the program rolls a roll call."""
        self._session.require_no_half_roll()
        command = switched(self._campaign, command, self.switches)
        call, faces = None if self.aim.hero else self.call, self.typed
        if call and isinstance(command, UsePower) and command.but(failed=None) == self._called():
            command, faces = self._with_answers(command, call)
        self.perform(command, faces)

    def _called(self) -> Command | None:
        command = self.command()
        return command.but(failed=None) if isinstance(command, UsePower) else None

    def perform(self, command: Command, faces: Sequence[int] = ()) -> None:
        with self._using(faces):
            is_called = isinstance(command, UsePower) and self._answers
            self._session.perform(command, faces, typed=self._typists() if is_called else ())

    def give_faces(self, faces: Sequence[int]) -> None:
        with self._using(faces):
            self._session.give_faces(faces, self._typists())

    @contextmanager
    def _using(self, faces: Sequence[int]) -> Iterator[None]:
        """Faces that were waiting are used up, unless they are refused."""
        typed, self.typed = self.typed, [] if faces else self.typed
        try:
            yield
        except Refusal:
            self.typed = typed
            raise
        self._give_answers()

    def for_player(self, command: Command, hero: Hero, typed: Sequence[int] | None = None) -> None:
        """A phone's roll is as easy or hard as the GM's switches say, and uses them up.

        With `typed`, it raises DieNeeded until the player has given all their dice.
        """
        command = switched(self._campaign, command, self.switches)
        faces = () if typed is None else typed_faces(self._campaign, command, hero, typed)
        self._session.perform(
            command, faces, by=hero.name, asks=False, typed=(hero.name,) if typed and faces else ()
        )

    def correctable(self) -> Shifted | None:
        step, last = self._session.game.last_step, self.last
        return last if step and step.command is last and not self._session.pending else None

    def correct(self, which: str) -> None:
        """The last roll again with the same faces, as when a player recalls a +3."""
        if command := self.correctable():
            self._session.perform(command.but(**{which: not getattr(command, which)}), self._kept_faces, True)

    def _follow(self, entry: Entry) -> None:
        """Picks end with their roll, with the turn, and when their hero, item or target is gone."""
        step = self._session.game.last_step
        command = step.command if step and step.entry is entry else None
        if step and isinstance(command, Shifted):
            # A correction that turns a hit into a miss keeps the damage face, in case it is turned back.
            self._kept_faces = max(step.faces, self._kept_faces if entry.undoes else (), key=len)
        is_used = isinstance(command, Shifted) or (isinstance(command, UseItem) and not entry.by)
        if entry.moves_on or is_used:
            self.switches = NO_SWITCHES
        if entry.moves_on or (is_used and not entry.by) or not stands(self._campaign, self.aim):
            self.aim = NOTHING
        self._forget_old_answers()

    def _forget_old_answers(self) -> None:
        if self._answers:
            call = (
                roll_call(self._campaign, self.command())
                if self.aim.chosen or self._session.pending
                else None
            )
            if call is None or call.power != self._answered:
                self._answers = {}

    def _tell(self) -> None:
        self._forget_old_answers()
        for listener in self.on_change:
            listener()
