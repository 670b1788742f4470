import pytest

from companion.model.basics.values import MAX_NAME
from companion.ui.desk.settings import Settings
from companion.ui.kit.controls import LONGEST_TEXT
from companion.ui.kit.dialog import Dialog
from companion.ui.kit.look.scale import TEXT_SIZES, USUAL_TEXT
from tests.ui.driver import settle
from tests.ui.test_looks import assert_all_in_sight


def set_size(table, name):
    table.click(table.bar("menu"))
    table.choose("Настройки", name)


def test_the_size_applies_at_once_is_remembered_and_can_be_taken_back(table):
    def sizes():
        return [widget.size() for widget in (table.window.top_bar, table.window.strip, *table.docks.all())]

    usual = sizes()
    set_size(table, "Очень крупный текст")
    assert (table.docks.tray.field.font().pixelSize(), table.window.top_bar.height()) == (17, 52)
    table.window.save_settings()
    assert Settings.load().text_size == 17
    set_size(table, "Обычный текст")
    assert (table.docks.tray.field.font().pixelSize(), sizes()) == (USUAL_TEXT, usual)


@pytest.mark.parametrize("size", TEXT_SIZES)
def test_play_goes_on_at_any_size_on_a_small_laptop(table, size):
    table.window.switch(text_size=size)
    settle()
    assert table.window.size().toTuple() == (1366, 688)
    item = table.hero("Ярополк").backpack[0]
    table.drag(table.sheet("Ярополк", "backpack:0"), table.sheet("Тихон", "backpack:9"))
    table.click(table.sheet("Мирослава", "health"))
    table.enter("4")
    assert (table.hero("Тихон").backpack[9], table.hero("Мирослава").health) == (item, 6)
    assert_all_in_sight(table, may_scroll={table.window.strip, table.docks.stash.pile})
    table.press("Ctrl+L")
    assert table.window.size().toTuple() == (1366, 688)


def test_every_dialog_fits_a_small_laptop_at_the_largest_size(table):
    table.window.switch(text_size=TEXT_SIZES[-1])
    forms, tools, hero = table.desk.tools, table.window.tools, table.campaign.heroes[0]
    forms.edit_hero(hero.id)
    forms.edit_item(hero.equipped[0])
    forms.new_target("foe")
    tools.open_recap()
    for name in ("log", "dungeon", "odds", "paper", "phones", "rules", "about"):
        getattr(tools, f"open_{name}")()
    settle()
    least = {type(dialog).__name__: dialog.minimumSizeHint() for dialog in table.window.findChildren(Dialog)}
    assert len(least) == 11
    assert {name: size for name, size in least.items() if size.width() > 1356 or size.height() > 688} == {}


def test_a_field_takes_any_name_that_the_game_does():
    assert LONGEST_TEXT == MAX_NAME
