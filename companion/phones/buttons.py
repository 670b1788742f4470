"""A phone's button: a label, and the command that the page sends back when it is tapped."""

from typing import Any

from companion.model.basics.refusal import Refusal
from companion.model.questions.offer import Offer
from companion.model.rules.play import Command
from companion.text import words
from companion.text.refusals import explain

Json = dict[str, Any]


def as_sent(command: Command) -> Json:
    """Easy and hard are the GM's, and the laptop adds them."""
    return {name: value for name, value in command.as_script().items() if name not in ("easy", "hard")}


def button(offer: Offer, label: str) -> Json:
    needed = words.needed(offer.odds.contest) if offer.odds else ""
    return {"label": label, "needed": needed, "command": as_sent(offer.command)}


def dimmed(label: str, why: Refusal) -> Json:
    return {"label": label, "why": explain(why)}
