"""The odds of a hero's check and of a foe's or an ally's attack, as the campaign stands now."""

from companion.model.basics.odds import Cause, Contest, Odds
from companion.model.basics.values import Stat
from companion.model.state.campaign import Campaign, Options
from companion.model.state.combatant import Combatant
from companion.model.state.hero import BASE_DEFENSE, Hero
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


def save_odds(campaign: Campaign, who: Combatant, stat: Stat, easy: bool, hard: bool) -> Odds:
    """An ally has no stats, and saves at +0."""
    if hero := campaign.find_hero(who.id):
        return check_odds(campaign, hero, stat, easy, hard)
    contest = check_contest(campaign.options, 0, campaign.scene.difficulty)
    return Odds(contest, _causes(who, None, None), easy, hard)


def attack_odds(
    campaign: Campaign, attacker: Target, at: Combatant, easy: bool = False, hard: bool = False
) -> Odds:
    """The target decides the contest: one of the party has a defense, and the rest have the difficulty."""
    if at.side == "party":
        defense = at.defense if isinstance(at, Hero) else BASE_DEFENSE
        contest = attack_contest(campaign.options, attacker.attack, defense)
    else:
        contest = check_contest(campaign.options, attacker.attack, campaign.scene.difficulty)
    return Odds(contest, _causes(attacker, None, at), easy, hard)
