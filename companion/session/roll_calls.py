"""A roll call: heroes' saves come in any order, from phones, as the GM's faces, or as the GM's word."""

from collections.abc import Sequence
from dataclasses import replace

from companion.model.basics.dice import DieNeeded
from companion.model.basics.refusal import Refusal
from companion.model.questions.odds import RollCall, roll_call
from companion.model.rules.play import Command, refusal_of
from companion.model.rules.use import save_label
from companion.model.rules.use_commands import UsePower
from companion.session.open_roll import GMS_OWN, ROLL_CALL, OpenRoll
from companion.session.rolls import Rolls


class RollCalls:
    """There is one at a time, in the seat `ROLL_CALL`. Methods may raise Refusal."""

    def __init__(self, rolls: Rolls) -> None:
        self._rolls = rolls

    @property
    def roll(self) -> OpenRoll | None:
        """While it takes saves."""
        roll = self._rolls.open.get(ROLL_CALL)
        return roll if roll and roll.need is None else None

    @property
    def current(self) -> RollCall | None:
        """While it takes saves."""
        return self.so_far if self.roll else None

    @property
    def so_far(self) -> RollCall | None:
        """Until it is played. Each answer stands with the odds that it was announced with."""
        roll = self._rolls.open.get(ROLL_CALL)
        call = roll_call(self._rolls.session.campaign, roll.command) if roll else None
        if not (roll and call and isinstance(roll.command, UsePower)):
            return None
        odds, faces = dict(call.odds), {}
        for hero_id in call.odds:
            face = roll.face_of(save_label(hero_id))
            if face and hero_id not in roll.marked:
                shown = roll.shown[save_label(hero_id)]
                odds[hero_id] = shown._replace(easy=roll.command.easy, hard=roll.command.hard)
                faces[hero_id] = face
        return RollCall(call.stat, odds, faces, roll.marked & odds.keys(), is_closed=roll.need is not None)

    @property
    def takes_damage_next(self) -> bool:
        """The GM has said who failed, so the rest passed and a typed number is the damage."""
        roll, call = self.roll, self.current
        if not (roll and call):
            return False
        return not call.waiting or (bool(call.marked) and not roll.has_gms_faces)

    @property
    def _waiting(self) -> list[str]:
        call = self.current
        return call.waiting if call else []

    def begin(self, command: Command) -> None:
        rolls = self._rolls
        rolls.require_no_answers_waiting()
        if refusal := refusal_of(rolls.session.campaign, command):
            raise refusal
        rolls.drop_if_untouched(GMS_OWN)
        rolls.drop_if_untouched(ROLL_CALL)
        rolls.keep(ROLL_CALL, rolls.with_switches(command))

    def aim_at(self, target_ids: Sequence[str]) -> None:
        """A hero who is left out and then taken in again keeps their answer."""
        roll = self._open_roll()
        command = roll.command.but(targets=tuple(target_ids))
        roll = replace(roll, command=command, marked=roll.marked.intersection(target_ids))
        if roll_call(self._rolls.session.campaign, roll.command):
            self._rolls.keep(ROLL_CALL, roll)
        else:
            self._rolls.cancel(ROLL_CALL)

    def answer(self, hero_id: str, numbers: Sequence[int] | None) -> DieNeeded | None:
        """A player's save, typed or else rolled by the program. The last one ends the call.

        With empty `numbers`, the player is only told which die to roll.
        """
        call, hero = self.current, self._rolls.session.campaign.hero(hero_id)
        if call is None or not call.odds.get(hero_id) or hero_id in call.faces:
            raise Refusal("not_called")
        if numbers is not None and not numbers:
            return DieNeeded(save_label(hero_id), (20,))
        roll = self._with_save(self._open_roll(), hero_id, numbers or ())
        if numbers:
            roll = replace(roll, typists=(*roll.typists, hero.name))
        with self._rolls.unchanged_if_refused():
            self._rolls.keep(ROLL_CALL, roll)
            if not self._waiting:
                self.settle()
        return None

    def toggle_mark(self, hero_id: str, faces: Sequence[int] = ()) -> None:
        """The GM's word outweighs a face for as long as it stands. `faces` are the saves of the others."""
        roll = self._open_roll()
        with self._rolls.unchanged_if_refused():
            self._rolls.open[ROLL_CALL] = replace(roll, marked=roll.marked ^ {hero_id})
            if self._take_saves(faces):
                raise Refusal("too_many_faces")
        self._rolls.tell()

    def go_on(self, faces: Sequence[int] = ()) -> None:
        """Enter. Faces are the saves still waited for, from left to right, and then the damage."""
        if self.takes_damage_next:
            self.settle(faces)
            return
        with self._rolls.unchanged_if_refused():
            rest = self._take_saves(faces)
            if faces and self._waiting and "heroes" in self._rolls.table_rolls():
                self._rolls.tell()
            else:
                self.roll_for_the_rest(rest)

    def roll_for_the_rest(self, faces: Sequence[int] = ()) -> None:
        roll = self._open_roll()
        for hero_id in self._waiting:
            roll = self._with_save(roll, hero_id, ())
        with self._rolls.unchanged_if_refused():
            self._rolls.open[ROLL_CALL] = roll
            self.settle(faces)

    def settle(self, faces: Sequence[int] = ()) -> None:
        """Those with neither a face nor a mark have passed. `faces` are for the damage."""
        call, roll = self.current, self._open_roll()
        assert call
        if call.marked or call.waiting:
            # One who has no odds can't roll, and so fails.
            failed = [hero_id for hero_id, odds in call.odds.items() if hero_id in call.marked or not odds]
            roll = replace(roll, command=roll.command.but(failed=tuple(failed), rolled=tuple(call.faces)))
        self._rolls.go_on(ROLL_CALL, roll, faces)

    def _take_saves(self, faces: Sequence[int]) -> Sequence[int]:
        """The GM's, for those who are waited for. Returns the faces that are left over."""
        roll, waiting = self._open_roll(), self._waiting
        for hero_id, face in zip(waiting, faces, strict=False):
            roll = replace(self._with_save(roll, hero_id, [face]), has_gms_faces=True)
        self._rolls.open[ROLL_CALL] = roll
        return faces[len(waiting) :]

    def _with_save(self, roll: OpenRoll, hero_id: str, faces: Sequence[int]) -> OpenRoll:
        call, label = self.current, save_label(hero_id)
        odds = call.odds[hero_id] if call else None
        assert odds
        others = tuple(throw for throw in roll.throws if throw.label != label)
        throws = (*others, *DieNeeded(label, (20,)).answered(faces))
        return replace(roll, throws=throws, shown={**roll.shown, label: odds}, marked=roll.marked - {hero_id})

    def _open_roll(self) -> OpenRoll:
        if self.roll is None:
            raise Refusal("not_called")
        return self.roll
