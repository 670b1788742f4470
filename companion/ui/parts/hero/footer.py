"""The chips at the foot of a sheet: advancement, conditions, absorbed spells and notes."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import QRect

from companion.model.rules.conditions import RemoveCondition
from companion.model.state.campaign import Whereabouts
from companion.model.state.hero import Hero
from companion.text.language import _
from companion.text.things import advancement_lines, condition_label
from companion.ui.desk.desk import Desk
from companion.ui.desk.dragging import DeskCanvas
from companion.ui.kit.look import shapes
from companion.ui.kit.menu import Menu
from companion.ui.kit.plain import tooltip
from companion.ui.kit.spot import Spot
from companion.ui.parts.gear.handling import item_spot

_LINE, _GAP = 20, 3
_MORE_WIDTH = 34
_ICON_ONLY = 24


def _add_removal(desk: Desk, command: RemoveCondition, menu: Menu) -> None:
    menu.add(_("End the condition"), desk.runner(command), "ui/x")


def _chips(sheet: DeskCanvas, hero: Hero) -> Iterator[Spot]:
    """They are placed later."""
    desk, nowhere = sheet.desk, QRect()
    if hero.owed:
        text = _("Advance!") + (f" ×{len(hero.owed)}" if len(hero.owed) > 1 else "")
        looks = shapes.Chip(text, "ui/advance", "accent", "accent_wash", "accent")
        yield Spot("advance", nowhere, looks, partial(desk.forms.advance, hero.id))
    for mark in hero.conditions:
        removal = RemoveCondition(target=hero.id, condition=mark.id)
        yield Spot(
            f"condition:{mark.id}",
            nowhere,
            shapes.Chip(condition_label(mark), None, "bad", "bad_wash"),
            menu=partial(_add_removal, desk, removal),
            tip=partial(tooltip, condition_label(mark)),
            delete=desk.runner(removal),
        )
    for slot, spell in enumerate(hero.absorbed):
        spot = item_spot(sheet, f"absorbed:{spell.id}", nowhere, Whereabouts(spell, "absorbed", slot, hero))
        border = "accent" if desk.aiming.aim.item == spell.id else None
        spot.looks = shapes.Chip(spell.name, "ui/absorbed", "violet", "violet_wash", border)
        yield spot
    edit = partial(desk.forms.edit_hero, hero.id)
    if hero.advancements:
        tip = partial(tooltip, _("Advancements"), *advancement_lines(hero))
        yield Spot(
            "advancements",
            nowhere,
            shapes.Chip(str(len(hero.advancements)), "ui/advance", "muted"),
            edit,
            tip=tip,
            name=_("Advancements"),
        )
    if hero.notes:
        tip = partial(tooltip, _("Notes"), hero.notes)
        yield Spot(
            "notes", nowhere, shapes.Chip("", "ui/sticky-note", "muted"), edit, tip=tip, name=_("Notes")
        )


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


def spots(sheet: DeskCanvas, hero: Hero) -> tuple[list[Spot], int]:
    """The spots, and where they begin. A tall sheet keeps two lines free, so that its slots never shift."""
    width = sheet.room.width()
    lines = 2 if sheet.room.height() >= 440 and width < 430 and hero.state != "dying" else 1
    top = sheet.room.height() - lines * _LINE + 2
    chips, x, line = list(_chips(sheet, hero)), 0, 0
    for index, chip in enumerate(chips):
        text, icon = _chip_of(chip)[:2]
        wanted = min(width, shapes.chip_width(text, bool(icon)) if text else _ICON_ONLY)
        if x and x + wanted > width and line + 1 < lines:
            x, line = 0, line + 1
        spare = _MORE_WIDTH if line + 1 == lines and chip is not chips[-1] else 0
        room = width - x - spare
        y = top + line * _LINE
        if room < min(wanted, 70):
            rest = chips[index:]
            looks = shapes.Chip(f"+{len(rest)}", None, "muted")
            more = QRect(x, y, min(width - x, _MORE_WIDTH), _LINE - 2)
            return [
                *chips[:index],
                Spot("more", more, looks, menu=partial(_fill_rest, rest), name=_("More things")),
            ], top - _GAP
        chip.rect = QRect(x, y, min(wanted, room), _LINE - 2)
        x += chip.rect.width() + _GAP
    return chips, top - _GAP
