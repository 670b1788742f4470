"""What must hold for any line or table. The seeded tests and the fuzzer both use it."""

import json
import re
from pathlib import Path

from companion.cli.read import answer_for
from companion.exchange.sheets.files import pasted_sheets
from companion.model.basics.refusal import Refusal
from companion.reading.corrections import with_part_as_words
from companion.reading.fields import typed_items, typed_targets
from companion.reading.guess import guess_item
from companion.reading.tables.grid import SheetError
from companion.reading.tables.table import Table
from companion.text.reading import sentence_for
from companion.text.refusals import explain
from companion.text.spreadsheets import explain_fault, explain_sheet, left_out
from companion.text.typed_parts import fields_in_words
from tests.reading.answers import KNOWN, reads_of

SAMPLES = Path(__file__).parent / "samples"
LINES = [json.loads(line)["text"] for line in (SAMPLES / "lines.jsonl").read_bytes().splitlines()]
TABLES = [path.read_text("utf-8") for path in sorted(SAMPLES.iterdir()) if "json" not in path.suffix]
WORDS = sorted({word for line in LINES for word in re.findall(r"[\w+-]+|\S", line)})
WORDS += [
    *'«»“”"·():;,.-/\n',
    "0",
    "-0",
    "x0",
    "9999999",
    "d7",
    "+999",
    "1000d1000",
    "boss",
    "task",
    "1-4",
    "“ ”",
]
FIELDS = ("items", "foes", "power", "condition")


def try_line(text):
    """It is read, worded and made, with any part turned into words, or else is refused with a sentence."""
    for what in FIELDS:
        try:
            reads = reads_of(what, text)
            json.dumps(answer_for(reads), ensure_ascii=False).encode()
            for read in reads:
                assert isinstance(sentence_for(read), str)
                for part in read.parts:
                    fields_in_words(part.fields).encode()
                    assert part.end == part.start or with_part_as_words(read.parts, part)
                fields_in_words(read.given).encode()
            if what in ("items", "foes"):
                (typed_items if what == "items" else typed_targets)(text, KNOWN)
        except Refusal as refusal:
            assert explain(refusal)


def try_table(text):
    """Each row is found, at fault or reported as passed over."""
    try:
        sheets = pasted_sheets(text)
        for table in (Table.of(sheet, subject) for sheet in sheets for subject in ("items", "foes")):
            reading = table.read(guess_item)
            assert len(reading.found + reading.faults + reading.passed_rows) == len(table.body)
            assert all(explain_fault(table, fault) for fault in reading.faults)
            assert all(left_out(table, reading))
    except SheetError as error:
        assert explain_sheet(error)


def shuffled_line(pick):
    """Random bytes seldom make words, so `pick` chooses them: a sample line with some of them changed."""
    words = re.findall(r"[\w+-]+|\S", pick(LINES))
    for _ in range(pick(range(1, 6))):
        place = pick(range(len(words) + 1))
        words[place : place + pick(range(4))] = [pick(WORDS) for _ in range(pick(range(3)))]
    return " ".join(words)


def shuffled_table(pick):
    pieces = re.split(r"([,;|\t\n])", pick(TABLES))
    headings = [
        "Uses",
        "Charges",
        "Kind",
        "Power",
        "Heals",
        "Effect",
        "Damage",
        "Die",
        "Attack",
        "HP",
        "AC",
        "Bonuses",
    ]
    for _ in range(pick(range(1, 6))):
        pieces[pick(range(len(pieces)))] = pick(
            [pick(WORDS), pick(headings), shuffled_line(pick).replace(",", " ")]
        )
    return "".join(pieces)
