"""When rounds begin, when a turn is over, and whether they still count anything."""

from collections.abc import Sequence

from companion.model.basics.values import GM
from companion.model.questions.foes_turn import MadeMove
from companion.model.rules.play import Command
from companion.model.rules.use_commands import Volley, use_of
from companion.model.state.campaign import Campaign
from companion.model.state.combatant import Combatant
from companion.model.state.hero import Hero
from companion.model.state.scene import Target


def is_an_attack(campaign: Campaign, command: Command) -> bool:
    """By one of the party on a foe, or by a foe on one of the party."""
    if isinstance(command, Volley):
        return True
    use = use_of(campaign, command)
    if use is None or use.power.is_help or use.power.is_only_words:
        return False
    sides = {target.side for target in use.targets}
    if use.is_by_the_party:
        return "foes" in sides
    return use.foe is not None and "party" in sides


def has_anything_to_count(campaign: Campaign) -> bool:
    """A foe who stands, a running timer, a dying hero, or a condition that ticks or runs out."""
    scene = campaign.scene
    if any(target.is_a_threat for target in scene.standing) or any(timer.left for timer in scene.timers):
        return True
    if any(hero.state == "dying" for hero in campaign.living):
        return True
    bearers: list[Combatant] = [*campaign.party, *scene.standing]
    conditions = [one for bearer in bearers if bearer.remaining for one in bearer.conditions]
    return any(one.rounds or one.damage or one.heal for one in conditions)


def _is_yet_to_act(hero: Hero) -> bool:
    return hero.state == "up" and not (hero.actions or hero.is_stunned)


def allies_yet_to_act(campaign: Campaign, done: Sequence[MadeMove]) -> list[Target]:
    """In the heroes' half of a fight. `done` are this round's moves."""
    scene, movers = campaign.scene, {made.source for made in done}
    if scene.round is None or scene.round.turn == GM or not any(one.is_a_threat for one in scene.standing):
        return []
    return [ally for ally in scene.allies if ally.attacks_in_a_turn and ally.id not in movers]


def is_heroes_turn_over(campaign: Campaign) -> bool:
    """Whoever has the turn has acted, or can't.

    A party of whom nobody could act at all keeps the turn, or rounds would run on to their deaths.
    """
    current, heroes = campaign.round, campaign.living
    if current is None or current.turn == GM:
        return False
    if not any(hero.actions or _is_yet_to_act(hero) for hero in heroes):
        return False
    return not any(_is_yet_to_act(hero) for hero in heroes if current.turn in (None, hero.id))


def next_hero(campaign: Campaign) -> Hero | None:
    """In seating order, whose turn comes after this hero's. None if it is the GM's."""
    current = campaign.round
    if current is None or current.turn in (None, GM):
        return None
    return next((hero for hero in campaign.living if hero.id not in current.passed), None)
