"""How a condition comes to its bearer, and how it leaves."""

from collections.abc import Iterable

from companion.model.basics.odds import Cause
from companion.model.basics.values import GM
from companion.model.log.roll_events import ConditionAdded, ConditionEnded
from companion.model.rules.play import Play, without
from companion.model.state.campaign import Campaign
from companion.model.state.combatant import Combatant
from companion.model.state.condition import Condition, ConditionSpec, same_name


def _is_late(campaign: Campaign, who: Combatant, giver_id: str | None) -> bool:
    """P5: a condition does not count in this round if its bearer can no longer act in it."""
    current = campaign.round
    if current is None:
        return False
    if current.turn == GM:
        return True
    hero = campaign.find_hero(who.id)
    if hero is None:
        return False
    # Giving it is the giver's action, though that is counted only when the command ends.
    has_acted = hero.actions > 0 or hero.id == giver_id
    is_turn_over = hero.id in current.passed and hero.id != current.turn
    return has_acted or is_turn_over


def give_condition(
    play: Play,
    bearer_id: str,
    spec: ConditionSpec,
    rounds: int | None,
    own_id: str | None = None,
    giver_id: str | None = None,
) -> None:
    """It replaces its namesakes, unless it has an id of its own."""
    who = play.campaign.anyone(bearer_id)
    own = {"id": own_id or play.new_id(who.id), "giver": giver_id if spec.until == "source" else None}
    given = Condition.model_validate({**spec.spec_fields(), "rounds": rounds, **own})
    kept = (one for one in who.conditions if own_id or not same_name(one.name, given.name))
    play.set_conditions(who, (*kept, given))
    if current := play.campaign.round:
        key = (who.id, given.id)
        others = tuple(late for late in current.late if late != key)
        play.update_round(late=(*others, key) if _is_late(play.campaign, who, giver_id) else others)
    play.emit(ConditionAdded(target=who, name=given.name, rounds=rounds))


def take_off(play: Play, bearer_id: str, condition: Condition) -> ConditionEnded:
    """The caller reports it, after the roll that ended it."""
    who = play.campaign.anyone(bearer_id)
    play.set_conditions(who, without(who.conditions, condition.id))
    return ConditionEnded(target=who, name=condition.name)


def end_conditions(play: Play, bearer_id: str, conditions: Iterable[Condition]) -> None:
    for condition in conditions:
        play.emit(take_off(play, bearer_id, condition))


def end_conditions_from(play: Play, giver_id: str) -> None:
    """P8: the giver has dropped to 0, or is gone. Those who were left in other scenes keep theirs."""
    bearers: list[Combatant] = [*play.campaign.heroes, *play.campaign.scene.targets]
    for bearer in bearers:
        end_conditions(play, bearer.id, [one for one in bearer.conditions if one.giver == giver_id])


def end_conditions_left_behind(play: Play, giver_id: str, scene_id: str) -> None:
    """The giver is gone from a scene that is not in play, where nobody sees them end."""
    for bearer in play.campaign.scene_by_id(scene_id).targets:
        kept = tuple(one for one in bearer.conditions if one.giver != giver_id)
        if kept != bearer.conditions:
            play.update_target(bearer.id, scene_id, conditions=kept)


def use_up(play: Play, causes: Iterable[Cause]) -> list[ConditionEnded]:
    """Takes off the `once` conditions that have just shifted a d20, unless they have ended meanwhile."""
    ended = []
    for cause in causes:
        if cause.once:
            for condition in play.campaign.anyone(cause.bearer_id).conditions:
                if condition.id == cause.condition_id:
                    ended.append(take_off(play, cause.bearer_id, condition))
    return ended
