"""What the window shows while no campaign is open."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter

from companion.text.language import LANGUAGES, _, language
from companion.text.words import product_name
from companion.ui.desk.desk import Desk
from companion.ui.desk.dragging import DeskCanvas
from companion.ui.desk.shell import Campaigns
from companion.ui.kit.look import paint, shapes
from companion.ui.kit.look.scale import px
from companion.ui.kit.plain import spoken_list
from companion.ui.kit.spot import Spot
from companion.ui.tools.campaigns.lists import campaign_row, known_campaigns

_MOST_LISTED = 3


class _ChoiceLook(NamedTuple):
    icon: str
    title: str
    text: str
    first: bool

    @property
    def spoken(self) -> str:
        return spoken_list(self.title, self.text)

    def draw(self, painter: QPainter, rect: QRect, hot: bool) -> None:
        paint.box(painter, rect, "card", "accent" if hot else "coin" if self.first else "line", radius=12)
        inner = rect.adjusted(16, 0, -16, 0)
        paint.icon(
            painter,
            QRect(rect.x(), rect.y() + 20, rect.width(), 44),
            self.icon,
            "accent" if self.first else "muted",
            40,
        )
        paint.text(
            painter,
            QRect(inner.x(), rect.y() + 72, inner.width(), 26),
            self.title,
            "text",
            17,
            paint.BOLD,
            paint.CENTER,
        )
        paint.text(
            painter,
            QRect(inner.x(), rect.y() + 102, inner.width(), 54),
            self.text,
            "muted",
            13,
            align=paint.CENTER,
            lines=3,
        )


class Welcome(DeskCanvas):
    def __init__(self, desk: Desk, campaigns: Campaigns, set_language: Callable[[str], object]) -> None:
        super().__init__(desk, "window")
        self._campaigns, self._set_language = campaigns, set_language
        self._known = [campaign_row(summary) for summary in known_campaigns(desk)]
        self.setMinimumSize(px(760), px(440))

    def build(self) -> Iterator[Spot]:
        campaigns, known = self._campaigns, self._known[:_MOST_LISTED]
        width = min(960, self.bounds.width() - 20)
        x, y = (self.bounds.width() - width) // 2, max(0, (self.bounds.height() - 420 - 34 * len(known)) // 2)
        yield Spot("die", QRect(x, y, width, 76), shapes.Glyph("ui/d20", "coin", 72))
        yield Spot(
            "name",
            QRect(x, y + 80, width, 44),
            shapes.Caption(product_name(), "text", 34, paint.BOLD, paint.CENTER),
        )
        motto = _("Heroes, dice, gear and every rule. Everything saves automatically.")
        yield Spot(
            "motto",
            QRect(x, y + 124, width, 24),
            shapes.Caption(motto, "muted", 15, paint.REGULAR, paint.CENTER),
        )
        choices = (
            (
                "sample",
                "ui/dungeon",
                _("Try the sample"),
                _("Five ready heroes and a dungeon of three floors."),
                campaigns.open_sample,
            ),
            (
                "notes",
                "ui/sticky-note",
                _("From my notes"),
                _("Word, Markdown or text. Or drop the file here, or paste."),
                self.desk.tools.import_notes,
            ),
            (
                "new",
                "ui/user-plus",
                _("A new party"),
                _("Type the heroes' names, and play."),
                campaigns.ask_new,
            ),
            (
                "open",
                "ui/folder-open",
                _("Open a campaign"),
                _("From the list or from a file. A hero file opens here too."),
                campaigns.show_list,
            ),
        )
        for (key, icon, title, text, run), cell in zip(
            choices, paint.cells(QRect(x, y + 172, width, 170), len(choices), 1, 14), strict=True
        ):
            yield Spot(key, cell, _ChoiceLook(icon, title, text, key == "sample"), run)
        y += 356
        for index, row in enumerate(known):
            looks = shapes.PushButton(f"{row.title} · {row.tail}", row.icon, "raised")
            yield Spot(
                f"known:{index}",
                QRect(x, y, width, 30),
                looks,
                partial(campaigns.open, row.value),
            )
            y += 34
        for (code, name), cell in zip(
            LANGUAGES.items(),
            paint.cells(QRect(self.bounds.width() // 2 - 94, y + 6, 188, 28), 2, 1),
            strict=True,
        ):
            looks = shapes.PushButton(name, None, "raised" if code == language() else "flat")
            yield Spot(code, cell, looks, partial(self._set_language, code))
