"""The library with 5,000 entries, and a spreadsheet at the limit: `python -m tests.benchmarks.library`."""

import statistics
import time
from functools import partial
from itertools import cycle

from tests.benchmarks.offscreen import drawn, sample_table, spread

QUERIES = ("зелье леч", "vtx", "ёж", "оружие", "нет такого")


def keystrokes(table, dock):
    typed = (query[:length] for query in QUERIES * 3 for length in range(len(query) + 1))
    return [drawn(table, partial(dock.search.setText, text)) for text in typed]


def seconds(what, work):
    began = time.perf_counter()
    work()
    print(f"{what}: {time.perf_counter() - began:.2f} s")


def main():
    with sample_table() as table:
        from companion.exchange.library import Library
        from companion.exchange.sheets.files import read_sheets
        from companion.exchange.starter import ReadyHero, starter_set
        from companion.model.state.item import ItemSpec
        from companion.reading.tables.table import Table
        from companion.text.spreadsheets import export_things

        table.click(table.bar("library"))
        dock = table.docks.extras["library"]
        small = keystrokes(table, dock)
        models = [thing for thing in starter_set("ru") if not isinstance(thing, ReadyHero)]
        many = [
            thing.but(name=f"{thing.name} {number}") for number, thing in zip(range(65_000), cycle(models))
        ]
        library = Library()
        library.save(many[:5_000])
        seconds("reading and indexing 5,000", partial(dock.search.setText, "м"))
        large = keystrokes(table, dock)
        print(f"a keystroke, the starter set: {spread(small)}")
        ratio = statistics.median(large) / statistics.median(small)
        print(f"a keystroke, 5,000 more: {spread(large)}: {ratio:.2f}×")
        seconds("saving one more", lambda: library.save([ItemSpec(name="Ещё")]))
        items = [thing for thing in many if isinstance(thing, ItemSpec)]
        for name, count in (("a.csv", 50_000), ("a.xlsx", 5_000)):
            path = library.path.with_name(name)
            export_things(path, items[:count])
            seconds(
                f"reading {count} rows of {path.suffix}",
                lambda path=path: Table.of(read_sheets(path)[0]).read(),
            )


if __name__ == "__main__":
    main()
