"""Choosing pages, and sending them to a printer or a PDF file."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QBuffer, QMarginsF, QRectF
from PySide6.QtGui import QPagedPaintDevice, QPageLayout, QPageSize, QPainter, QPdfWriter

from companion.model.state.campaign import Campaign
from companion.model.state.hero import Hero
from companion.model.state.item import ItemSpec
from companion.storage.outputs import write_output
from companion.storage.pictures import find_picture
from companion.text.words import product_name
from companion.ui.tools.paper.cards import CARDS_PER_PAGE, draw_cards
from companion.ui.tools.paper.hero_sheet import draw_hero_sheet
from companion.ui.tools.paper.ink import PAGE, Page
from companion.ui.tools.paper.rules_sheet import draw_rules_sheet


def _as_on_a_card(item: ItemSpec, names_in_play: set[str]) -> ItemSpec:
    """An unknown item is bare, and only a table that has the ammo hears of it."""
    known = item.as_players_know_it()
    if known.ammo and known.ammo.casefold() not in names_in_play:
        return known.but(ammo=None)
    return known


def pages_of(
    campaign: Campaign,
    heroes: Sequence[Hero | None],
    cards: Sequence[ItemSpec],
    rules: bool,
    path: Path | None = None,
) -> list[Page]:
    """None among the `heroes` is a blank sheet. Portraits are found beside the campaign's `path`."""
    pages: list[Page] = []
    for hero in heroes:
        portrait = find_picture(path, hero.picture) if path and hero and hero.picture else None
        pages.append(partial(draw_hero_sheet, hero, portrait=portrait))
    names_in_play = {item.name.casefold() for item in campaign.items()}
    cards = [_as_on_a_card(item, names_in_play) for item in cards]
    pages += (
        partial(draw_cards, cards[start : start + CARDS_PER_PAGE])
        for start in range(0, len(cards), CARDS_PER_PAGE)
    )
    return [*pages, partial(draw_rules_sheet, campaign)] if rules else pages


def draw_page(painter: QPainter, room: QRectF, page: Page) -> None:
    scale = min(room.width() / PAGE.width(), room.height() / PAGE.height())
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.translate(room.center().x() - PAGE.width() * scale / 2, room.y())
    painter.scale(scale, scale)
    page(painter)
    painter.restore()


def set_up(device: QPagedPaintDevice) -> None:
    device.setPageSize(QPageSize(QPageSize.PageSizeId.A4))
    device.setPageMargins(QMarginsF(10, 10, 10, 10), QPageLayout.Unit.Millimeter)


def send(device: QPagedPaintDevice, pages: Sequence[Page]) -> bool:
    """False if the device can't be used."""
    painter = QPainter()
    if not painter.begin(device):
        return False
    try:
        for index, page in enumerate(pages):
            if index:
                device.newPage()
            draw_page(painter, QRectF(0, 0, device.width(), device.height()), page)
    finally:
        painter.end()
    return True


def write_pdf(path: Path, pages: Sequence[Page], title: str) -> None:
    output = QBuffer()
    output.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(output)
    writer.setTitle(title)
    writer.setCreator(product_name())
    set_up(writer)
    send(writer, pages)
    write_output(path, bytes(output.data().data()))
