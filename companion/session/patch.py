"""The difference between two states, as JSON that is about as large as the change."""

from functools import cache
from typing import Any, TypeVar

from pydantic import TypeAdapter
from pydantic_core import to_json, to_jsonable_python

from companion.model.basics.values import Frozen

# For each field that differs: {"to": value}, {"in": patch} or, of a tuple, {"parts": [...]}.
# A part is [index, patch] or [start, stop, members].
Patch = dict[str, dict[str, Any]]
Model = TypeVar("Model", bound=Frozen)


def _are_alike(old: object, new: object) -> bool:
    return isinstance(old, Frozen) and type(old) is type(new)


def difference(old: Frozen, new: Frozen) -> Patch:
    patch: Patch = {}
    for name, now in vars(new).items():
        was = vars(old)[name]
        if was is now or was == now:
            continue
        if _are_alike(was, now):
            patch[name] = {"in": difference(was, now)}
        elif isinstance(was, tuple) and isinstance(now, tuple):
            patch[name] = {"parts": _parts(was, new, name)}
        else:
            written = new.model_dump(mode="json", include={name})
            patch[name] = {"to": written[name] if written else to_jsonable_python(now)}
    return patch


def _parts(was: tuple[Any, ...], owner: Frozen, name: str) -> list[list[Any]]:
    now = vars(owner)[name]

    def members(start: int, stop: int) -> Any:
        wanted = set(range(start, stop))
        return owner.model_dump(mode="json", include={name: wanted})[name] if wanted else []

    if len(was) == len(now):
        return [
            [at, difference(old, new)] if _are_alike(old, new) else [at, at + 1, members(at, at + 1)]
            for at, (old, new) in enumerate(zip(was, now, strict=True))
            if old is not new and old != new
        ]
    start = _shared(was, now)
    end = _shared(was[start:][::-1], now[start:][::-1])
    return [[start, len(was) - end, members(start, len(now) - end)]]


def _shared(was: tuple[Any, ...], now: tuple[Any, ...]) -> int:
    pairs = enumerate(zip(was, now, strict=False))
    return next((at for at, (old, new) in pairs if old is not new and old != new), min(len(was), len(now)))


@cache
def _adapter(kind: type[Frozen], name: str) -> TypeAdapter[Any]:
    annotation: Any = kind.model_fields[name].annotation
    return TypeAdapter(annotation)


def _read(model: Frozen, name: str, value: Any) -> Any:
    return _adapter(type(model), name).validate_json(to_json(value))


def patched(model: Model, patch: Patch) -> Model:
    """What it leaves alone stays the same objects."""
    changes = {}
    for name, change in patch.items():
        if "in" in change:
            changes[name] = patched(vars(model)[name], change["in"])
        elif "to" in change:
            changes[name] = _read(model, name, change["to"])
        else:
            members = list(vars(model)[name])
            for at, *rest in change["parts"]:
                if len(rest) == 1:
                    members[at] = patched(members[at], rest[0])
                else:
                    members[at : rest[0]] = _read(model, name, rest[1])
            changes[name] = tuple(members)
    return model.but(**changes) if changes else model
