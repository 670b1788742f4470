"""What the window shows while no campaign is open."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter

from companion.text.language import LANGUAGES, _, language
from companion.text.words import product_name
from companion.ui.campaigns.lists import campaign_row, known_campaigns
from companion.ui.dragging import DeskCanvas
from companion.ui.look import paint, shapes
from companion.ui.widgets.canvas import Spot

if TYPE_CHECKING:
    from companion.ui.desk import Desk

_MOST_LISTED = 3


def _draw_choice(
    painter: QPainter, rect: QRect, hot: bool, icon: str, title: str, text: str, first: bool
) -> None:
    paint.box(painter, rect, "card", "accent" if hot else "coin" if first else "line", radius=12)
    inner = rect.adjusted(16, 0, -16, 0)
    paint.icon(
        painter, QRect(rect.x(), rect.y() + 20, rect.width(), 44), icon, "accent" if first else "muted", 40
    )
    paint.text(
        painter,
        QRect(inner.x(), rect.y() + 72, inner.width(), 26),
        title,
        "text",
        17,
        paint.BOLD,
        paint.CENTER,
    )
    paint.text(
        painter,
        QRect(inner.x(), rect.y() + 102, inner.width(), 54),
        text,
        "muted",
        13,
        align=paint.CENTER,
        lines=3,
    )


class Welcome(DeskCanvas):
    def __init__(self, desk: "Desk") -> None:
        super().__init__(desk, "window")
        self._known = [campaign_row(summary) for summary in known_campaigns(desk)]
        self.setMinimumSize(620, 440)

    def build(self) -> Iterator[Spot]:
        keeper, known = self.desk.window.keeper, self._known[:_MOST_LISTED]
        width = min(780, self.width() - 20)
        x, y = (self.width() - width) // 2, max(0, (self.height() - 420 - 34 * len(known)) // 2)
        yield Spot("die", QRect(x, y, width, 76), shapes.glyph, ("ui/d20", "coin", 72))
        yield Spot(
            "name",
            QRect(x, y + 80, width, 44),
            shapes.label,
            (product_name(), "text", 34, paint.BOLD, paint.CENTER),
        )
        motto = _("Heroes, dice, gear and every rule. Everything saves automatically.")
        yield Spot(
            "motto",
            QRect(x, y + 124, width, 24),
            shapes.label,
            (motto, "muted", 15, paint.REGULAR, paint.CENTER),
        )
        choices = (
            (
                "sample",
                "ui/dungeon",
                _("Try the sample"),
                _("Five ready heroes and a dungeon of three floors."),
                keeper.open_sample,
            ),
            ("new", "ui/user-plus", _("A new party"), _("Type the heroes' names, and play."), keeper.ask_new),
            (
                "open",
                "ui/folder-open",
                _("Open a campaign"),
                _("From the list or from a file. A hero file opens here too."),
                keeper.show_list,
            ),
        )
        for (key, icon, title, text, run), cell in zip(
            choices, paint.cells(QRect(x, y + 172, width, 170), 3, 1, 14), strict=True
        ):
            yield Spot(key, cell, _draw_choice, (icon, title, text, key == "sample"), run)
        y += 356
        for index, row in enumerate(known):
            looks = (f"{row.title} · {row.tail}", row.icon, "raised")
            yield Spot(
                f"known:{index}",
                QRect(x, y, width, 30),
                shapes.button,
                looks,
                partial(keeper.open, row.value),
            )
            y += 34
        for (code, name), cell in zip(
            LANGUAGES.items(), paint.cells(QRect(self.width() // 2 - 94, y + 6, 188, 28), 2, 1), strict=True
        ):
            looks = (name, None, "raised" if code == language() else "flat")
            yield Spot(code, cell, shapes.button, looks, partial(self.desk.window.switch, language=code))
