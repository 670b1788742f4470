"""`companion forecast` and `companion paper`. Both only read a campaign; by default, the sample."""

import json
import sys
from collections import deque
from pathlib import Path

from companion.model.state.campaign import Campaign
from companion.resources import resource
from companion.storage.document import read_campaign
from companion.text.language import _, language


def _campaign(path: Path | None) -> Campaign:
    return read_campaign(path or resource("sample", f"{language()}.json"))


def print_forecast(path: Path | None, scene_id: str | None, fights: int | None, as_json: bool) -> int:
    from companion.model.questions.fights import Estimate
    from companion.model.questions.forecast import FIGHTS, forecast
    from companion.text.forecast import measure_names, measures, no_fight, tactic

    last = deque(forecast(_campaign(path), scene_id, fights or FIGHTS), maxlen=1)
    if not last:
        print(no_fight(), file=sys.stderr)
        return 2
    if as_json:
        rows = [
            {
                key: value._asdict() if isinstance(value, Estimate) else value
                for key, value in row._asdict().items()
            }
            for row in last[0].rows
        ]
        print(json.dumps(rows))
        return 0
    lines = [[_("Difficulty"), *measure_names()]]
    lines += ([str(row.difficulty), *(text for _estimate, text in measures(row))] for row in last[0].rows)
    for line in lines:
        print("".join(f"{cell:18}" for cell in line).rstrip())
    print(tactic())
    return 0


def write_paper(path: Path | None, target: Path) -> int:
    """Every sheet, a blank one, cards for the party's gear and the rules."""
    campaign = _campaign(path)
    try:
        from PySide6.QtWidgets import QApplication

        from companion.ui.kit.look.style import apply_theme
        from companion.ui.tools.paper.printing import pages_of, write_pdf
    except ImportError as error:
        print(
            _("The window can't start, since a library is missing: {cause}").format(cause=error),
            file=sys.stderr,
        )
        return 2
    app = QApplication(["companion", "-platform", "offscreen"])
    apply_theme(app, "light")
    cards = [*(item for hero in campaign.playing for item in hero.items()), *campaign.stash]
    write_pdf(
        target, pages_of(campaign, [*campaign.playing, None], cards, rules=True, path=path), campaign.name
    )
    return 0
