"""Seeded, aimless use of the window. An exception in any handler fails the test."""

import os
import random

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QFileDialog, QMenu

from companion.model.basics import dice
from companion.storage.document import read_campaign
from companion.ui.kit.dialog import Dialog
from companion.ui.parts.forms.form import Form
from tests.ui.driver import settle

SEEDS = int(os.environ.get("COMPANION_SEEDS", "3"))
STEPS = 250
TEXTS = ["", "", "3", "12", "+4", "20 1 1", "14 5", "999", "2к6", "меч", "гоблин x2", "вождь 3", "зелье", "?"]
TEXTS += ["все лов или к6", "яд к4 2 раунда", "лечит к4", "4+3", "стрелы x5"]
KEYS = ["Space", "Space", "Ctrl+Z", "Ctrl+Y", "Esc", "Ctrl+E", "Ctrl+H", "Tab", "Down", "Right", "F2", "Del"]


def panels(table):
    docks = table.docks
    sheets = [canvas for dock in docks.heroes.values() for canvas in (dock.sheet, dock.title)]
    found = [*sheets, *[table.window.strip, docks.tray.tray] * 3, docks.tray.title, docks.stash.pile]
    return [canvas for canvas in found if canvas.isVisible()]


def any_place(table, rng, wanted=lambda spot: True):
    places = [(canvas, key) for canvas in panels(table) for key, spot in canvas.spots.items() if wanted(spot)]
    return rng.choice(places) if places else None


def entries(menu):
    for action in menu.actions():
        if isinstance(action.menu(), QMenu):
            yield from entries(action.menu())
        elif action.isEnabled() and action.text():
            yield action


def answer_what_opened(table, rng):
    if isinstance(menu := QApplication.activePopupWidget(), QMenu):
        choices = list(entries(menu))
        menu.hide()
        if choices:
            rng.choice(choices).trigger()
        menu.close()
    settle()
    for dialog in filter(Dialog.isVisible, table.window.findChildren(Dialog)):
        if isinstance(dialog, Form):
            dialog.confirm.click()
        dialog.close()
    if table.bubble and table.bubble.buttons and rng.random() < 0.7:
        rng.choice(table.bubble.buttons).click()
    table.activate(table.window)


def one_input(table, rng):
    kind = rng.choice(
        ["click"] * 4 + ["double_click", "right_click", "drag", "drag", "enter", "enter", "press", "press"]
    )
    if kind == "enter" and QApplication.focusWidget():
        table.enter(rng.choice(TEXTS))
    elif kind in ("enter", "press"):
        table.press(rng.choice(KEYS))
    elif kind == "drag":
        if source := any_place(table, rng, lambda spot: spot.drag):
            table.drag(source, any_place(table, rng))
    elif place := any_place(
        table, rng, lambda spot: spot.is_active and (spot.looks[0] or rng.random() < 0.1)
    ):
        getattr(table, kind)(place)


@pytest.mark.parametrize("seed", range(SEEDS))
def test_random_use_raises_nothing_saves_all_and_can_be_undone(open_table, monkeypatch, seed):
    monkeypatch.setattr(QFileDialog, "exec", lambda _dialog: 0)
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_asked: ("", ""))
    monkeypatch.setattr(dice._RANDOM, "randint", random.Random(seed).randint)
    rng = random.Random(seed)
    table = open_table(
        demo=True, language=rng.choice(["ru", "en"]), size=rng.choice([(1366, 688), (1000, 560)])
    )
    # Its menu could quit, or open another campaign.
    table.window.top_bar.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    start = table.campaign
    for _step in range(STEPS):
        one_input(table, rng)
        answer_what_opened(table, rng)
        if (place := any_place(table, rng, lambda spot: spot.tip)) is not None:
            assert place[0].spots[place[1]].tip()
    assert len(table.desk.session.entries) > 20
    table.desk.session.flush()
    assert read_campaign(table.desk.session.path) == table.campaign
    while table.desk.session.game.last_step:
        table.desk.undo()
    assert table.campaign == start
