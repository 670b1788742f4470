"""What someone can do now, at whom, and how likely it is. Every client shows these, or chooses among them."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import Literal, NamedTuple

from companion.model.basics.amounts import mean_of
from companion.model.basics.refusal import Refusal
from companion.model.basics.values import CheckStat
from companion.model.log.entry import Entry
from companion.model.log.event import Restored
from companion.model.log.roll_events import Checked, CoinSpent, HerosD20, ItemUsed, RolledForLife, Saved
from companion.model.log.table_events import RoundBegan, SceneEntered
from companion.model.questions.odds import NO_SWITCHES, Switches, odds_of, switched
from companion.model.rules.actions import require_conscious
from companion.model.rules.checks import STABILIZING_STATS, Check, PatchUp, Stabilize
from companion.model.rules.coin import AwardCoin, GiveCoin, SpendCoin
from companion.model.rules.conditions import HelpAlly
from companion.model.rules.contest import Odds
from companion.model.rules.foes import FoeAttack
from companion.model.rules.gear import UseItem
from companion.model.rules.health import DeathRoll, Rest, Revive, rolls_for_life
from companion.model.rules.item_use import actions_to_use, require_usable
from companion.model.rules.play import Command
from companion.model.rules.powers import UsePower
from companion.model.rules.rounds import Act, Run
from companion.model.state.campaign import Campaign, Whereabouts
from companion.model.state.hero import Hero
from companion.model.state.item import Item
from companion.model.state.power import Power, Reach
from companion.model.state.scene import Target, Timer

Verb = Literal[
    "check", "use", "attack", "patch_up", "stabilize", "help", "life_roll", "act", "run", "revive",
    "rest", "award_coin", "give_coin", "spend_coin",
]  # fmt: skip
Actor = Hero | Target | Timer | None
# A hero has stats, items and the coin; a foe, a task or a timer, powers by number; the GM, any power.
Means = CheckStat | Item | Literal["coin"] | int | Power | None


class Offer(NamedTuple):
    """One that is not `usual` is legal, but at the wrong side or moment, and is not put forward."""

    verb: Verb
    command: Command
    target: Hero | Target | None = None
    odds: Odds | None = None
    item: Item | None = None
    usual: bool = True


class Offers(NamedTuple):
    """`reach` is how many targets to ask for, and `actions` what a use costs in rounds.

    While something is in the way, `barred` says what, and nothing is offered.
    """

    options: tuple[Offer, ...] = ()
    power: Power | None = None
    reach: Reach = "one"
    actions: int = 1
    barred: Refusal | None = None

    @property
    def legal(self) -> tuple[Offer, ...]:
        return () if self.barred else self.options

    @property
    def usual(self) -> list[Offer]:
        return [offer for offer in self.legal if offer.usual]

    @property
    def targets(self) -> list[Hero | Target]:
        return [offer.target for offer in self.usual if offer.target]

    @property
    def takes_several(self) -> bool:
        return self.reach in ("several", "all")

    def to(self, verb: Verb) -> list[Offer]:
        return [offer for offer in self.legal if offer.verb == verb]

    def at(self, target_id: str | None) -> Offer | None:
        """Even while barred: sent all the same, its command brings the refusal with its ways out."""
        return next(
            (one for one in self.options if (one.target.id if one.target else None) == target_id), None
        )

    def command(self, target_ids: Sequence[str]) -> Command | None:
        """At these targets together, in the order of the table."""
        chosen = [one for one in self.options if one.target and one.target.id in target_ids]
        if not target_ids:
            chosen = list(filter(None, [self.at(None)]))
        if len(chosen) != max(1, len(target_ids)) or (chosen[1:] and not self.takes_several):
            return None
        if not chosen[1:]:
            return chosen[0].command
        return chosen[0].command.but(targets=tuple(one.target.id for one in chosen if one.target))


def offers(
    campaign: Campaign,
    who: Actor,
    means: Means = None,
    switches: Switches = NO_SWITCHES,
    recent: Iterable[Entry] = (),
) -> Offers:
    """With no `means`: a foe's attacks, or what a hero can do with no stat or item chosen.

    With no `who`, the power is the GM's own. `recent` is the standing log, newest first; the coin needs it.
    """
    if isinstance(who, Hero):
        found = _of_hero(campaign, who, means, recent)
    elif isinstance(means, Power):
        found = _of_power(campaign, UsePower(power=means, targets=()))
    elif who and isinstance(means, int):
        found = _of_power(campaign, UsePower(source=who.id, index=means, targets=()))
    else:
        found = _of_foe(campaign, who) if isinstance(who, Target) else Offers()
    return found._replace(options=tuple(_with_odds(campaign, offer, switches) for offer in found.options))


def _with_odds(campaign: Campaign, offer: Offer, switches: Switches) -> Offer:
    command = switched(campaign, offer.command, switches)
    return offer._replace(command=command, odds=odds_of(campaign, command))


def _of_hero(campaign: Campaign, hero: Hero, means: Means, recent: Iterable[Entry]) -> Offers:
    if isinstance(means, Item):
        return _of_item(campaign, campaign.locate(means.id))
    if means == "coin":
        return Offers(tuple(_of_coin(campaign, hero, recent)))
    if isinstance(means, str):
        return _of_stat(campaign, hero, means)
    return Offers(tuple(_of_own(campaign, hero)))


def _obstacle(check: Callable[[], object]) -> Refusal | None:
    try:
        check()
    except Refusal as refusal:
        return refusal.with_traceback(None)
    return None


# A stat


def best_item(hero: Hero, stat: CheckStat, kind: str) -> Item | None:
    """What deals the most to a foe or a task with this stat, and spends nothing: no tool fights a foe."""
    unsuited = ("consumable", "tool" if kind == "foe" else "weapon")
    means = {
        item.id: (mean_of(item.effect.damage), item)
        for item in hero.ready_items()
        if item.usual_stat == stat and item.kind not in unsuited and item.charges is None
        if item.effect and item.effect.damage
    }
    return max(means.values(), key=lambda pair: pair[0])[1] if means else None


def _of_stat(campaign: Campaign, hero: Hero, stat: CheckStat) -> Offers:
    options = [Offer("check", Check(hero=hero.id, stat=stat))]
    best = {kind: best_item(hero, stat, kind) for kind in ("foe", "task")}
    for target in campaign.scene.standing:
        item = best[target.kind]
        check = Check(hero=hero.id, stat=stat, target=target.id, item=item.id if item else None)
        options.append(Offer("check", check, target, item=item))
    return Offers(tuple(options), barred=_obstacle(partial(require_conscious, hero)))


# An item


def does_something(item: Item) -> bool:
    return bool(item.effect or item.usual_stat or item.kind == "consumable")


def is_at_hand(place: Whereabouts) -> bool:
    """A click on it picks it for use: it does something, and works from where it lies."""
    works_here = place.area != "backpack" or place.item.kind == "consumable"
    return bool(place.owner and works_here and does_something(place.item))


def _item_command(hero: Hero, item: Item, target: Hero | Target) -> Command:
    """With no power, an item keeps its plain command wherever that does what the item says."""
    if not item.power:
        if item.kind == "consumable":
            if item.heals or not item.die:
                return UseItem(item=item.id, target=target.id, take_out=True)
        elif item.usual_stat and (item.is_healing_spell or not item.heals):
            return Check(hero=hero.id, stat=item.usual_stat, item=item.id, target=target.id)
    return UsePower(source=item.id, targets=(target.id,), take_out=True)


def _of_item(campaign: Campaign, place: Whereabouts) -> Offers:
    item, hero, power = place.item, place.owner, place.item.effect
    if hero is None or not does_something(item):
        return Offers()
    reach = power.at if power else "one"
    is_help = power.is_help if power else item.kind == "consumable"
    is_words = bool(power and not (power.has_effect or power.save))
    allies: list[Hero | Target] = [*campaign.living]
    others: list[Hero | Target] = [*campaign.scene.standing]
    usual, unusual = (allies, others) if is_help else (others, allies)
    if reach == "self":
        usual, unusual = [hero], []
    elif is_words:
        usual, unusual = allies + others, []
    elif reach == "all" and not is_help:
        usual = [one for one in others if isinstance(one, Target) and one.kind == "foe"]
        unusual = [one for one in others + allies if one not in usual]
    elif reach == "one" and not (is_help and item.usual_stat and item.kind != "consumable"):
        unusual = []
    verb: Verb = "check" if item.usual_stat and item.kind != "consumable" else "use"
    options = [
        Offer(verb, _item_command(hero, item, target), target, item=item, usual=is_usual)
        for is_usual, side in ((True, usual), (False, unusual))
        for target in side
    ]
    if is_words:
        options.insert(0, Offer(verb, UsePower(source=item.id, targets=(), take_out=True), item=item))
    elif item.usual_stat and verb == "check" and not is_help and reach != "self":
        options.insert(0, Offer(verb, Check(hero=hero.id, stat=item.usual_stat, item=item.id), item=item))
    barred = _obstacle(partial(require_usable, campaign, place, take_out=True))
    return Offers(tuple(options), power, reach, actions_to_use(campaign, place), barred)


# A hero with nothing in hand


def _of_own(campaign: Campaign, hero: Hero) -> Iterator[Offer]:
    if hero.state == "up":
        yield Offer("patch_up", PatchUp(hero=hero.id), usual=hero.health < hero.max_health)
        stat = max(STABILIZING_STATS, key=hero.stat)
        for ally in campaign.living:
            if ally.state == "dying":
                yield Offer("stabilize", Stabilize(hero=hero.id, target=ally.id, stat=stat), ally)
            elif ally.state == "up" and ally.id != hero.id:
                yield Offer("help", HelpAlly(hero=hero.id, target=ally.id), ally)
        if campaign.round:
            yield from (Offer("act", Act(hero=hero.id)), Offer("run", Run(hero=hero.id)))
    if rolls_for_life(campaign, hero):
        yield Offer("life_roll", DeathRoll(hero=hero.id))
    if hero.state == "dead":
        yield Offer("revive", Revive(hero=hero.id))
    elif hero.state != "dying":
        yield from (Offer("rest", Rest(length=length, heroes=(hero.id,))) for length in ("hours", "days"))


def _just_damaged(hero_id: str, recent: Iterable[Entry]) -> set[str]:
    """By the hero's latest roll, if that was in this round and scene. One hit takes one coin."""
    for entry in recent:
        events = entry.events
        own = [
            event
            for event in events
            if isinstance(event, HerosD20 | ItemUsed | RolledForLife | CoinSpent)
            and not isinstance(event, Saved)
            and getattr(getattr(event, "hero", None), "id", None) == hero_id
        ]
        if own or any(isinstance(event, RoundBegan | SceneEntered | Restored) for event in events):
            hits = (event for event in own if isinstance(event, Checked | ItemUsed))
            return {hit.target.id for hit in hits if hit.target and hit.amount is not None and not hit.heals}
    return set()


