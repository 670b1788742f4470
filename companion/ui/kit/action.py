"""An action of the window, and how a table of them becomes menus and shortcuts."""

import sys
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QWidget

from companion.ui.kit.menu import Menu

# What each Latin letter's key types on a Russian layout.
_RUSSIAN_KEYS = dict(zip("QWERTYUIOPASDFGHJKLZXCVBNM", "ЙЦУКЕНГШЩЗФЫВАПРОЛДЯЧСМИТЬ", strict=True))

# Qt's Ctrl is Cmd on macOS, where Cmd+H hides the program. Its Meta is the Control key there.
_MAC_KEYS = {"Ctrl+H": "Meta+H"}


def _on_this_system(keys: str) -> list[str]:
    return [_MAC_KEYS.get(one, one) if sys.platform == "darwin" else one for one in keys.split()]


def is_delete_key(key: int) -> bool:
    """The key that a Mac calls delete sends Backspace."""
    return key == Qt.Key.Key_Delete or (sys.platform == "darwin" and key == Qt.Key.Key_Backspace)


class Action(NamedTuple):
    """`keys` holds shortcuts with spaces between. An action that can't be run now has `enabled` off.

    One that is not `in_menu` has a button of its own or is seldom needed, and is found by the palette.
    """

    text: str
    run: Callable[[], object]
    icon: str | None = None
    keys: str = ""
    enabled: bool = True
    checked: bool | None = None
    in_menu: bool = True
    # Other words that the palette finds it by.
    also: str = ""

    @property
    def shown_keys(self) -> str:
        first = next(iter(_on_this_system(self.keys)), "")
        return QKeySequence(first).toString(QKeySequence.SequenceFormat.NativeText)


class Group(NamedTuple):
    """A submenu. None is a separator."""

    title: str
    actions: Sequence[Action | None]
    icon: str | None = None


def only_in_the_palette(*actions: Action) -> list[Action | None]:
    return [action._replace(in_menu=False) for action in actions]


def each_action(groups: Sequence[Group]) -> Iterator[tuple[Group, Action]]:
    return ((group, action) for group in groups for action in group.actions if action)


def fill_menu(groups: Sequence[Group], menu: Menu) -> None:
    """A group without a title stands in the menu itself."""
    for group in groups:
        if not any(action and action.in_menu for action in group.actions):
            continue
        if not group.title:
            menu.addSeparator()
        branch = menu.branch(group.title, group.icon) if group.title else menu
        for action in group.actions:
            if action is None:
                branch.addSeparator()
            elif action.in_menu:
                run = action.run if action.enabled else None
                branch.add(action.text, run, action.icon, checked=action.checked, keys=action.shown_keys)


def bind_keys(window: QWidget, keys: str, run: Callable[[], object]) -> QShortcut:
    """Both alphabets, since with only a Russian layout X11 reports no Latin letter."""
    sequences = _on_this_system(keys)
    for sequence in _on_this_system(keys):
        modifiers, plus, key = sequence.rpartition("+")
        if key in _RUSSIAN_KEYS:
            sequences.append(modifiers + plus + _RUSSIAN_KEYS[key])
    shortcut = QShortcut(window)
    shortcut.setKeys([QKeySequence(sequence) for sequence in sequences])
    # With both layouts installed a key matches twice, which Qt calls ambiguous.
    for signal in (shortcut.activated, shortcut.activatedAmbiguously):
        signal.connect(partial(run))
    return shortcut
