"""How a condition comes to its bearer, and how it leaves."""

from collections.abc import Iterable

from companion.model.basics.values import GM
from companion.model.log.roll_events import ConditionAdded, ConditionEnded
from companion.model.rules.contest import Cause
from companion.model.rules.play import Play, without
from companion.model.state.campaign import Campaign
from companion.model.state.condition import Condition, ConditionSpec, same_name
from companion.model.state.hero import Hero
from companion.model.state.scene import Target


def set_conditions(play: Play, who: Hero | Target, conditions: tuple[Condition, ...]) -> None:
    if isinstance(who, Hero):
        play.update_hero(who.id, conditions=conditions)
    else:
        play.update_target(who.id, conditions=conditions)


def _is_late(campaign: Campaign, who: Hero | Target, actor: str | None) -> bool:
    """P5. The `actor` has acted, though the action is not counted yet."""
    current = campaign.round
    if current is None:
        return False
    if current.turn == GM or isinstance(who, Target):
        return current.turn == GM
    return bool(who.actions) or who.id == actor or (who.id in current.passed and who.id != current.turn)


def give_condition(
    play: Play,
    bearer_id: str,
    spec: ConditionSpec,
    rounds: int | None,
    own_id: str | None = None,
    actor: str | None = None,
) -> None:
    """It replaces its namesakes, unless it has an id of its own."""
    who = play.campaign.anyone(bearer_id)
    given = Condition.model_validate({**spec.spec_fields(), "rounds": rounds, "id": own_id or play.new_id()})
    kept = (one for one in who.conditions if own_id or not same_name(one.name, given.name))
    set_conditions(play, who, (*kept, given))
    if current := play.campaign.round:
        key = (who.id, given.id)
        others = tuple(late for late in current.late if late != key)
        play.update_round(late=(*others, key) if _is_late(play.campaign, who, actor) else others)
    play.emit(ConditionAdded(target=who, name=given.name, rounds=rounds))


def take_off(play: Play, bearer_id: str, condition: Condition) -> ConditionEnded:
    """The caller reports it, after the roll that ended it."""
    who = play.campaign.anyone(bearer_id)
    set_conditions(play, who, without(who.conditions, condition.id))
    return ConditionEnded(target=who, name=condition.name)


def end_conditions(play: Play, bearer_id: str, conditions: Iterable[Condition]) -> None:
    for condition in conditions:
        play.emit(take_off(play, bearer_id, condition))


def use_up(play: Play, causes: Iterable[Cause]) -> list[ConditionEnded]:
    """Takes off the `once` conditions that have just shifted a d20."""
    spent = {
        (cause.bearer.id, cause.condition.id): cause.condition for cause in causes if cause.condition.once
    }
    return [take_off(play, bearer_id, condition) for (bearer_id, _id), condition in spent.items()]
