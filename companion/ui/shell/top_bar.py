"""The bar across the top: the menu, the room, the difficulty, the turn, undo and the state of saving."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple, Protocol

from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter

from companion.model.basics.values import MAX_DIFFICULTY
from companion.model.log.entry import Entry
from companion.model.questions.passing_time import next_hero
from companion.model.questions.redactor import open_entry
from companion.model.rules.rounds import StopRounds
from companion.model.rules.table import SetDifficulty
from companion.text import words
from companion.text.language import _, pgettext
from companion.text.log import entry_lines
from companion.ui.desk.desk import Desk
from companion.ui.desk.dragging import DeskCanvas
from companion.ui.desk.shell import DrawerPage
from companion.ui.kit.inline import InlineField
from companion.ui.kit.look import paint, shapes
from companion.ui.kit.look.scale import px
from companion.ui.kit.menu import Menu
from companion.ui.kit.plain import tooltip
from companion.ui.kit.spot import Spot

HEIGHT = 40
_TOP, _BUTTON, _GAP = 6, 28, 4
_NEXT, _ROUND, _DIFFICULTY, _TITLE = 152, 74, 98, 246
# The widths from which the bar has room for the word “Saved”, and for every label.
_WIDEST, _WIDE = 1340, 1240


class BarWindow(Protocol):
    """What the bar needs of the window."""

    desk: Desk

    def fill_main_menu(self, menu: Menu) -> None: ...

    def fill_players_menu(self, menu: Menu) -> None: ...

    def toggle_library(self) -> None: ...

    def toggle_drawer(self, page: DrawerPage) -> None: ...


def shift_difficulty(desk: Desk, step: int) -> None:
    value = desk.campaign.scene.difficulty + step
    if 1 <= value <= MAX_DIFFICULTY:
        desk.run(SetDifficulty(value=value))


class SavingLook(NamedTuple):
    text: str
    icon: str
    role: str

    @property
    def spoken(self) -> str:
        return self.text

    def draw(self, painter: QPainter, rect: QRect, hot: bool) -> None:
        paint.icon(painter, paint.left_part(rect, 18), self.icon, self.role, 14)
        if rect.width() > 30:
            paint.text(painter, rect.adjusted(19, 0, 0, 0), self.text, self.role, 11)


class _TitleLook(NamedTuple):
    """The floor gives way to the room's name."""

    floor: str
    name: str
    is_open: bool

    @property
    def spoken(self) -> str:
        return " · ".join(filter(None, (self.floor, self.name)))

    def draw(self, painter: QPainter, rect: QRect, hot: bool) -> None:
        floor, name = (f"{self.floor} · ", self.name) if self.name else ("", self.floor)
        room = rect.width() - 34
        size = 14 if paint.width_of(floor, 14) + paint.width_of(name, 14, paint.BOLD) <= room else 13
        indent = paint.width_of(floor, size) if floor else 0
        if indent + paint.width_of(name, size, paint.BOLD) > room:
            floor, indent = "", 0
        width = min(room, indent + paint.width_of(name, size, paint.BOLD))
        frame = paint.left_part(rect, width + 34)
        paint.box(painter, frame, "accent_wash" if self.is_open else "hover" if hot else None)
        inner = QRect(rect.x() + 8, rect.y(), width, rect.height())
        paint.text(painter, inner, floor, "accent" if self.is_open else "muted", size)
        paint.text(
            painter,
            inner.adjusted(indent, 0, 0, 0),
            name,
            "accent" if self.is_open else "text",
            size,
            paint.BOLD,
        )
        arrow = "ui/chevron-up" if self.is_open else "ui/chevron-down"
        paint.icon(painter, paint.right_part(frame, 26), arrow, "accent" if self.is_open else "muted", 14)


def _step_look(icon: str, is_possible: bool) -> shapes.PushButton:
    if is_possible:
        return shapes.PushButton("", icon, "flat", icon_role="text")
    return shapes.PushButton("", icon, "off")


