"""What must hold for any line or table. The seeded tests and the fuzzer both use it."""

import json
import re
from pathlib import Path

from companion.exchange.library import known_things
from companion.exchange.sheets.files import pasted_sheets
from companion.model.basics.refusal import Refusal
from companion.reading.conditions import read_condition
from companion.reading.fields import typed_items, typed_targets
from companion.reading.guess import guess_item
from companion.reading.powers import read_power
from companion.reading.tables.grid import SheetError
from companion.reading.tables.table import Table
from companion.text.powers import condition_sentence, power_sentence
from companion.text.reading import will_make
from companion.text.refusals import explain
from companion.text.spreadsheets import explain_fault, explain_sheet, left_out

SAMPLES = Path(__file__).parent / "samples"
KNOWN = known_things([])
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
FIELDS = (
    lambda text: will_make(typed_items(text, KNOWN)),
    lambda text: will_make(typed_targets(text, KNOWN)),
    lambda text: power_sentence(read_power(text).spec),
    lambda text: condition_sentence(read_condition(text).spec),
)


def try_line(text):
    """It is read and worded, or refused with a sentence."""
    for field in FIELDS:
        try:
            "".join(field(text)).encode()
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
