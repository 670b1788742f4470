"""An item drawn in a slot of any size."""

from typing import NamedTuple

from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter

from companion.model.state.item import ItemSpec
from companion.reading.guess import item_icon
from companion.text.language import _
from companion.text.things import item_facts, item_summary
from companion.ui.kit.look import paint
from companion.ui.kit.plain import spoken_list, tooltip
from companion.ui.parts.colors import KIND_ROLES

TALL = 46
_COUNTER = 15
# A light's fill for an empty slot, and its border. In a drag a slot is `legal`, or `barred`.
_LIGHTS: dict[str, tuple[str, str | None]] = {
    "": ("well", None),
    "picked": ("well", "accent"),
    "legal": ("good_wash", "good_line"),
    "barred": ("card", None),
}


class Tile(NamedTuple):
    """`mark` is the damage, or what is left. One that is `counted` leaves room for its − and +."""

    name: str
    icon: str
    role: str
    mark: str
    facts: str
    kind: str
    counted: bool = False


def is_counted(item: ItemSpec) -> bool:
    return item.uses > 1 or item.charges is not None


def counter_rects(tile: QRect) -> tuple[QRect, QRect] | None:
    """For − and +: one under the other, side by side in a low tile, and nowhere in a tiny one."""
    if tile.width() < 76:
        return None
    if tile.height() < 26:
        less, more = paint.cells(paint.right_part(tile, 2 * _COUNTER), 2, 1, gap=0)
    else:
        more, less = paint.cells(paint.right_part(tile, _COUNTER), 1, 2, gap=0)
    return less, more


def _mark(item: ItemSpec) -> str:
    if is_counted(item):
        return f"×{item.uses}" if item.charges is None else f"({item.charges})"
    damage = item.effect.damage if item.effect and item.kind in ("weapon", "tool") else None
    return damage if damage and len(damage) <= 4 else f"{damage.partition('+')[0][:3]}+" if damage else ""


def tile_of(item: ItemSpec, with_facts: bool = True) -> Tile:
    facts = " · ".join(item_facts(item)) if with_facts else ""
    return Tile(
        item.name, item_icon(item), KIND_ROLES[item.kind], _mark(item), facts, item.kind, is_counted(item)
    )


def item_tip(item: ItemSpec, *hints: str) -> str:
    return tooltip(item.name, item_summary(item), item.description, *hints)


def _draw_large(painter: QPainter, rect: QRect, tile: Tile, role: str, ink: str) -> None:
    inner = rect.adjusted(5, 0, -5, 0)
    size = min(44, rect.height() - 50)
    top = rect.y() + (rect.height() - size - 44) // 2
    paint.icon(painter, QRect(rect.x(), top, rect.width(), size), tile.icon, role, size)
    name = QRect(inner.x(), top + size + 1, inner.width(), 29)
    paint.text(painter, name, tile.name, ink, 13, paint.MEDIUM, paint.CENTER, lines=2)
    facts = tile.facts if paint.width_of(tile.facts, 11) <= inner.width() else tile.mark
    paint.text(painter, name.adjusted(0, 29, 0, 14), facts, "muted", 11, align=paint.CENTER)


def _draw_roomy(painter: QPainter, rect: QRect, tile: Tile, role: str, ink: str) -> None:
    paint.icon(painter, paint.left_part(rect, 42), tile.icon, role, 30)
    room = rect.adjusted(42, 0, -3, 0)
    lines = len(paint.fit(tile.name, room.width(), 2, 13, paint.MEDIUM)[0])
    facts = tile.facts if paint.width_of(tile.facts, 10) <= room.width() else tile.mark
    top = room.y() + (room.height() - 15 * lines - (14 if facts else 0)) // 2
    paint.text(
        painter, QRect(room.x(), top, room.width(), 15 * lines), tile.name, ink, 13, paint.MEDIUM, lines=2
    )
    paint.text(painter, QRect(room.x(), top + 15 * lines, room.width(), 14), facts, "muted", 11)


def _draw_row(painter: QPainter, rect: QRect, tile: Tile, role: str, ink: str) -> None:
    two_lines = rect.height() >= 26
    side = QRect(rect.x() + 2, rect.y(), 23 if two_lines else 18, rect.height())
    name = rect.adjusted(side.width() + 3, 0, -2, 0)
    if tile.mark and two_lines:
        middle = side.center().y()
        paint.icon(painter, QRect(side.x(), middle - 13, side.width(), 17), tile.icon, role, 17)
        mark = QRect(side.x() - 2, middle + 5, side.width() + 4, 9)
        paint.text(painter, mark, tile.mark, role, 9, paint.BOLD, paint.CENTER)
    else:
        paint.icon(painter, side, tile.icon, role, 20 if two_lines else 14)
        if tile.counted:
            paint.text(painter, name, tile.mark, role, 10, paint.BOLD, paint.RIGHT)
            name.setRight(name.right() - paint.width_of(tile.mark, 10, paint.BOLD))
    paint.text(
        painter,
        name,
        tile.name,
        ink,
        12 if rect.height() > 28 else 11,
        paint.REGULAR,
        lines=2 if two_lines else 1,
    )


class SlotLook(NamedTuple):
    tile: Tile | None
    light: str = ""

    @property
    def spoken(self) -> str:
        return (
            spoken_list(self.tile.name, self.tile.facts or self.tile.mark)
            if self.tile
            else _("An empty slot")
        )

    def draw(self, painter: QPainter, rect: QRect, hot: bool) -> None:
        empty_fill, border = _LIGHTS[self.light]
        if self.tile is None:
            paint.stamp(painter, rect, empty_fill, border or ("faint" if hot else "line"), radius=5)
            return
        fill = "violet_wash" if self.tile.kind.endswith("_spell") else "hover" if hot else "tile"
        barred = self.light == "barred"
        # A wis spell is round, as it will be once absorbed; a book has a spine.
        radius = min(16, rect.height() // 2) if self.tile.kind == "wis_spell" else 5
        paint.stamp(painter, rect, "card" if barred else fill, "line" if barred else border, radius)
        role, ink = ("faint", "muted") if barred else (self.tile.role, "text")
        if self.tile.kind == "int_spell":
            paint.box(painter, QRect(rect.x(), rect.y() + 2, 3, rect.height() - 4), role, radius=1.5)
            rect = rect.adjusted(2, 0, 0, 0)
        width, height = rect.width(), rect.height()
        if self.tile.counted and (buttons := counter_rects(rect)):
            rect = rect.adjusted(0, 0, buttons[0].left() - rect.right() + 1, 0)
        if width < 52:
            paint.icon(painter, rect, self.tile.icon, role, max(10, min(26, width - 4, height - 4)))
        elif height >= 70 and width < 2.4 * height:
            _draw_large(painter, rect, self.tile, role, ink)
        elif width < 76:
            # No room for both, and a name says more than an icon: it takes the icon's colour.
            color = ink if barred or role == "muted" else role
            paint.text(
                painter, rect.adjusted(3, 0, -1, 0), self.tile.name, color, 10, lines=2 if height >= 22 else 1
            )
        elif height >= TALL and width >= 125:
            _draw_roomy(painter, rect, self.tile, role, ink)
        else:
            _draw_row(painter, rect, self.tile, role, ink)
