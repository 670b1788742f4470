"""What has been picked for the next roll, and what the model offers for it."""

from typing import NamedTuple

from companion.model.basics.values import DamageDie, Stat
from companion.model.questions.odds import NO_SWITCHES, Switches
from companion.model.questions.offer import Offers
from companion.model.questions.offers import is_at_hand, offers
from companion.model.rules.checks import PatchUp, Stabilize
from companion.model.rules.play import Command
from companion.model.rules.use_commands import Check, UseCommand, use_of
from companion.model.state.campaign import Campaign
from companion.model.state.power import Power


class Aim(NamedTuple):
    """By id. A `hero` has a stat or an item; `defender` is whom a foe or an ally, the `target`, will attack.

    A power that is not a hero's is the one at `which` of its `source`, or else the GM's own. `chosen` are
    the targets of a power that is not a hero's, or that takes several.
    """

    hero: str | None = None
    stat: Stat | None = None
    item: str | None = None
    die: DamageDie | None = None
    target: str | None = None
    defender: str | None = None
    source: str | None = None
    which: int = 0
    power: Power | None = None
    chosen: tuple[str, ...] = ()

    @property
    def is_armed(self) -> bool:
        """Something is picked that waits for a target."""
        return bool(self.hero or self.source or self.power)

    @property
    def targets(self) -> tuple[str, ...]:
        return self.chosen or ((self.target,) if self.target else ())


NOTHING = Aim()


def aim_of(campaign: Campaign, command: Command | None) -> Aim:
    """The picks that a command stands for."""
    match command:
        case Stabilize():
            return Aim(command.hero, command.stat, target=command.target)
        case PatchUp():
            return Aim(command.hero, "con")
    use = use_of(campaign, command)
    if use is None:
        return NOTHING
    targets = tuple(target.id for target in use.targets)
    if use.hero:
        aim = Aim(
            use.hero.id, use.stat, item=use.item.item.id if use.item else None, die=vars(command).get("die")
        )
        if use.power.at in ("several", "all"):
            return aim._replace(chosen=targets)
        return aim._replace(target=targets[0] if targets else None)
    if use.user is None:
        return Aim(power=use.power, chosen=targets)
    if use.power_number is None:
        return Aim(target=use.user.id, defender=targets[0])
    return Aim(source=use.user.id, which=use.power_number, chosen=targets)


def offers_for(campaign: Campaign, aim: Aim, switches: Switches) -> Offers:
    """A foe or an ally that is picked alone offers its attacks."""
    scene, hero = campaign.scene, campaign.find_hero(aim.hero)
    if hero and (place := campaign.find_item(aim.item) if aim.item else None):
        return offers(campaign, hero, place.item, switches)
    if hero and aim.stat and aim.stat != "armor":
        return offers(campaign, hero, aim.stat, switches)
    if aim.power:
        return offers(campaign, None, aim.power, switches)
    if aim.source:
        return offers(campaign, scene.find_target_or_timer(aim.source), aim.which, switches)
    return offers(campaign, scene.find_target(aim.target), None, switches)


def command_for(aim: Aim, found: Offers) -> Command | None:
    """With no target, help is for the hero who gives it. The GM may have chosen another stat or die."""
    if not aim.is_armed:
        return found.command([aim.defender]) if aim.defender else None
    command = found.command(aim.targets)
    if command is None and not aim.targets:
        command = found.command([aim.hero or aim.source or ""])
    if not (aim.hero and aim.stat and isinstance(command, UseCommand)):
        return command
    if aim.item is None:
        return Check(hero=aim.hero, stat=aim.stat, target=aim.target, die=aim.die)
    return command.with_stat(aim.stat)


def stands(campaign: Campaign, aim: Aim) -> bool:
    """Its hero, item, source and targets are all still there."""
    scene = campaign.scene
    place = campaign.find_item(aim.item) if aim.item else None
    if aim.item and not (place and place.owner and place.owner.id == aim.hero and is_at_hand(place)):
        return False
    if aim.source and offers_for(campaign, aim, NO_SWITCHES).power is None:
        return False
    in_sight = {*(hero.id for hero in campaign.playing), *(one.id for one in scene.targets if not one.hidden)}
    return all(one in in_sight or one == aim.source for one in (aim.hero, aim.defender, *aim.targets) if one)
