"""The window's docks: making them, laying them out and remembering where they were."""

from collections.abc import Callable
from itertools import pairwise

from PySide6.QtCore import QByteArray, Qt
from PySide6.QtWidgets import QDockWidget, QMainWindow, QTabBar

from companion.model.log.entry import Entry
from companion.model.log.roll_events import Fell
from companion.model.log.table_events import TurnCame
from companion.model.rules.party import SeatHero
from companion.text.language import _
from companion.ui.desk.desk import Desk
from companion.ui.kit.action import Action
from companion.ui.kit.dock import CardDock
from companion.ui.kit.look.scale import USUAL_TEXT, in_units, px, zoom
from companion.ui.panels.heroes.dock import HeroDock
from companion.ui.panels.log import LogDock
from companion.ui.panels.stash import StashDock
from companion.ui.panels.tray.dock import HEIGHT, LOWEST, WIDTH, TrayDock
from companion.ui.parts.hero.layout import NARROWEST

_BELOW, _RIGHT = Qt.DockWidgetArea.BottomDockWidgetArea, Qt.DockWidgetArea.RightDockWidgetArea
_ACROSS, _DOWN = Qt.Orientation.Horizontal, Qt.Orientation.Vertical
_Feature = QDockWidget.DockWidgetFeature
_FREE = _Feature.DockWidgetMovable | _Feature.DockWidgetFloatable | _Feature.DockWidgetClosable
_STASH_HEIGHT, _LOWEST_LOG, _AROUND_SIDE, _TABS = 109, 96, 52, 30
_TALL_WINDOW, _STASH_ROW = 880, 39


