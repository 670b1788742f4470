"""Boxes whose text goes to the campaign as it is typed."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QLineEdit, QPlainTextEdit

from companion.model.basics.refusal import Refusal
from companion.model.basics.values import MAX_TEXT
from companion.model.rules.play import Command
from companion.model.state.campaign import Campaign
from companion.text.language import _
from companion.ui.desk.desk import Desk

COMMIT_MS = 1_000
_WAYS_OUT = (QEvent.Type.FocusOut, QEvent.Type.Hide)


class StoredText(NamedTuple):
    """One text in the campaign. `read` refuses if its owner is gone; `write` must set the whole text."""

    key: str
    read: Callable[[Campaign], str]
    write: Callable[[str], Command]


def merge_lines(base: str, mine: str, theirs: str) -> str:
    """Two edits of one text as one. Where both rewrote a line, both versions stay."""
    was, kept = base.splitlines(), mine.splitlines()
    lines = [line for line in theirs.splitlines() if line in kept or line not in was]
    place = 0
    for line in kept:
        if line in lines[place:]:
            place = lines.index(line, place)
        elif line not in was:
            lines.insert(place, line)
        place += 1
    return "\n".join(lines)


def _qt_length(text: str) -> int:
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def cut_to_limit(area: QPlainTextEdit) -> str:
    """Take away the end of what was just put in, as far as it is past the limit. Returns what to say."""
    text, cursor = area.toPlainText(), area.textCursor()
    excess = len(text) - MAX_TEXT
    if excess <= 0:
        return ""
    before = text.encode("utf-16-le", "surrogatepass")[: 2 * cursor.position()].decode("utf-16-le", "replace")
    if len(before) < excess:
        before = text
    cursor.joinPreviousEditBlock()
    cursor.setPosition(_qt_length(before))
    cursor.setPosition(_qt_length(before[:-excess]), QTextCursor.MoveMode.KeepAnchor)
    cursor.removeSelectedText()
    cursor.endEditBlock()
    said = _("This text holds at most {most} characters, so the end did not fit. Characters left out: {n}.")
    return said.format(most=MAX_TEXT, n=excess)


class AutoSave(QObject):
    """Commits `box` a second after a key, and on every way out. A spell of typing is one step of undo.

    The box follows the campaign meanwhile, and two edits of one text are merged by lines.
    """

    def __init__(self, desk: Desk, box: QPlainTextEdit | QLineEdit, subject: StoredText) -> None:
        super().__init__(box)
        self._desk, self._box, self._subject = desk, box, subject
        self._session = desk.session
        self._stored = self._shown = ""
        self._is_showing = False
        self._timer = QTimer(self, singleShot=True, interval=COMMIT_MS)
        self._timer.timeout.connect(self.commit)
        self._start_anew()
        box.textChanged.connect(self._note_typing)
        box.installEventFilter(self)
        if isinstance(box, QLineEdit):
            box.inputRejected.connect(self._tell_of_full_line, Qt.ConnectionType.QueuedConnection)
        desk.changed.connect(self._follow)
        desk.typed_wanted.connect(self.commit)

    def turn_to(self, subject: StoredText) -> None:
        """Another text in the same box, as when the scene changes. What was typed goes to the former."""
        if subject.key != self._subject.key:
            self.commit()
            self._subject = subject
            self._start_anew()

    def commit(self) -> bool:
        """False if it was refused. The text then stays in the box, and the reason is shown beside it."""
        self._timer.stop()
        typed, desk = self._typed(), self._desk
        is_kept = True
        if typed != self._shown and desk.session is self._session:
            shown, self._shown, place = self._shown, typed, desk.place
            desk.note_widget(self._box)
            self._is_showing = True
            is_kept = desk.attempt(lambda: self._send(typed))
            self._is_showing = False
            desk.place, self._stored = place, self._read()
            if not is_kept:
                self._shown = shown
        desk.note_typing(self, False)
        return is_kept

    def _send(self, typed: str) -> None:
        if typed != self._subject.read(self._desk.campaign):
            self._session.retype(self._subject.write(typed), self._subject.key)

    def _typed(self) -> str:
        return self._box.toPlainText() if isinstance(self._box, QPlainTextEdit) else self._box.text().strip()

    def _read(self) -> str:
        try:
            return self._subject.read(self._desk.campaign)
        except Refusal:
            return self._stored

    def _show(self, text: str) -> None:
        # Setting a box to what it holds would move the caret.
        if text != self._typed():
            self._is_showing = True
            (self._box.setPlainText if isinstance(self._box, QPlainTextEdit) else self._box.setText)(text)
            self._is_showing = False

    def _start_anew(self) -> None:
        self._stored = self._read()
        self._show(self._stored)
        self._shown = self._typed()

    def _follow(self) -> None:
        if self._is_showing or self._read() == self._stored or self._desk.session is not self._session:
            return
        typed, was = self._typed(), self._shown
        self._start_anew()
        if typed != was:
            is_prose = isinstance(self._box, QPlainTextEdit)
            self._show(merge_lines(was, typed, self._shown) if is_prose else typed)
            self._note_typing()

    def _note_typing(self) -> None:
        if self._is_showing:
            return
        self._desk.note_typing(self, True)
        if not self._timer.isActive():
            self._timer.start()
        if isinstance(self._box, QPlainTextEdit) and (said := cut_to_limit(self._box)):
            self._tell(said)

    def _tell_of_full_line(self) -> None:
        assert isinstance(self._box, QLineEdit)
        said = _("This line holds at most {most} characters, so the end did not fit.")
        self._tell(said.format(most=self._box.maxLength()))

    def _tell(self, said: str) -> None:
        # Committed first, since a change takes any message away.
        if self.commit():
            self._desk.note_widget(self._box)
            self._desk.say(said)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in _WAYS_OUT:
            self.commit()
        return False
