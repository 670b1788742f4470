"""A Markdown page as sheets of plain text: its tables, or its list if it is nothing else."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise

from markdown_it import MarkdownIt
from markdown_it.token import Token

from companion.model.basics.values import CHECK_STATS
from companion.reading.tables.cells import clean, find_stat, is_nothing, keyword
from companion.reading.tables.grid import (
    MAX_CELL,
    MAX_ROWS,
    NO_HEADER,
    SECTION,
    SPARE_ROWS,
    Row,
    SheetError,
    Worksheet,
    add_row,
)
from companion.reading.tables.headings import SEARCHED_ROWS, header_score, is_a_heading
from companion.reading.tables.pages import RULE, has_a_table, is_a_list

# The parser takes a kilobyte of memory for each.
MAX_CELLS = 300_000
# Enough for a blank line after every row, and for prose.
_MOST_LINES = 3 * MAX_ROWS
_FRONT_MATTER = re.compile(r"\A---\n\w+:[^|]*?\n---$", re.MULTILINE)
# What people write and CommonMark lacks, and what to put in its place.
_DIALECTS = (
    (r"!\[\[[^][\n]*\]\]|\[\^[^][\n]*\]", ""),  # ![[picture]] and [^footnote]
    (r"\[\[(?:[^][|\n]*\|)?([^][|\n]*)\]\]", r"\1"),  # [[page|name]]
    (r"\[([^][\n]*)\](?:\[[^][\n]*\]|\([^()\n ]* [^()\n]*\))", r"\1"),  # [name][1] and [name](my page)
    (r"\*(?<=[0-9]\*)(?=[0-9])", r"\\*"),  # 2d6*10 is no emphasis.
    (r"(?m)^•", "-"),
    (r"(?m)^(#+)(?=\w)", r"\1 "),
    (r"(?m)^([-*+] +[0-9]+)(?=[.)] )", r"\1\\"),  # `- 11. Lamp` is a roll, not a list in a list.
)
_HAS_MARKS = re.compile(r"[\[*_`~<&\\]")
_LINE_BREAK = re.compile(r"<br\s*/?>", re.IGNORECASE)
# Other text in angle brackets is more likely a name, such as <unknown>.
_HTML = re.compile(r"<!--|</?(?:a|b|i|u|em|strong|span|sup|sub|small|mark|font|img|div|p)\b")
_TITLE = re.compile(r"(\*{1,3}|_{1,3}).+\1|#+ .+")


def read_markdown(text: str) -> list[Worksheet]:
    """Each table is named by the heading above it. Raises SheetError if there is text and nothing else."""
    page = _as_commonmark(text)
    is_list = is_a_list(page) and not has_a_table(page)
    # Counted first, since parsing is slow.
    rows = [line for line in page.split("\n") if line and (is_list or "|" in line) and not RULE.match(line)]
    if len(rows) > MAX_ROWS + SPARE_ROWS:
        raise SheetError("too_many_rows", limit=MAX_ROWS)
    if is_list:
        return [_list(_PARSER.parse(page))]
    numbers, lines = zip(*_with_strict_tables(page.split("\n")), strict=True)
    return _tables(_PARSER.parse("\n".join(lines)), numbers)


def _as_commonmark(text: str) -> str:
    """Each line keeps its number."""
    lines = re.split(r"\r\n?|\n", text.rstrip(), maxsplit=_MOST_LINES)
    if len(lines) > _MOST_LINES:
        raise SheetError("too_many_rows", limit=MAX_ROWS)
    page = "\n".join(map(clean, lines))
    page = _FRONT_MATTER.sub(lambda found: "\n" * found[0].count("\n"), page)
    for pattern, replacement in _DIALECTS:
        page = re.sub(pattern, replacement, page)
    return page


def _with_strict_tables(lines: Sequence[str]) -> Iterator[tuple[int, str]]:
    """Each line with its number. Tables that people type are looser than Markdown's, and would lose rows."""
    bare = [line.lstrip("> \t") for line in lines] + ["", ""]

    def is_header(index: int) -> bool:
        return "|" in bare[index] and bool(RULE.match(bare[index + 1] or bare[index + 2]))

    def goes_on(index: int) -> bool:
        # Dashes also part the rows of one table, and close it.
        first = bare[index].lstrip("|").partition("|")[0].strip()
        begins_another = is_header(index) and (not bare[index - 1] or is_a_heading(first))
        return ("|" in bare[index] or not bare[index]) and not begins_another

    start = cells = 0
    while start < len(lines):
        end = start + 1
        if not (is_header(start) or RULE.match(bare[start])):
            yield end, lines[start]
        else:
            while end < len(lines) and goes_on(end):
                end += 1
            rows = [(at + 1, bare[at]) for at in range(start, end) if bare[at] and not RULE.match(bare[at])]
            if RULE.match(bare[start]):
                rows.insert(0, (start + 1, ""))
            width = max(row.count("|") for _number, row in rows) + 1
            cells += width * len(rows)
            if cells > MAX_CELLS:
                raise SheetError("too_many_cells", limit=MAX_CELLS)
            yield from _strict_table(rows, width)
        start = end


