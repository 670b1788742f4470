"""Typed fields say what they will make, and take lists alike."""

import pytest
from PySide6.QtWidgets import QApplication, QFrame

from companion.model.state.item import ItemSpec
from companion.text.spreadsheets import export_things
from companion.ui.tools.dungeon.dialog import DungeonDialog
from companion.ui.tools.spreadsheets.preview import ImportPreview
from tests.ui.spreadsheets.test_import_preview import preview_of, send_to


def under(table):
    """What the line under the field says, and what it marks."""
    slips = [one for one in table.window.findChildren(QFrame) if one.property("look") == "understood"]
    shown = [slip for slip in slips if slip.isVisible()]
    assert all(slip.window().rect().contains(slip.geometry()) for slip in shown)
    return [(slip.lines.text(), slip.warning.text()) for slip in shown]


def test_the_foes_field_shows_and_makes_a_list_with_dice_and_powers(table):
    table.press("Ctrl+G")
    table.write("2 волка и змей 40 +4 2к6; дыхание: все, ловкость или к10")
    ((lines, marked),) = under(table)
    field = table.window.strip.adding.field
    assert field.width() > field.fontMetrics().horizontalAdvance(field.text())
    assert (len(lines.splitlines()), "здоровье 40" in lines, marked) == (2, True, "")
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
    assert "+1" in under(table)[0][1]
    table.enter()
    assert (table.campaign.stash[-1].name, "+1" in table.said) == ("Амулет +1", True)


def test_a_line_past_the_limit_is_refused_and_not_cut(table):
    table.press("Ctrl+I")
    before, field = table.campaign, QApplication.focusWidget()
    field.insert("мел, " * 500)
    assert under(table)[0][0] == ""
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


@pytest.mark.parametrize(("typed", "said"), [("14 5", None), ("2d6+3", None), ("все лов или к6", "Ловкость")])
def test_the_tray_explains_words_and_is_silent_on_dice(table, typed, said):
    table.write(typed)
    assert [said in lines for lines, _marked in under(table)] == [True] * bool(said)


def test_the_health_field_explains_a_condition(table):
    table.click(table.sheet("Лютик", "health"))
    table.write("яд к4 3 раунда")
    assert "3 раунда" in under(table)[0][0]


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
