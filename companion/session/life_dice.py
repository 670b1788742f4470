"""A hero's d6 for falling, or d20 for life, that a roll of the GM's waits for. Their player may give it."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple, get_args

from companion.model.basics.dice import Dice, DieLabel, DieNeeded, Purpose, Roller
from companion.model.basics.refusal import Refusal
from companion.model.log.entry import Entry
from companion.model.questions.hero_logs import part_of
from companion.model.questions.redactor import entry_for_players, ids_with_numbers
from companion.model.rules.play import Play
from companion.model.rules.rounds import NextTurn
from companion.model.state.campaign import Campaign
from companion.session.open_roll import GMS_OWN, ROLL_CALL, OpenRoll, Seat
from companion.session.rolls import Rolls


class LifeDie(NamedTuple):
    """Once it has a `face`, the roll in that `seat` is waiting for some other die.

    A fall's `blow` is what felled the hero, as players see it. The campaign will have it only with the d6.
    """

    seat: Seat
    purpose: Purpose
    face: int | None
    blow: Entry | None = None


def life_dice(rolls: Rolls) -> dict[str, LifeDie]:
    """By the hero's id."""
    found = {}
    for seat in (ROLL_CALL, GMS_OWN):
        roll = rolls.open.get(seat)
        if roll is None or roll.need is None:
            continue
        dice: list[tuple[DieLabel, int | None]] = [(throw.label, throw.face) for throw in roll.need.before]
        for label, face in (*dice, (roll.need.label, None)):
            if label.is_for_life:
                blow = _blow(rolls.session.campaign, roll, label.owner) if label.purpose == "dying" else None
                found[label.owner] = LifeDie(seat, label.purpose, face, blow)
    return found


def _blow(campaign: Campaign, roll: OpenRoll, hero_id: str) -> Entry | None:
    """The roll is played as far as its dice go. A correction belongs to an earlier state, and is not."""
    hero = campaign.find_hero(hero_id)
    if roll.corrects is not None or hero is None:
        return None
    play = Play(campaign, Dice(table=get_args(Roller), known=roll.throws, shown=roll.shown))
    with suppress(DieNeeded, Refusal):
        roll.command.apply(play)
    so_far = Entry(number=0, time=0, events=tuple(play.events))
    return part_of(entry_for_players(so_far, ids_with_numbers(campaign)), hero)


def require_nobody_falling(rolls: Rolls, hero_ids: Collection[str]) -> None:
    """Or a potion would be drunk before the blow that has already felled its drinker."""
    for hero_id, die in life_dice(rolls).items():
        if die.purpose == "dying" and hero_id in hero_ids:
            raise Refusal("is_falling", name=rolls.session.campaign.hero(hero_id).name)


def must_go_to_the_gms_roll(rolls: Rolls, hero_id: str) -> bool:
    """Of the hero's roll for life. As the heroes' half ends, each is made alone, and waits for no other."""
    die, current = life_dice(rolls).get(hero_id), rolls.session.campaign.round
    if die is None:
        return False
    ends_the_half = current and current.turn is None and isinstance(rolls.open[die.seat].command, NextTurn)
    return bool(die.face) or not ends_the_half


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
