"""JSON from outside, read within limits. Each fault is a StorageError."""

import json
import re
import stat
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple

from companion.plain_text import UNICODE, decode_text
from companion.storage.errors import StorageError, reading

MEGABYTE = 1024 * 1024
MAX_DEPTH = 32
# What editors save. JSON has too few Russian words to tell one code page from another.
JSON_ENCODINGS = (*UNICODE, "cp1251")


class Measure(NamedTuple):
    size: int
    values: int
    containers: int

    @classmethod
    def of(cls, data: bytes) -> "Measure":
        containers = data.count(b"{") + data.count(b"[")
        return cls(len(data), containers + data.count(b","), containers)

    @classmethod
    def total(cls, measures: Iterable["Measure"]) -> "Measure":
        return cls(*map(sum, zip((0, 0, 0), *measures, strict=True)))


class Limits(NamedTuple):
    """A few bytes of JSON can take a hundred in memory, so values are counted before they are parsed."""

    size: int
    values: int
    containers: int

    def allow(self, measure: Measure) -> bool:
        return all(amount <= most for amount, most in zip(measure, self, strict=True))

    def check(self, data: bytes | Measure, path: Path, code: str = "too_large") -> None:
        if not self.allow(Measure.of(data) if isinstance(data, bytes) else data):
            raise StorageError(code, path=path, megabytes=self.size // MEGABYTE, values=self.values)


def read_bytes(path: Path, limits: Limits) -> bytes:
    """Stops one byte past the limit, which `Limits.check` then refuses."""
    with reading(path):
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            raise StorageError("not_a_file", path=path)
        with path.open("rb") as file:
            return file.read(limits.size + 1) if status.st_size > limits.size else file.read()


def parse_json(data: bytes, path: Path, limits: Limits) -> Any:
    limits.check(data, path)

    def unique_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        fields = dict(pairs)
        if len(fields) < len(pairs):
            twice = Counter(key for key, _ in pairs).most_common(1)[0][0]
            raise StorageError("duplicate_key", path=path, key=twice[:100])
        return fields

    try:
        text = decode_text(data, JSON_ENCODINGS).text
        if re.fullmatch(r"[\0 \t\r\n]*+", text):
            raise StorageError("empty", path=path)
        value = json.loads(text, object_pairs_hook=unique_keys, parse_float=_number)
    except json.JSONDecodeError as error:
        raise StorageError("garbled", path=path, line=error.lineno, column=error.colno) from None
    except ValueError:
        raise StorageError("garbled", path=path) from None
    except RecursionError:
        raise StorageError("too_deep", path=path, depth=MAX_DEPTH) from None
    if is_too_deep(value):
        raise StorageError("too_deep", path=path, depth=MAX_DEPTH)
    return value


def is_too_deep(value: Any) -> bool:
    level = [[value]]
    for _ in range(MAX_DEPTH + 1):
        level = [
            child
            for parent in level
            for child in (parent.values() if isinstance(parent, dict) else parent)
            if type(child) in (dict, list)
        ]
    return bool(level)


def _number(text: str) -> float:
    """Some editors write 10 back as 10.0."""
    number = float(text)
    return int(number) if number.is_integer() and abs(number) < 2**53 else number
