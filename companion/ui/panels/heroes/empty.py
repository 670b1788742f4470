"""What stands where the sheets would, while nobody is playing."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDockWidget, QWidget

from companion.text.language import _
from companion.ui.desk.desk import Desk
from companion.ui.kit.controls import Button, Label, column, row
from companion.ui.kit.dock import CardDock
from companion.ui.kit.menu import show_menu


class EmptyParty(CardDock):
    def __init__(self, desk: Desk) -> None:
        super().__init__("no-heroes", "")
        self._desk = desk
        self.setFeatures(QDockWidget.DockWidgetFeature.NoDockWidgetFeatures)
        self.setTitleBarWidget(QWidget())
        heading = Label(_("No hero's sheet is here"), size=20, bold=True)
        hint = Label(_("A name is enough to make a hero. Stats and gear can wait."), "muted")
        for label in (heading, hint):
            label.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.add = Button(_("New hero"), desk.tools.edit_hero, "ui/user-plus", "primary")
        self.party: Button = Button(_("The party"), lambda: show_menu(self.party, desk.tools.fill_party_menu))
        fill = partial(desk.tools.fill_ready_heroes_menu, lambda ready: ready.joining())
        self.ready: Button = Button(_("A ready hero"), lambda: show_menu(self.ready, fill), "ui/library")
        body = QWidget()
        body.setLayout(
            column(None, heading, hint, row(None, self.add, self.ready, self.party, None), None, spacing=10)
        )
        self.setWidget(body)

    def sync(self) -> None:
        self.party.setVisible(bool(self._desk.campaign.heroes))
