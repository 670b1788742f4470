from pathlib import Path

from PySide6.QtWidgets import QDockWidget, QTabBar

from companion.model.rules.health import Damage
from companion.model.rules.party import AddHero, RemoveHero
from companion.ui.desk.settings import Settings
from tests.ui.driver import settle


def left_to_right(table):
    docks = sorted(table.docks.heroes.values(), key=lambda dock: dock.x())
    return [dock.sheet.hero.name for dock in docks]


def from_menu(table, *path):
    table.click(table.bar("menu"))
    table.choose(*path)


def test_docks_follow_the_seating_and_the_bench(table):
    table.click(table.title("Лютик", "menu"))
    table.choose("Пересадить", "На место 2")
    table.click(table.title("Тихон", "menu"))
    table.choose("Сегодня не играет")
    assert left_to_right(table) == ["Ярополк", "Лютик", "Мирослава", "Забава"]
    table.click(table.bar("players"))
    table.choose("Тихон")
    assert left_to_right(table) == ["Ярополк", "Лютик", "Мирослава", "Тихон", "Забава"]
    widths = [dock.width() for dock in table.docks.heroes.values()]
    assert max(widths) - min(widths) <= 1


def test_removing_the_active_or_an_earlier_hero_skips_nobody(table):
    table.take_turns_in_order()
    for _turn in range(3):
        table.press("Space")
    for name, next_up in (("Ярополк", "tikhon"), ("Тихон", "zabava")):
        table.click(table.title(name, "menu"))
        table.choose("Убрать из отряда")
        assert table.campaign.round.turn == next_up


def test_undo_works_after_a_dock_is_closed_and_reopened(table):
    table.double_click(table.item("Лом", "Ярополк"))
    table.click(table.title("Ярополк", "menu"))
    table.choose("Закрыть панель")
    assert table.docks.heroes["yaropolk"].isHidden()
    table.click(table.bar("players"))
    table.choose("Показать лист: Ярополк")
    table.press("Ctrl+Z")
    assert table.docks.heroes["yaropolk"].sheet.spots["backpack:1"].looks[0].name == "Лом"


def test_the_layout_is_remembered_and_a_lost_dock_comes_back_on_screen(open_table):
    table = open_table(demo=True)
    table.docks.log.close()
    table.docks.heroes["tikhon"].setFloating(True)
    table.docks.heroes["tikhon"].move(5000, 5000)
    table.window.tabifyDockWidget(table.docks.heroes["zabava"], table.docks.heroes["lyutik"])
    settle()
    table.close()

    table = open_table()
    lost = table.docks.heroes["tikhon"]
    assert lost.isFloating() and lost.isVisible()
    assert table.window.screen().geometry().contains(lost.geometry().topLeft())
    assert table.docks.log.isHidden()
    assert table.window.tabifiedDockWidgets(table.docks.heroes["zabava"]) == [table.docks.heroes["lyutik"]]

    from_menu(table, "Настройки", "Вернуть панели")
    assert all(dock.isVisible() and not dock.isFloating() for dock in table.docks.all())
    assert left_to_right(table) == [hero.name for hero in table.campaign.heroes]


def test_the_side_is_laid_out_alike_at_start_and_from_the_welcome(open_table):
    table = open_table()
    table.click((table.window.centralWidget(), "sample"))
    sizes = [dock.size() for dock in table.docks.all()]
    table.close()
    assert [dock.size() for dock in open_table(demo=True).docks.all()] == sizes


def test_the_stash_gets_its_room_back_from_the_library(table):
    height = table.docks.stash.height()
    table.press("Ctrl+L")
    table.click((table.docks.extras["library"].titleBarWidget(), "ui/x"))
    assert table.docks.stash.height() >= height


def test_a_locked_layout_locks_new_docks_too(table):
    from_menu(table, "Настройки", "Запретить")
    table.desk.run(AddHero(name="Новичок"))
    assert {dock.features() for dock in table.docks.all()} == {
        QDockWidget.DockWidgetFeature.NoDockWidgetFeatures
    }


def test_with_nobody_playing_the_window_says_what_to_do(table):
    for hero in table.campaign.heroes:
        table.desk.run(RemoveHero(hero=hero.id))
    settle()
    assert table.docks.empty.add.isVisible()
    table.press("Ctrl+Z")
    assert table.docks.empty is None


