"""Notes on their way into the window: dropped, pasted or chosen, corrected, and imported again."""

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent, QGuiApplication

from companion.model.rules.dungeon import EditScene
from companion.text.log import event_line
from companion.ui.tools.dungeon import files
from companion.ui.tools.dungeon.dialog import DungeonDialog
from companion.ui.tools.notes import opening
from companion.ui.tools.notes.preview import NotesPreview
from companion.ui.tools.spreadsheets.preview import ImportPreview
from tests.exchange.notes.importing import SAMPLES
from tests.ui.driver import LEFT, PLAIN, settle

NOTES = """# Маяк

Смотритель продал лампу.

## Причал
> Скрипят сваи.

Под настилом ключ.

Краб-переросток

## Лестница
> Ступени уходят вверх.

Враги: чайка 4 хп +1 к4
"""


def drop(table, data, on=None):
    if not isinstance(data, QMimeData):
        path, data = data, QMimeData()
        data.setUrls([QUrl.fromLocalFile(str(path))])
    (on or table.window).dropEvent(QDropEvent(QPointF(9, 9), Qt.DropAction.CopyAction, data, LEFT, PLAIN))
    table.inputs += 1
    settle()


def paste(table, text):
    QGuiApplication.clipboard().setText(text)
    table.press("Ctrl+V")


def click_role(table, preview, beginning, role):
    index = next(n for n, part in enumerate(preview.notes.parts) if part.passage.text.startswith(beginning))
    table.click((preview.notes, f"part:{index}:{role}"))


def new_rooms(table):
    return [scene for scene in table.campaign.scenes if scene.origin]


def is_open(table):
    return any(dialog.isVisible() for dialog in table.window.findChildren(NotesPreview))


def test_five_rooms_from_the_first_screen_take_three_inputs(open_table, monkeypatch):
    table = open_table()
    monkeypatch.setattr(opening, "ask_open", lambda *_asked: SAMPLES / "monastery.md")
    table.click((table.window.centralWidget(), "notes"))
    table.inputs += 1  # The file is chosen in the system's dialog.
    table.dialog(NotesPreview)
    table.press("Return")
    assert (table.inputs, len(table.campaign.scenes), table.campaign.scene.name) == (3, 5, "Притвор")
    assert table.desk.session.path.exists()


def test_a_dropped_word_file_is_read_beside_the_window_and_is_one_step_of_undo(table, qtbot):
    before = table.campaign
    drop(table, SAMPLES / "apiary.docx")
    preview = table.dialog(NotesPreview)
    qtbot.waitUntil(preview.go.isEnabled, timeout=20_000)
    assert table.campaign is before
    table.click(preview.go)
    assert (table.inputs, new_rooms(table)[0].floor, new_rooms(table)[0].name) == (2, 4, "Омшаник")
    table.activate(table.window)
    table.press("Ctrl+Z")
    assert table.campaign == before


def test_one_click_changes_a_role_splits_a_room_or_joins_two(table):
    paste(table, NOTES)
    preview = table.dialog(NotesPreview)
    click_role(table, preview, "Скрипят", "secret")
    click_role(table, preview, "Краб", "foe")
    click_role(table, preview, "Лестница", "room")
    click_role(table, preview, "Ступени", "room")
    table.press("Return")
    pier, second = new_rooms(table)
    assert (pier.read_aloud, pier.notes) == ("", "Скрипят сваи.\n\nПод настилом ключ.\n\nЛестница")
    assert [(room.name, room.targets[0].name) for room in (pier, second)] == [
        ("Причал", "Краб-переросток"),
        ("Причал (2)", "Чайка"),
    ]


def test_all_texts_can_be_made_secrets_and_stay_so_in_the_next_import(table):
    paste(table, NOTES)
    preview = table.dialog(NotesPreview)
    table.click(preview.all_secret)
    table.click(preview.go)
    table.activate(table.window)
    paste(table, NOTES + "\n## Фонарь\n> Совет: не спешить.\n\n> Тут светло.")
    preview = table.dialog(NotesPreview)
    assert (preview.all_secret.isChecked(), preview.summary.text()) == (True, "Новое: Фонарь.")
    table.click(preview.go)
    assert [room.read_aloud for room in new_rooms(table)] == ["", "", ""]


