from PySide6.QtCore import QPoint
from PySide6.QtGui import QContextMenuEvent, QGuiApplication
from PySide6.QtTest import QTest

from companion.exchange.library import Library
from companion.exchange.sheets.files import read_sheets
from companion.model.state.item import ItemSpec
from companion.model.state.scene import FoeSpec
from companion.text.spreadsheets import export_things
from companion.ui.tools.spreadsheets import transfer
from companion.ui.tools.spreadsheets.preview import ImportPreview
from tests.exchange.sheets.test_reading import SAMPLES
from tests.ui.driver import LEFT, settle


def preview_of(table, path):
    table.window.campaigns.open_any(path)
    settle()
    return table.dialog(ImportPreview)


def send_to(preview, destination):
    preview.destination.setCurrentIndex(preview.destination.findData(destination))


def test_a_bad_row_blocks_the_import_until_it_is_corrected(table):
    before = table.campaign
    preview = preview_of(table, SAMPLES / "bad-die.csv")
    assert (preview.confirm.isEnabled(), "Строка 3" in preview.problems.text()) == (False, True)
    preview.grid.setData(preview.grid.first_fault(), "к8")
    send_to(preview, "play")
    table.click(preview.confirm)
    assert [(item.name, item.die) for item in table.campaign.stash[-2:]] == [("Коса", 8), ("Кинжал", 6)]
    table.desk.undo()
    assert table.campaign is before


def test_pasted_cells_have_their_columns_named_by_hand(table):
    QGuiApplication.clipboard().setText("Шлем\t1\nТопор\t0\n")
    table.press("Ctrl+Shift+V")
    preview = table.dialog(ImportPreview)
    assert "B" in preview.notes.text()
    header = preview.view.horizontalHeader()
    QTest.mouseClick(header.viewport(), LEFT, pos=QPoint(header.sectionViewportPosition(2) + 15, 10))
    table.choose("Броня")
    table.click(preview.confirm)
    assert [(item.kind, item.bonuses) for item in Library().things] == [
        ("armor", {"armor": 1}),
        ("weapon", {}),
    ]


def test_every_sheet_of_a_workbook_comes_in_or_none(table, tmp_path):
    before = table.campaign
    export_things(tmp_path / "a.xlsx", [ItemSpec(name="Мел"), *[FoeSpec(name="Крыса")] * 500])
    preview = preview_of(table, tmp_path / "a.xlsx")
    send_to(preview, "play")
    table.click(preview.confirm)
    assert (table.campaign is before, "500" in preview.problems.text()) == (True, True)
    preview.sheet.setCurrentIndex(1)
    table.click(preview.subject.buttons[""])
    send_to(preview, "loot")
    table.click(preview.confirm)
    assert [row.item.name for row in table.campaign.loot_tables[-1].rows] == ["Мел"]


def test_an_unreadable_file_is_explained(table, tmp_path):
    (tmp_path / "old.xls").write_bytes(b"\xd0\xcf\x11\xe0")
    table.window.campaigns.open_any(tmp_path / "old.xls")
    settle()
    assert "xlsx" in table.said


def test_stat_blocks_are_named_as_left_out(table, tmp_path):
    page = "## Гоблин\n**Хиты** 7\n"
    (tmp_path / "a.md").write_text(page, "utf-8")
    table.window.campaigns.open_any(tmp_path / "a.md")
    settle()
    assert "Гоблин" in table.said
    (tmp_path / "a.md").write_text(page + "# Лавка\n| Имя |\n|-|\n| Мел |", "utf-8")
    preview = preview_of(table, tmp_path / "a.md")
    assert ("Гоблин" in preview.notes.text(), preview.confirm.isEnabled()) == (True, True)


def test_a_list_with_rolls_becomes_a_loot_table(table):
    QGuiApplication.clipboard().setText("1-10 Верёвка\n11-15 Лампа")
    table.press("Ctrl+Shift+V")
    table.click(table.dialog(ImportPreview).confirm)
    rows = table.campaign.loot_tables[-1].rows
    assert [(row.item.name, row.weight) for row in rows] == [("Верёвка", 10), ("Лампа", 5)]


def test_the_stash_is_exported(table, tmp_path, monkeypatch):
    monkeypatch.setattr(
        "companion.ui.tools.spreadsheets.transfer.ask_save", lambda *_: tmp_path / "stash.csv"
    )
    table.click((table.docks.stash.titleBarWidget(), "menu"))
    table.choose("Экспорт", "Предметы в CSV")
    (sheet,) = read_sheets(tmp_path / "stash.csv")
    assert [row.cells[0] for row in sheet.rows[1:]] == [item.name for item in table.campaign.stash]


def pasted(table, text, destination=""):
    QGuiApplication.clipboard().setText(text)
    table.window.tools.paste_cells(destination)
    return table.dialog(ImportPreview)


