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
    """The last first, so that each part's places are still those of `was` when it is applied."""
    now = vars(owner)[name]

    def members(start: int, stop: int) -> Any:
        wanted = set(range(start, stop))
        return owner.model_dump(mode="json", include={name: wanted})[name] if wanted else []

    parts: list[list[Any]] = []
    for old_start, old_stop, start, stop in _runs(was, now):
        if old_stop - old_start != stop - start:
            parts.append([old_start, old_stop, members(start, stop)])
            continue
        for old_place, place in zip(range(old_start, old_stop), range(start, stop), strict=True):
            old, new = was[old_place], now[place]
            if old is new or old == new:
                continue
            if _are_alike(old, new):
                parts.append([old_place, difference(old, new)])
            else:
                parts.append([old_place, old_place + 1, members(place, place + 1)])
    return parts[::-1]


def _runs(was: tuple[Any, ...], now: tuple[Any, ...]) -> list[tuple[int, int, int, int]]:
    """Stretches of the two that stand for each other, matched by id: a start and a stop in each."""
    if len(was) == len(now):
        return [(0, len(was), 0, len(now))]
    old_keys = [getattr(one, "id", one) for one in was]
    new_keys = [getattr(one, "id", one) for one in now]
    start = _shared(old_keys, new_keys)
    end = _shared(old_keys[start:][::-1], new_keys[start:][::-1])
    old_stop, stop = len(was) - end, len(now) - end
    return [(0, start, 0, start), (start, old_stop, start, stop), (old_stop, len(was), stop, len(now))]


def _shared(was: list[Any], now: list[Any]) -> int:
    """How many at the start are the same."""
    for place, (old, new) in enumerate(zip(was, now, strict=False)):
        if old != new:
            return place
    return min(len(was), len(now))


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
