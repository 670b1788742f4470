"""HTML as passages: a web page, a paste from an editor, a Word file, or one line of Markdown."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from html.parser import HTMLParser
from urllib.parse import unquote

from companion.reading.notes.passage import BULLET, CALLOUT, Gap, Passage, typed_marker
from companion.reading.tables.cells import clean

_BLOCK = re.compile(r"p|div|h[1-6]|[uod]l|li|d[td]|blockquote|pre|table|tr|t[dh]|caption|figcaption|summary")
_HOLDS_SECRETS = ("aside", "details")
_UNSEEN = ("style", "script", "title", "nav", "xml", "svg", "button", "select")
_VOID = ("br", "hr", "img", "meta", "link", "col", "input", "source", "wbr")
_CLASS_RULE = re.compile(r"\.([\w-]++)\s*+\{([^{}]*+)\}")
_QUOTE_CLASS = re.compile(r"quote|read-?aloud|boxed", re.IGNORECASE)
_TITLE_CLASS = re.compile(r"\b(?:Mso)?Title\b", re.IGNORECASE)
_POINTS_IN = {"pt": 1, "px": 0.75, "em": 12, "rem": 12}
# Word's way to tell one browser from another, which is not HTML.
_CONDITION = re.compile(r"<!\[[^<>]*+>")
_DEEPEST = 200
_CHUNK = 20_000


@dataclass(frozen=True)
class _Setting:
    """How the text within a `tag` is set. `block` holds what its passages get from the tags around them."""

    tag: str = ""
    block: Passage = Passage()  # noqa: RUF009 (It is frozen.)
    is_bold: bool = False
    is_italic: bool = False
    is_struck: bool = False
    is_unseen: bool = False
    keeps_lines: bool = False
    size: float = 0


def read_html(html: str) -> Iterator[Passage]:
    parser, html = _Parser(), _CONDITION.sub("", html).replace("<![", "&lt;![")
    start = 0
    while start < len(html):
        # Cut between tags: the parser would search a picture's long tag anew with each piece of it.
        end = html.find("<", start + _CHUNK)
        end = len(html) if end < 0 else end
        parser.feed(html[start:end])
        yield from parser.take_passages()
        start = end
    parser.close()
    yield from parser.take_passages()


class _Parser(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self._passages: list[Passage] = []
        self._open = [_Setting()]
        self._class_styles: dict[str, str] = {}
        self._runs: list[tuple[str, _Setting]] = []
        self._found: dict[str, list[str]] = {"anchors": [], "links": [], "pictures": []}
        self._gap, self._marker, self._quotes = Gap.PARAGRAPH, "", 0
        # The quote that the last callout began in, and that callout's title.
        self._callout = (-1, Passage())
        # The last number of each open list, or None if it has bullets.
        self._numbers: list[int | None] = []
        # The open table's rows, and the passages of each of their cells.
        self._rows: list[list[list[Passage]]] | None = None

    def take_passages(self) -> list[Passage]:
        taken, self._passages = self._passages, []
        return taken

    def close(self) -> None:
        super().close()
        self._end_passage()
        self._end_table()

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = {name: value or "" for name, value in attrs}
        if tag in ("br", "hr"):
            self._end_passage(Gap.LINE if self._has_text() and tag == "br" else Gap.BLANK_LINE)
        elif _BLOCK.fullmatch(tag) or tag in _HOLDS_SECRETS:
            self._end_passage()
            self._begin_block(tag, given)
        if tag == "img" and given.get("src"):
            self._found["pictures"].append(given["src"])
        if tag == "a" and given.get("href"):
            self._found["links"].append(unquote(given["href"]))
        if anchor := given.get("id") or given.get("name"):
            self._found["anchors"].append(anchor)
        if tag not in _VOID and len(self._open) < _DEEPEST:
            self._open.append(self._setting_within(tag, given))

    def handle_endtag(self, tag: str) -> None:
        places = [place for place, setting in enumerate(self._open) if setting.tag == tag]
        if not places:
            return
        if _BLOCK.fullmatch(tag) or tag in _HOLDS_SECRETS:
            self._end_passage(Gap.BLANK_LINE if tag == "p" and not self._has_text() else Gap.PARAGRAPH)
        if tag in ("ul", "ol") and self._numbers:
            self._numbers.pop()
        if tag == "table":
            self._end_table()
        del self._open[places[-1] :]

    def handle_data(self, data: str) -> None:
        setting = self._open[-1]
        if setting.tag == "style":
            self._class_styles |= _CLASS_RULE.findall(data)
        if setting.is_unseen:
            return
        if setting.is_struck and data.strip():
            data = f"~~{data}~~"
        for place, line in enumerate(data.split("\n") if setting.keeps_lines else [data]):
            if place:
                self._end_passage(Gap.LINE if self._has_text() else Gap.BLANK_LINE)
            self._runs.append((line, setting))

    def _begin_block(self, tag: str, given: dict[str, str]) -> None:
        number = given.get("value") or given.get("start") or ""
        last = int(number) - 1 if re.fullmatch("[0-9]{1,3}", number) else None
        if tag in ("ul", "ol"):
            self._numbers.append((last or 0) if tag == "ol" else None)
        elif tag == "li" and self._numbers and (count := self._numbers[-1]) is not None:
            self._numbers[-1] = 1 + (count if last is None else last)
            self._marker = f"{self._numbers[-1]}."
        elif tag == "li":
            self._marker = BULLET
        elif tag == "table":
            self._end_table()
            self._rows = []
        elif tag == "tr" and self._rows is not None:
            self._rows.append([])
        elif tag in ("td", "th") and self._rows:
            self._rows[-1].append([])

    def _setting_within(self, tag: str, given: dict[str, str]) -> _Setting:
        outer, classes = self._open[-1], given.get("class", "")
        sheet = [self._class_styles.get(name, "") for name in classes.split()]
        rules = (rule.partition(":") for rule in ";".join([*sheet, given.get("style", "")]).split(";"))
        style = {name.strip().lower(): value.strip().lower() for name, _colon, value in rules}
        weight, slant = style.get("font-weight"), style.get("font-style")
        size = re.match(r"([0-9]{1,3}(?:\.[0-9]+)?)(pt|px|r?em)", style.get("font-size", ""))
        is_struck = tag in ("s", "del", "strike") or "line-through" in style.get("text-decoration", "")
        # Word's hidden text
        is_struck |= style.get("mso-hide") == "all"
        return _Setting(
            tag,
            self._block_within(tag, given, style),
            # Google Docs wraps a whole paste in a <b> of normal weight.
            bool(re.match("bold|[6-9]00", weight)) if weight else outer.is_bold or tag in ("b", "strong"),
            slant == "italic" if slant else outer.is_italic or tag in ("i", "em"),
            outer.is_struck or is_struck,
            outer.is_unseen or tag in _UNSEEN,
            outer.keeps_lines or tag == "pre",
            float(size[1]) * _POINTS_IN[size[2]] if size else outer.size,
        )

    def _block_within(self, tag: str, given: dict[str, str], style: dict[str, str]) -> Passage:
        block, classes = self._open[-1].block, given.get("class", "")
        if re.fullmatch("h[1-6]", tag) or (tag == "p" and _TITLE_CLASS.search(classes)):
            return replace(block, heading=1 if tag == "p" else int(tag[1]) + 1)
        # Google Docs and Word say how deep an item lies, and don't nest their lists.
        level = re.search("(?:^|level)([1-9])", given.get("aria-level") or style.get("mso-list", ""))
        if tag == "li" or level:
            return replace(block, depth=int(level[1]) if level else len(self._numbers) or 1)
        callout = tag if tag in _HOLDS_SECRETS else given.get("data-callout", "")
        is_quote = tag == "blockquote" or (tag in ("p", "div") and _QUOTE_CLASS.search(classes))
        if callout or is_quote:
            # Word has a quote of several paragraphs as several quotes.
            self._quotes += not block.quote and (tag != "p" or not self._quotes)
            return replace(block, quote=self._quotes, callout=block.callout or callout)
        return block

    def _has_text(self) -> bool:
        return any(clean(text) for text, _setting in self._runs)

    def _end_passage(self, gap_after: Gap = Gap.PARAGRAPH) -> None:
        if not (self._has_text() or self._found["pictures"]):
            self._runs, self._gap = [], max(self._gap, gap_after)
            return
        is_in_a_cell = bool(self._rows and self._rows[-1])
        (self._rows[-1][-1] if self._rows and is_in_a_cell else self._passages).append(
            self._in_its_callout(self._passage())
        )
        self._runs, self._marker, self._gap = [], "", gap_after
        self._found = {name: [] for name in self._found}

    def _passage(self) -> Passage:
        runs = self._runs
        worded = [(text, setting) for text, setting in runs if re.search(r"[^\W\d_]", text)]
        block = (worded or runs)[0][1].block if runs else self._open[-1].block
        whole = _tidy("".join(text for text, _setting in runs))
        marker, text = (self._marker, whole) if self._marker else typed_marker(whole)
        plain = (place for place, run in enumerate(runs) if run in worded and not run[1].is_bold)
        lead = runs[: next(plain, len(runs))]
        while lead and not lead[-1][1].is_bold:
            lead.pop()
        bold = len(_tidy("".join(text for text, _setting in lead))) - (len(whole) - len(text))
        sizes = Counter(setting.size for _text, setting in worded)
        return replace(
            block,
            text=text,
            gap=self._gap,
            marker=marker,
            depth=block.depth or bool(marker),
            bold=max(0, bold),
            is_italic=bool(worded) and all(setting.is_italic for _text, setting in worded),
            size=min(sizes, default=0),
            anchors=tuple(self._found["anchors"]),
            links=tuple(self._found["links"]),
            pictures=tuple(self._found["pictures"]),
        )

    def _in_its_callout(self, passage: Passage) -> Passage:
        """Most programs know no callouts, and show their marks as text."""
        if marks := CALLOUT.match(passage.text) if passage.quote else None:
            self._quotes += 1
            title = passage.text[marks.end() :]
            self._callout = (
                passage.quote,
                replace(passage, text=title, quote=self._quotes, callout=marks[1].lower(), bold=len(title)),
            )
            return self._callout[1]
        quote, first = self._callout
        return (
            replace(passage, quote=first.quote, callout=first.callout) if passage.quote == quote else passage
        )

    def _end_table(self) -> None:
        rows, self._rows = [row for row in self._rows or () if any(row)], None
        if all(sum(map(bool, row)) == 1 for row in rows):
            # A table of one column is only a frame around its text.
            self._passages += (passage for row in rows for cell in row for passage in cell)
        else:
            self._passages += table_rows(rows)


def _tidy(text: str) -> str:
    return " ".join(clean(text).split())


def table_rows(rows: list[list[list[Passage]]]) -> Iterator[Passage]:
    """A passage for each row, from the passages of its cells."""
    header: tuple[str, ...] = ()
    for row in rows:
        cells = tuple("; ".join(one.as_written for one in cell) for cell in row)
        within = [one for cell in row for one in cell]
        gap, header = Gap.LINE if header else Gap.PARAGRAPH, header or cells
        yield Passage(
            " | ".join(cells).strip(" |"),
            gap,
            cells=cells,
            header=header,
            links=tuple(link for one in within for link in one.links),
            pictures=tuple(picture for one in within for picture in one.pictures),
        )
