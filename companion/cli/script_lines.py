"""Reading a script line by line, however it was saved. A bad line spoils no other."""

import io
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any, cast

from companion.plain_text import UNICODE, decode_text, detect_encoding
from companion.storage.errors import StorageError, reading
from companion.storage.json_text import JSON_ENCODINGS, MEGABYTE, Limits, parse_json

LINE_LIMITS = Limits(size=MEGABYTE, values=50_000, containers=20_000)
_WHOLE_FILE_SIZE = 8 * MEGABYTE


@contextmanager
def script_lines(source: str) -> Iterator[Iterator[str]]:
    """The lines that are not blank. Standard input is read only as they are asked for."""
    path = Path(source)
    with ExitStack() as stack:
        with reading(path):
            stream = sys.stdin.buffer if source == "-" else stack.enter_context(path.open("rb"))
            # Only the whole text tells Windows-1251 from damaged UTF-8.
            if source != "-" and path.is_file() and path.stat().st_size <= _WHOLE_FILE_SIZE:
                data = stream.read()
                with suppress(UnicodeError):
                    data = decode_text(data, JSON_ENCODINGS).text.encode("utf-8-sig")
                stream = io.BufferedReader(io.BytesIO(data))
        yield _lines(cast("io.BufferedReader", stream), path)


def _lines(stream: "io.BufferedReader", path: Path) -> Iterator[str]:
    with reading(path):
        encoding = detect_encoding(stream.peek(4), UNICODE).removesuffix("-sig")
        text = io.TextIOWrapper(
            stream, encoding, errors="surrogateescape" if encoding == "utf-8" else "strict"
        )
        try:
            while line := text.readline(LINE_LIMITS.size + 1):
                rest = line
                while len(rest) > LINE_LIMITS.size and not rest.endswith("\n"):
                    rest = text.readline(LINE_LIMITS.size + 1)
                if len(line) > LINE_LIMITS.size or (line := line.strip().lstrip("\ufeff")):
                    yield line
        except UnicodeError:
            raise StorageError("garbled", path=path) from None
        finally:
            # The wrapper would close standard input along with itself.
            with suppress(ValueError):
                text.detach()


def parse_line(line: str) -> Any:
    """Raises StorageError, about this line alone."""
    try:
        data = line.encode()
    except UnicodeEncodeError:
        raise StorageError("encoding", path=Path()) from None
    return parse_json(data, Path(), LINE_LIMITS)
