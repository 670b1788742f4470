"""The dice tray."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import QRect, QSize

from companion.model.basics.dice import Roller
from companion.reading.numbers import read_faces
from companion.session.aim import Aim
from companion.text.language import _
from companion.text.words import face_prompt
from companion.ui.desk.desk import Desk
from companion.ui.desk.dragging import DeskCanvas
from companion.ui.kit.controls import PromptField
from companion.ui.kit.dock import CardDock, TitleBar
from companion.ui.kit.field_hint import FieldHint
from companion.ui.kit.look import paint, shapes
from companion.ui.kit.look.scale import px
from companion.ui.kit.menu import Menu
from companion.ui.kit.plain import tooltip
from companion.ui.kit.spot import Spot
from companion.ui.panels.tray import outcome, picks, typed
from companion.ui.parts.typed import understanding

DICE = (4, 6, 8, 10, 12, 20)
WIDTH = 303
_ANY_HEIGHT = 2**24 - 1
_PICKS, _WELL, _DICE = 74, 102, 30


class TrayTitle(TitleBar):
    """Who rolls is switched here, apart for heroes and for foes."""

    def __init__(self, desk: Desk, dock: "TrayDock") -> None:
        super().__init__()
        self._desk, self._dock = desk, dock

    def _switch(self, roller: Roller) -> None:
        rolls = self._desk.settings.table_rolls
        rolls.remove(roller) if roller in rolls else rolls.append(roller)
        self._desk.save_settings_soon()
        self.refresh()

    def build(self) -> Iterator[Spot]:
        yield self.menu_spot(self._dock.fill_menu)
        sides: dict[Roller, str] = {"heroes": _("Heroes: {who}"), "foes": _("Foes: {who}")}
        tip = partial(
            tooltip,
            _("Who rolls the dice"),
            _("The program, or the table with real dice. Click to switch."),
        )
        x = 8
        for roller, template in sides.items():
            real = roller in self._desk.settings.table_rolls
            text = template.format(who=_("real dice") if real else _("app dice"))
            rect = QRect(x, 6, shapes.chip_width(text, with_icon=False), 19)
            looks = shapes.Chip(text, None, *(("accent", "accent_wash") if real else ("muted", "tile")))
            yield Spot(roller, rect, looks, partial(self._switch, roller), tip=tip, repeats=True)
            x = rect.right() + 5


class Tray(DeskCanvas):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.setAccessibleName(_("Dice"))
        self.setMinimumSize(px(WIDTH - 16), px(_PICKS + _WELL + 5 + _DICE))

    def sizeHint(self) -> QSize:
        return self.minimumSize()

    def _roll_die(self, sides: int) -> None:
        desk = self.desk
        if desk.need and desk.need.sides == sides:
            desk.give_faces(desk.picks.typed)
        else:
            faces, desk.picks.typed = desk.picks.typed, []
            desk.attempt(partial(typed.roll_freely, desk, f"{max(1, len(faces))}d{sides}", faces))

    def build(self) -> Iterator[Spot]:
        width, bottom = self.room.width(), self.room.height() - _DICE
        last = outcome.last_roll(self.desk)
        yield from picks.spots(self.desk, outcome.heading(self.desk, last), QRect(0, 0, width, _PICKS))
        yield from outcome.spots(self.desk, last, QRect(0, _PICKS, width, bottom - _PICKS - 5))
        awaited = self.desk.need.sides if self.desk.need else None
        for sides, cell in zip(
            DICE, paint.cells(QRect(0, bottom, width, _DICE), len(DICE), 1, 4), strict=True
        ):
            looks = shapes.PushButton(f"d{sides}", None, "offer" if sides == awaited else "plain")
            yield Spot(f"d{sides}", cell, looks, partial(self._roll_die, sides))


class TrayDock(CardDock):
    def __init__(self, desk: Desk) -> None:
        super().__init__("tray", _("Dice"))
        self._desk = desk
        self.tray = Tray(desk)
        self.title = TrayTitle(desk, self)
        self.field = PromptField("", self._submit, longest=2_000)
        self.field.setAccessibleName(_("The face rolled, or 2d6+3"))
        self.field.textChanged.connect(self._note_typed)
        self.line = FieldHint(self.field, understanding(partial(typed.understand, desk)))
        self.fill(self.title, self.tray, self.field)

    def keep_low(self, low: bool) -> None:
        """Above the log it leaves spare height to that; elsewhere it would hold its neighbours back."""
        self.widget().setMaximumHeight(self.tray.minimumHeight() + px(80) if low else _ANY_HEIGHT)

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
        self.tray.refresh()
