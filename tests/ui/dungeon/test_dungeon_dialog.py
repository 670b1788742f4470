import pytest
from PySide6.QtGui import QGuiApplication

from companion.model.rules.dungeon import EnterScene
from companion.model.rules.health import Damage
from companion.model.rules.play import Batch
from companion.model.rules.targets import EditTarget
from companion.storage.document import read_campaign
from companion.ui.kit.controls import Button
from companion.ui.kit.pickers import Stepper
from companion.ui.parts.forms.form import Form
from companion.ui.parts.forms.timer import TimerEditor
from companion.ui.tools.dungeon.dialog import DungeonDialog
from companion.ui.tools.spreadsheets.preview import ImportPreview
from tests.ui.spreadsheets.test_import_preview import preview_of

FLOOR = """Четвёртый этаж;;;;;
Сцена;Враг;Здоровье;Урон;Кол-во;Босс
Караулка;Крыса;3;к4;2;
Логово;Крысиный царь;6;к8;;да
"""
LOOT = "Сцена;Название;Тип;Бонусы\nЛогово;Корона;Снаряжение;+2 Харизма\n"


def open_dungeon(table):
    table.activate(table.window)
    table.click(table.bar("dungeon"))
    return table.dialog(DungeonDialog)


def row_of(dungeon, name, part="row"):
    index = [getattr(row.value, "name", None) for row in dungeon.outline.rows].index(name)
    dungeon.outline.scrollTo(dungeon.outline.model().index(index))
    return dungeon.outline, f"{part}:{index}"


def enter(table, name):
    table.click(row_of(open_dungeon(table), name, "ui/play"))
    table.activate(table.window)


def strike(table, foe, damage):
    table.click(table.item("Двуручный меч", "Ярополк"))
    table.click(table.card(foe))
    table.enter("18")
    table.enter(str(damage))


def test_a_floor_is_prepared_from_spreadsheets_and_played(table, tmp_path):
    for name, text in {"враги.csv": FLOOR, "лут.csv": LOOT}.items():
        (tmp_path / name).write_bytes(text.encode("cp1251"))
        preview = preview_of(table, tmp_path / name)
        assert preview.destination.currentData() == "floor:4"
        table.click(preview.confirm)
    assert (table.campaign.scene.floor, "Крыс" in " ".join(table.last_lines)) == (1, False)

    enter(table, "Караулка")
    table.use_real_dice("heroes")
    strike(table, "Крыса 1", 2)
    health = table.hero("Ярополк").health
    enter(table, "Логово")
    assert (table.campaign.scene.floor, table.hero("Ярополк").health) == (4, health)
    strike(table, "Крысиный царь", 7)
    assert all(hero.owed == (4,) for hero in table.campaign.heroes)
    table.right_click((table.window.strip, "add"))
    table.choose("Выдать спрятанный лут")
    table.drag(table.item("Корона"), table.sheet("Лютик", "equipped:9"))
    assert table.hero("Лютик").explain("cha").bonuses[-1] == ("Корона", 2)

    enter(table, "Караулка")
    assert [(foe.name, foe.left) for foe in table.campaign.scene.targets] == [("Крыса 1", 1), ("Крыса 2", 3)]


def test_a_scene_is_typed_in_and_nothing_typed_is_lost(table):
    playing = table.campaign.scene
    dungeon = open_dungeon(table)
    page = dungeon.scene_page
    table.click(dungeon.add_scene)
    table.enter("Чулан")
    for field, text in ((page.new_target, "упырёныш x2 4"), (page.new_loot, "медный таз")):
        field.setFocus()
        table.enter(text)
    page.difficulty.number.stepUp()
    page.notes.setFocus()
    table.write("Под тазом люк")
    table.click(row_of(dungeon, "Жернова"))
    table.click(row_of(dungeon, "Чулан"))
    page.notes.setFocus()
    page.notes.appendPlainText("и ключ")
    path = table.desk.session.path
    table.close()
    saved = read_campaign(path)
    scene = saved.scenes[-1]
    assert (scene.name, scene.floor, scene.difficulty, scene.notes) == (
        "Чулан",
        1,
        13,
        "Под тазом люк\nи ключ",
    )
    assert [thing.name for thing in scene.targets + scene.loot] == ["Упырёныш 1", "Упырёныш 2", "Медный таз"]
    assert saved.scene == playing


