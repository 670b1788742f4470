"""Tells a file's format by its content, since extensions lie."""

import re
from pathlib import Path

from companion.plain_text import decode_text
from companion.reading.tables.delimited import read_text
from companion.reading.tables.grid import MAX_BYTES, MAX_MEGABYTES, SheetError, Worksheet
from companion.storage.json_text import Limits, read_bytes

_ZIP = b"PK\3\4"
# Old or password-protected Excel, PDF, pictures, and the web pages that some sites serve as .xls.
_OTHER_FORMAT = re.compile(rb"\xd0\xcf\x11\xe0|%PDF-|\x89PNG|\xff\xd8\xff|\s*<(?i:\?xml|!doctype|html|table)")
_RUSSIAN_WORD = re.compile(r"[А-ЯЁ]?[а-яё]{3,}|[А-ЯЁ]{4,}")
# Excel's CSV for Windows, MS-DOS, Macintosh and a Western Windows, each with what its words look like.
_CODE_PAGES = dict.fromkeys(("cp1251", "cp866", "mac_cyrillic"), _RUSSIAN_WORD)
_CODE_PAGES["cp1252"] = re.compile(r"(?<=[A-Za-z])[À-ÖØ-öø-ÿ]|[À-ÖØ-öø-ÿ](?=[a-z])")
_SAMPLE = 100_000


def read_sheets(path: Path) -> list[Worksheet]:
    """The sheets that hold anything. Raises SheetError, or StorageError if the file can't be read."""
    data = read_bytes(path, Limits(MAX_BYTES, 0, 0))
    if len(data) > MAX_BYTES:
        raise SheetError("too_large", limit=MAX_MEGABYTES)
    if _OTHER_FORMAT.match(data):
        raise SheetError("other_format")
    if data.startswith(_ZIP):
        from companion.exchange.sheets.workbook import read_workbook

        return _filled(read_workbook(data))
    try:
        return pasted_sheets(_decoded(data))
    except UnicodeDecodeError:
        raise SheetError("encoding") from None


def _decoded(data: bytes) -> str:
    try:
        text = decode_text(data)
    except UnicodeDecodeError as error:
        if error.encoding.startswith("utf"):
            raise
    else:
        if len(text) != len(data) or text.isascii():
            return text

    def in_words(page: str) -> int:
        return sum(map(len, _CODE_PAGES[page].findall(data[:_SAMPLE].decode(page, "replace"))))

    return data.decode(max(_CODE_PAGES, key=in_words))


def pasted_sheets(text: str) -> list[Worksheet]:
    return _filled([read_text(text)])


def _filled(sheets: list[Worksheet]) -> list[Worksheet]:
    if filled := [sheet for sheet in sheets if sheet.rows]:
        return filled
    raise SheetError("empty")
