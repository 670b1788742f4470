"""Damage, healing, rest, dying and death."""

from typing import Literal

from companion.model.basics.dice import DieLabel
from companion.model.basics.refusal import Refusal
from companion.model.basics.values import Amount, Id
from companion.model.log.roll_events import (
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
from companion.model.rules.giving_conditions import end_conditions
from companion.model.rules.play import Command, Play
from companion.model.state.campaign import Campaign
from companion.model.state.combatant import Combatant
from companion.model.state.hero import Hero

DYING_DIE = 6
HOURS_OF_REST_HEAL = 10


def require_alive(who: Combatant) -> None:
    if who.is_dead:
        raise Refusal("dead", name=who.name)


def require_unfinished(who: Combatant) -> None:
    if who.is_finished:
        raise Refusal("target_done", name=who.name)


def _report(play: Play, who: Combatant, change: int, event: Effect) -> int:
    before = who.remaining
    after = max(0, min(who.maximum, before + change))
    play.emit(event.at(who).but(amount=abs(change), before=before, after=after))
    return after


def hurt(play: Play, who: Combatant, amount: int, event: Effect) -> None:
    """Deal damage, reported in `event` and then as whatever follows from it."""
    left = _report(play, who, -amount, event)
    hero = play.campaign.find_hero(who.id)
    if hero is None:
        target = play.update_target(who.id, left=left)
        if target.is_finished:
            play.emit(Finished(target=target, target_kind=target.kind, boss=target.boss or None))
            reward_if_last_boss(play, target)
    elif left:
        play.update_hero(hero.id, health=left)
    elif amount and hero.state != "dying":
        turns = play.dice.roll(DYING_DIE, DieLabel("dying", "heroes", hero.id))
        play.update_hero(hero.id, health=0, state="dying", turns_left=turns)
        play.emit(Fell(hero=hero, turns=turns))


def heal(play: Play, who: Combatant, amount: int, event: Effect) -> None:
    left = _report(play, who, amount, event)
    hero = play.campaign.find_hero(who.id)
    if hero is None:
        play.update_target(who.id, left=left)
    elif amount:
        play.update_hero(hero.id, health=left, state="up", turns_left=None)
        if hero.state != "up":
            play.emit(Woke(hero=hero))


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


class Damage(Command):
    do = "damage"
    target: Id
    amount: Amount

    def apply(self, play: Play) -> None:
        who = play.campaign.anyone(self.target)
        require_alive(who)
        require_unfinished(who)
        hurt(play, who, self.amount, Damaged())


class Heal(Command):
    do = "heal"
    target: Id
    amount: Amount

    def apply(self, play: Play) -> None:
        who = play.campaign.anyone(self.target)
        require_alive(who)
        heal(play, who, self.amount, Healed())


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
    do = "rest"
    length: Literal["hours", "days"]
    heroes: tuple[Id, ...] | None = None

    def apply(self, play: Play) -> None:
        campaign = play.campaign
        resting = campaign.heroes if self.heroes is None else map(campaign.hero, dict.fromkeys(self.heroes))
        play.emit(Rested(length=self.length))
        for hero in resting:
            if hero.benched:
                continue
            if hero.state in ("dying", "dead"):
                play.emit(RestSkipped(hero=hero, state=hero.state))
                continue
            if missing := hero.max_health - hero.health:
                amount = missing if self.length == "days" else min(missing, HOURS_OF_REST_HEAL)
                heal(play, hero, amount, Healed())
            end_conditions(play, hero.id, [condition for condition in hero.conditions if condition.rounds])
