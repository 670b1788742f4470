"""Uses the window as a GM would, with the mouse and keys, and counts the inputs."""

import time
from collections import Counter
from unittest.mock import patch

from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import (
    QContextMenuEvent,
    QDrag,
    QDragEnterEvent,
    QDragLeaveEvent,
    QDragMoveEvent,
    QDropEvent,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
)
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QListView, QMenu

from companion.model.questions.redactor import open_entry
from companion.model.rules.table import SetOption
from companion.text.log import entry_lines
from companion.ui.desk.settings import Settings
from companion.ui.kit.bubble import Bubble
from companion.ui.kit.look.appearance import apply_appearance
from companion.ui.kit.look.scale import rect_in_pixels
from companion.ui.kit.prose import LinkLook
from companion.ui.parts.health_popover import HealthPopover
from companion.ui.shell.window import Window

LEFT, PLAIN, COPY = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier, Qt.DropAction.CopyAction


def settle():
    for _round in range(3):
        QApplication.processEvents()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def wait_until(is_so, seconds=60):
    """For work that the window does in slices, which need its event loop to turn without a pause."""
    end = time.monotonic() + seconds
    while not is_so():
        assert time.monotonic() < end, "it never came"
        QApplication.processEvents()
    settle()


def rect_in_list(view, key):
    """The key is `row:2`, or `ui/plus:2` for that row's button."""
    part, _colon, number = key.partition(":")
    row = view.visualRect(view.model().index(int(number), 0))
    assert view.viewport().rect().contains(row.center()), "it is out of sight"
    if part == "row":
        return row
    (rect,) = (rect for button, rect in view.buttons_at(int(number)) if button.icon == part)
    return rect_in_pixels(rect).translated(row.topLeft())


def counted(items):
    """How many there are of each name, however they are stacked."""
    return Counter(item.name for item in items for _one in range(item.uses))


