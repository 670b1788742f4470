"""What stands in place of a dying hero's stats: everyone who can help, and how."""

from functools import partial

from PySide6.QtCore import QRect

from companion.model.questions.rescue import WayToHelp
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

_LINE = 20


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
    item, roomy = way.item, rect.width() > 150
    tail = words.percent(way.chance)
    if item and way.chance == 1:
        tail = words.area_name("backpack").lower() if way.packed and roomy else ""
    role, fill = ("muted", "tile") if way.turns == 0 or way.cures else ("good", "good_wash")
    names = [f"{_holder(way)} · {name}" for name in (item.name, *item.name.split()[:1])] if item else []
    fitting = (text for text in names if paint.width_of(text + tail, 11, paint.MEDIUM) < rect.width() - 34)
    looks = shapes.Chip(
        next(fitting, _holder(way)), item_icon(item) if item else None, role, fill, None, tail
    )
    key = f"help:{item.id if item else way.ally.id}"
    return Spot(key, rect, looks, partial(desk.roll, way.command), tip=partial(_tip, way), name=_what(way))


def _fill_menu(desk: Desk, ways: list[WayToHelp], menu: Menu) -> None:
    for way in ways:
        text = f"{way.ally.name}: {_what(way)}, {words.percent(way.chance)}"
        menu.add(text, partial(desk.roll, way.command))


def _lines(ways: list[WayToHelp], width: int) -> list[list[WayToHelp] | str]:
    """Rows of chips; a text is a heading."""
    lines: list[list[WayToHelp] | str] = []
    for late in (False, True):
        group = [way for way in ways if (way.turns == 0) == late]
        if late and group:
            lines.append(_("Their turn comes too late"))
        for with_item, chip_width in ((False, 95), (True, 180)):
            chips, abreast = (
                [way for way in group if bool(way.item) == with_item],
                max(1, width // chip_width),
            )
            lines += (chips[start : start + abreast] for start in range(0, len(chips), abreast))
    return lines


def spots(desk: Desk, hero: Hero, ways: list[WayToHelp], room: QRect) -> tuple[list[Spot], int]:
    """The spots, and where they end. What does not fit in `room` goes to a menu."""
    line = QRect(room.x(), room.y(), room.width(), _LINE - 2)
    heading = _("In time to help") if desk.campaign.round else _("Who can help")
    if all(way.turns == 0 for way in ways):
        heading = _("Nobody is in time") if ways else _("Nobody can help")
    roll_tip = partial(tooltip, _("Roll for life"), _("In rounds it comes by itself."))
    roll = partial(desk.roll, DeathRoll(hero=hero.id))
    made = [
        Spot("helpers", line.adjusted(2, 0, -38, 0), shapes.Caption(heading, "muted", 11)),
        Spot(
            "life",
            paint.right_part(line, 36),
            shapes.Chip("d20", None, "bad", "bad_wash"),
            roll,
            tip=roll_tip,
            name=_("Roll for life"),
        ),
    ]
    lines, most = _lines(ways, room.width()), max(2, room.height() // _LINE - 1)
    shown = lines if len(lines) <= most else lines[: most - 1]
    for shown_line in shown:
        line = line.translated(0, _LINE)
        if isinstance(shown_line, str):
            made.append(Spot("late", line.adjusted(2, 0, 0, 0), shapes.Caption(shown_line, "muted", 11)))
        else:
            abreast = max(len(shown_line), 1 if shown_line[0].item else room.width() // 95)
            made += map(partial(_chip, desk), shown_line, paint.cells(line, abreast, 1, gap=2))
    if shown is not lines:
        line = line.translated(0, _LINE)
        looks = shapes.Chip(_("All the ways…"), None, "muted")
        made.append(Spot("ways", line, looks, menu=partial(_fill_menu, desk, ways)))
    return made, line.bottom() + 1
