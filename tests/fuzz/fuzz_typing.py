"""Fuzz the reader of typed lines and tables: `python -m tests.fuzz.fuzz_typing [SECONDS]`. Needs atheris."""

import sys
import tempfile
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["companion.reading"]):
    from tests.reading.any_input import LINES, TABLES, shuffled_line, shuffled_table, try_line, try_table


def picker(data):
    choices = atheris.FuzzedDataProvider(data)
    return lambda values: values[choices.ConsumeIntInRange(0, len(values) - 1)]


READERS = (
    lambda data: try_line(data.decode(errors="replace")),
    lambda data: try_table(data.decode(errors="replace")),
    lambda data: try_line(shuffled_line(picker(data))),
    lambda data: try_table(shuffled_table(picker(data))),
)


def try_input(data):
    if data:
        READERS[data[0] % len(READERS)](data[1:])


def main():
    seconds = sys.argv[1] if sys.argv[1:] else "600"
    seeds = [*("\0" + line for line in LINES), *("\1" + table for table in TABLES)]
    seeds += [mark + line for mark in "\2\3" for line in LINES[:10]]
    with tempfile.TemporaryDirectory() as corpus:
        for number, seed in enumerate(seeds):
            Path(corpus, str(number)).write_bytes(seed.encode())
        atheris.Setup([sys.argv[0], corpus, f"-max_total_time={seconds}", "-timeout=20"], try_input)
        atheris.Fuzz()


if __name__ == "__main__":
    main()
