"""Chips that flow along a few lines. Those that don't fit go to a menu."""

from functools import partial

from PySide6.QtCore import QRect

from companion.text.language import _
from companion.ui.kit.look import paint, shapes
from companion.ui.kit.menu import Menu
from companion.ui.kit.spot import Spot

LINE, GAP = 20, 3
_MORE_WIDTH = 34
_ICON_ONLY = 24


def _chip_of(spot: Spot) -> shapes.Chip:
    assert isinstance(spot.looks, shapes.Chip)
    return spot.looks


def _fill_rest(chips: list[Spot], menu: Menu) -> None:
    for chip in chips:
        text, icon, role = _chip_of(chip)[:3]
        name = chip.name or text
        if chip.menu:
            chip.menu(menu.branch(name, icon))
        else:
            menu.add(name, chip.click, icon, role)


def _wanted_width(chip: shapes.Chip) -> int:
    tail = paint.width_of(chip.tail, shapes.CHIP_TEXT, paint.BOLD) + 4 if chip.tail else 0
    return shapes.chip_width(chip.text, bool(chip.icon)) + tail if chip.text else _ICON_ONLY


def flow(chips: list[Spot], width: int, top: int, lines: int, more_key: str) -> list[Spot]:
    x, line = 0, 0
    for index, chip in enumerate(chips):
        wanted = min(width, _wanted_width(_chip_of(chip)))
        if x and x + wanted > width and line + 1 < lines:
            x, line = 0, line + 1
        spare = _MORE_WIDTH if line + 1 == lines and chip is not chips[-1] else 0
        room, y = width - x - spare, top + line * LINE
        if room < min(wanted, 70):
            rest = chips[index:]
            looks = shapes.Chip(f"+{len(rest)}", None, "muted")
            more = QRect(x, y, min(width - x, _MORE_WIDTH), LINE - 2)
            return [
                *chips[:index],
                Spot(more_key, more, looks, menu=partial(_fill_rest, rest), name=_("More things")),
            ]
        chip.rect = QRect(x, y, min(wanted, room), LINE - 2)
        x += chip.rect.width() + GAP
    return chips
