"""The bar across the top: the menu, the floor, the difficulty, the turn, undo and the state of saving."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter

from companion.model.basics.values import MAX_DIFFICULTY
from companion.model.log.entry import Entry
from companion.model.questions.redactor import open_entry
from companion.model.rules.rounds import StopRounds
from companion.model.rules.table import SetDifficulty
from companion.text import words
from companion.text.language import _
from companion.text.log import entry_lines
from companion.ui.desk.dragging import DeskCanvas
from companion.ui.kit.action import fill_menu
from companion.ui.kit.inline import InlineField
from companion.ui.kit.look import paint, shapes
from companion.ui.kit.look.scale import px
from companion.ui.kit.plain import tooltip
from companion.ui.kit.spot import Spot
from companion.ui.parts.hero.menus import add_rest_entries, fill_party_menu
from companion.ui.shell import action_table
from companion.ui.shell.action_table import Controls

HEIGHT = 42
_TOP, _BUTTON = 7, 28


class SavingLook(NamedTuple):
    text: str
    icon: str
    role: str

    @property
    def spoken(self) -> str:
        return self.text

    def draw(self, painter: QPainter, rect: QRect, hot: bool) -> None:
        paint.icon(painter, paint.left_part(rect, 18), self.icon, self.role, 14)
        paint.text(painter, rect.adjusted(19, 0, 0, 0), self.text, self.role, 12)


def _step_tip(verb: str, entry: Entry | None) -> str:
    return tooltip(verb, *([line.text for line in entry_lines(open_entry(entry))][:8] if entry else ()))


class TopBar(DeskCanvas):
    def __init__(self, controls: Controls) -> None:
        super().__init__(controls.desk, "window")
        self._controls = controls
        self.start_anew()

    def start_anew(self) -> None:
        """For another campaign, language or text size."""
        self.setAccessibleName(_("Top bar"))
        self.setFixedHeight(px(HEIGHT))
        self.refresh()

    def sync(self) -> None:
        desk, game = self.desk, self.desk.session.game
        steps = (bool(game.can_undo or desk.need), game.can_redo)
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
        return words.round_title(campaign.round, campaign.heroes) if campaign.round else ""

    def _saving(self) -> SavingLook:
        session = self.desk.session
        if session.saving.is_saved and not self.desk.typing:
            state = SavingLook(_("Saved"), "ui/check", "muted")
        elif session.saving.error or session.saving.is_overwritten:
            state = SavingLook(_("Not saved"), "ui/triangle-alert", "bad")
        else:
            state = SavingLook(_("Saving…"), "ui/ellipsis", "muted")
        return state if self.room.width() >= 1100 else state._replace(text="")

    def build(self) -> Iterator[Spot]:
        desk = self.desk
        menu = QRect(5, _TOP, 30, _BUTTON)
        tip = partial(tooltip, _("Menu"))
        yield Spot(
            "menu",
            menu,
            shapes.PushButton("", "ui/menu", "flat"),
            menu=lambda made: fill_menu(action_table.action_groups(self._controls), made),
            tip=tip,
        )
        if desk.shell.is_welcoming:
            return
        right = list(self._right_side())
        yield from right
        room = right[-1].rect.x() - 38
        difficulty = 192 if room >= 720 else 108
        title = QRect(38, _TOP, min(300, max(60, (room - difficulty) * 2 // 5)), _BUTTON)
        title_tip = partial(tooltip, self._title(), desk.campaign.name, _("Click to open the dungeon."))
        looks = shapes.Caption(self._title(), "text", 14, paint.BOLD)
        yield Spot("floor", title, looks, self._controls.tools.open_dungeon, tip=title_tip)
        yield from self._difficulty(QRect(title.right() + 1, _TOP, difficulty, _BUTTON))
        left = title.right() + difficulty + 12
        yield from self._rounds(QRect(left, _TOP, right[-1].rect.x() - left - 14, _BUTTON))

    def _right_side(self) -> Iterator[Spot]:
        """From the right edge inward."""
        desk, game = self.desk, self.desk.session.game
        wide = self.room.width() >= 1300
        x = self.room.width() - (102 if self.room.width() >= 1100 else 26)
        yield Spot(
            "saving",
            QRect(x, _TOP, self.room.width() - x - 2, _BUTTON),
            self._saving(),
            tip=self._saving_tip,
        )
        x -= 4

        def place(text: str) -> QRect:
            nonlocal x
            x -= shapes.button_width(text, with_icon=True) + 4
            return QRect(x, _TOP, shapes.button_width(text, with_icon=True), _BUTTON)

        looks = shapes.PushButton("", "ui/redo-2", "flat" if game.can_redo else "off")
        yield Spot(
            "redo",
            place(""),
            looks,
            desk.redo,
            tip=lambda: _step_tip(_("Redo") + " (Ctrl+Y)", game.to_redo),
            repeats=True,
        )
        looks = shapes.PushButton("", "ui/undo-2", "raised" if game.can_undo or desk.need else "off")
        yield Spot(
            "undo",
            place(""),
            looks,
            desk.undo,
            tip=lambda: _step_tip(_("Undo") + " (Ctrl+Z)", game.to_undo),
            repeats=True,
        )
        x -= 8
        buttons = (
            ("library", _("Library"), "ui/library", wide, self._controls.toggle_library, None),
            ("dungeon", _("Dungeon"), "ui/dungeon", wide, self._controls.tools.open_dungeon, None),
            ("rest", _("Rest"), "ui/rest", wide, None, partial(add_rest_entries, desk, None)),
            ("party", _("The party"), "ui/user-plus", False, None, partial(fill_party_menu, desk)),
        )
        for key, text, icon, named, click, menu in buttons:
            shown = text if named else ""
            yield Spot(
                key,
                place(shown),
                shapes.PushButton(shown, icon, "raised"),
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
                "caption", caption, shapes.Caption(_("Difficulty"), "muted", 13, paint.REGULAR, paint.RIGHT)
            )
        yield Spot(
            "easier",
            less,
            shapes.PushButton("", "ui/minus", "raised"),
            partial(action_table.shift_difficulty, desk, -1),
            repeats=True,
            name=_("Lower the difficulty"),
        )
        looks = shapes.Caption(str(desk.campaign.scene.difficulty), "accent", 29, paint.BOLD, paint.CENTER)
        tip = partial(
            tooltip, _("Difficulty"), _("One for the whole room, usually 10 to 16. Click to type it.")
        )
        yield Spot("difficulty", number, looks, self._type_difficulty, tip=tip, name=_("Difficulty"))
        yield Spot(
            "harder",
            more,
            shapes.PushButton("", "ui/plus", "raised"),
            partial(action_table.shift_difficulty, desk, 1),
            repeats=True,
            name=_("Raise the difficulty"),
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
        looks = shapes.PushButton(text, None, "primary" if turn else "raised")
        yield Spot("next", button, looks, desk.pass_turn, tip=tip, repeats=True)
        if turn:
            status = QRect(room.x(), room.y(), max(1, button.x() - room.x() - 8), room.height())
            yield Spot(
                "turn",
                status,
                shapes.Caption(turn, "text", 13, paint.MEDIUM, paint.RIGHT, 2),
                tip=partial(tooltip, turn),
            )
            yield Spot(
                "stop",
                stop,
                shapes.Glyph("ui/x", "muted", 16),
                lambda: desk.run(StopRounds()),
                tip=partial(tooltip, _("Stop rounds")),
            )


def _space() -> str:
    return _("Space")