def _strict_table(rows: Sequence[tuple[int, str]], width: int) -> Iterator[tuple[int, str]]:
    """It stands apart, and all its rows are as wide as its dashes."""
    yield 0, ""
    for place, (number, row) in enumerate(rows):
        inner = re.sub(r"^\||(?<!\\)\|$", "", row)
        missing = width - len(re.findall(r"(?<!\\)\|", inner))
        yield number, f"|{inner} " + "| " * missing
        if not place:
            yield number, "|" + "-|" * width
    yield 0, ""


def _list(blocks: Sequence[Token]) -> Worksheet:
    rows: list[Row] = []
    for opening, block in pairwise(blocks):
        if block.type == "inline":
            mark = SECTION if opening.type == "heading_open" else ""
            # A line such as `7. Lamp` does not begin a new item under `- Rope`, but it is one.
            for number, line in enumerate(block.content.split("\n"), _first_line(block)):
                add_row(rows, number, [mark + _plain(line, number)])
    return Worksheet("", rows, header=_unmarked_header(rows))


def _tables(blocks: Sequence[Token], numbers: Sequence[int]) -> list[Worksheet]:
    """`numbers` are those that the parsed lines have in the file."""
    sheets: list[Worksheet] = []
    outside: list[str] = []
    rows: list[Row] = []
    title = ""
    for opening, block in pairwise(blocks):
        if block.type == "tr_open":
            rows.append(Row(numbers[_first_line(block) - 1], []))
        elif opening.type in ("th_open", "td_open"):
            rows[-1].cells.append(block.content)
        elif block.type == "table_close":
            sheet, rows = _sheet(title, rows), []
            if _holds_ability_scores(sheet):
                outside.append(title or " ".join(sheet.rows[0].cells))
            elif sheet.rows:
                sheets.append(sheet)
        elif opening.type == "heading_open":
            title = _opening_words(block)
        elif block.type == "inline":
            outside.append(title or _opening_words(block))
    places = tuple(place for place in dict.fromkeys(outside) if keyword(place))
    if places and not sheets:
        raise SheetError("only_text", places=places)
    return [sheet._replace(text_outside=places) for sheet in sheets]


def _sheet(title: str, marked: Sequence[Row]) -> Worksheet:
    """The `marked` rows still have their Markdown marks."""
    width = max((place + 1 for row in marked for place, cell in enumerate(row.cells) if cell), default=0)
    marked = [Row(row.number, row.cells[:width]) for row in marked]
    if all(is_nothing(cell.strip("#* ")) for cell in _cells(marked[0])):
        marked = marked[1:]
        # Word processors export a blank header, and the real one under it in bold.
        has_header = bool(marked) and width > 1 and all(map(_TITLE.fullmatch, marked[0].cells))
    else:
        has_header = True
    rows: list[Row] = []
    for row in marked:
        add_row(rows, row.number, _cells(row))
    return Worksheet(title, rows, header=0 if has_header else _unmarked_header(rows))


def _unmarked_header(rows: Sequence[Row]) -> int | None:
    """The author gave no header, so only known headings at the top make one."""
    for index, row in enumerate(rows[:SEARCHED_ROWS]):
        first = next(filter(None, row.cells))
        if is_a_heading(first) and header_score(rows, index):
            return index
        if not first.startswith(SECTION):
            break
    return NO_HEADER


def _holds_ability_scores(sheet: Worksheet) -> bool:
    """A stat block's row of STR, DEX and so on belongs to the text around it."""
    top = sheet.rows[0].cells if sheet.rows else []
    return len(top) > 1 and all(find_stat(cell) in CHECK_STATS for cell in top)


def _cells(row: Row) -> list[str]:
    cells = [_plain(cell, row.number) for cell in row.cells]
    filled = [cell for cell in row.cells if cell]
    if len(filled) == 1 < len(cells) and _TITLE.fullmatch(filled[0]):
        return [cell and SECTION + cell.lstrip("# ") for cell in cells]
    return cells


def _first_line(block: Token) -> int:
    return block.map[0] + 1 if block.map else 0


def _opening_words(block: Token) -> str:
    return _plain(block.content.partition("\n")[0][:MAX_CELL], _first_line(block))


def _plain(text: str, number: int) -> str:
    """
    >>> _plain("**[Storm lantern](#lantern)** &amp; _oil_", 1)
    'Storm lantern & oil'
    """
    if not _HAS_MARKS.search(text):
        return text.strip()
    if len(text) > MAX_CELL:
        raise SheetError("long_cell", row=number)
    return _without_marks(text)


@lru_cache(maxsize=1024)
def _without_marks(text: str) -> str:
    parts = []
    for token in _PARSER.inline.parse(text, _PARSER, {}, []):
        is_html = token.type == "html_inline"
        if is_html and _LINE_BREAK.match(token.content):
            parts.append("\n")
        elif token.type != "image" and not (is_html and _HTML.match(token.content)):
            parts.append(token.content)
    return clean("".join(parts))


class _Parser(MarkdownIt):
    """Only a link's text is read, so any address will do."""

    def validateLink(self, url: str) -> bool:
        return True

    def normalizeLink(self, url: str) -> str:
        return url


# This preset has tables and strikethrough, and follows lists 50 deep.
_PARSER = _Parser("js-default", {"html": True})
# A table is read inside code and HTML too. Marks are parsed later, and only in the cells that have any.
_PARSER.disable(["code", "fence", "html_block", "reference", "inline"])
