"""Tells a file's format by its content, since extensions lie."""

import re
from pathlib import Path

from companion.exchange.sheets.delimited import read_text
from companion.exchange.sheets.grid import MAX_BYTES, MAX_MEGABYTES, Sheet, SheetError
from companion.plain_text import decode_text
from companion.storage.json_text import Limits, read_bytes

_ZIP = b"PK\3\4"
# Old or password-protected Excel, PDF, pictures, and the web pages that some sites serve as .xls.
_OTHER_FORMAT = re.compile(rb"\xd0\xcf\x11\xe0|%PDF-|\x89PNG|\xff\xd8\xff|\s*<(?i:\?xml|!doctype|html|table)")


def read_sheets(path: Path) -> list[Sheet]:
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
        return pasted_sheets(decode_text(data))
    except UnicodeDecodeError:
        raise SheetError("encoding") from None


def pasted_sheets(text: str) -> list[Sheet]:
    return _filled([read_text(text)])


def _filled(sheets: list[Sheet]) -> list[Sheet]:
    if filled := [sheet for sheet in sheets if sheet.rows]:
        return filled
    raise SheetError("empty")
