"""Cuts and joins passages, so that each says one thing."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from companion.reading.heads import is_spelled_out
from companion.reading.names import QUOTES
from companion.reading.notes.labels import bare, label_of, opening_difficulty, words_for
from companion.reading.notes.passage import Gap, Passage
from companion.reading.tokens import MAX_LINE, scan

_SENTENCE_END = re.compile(r"(?<=[.!?;|])[»”\")]* +(?=\S)|(?<=[»”\")]) +(?=[A-ZА-ЯЁ])")
# Brackets, tags, and what follows a dash with a small letter, up to the end of its sentence.
_REMARKS = re.compile(
    r"(?:[ .:]*+(?:\((?:[^()]|\([^()]*+\))*+\)?|\[[^]]*+\]?|#\w|[-–—] [a-zа-яё].*?(?=[.!?;|] |$))\S*+)+"
)
_LETTERS_TO_SEE = 47
_LOWEST_HEADING = 7


def regrouped(passages: Iterable[Passage]) -> list[Passage]:
    pieces: list[Passage] = []
    for passage in passages:
        last = pieces[-1] if pieces else Passage()
        if passage.text.isdecimal() and words_for("difficulty").fullmatch(bare(last.text)):
            pieces[-1] = replace(last, text=f"{last.text} {passage.text}", heading=0, bold=0)
        else:
            pieces += (piece for line in _lines_of_a_row(passage) for piece in cut_at_labels(line))
    return pieces


def _lines_of_a_row(passage: Passage) -> Iterator[Passage]:
    """In a table of rooms, each row is a heading, and each other cell a line with its column's label."""
    columns = [bare(heading) for heading in passage.header]
    names = [place for place, words in enumerate(columns) if words_for("room").fullmatch(words)]
    labels = [label_of(Passage(f"{heading}:")) for heading in passage.header]
    if not (names and any(label and label.role in ("aloud", "secret") for label in labels)):
        yield passage
    elif passage.cells != passage.header:
        cells = list(zip(passage.header, passage.cells, strict=False))
        title = " ".join(cell + "." * cell.isdecimal() for _heading, cell in cells[: names[0] + 1])
        yield Passage(title, Gap.BLANK_LINE, _LOWEST_HEADING, pictures=passage.pictures, links=passage.links)
        yield from (Passage(f"{heading}: {cell}") for heading, cell in cells[names[0] + 1 :] if bare(cell))
        yield from map(Passage, filter(None, passage.cells[len(cells) :]))


def cut_at_labels(passage: Passage) -> Iterator[Passage]:
    """`Target 14. Foes: 2 rats. Loot: a key` is three passages."""
    is_exported = passage.text.startswith(tuple(QUOTES)) and is_spelled_out(scan(passage.text[:MAX_LINE]), 0)
    if passage.heading or passage.cells or passage.is_only_text or passage.exact is not None or is_exported:
        yield passage
        return
    difficulty = opening_difficulty(passage)
    if difficulty and (stop := re.match(r"[.;,|)\]]+ +(?=\S)", passage.text[difficulty.end :])):
        first, passage = passage.cut_at(difficulty.end + stop.end())
        yield first
    text, done = passage.text, 0
    for stop in _SENTENCE_END.finditer(text):
        following = text[stop.end() : stop.end() + _LETTERS_TO_SEE]
        label = label_of(Passage(following)) if ":" in following else None
        if label and f"{label.word}:" in following and not (label.role == "secret" and _is_loot(passage)):
            first, passage = passage.cut_at(stop.end() - done)
            done = stop.end()
            yield first
    yield passage


def cut_after_a_name(rest: Passage) -> Iterator[Passage]:
    """The `rest` of a heading's line is its remarks, and then any text that runs on."""
    remarks = _REMARKS.match(rest.text)
    if remarks and not bare(rest.text[remarks.end() :]):
        yield replace(_trimmed(rest), is_remark=True)
        return
    if remarks:
        remark, rest = rest.cut_at(remarks.end())
        yield replace(_trimmed(remark), is_remark=True)
    for piece in cut_at_labels(_trimmed(rest)):
        label = label_of(piece)
        # Only a colon tells `**Gate.** Foes:` from `**Gate.** Ambush`.
        is_a_bare_word = bool(label and not label.rest) and not piece.text.endswith(":")
        yield replace(piece, is_remark=is_a_bare_word)


def _trimmed(passage: Passage) -> Passage:
    return replace(passage, text=passage.text.lstrip(".:!-–— "), depth=0)


def _is_loot(passage: Passage) -> bool:
    """An item keeps its own secret: `Loot: a ring. Secret: it is cursed`."""
    label = label_of(passage)
    return bool(label and label.role == "loot")
