"""The bar across the top: the menu, the floor, the difficulty, the turn, undo and the state of saving."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter

from companion.model.basics.values import MAX_DIFFICULTY
from companion.model.rules.rounds import StopRounds
from companion.model.rules.table import SetDifficulty
from companion.session.game import Step
from companion.text import words
from companion.text.language import _
from companion.text.log import entry_lines
from companion.ui import action_table, tools
from companion.ui.action import fill_menu
from companion.ui.dragging import DeskCanvas
from companion.ui.heroes.menus import add_rest_entries, fill_party_menu
from companion.ui.look import paint, shapes
from companion.ui.widgets.canvas import Spot
from companion.ui.widgets.inline import InlineField
from companion.ui.widgets.plain import tooltip

if TYPE_CHECKING:
    from companion.ui.desk import Desk

HEIGHT = 42
_TOP, _BUTTON = 7, 28


def _draw_saving(painter: QPainter, rect: QRect, hot: bool, text: str, icon: str, role: str) -> None:
    paint.icon(painter, paint.left_part(rect, 18), icon, role, 14)
    paint.text(painter, rect.adjusted(19, 0, 0, 0), text, role, 12)


def _step_tip(verb: str, step: Step | None) -> str:
    return tooltip(verb, *([line.text for line in entry_lines(step.entry)][:8] if step else ()))


class TopBar(DeskCanvas):
    def __init__(self, desk: "Desk") -> None:
        super().__init__(desk, "window")
        self.setFixedHeight(HEIGHT)

    def sync(self) -> None:
        desk, game = self.desk, self.desk.session.game
        steps = (bool(game.last_step or desk.pending), bool(game.next_step))
        self.refresh_for(self._title(), desk.campaign.scene.difficulty, self._turn(), steps)
        if "saving" in self.spots:
            self.restyle({"saving": self._saving()})

    def _title(self) -> str:
        campaign = self.desk.campaign
        return words.floor_title(
            campaign.scene.floor, campaign.scene.name or campaign.floor_name(campaign.scene.floor)
        )

    def _turn(self) -> str:
        campaign = self.desk.campaign
        if campaign.round is None:
            return ""
        hero = campaign.find_hero(campaign.round.turn)
        return words.round_title(campaign.round.number, hero.name if hero else None)

    def _saving(self) -> tuple[str, str, str]:
        session = self.desk.session
        if session.is_saved:
            state = (_("Saved"), "ui/check", "muted")
        elif session.error:
            state = (_("Not saved"), "ui/triangle-alert", "bad")
        else:
            state = (_("Saving…"), "ui/ellipsis", "muted")
        return state if self.width() >= 1100 else ("", *state[1:])

    def build(self) -> Iterator[Spot]:
        desk = self.desk
        menu = QRect(5, _TOP, 30, _BUTTON)
        tip = partial(tooltip, _("Menu"))
        yield Spot(
            "menu",
            menu,
            shapes.button,
            ("", "ui/menu", "flat"),
            menu=lambda made: fill_menu(action_table.action_groups(desk), made),
            tip=tip,
        )
        if desk.window.is_welcoming:
            return
        right = list(self._right_side())
        yield from right
        room = right[-1].rect.x() - 38
        difficulty = 192 if room >= 720 else 108
        title = QRect(38, _TOP, min(300, max(60, (room - difficulty) * 2 // 5)), _BUTTON)
        title_tip = partial(tooltip, self._title(), desk.campaign.name, _("Click to open the dungeon."))
        looks = (self._title(), "text", 14, paint.BOLD)
        yield Spot("floor", title, shapes.label, looks, partial(tools.open_dungeon, desk), tip=title_tip)
        yield from self._difficulty(QRect(title.right() + 1, _TOP, difficulty, _BUTTON))
        left = title.right() + difficulty + 12
        yield from self._rounds(QRect(left, _TOP, right[-1].rect.x() - left - 14, _BUTTON))

    def _right_side(self) -> Iterator[Spot]:
        """From the right edge inward."""
        desk, game = self.desk, self.desk.session.game
        wide = self.width() >= 1300
        x = self.width() - (102 if self.width() >= 1100 else 26)
        yield Spot(
            "saving",
            QRect(x, _TOP, self.width() - x - 2, _BUTTON),
            _draw_saving,
            self._saving(),
            tip=self._saving_tip,
        )
        x -= 4

        def place(text: str) -> QRect:
            nonlocal x
            x -= shapes.button_width(text, with_icon=True) + 4
            return QRect(x, _TOP, shapes.button_width(text, with_icon=True), _BUTTON)

        looks = ("", "ui/redo-2", "flat" if game.next_step else "off")
        yield Spot(
            "redo",
            place(""),
            shapes.button,
            looks,
            desk.redo,
            tip=lambda: _step_tip(_("Redo") + " (Ctrl+Y)", game.next_step),
            repeats=True,
        )
        looks = ("", "ui/undo-2", "raised" if game.last_step or desk.pending else "off")
        yield Spot(
            "undo",
            place(""),
            shapes.button,
            looks,
            desk.undo,
            tip=lambda: _step_tip(_("Undo") + " (Ctrl+Z)", game.last_step),
            repeats=True,
        )
        x -= 8
        buttons = (
            ("library", _("Library"), "ui/library", wide, partial(tools.toggle_library, desk), None),
            ("dungeon", _("Dungeon"), "ui/dungeon", wide, partial(tools.open_dungeon, desk), None),
            ("rest", _("Rest"), "ui/rest", wide, None, partial(add_rest_entries, desk, None)),
            ("party", _("The party"), "ui/user-plus", False, None, partial(fill_party_menu, desk)),
        )
        for key, text, icon, named, click, menu in buttons:
            shown = text if named else ""
            yield Spot(
                key,
                place(shown),
                shapes.button,
                (shown, icon, "raised"),
                click,
                menu=menu,
                tip=partial(tooltip, text),
            )

    def _saving_tip(self) -> str:
        return tooltip(_("Every change is saved automatically."), str(self.desk.session.path or ""))

    def _difficulty(self, room: QRect) -> Iterator[Spot]:
        desk = self.desk
        more = paint.right_part(room, 28)
        number = QRect(more.x() - 48, 2, 48, HEIGHT - 3)
        less = more.translated(-76, 0)
        if less.x() - room.x() > 70:
            caption = QRect(room.x(), room.y(), less.x() - room.x() - 8, room.height())
            yield Spot(
                "caption", caption, shapes.label, (_("Difficulty"), "muted", 13, paint.REGULAR, paint.RIGHT)
            )
        yield Spot(
            "easier",
            less,
            shapes.button,
            ("", "ui/minus", "raised"),
            partial(action_table.shift_difficulty, desk, -1),
            repeats=True,
        )
        looks = (str(desk.campaign.scene.difficulty), "accent", 29, paint.BOLD, paint.CENTER)
        tip = partial(
            tooltip, _("Difficulty"), _("One for the whole scene, usually 10 to 16. Click to type it.")
        )
        yield Spot("difficulty", number, shapes.label, looks, self._type_difficulty, tip=tip)
        yield Spot(
            "harder",
            more,
            shapes.button,
            ("", "ui/plus", "raised"),
            partial(action_table.shift_difficulty, desk, 1),
            repeats=True,
        )

    def _type_difficulty(self) -> None:
        InlineField(
            self.place_of("difficulty"), "", self._set_difficulty, str(self.desk.campaign.scene.difficulty)
        )

    def _set_difficulty(self, text: str) -> bool:
        if text.isascii() and text.isdecimal() and 1 <= int(text) <= MAX_DIFFICULTY:
            return self.desk.run(SetDifficulty(value=int(text)))
        self.desk.say(_("The difficulty is a number from 1 to {most}.").format(most=MAX_DIFFICULTY))
        return False

    def _rounds(self, room: QRect) -> Iterator[Spot]:
        desk, turn = self.desk, self._turn()
        text = _("Next") if turn else _("Start rounds")
        stop = paint.right_part(room, 28)
        width = shapes.button_width(text) + 14
        button = QRect(stop.x() - 4 - width, room.y(), width, room.height())
        tip = partial(tooltip, (_("Next turn") if turn else text) + f" ({_space()})")
        looks = (text, None, "primary" if turn else "raised")
        yield Spot(
            "next", button, shapes.button, looks, partial(action_table.pass_turn, desk), tip=tip, repeats=True
        )
        if turn:
            status = QRect(room.x(), room.y(), max(1, button.x() - room.x() - 8), room.height())
            yield Spot(
                "turn",
                status,
                shapes.label,
                (turn, "text", 13, paint.MEDIUM, paint.RIGHT, 2),
                tip=partial(tooltip, turn),
            )
            yield Spot(
                "stop",
                stop,
                shapes.glyph,
                ("ui/x", "muted", 16),
                lambda: desk.run(StopRounds()),
                tip=partial(tooltip, _("Stop rounds")),
            )


def _space() -> str:
    return _("Space")
