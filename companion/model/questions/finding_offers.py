"""A phone may do what its hero's offers hold. This finds the offer that a command from one stands for."""

from collections.abc import Iterable
from typing import cast

from companion.model.basics.refusal import Refusal
from companion.model.basics.values import CheckStat
from companion.model.log.entry import Entry
from companion.model.questions.gear_offers import bar_on_gear, gear_offers
from companion.model.questions.moves import as_counted
from companion.model.questions.offer import Offer
from companion.model.questions.offers import offers
from companion.model.rules.gear import MoveItem
from companion.model.rules.play import Command, refusal_of
from companion.model.rules.stacks import MergeItems, SetCount, SplitItem
from companion.model.rules.use_commands import UseCommand
from companion.model.state.campaign import Campaign, Whereabouts
from companion.model.state.hero import Hero

# No offer to a player sets these fields.
_GMS_FIELDS = ("easy", "hard", "die", "failed", "rolled", "power", "id", "amounts", "join")
_GearCommand = MoveItem | SplitItem | MergeItems | SetCount


def offered_command(campaign: Campaign, recent: Iterable[Entry], hero_id: str, sent: Command) -> Command:
    """The command to run for this hero's player. Raises Refusal if `sent` is not offered.

    `campaign` and `recent` are what the players see, so no refusal can tell of anything hidden.
    """
    hero = campaign.hero(hero_id)
    if hero.benched:
        raise Refusal("benched")
    if any(vars(sent).get(field) for field in _GMS_FIELDS) or vars(sent).get("failed") == ():
        raise Refusal("gm_only")
    if isinstance(sent, _GearCommand):
        return _offered_move(campaign, hero, sent)
    if vars(sent).get("hero", hero.id) != hero.id:
        raise Refusal("gm_only")
    if isinstance(sent, UseCommand):
        return _offered_use(campaign, hero, sent)
    _require_accepted(campaign, sent)
    options = offers(campaign, hero).options + offers(campaign, hero, "coin", recent=recent).options
    _require_for_players(next((offer for offer in options if offer.command == sent), None))
    return sent


def _offered_use(campaign: Campaign, hero: Hero, sent: UseCommand) -> Command:
    """Whichever command names an item or a stat, what is done is what the offer says."""
    item_id = vars(sent).get("item") or vars(sent).get("source")
    item = _within_reach(campaign, hero, item_id, in_stash_too=False).item if item_id else None
    if item and item.unknown:
        raise Refusal("unknown_item")
    _require_accepted(campaign, sent)
    use = sent.as_use(campaign)
    if item and use.stat not in (item.usual_stat, None):
        raise Refusal("gm_only")
    found = offers(campaign, hero, item or cast(CheckStat, use.stat))
    aimed_at = [target.id for target in use.targets]
    if found.reach == "all" and aimed_at:
        # Only the GM may spare someone, or catch a friend.
        everyone = [target.id for target in found.targets]
        command = found.command(everyone) if set(aimed_at) <= set(everyone) else None
    else:
        command = found.command(aimed_at)
    if command is None and use.is_free:
        # A thing that is not offered for a check at nobody leaves the check of its stat alone.
        command = offers(campaign, hero, cast(CheckStat, use.stat)).command([])
    if command is None:
        raise Refusal("wrong_targets")
    return command


def _offered_move(campaign: Campaign, hero: Hero, sent: _GearCommand) -> Command:
    if barred := bar_on_gear(hero):
        raise barred
    place = _within_reach(campaign, hero, sent.item, in_stash_too=not isinstance(sent, SetCount))
    found = gear_offers(campaign, hero, place).options
    if isinstance(sent, SetCount):
        offer = next(one for one in found if one.verb == "mark_off") if _marks_off(sent, place) else None
    elif isinstance(sent, MergeItems):
        _within_reach(campaign, hero, sent.into, in_stash_too=True)
        _require_accepted(campaign, sent)
        offer = next((one for one in found if one.command == sent), None)
    else:
        whole = _whole_move(hero, sent)
        offer = next((one for one in found if one.command == whole), None)
    _require_for_players(offer)
    return as_counted(sent, place.item) if isinstance(sent, SplitItem) else sent


def _whole_move(hero: Hero, sent: MoveItem | SplitItem) -> MoveItem:
    """As an offer words it: of the whole stack, and to no slot in particular of the hero's own."""
    if sent.hero not in (None, hero.id):
        return MoveItem(item=sent.item, hero=sent.hero, area=sent.area, slot=sent.slot)
    return MoveItem(item=sent.item, hero=None if sent.area == "stash" else hero.id, area=sent.area)


def _marks_off(sent: SetCount, place: Whereabouts) -> bool:
    """It adds nothing, and does not take away an absorbed spell."""
    item = place.item
    counts = sent.counts_for(item)
    if "charges" in counts and (item.charges is None or counts["charges"] > item.charges):
        return False
    uses = counts.get("uses", item.uses)
    return uses <= item.uses and (uses > 0 or place.area != "absorbed")


def _within_reach(campaign: Campaign, hero: Hero, item_id: str, in_stash_too: bool) -> Whereabouts:
    place = campaign.find_item(item_id)
    if place and (place.owner is hero or (in_stash_too and place.area == "stash")):
        return place
    raise Refusal("item_gone")


def _require_accepted(campaign: Campaign, sent: Command) -> None:
    """The rules' own refusal says more than that there is no such offer."""
    if refusal := refusal_of(campaign, sent):
        raise without_ids(refusal)


def without_ids(refusal: Refusal) -> Refusal:
    """A player never sees ids, so one that names nothing is told as a target that is gone."""
    return Refusal("target_gone") if refusal.code == "unknown" else refusal


def _require_for_players(offer: Offer | None) -> None:
    if offer is None:
        raise Refusal("gm_only")
    if offer.gm_only:
        raise offer.gm_only
