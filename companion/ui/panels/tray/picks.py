"""The picks as the tray's well shows them, each a menu of its other choices: who, at whom, and with what."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import QRect

from companion.model.basics.values import CHECK_STATS, DAMAGE_DICE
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
            menu.add(
                item.name,
                choose,
                item_icon(item),
                KIND_ROLES[item.kind],
                keys="".join(item_facts(item)[:1])[:20],
            )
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
    return (
        "target",
        "→ " + (names or (_("no target") if desk.picks.aim == NOTHING else "?")),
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
    return [("who", ": ".join(filter(None, names)) or unnamed, None), _target_pick(desk, aim)], []


def two_lines(desk: Desk, heading: str) -> tuple[list[Pick], list[Pick]]:
    """Who at whom, and then with what. `heading` is for a roll that has no picks to say whose it is."""
    campaign, aim, command = desk.campaign, desk.picks.shown(), desk.picks.command()
    if aim.source or aim.power:
        return _power_picks(desk, aim)
    hero, target = campaign.find_hero(aim.hero), _name(desk, aim.target)
    if hero is None or aim.defender:
        who = f"{target or '?'} → {_name(desk, aim.defender)}" if aim.defender else target or heading
        return [("who", who, None)] if who else [], []
    first: list[Pick] = [("who", hero.name, partial(_fill_heroes, desk))]
    if isinstance(command, PatchUp | Stabilize):
        what = _("Patch up") if isinstance(command, PatchUp) else _("stabilizing").capitalize()
        aimed: list[Pick] = [("target", f"→ {target}", None)] if target else []
        return first + aimed, [("what", what, None)]
    place = campaign.find_item(aim.item) if aim.item else None
    item = place.item if place else None
    means: list[Pick] = []
    if aim.stat and (command is None or has_a_check(campaign, command)):
        stat = f"{words.stat_short(aim.stat)} {words.signed(hero.stat(aim.stat))}"
        means.append(("stat", stat, partial(_fill_stats, desk, hero)))
    damage = damage_of(campaign, command) if command and not (item and (item.power or item.unknown)) else None
    tool = " · ".join(filter(None, (item.name, damage))) if item else _("no item · {die}").format(die=damage)
    return [*first, _target_pick(desk, aim)], [("item", tool, partial(_fill_items, desk, hero)), *means]


def heading_alone(heading: str) -> tuple[list[Pick], list[Pick]]:
    return [("who", heading, None)] if heading else [], []


def _line(shown: list[Pick], room: QRect, weight: int, size: int) -> Iterator[Spot]:
    """Each pick gets the room that it wants; when that is short, the longer gives way."""
    looks = [shapes.Dropdown(text, weight, menu is not None, "text", size) for _key, text, menu in shown]
    wanted, x = sum(look.width for look in looks), room.x()
    for (key, text, menu), look in zip(shown, looks, strict=True):
        width = min(look.width, max(room.width() - wanted + look.width, room.width() // len(shown)))
        yield Spot(key, QRect(x, room.y(), width, room.height()), look, menu=menu, tip=partial(tooltip, text))
        x += width


def heading_spots(desk: Desk, room: QRect, who: list[Pick]) -> Iterator[Spot]:
    room = QRect(room)
    if desk.picks.aim != NOTHING or desk.picks.in_front:
        cancel, tip = partial(desk.attempt, desk.picks.clear), partial(tooltip, _("Cancel") + " (Esc)")
        yield Spot("clear", paint.right_part(room, 20), shapes.Glyph("ui/x", "muted", 14), cancel, tip=tip)
        room.setRight(room.right() - 20)
    for spot in waiting_spots(desk, room):
        yield spot
        room.setRight(spot.rect.left() - 3)
    yield from _line(who, room, paint.BOLD, 12)


def means_spots(desk: Desk, room: QRect, means: list[Pick]) -> Iterator[Spot]:
    room = QRect(room)
    if odds := desk.picks.odds():
        command, face = desk.picks.command(), words.needed(odds.contest)
        chance = shapes.Caption(_("needs {face}").format(face=face), "accent", 11, paint.MEDIUM, paint.RIGHT)
        rect = paint.right_part(room.adjusted(0, 0, -3, 0), paint.width_of(chance.text, 11, paint.MEDIUM))
        is_charted = command and damage_of(desk.campaign, command)
        chart = partial(desk.tools.open_odds, command) if is_charted else None
        tip = partial(tooltip, words.odds_line(odds.contest), *cause_lines(odds))
        yield Spot("chance", rect, chance, chart, tip=tip)
        room.setRight(rect.left() - 1)
    yield from _line(means, room, paint.REGULAR, 12)
