"""The program's icon and version, in the form that each system wants."""

import struct
import sys
from pathlib import Path

from PySide6.QtCore import QBuffer, Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from companion import __version__
from companion.resources import resource

VERSION = __version__
_OWN_FILES = {suffix: f"tabletop-companion.{suffix}" for suffix in ("hero", "dungeon")}
BUNDLE_INFO = {
    "CFBundleLocalizations": ["en", "ru"],
    "NSLocalNetworkUsageDescription": "Players' phones connect to the game over the local network.",
    "CFBundleDocumentTypes": [
        {"CFBundleTypeRole": "Editor", "LSHandlerRank": "Alternate", "LSItemContentTypes": ["public.json"]},
        {
            "CFBundleTypeRole": "Editor",
            "LSHandlerRank": "Owner",
            "LSItemContentTypes": [*_OWN_FILES.values()],
        },
    ],
    "UTExportedTypeDeclarations": [
        {
            "UTTypeIdentifier": kind,
            "UTTypeDescription": f"Companion {suffix}",
            "UTTypeConformsTo": ["public.data"],
            "UTTypeTagSpecification": {"public.filename-extension": [suffix]},
        }
        for suffix, kind in _OWN_FILES.items()
    ],
}


def _png(side: int) -> bytes:
    image = QImage(side, side, QImage.Format.Format_ARGB32)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        QSvgRenderer(str(resource("icons", "app.svg"))).render(painter)
    buffer = QBuffer()
    image.save(buffer, "PNG")  # type: ignore[call-overload]
    return bytes(buffer.data().data())


def _ico() -> bytes:
    """Qt writes only one size into an icon, and Windows scales a large one badly."""
    pictures = {side: _png(side) for side in (16, 24, 32, 48, 64, 256)}
    index, offset = struct.pack("<3H", 0, 1, len(pictures)), 6 + 16 * len(pictures)
    for side, picture in pictures.items():
        index += struct.pack("<4B2H2I", side % 256, side % 256, 0, 0, 1, 32, len(picture), offset)
        offset += len(picture)
    return index + b"".join(pictures.values())


def _icns() -> bytes:
    def block(kind: bytes, data: bytes) -> bytes:
        return kind + struct.pack(">I", 8 + len(data)) + data

    sides = {b"ic11": 32, b"ic07": 128, b"ic08": 256, b"ic09": 512, b"ic10": 1024}
    return block(b"icns", b"".join(block(kind, _png(side)) for kind, side in sides.items()))


def write_icons(folder: Path) -> str | None:
    """Returns the one that this system's executable carries."""
    (folder / "companion.ico").write_bytes(_ico())
    (folder / "companion.icns").write_bytes(_icns())
    name = {"win32": "companion.ico", "darwin": "companion.icns"}.get(sys.platform)
    return str(folder / name) if name else None


def write_version_info(folder: Path, program: str) -> str:
    """What Windows shows in a file's properties, in PyInstaller's notation."""
    numbers = (*map(int, VERSION.split(".")), 0)
    texts = {
        "ProductName": "Companion",
        "FileDescription": "Спутник (Companion)",
        "ProductVersion": VERSION,
        "FileVersion": VERSION,
        "OriginalFilename": f"{program}.exe",
        "LegalCopyright": "MIT licence",
    }
    strings = ", ".join(f"StringStruct{pair!a}" for pair in texts.items())
    path = folder / f"{program}-version.txt"
    path.write_text(
        f"VSVersionInfo(ffi=FixedFileInfo(filevers={numbers}, prodvers={numbers}), kids=["
        f"StringFileInfo([StringTable('040904B0', [{strings}])]), "
        "VarFileInfo([VarStruct('Translation', [0x409, 1200])])])",
        "ascii",
    )
    return str(path)
