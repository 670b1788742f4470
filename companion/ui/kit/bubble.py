"""A refusal or a notice, shown where it happened, with its ways out."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QPoint, QRect, Qt, QTimer
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent, QMouseEvent
from PySide6.QtWidgets import QFrame, QWidget

from companion.ui.kit.controls import Button, Label, column
from companion.ui.kit.look import paint
from companion.ui.kit.look.scale import in_units, px

_WIDTH = 300
_LINGER_MS, _SHIELD_MS = 9_000, 700


def read_out(widget: QWidget, text: str) -> None:
    """Have a screen reader say it now, wherever the keyboard is."""
    if QAccessible.isActive():
        QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(widget, text))


class WayOut(NamedTuple):
    text: str
    take: Callable[[], object]


class Place(NamedTuple):
    widget: QWidget
    rect: QRect

    @classmethod
    def of(cls, widget: QWidget) -> "Place":
        return cls(widget, widget.rect())


class Bubble(QFrame):
    def __init__(self, place: Place, text: str, ways: Sequence[WayOut] = (), look: str = "bad") -> None:
        host = place.widget.window()
        super().__init__(host)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setProperty("look", look)
        self.label = Label(text, wrap=True)
        widest = max(paint.width_of(line, 13) + 26 for line in (text, *(way.text for way in ways)))
        units = min(_WIDTH, in_units(host.width()) - 8, widest + (20 if ways else 0))
        width = px(units)
        self.buttons = [
            Button(paint.elide(way.text, units - 44, 13), partial(self._take, way)) for way in ways
        ]
        self.setLayout(column(self.label, *self.buttons, spacing=5, margin=9))
        self.setFixedWidth(width)
        self.resize(width, self.heightForWidth(width))
        anchor = QRect(place.widget.mapTo(host, place.rect.topLeft()), place.rect.size())
        below = anchor.bottom() + 5
        top = below if below + self.height() < host.height() else anchor.top() - self.height() - 5
        self.move(QPoint(max(4, min(anchor.left(), host.width() - width - 4)), max(4, top)))
        self.show()
        read_out(self, text)
        # One with a button waits for its answer, or for the next thing that is done.
        if not ways:
            QTimer.singleShot(_LINGER_MS, self, self.fade)

    def fade(self) -> None:
        """Time is up. A click that was already on its way must not fall on what lies beneath."""
        if self.underMouse():
            QTimer.singleShot(_LINGER_MS, self, self.fade)
            return
        if self.isVisible() and not self.testAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents):
            shield = QWidget(self.parentWidget())
            shield.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
            shield.setGeometry(self.geometry())
            shield.show()
            QTimer.singleShot(_SHIELD_MS, shield, shield.deleteLater)
        self.close()

    def _take(self, way: WayOut) -> None:
        self.close()
        way.take()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.close()
