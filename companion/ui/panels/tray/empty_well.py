"""The tray's well while it has no roll to show."""

from PySide6.QtCore import QRect

from companion.text.language import _
from companion.ui.kit.look import paint, shapes
from companion.ui.kit.spot import Spot


def hint_spot(well: QRect) -> Spot:
    hint = _("Click a stat to roll a check. To attack, click a weapon, then a foe.")
    return Spot("hint", well.adjusted(20, 26, -20, -26), shapes.Caption(hint, align=paint.CENTER, lines=3))