def test_the_library_drops_into_a_prepared_scene_and_it_undoes_there(table):
    table.click(table.bar("library"))
    table.write("печной")
    dungeon = open_dungeon(table)
    table.click(row_of(dungeon, "Жернова"))
    before = table.campaign
    table.drag((table.docks.extras["library"].list, "row:0"), (dungeon.scene_page.targets, ""))
    assert (dungeon.part.targets[-1].name, table.campaign.scene) == ("Печной змей", before.scene)
    table.activate(dungeon)
    dungeon.outline.setFocus()
    table.press("Ctrl+Z")
    assert table.campaign is before


def test_a_loot_table_is_made_weighted_and_rolled(table):
    dungeon = open_dungeon(table)
    table.click(dungeon.add_table)
    table.enter("Мусор")
    dungeon.loot_page.new_item.setFocus()
    table.enter("гнутая ложка")
    table.click((dungeon.loot_page.rows, "ui/plus:0"))
    table.click(dungeon.go)
    made = table.campaign.loot_tables[-1]
    assert (made.name, made.rows[0].weight, table.campaign.stash[-1].name) == ("Мусор", 2, "Гнутая ложка")
    table.click(dungeon.remove)
    assert (made in table.campaign.loot_tables, dungeon.part) == (False, table.campaign.scene)


def test_cells_are_added_to_the_open_loot_table(table):
    before = table.campaign.loot_tables
    dungeon = open_dungeon(table)
    table.click(row_of(dungeon, before[0].name))
    QGuiApplication.clipboard().setText("Предмет\tВес\nПуговица\t7")
    table.click(dungeon.sheets)
    table.choose("Вставить")
    table.click(table.dialog(ImportPreview).confirm)
    *old, new = table.campaign.loot_tables[0].rows
    assert (tuple(old), new.weight, table.campaign.loot_tables[1:]) == (before[0].rows, 7, before[1:])
    assert before[0].name in table.said


def test_scenes_are_reordered_within_their_floor(table):
    first, second, third = (scene.name for scene in table.campaign.scenes[:3])
    dungeon = open_dungeon(table)
    table.click(row_of(dungeon, second))
    table.press("Alt+Down")
    table.press("Alt+Down")
    assert [scene.name for scene in table.campaign.scenes[:3]] == [first, third, second]
    assert (dungeon.part.name, dungeon.down.isEnabled()) == (second, False)
    table.click(dungeon.up)
    table.right_click(row_of(dungeon, second))
    table.choose("Выше")
    assert [scene.name for scene in table.campaign.scenes[:3]] == [second, first, third]


def test_a_copy_of_a_scene_is_fresh_and_shares_nothing(table):
    table.desk.run(Damage(target=table.target("Гоблин 1").id, amount=2))
    original = table.campaign.scene
    dungeon = open_dungeon(table)
    table.click(dungeon.copy)
    copy = table.campaign.scenes[1]
    assert (dungeon.part, copy.name, copy.visited) == (copy, f"{original.name} (копия)", False)
    assert [(one.name, one.left) for one in copy.targets] == [
        (one.name, one.total) for one in original.targets
    ]
    assert [item.as_spec() for item in copy.loot] == [item.as_spec() for item in original.loot]
    assert not {one.id for one in copy.targets + copy.loot} & {
        one.id for one in original.targets + original.loot
    }
    assert table.campaign.scene == original


def test_a_scene_is_ticked_only_when_nothing_there_stands(table):
    def icon():
        outline, key = row_of(open_dungeon(table), lair.name)
        return outline.row_at(int(key.removeprefix("row:"))).icon

    start, lair = table.campaign.current, table.campaign.scenes[2]
    there, back = EnterScene(scene=lair.id), EnterScene(scene=start)
    table.desk.run(Batch(commands=(there, back)))
    assert icon() == "ui/boss"
    table.desk.run(Batch(commands=(there, *(Damage(target=one.id, amount=99) for one in lair.targets), back)))
    assert icon() == "ui/check"


