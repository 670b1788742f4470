"""The drawer's page for the foes' turn: a row for each move, and one field for all their faces."""

from collections import Counter
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QPainter, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QWidget

from companion.model.questions.redactor import open_die_owner
from companion.model.state.hero import Hero
from companion.reading.numbers import face_line, read_bend, read_face_line
from companion.text import words
from companion.text.language import _
from companion.text.refusals import explain
from companion.ui.desk.desk import Desk
from companion.ui.desk.dragging import DeskCanvas
from companion.ui.kit.bubble import WayOut
from companion.ui.kit.canvas import Scroller
from companion.ui.kit.controls import ElidedLabel, PromptField
from companion.ui.kit.look import paint, shapes
from companion.ui.kit.look.scale import px, rect_in_pixels
from companion.ui.kit.menu import Menu
from companion.ui.kit.plain import tooltip
from companion.ui.kit.spot import Spot
from companion.ui.panels.drawer.foes_results import result_as_played, result_so_far
from companion.ui.panels.drawer.foes_rows import Columns, Row, row_spots
from companion.ui.panels.drawer.sizes import CLOSER, HEADER, MARGIN, NARROW
from companion.ui.parts.colors import TARGET_ROLES

_ROW, _LOW_ROW, _FOOTER, _BUTTON = 31, 27, 32, 130
_WIDEST_CELL = 96


def _order_name(d20s_first: bool) -> str:
    return _("All d20s, then the damage") if d20s_first else _("Row by row: d20, damage")


class _HeroHeading(NamedTuple):
    name: str
    color: str

    @property
    def spoken(self) -> str:
        return self.name

    def draw(self, painter: QPainter, rect: QRect, hot: bool) -> None:
        paint.box(painter, rect, "hover" if hot else None)
        paint.text(painter, rect, self.name, "text", 12, paint.MEDIUM, paint.CENTER, smallest=9)
        paint.box(painter, QRect(rect.center().x() - 11, rect.bottom() - 3, 24, 3), self.color, radius=1.5)


