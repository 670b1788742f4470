"""What would differ if a step were taken back. It tells nothing that the players can't see."""

from collections.abc import Iterator
from typing import NamedTuple

from companion.model.basics.refusal import Refusal
from companion.model.questions.redactor import open_entry, open_refusal
from companion.model.state.campaign import Campaign
from companion.session.replay import Replay
from companion.session.step import Step
from companion.text import words
from companion.text.language import _
from companion.text.log import entry_lines, first_line
from companion.text.refusals import explain


class Difference(NamedTuple):
    text: str
    tone: str = "text"
    struck: bool = False


def step_lines(step: Step) -> list[str]:
    return [line.text for line in entry_lines(open_entry(step.entry))]


def _why(step: Step, refusal: Refusal) -> str:
    if refusal.code == "unknown":
        return _("What it needs is no longer there.")
    return explain(open_refusal(step.after, open_refusal(step.before, refusal)))


def _healths(campaign: Campaign) -> dict[str, tuple[str, str]]:
    healths = {one.id: (one.name, str(one.left)) for one in campaign.scene.targets if not one.hidden}
    for hero in campaign.heroes:
        state = words.life_state(hero.state, hero.turns_left).lower() if hero.state != "up" else hero.health
        healths[hero.id] = (hero.name, str(state))
    return healths


def differences(replay: Replay, now: Campaign) -> Iterator[Difference]:
    """The steps that no longer work, then the lines that change, then everyone's health."""
    for step, refusal in replay.broken:
        is_narrowed = any(step is one for one in replay.narrowed)
        text = _("Works only in part: {what}") if is_narrowed else _("No longer works: {what}")
        yield Difference(text.format(what=first_line(step.entry)), "bad")
        yield Difference(_why(step, refusal), "muted")
    if not replay.change:
        yield from (Difference(text, "muted", struck=True) for text in step_lines(replay.steps[0]))
    for old, new in replay.played:
        if new.entry is not old.entry:
            was, will = step_lines(old), step_lines(new)
            yield from (Difference(text, "muted", struck=True) for text in was if text not in will)
            yield from (Difference(text) for text in will if text not in was)
    healths = _healths(now)
    for some_id, (name, health) in _healths(replay.after).items():
        if some_id in healths and healths[some_id][1] != health:
            text = _("{name}: now {now}, will be {then}")
            yield Difference(text.format(name=name, now=healths[some_id][1], then=health), "accent")
