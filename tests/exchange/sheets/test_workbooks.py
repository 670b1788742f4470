"""Workbooks of each format, and those past the limits."""

import zipfile

import pytest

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
