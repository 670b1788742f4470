"""Where typed faces go: to the foes' field while their page is open, and else to the tray's."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QLineEdit, QPlainTextEdit, QWidget

from companion.reading.numbers import read_faces
from companion.session.aim import NOTHING
from companion.ui.desk.desk import Desk
from companion.ui.kit.controls import PromptField
from companion.ui.kit.dialog import Dialog
from companion.ui.panels.tray.dock import TrayDock
from companion.ui.shell.drawer_place import DrawerPlace


def give_keyboard(field: QWidget) -> None:
    # A dialog in use keeps the keyboard, which then comes here once it closes.
    if not (field.isActiveWindow() or isinstance(QApplication.activeWindow(), Dialog)):
        field.activateWindow()
    field.setFocus()


class FacesKeyboard:
    def __init__(self, desk: Desk, tray: TrayDock, drawer_place: DrawerPlace) -> None:
        self._desk, self._tray, self._drawer_place = desk, tray, drawer_place
        self._was_rolling = False

    @property
    def _foes_field(self) -> PromptField | None:
        drawer = self._drawer_place.drawer
        return drawer.foes.field if drawer and drawer.foes else None

    @property
    def _field(self) -> PromptField:
        desk = self._desk
        is_tray_busy = desk.rolls.is_gm_rolling or desk.picks.aim != NOTHING or desk.everyone_checks
        if self._foes_field and self._drawer_place.page == "foes" and not is_tray_busy:
            return self._foes_field
        return self._tray.field

    def ask_for_faces(self) -> None:
        if self._desk.rolls.is_gm_rolling:
            self._tray.reveal()
            if read_faces(self._tray.field.text()) is None:
                self._tray.field.selectAll()  # Stray words would spoil the face that is typed next.
        give_keyboard(self._field)

    def pass_on(self) -> None:
        """To the field that is waited on now, unless the GM is typing something else."""
        focused = self._drawer_place.window().focusWidget()
        is_in_empty_tray = focused is self._tray.field and not self._tray.field.text()
        is_typing = isinstance(focused, QLineEdit | QPlainTextEdit)
        if focused is self._foes_field or is_in_empty_tray or not is_typing:
            self._field.setFocus()

    def follow_the_rolls(self) -> None:
        if self._was_rolling != self._desk.rolls.is_gm_rolling:
            self._was_rolling = self._desk.rolls.is_gm_rolling
            self.pass_on()

    def take_stray_key(self, event: QKeyEvent) -> None:
        """One that was pressed with no field in focus."""
        is_enter = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        if not (is_enter or (event.text().strip() and event.text().isprintable())):
            return
        field = self._field
        if field is self._tray.field:
            self._tray.reveal()
        give_keyboard(field)
        if is_enter:
            field.submit()
        else:
            field.insert(event.text())
