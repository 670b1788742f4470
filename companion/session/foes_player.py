"""Applying the foes' turn: each row becomes a real roll with the faces typed for it, and the round ends."""

from collections import deque
from collections.abc import Iterator, Sequence
from itertools import groupby, takewhile

from companion.model.basics.refusal import Refusal
from companion.model.log.entry import Entry
from companion.model.log.table_events import RoundsStopped, SceneEntered
from companion.model.questions.odds import roll_call
from companion.model.rules.play import refusal_of, what_still_works
from companion.model.rules.rounds import NextTurn, StartRounds
from companion.model.rules.use_commands import Attack, Volley
from companion.session.automatic import AutomaticTurn
from companion.session.foes_line import FoeRow
from companion.session.foes_turn import FoesTurn
from companion.session.open_roll import OpenRoll
from companion.session.roll_calls import RollCalls
from companion.session.rolls import Rolls


class FoesPlayer:
    """It pauses wherever the heroes must roll, until `go_on` is called. Methods may raise Refusal."""

    def __init__(self, rolls: Rolls, calls: RollCalls, foes: FoesTurn) -> None:
        self._session, self._rolls, self._calls, self._foes = rolls.session, rolls, calls, foes
        # While it is playing: the rolls still to come, and the last entry before the one that is open.
        self._queue: deque[OpenRoll] | None = None
        self._opened_after = 0
        self._has_played_a_row = False
        # The entries of the steps that followed a turn's first, which are undone with that.
        self.later_rows: set[int] = set()
        self._session.on_entry.append(self._follow)
        rolls.on_change.append(self._stop_if_cancelled)

    @property
    def is_playing(self) -> bool:
        return self._queue is not None

    def apply(self) -> None:
        """The line must be whole."""
        line = self._foes.line
        if line.refusal:
            raise line.refusal
        assert line.waiting is None
        self._foes.make_way()
        self._queue, self._has_played_a_row = deque(_rolls_of(line.rows)), False
        self.go_on()

    def go_on(self) -> None:
        try:
            while self._queue is not None and not self._rolls.is_gm_rolling:
                self._opened_after = self._session.game.last_number
                self._take_the_next_step(self._queue)
        except Refusal:
            self._queue = None
            raise

    def _take_the_next_step(self, queue: deque[OpenRoll]) -> None:
        if self._session.campaign.round is None:
            self._rolls.run(StartRounds())
        elif not self._foes.is_now:
            self._rolls.run(NextTurn())
        elif queue:
            self._play(queue.popleft())
        elif earned := self._earned_by_hits():
            # What the hits have earned follows at once, unless it has dice of its own to be typed.
            self._queue = None if any(row.need for row in earned) else deque(_rolls_of(earned))
        else:
            self._queue = None
            self._rolls.run(AutomaticTurn())

    def _earned_by_hits(self) -> list[FoeRow]:
        rows = (row for row in self._foes.line.rows if row.move.why == "on_hit")
        return [row for row in rows if row.command and not refusal_of(self._session.campaign, row.command)]

    def _play(self, roll: OpenRoll) -> None:
        """A foe that fell during a pause is passed over."""
        campaign = self._session.campaign
        is_refused = refusal_of(campaign, roll.command)
        command = what_still_works(campaign, roll.command) if is_refused else roll.command
        if command is None:
            return
        call = roll_call(campaign, command)
        if call and call.waiting:
            self._calls.begin(command)
        else:
            self._rolls.run(command, known=roll.throws)

    def _follow(self, entry: Entry) -> None:
        step = self._session.game.last_step
        if not self._session.is_latest_a_new_step or entry.has(SceneEntered, RoundsStopped):
            self._queue = None
        elif self.is_playing and step and self._foes.moves_in(step):
            if self._has_played_a_row:
                self.later_rows.add(entry.number)
            self._has_played_a_row = True
            self._foes.type_faces([])

    def _stop_if_cancelled(self) -> None:
        """The roll that it paused for is gone, and made no step of the GM's."""
        if self.is_playing and not self._rolls.is_gm_rolling:
            steps = self._session.game.steps_back()
            since = takewhile(lambda step: step.entry.number > self._opened_after, steps)
            if all(step.entry.by for step in since):
                self._queue = None


def _rolls_of(rows: Sequence[FoeRow]) -> Iterator[OpenRoll]:
    """From the top down, with attacks that follow one another as one step. The heroes' saves come last."""
    played = sorted((row for row in rows if row.command), key=lambda row: row.calls_saves)
    for are_attacks, run in groupby(played, lambda row: isinstance(row.command, Attack)):
        if are_attacks:
            yield _volley_of(list(run))
        else:
            yield from (OpenRoll(row.command, throws=tuple(row.throws)) for row in run if row.command)


def _volley_of(rows: Sequence[FoeRow]) -> OpenRoll:
    """In a volley, a foe's second attack on the same hero has dice with a label of their own."""
    volley = Volley(attacks=tuple(row.command for row in rows if isinstance(row.command, Attack)))
    throws = [
        throw._replace(label=throw.label._replace(repeat=label.repeat))
        for row, label in zip(rows, volley.d20_labels(), strict=True)
        for throw in row.throws
    ]
    return OpenRoll(volley, throws=tuple(throws))
