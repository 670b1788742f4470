"""The one function that resolves every use: its d20s, its dice, and what comes of them for each target."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal

from companion.model.basics.amounts import RolledAmount, roll_amount, roll_count
from companion.model.basics.odds import Cause
from companion.model.basics.refusal import Refusal
from companion.model.basics.values import CRIT_DIE, CheckStat, Stat
from companion.model.log.roll_events import (
    Attacked,
    Checked,
    ConditionEnded,
    Damaged,
    Effect,
    Healed,
    ItemUsed,
    PowerUsed,
    Saved,
)
from companion.model.rules.actions import use_actions
from companion.model.rules.contest import check_odds
from companion.model.rules.d20 import judge
from companion.model.rules.giving_conditions import (
    end_conditions,
    end_conditions_from,
    give_condition,
    use_up,
)
from companion.model.rules.health import heal, hurt, require_alive, require_unfinished
from companion.model.rules.item_use import actions_to_use, pay_for_use, require_usable, spend_ammo
from companion.model.rules.play import Play
from companion.model.rules.timers import start_timer
from companion.model.rules.use import Use, save_label
from companion.model.state.campaign import Campaign
from companion.model.state.combatant import Combatant
from companion.model.state.condition import same_name
from companion.model.state.hero import Hero
from companion.model.state.scene import Target, Timer


def resolve_uses(play: Play, uses: Iterable[Use]) -> None:
    """Every use's d20s come first, as a handful is thrown at once; then each takes effect, in order."""
    resolutions = []
    for use in uses:
        _require_possible(play.campaign, use)
        resolution = _Resolution(play, use)
        resolution.roll_d20s()
        resolutions.append(resolution)
    for resolution in resolutions:
        resolution.take_effect()


def _require_possible(campaign: Campaign, use: Use) -> None:
    if use.item and not use.is_free:
        require_usable(campaign, use.item, use.take_out)
    if use.stat == "armor":
        raise Refusal("armor_check")
    for target in use.targets:
        require_alive(target)
        if not use.is_plain_potion:
            require_unfinished(target)


@dataclass
class _TargetResult:
    """What the d20s decided for one target. The last of its `events` will carry the damage or the healing."""

    id: str
    share: Literal["whole", "half", "none"] = "whole"
    events: list[Effect] = field(default_factory=list)
    is_attacked_with_a_20: bool = False
    crit: int = 0


