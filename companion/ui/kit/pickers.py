"""Controls that pick a value: a number with its steps, or one of a few. None obeys the wheel."""

from collections.abc import Mapping
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import (
    QAbstractSpinBox,
    QButtonGroup,
    QSizePolicy,
    QSpinBox,
    QWidget,
)

from companion.text.language import _
from companion.ui.kit.controls import Button, column, row
from companion.ui.kit.look.scale import px


class Number(QSpinBox):
    def __init__(self, value: int, low: int, high: int) -> None:
        super().__init__()
        self.setRange(low, high)
        self.setValue(value)
        self.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.setButtonSymbols(QAbstractSpinBox.ButtonSymbols.NoButtons)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setFixedWidth(px(max(46, 22 + 8 * len(str(high)))))

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


class Stepper(QWidget):
    """A number with − and + beside it or, `upright`, below and above."""

    def __init__(self, value: int, low: int, high: int, upright: bool = False) -> None:
        super().__init__()
        self.number = Number(value, low, high)
        less = Button("", self.number.stepDown, "ui/minus", "flat" if upright else "tight")
        less.setAccessibleName(_("Less"))
        more = Button("", self.number.stepUp, "ui/plus", "flat" if upright else "tight")
        more.setAccessibleName(_("More"))
        for button in (less, more):
            button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setLayout(
            column(more, self.number, less, spacing=1) if upright else row(less, self.number, more, spacing=3)
        )
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.setFocusProxy(self.number)

    def value(self) -> int:
        return self.number.value()


class Choice(QWidget):
    """One of a few values, as a row of buttons. `chosen` tells of the user's clicks only."""

    chosen = Signal(object)

    def __init__(
        self, options: Mapping[Any, str], value: Any = None, look: str = "tight", per_row: int = 99
    ) -> None:
        super().__init__()
        self.buttons = {option: Button(text, look=look) for option, text in options.items()}
        self._group = QButtonGroup(self)
        for index, button in enumerate(self.buttons.values()):
            button.setCheckable(True)
            self._group.addButton(button, index)
        self._group.idClicked.connect(self._announce)
        buttons = list(self.buttons.values())
        rows = (
            row(*buttons[start : start + per_row], spacing=3) for start in range(0, len(buttons), per_row)
        )
        self.setLayout(column(*rows, spacing=3))
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.set_value(value)

    def _announce(self) -> None:
        self.chosen.emit(self.value())

    def value(self) -> Any:
        return next((option for option, button in self.buttons.items() if button.isChecked()), None)

    def set_value(self, value: Any) -> None:
        if value in self.buttons:
            self.buttons[value].setChecked(True)
