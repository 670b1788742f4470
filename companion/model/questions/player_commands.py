"""The short list of what a player may do, and only with their own hero."""

from collections.abc import Iterable, Sequence

from companion.model.basics.dice import Dice, DieNeeded, Sum
from companion.model.basics.refusal import Refusal
from companion.model.log.entry import Entry
from companion.model.questions.odds import targets_of
from companion.model.questions.offers import offers
from companion.model.rules.actions import require_conscious
from companion.model.rules.checks import Check, PatchUp, Stabilize
from companion.model.rules.coin import GiveCoin, SpendCoin
from companion.model.rules.conditions import HelpAlly
from companion.model.rules.d20 import Shifted
from companion.model.rules.gear import MoveItem, UseItem
from companion.model.rules.play import Command, resolve
from companion.model.rules.powers import UsePower
from companion.model.rules.stacks import MergeItems, SetCount, SplitItem
from companion.model.state.campaign import Campaign, Whereabouts
from companion.model.state.hero import Hero

PLAYER_COMMANDS = tuple(
    kind.do
    for kind in (
        *(MoveItem, UseItem, GiveCoin, SpendCoin, Check, PatchUp, Stabilize),
        *(UsePower, HelpAlly, SetCount, SplitItem, MergeItems),
    )
)


def as_player(
    campaign: Campaign, recent: Iterable[Entry], hero_id: str, command: Command, may_roll: bool
) -> Command:
    """The command to run for this hero's player, or a Refusal that tells nothing about what is hidden.

    `recent` are the log's entries that are not undone, newest first.
    """
    hero = campaign.hero(hero_id)
    if hero.benched:
        raise Refusal("benched")
    if isinstance(command, Shifted) and (command.easy or command.hard):
        raise Refusal("gm_only")
    match command:
        case MoveItem() | SplitItem() | MergeItems() | SetCount():
            if barred := bar_on_gear(hero):
                raise barred
            _require_fair_handling(campaign, hero, command)
        case UseItem():
            item = _within_reach(campaign, hero, command.item).item
            _require_in_sight(campaign, command.target)
            _require_leave_to_roll(may_roll or not (item.power and item.usual_stat))
        case UsePower(source=str(source), stat=None, failed=None):
            item = _within_reach(campaign, hero, source).item
            _require_in_sight(campaign, *command.targets)
            _require_leave_to_roll(may_roll or not item.usual_stat)
            if offers(campaign, hero, item).command(command.targets) is None:
                raise Refusal("wrong_targets")
        case GiveCoin() if command.hero == hero.id:
            _require_in_sight(campaign, command.to)
            if barred := bar_on_receiving(campaign.hero(command.to)):
                raise barred
        case HelpAlly() if command.hero == hero.id != command.target:
            _require_in_sight(campaign, command.target)
        case SpendCoin() if command.hero == hero.id:
            _require_in_sight(campaign, command.target)
            require_conscious(hero)
            coin = offers(campaign, hero, "coin", recent=recent)
            if hero.coin and all(offer.command != command for offer in coin.usual):
                raise Refusal("coin_needs_hit")
        case Check(die=None) | PatchUp() | Stabilize() if command.hero == hero.id:
            _require_leave_to_roll(may_roll)
            _require_in_sight(campaign, *targets_of(command))
            if isinstance(command, Check):
                return _armed(campaign, hero, command)
        case _:
            raise Refusal("gm_only")
    return command


def bar_on_gear(hero: Hero) -> Refusal | None:
    """Why the hero's player can't move anything."""
    if hero.benched:
        return Refusal("benched")
    return None if hero.state == "up" else Refusal("gear_while_down")


def bar_on_receiving(hero: Hero) -> Refusal | None:
    return None if hero.takes_turns else Refusal("takes_no_gifts", name=hero.name)


def typed_faces(campaign: Campaign, command: Command, hero: Hero, numbers: Sequence[int]) -> tuple[int, ...]:
    """A player types a number for each of their own dice, or for each handful; the program rolls the others.

    Raises DieNeeded while a number is lacking, and Refusal for one that the die doesn't have.
    """
    faces: tuple[int, ...] = ()
    typed = iter(numbers)
    while True:
        try:
            resolve(campaign, command, Dice(faces, table={"heroes"}))
        except DieNeeded as need:
            if need.who != hero.name:
                faces = (*need.faces, *map(Dice().roll, need.handful or [need.sides]))
            elif (number := next(typed, None)) is None:
                raise
            else:
                faces = (*need.faces, Sum(number) if need.handful else number)
        else:
            return faces


def _require_leave_to_roll(is_allowed: bool) -> None:
    if not is_allowed:
        raise Refusal("rolls_off")


def _within_reach(campaign: Campaign, hero: Hero, item_id: str, or_stash: bool = False) -> Whereabouts:
    place = campaign.find_item(item_id)
    if place is None or not (place.owner is hero or (or_stash and place.area == "stash")):
        raise Refusal("item_gone")
    return place


def _require_fair_handling(
    campaign: Campaign, hero: Hero, command: MoveItem | SplitItem | MergeItems | SetCount
) -> None:
    source = _within_reach(campaign, hero, command.item, or_stash=not isinstance(command, SetCount))
    if isinstance(command, SetCount):
        # A player marks things off; only the GM adds any.
        is_fair = (command.uses or 0) <= source.item.uses and (command.charges or 0) <= (
            source.item.charges or 0
        )
        is_fair &= source.area != "absorbed" or command.uses != 0
        is_fair &= source.item.charges is not None or command.charges is None
    elif isinstance(command, MergeItems):
        is_fair = bool(_within_reach(campaign, hero, command.into, or_stash=True))
    else:
        # A gift is one's own, and goes to a free backpack slot: a swap would take something back.
        is_gift = command.hero not in (None, hero.id)
        is_fair = not is_gift or (
            source.owner is hero and command.area == "backpack" and command.slot is None
        )
        is_fair &= not (isinstance(command, SplitItem) and command.id)
        if is_fair and command.hero and (barred := bar_on_receiving(campaign.hero(command.hero))):
            raise barred
    if not is_fair:
        raise Refusal("gm_only")


def _require_in_sight(campaign: Campaign, *ids: str | None) -> None:
    for some_id in filter(None, ids):
        if not campaign.find_hero(some_id):
            target = campaign.scene.find_target(some_id)
            if target is None or target.hidden:
                raise Refusal("target_gone")


def _armed(campaign: Campaign, hero: Hero, check: Check) -> Command:
    """An attack with no item named uses the one that is offered for its stat."""
    if check.item:
        if _within_reach(campaign, hero, check.item).item.usual_stat != check.stat:
            raise Refusal("gm_only")
    elif check.stat != "armor" and (offer := offers(campaign, hero, check.stat).at(check.target)):
        return offer.command
    return check
