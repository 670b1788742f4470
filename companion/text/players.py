"""The players' view in words, for the table screen and the phones."""

from typing import NamedTuple

from companion.model.questions.players import PlayersView
from companion.model.state.log import Entry
from companion.text import log
from companion.text.language import _
from companion.text.results import result_of
from companion.text.words import round_title


class ShownRoll(NamedTuple):
    """`heading` is who rolled at what. A volley has no one `face`."""

    heading: str
    face: int | None
    headline: str
    tone: log.Tone
    lines: list[str]


def turn_line(view: PlayersView) -> str:
    if view.round is None:
        return _("Free play")
    hero = next((hero for hero in view.heroes if hero.id == view.round.turn), None)
    return round_title(view.round.number, hero.name if hero else None)


def last_roll(view: PlayersView) -> ShownRoll | None:
    if view.last_roll is None:
        return None
    event = view.last_roll.events[0]
    data = event.data
    heading = log.roll_heading(event) if "hero" in data or "foe" in data else ""
    if event.code == "foe_attack" and "total" not in data:
        effect = [log.amount_words(data)] if "amount" in data else []
        headline = " · ".join([log.verdict(event).capitalize(), *effect])
        return ShownRoll(heading, data["face"], headline, "bad" if data["success"] else "text", [])
    result = result_of(view.last_roll)
    if result is None:
        return None
    if event.code == "volley":
        return ShownRoll("", None, result.headline, result.tone, _who_hit_whom(view.last_roll))
    return ShownRoll(heading, result.face, result.headline, result.tone, result.lines)


def _who_hit_whom(volley: Entry) -> list[str]:
    """A line for each hero who was hit."""
    by_hero: dict[str, list[log.Data]] = {}
    for event in volley.events:
        if event.code == "foe_attack" and event.data["success"]:
            by_hero.setdefault(event.data["target_id"], []).append(event.data)
    lines = []
    for hits in by_hero.values():
        foes = ", ".join(hit["foe"] for hit in hits)
        damage = log.amount_words({"target_kind": "hero", "amount": sum(hit["amount"] for hit in hits)})
        lines.append(f"{foes} → {hits[0]['target']}: {damage}")
    return lines
