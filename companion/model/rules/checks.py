"""The two checks that are no use of a power: patching up and stabilizing."""

from companion.model.basics.dice import DieLabel
from companion.model.basics.odds import Odds
from companion.model.basics.refusal import Refusal
from companion.model.basics.values import CheckStat, Id, Stat
from companion.model.log.roll_events import ConditionEnded, PatchedUp, Stabilized
from companion.model.rules.actions import require_conscious, use_actions
from companion.model.rules.contest import check_odds
from companion.model.rules.d20 import D20Command, Judgement, judge
from companion.model.rules.giving_conditions import use_up
from companion.model.rules.gms_amounts import HasAmounts
from companion.model.rules.health import heal
from companion.model.rules.play import Play
from companion.model.state.campaign import Campaign
from companion.model.state.hero import Hero

STABILIZING_STATS: tuple[CheckStat, ...] = ("int", "wis")


def patching_heals(hero: Hero) -> int:
    return max(1, 1 + hero.stat("con"))


def _roll(play: Play, hero: Hero, odds: Odds) -> tuple[Judgement, list[ConditionEnded]]:
    label = DieLabel("check", "heroes", hero.id)
    face = play.dice.roll(20, label)
    odds = play.dice.odds_to_judge_by(label, odds)
    return judge(odds, face), use_up(play, odds.causes)


class PatchUp(D20Command, HasAmounts):
    do = "patch_up"
    hero: Id

    def odds(self, campaign: Campaign) -> Odds:
        return check_odds(campaign, campaign.hero(self.hero), "con", self.easy, self.hard)

    def apply(self, play: Play) -> None:
        hero = play.campaign.hero(self.hero)
        self.require_amounts_for([hero.id])
        require_conscious(hero)
        judgement, used_up = _roll(play, hero, self.odds(play.campaign))
        patched = PatchedUp(hero=hero, stat="con", **judgement)
        if patched.success:
            heal(play, hero, patching_heals(hero), patched, self.amounts)
        else:
            play.emit(patched)
        play.emit(*used_up)
        use_actions(play, hero.id)


class Stabilize(D20Command):
    do = "stabilize"
    hero: Id
    target: Id
    stat: Stat

    def odds(self, campaign: Campaign) -> Odds:
        return check_odds(campaign, campaign.hero(self.hero), self.stat, self.easy, self.hard)

    def apply(self, play: Play) -> None:
        hero, target = play.campaign.hero(self.hero), play.campaign.anyone(self.target)
        require_conscious(hero)
        ally = play.campaign.find_hero(target.id)
        if ally is None or ally.state != "dying":
            raise Refusal("not_dying", name=target.name)
        if self.stat not in STABILIZING_STATS:
            raise Refusal("wrong_stat")
        judgement, used_up = _roll(play, hero, self.odds(play.campaign))
        if judgement["success"]:
            play.update_hero(ally.id, state="stable", turns_left=None)
        play.emit(Stabilized(hero=hero, target=ally, stat=self.stat, **judgement), *used_up)
        use_actions(play, hero.id)
