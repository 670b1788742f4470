"""What came of each move, in a few words."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from companion.model.log.event import Event
from companion.model.log.roll_events import Attacked, Fell
from companion.model.rules.contest import attack_odds
from companion.model.rules.d20 import judge
from companion.model.rules.foes import Volley
from companion.model.rules.powers import UsePower
from companion.model.state.campaign import Campaign
from companion.session.step import Step
from companion.text import log
from companion.text.language import _
from companion.text.log import Line
from companion.text.results import result_of


def _attack_line(attack: Attacked, following: Event | None) -> Line:
    outcome = [log.verdict(attack), log.amount_words(attack)]
    outcome += [_("the hero falls")] if isinstance(following, Fell) else []
    return Line(
        f"{log.compared(attack)}: {', '.join(filter(None, outcome))}", "bad" if attack.success else "muted"
    )


def step_lines(step: Step) -> list[Line]:
    """One for each of its deeds."""
    events = step.entry.events
    if isinstance(step.command, UsePower):
        result = result_of(step.entry)
        return [Line(result.headline, result.tone) if result else Line(_("done"), "muted")]
    return [
        _attack_line(event, after)
        for event, after in pairwise([*events, None])
        if isinstance(event, Attacked)
    ]


def lines_so_far(campaign: Campaign, volley: Volley, faces: Sequence[int]) -> Iterator[Line]:
    """The hits and misses, while their damage is still being rolled."""
    for attack, face in zip(volley.attacks, faces, strict=False):
        odds = attack_odds(
            campaign, campaign.target(attack.foe), campaign.hero(attack.hero), attack.easy, attack.hard
        )
        yield _attack_line(Attacked(foe=campaign.target(attack.foe), **judge(odds, face)), None)
