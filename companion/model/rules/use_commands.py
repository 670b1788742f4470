"""The commands that make a use. Each only says which use it means; `resolve_uses` resolves them all."""

from collections import Counter
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from typing import Annotated, Self

from pydantic import Discriminator, Field, Tag, model_validator
from pydantic_core import PydanticCustomError

from companion.model.basics.dice import DieLabel
from companion.model.basics.odds import Odds
from companion.model.basics.refusal import Refusal
from companion.model.basics.values import BARE_HANDS_DIE, MAX_HEROES, MAX_TARGETS, Amount, DamageDie, Id, Stat
from companion.model.log.roll_events import Volleyed
from companion.model.rules.actions import require_conscious
from companion.model.rules.d20 import D20Command
from companion.model.rules.gms_amounts import HasAmounts
from companion.model.rules.play import Command, Play
from companion.model.rules.resolving_uses import resolve_uses
from companion.model.rules.use import Use
from companion.model.state.campaign import Campaign
from companion.model.state.combatant import Combatant
from companion.model.state.item import plain_power
from companion.model.state.power import Power

_TargetIds = Annotated[tuple[Id, ...], Field(max_length=MAX_TARGETS + MAX_HEROES)]


class UseCommand(HasAmounts):
    def as_use(self, campaign: Campaign) -> Use:
        """What it means, even if it can't be done now. Raises Refusal if it names nothing that is there."""
        use = self._plain_use(campaign)
        if not self.amounts:
            return use
        self.require_amounts_for([target.id for target in use.targets])
        return use._replace(amounts=self.amounts)

    def _plain_use(self, campaign: Campaign) -> Use:
        """Without the GM's amounts."""
        raise NotImplementedError

    def apply(self, play: Play) -> None:
        resolve_uses(play, [self.as_use(play.campaign)])

    def odds(self, campaign: Campaign) -> Odds | None:
        return self.as_use(campaign).first_odds(campaign)

    def with_stat(self, stat: Stat) -> Self:
        """The GM has chosen the stat for its check, if it has one."""
        return self


def use_of(campaign: Campaign, command: Command | None) -> Use | None:
    """None for a command that is no use, or whose user, item or target is gone."""
    if isinstance(command, UseCommand):
        with suppress(Refusal):
            return command.as_use(campaign)
    return None


class UsePower(UseCommand, D20Command):
    """`failed` lists who failed the save at the table. Then only those in `rolled` roll it."""

    do = "use_power"
    targets: _TargetIds
    power: Power | None = None
    source: Id | None = None
    index: Amount = 0
    stat: Stat | None = None
    take_out: bool = False
    failed: _TargetIds | None = None
    rolled: _TargetIds = ()

    @model_validator(mode="after")
    def _one_power_and_each_target_once(self) -> Self:
        if (self.power is None) == (self.source is None):
            raise PydanticCustomError("one_of", "give one field", {"fields": "power, source"})
        if len(set(self.targets)) < len(self.targets):
            twice = Counter(self.targets).most_common(1)[0][0]
            raise PydanticCustomError("duplicate_id", "an id is used twice", {"id": twice})
        return self

    def _plain_use(self, campaign: Campaign) -> Use:
        targets = tuple(map(campaign.anyone, self.targets))
        for named in (*(self.failed or ()), *self.rolled):
            campaign.anyone(named)
        use = self._with_its_user(campaign, targets)
        if self.easy or self.hard or self.failed is not None or self.rolled:
            return use._replace(easy=self.easy, hard=self.hard, failed=self.failed, rolled=self.rolled)
        return use

    def _with_its_user(self, campaign: Campaign, targets: tuple[Combatant, ...]) -> Use:
        if self.power:
            return Use(self.power, targets, has_heading=True)
        if place := campaign.find_item(self.source):
            power, stat = self._one_of([place.item.effect]), self.stat or place.item.usual_stat
            has_heading = len(targets) != 1
            return Use(
                power, targets, place.owner, place, stat=stat, take_out=self.take_out, has_heading=has_heading
            )
        if user := campaign.scene.find_target(self.source):
            if not user.left:
                raise Refusal("cannot_act", name=user.name)
            return Use(self._one_of(user.powers), targets, user, power_number=self.index, has_heading=True)
        if timer := campaign.scene.find_timer(self.source):
            return Use(self._one_of([timer.power]), targets, timer, power_number=self.index, has_heading=True)
        if campaign.find_hero(self.source):
            raise Refusal("not_usable", needs="power")
        raise Refusal("unknown", id=self.source)

    def _one_of(self, powers: Sequence[Power | None]) -> Power:
        power = powers[self.index] if self.index < len(powers) else None
        if power is None:
            raise Refusal("not_usable", needs="power")
        return power

    def with_stat(self, stat: Stat) -> Self:
        return self.but(stat=stat)

    @property
    def aims(self) -> tuple[str, ...]:
        return self.targets

    def aimed_at(self, place: int, some_id: str) -> Self:
        former = self.targets[place]
        aimed = self._with_ids(lambda ids: tuple(some_id if one == former else one for one in ids))
        return aimed.but(amounts=self.amounts_moved(former, some_id))

    def narrowed(self, works: Callable[[Command], bool]) -> Self | None:
        kept = [one for one in self.targets if works(self.only_at([one]))]
        return self.only_at(kept) if kept else None

    def only_at(self, kept: Collection[str]) -> Self:
        amounts = {one: amount for one, amount in (self.amounts or {}).items() if one in kept}
        narrowed = self._with_ids(lambda ids: tuple(one for one in ids if one in kept))
        return narrowed.but(amounts=amounts or None)

    def _with_ids(self, change: Callable[[tuple[str, ...]], tuple[str, ...]]) -> Self:
        lists = self.given("targets", "failed", "rolled")
        return self.but(**{name: change(ids) for name, ids in lists.items()})


