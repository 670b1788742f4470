"""A box under a field that shows, key by key, what each part became. A click there corrects the line."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QEvent, QObject, QPoint, QRect, Qt
from PySide6.QtWidgets import QFrame, QLineEdit
from shiboken6 import isValid

from companion.ui.kit.canvas import Canvas
from companion.ui.kit.controls import Label, column
from companion.ui.kit.look.scale import in_units, px
from companion.ui.kit.look.shapes import Chip
from companion.ui.kit.plain import tooltip
from companion.ui.kit.spot import Spot

_WIDTH, _NARROW, _MARGIN = 520, 330, 7
_CHIP, _GAP, _ROW_GAP = 22, 3, 8
_MOST_ROWS, _MOST_CHIPS, _LONGEST_WARNING = 6, 24, 220


class Piece(NamedTuple):
    """A click puts the line that it `becomes` into the field."""

    chip: Chip
    tips: Sequence[str] = ()
    becomes: Callable[[], str] | None = None


class HintRow(NamedTuple):
    """One thing. Its `switches` stay at the right, where they don't move as the line grows."""

    pieces: Sequence[Piece]
    switches: Sequence[Piece] = ()


class Hint(NamedTuple):
    """A row for each thing that will be made, and a `warning` of what will have no effect."""

    rows: Sequence[HintRow] = ()
    warning: str = ""


def _placed(row: HintRow, top: int, width: int) -> Iterator[tuple[QRect, Piece]]:
    right = width
    for switch in reversed(row.switches):
        right -= switch.chip.width
        yield QRect(right, top, switch.chip.width, _CHIP), switch
    left = 0
    for piece in row.pieces[:_MOST_CHIPS]:
        wanted = piece.chip.width
        if left and left + wanted > right - _GAP:
            left, top, right = 0, top + _CHIP + _GAP, width + _GAP
        yield QRect(left, top, min(wanted, right - _GAP - left), _CHIP), piece
        left += wanted + _GAP


class _Rows(Canvas):
    """The keyboard stays with the field."""

    def __init__(self, field: QLineEdit) -> None:
        super().__init__(background=None)
        self._field = field
        # What the field held before the last click.
        self.corrected = ""
        self._placed: list[tuple[QRect, Piece]] = []
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)

    def lay_out(self, rows: Sequence[HintRow], width: int) -> None:
        """Of a long list the last rows are shown, since those are being typed."""
        if hidden := len(rows[:-_MOST_ROWS]):
            rows = [HintRow([Piece(Chip(f"+{hidden}", None, "muted"))]), *rows[hidden:]]
        self._placed, top = [], 0
        for row in rows:
            self._placed += _placed(row, top, in_units(width))
            top = max((rect.y() + _CHIP + _ROW_GAP for rect, _piece in self._placed), default=0)
        self.setFixedSize(width, px(max(0, top - _ROW_GAP)))
        self.setVisible(bool(rows))
        self.refresh()

    def build(self) -> Iterator[Spot]:
        for place, (rect, piece) in enumerate(self._placed):
            click = partial(self._correct, piece.becomes) if piece.becomes else None
            tip = partial(tooltip, *piece.tips) if piece.tips else None
            yield Spot(
                str(place), rect, piece.chip, click, tip=tip, name="" if piece.chip.text else piece.tips[0]
            )

    def _correct(self, becomes: Callable[[], str]) -> None:
        """As if it were typed, so that the field's undo takes it back."""
        self.corrected = self._field.text()
        self._field.selectAll()
        self._field.insert(becomes())


class _HintBox(QFrame):
    def __init__(self, field: QLineEdit) -> None:
        super().__init__(field.window())
        self.setProperty("look", "understood")
        self.rows, self.warning = _Rows(field), Label(tone="accent", size=12, wrap=True)
        self.setLayout(column(self.rows, self.warning, spacing=5, margin=_MARGIN))
        field.destroyed.connect(self.deleteLater)


class FieldHint(QObject):
    """It lies over whatever is below the field, or above where there is no room."""

    def __init__(self, field: QLineEdit, understand: Callable[[str], Hint]) -> None:
        super().__init__(field)
        self._field, self._understand = field, understand
        self.slip: _HintBox | None = None
        field.textChanged.connect(self.follow)

    def follow(self) -> None:
        field, text = self._field, self._field.text().strip()
        if self.slip and field.text() == self.slip.rows.corrected:
            # The field's undo selects it all again, and the next key would wipe it out.
            field.end(False)
        rows, warning = self._understand(text) if text else Hint()
        spoken = [piece.chip.text for row in rows for piece in (*row.switches, *row.pieces)]
        field.setAccessibleDescription(", ".join(filter(None, [*spoken, warning])))
        if not (rows or warning):
            if self.slip:
                self.slip.hide()
            return
        if self.slip is None:
            self.slip = _HintBox(field)
            field.installEventFilter(self)
        is_long = len(warning) > _LONGEST_WARNING
        self.slip.warning.setText(warning[:_LONGEST_WARNING] + "…" * is_long)
        self.slip.warning.setVisible(bool(warning))
        self._place(self.slip, rows)

    def _place(self, slip: _HintBox, rows: Sequence[HintRow]) -> None:
        field, host = self._field, self._field.window()
        if slip.parentWidget() is not host:  # Its panel has been floated, or docked again.
            slip.setParent(host)
        wanted = _WIDTH if any(row.switches for row in rows) else _NARROW
        width = min(max(px(wanted), field.width()), host.width() - 8)
        slip.rows.lay_out(rows, width - 2 * (px(_MARGIN) + slip.frameWidth()))
        height = slip.heightForWidth(width) if slip.hasHeightForWidth() else slip.sizeHint().height()
        corner = field.mapTo(host, QPoint())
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
        # A floated panel is hidden only while the main window is destroyed, and the box may be gone by then.
        if self.slip and isValid(self.slip) and event.type() in (QEvent.Type.FocusOut, QEvent.Type.Hide):
            self.slip.hide()
        elif event.type() == QEvent.Type.FocusIn:
            self.follow()
        return False
