"""The short list of what a player may do, and only with their own hero."""

from collections.abc import Iterable

from companion.model.basics.refusal import Refusal
from companion.model.rules.actions import require_conscious
from companion.model.rules.checks import Check, PatchUp, Shifted, Stabilize
from companion.model.rules.coin import GiveCoin, SpendCoin
from companion.model.rules.gear import MoveItem, UseItem
from companion.model.rules.play import Command
from companion.model.state.campaign import Campaign, Whereabouts
from companion.model.state.hero import Hero
from companion.model.state.log import Entry
from companion.model.state.scene import Target

PLAYER_COMMANDS = tuple(
    kind.do for kind in (MoveItem, UseItem, GiveCoin, SpendCoin, Check, PatchUp, Stabilize)
)
_OWN_ROLLS = ("check", "patch_up", "stabilize", "life_roll", "coin_spent")


def as_player(
    campaign: Campaign, recent: Iterable[Entry], hero_id: str, command: Command, may_roll: bool
) -> Command:
    """The command to run for this hero's player, or a Refusal that tells nothing about what is hidden.

    `recent` are the log's entries that are not undone, newest first.
    """
    hero = campaign.hero(hero_id)
    match command:
        case MoveItem():
            if hero.state != "up":
                raise Refusal("gear_while_down")
            _require_fair_move(_within_reach(campaign, hero, command.item, or_stash=True), hero, command)
        case UseItem():
            _within_reach(campaign, hero, command.item)
            _require_in_sight(campaign, command.target)
        case GiveCoin() if command.hero == hero.id:
            _require_in_sight(campaign, command.to)
        case SpendCoin() if command.hero == hero.id:
            _require_in_sight(campaign, command.target)
            require_conscious(hero)
            hit = coin_target(campaign, recent, hero.id)
            if command.target and not (hit and hit.id == command.target):
                raise Refusal("coin_needs_hit")
        case Check() | PatchUp() | Stabilize() if command.hero == hero.id and not _chooses_odds(command):
            if not may_roll:
                raise Refusal("rolls_off")
            if not isinstance(command, PatchUp):
                _require_in_sight(campaign, command.target)
            if isinstance(command, Check):
                return _armed(campaign, hero, command)
        case _:
            raise Refusal("gm_only")
    return command


def coin_target(campaign: Campaign, recent: Iterable[Entry], hero_id: str) -> Target | None:
    """What the hero's latest roll damaged, if it still stands in sight. One hit takes one coin."""
    events = (event for entry in recent for event in entry.events if event.code in _OWN_ROLLS)
    latest = next((event for event in events if event.data.get("hero_id") == hero_id), None)
    if latest is None or latest.code != "check" or "rolls" not in latest.data:
        return None
    target = campaign.scene.find_target(latest.data["target_id"])
    return target if target and target.left and not target.hidden else None


def _chooses_odds(command: Shifted) -> bool:
    return command.easy or command.hard or (isinstance(command, Check) and command.die is not None)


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
    if check.item:
        if _within_reach(campaign, hero, check.item).item.usual_stat != check.stat:
            raise Refusal("gm_only")
    elif check.stat != "armor" and (target := campaign.scene.find_target(check.target)):
        best = hero.best_item(check.stat, against_foe=target.kind == "foe")
        return check.but(item=best.id if best else None)
    return check
