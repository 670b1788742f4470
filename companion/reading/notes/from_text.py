"""Plain text and Markdown as passages.

Both are read a line at a time, and markdown-it-py reads only the marks within a line. Its own blocks would
renumber lists, and would take a secret that is typed right under a quote into that quote.
"""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cache
from typing import TYPE_CHECKING, Any

from companion.model.basics.values import MAX_TEXT
from companion.reading.notes.from_html import read_html, table_rows
from companion.reading.notes.passage import CALLOUT, Gap, Passage, typed_marker
from companion.reading.notes.wrapping import unwrapped
from companion.reading.tables.cells import clean
from companion.reading.tables.pages import RULE

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

_FRONT_MATTER = re.compile(r"\A\s*---[ \t]*\n(\w[^\n:]*:.*?)\n---[ \t]*$", re.MULTILINE | re.DOTALL)
_ALL_IN_A_FENCE = re.compile(r"\A\s*```(?:markdown|md|text)?\n(?!.*\n```.*\n```)(.*)\n```\s*\Z", re.DOTALL)
_FENCE = re.compile(r"(`{3,})[^`]*")
_REFERENCE = re.compile(r"^\[([^][\n^]++)\]: *+<?([^\s<>]*[./#:][^\s<>]*+)>? *+$", re.MULTILINE)
_EXACT = re.compile(r" <!-- (\{.*\}) -->$")
_COMMENT_ENDS = {"%%": "%%", "<!--": "-->"}
_COMMENT = re.compile(r"(?<!\\)(?:%%|<!--)")
_QUOTE = re.compile(r"(?:> ?)+")
# Notion's and GitHub's boxes, and Homebrewery's.
_BOX = re.compile(r"<(?P<tag>aside|details)\b[^<>]*>|</(?:aside|details)>|^\{\{(?P<kind>\w+)[\w,: ]*$|^}}$")
_PAGE_BREAK = re.compile(r"\\(?:page|column)|\{\{pageNumber[\w, ]*}}|:+")
_HEADING = re.compile(r"(#{1,6})(?: +|(?=[A-ZА-ЯЁ]\w* |[0-9]+\.)|(?<=##))(?=\S)")
_RULER = re.compile(r"([-=_*~—─━═])(?: ?\1){2,}+")
_FRAMED = re.compile(r"([-=*~—─━═])\1{2,}+ ++(\S.*\S) +\1{3,}+|(?:=+ ?|--+)(\w.*[^-= ]) ?(?:=+|--+)")
_LONGEST_HEADING = 80
_HAS_MARKS = re.compile(r"[\[*_`~<&\\=]")
_PICTURE = re.compile(
    r"!\[\[([^][|]++)[^][]*+\]\]|!\[[^][]*+\](?:\(<?((?:[^()<>]|\([^()]*+\))*+)>?\)|\[([^][]++)\])"
)
_PICTURE_FILE = re.compile(r"\.(?:png|jpe?g|jfif|webp|gif|bmp|svg)$", re.IGNORECASE)
# What people write and CommonMark lacks, and what to put in its place.
_DIALECTS = (
    (r"\[\[([^][|]++)\|([^][]++)\]\]", r"[\2](<\1>)"),  # [[page|name]]
    (r"\[\[#?([^][|]++)\]\]", r"[\1](<\1>)"),
    (r"\]\(([^()<> ]*+ [^()<>\"]*+)\)", r"](<\1>)"),  # [name](#my room)
    (r"(?<=[0-9])\*(?=[0-9])", r"\\*"),  # 2d6*10 is no emphasis.
    (r"(?<!\\)==([^=]++)==", r"\1"),
    # Other text in angle brackets is more likely a remark, such as <unknown>.
    (r"(?<!\\)(?<!\]\()<(?!/?(?:a|b|i|u|s|em|strong|span|su[bp]|mark|font|img|br|p|div|summary)\b)", "&lt;"),
)


def read_text(text: str) -> Iterator[Passage]:
    text = _ALL_IN_A_FENCE.sub(r"\1", re.sub(r"\r\n?", "\n", text.rstrip("\x1a\0")))
    yield from _Reader(text).passages()


