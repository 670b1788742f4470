"""All that is being rolled at one session's table."""

from functools import cached_property
from typing import TYPE_CHECKING

from companion.model.basics.refusal import Refusal
from companion.model.questions.players_view import PlayersView, PlayersViews
from companion.session.foes_player import FoesPlayer
from companion.session.foes_turn import FoesTurn
from companion.session.open_roll import Seat
from companion.session.picks import Picks
from companion.session.roll_calls import RollCalls
from companion.session.rolls import Rolls
from companion.session.session import Session

if TYPE_CHECKING:
    from companion.model.questions.hero_logs import HeroLogs
    from companion.session.phone_rolls import PhoneRolls

_READ_FOR_HERO_LOGS = 1_000


class DiceTable:
    def __init__(self, session: Session) -> None:
        self.session = session
        self.rolls = Rolls(session)
        self.calls = RollCalls(self.rolls)
        self.picks = Picks(self.rolls, self.calls)
        self.foes = FoesTurn(self.rolls)
        self.foes_player = FoesPlayer(self.rolls, self.calls, self.foes)
        self._views = PlayersViews()

    @cached_property
    def phones(self) -> "PhoneRolls":
        from companion.session.phone_rolls import PhoneRolls

        return PhoneRolls(self.rolls)

    @cached_property
    def hero_logs(self) -> "HeroLogs":
        """Begun from the saved log, so that they outlast a restart."""
        from companion.model.questions.hero_logs import HeroLogs

        logs, session = HeroLogs(), self.session
        logs.add(session.latest_entries(_READ_FOR_HERO_LOGS)(), session.campaign)
        session.on_entry.insert(0, lambda _entry: logs.add(session.latest, session.campaign))
        return logs

    def players_view(self) -> PlayersView:
        return self._views.of(self.session.campaign, self.session.standing_entries(), self.calls.so_far)

    def finish(self, seat: Seat) -> None:
        """The program rolls what that roll waits for. Raises Refusal."""
        if seat not in self.rolls.open:
            return
        if seat.kind == "phone":
            self.phones.finish(seat)
        elif self.rolls.open[seat].need:
            self.rolls.give_faces((), seat)
        else:
            self.calls.go_on()

    def cancel(self, seat: Seat) -> None:
        if seat in self.rolls.open:
            self.phones.note_the_end(seat, self.rolls.open[seat], Refusal("roll_ended"))
            self.rolls.cancel(seat)

    def finish_all(self) -> None:
        while half_done := [seat for seat, roll in self.rolls.open.items() if roll.is_half_done]:
            self.finish(half_done[0])

    def cancel_all(self) -> None:
        for seat in list(self.rolls.open):
            self.cancel(seat)
