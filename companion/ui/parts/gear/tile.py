"""An item drawn in a slot of any size."""

from typing import NamedTuple

from PySide6.QtCore import QPointF, QRect, Qt
from PySide6.QtGui import QPainter

from companion.model.state.item import ItemSpec
from companion.reading.guess import item_icon
from companion.text.language import _
from companion.text.things import item_facts, item_summary
from companion.ui.kit.look import paint
from companion.ui.kit.look.theme import color
from companion.ui.kit.plain import spoken_list, tooltip
from companion.ui.parts.colors import KIND_ROLES

# From this width a tile tells what its item does. Below the others it has no room for a column with its
# icon, and then none for a name.
WIDE, _NARROW, _TINY = 140, 85, 52
_COUNTER = 18
_MARK = 10
_CORNER = 8
# A light's fill for an empty slot, and its border. In a drag a slot is `legal`, or `barred`.
_LIGHTS: dict[str, tuple[str, str | None]] = {
    "": ("slot", None),
    "picked": ("slot", "accent"),
    "legal": ("good_wash", "good_line"),
    "barred": ("card", None),
}


class Tile(NamedTuple):
    """`mark` is its dice, or what is left of it."""

    name: str
    icon: str
    role: str
    mark: str
    facts: str
    kind: str
    has_words: bool = False


def is_counted(item: ItemSpec) -> bool:
    return item.uses > 1 or item.shows_charges


def mark_rect(tile: QRect) -> QRect:
    """Around the place where the count is written."""
    if tile.width() < _NARROW:
        return QRect(tile.right() - 27, tile.bottom() - 13, 28, 14)
    if tile.height() < 28:
        return paint.right_part(tile, 28)
    return QRect(tile.x(), tile.center().y() + 1, 26, tile.bottom() - tile.center().y())


def counter_rects(tile: QRect) -> tuple[QRect, QRect] | None:
    """For − and +: one under the other, side by side in a low tile, and nowhere in a tiny one."""
    if tile.width() < _TINY:
        return None
    if tile.height() < 30:
        less, more = paint.cells(paint.right_part(tile, 2 * _COUNTER - 6), 2, 1, gap=0)
    else:
        more, less = paint.cells(paint.right_part(tile, _COUNTER), 1, 2, gap=0)
    return less, more


def _mark(item: ItemSpec) -> str:
    if is_counted(item):
        return f"({item.charges})" if item.shows_charges else f"×{item.uses}"
    if item.unknown:
        return ""
    dice = (item.effect.damage or item.effect.heal or "") if item.effect else ""
    if item.kind in ("gear", "armor", "consumable"):
        return ""
    return dice if len(dice) <= 5 else f"{dice.partition('+')[0][:4]}+"


def tile_of(item: ItemSpec, with_facts: bool = True) -> Tile:
    facts = " · ".join(item_facts(item)) if with_facts else ""
    has_words = bool(item.description) and not item.unknown
    return Tile(item.name, item_icon(item), KIND_ROLES[item.kind], _mark(item), facts, item.kind, has_words)


def item_tip(item: ItemSpec, *hints: str) -> str:
    texts = [_("Not identified.")] if item.unknown else [item.description, item.lore]
    return tooltip(item.name, item_summary(item), *texts, *hints)


def _draw_beside_icon(painter: QPainter, rect: QRect, tile: Tile, role: str, ink: str) -> None:
    """The mark stands under the icon, or in a low tile at the right end."""
    is_low, mark_width = rect.height() < 28, paint.width_of(tile.mark, _MARK, paint.BOLD)
    icon_size = 15 if is_low else 24 if rect.height() >= 46 else 17
    side = QRect(rect.x() + 2, rect.y(), max(icon_size + 5, 0 if is_low else mark_width + 2), rect.height())
    words = rect.adjusted(side.width() + 4, 0, -1, 0)
    if tile.mark and not is_low:
        top = rect.y() + (rect.height() - icon_size - 11) // 2
        paint.icon(painter, QRect(side.x(), top, side.width(), icon_size), tile.icon, role, icon_size)
        mark = QRect(side.x(), top + icon_size + 1, side.width(), _MARK)
        paint.text(painter, mark, tile.mark, role, _MARK, paint.BOLD, paint.CENTER)
    else:
        paint.icon(painter, side, tile.icon, role, icon_size)
    if tile.mark and is_low:
        paint.text(painter, words.adjusted(0, 0, -3, 0), tile.mark, role, _MARK, paint.BOLD, paint.RIGHT)
        words.setRight(words.right() - mark_width - 4)
    size = 13 if rect.width() >= WIDE else 12
    name_fits = paint.width_of(tile.name, size, paint.MEDIUM) <= words.width()
    has_facts = tile.facts not in ("", tile.mark)
    if has_facts and name_fits and rect.height() >= 34 and paint.width_of(tile.facts, 11) <= words.width():
        middle = rect.center().y()
        paint.text(painter, QRect(words.x(), middle + 2, words.width(), 14), tile.facts, "muted", 11)
        words = QRect(words.x(), middle - 14, words.width(), 16)
    lines = 2 if words.height() >= 22 else 1
    paint.text(painter, words, tile.name, ink, 11 if is_low else size, lines=lines)


