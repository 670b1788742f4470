"""A dock drawn as a card, with a title bar of its own."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from PySide6.QtCore import QMargins, QPoint, QRect, QSize, Signal
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent, QRegion
from PySide6.QtWidgets import QApplication, QDockWidget, QWidget

from companion.text.language import _
from companion.ui.kit.canvas import Canvas
from companion.ui.kit.controls import column
from companion.ui.kit.look import paint, shapes
from companion.ui.kit.look.scale import px
from companion.ui.kit.menu import Filler, Menu
from companion.ui.kit.plain import no_mnemonic, tooltip
from companion.ui.kit.spot import Spot

_RADIUS = 8


class TitleBar(Canvas):
    """Presses that hit no button reach the dock, which then drags or floats."""

    HEIGHT = 28

    def __init__(self, background: str | None = None) -> None:
        super().__init__(background)
        self.setAccessibleName(_("Title bar"))
        self.setFixedHeight(px(self.HEIGHT))

    def sizeHint(self) -> QSize:
        return QSize(px(60), px(self.HEIGHT))

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def button_rect(self, from_right: int) -> QRect:
        return QRect(self.bounds.width() - 27 - 23 * from_right, 4, 22, 22)

    def menu_spot(self, menu: Filler) -> Spot:
        return Spot("menu", self.button_rect(0), shapes.Glyph("ui/ellipsis"), menu=menu, name=_("Menu"))


class PanelTitle(TitleBar):
    """A caption, then `buttons` as (icon, tip, run), then the dock's menu."""

    def __init__(
        self, caption: str, menu: Filler, buttons: Sequence[tuple[str, str, Callable[[], object]]] = ()
    ) -> None:
        super().__init__()
        self.caption = caption
        self._menu = menu
        self._buttons = buttons

    def build(self) -> Iterator[Spot]:
        room = QRect(10, 4, self.button_rect(len(self._buttons)).x() - 12, 22)
        yield Spot("caption", room, shapes.Caption(self.caption, "text", 13, paint.BOLD))
        for index, (icon, tip, run) in enumerate(self._buttons, 1):
            yield Spot(icon, self.button_rect(index), shapes.Glyph(icon), run, tip=partial(tooltip, tip))
        yield self.menu_spot(self._menu)


class CardDock(QDockWidget):
    put_back = Signal()

    def __init__(self, name: str, title: str) -> None:
        super().__init__(no_mnemonic(title))
        self.setObjectName(name)
        self._outline: str | None = None

    def fill(self, title_bar: TitleBar, *parts: QWidget, margin: int = 8) -> None:
        self.setTitleBarWidget(title_bar)
        body = QWidget()
        layout = column(*parts, spacing=5)
        layout.setContentsMargins(px(margin), 0, px(margin), px(margin))
        body.setLayout(layout)
        self.setWidget(body)

    def set_outline(self, role: str | None) -> None:
        if role != self._outline:
            self._outline = role
            rim = self.rect()
            self.update(QRegion(rim) - QRegion(rim.adjusted(4, 4, -4, -4)))

    def add_dock_entries(self, menu: Menu) -> None:
        if self.features() & QDockWidget.DockWidgetFeature.DockWidgetFloatable:
            text = _("Put back in the window") if self.isFloating() else _("Float")
            menu.add(text, self._switch_floating)
            menu.add(_("Close the panel"), self.close, "ui/x")
        else:
            menu.add(_("The layout is locked"), None, "ui/lock")

    def _switch_floating(self) -> None:
        self.setFloating(not self.isFloating())
        if self.isFloating():
            # Left where it was, it would not look like a window of its own.
            self.move(self.pos() + QPoint(-60 if self.x() > self.screen().geometry().x() + 60 else 60, 40))
            self.fit_the_screen()
        else:
            self.put_back.emit()

    def fit_the_screen(self) -> None:
        """The whole of a floating dock comes into sight, on the screen that holds most of it."""
        screen = QApplication.screenAt(self.geometry().center()) or self.screen()
        room = screen.availableGeometry() - QMargins(4, 4, 4, 4)
        place = QRect(self.pos(), self.size().boundedTo(room.size()))
        place.moveLeft(max(room.left(), min(place.left(), room.right() + 1 - place.width())))
        place.moveTop(max(room.top(), min(place.top(), room.bottom() + 1 - place.height())))
        self.setGeometry(place)

    @property
    def is_in_sight(self) -> bool:
        """Neither closed nor behind another tab."""
        return not self.visibleRegion().isEmpty()

    def reveal(self) -> None:
        self.show()
        self.raise_()

    def light(self) -> None:
        """Show where the thing being dragged may land."""

    def sync(self) -> None:
        """Show the game as it is now. The window calls this after every change."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        # Keys stop at a floating dock, and typed faces must still reach the tray.
        parent = self.parentWidget()
        if self.isFloating() and parent:
            QApplication.sendEvent(parent, event)
        else:
            event.ignore()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            outline = self._outline or ("muted" if self.isFloating() else None)
            paint.box(painter, self.rect(), "card", outline, 0 if self.isFloating() else _RADIUS)
