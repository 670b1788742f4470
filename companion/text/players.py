"""The players' view in words, for the table screen and the phones."""

from typing import NamedTuple

from companion.model.basics.odds import Odds
from companion.model.log.entry import Entry
from companion.model.log.event import Event
from companion.model.log.roll_events import (
    Attacked,
    Checked,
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
    if current is None or hero.benched or hero.state != "up":
        return ""
    if not (has_turn(current, hero) or (hero.actions and current.turn is None)):
        return ""
    line = _("Round {number}: you have acted") if hero.actions else _("Round {number}: your turn")
    return line.format(number=current.number)


def life_note(hero: Hero, keeps_rolling: bool) -> str:
    """What it means for the player that their hero is down. Empty for one who is not."""
    if hero.state == "dying":
        return _(
            "You are unconscious and dying. In each of your turns, roll a d20: a 20 brings you back. "
            "Healing wakes you too, and an ally can stop the dying."
        )
    if hero.state == "stable":
        stable = _("You are unconscious, but no longer dying. Healing or a rest wakes you.")
        rolling = _("So does a 20 on the roll for life.")
        return f"{stable} {rolling}" if keeps_rolling else stable
    return _("Your hero has died. Only the GM can bring them back.") if hero.state == "dead" else ""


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
    if odds and face:
        return answer_line(odds, face), "good" if odds.contest.wins(face) else "bad"
    if odds and view.call.is_closed:
        return (_("failure"), "bad") if hero_id in view.call.marked else (_("success"), "good")
    return None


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
