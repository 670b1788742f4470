"""The one way to act on someone: a check, an attack, a potion, a spell, a trap and a timer are all a use."""

from typing import NamedTuple

from companion.model.basics.dice import DieLabel, Purpose
from companion.model.basics.odds import Odds
from companion.model.basics.values import Stat
from companion.model.rules.contest import attack_odds, check_odds, save_odds
from companion.model.rules.gms_amounts import Amounts
from companion.model.state.campaign import Campaign, Whereabouts
from companion.model.state.combatant import Combatant
from companion.model.state.hero import Hero
from companion.model.state.power import Power
from companion.model.state.scene import Target, Timer


class Use(NamedTuple):
    """A power, who uses it and at whom. With no `user` it is the GM's own.

    A hero checks `stat` once, if there is one. A foe attacks each of the party, unless the power has a save
    or follows a hit. An ally rolls only for its plain attack.
    """

    power: Power
    targets: tuple[Combatant, ...]
    user: Hero | Target | Timer | None = None
    item: Whereabouts | None = None
    # Which of a foe's or a task's powers it is; None for a plain attack.
    power_number: int | None = None
    stat: Stat | None = None
    easy: bool = False
    hard: bool = False
    take_out: bool = False
    # The saves that the table settled: who failed, and who has a d20 all the same. With None, all roll.
    failed: tuple[str, ...] | None = None
    rolled: tuple[str, ...] = ()
    # How many times this foe has already attacked this hero in the same volley.
    repeat: int = 0
    amounts: Amounts = None
    # The fields below keep what the first release's commands did, and how they told of it.
    # A check at nobody costs no action and no charge.
    is_free: bool = False
    # A potion may restore a finished foe, and one that does nothing is logged with no kind of target.
    is_plain_potion: bool = False
    # The log opens with a line that names the power.
    has_heading: bool = False
    # The damage is this one die, and is logged as `rolls`.
    damage_die: int | None = None

    @property
    def hero(self) -> Hero | None:
        return self.user if isinstance(self.user, Hero) else None

    @property
    def foe(self) -> Target | None:
        return self.user if isinstance(self.user, Target) and self.user.side == "foes" else None

    @property
    def is_plain_attack(self) -> bool:
        return isinstance(self.user, Target) and self.power_number is None

    @property
    def is_by_the_party(self) -> bool:
        return isinstance(self.user, Combatant) and self.user.side == "party"

    @property
    def can_be_repeated(self) -> bool:
        """It spends nothing and springs nothing, so one Enter too many costs only a roll."""
        if self.item:
            return not self.item.item.is_spent_by_use
        return self.hero is not None or self.is_plain_attack

    def label(self, purpose: Purpose, target_id: str = "") -> DieLabel:
        """For one of the user's dice. Without `target_id` it is thrown once for all the targets."""
        if hero := self.hero:
            return DieLabel(purpose, "heroes", hero.id, target_id, self.repeat)
        if self.is_plain_attack:
            target_id = self.targets[0].id
        owner = self.user.id if self.user else ""
        return DieLabel(purpose, "heroes" if self.is_by_the_party else "foes", owner, target_id, self.repeat)

    def check_odds(self, campaign: Campaign, at: Combatant | None) -> Odds | None:
        if self.hero is None or self.stat is None:
            return None
        return check_odds(campaign, self.hero, self.stat, self.easy, self.hard, at)

    def save_odds(self, campaign: Campaign, at: Combatant) -> Odds | None:
        """None too for the unconscious, who fail with no roll."""
        if self.power.save is None or at.side != "party" or not at.remaining:
            return None
        return save_odds(campaign, at, self.power.save, self.easy, self.hard)

    def attack_odds(self, campaign: Campaign, at: Combatant) -> Odds | None:
        if not isinstance(self.user, Target):
            return None
        is_a_foes_power = self.foe and at.side == "party" and not (self.power.save or self.power.on_hit)
        if not (self.is_plain_attack or is_a_foes_power):
            return None
        return attack_odds(
            campaign, campaign.target(self.user.id), campaign.anyone(at.id), self.easy, self.hard
        )

    def first_odds(self, campaign: Campaign) -> Odds | None:
        """Of its first d20, at its first target."""
        if not self.targets:
            return self.check_odds(campaign, None)
        at = self.targets[0]
        return self.check_odds(campaign, at) or self.save_odds(campaign, at) or self.attack_odds(campaign, at)


def save_label(hero_id: str) -> DieLabel:
    return DieLabel("save", "heroes", hero_id)
