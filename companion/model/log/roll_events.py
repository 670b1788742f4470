"""Events of rolls, wounds, healing and conditions."""

from typing import Literal, Self

from companion.model.log.event import Event, HasName, Preparation
from companion.model.state.combatant import Combatant


class Effect(Event):
    """Something done at a `target`. With an `amount`, it changed what the target has left.

    Damage comes from `rolls`, each [sides, face], or from the dice `damage` and a `crit`; healing comes from
    the dice `expression`. Where the GM set the `amount`, `rolled` is what it would have been.
    """

    target: HasName | None = None
    target_kind: str | None = None
    amount: int | None = None
    before: int | None = None
    after: int | None = None
    rolls: list[list[int]] | None = None
    damage: str | None = None
    crit: int | None = None
    halved: bool | None = None
    expression: str | None = None
    arithmetic: str | None = None
    rolled: int | None = None

    @property
    def heals(self) -> bool:
        return self.expression is not None

    def at(self, who: Combatant) -> Self:
        return self.but(target=who, target_kind=who.logged_kind)


class Damaged(Effect):
    """`cause` is the condition that did it."""

    code = "damage"
    cause: str | None = None


class Healed(Effect):
    code = "heal"
    cause: str | None = None

    @property
    def heals(self) -> bool:
        return True


class Finished(Event):
    code = "finished"
    log_only = ("boss",)
    target: HasName
    target_kind: str
    boss: bool | None = None


class Fell(Event):
    code = "dying"
    hero: HasName
    turns: int


class AllyDown(Event):
    code = "ally_down"
    target: HasName


class Woke(Event):
    code = "awake"
    hero: HasName


class RolledForLife(Event):
    code = "life_roll"
    hero: HasName
    face: int
    state: str
    turns: int | None = None


class Revived(Event):
    code = "revived"
    hero: HasName


class Rested(Event):
    code = "rest"
    length: str


class RestSkipped(Event):
    code = "rest_skipped"
    hero: HasName
    state: str


class D20(Effect):
    """`decided_by` is set where a ruling, not the sum, decided it. `causes` are the conditions that counted.

    A save that the table settled has no `face`, and players are not told a foe's `total`.
    """

    success: bool
    face: int | None = None
    bonus: int = 0
    shift: int = 0
    total: int | None = None
    against: int | None = None
    decided_by: Literal["twenty", "tie"] | None = None
    causes: list[str] | None = None


class HerosD20(D20):
    hero: HasName
    stat: str


class Checked(HerosD20):
    code = "check"
    item: HasName | None = None


class Saved(HerosD20):
    code = "save"


class Attacked(D20):
    """`foe` is the attacker, who may be an ally too."""

    code = "foe_attack"
    log_only = ("by_ally", "at_unseen")
    foe: HasName
    by_ally: bool | None = None
    at_unseen: bool | None = None


class PatchedUp(HerosD20):
    code = "patch_up"

    @property
    def heals(self) -> bool:
        return True


class Stabilized(HerosD20):
    code = "stabilize"


class CoinAwarded(Event):
    code = "coin_awarded"
    hero: HasName


class CoinGiven(Event):
    code = "coin_given"
    hero: HasName
    to: HasName


class CoinSpent(Effect):
    code = "coin_spent"
    hero: HasName


class ItemUsed(Effect):
    code = "item_used"
    hero: HasName
    item: HasName


class PowerUsed(Event):
    """Heads what follows, unless an item is used on one target. `source` names a foe, a task or a timer."""

    code = "power_used"
    count: int
    name: str | None = None
    hero: HasName | None = None
    source: str | None = None


class Volleyed(Event):
    code = "volley"
    log_only = ("with_allies",)
    count: int
    with_allies: bool | None = None


class Helped(Event):
    code = "help"
    hero: HasName
    target: HasName


class ConditionAdded(Preparation):
    code = "condition_added"
    target: HasName
    name: str
    rounds: int | None = None


class ConditionEnded(Preparation):
    code = "condition_ended"
    target: HasName
    name: str
