"""Heroes' checks: plain ones, attacks, progress, healing spells, patching up and stabilizing."""

from companion.model.basics.refusal import Refusal
from companion.model.basics.values import BARE_HANDS_DIE, CheckStat, DamageDie, Id, Stat
from companion.model.log.roll_events import Checked, ConditionEnded, PatchedUp, Stabilized
from companion.model.rules.actions import require_conscious, use_actions
from companion.model.rules.bearing import use_up
from companion.model.rules.contest import check_odds
from companion.model.rules.d20 import Shifted, Verdict, judge
from companion.model.rules.health import heal, heal_by, require_alive, require_unfinished, strike
from companion.model.rules.item_use import pay_for_use, require_charge
from companion.model.rules.play import Play
from companion.model.rules.powers import UsePower
from companion.model.state.campaign import Whereabouts
from companion.model.state.hero import Hero
from companion.model.state.item import Item
from companion.model.state.scene import Target

STABILIZING_STATS: tuple[CheckStat, ...] = ("int", "wis")


def damage_die(item: Item | None, chosen: int | None = None) -> int:
    return (item.die if item else None) or chosen or BARE_HANDS_DIE


def patching_heals(hero: Hero) -> int:
    return max(1, 1 + hero.stat("con"))


def _roll(
    play: Play, command: Shifted, hero: Hero, stat: Stat, at: Hero | Target | None = None
) -> tuple[Verdict, list[ConditionEnded]]:
    odds = check_odds(play.campaign, hero, stat, command.easy, command.hard, at)
    return judge(odds, play.dice.roll(20, "check", "heroes", hero.name)), use_up(play, odds.causes)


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
        place = campaign.locate(self.item) if self.item else None
        item = place.item if place else None
        require_conscious(hero)
        if self.stat == "armor":
            raise Refusal("armor_check")
        if target and place and place.item.power and place.owner is hero:
            UsePower(source=self.item, targets=(target.id,), **self.given("stat", "easy", "hard")).apply(play)
            return
        if item and not any(ready is item for ready in hero.ready_items()):
            raise Refusal("not_equipped", item=item.name)
        healing = item.heals if item and item.is_healing_spell else None
        if target:
            self._pay(play, target, place, healing)
        verdict, used_up = _roll(play, self, hero, self.stat, target)
        checked = Checked(hero=hero, item=item, stat=self.stat, **verdict)
        if isinstance(target, Target) and target.kind == "task" and not healing:
            play.update_target(target.id, tried=not checked.success)
        if not (target and checked.success):
            play.emit(checked.at(target) if target else checked)
        elif healing:
            heal_by(play, target, healing, hero.name, checked)
        else:
            strike(play, target, damage_die(item, self.die), checked.face == 20, "heroes", hero.name, checked)
        play.emit(*used_up)
        if target:
            use_actions(play, hero.id)

    def _pay(self, play: Play, target: Hero | Target, place: Whereabouts | None, healing: str | None) -> None:
        if isinstance(target, Hero) and not healing:
            raise Refusal("not_usable", needs="healing_spell")
        if place:
            require_charge(place.item)
            pay_for_use(play, place)
        require_alive(target)
        require_unfinished(target)


class PatchUp(Shifted):
    do = "patch_up"
    hero: Id

    def apply(self, play: Play) -> None:
        hero = play.campaign.hero(self.hero)
        require_conscious(hero)
        verdict, used_up = _roll(play, self, hero, "con")
        patched = PatchedUp(hero=hero, stat="con", **verdict)
        if patched.success:
            heal(play, hero, patching_heals(hero), patched)
        else:
            play.emit(patched)
        play.emit(*used_up)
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
        verdict, used_up = _roll(play, self, hero, self.stat)
        if verdict["success"]:
            play.update_hero(ally.id, state="stable", turns_left=None)
        play.emit(Stabilized(hero=hero, target=ally, stat=self.stat, **verdict), *used_up)
        use_actions(play, hero.id)
