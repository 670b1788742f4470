"""The short list of what a player may do, and only with their own hero."""

from companion.model.campaign import Campaign, Whereabouts
from companion.model.hero import Hero
from companion.model.play import Command
from companion.model.refusal import Refusal
from companion.model.rules.checks import Check
from companion.model.rules.coin import GiveCoin, SpendCoin
from companion.model.rules.gear import MoveItem, UseItem

PLAYER_COMMANDS = tuple(kind.do for kind in (MoveItem, UseItem, GiveCoin, SpendCoin, Check))


def as_player(campaign: Campaign, hero_id: str, command: Command, may_roll: bool) -> Command:
    """The command to run for this hero's player, or a Refusal that tells nothing about what is hidden."""
    hero = campaign.hero(hero_id)
    match command:
        case MoveItem():
            _require_fair_move(_within_reach(campaign, hero, command.item, or_stash=True), hero, command)
        case UseItem():
            _within_reach(campaign, hero, command.item)
            _require_in_sight(campaign, command.target)
        case GiveCoin() if command.hero == hero.id:
            _require_in_sight(campaign, command.to)
        case SpendCoin() if command.hero == hero.id:
            _require_in_sight(campaign, command.target)
        case Check() if command.hero == hero.id and not (command.easy or command.hard or command.die):
            if not may_roll:
                raise Refusal("rolls_off")
            return _armed(campaign, hero, command)
        case _:
            raise Refusal("gm_only")
    return command


def _within_reach(campaign: Campaign, hero: Hero, item_id: str, or_stash: bool = False) -> Whereabouts:
    place = campaign.find_item(item_id)
    if place is None or not (place.owner is hero or (or_stash and place.area == "stash")):
        raise Refusal("item_gone")
    return place


def _require_fair_move(source: Whereabouts, hero: Hero, move: MoveItem) -> None:
    """A gift is one's own, and goes to a free backpack slot: a swap would take something back."""
    is_gift = move.hero not in (None, hero.id)
    if is_gift and (source.owner is not hero or move.area != "backpack" or move.slot is not None):
        raise Refusal("gm_only")


def _require_in_sight(campaign: Campaign, some_id: str | None) -> None:
    if some_id and not campaign.find_hero(some_id):
        target = campaign.scene.find_target(some_id)
        if target is None or target.hidden:
            raise Refusal("target_gone")


def _armed(campaign: Campaign, hero: Hero, check: Check) -> Check:
    """An attack with no item named uses the best one that is ready."""
    _require_in_sight(campaign, check.target)
    if check.item:
        if _within_reach(campaign, hero, check.item).item.usual_stat != check.stat:
            raise Refusal("gm_only")
    elif check.stat != "armor" and (target := campaign.scene.find_target(check.target)):
        best = hero.best_item(check.stat, against_foe=target.kind == "foe")
        return check.but(item=best.id if best else None)
    return check
