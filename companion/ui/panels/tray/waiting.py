"""A chip in the tray for the open rolls that it does not show: players' half-typed ones, and a roll call."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import QRect

from companion.session.aim import NOTHING
from companion.session.open_roll import ROLL_CALL, OpenRoll, Seat
from companion.text import words
from companion.text.language import _
from companion.ui.desk.desk import Desk
from companion.ui.kit.look import paint, shapes
from companion.ui.kit.menu import Menu
from companion.ui.kit.plain import tooltip
from companion.ui.kit.spot import Spot


def _phones_roll(desk: Desk, seat: Seat, roll: OpenRoll) -> str:
    hero = desk.campaign.find_hero(seat.hero_id)
    faces = " ".join(map(str, roll.numbers))
    dice = words.awaited_dice(roll.need) if roll.need else ""
    return _("{name}: typed {faces}, now the {dice}").format(
        name=hero.name if hero else "", faces=faces, dice=dice
    )


def _fill_menu(desk: Desk, menu: Menu) -> None:
    if _is_a_call_behind(desk):
        back = None if desk.need else partial(desk.picks.set, NOTHING)
        menu.add(_("Back to everyone's check"), back, "ui/zap")
    for seat, roll in desk.table.phones.half_done().items():
        branch = menu.branch(_phones_roll(desk, seat, roll), "ui/smartphone")
        branch.add(_("Let the program roll it"), desk.doing(desk.table.phones.finish, seat), "ui/d20")
        branch.add(_("Cancel that roll"), partial(desk.table.phones.cancel, seat), "ui/x")


def _is_a_call_behind(desk: Desk) -> bool:
    call = desk.rolls.open.get(ROLL_CALL)
    return call is not None and call is not desk.picks.in_front


def waiting_spots(desk: Desk, room: QRect) -> Iterator[Spot]:
    """At the right of `room`; nothing while no such roll is open."""
    lines = [_phones_roll(desk, *one) for one in desk.table.phones.half_done().items()]
    if _is_a_call_behind(desk):
        lines.insert(0, _("Everyone's check is not finished."))
    if lines:
        looks = shapes.Chip(str(len(lines)), "ui/timer", "accent", "accent_wash")
        rect = paint.right_part(room.adjusted(0, 1, 0, -1), shapes.chip_width(looks.text))
        title = _("Unfinished rolls")
        yield Spot(
            "waiting",
            rect,
            looks,
            menu=partial(_fill_menu, desk),
            tip=partial(tooltip, title, *lines),
            name=title,
        )
