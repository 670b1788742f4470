"""A text with its links: in place on a canvas, whole in a bubble, or as a menu's entries."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QRect

from companion.reading.search import cleaned
from companion.ui.desk.desk import Desk
from companion.ui.kit.bubble import WayOut
from companion.ui.kit.look import paint
from companion.ui.kit.menu import Menu
from companion.ui.kit.plain import tooltip
from companion.ui.kit.prose import Clickable, line_spots, wrapped
from companion.ui.kit.spot import Handler, Spot
from companion.ui.parts.links.actions import LinkAction, action_of

_MOST_BUTTONS = 6
_SIZE, _LOWEST_LINE = 12, 12


class Words(NamedTuple):
    """`owner` names the foe whose words they are, so that its own name in them brings nobody."""

    text: str
    owner: str = ""


def as_shown(paragraph: str) -> str:
    """The places of its links are counted in this."""
    return " ".join(cleaned(paragraph).split())


def links_of(desk: Desk, shown: str, owner: str = "") -> list[Clickable]:
    """An empty text does not load the reader."""
    clickables = []
    for start, end, meaning in desk.tools.reader.links(shown, owner) if shown else ():
        action = action_of(desk, meaning)
        clickables.append(Clickable(start, end, action.role, action.title, action.run, action.tip))
    return clickables


def link_actions(desk: Desk, *texts: Words) -> list[LinkAction]:
    """Each of them once."""
    links = (link for text, owner in texts if text for link in desk.tools.reader.links(as_shown(text), owner))
    actions = (action_of(desk, link.meaning) for link in links)
    return list({action.title: action for action in actions}.values())


def is_whole_in(text: str, width: int, lines: int) -> bool:
    return len(wrapped(as_shown(text), width, _SIZE)) <= lines


def text_spots(desk: Desk, key: str, words: Words, room: QRect, unfold: Handler) -> Iterator[Spot]:
    """As many lines as fit. A click beside the links is to `unfold` the whole."""
    shown = as_shown(words.text)
    lines, links = list(wrapped(shown, room.width(), _SIZE)), links_of(desk, shown, words.owner)
    fitting = max(1, room.height() // _LOWEST_LINE)
    if len(lines) > fitting:
        last = lines[fitting - 1]
        lines[fitting - 1 :] = [last._replace(text=f"{last.text}…")]
    cells = paint.cells(room, 1, len(lines), gap=0)
    for place, (line, rect) in enumerate(zip(lines, cells, strict=True)):
        plain, *on_it = line_spots(f"line {place} of {key}", line, links, rect, _SIZE)
        plain.click, plain.tip = unfold, partial(tooltip, shown)
        yield plain
        yield from on_it


def say_with_links(desk: Desk, texts: Sequence[Words]) -> None:
    """In a bubble, a link is a button."""
    ways = [WayOut(action.title, action.run) for action in link_actions(desk, *texts)]
    desk.say("\n\n".join(one.text for one in texts), ways[:_MOST_BUTTONS], "notice")


def add_link_entries(desk: Desk, texts: Sequence[Words], menu: Menu) -> None:
    for action in link_actions(desk, *texts)[:_MOST_BUTTONS]:
        menu.add(action.title, action.run, action.icon, action.role)
