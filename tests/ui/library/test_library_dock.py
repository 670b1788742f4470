import pytest
from PySide6.QtCore import Qt

from companion.exchange.library import Library
from companion.model.state.item import ItemSpec
from companion.ui.parts.forms.item import ItemEditor
from companion.ui.parts.library.completion import Completion
from companion.ui.tools.palette import Palette


@pytest.fixture
def library(table):
    table.click(table.bar("library"))
    return table.docks.extras["library"]


def find(table, library, text):
    library.search.clear()
    library.search.setFocus()
    table.write(text)
    return library.list, "row:0"


def test_a_drag_makes_an_independent_copy_that_undoes(table, library):
    table.drag(find(table, library, "FKT,FHLF"), table.sheet("Лютик", "backpack:5"))
    table.drag((library.list, "row:0"), (table.docks.stash.pile, ""))
    carried, stashed = table.hero("Лютик").backpack[5], table.campaign.stash[-1]
    assert (carried.name, stashed.name, carried.id != stashed.id) == ("Алебарда", "Алебарда", True)
    table.drag(find(table, library, "печной"), (table.window.strip, ""))
    assert (table.target("Печной змей").left, table.target("Печной змей").boss) == (60, True)
    table.click(table.bar("undo"))
    assert len(table.campaign.scene.targets) == 7


def test_enter_brings_a_ready_hero_with_gear(table, library):
    find(table, library, "дружинник")
    table.press("Return")
    assert table.hero("Дружинник").equipped[0].name == "Меч"


def test_a_thing_in_play_is_saved_for_other_campaigns(table, library):
    table.right_click(table.item("Рубин", "Тихон"))
    table.choose("Сохранить в библиотеку")
    table.right_click(table.card("Гоблин 2"))
    table.choose("Сохранить в библиотеку")
    assert [thing.name for thing in Library().things] == ["Рубин", "Гоблин"]
    table.click(table.bubble.buttons[0])
    assert [thing.name for thing in Library().things] == ["Рубин"]


def test_an_entry_is_edited_and_deleted_with_keys(table, library):
    Library().save([ItemSpec(name="Ёршик")])
    find(table, library, "ершик")
    library.list.setFocus()
    table.press("F2")
    editor = table.dialog(ItemEditor)
    editor.name.setText("Ёршик трубочиста")
    table.click(editor.confirm)
    assert [thing.name for thing in Library().things] == ["Ёршик трубочиста"]
    table.activate(table.window)
    library.list.setFocus()
    table.press("Del")
    assert Library().things == ()


def test_an_unreadable_library_is_told_of_and_the_starter_set_still_serves(table, data_folder):
    (data_folder / "library.json").write_text("{")
    table.click(table.bar("library"))
    table.right_click(table.item("Рубин", "Тихон"))
    table.choose("Сохранить в библиотеку")
    assert (data_folder / "library.json").read_text() == "{"
    assert len(table.docks.extras["library"].list.rows) > 100


def offers(table):
    return next(
        (one.popup() for one in table.window.findChildren(Completion) if one.popup().isVisible()), None
    )


def test_a_typed_name_completes_and_keeps_its_count(table):
    table.window.ask_for_foes()
    table.write("печн x2")
    table.press("Down")
    table.press("Return")
    added = [(foe.name, foe.left) for foe in table.campaign.scene.targets[7:]]
    assert (added, offers(table)) == ([("Печной змей 1", 60), ("Печной змей 2", 60)], None)


def test_enter_takes_the_text_as_typed_and_an_exact_name_from_the_library(table):
    table.window.type_item()
    table.enter("алеб")
    table.enter("кольчуга")
    typed, known = table.campaign.stash[-2:]
    assert (typed.name, known.name, known.bonuses["armor"] > 0) == ("Алеб", "Кольчуга", True)


def test_a_click_on_an_offer_fills_an_empty_slot(table):
    table.click(table.sheet("Лютик", "backpack:7"))
    table.write("алеб")
    table.click((offers(table), "row:0"))
    assert table.hero("Лютик").backpack[7].name == "Алебарда"
    # The field has gone on to the next empty slot, which offers the kinds again.
    assert offers(table).model().index(0, 0).data(Qt.ItemDataRole.AccessibleTextRole).startswith("Оружие")


def test_going_up_from_the_first_offer_brings_back_what_was_typed(table):
    table.window.type_item()
    table.write("алеб")
    table.press("Down")
    assert table.docks.stash.field.text() == "Алебарда"
    table.press("Up")
    table.press("Return")
    assert table.campaign.stash[-1].name == "Алеб"


def test_escape_drops_the_offers_and_the_text_at_once(table):
    table.window.type_item()
    table.write("алеб")
    assert offers(table)
    table.press("Esc")
    assert (table.docks.stash.field.text(), offers(table)) == ("", None)


def test_a_starter_row_has_no_mark(table, library):
    find(table, library, "алебарда")
    assert (library.list.row_at(0).title, library.list.row_at(0).tail) == ("Алебарда", "")


def test_a_trap_comes_as_a_task_from_the_list_and_from_the_palette(table, library):
    table.click(library.shelf.buttons["foes"])
    table.drag(find(table, library, "ловушка"), (table.window.strip, ""))
    assert library.list.row_at(0).edit is None
    table.press("Ctrl+K")
    table.dialog(Palette)
    table.enter("ловушка яма")
    added = [(one.name, one.kind) for one in table.campaign.scene.targets[-2:]]
    assert added == [("Ловушка с дротиками", "task"), ("Ловушка-яма", "task")]


def test_the_palette_finds_spellbooks(table):
    table.press("Ctrl+K")
    table.dialog(Palette)
    table.enter("книга")
    assert table.campaign.stash[-1].kind == "int_spell"
