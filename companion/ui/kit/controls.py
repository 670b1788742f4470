"""Buttons, labels and fields in the product's look. None reads markup."""

from collections.abc import Callable
from typing import Protocol, runtime_checkable

from PySide6.QtCore import QEvent, QMimeData, QSize, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QApplication,
    QBoxLayout,
    QHBoxLayout,
    QLabel,
    QLayout,
    QLineEdit,
    QPushButton,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

from companion.ui.kit.look import icons, paint
from companion.ui.kit.look.pictures import pastes_picture
from companion.ui.kit.look.scale import px
from companion.ui.kit.plain import no_mnemonic, tooltip

Part = QWidget | QLayout | None
LONGEST_TEXT = 300
# Past the reader's own limit, so that too long a paste is refused and not cut in silence.
LONGEST_LINE = 20_000


def _filled(layout: QBoxLayout, parts: tuple[Part, ...], spacing: int, margin: int) -> QBoxLayout:
    layout.setSpacing(px(spacing))
    layout.setContentsMargins(px(margin), px(margin), px(margin), px(margin))
    for part in parts:
        if part is None:
            layout.addStretch()
        elif isinstance(part, QLayout):
            layout.addLayout(part)
        else:
            layout.addWidget(part)
    return layout


def row(*parts: Part, spacing: int = 6, margin: int = 0) -> QBoxLayout:
    """None is a stretch."""
    return _filled(QHBoxLayout(), parts, spacing, margin)


def column(*parts: Part, spacing: int = 6, margin: int = 0) -> QBoxLayout:
    return _filled(QVBoxLayout(), parts, spacing, margin)


class Button(QPushButton):
    """`look` is plain, tight, flat, sentence or primary."""

    def __init__(
        self,
        text: str = "",
        run: Callable[[], object] | None = None,
        icon: str | None = None,
        look: str = "plain",
        tip: str = "",
    ) -> None:
        super().__init__(no_mnemonic(text))
        self.setProperty("look", look)
        self.setAutoDefault(False)
        # A click leaves the keyboard in the field where the next face is typed.
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        if icon:
            gap = 4 if text else 0
            self.setIcon(icons.icon(icon, "on_gold" if look == "primary" else "muted", gap=gap))
            self.setIconSize(QSize(px(16 + gap), px(16)))
        if tip:
            self.setToolTip(tooltip(tip))
            self.setAccessibleName(text or tip)
        if run:
            self.clicked.connect(lambda: run())

    def set_text(self, text: str) -> None:
        self.setText(no_mnemonic(text))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        # Space passes the turn, so Enter presses the focused button.
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.click()
        else:
            super().keyPressEvent(event)


class Label(QLabel):
    def __init__(
        self, text: str = "", tone: str = "text", size: int = 13, bold: bool = False, wrap: bool = False
    ) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setText(text)
        self.setProperty("tone", tone)
        self.setFont(paint.font(px(size), paint.BOLD if bold else paint.REGULAR))
        self.setWordWrap(wrap)


class ElidedLabel(QWidget):
    """One line of text that gives way when room is short, and is then whole in its tooltip."""

    def __init__(self, size: int = 13, weight: int = paint.REGULAR, align: int = paint.LEFT) -> None:
        super().__init__()
        self.text, self._role = "", "text"
        self._font = (px(size), weight, align)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.setMinimumSize(QSize(px(20), px(size + 6)))

    def set_text(self, text: str, role: str = "text") -> None:
        if (text, role) != (self.text, self._role):
            self.text, self._role = text, role
            self.setToolTip(tooltip(text) if text else "")
            self.setAccessibleName(text)
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            paint.text(painter, self.rect(), self.text, self._role, *self._font)


@runtime_checkable
class TakesRooms(Protocol):
    def take_pasted_rooms(self, data: QMimeData) -> bool:
        """False if the text is something else."""


class Field(QLineEdit):
    """While empty, it leaves Ctrl+Z, Space and the other shortcuts to the window."""

    def __init__(self, placeholder: str = "", text: str = "", longest: int = LONGEST_TEXT) -> None:
        super().__init__()
        self.setMaxLength(longest)
        self.setPlaceholderText(placeholder)
        self.setAccessibleName(placeholder)
        self.setText(text)

    def _leaves_to_the_window(self, event: QKeyEvent) -> bool:
        return not self.text()

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            if self.text() and event.key() == Qt.Key.Key_Escape and not self.window().isModal():
                event.accept()
                return True
            if self._leaves_to_the_window(event):
                event.ignore()
                return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if pastes_picture(event):
            event.ignore()
        elif not (event.matches(QKeySequence.StandardKey.Paste) and self._hands_the_paste_on()):
            super().keyPressEvent(event)

    def _hands_the_paste_on(self) -> bool:
        """Pages of notes are not meant for one line, wherever the keyboard happens to be."""
        copied, around = QApplication.clipboard().mimeData(), self.parentWidget()
        if not copied or "\n" not in copied.text().strip():
            return False
        while around and not (isinstance(around, TakesRooms) or around.isWindow()):
            around = around.parentWidget()
        return isinstance(around, TakesRooms) and around.take_pasted_rooms(copied)


class PromptField(Field):
    """Enter hands the text to `submit`, and empties the field if that returns True. Escape empties it."""

    def __init__(self, placeholder: str, submit: Callable[[str], bool], longest: int = LONGEST_TEXT) -> None:
        super().__init__(placeholder, longest=longest)
        self._submit = submit

    def _leaves_to_the_window(self, event: QKeyEvent) -> bool:
        """A line that the program filled in has no typing to undo, so undo and redo are the game's."""
        is_untouched = not (self.isUndoAvailable() or self.isRedoAvailable())
        is_history_key = any(
            map(event.matches, (QKeySequence.StandardKey.Undo, QKeySequence.StandardKey.Redo))
        )
        return not self.text() or (is_untouched and is_history_key)

    def submit(self) -> bool:
        is_taken = self._submit(self.text().strip())
        if is_taken:
            self.clear()
        return is_taken

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.submit()
        elif event.key() == Qt.Key.Key_Escape and self.text():
            self.clear()
        else:
            super().keyPressEvent(event)
