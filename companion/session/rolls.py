"""The rolls that are open at once: the GM's own, a roll call, and each phone's. None can spoil another."""

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from companion.model.basics.dice import Dice, DieNeeded, Roller, Throw
from companion.model.basics.refusal import Refusal
from companion.model.log.entry import Entry
from companion.model.questions.odds import NO_SWITCHES, Switches, odds_of, roll_call, switched
from companion.model.rules.d20 import D20Command
from companion.model.rules.dungeon import EnterScene, NextFloor
from companion.model.rules.play import Batch, Command, refusal_of, what_still_works
from companion.model.rules.use_commands import UsePower
from companion.session.open_roll import GMS_OWN, ROLL_CALL, OpenRoll, Seat
from companion.session.session import Session
from companion.session.step import Step


def _leaves_the_room(command: Command) -> bool:
    if isinstance(command, Batch):
        return any(map(_leaves_the_room, command.commands))
    return isinstance(command, EnterScene | NextFloor)


class Rolls:
    """`switches` wait for the first roll that begins. `table_rolls` are those whose dice the table throws.

    `on_lost` hears of a half-done roll that the rules no longer allow, and why. Methods may raise Refusal,
    and then every roll is as it was.
    """

    def __init__(self, session: Session) -> None:
        self.session = session
        self.open: dict[Seat, OpenRoll] = {}
        self.switches = NO_SWITCHES
        self.table_rolls: Callable[[], Collection[Roller]] = tuple
        # The ids of the heroes whose players roll for their own life, on their phones.
        self.players: Callable[[], Collection[str]] = tuple
        # While it says so, a roll call's next die waits, and does not take what the GM types.
        self.is_gm_picking: Callable[[], bool] = lambda: False
        # How a roll that has all its dice becomes a step.
        self.apply: Callable[[Command, Dice, str | None, tuple[str, ...]], Entry] = session.apply
        self.on_change: list[Callable[[], object]] = []
        self.on_lost: list[Callable[[Seat, OpenRoll, Refusal], object]] = []
        self._lost: list[tuple[Seat, OpenRoll, Refusal]] = []
        session.on_entry.insert(0, self._fit_to_the_campaign)
        session.after_entry.append(self._go_on_after_a_change)

    @property
    def awaited_seat(self) -> Seat | None:
        """Of the roll whose die the GM is asked for."""
        if GMS_OWN in self.open:
            return GMS_OWN
        is_call_asking = ROLL_CALL in self.open and self.open[ROLL_CALL].need
        return ROLL_CALL if is_call_asking and not self.is_gm_picking() else None

    @property
    def awaited(self) -> OpenRoll | None:
        seat = self.awaited_seat
        return self.open[seat] if seat else None

    @property
    def need(self) -> DieNeeded | None:
        return self.awaited.need if self.awaited else None

    @property
    def is_gm_rolling(self) -> bool:
        return GMS_OWN in self.open or ROLL_CALL in self.open

    @property
    def is_any_half_done(self) -> bool:
        return any(roll.is_half_done for roll in self.open.values())

    def is_a_players(self, need: DieNeeded) -> bool:
        """A phone is asked for this die of the GM's roll. The GM may give it all the same."""
        return need.label.is_for_life and need.label.owner in self.players()

    # Beginning

    def run(self, command: Command, faces: Sequence[int] = (), known: Sequence[Throw] = ()) -> None:
        """The GM's command, just as it is. One that needs no die from the table leaves open rolls alone."""
        if _leaves_the_room(command):
            self.require_nothing_half_done()
        self._begin(OpenRoll(command, throws=tuple(known)), faces)

    def roll(self, command: Command, faces: Sequence[int] = ()) -> None:
        """The GM's roll, which takes the switches."""
        self.require_no_half_roll()
        with self.unchanged_if_refused():
            self.drop_if_untouched(GMS_OWN)
            self._begin(self.with_switches(command), faces)

    def correct(self, step: Step, command: Command) -> None:
        self.require_no_half_roll()
        self._begin(OpenRoll(command, corrects=step.entry.number), ())

    def with_switches(self, command: Command) -> OpenRoll:
        """A new roll. If it has a d20, the switches are its own from now on."""
        campaign = self.session.campaign
        has_a_d20 = odds_of(campaign, command) or roll_call(campaign, command)
        if not (isinstance(command, D20Command) and has_a_d20):
            return OpenRoll(command)
        switches, self.switches = self.switches, NO_SWITCHES
        return OpenRoll(switched(campaign, command, switches), switches)

    def _begin(self, roll: OpenRoll, faces: Sequence[int]) -> None:
        if waiting := self.try_to_land(roll, faces, self.table_rolls()):
            self.require_no_half_roll()
            self.drop_if_untouched(GMS_OWN)
            self._keep_gms(GMS_OWN, waiting)
        elif (step := self.session.game.last_step) and step.faces and self.drop_if_untouched(GMS_OWN):
            self.tell()

    # Going on

    def give_faces(self, faces: Sequence[int] = (), seat: Seat | None = None) -> None:
        """For the die that the GM is asked for, or that of `seat`. With no faces, the program rolls it."""
        seat = seat or self.awaited_seat
        assert seat
        roll = self.open[seat]
        assert roll.need
        self.go_on(seat, roll if faces else roll.with_throws(roll.need.answered()), faces)

    def go_on(self, seat: Seat, roll: OpenRoll, faces: Sequence[int] = ()) -> None:
        """Land one of the GM's rolls, or keep it open at the next die that it lacks."""
        table = set(self.table_rolls())
        if roll.need and not self.is_a_players(roll.need):
            # Who rolls may have been switched meanwhile, and a die that was asked for stays the table's.
            table.add(roll.need.label.roller)
        with self.unchanged_if_refused():
            self.open.pop(seat, None)
            if waiting := self.try_to_land(roll, faces, table):
                self._keep_gms(seat, waiting)

    def switch(self, seat: Seat, switches: Switches) -> None:
        """The GM makes one of their own open rolls easy or hard."""
        roll = self.open[seat]
        command = switched(self.session.campaign, roll.command, switches)
        roll = replace(roll, switches=switches, command=command)
        if roll.need:
            self.go_on(seat, roll)
        else:
            self.keep(seat, roll)

    def try_to_land(
        self, roll: OpenRoll, faces: Sequence[int], table: Collection[Roller], by: str | None = None
    ) -> OpenRoll | None:
        """None if it became a step. Otherwise it is returned as far as it got, with the die that it needs."""
        # One player's roll never waits for another player.
        players = () if by else self.players()
        dice = Dice(faces, table, as_spoken=True, known=roll.throws, shown=roll.shown, players=players)
        try:
            if roll.corrects is None:
                self.apply(roll.command, dice, by, roll.typists)
            else:
                self.session.correct(roll.corrects, roll.command, dice)
        except DieNeeded as need:
            throws, shown = (*dice.throws, *dice.unused), {**roll.shown, **dice.judged}
            return replace(roll, throws=throws, shown=shown, need=need.with_traceback(None))
        return None

    def _keep_gms(self, seat: Seat, roll: OpenRoll) -> None:
        """One that has come to the heroes' saves is the roll call, if there is no other."""
        is_at_the_saves = roll.need and roll.need.purpose == "save" and roll.corrects is None
        if is_at_the_saves and isinstance(roll.command, UsePower) and ROLL_CALL not in self.open:
            self.keep(ROLL_CALL, replace(roll, need=None, has_gms_faces=bool(roll.throws)))
        else:
            self.keep(seat, roll)

    def keep(self, seat: Seat, roll: OpenRoll) -> None:
        self.open[seat] = roll
        self.tell()

    def tell(self) -> None:
        for listener in self.on_change:
            listener()

    @contextmanager
    def unchanged_if_refused(self) -> Iterator[None]:
        rolls, switches = dict(self.open), self.switches
        try:
            yield
        except Refusal:
            self.open, self.switches = rolls, switches
            raise

    # Ending

    def require_no_half_roll(self) -> None:
        """Before another roll of the GM's."""
        self._require_untouched(self.awaited_seat)

    def require_no_answers_waiting(self) -> None:
        """Before the turn passes, or another roll call begins."""
        self._require_untouched(GMS_OWN)
        self._require_untouched(ROLL_CALL)

    def require_nothing_half_done(self) -> None:
        """Before the party leaves the scene, and with it everyone's targets."""
        for seat in self.open:
            self._require_untouched(seat)

    def _require_untouched(self, seat: Seat | None) -> None:
        roll = self.open.get(seat) if seat else None
        if roll is None or not roll.is_half_done:
            return
        if roll.need is None:
            raise Refusal("half_called")
        if seat and (player := self.session.campaign.find_hero(seat.hero_id)):
            raise Refusal("half_typed", name=player.name, seat=seat)
        raise Refusal("half_rolled", sides=roll.need.sides, seat=seat)

    def drop_if_untouched(self, seat: Seat) -> bool:
        """It gives way to something else, and hands back the switches that it took."""
        roll = self.open.get(seat)
        if roll is None or roll.is_half_done:
            return False
        del self.open[seat]
        if self.switches == NO_SWITCHES:
            self.switches = roll.switches
        return True

    def cancel(self, seat: Seat | None) -> None:
        if seat and self.open.pop(seat, None):
            self.tell()

    # Following the game

    def _fit_to_the_campaign(self, entry: Entry) -> None:
        """A target that is gone drops out of each roll. A new turn ends the rolls that have not begun."""
        campaign = self.session.campaign
        if self.session.has_gm_moved_on(entry):
            self.open = {seat: roll for seat, roll in self.open.items() if roll.is_half_done}
            self.switches = NO_SWITCHES
        for seat, roll in list(self.open.items()):
            refusal = refusal_of(campaign, roll.command) if roll.corrects is None else None
            if refusal and (rest := what_still_works(campaign, roll.command)):
                self.open[seat] = replace(roll, command=rest)
            elif refusal:
                self._lose(seat, refusal)
        if ROLL_CALL in self.open:
            self._leave_the_benched_out_of_the_call()

    def _leave_the_benched_out_of_the_call(self) -> None:
        campaign, roll = self.session.campaign, self.open[ROLL_CALL]
        assert isinstance(roll.command, UsePower)
        benched = {hero.id for hero in campaign.heroes if hero.benched}.intersection(roll.command.aims)
        if benched:
            roll = self.open[ROLL_CALL] = replace(
                roll, command=roll.command.only_at(set(roll.command.aims) - benched)
            )
        if roll_call(campaign, roll.command) is None:
            self._lose(ROLL_CALL, Refusal("wrong_targets"))

    def _go_on_after_a_change(self) -> None:
        """The GM may now be asked for another die, or for none."""
        for seat in (GMS_OWN, ROLL_CALL):
            roll = self.open.get(seat)
            if roll and roll.need:
                try:
                    self.go_on(seat, roll)
                except Refusal as refusal:
                    self._lose(seat, refusal)
                    self.tell()
        while self._lost:
            lost = self._lost.pop(0)
            for listener in self.on_lost:
                listener(*lost)

    def _lose(self, seat: Seat, refusal: Refusal) -> None:
        roll = self.open.pop(seat)
        if roll.is_half_done:
            self._lost.append((seat, roll, refusal.with_traceback(None)))
