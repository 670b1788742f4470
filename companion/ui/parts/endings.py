"""The log's line of what ended with a room or a rest, as chips. A click on one keeps it."""

from collections.abc import Iterator, Sequence
from functools import partial

from PySide6.QtCore import QRect

from companion.model.questions.endings import Ending, keeping
from companion.text.language import _
from companion.text.things import tone_of
from companion.text.words import condition_name
from companion.ui.desk.desk import Desk
from companion.ui.kit.look import paint, shapes
from companion.ui.kit.menu import Menu
from companion.ui.kit.plain import tooltip
from companion.ui.kit.spot import Spot

_CHIP, _GAP = 18, 3


def _fill_bearers(desk: Desk, endings: Sequence[Ending], menu: Menu) -> None:
    for ending in endings:
        keep = keeping(desk.campaign, [ending])
        menu.add(
            _("Keep it: {name}").format(name=ending.bearer_name), partial(desk.run, keep) if keep else None
        )


def _chip(desk: Desk, key: str, name: str, endings: Sequence[Ending]) -> tuple[Spot, int]:
    """With the width that it needs."""
    keep, tone = keeping(desk.campaign, endings), tone_of(endings[0].condition)
    named = [ending for ending in endings if ending.can_be_kept(desk.campaign)] or endings
    bearers = ", ".join(ending.bearer_name for ending in named)
    tail = f"×{len(named)}" if len(named) > 1 else ""
    looks = shapes.Chip(name, "ui/undo-2" if keep else "ui/check", tone, f"{tone}_wash", None, tail)
    spot = Spot(
        f"{key}:{name}",
        QRect(),
        looks,
        partial(desk.run, keep) if keep else None,
        menu=partial(_fill_bearers, desk, endings) if keep else None,
        tip=partial(tooltip, f"{name}: {bearers}", _("Click to keep it after all.") if keep else ""),
        name=_("Keep it: {name}").format(name=bearers),
    )
    return spot, looks.width


def ending_spots(desk: Desk, key: str, endings: Sequence[Ending], width: int) -> Iterator[Spot]:
    """From the top of the canvas down, on as many rows as they need."""
    title = _("Ended:")
    x, y = paint.width_of(title, 12) + 9, 0
    yield Spot(key, QRect(4, 0, x - 6, _CHIP), shapes.Caption(title))
    by_name: dict[str, list[Ending]] = {}
    for ending in endings:
        by_name.setdefault(condition_name(ending.condition.name), []).append(ending)
    for name, namesakes in by_name.items():
        spot, wanted = _chip(desk, key, name, namesakes)
        if x + wanted > width:
            x, y = 4, y + _CHIP + _GAP
        spot.rect = QRect(x, y, min(wanted, width - x), _CHIP)
        x += wanted + _GAP
        yield spot
