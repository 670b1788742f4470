"""The players' view in words, for the table screen and the phones."""

from typing import NamedTuple

from companion.model.questions.players import PlayersView
from companion.model.rules.d20 import Attacked
from companion.model.rules.event import event_of
from companion.model.rules.foes import Volleyed
from companion.text import log
from companion.text.language import _
from companion.text.results import result_of
from companion.text.words import needed, round_title, stat_name


class ShownRoll(NamedTuple):
    """`heading` is who rolled at what. A volley has no one `face`."""

    heading: str
    face: int | None
    headline: str
    tone: log.Tone
    lines: list[str]


def turn_line(view: PlayersView) -> str:
    return round_title(view.round, view.heroes) if view.round else _("Free play")


def call_line(view: PlayersView) -> str:
    """Empty unless the heroes are asked for a save."""
    return _("Check: {stat}").format(stat=stat_name(view.call.stat)) if view.call else ""


def needed_in_call(view: PlayersView, hero_id: str) -> str:
    """Empty for one who is not asked."""
    if view.call is None or hero_id not in view.call.odds:
        return ""
    odds = view.call.odds[hero_id]
    return needed(odds.contest) if odds else "—"


def last_roll(view: PlayersView) -> ShownRoll | None:
    result = result_of(view.last_roll) if view.last_roll else None
    if view.last_roll is None or result is None:
        return None
    events = list(map(event_of, view.last_roll.events))
    if isinstance(events[0], Volleyed):
        hits = [event for event in events if isinstance(event, Attacked) and event.success]
        return ShownRoll("", None, result.headline, result.tone, _who_hit_whom(hits))
    # A foe's numbers may be withheld, and then only the verdict is left.
    is_bare = isinstance(events[0], Attacked) and events[0].total is None
    return ShownRoll(
        result.heading, result.face, result.headline, result.tone, [] if is_bare else result.lines
    )


def _who_hit_whom(hits: list[Attacked]) -> list[str]:
    """A line for each hero who was hit."""
    lines = []
    for hero in dict.fromkeys(hit.target for hit in hits if hit.target):
        own = [hit for hit in hits if hit.target == hero]
        damage = log.damage_words(sum(hit.amount or 0 for hit in own))
        lines.append(f"{', '.join(hit.foe.name for hit in own)} → {hero.name}: {damage}")
    return lines
