"""Chips along one line. Those that don't fit fold into “+2”, which opens them as a menu."""

from functools import partial

from PySide6.QtCore import QRect

from companion.text.language import _
from companion.ui.kit.look import shapes
from companion.ui.kit.menu import Menu
from companion.ui.kit.spot import Spot

_GAP = 3
_MORE_WIDTH = 28
# The widths to which a chip may be shortened: any of them, and the last that is in sight.
_SHORTEST, _READABLE = 46, 64


def _chip_of(spot: Spot) -> shapes.Chip:
    assert isinstance(spot.looks, shapes.Chip)
    return spot.looks


def _fill_rest(chips: list[Spot], menu: Menu) -> None:
    for chip in chips:
        look = _chip_of(chip)
        name = chip.name or " · ".join(filter(None, (look.text, look.tail)))
        if chip.menu:
            chip.menu(menu.branch(name, look.icon))
        else:
            menu.add(name, chip.click, look.icon, look.role)


def _squeezed_widths(chips: list[Spot], room: int) -> list[int]:
    """Icons give way first, and then the longest names."""
    room -= _GAP * (len(chips) - 1)
    if sum(_chip_of(chip).width for chip in chips) > room:
        for chip in chips:
            if _chip_of(chip).text and not _chip_of(chip).text.isdecimal():
                chip.looks = _chip_of(chip)._replace(icon=None)
    widths = [_chip_of(chip).width for chip in chips]
    longest = max(widths, default=0)
    while longest > _SHORTEST and sum(min(width, longest) for width in widths) > room:
        longest -= 1
    return [min(width, longest) for width in widths]


def in_a_line(chips: list[Spot], line: QRect, more_key: str, squeeze: bool = False) -> list[Spot]:
    """The last one in sight may be shortened. With `squeeze`, so may any."""
    x, end = line.x(), line.right() + 1
    widths = _squeezed_widths(chips, line.width()) if squeeze else [_chip_of(chip).width for chip in chips]
    all_fit = sum(widths) + _GAP * (len(chips) - 1) <= line.width()
    for index, (chip, wanted) in enumerate(zip(chips, widths, strict=True)):
        room = end - x - (0 if all_fit or chip is chips[-1] else _MORE_WIDTH + _GAP)
        if index and min(wanted, _READABLE) > room:
            rest = chips[index:]
            looks = shapes.Chip(f"+{len(rest)}", None, "muted")
            rect = QRect(x, line.y(), _MORE_WIDTH, line.height())
            more = Spot(more_key, rect, looks, menu=partial(_fill_rest, rest), name=_("More things"))
            return [*chips[:index], more]
        chip.rect = QRect(x, line.y(), min(wanted, room), line.height())
        x += chip.rect.width() + _GAP
    return chips
