"""Rounds and turns."""

from companion.model.basics.refusal import Refusal
from companion.model.basics.values import GM, Id
from companion.model.rules.actions import require_conscious, reset_actions, use_actions
from companion.model.rules.conditions import count_round_down
from companion.model.rules.health import roll_for_life, rolls_for_life
from companion.model.rules.play import Command, Play
from companion.model.state.scene import Round


def _require_round(play: Play) -> Round:
    current = play.campaign.round
    if current is None:
        raise Refusal("not_in_rounds")
    return current


def _give_turn(play: Play, number: int, passed: tuple[str, ...]) -> None:
    """To the first hero whose turn has not come this round, else to the GM."""
    heroes = play.campaign.heroes
    gone = [hero.id for hero in heroes if hero.id in passed]
    for hero in heroes:
        if hero.id in passed:
            continue
        gone.append(hero.id)
        if hero.takes_turns:
            play.update_scene(round=Round(number=number, turn=hero.id, passed=tuple(gone)))
            play.emit("turn", hero=hero)
            if rolls_for_life(play.campaign, hero):
                roll_for_life(play, hero)
            return
    play.update_scene(round=Round(number=number, turn=GM, passed=tuple(gone)))
    play.emit("turn")


def _begin_round(play: Play, number: int) -> None:
    reset_actions(play)
    play.emit("round", number=number)
    if number > 1:
        count_round_down(play)
    _give_turn(play, number, ())


def pass_turn_of_absent(play: Play) -> None:
    """Move on if the hero whose turn it is has been removed or benched."""
    current = play.campaign.round
    if current and current.turn != GM:
        hero = play.campaign.find_hero(current.turn)
        if hero is None or hero.benched:
            _give_turn(play, current.number, current.passed)


class StartRounds(Command):
    do = "start_rounds"

    def apply(self, play: Play) -> None:
        if play.campaign.round:
            raise Refusal("in_rounds")
        _begin_round(play, 1)


class NextTurn(Command):
    do = "next_turn"

    def apply(self, play: Play) -> None:
        current = _require_round(play)
        if current.turn == GM:
            _begin_round(play, current.number + 1)
        else:
            _give_turn(play, current.number, current.passed)


class StopRounds(Command):
    do = "stop_rounds"

    def apply(self, play: Play) -> None:
        _require_round(play)
        reset_actions(play)
        play.update_scene(round=None)
        play.emit("rounds_stopped")


class Act(Command):
    """The GM's tick: the hero has used an action."""

    do = "act"
    hero: Id

    def apply(self, play: Play) -> None:
        hero = play.campaign.hero(self.hero)
        require_conscious(hero)
        _require_round(play)
        play.emit(self.do, hero=hero)
        use_actions(play, hero.id)


class Run(Act):
    do = "run"
