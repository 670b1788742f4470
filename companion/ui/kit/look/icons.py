"""SVG icons, tinted. A name is `ui/<file>` for the window's own, or an item's or foe's icon name."""

from functools import lru_cache

from PySide6.QtCore import QByteArray, Qt
from PySide6.QtGui import QGuiApplication, QIcon, QPainter, QPixmap
from PySide6.QtSvg import QSvgRenderer

from companion.resources import resource
from companion.ui.kit.look.scale import px
from companion.ui.kit.look.theme import color


def svg(name: str) -> bytes:
    parts = name.split("/") if name.startswith("ui/") else ["game", name]
    file = resource("icons", parts[0], f"{parts[1]}.svg")
    try:
        return file.read_bytes()
    except OSError:
        # A campaign from a later version may name an icon that this one lacks.
        return resource("icons", "ui", "chest.svg").read_bytes()


def _render(drawing: bytes, size: int, scale: float = 1) -> QPixmap:
    picture = QPixmap(round(size * scale), round(size * scale))
    picture.fill(Qt.GlobalColor.transparent)
    painter = QPainter(picture)
    QSvgRenderer(QByteArray(drawing)).render(painter)
    painter.end()
    picture.setDevicePixelRatio(scale)
    return picture


@lru_cache(maxsize=1024)
def _rendered(name: str, tint: str, size: int, scale: float) -> QPixmap:
    return _render(svg(name).replace(b"currentColor", tint.encode()), size, scale)


def program_icon() -> QIcon:
    return QIcon(_render(resource("icons", "app.svg").read_bytes(), 96))


def pixmap(name: str, role: str, size: int, scale: float) -> QPixmap:
    return _rendered(name, color(role).name(), size, scale)


def icon(name: str, role: str = "muted", size: int = 16, gap: int = 0) -> QIcon:
    """`gap` is empty room on the right, which a style sheet can't put between an icon and a text."""
    scale = max(screen.devicePixelRatio() for screen in QGuiApplication.screens())
    picture = pixmap(name, role, px(size), scale)
    if gap:
        image = picture.toImage()
        picture = QPixmap.fromImage(image.copy(0, 0, image.width() + round(px(gap) * scale), image.height()))
    return QIcon(picture)