@cache
def _markdown() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    return MarkdownIt("js-default", {"html": True})


class _Reader:
    def __init__(self, text: str) -> None:
        self._front_matter = _FRONT_MATTER.match(text)
        text = text[self._front_matter.end() if self._front_matter else 0 :]
        self._references = dict(_REFERENCE.findall(text))
        self._lines = _REFERENCE.sub("", text).split("\n")
        self._width = max(map(len, self._lines))
        self._place, self._gap = 0, Gap.BLANK_LINE
        self._quotes, self._box, self._is_in_a_quote = 0, "", False
        # The last line, before its marks are read, and the indents of the lists that it is in.
        self._last = Passage()
        self._indents: list[int] = []

    def passages(self) -> Iterator[Passage]:
        if self._front_matter:
            yield Passage(self._front_matter[1], Gap.BLANK_LINE, is_front_matter=True)
        for line in unwrapped(self._raw_lines(), self._width):
            yield from [line] if line.is_only_text or line.cells else self._with_marks_read(line)

    def _ahead(self) -> str:
        return clean(self._lines[self._place]) if self._place < len(self._lines) else ""

    def _raw_lines(self) -> Iterator[Passage]:
        while self._place < len(self._lines):
            line = self._lines[self._place]
            self._place += 1
            found = list(self._read_line(line))
            for one in found:
                yield replace(one, gap=one.gap if one.cells and one is not found[0] else self._gap)
                self._last, self._gap = one, Gap.LINE
            if not found:
                self._gap = Gap.BLANK_LINE

    def _read_line(self, line: str) -> Iterator[Passage]:
        if fence := _FENCE.fullmatch(clean(line)):
            yield Passage(self._text_up_to_line(fence[1]), is_verbatim=True)
            return
        line, exact = _without_exact(line.rstrip())
        line, comments = self._without_comments(line)
        if box := _BOX.search(line):
            self._quotes += 1
            line, self._box = _BOX.sub("", line), box["tag"] or box["kind"] or ""
        text = clean(line)
        if ("|" in text and RULE.match(self._ahead())) or (text.count("|") > 2 and text[0] == "|"):
            yield from self._table(text)
        elif text.strip("> ") and not (_RULER.fullmatch(text) or _PAGE_BREAK.fullmatch(text)):
            yield replace(self._line_in_its_quote(line), exact=exact)
        # An empty line of a quote does not end it.
        self._is_in_a_quote = text.startswith(">")
        yield from (Passage(comment, is_comment=True) for comment in comments if comment)

    def _text_up_to_line(self, closing: str) -> str:
        start = self._place
        while self._place < len(self._lines) and self._ahead() != closing:
            self._place += 1
        self._place += 1
        return "\n".join(self._lines[start : self._place - 1])

    def _without_comments(self, line: str) -> tuple[str, list[str]]:
        """A comment may go on over the next lines. One that never ends takes the rest of its own."""
        kept, comments = "", []
        while opening := _COMMENT.search(line):
            kept += line[: opening.start()]
            line, closing = line[opening.end() :], _COMMENT_ENDS[opening[0]]
            ahead = self._lines[self._place : self._place + 200] if closing not in line else []
            length = next((count for count, later in enumerate(ahead, 1) if closing in later), 0)
            self._place += length
            comment, _end, line = "\n".join([line, *ahead[:length]]).partition(closing)
            comments.append(clean(comment))
        return kept + line, comments

    def _table(self, first: str) -> Iterator[Passage]:
        lines = [first]
        while "|" in self._ahead():
            lines.append(self._ahead())
            self._place += 1
        rows = [re.split(r"(?<!\\)\|(?![^][]*\]\])", line.strip("> ").removeprefix("|")) for line in lines]
        cells = [
            [list(self._with_marks_read(Passage(cell.strip()))) for cell in row]
            for line, row in zip(lines, rows, strict=True)
            if not RULE.match(line)
        ]
        return table_rows([row for row in cells if any(row)])

    def _line_in_its_quote(self, line: str) -> Passage:
        marks = _QUOTE.match(clean(line))
        if not (marks or self._box):
            return self._plain_line(line)
        line = clean(line)[marks.end() :] if marks else line
        callout = CALLOUT.match(line)
        goes_on = (self._is_in_a_quote or bool(self._box)) and not callout
        self._quotes += not goes_on
        kind = callout[1].lower() if callout else self._box or (self._last.callout if goes_on else "")
        passage = self._plain_line(line[callout.end() if callout else 0 :])
        # A callout's title is set as a label is, and no heading in a quote begins a room.
        bold = len(passage.text) if callout or passage.heading else 0
        return replace(passage, quote=self._quotes, callout=kind, heading=0, bold=bold)

    def _plain_line(self, line: str) -> Passage:
        text, level = self._heading(clean(line))
        marker, text = typed_marker(text)
        indent = len(line.expandtabs(4)) - len(line.expandtabs(4).lstrip())
        if level or not (marker or indent):
            self._indents = []
            return Passage(text, heading=level, marker=marker, depth=bool(marker))
        if marker:
            self._indents = [*(outer for outer in self._indents if outer < indent), indent]
            return Passage(text, marker=marker, depth=len(self._indents))
        # An indented line belongs to the item above it.
        return Passage(text, depth=sum(outer < indent for outer in self._indents))

    def _heading(self, text: str) -> tuple[str, int]:
        """Its text and its level, which is 0 if it is none."""
        if marks := _HEADING.match(text):
            return re.sub(r" #+$", "", text[marks.end() :]), len(marks[1]) + 1
        if len(text) > _LONGEST_HEADING:
            return text, 0
        if framed := _FRAMED.fullmatch(text):
            return framed[2] or framed[3], 2 if text[0] in "=═" else 3
        ruler = _RULER.fullmatch(self._ahead())
        # Dashes may as well close the room above.
        is_a_name = not re.search(r"[.!?…»\"]$|: |^[-*>]", text) or abs(len(self._ahead()) - len(text)) < 3
        if ruler and self._gap == Gap.BLANK_LINE and is_a_name:
            return text, 2 if ruler[1] in "=═" else 3
        return text, 0

    def _with_marks_read(self, line: Passage) -> Iterator[Passage]:
        pictures: list[str] = []

        def take_picture(found: re.Match[str]) -> str:
            if found[1] and not _PICTURE_FILE.search(found[1]):
                return found[0][1:]  # It embeds another page.
            address = found[1] or found[2] or self._references.get(found[3], "")
            pictures.append(re.sub(r' "[^"]*"$', "", address))
            return ""

        text = _PICTURE.sub(take_picture, line.text).removesuffix("\\").strip()
        # A line that is longer than any room's text is no Markdown, and would be slow to read as that.
        if len(text) <= MAX_TEXT and _HAS_MARKS.search(text):
            for pattern, replacement in _DIALECTS:
                text = re.sub(pattern, replacement, text)
            # In a list item, so that what begins it is not taken for one more marker.
            html = _markdown().renderInline(text)
            read = list(read_html(f"<li>{html}" if line.marker else html))
        else:
            read = [Passage(" ".join(text.split()))] if text else []
        if not read and (pictures or line.callout or line.exact is not None):
            read = [Passage()]
        for place, one in enumerate(read):
            marker = "" if place else line.marker or one.marker
            yield replace(
                line,
                text=one.text,
                gap=Gap.LINE if place else line.gap,
                marker=marker,
                depth=line.depth or one.depth,
                bold=line.bold or one.bold,
                is_italic=one.is_italic,
                links=one.links,
                pictures=(*one.pictures, *(() if place else pictures)),
            )


def _without_exact(line: str) -> tuple[str, dict[str, Any] | None]:
    if line.endswith("} -->") and (found := _EXACT.search(line)):
        with suppress(ValueError, RecursionError):  # Then it is a comment like any other.
            return line[: found.start()], json.loads(found[1])
    return line, None