def test_a_crowd_shares_places_as_tabs_that_a_drag_can_switch(table):
    for number in range(7):
        table.desk.run(AddHero(name=f"Герой {number}"))
    settle()
    tabs = [bar for bar in table.window.findChildren(QTabBar) if bar.isVisible()]
    assert table.window.width() == 1366
    in_front = [dock for dock in table.docks.heroes.values() if dock.is_in_sight]
    assert len(in_front) + sum(bar.count() - 1 for bar in tabs) == 12
    assert all(bar.changeCurrentOnDrag() and bar.acceptDrops() for bar in tabs)


def test_switching_language_and_theme_keeps_the_game_and_is_remembered(table):
    table.click(table.title("Лютик", "coin"))
    from_menu(table, "Настройки", "English")
    from_menu(table, "Settings", "Light theme")
    assert table.docks.log.view.lines[-1].line.text == "Лютик gets a coin"
    table.press("Ctrl+Z")
    assert not table.hero("Лютик").coin
    settings = table.desk.settings
    table.close()
    assert (settings.load().language, settings.load().theme) == ("en", "light")


def test_the_library_closes_with_the_layout_locked(table):
    from_menu(table, "Настройки", "Запретить")
    for closer in (
        lambda: table.bar("library"),
        lambda: (table.docks.extras["library"].titleBarWidget(), "ui/x"),
    ):
        table.click(table.bar("library"))
        assert table.docks.extras["library"].is_in_sight
        table.click(closer())
        assert table.docks.extras["library"].isHidden()


def test_a_tabbed_hero_comes_forward_on_their_turn(table):
    table.take_turns_in_order()
    first, second = table.docks.heroes["yaropolk"], table.docks.heroes["miroslava"]
    table.window.tabifyDockWidget(first, second)
    for dock, other in ((first, second), (second, first)):
        table.press("Space")
        assert dock.is_in_sight and not other.is_in_sight


def test_the_library_opens_beside_the_tray_without_stretching_the_window(table):
    table.press("Ctrl+L")
    assert table.docks.tray.is_in_sight and table.docks.extras["library"].is_in_sight
    assert table.window.height() == 688


def test_a_floated_sheet_fits_the_screen_and_goes_back_to_its_own_seat(table):
    seats, dock = [dock.geometry() for dock in table.docks.heroes.values()], table.docks.heroes["miroslava"]
    table.window.move(0, 400)
    table.click(table.title("Мирослава", "menu"))
    table.choose("Открепить")
    assert dock.isFloating() and dock.screen().availableGeometry().contains(dock.geometry())
    widths = [other.width() for other in table.docks.in_the_row()]
    assert len(widths) == 4 and max(widths) - min(widths) <= 1
    table.click(table.title("Мирослава", "menu"))
    table.choose("Вернуть в окно")
    assert left_to_right(table) == [hero.name for hero in table.campaign.heroes]
    assert [dock.geometry() for dock in table.docks.heroes.values()] == seats
    assert not table.desk.session.entries


def test_a_layout_that_version_2_saved_opens(open_table):
    """It has the stash closed, one sheet floating, two as tabs, and sheets of unequal width."""
    table = open_table(demo=True)
    campaign_id = table.campaign.id
    table.close()
    settings = Settings.load()
    saved = Path(__file__).parent.parent / "released" / "samples" / "2" / "layout.txt"
    settings.keep_layout(campaign_id, saved.read_text())
    settings.save()
    table = open_table()
    settle()
    heroes = table.docks.heroes
    assert table.docks.stash.isHidden() and heroes["tikhon"].isFloating()
    assert table.window.tabifiedDockWidgets(heroes["zabava"]) == [heroes["lyutik"]]
    widths = [dock.width() for dock in table.docks.in_the_row()]
    assert len(widths) == 3 and max(widths) - min(widths) <= 1
    assert (table.window.size().toTuple(), table.docks.tray.height()) == ((1366, 688), 372)
    from_menu(table, "Настройки", "Показать: Общая куча")
    assert table.docks.stash.is_in_sight


def test_a_hero_who_falls_behind_a_tab_comes_forward(table):
    first, second = table.docks.heroes["yaropolk"], table.docks.heroes["miroslava"]
    table.window.tabifyDockWidget(second, first)
    table.desk.run(Damage(target="miroslava", amount=10), [3])
    settle()
    assert second.is_in_sight and second.windowTitle() == "Мирослава 0/10"
