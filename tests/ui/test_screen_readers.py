"""The window as a screen reader finds it, through Qt's accessibility interfaces."""

import pytest
from PySide6.QtGui import QAccessible, QAccessibleActionInterface

from companion.model.rules.conditions import AddCondition
from companion.model.rules.health import Damage
from companion.model.rules.timers import AddTimer
from companion.ui.kit.canvas import Canvas
from tests.ui.driver import settle

NAME, Role = QAccessible.Text.Name, QAccessible.Role
# Qt's names for these differ between its versions.
PRESS, TOGGLE = QAccessibleActionInterface.pressAction(), QAccessibleActionInterface.toggleAction()
SHOW_MENU = QAccessibleActionInterface.showMenuAction()
SET_FOCUS = QAccessibleActionInterface.setFocusAction()


def children(widget):
    interface = QAccessible.queryAccessibleInterface(widget)
    return [interface.child(index) for index in range(interface.childCount())]


def named(widget):
    return {child.text(NAME): child for child in children(widget)}


@pytest.fixture
def sheet(open_table):
    table = open_table(demo=True, language="en")
    return table, table.docks.heroes["yaropolk"].sheet


def test_a_sheet_is_read_and_a_stat_is_pressed(sheet):
    table, canvas = sheet
    spots = named(canvas)
    assert QAccessible.queryAccessibleInterface(canvas).text(NAME) == table.hero("yaropolk").name
    assert list(spots)[:5] == [
        "Health 8 of 10",
        "Patch up",
        "Defense 13",
        "Give a condition",
        "Strength: +3, 9+",
    ]
    assert spots["Backpack 3/10"].role() == Role.StaticText
    assert spots["Backpack 10: An empty slot"].role() == Role.Button
    strength = spots["Strength: +3, 9+"]
    assert "Click to roll." in strength.text(QAccessible.Text.Description)
    assert strength.parent().childAt(*strength.rect().center().toTuple()).text(NAME) == "Strength: +3, 9+"
    strength.actionInterface().doAction(PRESS)
    assert table.last_lines[0].startswith(f"{table.hero('yaropolk').name}: Strength")


def test_an_item_offers_all_that_the_mouse_can_do(sheet):
    table, canvas = sheet
    sword = table.hero("yaropolk").equipped[0]
    (spot,) = (child for name, child in named(canvas).items() if name.startswith(f"Equipped 1: {sword.name}"))
    actions = spot.actionInterface()
    assert actions.actionNames() == [PRESS, SHOW_MENU, "Double-click", "Edit…", "Delete", SET_FOCUS]
    actions.doAction(PRESS)
    assert spot.state().checked
    actions.doAction("Double-click")
    assert sword in table.hero("yaropolk").backpack
    assert spot.text(NAME) == "Equipped 1: An empty slot"


def test_whatever_is_checkable_answers_toggle(sheet):
    table, _sheet = sheet
    shown = [canvas for canvas in table.window.findChildren(Canvas) if canvas.isVisible()]
    checkable = [child for canvas in shown for child in children(canvas) if child.state().checkable]
    assert len(checkable) > 3
    assert all(TOGGLE in one.actionInterface().actionNames() for one in checkable)
    (hard,) = (one for one in checkable if one.text(NAME).startswith("Hard"))
    hard.actionInterface().doAction(TOGGLE)
    assert hard.state().checked and table.desk.picks.switches.hard


def test_pressing_what_has_no_click_does_as_enter_would(sheet):
    table, canvas = sheet
    mail = table.hero("yaropolk").equipped[2]
    named(canvas)[f"Equipped 3: {mail.name}"].actionInterface().doAction(PRESS)
    assert mail in table.hero("yaropolk").backpack


def test_the_reader_is_told_where_the_cursor_goes_and_what_changes(sheet, monkeypatch):
    table, canvas = sheet
    told = []
    monkeypatch.setattr(QAccessible, "isActive", lambda: True)
    monkeypatch.setattr(
        QAccessible,
        "updateAccessibility",
        lambda event: told.append((event.type().name, event.accessibleInterface().text(NAME))),
    )
    named(canvas)["Strength: +3, 9+"].actionInterface().doAction(SET_FOCUS)
    settle()
    table.press("Right")
    assert told == [("Focus", "Strength: +3, 9+"), ("Focus", "Dexterity: 0, 12+")]
    assert QAccessible.queryAccessibleInterface(canvas).focusChild().state().focused
    table.desk.session.perform(Damage(target="yaropolk", amount=1))
    assert ("NameChanged", "Health 7 of 10") in told


@pytest.mark.parametrize("size", [(1366, 688), (1000, 560)])
def test_no_active_spot_of_the_sample_lacks_a_name(open_table, size):
    table = open_table(demo=True, size=size)
    steps = [
        lambda: table.press("Space"),
        lambda: table.click(table.sheet("yaropolk", "equipped:0")),
        lambda: table.click(table.card("Лучник")),
        lambda: [
            table.desk.session.perform(AddCondition(target="tikhon", name=f"Яд {one}")) for one in range(6)
        ],
        lambda: table.desk.session.perform(AddTimer(name="Вода", rounds=2)),
        lambda: table.desk.session.perform(Damage(target="lyutik", amount=10), [2]),
        lambda: table.room(secrets=True),
        lambda: (
            table.window.open_drawer("foes"),
            table.desk.tools.edit_hero(),
            table.window.open_library(),
        ),
        lambda: table.window.take(None),
    ]
    for step in steps:
        step()
        settle()
        for canvas in filter(Canvas.isVisible, table.window.findChildren(Canvas)):
            buttons = [child for child in children(canvas) if child.role() in (Role.Button, Role.ButtonMenu)]
            assert len(buttons) == sum(spot.is_active for spot in canvas.spots.values())
            assert all(one.text(NAME) and PRESS in one.actionInterface().actionNames() for one in buttons)


def test_a_lists_rows_have_names(table):
    table.press("Ctrl+L")
    rows = QAccessible.queryAccessibleInterface(table.docks.extras["library"].list)
    assert rows.child(0).text(NAME).startswith("Меч, Оружие")
