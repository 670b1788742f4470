"""The main window. It holds the desk, and keeps every panel in step with it."""

from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QByteArray, QEvent, QMimeData, QPoint, QRect, Qt, QTimer
from PySide6.QtGui import (
    QAccessible,
    QCloseEvent,
    QCursor,
    QDragEnterEvent,
    QDropEvent,
    QKeyEvent,
    QKeySequence,
    QShortcut,
    QShowEvent,
)
from PySide6.QtWidgets import QApplication, QMainWindow, QTabWidget, QWidget

from companion.model.log.entry import Entry
from companion.model.questions.redactor import open_entry
from companion.model.rules.pictures import SetPicture
from companion.model.state.campaign import Campaign
from companion.reading.numbers import face_line
from companion.session.session import Session
from companion.text.language import _
from companion.text.log import entry_lines
from companion.text.words import product_name
from companion.ui.desk.desk import Desk
from companion.ui.desk.dragging import DeskCanvas
from companion.ui.desk.settings import Settings
from companion.ui.desk.shell import DrawerPage
from companion.ui.kit.access import serve_screen_readers
from companion.ui.kit.action import Group, bind_keys, each_action, fill_menu
from companion.ui.kit.banner import Banner
from companion.ui.kit.bubble import Place, WayOut, read_out
from companion.ui.kit.canvas import Canvas
from companion.ui.kit.controls import column
from companion.ui.kit.dialog import Dialog, dialogs_of, settle_all
from companion.ui.kit.look.appearance import apply_appearance
from companion.ui.kit.look.icons import program_icon
from companion.ui.kit.look.pictures import PictureSource, pastes_picture, picture_in
from companion.ui.kit.look.scale import px
from companion.ui.kit.menu import Menu
from companion.ui.panels.scene.strip import SceneStrip
from companion.ui.shell.campaigns import CampaignFiles
from companion.ui.shell.docks import Docks
from companion.ui.shell.drawer_place import DrawerPlace
from companion.ui.shell.keyboard import FacesKeyboard, give_keyboard
from companion.ui.shell.top_bar import TopBar

_Option = QMainWindow.DockOption
_SETTINGS_DELAY_MS = 1_500
_BESIDE_TRAY = 16


