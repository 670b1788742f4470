"""The tray's top lines: who rolls what at whom, easy and hard, and the chance."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import QRect

from companion.model.basics.values import CHECK_STATS, DAMAGE_DICE, EASY_BONUS
from companion.model.questions.odds import damage_of, has_a_check
from companion.model.questions.offers import offers
from companion.model.questions.redactor import open_mention, open_power
from companion.model.rules.checks import PatchUp, Stabilize
from companion.model.state.hero import Hero
from companion.reading.guess import item_icon
from companion.session.aim import NOTHING, Aim, offers_for
from companion.text import words
from companion.text.language import _, ngettext
from companion.text.things import cause_lines, item_facts
from companion.ui.desk.desk import Desk
from companion.ui.kit.look import paint, shapes
from companion.ui.kit.menu import Filler, Menu
from companion.ui.kit.plain import tooltip
from companion.ui.kit.spot import Spot
from companion.ui.panels.tray.waiting import waiting_spots
from companion.ui.parts.colors import KIND_ROLES

Pick = tuple[str, str, Filler | None]


def _fill_heroes(desk: Desk, menu: Menu) -> None:
    aim = desk.picks.shown()
    for hero in desk.campaign.playing:
        other = Aim(
            hero.id,
            aim.stat or "str",
            target=aim.target if desk.campaign.scene.find_target(aim.target) else None,
        )
        menu.add(hero.name, partial(desk.picks.set, other), "ui/heart", hero.color)


def _fill_stats(desk: Desk, hero: Hero, menu: Menu) -> None:
    for stat in CHECK_STATS:
        menu.add(
            words.stat_name(stat), partial(desk.picks.change, stat=stat), keys=words.signed(hero.stat(stat))
        )


def _fill_items(desk: Desk, hero: Hero, menu: Menu) -> None:
    change, target = desk.picks.change, desk.picks.shown().target
    for item in hero.ready_items():
        if item.usual_stat:
            offer = offers(desk.campaign, hero, item).at(target)
            kept = target if offer and offer.usual else None
            choose = partial(change, item=item.id, stat=item.usual_stat, die=None, target=kept, chosen=())
            menu.add(item.name, choose, item_icon(item), KIND_ROLES[item.kind], keys=item_facts(item)[0][:20])
    menu.addSeparator()
    uses = (_("Bare hands"), _("A weapon or a tool"), _("A huge weapon, a fine tool"), _("Magic"))
    kept = target if desk.campaign.scene.find_target(target) else None
    for die, use in zip(DAMAGE_DICE, uses, strict=True):
        choose = partial(
            change, item=None, stat=desk.picks.shown().stat or "str", die=die, target=kept, chosen=()
        )
        menu.add(use, choose, keys=f"d{die}")


def _fill_targets(desk: Desk, menu: Menu) -> None:
    aim = desk.picks.shown()
    found = offers_for(desk.campaign, aim, desk.picks.switches)
    for offer in found.options:
        if offer.target is None:
            menu.add(_("No target"), partial(desk.picks.change, target=None, chosen=()))
        elif found.takes_several:
            others = tuple(one for one in aim.targets if one != offer.target.id)
            chosen = others if offer.target.id in aim.targets else (*others, offer.target.id)
            choose = partial(desk.picks.change, target=None, chosen=chosen)
            menu.add(offer.target.name, choose, checked=offer.target.id in aim.targets)
        elif offer.usual:
            menu.add(offer.target.name, partial(desk.picks.change, target=offer.target.id, chosen=()))


def _target_pick(desk: Desk, aim: Aim) -> Pick:
    command = desk.picks.command()
    ids = aim.targets or (command.aims if command else ())
    names = ", ".join(_name(desk, one) for one in ids)
    if len(ids) > 2:
        names = ngettext("{n} target", "{n} targets", len(ids)).format(n=len(ids))
    waits = _("click the targets") if desk.picks.offers.takes_several else _("click a target")
    return (
        "target",
        "→ " + (names or (_("no target") if command and not desk.picks.offers.takes_several else waits)),
        partial(_fill_targets, desk),
    )


def _name(desk: Desk, some_id: str | None) -> str:
    mention = open_mention(desk.campaign, some_id)
    return words.open_name(mention.name) if mention else ""


def _power_picks(desk: Desk, aim: Aim) -> tuple[list[Pick], list[Pick]]:
    """For a power that is no hero's."""
    power = offers_for(desk.campaign, aim, desk.picks.switches).power
    names = [_name(desk, aim.source), open_power(desk.campaign, aim.source, power).name if power else ""]
    unnamed = _("The GM's effect")
    if power and power.save:
        unnamed = _("Check: {stat}").format(stat=words.stat_name(power.save))
    return [("who", ": ".join(filter(None, names)) or unnamed, None)], [_target_pick(desk, aim)]


