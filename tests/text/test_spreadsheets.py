import random

import openpyxl
import pytest

from companion.exchange.sheets.files import read_sheets
from companion.exchange.starter import starter_set
from companion.model.state.item import ItemSpec
from companion.model.state.scene import FoeSpec
from companion.reading.tables.table import Table
from companion.text.language import speaking
from companion.text.spreadsheets import export_things
from tests.reading import random_things

AWKWARD = [
    ItemSpec(name="=1+1", description='+ раз;\n- "два"'),
    ItemSpec(name="'=уже с апострофом", bonuses={"dex": -1}),
    ItemSpec(name="@меч", kind="weapon", stat="dex"),
]


def read_back(path):
    readings = [Table.of(sheet).read() for sheet in read_sheets(path)]
    assert not any(reading.faults or reading.unread_columns for reading in readings)
    return [found.thing for reading in readings for found in reading.found]


@pytest.mark.parametrize("language", ["ru", "en"])
def test_an_export_reads_back_unchanged(tmp_path, language):
    items = [thing for thing in starter_set(language) if isinstance(thing, ItemSpec)] + AWKWARD
    foes = [thing for thing in starter_set(language) if isinstance(thing, FoeSpec)]
    for name, things in {"all.xlsx": items + foes, "items.csv": items, "foes.CSV": foes}.items():
        with speaking(language):
            export_things(tmp_path / name, things)
        assert read_back(tmp_path / name) == things


@pytest.mark.parametrize("language", ["ru", "en"])
def test_any_things_read_back_with_their_lore_refill_ammo_sides_and_endings(tmp_path, language):
    rng = random.Random(language)
    things = [random_things.item(rng) for _ in range(150)] + [random_things.foe(rng) for _ in range(150)]
    with speaking(language):
        export_things(tmp_path / "all.xlsx", things)
    for read, thing in zip(read_back(tmp_path / "all.xlsx"), things, strict=True):
        assert read == thing


def test_a_rare_column_is_written_only_if_a_row_uses_it(tmp_path):
    def headings(thing):
        export_things(tmp_path / "a.csv", [thing])
        return set((tmp_path / "a.csv").read_text("utf-8-sig").splitlines()[0].split(","))

    item, foe = ItemSpec(name="Bow"), FoeSpec(name="Dog")
    rare = item.but(lore="Old.", refill="rest", ammo="Arrows", unknown=True)
    assert headings(rare) - headings(item) == {"Lore", "Refill", "Max charges", "Ammo", "Unidentified"}
    assert headings(foe.but(ally=True, lore="Old.")) - headings(foe) == {"Ally", "Lore"}


def test_text_that_looks_like_a_formula_stays_text(tmp_path):
    export_things(tmp_path / "a.xlsx", AWKWARD)
    export_things(tmp_path / "a.csv", AWKWARD)
    cell = openpyxl.load_workbook(tmp_path / "a.xlsx").active["A2"]
    assert (cell.value, cell.data_type) == ("=1+1", "s")
    assert (tmp_path / "a.csv").read_text("utf-8").splitlines()[1].startswith("'=1+1")
