"""All that is being rolled at one session's table."""

from companion.model.questions.players_view import PlayersView, PlayersViews
from companion.session.foes_turn import FoesTurn
from companion.session.phone_rolls import PhoneRolls
from companion.session.picks import Picks
from companion.session.roll_calls import RollCalls
from companion.session.rolls import Rolls
from companion.session.session import Session


class DiceTable:
    def __init__(self, session: Session) -> None:
        self.session = session
        self.rolls = Rolls(session)
        self.calls = RollCalls(self.rolls)
        self.phones = PhoneRolls(self.rolls)
        self.picks = Picks(self.rolls, self.calls)
        self.foes = FoesTurn(self.rolls, self.calls, self.picks)
        self._views = PlayersViews()

    def players_view(self) -> PlayersView:
        return self._views.of(self.session.campaign, self.session.standing_entries(), self.calls.current)

    def finish_all(self) -> None:
        """The program rolls all that the half-done rolls still lack. Raises Refusal."""
        rolls = self.rolls
        while rolls.is_any_half_done:
            if self.phones.half_done():
                self.phones.finish(next(iter(self.phones.half_done())))
            elif rolls.awaited and rolls.awaited.is_half_done:
                rolls.give_faces()
            elif rolls.awaited:
                rolls.cancel(rolls.awaited_seat)
            else:
                self.calls.go_on()

    def cancel_all(self) -> None:
        for seat in self.phones.half_done():
            self.phones.cancel(seat)
        for seat in list(self.rolls.open):
            self.rolls.cancel(seat)
