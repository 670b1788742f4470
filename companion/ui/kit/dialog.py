"""Windows beside the main one. None is modal: play goes on while they are open."""

from collections.abc import Iterable

from PySide6.QtCore import QMargins, QSize, Qt
from PySide6.QtWidgets import QDialog, QWidget

from companion.text.language import _
from companion.ui.kit.controls import column
from companion.ui.kit.look.scale import px

_FRAME = QMargins(5, 35, 5, 5)


class Dialog(QDialog):
    """Its parts go into `body`. However it is closed, it settles what it holds, and deletes itself."""

    outlives_campaign = False
    # Forms that are opened from it stay above it, and are closed with it.
    holds_forms = False

    def __init__(self, parent: QWidget, title: str) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(title)
        self.body = column(spacing=10, margin=16)
        self.setLayout(self.body)

    def size_to(self, width: int, height: int) -> None:
        """In units of the font, as far as the screen, or the window behind it, has room."""
        room = self.screen().availableGeometry().size()
        if parent := self.parentWidget():
            room = room.expandedTo(parent.size())
        room = room.shrunkBy(_FRAME)
        self.resize(room.boundedTo(QSize(px(width), px(height))).expandedTo(self.minimumSizeHint()))

    def settle(self) -> bool:
        """It is about to be closed. Keep what it holds, or return False if the user must see to that."""
        return True

    def may_close(self) -> bool:
        return settle_all(dialogs_of(self)) and self.settle()

    def done(self, result: int) -> None:
        """Qt comes here for Esc, the cross, `close`, `accept` and `reject` alike."""
        if self.may_close() and self.isVisible():
            self.dismiss(result)

    def dismiss(self, result: int = QDialog.DialogCode.Rejected) -> None:
        """Close it whatever it holds: that is kept already, or the user has cancelled it."""
        for dialog in dialogs_of(self):
            dialog.dismiss()
        super().done(result)
        # Keys that were queued for it still arrive, and must not press its button again.
        self.setEnabled(False)

    def unkept_texts(self) -> list[str]:
        """What is typed in it and stored nowhere."""
        return []

    def present(self) -> None:
        self.show()
        self.raise_()
        self.activateWindow()


def dialogs_of(window: QWidget) -> list[Dialog]:
    """The open ones that belong to it, and not to one of those. The latest comes first."""
    shown = [dialog for dialog in window.findChildren(Dialog) if dialog.isVisible()]
    return [dialog for dialog in reversed(shown) if _owner(dialog) is window]


def _owner(dialog: Dialog) -> QWidget | None:
    parent = dialog.parentWidget()
    return parent.window() if parent else None


def settle_all(dialogs: Iterable[Dialog]) -> bool:
    """Every one is asked, so that one that needs the user does not keep the others from being saved."""
    answers = [dialog.may_close() for dialog in dialogs]
    return all(answers)


def keep_or_cancel(verb: str) -> str:
    """Why a dialog has not closed."""
    return _("Press “{verb}” to keep this, or “Cancel” to throw it away.").format(verb=verb)
