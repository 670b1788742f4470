"""One thing on a canvas: where it lies, how it looks and what it does."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter, QTextDocumentFragment

from companion.ui.kit.menu import Filler

Handler = Callable[[], object]


class Look(Protocol):
    """A NamedTuple of all that the picture depends on, so that equal looks mean an equal picture."""

    def draw(self, painter: QPainter, rect: QRect, hot: bool) -> None: ...

    @property
    def spoken(self) -> str:
        """What it shows, in words. Empty for an icon or a frame."""


def look_alike(one: Look, other: Look) -> bool:
    return type(one) is type(other) and one == other


@dataclass(slots=True, eq=False)
class Spot:
    """`rect` is in units of the font.

    A spot with a `menu` and neither kind of click opens it on a left click too. One that `repeats` takes
    a quick second click as a click; the others ignore it, so that a double click never rolls twice.

    A screen reader says its `name` and what its looks show; failing both, the title of its `tip`.
    `checked` is for a switch, or for something that can be picked. One that is `part_of` another spot lies
    within it, and is drawn only while the pointer or the keyboard is there.
    """

    key: str
    rect: QRect
    looks: Look
    click: Handler | None = None
    double_click: Handler | None = None
    menu: Filler | None = None
    tip: Callable[[], str] | None = None
    drag: Handler | None = None
    edit: Handler | None = None
    delete: Handler | None = None
    repeats: bool = False
    name: str = ""
    checked: bool | None = None
    part_of: str = ""

    @property
    def is_active(self) -> bool:
        return bool(self.click or self.double_click or self.menu)

    @property
    def spoken(self) -> str:
        return ": ".join(filter(None, (self.name, self.looks.spoken))) or self.about.partition("\n")[0]

    @property
    def about(self) -> str:
        return QTextDocumentFragment.fromHtml(self.tip()).toPlainText() if self.tip else ""
