"""Time that runs by itself at a table: an attack starts the rounds, and they pass and stop as play goes.

A script has no clock, and passes its turns by hand.
"""

from contextlib import suppress

from companion.model.basics.dice import Dice, DieNeeded
from companion.model.log.entry import Entry
from companion.model.log.table_events import SceneEntered
from companion.model.questions.passing_time import (
    has_anything_to_count,
    is_an_attack,
    is_heroes_turn_over,
    next_hero,
)
from companion.model.rules.play import Command, resolve
from companion.session.aim import NOTHING
from companion.session.automatic import AutomaticStart, AutomaticStop, AutomaticTurn
from companion.session.dice_table import DiceTable
from companion.session.step import Correction, Step


def _goes_with_the_step_after(step: Step | None) -> bool:
    return step is not None and isinstance(step.command, AutomaticStart)


class RoundClock:
    """Its owner calls `catch_up` once the input that made a change has been dealt with."""

    def __init__(self, table: DiceTable) -> None:
        self._table, self._session, self._rolls = table, table.session, table.rolls
        self._is_behind = False
        # Rounds that the GM started with nothing to count, as for a chase, are not stopped.
        self._has_counted = bool(self._session.campaign.round) and self._is_counting()
        self._rolls.apply = self._apply
        self._session.on_entry.append(self._follow)

    def _is_counting(self) -> bool:
        """A timer that has run out counts until its effect is played."""
        return has_anything_to_count(self._session.campaign) or bool(self._table.foes.moves)

    def _follow(self, entry: Entry) -> None:
        is_undo_or_redo = not self._session.is_latest_a_new_step
        self._is_behind = not is_undo_or_redo
        if self._session.campaign.round is None:
            self._has_counted = False
        elif is_undo_or_redo or entry.has(SceneEntered) or not self._has_counted:
            self._has_counted = self._is_counting()

    def _apply(self, command: Command, dice: Dice, by: str | None, typed: tuple[str, ...]) -> Entry:
        """Round 1 comes before the attack that starts it, so that the attack is an action in it."""
        campaign = self._session.campaign
        if campaign.round is None and is_an_attack(campaign, command):
            # Tried first, so that nothing starts for an attack that is refused or still lacks a die.
            self._session.last_tried = command
            after = resolve(campaign, command, dice).campaign
            dice = Dice(dice.spare, known=[*dice.throws, *dice.unused], shown=dice.shown)
            if has_anything_to_count(after):
                # A round that would open with the table's roll for life is left to the GM's button.
                with suppress(DieNeeded):
                    self._session.apply(AutomaticStart(), Dice(table=self._rolls.table_rolls()))
        return self._session.apply(command, dice, by, typed)

    def catch_up(self) -> None:
        """Pass the turns that are over. It waits while the GM picks or rolls. Raises Refusal."""
        player = self._table.foes_player
        while self._is_behind and not self._rolls.is_gm_rolling and self._table.picks.aim == NOTHING:
            self._is_behind = False
            if player.is_playing:
                player.go_on()
            elif command := self._due():
                self._rolls.run(command)

    def _due(self) -> Command | None:
        campaign, foes = self._session.campaign, self._table.foes
        if campaign.round is None:
            return None
        if self._has_counted and not self._is_counting():
            return AutomaticStop()
        if foes.is_now:
            return None if foes.line.rows else AutomaticTurn()
        waits_for_an_ally = next_hero(campaign) is None and foes.allies_yet_to_act
        return AutomaticTurn() if is_heroes_turn_over(campaign) and not waits_for_an_ally else None

    # Undo takes a step together with the turns that it brought about, and the foes' turn as a whole.

    def _goes_with_the_step_before(self, step: Step | None) -> bool:
        """A turn that threw a die, such as a roll for life, is undone by itself.

        A correction goes with its roll if only steps that go with that roll lie between the two.
        """
        if step and isinstance(step.command, AutomaticTurn | AutomaticStop):
            return not step.faces
        if step and isinstance(step.command, Correction):
            return all(map(self._goes_with_the_step_before, step.replayed[1:]))
        return step is not None and step.entry.number in self._table.foes_player.later_rows

    @property
    def to_undo(self) -> Entry | None:
        game = self._session.game
        if not self._goes_with_the_step_before(game.last_step):
            return game.to_undo
        causes = (step.entry for step in game.steps_back() if not self._goes_with_the_step_before(step))
        return next(causes, game.to_undo)

    def undo(self) -> None:
        session, game = self._session, self._session.game
        while self._goes_with_the_step_before(game.last_step):
            session.undo()
        session.undo()
        if _goes_with_the_step_after(game.last_step):
            session.undo()

    def redo(self) -> None:
        session, game = self._session, self._session.game
        if _goes_with_the_step_after(game.next_step):
            session.redo()
        session.redo()
        while self._goes_with_the_step_before(game.next_step):
            session.redo()
