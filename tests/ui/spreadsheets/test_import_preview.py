from PySide6.QtCore import QPoint
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest

from companion.exchange.library import Library
from companion.exchange.sheets.files import read_sheets
from companion.model.item import ItemSpec
from companion.model.scene import FoeSpec
from companion.text.spreadsheets import export_things
from companion.ui.spreadsheets.preview import ImportPreview
from tests.exchange.sheets.test_reading import SAMPLES
from tests.ui.driver import LEFT, settle


def preview_of(table, path):
    table.window.keeper.open_any(path)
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
    table.window.keeper.open_any(tmp_path / "old.xls")
    settle()
    assert "xlsx" in table.said


def test_the_stash_is_exported(table, tmp_path, monkeypatch):
    monkeypatch.setattr("companion.ui.spreadsheets.transfer.ask_save", lambda *_: tmp_path / "stash.csv")
    table.click((table.docks.stash.titleBarWidget(), "menu"))
    table.choose("Экспорт", "Предметы в CSV")
    (sheet,) = read_sheets(tmp_path / "stash.csv")
    assert [row.cells[0] for row in sheet.rows[1:]] == [item.name for item in table.campaign.stash]
