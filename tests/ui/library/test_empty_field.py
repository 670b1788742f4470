"""What a field offers before anything is typed in it."""

import pytest
from PySide6.QtCore import QRect, Qt

from companion.model.rules.gear import AddItem
from companion.model.state.power import Power
from companion.ui.kit.bubble import Place
from companion.ui.kit.inline import InlineField
from companion.ui.parts.library.completion import Completion
from companion.ui.parts.typed import add_typed
from tests.ui.driver import settle


def open_field(table, kind="item", width=200):
    desk = table.desk
    place = Place(table.window, QRect(20, 80, width, 27))
    field = InlineField(place, "", lambda text: add_typed(desk, lambda: desk.tools.reader.items(text)))
    desk.tools.complete(field, kind, at_once=True)
    settle()
    return field.findChild(Completion).popup()


def titles(offers):
    model = offers.model()
    return [
        model.index(row, 0).data(Qt.ItemDataRole.AccessibleTextRole).split(",")[0]
        for row in range(model.rowCount())
    ]


def test_a_kind_lists_its_things_and_a_click_adds_one(table):
    offers = open_field(table)
    kinds = titles(offers)
    assert offers.isVisible() and kinds[:2] == ["Оружие ›", "Броня ›"]
    table.click((offers, "row:1"))
    table.click((offers, "row:0"))
    assert titles(offers) == kinds
    table.click((offers, "row:0"))
    table.click((offers, "row:1"))
    assert table.campaign.stash[-1].name == "Меч"


def test_the_keyboard_does_the_same(table):
    open_field(table)
    for key in ("Down", "Return", "Down", "Down", "Return"):
        table.press(key)
    assert table.campaign.stash[-1].name == "Меч"


def test_typing_replaces_the_kinds_and_erasing_brings_them_back(table):
    offers = open_field(table)
    table.write("алеб")
    assert titles(offers) == ["Алебарда"]
    table.press("Ctrl+A")
    table.press("Backspace")
    assert offers.isVisible() and titles(offers)[0] == "Оружие ›"


def test_a_recent_thing_comes_as_it_was_made_but_for_its_secret(table):
    session = table.desk.session
    made = AddItem(
        name="Меч", kind="weapon", uses=2, power=Power(damage="2d8"), description="Поёт", secret="Лжёт"
    )
    for adding in (AddItem(name="Мел"), made, AddItem(name="Мел"), AddItem(name="Отменён")):
        session.perform(adding)
    session.undo()
    offers = open_field(table)
    assert titles(offers)[7:] == ["Мел", "Меч"]
    table.click((offers, "row:8"))
    assert table.campaign.stash[-1].as_spec().but(icon=None) == made.as_spec().but(secret="")


@pytest.mark.parametrize(("width", "with_its_box"), [(400, 520), (900, 900)])
def test_the_offers_of_foes_are_as_wide_as_their_field_with_its_box(table, width, with_its_box):
    offers = open_field(table, "foe", width)
    assert not offers.isVisible()
    table.write("гоб")
    assert offers.width() == min(with_its_box, offers.screen().availableGeometry().width())


def test_a_thing_is_offered_by_its_kind_too(table):
    offers = open_field(table)
    table.write("оружие")
    assert "Меч" in titles(offers)
