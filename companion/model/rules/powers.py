"""Using a power: an item's, a foe's, a trap's, a timer's, or one that the GM makes up."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Annotated, Literal, NamedTuple, Self

from pydantic import Field, model_validator
from pydantic_core import PydanticCustomError

from companion.model.basics.amounts import Thrown, roll_amount, roll_count
from companion.model.basics.dice import Roller
from companion.model.basics.refusal import Refusal
from companion.model.basics.values import CRIT_DIE, MAX_HEROES, MAX_TARGETS, Amount, CheckStat, Id, Stat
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
from companion.model.rules.bearing import end_conditions, give_condition, use_up
from companion.model.rules.contest import Cause, attack_odds, check_odds
from companion.model.rules.d20 import Shifted, judge
from companion.model.rules.health import heal, hurt, require_alive, require_unfinished
from companion.model.rules.item_use import actions_to_use, pay_for_use, require_usable
from companion.model.rules.play import Play
from companion.model.rules.timers import restart_timer
from companion.model.state.campaign import Campaign, Whereabouts
from companion.model.state.condition import same_name
from companion.model.state.hero import Hero
from companion.model.state.item import Item
from companion.model.state.power import Power
from companion.model.state.scene import Target, Timer


class Wielded(NamedTuple):
    """A power with whoever has it. With no `source`, it is the GM's own."""

    power: Power
    source: Whereabouts | Target | Timer | None


def find_power(campaign: Campaign, source_id: str, index: int) -> Wielded:
    scene = campaign.scene
    source = campaign.find_item(source_id) or scene.find_target(source_id) or scene.find_timer(source_id)
    powers: tuple[Power | None, ...] = ()
    if isinstance(source, Target):
        if not source.left:
            raise Refusal("cannot_act", name=source.name)
        powers = source.powers
    elif source:
        powers = (source.power if isinstance(source, Timer) else source.item.effect,)
    else:
        campaign.hero(source_id)
    if power := next(iter(powers[index:]), None):
        return Wielded(power, source)
    raise Refusal("not_usable", needs="power")


class UsePower(Shifted):
    """`failed` lists who failed the save at the table, and then none is rolled."""

    do = "use_power"
    targets: Annotated[tuple[Id, ...], Field(max_length=MAX_TARGETS + MAX_HEROES)]
    power: Power | None = None
    source: Id | None = None
    index: Amount = 0
    stat: Stat | None = None
    take_out: bool = False
    failed: Annotated[tuple[Id, ...], Field(max_length=MAX_TARGETS + MAX_HEROES)] | None = None

    @model_validator(mode="after")
    def _one_power_and_each_target_once(self) -> Self:
        if len(self.given("power", "source")) != 1:
            raise PydanticCustomError("one_of", "give one field", {"fields": "power, source"})
        if len(set(self.targets)) < len(self.targets):
            twice = Counter(self.targets).most_common(1)[0][0]
            raise PydanticCustomError("duplicate_id", "an id is used twice", {"id": twice})
        return self

    def wielded(self, campaign: Campaign) -> Wielded:
        return (
            Wielded(self.power, None) if self.power else find_power(campaign, self.source or "", self.index)
        )

    def apply(self, play: Play) -> None:
        _Use(play, self).play_out()


@dataclass
class _Fate:
    """One target's way through a use. The last of its `events` carries the damage or the healing."""

    id: str
    share: Literal["whole", "half", "none"] = "whole"
    events: list[Effect] = field(default_factory=list)
    is_crit: bool = False
    crit: int = 0


