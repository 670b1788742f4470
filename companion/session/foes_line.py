"""The line of faces that is typed for the foes' turn, laid out on its rows. Nothing is played here.

Only the foes' own dice are on it. A hero's save, or the d6 of one who falls, is asked for when it is applied.
"""

from collections import defaultdict, deque
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import get_args

from companion.model.basics.dice import Dice, DieLabel, DieNeeded, Roller, Sum, Throw
from companion.model.basics.odds import Odds
from companion.model.basics.refusal import Refusal
from companion.model.log.event import Event
from companion.model.questions.amounts import Bend, bent, shares_of
from companion.model.questions.foes_turn import FoeMove
from companion.model.rules.play import Command, resolve
from companion.model.state.campaign import Campaign

# None keeps the place of a die that is yet to be typed, in the middle of the line.
Face = int | None


@dataclass
class FoeRow:
    """One with no `command` sits this turn out. One that `calls_saves` takes no faces from the line.

    It has `events` once it has all its dice, and until then the die that it `need`s. `bends` are the GM's
    word on its amounts, by the key of each share.
    """

    move: FoeMove
    command: Command | None
    calls_saves: bool = False
    bends: Mapping[str, Bend] = field(default_factory=dict)
    throws: list[Throw] = field(default_factory=list)
    odds: dict[DieLabel, Odds] = field(default_factory=dict)
    need: DieNeeded | None = None
    events: tuple[Event, ...] = ()


class FoesLine:
    """Row by row, each d20 followed by its damage; or, with `d20s_first`, all the d20s and then the rest.

    `faces` are the line, or else each row's own faces by its key.
    """

    def __init__(
        self,
        campaign: Campaign,
        rows: Sequence[FoeRow],
        faces: Sequence[Face] | Mapping[str, Sequence[Face]],
        d20s_first: bool,
    ) -> None:
        self.rows = rows
        # The campaign as the finished rows would leave it.
        self.after = campaign
        # The row whose die comes next, and the dice that it still lacks for that throw.
        self.waiting: FoeRow | None = None
        self.lacking: tuple[int, ...] = ()
        self.refusal: Refusal | None = None
        self._taken: list[tuple[str, Face]] = []
        self._unread: deque[Face] = deque(() if isinstance(faces, Mapping) else faces)
        self._faces_of: dict[str, deque[Face]] = defaultdict(lambda: self._unread)
        if isinstance(faces, Mapping):
            self._faces_of.update({key: deque(own) for key, own in faces.items()})
        self._rolling = [row for row in rows if row.command and not row.calls_saves]
        try:
            for row in self._rolling if d20s_first else ():
                self._read(row, only_d20s=True)
            for row in self._rolling:
                self._read(row, only_d20s=False)
            if self._unread:
                raise Refusal("spare_faces", count=len(self._unread))
        except Refusal as refusal:
            self.refusal = refusal.with_traceback(None)

    @property
    def faces(self) -> list[Face]:
        """The line as it was read, without the gaps at its end."""
        faces = [face for _key, face in self._taken]
        while faces and faces[-1] is None:
            faces.pop()
        return faces

    def faces_by_row(self) -> dict[str, list[Face]]:
        by_row: dict[str, list[Face]] = defaultdict(list)
        for key, face in self._taken:
            by_row[key].append(face)
        return by_row

    def _read(self, row: FoeRow, only_d20s: bool) -> None:
        assert row.command
        if row.need and row.need.purpose == "attack":
            return  # The pass for the d20s has left a gap for it.
        stand_ins: list[Throw] = []
        while True:
            dice = Dice(table=get_args(Roller), known=[*row.throws, *stand_ins])
            try:
                resolved = resolve(self.after, row.command, dice)
            except DieNeeded as need:
                row.need, row.odds = need.with_traceback(None), dice.judged
                if need.label.roller != "foes":
                    stand_ins += need.answered()
                elif (only_d20s and need.purpose != "attack") or not self._take(row, need):
                    return
            else:
                row.need, row.odds = None, dice.judged
                if (as_bent := _with_its_bends(row, row.command, resolved.events)) != row.command:
                    row.command = as_bent
                    continue
                if not only_d20s:
                    row.events, self.after = resolved.events, resolved.campaign
                return

    def _take(self, row: FoeRow, need: DieNeeded) -> bool:
        """False if the line does not hold that die yet. Raises Refusal for a face that it can't show."""
        key = row.move.key
        line = self._faces_of[key]
        is_a_sum = self._is_a_sum(row, need, line)
        wanted = 1 if is_a_sum else len(need.dice)
        faces: list[int] = []
        while len(faces) < wanted and line and (face := line.popleft()) is not None:
            faces.append(face)
        self._taken += [(key, face) for face in faces]
        if len(faces) < wanted:
            self._taken.append((key, None))
            if self.waiting is None:
                self.waiting, self.lacking = row, need.dice[len(faces) :]
            return False
        row.throws += need.answered([Sum(faces[0])] if is_a_sum else faces, as_spoken=True)
        return True

    def _is_a_sum(self, row: FoeRow, need: DieNeeded, line: deque[Face]) -> bool:
        """A number stands for a whole handful only where it can't be one die's face, or ends the turn."""
        number = line[0] if line else None
        if number is None or not need.is_handful:
            return False
        ends_the_turn = row is self._rolling[-1] and len(line) == 1
        return number > need.sides or (ends_the_turn and number >= len(need.dice))


def _with_its_bends(row: FoeRow, command: Command, events: Sequence[Event]) -> Command:
    """Worked out anew from the faces, so that a half stays a half when one of them is corrected."""
    for share in shares_of(command, events) if row.bends else ():
        command = bent(command, [share], row.bends.get(share.key))
    return command
