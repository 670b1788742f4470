"""Giving and ending conditions, helping an ally, and what conditions do as a round ends."""

from typing import ClassVar

from companion.model.basics.amounts import roll_amount, roll_count
from companion.model.basics.dice import DieLabel
from companion.model.basics.refusal import Refusal
from companion.model.basics.values import Id
from companion.model.log.roll_events import Damaged, Healed, Helped
from companion.model.rules.actions import require_conscious, use_actions
from companion.model.rules.giving_conditions import end_conditions, give_condition
from companion.model.rules.gms_amounts import Amounts
from companion.model.rules.health import heal, hurt
from companion.model.rules.play import Command, Play, replaced
from companion.model.state.combatant import Combatant
from companion.model.state.condition import HELPED, Condition, ConditionSpec


def _tick(play: Play, bearer_id: str, condition: Condition, amounts: Amounts) -> None:
    who, dice = play.campaign.anyone(bearer_id), condition.damage or condition.heal
    # Nothing is rolled for the fallen: poison does not undo a rescue.
    if not (dice and who.remaining):
        return
    total, arithmetic = roll_amount(dice, play.dice, DieLabel("tick", "foes", who.id, condition.name))
    if condition.damage:
        hurt(play, who, total, Damaged(cause=condition.name, damage=dice, arithmetic=arithmetic), amounts)
    else:
        heal(play, who, total, Healed(cause=condition.name, expression=dice, arithmetic=arithmetic), amounts)


def _still_bears(play: Play, bearer_id: str, condition: Condition) -> bool:
    """A tick may fell someone, and so end the conditions that they gave."""
    return condition.giver is None or condition in play.campaign.anyone(bearer_id).conditions


def count_conditions_down(play: Play, amounts: Amounts) -> None:
    campaign = play.campaign
    late = set(campaign.round.late if campaign.round else ())
    bearers: list[Combatant] = [*campaign.playing, *campaign.scene.targets]
    for bearer in bearers:
        for condition in bearer.conditions:
            if (bearer.id, condition.id) in late or not _still_bears(play, bearer.id, condition):
                continue
            _tick(play, bearer.id, condition, amounts)
            if not _still_bears(play, bearer.id, condition):
                continue
            if condition.rounds == 1:
                end_conditions(play, bearer.id, [condition])
            elif condition.rounds:
                who = play.campaign.anyone(bearer.id)
                shorter = condition.but(rounds=condition.rounds - 1)
                play.set_conditions(who, replaced(who.conditions, shorter))


class AddCondition(Command, ConditionSpec):
    """With no `id` it replaces its namesake."""

    do: ClassVar[str] = "add_condition"
    target: Id
    id: Id | None = None

    @classmethod
    def of(cls, spec: ConditionSpec, target: str) -> "AddCondition":
        return cls.model_validate({**spec.spec_fields(), "target": target})

    def apply(self, play: Play) -> None:
        who = play.campaign.anyone(self.target)
        if any(condition.id == self.id for condition in who.conditions):
            raise Refusal("duplicate", id=self.id)
        rounds = roll_count(self.rounds, play.dice, "foes", who.id) if self.rounds else None
        give_condition(play, who.id, self, rounds, self.id)


class RemoveCondition(Command):
    do = "remove_condition"
    target: Id
    condition: Id

    def apply(self, play: Play) -> None:
        found = [one for one in play.campaign.anyone(self.target).conditions if one.id == self.condition]
        if not found:
            raise Refusal("unknown", id=self.condition)
        end_conditions(play, self.target, found[:1])


class HelpAlly(Command):
    """The ally's next check is easy."""

    do = "help"
    hero: Id
    target: Id

    def apply(self, play: Play) -> None:
        hero, ally = play.campaign.hero(self.hero), play.campaign.hero(self.target)
        require_conscious(hero)
        play.emit(Helped(hero=hero, target=ally))
        give_condition(
            play, ally.id, ConditionSpec(name=HELPED, checks="easy", once=True), None, giver_id=hero.id
        )
        use_actions(play, hero.id)
