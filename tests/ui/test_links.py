"""Links in a room's secrets, and in the words of a foe, an item or a power."""

import pytest
from PySide6.QtTest import QTest

from companion.model.rules.dungeon import EditScene, EnterScene, SetPremise
from companion.model.rules.gear import AddItem
from companion.model.rules.health import Damage
from companion.model.rules.rounds import NextTurn, StartRounds
from companion.model.rules.targets import AddFoe, EditTarget, RemoveTarget
from companion.model.rules.use_commands import FoeAttack
from tests.ui.driver import LEFT, settle

SECRETS = (
    "На бегу — ловкость или d6. Придут 2d4 крысы. Нужна харизма. Через d8 раундов откроется Цепной мост."
)


def run(table, *commands):
    for command in commands:
        assert table.desk.run(command)
    settle()


def secrets(table, text=SECRETS):
    run(table, EditScene(notes=text))
    return table.room(secrets=True).secrets


def in_sight(table):
    return [foe.name for foe in table.campaign.scene.standing]


def lines(view):
    return [spot.looks.text for key, spot in view.spots.items() if key.startswith("line ")]


def test_each_link_says_what_it_will_do_and_waits_for_its_click(table):
    view = secrets(table).view
    before = table.campaign
    for place in table.links(view).values():
        table.hover(place)
    assert [view.spots[key].about.split("\n")[0] for _view, key in table.links(view).values()] == [
        "Проверка всем: Ловкость или урон d6",
        "Вывести на сцену: Крыса ×2d4",
        "Показать нужные грани: Харизма",
        "Бросить d8",
        "Перейти в комнату: Цепной мост",
    ]
    assert table.campaign is before and not table.desk.rolls.open


def test_dice_roll_once_for_a_double_click(table):
    view, entries = secrets(table).view, len(table.desk.session.entries)
    table.double_click(table.links(view)["d8"])
    assert len(table.desk.session.entries) == entries + 1 and "d8" in table.last_lines[0]


def test_a_save_starts_a_roll_call(table):
    table.click(table.links(secrets(table).view)["ловкость или d6"])
    assert (table.desk.call.stat, len(table.desk.call.waiting)) == ("dex", 5)
    table.click(table.sheet("Мирослава", "call"))
    table.enter("4")
    assert [hero.health for hero in table.campaign.playing] == [8, 6, 7, 9, 10]


def test_a_stat_is_lit_with_no_damage_left_over_from_another_check(table):
    view = secrets(table).view
    table.click(table.tray("everyone"))
    table.click(table.tray("everyone:d6"))
    table.press("Escape")
    table.click(table.links(view)["харизма"])
    assert table.desk.everyone_checks == "cha"
    assert table.docks.tray.tray.spots["roll"].looks.text == "Бросить: харизма"


def test_foes_join_in_a_rolled_number_as_one_step(table):
    view, before = secrets(table).view, in_sight(table)
    table.double_click(table.links(view)["2d4 крысы"])
    rats = in_sight(table)[len(before) :]
    assert 2 <= len(rats) <= 8 and table.target(rats[0]).total == 2
    assert table.said == f"Выпало: Крыса ×{len(rats)} (2d4)."
    table.press("Ctrl+Z")
    assert in_sight(table) == before


def test_the_hidden_are_revealed_and_only_the_rest_are_added(table):
    run(table, EnterScene(scene="granary"))
    view, before = secrets(table, "Придут три гоблина.").view, table.campaign.scene
    _view, key = link = table.links(view)["три гоблина"]
    assert "Гоблин 3, Гоблин 4" in view.spots[key].about
    table.click(link)
    assert in_sight(table)[-3:] == ["Гоблин 3", "Гоблин 4", "Гоблин 5"]
    assert len(table.campaign.scene.targets) == len(before.targets) + 1
    table.press("Ctrl+Z")
    assert table.campaign.scene == before


def test_a_rooms_name_leads_there_and_a_double_click_does_not_unfold_its_secrets(table):
    table.click(table.links(secrets(table).view)["Цепной мост"])
    room = table.window.centre.drawer.room
    QTest.mouseDClick(room.cover, LEFT)
    QTest.mouseRelease(room.cover, LEFT)
    assert (table.campaign.current, room.secrets.isVisible()) == ("bridge", False)


