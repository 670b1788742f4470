"""Whom a command is aimed at, and the same command aimed at another."""

from companion.model.basics.refusal import Refusal, refusing_invalid
from companion.model.rules.foes import FoeAttack, Volley
from companion.model.rules.play import Command, refusal_of
from companion.model.rules.powers import UsePower
from companion.model.state.campaign import Campaign
from companion.model.state.hero import Hero
from companion.model.state.scene import Target


def aims_of(command: Command) -> tuple[str, ...]:
    match command:
        case Volley():
            return tuple(attack.hero for attack in command.attacks)
        case FoeAttack():
            return (command.hero,)
        case UsePower():
            return command.targets
    target = vars(command).get("target")
    return (target,) if isinstance(target, str) else ()


def aimed_at(command: Command, place: int, some_id: str) -> Command:
    """`place` is among `aims_of` it."""
    match command:
        case Volley():
            attacks = list(command.attacks)
            attacks[place] = attacks[place].but(hero=some_id)
            return command.but(attacks=tuple(attacks))
        case FoeAttack():
            return command.but(hero=some_id)
        case UsePower():
            swap = {command.targets[place]: some_id}
            lists = command.given("targets", "failed")
            return command.but(**{name: tuple(swap.get(one, one) for one in lists[name]) for name in lists})
    return command.but(target=some_id)


def other_aims(campaign: Campaign, command: Command, place: int) -> list[Hero | Target]:
    """Those in sight at whom it would have worked as well."""

    def works(some_id: str) -> bool:
        try:
            with refusing_invalid():
                return refusal_of(campaign, aimed_at(command, place, some_id)) is None
        except Refusal:
            return False

    everyone: list[Hero | Target] = [*campaign.scene.standing, *campaign.playing]
    return [one for one in everyone if works(one.id)]


def what_still_works(campaign: Campaign, command: Command) -> Command | None:
    """Of a volley or a power at several, without the attacks or the targets that are now refused."""
    if isinstance(command, Volley):
        attacks = tuple(attack for attack in command.attacks if not refusal_of(campaign, attack))
        return command.but(attacks=attacks) if attacks else None
    if not isinstance(command, UsePower):
        return None

    def at(targets: tuple[str, ...]) -> UsePower:
        failed = None if command.failed is None else tuple(one for one in command.failed if one in targets)
        return command.but(targets=targets, failed=failed)

    targets = tuple(one for one in command.targets if not refusal_of(campaign, at((one,))))
    return at(targets) if targets else None
