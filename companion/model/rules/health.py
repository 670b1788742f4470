"""Damage, healing, rest, dying and death."""

from typing import Any, Literal

from companion.model.basics.expression import parse_expression
from companion.model.basics.refusal import Refusal
from companion.model.basics.values import Amount, Id
from companion.model.rules.advancement import reward_if_last_boss
from companion.model.rules.play import Command, Play
from companion.model.state.campaign import Campaign
from companion.model.state.hero import Hero
from companion.model.state.item import Item
from companion.model.state.scene import Target

DYING_DIE = 6
HOURS_OF_REST_HEAL = 10


def require_alive(who: Hero | Target) -> None:
    if isinstance(who, Hero) and who.state == "dead":
        raise Refusal("dead", name=who.name)


def require_unfinished(who: Hero | Target) -> None:
    if isinstance(who, Target) and not who.left:
        raise Refusal("target_done", name=who.name)


def _change(who: Hero | Target, amount: int) -> dict[str, Any]:
    before, most = (who.health, who.max_health) if isinstance(who, Hero) else (who.left, who.total)
    after = max(0, min(most, before + amount))
    kind = "hero" if isinstance(who, Hero) else who.kind
    return {"target": who, "target_kind": kind, "amount": abs(amount), "before": before, "after": after}


def hurt(play: Play, who: Hero | Target, amount: int, code: str, **details: Any) -> None:
    """Deal damage, reported as the event `code` and then as whatever follows from it."""
    change = _change(who, -amount)
    play.emit(code, **change, **details)
    left = change["after"]
    if isinstance(who, Target):
        play.update_target(who.id, left=left)
        if not left:
            play.emit("finished", target=who, target_kind=who.kind)
            reward_if_last_boss(play, who)
    elif left:
        play.update_hero(who.id, health=left)
    elif amount and who.state != "dying":
        turns = play.dice.roll(DYING_DIE, "dying", "heroes", who.name)
        play.update_hero(who.id, health=0, state="dying", turns_left=turns)
        play.emit("dying", hero=who, turns=turns)


def heal(play: Play, who: Hero | Target, amount: int, code: str, **details: Any) -> None:
    change = _change(who, amount)
    play.emit(code, **change, **details)
    if isinstance(who, Target):
        play.update_target(who.id, left=change["after"])
    elif amount:
        play.update_hero(who.id, health=change["after"], state="up", turns_left=None)
        if who.state != "up":
            play.emit("awake", hero=who)


def heal_with(play: Play, hero: Hero, item: Item, who: Hero | Target, code: str, **details: Any) -> None:
    assert item.heals
    rolled = parse_expression(item.heals).roll(play.dice, "healing", "heroes", hero.name)
    sum_shown = {"expression": item.heals, "arithmetic": rolled.arithmetic}
    heal(play, who, max(0, rolled.total), code, hero=hero, item=item, **sum_shown, **details)


def rolls_for_life(campaign: Campaign, hero: Hero) -> bool:
    return hero.state == "dying" or (hero.state == "stable" and campaign.options.stable_keeps_rolling)


def roll_for_life(play: Play, hero: Hero) -> None:
    face = play.dice.roll(20, "life", "heroes", hero.name)
    if face == 20:
        hero = play.update_hero(hero.id, health=1, state="up", turns_left=None)
    elif hero.turns_left:
        turns = hero.turns_left - 1
        hero = play.update_hero(hero.id, state="dying" if turns else "dead", turns_left=turns or None)
    play.emit("life_roll", hero=hero, face=face, state=hero.state, turns=hero.turns_left)


class Damage(Command):
    do = "damage"
    target: Id
    amount: Amount

    def apply(self, play: Play) -> None:
        who = play.campaign.anyone(self.target)
        require_alive(who)
        require_unfinished(who)
        hurt(play, who, self.amount, "damage")


class Heal(Command):
    do = "heal"
    target: Id
    amount: Amount

    def apply(self, play: Play) -> None:
        who = play.campaign.anyone(self.target)
        require_alive(who)
        heal(play, who, self.amount, "heal")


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
        play.emit("revived", hero=play.update_hero(hero.id, health=1, state="up"))


class Rest(Command):
    do = "rest"
    length: Literal["hours", "days"]
    heroes: tuple[Id, ...] | None = None

    def apply(self, play: Play) -> None:
        campaign = play.campaign
        resting = campaign.heroes if self.heroes is None else map(campaign.hero, dict.fromkeys(self.heroes))
        play.emit("rest", length=self.length)
        for hero in resting:
            if hero.benched:
                continue
            if hero.state in ("dying", "dead"):
                play.emit("rest_skipped", hero=hero, state=hero.state)
            elif missing := hero.max_health - hero.health:
                heal(
                    play, hero, missing if self.length == "days" else min(missing, HOURS_OF_REST_HEAL), "heal"
                )
