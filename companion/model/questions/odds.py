"""The d20 and the damage that a command would roll."""

from typing import NamedTuple

from companion.model.basics.values import CheckStat
from companion.model.rules.checks import Check, PatchUp, Stabilize, damage_die
from companion.model.rules.contest import Odds, attack_odds, check_odds
from companion.model.rules.d20 import Shifted
from companion.model.rules.foes import FoeAttack
from companion.model.rules.play import Command
from companion.model.rules.powers import UsePower
from companion.model.state.campaign import Campaign, Whereabouts
from companion.model.state.hero import Hero
from companion.model.state.power import Power
from companion.model.state.scene import Target


class Switches(NamedTuple):
    """The GM's easy and hard for the next roll. An `easy` of None leaves it to the rules."""

    easy: bool | None = None
    hard: bool = False


NO_SWITCHES = Switches()


def targets_of(command: Command) -> tuple[str, ...]:
    match command:
        case UsePower():
            return command.targets
        case FoeAttack():
            return (command.hero,)
        case Check(target=str(target)) | Stabilize(target=target):
            return (target,)
    return ()


def is_easy(campaign: Campaign, switches: Switches, *target_ids: str | None) -> bool:
    """C7: after a hero fails at a task, the next try at it is offered as easy."""
    if switches.easy is not None:
        return switches.easy
    tasks = list(map(campaign.scene.find_target, target_ids))
    return bool(tasks) and all(task and task.tried for task in tasks)


def switched(campaign: Campaign, command: Command, switches: Switches) -> Command:
    """The command, as easy or as hard as it is now."""
    if not isinstance(command, Shifted):
        return command
    easy = is_easy(campaign, switches, *targets_of(command))
    if (easy, switches.hard) == (command.easy, command.hard):
        return command
    return command.but(easy=easy, hard=switches.hard)


def _power_odds(campaign: Campaign, use: UsePower, at: Hero | Target | None) -> Odds | None:
    power, source = use.wielded(campaign)
    if isinstance(source, Whereabouts) and source.owner and (stat := use.stat or source.item.usual_stat):
        return check_odds(campaign, source.owner, stat, use.easy, use.hard, at)
    if isinstance(at, Hero) and power.save:
        return check_odds(campaign, at, power.save, use.easy, use.hard) if at.state == "up" else None
    if isinstance(at, Hero) and isinstance(source, Target) and source.kind == "foe":
        return attack_odds(campaign, source, at, use.easy, use.hard)
    return None


def odds_of(campaign: Campaign, command: Command) -> Odds | None:
    """Of its first d20, at its first target; None if it rolls none. Raises Refusal for an unknown id."""
    at = next(map(campaign.anyone, targets_of(command)), None)
    match command:
        case Check() | Stabilize():
            return check_odds(
                campaign, campaign.hero(command.hero), command.stat, command.easy, command.hard, at
            )
        case PatchUp():
            return check_odds(campaign, campaign.hero(command.hero), "con", command.easy, command.hard)
        case FoeAttack():
            foe, hero = campaign.target(command.foe), campaign.hero(command.hero)
            return attack_odds(campaign, foe, hero, command.easy, command.hard)
        case UsePower():
            return _power_odds(campaign, command, at)
    return None


def damage_of(campaign: Campaign, command: Command) -> str | None:
    """The dice that a success deals."""
    match command:
        case Check():
            item = campaign.locate(command.item).item if command.item else None
            if item and (item.power or item.is_healing_spell):
                return item.power.damage if item.power else None
            return f"d{damage_die(item, command.die)}"
        case FoeAttack():
            return campaign.target(command.foe).damage_dice
        case UsePower():
            return command.wielded(campaign).power.damage
    return None


class RollCall(NamedTuple):
    """A save that several heroes are about to roll. One who is unconscious has no odds, and fails."""

    stat: CheckStat
    power: Power
    odds: dict[str, Odds | None]


def roll_call(campaign: Campaign, command: Command | None) -> RollCall | None:
    if not isinstance(command, UsePower):
        return None
    power = command.wielded(campaign).power
    heroes = list(filter(None, map(campaign.find_hero, command.targets)))
    if not (power.save and heroes):
        return None
    odds = {
        hero.id: check_odds(campaign, hero, power.save, command.easy, command.hard)
        if hero.state == "up"
        else None
        for hero in heroes
    }
    return RollCall(power.save, power, odds)
