"""A hero's d6 for falling, or d20 for life, that a roll of the GM's waits for. Their player may give it."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple, get_args

from companion.model.basics.dice import Dice, DieLabel, DieNeeded, Purpose, Roller, Throw
from companion.model.basics.refusal import Refusal
from companion.model.log.entry import Entry
from companion.model.log.roll_events import Fell
from companion.model.questions.hero_logs import part_of
from companion.model.questions.redactor import entry_for_players, ids_with_numbers
from companion.model.rules.health import DYING_DIE
from companion.model.rules.play import Play
from companion.model.rules.rounds import NextTurn
from companion.model.state.campaign import Campaign
from companion.session.open_roll import GMS_OWN, ROLL_CALL, OpenRoll, Seat
from companion.session.rolls import Rolls


class LifeDie(NamedTuple):
    """Once it has a `face`, the roll in that `seat` is waiting for some other die.

    It is `awaited` while the tray or a phone asks for it. A fall's `blow` is what felled the hero, as players
    see it. The campaign will have it only with the last d6.
    """

    seat: Seat
    label: DieLabel
    face: int | None
    awaited: bool
    blow: Entry | None

    @property
    def is_of_a_fall(self) -> bool:
        return self.label.purpose == "dying"


def life_dice(rolls: Rolls) -> dict[str, LifeDie]:
    """By the hero's id. All who fall from one blow are asked at once."""
    campaign, found = rolls.session.campaign, {}
    for seat in (ROLL_CALL, GMS_OWN):
        roll = rolls.open.get(seat)
        if roll is None or roll.need is None:
            continue
        labels, so_far = [*(throw.label for throw in roll.need.before), roll.need.label], None
        # A correction belongs to an earlier state, so it can't be played on this one.
        if roll.corrects is None and any(label.purpose == "dying" for label in labels):
            play = _played_past_the_falls(campaign, roll)
            labels = [*(throw.label for throw in play.dice.throws), roll.need.label]
            events = tuple(event for event in play.events if not isinstance(event, Fell))
            so_far = entry_for_players(Entry(number=0, time=0, events=events), ids_with_numbers(campaign))
        for label in labels:
            if label.is_for_life and (hero := campaign.find_hero(label.owner)):
                face = roll.face_of(label)
                awaited = not face and (label == roll.need.label or hero.id in rolls.players())
                blow = part_of(so_far, hero) if so_far and label.purpose == "dying" else None
                found[hero.id] = LifeDie(seat, label, face, awaited, blow)
    return found


def _played_past_the_falls(campaign: Campaign, roll: OpenRoll) -> Play:
    """As far as its dice go. A made-up face stands in for each fall's d6, to find who else falls."""
    throws = list(roll.throws)
    while True:
        play = Play(campaign, Dice(table=get_args(Roller), known=throws, shown=roll.shown))
        try:
            with suppress(Refusal):
                roll.command.apply(play)
        except DieNeeded as need:
            if need.purpose == "dying":
                throws.append(Throw(need.label, need.dice, 1))
                continue
        return play


def require_nobody_falling(rolls: Rolls, hero_ids: Collection[str]) -> None:
    """Or a potion would be drunk before the blow that has already felled its drinker."""
    for hero_id, die in life_dice(rolls).items():
        if die.is_of_a_fall and hero_id in hero_ids:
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
    if die is None or die.label.purpose != purpose or not die.awaited:
        raise Refusal("roll_ended")
    need = DieNeeded(die.label, (DYING_DIE if die.is_of_a_fall else 20,))
    if faces is not None and not faces:
        return need
    roll = rolls.open[die.seat].with_throws(need.answered(faces or ()))
    if faces:
        name = rolls.session.campaign.hero(hero_id).name
        roll = replace(roll, typists=tuple(dict.fromkeys((*roll.typists, name))))
    rolls.go_on(die.seat, roll)
    return None
