"""The tray's top lines: who rolls what at whom, easy and hard, and the chance."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import QRect

from companion.model.basics.values import CHECK_STATS, DAMAGE_DICE, EASY_BONUS
from companion.model.rules.checks import Check, PatchUp, Stabilize, damage_die
from companion.model.rules.foes import FoeAttack
from companion.model.rules.gear import UseItem
from companion.model.state.hero import Hero
from companion.reading.guess import item_icon
from companion.text import words
from companion.text.language import _
from companion.text.things import item_facts
from companion.ui.desk.aim import NOTHING, Aim
from companion.ui.desk.desk import Desk
from companion.ui.kit.look import paint, shapes
from companion.ui.kit.menu import Filler, Menu
from companion.ui.kit.plain import tooltip
from companion.ui.kit.spot import Spot
from companion.ui.parts.colors import KIND_ROLES

Pick = tuple[str, str, Filler | None]


def _fill_heroes(desk: Desk, menu: Menu) -> None:
    aim = desk.aiming.shown()
    for hero in desk.campaign.playing:
        other = Aim(
            hero.id,
            aim.stat or "str",
            target=aim.target if desk.campaign.scene.find_target(aim.target) else None,
        )
        menu.add(hero.name, partial(desk.aiming.set, other), "ui/heart", hero.color)


def _fill_stats(desk: Desk, hero: Hero, menu: Menu) -> None:
    for stat in CHECK_STATS:
        menu.add(
            words.stat_name(stat), partial(desk.aiming.change, stat=stat), keys=words.signed(hero.stat(stat))
        )


def _fill_items(desk: Desk, hero: Hero, menu: Menu) -> None:
    change, target = desk.aiming.change, desk.aiming.shown().target
    at_ally = bool(desk.campaign.find_hero(target))
    for item in hero.ready_items():
        if item.usual_stat:
            kept = target if item.is_healing_spell == at_ally else None
            choose = partial(change, item=item.id, stat=item.usual_stat, die=None, target=kept)
            menu.add(item.name, choose, item_icon(item), KIND_ROLES[item.kind], keys=item_facts(item)[0])
    menu.addSeparator()
    uses = (_("Bare hands"), _("A weapon or a tool"), _("A huge weapon, a fine tool"), _("Magic"))
    for die, use in zip(DAMAGE_DICE, uses, strict=True):
        menu.add(use, partial(change, item=None, die=die, target=None if at_ally else target), keys=f"d{die}")


def _fill_targets(desk: Desk, at_allies: bool, menu: Menu) -> None:
    campaign, change = desk.campaign, desk.aiming.change
    names = {target.id: target.name for target in campaign.scene.targets if target.left and not target.hidden}
    if at_allies:
        names = {hero.id: hero.name for hero in campaign.playing if hero.state != "dead"}
    else:
        menu.add(_("No target"), partial(change, target=None))
    for target_id, name in names.items():
        menu.add(name, partial(change, target=target_id))


def _picks(desk: Desk, heading: str) -> tuple[list[Pick], list[Pick]]:
    """Two lines: who with which stat, then with what at whom."""
    campaign, aim, command = desk.campaign, desk.aiming.shown(), desk.aiming.command()
    hero = campaign.find_hero(aim.hero or aim.defender)
    target = campaign.find_hero(aim.target) or campaign.scene.find_target(aim.target)
    if hero is None or aim.defender:
        foe = target.name if target else "?"
        who = f"{foe} → {hero.name}" if hero else foe if target else heading
        return [("who", who, None)] if who else [], []
    first: list[Pick] = [("who", hero.name, partial(_fill_heroes, desk))]
    if isinstance(command, PatchUp | Stabilize):
        what = _("Patch up") if isinstance(command, PatchUp) else _("stabilizing").capitalize()
        return first, [("what", f"{what} → {target.name}" if target else what, None)]
    place = campaign.find_item(aim.item) if aim.item else None
    item = place.item if place else None
    at_allies = isinstance(command, UseItem) or bool(item and item.is_healing_spell)
    if aim.stat and not isinstance(command, UseItem):
        first.append(
            (
                "stat",
                f"{words.stat_name(aim.stat)} {words.signed(hero.stat(aim.stat))}",
                partial(_fill_stats, desk, hero),
            )
        )
    die = f"d{damage_die(item, aim.die)}"
    tool = (
        (item.name if at_allies else f"{item.name} · {die}") if item else _("no item · {die}").format(die=die)
    )
    aimed = target.name if target else hero.name if at_allies else _("no target")
    return first, [
        ("item", tool, partial(_fill_items, desk, hero)),
        ("target", f"→ {aimed}", partial(_fill_targets, desk, at_allies)),
    ]


def _line(picks: list[Pick], room: QRect, weight: int) -> Iterator[Spot]:
    """Each pick gets the room that it wants; when that is short, the longer gives way."""
    wanted = [paint.width_of(text, 13, weight) + 19 for _key, text, _menu in picks]
    x = room.x()
    for index, (key, text, menu) in enumerate(picks):
        others = sum(wanted) - wanted[index]
        width = min(wanted[index], max(room.width() - others, room.width() // len(picks)))
        looks = shapes.Dropdown(text, weight, menu is not None)
        yield Spot(
            key,
            QRect(x, room.y(), width, room.height()),
            looks,
            menu=menu,
            tip=partial(tooltip, text),
        )
        x += width


def _hint(desk: Desk) -> str:
    aim = desk.aiming.aim
    if aim.defender:
        return _("Click the foe that attacks.")
    target = desk.campaign.scene.find_target(aim.target)
    if target and target.can_attack:
        return _("Click a weapon to hit it, or a shield to be hit.")
    if target:
        return _("Click a stat or a tool.")
    return ""


def spots(desk: Desk, heading: str, room: QRect) -> Iterator[Spot]:
    upper, lower = (
        QRect(room.x(), room.y(), room.width(), 21),
        QRect(room.x(), room.y() + 21, room.width(), 21),
    )
    first, second = _picks(desk, heading)
    picking = desk.aiming.aim != NOTHING or desk.pending
    if picking:
        tip = partial(tooltip, _("Cancel") + " (Esc)")
        yield Spot(
            "clear",
            paint.right_part(upper, 21),
            shapes.Glyph("ui/x", "muted", 14),
            desk.aiming.clear,
            tip=tip,
        )
    yield from _line(first, upper.adjusted(0, 0, -22, 0), paint.BOLD)
    yield from _line(second, lower, paint.REGULAR)
    if not (first or picking):
        hint = _("Click a stat to roll a check. To attack, click a weapon, then a foe.")
        yield Spot(
            "hint",
            upper.united(lower).adjusted(4, 0, 0, 0),
            shapes.Caption(hint, "muted", 12, paint.REGULAR, paint.LEFT, 2),
        )
    elif not second:
        yield Spot("hint", lower.adjusted(4, 0, 0, 0), shapes.Caption(_hint(desk), "muted", 12))
    yield from _shift_spots(desk, QRect(room.x(), room.y() + 44, room.width(), 26))


def _shift_spots(desk: Desk, room: QRect) -> Iterator[Spot]:
    aiming, x = desk.aiming, room.x()
    switches = (
        ("hard", _("Hard −{bonus}"), aiming.hard, _("Exhausted, hindered, wholly unfamiliar."), "Ctrl+H"),
        ("easy", _("Easy +{bonus}"), aiming.easy, _("Tried before, an ally helps, a weak spot."), "Ctrl+E"),
    )
    for key, template, on, reasons, keys in switches:
        text = template.format(bonus=EASY_BONUS)
        rect = QRect(x, room.y(), shapes.button_width(text, size=12) - 2, room.height())
        tip = partial(tooltip, f"{text} ({keys})", reasons, _("For the next roll only."))
        looks = shapes.PushButton(text, None, "primary" if on else "plain", 12)
        yield Spot(key, rect, looks, partial(aiming.toggle, key), tip=tip, repeats=True, checked=on)
        x = rect.right() + 5
    if contest := aiming.contest():
        command = aiming.command()
        chance = shapes.Caption(words.odds_line(contest), "accent", 13, paint.MEDIUM, paint.RIGHT)
        odds = partial(desk.tools.open_odds, command) if isinstance(command, Check | FoeAttack) else None
        yield Spot("chance", QRect(x, room.y(), room.right() - x, room.height()), chance, odds)