class Check(UseCommand, D20Command):
    """At a target it deals its item's damage die, else `die`, else that of bare hands. A spell may heal."""

    do = "check"
    hero: Id
    stat: Stat
    target: Id | None = None
    item: Id | None = None
    die: DamageDie | None = None

    def _plain_use(self, campaign: Campaign) -> Use:
        hero = campaign.hero(self.hero)
        targets = tuple(map(campaign.anyone, self.aims))
        place = campaign.locate(self.item) if self.item else None
        item = place.item if place else None
        die = None
        if item and item.power:
            power = item.power
        elif item and item.is_healing_spell:
            power = plain_power(heals=item.heals)
        else:
            die = (item.die if item else None) or self.die or BARE_HANDS_DIE
            power = plain_power(damage=f"d{die}")
        return Use(
            power,
            targets,
            hero,
            place,
            stat=self.stat,
            easy=self.easy,
            hard=self.hard,
            is_free=not targets,
            damage_die=die,
        )

    def apply(self, play: Play) -> None:
        use, hero = self.as_use(play.campaign), play.campaign.hero(self.hero)
        require_conscious(hero)
        if self.stat == "armor":
            raise Refusal("armor_check")
        if use.item:
            item = use.item.item
            # An item with a power, used at a target, follows the rule of `use_power` for the backpack.
            is_left_to_the_use = bool(item.power and use.targets)
            if use.item.owner is not hero or (use.item.area == "backpack" and not is_left_to_the_use):
                raise Refusal("not_equipped", item=item.name)
        if use.damage_die and any(target.side == hero.side for target in use.targets):
            raise Refusal("not_usable", needs="healing_spell")
        resolve_uses(play, [use])

    def with_stat(self, stat: Stat) -> Self:
        return self.but(stat=stat)


class UseItem(UseCommand):
    """With `take_out`, a consumable in the backpack costs two actions in rounds and needs no free slot."""

    do = "use_item"
    item: Id
    target: Id | None = None
    take_out: bool = False

    def _plain_use(self, campaign: Campaign) -> Use:
        place = campaign.locate(self.item)
        item = place.item
        target = campaign.anyone(self.target) if self.target else place.owner
        if target and item.power:
            return Use(
                item.power, (target,), place.owner, place, stat=item.usual_stat, take_out=self.take_out
            )
        if target is None or item.kind != "consumable":
            raise Refusal("not_usable", needs="consumable")
        power = plain_power(heals=item.heals)
        return Use(power, (target,), place.owner, place, take_out=self.take_out, is_plain_potion=True)


