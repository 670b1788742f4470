"""The room's picture."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter

from companion.model.rules.pictures import SetPicture, ShowPlayers
from companion.text.language import _
from companion.ui.desk.dragging import DeskCanvas
from companion.ui.kit.look import paint, shapes
from companion.ui.kit.look.pictures import draw_picture
from companion.ui.kit.look.scale import px
from companion.ui.kit.plain import tooltip
from companion.ui.kit.spot import Spot
from companion.ui.parts.showing import is_shown, showing_label, toggle_showing

_WIDTH, _NARROW = 168, 64


class _PictureLook(NamedTuple):
    path: Path | None

    @property
    def spoken(self) -> str:
        return _("Picture")

    def draw(self, painter: QPainter, rect: QRect, hot: bool) -> None:
        if not draw_picture(painter, rect, self.path):
            paint.box(painter, rect, "hover" if hot else "well", "line")
            paint.icon(painter, rect.adjusted(0, 0, 0, -18), "ui/image", "muted", 22)
            paint.text(painter, rect.adjusted(2, 30, -2, 0), _("Picture"), "muted", 11, align=paint.CENTER)


class Frame(DeskCanvas):
    def sync(self) -> None:
        campaign = self.desk.campaign
        path = self.desk.picture_path(campaign.scene.picture)
        self.setFixedWidth(px(_WIDTH if path else _NARROW))
        self.refresh_for(path, campaign.showing)

    def build(self) -> Iterator[Spot]:
        desk, name = self.desk, self.desk.campaign.scene.picture
        path, fill = desk.picture_path(name), partial(desk.tools.add_picture_entries, SetPicture())
        tip = partial(tooltip, _("The room's picture"), _("Drop one here, or paste it with Ctrl+V."))
        yield Spot("picture", self.room, _PictureLook(path), menu=fill, tip=tip)
        if path:
            show = ShowPlayers(picture=name)
            look = "primary" if is_shown(desk, show) else "plain"
            button = QRect(3, self.room.height() - 27, self.room.width() - 6, 24)
            yield Spot(
                "show",
                button,
                shapes.PushButton(showing_label(desk, show), "ui/monitor", look, 12),
                partial(toggle_showing, desk, show),
            )
