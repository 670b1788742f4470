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
from companion.ui.kit.look import shapes
from companion.ui.kit.look.pictures import draw_picture
from companion.ui.kit.look.scale import px
from companion.ui.kit.plain import tooltip
from companion.ui.kit.spot import Spot
from companion.ui.parts.showing import is_shown, showing_label, toggle_showing

_WIDTH = 180


class _PictureLook(NamedTuple):
    path: Path | None

    @property
    def spoken(self) -> str:
        return _("Picture")

    def draw(self, painter: QPainter, rect: QRect, hot: bool) -> None:
        draw_picture(painter, rect, self.path)


class RoomPicture(DeskCanvas):
    """It takes no room while there is none."""

    def sync(self) -> None:
        campaign = self.desk.campaign
        path = self.desk.picture_path(campaign.scene.picture)
        self.setFixedWidth(px(_WIDTH))
        self.setVisible(path is not None)
        self.refresh_for(path, campaign.showing)

    def build(self) -> Iterator[Spot]:
        desk, name = self.desk, self.desk.campaign.scene.picture
        path, fill = desk.picture_path(name), partial(desk.tools.add_picture_entries, SetPicture())
        tip = partial(tooltip, _("The room's picture"), _("Drop one here, or paste it with Ctrl+V."))
        yield Spot("picture", self.bounds, _PictureLook(path), menu=fill, tip=tip)
        if path:
            show = ShowPlayers(picture=name)
            look = "primary" if is_shown(desk, show) else "plain"
            button = QRect(3, self.bounds.height() - 27, self.bounds.width() - 6, 24)
            yield Spot(
                "show",
                button,
                shapes.PushButton(showing_label(desk, show), "ui/monitor", look, 12),
                partial(toggle_showing, desk, show),
            )
