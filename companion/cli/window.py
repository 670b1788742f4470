"""Opens the window, after making sure that it can: Qt aborts the process when it has no display."""

import os
import sys
from argparse import Namespace
from importlib import import_module

from companion.text.language import _

DEBIAN_PACKAGES = (
    "libegl1 libgl1 libglib2.0-0 libdbus-1-3 libfontconfig1 libxkbcommon-x11-0 libxcb-cursor0 libxcb-icccm4 "
    "libxcb-keysyms1 libxcb-shape0 libxcb-image0 libxcb-render-util0 libxcb-xinerama0"
)


def _no_display() -> str:
    return _(
        "There is no display to open the window on. Start the program from a desktop, or draw a "
        "picture of the window with --screenshot OUT.png."
    )


def _no_library(cause: object) -> str:
    text = _("The window can't start, since a library is missing: {cause}").format(cause=cause)
    if sys.platform != "linux":
        return text
    advice = _("On Debian, Ubuntu or Mint, install the libraries with:")
    return f"{text}\n{advice}\n  sudo apt install {DEBIAN_PACKAGES}"


def _explain_instead_of_aborting() -> None:
    from PySide6.QtCore import QCoreApplication, QtMsgType, qInstallMessageHandler

    heard: list[str] = []

    def handle(kind: QtMsgType, _context: object, message: str) -> None:
        starting = QCoreApplication.startingUp()
        if starting and kind == QtMsgType.QtFatalMsg:
            unreachable = any("could not connect to display" in line for line in heard)
            print(
                _no_display() if unreachable else _no_library(" ".join(heard) or message),
                file=sys.stderr,
                flush=True,
            )
            os._exit(2)
        if starting:
            heard.append(message)
        elif "propagateSizeHints" not in message:
            print(message, file=sys.stderr)

    qInstallMessageHandler(handle)


def open_window(arguments: Namespace) -> int:
    if arguments.screenshot:
        # The picture has exactly the size asked for, whatever the desktop's scale.
        for name in ("QT_SCALE_FACTOR", "QT_SCREEN_SCALE_FACTORS", "QT_FONT_DPI"):
            os.environ.pop(name, None)
    elif sys.platform == "linux" and not any(
        map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"))
    ):
        print(_no_display(), file=sys.stderr)
        return 2
    import_module("companion.cli.before_qt")
    try:
        import_module("PySide6.QtWidgets")
    except ImportError as error:
        print(_no_library(error), file=sys.stderr)
        return 2
    _explain_instead_of_aborting()
    from companion.ui.shell import app

    return app.draw_picture(arguments) if arguments.screenshot else app.run(arguments)
