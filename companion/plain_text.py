"""Text files as people save them."""

import codecs
import re

# UTF-32 comes first, since its little-endian mark begins with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
)
_HEAD = 4_096
_TWO_RUSSIAN_LETTERS_IN_UTF8 = re.compile(rb"[\xd0\xd1][\x80-\xbf][\xd0\xd1][\x80-\xbf]")


def decode_text(data: bytes) -> str:
    """Reads UTF-8, UTF-16 or UTF-32, with or without a byte-order mark, or Windows-1251.

    Raises UnicodeDecodeError for anything else, and for Unicode text that is cut off or garbled.
    """
    encoding = unicode_encoding(data)
    try:
        return data.decode(encoding or "utf-8").lstrip("\ufeff")
    except UnicodeDecodeError:
        if encoding or _is_broken_utf8(data):
            raise
    return data.decode("cp1251")


def unicode_encoding(data: bytes) -> str | None:
    """The encoding that the first bytes prove, if they prove one."""
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    head = data[:_HEAD]
    if len(head) >= 4:
        if _are_high_bytes(head[2::4], b"\0") and not any(head[3::4]) and any(head[0::4]):
            return "utf-32-le"
        if _are_high_bytes(head[1::4], b"\0") and not any(head[0::4]) and any(head[3::4]):
            return "utf-32-be"
    # In UTF-16 the high byte of a Latin letter is 0, and that of a Cyrillic one is 4.
    even, odd = _are_high_bytes(head[0::2], b"\0\4"), _are_high_bytes(head[1::2], b"\0\4")
    if even != odd:
        return "utf-16-be" if even else "utf-16-le"
    return None


def _are_high_bytes(column: bytes, usual: bytes) -> bool:
    return sum(map(column.count, usual)) > len(column) * 0.6


def _is_broken_utf8(data: bytes) -> bool:
    """Nearly any bytes pass as Windows-1251, but real text in it hardly ever forms UTF-8 sequences."""
    if _TWO_RUSSIAN_LETTERS_IN_UTF8.search(data):
        return True
    readable = data.decode("utf-8", "ignore")
    sound = len(readable) - len(readable.encode("ascii", "ignore"))
    return sound > len(data) - len(readable.encode())
