"""The foes' turn as it is played: what has been done in it, and the GM's changes to what comes next."""

from collections.abc import Sequence
from itertools import cycle, islice
from typing import NamedTuple

from companion.model.basics.refusal import Refusal
from companion.model.basics.values import GM
from companion.model.log.entry import Entry
from companion.model.log.table_events import RoundBegan, RoundsStopped, SceneEntered
from companion.model.questions.foes_turn import Deed, Move, aim, deeds_of, foes_moves
from companion.model.questions.odds import roll_call
from companion.model.rules.foes import FoeAttack, Volley
from companion.model.rules.play import Command
from companion.model.rules.powers import UsePower
from companion.session.picks import Picks
from companion.session.session import Session
from companion.session.step import Step

_STEPS_REMEMBERED = 300


class Done(NamedTuple):
    """A move that was made, and the step that it was made in."""

    deed: Deed
    step: Step


def _deeds(step: Step) -> list[Deed]:
    if not isinstance(step.command, FoeAttack | Volley | UsePower):
        return []
    return deeds_of(step.command, step.entry.events)


class FoesTurn:
    """In rounds it lasts the whole round, so a foe that struck early has had its action."""

    def __init__(self, session: Session, picks: Picks) -> None:
        self._session, self._picks = session, picks
        self._began_after = 0
        self._changes: dict[str, tuple[int | None, tuple[str, ...] | None]] = {}
        session.on_entry.insert(0, self._follow)

    def begin_anew(self) -> None:
        """Forget what has been done, for one more volley."""
        step = self._session.game.last_step
        self._began_after = step.entry.number if step else 0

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
            self._changes = {key: change for key, change in self._changes.items() if change[1] is None}

    def _history(self) -> tuple[list[Done], list[Deed]]:
        """This turn's, and each one's last turn before it in this scene."""
        turns: list[list[Done]] = [[]]
        for step in islice(self._session.game.steps_back(), _STEPS_REMEMBERED):
            if step.before.current != self._session.campaign.current:
                break
            if step.entry.number == self._began_after:
                turns.append([])
            turns[-1][:0] = (Done(deed, step) for deed in _deeds(step))
            if step.entry.has(RoundBegan, RoundsStopped):
                turns.append([])
        earlier: list[Deed] = []
        for turn in turns[1:]:
            known = {deed.source for deed in earlier}
            earlier += (done.deed for done in turn if done.deed.source not in known)
        return turns[0], earlier

    @property
    def done(self) -> list[Done]:
        scene = self._session.campaign.scene
        return [
            one
            for one in self._history()[0]
            if scene.find_target(one.deed.source) or scene.find_timer(one.deed.source)
        ]

    @property
    def moves(self) -> list[Move]:
        """What is yet to come, with the GM's changes."""
        done, earlier = self._history()
        moves = foes_moves(self._session.campaign, [one.deed for one in done], earlier)
        for place, move in enumerate(moves):
            if change := self._changes.get(self._key(move)):
                moves[place] = move._replace(which=change[0], targets=change[1] or ())
        return moves

    def _key(self, move: Move) -> str:
        return f"{move.key} {move.why}"

    def command_of(self, move: Move) -> Command | None:
        """None for one that sits this turn out."""
        change = self._changes.get(self._key(move))
        found = move.offers(self._session.campaign)
        return None if found.barred or (change and change[1] is None) else found.command(move.targets)

    def choose(self, move: Move, index: int | None) -> None:
        """Its attack, or another of its powers."""
        self._changes[self._key(move)] = (
            index,
            aim(self._session.campaign, move.source, index, move.targets),
        )

    def stand_by(self, move: Move) -> None:
        self._changes[self._key(move)] = (move.which, None)

    def aim_at(self, moves: Sequence[Move], target_id: str) -> None:
        """A second click on the same target takes it away."""
        is_taken_away = all(target_id in move.targets for move in moves)
        for move in moves:
            found = move.offers(self._session.campaign)
            kept = tuple(one for one in move.targets if one != target_id) if found.takes_several else ()
            targets = kept if is_taken_away else (*kept, target_id)
            self._changes[self._key(move)] = (move.which, targets or None)

    def spread(self) -> None:
        heroes = [hero.id for hero in self._session.campaign.living if hero.state == "up"]
        for move, hero_id in zip(
            (move for move in self.moves if move.which is None), cycle(heroes), strict=False
        ):
            self._changes[self._key(move)] = (None, (hero_id,))

    def next_up(self) -> list[Move]:
        """All the plain attacks, as one handful of d20s; after them, each power by itself."""
        ready = [move for move in self.moves if self.command_of(move)]
        return [move for move in ready if move.which is None] or ready[:1]

    def go_on(self, faces: Sequence[int]) -> None:
        """Give what is awaited, or answer the roll call, or play what is next. Raises Refusal.

        A save that comes after it is called at once, since that asks nothing of the GM yet.
        """
        picks = self._picks
        if self._session.pending:
            picks.give_faces(faces)
        elif picks.call:
            picks.typed = list(faces)
            picks.confirm()
        else:
            self.play(faces)
        if not (self._session.pending or picks.call):
            for move in self.next_up()[:1]:
                call = roll_call(self._session.campaign, self.command_of(move))
                if call and any(call.odds.values()):
                    self.play()

    def play(self, faces: Sequence[int] = ()) -> None:
        """Raises Refusal. A power that calls for a save is left as a roll call, unless faces are given."""
        self._session.require_no_half_roll()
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
