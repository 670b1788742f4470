"""The chips at the foot of a sheet: advancement, absorbed spells and notes."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import QRect

from companion.model.state.campaign import Whereabouts
from companion.model.state.hero import Hero
from companion.text.language import _
from companion.text.things import advancement_lines
from companion.ui.desk.dragging import DeskCanvas
from companion.ui.kit.look import shapes
from companion.ui.kit.plain import tooltip
from companion.ui.kit.spot import Spot
from companion.ui.parts.gear.handling import item_spot
from companion.ui.parts.hero.chips import GAP, LINE, flow


def _chips(sheet: DeskCanvas, hero: Hero) -> Iterator[Spot]:
    """They are placed later."""
    desk, nowhere = sheet.desk, QRect()
    if hero.owed:
        text = _("Advance!") + (f" ×{len(hero.owed)}" if len(hero.owed) > 1 else "")
        looks = shapes.Chip(text, "ui/advance", "accent", "accent_wash", "accent")
        yield Spot("advance", nowhere, looks, partial(desk.forms.advance, hero.id))
    for slot, spell in enumerate(hero.absorbed):
        spot = item_spot(sheet, f"absorbed:{spell.id}", nowhere, Whereabouts(spell, "absorbed", slot, hero))
        border = "accent" if desk.picks.aim.item == spell.id else None
        charges = "" if spell.charges is None else str(spell.charges)
        spot.looks = shapes.Chip(spell.name, "ui/absorbed", "violet", "violet_wash", border, charges)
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


def spots(sheet: DeskCanvas, hero: Hero) -> tuple[list[Spot], int]:
    """The spots, and where they begin. A tall sheet keeps two lines free, so that its slots never shift."""
    width = sheet.room.width()
    lines = 2 if sheet.room.height() >= 440 and width < 430 and hero.state != "dying" else 1
    top = sheet.room.height() - lines * LINE + 2
    return flow(list(_chips(sheet, hero)), width, top, lines, "more"), top - GAP
