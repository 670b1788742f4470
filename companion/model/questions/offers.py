"""What someone can do now, at whom, and how likely it is. Every client shows these, or chooses among them."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import lru_cache, partial
from math import inf
from typing import Literal

from companion.model.basics.amounts import mean_of
from companion.model.basics.refusal import Refusal
from companion.model.basics.values import CheckStat
from companion.model.log.entry import Entry
from companion.model.log.event import ODD_RECORD, Event, Restored
from companion.model.log.roll_events import Checked, CoinSpent, HerosD20, ItemUsed, RolledForLife, Saved
from companion.model.log.table_events import RoundBegan, SceneEntered
from companion.model.questions.odds import NO_SWITCHES, Switches, odds_of, switched
from companion.model.questions.offer import Offer, Offers, Verb
from companion.model.rules.actions import require_conscious
from companion.model.rules.checks import STABILIZING_STATS, PatchUp, Stabilize
from companion.model.rules.coin import AwardCoin, GiveCoin, SpendCoin
from companion.model.rules.conditions import HelpAlly
from companion.model.rules.health import DeathRoll, Rest, Revive, rolls_for_life
from companion.model.rules.item_use import actions_to_use, require_usable
from companion.model.rules.play import Command
from companion.model.rules.rounds import Act, Run
from companion.model.rules.use_commands import Attack, Check, UseItem, UsePower
from companion.model.state.campaign import Campaign, Whereabouts
from companion.model.state.combatant import Combatant, Side
from companion.model.state.hero import Hero
from companion.model.state.item import Item
from companion.model.state.power import Power
from companion.model.state.scene import Target, Timer

Actor = Combatant | Timer | None
# A hero has stats, items and the coin; a foe, a task or a timer, powers by number; the GM, any power.
Means = CheckStat | Item | Literal["coin"] | int | Power | None


def offers(
    campaign: Campaign,
    who: Actor,
    means: Means = None,
    switches: Switches = NO_SWITCHES,
    recent: Iterable[Entry] = (),
) -> Offers:
    """With no `means`: a foe's or an ally's attacks, or what a hero can do with no stat or item chosen.

    With no `who`, the power is the GM's own. `recent` is the standing log, newest first; the coin needs it.
    """
    found = bare_offers(campaign, who, means, recent)
    return found._replace(options=tuple(_with_odds(campaign, offer, switches) for offer in found.options))


def bare_offers(campaign: Campaign, who: Actor, means: Means = None, recent: Iterable[Entry] = ()) -> Offers:
    """Without odds, which take most of the time, and with nothing made easy or hard."""
    if isinstance(who, Hero):
        return _of_hero(campaign, who, means, recent)
    if isinstance(means, Power):
        return _of_power(campaign, UsePower(power=means, targets=()))
    if who and isinstance(means, int):
        return _of_power(campaign, UsePower(source=who.id, index=means, targets=()))
    return _attacks_of(campaign, who) if isinstance(who, Target) else Offers()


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


def best_item(hero: Hero, stat: CheckStat, side: Side) -> Item | None:
    """What deals the most to a foe or a task with this stat, and spends nothing: no tool fights a foe."""
    unsuited_kind = "tool" if side == "foes" else "weapon"
    unsuited_reaches = ("self",) if side == "foes" else ("self", "all")
    best, best_mean = None, -inf
    for item in hero.ready_items():
        power = item.effect
        if item.usual_stat != stat or item.is_spent_by_use or item.kind == unsuited_kind:
            continue
        if power and power.damage and power.at not in unsuited_reaches and mean_of(power.damage) > best_mean:
            best, best_mean = item, mean_of(power.damage)
    return best


def _of_stat(campaign: Campaign, hero: Hero, stat: CheckStat) -> Offers:
    """At a target, the best item for the stat does just what it would if it had been picked itself."""
    options = [Offer("check", Check(hero=hero.id, stat=stat))]
    standing = campaign.scene.standing
    best = {side: best_item(hero, stat, side) for side in {target.side for target in standing}}
    for target in standing:
        item = best[target.side]
        command: Command = Check(hero=hero.id, stat=stat, target=target.id, item=item.id if item else None)
        if item and item.power and item.power.at == "all":
            command = _of_item(campaign, campaign.locate(item.id)).thrown_at(target.id) or command
        options.append(Offer("check", command, target, item=item))
    return Offers(tuple(options), barred=_obstacle(partial(require_conscious, hero)))


# An item


def is_at_hand(place: Whereabouts) -> bool:
    """A click on it picks it for use: it does something, and works from where it lies."""
    works_here = place.area != "backpack" or place.item.kind == "consumable"
    return bool(place.owner and works_here and place.item.does_something)


def _item_command(hero: Hero, item: Item, target: Combatant) -> Command:
    """Phones are sent these, so an item with no power keeps the command of the first release."""
    if not item.power:
        if item.kind == "consumable":
            if item.heals or not item.die:
                return UseItem(item=item.id, target=target.id, take_out=True)
        elif item.usual_stat and (item.is_healing_spell or not item.heals):
            return Check(hero=hero.id, stat=item.usual_stat, item=item.id, target=target.id)
    return UsePower(source=item.id, targets=(target.id,), take_out=True)


def _on_side(campaign: Campaign, *sides: Side) -> list[Combatant]:
    """Those in sight who can be aimed at."""
    found: list[Combatant] = [*campaign.party] if "party" in sides else []
    if sides != ("party",):
        found += [one for one in campaign.scene.standing if one.side in sides]
    return found


def _item_targets(campaign: Campaign, hero: Hero, item: Item) -> tuple[list[Combatant], list[Combatant]]:
    """The usual ones, and the others that are allowed. Help is for the party, and harm for the rest."""
    power, party, others = item.effect, _on_side(campaign, "party"), _on_side(campaign, "foes", "neutral")
    reach = power.at if power else "one"
    if reach == "self":
        return [hero], []
    if power and power.is_only_words:
        return party + others, []
    if _is_help(item):
        is_a_spell = item.usual_stat and item.kind != "consumable"
        return party, others if reach != "one" or is_a_spell else []
    if reach == "all":
        return _on_side(campaign, "foes"), _on_side(campaign, "neutral") + party
    return others, party if reach == "several" else []


def _is_help(item: Item) -> bool:
    return item.effect.is_help if item.effect else item.kind == "consumable"


def _of_item(campaign: Campaign, place: Whereabouts) -> Offers:
    item, hero, power = place.item, place.owner, place.item.effect
    if hero is None or not item.does_something:
        return Offers()
    reach = power.at if power else "one"
    verb: Verb = "check" if item.usual_stat and item.kind != "consumable" else "use"
    options = []
    if power and power.is_only_words:
        options.append(Offer(verb, UsePower(source=item.id, targets=(), take_out=True), item=item))
    elif item.usual_stat and verb == "check" and not _is_help(item) and reach != "self":
        options.append(Offer(verb, Check(hero=hero.id, stat=item.usual_stat, item=item.id), item=item))
    usual, unusual = _item_targets(campaign, hero, item)
    for targets, is_usual in ((usual, True), (unusual, False)):
        for target in targets:
            options.append(Offer(verb, _item_command(hero, item, target), target, item=item, usual=is_usual))
    barred = _obstacle(partial(require_usable, campaign, place, take_out=True))
    return Offers(tuple(options), power, reach, actions_to_use(campaign, place), barred)


# A hero with nothing in hand


def _of_own(campaign: Campaign, hero: Hero) -> Iterator[Offer]:
    if hero.state == "up":
        yield Offer("patch_up", PatchUp(hero=hero.id), usual=hero.health < hero.max_health)
        best = max(STABILIZING_STATS, key=hero.stat)
        for ally in campaign.living:
            if ally.state == "dying":
                for stat in STABILIZING_STATS:
                    stabilize = Stabilize(hero=hero.id, target=ally.id, stat=stat)
                    yield Offer("stabilize", stabilize, ally, usual=stat == best)
            elif ally.state == "up" and ally.id != hero.id:
                yield Offer("help", HelpAlly(hero=hero.id, target=ally.id), ally)
        if campaign.round:
            yield from (Offer("act", Act(hero=hero.id)), Offer("run", Run(hero=hero.id)))
    if rolls_for_life(campaign, hero):
        yield Offer("life_roll", DeathRoll(hero=hero.id), gm_only=_bar_on_rolling_for_life(campaign, hero))
    if hero.state == "dead":
        yield Offer("revive", Revive(hero=hero.id))
    elif hero.state != "dying":
        yield from (Offer("rest", Rest(length=length, heroes=(hero.id,))) for length in ("hours", "days"))


def _bar_on_rolling_for_life(campaign: Campaign, hero: Hero) -> Refusal | None:
    """D4 and D8: in rounds it comes once, in the hero's own turn."""
    current = campaign.round
    if current and (hero.id in current.rolled or current.turn not in (None, hero.id)):
        return Refusal("life_roll_not_due")
    return None