@pytest.mark.parametrize(("language", "words"), [("ru", "два гоблина"), ("en", "Two goblins")])
def test_the_samples_whistle_brings_its_goblins(open_table, language, words):
    table = open_table(demo=True, language=language)
    run(table, EnterScene(scene="granary"))
    chief, count = table.campaign.scene.targets[0], len(table.campaign.scene.targets)
    run(table, Damage(target=chief.id, amount=15), StartRounds(), NextTurn())
    assert len(table.campaign.scene.hidden_things) == 2
    table.click(table.links(table.foes_page)[words])
    assert (table.campaign.scene.hidden_things, len(table.campaign.scene.targets)) == ([], count)


def test_a_typed_summoner_brings_its_skeleton_from_the_tray_its_row_or_its_note(table):
    table.press("Ctrl+G")
    table.enter("некромант 8 хп, призывает скелета")
    table.press("Escape")
    table.click(table.card("Некромант"))
    table.click(table.links(table.docks.tray.tray)["скелета"])
    table.press("Ctrl+B")
    table.foes_page._scroller.bar.setValue(9)
    caller = table.target("Некромант").id
    table.click(table.foes(f"summons:{caller}"))
    table.click(table.foes(f"text:{caller}"))
    table.click(*table.bubble.buttons)
    assert in_sight(table)[-3:] == ["Скелет", "Скелет 2", "Скелет 3"]


def test_an_items_links_are_in_its_menu_unless_it_is_unknown(table):
    horn = AddItem(name="Рог", description="Призывает двух волков.", hero="lyutik")
    run(table, horn, horn.but(name="Дудка", unknown=True))
    table.right_click(table.item("Дудка", "Лютик"))
    with pytest.raises(AssertionError, match="is not among"):
        table.choose("Вывести на сцену")
    table.press("Escape")
    table.right_click(table.item("Рог", "Лютик"))
    table.choose("Вывести на сцену: Волк ×2")
    assert in_sight(table)[-2:] == ["Волк 1", "Волк 2"]


def test_the_keyboard_reaches_a_link_that_is_out_of_sight(table):
    view = secrets(table, "Сначала d4.\n" + "Тишина.\n" * 20 + "Придут два волка.").view
    view.focus_by_keyboard()
    for _press in range(5):
        table.press("PgDown")
    table.press("Return")
    assert in_sight(table)[-2:] == ["Волк 1", "Волк 2"]


def test_what_is_typed_after_the_pencil_is_kept_and_comes_alive(table):
    page = secrets(table, "Тихо.")
    table.click(page.pencil)
    table.write(" Придёт огр.")
    table.press("Escape")
    assert table.campaign.scene.notes == "Тихо. Придёт огр."
    assert page.view.isVisible() and list(table.links(page.view)) == ["огр"]
    table.press("Ctrl+Z")
    assert lines(page.view) == ["Тихо."]


def test_a_name_becomes_a_link_once_the_campaign_knows_it(table):
    view = secrets(table, "Придут два шмыгуна.").view
    assert not table.links(view)
    run(table, AddFoe(name="Шмыгун", health=3, scene="pool"))
    table.click(table.links(view)["два шмыгуна"])
    assert table.target("Шмыгун 2").total == 3


def test_the_premise_follows_the_secrets_of_each_room_of_its_floor_and_is_edited_there(table):
    run(table, SetPremise(floor=1, text="На шум придут два волка.\n" + "Давным-давно.\n" * 30))
    page = secrets(table, "Тихо.")
    assert lines(page.view)[:2] == ["Тихо.", "На шум придут два волка."]
    assert list(table.links(page.view)) == ["два волка"]
    table.click((page.view, "edit premise"))
    table.write("Конец.")
    table.click((table.window.centre.drawer.room.ways, "way:millstones"))
    assert table.campaign.premise(1).endswith("Конец.") and not page.isVisible()
    table.room(secrets=True)
    table.click((page.view, "premise"))
    assert lines(page.view)[0] == "На шум придут два волка."
    run(table, EnterScene(scene="stairs"))
    table.room(secrets=True)
    assert "premise" not in page.view.spots and table.campaign.premise(2) == ""


def test_a_hidden_foe_that_has_acted_shows_no_link(table):
    witch = AddFoe(id="witch", name="Ведьма", health=6, description="Призывает волка.")
    run(table, *(RemoveTarget(target=f"s{number}") for number in range(1, 6)), witch, StartRounds())
    run(table, FoeAttack(foe="witch", hero="yaropolk"))
    table.press("Ctrl+B")
    assert "summons:witch" in table.foes_page.spots
    run(table, EditTarget(target="witch", hidden=True))
    assert "foe:witch" in table.foes_page.spots and "summons:witch" not in table.foes_page.spots