def _draw_around_icon(painter: QPainter, rect: QRect, tile: Tile, role: str, ink: str) -> None:
    """A narrow tile gives the name its whole width. The icon and the mark end its last line."""
    inner = rect.adjusted(3, 0, -1, 0)
    badge = 13 + (paint.width_of(tile.mark, 9, paint.BOLD) if tile.mark else 0)
    words = paint.wrap(tile.name, inner.width(), 10)
    is_second_line_full = paint.width_of(" ".join(words[1:]), 10) > inner.width() - badge
    rows = 3 if is_second_line_full and inner.height() >= 30 else 2
    step = min(13, inner.height() // rows)
    lines = [*words[: rows - 1], " ".join(words[rows - 1 :])]
    lines[-1:-1] = [""] * (rows - len(lines))
    top = inner.y() + (inner.height() - rows * step) // 2
    for place, line in enumerate(lines):
        room = QRect(inner.x(), top + place * step, inner.width() - badge * (place == rows - 1), step)
        paint.text(painter, room, line, ink, min(11, step), smallest=9)
    corner = QRect(inner.right() - badge, top + (rows - 1) * step, badge, step)
    paint.text(painter, corner, tile.mark, role, 9, paint.BOLD)
    paint.icon(painter, paint.right_part(corner, 12), tile.icon, role, min(12, step))


def _draw_corner(painter: QPainter, tile: QRect) -> None:
    """The mark of rule words is a folded corner, which takes no room from the name."""
    corner = QPointF(tile.right() + 1, tile.y())
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(color("coin"))
    painter.drawPolygon([corner, corner - QPointF(_CORNER, 0), corner + QPointF(0, _CORNER)])


class SlotLook(NamedTuple):
    """An empty slot may have a `hint`."""

    tile: Tile | None
    light: str = ""
    hint: str = ""

    @property
    def spoken(self) -> str:
        if self.tile is None:
            return _("An empty slot")
        return spoken_list(self.tile.name, self.tile.facts or self.tile.mark)

    def draw(self, painter: QPainter, rect: QRect, hot: bool) -> None:
        empty_fill, border = _LIGHTS[self.light]
        if self.tile is None:
            paint.stamp(painter, rect, "hover" if hot else empty_fill, border, radius=5)
            if self.hint:
                paint.text(painter, rect, self.hint, "muted", 11, align=paint.CENTER)
            elif hot:
                paint.icon(painter, rect, "ui/plus", "muted", 13)
            return
        fill = "violet_wash" if self.tile.kind.endswith("_spell") else "hover" if hot else "tile"
        barred = self.light == "barred"
        # A wis spell is round, as it will be once absorbed; a book has a spine.
        radius = min(16, rect.height() // 2) if self.tile.kind == "wis_spell" else 5
        paint.stamp(painter, rect, "card" if barred else fill, "line" if barred else border, radius)
        role, ink = ("faint", "muted") if barred else (self.tile.role, "text")
        if self.tile.kind == "int_spell":
            paint.box(painter, QRect(rect.x(), rect.y() + 2, 2, rect.height() - 4), role, radius=1)
        if self.tile.has_words:
            _draw_corner(painter, rect)
        if rect.width() < _TINY:
            size = max(10, min(26, rect.width() - 4, rect.height() - 4))
            paint.icon(painter, rect, self.tile.icon, role, size)
        elif rect.width() < _NARROW:
            _draw_around_icon(painter, rect, self.tile, role, ink)
        else:
            _draw_beside_icon(painter, rect, self.tile, role, ink)
