"""The chips at the foot of a sheet: advancement, conditions, absorbed spells and notes."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QRect

from companion.model.rules.conditions import RemoveCondition
from companion.model.state.campaign import Whereabouts
from companion.model.state.hero import Hero
from companion.text.language import _
from companion.text.things import advancement_lines, condition_label
from companion.ui.dragging import DeskCanvas
from companion.ui.gear.handling import item_spot
from companion.ui.heroes import menus
from companion.ui.look import shapes
from companion.ui.widgets.canvas import Spot
from companion.ui.widgets.menu import Menu
from companion.ui.widgets.plain import tooltip

if TYPE_CHECKING:
    from companion.ui.desk import Desk

_LINE, _GAP = 20, 3
_MORE_WIDTH = 34
_ICON_ONLY = 24


def _add_removal(desk: "Desk", command: RemoveCondition, menu: Menu) -> None:
    menu.add(_("End the condition"), desk.runner(command), "ui/x")


def _chips(sheet: DeskCanvas, hero: Hero) -> Iterator[Spot]:
    """Each one's looks begin with its text. They are placed later."""
    desk, nowhere = sheet.desk, QRect()
    if hero.owed:
        text = _("Advance!") + (f" ×{len(hero.owed)}" if len(hero.owed) > 1 else "")
        looks = (text, "ui/advance", "accent", "accent_wash", "accent")
        yield Spot("advance", nowhere, shapes.chip, looks, partial(menus.advance, desk, hero.id))
    for mark in hero.conditions:
        removal = RemoveCondition(target=hero.id, condition=mark.id)
        yield Spot(
            f"condition:{mark.id}",
            nowhere,
            shapes.chip,
            (condition_label(mark), None, "bad", "bad_wash"),
            menu=partial(_add_removal, desk, removal),
            tip=partial(tooltip, condition_label(mark)),
            delete=desk.runner(removal),
        )
    for slot, spell in enumerate(hero.absorbed):
        spot = item_spot(sheet, f"absorbed:{spell.id}", nowhere, Whereabouts(spell, "absorbed", slot, hero))
        border = "accent" if desk.aiming.aim.item == spell.id else None
        spot.draw, spot.looks = shapes.chip, (spell.name, "ui/absorbed", "violet", "violet_wash", border)
        yield spot
    edit = partial(menus.edit_hero, desk, hero.id)
    if hero.advancements:
        tip = partial(tooltip, _("Advancements"), *advancement_lines(hero))
        yield Spot(
            "advancements",
            nowhere,
            shapes.chip,
            (str(len(hero.advancements)), "ui/advance", "muted"),
            edit,
            tip=tip,
        )
    if hero.notes:
        tip = partial(tooltip, _("Notes"), hero.notes)
        yield Spot("notes", nowhere, shapes.chip, ("", "ui/sticky-note", "muted"), edit, tip=tip)


def _fill_rest(chips: list[Spot], menu: Menu) -> None:
    for chip in chips:
        text, icon, role = chip.looks[:3]
        name = {"notes": _("Notes"), "advancements": _("Advancements")}.get(chip.key, text)
        if chip.menu:
            chip.menu(menu.branch(name, icon))
        else:
            menu.add(name, chip.click, icon, role)


def spots(sheet: DeskCanvas, hero: Hero) -> tuple[list[Spot], int]:
    """The spots, and where they begin. A tall sheet keeps two lines free, so that its slots never shift."""
    width = sheet.width()
    lines = 2 if sheet.height() >= 440 and width < 430 and hero.state != "dying" else 1
    top = sheet.height() - lines * _LINE + 2
    chips, x, line = list(_chips(sheet, hero)), 0, 0
    for index, chip in enumerate(chips):
        text, icon = chip.looks[:2]
        wanted = min(width, shapes.chip_width(text, bool(icon)) if text else _ICON_ONLY)
        if x and x + wanted > width and line + 1 < lines:
            x, line = 0, line + 1
        spare = _MORE_WIDTH if line + 1 == lines and chip is not chips[-1] else 0
        room = width - x - spare
        y = top + line * _LINE
        if room < min(wanted, 70):
            rest, looks = chips[index:], (f"+{len(chips) - index}", None, "muted")
            more = QRect(x, y, min(width - x, _MORE_WIDTH), _LINE - 2)
            return [
                *chips[:index],
                Spot("more", more, shapes.chip, looks, menu=partial(_fill_rest, rest)),
            ], top - _GAP
        chip.rect = QRect(x, y, min(wanted, room), _LINE - 2)
        x += chip.rect.width() + _GAP
    return chips, top - _GAP