def test_an_edit_that_would_be_lost_is_listed_and_can_be_kept(table):
    paste(table, NOTES)
    table.click(table.dialog(NotesPreview).go)
    pier, stairs = new_rooms(table)
    table.activate(table.window)
    paste(table, NOTES.replace("ключ", "клад").replace("вверх", "вниз"))
    preview = table.dialog(NotesPreview)
    # The campaign may change while the preview is open.
    table.desk.run(EditScene(scene=pier.id, notes="Моё."))
    assert (
        preview.summary.text()
        == "Изменилось: Причал, Лестница. Правки, сделанные в программе, пропадут: Причал."
    )
    table.click((preview.rooms, f"keep:{pier.id}"))
    table.click(preview.go)
    assert [(room.id, room.notes, room.read_aloud) for room in new_rooms(table)] == [
        (pier.id, "Моё.", "Скрипят сваи."),
        (stairs.id, "", "Ступени уходят вниз."),
    ]


def test_rooms_pasted_into_the_foes_field_are_notes_and_a_list_of_foes_is_not(table):
    table.press("Ctrl+G")
    paste(table, "3 гоблина\nорк 12 +2 к8")
    assert (is_open(table), table.window.strip.adding.field.text()) == (False, "3 гоблина\nорк 12 +2 к8")
    paste(table, NOTES)
    assert is_open(table)


def test_a_pasted_page_keeps_its_italics_and_dropped_cells_are_a_table(table):
    page = QMimeData()
    page.setText("Причал\nСкрипят старые сваи.\nПод настилом лежит ключ.")
    page.setHtml("<h2>Причал</h2><p><i>Скрипят старые сваи.</i></p><p>Под настилом лежит ключ.</p>")
    drop(table, page)
    table.click(table.dialog(NotesPreview).go)
    assert new_rooms(table)[0].read_aloud == "Скрипят старые сваи."
    cells = QMimeData()
    cells.setText("Название\tУрон\nГрабли\tк6\nВилы\tк8")
    drop(table, cells)
    assert table.dialog(ImportPreview)


@pytest.mark.parametrize("name", ["old.doc", "book.pdf"])
def test_a_file_that_cannot_be_read_says_to_paste_its_text(table, tmp_path, name):
    (tmp_path / name).write_bytes(b"%PDF-1.4" if name.endswith("pdf") else b"\xd0\xcf\x11\xe0")
    drop(table, tmp_path / name)
    assert (is_open(table), "скопируйте текст" in table.window.banner.notices["notes"].text) == (False, True)


def test_dungeon_takes_a_dropped_file_and_the_open_log_tells_of_a_second_import(table):
    table.press("Ctrl+D")
    for _time in range(2):
        drop(table, SAMPLES / "monastery.md", on=table.dialog(DungeonDialog))
        table.click(table.dialog(NotesPreview).go)
    (event,) = table.desk.session.entries[-1].events
    assert (len(new_rooms(table)), event_line(event).text) == (
        5,
        "Подземелье обновлено по заметкам: monastery",
    )


def test_a_rooms_page_takes_a_pasted_room(table):
    table.press("Ctrl+D")
    dungeon = table.dialog(DungeonDialog)
    table.click(dungeon.add_scene)
    room = dungeon.part
    paste(table, "## 7. Сарай\nСл 9\n> Пахнет сеном.\n\n### В углу\nЛут: вилы к6")
    table.click(table.dialog(NotesPreview).go)
    now = table.campaign.scene_by_id(room.id)
    assert (now.name, now.floor, now.difficulty, now.read_aloud) == ("Сарай", room.floor, 9, "Пахнет сеном.")
    assert (now.loot[0].name, dungeon.scene_page.name.text(), len(new_rooms(table))) == ("Вилы", "Сарай", 1)


def test_the_premise_is_under_each_rooms_secrets_and_goes_out_with_the_floor(table, tmp_path, monkeypatch):
    paste(table, NOTES)
    table.click(table.dialog(NotesPreview).go)
    table.activate(table.window)
    table.press("Ctrl+D")
    dungeon = table.dialog(DungeonDialog)
    page = dungeon.scene_page
    assert not page.premise.isVisible()
    table.press("End")
    while getattr(dungeon.part, "name", "") != "Лестница":
        table.press("Up")
    assert (page.premise.isVisible(), page.premise.toPlainText()) == (True, "Смотритель продал лампу.")
    monkeypatch.setattr(files, "ask_save", lambda *_asked: tmp_path / "маяк.md")
    table.click(dungeon.sheets)
    table.choose("Экспорт этажа в заметки")
    assert "## Этаж 4. Маяк\n\nСмотритель продал лампу.\n\n### 1. Причал" in (tmp_path / "маяк.md").read_text(
        "utf-8"
    )
