"""Why a command was not carried out: a code with parameters, translated elsewhere."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from pydantic import ValidationError

# They tell the members of a union apart, and are no part of a field's place.
_UNION_TAGS = ("(number)", "(dice)", "(attack)", "(foe attack)")


class Refusal(Exception):
    def __init__(self, code: str, **params: Any) -> None:
        super().__init__(code, params)
        self.code = code
        self.params = params


def invalid(error: ValidationError) -> Refusal:
    """Name the first wrong value: its `place`, the kind of `problem` and that kind's `limits`."""
    first = error.errors(include_url=False, include_input=False)[0]
    place = ".".join(str(part) for part in first["loc"] if part not in _UNION_TAGS)
    return Refusal("invalid", place=place, problem=first["type"], limits=first.get("ctx", {}))


@contextmanager
def refusing_invalid() -> Iterator[None]:
    """Turn a value that the models reject into a refusal."""
    try:
        yield
    except ValidationError as error:
        raise invalid(error) from None
