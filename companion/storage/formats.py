"""Versioned JSON documents: campaigns, the library and hero files are all read and written this way."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from pydantic import BaseModel, ValidationError
from pydantic_core import to_json

from companion.model.basics.refusal import invalid
from companion.storage.errors import StorageError
from companion.storage.json_text import MEGABYTE, Limits, parse_json, read_bytes

Fields = dict[str, Any]
Migration = Callable[[Fields], Fields]
Model = TypeVar("Model", bound=BaseModel)

MODEL_LIMITS = Limits(size=8 * MEGABYTE, values=200_000, containers=50_000)
# Its Russian letters make every file provably UTF-8, so a garbled one is never taken for Windows-1251.
PROGRAM = "Companion (Спутник)"


def only_new_fields(fields: Fields) -> Fields:
    """The migration to a version whose new fields all have defaults. An older build says "too new"."""
    return fields


class Document(NamedTuple):
    """`fields` are already migrated; `version` is the one that the file had."""

    path: Path
    fields: Fields
    version: int

    def part(self, key: str, model: type[Model]) -> Model:
        if key not in self.fields:
            raise _wrong(self.path, key, "missing")
        return self.validate(self.fields[key], model, key)

    def parts(self, key: str, model: type[Model]) -> list[Model]:
        """The list under `key`, which may be left out."""
        values = self.fields.get(key, [])
        if not isinstance(values, list):
            raise _wrong(self.path, key, "list_type")
        return [self.validate(value, model, f"{key}.{index}") for index, value in enumerate(values)]

    def validate(self, value: Any, model: type[Model], place: str) -> Model:
        # Strict validation takes a list for a tuple only from JSON text.
        try:
            data = to_json(value)
        except ValueError:  # Half of a surrogate pair, written as an escape.
            raise _wrong(self.path, place, "json_invalid") from None
        MODEL_LIMITS.check(data, self.path)
        try:
            return model.model_validate_json(data)
        except ValidationError as error:
            fault = invalid(error).params
        fault["place"] = f"{place}.{fault['place']}".rstrip(".")[:200]
        raise StorageError("wrong_value", path=self.path, **fault)


class Format(NamedTuple):
    """`migrations[0]` turns the fields of version 1 into those of version 2, and so on."""

    name: str
    migrations: tuple[Migration, ...] = ()
    limits: Limits = MODEL_LIMITS

    @property
    def version(self) -> int:
        return len(self.migrations) + 1

    def read(self, path: Path) -> Document:
        return self.parse(read_bytes(path, self.limits), path)

    def parse(self, data: bytes, path: Path) -> Document:
        fields = parse_json(data, path, self.limits)
        if not isinstance(fields, dict) or fields.get("format") != self.name:
            raise StorageError("foreign", path=path, expected=self.name)
        version = fields.get("version")
        if type(version) is not int:
            raise _wrong(path, "version", "missing" if version is None else "int_type")
        if version < 1:
            raise _wrong(path, "version", "greater_than_equal", ge=1)
        if version > self.version:
            raise StorageError("too_new", path=path, version=version, known=self.version)
        try:
            for migrate in self.migrations[version - 1 :]:
                fields = migrate(fields)
        except (LookupError, TypeError, AttributeError, ValueError) as error:
            raise StorageError("garbled", path=path) from error
        return Document(path, fields, version)

    def dump(self, path: Path, **parts: BaseModel | list[BaseModel]) -> bytes:
        """The file's bytes, with a list's members one to a line. Refuses what could not be read back."""
        head = {"format": self.name, "version": self.version, "program": PROGRAM}
        members = {key: to_json(value) for key, value in head.items()}
        for key, part in parts.items():
            if isinstance(part, list):
                rows = b",".join(b"\n    " + dump_model(member, path) for member in part)
                members[key] = b"[" + rows + b"\n  ]"
            else:
                members[key] = dump_model(part, path, indent=2).replace(b"\n", b"\n  ")
        data = b"{\n%b\n}\n" % b",\n".join(b'  "%b": %b' % (key.encode(), members[key]) for key in members)
        self.limits.check(data, path, "too_large_to_save")
        return data


def dump_model(model: BaseModel, path: Path, indent: int | None = None) -> bytes:
    try:
        data = model.model_dump_json(indent=indent).encode()
    except ValueError as error:
        raise StorageError("cannot_write", path=path, reason=str(error)) from error
    MODEL_LIMITS.check(data, path, "too_large_to_save")
    return data


def _wrong(path: Path, place: str, problem: str, **limits: int) -> StorageError:
    return StorageError("wrong_value", path=path, place=place, problem=problem, limits=limits)
