"""Joins again the lines that were broken only to fit an editor's window."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from companion.reading.notes.labels import label_of
from companion.reading.notes.passage import Gap, Passage

_SHORTEST_FULL_LINE = 50
_WIDEST_WINDOW = 120
_MOST_LINES = 40
_LAST_WORD_LEADS_ON = re.compile(r"(?:,| (?:an?|the|is|of|no|and|or|to|это|не|и|или|в|на|с|как))$")
_END_OF_A_SENTENCE = re.compile(r"[.!?…:][»”\"')*_]*$")


def unwrapped(lines: Iterable[Passage], width: int) -> Iterator[Passage]:
    """The lines still have their Markdown marks. `width` is that of the longest."""
    paragraph: list[Passage] = []
    for line in lines:
        if paragraph and not (len(paragraph) < _MOST_LINES and _may_go_on(paragraph[-1], line)):
            yield from _sentences_joined(paragraph, width)
            paragraph = []
        paragraph.append(line)
    yield from _sentences_joined(paragraph, width)


def _may_go_on(line: Passage, following: Passage) -> bool:
    for one in (line, following):
        if one.heading or one.bold or one.cells or one.is_only_text or one.exact is not None or not one.text:
            return False
    # In "they take it for a / trap: it is none" the line only seems to begin with a label.
    is_labelled = label_of(following) and not _LAST_WORD_LEADS_ON.search(line.text.removesuffix(","))
    is_another = following.marker or following.quote != line.quote or is_labelled
    return following.gap == Gap.LINE and not is_another


def _sentences_joined(lines: list[Passage], width: int) -> Iterator[Passage]:
    texts, start = [line.text for line in lines], 0
    while start < len(lines):
        end = start + _length_of_the_first(texts[start:], width)
        yield replace(lines[start], text=" ".join(texts[start:end]))
        start = end


def _length_of_the_first(texts: list[str], width: int) -> int:
    """Lines are one only if they end as a sentence does, or close what they opened."""
    length = 1
    for count in range(1, len(texts)):
        so_far = " ".join(texts[:count])
        is_open = _is_left_open(so_far)
        if not (is_open or _is_broken_off(texts[count - 1], texts[count], width)):
            break
        is_whole = is_open or _END_OF_A_SENTENCE.search(texts[count]) or _LAST_WORD_LEADS_ON.search(so_far)
        if is_whole and not _is_left_open(f"{so_far} {texts[count]}"):
            length = count + 1
    return length


def _is_left_open(text: str) -> bool:
    is_quoted = text.count('"') % 2 or text.count("«") > text.count("»") or text.count("“") > text.count("”")
    is_in_italics = text[0] in "*_" and text.count(text[0]) % 2
    return bool(is_quoted or is_in_italics or text.count("(") > text.count(")"))


def _is_broken_off(text: str, following: str, width: int) -> bool:
    if len(text) < _SHORTEST_FULL_LINE or _END_OF_A_SENTENCE.search(text):
        return False
    would_not_fit = width <= _WIDEST_WINDOW and len(text) + len(following.split()[0]) >= width - 2
    return following[0].islower() or text.endswith(",") or would_not_fit
