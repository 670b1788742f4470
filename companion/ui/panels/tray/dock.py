"""The dice tray."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QRect, QSize, Signal
from PySide6.QtGui import QPainter, QResizeEvent

from companion.model.basics.dice import Roller
from companion.model.basics.values import EASY_BONUS
from companion.reading.numbers import read_faces
from companion.session.aim import NOTHING, Aim
from companion.text.language import _
from companion.text.words import face_prompt
from companion.ui.desk.desk import Desk
from companion.ui.desk.dragging import DeskCanvas
from companion.ui.kit.controls import PromptField
from companion.ui.kit.dock import CardDock, TitleBar
from companion.ui.kit.field_hint import FieldHint
from companion.ui.kit.look import paint, shapes
from companion.ui.kit.look.dice import DieLook
from companion.ui.kit.look.scale import px
from companion.ui.kit.menu import Menu
from companion.ui.kit.plain import tooltip
from companion.ui.kit.spot import Spot
from companion.ui.panels.tray import typed
from companion.ui.panels.tray.empty_well import hint_spot
from companion.ui.panels.tray.everyone import EveryoneChecks
from companion.ui.parts.rolling import roll_freely
from companion.ui.parts.typed import understanding

DICE = (4, 6, 8, 10, 12, 20)
WIDTH, HEIGHT = 308, 372
_ANY_HEIGHT = 2**24 - 1
_TITLE, _DICE, _SWITCHES, _GAP = 44, 40, 28, 5
_SIDE, _LOWEST_WELL = 102, 134
LOWEST = _TITLE + _LOWEST_WELL + _DICE + _SWITCHES + 50


class _RollerLook(NamedTuple):
    side: str
    is_real: bool

    @property
    def who(self) -> str:
        return _("real dice") if self.is_real else _("the program")

    @property
    def spoken(self) -> str:
        return f"{self.side}: {self.who}"

    def draw(self, painter: QPainter, rect: QRect, hot: bool) -> None:
        paint.box(painter, rect, "hover" if hot else "tile")
        upper, lower = paint.cells(rect.adjusted(7, 3, -3, -3), 1, 2, gap=0)
        paint.text(painter, upper, self.side, "muted", 11)
        role = "accent" if self.is_real else "text"
        paint.text(painter, lower.adjusted(0, 0, -14, 0), self.who, role, 12, paint.MEDIUM)
        paint.icon(painter, paint.right_part(lower, 15), "ui/repeat", "muted", 11)


class TrayTitle(TitleBar):
    """Who rolls is switched here, apart for heroes and for foes."""

    HEIGHT = _TITLE

    def __init__(self, desk: Desk, dock: "TrayDock") -> None:
        super().__init__()
        self._desk, self._dock = desk, dock

    def _switch(self, roller: Roller) -> None:
        rolls = self._desk.settings.table_rolls
        if roller in rolls:
            rolls.remove(roller)
        else:
            rolls.append(roller)
        self._desk.save_settings_soon()
        self.refresh()
        self._desk.aimed.emit()

    def build(self) -> Iterator[Spot]:
        dots = QRect(self.bounds.width() - 25, 11, 22, 22)
        yield Spot("menu", dots, shapes.Glyph("ui/ellipsis"), menu=self._dock.fill_menu, name=_("Menu"))
        x = dots.x() - 2 * (_SIDE + 3)
        yield Spot("caption", QRect(10, 11, x - 12, 22), shapes.Caption(_("Dice"), "text", 14, paint.BOLD))
        sides: dict[Roller, str] = {"heroes": _("Heroes' rolls"), "foes": _("Foes' rolls")}
        hint = _("The program, or the table with real dice. Click to switch.")
        for roller, side in sides.items():
            looks = _RollerLook(side, roller in self._desk.settings.table_rolls)
            tip = partial(tooltip, _("Who rolls the dice"), hint)
            yield Spot(
                roller, QRect(x, 5, _SIDE, 34), looks, partial(self._switch, roller), tip=tip, repeats=True
            )
            x += _SIDE + 3


class Tray(DeskCanvas):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.everyone = EveryoneChecks(desk, self.refresh)
        self.setAccessibleName(_("Dice"))
        self.setMinimumSize(px(WIDTH - 12), px(_LOWEST_WELL + _DICE + _SWITCHES + 2 * _GAP))

    def sizeHint(self) -> QSize:
        return self.minimumSize()

    def _roll_die(self, sides: int) -> None:
        desk = self.desk
        if desk.need and desk.need.sides == sides:
            desk.give_faces(desk.picks.typed)
        else:
            faces, desk.picks.typed = desk.picks.typed, []
            desk.attempt(roll_freely, desk, f"{max(1, len(faces))}d{sides}", faces)

    def build(self) -> Iterator[Spot]:
        width = self.bounds.width()
        switches = QRect(0, self.bounds.height() - _SWITCHES, width, _SWITCHES)
        dice = QRect(0, switches.y() - _GAP - _DICE, width, _DICE)
        room = QRect(0, 0, width, dice.y() - _GAP)
        yield from self._well(room)
        awaited = self.desk.need.sides if self.desk.need else None
        for sides, cell in zip(DICE, paint.cells(dice, len(DICE), 1, 4), strict=True):
            looks = DieLook(sides, f"d{sides}", "accent" if sides == awaited else "")
            yield Spot(f"d{sides}", cell, looks, partial(self._roll_die, sides))
        yield from self._switches(switches)

    def _well(self, room: QRect) -> Iterator[Spot]:
        desk = self.desk
        has_anything_begun = desk.session.game.last_step or desk.rolls.open or desk.foes.faces
        if desk.everyone_checks:
            yield from self.everyone.spots(room)
        elif has_anything_begun or desk.picks.aim != NOTHING:
            # Not needed for the first frame.
            from companion.ui.panels.tray import well

            yield from well.spots(self, room)
        else:
            yield Spot("well", room, shapes.Backdrop("well"))
            yield hint_spot(room)

    def _switches(self, line: QRect) -> Iterator[Spot]:
        desk = self.desk
        cells = paint.cells(paint.left_part(line, 168), 2, 1, 4)
        easy = ("easy", _("Easy +{bonus}"), _("Tried before, an ally helps, a weak spot."), "Ctrl+E")
        hard = ("hard", _("Hard −{bonus}"), _("Exhausted, hindered, wholly unfamiliar."), "Ctrl+H")
        states = (desk.picks.easy, desk.picks.switches.hard)
        for (key, template, reasons, keys), is_on, cell in zip((easy, hard), states, cells, strict=True):
            text = template.format(bonus=EASY_BONUS)
            tip = partial(tooltip, f"{text} ({keys})", reasons, _("For the next roll only."))
            looks = shapes.PushButton(text, None, "picked" if is_on else "plain", 12)
            toggle = partial(desk.attempt, desk.picks.toggle, key)
            yield Spot(key, cell, looks, toggle, tip=tip, repeats=True, checked=is_on)
        is_open = desk.everyone_checks is not None
        looks = shapes.PushButton(_("Everyone checks"), None, "picked" if is_open else "plain", 12)
        yield Spot("everyone", line.adjusted(172, 0, 0, 0), looks, self.everyone.toggle, checked=is_open)


class TrayDock(CardDock):
    resized = Signal()

    def __init__(self, desk: Desk) -> None:
        super().__init__("tray", _("Dice"))
        self._desk = desk
        self.tray = Tray(desk)
        self.title = TrayTitle(desk, self)
        self.field = PromptField("", self._submit, longest=2_000)
        self.field.setAccessibleName(_("The face rolled, or 2d6+3"))
        self.field.textChanged.connect(self._note_typed)
        self.line = FieldHint(self.field, understanding(partial(typed.understand, desk)))
        self.fill(self.title, self.tray, self.field, margin=6)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.resized.emit()

    def limit_height(self, height: int | None) -> None:
        """Above the log it leaves spare height to that; elsewhere it would hold its neighbours back."""
        self.widget().setMaximumHeight(height - self.title.height() if height else _ANY_HEIGHT)

    def fill_menu(self, menu: Menu) -> None:
        menu.add(
            _("Odds…"),
            lambda: self._desk.tools.open_odds(self.field.text().strip() or self._desk.picks.command()),
            "ui/chart-column",
        )
        menu.add(_("A save or another effect…"), self._desk.tools.make_up_power, "ui/zap", keys="Ctrl+R")
        menu.addSeparator()
        self.add_dock_entries(menu)

    def _note_typed(self, text: str) -> None:
        self._desk.picks.typed = read_faces(text) or []

    def _submit(self, text: str) -> bool:
        self._desk.note_widget(self.field)
        if self._desk.has_a_phone_just_answered and not text:
            return False
        if self._desk.everyone_checks and not text:
            return self.tray.everyone.roll()
        return self._desk.attempt(typed.submit, self._desk, text)

    def _prompt(self) -> str:
        desk, aim = self._desk, self._desk.picks.aim
        if desk.need:
            return face_prompt(desk.need)
        if desk.picks.is_calling and desk.table.calls.takes_damage_next:
            return _("The damage rolled, or just Enter")
        if desk.picks.is_calling:
            return _("The d20s, from left to right")
        if aim.target and aim == Aim(target=aim.target):
            return _("Or type the damage: 7")
        return _("A face, 2d6+3, or “all dex or d6”")

    def sync(self) -> None:
        typed, in_field = self._desk.picks.typed, read_faces(self.field.text())
        if in_field and in_field != typed:
            # A click has used these faces, or a phone has answered for one of them.
            self.field.setText("".join(f"{face} " for face in typed))
        self.field.setPlaceholderText(self._prompt())
        self.tray.everyone.sync()
        self.tray.refresh()
