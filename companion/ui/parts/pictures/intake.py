"""A picture as it is stored: upright, scaled down, and with nothing in it but its pixels."""

from pathlib import Path

from PySide6.QtCore import QBuffer, QSize, Qt, QUrl
from PySide6.QtGui import QColorSpace, QImage, QImageReader, QImageWriter, QPainter, QTransform

from companion.model.basics.refusal import Refusal
from companion.storage.errors import reading
from companion.storage.json_text import MEGABYTE
from companion.ui.kit.look.pictures import PictureSource, picture_reader
from companion.ui.parts.pictures.markings import is_jpeg_cut_short, orientation_of

# A phone's 108-megapixel photo is within these.
MOST_PIXELS, MOST_BYTES = 110_000_000, 200 * MEGABYTE
# A scene's picture may be a handout with small print, shown on a 4K screen.
PORTRAIT_SIDE, SCENE_SIDE = 512, 3840
# Qt's own limit is too low for a large picture with 16 bits to a color, which takes 8 bytes a pixel.
_DECODED_MEGABYTES = 8 * MOST_PIXELS // MEGABYTE + 1
_QUALITY = 85
_FITS = Qt.AspectRatioMode.KeepAspectRatio
# By EXIF's number: whether to mirror it, and then how far to turn it clockwise.
_TURNS = {
    1: (False, 0),
    2: (True, 0),
    3: (False, 180),
    4: (True, 180),
    5: (True, 270),
    6: (False, 90),
    7: (True, 90),
    8: (False, 270),
}


def _require_within_limits(size: QSize, file_bytes: int = 0) -> None:
    if file_bytes > MOST_BYTES or size.width() * size.height() > MOST_PIXELS:
        raise Refusal(
            "picture_too_large", megapixels=MOST_PIXELS // 1_000_000, megabytes=MOST_BYTES // MEGABYTE
        )


def _fitted(size: QSize, side: int) -> QSize:
    is_larger = max(size.width(), size.height()) > side
    return size.scaled(side, side, _FITS).expandedTo(QSize(1, 1)) if is_larger else size


def _bytes_of(path: Path) -> bytes:
    with reading(path):
        _require_within_limits(QSize(0, 0), path.stat().st_size)
        return path.read_bytes()


def _decoded(data: bytes, side: int) -> QImage:
    buffer = QBuffer()
    buffer.setData(data)
    reader = picture_reader(buffer)
    if reader is None:
        raise Refusal("not_a_picture")
    _require_within_limits(reader.size())
    if reader.format().data() == b"jpeg" and is_jpeg_cut_short(data):
        raise Refusal("picture_damaged")
    reader.setAutoTransform(True)
    reader.setScaledSize(_fitted(reader.size(), side))
    usual_limit = QImageReader.allocationLimit()
    QImageReader.setAllocationLimit(_DECODED_MEGABYTES)
    image = reader.read()
    QImageReader.setAllocationLimit(usual_limit)
    if image.isNull():
        raise Refusal("picture_damaged")
    is_turned_by_qt = bool(reader.transformation())
    return image if is_turned_by_qt else _upright(image, orientation_of(data))


def _upright(image: QImage, orientation: int) -> QImage:
    is_mirrored, degrees = _TURNS[orientation]
    if is_mirrored:
        image = image.flipped(Qt.Orientation.Horizontal)
    return image.transformed(QTransform().rotate(degrees))


def stored_form(source: PictureSource | bytes, side: int) -> bytes:
    """PNG if any of it is see-through, else JPEG. Raises Refusal or StorageError."""
    if isinstance(source, QUrl):
        raise Refusal("picture_address")
    source = _bytes_of(source) if isinstance(source, Path) else source
    image = _decoded(source, side) if isinstance(source, bytes) else source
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
