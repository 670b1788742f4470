"""The room's secrets as they are read, with their links, and under them the floor's premise."""

from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from typing import Literal, NamedTuple

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QKeyEvent, QWheelEvent

from companion.text.language import _
from companion.ui.desk.desk import Desk
from companion.ui.desk.dragging import DeskCanvas
from companion.ui.kit.canvas import Scroller
from companion.ui.kit.look import paint, shapes
from companion.ui.kit.plain import tooltip
from companion.ui.kit.prose import TextLine, line_spots, wrapped
from companion.ui.kit.spot import Spot
from companion.ui.parts.links.showing import as_shown, links_of

Part = Literal["notes", "premise"]
_ROW, _INDENT, _SIZE = 21, 8, 14


class _Row(NamedTuple):
    """One with no `line` opens its part: the premise's heading, or a prompt in place of empty secrets."""

    part: Part
    paragraph: str = ""
    line: TextLine | None = None


@lru_cache(maxsize=4)
def _rows_of(part: Part, text: str, width: int) -> tuple[_Row, ...]:
    paragraphs = map(as_shown, text.strip().splitlines())
    return tuple(_Row(part, one, line) for one in paragraphs for line in wrapped(one, width, _SIZE))


class SecretsView(DeskCanvas):
    """Links are looked for only in the paragraphs that are in sight."""

    def __init__(self, desk: Desk, edit: Callable[[Part], None]) -> None:
        super().__init__(desk)
        self._edit = edit
        self._notes = self._premise = ""
        self._scroller = Scroller(self)
        self.setAccessibleName(_("The GM's secrets"))
        # A click on a link leaves the keyboard in the field where the faces are typed.
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setMinimumHeight(_ROW)

    def show_texts(self, notes: str, premise: str) -> None:
        self._notes, self._premise = notes, premise
        self.refresh()

    def _rows(self, width: int) -> list[_Row]:
        rows = list(_rows_of("notes", self._notes, width)) or [_Row("notes")]
        if premise := _rows_of("premise", self._premise, width):
            rows += [_Row("premise"), *premise]
        return rows

    def build(self) -> Iterator[Spot]:
        width = self.bounds.width() - _INDENT - Scroller.WIDTH
        rows, in_sight = self._rows(width), max(1, self.bounds.height() // _ROW)
        first = self._scroller.first_row(len(rows), in_sight)
        for number, row in enumerate(rows[first : first + in_sight], first):
            rect = QRect(_INDENT, (number - first) * _ROW, width, _ROW)
            if row.line:
                role = "text" if row.part == "notes" else "muted"
                links = links_of(self.desk, row.paragraph)
                yield from line_spots(f"line {number}", row.line, links, rect, _SIZE, role)
            elif row.part == "notes":
                prompt = shapes.Caption(_("Write what lurks here…"), "hint", _SIZE)
                yield Spot("write", rect, prompt, partial(self._edit, "notes"))
            else:
                yield from self._premise_heading(rect, number)

    def _premise_heading(self, rect: QRect, number: int) -> Iterator[Spot]:
        """While some of the premise is out of sight, a click on it scrolls there."""
        bar = self._scroller.bar
        has_more = bar.value() < min(number, bar.maximum())
        title = shapes.Dropdown(_("The floor's premise"), paint.MEDIUM, has_more, "muted", 11)
        caption = paint.left_part(rect, title.width).translated(-3, 0)
        pencil = paint.right_part(rect, 22)
        rule = QRect(caption.right() + 6, rect.center().y() + 1, pencil.x() - caption.right() - 10, 1)
        yield Spot("premise", caption, title, partial(bar.setValue, number) if has_more else None)
        yield Spot("rule", rule, shapes.Backdrop("line", radius=0))
        tip = partial(tooltip, _("Edit the floor's premise"))
        yield Spot(
            "edit premise",
            pencil,
            shapes.Glyph("ui/pencil", size=13),
            partial(self._edit, "premise"),
            tip=tip,
        )

    def wheelEvent(self, event: QWheelEvent) -> None:
        self._scroller.wheel(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """The arrows go from link to link, and scroll where there is no next one in sight."""
        if event.key() == Qt.Key.Key_F2:
            self._edit("notes")
            return
        bar, was = self._scroller.bar, self.focused_key
        steps: dict[int, int] = {
            Qt.Key.Key_Up: -1,
            Qt.Key.Key_Down: 1,
            Qt.Key.Key_PageUp: -bar.pageStep(),
            Qt.Key.Key_PageDown: bar.pageStep(),
        }
        super().keyPressEvent(event)
        if event.key() in steps and self.focused_key == was:
            bar.setValue(bar.value() + steps[event.key()])
            self.focus_by_keyboard()
            event.accept()
