"""Damage, healing, rest, dying and death."""

from typing import Literal

from companion.model.basics.dice import DieLabel
from companion.model.basics.refusal import Refusal
from companion.model.basics.values import Amount, Id
from companion.model.log.roll_events import (
    AllyDown,
    Damaged,
    Effect,
    Fell,
    Finished,
    Healed,
    Rested,
    RestSkipped,
    Revived,
    RolledForLife,
    Woke,
)
from companion.model.rules.advancement import reward_if_last_boss
from companion.model.rules.giving_conditions import end_conditions, end_conditions_from
from companion.model.rules.gms_amounts import Amounts, HasAmounts, amount_key
from companion.model.rules.item_use import refill_items
from companion.model.rules.play import Command, Play
from companion.model.rules.timers import remove_timers_of
from companion.model.state.campaign import Campaign
from companion.model.state.combatant import Combatant
from companion.model.state.hero import Hero
from companion.model.state.scene import Target

DYING_DIE = 6
HOURS_OF_REST_HEAL = 10


def require_alive(who: Combatant) -> None:
    if who.is_dead:
        raise Refusal("dead", name=who.name)


def require_unfinished(who: Combatant) -> None:
    if who.is_finished:
        raise Refusal("target_done", name=who.name)


def _report(
    play: Play, who: Combatant, amount: int, sign: int, event: Effect, amounts: Amounts
) -> tuple[int, int]:
    """Returns the amount, which may be the GM's, and what is left after it."""
    event, before = event.at(who), who.remaining
    if amounts and amount_key(event) in amounts:
        event, amount = event.but(rolled=amount, halved=None), amounts[amount_key(event)]
    after = max(0, min(who.maximum, before + sign * amount))
    play.emit(event.but(amount=amount, before=before, after=after))
    return amount, after


def hurt(play: Play, who: Combatant, amount: int, event: Effect, amounts: Amounts = None) -> None:
    """Deal damage, reported in `event` and then as whatever follows from it."""
    amount, left = _report(play, who, amount, -1, event, amounts)
    has_dropped = who.remaining > 0 and left == 0
    hero = play.campaign.find_hero(who.id)
    if hero is None:
        target = play.update_target(who.id, left=left)
        if has_dropped:
            _tell_of_the_fallen(play, target)
    elif left:
        play.update_hero(hero.id, health=left)
    elif amount and hero.state != "dying":
        turns = play.dice.roll(DYING_DIE, DieLabel("dying", "heroes", hero.id))
        play.update_hero(hero.id, health=0, state="dying", turns_left=turns)
        play.emit(Fell(hero=hero, turns=turns))
    if has_dropped:
        end_conditions_from(play, who.id)


def _tell_of_the_fallen(play: Play, target: Target) -> None:
    if target.side == "party":
        play.emit(AllyDown(target=target))
        return
    play.emit(Finished(target=target, target_kind=target.kind, boss=target.boss or None))
    reward_if_last_boss(play, target)
    remove_timers_of(play, target.id)


def heal(play: Play, who: Combatant, amount: int, event: Effect, amounts: Amounts = None) -> None:
    amount, left = _report(play, who, amount, 1, event, amounts)
    if not amount:
        return
    if play.campaign.find_hero(who.id):
        play.update_hero(who.id, health=left, state="up", turns_left=None)
    else:
        play.update_target(who.id, left=left)
    if who.side == "party" and not who.remaining:
        play.emit(Woke(hero=who))


def rolls_for_life(campaign: Campaign, hero: Hero) -> bool:
    return hero.state == "dying" or (hero.state == "stable" and campaign.options.stable_keeps_rolling)


def roll_for_life(play: Play, hero: Hero) -> None:
    face = play.dice.roll(20, DieLabel("life", "heroes", hero.id))
    if face == 20:
        hero = play.update_hero(hero.id, health=1, state="up", turns_left=None)
    elif hero.turns_left:
        turns = hero.turns_left - 1
        hero = play.update_hero(hero.id, state="dying" if turns else "dead", turns_left=turns or None)
    if (current := play.campaign.round) and hero.id not in current.rolled:
        play.update_round(rolled=(*current.rolled, hero.id))
    play.emit(RolledForLife(hero=hero, face=face, state=hero.state, turns=hero.turns_left))


class Damage(HasAmounts):
    do = "damage"
    target: Id
    amount: Amount

    def apply(self, play: Play) -> None:
        who = play.campaign.anyone(self.target)
        require_alive(who)
        require_unfinished(who)
        self.require_amounts_for(self.aims)
        hurt(play, who, self.amount, Damaged(), self.amounts)


class Heal(HasAmounts):
    do = "heal"
    target: Id
    amount: Amount

    def apply(self, play: Play) -> None:
        who = play.campaign.anyone(self.target)
        require_alive(who)
        self.require_amounts_for(self.aims)
        heal(play, who, self.amount, Healed(), self.amounts)


class DeathRoll(Command):
    do = "death_roll"
    hero: Id

    def apply(self, play: Play) -> None:
        hero = play.campaign.hero(self.hero)
        if not rolls_for_life(play.campaign, hero):
            raise Refusal("not_dying", name=hero.name)
        roll_for_life(play, hero)


class Revive(Command):
    do = "revive"
    hero: Id

    def apply(self, play: Play) -> None:
        hero = play.campaign.hero(self.hero)
        if hero.state != "dead":
            raise Refusal("not_dead", name=hero.name)
        play.emit(Revived(hero=play.update_hero(hero.id, health=1, state="up")))


class Rest(Command):
    """`heroes` may name allies too. Without it the whole party rests."""

    do = "rest"
    length: Literal["hours", "days"]
    heroes: tuple[Id, ...] | None = None

    def apply(self, play: Play) -> None:
        resting = self._resting(play.campaign)
        play.emit(Rested(length=self.length))
        for who in resting:
            hero = play.campaign.find_hero(who.id)
            if hero and hero.benched:
                continue
            if hero and hero.state in ("dying", "dead"):
                play.emit(RestSkipped(hero=hero, state=hero.state))
                continue
            if missing := who.maximum - who.remaining:
                amount = missing if self.length == "days" else min(missing, HOURS_OF_REST_HEAL)
                heal(play, who, amount, Healed())
            end_conditions(play, who.id, [one for one in who.conditions if one.ends_with_a_rest])
            if hero:
                refill_items(play, hero, ("rest", "scene"))

    def _resting(self, campaign: Campaign) -> list[Combatant]:
        if self.heroes is None:
            return [*campaign.heroes, *campaign.scene.allies]
        named = list(map(campaign.anyone, dict.fromkeys(self.heroes)))
        for who in named:
            if who.side != "party":
                raise Refusal("unknown", id=who.id)
        return named
