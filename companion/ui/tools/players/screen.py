"""The table screen: a second window for a TV, which shows the players' view and nothing else."""

from typing import cast

from PySide6.QtCore import QObject, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QGuiApplication, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QScreen
from PySide6.QtWidgets import QWidget

from companion.text.language import _
from companion.ui.desk.desk import Desk
from companion.ui.tools.players.awake import keep_awake
from companion.ui.tools.players.drawing import HEIGHT, WIDTH, draw_view

# The GM's own window is drawn first.
_DELAY_MS = 30


class TableScreen(QWidget):
    """A double click or F11 switches full screen. It has no parent, or it would be minimised with that."""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk, self._let_sleep = desk, keep_awake()
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.setMinimumSize(WIDTH // 2, HEIGHT // 2)
        self.resize(WIDTH, HEIGHT)
        self._soon = QTimer(self, singleShot=True, interval=_DELAY_MS)
        self._soon.timeout.connect(self._look_again)
        desk.changed.connect(self._note_change)
        desk.aimed.connect(self._note_change)
        desk.opened.connect(self._look_again)
        self.is_open = True
        # Later, since systems differ in whether they move a monitor's windows before the signal or after.
        application = cast(QGuiApplication, QGuiApplication.instance())
        self._monitors_changed = QTimer(self, singleShot=True, interval=0)
        self._monitors_changed.timeout.connect(self._follow_monitors)
        application.screenAdded.connect(self._note_monitors)
        application.screenRemoved.connect(self._note_monitors)
        self._look_again()

    def _note_change(self) -> None:
        if not self._soon.isActive():
            self._soon.start()

    def _look_again(self) -> None:
        self.view = self._desk.table.players_view()
        self.setWindowTitle(_("Table screen"))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            draw_view(painter, self.rect(), self.view, self._desk.picture_path)

    def closeEvent(self, event: QCloseEvent) -> None:
        self.is_open = False
        self._let_sleep()
        self._desk.shell.withdraw("monitor")

    def _note_monitors(self) -> None:
        self._monitors_changed.start()

    def _follow_monitors(self) -> None:
        """When the TV's cable is pulled, a full table screen must not cover the GM's window."""
        shell = self._desk.shell
        covers_the_gm = self.isFullScreen() and self.screen() is shell.dialog_parent().screen()
        if not (self.is_open and (covers_the_gm or self.isHidden())):
            return
        self.hide()
        if other := _other_monitor(self._desk):
            self.fill(other)
            self.show()
            shell.withdraw("monitor")
        else:
            text = _("The second display is gone. The table screen will come back when it is plugged in.")
            shell.warn("monitor", text, look="notice")

    def fill(self, monitor: QScreen) -> None:
        """Before it is shown. `showFullScreen` would take the keyboard."""
        self.setScreen(monitor)
        self.move(monitor.geometry().topLeft())
        self.setWindowState(Qt.WindowState.WindowFullScreen)

    def _switch_size(self) -> None:
        self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)
        main = self._desk.shell.dialog_parent()
        if main.screen() is not self.screen():
            main.activateWindow()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self._switch_size()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_F11 or (event.key() == Qt.Key.Key_Escape and self.isFullScreen()):
            self._switch_size()
        elif event.key() == Qt.Key.Key_Escape:
            self.close()


def _other_monitor(desk: Desk) -> QScreen | None:
    own = desk.shell.dialog_parent().screen()
    return next((monitor for monitor in QGuiApplication.screens() if monitor is not own), None)


class _ScreenOwner(QObject):
    """A child of the desk. It holds the screen, which has no parent of its own."""

    screen: TableScreen | None = None


def screen_of(desk: Desk) -> TableScreen | None:
    owner = desk.findChild(_ScreenOwner)
    screen = owner.screen if owner else None
    return screen if screen and screen.is_open else None


def toggle_screen(desk: Desk) -> None:
    """A new one fills another monitor if there is one."""
    if screen := screen_of(desk):
        screen.close()
        return
    owner = desk.findChild(_ScreenOwner) or _ScreenOwner(desk)
    owner.screen = screen = TableScreen(desk)
    if other := _other_monitor(desk):
        screen.fill(other)
    screen.show()