class _Use:
    def __init__(self, play: Play, command: UsePower) -> None:
        campaign = play.campaign
        self._play, self._command = play, command
        targets = list(map(campaign.anyone, command.targets))
        for failed in command.failed or ():
            campaign.anyone(failed)
        self._power, self._source = command.wielded(campaign)
        self._hero: Hero | None = None
        if isinstance(self._source, Whereabouts):
            self._hero = require_usable(campaign, self._source, command.take_out)
            if command.stat == "armor":
                raise Refusal("armor_check")
        for target in targets:
            require_alive(target)
            require_unfinished(target)
        self._fates = [_Fate(target.id) for target in targets]
        self._used_up: list[ConditionEnded] = []
        self._is_crit = False
        user = self._source.owner if isinstance(self._source, Whereabouts) else self._source
        # The tray tells whose die it waits for, in front of the players.
        self._who = "" if getattr(user, "hidden", False) else user.name if user else self._power.name
        self._roller: Roller = "heroes" if self._hero else "foes"

    def play_out(self) -> None:
        play, source, hero = self._play, self._source, self._hero
        self._announce()
        if hero and isinstance(source, Whereabouts):
            pay_for_use(play, source)
            self._check(hero, source.item)
        for fate in self._fates:
            if fate.share == "whole" and (at := play.campaign.find_hero(fate.id)):
                self._resist(fate, at)
        self._take_effect()
        if hero and isinstance(source, Whereabouts):
            use_actions(play, hero.id, actions_to_use(play.campaign, source))
        elif isinstance(source, Timer) and source.repeats:
            restart_timer(play, source, source.repeats)
        elif isinstance(source, Target) and self._power.below is not None:
            play.update_target(source.id, spent=tuple(sorted({*source.spent, self._command.index})))

    def _announce(self) -> None:
        source, count = self._source, len(self._fates)
        if isinstance(source, Whereabouts):
            if count != 1:
                self._play.emit(PowerUsed(count=count, name=source.item.name, hero=self._hero))
            return
        used = PowerUsed(count=count, name=self._power.name or None)
        self._play.emit(used.but(source=source.name, concerns=(source,)) if source else used)

    def _check(self, hero: Hero, item: Item) -> None:
        """One d20, judged for each target."""
        play, command = self._play, self._command
        stat = command.stat or item.usual_stat
        if stat is None:
            for fate in self._fates:
                fate.events.append(ItemUsed(hero=hero, item=item))
            return
        face = play.dice.roll(20, "check", "heroes", hero.name)
        self._is_crit = face == 20
        causes: list[Cause] = []
        if not self._fates:
            odds = check_odds(play.campaign, hero, stat, command.easy, command.hard)
            play.emit(Checked(hero=hero, item=item, stat=stat, **judge(odds, face)))
            causes += odds.causes
        for fate in self._fates:
            at = play.campaign.anyone(fate.id)
            odds = check_odds(play.campaign, hero, stat, command.easy, command.hard, at)
            checked = Checked(hero=hero, item=item, stat=stat, **judge(odds, face))
            fate.events.append(checked)
            fate.share = "whole" if checked.success else "none"
            causes += odds.causes
            if isinstance(at, Target) and at.kind == "task" and not self._power.is_help:
                play.update_target(at.id, tried=not checked.success)
        self._used_up += use_up(play, causes)

    def _resist(self, fate: _Fate, hero: Hero) -> None:
        if self._power.save:
            saved = self._save(hero, self._power.save)
            fate.events.append(saved)
            if saved.success:
                fate.share = "half" if self._power.half and self._power.damage else "none"
        elif isinstance(self._source, Target) and self._source.kind == "foe":
            play, command = self._play, self._command
            foe = play.campaign.target(self._source.id)
            odds = attack_odds(play.campaign, foe, hero, command.easy, command.hard)
            attack = Attacked(foe=foe, **judge(odds, play.dice.roll(20, "attack", "foes", foe.name)))
            fate.events.append(attack)
            fate.share = "whole" if attack.success else "none"
            fate.is_crit = attack.face == 20 and odds.contest.crits
            self._used_up += use_up(play, odds.causes)

    def _save(self, hero: Hero, stat: CheckStat) -> Saved:
        play, command = self._play, self._command
        if hero.state != "up":
            return Saved(hero=hero, stat=stat, success=False)
        odds = check_odds(play.campaign, hero, stat, command.easy, command.hard)
        self._used_up += use_up(play, odds.causes)
        if command.failed is not None:
            return Saved(hero=hero, stat=stat, success=hero.id not in command.failed)
        return Saved(hero=hero, stat=stat, **judge(odds, play.dice.roll(20, "save", "heroes", hero.name)))

    def _take_effect(self) -> None:
        """The dice are rolled once for all (P3), and then each target gets its share."""
        play, power, rolling = self._play, self._power, (self._roller, self._who)
        affected = [fate for fate in self._fates if fate.share != "none"]
        thrown, rounds = None, None
        if affected and power.damage:
            thrown = roll_amount(power.damage, play.dice, "damage", *rolling)
            for_all = play.dice.roll(CRIT_DIE, "crit", *rolling) if self._is_crit else 0
            for fate in affected:
                fate.crit = play.dice.roll(CRIT_DIE, "crit", *rolling) if fate.is_crit else for_all
        elif affected and power.heal:
            thrown = roll_amount(power.heal, play.dice, "healing", *rolling)
        if power.condition and power.condition.rounds and any(fate.share == "whole" for fate in affected):
            rounds = roll_count(power.condition.rounds, play.dice, *rolling)
        for fate in self._fates:
            self._change_health(fate, thrown if fate.share != "none" else None)
            # Before what the power brings, which may be the same condition anew.
            play.emit(*self._used_up)
            self._used_up.clear()
            if fate.share == "whole":
                self._change_conditions(fate, rounds)
        play.emit(*self._used_up)

    def _change_health(self, fate: _Fate, thrown: Thrown | None) -> None:
        play, power = self._play, self._power
        who = play.campaign.anyone(fate.id)
        events = [event.at(who) for event in fate.events]
        if thrown is None:
            play.emit(*events)
            return
        *earlier, last = events or [Damaged() if power.damage else Healed()]
        play.emit(*earlier)
        if power.damage:
            is_half, amount = fate.share == "half", thrown.total + fate.crit
            details = {"damage": power.damage, "crit": fate.crit or None, "halved": is_half or None}
            hurt(
                play,
                who,
                amount // 2 if is_half else amount,
                last.but(arithmetic=thrown.arithmetic, **details),
            )
        else:
            heal(play, who, thrown.total, last.but(expression=power.heal, arithmetic=thrown.arithmetic))

    def _change_conditions(self, fate: _Fate, rounds: int | None) -> None:
        play, power = self._play, self._power
        if power.cures:
            borne = play.campaign.anyone(fate.id).conditions
            end_conditions(play, fate.id, [one for one in borne if same_name(one.name, power.cures)])
        if power.condition:
            give_condition(
                play, fate.id, power.condition, rounds, actor=self._hero.id if self._hero else None
            )
