"""Starting the window, and drawing it to a picture."""

import gc
import signal
import sys
import threading
from argparse import Namespace
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QBuffer, QEvent, QObject, QSize, QSocketNotifier, Qt, QTimer, Signal
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication

from companion.session.session import Session
from companion.storage.document import read_campaign
from companion.storage.outputs import write_output
from companion.text.storage import explain_surprise
from companion.text.words import product_name
from companion.ui.desk.settings import Settings
from companion.ui.kit.look.appearance import apply_appearance
from companion.ui.shell.campaigns import sample_campaign
from companion.ui.shell.window import Window


class ErrorReporter(QObject):
    """An unexpected exception, from any thread, goes to a file; the user is told where, and play goes on."""

    _raised = Signal(object)

    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self._window = window
        self._raised.connect(self._tell, Qt.ConnectionType.QueuedConnection)

    def install(self) -> None:
        sys.excepthook = self.catch
        threading.excepthook = lambda hook: self.catch(hook.exc_type, hook.exc_value, hook.exc_traceback)

    def catch(
        self, kind: type[BaseException], error: BaseException | None, trace: TracebackType | None
    ) -> None:
        self._raised.emit(error or kind())

    def _tell(self, error: BaseException) -> None:
        from companion.storage.error_log import record_error

        self._window.banner.announce("surprise", explain_surprise(error, record_error(error)), look="bad")


class _AfterFirstFrame(QObject):
    """Has the window finish starting once it is drawn, or soon in any case, since it may start minimized."""

    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self.deleteLater)
        self._timer.timeout.connect(window.finish_starting)
        self._timer.start(500)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Paint and self._timer.isActive():
            watched.removeEventFilter(self)
            # With no delay at all Qt would run it before the frame has reached the screen.
            self._timer.start(1)
        return False


class _FinderFiles(QObject):
    """On macOS a file dropped on the program comes as an event, not as an argument.

    So does each word of the command line, once, and those have been read already.
    """

    def __init__(self, window: Window, words: list[str]) -> None:
        super().__init__(window)
        self._window, self._words = window, [Path(word).absolute() for word in words]

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent):
            path = Path(event.file()).absolute()
            (self._words.remove if path in self._words else self._window.campaigns.open_any)(path)
        return False


def _quit_on_signals(window: Window) -> None:
    """A logout or Ctrl+C closes the campaign properly. Python sees a signal only once Qt wakes it."""
    import os

    def end() -> None:
        window.campaigns.save_before_the_end()
        QApplication.exit(0)

    def end_soon(_number: int, _frame: object) -> None:
        # A signal interrupts any code, even some that holds the lock which saving needs.
        QTimer.singleShot(0, window, end)

    reading, writing = os.pipe()
    os.set_blocking(writing, False)
    signal.set_wakeup_fd(writing)
    QSocketNotifier(reading, QSocketNotifier.Type.Read, window).activated.connect(
        lambda: os.read(reading, 64)
    )
    for name in ("SIGTERM", "SIGINT", "SIGHUP"):
        signal.signal(getattr(signal, name), end_soon)


def _application(arguments: Namespace, settings: Settings, *options: str) -> QApplication:
    # The style is named here since `setStyle` makes PySide build QStyle's hundreds of constants.
    app = QApplication(["companion", "-style", "fusion", *options])
    apply_appearance(
        arguments.lang or settings.language, arguments.theme or settings.theme, settings.text_size
    )
    app.setApplicationName(product_name())
    app.setDesktopFileName("companion")
    return app


def start(arguments: Namespace) -> tuple[QApplication, Window]:
    settings = Settings.load()
    app = _application(arguments, settings)
    window = Window(settings)
    window.language, window.theme = arguments.lang or settings.language, arguments.theme or settings.theme
    ErrorReporter(window).install()
    window.restore_geometry()
    window.campaigns.open_at_start(arguments.campaign, arguments.demo)
    app.commitDataRequest.connect(lambda: window.campaigns.save_before_the_end())
    app.styleHints().colorSchemeChanged.connect(window.follow_system, Qt.ConnectionType.QueuedConnection)
    if sys.platform == "darwin":
        app.installEventFilter(_FinderFiles(window, sys.argv))
    if sys.platform != "win32":
        _quit_on_signals(window)
    window.show()
    if arguments.phones:
        # They must not be served from a campaign that is not locked yet.
        window.finish_starting()
        window.tools.start_phones(*arguments.phones)
    else:
        window.installEventFilter(_AfterFirstFrame(window))
    return app, window


def run(arguments: Namespace) -> int:
    app, window = start(arguments)
    # What start-up made lives to the end, so the collector need never walk it in the middle of a roll.
    gc.freeze()
    gc.enable()
    status = app.exec()
    window.desk.keep_typed()
    window.desk.closing.emit()
    window.desk.session.close()
    return status


def draw_picture(arguments: Namespace) -> int:
    """Takes no lock and writes nothing but the picture."""
    settings = Settings.load()
    app = _application(arguments, settings, "-platform", "offscreen")
    last = filter(Path.is_file, settings.recent_paths())
    path = arguments.campaign or (None if arguments.demo else next(last, None))
    campaign = read_campaign(path) if path else sample_campaign() if arguments.demo else None
    window = Window(Settings(table_rolls=settings.table_rolls, text_size=settings.text_size), remembers=False)
    window.setFixedSize(QSize(*arguments.size))
    window.take(Session(campaign) if campaign else None)
    window.show()
    window.finish_starting()
    # Docks take a few turns of the event loop to settle.
    for _turn in range(3):
        app.processEvents()
    picture = QBuffer()
    picture.open(QBuffer.OpenModeFlag.WriteOnly)
    window.grab().save(picture, "PNG")
    write_output(arguments.screenshot, bytes(picture.data().data()))
    return 0