class Table:
    """A place is a pair: a canvas and the key of one of its spots."""

    def __init__(self, language="ru", theme="dark", size=(1366, 688), path=None, demo=False):
        settings = Settings.load()
        apply_appearance(language, theme, settings.text_size)
        self.window = Window(settings)
        self.window.language, self.window.theme = language, theme
        self.desk = self.window.desk
        self.inputs = 0
        self.window.resize(*size)
        self.window.campaigns.open_at_start(path, demo)
        self.window.show()
        self.window.finish_starting()
        self.activate(self.window)

    def activate(self, window):
        window.activateWindow()
        assert QTest.qWaitForWindowActive(window)
        settle()

    def close(self):
        assert self.window.close()
        self.window.deleteLater()
        settle()

    # Finding things

    @property
    def campaign(self):
        return self.desk.campaign

    @property
    def docks(self):
        return self.window.docks

    def hero(self, name):
        return next(hero for hero in self.campaign.heroes if name in (hero.name, hero.id))

    def target(self, name):
        return next(target for target in self.campaign.scene.targets if name in (target.name, target.id))

    def sheet(self, hero, key):
        return self.docks.heroes[self.hero(hero).id].sheet, key

    def title(self, hero, key):
        return self.docks.heroes[self.hero(hero).id].title, key

    def card(self, name, part="target"):
        return self.window.strip, f"{part}:{self.target(name).id}"

    def tray(self, key):
        return self.docks.tray.tray, key

    def bar(self, key):
        return self.window.top_bar, key

    def item(self, name, hero=None):
        """Where the first item of this name lies: with that hero, or else in the stash."""
        pile = self.hero(hero).items() if hero else self.campaign.stash
        place = self.campaign.locate(next(item.id for item in pile if item.name == name))
        if hero is None:
            return self.docks.stash.pile, f"item:{place.item.id}"
        return self.sheet(hero, f"{place.area}:{place.item.id if place.area == 'absorbed' else place.slot}")

    def room(self, secrets=False):
        self.window.open_drawer("room", secrets)
        settle()
        return self.window.centre.drawer.room

    @property
    def foes_page(self):
        """It must be in sight."""
        assert self.window.drawer_page == "foes"
        return self.window.centre.drawer.foes

    def foes(self, key):
        return self.foes_page, key

    @staticmethod
    def links(canvas):
        """The places of those in sight, by their texts."""
        spots = canvas.spots.values()
        return {spot.looks.text: (canvas, spot.key) for spot in spots if isinstance(spot.looks, LinkLook)}

    @property
    def popover(self):
        return next((one for one in self.window.findChildren(HealthPopover) if one.isVisible()), None)

    def dialog(self, kind):
        (found,) = [dialog for dialog in self.window.findChildren(kind) if dialog.isVisible()]
        self.activate(found)
        return found

    @property
    def bubble(self):
        return next((bubble for bubble in self.window.findChildren(Bubble) if bubble.isVisible()), None)

    @property
    def said(self):
        return self.bubble.label.text() if self.bubble else ""

    @property
    def last_lines(self):
        return [line.text for line in entry_lines(open_entry(self.desk.session.entries[-1]))]

    @staticmethod
    def surface(place):
        return place[0].viewport() if isinstance(place[0], QListView) else place[0]

    @staticmethod
    def point(place):
        canvas, key = place
        if not key:
            rect = canvas.rect()
        elif isinstance(canvas, QListView):
            rect = rect_in_list(canvas, key)
        else:
            rect = rect_in_pixels(canvas.spots[key].rect)
        # Off the centre, where a card's number lies.
        return QPoint(rect.x() + rect.width() // 3, rect.center().y())

    # Inputs

    def _done(self):
        self.inputs += 1
        settle()

    def click(self, place):
        if isinstance(place, QAbstractButton):
            assert place.isVisible() and place.isEnabled()
            QTest.mouseClick(place, LEFT, pos=QPoint(8, place.height() // 2))
        else:
            QTest.mouseClick(self.surface(place), LEFT, pos=self.point(place))
        self._done()

    def hover(self, place):
        point, no_button = QPointF(self.point(place)), Qt.MouseButton.NoButton
        move = QMouseEvent(QEvent.Type.MouseMove, point, point, no_button, no_button, PLAIN)
        QApplication.sendEvent(self.surface(place), move)

    def double_click(self, place):
        point = self.point(place)
        QTest.mouseClick(self.surface(place), LEFT, pos=point)
        QTest.mouseDClick(self.surface(place), LEFT, pos=point)
        self._done()

    def right_click(self, place):
        point = self.point(place)
        event = QContextMenuEvent(QContextMenuEvent.Reason.Mouse, point, place[0].mapToGlobal(point))
        QApplication.sendEvent(self.surface(place), event)
        self._done()

    def choose(self, *path):
        """Click through the open menu by the beginnings of its entries."""
        top = menu = QApplication.activePopupWidget()
        assert isinstance(menu, QMenu)
        for text in path:
            entries = {action.text(): action for action in menu.actions()}
            action = next((entries[entry] for entry in entries if entry.startswith(text)), None)
            assert action and action.isEnabled(), f"{text!r} is not among {list(entries)}"
            menu = action.menu()
            self.inputs += 1
        top.hide()
        action.trigger()
        top.close()
        settle()

    def write(self, text):
        """Type into whatever has the keyboard. QTest's own typing knows no Cyrillic."""
        for letter in text:
            for kind in (QEvent.Type.KeyPress, QEvent.Type.KeyRelease):
                assert QApplication.focusWidget(), "nothing has the keyboard"
                QApplication.sendEvent(QApplication.focusWidget(), QKeyEvent(kind, 0, PLAIN, letter))

    def enter(self, text=""):
        self.write(text)
        self.press("Return")

    def press(self, keys):
        QTest.keySequence(QApplication.focusWidget() or self.window, QKeySequence(keys))
        self._done()

    def drag(self, source, goal, meanwhile=None, cancel=False):
        """The offscreen platform starts no drag, so its loop is played here, with the same events."""
        canvas, point = self.surface(goal), self.point(goal)
        started = []

        def loop(drag, *_actions):
            started.append(drag.mimeData())
            details = (COPY, started[0], LEFT, PLAIN)
            QApplication.sendEvent(canvas, QDragEnterEvent(point, *details))
            move = QDragMoveEvent(point, *details)
            QApplication.sendEvent(canvas, move)
            if meanwhile:
                meanwhile()
            dropped = move.isAccepted() and not cancel
            QApplication.sendEvent(
                canvas, QDropEvent(QPointF(point), *details) if dropped else QDragLeaveEvent()
            )

        start = self.point(source)
        away = QPointF(start + QPoint(QApplication.startDragDistance() + 2, 0))
        with patch.object(QDrag, "exec", loop):
            QTest.mousePress(self.surface(source), LEFT, pos=start)
            move = QMouseEvent(QEvent.Type.MouseMove, away, away, Qt.MouseButton.NoButton, LEFT, PLAIN)
            QApplication.sendEvent(self.surface(source), move)
        QTest.mouseRelease(self.window, LEFT, pos=QPoint(1, 1))
        assert started, "no drag began"
        self._done()

    def take_turns_in_order(self):
        assert self.desk.run(SetOption(option="free_order", value=False))

    def use_real_dice(self, *sides):
        for side in sides:
            self.click((self.docks.tray.title, side))
