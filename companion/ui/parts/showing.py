"""Holding a text or a picture up to the players, and taking it away, by the same click."""

from companion.model.rules.pictures import ShowPlayers
from companion.text.language import _
from companion.ui.desk.desk import Desk
from companion.ui.kit.bubble import WayOut


def is_shown(desk: Desk, show: ShowPlayers) -> bool:
    return show.showing is not None and desk.campaign.showing == show.showing


def showing_label(desk: Desk, show: ShowPlayers) -> str:
    return _("Take it off the screens") if is_shown(desk, show) else _("Show the players")


def toggle_showing(desk: Desk, show: ShowPlayers) -> None:
    if is_shown(desk, show):
        desk.run(ShowPlayers())
    elif desk.run(show) and not desk.tools.has_audience:
        opening = WayOut(_("Open the table screen"), desk.tools.toggle_table_screen)
        desk.say(_("It shows on the table screen and the phones, and neither is on."), [opening], "notice")
