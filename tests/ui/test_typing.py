"""Typed fields say what they will make, and take lists alike."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFrame
from shiboken6 import isValid

from companion.model.rules.dungeon import EnterScene
from companion.model.state.item import ItemSpec
from companion.text.spreadsheets import export_things
from companion.ui.tools.dungeon.dialog import DungeonDialog
from companion.ui.tools.spreadsheets.preview import ImportPreview
from tests.ui.driver import settle
from tests.ui.spreadsheets.test_import_preview import preview_of, send_to


def box(table):
    slips = [one for one in table.window.findChildren(QFrame) if one.property("look") == "understood"]
    shown = [slip for slip in slips if slip.isVisible()]
    assert all(slip.window().rect().contains(slip.geometry()) for slip in shown)
    return shown


def under(table):
    """The chips under the field, and the warning below them."""
    return [
        ([spot.looks.text for spot in slip.rows.spots.values() if spot.looks.text], slip.warning.text())
        for slip in box(table)
    ]


def click_chip(table, spoken):
    (slip,) = box(table)
    spot = next(spot for spot in slip.rows.spots.values() if spot.spoken == spoken)
    QTest.mouseClick(slip.rows, Qt.MouseButton.LeftButton, pos=slip.rows.place_of(spot.key).rect.center())


def test_the_foes_field_shows_and_makes_a_list_with_dice_and_powers(table):
    table.press("Ctrl+G")
    table.write("2 волка и змей 40 +4 2к6; дыхание: все, ловкость или к10")
    ((lines, marked),) = under(table)
    field = table.window.strip.adding.field
    assert field.width() > field.fontMetrics().horizontalAdvance(field.text())
    assert (lines[lines.index("Змей") :], marked) == (
        ["Змей", "здоровье 40", "атака +4", "урон 2d6", "Дыхание:", "на всех", "Ловкость или урон d10"],
        "",
    )
    table.enter()
    *wolves, wyrm = table.campaign.scene.targets[7:]
    assert ([wolf.name for wolf in wolves], wyrm.damage, wyrm.powers[0].save) == (
        ["Волк 1", "Волк 2"],
        "2d6",
        "dex",
    )
    assert under(table) == []


def test_what_has_no_effect_is_marked_before_enter_and_kept(table):
    table.press("Ctrl+I")
    table.write("амулет +1")
    assert under(table)[0][0][-2:] == ["Амулет +1", "+1"] and "останется текстом" in under(table)[0][1]
    table.enter()
    assert (table.campaign.stash[-1].name, "+1" in table.said) == ("Амулет +1", True)


def test_a_line_past_the_limit_is_refused_and_not_cut(table):
    table.press("Ctrl+I")
    before, field = table.campaign, QApplication.focusWidget()
    field.insert("мел, " * 500)
    assert under(table)[0][0] == []
    table.enter()
    assert (table.campaign is before, len(field.text())) == (True, 2500)


def test_a_fourth_weapon_in_a_list_goes_to_the_backpack_and_says_so(table):
    table.click(table.sheet("Ярополк", "equipped:6"))
    table.enter("копьё и топор")
    hero = table.hero("Ярополк")
    assert (hero.equipped[6].name, hero.backpack[3].name, "Топор" in table.said) == ("Копьё", "Топор", True)


def test_prepared_foes_loot_and_tables_take_lists(table):
    table.window.tools.open_dungeon()
    dungeon = table.dialog(DungeonDialog)
    scene = table.campaign.scene
    for field, text in (
        (dungeon.scene_page.new_target, "огр, 2 крысы"),
        (dungeon.scene_page.new_loot, "мел и факел"),
    ):
        field.setFocus()
        table.enter(text)
    now = table.campaign.scene
    assert (len(now.targets) - len(scene.targets), len(now.loot) - len(scene.loot)) == (3, 2)
    table.click(dungeon.add_table)
    dungeon.loot_page.new_item.setFocus()
    table.enter("мел, факел")
    assert [row.item.name for row in table.campaign.loot_tables[-1].rows] == ["Мел", "Факел"]


@pytest.mark.parametrize(
    ("typed", "said"), [("14 5", None), ("2d6+3", None), ("все лов или к6", "на всех, Ловкость или урон d6")]
)
def test_the_tray_explains_words_and_is_silent_on_dice(table, typed, said):
    table.write(typed)
    assert [said in lines for lines, _marked in under(table)] == [True] * bool(said)


def test_the_health_field_explains_a_condition(table):
    table.click(table.sheet("Лютик", "health"))
    table.write("яд к4 3 раунда")
    assert under(table) == [(["Яд", "урон d4 за раунд, 3 раунда"], "")]


def test_a_list_of_spells_asks_once(table, tmp_path):
    (tmp_path / "spells.csv").write_text("Spell Name,Level\nEmber,1\nHush,2\n")
    preview = preview_of(table, tmp_path / "spells.csv")
    assert (preview.which_spells.isVisible(), preview.confirm.isEnabled()) == (True, False)
    table.click(preview.spells.buttons["wis_spell"])
    send_to(preview, "play")
    table.click(preview.confirm)
    assert [item.kind for item in table.campaign.stash[-2:]] == ["wis_spell"] * 2


def test_a_long_table_is_read_aside_and_is_not_imported_half_read(table, tmp_path, qtbot):
    (tmp_path / "long.csv").write_text("name,die\n" + "".join(f"Thing {n},d8\n" for n in range(1_500)))
    table.window.tools.import_spreadsheet(tmp_path / "long.csv")
    assert (table.said, table.window.findChildren(ImportPreview)) == ("Читаю таблицу…", [])
    qtbot.waitUntil(lambda: bool(table.window.findChildren(ImportPreview)), timeout=60_000)
    preview = table.dialog(ImportPreview)
    preview.grid.toggle_skipped({2})
    preview.grid.toggle_skipped({3})
    assert not preview.confirm.isEnabled()
    qtbot.waitUntil(preview.confirm.isEnabled, timeout=60_000)
    assert len(preview.grid.reading.found) == 1_498


def test_an_exported_list_keeps_its_secrets(table, tmp_path):
    ring = ItemSpec(name="Перстень", icon="ring", secret="Проклят")
    export_things(tmp_path / "loot.xlsx", [ring])
    assert [found.thing for found in preview_of(table, tmp_path / "loot.xlsx").grid.reading.found] == [ring]


def test_a_count_in_a_loot_table_is_a_stack(table, tmp_path):
    (tmp_path / "loot.csv").write_text("к6;Название;Кол-во\n1-4;Болты;12\n5-6;Рог;1\n", "utf-8")
    table.click(preview_of(table, tmp_path / "loot.csv").confirm)
    assert [(row.item.uses, row.weight) for row in table.campaign.loot_tables[-1].rows] == [(12, 4), (1, 2)]


def test_one_click_turns_a_wrong_guess_into_words_and_the_fields_undo_takes_it_back(table):
    table.press("Ctrl+G")
    table.write("шмыгун 30 +4, волк")
    field = table.window.strip.adding.field
    click_chip(table, "атака +4")
    click_chip(table, "Волк")
    assert (field.text(), field.hasFocus()) == ("шмыгун 30 («+4»), («волк»)", True)
    field.undo()
    assert (field.text(), field.selectedText()) == ("шмыгун 30 («+4»), волк", "")
    table.enter()
    made = [(one.name, one.total, one.attack) for one in table.campaign.scene.targets[7:]]
    assert (made, table.campaign.scene.targets[7].description) == ([("Шмыгун", 30, 0), ("Волк", 6, 2)], "+4")


def test_one_click_changes_what_kind_of_thing_it_is(table):
    table.press("Ctrl+G")
    table.write("шмыгун 12")
    assert under(table)[0][0] == ["враг", "Шмыгун", "здоровье 12", "по умолчанию: атака +0, урон d6"]
    click_chip(table, "Считать, что это союзник")
    click_chip(table, "Считать, что это задача")
    assert under(table)[0][0] == ["задача", "Шмыгун", "прогресс 12"]
    table.enter()
    assert [(one.name, one.kind, one.total) for one in table.campaign.scene.targets[7:]] == [
        ("Шмыгун", "task", 12)
    ]


def test_a_foe_of_another_room_is_known_and_its_count_is_rolled(table):
    table.press("Ctrl+G")
    table.enter("кусака 3 +2 к4")
    table.window.desk.run(EnterScene(scene=table.campaign.scenes[-1].id))
    before = len(table.campaign.scene.targets)
    table.press("Ctrl+G")
    table.enter("2к4 кусаки")
    added = table.campaign.scene.targets[before:]
    assert {(one.name[:6], one.total, one.attack, one.die) for one in added} == {("Кусака", 3, 2, 4)}
    assert f"Кусака ×{len(added)} (2d4)" in table.said


def test_one_click_makes_a_thing_of_words_that_were_taken_for_a_remark(table):
    table.press("Ctrl+G")
    table.write("ворота 10, мокрица")
    click_chip(table, "мокрица")
    table.enter()
    assert [(one.name, one.kind) for one in table.campaign.scene.targets[7:]] == [
        ("Ворота", "task"),
        ("Мокрица", "foe"),
    ]


def test_the_window_closes_with_a_tray_that_was_typed_in_and_floated(table):
    tray = table.docks.tray
    tray.field.setText("все лов или к6")
    tray.setFloating(True)
    settle()
    # The lowest of a window's children is destroyed first.
    tray.line.slip.lower()
    assert tray.isVisible()
    table.close()
    assert not isValid(tray)