def _step_tip(verb: str, entry: Entry | None) -> str:
    return tooltip(verb, *([line.text for line in entry_lines(open_entry(entry))][:8] if entry else ()))


def what_comes_next(desk: Desk) -> str:
    """The name of the one button that passes the turn."""
    campaign = desk.campaign
    if campaign.round is None:
        return _("Start rounds")
    if desk.foes.is_now:
        return pgettext("button", "Heroes' turn")
    if hero := next_hero(campaign):
        return _("Next: {hero}").format(hero=hero.name)
    has_foes = any(target.can_attack for target in campaign.scene.standing) or desk.foes.moves
    return pgettext("button", "Foes' turn") if has_foes else _("Next round")


class TopBar(DeskCanvas):
    """Each part has its place by the window's width alone."""

    def __init__(self, window: BarWindow) -> None:
        super().__init__(window.desk, "window")
        self._window = window
        self.start_anew()

    def start_anew(self) -> None:
        """For another campaign, language or text size."""
        self.setAccessibleName(_("Top bar"))
        self.setFixedHeight(px(HEIGHT))
        self.refresh()

    def sync(self) -> None:
        desk, game = self.desk, self.desk.session.game
        if desk.shell.is_welcoming:
            return
        steps = (bool(game.can_undo or desk.need), game.can_redo)
        scene = desk.campaign.scene
        self.refresh_for(self._title(), scene.difficulty, scene.round, what_comes_next(desk), steps)
        self.show_saving()

    def show_saving(self) -> None:
        if "saving" in self.spots:
            self.restyle({"saving": self._saving()})

    def _title(self) -> _TitleLook:
        campaign = self.desk.campaign
        name = campaign.scene.name or campaign.floor_name(campaign.scene.floor)
        return _TitleLook(
            words.floor_title(campaign.scene.floor), name, self.desk.shell.drawer_page == "room"
        )

    def _saving(self) -> SavingLook:
        session = self.desk.session
        if session.saving.is_saved and not self.desk.typing:
            return SavingLook(_("Saved"), "ui/check", "muted")
        if session.saving.error or session.saving.is_overwritten:
            return SavingLook(_("Not saved"), "ui/triangle-alert", "bad")
        return SavingLook(_("Saving…"), "ui/ellipsis", "muted")

    def build(self) -> Iterator[Spot]:
        yield Spot(
            "menu",
            QRect(1, _TOP, 30, _BUTTON),
            shapes.PushButton("", "ui/menu", "flat"),
            menu=self._window.fill_main_menu,
            tip=partial(tooltip, _("Menu")),
        )
        if self.desk.shell.is_welcoming:
            return
        right = list(self._right_side())
        yield from right
        rounds = QRect(0, _TOP, _ROUND + _NEXT + 30, _BUTTON)
        rounds.moveRight(right[-1].rect.x() - 8)
        room = rounds.x() - 32 - _DIFFICULTY
        label = paint.width_of(_("Difficulty"), 13) + 10
        title = QRect(32, _TOP, max(60, min(_TITLE, room)), _BUTTON)
        tip = partial(tooltip, self._title().spoken, _("Room: its text, secrets and ways on") + " (F4)")
        yield Spot("floor", title, self._title(), partial(self._window.toggle_drawer, "room"), tip=tip)
        x = title.right() + 1
        if room - title.width() >= label:
            yield Spot(
                "caption", QRect(x + 2, _TOP, label, _BUTTON), shapes.Caption(_("Difficulty"), size=13)
            )
            x += label
        yield from self._difficulty(x)
        yield from self._rounds(rounds)

    def _right_side(self) -> Iterator[Spot]:
        """From the right edge inward."""
        desk, game, window = self.desk, self.desk.session.game, self._window
        x = self.bounds.width() - (96 if self.bounds.width() >= _WIDEST else 24)
        yield Spot(
            "saving", QRect(x, _TOP, self.bounds.width() - x, _BUTTON), self._saving(), tip=self._saving_tip
        )

        def place(look: shapes.PushButton) -> QRect:
            nonlocal x
            x -= look.width + _GAP
            return QRect(x, _TOP, look.width, _BUTTON)

        look = _step_look("ui/redo-2", game.can_redo)
        yield Spot(
            "redo",
            place(look),
            look,
            desk.redo,
            tip=lambda: _step_tip(_("Redo") + " (Ctrl+Y)", game.to_redo),
            repeats=True,
        )
        can_undo = bool(game.can_undo or desk.need)
        look = _step_look("ui/undo-2", can_undo)
        yield Spot(
            "undo",
            place(look),
            look,
            desk.undo,
            tip=lambda: _step_tip(_("Undo") + " (Ctrl+Z)", desk.clock.to_undo),
            repeats=True,
        )

        is_wide = self.bounds.width() >= _WIDE
        buttons = (
            ("players", _("Players"), "ui/monitor", None, window.fill_players_menu),
            ("library", _("Library"), "ui/library", window.toggle_library, None),
            ("dungeon", _("Dungeon"), "ui/dungeon", desk.tools.open_dungeon, None),
            ("rest", _("Rest"), "ui/rest", None, partial(desk.tools.fill_rest_menu, None)),
        )
        for key, text, icon, click, menu in buttons:
            look = shapes.PushButton(text if is_wide or key == "players" else "", icon, "raised")
            yield Spot(key, place(look), look, click, menu=menu, tip=partial(tooltip, text))

    def _saving_tip(self) -> str:
        return tooltip(
            self._saving().text, _("Every change is saved automatically."), str(self.desk.session.path or "")
        )

    def _difficulty(self, x: int) -> Iterator[Spot]:
        desk = self.desk
        less = QRect(x, _TOP + 2, 24, 24)
        steps = (
            ("easier", less, "ui/minus", -1, _("Lower the difficulty")),
            ("harder", less.translated(68, 0), "ui/plus", 1, _("Raise the difficulty")),
        )
        for key, rect, icon, step, name in steps:
            shift = partial(shift_difficulty, desk, step)
            yield Spot(key, rect, shapes.PushButton("", icon, "raised"), shift, repeats=True, name=name)
        looks = shapes.Caption(str(desk.campaign.scene.difficulty), "accent", 27, paint.BOLD, paint.CENTER)
        tip = partial(
            tooltip, _("Difficulty"), _("One for the whole room, usually 10 to 16. Click to type it.")
        )
        number = QRect(less.right() + 1, 2, 44, HEIGHT - 4)
        yield Spot("difficulty", number, looks, self._type_difficulty, tip=tip, name=_("Difficulty"))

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
        desk, current, text = self.desk, self.desk.campaign.round, what_comes_next(self.desk)
        status = paint.left_part(room, _ROUND - 6)
        button = QRect(room.x() + _ROUND, room.y(), _NEXT, room.height())
        looks = shapes.PushButton(
            text, "ui/play" if current else None, "primary" if current and not desk.foes.is_now else "raised"
        )
        key = _("Space")
        hint = "" if current else _("The first attack starts them by itself.")
        yield Spot("next", button, looks, desk.pass_turn, tip=partial(tooltip, f"{text} ({key})", hint))
        if current is None:
            yield Spot("turn", status, shapes.Caption(_("No rounds"), size=12, align=paint.RIGHT))
            return
        number = shapes.Caption(
            _("Round {number}").format(number=current.number), "text", 13, paint.BOLD, paint.RIGHT
        )
        yield Spot(
            "turn", status, number, tip=partial(tooltip, words.round_title(current, desk.campaign.heroes))
        )
        stop, tip = partial(desk.run, StopRounds()), partial(tooltip, _("Stop rounds"))
        yield Spot("stop", paint.right_part(room, 28), shapes.Glyph("ui/x", size=14), stop, tip=tip)