class Docks:
    def __init__(self, desk: Desk, window: QMainWindow, tidy_soon: Callable[[], None]) -> None:
        self._desk, self._window, self.tidy_soon = desk, window, tidy_soon
        self.tray, self.log, self.stash = TrayDock(desk), LogDock(desk), StashDock(desk)
        self.heroes: dict[str, HeroDock] = {}
        self.extras: dict[str, CardDock] = {}
        self.empty: CardDock | None = None
        self._was_dropped = False
        self.tray.resized.connect(tidy_soon)
        for dock in self._side():
            self._adopt(dock)
            self._window.addDockWidget(_RIGHT, dock)

    def _side(self) -> list[CardDock]:
        return [self.tray, self.log, self.stash]

    def all(self) -> list[CardDock]:
        return [*self.heroes.values(), *self._side(), *self.extras.values()]

    def in_the_row(self) -> list[HeroDock]:
        """The sheets along the bottom, from left to right. Of tabs, the one in front."""
        window, bottom = self._window, self._window.contentsRect().bottom()
        docked = [dock for dock in self.heroes.values() if window.dockWidgetArea(dock) == _BELOW]
        shown = [dock for dock in docked if not (dock.isFloating() or dock.isHidden()) and dock.x() >= 0]
        return sorted((dock for dock in shown if dock.geometry().bottom() >= bottom - 2), key=HeroDock.x)

    def _stash_height(self) -> int:
        more_rows = 2 if self._window.height() >= px(_TALL_WINDOW) else 0
        return px(_STASH_HEIGHT + more_rows * _STASH_ROW)

    def _adopt(self, dock: CardDock) -> None:
        dock.setFeatures(_Feature.NoDockWidgetFeatures if self._desk.settings.locked else _FREE)
        for signal in (dock.dockLocationChanged, dock.topLevelChanged, dock.toggleViewAction().toggled):
            signal.connect(self.tidy_soon)
        dock.topLevelChanged.connect(self._note_drop)
        if isinstance(dock, HeroDock):
            dock.put_back.connect(self._seat_heroes)

    def _discard(self, dock: CardDock) -> None:
        dock.blockSignals(True)
        dock.toggleViewAction().blockSignals(True)
        self._window.removeDockWidget(dock)
        # Until Qt deletes it, a saved layout would find it by name in place of its successor.
        dock.setObjectName("")
        dock.deleteLater()

    def discard(self) -> None:
        for dock in filter(None, (*self.all(), self.empty)):
            self._discard(dock)

    def show_extra(self, name: str, make: Callable[[], CardDock]) -> CardDock:
        """A dock made on demand. It shares the log's place, so that the sheets keep their room."""
        self.stash.widget().setMinimumHeight(0)
        if name not in self.extras:
            self.extras[name] = make()
            self._adopt(self.extras[name])
            self._place_extra(self.extras[name])
            self.extras[name].sync()
        self.extras[name].reveal()
        self._share_the_side()
        return self.extras[name]

    def _place_extra(self, dock: CardDock) -> None:
        """Where the column is too low for it and the tray together, they take turns."""
        stacked = px(LOWEST + _STASH_HEIGHT - _STASH_ROW) + dock.minimumSizeHint().height()
        partner = self.log if stacked + px(_AROUND_SIDE + _TABS) <= self._window.height() else self.tray
        if partner.isFloating():
            self._window.addDockWidget(_RIGHT, dock)
        else:
            self._window.tabifyDockWidget(partner, dock)

    def sync(self) -> None:
        seated = {hero.id: hero for hero in self._desk.campaign.playing}
        if list(seated) != list(self.heroes) or not (seated or self.empty):
            for gone in self.heroes.keys() - seated.keys():
                self._discard(self.heroes.pop(gone))
            for new in seated.keys() - self.heroes.keys():
                self.heroes[new] = HeroDock(self._desk, seated[new])
                self._adopt(self.heroes[new])
            self.heroes = {hero_id: self.heroes[hero_id] for hero_id in seated}
            self._seat_heroes()
        for dock in filter(None, (*self.all(), self.empty)):
            dock.sync()

    def _seat_heroes(self) -> None:
        """Side by side in seating order; those who don't fit share a place as tabs. Floating ones stay."""
        window = self._window
        placed = [
            dock
            for dock in self.heroes.values()
            if window.dockWidgetArea(dock) != Qt.DockWidgetArea.NoDockWidgetArea
        ]
        closed = [dock for dock in placed if dock.isHidden() and window.isVisible()]
        docked = [dock for dock in self.heroes.values() if not (dock in placed and dock.isFloating())]
        for dock in docked:
            window.removeDockWidget(dock)
        room = max(NARROWEST, in_units(window.width()) - WIDTH - 10)
        places = len(docked) if room >= len(docked) * (NARROWEST + 20) else max(1, room // (NARROWEST + 30))
        groups = [
            docked[len(docked) * place // places : len(docked) * (place + 1) // places]
            for place in range(places)
        ]
        for group in groups:
            window.addDockWidget(_BELOW, group[0], _ACROSS)
        for group in groups:
            for before, after in pairwise(group):
                window.tabifyDockWidget(before, after)
        for dock in docked:
            dock.setVisible(dock not in closed)
        for group in groups:
            group[0].raise_()
        if groups:
            window.resizeDocks([group[0] for group in groups], [px(room // places)] * places, _ACROSS)
        self._was_dropped = False
        self.tidy()
        self.tidy_soon()

    def tidy(self) -> None:
        """Fill the heroes' place if it is empty, and let a drag switch tabs."""
        window = self._window
        vacant = not any(
            window.dockWidgetArea(dock) == _BELOW and not dock.isFloating() and not dock.isHidden()
            for dock in self.all()
        )
        if vacant and self.empty is None:
            from companion.ui.panels.heroes.empty import EmptyParty

            self.empty = EmptyParty(self._desk)
            window.addDockWidget(_BELOW, self.empty)
            self.empty.sync()
        elif self.empty and not vacant:
            self._discard(self.empty)
            self.empty = None
        self._share_the_side()
        for tabs in window.findChildren(QTabBar, options=Qt.FindChildOption.FindDirectChildrenOnly):
            tabs.setAcceptDrops(True)
            tabs.setChangeCurrentOnDrag(True)

    def _trays_height(self) -> int:
        """It is as tall as the column allows, and gives way to a library beneath it."""
        extras = [dock for dock in self.extras.values() if not dock.isHidden()]
        beneath = max([px(_LOWEST_LOG), *(dock.minimumSizeHint().height() + px(_TABS) for dock in extras)])
        spare = self._window.height() - px(_AROUND_SIDE) - self._stash_height() - beneath
        return max(px(LOWEST), min(px(HEIGHT), spare))

    def _share_the_side(self) -> None:
        """The tray and the stash keep their heights, and the log takes the rest."""
        window, tray = self._window, self.tray
        has_an_extra = any(not dock.isHidden() for dock in self.extras.values())
        self.stash.widget().setMinimumHeight(
            0 if has_an_extra else self._stash_height() - self.stash.title.height()
        )
        is_above_the_log = window.dockWidgetArea(tray) == _RIGHT and not window.tabifiedDockWidgets(tray)
        height = self._trays_height() if is_above_the_log and not tray.isFloating() else None
        tray.limit_height(height)
        if height and tray.isVisible() and tray.height() < height and self.log.isVisible():
            heights = [height, self.log.height() - height + tray.height()]
            window.resizeDocks([tray, self.log], heights, _DOWN)

    def even_out(self) -> None:
        """Sheets in a row are equally wide."""
        row = self.in_the_row()
        widths = [dock.width() for dock in row]
        if row and max(widths) - min(widths) > 1:
            each, extra = divmod(sum(widths), len(row))
            self._window.resizeDocks(
                list(row), [each + (place < extra) for place in range(len(row))], _ACROSS
            )

    def _note_drop(self, floating: bool) -> None:
        self._was_dropped = not floating

    def follow_dropped_sheet(self) -> None:
        """Sheets in one row stand in seating order, so dragging one to another place reseats the hero."""
        was_dropped, self._was_dropped = self._was_dropped, False
        docks = sorted(self.heroes.values(), key=HeroDock.x)
        in_one_row = len({dock.y() for dock in docks}) == 1 and all(
            dock.is_in_sight and not dock.isFloating() for dock in docks
        )
        if was_dropped and in_one_row and docks != list(self.heroes.values()):
            moved = max(
                docks, key=lambda dock: abs(docks.index(dock) - list(self.heroes).index(dock.hero_id))
            )
            seats = [hero.id for hero in self._desk.campaign.heroes]
            self._desk.run(
                SeatHero(hero=moved.hero_id, seat=seats.index(list(self.heroes)[docks.index(moved)]))
            )

    def bring_forward(self, entry: Entry) -> None:
        """From behind another tab: the hero whose turn has come, or who has just fallen."""
        for event in entry.events:
            hero = event.hero if isinstance(event, TurnCame | Fell) else None
            dock = self.heroes.get(hero.id) if hero else None
            if dock and self._window.tabifiedDockWidgets(dock):
                dock.raise_()

    def size_side(self) -> None:
        # Qt shows a new dock only later, and sizes only those that show.
        for dock in self._side():
            dock.show()
        tray = self._trays_height()
        log = max(px(60), self._window.height() - tray - self._stash_height() - px(_AROUND_SIDE))
        self._window.resizeDocks(list(self._side()), [tray, log, self._stash_height()], _DOWN)
        self._window.resizeDocks(list(self._side()), [px(WIDTH)] * 3, _ACROSS)

    def reset(self) -> None:
        for dock in self.all():
            dock.setFloating(False)
            self._window.removeDockWidget(dock)
        for dock in self._side():
            self._window.addDockWidget(_RIGHT, dock, _DOWN)
        for dock in self.extras.values():
            self._place_extra(dock)
            dock.show()
        self.log.raise_()
        self._seat_heroes()
        self.size_side()
        self._was_dropped = False
        self.tidy_soon()

    def state(self) -> str:
        """Begins with the seating, since a layout for other heroes or another text size would not fit."""
        return f"{self._seating()}\n{bytes(self._window.saveState().toBase64().data()).decode()}"

    def _seating(self) -> str:
        return ascii(list(self.heroes)) + ("" if zoom() == 1 else f" at {px(USUAL_TEXT)}")

    def restore(self, state: str) -> None:
        seating, _newline, saved = state.partition("\n")
        if not (
            seating == self._seating() and self._window.restoreState(QByteArray.fromBase64(saved.encode()))
        ):
            self.size_side()
        for dock in self.all():
            if dock.isFloating():
                dock.fit_the_screen()
        self._was_dropped = False
        self.tidy()

    def tie_floating(self) -> None:
        """One restored before the window showed belongs to no window, and would lie behind this one."""
        for dock in self.all():
            if dock.isFloating() and dock.isVisible():
                dock.hide()
                dock.windowHandle().setTransientParent(self._window.windowHandle())
                dock.show()

    def toggle_lock(self) -> None:
        settings = self._desk.settings
        settings.locked = not settings.locked
        for dock in self.all():
            dock.setFeatures(_Feature.NoDockWidgetFeatures if settings.locked else _FREE)
        self._desk.save_settings_soon()

    def closed_panels(self) -> list[Action]:
        """The ways to bring each back. A hero's sheet comes back from the Players button."""
        closed = [dock for dock in self._side() if not dock.toggleViewAction().isChecked()]
        return [Action(_("Show: {panel}").format(panel=dock.windowTitle()), dock.reveal) for dock in closed]