class _Resolution:
    """One use, from its first d20 to its cost."""

    def __init__(self, play: Play, use: Use) -> None:
        self._play, self._use = play, use
        self._results = [_TargetResult(target.id) for target in use.targets]
        self._is_checked_with_a_20 = False
        # They end with the d20 that they shift, and are logged after it.
        self._used_up: list[ConditionEnded] = []

    def roll_d20s(self) -> None:
        play, use = self._play, self._use
        if use.has_heading:
            play.emit(self._heading())
        if use.item and not use.is_free:
            pay_for_use(play, use.item)
        if use.hero and use.stat:
            self._roll_check(use.hero, use.stat)
        elif use.hero and use.item:
            for result in self._results:
                result.events.append(ItemUsed(hero=use.hero, item=use.item.item))
        for result in self._results:
            if result.share != "whole":
                continue
            target = play.campaign.anyone(result.id)
            if use.power.save and target.side == "party":
                self._roll_save(result, target, use.power.save)
            else:
                self._roll_attack(result, target)

    def take_effect(self) -> None:
        """The dice are rolled once for all (P3), and then each target gets its share."""
        amount = self._roll_amount()
        rounds = self._roll_rounds()
        for result in self._results:
            self._change_health(result, amount if result.share != "none" else None)
            # The power may bring the same condition anew, so the old one's end is logged first.
            self._log_used_up()
            if result.share == "whole":
                self._change_conditions(result, rounds)
        self._log_used_up()
        self._finish()

    def _heading(self) -> PowerUsed:
        use = self._use
        if use.item:
            return PowerUsed(count=len(use.targets), name=use.item.item.name, hero=use.hero)
        heading = PowerUsed(count=len(use.targets), name=use.power.name or None)
        return heading.but(source=use.user.name, concerns=(use.user,)) if use.user else heading

    def _roll_check(self, hero: Hero, stat: Stat) -> None:
        """One d20, judged for each target."""
        play, use = self._play, self._use
        face = play.dice.roll(20, use.label("check"))
        self._is_checked_with_a_20 = face == 20
        causes: list[Cause] = []

        def judged(at: Combatant | None) -> Checked:
            odds = check_odds(play.campaign, hero, stat, use.easy, use.hard, at)
            odds = play.dice.odds_to_judge_by(use.label("check", at.id if at else ""), odds)
            causes.extend(odds.causes)
            return Checked(
                hero=hero, item=use.item.item if use.item else None, stat=stat, **judge(odds, face)
            )

        if not use.targets:
            play.emit(judged(None))
        for result, target in zip(self._results, use.targets, strict=True):
            checked = judged(target)
            result.events.append(checked)
            result.share = "whole" if checked.success else "none"
            if target.logged_kind == "task" and not use.power.is_help:
                play.update_target(target.id, tried=not checked.success)
        self._used_up += use_up(play, causes)

    def _roll_save(self, result: _TargetResult, hero: Combatant, stat: CheckStat) -> None:
        play, use, label = self._play, self._use, save_label(hero.id)
        odds = use.save_odds(play.campaign, hero)
        if odds is None and label in play.dice.shown:
            # The hero has fallen since the save was announced, and it stands.
            odds = play.dice.outdated[label] = play.dice.shown[label]._replace(easy=use.easy, hard=use.hard)
        if odds is None:
            saved = Saved(hero=hero, stat=stat, success=False)
        elif use.failed is not None and hero.id not in use.rolled:
            saved = Saved(hero=hero, stat=stat, success=hero.id not in use.failed)
        else:
            face = play.dice.roll(20, label)
            odds = play.dice.odds_to_judge_by(label, odds)
            saved = Saved(hero=hero, stat=stat, **judge(odds, face))
        self._used_up += use_up(play, odds.causes if odds else ())
        result.events.append(saved)
        if saved.success:
            result.share = "half" if use.power.half and use.power.damage else "none"

    def _roll_attack(self, result: _TargetResult, target: Combatant) -> None:
        play, use = self._play, self._use
        odds = use.attack_odds(play.campaign, target)
        if use.user is None or odds is None:
            return
        label = use.label("attack", target.id)
        face = play.dice.roll(20, label)
        odds = play.dice.odds_to_judge_by(label, odds)
        by_ally, at_unseen = use.is_by_the_party or None, target.is_hidden or None
        attack = Attacked(foe=use.user, **judge(odds, face), by_ally=by_ally, at_unseen=at_unseen)
        result.events.append(attack)
        result.share = "whole" if attack.success else "none"
        result.is_attacked_with_a_20 = face == 20 and odds.contest.crits
        self._used_up += use_up(play, odds.causes)

    def _roll_amount(self) -> RolledAmount | None:
        """The damage, with each target's d12 for a natural 20, or else the healing."""
        dice, use = self._play.dice, self._use
        affected = [result for result in self._results if result.share != "none"]
        if affected and use.power.heal:
            return roll_amount(use.power.heal, dice, use.label("healing"))
        if not (affected and use.power.damage):
            return None
        damage = roll_amount(use.power.damage, dice, use.label("damage"))
        crit_for_all = dice.roll(CRIT_DIE, use.label("crit")) if self._is_checked_with_a_20 else 0
        for result in affected:
            if result.is_attacked_with_a_20:
                result.crit = dice.roll(CRIT_DIE, use.label("crit", result.id))
            else:
                result.crit = crit_for_all
        return damage

    def _roll_rounds(self) -> int | None:
        condition = self._use.power.condition
        if condition and condition.rounds and any(result.share == "whole" for result in self._results):
            label = self._use.label("rounds")
            return roll_count(condition.rounds, self._play.dice, label.roller, label.owner)
        return None

    def _change_health(self, result: _TargetResult, amount: RolledAmount | None) -> None:
        play, use = self._play, self._use
        who = play.campaign.anyone(result.id)
        if amount is None:
            for event in result.events:
                play.emit(event.but(target=who) if use.is_plain_potion else event.at(who))
            return
        *earlier, last = result.events or [Damaged() if use.power.damage else Healed()]
        for event in earlier:
            play.emit(event.at(who))
        if use.power.heal:
            healed = last.but(expression=use.power.heal, arithmetic=amount.arithmetic)
            heal(play, who, amount.total, healed, use.amounts)
            return
        damage = amount.total + result.crit
        if result.share == "half":
            damage, last = damage // 2, last.but(halved=True)
        hurt(play, who, damage, self._with_damage_dice(last, amount, result.crit), use.amounts)

    def _with_damage_dice(self, event: Effect, amount: RolledAmount, crit: int) -> Effect:
        use = self._use
        if use.damage_die is None:
            return event.but(damage=use.power.damage, arithmetic=amount.arithmetic, crit=crit or None)
        rolls = [[use.damage_die, amount.total]]
        if crit:
            rolls.append([CRIT_DIE, crit])
        return event.but(rolls=rolls)

    def _log_used_up(self) -> None:
        if self._used_up:
            self._play.emit(*self._used_up)
            self._used_up.clear()

    def _change_conditions(self, result: _TargetResult, rounds: int | None) -> None:
        play, power, user = self._play, self._use.power, self._use.user
        if power.cures:
            borne = play.campaign.anyone(result.id).conditions
            end_conditions(play, result.id, [one for one in borne if same_name(one.name, power.cures)])
        if power.condition:
            giver_id = user.id if isinstance(user, Combatant) else None
            give_condition(play, result.id, power.condition, rounds, giver_id=giver_id)

    def _finish(self) -> None:
        """A hero has used an action and ammo, a timer starts again, and a power for low health is spent."""
        play, use = self._play, self._use
        if (
            use.power.condition
            and isinstance(use.user, Combatant)
            and not play.campaign.anyone(use.user.id).remaining
        ):
            # Its own power has felled the giver, before the condition was given.
            end_conditions_from(play, use.user.id)
        if use.hero and use.item and use.item.item.ammo and use.targets:
            spend_ammo(play, use.hero.id, use.item.item)
        match use.user:
            case Hero() if not use.is_free:
                use_actions(play, use.user.id, actions_to_use(play.campaign, use.item) if use.item else 1)
            case Timer() if use.user.repeats and play.campaign.scene.find_timer(use.user.id):
                start_timer(play, use.user, roll_count(use.user.repeats, play.dice, "foes", use.user.id))
            case Target() if use.power.below is not None and use.power_number is not None:
                play.update_target(use.user.id, spent=tuple(sorted({*use.user.spent, use.power_number})))
