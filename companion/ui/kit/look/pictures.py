"""Users' pictures on the screen and on paper. Each is decoded when first drawn, at the size it is drawn."""

from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from PySide6.QtCore import QIODevice, QMimeData, QMimeDatabase, QRect, QRectF, QSize, Qt, QUrl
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

PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg", ".jfif", ".webp")
_FORMATS = (b"png", b"jpeg", b"webp")
# None that the program stores is near this, but a dungeon file may bring any.
_MOST_PIXELS_DRAWN = 50_000_000
_FILLS, _FITS = Qt.AspectRatioMode.KeepAspectRatioByExpanding, Qt.AspectRatioMode.KeepAspectRatio

# A browser may give only a picture's address.
PictureSource = Path | QImage | QUrl


def picture_reader(file: Path | QIODevice) -> QImageReader | None:
    """None unless it is a PNG, a JPEG or a WebP, whatever its name says."""
    reader = QImageReader(str(file)) if isinstance(file, Path) else QImageReader(file)
    reader.setDecideFormatFromContent(True)
    return reader if reader.format().data() in _FORMATS else None


def picture_in(data: QMimeData) -> PictureSource | None:
    """What was dropped or copied, if that is meant as a picture.

    A file comes before the bitmap, which may be only its icon, unless its format can't be read.
    """
    files = [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]
    if files and picture_reader(files[0]):
        return files[0]
    if files and not _is_picture_file(files[0]):
        return None
    if data.hasImage():
        return QImage(data.imageData())
    return files[0] if files else next(iter(data.urls()), None)


def _is_picture_file(path: Path) -> bool:
    kind = QMimeDatabase().mimeTypeForFile(str(path)).name()
    return kind.startswith("image/") or path.suffix.lower() in PICTURE_SUFFIXES


@lru_cache(maxsize=96)
def _scaled(path: Path, _written: float, width: int, height: int, whole: bool) -> QImage:
    """The time when it was written is in the cache's key, since a damaged file can be mended."""
    # A stored one is what its name says. To find out by its content, Qt would load every plug-in.
    reader = QImageReader(str(path), b"png" if path.suffix == ".png" else b"jpeg")
    reader.setAutoDetectImageFormat(False)
    size = reader.size()
    if size.isEmpty() or size.width() * size.height() > _MOST_PIXELS_DRAWN:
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
    image, width, height = QImage(), round(rect.width() * scale), round(rect.height() * scale)
    if path:
        with suppress(OSError):
            image = _scaled(path, path.stat().st_mtime, width, height, whole)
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
    if not copied or (copied.hasText() and not copied.hasUrls()):
        return False
    return isinstance(picture_in(copied), Path | QImage)
