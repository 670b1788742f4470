"""The seven stats as a row of steppers."""

from collections.abc import Mapping

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QWidget

from companion.model.basics.values import STATS, Stat
from companion.text.words import stat_name, stat_short, stat_use
from companion.ui.kit.controls import Label, column, row
from companion.ui.kit.pickers import Stepper
from companion.ui.kit.plain import tooltip


class StatSteppers(QWidget):
    changed = Signal()

    def __init__(self, limit: int) -> None:
        super().__init__()
        self.steppers = {stat: Stepper(0, -limit, limit, upright=True) for stat in STATS}
        columns = []
        for stat, stepper in self.steppers.items():
            caption = Label(stat_short(stat), "muted", 11)
            caption.setAlignment(Qt.AlignmentFlag.AlignCenter)
            for part in (caption, stepper):
                part.setToolTip(tooltip(stat_name(stat), stat_use(stat)))
            stepper.number.setAccessibleName(stat_name(stat))
            stepper.number.valueChanged.connect(self.changed)
            columns.append(column(caption, stepper, spacing=0))
        self.setLayout(row(*columns, None, spacing=4))

    def held(self) -> dict[Stat, int]:
        return {stat: stepper.value() for stat, stepper in self.steppers.items()}

    def hold(self, values: Mapping[Stat, int]) -> None:
        for stat, stepper in self.steppers.items():
            stepper.number.setValue(values.get(stat, 0))
