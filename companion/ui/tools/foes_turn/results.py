"""What came of each move, in a few words."""

from collections.abc import Iterator
from itertools import pairwise

from companion.model.log.event import Event
from companion.model.log.roll_events import Attacked, Fell, PowerUsed
from companion.model.questions.redactor import open_entry
from companion.model.rules.d20 import judge
from companion.model.rules.use_commands import Volley
from companion.model.state.campaign import Campaign
from companion.session.open_roll import OpenRoll
from companion.session.step import Step
from companion.text import log
from companion.text.language import _
from companion.text.log import LogLine
from companion.text.results import result_of


def _attack_line(attack: Attacked, following: Event | None) -> LogLine:
    outcome = [log.verdict(attack), log.amount_words(attack)]
    outcome += [_("the hero falls")] if isinstance(following, Fell) else []
    return LogLine(
        f"{log.compared(attack)}: {', '.join(filter(None, outcome))}", "bad" if attack.success else "muted"
    )


def step_lines(step: Step) -> list[LogLine]:
    """One for each of its moves."""
    events = step.entry.events
    if step.entry.has(PowerUsed):
        result = result_of(open_entry(step.entry))
        return [LogLine(result.headline, result.tone) if result else LogLine(_("done"), "muted")]
    return [
        _attack_line(event, after)
        for event, after in pairwise([*events, None])
        if isinstance(event, Attacked)
    ]


def lines_so_far(campaign: Campaign, roll: OpenRoll) -> Iterator[LogLine]:
    """A volley's hits and misses, while their damage is still being rolled."""
    for label in roll.command.d20_labels() if isinstance(roll.command, Volley) else ():
        if face := roll.face_of(label):
            yield _attack_line(
                Attacked(foe=campaign.target(label.owner), **judge(roll.shown[label], face)), None
            )
