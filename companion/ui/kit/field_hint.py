"""A line under a field that says, key by key, what was understood of it."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from PySide6.QtCore import QEvent, QObject, QPoint, QRect, Qt
from PySide6.QtWidgets import QFrame, QLineEdit

from companion.ui.kit.controls import Label, column
from companion.ui.kit.look.scale import px

_WIDTH = 330
_MOST_LINES, _LONGEST_LINE = 6, 220


class Hint(NamedTuple):
    """A sentence for each thing that will be made, and a `warning` of what will have no effect."""

    lines: Sequence[str] = ()
    warning: str = ""


def _shortened(text: str) -> str:
    return text if len(text) <= _LONGEST_LINE else text[:_LONGEST_LINE] + "…"


class _HintBox(QFrame):
    def __init__(self, field: QLineEdit) -> None:
        super().__init__(field.window())
        self.setProperty("look", "understood")
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.lines, self.warning = Label(size=12, wrap=True), Label(tone="accent", size=12, wrap=True)
        self.setLayout(column(self.lines, self.warning, spacing=3, margin=7))
        field.destroyed.connect(self.deleteLater)


class FieldHint(QObject):
    """It lies over whatever is below the field, or above where there is no room, and takes no clicks."""

    def __init__(self, field: QLineEdit, understand: Callable[[str], Hint]) -> None:
        super().__init__(field)
        self._field, self._understand = field, understand
        self.slip: _HintBox | None = None
        field.textChanged.connect(self.follow)

    def follow(self) -> None:
        field, text = self._field, self._field.text().strip()
        lines, warning = self._understand(text) if text else Hint()
        field.setAccessibleDescription(" ".join([*lines, warning]))
        if not (lines or warning):
            if self.slip:
                self.slip.hide()
            return
        if self.slip is None:
            self.slip = _HintBox(field)
            field.installEventFilter(self)
        shown = [
            *map(_shortened, lines[:_MOST_LINES]),
            *([f"+{len(lines) - _MOST_LINES}"] if lines[_MOST_LINES:] else []),
        ]
        for label, said in ((self.slip.lines, "\n".join(shown)), (self.slip.warning, _shortened(warning))):
            label.setText(said)
            label.setVisible(bool(said))
        self._place(self.slip)

    def _place(self, slip: _HintBox) -> None:
        field, host = self._field, self._field.window()
        if slip.parentWidget() is not host:  # Its panel has been floated, or docked again.
            slip.setParent(host)
        width = min(max(px(_WIDTH), field.width()), host.width() - 8)
        height, corner = slip.heightForWidth(width), field.mapTo(host, QPoint())
        below = corner.y() + field.height() + 2
        top = below if below + height <= host.height() else corner.y() - height - 2
        slip.setGeometry(max(4, min(corner.x(), host.width() - width - 4)), max(0, top), width, height)
        slip.show()
        slip.raise_()

    def taken_room(self) -> QRect:
        """The field with its line, in the field's own pixels."""
        room = self._field.rect()
        if self.slip and self.slip.isVisible():
            room |= QRect(self._field.mapFromGlobal(self.slip.mapToGlobal(QPoint())), self.slip.size())
        return room

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if self.slip and event.type() in (QEvent.Type.FocusOut, QEvent.Type.Hide):
            self.slip.hide()
        elif event.type() == QEvent.Type.FocusIn:
            self.follow()
        return False
