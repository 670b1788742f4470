"""Workbooks of each format, and those past the limits."""

import zipfile

import pytest

from companion.cli.main import main
from companion.exchange.sheets.files import read_sheets
from companion.reading.tables.grid import SheetError
from tests.exchange.sheets.test_reading import LOOT, SAMPLES, loot_of, workbook

STRICT = {
    b"schemas.openxmlformats.org/spreadsheetml/2006/main": b"purl.oclc.org/ooxml/spreadsheetml/main",
    b"schemas.openxmlformats.org/officeDocument/2006/rel": b"purl.oclc.org/ooxml/officeDocument/rel",
}


def rewritten(source, target, changes):
    with zipfile.ZipFile(source) as old, zipfile.ZipFile(target, "w") as new:
        for name in old.namelist():
            data = old.read(name)
            for before, after in changes.items():
                data = data.replace(before, after)
            new.writestr(name, data)
    return target


def refusal(path):
    with pytest.raises(SheetError) as caught:
        read_sheets(path)
    return caught.value.code


def test_a_strict_workbook_is_read(tmp_path):
    assert loot_of(rewritten(SAMPLES / "loot-workbook.xlsx", tmp_path / "a.xlsx", STRICT)) == LOOT


def test_cells_keep_their_places_and_errors(tmp_path):
    rows = [[], [None, "name", "str"], [None, "Меч", "#NAME?"], [], [None, "=A1"]]
    (sheet,) = read_sheets(workbook(tmp_path / "a.xlsx", rows))
    assert [(row.number, row.cell(1), row.cell(2)) for row in sheet.rows] == [
        (2, "name", "str"),
        (3, "Меч", "#NAME?"),
        (5, "#FORMULA!", ""),
    ]


@pytest.mark.parametrize(
    ("cell", "code"),
    [("GS1", "too_many_columns"), ("XFD1048576", "too_many_columns"), ("GR1048576", "too_many_rows")],
)
def test_one_far_cell_is_refused_before_the_sheet_is_laid_out(tmp_path, cell, code):
    path = workbook(tmp_path / "a.xlsx", [["name"], ["Меч"]], lambda sheet: sheet.__setitem__(cell, 1))
    assert refusal(path) == code


@pytest.mark.parametrize(
    ("tag", "repeats", "code"),
    [(b"table-cell", b"columns", "too_many_columns"), (b"table-row", b"rows", "too_many_rows")],
)
def test_repeated_cells_count_toward_the_limits(tmp_path, tag, repeats, code):
    change = {b"<table:" + tag: b'<table:%b table:number-%b-repeated="900000"' % (tag, repeats)}
    assert refusal(rewritten(SAMPLES / "loot-calc.ods", tmp_path / "a.ods", change)) == code


def test_a_far_cell_is_found_without_its_address(tmp_path):
    path = workbook(tmp_path / "a.xlsx", [["name"], ["Меч"]])
    far = b'<row r="1000000">' + b"<c><v>1</v></c>" * 100 + b"</row></sheetData>"
    assert refusal(rewritten(path, tmp_path / "b.xlsx", {b"</sheetData>": far})) == "too_many_rows"


def with_cells(tmp_path, cells):
    path = workbook(tmp_path / "a.xlsx", [["name", "str", "dex"]])
    row = b'<row r="2"><c t="inlineStr"><is><t>Axe</t></is></c>%b</row></sheetData>' % cells
    return rewritten(path, tmp_path / "b.xlsx", {b"</sheetData>": row})


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (b'<c><f>1+1</f><v>2</v></c><c t="str"><f>""</f><v></v></c>', ["Axe", "2", ""]),
        (b'<c t="e"><f>1/0</f><v>#DIV/0!</v></c><c><f>1+1</f><v>2</v></c>', ["Axe", "#DIV/0!", "2"]),
        (
            b'<c r="B2"><f t="shared" si="0">A2</f><v>2</v></c><c r="C2"><f t="shared" si="0"/></c>',
            ["Axe", "2", "#FORMULA!"],
        ),
    ],
)
def test_a_formula_gives_its_result_or_its_failure(tmp_path, cells, expected):
    (sheet,) = read_sheets(with_cells(tmp_path, cells))
    assert (sheet.rows[1].cells, sheet.unchecked_formulas) == (expected, False)


def test_formulas_with_their_results_need_no_second_reading(tmp_path, monkeypatch):
    monkeypatch.delattr("openpyxl.load_workbook")
    (sheet,) = read_sheets(with_cells(tmp_path, b"<c><f>1+1</f><v>2</v></c>"))
    assert (sheet.rows[1].cell(1), sheet.unchecked_formulas) == ("2", False)


def test_an_error_that_cannot_be_placed_is_still_reported(tmp_path, capsys):
    strict = rewritten(with_cells(tmp_path, b'<c t="e"><v>#N/A</v></c>'), tmp_path / "c.xlsx", STRICT)
    error = b'<table:table-cell table:formula="of:=1/0" calcext:value-type="error"/>'
    ods = rewritten(SAMPLES / "loot-calc.ods", tmp_path / "a.ods", {b"<table:table-cell/>": error})
    for path, is_reported in ((strict, True), (ods, True), (SAMPLES / "loot-calc.ods", False)):
        assert main(["import", "items", str(path), "--lang", "en"]) == 0
        assert ("A formula with an error" in capsys.readouterr().err) == is_reported
