"""The foes' turn as it is played: what has been done in it, and the GM's changes to what comes next."""

from collections.abc import Sequence
from itertools import cycle, islice
from typing import NamedTuple

from companion.model.basics.refusal import Refusal
from companion.model.basics.values import GM
from companion.model.log.entry import Entry
from companion.model.log.roll_events import Finished
from companion.model.log.table_events import RoundBegan, RoundsStopped, SceneEntered
from companion.model.questions.foes_turn import FoeMove, MadeMove, aim, foes_moves, moves_made
from companion.model.questions.odds import roll_call
from companion.model.rules.play import Command
from companion.model.rules.use_commands import FoeAttack, Volley
from companion.session.open_roll import GMS_OWN, ROLL_CALL
from companion.session.picks import Picks
from companion.session.roll_calls import RollCalls
from companion.session.rolls import Rolls
from companion.session.step import Step

_STEPS_REMEMBERED = 300


class PlayedMove(NamedTuple):
    """A move that was made, and the step that it was made in."""

    made: MadeMove
    step: Step


class _Choice(NamedTuple):
    """The GM's change to a move: which power (None is its attack), and at whom. With no targets it waits."""

    which: int | None
    targets: tuple[str, ...] | None


class FoesTurn:
    """In rounds it lasts the whole round, so a foe that struck early has had its action."""

    def __init__(self, rolls: Rolls, calls: RollCalls, picks: Picks) -> None:
        self._session, self._rolls, self._calls, self._picks = rolls.session, rolls, calls, picks
        self._began_after = 0
        self._changes: dict[str, _Choice] = {}
        self._session.on_entry.insert(0, self._follow)

    def begin_anew(self) -> None:
        """Forget what has been done, for one more volley."""
        step = self._session.game.last_step
        self._began_after = step.entry.number if step else 0

    def make_way_for_a_change(self) -> None:
        """What was asked for and not yet answered is asked anew afterwards. Raises Refusal."""
        self._rolls.require_no_answers_waiting()
        self._rolls.drop_if_untouched(ROLL_CALL)
        self._rolls.drop_if_untouched(GMS_OWN)

    @property
    def is_now(self) -> bool:
        current = self._session.campaign.round
        return bool(current and current.turn == GM)

    @property
    def has_come(self) -> bool:
        """It is the GM's turn, and there is something to play in it."""
        return self.is_now and bool(self.moves)

    def _follow(self, entry: Entry) -> None:
        if entry.has(RoundBegan, SceneEntered):
            # A foe that was told to stand by goes on standing by.
            self._changes = {key: change for key, change in self._changes.items() if change.targets is None}
        elif (
            entry.has(Finished)
            and (step := self._session.game.last_step)
            and (self.is_now or self._rolls.open)
        ):
            # The others keep the targets that they were shown with, and don't take over the fallen one's.
            done, earlier = self._history()
            for move in foes_moves(step.before, [one.made for one in done], earlier):
                if move.targets and move.why == "action":
                    self._changes.setdefault(self._key(move), _Choice(move.which, move.targets))

    def _history(self) -> tuple[list[PlayedMove], list[MadeMove]]:
        """This turn's, and each one's last turn before it in this scene."""
        turns: list[list[PlayedMove]] = [[]]
        for step in islice(self._session.game.steps_back(), _STEPS_REMEMBERED):
            if step.before.current != self._session.campaign.current:
                break
            if step.entry.number == self._began_after:
                turns.append([])
            made = moves_made(step.before, step.command, step.entry.events)
            turns[-1] = [PlayedMove(move, step) for move in made] + turns[-1]
            if step.entry.has(RoundBegan, RoundsStopped):
                turns.append([])
        earlier: list[MadeMove] = []
        for turn in turns[1:]:
            known = {move.source for move in earlier}
            earlier += (done.made for done in turn if done.made.source not in known)
        return turns[0], earlier

    @property
    def done(self) -> list[PlayedMove]:
        scene = self._session.campaign.scene
        return [
            one
            for one in self._history()[0]
            if scene.find_target(one.made.source) or scene.find_timer(one.made.source)
        ]

    @property
    def moves(self) -> list[FoeMove]:
        """What is yet to come, with the GM's changes."""
        done, earlier = self._history()
        moves = foes_moves(self._session.campaign, [one.made for one in done], earlier)
        for place, move in enumerate(moves):
            if change := self._changes.get(self._key(move)):
                moves[place] = move._replace(which=change.which, targets=change.targets or ())
        return moves

    def _key(self, move: FoeMove) -> str:
        return f"{move.key} {move.why}"

    def command_of(self, move: FoeMove) -> Command | None:
        """None for one that sits this turn out."""
        change = self._changes.get(self._key(move))
        found = move.offers(self._session.campaign)
        return None if found.barred or (change and change.targets is None) else found.command(move.targets)

    def choose(self, move: FoeMove, index: int | None) -> None:
        """Its attack, or another of its powers."""
        self._changes[self._key(move)] = _Choice(
            index, aim(self._session.campaign, move.source, index, move.targets)
        )

    def stand_by(self, move: FoeMove) -> None:
        self._changes[self._key(move)] = _Choice(move.which, None)

    def aim_at(self, moves: Sequence[FoeMove], target_id: str) -> None:
        """A second click on the same target takes it away."""
        is_taken_away = all(target_id in move.targets for move in moves)
        for move in moves:
            found = move.offers(self._session.campaign)
            kept = tuple(one for one in move.targets if one != target_id) if found.takes_several else ()
            targets = kept if is_taken_away else (*kept, target_id)
            self._changes[self._key(move)] = _Choice(move.which, targets or None)

    def spread(self) -> None:
        heroes = [hero.id for hero in self._session.campaign.living if hero.state == "up"]
        attacks = [move for move in self.moves if move.which is None]
        for move, hero_id in zip(attacks, cycle(heroes), strict=False):
            self._changes[self._key(move)] = _Choice(None, (hero_id,))

    def next_up(self) -> list[FoeMove]:
        """All the plain attacks, as one handful of d20s; after them, each power by itself."""
        ready = [move for move in self.moves if self.command_of(move)]
        return [move for move in ready if move.which is None] or ready[:1]

    def go_on(self, faces: Sequence[int]) -> None:
        """Give what is awaited, or answer the roll call, or play what is next. Raises Refusal.

        A save that comes after it is called at once, since that asks nothing of the GM yet.
        """
        if self._rolls.awaited:
            self._picks.give_faces(faces)
        elif self._calls.roll:
            self._calls.go_on(faces)
        else:
            self.play(faces)
        coming = [] if self._rolls.awaited or self._calls.roll else self.next_up()
        call = roll_call(self._session.campaign, self.command_of(coming[0])) if coming else None
        if call and call.waiting:
            self.play()

    def play(self, faces: Sequence[int] = ()) -> None:
        """Raises Refusal. A power that calls for a save is left as a roll call, unless faces are given."""
        self._rolls.require_no_answers_waiting()
        moves = self.next_up()
        commands = list(filter(None, map(self.command_of, moves)))
        if not commands:
            raise Refusal("no_moves")
        if moves[0].which is None:
            attacks = tuple(command for command in commands if isinstance(command, FoeAttack))
            self._picks.perform(Volley(attacks=attacks), faces)
        elif faces:
            self._picks.perform(commands[0], faces)
        else:
            self._picks.pick_power(moves[0].source.id, moves[0].which, moves[0].targets)
