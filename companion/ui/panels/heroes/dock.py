"""A hero's dock: the title bar over the sheet."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QRect
from PySide6.QtGui import QContextMenuEvent, QMouseEvent, QPainter

from companion.model.questions.players_view import has_turn
from companion.model.rules.coin import AwardCoin
from companion.model.rules.play import Command
from companion.model.rules.rounds import Act
from companion.model.state.hero import Hero
from companion.text.language import _
from companion.text.things import advancement_lines
from companion.ui.desk.desk import Desk
from companion.ui.desk.dragging import DeskCanvas, start_drag
from companion.ui.desk.payload import InPlay, Payload
from companion.ui.kit.dock import CardDock, TitleBar
from companion.ui.kit.look import paint, shapes
from companion.ui.kit.look.pictures import draw_picture
from companion.ui.kit.look.scale import in_units, px
from companion.ui.kit.menu import Menu, show_menu
from companion.ui.kit.plain import menu_text, tooltip
from companion.ui.kit.spot import Spot
from companion.ui.parts.hero.layout import NARROW
from companion.ui.parts.hero.sheet import Sheet

_MARGIN = 5


class _NameLook(NamedTuple):
    name: str
    color: str
    role: str
    size: int
    picture: Path | None

    @property
    def spoken(self) -> str:
        return self.name

    def draw(self, painter: QPainter, rect: QRect, hot: bool) -> None:
        paint.box(painter, QRect(rect.x(), rect.y() + 3, 4, rect.height() - 6), self.color, radius=2)
        face = QRect(rect.x() + 7, rect.y(), rect.height(), rect.height())
        indent = face.width() + 11 if draw_picture(painter, face, self.picture, radius=5) else 9
        paint.text(painter, rect.adjusted(indent, 0, 0, 0), self.name, self.role, self.size, paint.BOLD)


class _TickLook(NamedTuple):
    actions: int
    has_turn: bool

    @property
    def spoken(self) -> str:
        return ""

    def draw(self, painter: QPainter, rect: QRect, hot: bool) -> None:
        box = QRect(rect.center().x() - 7, rect.center().y() - 7, 16, 16)
        fill = "bad_wash" if self.actions > 1 else "good_wash" if self.actions else "well"
        role = "bad" if self.actions > 1 else "good"
        border = None if self.actions else "accent" if self.has_turn else "faint"
        paint.box(painter, box, fill, "text" if hot else border, radius=4)
        if self.actions > 1:
            paint.text(painter, box, str(min(self.actions, 9)), role, 11, paint.BOLD, paint.CENTER)
        elif self.actions:
            paint.icon(painter, box, "ui/check", role, 12)


class HeroTitle(DeskCanvas, TitleBar):
    def __init__(self, desk: Desk, dock: "HeroDock") -> None:
        super().__init__(desk, background=None)
        self._dock = dock

    def build(self) -> Iterator[Spot]:
        desk, hero = self.desk, self._dock.sheet.hero
        narrow = in_units(self.width() - 2 * px(_MARGIN)) < NARROW
        step = 17 if narrow else 22
        buttons = [QRect(self.bounds.width() - 4 - step * place, 4, step, 22) for place in (1, 2, 3)]
        if not narrow:
            yield Spot(
                "menu", buttons.pop(0), shapes.Glyph("ui/ellipsis"), menu=self._dock.fill_menu, name=_("Menu")
            )
        yield self._coin(hero, buttons[0])
        ticked = desk.campaign.round and (hero.state == "up" or hero.actions)
        if ticked:
            used = _("Actions this round: {count}").format(count=hero.actions)
            tip = partial(tooltip, used, _("Click to tick an action."))
            yield Spot(
                "tick",
                buttons[1],
                _TickLook(hero.actions, has_turn(desk.campaign.round, hero)),
                lambda: desk.run(Act(hero=hero.id)),
                tip=tip,
            )
        room = QRect(7, 4, buttons[1].x() - 7, 22)
        looks = _NameLook(
            hero.name,
            hero.color,
            "muted" if hero.state == "dead" or hero.is_stunned else "text",
            13 if narrow else 15,
            desk.picture_path(hero.picture),
        )
        yield Spot("name", room, looks, tip=self._name_tip)

    def _name_tip(self) -> str:
        hero = self._dock.sheet.hero
        return tooltip(hero.name, hero.notes, *advancement_lines(hero))

    def _coin(self, hero: Hero, rect: QRect) -> Spot:
        desk = self.desk
        looks = shapes.Glyph("ui/coin", "coin" if hero.coin else "line", min(18, rect.width()))
        if not hero.coin:
            tip = partial(tooltip, _("No coin"), _("Click to award one."))
            return Spot("coin", rect, looks, lambda: desk.run(AwardCoin(hero=hero.id)), tip=tip)
        hint = _("Click to spend or pass it, or drag it to a hero or a target.")
        return Spot(
            "coin",
            rect,
            looks,
            menu=lambda menu: desk.tools.fill_coin_menu(self._dock.sheet.hero, menu),
            tip=partial(tooltip, _("Coin"), hint),
            drag=partial(start_drag, desk, self, InPlay("coin", hero.id), _("Coin"), "ui/coin", "accent"),
        )

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        # Qt would float the dock, which nobody means by a double click on a name.
        if self.spot_at(event.position().toPoint()) is self.spots["name"]:
            self.desk.tools.edit_hero(self._dock.hero_id)

    def pictured(self, key: str) -> str:
        return self._dock.hero_id

    def drop_command(self, payload: Payload, key: str) -> Command | None:
        return self._dock.sheet.drop_command(payload, "")


class HeroDock(CardDock):
    def __init__(self, desk: Desk, hero: Hero) -> None:
        super().__init__(f"hero:{hero.id}", "")
        self._desk = desk
        self.hero_id = hero.id
        self.sheet = Sheet(desk, hero, self.fill_menu)
        self.title = HeroTitle(desk, self)
        self.fill(self.title, self.sheet, margin=_MARGIN)

    def fill_menu(self, menu: Menu) -> None:
        self._desk.tools.fill_hero_menu(self.sheet.hero, menu)
        menu.addSeparator()
        self.add_dock_entries(menu)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self._desk.note_widget(self.title)
        show_menu(self, self.fill_menu, event.globalPos())

    def sync(self) -> None:
        campaign = self._desk.campaign
        hero = campaign.hero(self.hero_id)
        self.sheet.show_hero(hero)
        current = campaign.round
        shown = (hero.name, hero.color, hero.picture, hero.state, hero.coin, hero.actions, hero.is_stunned)
        self.title.refresh_for(shown, bool(current), has_turn(current, hero))
        # On a tab, this is all that shows of the sheet.
        self.setWindowTitle(
            menu_text(hero.name if hero.state == "up" else f"{hero.name} 0/{hero.max_health}")
        )
        is_their_own_turn = current and current.turn == hero.id
        self.set_outline("coin" if is_their_own_turn else "bad" if hero.state == "dying" else None)

    def light(self) -> None:
        self.sheet.light()
