"""An offer: one thing that someone can do now, as the command that does it."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from companion.model.basics.odds import Odds
from companion.model.basics.refusal import Refusal
from companion.model.rules.play import Command
from companion.model.state.combatant import Combatant
from companion.model.state.item import Item
from companion.model.state.power import Power, Reach

Verb = Literal[
    "check", "use", "attack", "patch_up", "stabilize", "help", "life_roll", "act", "run", "revive",
    "rest", "award_coin", "give_coin", "spend_coin", "equip", "pack", "absorb", "stash", "give", "merge",
    "mark_off",
]  # fmt: skip


class Offer(NamedTuple):
    """One that is not `usual` is legal, but at the wrong side or moment, and is not put forward.

    `gm_only` says why the hero's player may not do it from a phone. `obstacle` says why one that a player
    would look for is not put forward, as for lack of room.
    """

    verb: Verb
    command: Command
    target: Combatant | None = None
    odds: Odds | None = None
    item: Item | None = None
    usual: bool = True
    gm_only: Refusal | None = None
    obstacle: Refusal | None = None

    @property
    def target_id(self) -> str | None:
        return self.target.id if self.target else None


class Offers(NamedTuple):
    """`reach` is how many targets to ask for, and `actions` what a use costs in rounds.

    While something is in the way, `barred` says what, and nothing is offered.
    """

    options: tuple[Offer, ...] = ()
    power: Power | None = None
    reach: Reach = "one"
    actions: int = 1
    barred: Refusal | None = None

    @property
    def legal(self) -> tuple[Offer, ...]:
        return () if self.barred else self.options

    @property
    def usual(self) -> list[Offer]:
        return [offer for offer in self.legal if offer.usual]

    @property
    def targets(self) -> list[Combatant]:
        return [offer.target for offer in self.legal if offer.usual and offer.target]

    @property
    def takes_several(self) -> bool:
        return self.reach in ("several", "all")

    def to(self, verb: Verb) -> list[Offer]:
        return [offer for offer in self.legal if offer.verb == verb]

    def at(self, target_id: str | None) -> Offer | None:
        """Even while barred: sent all the same, its command brings the refusal with its ways out."""
        for offer in self.options:
            if offer.target_id == target_id:
                return offer
        return None

    def command(self, target_ids: Sequence[str]) -> Command | None:
        """At these targets together, in the order of the table. None if that is not offered."""
        if len(target_ids) < 2:
            offer = self.at(target_ids[0] if target_ids else None)
            return offer.command if offer else None
        chosen = [offer for offer in self.options if offer.target_id in target_ids]
        if len(chosen) != len(target_ids) or not self.takes_several:
            return None
        return chosen[0].command.but(targets=tuple(offer.target_id for offer in chosen))

    def thrown_at(self, target_id: str) -> Command | None:
        """What pointing at one target does: a power for all catches the others too."""
        usual = [target.id for target in self.targets]
        if self.reach == "all" and usual and self.at(target_id):
            return self.command(usual)
        return self.command([target_id])
