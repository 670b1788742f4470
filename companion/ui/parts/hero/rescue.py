"""What stands in place of a dying hero's stats: everyone who can help, and how."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import QRect

from companion.model.questions.rescue import WayToHelp, ways_to_help
from companion.model.rules.checks import Stabilize
from companion.model.rules.health import DeathRoll
from companion.model.state.hero import Hero
from companion.reading.guess import item_icon
from companion.text import words
from companion.text.language import _
from companion.ui.desk.desk import Desk
from companion.ui.kit.look import paint, shapes
from companion.ui.kit.menu import Menu
from companion.ui.kit.plain import tooltip
from companion.ui.kit.spot import Spot

_CHIP = 95


def _holder(way: WayToHelp) -> str:
    return words.area_name("stash") if isinstance(way.lies_with, str) else (way.lies_with or way.ally).name


def _what(way: WayToHelp) -> str:
    if isinstance(way.command, Stabilize):
        return _("Stabilize ({stat})").format(stat=words.stat_name(way.command.stat))
    assert way.item
    if way.cures:
        return _("{item}: ends “{condition}”, heals nothing").format(item=way.item.name, condition=way.cures)
    if way.lies_with:
        return _("Take and give: {item} ({place})").format(item=way.item.name, place=_holder(way))
    area = "backpack" if way.packed else "absorbed" if way.item.kind == "wis_spell" else "equipped"
    return f"{way.item.name} ({words.area_name(area).lower()})"


def _timing(way: WayToHelp) -> str:
    if way.turns is None:
        return ""
    if not way.turns:
        return _("Their turn comes too late.")
    return _("Before the last roll: {turns}.").format(turns=words.turns(way.turns))


def _tip(way: WayToHelp) -> str:
    chance = _("Chance: {chance}").format(chance=words.percent(way.chance))
    return tooltip(way.ally.name, _what(way), chance, _timing(way), _("Click to try."))


def _chip(desk: Desk, way: WayToHelp, rect: QRect) -> Spot:
    item = way.item
    tail = "" if item and way.chance == 1 else words.percent(way.chance)
    role, fill = ("muted", "tile") if way.cures else ("good", "good_wash")
    names = [f"{way.ally.name} · {name}" for name in (item.name, *item.name.split()[:1])] if item else []
    fitting = (text for text in names if paint.width_of(text + tail, 11, paint.MEDIUM) < rect.width() - 34)
    looks = shapes.Chip(
        next(fitting, way.ally.name), item_icon(item) if item else None, role, fill, None, tail
    )
    key = f"help:{item.id if item else way.ally.id}"
    return Spot(key, rect, looks, partial(desk.roll, way.command), tip=partial(_tip, way), name=_what(way))


def _fill_menu(desk: Desk, ways: list[WayToHelp], menu: Menu) -> None:
    for way in ways:
        text = f"{way.ally.name}: {_what(way)}, {words.percent(way.chance)}"
        late = _("too late") if way.turns == 0 else ""
        menu.add(text, partial(desk.roll, way.command), keys=late)


def spots(desk: Desk, hero: Hero, room: QRect) -> Iterator[Spot]:
    """The likeliest ways that come in time are a click away, and all of them are in the heading's menu."""
    ways = ways_to_help(desk.campaign, hero)
    top, bottom = paint.cells(room, 1, 2, gap=2)
    in_time = [way for way in ways if way.turns != 0]
    heading = _("Who can help") if in_time else _("Nobody is in time") if ways else _("Nobody can help")
    life = shapes.Chip("d20", None, "bad", "bad_wash")
    yield Spot(
        "helpers",
        top.adjusted(0, 0, -life.width - 1, 0),
        shapes.Dropdown(heading, paint.MEDIUM, bool(ways), "text" if in_time else "bad", 11),
        menu=partial(_fill_menu, desk, ways) if ways else None,
    )
    yield Spot(
        "life",
        paint.right_part(top, life.width),
        life,
        partial(desk.roll, DeathRoll(hero=hero.id)),
        tip=partial(tooltip, _("Roll for life"), _("In rounds it comes by itself.")),
        name=_("Roll for life"),
    )
    best = sorted(in_time, key=lambda way: (bool(way.cures), -way.chance))[: max(1, room.width() // _CHIP)]
    if best:
        yield from map(partial(_chip, desk), best, paint.cells(bottom, len(best), 1, gap=2))