@pytest.mark.parametrize("scene", ["Мельничный подвал", "Жернова"])
def test_a_timer_takes_the_typed_name_and_can_be_hidden(table, scene):
    dungeon = open_dungeon(table)
    table.click(row_of(dungeon, scene))
    page = dungeon.scene_page
    page.new_target.setText("Обвал")
    table.click(page.new_timer)
    assert table.dialog(TimerEditor).parent() is dungeon
    table.enter("3")
    timer = dungeon.part.timers[-1]
    assert (timer.name, timer.left, timer.hidden, page.new_target.text()) == ("Обвал", 3, False, "")
    last = len(page.targets.rows) - 1
    page.targets.move_to(last)
    table.click((page.targets, f"ui/eye:{last}"))
    assert (dungeon.part.timers[-1], "Обвал" in str(table.last_lines)) == (timer.but(hidden=True), False)
    table.click((page.targets, f"ui/eye-off:{last}"))
    assert dungeon.part.timers[-1] == timer


def test_a_timer_in_a_room_ahead_asks_for_no_die_and_shows_its_dice(table):
    dungeon = open_dungeon(table)
    table.click(row_of(dungeon, "Жернова"))
    page = dungeon.scene_page
    page.new_target.setText("Обвал")
    table.click(page.new_timer)
    table.enter("")
    row = page.targets.row_at(len(page.targets.rows) - 1)
    assert (row.title, row.detail, table.desk.table.rolls.open) == ("Обвал", "d4 раунда", {})


def test_an_ally_waits_in_a_room_as_an_ally_and_leaves_it_cleared(table):
    dungeon = open_dungeon(table)
    table.click(row_of(dungeon, "Плавучая лавка"))
    page, start = dungeon.scene_page, table.campaign.current
    table.click(page.new_ally)
    table.enter("Лодочник")
    ally, outline = dungeon.part.targets[-1], dungeon.outline
    assert (ally.name, ally.kind) == ("Лодочник", "ally")
    assert page.targets.row_at(dungeon.part.targets.index(ally)).detail.startswith("Союзник")
    assert outline.row_at(outline.place).detail.endswith("1 союзник")
    table.desk.run(EditTarget(target=ally.id, scene=dungeon.part.id, hidden=True))
    table.desk.run(Batch(commands=(EnterScene(scene=dungeon.part.id), EnterScene(scene=start))))
    assert outline.row_at(outline.place).icon == "ui/check"


@pytest.mark.parametrize("listing", ["targets", "loot"])
def test_an_editor_opens_above_the_dungeon(table, listing):
    dungeon = open_dungeon(table)
    table.click(row_of(dungeon, "Амбар атамана"))
    table.double_click((getattr(dungeon.scene_page, listing), "row:0"))
    assert table.dialog(Form).parent() is dungeon


@pytest.mark.parametrize("language", ["ru", "en"])
def test_the_library_stays_in_sight(open_table, language):
    table = open_table(language=language, demo=True)
    table.click(table.bar("library"))
    library = table.docks.extras["library"].list
    assert open_dungeon(table).frameGeometry().right() < library.mapToGlobal(library.rect().topLeft()).x()


def test_every_button_has_a_label(table):
    dungeon = open_dungeon(table)
    steppers = [button for one in dungeon.findChildren(Stepper) for button in one.findChildren(Button)]
    assert [
        one.toolTip() for one in dungeon.findChildren(Button) if not one.text() and one not in steppers
    ] == []
    for listing in (dungeon.outline, dungeon.scene_page.targets, dungeon.scene_page.loot):
        labels = [one.label for place in range(len(listing.rows)) for one in listing.row_at(place).buttons]
        assert labels and all(labels)


def test_a_trap_from_the_library_lands_in_the_room_being_prepared(table):
    table.click(table.bar("library"))
    library = table.docks.extras["library"]
    library.search.setText("ловушка")
    dungeon, in_play = open_dungeon(table), table.campaign.scene
    table.click(row_of(dungeon, "Жернова"))
    table.drag((library.list, "row:0"), (dungeon.scene_page.targets, ""))
    trap = dungeon.part.targets[-1]
    assert (trap.name, trap.kind, table.campaign.scene) == ("Ловушка с дротиками", "task", in_play)
