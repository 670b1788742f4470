"""A picture as it is stored: upright, scaled down, and with nothing in it but its pixels."""

from pathlib import Path

from PySide6.QtCore import QBuffer, QSize, Qt
from PySide6.QtGui import QColorSpace, QImage, QImageReader, QImageWriter, QPainter

from companion.model.basics.refusal import Refusal
from companion.storage.errors import reading
from companion.storage.json_text import MEGABYTE
from companion.ui.kit.look.pictures import MOST_PIXELS

MOST_BYTES = 30 * MEGABYTE
PORTRAIT_SIDE, SCENE_SIDE = 512, 1600
_FORMATS = (b"png", b"jpeg", b"webp")
_QUALITY = 85
_FITS = Qt.AspectRatioMode.KeepAspectRatio


def _require_within_limits(size: QSize, file_bytes: int = 0) -> None:
    if file_bytes > MOST_BYTES or size.width() * size.height() > MOST_PIXELS:
        raise Refusal(
            "picture_too_large", megapixels=MOST_PIXELS // 1_000_000, megabytes=MOST_BYTES // MEGABYTE
        )


def _fitted(size: QSize, side: int) -> QSize:
    is_larger = max(size.width(), size.height()) > side
    return size.scaled(side, side, _FITS).expandedTo(QSize(1, 1)) if is_larger else size


def _decoded(path: Path, side: int) -> QImage:
    with reading(path):
        _require_within_limits(QSize(0, 0), path.stat().st_size)
    reader = QImageReader(str(path))
    reader.setDecideFormatFromContent(True)
    if reader.format().data() not in _FORMATS or reader.size().isEmpty():
        raise Refusal("not_a_picture")
    _require_within_limits(reader.size())
    reader.setAutoTransform(True)
    reader.setScaledSize(_fitted(reader.size(), side))
    return reader.read()


def stored_form(source: Path | QImage, side: int) -> bytes:
    """PNG if any of it is see-through, else JPEG. Raises Refusal or StorageError."""
    image = _decoded(source, side) if isinstance(source, Path) else source
    if image.isNull():
        raise Refusal("not_a_picture")
    _require_within_limits(image.size())
    image = image.scaled(_fitted(image.size(), side), mode=Qt.TransformationMode.SmoothTransformation)
    if image.colorSpace().isValid():
        image.convertToColorSpace(QColorSpace(QColorSpace.NamedColorSpace.SRgb))
    image.setDevicePixelRatio(1)
    # A new image has none of the texts that Qt would write out again.
    bare = QImage(image.size(), QImage.Format.Format_ARGB32)
    bare.fill(Qt.GlobalColor.transparent)
    with QPainter(bare) as painter:
        painter.drawImage(0, 0, image)
    is_opaque = bare == bare.convertToFormat(QImage.Format.Format_RGB32).convertToFormat(bare.format())
    buffer = QBuffer()
    writer = QImageWriter(buffer, b"jpeg" if is_opaque else b"png")
    writer.setQuality(_QUALITY if is_opaque else -1)
    writer.write(bare)
    return bytes(buffer.data().data())
