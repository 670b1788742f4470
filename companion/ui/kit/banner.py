"""News that must not be missed, in a strip under the top bar. It never stops play."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QSizePolicy, QWidget

from companion.text.language import _
from companion.ui.kit.bubble import WayOut, read_out
from companion.ui.kit.controls import Button, Label, column, row
from companion.ui.kit.look.scale import px

_LONGEST = 600


class Notice(QFrame):
    def __init__(self, text: str, buttons: Sequence[Button], look: str) -> None:
        super().__init__()
        self.setProperty("look", look)
        self.text, self.buttons = text, buttons
        label = Label(text if len(text) <= _LONGEST else text[:_LONGEST] + "…", wrap=True)
        label.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        label.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        label.setMinimumHeight(px(34))
        layout = row(label, *buttons, margin=3)
        layout.setStretch(0, 1)
        layout.insertSpacing(0, px(7))
        self.setLayout(layout)


class Banner(QWidget):
    """One notice for each topic; a newer one replaces it."""

    def __init__(self) -> None:
        super().__init__()
        self.notices: dict[str, Notice] = {}
        self._layout = column(spacing=3)
        self._layout.setContentsMargins(px(5), 0, px(5), px(5))
        self.setLayout(self._layout)
        self.hide()

    def announce(self, topic: str, text: str, ways: Sequence[WayOut] = (), look: str = "notice") -> None:
        if topic in self.notices and self.notices[topic].text == text:
            return
        self.withdraw(topic)
        buttons = [Button(way.text, way.take) for way in ways]
        buttons.append(Button("", partial(self.withdraw, topic), "ui/x", "flat", _("Close")))
        self.notices[topic] = Notice(text, buttons, look)
        self._layout.addWidget(self.notices[topic])
        self.show()
        read_out(self, text)

    def withdraw(self, topic: str) -> None:
        if notice := self.notices.pop(topic, None):
            notice.hide()
            notice.deleteLater()
            self.setVisible(bool(self.notices))

    def clear(self) -> None:
        for topic in list(self.notices):
            self.withdraw(topic)
