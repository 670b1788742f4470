"""Menus built in a line each, safe for users' text."""

from collections.abc import Callable

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QWidget

from companion.ui.kit.look import icons
from companion.ui.kit.plain import menu_text


class Menu(QMenu):
    def add(
        self,
        text: str,
        run: Callable[[], object] | None,
        icon: str | None = None,
        role: str = "muted",
        checked: bool | None = None,
        keys: str = "",
    ) -> QAction:
        """Without `run`, the entry is disabled."""
        action = self.addAction(menu_text(text) + (f"\t{keys}" if keys else ""))
        action.setEnabled(run is not None)
        if run:
            action.triggered.connect(lambda: run())
        if icon:
            action.setIcon(icons.icon(icon, role))
        if checked is not None:
            action.setCheckable(True)
            action.setChecked(checked)
        return action

    def branch(self, text: str, icon: str | None = None) -> "Menu":
        branch = Menu(menu_text(text), self)
        if icon:
            branch.setIcon(icons.icon(icon))
        self.addMenu(branch)
        return branch


Filler = Callable[[Menu], object]


def show_menu(owner: QWidget, fill: Filler, at: QPoint | None = None) -> Menu:
    """Pop up at a global point, or under `owner`, without blocking."""
    menu = Menu(owner)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    fill(menu)
    for action in menu.actions():
        branch = action.menu()
        if isinstance(branch, QMenu) and branch.isEmpty():
            menu.removeAction(action)
    menu.popup(at or owner.mapToGlobal(owner.rect().bottomLeft()))
    return menu