def _of_coin(campaign: Campaign, hero: Hero, recent: Iterable[Entry]) -> Iterator[Offer]:
    if not hero.coin:
        yield Offer("award_coin", AwardCoin(hero=hero.id))
        return
    damaged = _just_damaged(hero.id, recent)
    for target in campaign.scene.standing:
        yield Offer(
            "spend_coin", SpendCoin(hero=hero.id, target=target.id), target, usual=target.id in damaged
        )
    yield Offer("spend_coin", SpendCoin(hero=hero.id))
    for ally in campaign.playing:
        if not ally.coin:
            yield Offer("give_coin", GiveCoin(hero=hero.id, to=ally.id), ally, usual=ally.state != "dead")


# The other side


def _of_foe(campaign: Campaign, foe: Target) -> Offers:
    attacks = (Offer("attack", FoeAttack(foe=foe.id, hero=hero.id), hero) for hero in campaign.living)
    return Offers(tuple(attacks) if foe.can_attack else ())


def _of_power(campaign: Campaign, use: UsePower) -> Offers:
    """A foe's help is for foes. Whatever else is not a hero's is aimed at the heroes."""
    try:
        power, source = use.wielded(campaign)
    except Refusal as refusal:
        return Offers(barred=refusal.with_traceback(None))
    heroes: list[Hero | Target] = [*campaign.living]
    others: list[Hero | Target] = [*campaign.scene.standing]
    usual, unusual = heroes, others
    if isinstance(source, Target) and power.at == "self":
        usual, unusual = [source], []
    elif isinstance(source, Target) and source.kind == "foe" and power.is_help:
        usual, unusual = [one for one in others if isinstance(one, Target) and one.kind == "foe"], heroes
    options = [
        Offer("use", use.but(targets=(target.id,)), target, usual=is_usual)
        for is_usual, side in ((True, usual), (False, unusual))
        for target in side
    ]
    if not (power.has_effect or power.save):
        options.insert(0, Offer("use", use))
    is_own = isinstance(source, Target)
    return Offers(tuple(options), power, "one" if power.at == "self" and not is_own else power.at)
