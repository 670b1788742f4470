"""Whole notes, in their authors' own habits. Each has what it makes in the .json of its name."""

import json
import re

import pytest
from markdown_it import MarkdownIt

from companion.exchange.notes.files import Source, read_source
from companion.exchange.notes.telling import is_a_table_file
from tests.exchange.notes.importing import NOTES, SAMPLES, notes_in, told

TEXTS = [path for path in NOTES if path.suffix in (".md", ".txt")]
TESTS = SAMPLES.parents[2]
TABLES = [
    path
    for folder in (TESTS / "reading" / "samples", TESTS / "exchange" / "sheets" / "samples")
    for path in sorted(folder.iterdir())
    if path.suffix in (".md", ".txt", ".csv", ".tsv")
]


def expected(path):
    return json.loads(path.with_suffix(".json").read_text("utf-8"))


@pytest.mark.parametrize("path", NOTES, ids=lambda path: path.name)
def test_the_notes_make_their_rooms(path):
    assert told(notes_in(read_source(path))) == expected(path)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
@pytest.mark.parametrize("path", TEXTS, ids=lambda path: path.name)
def test_another_encoding_line_ending_and_extension_change_nothing(path, encoding, tmp_path):
    other = tmp_path / f"{path.stem}{'.md' if path.suffix == '.txt' else '.txt'}"
    lines = read_source(path).text.splitlines()
    other.write_bytes("\r\n".join(line and f"{line} " for line in lines).encode(encoding))
    rooms = told(notes_in(read_source(other)))["rooms"]
    assert rooms == expected(path)["rooms"]


def test_markdown_reads_the_same_as_the_page_that_it_makes():
    path = SAMPLES / "monastery.md"
    page = MarkdownIt("js-default").render(path.read_text("utf-8"))

    def flat(rooms):
        return re.sub(r"(\\n)+", " ", json.dumps(rooms))

    assert flat(told(notes_in(Source("", page, is_html=True)))["rooms"]) == flat(expected(path)["rooms"])


@pytest.mark.parametrize("path", TEXTS + TABLES, ids=lambda path: path.name)
def test_notes_are_told_from_tables(path):
    assert is_a_table_file(path) == (path in TABLES)
