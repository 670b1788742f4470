"""The d20 and the damage that a command would roll."""

from contextlib import suppress
from typing import NamedTuple

from companion.model.basics.odds import Odds
from companion.model.basics.refusal import Refusal
from companion.model.basics.values import CheckStat
from companion.model.rules.d20 import D20Command
from companion.model.rules.play import Command
from companion.model.rules.use_commands import UseCommand, use_of
from companion.model.state.campaign import Campaign


class Switches(NamedTuple):
    """The GM's easy and hard for the next roll. An `easy` of None leaves it to the rules."""

    easy: bool | None = None
    hard: bool = False


NO_SWITCHES = Switches()


def is_easy(campaign: Campaign, switches: Switches, *target_ids: str | None) -> bool:
    """C7: after a hero fails at a task, the next try at it is offered as easy."""
    if switches.easy is not None:
        return switches.easy
    tasks = list(map(campaign.scene.find_target, target_ids))
    return bool(tasks) and all(task and task.tried for task in tasks)


def switched(campaign: Campaign, command: Command, switches: Switches) -> Command:
    """The command, as easy or as hard as it is now."""
    if not isinstance(command, D20Command):
        return command
    easy = is_easy(campaign, switches, *command.aims)
    if (easy, switches.hard) == (command.easy, command.hard):
        return command
    return command.but(easy=easy, hard=switches.hard)


def odds_of(campaign: Campaign, command: Command | None) -> Odds | None:
    """Of its first d20, at its first target. None if it rolls none, or names someone who is gone."""
    if isinstance(command, D20Command | UseCommand):
        with suppress(Refusal):
            return command.odds(campaign)
    return None


def has_a_check(campaign: Campaign, command: Command) -> bool:
    """A hero rolls a d20 for it."""
    use = use_of(campaign, command)
    return use.stat is not None if use else isinstance(command, D20Command)


def damage_of(campaign: Campaign, command: Command) -> str | None:
    """The dice that a success deals."""
    use = use_of(campaign, command)
    return use.power.damage if use else None


class RollCall(NamedTuple):
    """A save that heroes are asked for, by their ids. One who is unconscious has no odds, and fails.

    `faces` are the answers so far, and `marked` those of whom the GM has said that they failed. One that
    `is_closed` takes no more answers, and waits for a die such as its damage.
    """

    stat: CheckStat
    odds: dict[str, Odds | None]
    faces: dict[str, int]
    marked: frozenset[str] = frozenset()
    is_closed: bool = False

    @property
    def waiting(self) -> list[str]:
        """Those who have yet to roll, from left to right."""
        if self.is_closed:
            return []
        settled = self.faces.keys() | self.marked
        return [hero_id for hero_id, odds in self.odds.items() if odds and hero_id not in settled]


def roll_call(campaign: Campaign, command: Command | None) -> RollCall | None:
    """As it would begin, with no answers."""
    use = use_of(campaign, command)
    if use is None or use.power.save is None:
        return None
    odds = {one.id: use.save_odds(campaign, one) for one in use.targets if one.side == "party"}
    return RollCall(use.power.save, odds, {}) if odds else None
