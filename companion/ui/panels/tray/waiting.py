"""A chip in the tray for the open rolls that it does not show: players' half-typed ones, and a roll call."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import QRect

from companion.model.questions.odds import NO_SWITCHES
from companion.session.aim import NOTHING
from companion.session.open_roll import GMS_OWN, ROLL_CALL, Seat
from companion.text import words
from companion.text.language import _
from companion.text.things import roll_title
from companion.ui.desk.desk import Desk
from companion.ui.kit.look import paint, shapes
from companion.ui.kit.menu import Menu
from companion.ui.kit.plain import tooltip
from companion.ui.kit.spot import Spot


def _phones_rolls(desk: Desk) -> dict[Seat, str]:
    """Those that have a face, or that hold the GM's easy or hard."""
    lines = {}
    for seat, roll in desk.rolls.open.items():
        hero = desk.campaign.find_hero(seat.hero_id)
        if hero and roll.need and (roll.is_half_done or roll.switches != NO_SWITCHES):
            parts = [roll_title(desk.campaign, roll.command)]
            if roll.switches.easy:
                parts.append(_("easy"))
            if roll.switches.hard:
                parts.append(_("hard"))
            if roll.numbers:
                parts.append(_("typed {faces}").format(faces=" ".join(map(str, roll.numbers))))
            parts.append(_("now the {dice}").format(dice=words.awaited_dice(roll.need)))
            lines[seat] = f"{hero.name}: {', '.join(filter(None, parts))}"
    return lines


def _fill_menu(desk: Desk, menu: Menu) -> None:
    if _is_a_call_behind(desk):
        back = None if GMS_OWN in desk.rolls.open else partial(desk.picks.set, NOTHING)
        menu.add(_("Back to everyone's check"), back, "ui/zap")
    for seat, line in _phones_rolls(desk).items():
        branch = menu.branch(line, "ui/smartphone")
        branch.add(_("Let the program roll it"), partial(desk.attempt, desk.table.finish, seat), "ui/d20")
        branch.add(_("Cancel that roll"), partial(desk.table.cancel, seat), "ui/x")


def _is_a_call_behind(desk: Desk) -> bool:
    call = desk.rolls.open.get(ROLL_CALL)
    return call is not None and call is not desk.picks.in_front


def waiting_spots(desk: Desk, room: QRect) -> Iterator[Spot]:
    """At the right of `room`; nothing while no such roll is open."""
    lines = list(_phones_rolls(desk).values())
    if _is_a_call_behind(desk):
        lines.insert(0, _("Everyone's check is not finished."))
    if lines:
        looks = shapes.Chip(str(len(lines)), "ui/timer", "accent", "accent_wash")
        rect = paint.right_part(room.adjusted(0, 1, 0, -1), looks.width)
        title = _("Unfinished rolls")
        yield Spot(
            "waiting",
            rect,
            looks,
            menu=partial(_fill_menu, desk),
            tip=partial(tooltip, title, *lines),
            name=title,
        )
