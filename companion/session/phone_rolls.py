"""Commands from players' phones, and the rolls that stay open while a player types one die after another."""

import json
from collections.abc import Sequence
from dataclasses import replace

from companion.model.basics.dice import DieNeeded, Roller, Sum
from companion.model.basics.refusal import Refusal
from companion.model.questions.doubts import require_no_doubt
from companion.model.questions.finding_offers import offered_command, without_ids
from companion.model.questions.moves import joining
from companion.model.questions.odds import NO_SWITCHES, Switches, has_a_check, switched
from companion.model.questions.players_view import players_view
from companion.model.questions.redactor import open_refusal
from companion.model.rules.coin import SpendCoin
from companion.model.rules.gear import MoveItem
from companion.model.rules.health import DeathRoll
from companion.model.rules.play import Command
from companion.model.rules.stacks import SplitItem
from companion.session.life_dice import give_life_die, must_go_to_the_gms_roll, require_nobody_falling
from companion.session.open_roll import OpenRoll, Seat
from companion.session.rolls import Rolls

# A player may leave a roll half typed and begin another, up to this many.
_MOST_OPEN = 3


class PhoneRolls:
    """A phone sends its command again with each new number, after those that it has sent before."""

    def __init__(self, rolls: Rolls) -> None:
        self._rolls = rolls
        # Rolls that ended without their phone: the numbers that each had, and why it ended.
        self._ended: dict[Seat, tuple[tuple[int, ...], Refusal]] = {}
        rolls.on_lost.append(self.note_the_end)

    def switches_for(self, hero_id: str) -> Switches:
        """For the hero's next roll: those of a roll that they began and gave no face, or else the GM's."""
        for seat in self._seats_of(hero_id):
            roll = self._rolls.open[seat]
            if not roll.is_half_done and roll.switches != NO_SWITCHES:
                return roll.switches
        return self._rolls.switches

    def send(
        self, hero_id: str, sent: Command, numbers: Sequence[int] | None, may_roll: bool, warn: bool = False
    ) -> DieNeeded | None:
        """The die that the player must roll next; None once it is done. Raises Refusal.

        With `numbers` of None the program rolls, and without `may_roll` no d20 is allowed. With `warn`, a
        roll that would begin out of order raises a Doubt.
        """
        seat = Seat("phone", hero_id, json.dumps(sent.as_script()))
        if isinstance(sent, DeathRoll) and not may_roll:
            raise Refusal("rolls_off")
        require_nobody_falling(self._rolls, (hero_id, *sent.aims))
        if sent == DeathRoll(hero=hero_id) and must_go_to_the_gms_roll(self._rolls, hero_id):
            # The GM's roll has come to it, and takes the place of one that the player began by hand.
            self._rolls.open.pop(seat, None)
            return give_life_die(self._rolls, hero_id, "life", numbers)
        self._require_not_ended(seat, numbers)
        with self._rolls.unchanged_if_refused():
            roll = self._rolls.open.pop(seat, None)
            if not (roll and roll.is_half_done and _continues(roll.numbers, numbers)):
                roll = self._begin(hero_id, sent, roll, may_roll)
                if warn:
                    campaign = self._rolls.session.campaign
                    require_no_doubt(campaign, campaign.hero(hero_id), roll.command)
            return self._go_on(seat, roll, numbers)

    def finish(self, seat: Seat) -> None:
        """The GM has the program roll what a player's roll still lacks."""
        with self._rolls.unchanged_if_refused():
            roll = self._rolls.open.pop(seat)
            self._go_on(seat, roll, None)
        self.note_the_end(seat, roll, Refusal("roll_ended"))

    def _begin(self, hero_id: str, sent: Command, earlier: OpenRoll | None, may_roll: bool) -> OpenRoll:
        """`earlier` is the same roll, which had no face yet or is now typed anew."""
        rolls, session = self._rolls, self._rolls.session
        # Only the coin's offers depend on the log.
        recent = session.standing_entries() if isinstance(sent, SpendCoin) else ()
        view = players_view(session.campaign, recent)
        command = offered_command(view.campaign, view.recent, hero_id, sent)
        # Unknown things stay apart, or a player would learn that they are alike.
        if (
            isinstance(command, MoveItem | SplitItem)
            and not session.campaign.locate(command.item).item.unknown
        ):
            command = joining(session.campaign, command)
        if not has_a_check(session.campaign, command):
            return OpenRoll(command)
        if not may_roll:
            raise Refusal("rolls_off")
        own = earlier.switches if earlier else NO_SWITCHES
        for seat in self._seats_of(hero_id):
            if not rolls.open[seat].is_half_done:
                given_up = rolls.open.pop(seat)
                own = given_up.switches if own == NO_SWITCHES else own
        if own == NO_SWITCHES:
            return rolls.with_switches(command)
        return OpenRoll(switched(session.campaign, command, own), own)

    def _go_on(self, seat: Seat, roll: OpenRoll, numbers: Sequence[int] | None) -> DieNeeded | None:
        """A player types each of their own dice, or each handful's sum. The program rolls everyone else's."""
        hero = self._rolls.session.campaign.hero(seat.hero_id)
        table: tuple[Roller, ...] = () if numbers is None else ("heroes",)
        while (waiting := self._rolls.try_to_land(roll, (), table, by=hero.name)) and (need := waiting.need):
            new_numbers = (numbers or ())[len(waiting.numbers) :]
            if need.label.owner != hero.id:
                roll = waiting.with_throws(need.answered())
            elif new_numbers:
                number = new_numbers[0]
                roll = waiting.with_throws(need.answered([Sum(number) if need.is_handful else number]))
                roll = replace(roll, numbers=(*roll.numbers, number), typists=(hero.name,))
            else:
                self._make_room(hero.id)
                self._rolls.keep(seat, waiting)
                return need
        return None

    def _make_room(self, hero_id: str) -> None:
        """One with no face gives way first, and else the oldest."""
        seats = self._seats_of(hero_id)
        if len(seats) >= _MOST_OPEN:
            del self._rolls.open[min(seats, key=lambda seat: self._rolls.open[seat].is_half_done)]

    def _seats_of(self, hero_id: str) -> list[Seat]:
        return [seat for seat in self._rolls.open if seat.kind == "phone" and seat.hero_id == hero_id]

    def note_the_end(self, seat: Seat, roll: OpenRoll, why: Refusal) -> None:
        if seat.kind == "phone":
            self._ended[seat] = (roll.numbers, why)

    def _require_not_ended(self, seat: Seat, numbers: Sequence[int] | None) -> None:
        """The next number of a roll that is over must not play all of it a second time."""
        if seat in self._ended:
            earlier, why = self._ended.pop(seat)
            if numbers and earlier and _continues(earlier, numbers):
                raise open_refusal(self._rolls.session.campaign, without_ids(why))


def _continues(earlier: tuple[int, ...], numbers: Sequence[int] | None) -> bool:
    return numbers is None or tuple(numbers[: len(earlier)]) == earlier