class Window(QMainWindow):
    """Nothing shows until `take` is called, and `finish_starting` must follow.

    Without `remembers`, settings are never written.
    """

    docks: Docks
    centre: DrawerPlace
    strip: SceneStrip

    def __init__(self, settings: Settings, remembers: bool = True) -> None:
        super().__init__()
        serve_screen_readers()
        self._remembers = remembers
        self._shortcuts: list[QShortcut] = []
        self.has_started = False
        self.is_welcoming = True
        # The command line may set these for one run, apart from the settings.
        self.language, self.theme = settings.language, settings.theme
        self.desk = Desk(self, self, settings)
        self.tools = self.desk.tools
        self.banner = Banner()
        self.campaigns = CampaignFiles(self.desk, self.tools, self)
        self.top_bar = TopBar(self)
        top = QWidget()
        top.setLayout(column(self.top_bar, self.banner, spacing=0))
        self.setMenuWidget(top)
        self.setContentsMargins(4, 0, 4, 4)
        self.setDockOptions(_Option.AllowNestedDocks | _Option.AllowTabbedDocks)
        self.setTabPosition(Qt.DockWidgetArea.AllDockWidgetAreas, QTabWidget.TabPosition.North)
        for corner in (Qt.Corner.TopRightCorner, Qt.Corner.BottomRightCorner):
            self.setCorner(corner, Qt.DockWidgetArea.RightDockWidgetArea)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        self.setAcceptDrops(True)
        self._tidy_timer = QTimer(self, singleShot=True, interval=0)
        self._tidy_timer.timeout.connect(self._tidy_docks)
        self._settings_timer = QTimer(self, singleShot=True, interval=_SETTINGS_DELAY_MS)
        self._settings_timer.timeout.connect(self.save_settings)
        self.desk.settings_changed.connect(self._settings_timer.start)
        self.desk.changed.connect(self._show_entry)
        self.desk.aimed.connect(self.sync)
        self.desk.typing_changed.connect(self.show_saving)
        self.desk.drag_changed.connect(self._light)

    def finish_starting(self) -> None:
        """What need not hold up the first frame: the icon, the lock, the drawer and the shortcuts."""
        from companion.ui.kit.worker import take_turns_quickly

        take_turns_quickly()
        QApplication.setWindowIcon(program_icon())
        self.campaigns.take_lock()
        self.has_started = True
        self._finish_building()

    # What is shown

    def take(self, session: Session | None, keep_notices: bool = False) -> None:
        """Show this campaign, or with None the welcome. The former one must be closed already."""
        self._keep_layout()
        for dialog in dialogs_of(self):
            if not dialog.outlives_campaign:
                dialog.dismiss()
        if not keep_notices:
            self.banner.clear()
        self._clear()
        self.desk.take(session or Session(Campaign()))
        self.is_welcoming = session is None
        self._build()
        if session:
            self.tools.bring_phones_along()

    def switch(
        self, language: str | None = None, theme: str | None = None, text_size: int | None = None
    ) -> None:
        """None keeps the present one, and an empty text follows the system."""
        settings = self.desk.settings
        if language is not None:
            settings.language = self.language = language
        if theme is not None:
            settings.theme = self.theme = theme
        settings.text_size = text_size or settings.text_size
        self.desk.save_settings_soon()
        self._keep_layout()
        self._clear()
        apply_appearance(self.language, self.theme, settings.text_size)
        self._build()
        self.redraw()

    def redraw(self) -> None:
        for canvas in self.findChildren(Canvas):
            canvas.refresh()
            canvas.update()
        self.update()

    def follow_system(self) -> None:
        if not self.theme:
            self.switch()

    def _clear(self) -> None:
        self.desk.keep_typed()
        self.desk.hush()
        if not self.is_welcoming:
            self.docks.discard()
            self.centre.discard()
        for shortcut in self._shortcuts:
            shortcut.setEnabled(False)
            shortcut.deleteLater()
        self._shortcuts = []

    def _build(self) -> None:
        desk = self.desk
        if self.is_welcoming:
            self.setCentralWidget(self.tools.welcome(self.campaigns, self.switch))
        else:
            self.docks = Docks(desk, self, self.note_layout_change)
            self.centre = DrawerPlace(desk, self, self.docks)
            self.strip = self.centre.strip
            self._keyboard = FacesKeyboard(desk, self.docks.tray, self.centre)
            self.setCentralWidget(self.centre)
            self.centre.show()
        self.top_bar.start_anew()
        self.sync()
        if not self.is_welcoming:
            self.docks.restore(desk.settings.layouts.get(desk.campaign.id, ""))
            self.docks.tray.field.setFocus()
        if self.has_started:
            self._finish_building()
        desk.opened.emit()

    def _finish_building(self) -> None:
        if not self.is_welcoming:
            self.centre.open_as_play_stands()
            self.top_bar.sync()
            self._keyboard.pass_on()
        bound = (action.keys for _group, action in each_action(self.action_groups()) if action.keys)
        self._shortcuts = [bind_keys(self, keys, partial(self._press, keys)) for keys in bound]

    def action_groups(self) -> list[Group]:
        from companion.ui.shell.action_table import action_groups

        return action_groups(self)

    def fill_main_menu(self, menu: Menu) -> None:
        fill_menu(self.action_groups(), menu)

    def fill_players_menu(self, menu: Menu) -> None:
        from companion.ui.shell.action_table import fill_players_menu

        fill_players_menu(self.desk, menu)

    def _press(self, keys: str) -> None:
        self.desk.place = None
        for _group, action in each_action(self.action_groups()):
            if action.keys == keys and action.enabled:
                action.run()
                return

    def _show_entry(self, entry: Entry) -> None:
        from companion.ui.shell.reminders import remind

        self.docks.log.add(self.desk.session.latest)
        if QAccessible.isActive():
            read_out(self, ". ".join(line.text for line in entry_lines(open_entry(entry))))
        has_turned = self.centre.follow(entry)
        self.sync()
        if has_turned:
            self._keyboard.pass_on()
        self.docks.bring_forward(entry)
        remind(self.desk, entry, self.docks.tray.is_in_sight or self.docks.log.is_in_sight)

    def sync(self) -> None:
        # Qt takes `[*]` in a title for its own placeholder, and a doubled one for the text itself.
        name = self.desk.campaign.name.replace("[*]", "[*][*]")
        self.setWindowTitle(" — ".join(filter(None, (name, product_name()))))
        self.top_bar.sync()
        if not self.is_welcoming:
            self.centre.sync()
            self.docks.sync()
            self._keyboard.follow_the_rolls()

    def settle_dialogs(self, quitting: bool = False) -> bool:
        """Those that would be closed keep what they hold. False if one of them needs the user."""
        return settle_all(dialog for dialog in dialogs_of(self) if quitting or not dialog.outlives_campaign)

    def unkept_texts(self) -> list[str]:
        shown = [dialog for dialog in self.findChildren(Dialog) if dialog.isVisible()]
        texts = [text for dialog in shown for text in dialog.unkept_texts()]
        faces = face_line(self.desk.foes.faces).strip()
        return [*texts, ": ".join((_("The foes' faces"), faces))] if faces else texts

    def show_saving(self) -> None:
        self.top_bar.show_saving()

    def _light(self) -> None:
        for dock in self.docks.all():
            dock.light()
        self.centre.follow_the_drag()
        self.top_bar.sync()

    def open_library(self) -> None:
        self.docks.show_extra("library", self.tools.library_dock).setFocus()

    def toggle_library(self) -> None:
        dock = self.docks.extras.get("library")
        if dock and dock.is_in_sight:
            dock.hide()
        else:
            self.open_library()

    def closed_sheets(self) -> list[str]:
        return [hero for hero, dock in self.docks.heroes.items() if not dock.toggleViewAction().isChecked()]

    def show_sheet(self, hero_id: str) -> None:
        self.docks.heroes[hero_id].reveal()
        self.docks.heroes[hero_id].sheet.focus_by_keyboard()

    @property
    def drawer_page(self) -> DrawerPage | None:
        return self.centre.page

    def open_drawer(self, page: DrawerPage = "room", secrets: bool = False) -> None:
        drawer = self.centre.open(page)
        if secrets and drawer.room:
            drawer.room.unfold()
        self.sync()
        self.ask_for_faces()

    def close_drawer(self) -> None:
        self.centre.put_away()
        self.sync()
        self.ask_for_faces()

    def toggle_drawer(self, page: DrawerPage) -> None:
        if self.drawer_page == page:
            self.close_drawer()
        else:
            self.open_drawer(page)

    # Where dialogs, messages and the keyboard go

    def dialog_parent(self) -> QWidget:
        return self

    def free_room(self) -> QRect:
        return self.geometry().adjusted(0, 0, -self.docks.tray.width() - px(_BESIDE_TRAY), 0)

    def warn(self, topic: str, text: str, ways: Sequence[WayOut] = (), look: str = "bad") -> None:
        self.banner.announce(topic, text, ways, look)

    def create_campaign(self, campaign: Campaign, pictures: Mapping[str, bytes]) -> None:
        self.campaigns.create(campaign, pictures)

    def withdraw(self, topic: str) -> None:
        self.banner.withdraw(topic)

    def message_place(self) -> Place:
        return Place(self.top_bar, QRect(self.width() // 2 - px(150), 0, 1, self.top_bar.height()))

    def ask_for_faces(self) -> None:
        self._keyboard.ask_for_faces()

    def type_item(self) -> None:
        self.docks.stash.reveal()
        give_keyboard(self.docks.stash.field)

    def ask_for_foes(self) -> None:
        self.activateWindow()
        self.strip.ask_for_foes()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """What is typed with no field in focus goes to the tray, or to the foes' turn."""
        if pastes_picture(event):
            self._take_picture(QCursor.pos(), picture_in(QApplication.clipboard().mimeData()))
        elif event.matches(QKeySequence.StandardKey.Paste):
            self.desk.note_place(None)
            self.tools.paste_notes()
        elif not self.is_welcoming:
            self._keyboard.take_stray_key(event)

    def take_pasted_rooms(self, data: QMimeData) -> bool:
        self.desk.note_place(None)
        return self.tools.take_text(data, only_rooms=True)

    # The window itself

    def restore_geometry(self) -> None:
        """Call it before `take`, since the docks are laid out for the window's size."""
        if not self.restoreGeometry(QByteArray.fromBase64(self.desk.settings.geometry.encode())):
            room = self.screen().availableGeometry()
            self.resize(min(room.width(), px(1500)), min(room.height() - 30, px(860)))
            if room.width() <= px(1500):
                self.setWindowState(Qt.WindowState.WindowMaximized)

    def toggle_full_screen(self) -> None:
        self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)

    def note_layout_change(self) -> None:
        self._tidy_timer.start()

    def _tidy_docks(self) -> None:
        if not self.is_welcoming and self.isVisible():
            self.docks.follow_dropped_sheet()
            self.docks.tidy()
            self.docks.even_out()
            self.centre.arrange()
            self.desk.save_settings_soon()

    def _keep_layout(self) -> None:
        if not self.is_welcoming and self.isVisible():
            self.desk.settings.keep_layout(self.desk.campaign.id, self.docks.state())

    def save_settings(self) -> None:
        if self._remembers and self.isVisible():
            self._keep_layout()
            self.desk.settings.geometry = bytes(self.saveGeometry().toBase64().data()).decode()
            self.desk.settings.save()

    def showEvent(self, event: QShowEvent) -> None:
        if not (event.spontaneous() or self.is_welcoming):
            QTimer.singleShot(0, self, self.docks.tie_floating)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.ActivationChange and self.isActiveWindow():
            self.campaigns.look_for_outside_change()
        super().changeEvent(event)

    def closeEvent(self, event: QCloseEvent) -> None:
        if not (self.settle_dialogs(quitting=True) and self.campaigns.leave(then=self.close)):
            event.ignore()
            return
        self.save_settings()
        if screen := self.tools.table_screen:
            screen.close()
        for dialog in dialogs_of(self):
            dialog.dismiss()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        is_text_from_outside = event.mimeData().hasText() and event.source() is None
        if event.mimeData().hasImage() or event.mimeData().hasUrls() or is_text_from_outside:
            # Taken as a move, the file would be deleted by the program that it came from.
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        self.desk.note_place(None)
        files = [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
        if (picture := picture_in(event.mimeData())) is not None:
            QTimer.singleShot(
                0, self, partial(self._take_picture, self.mapToGlobal(event.position().toPoint()), picture)
            )
        elif files:
            QTimer.singleShot(0, self, partial(self.campaigns.open_any, files[0]))
        elif event.mimeData().hasText():
            # The dropped data is deleted once this returns.
            text = QMimeData()
            text.setText(event.mimeData().text())
            text.setHtml(event.mimeData().html())
            QTimer.singleShot(0, self, partial(self.tools.take_text, text))
        else:
            return
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()

    def _take_picture(self, at: QPoint, source: PictureSource | None) -> None:
        """For the hero or the foe at that point of the screen, or else for the scene."""
        canvas, bearer = self.childAt(self.mapFromGlobal(at)), None
        self.desk.note_place(None)
        if isinstance(canvas, DeskCanvas):
            spot = canvas.spot_at(canvas.mapFromGlobal(at))
            bearer = canvas.pictured(spot.key if spot else "")
        if self.tools.set_picture(SetPicture(target=bearer), source) and bearer is None:
            self.open_drawer()