class FoesPage(DeskCanvas):
    def __init__(self, desk: Desk, drawer: QWidget) -> None:
        super().__init__(desk)
        self.setParent(drawer)
        self.setAccessibleName(_("The foes' turn"))
        # A click leaves the keyboard in the field where the faces are typed.
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._scroller = Scroller(self, top=HEADER + 4, bottom=_FOOTER + 4)
        self.rows: list[Row] = []
        self.field = PromptField("", self._enter, longest=2_000)
        self.field.setParent(self)
        self.field.setAccessibleName(_("The foes' faces"))
        self.field.setFont(paint.font(px(14), paint.MEDIUM))
        self.field.textChanged.connect(self._read_line)
        self.prompt = ElidedLabel(12, align=paint.RIGHT)
        self.prompt.setParent(self)
        self.prompt.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)

    # Following the game

    def _played_rows(self) -> Iterator[Row]:
        scene, by_source, by_step = self.desk.campaign.scene, Counter[str](), Counter[int]()
        for played in self.desk.foes.done:
            made, number = played.made, played.step.entry.number
            source = scene.find_target_or_timer(made.source)
            if source and source not in scene.allies:
                key = f"{source.id}#{by_source[source.id]}" if by_source[source.id] else source.id
                yield Row(
                    key,
                    source,
                    made.which,
                    made.targets,
                    result_as_played(played, by_step[number]),
                    played=number,
                )
            by_source[made.source] += 1
            by_step[number] += 1

    def sync(self) -> None:
        foes, line = self.desk.foes, self.desk.foes.line
        if (typed := read_face_line(self.field.text())) is not None and typed != foes.faces:
            self.field.setText(face_line(foes.faces))
            if (gap := self.field.text().find("?")) >= 0:
                self.field.setSelection(gap, 1)
        self.rows = list(self._played_rows())
        for row in line.rows:
            move, result = row.move, result_so_far(row, row is line.waiting)
            self.rows.append(Row(move.key, move.source, move.which, move.targets, result, row))
        self._show_prompt()
        self.refresh()

    def _read_line(self, text: str) -> None:
        faces = read_face_line(text)
        if faces is None:
            self._show_prompt()
        elif faces != self.desk.foes.faces:
            self.desk.foes.type_faces(faces)
            self.desk.row_in_tray = ""
            self.desk.hush()
            self.desk.aimed.emit()
            self._scroll_to_the_next_die()

    def _scroll_to_the_next_die(self) -> None:
        waiting, bar = self.desk.foes.line.waiting, self._scroller.bar
        place = next((place for place, row in enumerate(self.rows) if row.coming is waiting), None)
        if waiting and place is not None:
            bar.setValue(max(min(bar.value(), place), place - bar.pageStep() + 1))

    def _trouble(self) -> str:
        if read_face_line(self.field.text()) is None:
            return _("Type the faces as numbers, with spaces between.")
        refusal = self.desk.foes.line.refusal
        return explain(refusal) if refusal else ""

    def _next_die(self) -> str:
        """Whose it is; empty once the line is whole."""
        row = self.desk.foes.line.waiting
        if not (row and row.need):
            return ""
        owner = words.die_owner(open_die_owner(self.desk.campaign, row.need.label))
        return f"{words.awaited_dice(row.need)}: {owner}"

    def _show_prompt(self) -> None:
        if self.desk.rolls.is_gm_rolling:
            self.prompt.set_text(_("First the roll in the dice tray"), "accent")
        elif read_bend(self.field.text().strip().rpartition(" ")[2]):
            self.prompt.set_text(_("Enter changes the amount in the dice tray"), "accent")
        elif trouble := self._trouble():
            self.prompt.set_text(trouble, "bad")
        elif next_die := self._next_die():
            self.prompt.set_text(_("next {die}").format(die=next_die), "muted")
        else:
            self.prompt.set_text(_("Enter applies it, and ends the round") if self.rows else "", "muted")
        typed = self.field.fontMetrics().horizontalAdvance(self.field.text()) + px(20)
        self.prompt.setGeometry(self.field.geometry().adjusted(min(typed, self.field.width()), 0, -px(8), 0))

    # Input

    def _enter(self, _text: str) -> bool:
        """The text stays, since the field follows the faces."""
        self.desk.note_widget(self.field)
        text = self.field.text().strip()
        faces, _space, last_word = text.rpartition(" ")
        if (bend := read_bend(last_word)) and read_face_line(faces) is not None:
            # It is for what the tray shows, as it would be in the tray's own field.
            self.field.setText(f"{faces} ".lstrip())
            self.desk.attempt(self.desk.tools.bend_shown_roll, bend)
        elif text or not self.desk.has_a_phone_just_answered:
            self.go_on()
        return False

    def go_on(self) -> None:
        desk = self.desk
        if desk.rolls.is_gm_rolling:
            desk.shell.ask_for_faces()
            desk.say(_("First the roll in the dice tray"), look="notice")
        elif trouble := self._trouble():
            desk.say(trouble)
        elif self._is_to_roll:
            self._roll_the_rest()
        elif next_die := self._next_die():
            if self.field.text().strip():
                self.field.setText(self.field.text().rstrip() + " ")
            ways = [WayOut(_("Let the program roll the rest"), self._roll_the_rest)]
            desk.say(_("Type what came up on the {die}").format(die=next_die), ways, "notice")
        elif self.rows:
            desk.attempt(desk.table.foes_player.apply)

    @property
    def _is_to_roll(self) -> bool:
        return self.desk.foes.line.waiting is not None and "foes" not in self.desk.settings.table_rolls

    def _roll_the_rest(self) -> None:
        self.desk.foes.roll_the_rest()
        self.desk.aimed.emit()

    def _set_order(self, d20s_first: bool) -> None:
        self.desk.settings.d20s_first = d20s_first
        self.desk.save_settings_soon()
        self.desk.foes.set_order(d20s_first)
        self.desk.aimed.emit()

    def wheelEvent(self, event: QWheelEvent) -> None:
        self._scroller.wheel(event)

    # Drawing

    @property
    def _is_narrow(self) -> bool:
        return self.bounds.width() + 2 * MARGIN < NARROW

    def _columns(self, line: QRect, heroes: int) -> Columns:
        name, action, least_result = (108, 86, 200) if self._is_narrow else (134, 110, 296)
        span = min(heroes * _WIDEST_CELL, line.width() - name - action - least_result)
        targets = QRect(name + action, line.y(), span, line.height())
        result = line.adjusted(targets.right() + 12, 0, 0, 0)
        cells = paint.cells(targets, max(1, heroes), 1, 2 if self._is_narrow else 4)
        action_rect = QRect(name, line.y(), action - 4, line.height())
        return Columns(paint.left_part(line, name), action_rect, targets, cells, result)

    def _footer(self) -> tuple[QRect, QRect, QRect]:
        """For the order of the faces, their field and the button."""
        line = QRect(0, self.bounds.height() - _FOOTER, self.bounds.width(), _FOOTER - 1)
        order, button = (
            paint.left_part(line, 190 if self._is_narrow else 240),
            paint.right_part(line, _BUTTON),
        )
        return order, line.adjusted(order.width() + 4, 0, -_BUTTON - 6, 0), button

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.field.setGeometry(rect_in_pixels(self._footer()[1]))
        self._show_prompt()
        super().resizeEvent(event)

    def build(self) -> Iterator[Spot]:
        yield from self._footer_spots()
        heroes, width = self.desk.campaign.party, self.bounds.width() - Scroller.WIDTH
        room = QRect(0, HEADER + 4, width, self.bounds.height() - HEADER - _FOOTER - 8)
        step = _ROW if len(self.rows) * _ROW <= room.height() else _LOW_ROW
        in_sight = max(1, room.height() // step)
        first = self._scroller.first_row(len(self.rows), in_sight)
        if not (self.rows and heroes):
            yield Spot("empty", room, shapes.Caption(_("No foe can attack"), size=13, align=paint.CENTER))
            return
        yield from self._headings(self._columns(QRect(0, 0, width, HEADER), len(heroes)))
        for place, row in enumerate(self.rows[first : first + in_sight]):
            line = QRect(0, room.y() + place * step, width, step)
            yield Spot(f"rule:{place}", QRect(0, line.y(), width, 1), shapes.Backdrop("tile", radius=0))
            columns = self._columns(
                line.adjusted(0, 3 if step == _ROW else 2, 0, -2 if step == _ROW else -1), len(heroes)
            )
            yield from row_spots(self.desk, row, heroes, columns)

    def _headings(self, columns: Columns) -> Iterator[Spot]:
        desk = self.desk
        attacks = [row.move for row in desk.foes.line.rows if row.move.which is None]
        for hero, cell in zip(desk.campaign.party, columns.cells, strict=True):
            color = hero.color if isinstance(hero, Hero) else TARGET_ROLES["ally"]
            aim = partial(desk.attempt, desk.foes.aim_at, attacks, hero.id)
            tip = partial(tooltip, hero.name, _("Click to turn every foe on this hero."))
            yield Spot(f"all:{hero.id}", cell, _HeroHeading(hero.name, color), aim, tip=tip)
        room = columns.result.adjusted(0, 0, Scroller.WIDTH - CLOSER - 6, 0)
        spread = shapes.PushButton(_("Spread evenly"), None, "outline", 11)
        button = paint.right_part(room, spread.width)
        yield Spot("spread", button, spread, partial(desk.attempt, desk.foes.spread))
        if button.x() - room.x() > paint.width_of(_("What came up"), 11):
            room.setRight(button.x() - 1)
            yield Spot("results", room, shapes.Caption(_("What came up"), size=11))

    def _footer_spots(self) -> Iterator[Spot]:
        order, _field, button = self._footer()
        name = _order_name(self.desk.foes.d20s_first)
        tip = partial(tooltip, _("The order in which you type the faces"))
        looks = shapes.Dropdown(name, paint.REGULAR, True, "muted", 12)
        yield Spot(
            "order",
            paint.left_part(order, min(order.width(), looks.width)),
            looks,
            menu=self._fill_orders,
            tip=tip,
        )
        text, icon = (_("Roll"), "ui/d20") if self._is_to_roll else (_("Apply"), None)
        is_ready = self.rows and not self.desk.rolls.is_gm_rolling
        tip = partial(tooltip, f"{text} (Enter)")
        yield Spot(
            "apply",
            button,
            shapes.PushButton(text, icon, "primary" if is_ready else "option"),
            self.go_on,
            tip=tip,
        )

    def _fill_orders(self, menu: Menu) -> None:
        for d20s_first, example in ((False, "15 4 3 18 6"), (True, "15 3 18 4 6")):
            is_chosen = d20s_first == self.desk.foes.d20s_first
            choose = partial(self._set_order, d20s_first)
            menu.add(_order_name(d20s_first), choose, checked=is_chosen, keys=example)
