"""The size of a stack: a number, or a change such as `-20`."""

from contextlib import suppress
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QWidget

from companion.model.basics.refusal import Refusal
from companion.model.basics.values import MAX_AMOUNT
from companion.reading.numbers import read_count
from companion.text.language import _
from companion.ui.kit.controls import Button, Field, Label, row
from companion.ui.kit.look.scale import px


def count_from(typed: str, current: int) -> int:
    """Raises Refusal."""
    count = read_count(typed, current)
    if count == 0:
        raise Refusal("misread", cause=_("Nothing would be left. To be rid of it, delete the item."))
    return count


class CountField(QWidget):
    """It holds the text as typed, since a change is of the count that the stack has when it is saved."""

    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._shown = 1
        self.field = Field(longest=40)
        self.field.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.field.setFixedWidth(px(110))
        less = Button("", partial(self._step, -1), "ui/minus", "tight", _("Less"))
        more = Button("", partial(self._step, 1), "ui/plus", "tight", _("More"))
        for button in (less, more):
            button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.total = Label(tone="muted")
        self.setLayout(row(row(less, self.field, more, spacing=3), self.total, None))
        self.setFocusProxy(self.field)
        self.field.textChanged.connect(self._show_total)
        self.field.textEdited.connect(self.changed)

    def held(self) -> str:
        return self.field.text().strip()

    def hold(self, count: int) -> None:
        self._shown = count
        self.field.setText(str(count))

    def _count(self) -> int | None:
        with suppress(Refusal):
            return read_count(self.held(), self._shown)
        return None

    def _show_total(self) -> None:
        count = self._count()
        self.total.setText("" if count is None or self.held() == str(count) else f"= {count}")

    def _step(self, step: int) -> None:
        count = self._count()
        stepped = (self._shown if count is None else count) + step
        self.field.setText(str(min(max(1, stepped), MAX_AMOUNT)))
        self.changed.emit()
