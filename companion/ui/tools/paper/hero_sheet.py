"""A hero's sheet on one page. With no hero it is a blank to fill in by hand."""

from pathlib import Path

from PySide6.QtCore import QRect
from PySide6.QtGui import QColor, QPainter

from companion.model.basics.values import MAX_WEAPONS, SLOT_AREAS, SLOTS, STATS
from companion.model.state.hero import BASE_DEFENSE, Hero
from companion.model.state.item import Item
from companion.reading.guess import item_icon
from companion.text import words
from companion.text.language import _
from companion.text.things import advancement_lines, condition_about, item_facts, item_summary
from companion.ui.kit.look import paint
from companion.ui.kit.look.pictures import draw_picture
from companion.ui.tools.paper import ink
from companion.ui.tools.paper.ink import BLACK, GREY, PAGE


def _box(painter: QPainter, rect: QRect, caption: str, value: str, note: str = "") -> None:
    ink.frame(painter, rect)
    inner = rect.adjusted(4, 0, -4, 0)
    paint.text(
        painter,
        QRect(inner.x(), rect.y() + 4, inner.width(), 16),
        caption,
        GREY,
        12,
        paint.MEDIUM,
        paint.CENTER,
    )
    paint.text(painter, inner.adjusted(0, 8, 0, 0), value, BLACK, 26, paint.BOLD, paint.CENTER)
    paint.text(
        painter, QRect(inner.x(), rect.bottom() - 17, inner.width(), 14), note, GREY, 10, align=paint.CENTER
    )


def _health(painter: QPainter, rect: QRect, hero: Hero | None) -> None:
    """Today's value on the left, and a line beside it for a pencil."""
    ink.frame(painter, rect)
    paint.text(painter, QRect(rect.x() + 12, 4, rect.width(), 16), _("Health"), GREY, 12, paint.MEDIUM)
    value = f"{hero.health}/{hero.max_health}" if hero else "___/___"
    width = min(paint.width_of(value, 26, paint.BOLD), rect.width() - 70)
    paint.text(
        painter, QRect(rect.x() + 12, 18, width, 60), value, BLACK if hero else ink.RULE, 26, paint.BOLD
    )
    painter.setPen(QColor(ink.RULE))
    painter.drawLine(rect.x() + width + 22, 62, rect.right() - 10, 62)


def _vitals(painter: QPainter, hero: Hero | None, portrait: Path | None) -> None:
    name = QRect(0, 0, 230, 80)
    ink.frame(painter, name)
    paint.text(painter, QRect(12, 4, 200, 16), _("Hero"), GREY, 12, paint.MEDIUM)
    if draw_picture(painter, QRect(name.right() - 75, 4, 72, 72), portrait, radius=4):
        name.setRight(name.right() - 70)
    ink.paragraph(painter, name.adjusted(12, 24, -10, -2), hero.name if hero else "", 24, weight=paint.BOLD)
    _health(painter, QRect(236, 0, 188, 80), hero)
    defense, coin, dying = QRect(430, 0, 84, 80), QRect(520, 0, 76, 80), QRect(602, 0, PAGE.width() - 602, 80)
    _box(
        painter,
        defense,
        _("Defense"),
        words.minus(hero.defense) if hero else "",
        f"{BASE_DEFENSE} + {words.stat_name('armor').lower()}",
    )
    _box(painter, coin, _("Coin"), "", "+d12")
    ink.icon(
        painter,
        QRect(coin.center().x() - 16, 26, 32, 32),
        "ui/coin",
        BLACK if hero and hero.coin else "#dddddd",
    )
    _box(painter, dying, _("Turns to live"), str(hero.turns_left or "") if hero else "", "d6")
    for stat, cell in zip(
        STATS, paint.cells(QRect(0, 86, PAGE.width(), 80), len(STATS), 1, gap=6), strict=True
    ):
        if hero:
            has_gear = hero.explain(stat).bonuses
            base = _("without gear {base}").format(base=words.signed(hero.base.get(stat, 0)))
            _box(
                painter, cell, words.stat_name(stat), words.signed(hero.stat(stat)), base if has_gear else ""
            )
        else:
            _box(painter, cell, words.stat_name(stat), "")


def _slot(painter: QPainter, rect: QRect, number: int, item: Item | None, has_ammo: bool) -> None:
    ink.frame(painter, rect)
    if item is None:
        paint.text(painter, paint.left_part(rect, 46), str(number), ink.RULE, 13, align=paint.CENTER)
        return
    ink.icon(
        painter, QRect(rect.x() + 8, rect.center().y() - 14, 30, 30), item_icon(item), ink.kind_ink(item.kind)
    )
    inner = rect.adjusted(46, 4, -6, -3)
    paint.text(painter, QRect(inner.x(), inner.y(), inner.width(), 18), item.name, BLACK, 14, paint.BOLD)
    about = " · ".join(filter(None, (item_summary(item, whole=has_ammo), item.description)))
    ink.paragraph(painter, inner.adjusted(0, 19, 0, 0), about, 10, 9, GREY)


def _gear(painter: QPainter, hero: Hero | None) -> None:
    notes = (
        _("at most {most} weapons").format(most=MAX_WEAPONS),
        _("taking a thing out is an action"),
    )
    columns = paint.cells(QRect(0, 176, PAGE.width(), 640), 2, 1, gap=12)
    for area, note, room in zip(SLOT_AREAS, notes, columns, strict=True):
        heading = QRect(room.x() + 2, room.y(), room.width() - 4, 24)
        paint.text(painter, heading, words.area_name(area), BLACK, 15, paint.BOLD)
        paint.text(painter, heading, note, GREY, 11, align=paint.RIGHT)
        for slot, cell in enumerate(paint.cells(room.adjusted(0, 27, 0, 0), 1, SLOTS, gap=4)):
            item = hero.slots(area)[slot] if hero else None
            _slot(painter, cell, slot + 1, item, has_ammo=bool(hero and item and hero.ammo_for(item)))


def _spell_line(hero: Hero, spell: Item) -> str:
    facts = " · ".join(item_facts(spell, whole=bool(hero.ammo_for(spell))))
    about = ". ".join(filter(None, (facts, spell.description)))
    return f"{spell.name}: {about}" if about else spell.name


def _foot(painter: QPainter, hero: Hero | None) -> None:
    spells, rest = "", ""
    if hero:
        spells = "\n".join(_spell_line(hero, spell) for spell in hero.absorbed)
        rest = "\n".join(
            [*advancement_lines(hero), *map(condition_about, hero.conditions), hero.notes]
        ).strip()
    titles = (_("Absorbed spells"), _("Advancement and notes"))
    boxes = paint.cells(QRect(0, 828, PAGE.width(), PAGE.height() - 828), 2, 1, gap=12)
    for title, text, box in zip(titles, (spells, rest), boxes, strict=True):
        paint.text(painter, QRect(box.x() + 2, box.y(), box.width(), 24), title, BLACK, 15, paint.BOLD)
        ink.frame(painter, box.adjusted(0, 27, 0, 0))
        ink.paragraph(painter, box.adjusted(10, 35, -10, -6), text, 12)


def draw_hero_sheet(hero: Hero | None, painter: QPainter, portrait: Path | None = None) -> None:
    _vitals(painter, hero, portrait)
    # Unknown items count in the stats above, and tell nothing more.
    as_known = hero.with_each_item(Item.as_players_know_it) if hero else None
    _gear(painter, as_known)
    _foot(painter, as_known)
