"""The top of a sheet: health, defense and the stats with the face that each needs now."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter

from companion.model.basics.values import CHECK_STATS, CheckStat
from companion.model.rules.checks import PatchUp, patching_heals
from companion.model.rules.contest import foe_contest, hero_contest
from companion.model.rules.foes import FoeAttack
from companion.model.state.hero import BASE_DEFENSE, Hero
from companion.text import words
from companion.text.language import _
from companion.text.things import stat_sum_lines
from companion.ui.desk.desk import Desk
from companion.ui.desk.dragging import DeskCanvas
from companion.ui.kit.look import paint, shapes
from companion.ui.kit.menu import Menu
from companion.ui.kit.plain import spoken_list, tooltip
from companion.ui.kit.spot import Spot
from companion.ui.parts.amounts import amount_hint, ask_amount
from companion.ui.parts.colors import health_role
from companion.ui.parts.hero import menus

_SHIELD_WIDTH = 42
_STATE_ICONS = {"dying": "ui/skull", "stable": "ui/sleep", "dead": "ui/skull"}


class Picks(NamedTuple):
    """How the tray's picks show on one hero's sheet."""

    stat: str | None
    item: str | None
    may_heal: bool
    may_defend: bool


def picks(desk: Desk, hero: Hero) -> Picks:
    aim = desk.aiming.shown() if desk.pending else desk.aiming.aim
    foe = desk.campaign.scene.find_target(aim.target)
    threatened = aim.defender == hero.id or bool(foe and foe.can_attack and not aim.hero and not aim.defender)
    own, alive = aim.hero == hero.id, hero.state != "dead"
    return Picks(
        aim.stat if own else None,
        aim.item if own else None,
        alive and desk.aiming.wants_ally,
        alive and threatened,
    )


class HealthLook(NamedTuple):
    health: int
    most: int
    lit: bool

    @property
    def spoken(self) -> str:
        return _("Health {health} of {most}").format(health=self.health, most=self.most)

    def draw(self, painter: QPainter, rect: QRect, hot: bool) -> None:
        paint.box(
            painter, rect, "good_wash" if self.lit else "hover" if hot else None, "good" if self.lit else None
        )
        inner, text = rect.adjusted(3, 0, -4, 0), f"{self.health}/{self.most}"
        paint.text(painter, inner, text, "text", 15, paint.BOLD)
        bar = inner.adjusted(max(paint.width_of(text, 15, paint.BOLD), 42) + 6, 8, 0, -8)
        if bar.width() > 12:
            paint.bar(painter, bar, self.health, self.most, health_role(self.health, self.most))


class StateLook(NamedTuple):
    state: str
    turns: int | None
    lit: bool

    @property
    def spoken(self) -> str:
        return words.life_state(self.state, self.turns)

    def draw(self, painter: QPainter, rect: QRect, hot: bool) -> None:
        paint.box(
            painter, rect, "good_wash" if self.lit else "hover" if hot else None, "good" if self.lit else None
        )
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
    foe = desk.campaign.scene.find_target(desk.aiming.aim.target)
    if foe and foe.can_attack:
        contest = foe_contest(desk.campaign, foe, hero, desk.aiming.shift)
        hint = f"{foe.name}: {words.odds_line(contest)}"
    return tooltip(title, armor, *stat_sum_lines(hero, "armor"), hint)


def _fill_attackers(desk: Desk, hero: Hero, menu: Menu) -> None:
    foes = [foe for foe in desk.campaign.scene.targets if foe.can_attack and not foe.hidden]
    menu.add(_("Who attacks?") if foes else _("No foe can attack"), None)
    for foe in foes:
        menu.add(foe.name, partial(desk.aiming.roll, FoeAttack(foe=foe.id, hero=hero.id)))


def _patch_spot(desk: Desk, hero: Hero, rect: QRect) -> Spot:
    def tip() -> str:
        odds = words.odds_line(hero_contest(desk.campaign, hero, "con", desk.aiming.shift))
        heals = _("heals {dice}").format(dice=patching_heals(hero))
        return tooltip(_("Patch up"), f"{words.stat_name('con')}: {odds} · {heals}")

    roll = partial(desk.aiming.roll, PatchUp(hero=hero.id))
    return Spot("patch", rect, shapes.Glyph("ui/patch", "muted", 15), roll, tip=tip)


def health_spots(sheet: DeskCanvas, hero: Hero, room: QRect) -> Iterator[Spot]:
    desk = sheet.desk
    picked = picks(desk, hero)

    def click() -> None:
        if picked.may_heal:
            desk.aiming.pick_ally(hero.id)
        else:
            ask_amount(desk, sheet.place_of("health"), hero.id)

    def tip() -> str:
        title = _("Health {health} of {most}")
        state = "" if hero.state == "up" else words.life_state(hero.state, hero.turns_left)
        return tooltip(title.format(health=hero.health, most=hero.max_health), state, amount_hint())

    up, health = hero.state == "up", room.adjusted(0, 0, -_SHIELD_WIDTH - 1, 0)
    if up and hero.health < hero.max_health and health.width() > 110:
        yield _patch_spot(desk, hero, paint.right_part(health, 22))
        health.setRight(health.right() - 22)
    yield Spot(
        "health",
        health,
        HealthLook(hero.health, hero.max_health, picked.may_heal)
        if up
        else StateLook(hero.state, hero.turns_left, picked.may_heal),
        click,
        menu=partial(menus.add_health_entries, desk, hero),
        tip=tip,
    )
    yield Spot(
        "defense",
        paint.right_part(room, _SHIELD_WIDTH),
        ShieldLook(hero.defense, picked.may_defend),
        lambda: desk.aiming.pick_defender(hero.id),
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
        paint.box(painter, rect, "hover" if hot else "tile", "accent" if self.picked else None, radius=5)
        x, y, width = rect.x(), rect.y(), rect.width()
        ink = "muted" if self.role == "muted" else "text"
        if width >= 96:
            thirds = paint.cells(rect.adjusted(8, 0, -8, 0), 3, 1, gap=0)
        elif rect.height() < 40:
            thirds = [QRect(x, y + 1, width, 13), *paint.cells(QRect(x, y + 13, width, 17), 2, 1, gap=-4)]
        else:
            thirds = [QRect(x, y + 2, width, 13), QRect(x, y + 14, width, 18), QRect(x, y + 31, width, 14)]
        small = width < 96 and rect.height() < 40
        paint.text(
            painter, thirds[0], self.name, "muted", 12 if width >= 96 else 10, paint.MEDIUM, paint.CENTER
        )
        paint.text(painter, thirds[1], self.bonus, ink, 11 if small else 15, paint.BOLD, paint.CENTER)
        paint.text(
            painter,
            thirds[2],
            self.face,
            self.role,
            14 if width >= 96 else 10 if small else 12,
            paint.MEDIUM,
            paint.CENTER,
        )


def _stat_tip(desk: Desk, hero: Hero, stat: CheckStat) -> str:
    contest = hero_contest(desk.campaign, hero, stat, desk.aiming.shift)
    title = f"{words.stat_name(stat)} {words.signed(hero.stat(stat))}"
    odds = _("Difficulty {difficulty}: {odds}")
    odds = odds.format(difficulty=contest.against, odds=words.odds_line(contest))
    return tooltip(title, words.stat_use(stat), *stat_sum_lines(hero, stat), odds, _("Click to roll."))


def _pick_stat(desk: Desk, hero_id: str, stat: CheckStat) -> None:
    desk.aiming.pick_stat(hero_id, stat)


def stat_spots(desk: Desk, hero: Hero, room: QRect) -> tuple[list[Spot], int]:
    """The spots, and where they end."""
    rows = 1 if room.width() >= 6 * 29 else 2
    room.setHeight(64 if rows == 2 else 36 if room.width() >= 6 * 99 else 46)
    shift, picked = desk.aiming.shift, picks(desk, hero).stat
    role = "muted" if hero.state != "up" else "good" if shift > 0 else "bad" if shift else "accent"
    spots = []
    for stat, cell in zip(CHECK_STATS, paint.cells(room, 6 // rows, rows, gap=2), strict=True):
        face = words.needed(hero_contest(desk.campaign, hero, stat, shift))
        looks = StatLook(words.stat_short(stat), words.signed(hero.stat(stat)), face, role, stat == picked)
        roll, tip = partial(_pick_stat, desk, hero.id, stat), partial(_stat_tip, desk, hero, stat)
        edit = partial(desk.forms.edit_hero, hero.id)
        spots.append(Spot(stat, cell, looks, roll, tip=tip, edit=edit, name=words.stat_name(stat)))
    return spots, room.bottom() + 1
