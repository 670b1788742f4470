"""Markdown tables and lists as rows of plain text."""

import html
import re

from companion.reading.tables.cells import clean
from companion.reading.tables.grid import Row, add_row

# A row that heads a section of a table keeps this mark, whatever set it apart.
SECTION = "# "
_RULE = re.compile(r"[ \t>]*+(?=[^\n|]*+\|)(?=[ \t:|]*+-)[-: \t|]++$")
_BULLET = re.compile(r"(?:[-*+•]|[0-9]{1,3}[.)])\s+(?=\S)")
_MARKS = (
    (r"<br\s*/?>", "\n"),
    (r"!\[[^][]*\]\([^()]*\)|\[\^[^][]*\]|</?(?:b|i|em|strong|span|sup|a)\b[^<>]*>", ""),
    (r"\[\[(?:[^][|]*\|)?([^][|]*)\]\]", r"\1"),
    (r"\[([^][]*)\](?:\((?:[^()]|\([^()]*\))*\)|\[[^][]*\])", r"\1"),
    (r"(?<![\w\\*])(\*{1,3}|_{1,3}|`|~~)(?=[^\s*_])([^*_`]{1,500}?)(?<=\S)\1(?![\w*])", r"\2"),
    (r"\\([\\`*_|\[\]#+.-])", r"\1"),
)


def is_markdown(text: str) -> bool:
    """It has a table's rule, or is nothing but a list."""
    lines = [line.strip() for line in text.splitlines() if line.strip() and not line.startswith("#")]
    return any(map(_RULE.match, lines)) or (
        bool(lines) and all(map(_BULLET.match, lines)) and not re.search("[\t;]", text)
    )


def unmarked(cell: str) -> str:
    """
    >>> unmarked("**[Storm lantern](#lantern)** &amp; _oil_")
    'Storm lantern & oil'
    """
    for pattern, replacement in _MARKS if re.search(r"[][*_`~<\\]", cell) else ():
        cell = re.sub(pattern, replacement, cell)
    return clean(html.unescape(cell))


def read_markdown(text: str) -> list[tuple[str, list[Row]]]:
    """Each table with the title above it, and its header first. Prose is no part of any."""
    lines = [clean(line).lstrip("> \t") for line in re.split(r"\r\n?|\n", text)]
    has_tables = any(map(_RULE.match, lines))
    tables: list[tuple[str, list[Row]]] = [] if has_tables else [("", [])]
    title, is_open = "", False
    for number, line in enumerate(lines, 1):
        if line.startswith("#") and "|" not in line:
            title, is_open = unmarked(line.lstrip("# ")), False
            if not has_tables:
                add_row(tables[0][1], number, [SECTION + title])
        elif not has_tables:
            add_row(tables[0][1], number, [unmarked(_BULLET.sub("", line, count=1))])
        elif "|" not in line:
            is_open &= not line
        elif not _RULE.match(line):
            if number < len(lines) and _RULE.match(lines[number]):
                tables.append((title, []))
                is_open = True
            if is_open:
                add_row(tables[-1][1], number, _cells(line))
    return tables


def _cells(line: str) -> list[str]:
    marked = [
        cell.strip()
        for cell in re.split(r"(?<!\\)\|(?![^][|]*\]\])", line.removeprefix("|").removesuffix("|"))
    ]
    filled = [cell for cell in marked if cell]
    is_section = len(filled) == 1 < len(marked) and re.fullmatch(r"(\*{1,3}|_{1,3}).+\1|#+ .+", filled[0])
    return [
        SECTION + unmarked(cell).lstrip("# ") if cell and is_section else unmarked(cell) for cell in marked
    ]
