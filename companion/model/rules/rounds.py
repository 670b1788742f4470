"""Rounds and turns."""

from companion.model.basics.refusal import Refusal
from companion.model.basics.values import GM, Id
from companion.model.log.table_events import Acted, Ran, RoundBegan, RoundsStopped, TurnCame
from companion.model.rules.actions import require_conscious, reset_actions, use_actions
from companion.model.rules.conditions import count_conditions_down
from companion.model.rules.gms_amounts import Amounts, HasAmounts
from companion.model.rules.health import roll_for_life, rolls_for_life
from companion.model.rules.play import Command, Play
from companion.model.rules.timers import count_timers_down
from companion.model.state.hero import Hero
from companion.model.state.scene import Round


def _require_round(play: Play) -> Round:
    current = play.campaign.round
    if current is None:
        raise Refusal("not_in_rounds")
    return current


def _roll_for_life_once(play: Play, hero: Hero) -> None:
    """D8: a roll made by hand was this round's."""
    if rolls_for_life(play.campaign, hero) and hero.id not in _require_round(play).rolled:
        roll_for_life(play, hero)


def _give_turn(play: Play) -> None:
    """To the first hero whose turn has not come this round, else to the GM."""
    heroes, passed = play.campaign.heroes, _require_round(play).passed
    gone = [hero.id for hero in heroes if hero.id in passed]
    for hero in heroes:
        if hero.id in passed:
            continue
        gone.append(hero.id)
        if hero.takes_turns:
            play.update_round(turn=hero.id, passed=tuple(gone))
            play.emit(TurnCame(hero=hero))
            _roll_for_life_once(play, hero)
            return
    play.update_round(turn=GM, passed=tuple(gone))
    play.emit(TurnCame())


def _open_heroes_half(play: Play) -> None:
    play.update_round(turn=None, passed=())
    play.emit(TurnCame(party=True))


def _close_heroes_half(play: Play) -> None:
    for hero in play.campaign.playing:
        _roll_for_life_once(play, hero)
    play.update_round(turn=GM)
    play.emit(TurnCame())


def _begin_round(play: Play, number: int, amounts: Amounts = None) -> None:
    reset_actions(play)
    play.emit(RoundBegan(number=number))
    if number > 1:
        count_conditions_down(play, amounts)
        count_timers_down(play)
    play.update_scene(round=Round(number=number, turn=None))
    if play.campaign.options.free_order:
        play.emit(TurnCame(party=True))
    else:
        _give_turn(play)


def settle_turn(play: Play) -> None:
    """Move on if the hero whose turn it is has left, or if the order of play has been switched."""
    current = play.campaign.round
    if current is None or current.turn == GM:
        return
    if play.campaign.options.free_order:
        if current.turn:
            _open_heroes_half(play)
    elif (hero := play.campaign.find_hero(current.turn)) is None or hero.benched:
        _give_turn(play)


class StartRounds(Command):
    do = "start_rounds"

    def apply(self, play: Play) -> None:
        if play.campaign.round:
            raise Refusal("in_rounds")
        _begin_round(play, 1)


class NextTurn(HasAmounts):
    """Its `amounts` are for the conditions that tick if the round ends."""

    do = "next_turn"

    def apply(self, play: Play) -> None:
        current = _require_round(play)
        if current.turn == GM:
            _begin_round(play, current.number + 1, self.amounts)
        elif current.turn is None:
            _close_heroes_half(play)
        else:
            _give_turn(play)


class StopRounds(Command):
    do = "stop_rounds"

    def apply(self, play: Play) -> None:
        _require_round(play)
        reset_actions(play)
        play.update_scene(round=None)
        play.emit(RoundsStopped())


class Act(Command):
    """The GM's tick: the hero has used an action."""

    do = "act"
    hero: Id

    def apply(self, play: Play) -> None:
        hero = play.campaign.hero(self.hero)
        require_conscious(hero)
        _require_round(play)
        play.emit(Ran(hero=hero) if isinstance(self, Run) else Acted(hero=hero))
        use_actions(play, hero.id)


class Run(Act):
    do = "run"
