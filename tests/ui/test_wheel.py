"""A touchpad sends many tiny wheel events, which scroll only as far as they add up to."""

import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QApplication, QScrollBar

from companion.model.rules.gear import AddItems
from companion.model.state.item import ItemSpec
from tests.ui.driver import PLAIN, settle


def turn(widget, angle, times):
    point = QPointF(5, 5)
    for _time in range(times):
        details = (Qt.MouseButton.NoButton, PLAIN, Qt.ScrollPhase.ScrollUpdate, False)
        QApplication.sendEvent(widget, QWheelEvent(point, point, QPoint(), QPoint(0, angle), *details))
    settle()


@pytest.mark.parametrize(
    ("turns", "rows"),
    [([(-4, 29)], 0), ([(-4, 60)], 2), ([(-120, 1)], 1), ([(-360, 1)], 3), ([(-100, 2), (120, 1)], 0)],
)
def test_a_canvas_scrolls_a_row_for_each_whole_notch(table, turns, rows):
    table.desk.run_or_refuse(AddItems(items=tuple(ItemSpec(name=f"Камень {n}") for n in range(60))))
    pile = table.docks.stash.pile
    for angle, times in turns:
        turn(pile, angle, times)
    assert pile.findChild(QScrollBar).value() == rows


def test_a_list_scrolls_no_further_for_many_small_turns_than_for_one_notch(table):
    table.press("Ctrl+L")
    view = table.docks.extras["library"].list
    turn(view.viewport(), -5, 24)
    assert 0 < view.verticalScrollBar().value() <= QApplication.wheelScrollLines()