def test_rows_are_skipped_only_when_asked_and_shown_so(table):
    preview = pasted(table, "Лут\nИмя;Урон\nМел;\n" + "Грабли;к7\n" * 6, "play")
    view, grid = preview.view, preview.grid
    assert preview.problems.text().endswith("И ещё 3 строки с ошибками.")
    assert view.horizontalHeader().length() == view.viewport().width()
    view.setFocus()
    view.setCurrentIndex(grid.index(1, 1))
    table.press("Del")
    assert (grid.index(1, 0).data(), preview.confirm.isEnabled()) == ("пропущена", False)
    assert [line.rpartition(": ")[2] for line in preview.notes.text().splitlines()] == [
        "строка № 1.",
        "строка № 4.",
    ]
    point = view.visualRect(grid.index(1, 1)).center()
    QGuiApplication.sendEvent(
        view.viewport(), QContextMenuEvent(QContextMenuEvent.Reason.Mouse, point, point)
    )
    table.choose("Не пропускать")
    assert len(grid.reading.faults) == 6
    table.click(preview.skip_faults)
    table.click(preview.confirm)
    assert (table.campaign.stash[-1].name, table.said) == ("Мел", "Импортировано: 1 предмет → общая куча.")


def test_a_correction_is_offered_for_the_equal_cells(table):
    preview = pasted(table, "Имя;Вид\nА;магия\nБ;Магия\nДрын;магия\nГ;броня")
    preview.grid.setData(preview.grid.first_fault(), "оружие")
    assert (preview.correct_alike.text(), len(preview.grid.reading.faults)) == (
        "Исправить ещё 2 такие же ячейки",
        2,
    )
    table.click(preview.correct_alike)
    assert not preview.correct_alike.isVisible()
    table.click(preview.confirm)
    assert [(item.name, item.kind) for item in Library().things][2:] == [("Дрын", "weapon"), ("Г", "armor")]


def test_the_library_takes_one_of_each_and_tells_of_namesakes(table):
    Library().save([ItemSpec(name="Мой мел")])
    preview = pasted(table, "Имя;Кол-во\nмой мел;5\nКинжал;2")
    assert [line.rpartition(": ")[2] for line in preview.namesakes.text().splitlines()] == [
        "Мой мел.",
        "Кинжал.",
    ]
    assert "Кол-во" in preview.notes.text()
    send_to(preview, "play")
    assert (preview.namesakes.isVisible(), "7 предметов" in preview.confirm.text()) == (False, True)
    send_to(preview, "library")
    table.click(preview.confirm)
    assert len(Library().things) == 2


def test_chances_make_a_loot_table_and_are_left_out_elsewhere(table):
    preview = pasted(table, "Предмет;Вес;Шанс\nМонета;1;90%\nРубин;2;10%")
    assert preview.destination.currentData() == "loot"
    send_to(preview, "play")
    assert "Вес, Шанс" in preview.notes.text()
    send_to(preview, "loot")
    table.click(preview.confirm)
    assert [row.weight for row in table.campaign.loot_tables[-1].rows] == [90, 10]


def test_scenes_make_a_new_floor_wherever_the_import_began(table):
    text = "Комната;Враг;Сложность\nШлюз;Пиявка;11\n;Рак;14\nАлтарь;Жрец;15"
    for began in ("library", "play", f"scene:{table.campaign.current}"):
        preview = pasted(table, text, began)
        assert (preview.destination.currentText(), preview.destination.currentIndex()) == (
            "Новый этаж 4 из таблицы",
            2,
        )
        preview.reject()
    preview = pasted(table, text)
    assert (preview.confirm.isEnabled(), "14 в строке 3" in preview.problems.text()) == (False, True)
    preview.grid.setData(preview.grid.index(1, 3), "")
    table.click(preview.confirm)
    assert ([scene.difficulty for scene in table.campaign.scenes[-2:]], "Этаж 4" in table.said) == (
        [11, 15],
        True,
    )


def test_the_file_filter_offers_only_what_can_be_read(table, monkeypatch):
    filters = []
    monkeypatch.setattr(transfer, "ask_open", lambda _parent, _title, kinds: filters.append(kinds))
    table.window.tools.import_spreadsheet()
    assert filters[0].endswith("(*.xlsx *.xlsm *.xls *.ods *.csv *.tsv *.txt *.md)")


def read_as(preview, encoding):
    preview.encoding.setCurrentText(encoding)
    preview.encoding.textActivated.emit(encoding)
    settle()


def test_the_encoding_is_named_and_another_can_be_chosen(table, tmp_path):
    (tmp_path / "a.csv").write_bytes("name;uses\nЯды;1\nМеч;1\nЛук;1\n".encode("cp1251"))
    preview = preview_of(table, tmp_path / "a.csv")
    assert (preview.encoding.isVisible(), preview.encoding.currentText()) == (True, "Windows-1251")
    read_as(preview, "Mac-Cyrillic")
    assert preview.grid.index(1, 1).data() == "ћеч"
    read_as(preview, "UTF-8")
    assert ("UTF-8" in table.said, preview.encoding.currentText()) == (True, "Mac-Cyrillic")
    read_as(preview, "Windows-1251")
    send_to(preview, "play")
    table.click(preview.confirm)
    assert [item.name for item in table.campaign.stash[-3:]] == ["Яды", "Меч", "Лук"]


def test_a_workbook_has_no_encoding_to_choose(table):
    assert not preview_of(table, SAMPLES / "loot-workbook.xlsx").encoding.isVisible()


def test_the_russian_window_reads_one_russian_word_in_windows_1251(table, tmp_path):
    (tmp_path / "loot.csv").write_bytes("name;kind\r\nМеч;weapon\r\n".encode("cp1251"))
    preview = preview_of(table, tmp_path / "loot.csv")
    assert [found.thing.name for found in preview.grid.reading.found] == ["Меч"]
    assert preview.encoding.findText("KOI8-R") > 0 and preview.encoding.findText("Windows-1252") > 0