class Attack(UseCommand, D20Command):
    """A foe's or an ally's plain attack, at anyone."""

    do = "attack"
    source: Id
    target: Id

    def _plain_use(self, campaign: Campaign) -> Use:
        attacker, target = campaign.target(self.source), campaign.anyone(self.target)
        if not attacker.can_attack:
            raise Refusal("cannot_act", name=attacker.name)
        power, die = plain_power(damage=attacker.damage_dice), None if attacker.damage else attacker.die
        return Use(power, (target,), attacker, easy=self.easy, hard=self.hard, damage_die=die)


class FoeAttack(UseCommand, D20Command):
    """The first release's `Attack`, which is only a foe's at a hero."""

    do = "foe_attack"
    foe: Id
    hero: Id

    @property
    def source(self) -> str:
        return self.foe

    def _plain_use(self, campaign: Campaign) -> Use:
        foe, hero = campaign.target(self.foe), campaign.hero(self.hero)
        if foe.side != "foes":
            raise Refusal("cannot_act", name=foe.name)
        return Attack(source=foe.id, target=hero.id, easy=self.easy, hard=self.hard).as_use(campaign)

    @property
    def aims(self) -> tuple[str, ...]:
        return (self.hero,)

    def aimed_at(self, place: int, some_id: str) -> Self:
        return self.but(hero=some_id, amounts=self.amounts_moved(self.hero, some_id))


def _kind_of_attack(attack: object) -> str:
    is_general = "source" in attack if isinstance(attack, dict) else isinstance(attack, Attack)
    return "(attack)" if is_general else "(foe attack)"


_AnyAttack = Annotated[
    Annotated[Attack, Tag("(attack)")] | Annotated[FoeAttack, Tag("(foe attack)")],
    Discriminator(_kind_of_attack),
]


class Volley(Command):
    """Several attacks as one step."""

    do = "volley"
    attacks: Annotated[tuple[_AnyAttack, ...], Field(min_length=1, max_length=MAX_TARGETS)]

    def apply(self, play: Play) -> None:
        attackers = tuple(play.campaign.scene.find_target(attack.source) for attack in self.attacks)
        with_allies = any(attacker and attacker.is_ally_in_sight for attacker in attackers)
        play.emit(Volleyed(count=len(attackers), with_allies=with_allies or None, concerns=attackers))
        labelled = zip(self.attacks, self.d20_labels(), strict=True)
        uses = (attack.as_use(play.campaign)._replace(repeat=label.repeat) for attack, label in labelled)
        resolve_uses(play, uses)

    def d20_labels(self) -> list[DieLabel]:
        """As if foes made them all: only a label's roller tells an ally's apart."""
        made: Counter[tuple[str, str]] = Counter()
        labels = []
        for attack in self.attacks:
            pair = (attack.source, attack.aims[0])
            labels.append(DieLabel("attack", "foes", *pair, repeat=made[pair]))
            made[pair] += 1
        return labels

    @property
    def aims(self) -> tuple[str, ...]:
        return tuple(attack.aims[0] for attack in self.attacks)

    def with_attack(self, place: int, attack: Attack | FoeAttack) -> Self:
        return self.but(attacks=(*self.attacks[:place], attack, *self.attacks[place + 1 :]))

    def aimed_at(self, place: int, some_id: str) -> Self:
        return self.with_attack(place, self.attacks[place].aimed_at(0, some_id))

    def label_when_aimed(self, label: DieLabel, changed: Self) -> DieLabel:
        """Each attack keeps its dice, though another attack may still be aimed at its former hero."""
        for old, new in zip(self.d20_labels(), changed.d20_labels(), strict=False):
            if label._replace(purpose="attack", roller="foes") == old:
                return new._replace(purpose=label.purpose, roller=label.roller)
        return label

    def narrowed(self, works: Callable[[Command], bool]) -> Self | None:
        attacks = tuple(filter(works, self.attacks))
        return self.but(attacks=attacks) if attacks else None