def _picks(desk: Desk, heading: str) -> tuple[list[Pick], list[Pick]]:
    """Two lines: who with which stat, then with what at whom."""
    campaign, aim, command = desk.campaign, desk.picks.shown(), desk.picks.command()
    if aim.source or aim.power:
        return _power_picks(desk, aim)
    hero = campaign.find_hero(aim.hero or aim.defender)
    target = _name(desk, aim.target)
    if hero is None or aim.defender:
        who = f"{target or '?'} → {hero.name}" if hero else target or heading
        return [("who", who, None)] if who else [], []
    first: list[Pick] = [("who", hero.name, partial(_fill_heroes, desk))]
    if isinstance(command, PatchUp | Stabilize):
        what = _("Patch up") if isinstance(command, PatchUp) else _("stabilizing").capitalize()
        return first, [("what", f"{what} → {target}" if target else what, None)]
    place = campaign.find_item(aim.item) if aim.item else None
    item = place.item if place else None
    if aim.stat and (command is None or has_a_check(campaign, command)):
        stat = f"{words.stat_name(aim.stat)} {words.signed(hero.stat(aim.stat))}"
        first.append(("stat", stat, partial(_fill_stats, desk, hero)))
    damage = damage_of(campaign, command) if command and not (item and item.power) else None
    tool = " · ".join(filter(None, (item.name, damage))) if item else _("no item · {die}").format(die=damage)
    return first, [("item", tool, partial(_fill_items, desk, hero)), _target_pick(desk, aim)]


def _line(shown: list[Pick], room: QRect, weight: int) -> Iterator[Spot]:
    """Each pick gets the room that it wants; when that is short, the longer gives way."""
    wanted = [paint.width_of(text, 13, weight) + 19 for _key, text, _menu in shown]
    x = room.x()
    for index, (key, text, menu) in enumerate(shown):
        others = sum(wanted) - wanted[index]
        width = min(wanted[index], max(room.width() - others, room.width() // len(shown)))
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
    aim = desk.picks.aim
    if aim.defender:
        return _("Click the foe that attacks.")
    target = desk.campaign.scene.find_target(aim.target)
    if target and target.can_attack:
        return _("Click the attacker's weapon, or its victim's shield.")
    if target:
        return _("Click a stat or a tool.")
    return ""


def spots(desk: Desk, heading: str, room: QRect) -> Iterator[Spot]:
    upper, lower = (
        QRect(room.x(), room.y(), room.width(), 21),
        QRect(room.x(), room.y() + 21, room.width(), 21),
    )
    first, second = _picks(desk, heading)
    picking = desk.picks.aim != NOTHING or desk.picks.in_front
    if picking:
        tip = partial(tooltip, _("Cancel") + " (Esc)")
        yield Spot(
            "clear",
            paint.right_part(upper, 21),
            shapes.Glyph("ui/x", "muted", 14),
            partial(desk.attempt, desk.picks.clear),
            tip=tip,
        )
    waiting = list(waiting_spots(desk, upper.adjusted(0, 0, -22 if picking else 0, 0)))
    yield from waiting
    taken = upper.right() - waiting[0].rect.left() + 4 if waiting else 22
    yield from _line(first, upper.adjusted(0, 0, -taken, 0), paint.BOLD)
    yield from _line(second, lower, paint.REGULAR)
    if not (first or picking):
        hint = _("Click a stat to roll a check. To attack, click a weapon, then a foe.")
        yield Spot(
            "hint",
            upper.united(lower).adjusted(4, 0, -taken if waiting else 0, 0),
            shapes.Caption(hint, "muted", 12, paint.REGULAR, paint.LEFT, 2),
        )
    elif not second:
        yield Spot("hint", lower.adjusted(4, 0, 0, 0), shapes.Caption(_hint(desk), "muted", 12))
    yield from _shift_spots(desk, QRect(room.x(), room.y() + 44, room.width(), 26))


def _shift_spots(desk: Desk, room: QRect) -> Iterator[Spot]:
    picks, x = desk.picks, room.x()
    switches = (
        (
            "hard",
            _("Hard −{bonus}"),
            picks.switches.hard,
            _("Exhausted, hindered, wholly unfamiliar."),
            "Ctrl+H",
        ),
        ("easy", _("Easy +{bonus}"), picks.easy, _("Tried before, an ally helps, a weak spot."), "Ctrl+E"),
    )
    for key, template, on, reasons, keys in switches:
        text = template.format(bonus=EASY_BONUS)
        rect = QRect(x, room.y(), shapes.button_width(text, size=12) - 2, room.height())
        tip = partial(tooltip, f"{text} ({keys})", reasons, _("For the next roll only."))
        looks = shapes.PushButton(text, None, "primary" if on else "plain", 12)
        yield Spot(
            key, rect, looks, partial(desk.attempt, picks.toggle, key), tip=tip, repeats=True, checked=on
        )
        x = rect.right() + 5
    if odds := picks.odds():
        command = picks.command()
        chance = shapes.Caption(words.odds_line(odds.contest), "accent", 13, paint.MEDIUM, paint.RIGHT)
        is_charted = command and damage_of(desk.campaign, command)
        yield Spot(
            "chance",
            QRect(x, room.y(), room.right() - x, room.height()),
            chance,
            partial(desk.tools.open_odds, command) if is_charted else None,
            tip=partial(tooltip, chance.text, *cause_lines(odds)),
        )
