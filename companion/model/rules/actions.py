"""Who can act, and the count of a round's actions."""

from companion.model.basics.refusal import Refusal
from companion.model.log.table_events import ActedAgain, ActedOutOfTurn
from companion.model.rules.play import Play
from companion.model.state.hero import Hero


def require_conscious(hero: Hero) -> None:
    if hero.state != "up":
        raise Refusal("cannot_act", name=hero.name)


def use_actions(play: Play, hero_id: str, count: int = 1) -> None:
    """In rounds, count it. A second action, or one out of turn, is flagged and never blocked."""
    current = play.campaign.round
    if current is None:
        return
    hero = play.update_hero(hero_id, actions=play.campaign.hero(hero_id).actions + count)
    if hero.actions > 1:
        play.emit(ActedAgain(hero=hero, count=hero.actions))
    elif current.turn != hero.id and not play.campaign.options.free_order:
        play.emit(ActedOutOfTurn(hero=hero))


def reset_actions(play: Play) -> None:
    heroes = play.campaign.heroes
    if any(hero.actions for hero in heroes):
        play.update(
            heroes=tuple(play.changed(hero, {"actions": 0}) if hero.actions else hero for hero in heroes)
        )
