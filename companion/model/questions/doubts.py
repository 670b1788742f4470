"""What a player is asked about before it is done. T4: nothing here is ever blocked."""

from companion.model.basics.dice import Dice
from companion.model.basics.refusal import Refusal
from companion.model.rules.health import DeathRoll
from companion.model.rules.play import Command, resolve
from companion.model.rules.use_commands import use_of
from companion.model.state.campaign import Campaign
from companion.model.state.hero import Hero


class Doubt(Refusal):
    """The command was not carried out, and will be if the player insists."""


def _doubt_about_acting(campaign: Campaign, hero: Hero) -> Doubt | None:
    """Why an action of this hero's would be out of order now."""
    current = campaign.round
    if current is None:
        return None
    if stun := next((one for one in hero.conditions if one.stuns), None):
        return Doubt("acts_stunned", name=stun.name)
    if hero.actions:
        return Doubt("second_action")
    if current.turn != hero.id and not campaign.options.free_order:
        return Doubt("acts_out_of_turn")
    return None


def _heals_nobody(campaign: Campaign, command: Command) -> bool:
    use = use_of(campaign, command)
    if not (use and use.targets and use.power.heal) or use.power.condition or use.power.cures:
        return False
    return all(target.side == "party" and target.remaining == target.maximum for target in use.targets)


def require_no_doubt(campaign: Campaign, hero: Hero, command: Command) -> None:
    if doubt := _doubt_about_acting(campaign, hero):
        # Only the rules know what costs an action, so the command is tried.
        after = resolve(campaign, command, Dice()).campaign
        if after.hero(hero.id).actions > hero.actions:
            raise doubt
    if isinstance(command, DeathRoll) and hero.state == "dying" and campaign.round is None:
        raise Doubt("life_roll_out_of_rounds")
    if _heals_nobody(campaign, command):
        raise Doubt("nothing_to_heal")
