"""The players' view in words, for the table screen and the phones."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple

from companion.model.basics.odds import Odds
from companion.model.log.entry import Entry
from companion.model.log.event import ODD_RECORD, Event
from companion.model.log.gear_events import ItemAdded, ItemMoved, SharedOut, StackMoved
from companion.model.log.roll_events import (
    Attacked,
    Checked,
    CoinAwarded,
    CoinGiven,
    CoinSpent,
    Effect,
    HerosD20,
    ItemUsed,
    PatchedUp,
    PowerUsed,
    RolledForLife,
    Saved,
    Stabilized,
    Volleyed,
)
from companion.model.questions.players_view import PlayersView, has_turn
from companion.model.state.hero import Hero
from companion.text import log
from companion.text.language import _
from companion.text.results import result_of
from companion.text.words import needed, open_name, round_title, stat_name


class ShownRoll(NamedTuple):
    """`heading` is who rolled at what. A volley has no one `face`."""

    heading: str
    face: int | None
    headline: str
    tone: log.Tone
    lines: list[str]


def turn_line(view: PlayersView) -> str:
    current = view.campaign.round
    return round_title(current, view.campaign.heroes) if current else _("Free play")


def own_turn_line(view: PlayersView, hero: Hero) -> str:
    """Empty unless the hero is to act now, or has acted in the turn that is going on."""
    current = view.campaign.round
    if current is None or hero.benched:
        return ""
    if not (has_turn(current, hero) or (hero.actions and current.turn is None)):
        return ""
    line = _("Round {number}: you have acted") if hero.actions else _("Round {number}: your turn")
    return line.format(number=current.number)


def call_line(view: PlayersView) -> str:
    """Empty unless the heroes are asked for a save."""
    return _("Check: {stat}").format(stat=stat_name(view.call.stat)) if view.call else ""


def needed_in_call(view: PlayersView, hero_id: str) -> str:
    """Empty for one who is not asked."""
    if view.call is None or hero_id not in view.call.odds:
        return ""
    odds = view.call.odds[hero_id]
    return needed(odds.contest) if odds else "—"


def answer_line(odds: Odds, face: int) -> str:
    return f"{face}: {_('success') if odds.contest.wins(face) else _('failure')}"


def answer_in_call(view: PlayersView, hero_id: str) -> tuple[str, log.Tone] | None:
    if view.call is None:
        return None
    odds, face = view.call.odds.get(hero_id), view.call.faces.get(hero_id)
    if not (odds and face):
        return None
    return answer_line(odds, face), "good" if odds.contest.wins(face) else "bad"


def own_roll(entry: Entry) -> ShownRoll | None:
    """Headed by what it was for, since the player knows whose it is."""
    result = result_of(entry)
    if result is None:
        return None
    first = entry.events[0]
    at = first.target if isinstance(first, Effect) and not isinstance(first, Saved) else None
    heading = f"{_purpose(first)} → {open_name(at.name)}" if at else _purpose(first)
    return ShownRoll(
        heading[:1].upper() + heading[1:], result.face, result.headline, result.tone, result.lines
    )


def _purpose(event: Event) -> str:
    match event:
        case PatchedUp():
            return _("patching up")
        case Stabilized():
            return _("stabilizing")
        case Checked() | ItemUsed() if event.item:
            return event.item.name
        case HerosD20():
            return stat_name(event.stat)
        case PowerUsed():
            return event.name or ""
        case CoinSpent():
            return _("the coin")
        case RolledForLife():
            return _("roll for life")
    return _("turns until death")


class News(NamedTuple):
    """`key` tells it from any other."""

    key: str
    text: str
    tone: log.Tone


def news_for(hero: Hero, recent: Iterable[Entry]) -> Iterator[News]:
    """Gifts, wounds and healing, newest first, from entries that have been through the redactor."""
    for entry in recent:
        for place, event in enumerate(entry.events):
            with suppress(*ODD_RECORD):
                if told := _change_of_health(hero, event) or _gift(hero, event, entry):
                    yield News(f"{entry.number}.{place}", *told)


def _change_of_health(hero: Hero, event: Event) -> tuple[str, log.Tone] | None:
    if not (isinstance(event, Effect) and event.amount and event.target and event.target.id == hero.id):
        return None
    if event.heals:
        return (
            (_("Health +{amount}").format(amount=gain), "good")
            if (gain := (event.after or 0) - (event.before or 0))
            else None
        )
    return _("You are hit: damage {amount}").format(amount=event.amount), "bad"


def _gift(hero: Hero, event: Event, entry: Entry) -> tuple[str, log.Tone] | None:
    if isinstance(event, ItemAdded | ItemMoved | StackMoved):
        thing = f"{event.item.name} ×{event.count}" if (event.count or 0) > 1 else event.item.name
        giver, taker = getattr(event, "hero", None), event.to
    elif isinstance(event, CoinGiven):
        thing, giver, taker = _("the coin"), event.hero, event.to
    elif isinstance(event, CoinAwarded):
        thing, giver, taker = _("the coin"), None, event.hero
    elif isinstance(event, SharedOut) and event.each and hero.name in event.names:
        thing, giver, taker = f"{event.item.name} ×{event.each}", None, hero
    else:
        return None
    if giver and taker and giver.id != taker.id:
        if hero.id not in (giver.id, taker.id):
            return None
        is_given = giver.id == hero.id
        line = _("{name} now has: {item}") if is_given else _("{name} gives you: {item}")
        return line.format(name=taker.name if is_given else giver.name, item=thing), "accent"
    # What a player took from the stash is no news to them.
    is_from_gm = taker and taker.id == hero.id and not (giver or entry.by)
    return (_("You now have: {item}").format(item=thing), "accent") if is_from_gm else None


def last_roll(view: PlayersView) -> ShownRoll | None:
    result = result_of(view.last_roll) if view.last_roll else None
    if view.last_roll is None or result is None:
        return None
    events = view.last_roll.events
    if isinstance(events[0], Volleyed):
        hits = [event for event in events if isinstance(event, Attacked) and event.success]
        return ShownRoll("", None, result.headline, result.tone, _who_hit_whom(hits))
    # A foe's numbers may be withheld, and then only the verdict is left.
    is_bare = isinstance(events[0], Attacked) and events[0].total is None
    return ShownRoll(
        result.heading, result.face, result.headline, result.tone, [] if is_bare else result.lines
    )


def _who_hit_whom(hits: list[Attacked]) -> list[str]:
    """A line for each one who was hit."""
    lines = []
    for target in dict.fromkeys(hit.target for hit in hits if hit.target):
        own = [hit for hit in hits if hit.target == target]
        damage = log.damage_words(sum(hit.amount or 0 for hit in own))
        lines.append(f"{', '.join(open_name(hit.foe.name) for hit in own)} → {target.name}: {damage}")
    return lines
