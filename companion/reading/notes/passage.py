"""The one form of all notes, whatever their format: a list of passages, each with how it was set."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from enum import IntEnum
from typing import Any, Literal

ThingRole = Literal["foe", "boss", "trap", "task", "timer", "ally", "person"]
# A `section` heads text that is no room, and a `table` a loot table. `more` goes on with the thing above it.
HeadingRole = Literal["title", "floor", "room", "section", "table"]
Role = HeadingRole | ThingRole | Literal["aloud", "secret", "label", "difficulty", "ways", "loot", "more"]

# As `Worker.track`: it passes things on, and may count them or give the work up.
Tracker = Callable[[Iterable[Any]], Iterator[Any]]

BULLET = "-"
# What begins a callout of Obsidian's, such as `[!warning]- Title`.
CALLOUT = re.compile(r"\[!([\w-]+)[^]]*\][-+]?\s*")
_KEYCAP = re.compile("^([0-9])\ufe0f?\u20e3")
_MARKER = re.compile(
    r"(?:(?P<number>[0-9]{1,3}(?:\)|\.(?![0-9])))|[•·●○◦▪■□▸►‣§✓✔\uf000-\uf8ff]"
    r"|[-–—](?=[^\W\d_])|[-–—*+] )\s*(?=\S)"
)


class Gap(IntEnum):
    """What parts a passage from the one before."""

    SPACE = 0
    LINE = 1
    PARAGRAPH = 2
    BLANK_LINE = 3


@dataclass(frozen=True, slots=True)
class Passage:
    """A paragraph, a line of one, a list item or a table's row.

    `heading` is 1 for a document's title and grows downwards. `bold` counts its first letters that are so.
    The passages of one quote share their `quote` number, and the kind of its `callout`.
    A list item has a `depth`, and its bullet or number as its `marker`. A row's table has the `header`.
    One that `is_remark` was cut off a heading, and is about the room as a whole: it makes nothing.
    `exact` is what the program's own export adds to a line: the fields that its words can't say.
    """

    text: str = ""
    gap: Gap = Gap.PARAGRAPH
    heading: int = 0
    size: float = 0
    bold: int = 0
    is_italic: bool = False
    quote: int = 0
    callout: str = ""
    depth: int = 0
    marker: str = ""
    cells: tuple[str, ...] = ()
    header: tuple[str, ...] = ()
    anchors: tuple[str, ...] = ()
    links: tuple[str, ...] = ()
    pictures: tuple[str, ...] = ()
    is_comment: bool = False
    is_verbatim: bool = False
    is_front_matter: bool = False
    is_remark: bool = False
    exact: dict[str, Any] | None = None

    @property
    def is_only_text(self) -> bool:
        """Nothing is looked for in it."""
        return self.is_comment or self.is_verbatim or self.is_front_matter

    @property
    def is_bold(self) -> bool:
        return self.bold >= len(self.text.rstrip(" .:")) > 0

    @property
    def is_numbered(self) -> bool:
        return self.marker[:1].isdigit()

    @property
    def as_written(self) -> str:
        return f"{'  ' * (self.depth - 1)}{self.marker} {self.text}" if self.marker else self.text

    def cut_at(self, place: int) -> tuple["Passage", "Passage"]:
        tail = self.text[place:].lstrip()
        bold = max(0, self.bold - (len(self.text) - len(tail)))
        first = replace(self, text=self.text[:place].rstrip(), links=())
        return first, replace(self, text=tail, gap=Gap.SPACE, bold=bold, heading=0, marker="", pictures=())


def typed_marker(text: str) -> tuple[str, str]:
    """The bullet or the number that was typed at its start, and the rest.

    >>> typed_marker("3) Crypt"), typed_marker("-rope"), typed_marker("-3 to hit")
    (('3)', 'Crypt'), ('-', 'rope'), ('', '-3 to hit'))
    """
    found = _MARKER.match(_KEYCAP.sub(r"\1. ", text))
    return (found["number"] or BULLET, found.string[found.end() :]) if found else ("", text)


def joined(passages: list[Passage]) -> str:
    """Word for word."""
    gaps = {Gap.SPACE: " ", Gap.LINE: "\n", Gap.PARAGRAPH: "\n", Gap.BLANK_LINE: "\n\n"}
    told = [one for one in passages if one.text]
    return "".join((gaps[one.gap] if place else "") + one.as_written for place, one in enumerate(told))
