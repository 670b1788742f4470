"""Heroes' checks: plain ones, attacks, progress, healing spells, patching up and stabilizing."""

from typing import Any

from companion.model.basics.dice import Roller
from companion.model.basics.refusal import Refusal
from companion.model.basics.values import BARE_HANDS_DIE, CRIT_DIE, CheckStat, DamageDie, Id, Stat
from companion.model.rules.actions import require_conscious, use_actions
from companion.model.rules.contest import Contest, hero_contest, shift_of
from companion.model.rules.health import heal, heal_with, hurt, require_alive, require_unfinished
from companion.model.rules.play import Command, Play
from companion.model.state.hero import Hero
from companion.model.state.item import Item
from companion.model.state.scene import Target

STABILIZING_STATS: tuple[CheckStat, ...] = ("int", "wis")


def better_stabilizing_stat(hero: Hero) -> CheckStat:
    return max(STABILIZING_STATS, key=hero.stat)


def judge(contest: Contest, face: int, shift: int) -> dict[str, Any]:
    """A d20's result for the log. `decided_by` is set where a ruling, not the sum, decided it."""
    total = face + contest.bonus
    success = contest.wins(face)
    by_twenty = success and not contest._replace(twenty_wins=False).wins(face)
    return {
        "face": face,
        "bonus": contest.bonus - shift,
        "shift": shift,
        "total": total,
        "against": contest.against,
        "success": success,
        "decided_by": "twenty" if by_twenty else "tie" if total == contest.against else None,
    }


def roll_damage(play: Play, die: int, crit: bool, roller: Roller, who: str) -> tuple[int, list[list[int]]]:
    """The amount, and each die as [sides, face]."""
    rolls = [[die, play.dice.roll(die, "damage", roller, who)]]
    if crit:
        rolls.append([CRIT_DIE, play.dice.roll(CRIT_DIE, "crit", roller, who)])
    return sum(face for _, face in rolls), rolls


def damage_die(item: Item | None, chosen: int | None = None) -> int:
    return (item.die if item else None) or chosen or BARE_HANDS_DIE


def patching_heals(hero: Hero) -> int:
    return max(1, 1 + hero.stat("con"))


class Shifted(Command):
    """A command whose d20 can be easy or hard."""

    easy: bool = False
    hard: bool = False

    @property
    def shift(self) -> int:
        return shift_of(self.easy, self.hard)

    def roll_check(self, play: Play, hero: Hero, stat: Stat) -> dict[str, Any]:
        face = play.dice.roll(20, "check", "heroes", hero.name)
        return {"stat": stat, **judge(hero_contest(play.campaign, hero, stat, self.shift), face, self.shift)}


class Check(Shifted):
    do = "check"
    hero: Id
    stat: Stat
    target: Id | None = None
    item: Id | None = None
    die: DamageDie | None = None

    def apply(self, play: Play) -> None:
        campaign = play.campaign
        hero = campaign.hero(self.hero)
        target = campaign.anyone(self.target) if self.target else None
        item = campaign.locate(self.item).item if self.item else None
        require_conscious(hero)
        if self.stat == "armor":
            raise Refusal("armor_check")
        if item and not any(ready is item for ready in hero.ready_items()):
            raise Refusal("not_equipped", item=item.name)
        if target is None:
            play.emit("check", hero=hero, item=item, **self.roll_check(play, hero, self.stat))
            return
        if isinstance(target, Hero):
            self._cast_healing(play, hero, item, target)
        else:
            self._work_at(play, hero, item, target)
        use_actions(play, hero.id)

    def _cast_healing(self, play: Play, hero: Hero, item: Item | None, ally: Hero) -> None:
        if item is None or not item.is_healing_spell:
            raise Refusal("not_usable", needs="healing_spell")
        require_alive(ally)
        roll = self.roll_check(play, hero, self.stat)
        if roll["success"]:
            heal_with(play, hero, item, ally, "check", **roll)
        else:
            play.emit("check", hero=hero, item=item, target=ally, target_kind="hero", **roll)

    def _work_at(self, play: Play, hero: Hero, item: Item | None, target: Target) -> None:
        require_unfinished(target)
        roll = self.roll_check(play, hero, self.stat)
        if target.kind == "task":
            target = play.update_target(target.id, tried=not roll["success"])
        if roll["success"]:
            amount, rolls = roll_damage(
                play, damage_die(item, self.die), roll["face"] == 20, "heroes", hero.name
            )
            hurt(play, target, amount, "check", hero=hero, item=item, rolls=rolls, **roll)
        else:
            play.emit("check", hero=hero, item=item, target=target, target_kind=target.kind, **roll)


class PatchUp(Shifted):
    do = "patch_up"
    hero: Id

    def apply(self, play: Play) -> None:
        hero = play.campaign.hero(self.hero)
        require_conscious(hero)
        roll = self.roll_check(play, hero, "con")
        if roll["success"]:
            heal(play, hero, patching_heals(hero), "patch_up", hero=hero, **roll)
        else:
            play.emit("patch_up", hero=hero, **roll)
        use_actions(play, hero.id)


class Stabilize(Shifted):
    do = "stabilize"
    hero: Id
    target: Id
    stat: Stat

    def apply(self, play: Play) -> None:
        hero, ally = play.campaign.hero(self.hero), play.campaign.anyone(self.target)
        require_conscious(hero)
        if not isinstance(ally, Hero) or ally.state != "dying":
            raise Refusal("not_dying", name=ally.name)
        if self.stat not in STABILIZING_STATS:
            raise Refusal("wrong_stat")
        roll = self.roll_check(play, hero, self.stat)
        if roll["success"]:
            play.update_hero(ally.id, state="stable", turns_left=None)
        play.emit("stabilize", hero=hero, target=ally, **roll)
        use_actions(play, hero.id)
