"""The foes' turn: what has been done in it, and the GM's changes and faces for the rest."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import cycle, islice
from typing import Any, NamedTuple

from companion.model.basics.dice import Dice
from companion.model.basics.values import GM
from companion.model.log.entry import Entry
from companion.model.log.roll_events import Finished
from companion.model.log.table_events import RoundBegan, RoundsStopped, SceneEntered
from companion.model.questions.amounts import Bend, Share
from companion.model.questions.foes_turn import FoeMove, MadeMove, aim, foes_moves, moves_made
from companion.model.questions.odds import roll_call
from companion.model.questions.offers import bare_offers
from companion.model.questions.passing_time import allies_yet_to_act
from companion.model.rules.play import Command
from companion.model.state.scene import Target
from companion.session.foes_line import Face, FoeRow, FoesLine
from companion.session.open_roll import GMS_OWN, ROLL_CALL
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
    bends: Mapping[str, Bend] = {}


def _forget_the_oldest(by_entry: dict[int, Any]) -> None:
    if len(by_entry) > 2 * _STEPS_REMEMBERED:
        del by_entry[next(iter(by_entry))]


class FoesTurn:
    """In rounds it lasts the whole round, so a foe that struck early has had its action.

    `faces` are the line that the GM has typed for it. Methods may raise Refusal.
    """

    def __init__(self, rolls: Rolls) -> None:
        self._session, self._rolls = rolls.session, rolls
        self.faces: list[Face] = []
        self.d20s_first = False
        self._changes: dict[str, _Choice] = {}
        self._line: FoesLine | None = None
        # The changes and the faces that a step used up, by its entry's number, for when it is undone.
        self._before_steps: dict[int, tuple[dict[str, _Choice], list[Face]]] = {}
        self._moves_by_entry: dict[int, list[MadeMove]] = {}
        self._session.on_entry.insert(0, self._follow)

    @property
    def is_now(self) -> bool:
        current = self._session.campaign.round
        return bool(current and current.turn == GM)

    def _follow(self, entry: Entry) -> None:
        step = self._session.game.last_step if self._session.is_latest_a_new_step else None
        if step is None and entry.undoes is not None and entry.undoes in self._before_steps:
            self._changes, faces = self._before_steps.pop(entry.undoes)
            self.type_faces(faces)
            return
        has_a_round_ended = step and step.before.round and entry.has(RoundBegan)
        is_over = has_a_round_ended or entry.has(SceneEntered, RoundsStopped)
        if is_over or (step and self.moves_in(step)):
            self._before_steps[entry.number] = (dict(self._changes), self.faces)
            _forget_the_oldest(self._before_steps)
        if is_over:
            # A foe that was told to stand by goes on standing by.
            self._changes = {key: one for key, one in self._changes.items() if one.targets is None}
            self.faces = []
        with self._keeping_each_rows_faces():
            if step and entry.has(Finished) and (self.is_now or self.faces):
                self._pin_the_targets(step)

    def _pin_the_targets(self, step: Step) -> None:
        """The others keep the targets that they were shown with, and don't take over the fallen one's."""
        done, earlier = self._history()
        for move in foes_moves(step.before, [one.made for one in done], earlier):
            if move.targets and move.why == "action":
                self._changes.setdefault(self._key(move), _Choice(move.which, move.targets))

    def moves_in(self, step: Step) -> list[MadeMove]:
        """Every change looks back through the whole round, so each step is looked into only once."""
        number = step.entry.number
        if number not in self._moves_by_entry:
            self._moves_by_entry[number] = moves_made(step.before, step.command, step.entry.events)
            _forget_the_oldest(self._moves_by_entry)
        return self._moves_by_entry[number]

    def _history(self) -> tuple[list[PlayedMove], list[MadeMove]]:
        """This turn's, and each one's last turn before it in this scene."""
        turns: list[list[PlayedMove]] = [[]]
        for step in islice(self._session.game.steps_back(), _STEPS_REMEMBERED):
            if step.before.current != self._session.campaign.current:
                break
            if made := self.moves_in(step):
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
        return self._history()[0]

    @property
    def allies_yet_to_act(self) -> list[Target]:
        campaign = self._session.campaign
        return allies_yet_to_act(campaign, [one.made for one in self.done]) if campaign.scene.allies else []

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
        found = bare_offers(self._session.campaign, move.source, move.which)
        return None if found.barred or (change and change.targets is None) else found.command(move.targets)

    # The line of faces

    @property
    def line(self) -> FoesLine:
        if self._line is None:
            self._line = self._lay_out(self.faces)
        return self._line

    def _lay_out(self, faces: Sequence[Face] | Mapping[str, Sequence[Face]]) -> FoesLine:
        campaign, rows = self._session.campaign, []
        for move in self.moves:
            command = self.command_of(move)
            call = roll_call(campaign, command)
            change = self._changes.get(self._key(move))
            rows.append(FoeRow(move, command, bool(call and call.waiting), change.bends if change else {}))
        return FoesLine(campaign, rows, faces, self.d20s_first)

    def type_faces(self, faces: Sequence[Face]) -> None:
        self.faces = list(faces)
        self._line = self._lay_out(self.faces)

    @contextmanager
    def _keeping_each_rows_faces(self) -> Iterator[None]:
        """A row that leaves, or turns from a hit to a miss, must not pass its faces on to the next."""
        was = self._line
        yield
        self._line = None
        if was and self.faces and not was.refusal:
            now = self._lay_out(was.faces_by_row())
            if not now.refusal:
                self.faces, self._line = now.faces, now

    def roll_the_rest(self) -> None:
        """The program fills the line in."""
        while (line := self.line).waiting and not line.refusal:
            by_row = line.faces_by_row()
            own = by_row[line.waiting.move.key]
            own[own.index(None) :] = [Dice().roll(sides) for sides in line.lacking]
            self._line = self._lay_out(by_row)
            self.faces = self._line.faces

    # The GM's changes

    def make_way(self) -> None:
        """What was asked for and not yet answered is asked anew afterwards."""
        self._rolls.require_no_answers_waiting()
        self._rolls.drop_if_untouched(ROLL_CALL)
        self._rolls.drop_if_untouched(GMS_OWN)

    @contextmanager
    def _changing(self) -> Iterator[None]:
        self.make_way()
        with self._keeping_each_rows_faces():
            yield
        self._rolls.tell()

    def set_order(self, d20s_first: bool) -> None:
        """What is typed is read anew in that order, since a wrong order is why one would switch."""
        self.d20s_first = d20s_first
        self.type_faces(self.faces)

    def choose(self, move: FoeMove, index: int | None) -> None:
        """Its attack, or another of its powers."""
        targets = aim(self._session.campaign, move.source, index, move.targets)
        with self._changing():
            self._changes[self._key(move)] = _Choice(index, targets)

    def bend(self, row: FoeRow, shares: Sequence[Share], bend: Bend | None) -> None:
        """With no `bend`, these shares are what the dice say again."""
        bends = {key: one for key, one in row.bends.items() if all(key != share.key for share in shares)}
        if bend:
            bends |= {share.key: bend for share in shares}
        with self._changing():
            self._changes[self._key(row.move)] = _Choice(row.move.which, row.move.targets, bends)

    def stand_by(self, move: FoeMove) -> None:
        with self._changing():
            self._changes[self._key(move)] = _Choice(move.which, None)

    def aim_at(self, moves: Sequence[FoeMove], target_id: str) -> None:
        """A second click on the same target takes it away."""
        is_taken_away = all(target_id in move.targets for move in moves)
        with self._changing():
            for move in moves:
                found = move.offers(self._session.campaign)
                kept = tuple(one for one in move.targets if one != target_id) if found.takes_several else ()
                targets = kept if is_taken_away else (*kept, target_id)
                self._changes[self._key(move)] = _Choice(move.which, targets or None)

    def spread(self) -> None:
        heroes = [one.id for one in self._session.campaign.party_on_its_feet]
        attacks = [move for move in self.moves if move.which is None]
        with self._changing():
            for move, hero_id in zip(attacks, cycle(heroes), strict=False):
                self._changes[self._key(move)] = _Choice(None, (hero_id,))
