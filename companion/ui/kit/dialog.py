"""Windows beside the main one. None is modal: play goes on while they are open."""

from PySide6.QtCore import QMargins, QSize, Qt
from PySide6.QtWidgets import QDialog, QWidget

from companion.ui.kit.controls import ElidedLabel, column
from companion.ui.kit.look.scale import px

_FRAME = QMargins(5, 35, 5, 5)


class Dialog(QDialog):
    """A heading over `body`. It deletes itself when closed."""

    outlives_campaign = False
    # A form closes when it is answered, and would take another one with it.
    holds_forms = True

    def __init__(self, parent: QWidget, title: str) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(title)
        heading = ElidedLabel(17, 600)
        heading.set_text(title)
        heading.setFixedHeight(px(24))
        self.body = column(heading, spacing=10, margin=16)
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

    def present(self) -> None:
        self.show()
        self.raise_()
        self.activateWindow()