def _just_damaged(hero_id: str, recent: Iterable[Entry]) -> set[str]:
    """By the hero's latest roll, if that was in this round and scene. One hit takes one coin."""
    for entry in recent:
        with suppress(*ODD_RECORD):
            own = [event for event in entry.events if _is_own_roll(event, hero_id)]
            if own or entry.has(RoundBegan, SceneEntered, Restored):
                hits = [event for event in own if isinstance(event, Checked | ItemUsed) and not event.heals]
                return {hit.target.id for hit in hits if hit.target and hit.amount is not None}
    return set()


def _is_own_roll(event: Event, hero_id: str) -> bool:
    """A save is not: it is the answer to someone else's move."""
    if isinstance(event, HerosD20 | ItemUsed | RolledForLife | CoinSpent) and not isinstance(event, Saved):
        return event.hero.id == hero_id
    return False


def coin_on_the_hit(campaign: Campaign, hero: Hero, hit: Entry) -> SpendCoin | None:
    """On the first that still stands of those whom the hero damaged in this entry."""
    damaged = _just_damaged(hero.id, [hit]) if hero.coin else ()
    target = next((one for one in campaign.scene.standing if one.id in damaged), None)
    return SpendCoin(hero=hero.id, target=target.id) if target else None


def bar_on_receiving(hero: Hero) -> Refusal | None:
    """Why a player can't give this hero anything."""
    return None if hero.takes_turns else Refusal("takes_no_gifts", name=hero.name)


