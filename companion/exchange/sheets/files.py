"""Tells a file's format by its content, since extensions lie."""

import re
from collections.abc import Sequence
from pathlib import Path

from companion.plain_text import decode_as, decode_text
from companion.reading.tables.delimited import read_text
from companion.reading.tables.grid import MAX_BYTES, MAX_MEGABYTES, SheetError, Worksheet
from companion.reading.tables.parts import split_sheet
from companion.reading.tables.rolls import with_rolls_apart
from companion.storage.json_text import Limits, read_bytes

_WORKBOOK = (b"PK\3\4", b"\xd0\xcf\x11\xe0")
# PDF, pictures, and the web pages that some sites serve as .xls.
_OTHER_FORMAT = re.compile(rb"%PDF-|\x89PNG|\xff\xd8\xff|\s*<(?i:\?xml|!doctype|html|table)")


def read_sheets(
    path: Path, encoding: str | None = None, among: Sequence[str] | None = None
) -> list[Worksheet]:
    """The sheets that hold anything. `encoding` is a text file's; else it is detected, `among` those.

    Raises SheetError, or StorageError if the file can't be read.
    """
    data = read_bytes(path, Limits(MAX_BYTES, 0, 0))
    if len(data) > MAX_BYTES:
        raise SheetError("too_large", limit=MAX_MEGABYTES)
    if _OTHER_FORMAT.match(data):
        raise SheetError("other_format")
    if data.startswith(_WORKBOOK):
        from companion.exchange.sheets.workbook import read_workbook

        return _filled(read_workbook(data))
    try:
        decoded = decode_as(data, encoding) if encoding else decode_text(data, among)
    except UnicodeError:
        raise SheetError("not_that_encoding" if encoding else "encoding", encoding=encoding) from None
    return _filled([sheet._replace(encoding=decoded.encoding) for sheet in read_text(decoded.text)])


def pasted_sheets(text: str) -> list[Worksheet]:
    return _filled(read_text(text))


def _filled(sheets: list[Worksheet]) -> list[Worksheet]:
    if filled := [part for sheet in sheets if sheet.rows for part in split_sheet(sheet)]:
        return [with_rolls_apart(sheet) for sheet in filled]
    raise SheetError("empty")
