"""The top of a sheet: health, defense and the stats with the face that each needs now."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter

from companion.model.basics.values import CHECK_STATS, CheckStat
from companion.model.questions.odds import Switches
from companion.model.questions.offers import offers
from companion.model.rules.checks import PatchUp, patching_heals
from companion.model.state.hero import BASE_DEFENSE, Hero
from companion.model.state.scene import Target
from companion.text import words
from companion.text.language import _
from companion.text.things import cause_lines, condition_about, stat_sum_lines
from companion.ui.desk.desk import Desk
from companion.ui.desk.dragging import DeskCanvas
from companion.ui.kit.look import paint, shapes
from companion.ui.kit.menu import Menu
from companion.ui.kit.plain import spoken_list, tooltip
from companion.ui.kit.spot import Spot
from companion.ui.parts.colors import health_role
from companion.ui.parts.hero.roll_call import CallLook, call_look

_SHIELD_WIDTH = 42
_STATE_ICONS = {"dying": "ui/skull", "stable": "ui/sleep", "dead": "ui/skull"}


class Marks(NamedTuple):
    """How what is being rolled shows on one hero's sheet. `health` is the role that lights it, if any does.

    `health_after` is what the faces typed for the foes' turn would leave.
    """

    stat: str | None
    item: str | None
    health: str
    may_defend: bool
    target: Target | None
    switches: tuple[Switches, ...]
    call: CallLook | None
    health_after: int


def marks(desk: Desk, hero: Hero) -> Marks:
    picks = desk.picks
    aim = picks.in_hand
    is_threatened = not (aim.is_armed or aim.defender or desk.need) and bool(picks.offers.at(hero.id))
    offer, power, own = picks.awaits(hero.id), picks.offers.power, aim.hero == hero.id
    health = ""
    if hero.id in aim.chosen:
        health = "accent"
    elif offer and offer.usual:
        health = "good" if power is None or power.is_help or not power.has_effect else "bad"
    foreseen = desk.foes_line.after.find_hero(hero.id) if desk.foes_line else None
    return Marks(
        aim.stat if own else desk.everyone_checks,
        aim.item if own else None,
        health,
        hero.state != "dead" and (aim.defender == hero.id or is_threatened),
        desk.campaign.scene.find_target(picks.aim.target),
        (picks.switches, desk.rolls.switches),
        call_look(desk, hero),
        (foreseen or hero).health,
    )


def _draw_light(painter: QPainter, rect: QRect, hot: bool, lit: str) -> None:
    paint.box(painter, rect, f"{lit}_wash" if lit else "hover" if hot else None, lit or None)


class HealthLook(NamedTuple):
    health: int
    most: int
    lit: str
    after: int

    @property
    def spoken(self) -> str:
        return _("Health {health} of {most}").format(health=self.health, most=self.most)

    def draw(self, painter: QPainter, rect: QRect, hot: bool) -> None:
        _draw_light(painter, rect, hot, self.lit)
        inner, now, most = rect.adjusted(3, 0, -4, 0), str(self.health), f"/{self.most}"
        paint.text(painter, inner, now, "text", 15, paint.BOLD)
        paint.text(painter, inner.adjusted(paint.width_of(now, 15, paint.BOLD), 1, 0, 0), most, "muted", 13)
        numbers = paint.width_of(f"{self.most}{most}", 15, paint.BOLD)
        bar = QRect(0, inner.center().y() - 3, 0, 8)
        bar.setLeft(inner.x() + max(numbers, 42) + 5)
        bar.setRight(inner.right())
        if bar.width() > 12:
            left = min(self.health, self.after)
            if left < self.health:
                paint.bar(painter, bar, self.health, self.most, "bad_line")
            track = None if left < self.health else "tile"
            paint.bar(painter, bar, left, self.most, health_role(self.health, self.most), track)


class StateLook(NamedTuple):
    state: str
    turns: int | None
    lit: str

    @property
    def spoken(self) -> str:
        return words.life_state(self.state, self.turns)

    def draw(self, painter: QPainter, rect: QRect, hot: bool) -> None:
        _draw_light(painter, rect, hot, self.lit)
        role = {"dying": "bad", "stable": "accent", "dead": "muted"}[self.state]
        room, text = rect.adjusted(21, 0, 0, 0), words.life_state(self.state, self.turns)
        lines = 1 if paint.width_of(text, 11, paint.BOLD) <= room.width() else 2
        if room.width() < 90:
            text, lines = words.turns(self.turns) if self.turns else "0", 1
        paint.icon(painter, paint.left_part(rect, 20), _STATE_ICONS[self.state], role, 16)
        paint.text(painter, room, text, role, 13 if lines == 1 else 10, paint.BOLD, lines=lines)


class ShieldLook(NamedTuple):
    defense: int
    lit: bool

    @property
    def spoken(self) -> str:
        return _("Defense {defense}").format(defense=self.defense)

    def draw(self, painter: QPainter, rect: QRect, hot: bool) -> None:
        paint.box(
            painter, rect, "bad_wash" if self.lit else "hover" if hot else None, "bad" if self.lit else None
        )
        paint.icon(painter, paint.left_part(rect, 21), "ui/shield", "blue", 16)
        paint.text(painter, rect.adjusted(19, 0, 0, 0), words.minus(self.defense), "text", 15, paint.BOLD)


def _defense_tip(desk: Desk, hero: Hero) -> str:
    title = _("Defense {defense}").format(defense=hero.defense)
    armor = f"{BASE_DEFENSE} + {words.stat_name('armor').lower()} {words.minus(hero.stat('armor'))}"
    hint = _("A foe attacks: click the foe, then this shield.")
    foe, attack = desk.campaign.scene.find_target(desk.picks.aim.target), desk.picks.offers.at(hero.id)
    odds = attack.odds if attack and attack.verb == "attack" else None
    if foe and odds:
        hint = f"{foe.name}: {words.odds_line(odds.contest)}"
    exposed = [condition_about(one) for one in hero.conditions if one.attacked]
    return tooltip(
        title, armor, *stat_sum_lines(hero, "armor"), *(cause_lines(odds) if odds else exposed), hint
    )


def _fill_attackers(desk: Desk, hero: Hero, menu: Menu) -> None:
    campaign = desk.campaign
    attacks = [
        (foe, offer) for foe in campaign.scene.standing if (offer := offers(campaign, foe).at(hero.id))
    ]
    menu.add(_("Who attacks?") if attacks else _("No foe can attack"), None)
    for foe, offer in attacks:
        menu.add(foe.name, partial(desk.roll, offer.command))


def _patch_spot(desk: Desk, hero: Hero, rect: QRect) -> Spot:
    def tip() -> str:
        (offer,) = offers(desk.campaign, hero, switches=desk.picks.switches).to("patch_up")
        assert offer.odds
        odds = words.odds_line(offer.odds.contest)
        heals = _("heals {dice}").format(dice=patching_heals(hero))
        return tooltip(_("Patch up"), f"{words.stat_name('con')}: {odds} · {heals}", *cause_lines(offer.odds))

    looks = shapes.Glyph("ui/patch", "muted", 15)
    return Spot("patch", rect, looks, lambda: desk.roll(PatchUp(hero=hero.id)), tip=tip)


def health_spots(sheet: DeskCanvas, hero: Hero, picked: Marks, room: QRect) -> Iterator[Spot]:
    desk = sheet.desk

    def click() -> None:
        if desk.picks.awaits(hero.id):
            desk.attempt(desk.picks.pick_target, hero.id)
        else:
            desk.tools.open_health(sheet.place_of("health"), hero.id)

    def tip() -> str:
        title = _("Health {health} of {most}")
        state = "" if hero.state == "up" else words.life_state(hero.state, hero.turns_left)
        return tooltip(
            title.format(health=hero.health, most=hero.max_health),
            state,
            _("Click for damage, healing or a condition."),
        )

    up, health = hero.state == "up", room.adjusted(0, 0, -_SHIELD_WIDTH - 1, 0)
    if up and health.width() > 110:
        if hero.health < hero.max_health:
            yield _patch_spot(desk, hero, paint.right_part(health, 22))
        health.setRight(health.right() - 22)
    yield Spot(
        "health",
        health,
        HealthLook(hero.health, hero.max_health, picked.health, picked.health_after)
        if up
        else StateLook(hero.state, hero.turns_left, picked.health),
        click,
        menu=partial(desk.tools.fill_health_menu, hero),
        tip=tip,
    )
    yield Spot(
        "defense",
        paint.right_part(room, _SHIELD_WIDTH),
        ShieldLook(hero.defense, picked.may_defend),
        partial(desk.attempt, desk.picks.pick_defender, hero.id),
        menu=partial(_fill_attackers, desk, hero),
        tip=partial(_defense_tip, desk, hero),
    )


class StatLook(NamedTuple):
    name: str
    bonus: str
    face: str
    role: str
    picked: bool

    @property
    def spoken(self) -> str:
        return spoken_list(self.bonus, self.face)

    def draw(self, painter: QPainter, rect: QRect, hot: bool) -> None:
        fill = "accent_wash" if self.picked else "hover" if hot else "tile"
        paint.stamp(painter, rect, fill, "accent" if self.picked else None, radius=5)
        # The sizes of its name, its bonus and its face.
        if rect.width() >= 70:
            parts, sizes = paint.cells(rect.adjusted(3, 0, -3, 0), 3, 1, gap=0), (11, 15, 13)
        elif rect.height() < 34:
            upper, lower = paint.cells(rect.adjusted(0, 1, 0, -1), 1, 2, gap=0)
            parts, sizes = [upper, *paint.cells(lower, 2, 1, gap=-4)], (10, 11, 10)
        else:
            name, _bonus, face = paint.cells(rect.adjusted(-1, 1, 1, -1), 1, 3, gap=0)
            parts = [name, rect.adjusted(-1, 0, 1, 0), face]
            sizes = (10, 14, 11) if rect.width() >= 25 else (9, 12, 10)
        ink = "muted" if self.role == "muted" else "text"
        paint.text(painter, parts[0], self.name, "muted", sizes[0], paint.MEDIUM, paint.CENTER, smallest=8)
        paint.text(painter, parts[1], self.bonus, ink, sizes[1], paint.BOLD, paint.CENTER)
        paint.text(painter, parts[2], self.face, self.role, sizes[2], paint.MEDIUM, paint.CENTER)


def _stat_tip(desk: Desk, hero: Hero, stat: CheckStat) -> str:
    found = desk.picks.stat_odds(hero, stat)
    contest = found.contest
    title = f"{words.stat_name(stat)} {words.signed(hero.stat(stat))}"
    odds = _("Difficulty {difficulty}: {odds}")
    odds = odds.format(difficulty=contest.against, odds=words.odds_line(contest))
    return tooltip(
        title,
        words.stat_use(stat),
        *stat_sum_lines(hero, stat),
        *cause_lines(found),
        odds,
        _("Click to roll."),
    )


def stat_spots(desk: Desk, hero: Hero, marked: Marks, cells: list[QRect]) -> list[Spot]:
    spots = []
    for stat, cell in zip(CHECK_STATS, cells, strict=True):
        odds = desk.picks.stat_odds(hero, stat)
        face, shift = words.needed(odds.contest), odds.shift
        role = "muted" if hero.state != "up" else "good" if shift > 0 else "bad" if shift else "accent"
        looks = StatLook(
            words.stat_short(stat), words.signed(hero.stat(stat)), face, role, stat == marked.stat
        )
        roll, tip = (
            partial(desk.attempt, desk.picks.pick_stat, hero.id, stat),
            partial(_stat_tip, desk, hero, stat),
        )
        edit = partial(desk.tools.edit_hero, hero.id)
        spots.append(Spot(stat, cell, looks, roll, tip=tip, edit=edit, name=words.stat_name(stat)))
    return spots