def _of_coin(campaign: Campaign, hero: Hero, recent: Iterable[Entry]) -> Iterator[Offer]:
    if not hero.coin:
        yield Offer("award_coin", AwardCoin(hero=hero.id))
        return
    damaged = _just_damaged(hero.id, recent)
    is_down = _obstacle(partial(require_conscious, hero))
    for target in campaign.scene.standing:
        is_hit = target.id in damaged
        gm_only = is_down or (None if is_hit else Refusal("coin_needs_hit"))
        yield Offer(
            "spend_coin", SpendCoin(hero=hero.id, target=target.id), target, usual=is_hit, gm_only=gm_only
        )
    yield Offer("spend_coin", SpendCoin(hero=hero.id), gm_only=is_down)
    for ally in campaign.heroes:
        if not ally.coin:
            gift = GiveCoin(hero=hero.id, to=ally.id)
            yield Offer("give_coin", gift, ally, usual=ally.takes_turns, gm_only=bar_on_receiving(ally))


# Those whom the GM plays


# Commands are frozen and slow to make, and the same few are offered again after every move.
@lru_cache(maxsize=1024)
def _attack(source: str, target: str) -> Attack:
    return Attack(source=source, target=target)


def _attacks_of(campaign: Campaign, attacker: Target) -> Offers:
    """A foe may also be turned on another foe, as when it is charmed."""
    if not attacker.can_attack:
        return Offers()
    usual, unusual = _on_side(campaign, "party"), _on_side(campaign, "foes", "neutral")
    if attacker.side == "party":
        usual, unusual = unusual, []
    options = []
    for targets, is_usual in ((usual, True), (unusual, False)):
        for target in targets:
            if target.id != attacker.id:
                options.append(Offer("attack", _attack(attacker.id, target.id), target, usual=is_usual))
    return Offers(tuple(options))


def _of_power(campaign: Campaign, command: UsePower) -> Offers:
    """A foe's help and an ally's harm are for the foes. Whatever else is no hero's is aimed at the party."""
    try:
        use = command.as_use(campaign)
    except Refusal as refusal:
        return Offers(barred=refusal.with_traceback(None))
    power, reach = use.power, use.power.at
    usual, unusual = _on_side(campaign, "party"), _on_side(campaign, "foes", "neutral")
    if reach == "self" and isinstance(use.user, Combatant):
        usual, unusual = [use.user], []
    elif reach == "self":
        reach = "one"
    elif use.foe and power.is_help:
        usual, unusual = _on_side(campaign, "foes"), usual
    elif use.is_by_the_party and not power.is_help:
        usual, unusual = _on_side(campaign, "foes"), _on_side(campaign, "neutral") + usual
    options = [Offer("use", command)] if power.is_only_words else []
    for targets, is_usual in ((usual, True), (unusual, False)):
        for target in targets:
            options.append(Offer("use", command.but(targets=(target.id,)), target, usual=is_usual))
    return Offers(tuple(options), power, reach)
