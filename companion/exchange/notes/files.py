"""Notes from a file or the clipboard. A file's format is told by its content, since extensions lie."""

import base64
import binascii
import os
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path, PureWindowsPath
from typing import NamedTuple
from urllib.parse import unquote

from companion.model.basics.refusal import Refusal
from companion.plain_text import decode_as, decode_text
from companion.reading.notes.from_html import read_html
from companion.reading.notes.from_text import read_text
from companion.reading.notes.passage import Passage
from companion.storage.errors import StorageError
from companion.storage.json_text import MEGABYTE, Limits, read_bytes
from companion.storage.outputs import kind_of
from companion.storage.paths import NOTES_SUFFIXES

MAX_TEXT_MEGABYTES, MAX_FILE_MEGABYTES = 5, 200
# Old Word, PDF and RTF.
_TO_BE_COPIED = re.compile(rb"\xd0\xcf\x11\xe0|\s*%PDF-|\{\\rtf")
_NO_TEXT = re.compile(rb"\x89PNG|\xff\xd8\xff|GIF8|RIFF|\x7fELF|MZ\x90|Rar!|7z\xbc|\x1f\x8b")
_HTML = re.compile(rb"\W{0,8}\s*(?:<!--.*?-->\s*)*<(?:!doctype|\?xml|html|head|meta|body)\b", re.I | re.S)
_HTML_SUFFIXES = (".html", ".htm")
_PICTURE_DATA = re.compile(rb";base64,[\w+/=]++")
_MARKUP = re.compile(rb"<(?:style|script)\b.*?</(?:style|script)|<[^<>]*+>|\s{2,}+", re.I | re.S)
_MARKDOWN_HEADING = re.compile(r"^#{1,6} \S", re.MULTILINE)


class Source(NamedTuple):
    """`pictures` are those within a Word file. Others are looked for in the `folder`."""

    name: str
    text: str
    is_html: bool = False
    folder: Path | None = None
    pictures: dict[str, bytes] = {}  # noqa: RUF012 (It is never changed.)

    @property
    def lines(self) -> int:
        """About how many passages it has."""
        return 1 + (self.text.count("<p") + self.text.count("<li") if self.is_html else self.text.count("\n"))

    def passages(self) -> Iterator[Passage]:
        return read_html(self.text) if self.is_html else read_text(self.text)

    def picture(self, address: str) -> bytes | Path | None:
        """None for one on the network, outside the notes' own folder, or missing."""
        if address.startswith("data:"):
            with suppress(binascii.Error, ValueError):
                return base64.b64decode(address.partition(";base64,")[2])
        if address in self.pictures or self.folder is None:
            return self.pictures.get(address)
        with suppress(OSError, ValueError):
            return next(_files_within(self.folder, address), None)
        return None


def _files_within(folder: Path, address: str) -> Iterator[Path]:
    """Obsidian gives only a picture's name, and keeps it in a folder of attachments."""
    for written in (PureWindowsPath(address), PureWindowsPath(unquote(address))):
        # Even to look at a path such as \\host\share would go to the network.
        if written.anchor or ":" in str(written):
            continue
        inner = (one for one in sorted(folder.iterdir()) if len(written.parts) == 1 and one.is_dir())
        for home in (folder, *inner):
            path = Path(os.path.realpath(home.joinpath(*written.parts)))
            if path.is_relative_to(folder) and path.is_file():
                yield path


def _require_short_enough(data: bytes, is_html: bool) -> None:
    """Pictures and markup are no text. It stops at the limit, so that a long file is refused as soon."""
    text, limit = data.replace(b"\0", b""), MAX_TEXT_MEGABYTES * MEGABYTE
    no_text, length, start = _MARKUP if is_html else _PICTURE_DATA, 0, 0
    while len(text) > limit and start < len(text):
        # Neither a tag nor a picture's data is cut in two here.
        cut = text.find(b"<" if is_html else b" ", start + MEGABYTE)
        end = len(text) if cut < 0 else cut
        length, start = length + len(no_text.sub(b"", text[start:end])), end
        if length > limit:
            raise Refusal("notes_too_long", megabytes=MAX_TEXT_MEGABYTES)


def is_notes_file(path: Path) -> bool:
    """As against a dungeon file, which may have any name."""
    with suppress(StorageError):  # Whoever reads it will say why it can't be read.
        if kind_of(path):
            return False
    return path.suffix.lower() in NOTES_SUFFIXES


def read_source(path: Path, encoding: str | None = None, among: Sequence[str] | None = None) -> Source:
    """`encoding` is a text file's; else it is detected, `among` those. Raises Refusal or StorageError."""
    name, folder = path.stem.encode(errors="replace").decode(), Path(os.path.realpath(path)).parent
    data = read_bytes(path, Limits(MAX_FILE_MEGABYTES * MEGABYTE, 0, 0))
    if _TO_BE_COPIED.match(data):
        raise Refusal("notes_to_copy")
    if len(data) > MAX_FILE_MEGABYTES * MEGABYTE:
        raise Refusal("notes_too_large", megabytes=MAX_FILE_MEGABYTES)
    if data.startswith(b"PK\3\4"):
        from companion.exchange.notes.word import read_word

        html, pictures = read_word(data, MAX_FILE_MEGABYTES, MAX_TEXT_MEGABYTES)
        return Source(name, html, True, folder, pictures)
    if _NO_TEXT.match(data):
        raise Refusal("notes_to_copy")
    is_html = path.suffix.lower() in _HTML_SUFFIXES or bool(_HTML.match(data[:2000].replace(b"\0", b"")))
    _require_short_enough(data, is_html)
    try:
        decoded = decode_as(data, encoding) if encoding else decode_text(data, among)
    except UnicodeError:
        raise Refusal("notes_garbled") from None
    return Source(name, decoded.text, is_html, folder)


def pasted_source(name: str, text: str, html: str = "") -> Source:
    """An editor of Markdown copies its source, and HTML that only colours it. Raises Refusal."""
    is_html = bool(html) and not _MARKDOWN_HEADING.search(text) and not _is_plain(html)
    _require_short_enough((html if is_html else text).encode(errors="replace"), is_html)
    return Source(name, html if is_html else text, is_html)


def _is_plain(html: str) -> bool:
    return not re.search(r"<(?:p|h[1-6]|li|table|blockquote|b|strong|i|em)\b", html, re.IGNORECASE)
