"""The chips at the foot of a sheet: advancement, absorbed spells and notes."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import QRect

from companion.model.state.campaign import Whereabouts
from companion.model.state.hero import Hero
from companion.text.language import _, pgettext
from companion.text.things import advancement_lines
from companion.ui.desk.desk import Desk
from companion.ui.desk.dragging import DeskCanvas
from companion.ui.kit.look import shapes
from companion.ui.kit.plain import tooltip
from companion.ui.kit.spot import Spot
from companion.ui.parts.gear.handling import item_spot
from companion.ui.parts.hero.chips import in_a_line


def _first_steps(desk: Desk, hero: Hero) -> Iterator[Spot]:
    ready = partial(desk.tools.fill_ready_heroes_menu, lambda ready: ready.filling(hero.id))
    yield Spot(
        "give stats",
        QRect(),
        shapes.Chip(pgettext("chip", "Stats…"), None, "accent", "accent_wash"),
        partial(desk.tools.edit_hero, hero.id),
    )
    if not hero.is_blank:
        return
    tip = partial(tooltip, _("A ready hero"), _("Takes a ready hero's stats and gear. The name stays."))
    yield Spot(
        "ready",
        QRect(),
        shapes.Chip(pgettext("chip", "Preset…"), None, "accent", "accent_wash"),
        menu=ready,
        tip=tip,
    )


def _chips(sheet: DeskCanvas, hero: Hero) -> Iterator[Spot]:
    """They are placed later."""
    desk, nowhere = sheet.desk, QRect()
    if hero.state == "dead" and desk.session.path:
        looks = shapes.Chip(_("A new hero here"), "ui/user-plus", "accent", "accent_wash")
        yield Spot("heir", nowhere, looks, menu=partial(desk.tools.fill_heirs_menu, hero))
    if hero.owed:
        text = _("Advance!") + (f" ×{len(hero.owed)}" if len(hero.owed) > 1 else "")
        looks = shapes.Chip(text, "ui/advance", "accent", "accent_wash", "accent")
        yield Spot("advance", nowhere, looks, partial(desk.tools.advance, hero.id))
    for slot, spell in enumerate(hero.absorbed):
        spot = item_spot(sheet, f"absorbed:{spell.id}", nowhere, Whereabouts(spell, "absorbed", slot, hero))
        border = "accent" if desk.picks.aim.item == spell.id else None
        charges = str(spell.charges) if spell.shows_charges else "?" if spell.unknown else ""
        icon = "ui/sticky-note" if spell.description and not spell.unknown else "ui/absorbed"
        spot.looks = shapes.Chip(spell.name, icon, "violet", "violet_wash", border, charges)
        yield spot
    edit = partial(desk.tools.edit_hero, hero.id)
    if not hero.base and hero.state == "up":
        yield from _first_steps(desk, hero)
    tip = partial(tooltip, _("Advancements"), *advancement_lines(hero))
    worded = [taken.note for taken in hero.advancements if taken.note]
    for place, note in enumerate(worded):
        yield Spot(f"gift:{place}", nowhere, shapes.Chip(note, "ui/advance", "accent"), edit, tip=tip)
    if numbered := len(hero.advancements) - len(worded):
        yield Spot(
            "advancements",
            nowhere,
            shapes.Chip(str(numbered), "ui/advance", "muted"),
            edit,
            tip=tip,
            name=_("Advancements"),
        )
    if hero.notes:
        tip = partial(tooltip, _("Notes"), hero.notes)
        yield Spot(
            "notes", nowhere, shapes.Chip("", "ui/sticky-note", "muted"), edit, tip=tip, name=_("Notes")
        )


def spots(sheet: DeskCanvas, hero: Hero, line: QRect) -> list[Spot]:
    return in_a_line(list(_chips(sheet, hero)), line, "more", squeeze=bool(hero.absorbed))
