"""A hero's d6 for falling, or d20 for life, that a roll of the GM's waits for. Their player may give it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from companion.model.basics.dice import DieNeeded, Purpose
from companion.model.basics.refusal import Refusal
from companion.session.open_roll import GMS_OWN, ROLL_CALL, Seat
from companion.session.rolls import Rolls


class LifeDie(NamedTuple):
    """Once it has a `face`, the roll in that `seat` is waiting for some other die."""

    seat: Seat
    purpose: Purpose
    face: int | None


def life_dice(rolls: Rolls) -> dict[str, LifeDie]:
    """By the hero's id."""
    found = {}
    for seat in (ROLL_CALL, GMS_OWN):
        roll = rolls.open.get(seat)
        if roll is None or roll.need is None:
            continue
        for throw in roll.need.before:
            if throw.label.is_for_life:
                found[throw.label.owner] = LifeDie(seat, throw.label.purpose, throw.face)
        if roll.need.label.is_for_life:
            found[roll.need.label.owner] = LifeDie(seat, roll.need.purpose, None)
    return found


def give_life_die(
    rolls: Rolls, hero_id: str, purpose: Purpose, faces: Sequence[int] | None
) -> DieNeeded | None:
    """With `faces` of None the program rolls, and with none in them it only tells the die. Raises Refusal."""
    die = life_dice(rolls).get(hero_id)
    if die is None or die.purpose != purpose or die.face:
        raise Refusal("roll_ended")
    roll = rolls.open[die.seat]
    assert roll.need
    if faces is not None and not faces:
        return DieNeeded(roll.need.label, roll.need.dice)
    roll = roll.with_throws(roll.need.answered(faces or ()))
    if faces:
        name = rolls.session.campaign.hero(hero_id).name
        roll = replace(roll, typists=tuple(dict.fromkeys((*roll.typists, name))))
    rolls.go_on(die.seat, roll)
    return None
