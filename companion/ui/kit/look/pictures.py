"""Users' pictures on the screen and on paper. Each is decoded when first drawn, at the size it is drawn."""

from functools import lru_cache
from pathlib import Path

from PySide6.QtCore import QMimeData, QRect, QRectF, QSize, Qt
from PySide6.QtGui import (
    QBrush,
    QGuiApplication,
    QImage,
    QImageReader,
    QKeyEvent,
    QKeySequence,
    QPainter,
    QTransform,
)

MOST_PIXELS = 50_000_000
PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg", ".jfif", ".webp")
_FILLS, _FITS = Qt.AspectRatioMode.KeepAspectRatioByExpanding, Qt.AspectRatioMode.KeepAspectRatio


def picture_in(data: QMimeData) -> Path | QImage | None:
    """What was dropped or copied, if that is a picture. A copied file comes before its icon."""
    if files := [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]:
        return files[0] if files[0].suffix.lower() in PICTURE_SUFFIXES else None
    return QImage(data.imageData()) if data.hasImage() else None


@lru_cache(maxsize=96)
def _scaled(path: Path, width: int, height: int, whole: bool) -> QImage:
    reader = QImageReader(str(path))
    size = reader.size()
    if size.isEmpty() or size.width() * size.height() > MOST_PIXELS:
        return QImage()
    fitted = size.scaled(width, height, _FITS if whole else _FILLS).expandedTo(QSize(1, 1))
    reader.setScaledSize(fitted)
    if not whole:
        # A face is more often above the middle.
        reader.setScaledClipRect(
            QRect((fitted.width() - width) // 2, (fitted.height() - height) // 4, width, height)
        )
    return reader.read()


def draw_picture(
    painter: QPainter, rect: QRect, path: Path | None, radius: float = 6, whole: bool = False
) -> bool:
    """Cropped to fill `rect` or, `whole`, fitted within it. False if there is nothing to draw."""
    scale = abs(painter.deviceTransform().m11())
    image = (
        _scaled(path, round(rect.width() * scale), round(rect.height() * scale), whole) if path else QImage()
    )
    if image.isNull():
        return False
    place = QRectF(0, 0, image.width() / scale, image.height() / scale)
    place.moveCenter(QRectF(rect).center())
    brush = QBrush(image)
    brush.setTransform(QTransform().translate(place.x(), place.y()).scale(1 / scale, 1 / scale))
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(brush)
    painter.drawRoundedRect(place, radius, radius)
    return True


def pastes_picture(event: QKeyEvent) -> bool:
    """Cells copied from a spreadsheet come with a picture of themselves, so text goes first."""
    if not event.matches(QKeySequence.StandardKey.Paste):
        return False
    copied = QGuiApplication.clipboard().mimeData()
    return bool(copied and (copied.hasUrls() or not copied.hasText())) and picture_in(copied) is not None
