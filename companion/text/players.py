"""The players' view in words, for the table screen and the phones."""

from companion.model.players import PlayersView
from companion.text import log
from companion.text.language import _
from companion.text.results import Result, result_of
from companion.text.words import round_title


def turn_line(view: PlayersView) -> str:
    if view.round is None:
        return _("Free play")
    hero = next((hero for hero in view.heroes if hero.id == view.round.turn), None)
    return round_title(view.round.number, hero.name if hero else None)


def last_roll(view: PlayersView) -> tuple[str, Result] | None:
    """Who rolled at what, and the result."""
    if view.last_roll is None:
        return None
    event = view.last_roll.events[0]
    data = event.data
    heading = log.roll_heading(event) if "hero" in data or "foe" in data else ""
    if event.code == "foe_attack" and "total" not in data:
        effect = [log.amount_words(data)] if "amount" in data else []
        headline = " · ".join([log.verdict(event).capitalize(), *effect])
        return heading, Result(data["face"], headline, "bad" if data["success"] else "text", [])
    result = result_of(view.last_roll)
    return (heading, result) if result else None
