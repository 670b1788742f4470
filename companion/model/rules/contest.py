"""The odds of a hero's check and of a foe's attack, as the campaign stands now."""

from companion.model.basics.odds import Cause, Contest, Odds
from companion.model.basics.values import Stat
from companion.model.state.campaign import Campaign, Options
from companion.model.state.combatant import Combatant
from companion.model.state.hero import Hero
from companion.model.state.scene import Target


def check_contest(options: Options, bonus: int, difficulty: int) -> Contest:
    return Contest(bonus, difficulty, options.tie_succeeds, options.twenty_always_succeeds)


def attack_contest(options: Options, bonus: int, defense: int) -> Contest:
    return Contest(bonus, defense, options.foe_tie_hits, options.twenty_always_succeeds, options.foes_crit)


def _causes(roller: Combatant, stat: Stat | None, attacked: Combatant | None) -> tuple[Cause, ...]:
    causes = []
    for one in roller.conditions:
        if one.checks and one.stat in (None, stat):
            causes.append(Cause(roller.id, one.id, one.name, one.checks, one.once))
    if attacked:
        for one in attacked.conditions:
            if one.attacked:
                causes.append(Cause(attacked.id, one.id, one.name, one.attacked, one.once))
    return tuple(causes)


def check_odds(
    campaign: Campaign,
    hero: Hero,
    stat: Stat,
    easy: bool = False,
    hard: bool = False,
    at: Combatant | None = None,
) -> Odds:
    """A hero's check or save. One of the hero's own side is not attacked, so their conditions don't count."""
    attacked = at if at and at.side != hero.side else None
    contest = check_contest(campaign.options, hero.stat(stat), campaign.scene.difficulty)
    return Odds(contest, _causes(hero, stat, attacked), easy, hard)


def attack_odds(campaign: Campaign, foe: Target, hero: Hero, easy: bool = False, hard: bool = False) -> Odds:
    contest = attack_contest(campaign.options, foe.attack, hero.defense)
    return Odds(contest, _causes(foe, None, hero), easy, hard)
